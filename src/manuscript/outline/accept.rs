//! Turns the chosen sequence into section starts, and accounts for the lines that it passed over.

use std::collections::BTreeSet;

use super::{Choice, Outline, STRONG, Start};
use crate::manuscript::candidate::Candidate;
use crate::manuscript::heading::Spelling;
use crate::manuscript::line::Line;
use crate::manuscript::{Doubt, furniture};

/// A rival that scores within this of the chosen heading leaves the choice open.
const CLOSE: f32 = 0.6;

impl Outline<'_> {
    pub(super) fn accept(&mut self, Choice { candidates, sequence }: &Choice) {
        for &index in &sequence.chosen {
            let candidate = &candidates[index];
            let (heading, number) = (&candidate.heading, candidate.heading.number);
            self.start(candidate, number);
            if heading.spelling != Spelling::Digits {
                let written = self.lines[candidate.line].text[..heading.end].trim();
                self.doubt(candidate, format!("The heading “{written}” was read as {number}."));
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
            let score = if is_alike { sequence.scores[index] } else { f32::NEG_INFINITY };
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
        let is_rival =
            around.iter().flatten().any(|&(other, best)| other == number && score > best - CLOSE);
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
        } else if is_strong
            && before.is_some_and(|before| !is_free || number / 10 <= before)
            && !is_item
        {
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
        self.line_doubts.push((candidate.line, Doubt::new(message, &quote.join(" "))));
    }
}
