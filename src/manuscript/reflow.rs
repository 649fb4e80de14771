//! Joins hard-wrapped lines into paragraphs, and leaves alone those that are meant as lines.

use super::hyphens::Hyphens;
use super::line::Line;

/// Narrower or wider lines than these were not wrapped by a machine.
const WIDTHS: std::ops::RangeInclusive<usize> = 20..=200;

pub(crate) struct Reflow {
    /// How far a wrapped line would reach with the next word on it. `None` if nothing is wrapped.
    reach: Option<usize>,
    paragraph_gap: usize,
    hyphens: Hyphens,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Break {
    None,
    Line,
    Paragraph,
}

fn reach(above: &Line, below: &Line) -> usize {
    above.width + 1 + below.text.chars().take_while(|&c| c != ' ').take(20).count()
}

fn median(mut values: Vec<usize>) -> Option<usize> {
    values.sort_unstable();
    values.get(values.len() / 2).copied()
}

impl Reflow {
    pub(crate) fn of(lines: &[Line]) -> Self {
        let lines: Vec<_> = lines.iter().filter(|line| line.is_prose()).collect();
        let runs_on = |pair: &&[&Line]| {
            pair[0].dangles()
                && pair[1].text.starts_with(|c: char| c.is_alphabetic() && !c.is_uppercase())
        };
        let reaches: Vec<_> =
            lines.windows(2).filter(runs_on).map(|pair| reach(pair[0], pair[1])).collect();
        let count = reaches.len();
        let is_usual = |reach: &usize| {
            count * 6 >= lines.iter().filter(|line| line.width * 4 > reach * 3).count()
        };
        let is_paragraph = |pair: &&[&Line]| {
            pair[0].ends_sentence() && pair[1].text.len() > 20 && pair[0].page == pair[1].page
        };
        let gaps = lines.windows(2).filter(is_paragraph).map(|pair| pair[1].blanks_before);
        let gaps: Vec<_> = gaps.collect();
        let spaced: Vec<_> = gaps.iter().copied().filter(|&gap| gap > 0).collect();
        Self {
            reach: median(reaches).filter(|reach| WIDTHS.contains(reach)).filter(is_usual),
            paragraph_gap: median(spaced).unwrap_or(0),
            hyphens: Hyphens::of(&lines),
        }
    }

    /// How many blank lines usually part two paragraphs of one section.
    pub(crate) fn paragraph_gap(&self) -> usize {
        self.paragraph_gap
    }

    /// Whether the first word of `below` would not have fitted on `above`. Letters differ in
    /// width, so the count is rough.
    pub(crate) fn is_full(&self, above: &Line, below: &Line) -> bool {
        self.fills(above, below, 88)
    }

    fn fills(&self, above: &Line, below: &Line, percent: usize) -> bool {
        self.reach.is_some_and(|usual| {
            reach(above, below) * 100 >= usual * percent && above.width < usual * 2
        })
    }

    pub(crate) fn prose(&self, lines: &[Line]) -> String {
        let mut prose = String::new();
        let mut above: Option<&Line> = None;
        let mut crosses_page = false;
        for line in lines {
            crosses_page |= line.is_furniture;
            if !line.is_prose() {
                continue;
            }
            if let Some(above) = above {
                match self.between(above, line, crosses_page || above.page != line.page) {
                    Break::None => self.join(&mut prose, above, line),
                    Break::Line => prose.push('\n'),
                    Break::Paragraph => prose.push_str("\n\n"),
                }
            }
            match after_statistics(&line.text) {
                Some(end) if line.dangles() => {
                    prose.extend([&line.text[..end], "\n", line.text[end..].trim_start()])
                }
                _ => prose.push_str(&line.text),
            }
            (above, crosses_page) = (Some(line), false);
        }
        prose
    }

    fn join(&self, prose: &mut String, above: &Line, below: &Line) {
        let is_spaceless = |c: char| ('\u{3000}'..='\u{9FFF}').contains(&c);
        let is_hyphenated =
            above.text.strip_suffix('-').is_some_and(|word| word.ends_with(char::is_alphanumeric));
        if self.hyphens.is_soft(&above.text, &below.text) {
            prose.pop();
        } else if !is_hyphenated && !above.text.ends_with(is_spaceless) {
            prose.push(' ');
        }
    }

