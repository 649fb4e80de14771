//! Settles which lines are headings and which are furniture, and what was a guess.

mod accept;

use std::collections::{BTreeMap, BTreeSet};

use super::Doubt;
use super::candidate::{self, Candidate, SOUND};
use super::furniture::{self, Edge};
use super::heading::Style;
use super::line::Line;
use super::sequence::{self, Sequence};
use crate::gamebook::wording;

/// A line that scores this much is too like a heading to pass over in silence.
const STRONG: f32 = SOUND - 0.6;

pub(crate) struct Outline<'a> {
    pub lines: Vec<Line<'a>>,
    /// By line.
    pub starts: BTreeMap<usize, Start>,
    /// Each with the line that it is about.
    pub line_doubts: Vec<(usize, Doubt)>,
    pub doubts: Vec<Doubt>,
    /// The numbers that the prose seems to send the reader to.
    pub cited: BTreeSet<u32>,
}

pub(crate) struct Start {
    pub number: u32,
    /// How much of its line the heading takes, in bytes.
    pub length: usize,
}

struct Choice {
    candidates: Vec<Candidate>,
    sequence: Sequence,
}

fn cited(lines: &[Line]) -> BTreeSet<u32> {
    let lines = lines.iter().filter(|line| line.is_prose());
    let prose: Vec<_> = lines.clone().map(|line| line.text.as_str()).collect();
    let links = wording::references(&prose.join(" "));
    let known = links.iter().filter_map(|link| link.scene.parse().ok());
    known.chain(lines.flat_map(Line::cited)).collect()
}

impl<'a> Outline<'a> {
    pub(crate) fn of(lines: Vec<Line<'a>>) -> Self {
        let mut outline = Self {
            cited: cited(&lines),
            lines,
            starts: BTreeMap::new(),
            line_doubts: Vec::new(),
            doubts: Vec::new(),
        };
        let has_page_numbers = outline.clear_margins();
        let mut choice = outline.choose();
        if !has_page_numbers && choice.as_ref().is_some_and(|choice| outline.clear_loose(choice)) {
            choice = outline.choose();
        }
        if let Some(choice) = choice {
            outline.cited = cited(&outline.lines);
            outline.accept(&choice);
        }
        outline
    }

    fn choose(&self) -> Option<Choice> {
        let candidates = candidate::find(&self.lines);
        let sequence = sequence::choose(&candidates, &self.cited)?;
        Some(Choice { candidates, sequence })
    }

    fn hide(&mut self, indexes: &[usize], is_furniture: bool) {
        for &index in indexes {
            self.lines[index].is_furniture = is_furniture;
        }
    }

    /// Hides what stands at the edges of the pages, and says whether they are numbered there.
    fn clear_margins(&mut self) -> bool {
        self.hide(&furniture::running_heads(&self.lines), true);
        let bottom = furniture::page_numbers(&self.lines, Edge::Bottom);
        self.hide(&bottom, true);
        self.hide(&furniture::ranges(&self.lines), true);
        let top = furniture::page_numbers(&self.lines, Edge::Top);
        if !top.is_empty() {
            // Where each section has a page to itself, its heading keeps step with the pages too.
            let count =
                |outline: &Self| outline.choose().map_or(0, |choice| choice.sequence.chosen.len());
            let with = count(self);
            self.hide(&top, true);
            let without = count(self);
            let are_headings =
                without + top.len() / 2 < with && (without < 2 || self.are_cited(&top));
            self.hide(&top, !are_headings);
            self.hide(&furniture::ranges(&self.lines), true);
        }
        !bottom.is_empty() || top.iter().any(|&index| self.lines[index].is_furniture)
    }

    fn are_cited(&self, indexes: &[usize]) -> bool {
        let numbers = indexes.iter().filter_map(|&index| furniture::folio(&self.lines[index]));
        numbers.filter(|number| self.cited.contains(number)).count() * 2 > indexes.len()
    }

    /// A link may break just where the page does, and then its own number comes later.
    fn may_break_link(&self, index: usize, headings: &BTreeSet<usize>) -> bool {
        let is_set_off = self.lines[index].blanks_before > 0;
        let mut below = self.lines.iter().skip(index + 1).take(2);
        let is_bridged = || {
            let (above, below) = self.lines[..index].last().zip(self.lines.get(index + 1))?;
            Some(!headings.contains(&(index + 1)) && above.shares_link_with(&below.text))
        };
        is_bridged() == Some(true)
            || (is_set_off && furniture::interrupts(&self.lines, index))
            || (is_set_off && below.any(|line| line.text.starts_with(|c: char| c.is_ascii_digit())))
    }

    /// Hides the furniture of pages whose breaks are not marked, and says whether there was any.
    fn clear_loose(&mut self, Choice { candidates, sequence }: &Choice) -> bool {
        let in_style = |&index: &usize| candidates[index].heading.style == sequence.style;
        let sure: BTreeSet<_> = sequence.chosen.iter().copied().filter(in_style).collect();
        let taken: BTreeSet<_> =
            sure.iter().map(|&index| candidates[index].heading.number).collect();
        let headings: BTreeSet<_> = sure.iter().map(|&index| candidates[index].line).collect();
        let mut spare: BTreeMap<&Style, Vec<&Candidate>> = BTreeMap::new();
        for (index, candidate) in candidates.iter().enumerate() {
            let is_link = candidate.ends_link && !self.may_break_link(candidate.line, &headings);
            if !sure.contains(&index) && !candidate.heading.style.is_inline && !is_link {
                spare.entry(&candidate.heading.style).or_default().push(candidate);
            }
        }
        let is_wanted = |candidate: &&&Candidate| {
            let number = candidate.heading.number;
            candidate.score >= STRONG && !taken.contains(&number) && self.cited.contains(&number)
        };
        let runs = spare.values().map(|spare| furniture::loose_page_numbers(&self.lines, spare));
        let run = runs
            .filter(|run| run.iter().filter(is_wanted).count() * 2 < run.len())
            .max_by_key(Vec::len);
        let numbers: Vec<_> = run.iter().flatten().map(|candidate| candidate.line).collect();
        self.hide(&numbers, true);
        // Where the pages' breaks are marked, a line that recurs away from them is prose.
        let is_paged = self.lines.last().is_some_and(|line| line.page > 1);
        let mut heads = if is_paged { Vec::new() } else { furniture::loose_heads(&self.lines) };
        // Sections whose numbers run into their prose may well open with the same words.
        heads.retain(|group| !group.iter().any(|index| headings.contains(index)));
        for group in &heads {
            self.hide(group, true);
            let message = format!(
                "This line comes {} times and looks like a page's running head, so it was left out.",
                group.len()
            );
            self.doubts
                .extend(group.first().map(|&index| Doubt::new(message, &self.lines[index].text)));
        }
        !numbers.is_empty() || !heads.is_empty()
    }
}
