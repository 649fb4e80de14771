//! The links that only a look at the whole book reveals: misread numbers, wording that no
//! list has, and numbers that stand alone.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::manuscript::Doubt;
use crate::kinds::gamebook::wording::{Reference, Wording, closes_phrase, is_bracketed, numbers};
use crate::text::Span;

/// Letters that OCR takes digits for.
const MISREAD: [(char, char); 8] = [
    ('l', '1'),
    ('I', '1'),
    ('|', '1'),
    ('O', '0'),
    ('o', '0'),
    ('S', '5'),
    ('B', '8'),
    ('Z', '2'),
];
/// Up to this, a number in the prose is as likely a score or a roll.
const HIGHEST_ROLL: u32 = 12;
/// A phrase is learned only if it leads to this many different sections.
const FEWEST_TARGETS: usize = 4;

/// A section's prose with its links.
pub struct Linked {
    pub prose: String,
    pub references: Vec<Reference>,
    pub doubts: Vec<Doubt>,
}

/// The prose with links such as "turn to l90" and "turn to 1 90" put right.
pub fn mended(prose: &str, wording: &Wording, highest: u32) -> Linked {
    let is_figure = |c: char| c.is_ascii_digit() || MISREAD.iter().any(|(letter, _)| *letter == c);
    let digit = |c: char| {
        MISREAD
            .iter()
            .find(|(letter, _)| *letter == c)
            .map_or(c, |(_, digit)| *digit)
    };
    let (mut text, mut doubts, mut copied) = (String::new(), Vec::new(), 0);
    for digits in numbers(prose) {
        let start = prose[..digits.start].trim_end_matches(is_figure).len();
        // In "turn to12" the letters before the digits belong to a word.
        let is_in_word = prose[..start].ends_with(char::is_alphabetic);
        let start = if is_in_word { digits.start } else { start };
        let run = |from: usize, is_part: &dyn Fn(char) -> bool| {
            prose.len() - prose[from..].trim_start_matches(is_part).len()
        };
        let mut end = run(digits.end, &is_figure);
        if prose[end..].starts_with(' ') {
            let further = run(end + 1, &|c| c.is_ascii_digit());
            end = if further > end + 1 && closes_phrase(&prose[further..]) {
                further
            } else {
                end
            };
        }
        if start < copied || (start..end) == digits {
            continue;
        }
        let written = &prose[start..end];
        let number: String = written.chars().filter(|c| *c != ' ').map(digit).collect();
        let from = prose.floor_char_boundary(start.saturating_sub(100));
        let lead = &prose[from..start];
        let trial = [
            lead,
            &number,
            &prose[end..prose.floor_char_boundary(end + 30)],
        ]
        .concat();
        if number.parse().is_ok_and(|n| (1..=highest).contains(&n))
            && wording.is_reference(&trial, lead.len(), lead.len() + number.len())
        {
            text.extend([&prose[copied..start], &number]);
            copied = end;
            let message = format!("The link “{written}” was read as {number}");
            doubts.push(Doubt {
                message,
                quote: number,
            });
        }
    }
    text.push_str(&prose[copied..]);
    Linked {
        references: wording.references(&text),
        prose: text,
        doubts,
    }
}

/// A number that could be a link, but that no known wording leads up to.
struct Stray {
    section: usize,
    digits: Range<usize>,
    number: u32,
}

fn strays(sections: &[Linked], highest: u32) -> Vec<Stray> {
    let mut strays = Vec::new();
    for (
        section,
        Linked {
            prose, references, ..
        },
    ) in sections.iter().enumerate()
    {
        for digits in numbers(prose) {
            let is_known = references
                .binary_search_by_key(&digits.start, |r| r.span.start)
                .is_ok();
            let stands_free = prose[..digits.start].ends_with([' ', '(', '[', '\u{A0}']);
            let number = prose[digits.clone()]
                .parse()
                .ok()
                .filter(|n| (1..=highest).contains(n));
            let number =
                number.filter(|_| !is_known && stands_free && closes_phrase(&prose[digits.end..]));
            strays.extend(number.map(|number| Stray {
                section,
                digits,
                number,
            }));
        }
    }
    strays
}