    fn between(&self, above: &Line, below: &Line, crosses_page: bool) -> Break {
        let is_apart = below.blanks_before > 0 && !crosses_page;
        let is_row = starts_row(&below.text);
        if above.links_into(below)
            || above.dangles() && below.starts_small() && !is_row && !above.has_heading_style
        {
            return Break::None;
        }
        let is_full = self.is_full(above, below);
        if is_apart || above.has_heading_style {
            return Break::Paragraph;
        }
        let is_short = above.width <= *WIDTHS.end() / 2 && !is_full;
        if is_short
            && above.ends_in_link()
            && below.ends_with_number()
            && below.text.contains(char::is_alphabetic)
        {
            return Break::Line;
        }
        let is_set_out = |line: &Line| {
            line.first_cell.is_some() && line.ends_with_number() && !line.starts_small()
                || is_statistics(&line.text)
        };
        let is_closed =
            above.ends_sentence() || above.ends_with_number() || above.text.ends_with([':', ';']);
        if is_closed && (is_row || is_set_out(below))
            || is_row && starts_row(&above.text)
            || is_set_out(above) && !below.starts_small()
            || is_statistics(&below.text) && !is_full
        {
            return Break::Line;
        }
        let is_indented = below.indent > above.indent + 1
            && above.first_cell.is_none()
            && !starts_row(&above.text);
        if is_indented && above.ends_sentence() && !crosses_page {
            return Break::Paragraph;
        }
        let is_lone_number = above.dangles() && !below.text.contains(char::is_alphabetic);
        let is_open = !above.ends_sentence()
            && !above.text.ends_with([':', ';'])
            && !is_statistics(&above.text);
        let carries_on = is_open && below.starts_small() && !is_row;
        let is_broken = above.dangles() && !is_row && self.fills(above, below, 70);
        if is_full || is_broken || is_lone_number || carries_on {
            return Break::None;
        }
        let is_long = |line: &Line| line.width > *WIDTHS.end() / 2 && self.reach.is_none();
        let is_choice = above.ends_with_number() && below.ends_with_number();
        let is_new = crosses_page || self.paragraph_gap == 0 || is_long(above) && is_long(below);
        if above.ends_sentence() && is_new && !is_choice { Break::Paragraph } else { Break::Line }
    }
}

/// Whether the line opens with a bullet, an item's number, or a range such as "de 2 à 5 :".
fn starts_row(text: &str) -> bool {
    let words: Vec<_> = text.split(' ').take(6).collect();
    let is_number = |word: &str| word.trim_end_matches([':', ',', '.']).parse::<u32>().is_ok();
    let is_range = |words: &[&str]| match words {
        [low, link, high, ..] if is_number(low) && link.chars().count() <= 3 => {
            low.bytes().all(|b| b.is_ascii_digit()) && is_number(high)
        }
        [first, _, ..] => first
            .split_once(['-', '–'])
            .is_some_and(|(low, high)| is_number(low) && is_number(high)),
        _ => false,
    };
    match words.as_slice() {
        [first, rest @ ..] if !rest.is_empty() => {
            let is_item = first.strip_suffix([')', ':', '.']).is_some_and(|mark| mark.len() == 1);
            let is_bullet = first.chars().count() == 1
                && first.starts_with(['-', '–', '—', '•', '*', '·', '▪', '►', '→', '●']);
            is_bullet
                || is_item
                || is_range(&words)
                || first.len() <= 4 && first.starts_with(char::is_alphabetic) && is_range(rest)
        }
        _ => false,
    }
}

/// Whether the line is a foe's numbers, as in "OGRE SKILL 7 STAMINA 6" or "Vigour: 12".
pub(crate) fn is_statistics(text: &str) -> bool {
    let words = text.split(' ').filter(|word| word.contains(char::is_alphabetic));
    let is_named = |word: &str| !word.starts_with(char::is_lowercase);
    let ends_in_value = text.ends_with(|c: char| c.is_ascii_digit())
        && words.clone().next_back().is_some_and(is_named);
    ends_in_value
        && !text.starts_with(char::is_lowercase)
        && words.clone().filter(|word| is_named(word)).count() * 3 >= words.count() * 2
        || after_statistics(text).is_some()
}

/// Where a foe's numbers end, if a sentence has run on after them.
fn after_statistics(text: &str) -> Option<usize> {
    let small = text.find(char::is_lowercase)?;
    let end = text[..small].rfind(' ')?;
    let numbers = &text[..end];
    let is_foe = numbers.split(' ').filter(|word| word.parse::<u32>().is_ok()).count() > 1
        && numbers.starts_with(char::is_uppercase)
        && numbers.ends_with(|c: char| c.is_ascii_digit());
    (is_foe && small > end + 1).then_some(end)
}
