//! Finds page numbers and running heads.

use std::collections::{BTreeMap, BTreeSet};

use super::candidate::Candidate;
use super::heading::{Heading, Spelling};
use super::line::Line;
use super::reflow::is_statistics;
use crate::gamebook::wording;

/// How many lines at each edge of a page may be furniture.
const MARGIN: usize = 3;
const LONGEST_HEAD: usize = 100;
/// In bytes of text.
const SHORTEST_PAGE: usize = 400;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Edge {
    Top,
    Bottom,
}

/// For each page, the lines nearest an edge that are not yet known as furniture, outermost first.
fn margins(lines: &[Line], edge: Edge, depth: usize) -> Vec<Vec<usize>> {
    let kept: Vec<_> = (0..lines.len()).filter(|&index| !lines[index].is_furniture).collect();
    let pages = kept.chunk_by(|&a, &b| lines[a].page == lines[b].page);
    pages
        .map(|page| match edge {
            Edge::Top => page.iter().copied().take(depth).collect(),
            Edge::Bottom => page.iter().copied().rev().take(depth).collect(),
        })
        .collect()
}

/// The lines that could be running heads, grouped by their words with the numbers left out.
fn repeated(lines: &[Line]) -> impl Iterator<Item = Vec<usize>> {
    let mut groups: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (index, line) in lines.iter().enumerate() {
        if !line.is_furniture && line.text.len() <= LONGEST_HEAD {
            let mut words = line.text.clone();
            words.retain(|c| !c.is_ascii_digit() && c != ' ');
            groups.entry(words).or_default().push(index);
        }
    }
    let is_story = |&index: &usize| {
        let line = &lines[index];
        let is_number = Heading::read(&line.text).is_some_and(|h| !h.style.is_inline);
        let values = line.text.split(' ').filter(|word| word.parse::<u32>().is_ok());
        is_number
            || values.count() > 1 && is_statistics(&line.text)
            || line.ends_sentence() && line.ends_with_number()
            || !wording::references(&line.text).is_empty()
    };
    groups
        .into_iter()
        .filter(|(words, group)| group.len() > 1 && words.contains(char::is_alphabetic))
        .map(|(_, group)| group)
        .filter(move |group| !group.first().is_some_and(is_story))
}

/// Lines that come back at the same edge of page after page, and seldom elsewhere.
pub(crate) fn running_heads(lines: &[Line]) -> Vec<usize> {
    let groups: Vec<_> = repeated(lines).collect();
    let mut found = Vec::new();
    for edge in [Edge::Top, Edge::Bottom] {
        let pages = margins(lines, edge, MARGIN);
        let near: BTreeSet<_> = pages.iter().flatten().copied().collect();
        let mut heads = BTreeSet::<usize>::new();
        for group in &groups {
            let at_edge: Vec<_> = group.iter().filter(|index| near.contains(index)).collect();
            let share = at_edge.len() * 100 / pages.len().max(1);
            let is_sentence = group.iter().any(|&index| lines[index].ends_sentence());
            // "THE END" often stands last on its page, where each section starts a new one.
            let is_ending = edge == Edge::Bottom
                && at_edge.iter().all(|&&index| {
                    let next = lines[index..].iter().find(|line| line.page != lines[index].page);
                    next.is_none_or(|next| folio(next).is_some())
                });
            let is_regular = if is_sentence || is_ending {
                at_edge.len() > 2 && share >= 80 && at_edge.len() == group.len()
            } else {
                at_edge.len() > 1 && share >= 30 && at_edge.len() * 3 >= group.len() * 2
            };
            if is_regular {
                heads.extend(at_edge);
            }
        }
        // Only a number may stand between a running head and the edge.
        let is_number = |index: usize| {
            !lines[index].text.contains(char::is_alphabetic) || folio(&lines[index]).is_some()
        };
        let outer: Vec<usize> = pages
            .iter()
            .flat_map(|page| {
                page.iter().copied().take_while(|index| heads.contains(index) || is_number(*index))
            })
            .filter(|index| heads.contains(index))
            .collect();
        let outer_set: BTreeSet<_> = outer.iter().collect();
        for group in &groups {
            let at_edge: Vec<_> = group.iter().filter(|index| outer_set.contains(index)).collect();
            if at_edge.len() * 2 > group.len() {
                found.extend(at_edge);
            }
        }
    }
    found
}