fn targets(sections: &[Linked]) -> BTreeSet<u32> {
    let references = sections.iter().flat_map(|section| &section.references);
    references
        .filter_map(|reference| reference.scene.parse().ok())
        .collect()
}

/// Up to `count` words that end the text, if only spaces part them.
fn last_words(text: &str, count: usize) -> Option<String> {
    let clause = text
        .rsplit(|c: char| !c.is_alphabetic() && c != ' ')
        .next()?;
    let mut words: Vec<_> = clause.split_whitespace().rev().take(count).collect();
    words.reverse();
    (words.len() == count).then(|| words.join(" ").to_lowercase())
}

/// Whether these numbers behave as links do: they differ, they spread over the book, and
/// little else leads to them.
fn act_as_links(numbers: &[u32], reached: &BTreeSet<u32>, highest: u32) -> bool {
    let distinct: BTreeSet<_> = numbers.iter().copied().collect();
    distinct.len() >= FEWEST_TARGETS
        && distinct.len() * 4 >= numbers.len()
        && distinct.difference(reached).count() * 2 >= distinct.len()
        && distinct.last().is_some_and(|last| *last * 2 > highest)
}

/// The phrases that this book uses for links, and that the wording lacks.
pub fn learned_phrases(sections: &[Linked], highest: u32) -> Vec<String> {
    let mut uses = BTreeMap::<_, Vec<_>>::new();
    for stray in strays(sections, highest) {
        if let Some(words) = last_words(&sections[stray.section].prose[..stray.digits.start], 2) {
            uses.entry(words).or_default().push(stray.number);
        }
    }
    let reached = targets(sections);
    uses.retain(|_, numbers| act_as_links(numbers, &reached, highest));
    uses.into_keys().collect()
}

/// Takes lone numbers as links: all those in brackets if that is the book's style, and
/// otherwise, with a doubt, those that name a section to which nothing else leads.
pub fn add_strays(sections: &mut [Linked], first: u32, highest: u32) {
    let strays = strays(sections, highest);
    let in_brackets = |stray: &&Stray| is_bracketed(&sections[stray.section].prose, &stray.digits);
    let bracketed: Vec<_> = strays
        .iter()
        .filter(in_brackets)
        .map(|stray| stray.number)
        .collect();
    let mut reached = targets(sections);
    let is_style =
        act_as_links(&bracketed, &reached, highest) && bracketed.len() * 4 >= sections.len();
    reached.extend(bracketed.into_iter().filter(|_| is_style).chain([first]));
    let leads = sections
        .iter()
        .flat_map(|s| s.references.iter().map(|r| &s.prose[r.lead..r.span.start]));
    let prepositions: BTreeSet<_> = leads.filter_map(|lead| last_words(lead, 1)).collect();
    for Stray {
        section,
        digits,
        number,
    } in strays
    {
        let Linked {
            prose,
            references,
            doubts,
        } = &mut sections[section];
        let is_bare = is_bracketed(prose, &digits);
        if !(is_bare && is_style) {
            let is_led_to = last_words(&prose[..digits.start], 1)
                .is_some_and(|word| prepositions.contains(&word));
            if reached.contains(&number) || number <= HIGHEST_ROLL || !(is_bare || is_led_to) {
                continue;
            }
            doubts.push(Doubt {
                message: format!(
                    "{number} was taken as a link, since nothing else leads to that section"
                ),
                quote: prose[digits.clone()].into(),
            });
        }
        let Range { start, end } = digits;
        let line = 1 + prose[..start].matches('\n').count();
        let reference = Reference {
            scene: number.to_string(),
            span: Span { line, start, end },
            lead: start,
        };
        references.insert(
            references.partition_point(|r| r.span.start < start),
            reference,
        );
    }
}
