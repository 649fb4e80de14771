//! Puts runs into rows, and writes rows as plain text that keeps their indents and spacing.

use crate::manuscript::styles;
use crate::text::Styled;

/// As a part of the font's size.
pub(crate) const WORD_GAP: f64 = 0.17;

/// In letters.
const WIDEST_GAP: f64 = 100.0;
const LONGEST_HEADING: usize = 16;

/// Words on one baseline with no wide gap among them. `y` grows down the page.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub text: Styled,
    pub left: f64,
    pub right: f64,
    pub y: f64,
    pub size: f64,
}

/// The runs that share a baseline, from left to right. Never empty.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub y: f64,
    pub runs: Vec<Run>,
}

/// Rows that are read from top to bottom: a column, or what spans the columns.
pub(crate) type Block = Vec<Row>;

pub(crate) fn gather(mut runs: Vec<Run>) -> Block {
    runs.sort_by(|a, b| a.y.total_cmp(&b.y));
    let mut rows: Block = Vec::new();
    for run in runs {
        match rows.last_mut() {
            Some(row) if run.y - row.y < run.size * 0.45 => row.runs.push(run),
            _ => rows.push(Row { y: run.y, runs: vec![run] }),
        }
    }
    for row in &mut rows {
        row.runs.sort_by(|a, b| a.left.total_cmp(&b.left));
        // Outlines and shadows draw the same words twice.
        row.runs.dedup_by(|a, b| *a.text == *b.text && a.left - b.left < a.size * 0.2);
    }
    rows
}

/// The distance between the lines of a paragraph.
fn pitch<'a>(blocks: impl Iterator<Item = &'a Block>) -> f64 {
    let steps = blocks.flat_map(|block| block.windows(2).map(|pair| pair[1].y - pair[0].y));
    let mut steps: Vec<_> = steps.collect();
    steps.sort_by(f64::total_cmp);
    steps.get(steps.len() / 4).copied().unwrap_or(12.0)
}

pub(crate) fn write(pages: &[Vec<Block>]) -> String {
    let pitch = pitch(pages.iter().flatten());
    let runs = pages.iter().flatten().flatten().flat_map(|row| &row.runs);
    let (length, letters) = runs.fold((0.0, 0), |(length, letters), run| {
        (length + run.right - run.left, letters + run.text.chars().count())
    });
    let letter_width = length / letters as f64;
    let spaces = |gap: f64| (gap / letter_width).round().clamp(0.0, WIDEST_GAP) as usize;
    let mut text = String::new();
    for page in pages {
        let lefts = |block: &Block| {
            block.iter().flat_map(|row| &row.runs).map(|run| run.left).fold(f64::MAX, f64::min)
        };
        let mut above: Option<f64> = None;
        for block in page {
            let margin = lefts(block);
            for row in block {
                let step = above.map_or(0.0, |above| (row.y - above) / pitch);
                let blanks = if step > 1.25 {
                    (step - 1.25).round().clamp(1.0, 4.0) as usize
                } else {
                    // At the top of a column the step is upwards. Prose runs on there, but a heading stands apart.
                    usize::from(
                        step < 0.0
                            && row.runs.iter().map(|run| run.text.len()).sum::<usize>()
                                <= LONGEST_HEADING,
                    )
                };
                text.push_str(&"\n".repeat(blanks));
                let mut pen = margin;
                for (index, run) in row.runs.iter().enumerate() {
                    let gap = run.left - pen;
                    let is_apart = index > 0 && gap.abs() > run.size * WORD_GAP;
                    text.push_str(&" ".repeat(spaces(gap).max(usize::from(is_apart))));
                    for (words, lettering) in run.text.runs() {
                        styles::push(&mut text, &words.replace(char::is_control, " "), lettering);
                    }
                    pen = run.right;
                }
                text.push('\n');
                above = Some(row.y);
            }
        }
        text.push('\u{c}');
    }
    text
}
