//! The ink on a page: parted from the paper, and gathered into blots, most of which are letters.

use image::imageops::{self, FilterType};
use image::{GrayImage, Luma};

const WHITE: u8 = u8::MAX;
/// Once the paper is white, what is darker than this is ink.
const INK: u8 = 170;
/// In pixels. The paper's shade is judged for each square of this size.
const PATCH: u32 = 48;
/// A patch is judged by the lightest of this many parts on a side.
const PARTS: u32 = 6;
/// On the way from ink to paper, what is lighter than this is paper, or print showing through.
const PALEST: f32 = 0.72;
/// In letters' heights. A larger blot is a drawing, a rule or a shadow.
const LARGEST_LETTER: u32 = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Bounds {
    pub left: u32,
    pub top: u32,
    pub right: u32,
    pub bottom: u32,
}

impl Bounds {
    pub(super) fn width(self) -> u32 {
        self.right.saturating_sub(self.left)
    }

    pub(super) fn height(self) -> u32 {
        self.bottom.saturating_sub(self.top)
    }

    pub(super) fn centre(self) -> (u32, u32) {
        (self.left.midpoint(self.right), self.top.midpoint(self.bottom))
    }

    pub(super) fn holds(self, other: Self) -> bool {
        let (x, y) = other.centre();
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    pub(super) fn with(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub(super) fn grown(self, by: u32) -> Self {
        Self {
            left: self.left.saturating_sub(by),
            top: self.top.saturating_sub(by),
            right: self.right + by,
            bottom: self.bottom + by,
        }
    }

    pub(super) fn cut_from(self, page: &GrayImage) -> GrayImage {
        imageops::crop_imm(page, self.left, self.top, self.width(), self.height()).to_image()
    }
}

/// The value that this share of them is below.
pub(super) fn quantile<T: Ord + Copy>(
    values: impl IntoIterator<Item = T>,
    share: f32,
) -> Option<T> {
    let mut values: Vec<_> = values.into_iter().collect();
    let index = ((values.len() as f32 * share) as usize).min(values.len().checked_sub(1)?);
    Some(*values.select_nth_unstable(index).1)
}

/// The page with its paper white and its ink black, however it was lit.
pub(super) fn whitened(mut page: GrayImage) -> GrayImage {
    let (width, height) = page.dimensions();
    let [across, down] = [width, height].map(|side| side.div_ceil(PATCH));
    let parts = imageops::thumbnail(&page, (across * PARTS).min(width), (down * PARTS).min(height));
    // The inside of a black drawing is no dark paper.
    let darkest = quantile(parts.iter().copied(), 0.7).unwrap_or(WHITE) / 2;
    let mut patches = GrayImage::from_pixel(across, down, Luma([darkest.max(1)]));
    for (x, y, Luma([shade])) in parts.enumerate_pixels() {
        let Luma([lightest]) =
            &mut patches[(x * across / parts.width(), y * down / parts.height())];
        *lightest = *shade.max(lightest);
    }
    let paper = imageops::resize(&patches, width, height, FilterType::Triangle);
    for (shade, paper) in page.iter_mut().zip(paper.iter()) {
        *shade = (u32::from(*shade) * 255 / u32::from(*paper).max(1)).min(255) as u8;
    }
    let ink =
        f32::from(quantile(page.iter().copied().step_by(7), 0.004).unwrap_or(0).min(WHITE / 2));
    let shades: [u8; 256] = std::array::from_fn(|shade| {
        ((shade as f32 - ink) / ((255.0 - ink) * PALEST) * 255.0) as u8
    });
    page.iter_mut().for_each(|shade| *shade = shades[usize::from(*shade)]);
    page
}

pub(super) struct Ink {
    /// The height of a small letter, in pixels.
    pub size: u32,
    pub letters: Vec<Bounds>,
    pub drawings: Vec<Bounds>,
    /// The page without its drawings, rules and shadows.
    pub print: GrayImage,
}

impl Ink {
    pub(super) fn of(page: &GrayImage) -> Self {
        let (blots, (width, height)) = (blots(page), page.dimensions());
        let is_small = |own: &Bounds| {
            own.height().max(own.width()) < width.max(height) / 25 && own.height() > 5
        };
        // Specks are many, and have little ink.
        let weighed = blots
            .iter()
            .filter(|own| is_small(&own.0))
            .flat_map(|(own, pixels)| std::iter::repeat_n(own.height(), pixels.len() / 16));
        let size = quantile(weighed, 0.35).unwrap_or(20);
        let mut ink = Self { size, letters: Vec::new(), drawings: Vec::new(), print: page.clone() };
        for (own, pixels) in blots {
            let is_large =
                own.height() > size * LARGEST_LETTER || own.width() > size * LARGEST_LETTER * 2;
            let is_at_edge =
                own.left == 0 || own.top == 0 || own.right == width || own.bottom == height;
            let is_sliver = own.height() > size * 3 && own.width() * 2 < size;
            if is_large || is_at_edge || is_sliver {
                // A frame round the text has little ink for its size.
                let is_drawing = is_large
                    && pixels.len() as u32 > own.width() * own.height() / 16
                    && own.width().min(own.height()) > size * 3;
                ink.drawings.extend(is_drawing.then(|| own.grown(size)).filter(|_| !is_at_edge));
                for (x, y) in pixels {
                    for (x, y) in around(x, y, (width, height)) {
                        ink.print[(x, y)] = Luma([WHITE]);
                    }
                }
            } else if own.height() * 3 >= size * 2
                && own.height() <= size * 4
                && pixels.len() as u32 * 8 >= size * size
            {
                ink.letters.push(own);
            }
        }
        let drawings = &ink.drawings;
        ink.letters.retain(|own| !drawings.iter().any(|drawing| drawing.holds(*own)));
        ink
    }
}

fn around(x: u32, y: u32, (width, height): (u32, u32)) -> impl Iterator<Item = (u32, u32)> {
    (y.saturating_sub(1)..height.min(y + 2))
        .flat_map(move |y| (x.saturating_sub(1)..width.min(x + 2)).map(move |x| (x, y)))
}

fn blots(page: &GrayImage) -> Vec<(Bounds, Vec<(u32, u32)>)> {
    let (mut left, mut blots, width) = (page.to_vec(), Vec::new(), page.width());
    for at in 0..left.len() {
        if std::mem::replace(&mut left[at], WHITE) >= INK {
            continue;
        }
        let (mut pixels, mut done) = (vec![(at as u32 % width, at as u32 / width)], 0);
        let mut bounds = Bounds { left: u32::MAX, top: u32::MAX, right: 0, bottom: 0 };
        while let Some(&(x, y)) = pixels.get(done) {
            bounds = bounds.with(Bounds { left: x, top: y, right: x + 1, bottom: y + 1 });
            pixels.extend(around(x, y, page.dimensions()).filter(|(x, y)| {
                std::mem::replace(&mut left[(y * width + x) as usize], WHITE) < INK
            }));
            done += 1;
        }
        blots.extend((pixels.len() > 2).then_some((bounds, pixels)));
    }
    blots
}
