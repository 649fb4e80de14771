//! The lines of one section.

use std::collections::BTreeMap;

use super::Doubt;
use super::line::Line;
use super::outline::Start;

#[derive(Default)]
pub(crate) struct SectionLines<'a> {
    pub number: u32,
    /// As in "2b".
    pub letter: Option<char>,
    /// The heading is gone from the first line's text.
    pub lines: Vec<Line<'a>>,
    pub doubts: Vec<Doubt>,
}

/// What comes before the first heading, and the sections in the book's own order.
pub(crate) fn cut<'a>(
    lines: Vec<Line<'a>>,
    starts: &BTreeMap<usize, Start>,
    mut doubts: Vec<(usize, Doubt)>,
) -> (SectionLines<'a>, Vec<SectionLines<'a>>) {
    doubts.sort_by_key(|(line, _)| *line);
    let mut doubts = doubts.into_iter().peekable();
    let (mut front, mut passages) = (SectionLines::default(), Vec::new());
    for (index, mut line) in lines.into_iter().enumerate() {
        if let Some(start) = starts.get(&index) {
            line.text = line.text[start.length..].trim_start().to_owned();
            line.first_cell = None;
            passages.push(SectionLines { number: start.number, ..SectionLines::default() });
        }
        let passage = passages.last_mut().unwrap_or(&mut front);
        passage.lines.push(line);
        while let Some((_, doubt)) = doubts.next_if(|(line, _)| *line == index) {
            passage.doubts.push(doubt);
        }
    }
    (front, passages)
}
