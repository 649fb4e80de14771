//! Chooses the best rising sequence among scored candidates.

use std::collections::{BTreeMap, BTreeSet};

use super::candidate::{Candidate, SOUND, UsualLook, weigh};
use super::heading::{Spelling, Style};

/// How many of the nearest lower numbers a heading may follow, besides the best of all.
const NEAREST: usize = 24;
/// A score that only pays where it closes a gap in the numbers.
const STOPGAP: f32 = -0.3;
/// What a heading loses for not being in the book's style.
const ODD_STYLE: f32 = 2.0;
/// With fewer headings than this, gaps say nothing: it may be a few pasted sections.
const FEWEST_IN_BOOK: usize = 8;

/// In lines. The further a section runs past this, the likelier that it holds the introduction.
const LONG_SECTION: usize = 40;

pub(crate) struct Sequence {
    pub style: Style,
    /// Indexes of the candidates, rising in both line and number.
    pub chosen: Vec<usize>,
    /// Each candidate's score, now that the book's habits are known.
    pub scores: Vec<f32>,
}

/// Finds the style whose own sequence is best, learns how its headings look, then chooses
/// again among all the candidates.
pub(crate) fn choose(candidates: &[Candidate], cited: &BTreeSet<u32>) -> Option<Sequence> {
    let mut styles: BTreeMap<&Style, Vec<(usize, f32)>> = BTreeMap::new();
    for (index, candidate) in candidates.iter().enumerate() {
        if candidate.heading.spelling == Spelling::Digits {
            styles.entry(&candidate.heading.style).or_default().push((index, candidate.score));
        }
    }
    let (style, (_, first)) = styles
        .into_iter()
        .map(|(style, scored)| (style, rising(candidates, scored, |_| 0.2)))
        .filter(|(_, (_, chosen))| is_believable(candidates, chosen))
        .max_by(|(_, (a, _)), (_, (b, _))| a.total_cmp(b))?;
    let looks: Vec<_> = first.iter().map(|&index| candidates[index].look).collect();
    let usual = UsualLook::of(&looks);
    let score = |candidate: &Candidate| {
        let heading = &candidate.heading;
        let is_odd = heading.style != *style;
        let score = candidate.score - usual.against(&candidate.look);
        if is_odd && (heading.style.is_inline || heading.is_labelled()) {
            let is_wanted = cited.contains(&heading.number) || !heading.style.is_inline;
            let is_list = candidate.is_listed && heading.style.is_inline && !style.is_inline;
            if !is_wanted || is_list {
                return f32::NEG_INFINITY;
            }
        }
        if heading.spelling == Spelling::Letters || is_odd && heading.style.is_inline {
            score.min(STOPGAP)
        } else {
            score - weigh(is_odd, ODD_STYLE)
        }
    };
    let scores: Vec<_> = candidates.iter().map(score).collect();
    let is_whole_book =
        first.len() >= FEWEST_IN_BOOK && steps_of_one(candidates, &first) * 4 >= first.len() * 3;
    let steepness = |number| {
        if is_whole_book && !cited.contains(&number) { 1.2 } else { 0.2 }
    };
    let (_, chosen) = rising(candidates, scores.iter().copied().enumerate(), steepness);
    let style = style.clone();
    Some(Sequence { style, chosen, scores })
}

fn steps_of_one(candidates: &[Candidate], chosen: &[usize]) -> usize {
    let number = |index: usize| candidates[index].heading.number;
    chosen.windows(2).filter(|pair| number(pair[0]) + 1 == number(pair[1])).count()
}

/// Any text has a line or two that starts with a number, so a few such lines must look the part.
fn is_believable(candidates: &[Candidate], chosen: &[usize]) -> bool {
    let is_telling = |&index: &usize| {
        let Candidate { heading, leads_on, line, score, .. } = &candidates[index];
        let opens_text = *line == 0 && *score > SOUND - 1.0;
        !heading.style.is_inline
            || if heading.is_loose() {
                *leads_on && chosen.len() > 1
            } else {
                *leads_on || opens_text
            }
    };
    chosen.iter().any(is_telling) || steps_of_one(candidates, chosen) >= FEWEST_IN_BOOK
}

/// The best total and its candidates. A gap costs more the wider it is, by the `steepness` of
/// the number that ends it.
fn rising(
    candidates: &[Candidate],
    scored: impl IntoIterator<Item = (usize, f32)>,
    steepness: impl Fn(u32) -> f32,
) -> (f64, Vec<usize>) {
    #[derive(Clone, Copy)]
    struct End {
        index: usize,
        number: u32,
        total: f64,
    }
    let mut ends: BTreeMap<u32, End> = BTreeMap::new();
    let mut previous = BTreeMap::new();
    let mut best: Option<End> = None;
    for (index, score) in scored {
        let candidate = &candidates[index];
        let number = candidate.heading.number;
        let late_start = weigh(number > 1, 0.8) + 0.4 * candidate.links_above.min(4) as f32;
        let mut lead = -f64::from(late_start);
        let nearest = ends.range(..number).rev().take(NEAREST).map(|(_, end)| *end);
        for end in nearest.chain(best.filter(|best| best.number < number)) {
            let step = number - end.number;
            let length = candidate.line - candidates[end.index].line;
            let gap = weigh(step > 1, 1.0 + steepness(number) * (step as f32).ln())
                + (length.saturating_sub(LONG_SECTION) as f32 * 0.03).min(2.0);
            if end.total - f64::from(gap) > lead {
                lead = end.total - f64::from(gap);
                previous.insert(index, end.index);
            }
        }
        let total = lead + f64::from(score);
        let end = End { index, number, total };
        // Of two equals the later wins: contents and rules come before the sections.
        if ends.get(&number).is_none_or(|other| total >= other.total) {
            ends.insert(number, end);
        }
        if total >= best.map_or(0.0, |best| best.total) {
            best = Some(end);
        }
    }
    let last = best.map(|end| end.index);
    let mut chosen: Vec<_> =
        std::iter::successors(last, |index| previous.get(index).copied()).collect();
    chosen.reverse();
    (best.map_or(0.0, |end| end.total), chosen)
}
