//! The size of a printed page.

use std::ops::RangeInclusive;
use std::str::FromStr;

const INCH: f32 = 25.4;
/// In millimetres.
const SIDES: RangeInclusive<f32> = 80.0..=500.0;

/// In points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PageSize {
    pub width: f32,
    pub height: f32,
}

impl PageSize {
    /// In millimetres. The first is the default.
    pub(crate) const NAMED: [(&str, f32, f32); 6] = [
        ("A5", 148.0, 210.0),
        ("A4", 210.0, 297.0),
        ("A6", 105.0, 148.0),
        ("Letter", 215.9, 279.4),
        ("Paperback", 110.0, 178.0),
        ("Trade", 152.4, 228.6),
    ];

    fn from_millimetres(width: f32, height: f32) -> Self {
        Self { width: width * 72.0 / INCH, height: height * 72.0 / INCH }
    }
}

impl Default for PageSize {
    fn default() -> Self {
        let [(_, width, height), ..] = Self::NAMED;
        Self::from_millimetres(width, height)
    }
}

impl FromStr for PageSize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim().to_lowercase();
        let mut named = Self::NAMED.iter();
        if let Some((_, width, height)) = named.find(|size| size.0.eq_ignore_ascii_case(&text)) {
            return Ok(Self::from_millimetres(*width, *height));
        }
        let (figures, unit) = match text.strip_suffix("in") {
            Some(figures) => (figures, INCH),
            None => (text.trim_end_matches("mm"), 1.0),
        };
        let side = |figure: &str| {
            let side = figure.trim().parse::<f32>().ok()? * unit;
            SIDES.contains(&side).then_some(side)
        };
        let sides = figures.split_once(['x', '×']);
        let sides = sides.and_then(|(width, height)| side(width).zip(side(height)));
        let (width, height) = sides.ok_or_else(|| {
            format!(
                "give one of {}, or a size such as 129x198 or 6x9in, with sides from {} to {} mm",
                Self::NAMED.map(|(name, ..)| name).join(", "),
                SIDES.start(),
                SIDES.end()
            )
        })?;
        Ok(Self::from_millimetres(width, height))
    }
}
