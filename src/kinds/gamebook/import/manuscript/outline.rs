//! Settles which lines are headings and which are furniture, and what was a guess.

use std::collections::{BTreeMap, BTreeSet};

use super::Doubt;
use super::candidate::{self, Candidate, SOUND};
use super::furniture::{self, Edge};
use super::heading::{Spelling, Style};
use super::line::Line;
use super::sequence::{self, Sequence};
use crate::kinds::gamebook::wording;

/// A line that scores this much is too like a heading to pass over in silence.
const STRONG: f32 = SOUND - 0.6;
/// A rival that scores within this of the chosen heading leaves the choice open.
const CLOSE: f32 = 0.6;

pub struct Outline<'a> {
    pub lines: Vec<Line<'a>>,
    /// By line.
    pub starts: BTreeMap<usize, Start>,
    /// Each with the line that it is about.
    pub line_doubts: Vec<(usize, Doubt)>,
    pub doubts: Vec<Doubt>,
    /// The numbers that the prose seems to send the reader to.
    pub cited: BTreeSet<u32>,
}

pub struct Start {
    pub number: u32,
    /// How much of its line the heading takes, in bytes.
    pub length: usize,
}

struct Choice {
    candidates: Vec<Candidate>,
    sequence: Sequence,
}

impl<'a> Outline<'a> {
    pub fn of(lines: Vec<Line<'a>>) -> Self {
        let mut cited: BTreeSet<_> = lines.iter().flat_map(Line::cited).collect();
        let prose = lines
            .iter()
            .map(|line| line.text.as_str())
            .collect::<Vec<_>>()
            .join(" ");
        cited.extend(
            wording::references(&prose)
                .iter()
                .filter_map(|link| link.scene.parse::<u32>().ok()),
        );
        let mut outline = Self {
            lines,
            starts: BTreeMap::new(),
            line_doubts: Vec::new(),
            doubts: Vec::new(),
            cited,
        };
        let has_page_numbers = outline.clear_margins();
        let mut choice = outline.choose();
        if !has_page_numbers
            && choice
                .as_ref()
                .is_some_and(|choice| outline.clear_loose(choice))
        {
            choice = outline.choose();
        }
        if let Some(choice) = choice {
            outline.accept(&choice);
        }
        outline
    }

    fn choose(&self) -> Option<Choice> {
        let candidates = candidate::find(&self.lines);
        let sequence = sequence::choose(&candidates, &self.cited)?;
        Some(Choice {
            candidates,
            sequence,
        })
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
            let count = |outline: &Self| {
                outline
                    .choose()
                    .map_or(0, |choice| choice.sequence.chosen.len())
            };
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
        let numbers = indexes
            .iter()
            .filter_map(|&index| furniture::folio(&self.lines[index]));
        numbers.filter(|number| self.cited.contains(number)).count() * 2 > indexes.len()
    }

    /// Hides the furniture of pages whose breaks are not marked, and says whether there was any.
    fn clear_loose(
        &mut self,
        Choice {
            candidates,
            sequence,
        }: &Choice,
    ) -> bool {
        let in_style = |&index: &usize| candidates[index].heading.style == sequence.style;
        let sure: BTreeSet<_> = sequence.chosen.iter().copied().filter(in_style).collect();
        let taken: BTreeSet<_> = sure
            .iter()
            .map(|&index| candidates[index].heading.number)
            .collect();
        let mut spare: BTreeMap<&Style, Vec<&Candidate>> = BTreeMap::new();
        for (index, candidate) in candidates.iter().enumerate() {
            // A link may break just where the page does, and then its own number comes later.
            let mut below = self.lines.iter().skip(candidate.line + 1).take(2);
            let is_link = candidate.ends_link
                && (self.lines[candidate.line].blanks_before == 0
                    || !below.any(|line| line.text.starts_with(|c: char| c.is_ascii_digit())));
            if !sure.contains(&index) && !candidate.heading.style.is_inline && !is_link {
                spare
                    .entry(&candidate.heading.style)
                    .or_default()
                    .push(candidate);
            }
        }
        let is_wanted = |candidate: &&&Candidate| {
            let number = candidate.heading.number;
            candidate.score >= STRONG && !taken.contains(&number) && self.cited.contains(&number)
        };
        let runs = spare
            .values()
            .map(|spare| furniture::loose_page_numbers(&self.lines, spare));
        let run = runs
            .filter(|run| run.iter().filter(is_wanted).count() * 2 < run.len())
            .max_by_key(Vec::len);
        let numbers: Vec<_> = run
            .iter()
            .flatten()
            .map(|candidate| candidate.line)
            .collect();
        self.hide(&numbers, true);
        let heads = furniture::loose_heads(&self.lines);
        for group in &heads {
            self.hide(group, true);
            let message = format!(
                "This line comes {} times and looks like a page's running head, so it was left out.",
                group.len()
            );
            self.doubts.extend(
                group
                    .first()
                    .map(|&index| Doubt::new(message, &self.lines[index].text)),
            );
        }
        !numbers.is_empty() || !heads.is_empty()
    }

