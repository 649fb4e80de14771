//! The lines that could be headings, each scored by the lines around it.

use super::heading::{Heading, Spelling};
use super::line::Line;
use super::styles;
use crate::gamebook::wording;
use crate::text::Lettering;

/// The score of a line that has nothing against it.
pub(crate) const SOUND: f32 = 3.0;
/// How far below a heading its first link is looked for, in lines.
const LINK_REACH: usize = 40;
/// How far apart the items of a list may stand, in lines.
const LIST_REACH: usize = 3;
/// In lines.
const LONGEST_ITEM: usize = 6;
/// A shorter line that stops without a full stop is a title, not a broken sentence.
const LONGEST_TITLE: usize = 35;

#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    pub line: usize,
    pub heading: Heading,
    pub score: f32,
    /// Whether the section that it would open has a link.
    pub leads_on: bool,
    /// Whether it is the number of a link that began on the line above.
    pub ends_link: bool,
    /// Whether the number before or after it starts a line close by, in the same style.
    pub is_listed: bool,
    /// How many lines above it hold links. An introduction has few.
    pub links_above: usize,
    pub look: Look,
}

/// How a line is set on the page. Blank lines tell nothing at a page's edge.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Look {
    pub indent: usize,
    pub blank_before: Option<bool>,
    pub blank_after: Option<bool>,
    /// Whether it is bold, or has a heading's style.
    pub is_marked: bool,
}

pub(crate) fn find(lines: &[Line]) -> Vec<Candidate> {
    let rows: Vec<_> = lines.iter().enumerate().filter(|(_, line)| !line.is_furniture).collect();
    let headings: Vec<_> = rows.iter().map(|(_, line)| Heading::read(&line.text)).collect();
    let has_link = links(&rows);
    let mut links_so_far = 0;
    let mut found = Vec::new();
    for (row, (&(index, line), heading)) in rows.iter().zip(&headings).enumerate() {
        let links_above = links_so_far;
        links_so_far += usize::from(has_link[row]);
        let Some(heading) = heading else { continue };
        let above = row.checked_sub(1).map(|row| rows[row].1);
        let below = rows.get(row + 1).map(|row| row.1);
        let alike = |row: usize| headings.get(row)?.as_ref().filter(|h| h.style == heading.style);
        let mut body = (row..rows.len().min(row + LINK_REACH))
            .take_while(|&other| other == row || alike(other).is_none())
            .skip(usize::from(!heading.style.is_inline));
        let leads_on = body.any(|row| has_link[row]);
        let is_listed = (row.saturating_sub(LIST_REACH)..=row + LIST_REACH)
            .filter_map(alike)
            .any(|other| other.number.abs_diff(heading.number) == 1);
        let is_empty = !heading.style.is_inline && (below.is_none() || alike(row + 1).is_some());
        let ends_link = above.is_some_and(|above| above.links_into(line));
        let score = SOUND + weigh(leads_on, 1.0)
            - weigh(is_empty, 3.2)
            - weigh(ends_link, 10.0)
            - against_wording(heading, line, below)
            - above.map_or(0.0, |above| against_break(above, line))
            - weigh(
                below.is_some_and(|below| below.page != line.page) && !heading.style.is_inline,
                1.0,
            );
        let is_blank = |upper: &Line, lower: &Line| {
            (upper.page == lower.page).then_some(lower.blanks_before > 0)
        };
        found.push(Candidate {
            line: index,
            heading: heading.clone(),
            score,
            leads_on,
            ends_link,
            is_listed,
            links_above,
            look: Look {
                indent: line.indent,
                blank_before: above.and_then(|above| is_blank(above, line)),
                blank_after: below.and_then(|below| is_blank(line, below)),
                is_marked: line.raw.trim_start().starts_with(['#', '*', '_'])
                    || styles::opening(line.raw).intersects(Lettering::BOLD | Lettering::HEADING),
            },
        });
    }
    discount_lists(&mut found, lines);
    found
}

/// Which rows hold a link, other than the introduction's to section 1. Where the book's wording
/// is not known, any number that closes a clause must do.
fn links(rows: &[(usize, &Line)]) -> Vec<bool> {
    let is_known = |(row, (_, line)): (usize, &(usize, &Line))| {
        wording::references(&line.text).iter().any(|link| link.scene != "1")
            || rows[..row].last().is_some_and(|(_, above)| above.links_into(line))
    };
    let known: Vec<_> = rows.iter().enumerate().map(is_known).collect();
    let guessed: Vec<_> =
        rows.iter().map(|(_, line)| line.cited().any(|number| number > 1)).collect();
    let count = |links: &[bool]| links.iter().filter(|&&is_link| is_link).count();
    if count(&known) * 2 >= count(&guessed) { known } else { guessed }
}