/// The number on a line such as "12", "- 12 -", "Page 12" or "12/40".
pub(crate) fn folio(line: &Line) -> Option<u32> {
    let text = line.text.split_once('/').map_or(line.text.as_str(), |(page, _)| page);
    let heading = Heading::read(text).filter(|heading| !heading.style.is_inline)?;
    Some(heading.number)
}

/// The numbers at one edge that keep step with the pages.
pub(crate) fn page_numbers(lines: &[Line], edge: Edge) -> Vec<usize> {
    let pages = margins(lines, edge, 1);
    let offset = |&index: &usize| {
        let line = &lines[index];
        Some((index, i64::from(folio(line)?) - line.page as i64))
    };
    let numbered: Vec<_> = pages.iter().flatten().filter_map(offset).collect();
    let keeps_step = |&(at, &(_, offset)): &(usize, &(usize, i64))| {
        let around = numbered.iter().skip(at.saturating_sub(2)).take(5);
        around.filter(|other| other.1 == offset).count() > 1
    };
    let found: Vec<_> = numbered.iter().enumerate().filter(keeps_step).map(|(_, n)| n.0).collect();
    if found.len() * 3 >= pages.len() { found } else { Vec::new() }
}

/// Heads such as "12-15", which name the sections on a page.
pub(crate) fn ranges(lines: &[Line]) -> Vec<usize> {
    let range = |index: usize| {
        let (low, high) = lines[index].text.split_once(['-', '–', '—'])?;
        let (low, high) = (low.trim().parse::<u32>().ok()?, high.trim().parse::<u32>().ok()?);
        (low < high).then_some((index, low))
    };
    let all: Vec<_> = (0..lines.len()).filter_map(range).collect();
    // The ranges of a table of dice start again and again, and stand close together.
    let rises = |pair: &&[(usize, u32)]| {
        pair[0].1 < pair[1].1 && is_page_apart(lines, pair[0].0, pair[1].0)
    };
    let risen: BTreeSet<_> = all.windows(2).filter(rises).flatten().map(|range| range.0).collect();
    let edges: BTreeSet<_> = [Edge::Top, Edge::Bottom]
        .iter()
        .flat_map(|&edge| margins(lines, edge, 1))
        .flatten()
        .collect();
    let is_paged = edges.len() > 2;
    let is_head = |index: &usize| {
        interrupts(lines, *index)
            || if is_paged {
                edges.contains(index)
            } else {
                risen.len() > 2 && risen.contains(index)
            }
    };
    all.into_iter().map(|range| range.0).filter(is_head).collect()
}

fn is_page_apart(lines: &[Line], from: usize, to: usize) -> bool {
    let mut length = 0;
    lines[from..to].iter().any(|line| {
        length += line.text.len();
        length >= SHORTEST_PAGE
    })
}

/// Whether a sentence runs on around this line.
pub(crate) fn interrupts(lines: &[Line], index: usize) -> bool {
    let is_words = |line: &&Line| !line.is_furniture && line.text.contains(char::is_lowercase);
    let above = lines[..index].iter().rev().take(MARGIN).find(is_words);
    let below = lines[index + 1..].iter().take(MARGIN).find(is_words);
    above.is_some_and(Line::dangles) && below.is_some_and(Line::starts_small)
}