    fn accept(
        &mut self,
        Choice {
            candidates,
            sequence,
        }: &Choice,
    ) {
        for &index in &sequence.chosen {
            let candidate = &candidates[index];
            let (heading, number) = (&candidate.heading, candidate.heading.number);
            self.start(candidate, number);
            if heading.spelling != Spelling::Digits {
                let written = self.lines[candidate.line].text[..heading.end].trim();
                self.doubt(
                    candidate,
                    format!("The heading “{written}” was read as {number}."),
                );
            } else if sequence.scores[index] < 0.5 {
                self.doubt(candidate, format!("This does not look like the other headings, but was taken as the start of section {number}."));
            }
        }
        let mut taken: BTreeSet<_> = self.starts.values().map(|start| start.number).collect();
        for (index, candidate) in candidates.iter().enumerate() {
            let Err(place) = sequence.chosen.binary_search(&index) else {
                continue;
            };
            let neighbour = |place: usize| {
                sequence
                    .chosen
                    .get(place)
                    .map(|&index| (candidates[index].heading.number, sequence.scores[index]))
            };
            let around = [neighbour(place.wrapping_sub(1)), neighbour(place)];
            let is_alike = candidate.heading.style == sequence.style;
            let score = if is_alike {
                sequence.scores[index]
            } else {
                f32::NEG_INFINITY
            };
            self.place_stray(candidate, score, around, &mut taken);
        }
    }

    /// Deals with a candidate outside the sequence. `around` holds the number and score of the
    /// headings before and after it.
    fn place_stray(
        &mut self,
        stray: &Candidate,
        score: f32,
        around: [Option<(u32, f32)>; 2],
        taken: &mut BTreeSet<u32>,
    ) {
        let number = stray.heading.number;
        let is_inline = stray.heading.style.is_inline;
        let is_strong = score >= STRONG;
        let [before, after] = around.map(|heading| heading.map(|(number, _)| number));
        let is_free = !taken.contains(&number);
        let is_cited = self.cited.contains(&number);
        let gap = before.map(|before| before + 1).filter(|gap| {
            after == Some(gap + 1) && !taken.contains(gap) && self.cited.contains(gap)
        });
        let is_inside = before.is_some() && taken.last().is_some_and(|&last| number < last);
        let is_item = is_inline && stray.is_listed;
        let is_rival = around
            .iter()
            .flatten()
            .any(|&(other, best)| other == number && score > best - CLOSE);
        if is_strong && is_free && (is_cited || is_inside && !is_inline) {
            self.start(stray, number);
            taken.insert(number);
            self.doubt(
                stray,
                format!("Section {number} is out of order in the book. Check its number."),
            );
        } else if self.is_at_page_edge(stray) {
            self.hide(&[stray.line], true);
        } else if let Some(gap) = gap.filter(|_| is_strong && !is_item) {
            self.start(stray, gap);
            taken.insert(gap);
            self.doubt(stray, format!("This heading says {number}, but stands where {gap} belongs, so it was read as {gap}."));
        } else if is_rival && !is_item {
            self.doubt(stray, format!("Two lines could be the heading of section {number}. This one was kept as prose."));
        } else if is_strong && before.is_some() && !is_item {
            let reason = if is_free {
                "it does not fit the numbering"
            } else {
                "the book has that number already"
            };
            self.doubt(stray, format!("This looks like the heading of a section {number}, but {reason}, so it was kept as prose."));
        } else if stray.heading.is_bare()
            && !is_inline
            && !stray.ends_link
            && self.lines[stray.line].blanks_before > 0
            && furniture::interrupts(&self.lines, stray.line)
        {
            self.hide(&[stray.line], true);
            self.doubt(stray, format!("The {number} in the middle of a sentence was taken for a page number and left out."));
        }
    }

    /// Whether it is a number alone at a page's top or foot, and no part of a sentence.
    fn is_at_page_edge(&self, stray: &Candidate) -> bool {
        let line = &self.lines[stray.line];
        let is_kept = |line: &&Line| !line.is_furniture;
        let above = self.lines[..stray.line].iter().rev().find(is_kept);
        let below = self.lines[stray.line + 1..].iter().find(is_kept);
        let is_top = above.is_some_and(|above| above.page != line.page);
        let is_foot = below.is_some_and(|below| below.page != line.page) && line.blanks_before > 0;
        let is_link = stray.ends_link
            && !below
                .zip(above)
                .is_some_and(|(below, above)| below.ends_sentence() && above.links_into(below));
        let is_plain = stray.heading.spelling == Spelling::Digits && !stray.heading.is_labelled();
        (is_top || is_foot)
            && is_plain
            && !stray.heading.style.is_inline
            && !is_link
            && !line.ends_sentence()
    }

    fn start(&mut self, candidate: &Candidate, number: u32) {
        let length = candidate.heading.end;
        self.starts.insert(candidate.line, Start { number, length });
    }

    fn doubt(&mut self, candidate: &Candidate, message: String) {
        let lines = self.lines.iter().skip(candidate.line).take(2);
        let quote: Vec<_> = lines.map(|line| line.text.as_str()).collect();
        self.line_doubts
            .push((candidate.line, Doubt::new(message, &quote.join(" "))));
    }
}
