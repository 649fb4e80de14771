//! Checks the numbers of a scan against the whole book, and sets its text out.

use std::collections::BTreeSet;

use super::headings::{self, Heading};
use super::ink::Bounds;
use super::page::{DOUBTED, Figure, Line, Page, core, figure};
use super::tesseract::Word;
use crate::kind::{Area, ScannedLine, ScannedPage, WHOLE_SIDE};
use crate::manuscript::file::rows::{self, Row, Run};
use crate::manuscript::{Typescript, heading, styles};
use crate::text::Styled;

/// The distance between lines, once every page is at one scale.
const PITCH: f64 = 12.0;

pub(super) fn typescript(mut pages: Vec<Page>, mut typescript: Typescript) -> Typescript {
    let headings = headings::find(&pages);
    mend_figures(&mut pages, &headings, &mut typescript);
    let mut blocks = Vec::new();
    for (index, mut page) in pages.into_iter().enumerate() {
        if !headings.is_empty() {
            set_headings(
                &mut page,
                headings.iter().filter(|own| own.page == index),
                &mut typescript,
            );
        }
        blocks.push(vec![page.lines.iter().map(|line| row(line, &page)).collect()]);
        let lines = page.lines.iter().map(|line| scanned(line, page.dimensions)).collect();
        typescript.pages.push(ScannedPage { picture: page.picture, lines });
    }
    typescript.text = rows::write(&blocks);
    typescript
}

/// Puts each heading in place of what was read there, and takes away the numbers at the page's edges.
fn set_headings<'a>(
    page: &mut Page,
    headings: impl Iterator<Item = &'a Heading> + Clone,
    typescript: &mut Typescript,
) {
    for (index, lone) in page.lone.iter().enumerate() {
        let heading = headings.clone().find(|own| own.lone == index);
        let is_furniture = lone.is_first
            && (lone.is_centred || page.lines.first().is_none_or(|line| !ends_sentence(line)))
            || lone.is_last
                && lone.is_apart
                && page.lines.last().is_none_or(|line| !ends_sentence(line));
        if heading.is_some() || is_furniture {
            let level = Bounds { left: 0, right: u32::MAX, ..lone.bounds };
            page.lines.retain(|line| {
                !level.holds(line.bounds)
                    || line.words.iter().any(|word| {
                        word.confidence >= DOUBTED
                            && word.text.len() > 3
                            && core(&word.text).chars().all(char::is_alphabetic)
                    })
            });
        }
        let Some(&Heading { number, is_sure, .. }) = heading else { continue };
        let mut text = number.to_string();
        if !is_sure {
            text.extend(typescript.doubt(format!("This heading was hard to read. By its place in the book it was taken as {number}."), ""));
        }
        let words =
            vec![Word { text, bounds: lone.bounds, confidence: if is_sure { 100 } else { 0 } }];
        let place = page.lines.partition_point(|line| line.baseline < lone.bounds.bottom);
        page.lines.insert(place, Line { words, bounds: lone.bounds, baseline: lone.bounds.bottom });
    }
}

fn ends_sentence(line: &Line) -> bool {
    line.words.last().is_some_and(|word| word.text.ends_with(['.', '!', '?', ')']))
}

