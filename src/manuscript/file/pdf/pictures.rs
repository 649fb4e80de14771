//! A PDF's illustrations, told from its backgrounds and ornaments.

use std::io::Cursor;

use hayro_interpret::kurbo::{Point, Rect};
use hayro_interpret::{ImageData, RasterImage};
use image::{DynamicImage, GrayImage, ImageFormat, RgbImage};
use rustc_hash::FxHashMap;

use crate::manuscript::file::rows::Run;
use crate::text::Lettering;

/// In points. A smaller picture is a bullet or a rule.
const SMALLEST: f64 = 24.0;
/// A picture that comes more often than this is an ornament.
const MOST_USES: usize = 2;
/// A picture under more runs of words than this is a background.
const MOST_COVERING: usize = 3;
const MOST_PIXELS: u64 = 40_000_000;

#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub key: u128,
    pub area: Rect,
}

/// Leaves each page only its illustrations.
pub(super) fn sift(pictures: &mut [Vec<Placed>], pages: &[Vec<Run>]) {
    let mut uses = FxHashMap::<_, usize>::default();
    pictures.iter().flatten().for_each(|own| *uses.entry(own.key).or_default() += 1);
    for (own, runs) in pictures.iter_mut().zip(pages) {
        own.retain(|Placed { key, area }| {
            let covering = runs
                .iter()
                .filter(|run| area.contains(Point::new(run.left.midpoint(run.right), run.y)));
            uses[key] <= MOST_USES
                && area.size().min_side() >= SMALLEST
                && covering.count() <= MOST_COVERING
        });
    }
}

/// As a PNG file, on white where it is clear.
pub(super) fn file(image: &RasterImage) -> Option<Vec<u8>> {
    let mut picture = None;
    if u64::from(image.width()) * u64::from(image.height()) <= MOST_PIXELS {
        let keep = |mut data: ImageData, clear: Option<hayro_interpret::LumaData>| {
            let (width, height) = (data.width(), data.height());
            let (shades, channels) = match &mut data {
                ImageData::Rgb(own) => (&mut own.data, 3),
                ImageData::Luma(own) => (&mut own.data, 1),
            };
            let covers = clear
                .filter(|own| (own.width, own.height) == (width, height))
                .map(|own| own.data)
                .unwrap_or_default();
            for (pixel, cover) in shades.chunks_mut(channels).zip(covers) {
                pixel.iter_mut().for_each(|shade| {
                    *shade = 255 - (u16::from(255 - *shade) * u16::from(cover) / 255) as u8
                });
            }
            picture = match data {
                ImageData::Rgb(own) => {
                    RgbImage::from_raw(width, height, own.data).map(DynamicImage::from)
                }
                ImageData::Luma(own) => {
                    GrayImage::from_raw(width, height, own.data).map(DynamicImage::from)
                }
            };
        };
        image.with_rgba(keep, None);
    }
    let mut bytes = Cursor::new(Vec::new());
    picture?.write_to(&mut bytes, ImageFormat::Png).ok()?;
    Some(bytes.into_inner())
}

/// Puts a picture's sign after the words above it, or else after the last of an earlier page. It is on the last of `pages`.
pub(super) fn attach(pages: &mut [Vec<Run>], area: Rect, sign: char) {
    let Some((page, earlier)) = pages.split_last_mut() else { return };
    let above =
        page.iter().enumerate().filter(|(_, run)| run.y < area.center().y && run.left < area.x1);
    let run = match above.max_by(|a, b| a.1.y.total_cmp(&b.1.y)).map(|(index, _)| index) {
        Some(index) => page.get_mut(index),
        None => earlier.iter_mut().rev().find_map(|own| own.last_mut()).or(page.first_mut()),
    };
    run.into_iter().for_each(|run| run.text.push(&sign.to_string(), Lettering::empty()));
}
