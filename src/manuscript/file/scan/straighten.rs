//! From a picture to upright pages of one column each.

use image::imageops::{self, FilterType};
use image::{GrayImage, Luma};

use super::ink::{Bounds, Ink};

/// In tenths of a degree.
const STEEPEST: i32 = 100;
/// In pixels. Tesseract reads letters of about these heights best, and larger ones more slowly.
const LETTER_SIZES: [u32; 3] = [17, 24, 34];
/// In pixels, of a page that is enlarged.
const LONGEST_SIDE: u32 = 5000;
/// A spread may have two columns on each page.
const MOST_SPLITS: usize = 2;
/// With fewer letters, a page's slant and columns cannot be told.
const FEWEST_LETTERS: usize = 40;

/// The slant at which most of the points are in line, and how well they then are.
fn slant(points: &[(u32, u32)], size: u32) -> (f32, u64) {
    let tried = (-STEEPEST..=STEEPEST).map(|tenths| {
        let angle = (tenths as f32 / 10.0).to_radians();
        let mut rows: Vec<_> = points
            .iter()
            .map(|&(x, y)| ((y as f32 - x as f32 * angle.tan()) * 4.0 / size as f32).floor() as i32)
            .collect();
        rows.sort_unstable();
        (
            rows.chunk_by(PartialEq::eq).map(|row| (row.len() as u64).pow(2)).sum::<u64>(),
            -tenths.abs(),
            angle,
        )
    });
    tried.max_by_key(|own| (own.0, own.1)).map_or((0.0, 0), |(score, _, angle)| (angle, score))
}

fn feet(ink: &Ink) -> Vec<(u32, u32)> {
    ink.letters.iter().map(|own| (own.centre().0, own.bottom)).collect()
}

/// Whether the lines run up or down the picture.
pub(super) fn is_sideways(ink: &Ink) -> bool {
    let sides: Vec<_> = ink.letters.iter().map(|own| (own.centre().1, own.centre().0)).collect();
    let middles: Vec<_> = ink.letters.iter().map(|own| own.centre()).collect();
    sides.len() >= FEWEST_LETTERS && slant(&sides, ink.size).1 * 2 > slant(&middles, ink.size).1 * 3
}

fn turned(page: &GrayImage, angle: f32) -> GrayImage {
    let ((sin, cos), [width, height]) =
        (angle.sin_cos(), [page.width(), page.height()].map(|side| side as f32));
    let (across, down) = (width * cos + height * sin.abs(), height * cos + width * sin.abs());
    GrayImage::from_fn(across as u32, down as u32, |x, y| {
        let (x, y) = (x as f32 - across / 2.0, y as f32 - down / 2.0);
        imageops::interpolate_bilinear(
            page,
            x * cos - y * sin + width / 2.0,
            x * sin + y * cos + height / 2.0,
        )
        .unwrap_or(Luma([u8::MAX]))
    })
}

/// The middle of the widest strip down the page that has prose on both sides, and next to none in it.
fn gutter(ink: &Ink) -> Option<u32> {
    let width = ink.print.width();
    let mut letters = vec![0_usize; (width / ink.size) as usize + 1];
    ink.letters.iter().for_each(|own| letters[(own.centre().0 / ink.size) as usize] += 1);
    let faint = letters.iter().max()? / 12;
    let strips: Vec<_> = letters.iter().enumerate().collect();
    let clear = strips
        .chunk_by(|a, b| (*a.1 <= faint) == (*b.1 <= faint))
        .filter(|run| *run[0].1 <= faint && run.len() > 1);
    let is_prose = |side: &[usize]| {
        side.iter().filter(|count| **count > faint).count() > 24
            && side.iter().sum::<usize>() >= FEWEST_LETTERS * 2
    };
    let parts = |run: &&[(usize, &usize)]| {
        is_prose(&letters[..run[0].0]) && is_prose(&letters[run[0].0 + run.len()..])
    };
    let widest = clear.filter(parts).max_by_key(|run| run.len())?;
    // The ends of a few long lines may reach into it.
    let emptiest =
        widest.chunk_by(|a, b| a.1 == b.1).min_by_key(|run| (run[0].1, usize::MAX - run.len()))?;
    Some((emptiest[0].0 * 2 + emptiest.len()) as u32 * ink.size / 2)
}

/// `page` is whitened. Each page comes with its ink.
pub(super) fn pages(page: GrayImage, ink: Ink) -> Vec<(GrayImage, Ink)> {
    let ([smallest, best, largest], side) = (LETTER_SIZES, page.width().max(page.height()));
    if (smallest..=largest).contains(&ink.size) || ink.letters.len() < FEWEST_LETTERS {
        return split(page, ink, MOST_SPLITS);
    }
    let scale = (best as f32 / ink.size as f32).min(LONGEST_SIDE as f32 / side as f32);
    let [width, height] =
        [page.width(), page.height()].map(|side| (side as f32 * scale).ceil() as u32);
    let page = imageops::resize(&page, width, height, FilterType::Triangle);
    let ink = Ink::of(&page);
    split(page, ink, MOST_SPLITS)
}

fn split(mut page: GrayImage, mut ink: Ink, depth: usize) -> Vec<(GrayImage, Ink)> {
    let (angle, _) = slant(&feet(&ink), ink.size);
    if angle.abs().to_degrees() > 0.25 && ink.letters.len() >= FEWEST_LETTERS {
        page = turned(&page, angle);
        ink = Ink::of(&page);
    }
    let Some(middle) = gutter(&ink).filter(|_| depth > 0) else {
        return vec![(page, ink)];
    };
    let halves = [(0, middle), (middle, page.width())]
        .map(|(left, right)| Bounds { left, top: 0, right, bottom: page.height() }.cut_from(&page));
    let own_pages = |half: GrayImage| {
        let ink = Ink::of(&half);
        split(half, ink, depth - 1)
    };
    halves.into_iter().flat_map(own_pages).collect()
}
