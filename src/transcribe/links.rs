//! The links that only a look at the whole book reveals: misread numbers, wording that no
//! list has, and numbers that stand alone.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::gamebook::wording::{
    HIGHEST_ROLL, Reference, Wording, closes_phrase, is_bracketed, numbers,
};
use crate::manuscript::Doubt;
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

/// A phrase is learned only if it leads to this many different sections.
const FEWEST_TARGETS: usize = 4;

/// A section's prose with its links.
pub(crate) struct Linked {
    pub prose: String,
    pub references: Vec<Reference>,
    pub doubts: Vec<Doubt>,
    /// The numbers that could be sections, and were not taken as links.
    pub passed_over: Vec<Range<usize>>,
}

impl Linked {
    fn add(&mut self, Range { start, end }: Range<usize>, lead: usize, scene: String) {
        let line = 1 + self.prose[..start].matches('\n').count();
        let place = self.references.partition_point(|own| own.span.start < start);
        self.references.insert(place, Reference { scene, span: Span { line, start, end }, lead });
    }
}

fn digit(figure: char) -> char {
    let misread = MISREAD.iter().find(|(letter, _)| *letter == figure);
    misread.map_or(figure, |(_, digit)| *digit)
}

/// Where each number stands that has a letter or a space in it, as "l90", "lO" and "1 90" do.
fn slips(prose: &str) -> impl Iterator<Item = Range<usize>> {
    let is_figure = |c: char| digit(c).is_ascii_digit();
    let is_digit = |c: char| c.is_ascii_digit();
    let past = |from: usize, is_part: &dyn Fn(char) -> bool| {
        prose.len() - prose[from..].trim_start_matches(is_part).len()
    };
    let mut end = 0;
    let runs = std::iter::from_fn(move || {
        let mut start = end + prose[end..].find(is_figure)?;
        end = past(start, &is_figure);
        // In "turn to12" the letters before the digits belong to a word.
        if prose[..start].ends_with(char::is_alphabetic) {
            start = prose[start..end].find(is_digit).map_or(end, |at| start + at);
        }
        let has_digit = prose[start..end].contains(is_digit);
        if has_digit && prose[end..].starts_with(' ') {
            let further = past(end + 1, &is_digit);
            if further > end + 1 && closes_phrase(&prose[further..]) {
                return Some(Some(start..further));
            }
        }
        let is_number = has_digit || (end - start > 1 && closes_phrase(&prose[end..]));
        Some((is_number && !prose[start..end].chars().all(is_digit)).then_some(start..end))
    });
    runs.flatten()
}

/// The prose with links such as "turn to l90" and "turn to 1 90" put right.
pub(crate) fn mended(prose: &str, wording: &Wording, highest: u32) -> Linked {
    let (mut text, mut doubts, mut copied) = (String::new(), Vec::new(), 0);
    for Range { start, end } in slips(prose) {
        if start < copied {
            continue;
        }
        let written = &prose[start..end];
        let number: String = written.chars().filter(|c| *c != ' ').map(digit).collect();
        let from = prose.floor_char_boundary(start.saturating_sub(100));
        let lead = &prose[from..start];
        let trial = [lead, &number, &prose[end..prose.floor_char_boundary(end + 30)]].concat();
        if number.parse().is_ok_and(|n| (1..=highest).contains(&n))
            && wording.is_reference(&trial, lead.len(), lead.len() + number.len())
        {
            text.extend([&prose[copied..start], &number]);
            copied = end;
            let message = format!("The link “{written}” was read as {number}");
            doubts.push(Doubt { message, quote: number });
        }
    }
    text.push_str(&prose[copied..]);
    Linked { references: wording.references(&text), prose: text, doubts, passed_over: Vec::new() }
}