/// A count from 1 whose items lead nowhere, or that a colon opens, is a list in the prose.
fn discount_lists(candidates: &mut [Candidate], lines: &[Line]) {
    let mut items: Vec<_> =
        candidates.iter_mut().filter(|candidate| candidate.heading.style.is_inline).collect();
    let is_next = |a: &&mut Candidate, b: &&mut Candidate| {
        let is_close = b.line - a.line <= if a.leads_on { 1 } else { LONGEST_ITEM };
        is_close && a.heading.number + 1 == b.heading.number && a.heading.style == b.heading.style
    };
    for run in items.chunk_by_mut(is_next) {
        let [first, _, ..] = &*run else { continue };
        let is_announced =
            lines[..first.line].last().is_some_and(|above| above.text.ends_with(':'));
        if first.heading.number == 1 && (is_announced || !first.leads_on) {
            run.iter_mut().for_each(|item| item.score -= 1.5);
        }
    }
}

pub(crate) fn weigh(holds: bool, weight: f32) -> f32 {
    if holds { weight } else { 0.0 }
}

/// What the line's own words, and those that would open the section, say against it.
fn against_wording(heading: &Heading, line: &Line, below: Option<&Line>) -> f32 {
    let opening = if heading.style.is_inline {
        line.text[heading.end..].trim_start()
    } else {
        below.map_or("", |below| &below.text)
    };
    let is_loose = heading.is_loose();
    let small_start = if heading.style.is_inline && is_loose { 6.0 } else { 2.0 };
    weigh(opening.starts_with(char::is_lowercase), small_start)
        + weigh(heading.style.is_inline, 0.5)
        + weigh(heading.style.is_inline && !opening.contains(char::is_lowercase) && is_loose, 2.0)
        + weigh(heading.is_labelled() && line.starts_small(), 2.0)
        + weigh(heading.spelling != Spelling::Digits, 1.5)
}

/// What the line above says against a section ending there.
fn against_break(above: &Line, line: &Line) -> f32 {
    let is_tight = line.blanks_before == 0 && above.page == line.page;
    if above.dangles() {
        if is_tight && above.text.len() > LONGEST_TITLE { 3.2 } else { 0.7 }
    } else {
        weigh(above.text.ends_with(':'), 1.0)
    }
}

/// How most of a book's headings are set. What they do not agree on is left open.
pub(crate) struct UsualLook {
    indent: Option<usize>,
    blank_before: Option<bool>,
    blank_after: Option<bool>,
    is_marked: Option<bool>,
}

impl UsualLook {
    pub(crate) fn of(looks: &[Look]) -> Self {
        let agreed = |trait_of: &dyn Fn(&Look) -> Option<bool>| {
            let known: Vec<_> = looks.iter().filter_map(trait_of).collect();
            let share = |value| known.iter().filter(|&&known| known == value).count();
            [true, false]
                .into_iter()
                .find(|&value| known.len() > 1 && share(value) * 4 >= known.len() * 3)
        };
        let mut indents: Vec<_> = looks.iter().map(|look| look.indent).collect();
        indents.sort_unstable();
        let indent = indents.get(indents.len() / 2).copied();
        Self {
            indent: indent
                .filter(|&usual| agreed(&|look| Some(is_near(usual, look.indent))) == Some(true)),
            blank_before: agreed(&|look| look.blank_before),
            blank_after: agreed(&|look| look.blank_after),
            is_marked: agreed(&|look| Some(look.is_marked)),
        }
    }

    pub(crate) fn against(&self, look: &Look) -> f32 {
        let differs =
            |usual: Option<bool>, own: Option<bool>| usual.zip(own).is_some_and(|(a, b)| a != b);
        weigh(self.indent.is_some_and(|usual| !is_near(usual, look.indent)), 1.5)
            + weigh(differs(self.blank_before, look.blank_before), 1.2)
            + weigh(differs(self.blank_after, look.blank_after), 0.8)
            + weigh(differs(self.is_marked, Some(look.is_marked)), 2.0)
    }
}

/// Centred headings wander with the width of their page.
fn is_near(usual: usize, indent: usize) -> bool {
    usual.abs_diff(indent) <= 8 + usual / 4
}