/// In a text without page breaks, the longest run of numbers that count up a page apart.
pub(crate) fn loose_page_numbers<'c>(
    lines: &[Line],
    spare: &[&'c Candidate],
) -> Vec<&'c Candidate> {
    // For each number, the best run that ends on it: its worth, and its last place in `spare`.
    let mut ends: BTreeMap<u32, (usize, usize)> = BTreeMap::new();
    let mut previous = BTreeMap::new();
    for (at, candidate) in spare.iter().enumerate() {
        let number = candidate.heading.number;
        // A number that closes a sentence is a link, even in wording that is not known.
        if candidate.heading.spelling != Spelling::Digits || lines[candidate.line].ends_sentence() {
            continue;
        }
        // The last page may be a short one.
        let is_last = candidate.line + 1 == lines.len();
        let lead = ends
            .range(number.saturating_sub(3)..number)
            .map(|(_, end)| *end)
            .filter(|end| is_last || is_page_apart(lines, spare[end.1].line, candidate.line))
            .max();
        let worth = lead.map_or(1, |lead| lead.0 + 1);
        if ends.get(&number).is_none_or(|other| worth > other.0) {
            ends.insert(number, (worth, at));
            previous.extend(lead.map(|lead| (at, lead.1)));
        }
    }
    let last = ends.values().max().filter(|end| end.0 > 2).map(|end| end.1);
    let run: Vec<_> =
        std::iter::successors(last, |at| previous.get(at).copied()).map(|at| spare[at]).collect();
    // A few numbers may rise by chance, but pages miss few and go on through the book.
    let is_pages = run.first().zip(run.last()).is_some_and(|(last, first)| {
        (last.heading.number - first.heading.number) as usize * 2 < run.len() * 3
            && (last.line - first.line) * 3 > lines.len()
    });
    if is_pages { run } else { Vec::new() }
}

/// In a text without page breaks, the groups of like lines that stand a page apart, and either
/// beside page numbers, in the middle of sentences, or at even steps through the book.
pub(crate) fn loose_heads(lines: &[Line]) -> Vec<Vec<usize>> {
    let is_head = |group: &Vec<usize>| {
        let count =
            |holds: &dyn Fn(usize) -> bool| group.iter().filter(|&&index| holds(index)).count();
        let is_hidden = |index: usize| lines.get(index).is_some_and(|line| line.is_furniture);
        let beside = count(&|index| is_hidden(index + 1) || is_hidden(index.wrapping_sub(1)));
        let is_plain = |index: usize| !lines[index].ends_sentence() && !lines[index].starts_small();
        // A line of wrapped prose is in the middle of a sentence too, but is as long as the rest.
        let stands_out = |index: usize| {
            let above = index.checked_sub(1).map_or(0, |above| lines[above].width);
            lines[index].blanks_before > 0 || lines[index].text.len() * 4 < above * 3
        };
        let breaks = count(&|index| interrupts(lines, index) && stands_out(index));
        let is_set_off = |index: usize| {
            let mut near = lines.iter().skip(index).take(2);
            !lines[index].ends_with_number() && near.any(|line| line.blanks_before > 2)
        };
        let spans_book = group
            .first()
            .zip(group.last())
            .is_some_and(|(first, last)| (last - first) * 4 > lines.len() * 3);
        let is_rhythmic =
            spans_book && count(&is_set_off) * 2 > group.len() && is_evenly_spaced(group);
        count(&is_plain) == group.len()
            && group.windows(2).filter(|pair| !is_page_apart(lines, pair[0], pair[1])).count() * 5
                < group.len()
            && (is_rhythmic
                || beside > 2 && beside * 2 > group.len()
                || breaks > 1 && breaks * 8 >= group.len())
    };
    repeated(lines).filter(is_head).collect()
}

fn is_evenly_spaced(indexes: &[usize]) -> bool {
    let steps: Vec<_> = indexes.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let mean = steps.iter().sum::<usize>() / steps.len().max(1);
    let even = steps.iter().filter(|step| step.abs_diff(mean) * 3 <= mean);
    steps.len() > 3 && even.count() * 3 >= steps.len() * 2
}