/// Takes the links to sections such as 2b, and those that the file itself `holds`.
pub(crate) fn add_named(
    section: &mut Linked,
    holds: &[String],
    names: &BTreeSet<&str>,
    wording: &Wording,
) {
    let prose = section.prose.clone();
    let is_whole = |at: &Range<usize>| {
        !prose[..at.start].ends_with(char::is_alphanumeric)
            && !prose[at.end..].starts_with(char::is_alphanumeric)
    };
    for at in numbers(&prose).map(|digits| digits.start..digits.end + 1) {
        let name = prose.get(at.clone()).filter(|name| names.contains(name) && is_whole(&at));
        if let Some((name, lead)) = name.and_then(|name| Some((name, wording.lead(&prose, &at)?))) {
            section.add(at, lead, name.into());
        }
    }
    for name in holds {
        let places = prose.match_indices(name).map(|(at, _)| at..at + name.len()).filter(is_whole);
        let is_free = |at: &Range<usize>| {
            section
                .references
                .iter()
                .all(|own| own.span.end <= at.start || at.end <= own.span.start)
        };
        let best = places
            .filter(is_free)
            .max_by_key(|at| (wording.lead(&prose, at).is_some(), closes_phrase(&prose[at.end..])));
        if let Some(at) = best.filter(|_| section.references.iter().all(|own| own.scene != *name)) {
            section.add(at.clone(), wording.lead(&prose, &at).unwrap_or(at.start), name.clone());
        }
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
    for (section, Linked { prose, references, .. }) in sections.iter().enumerate() {
        for digits in numbers(prose) {
            let is_known = references.binary_search_by_key(&digits.start, |r| r.span.start).is_ok();
            let stands_free = prose[..digits.start].ends_with([' ', '(', '[', '\u{A0}']);
            let number = prose[digits.clone()].parse().ok().filter(|n| (1..=highest).contains(n));
            let number =
                number.filter(|_| !is_known && stands_free && closes_phrase(&prose[digits.end..]));
            strays.extend(number.map(|number| Stray { section, digits, number }));
        }
    }
    strays
}

fn targets(sections: &[Linked]) -> BTreeSet<u32> {
    let references = sections.iter().flat_map(|section| &section.references);
    references.filter_map(|reference| reference.scene.parse().ok()).collect()
}

/// Up to `count` words that end the text, if only spaces part them.
fn last_words(text: &str, count: usize) -> Option<String> {
    let clause = text.rsplit(|c: char| !c.is_alphabetic() && c != ' ').next()?;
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
pub(crate) fn learned_phrases(sections: &[Linked], highest: u32) -> Vec<String> {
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

/// Whether a link stands earlier in the sentence, as in "turn to 20, 30 or 40".
fn follows_link(prose: &str, references: &[Reference], at: usize) -> bool {
    let earlier = references.iter().rfind(|link| link.span.end < at);
    earlier.is_some_and(|link| !prose[link.span.end..at].contains(['.', '!', '?', '\n']))
}

/// Takes lone numbers as links: all those in brackets if that is the book's style, and
/// otherwise, with a doubt, those that name a section to which nothing else leads.
pub(crate) fn add_strays(sections: &mut [Linked], existing: &BTreeSet<u32>) {
    let (Some(&first), Some(&highest)) = (existing.first(), existing.last()) else {
        return;
    };
    let strays = strays(sections, highest);
    let in_brackets = |stray: &&Stray| is_bracketed(&sections[stray.section].prose, &stray.digits);
    let bracketed: Vec<_> = strays.iter().filter(in_brackets).map(|stray| stray.number).collect();
    let mut reached = targets(sections);
    let is_style =
        act_as_links(&bracketed, &reached, highest) && bracketed.len() * 4 >= sections.len();
    reached.extend(bracketed.into_iter().filter(|_| is_style).chain([first]));
    let leads =
        sections.iter().flat_map(|s| s.references.iter().map(|r| &s.prose[r.lead..r.span.start]));
    let prepositions: BTreeSet<_> = leads.filter_map(|lead| last_words(lead, 1)).collect();
    for Stray { section, digits, number } in strays {
        let Linked { prose, references, doubts, passed_over } = &mut sections[section];
        let is_bare = is_bracketed(prose, &digits);
        if !(is_bare && is_style) {
            let is_led_to = follows_link(prose, references, digits.start)
                || last_words(&prose[..digits.start], 1)
                    .is_some_and(|word| prepositions.contains(&word));
            let is_wanted = existing.contains(&number) && !reached.contains(&number);
            if !is_wanted || number <= HIGHEST_ROLL || !(is_bare || is_led_to) {
                // As in "from 1 to 3".
                let ends_range = prose[..digits.start]
                    .split_whitespace()
                    .nth_back(1)
                    .is_some_and(|word| word.ends_with(|c: char| c.is_ascii_digit()));
                let may_lead = number > HIGHEST_ROLL || is_led_to && !ends_range;
                passed_over.extend((may_lead && existing.contains(&number)).then_some(digits));
                continue;
            }
            doubts.push(Doubt {
                message: format!(
                    "{number} was taken as a link, since nothing else leads to that section"
                ),
                quote: prose[digits.clone()].into(),
            });
        }
        sections[section].add(digits.clone(), digits.start, number.to_string());
    }
}