fn mend_figures(pages: &mut [Page], headings: &[Heading], typescript: &mut Typescript) {
    let first = |page: &Page, own: &Figure| {
        figure(&page.lines[own.line].words[own.word].text).parse::<u32>().ok()
    };
    let links = pages.iter().flat_map(|page| {
        page.figures.iter().filter(|own| own.is_link).map(move |own| (first(page, own), own.again))
    });
    let agreed: Vec<_> =
        links.filter_map(|(first, again)| first.filter(|_| first == again)).collect();
    let sections: BTreeSet<_> = headings.iter().map(|own| own.number).collect();
    // A few pages of a book say nothing of where its links may lead.
    let is_whole =
        agreed.iter().filter(|own| sections.contains(own)).count() * 10 > agreed.len() * 8;
    let mut unreached: BTreeSet<_> =
        sections.iter().skip(1).copied().filter(|own| is_whole && !agreed.contains(own)).collect();
    let highest = sections.last().copied().filter(|_| is_whole).unwrap_or(u32::MAX);
    for page in pages {
        for &Figure { line, word, is_link, again } in &page.figures {
            let word = &mut page.lines[line].words[word];
            let (written, is_sure) = (figure(&word.text).to_owned(), word.confidence >= DOUBTED);
            let first = written.parse::<u32>().ok();
            let readings: Vec<_> = [first, again]
                .into_iter()
                .flatten()
                .filter(|own| !is_link || (1..=highest).contains(own))
                .collect();
            if matches!(readings[..], [a, b] if a == b)
                || is_sure && again.is_none() && !readings.is_empty()
                || first.is_none() && !is_link
            {
                continue;
            }
            let mut near = unreached
                .iter()
                .copied()
                .filter(|own| strsim::levenshtein(&own.to_string(), &written) == 1);
            let is_word = written.chars().all(char::is_lowercase);
            let alike =
                heading::number(&written.replace(['L', '|', '!'], "1").replace(['$', '§'], "5"));
            let alike =
                alike.map(|own| own.0).filter(|own| first.is_none() && sections.contains(own));
            let guess =
                alike.filter(|_| !is_word).or(near.next().filter(|_| near.next().is_none()));
            let wanted = readings.iter().copied().find(|own| is_link && unreached.contains(own));
            let (number, what) = (
                wanted.or(readings.first().copied()).or(guess),
                if is_link { "link" } else { "number" },
            );
            let other = readings
                .iter()
                .find(|own| Some(**own) != number)
                .map(|own| format!(" It may be {own}."))
                .unwrap_or_default();
            let message = match number {
                Some(number) => {
                    format!("This {what} was hard to read, and was taken as {number}.{other}")
                }
                None if !is_word => {
                    format!("This link was read as “{written}”, which is no section of the book.")
                }
                None => continue,
            };
            let text = number.map_or(written.clone(), |own| own.to_string());
            let start = word.text.rfind(&written).unwrap_or(0);
            word.text.replace_range(start..start + written.len(), &text);
            word.confidence = 0;
            word.text.extend(typescript.doubt(message, &text));
            number.filter(|_| is_link).into_iter().for_each(|own| _ = unreached.remove(&own));
        }
    }
}

fn text_of(words: &[Word]) -> String {
    words.iter().map(|word| &*word.text).collect::<Vec<_>>().join(" ")
}

fn row(line: &Line, page: &Page) -> Row {
    let scaled = |pixels: u32| f64::from(pixels) * PITCH / f64::from(page.pitch.max(1));
    let (y, cells) = (
        scaled(line.baseline),
        line.words.chunk_by(|a, b| b.bounds.left < a.bounds.right + page.size * 3),
    );
    let run = |words: &[Word]| Run {
        text: Styled::from(text_of(words)),
        left: scaled(words[0].bounds.left),
        right: scaled(words[words.len() - 1].bounds.right),
        y,
        size: PITCH,
    };
    Row { y, runs: cells.map(run).collect() }
}

fn scanned(line: &Line, (width, height): (u32, u32)) -> ScannedLine {
    let area = |own: Bounds| -> Area {
        [(own.left, width), (own.top, height), (own.right, width), (own.bottom, height)]
            .map(|(edge, side)| (edge.min(side) * u32::from(WHOLE_SIDE) / side.max(1)) as u16)
    };
    let doubted =
        line.words.iter().filter(|word| word.confidence < DOUBTED && !core(&word.text).is_empty());
    ScannedLine {
        text: styles::without_signs(&text_of(&line.words)).into(),
        area: area(line.bounds),
        doubted: doubted.map(|word| (core(&word.text).to_owned(), area(word.bounds))).collect(),
    }
}
