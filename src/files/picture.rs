//! Decoding a picture that may be damaged or enormous.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, Limits};

use crate::panics::contained;

const LONGEST_SIDE: u32 = 16_000;
const MOST_MIB: u64 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PictureError {
    #[error(
        "it is more than {LONGEST_SIDE} pixels on a side, or {MOST_MIB} MiB once unpacked, the limit for a picture"
    )]
    TooLarge,
    #[error("it is damaged, or is neither PNG nor JPEG")]
    Damaged,
}

/// Goes by the bytes, whatever the file is called.
pub fn pixels(bytes: &[u8]) -> Result<DynamicImage, PictureError> {
    let mut limits = Limits::default();
    limits.max_alloc = Some(MOST_MIB << 20);
    (limits.max_image_width, limits.max_image_height) = (Some(LONGEST_SIDE), Some(LONGEST_SIDE));
    let decode = || {
        let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
        reader.limits(limits);
        reader.decode()
    };
    match contained(decode) {
        Some(Ok(pixels)) if pixels.width() > 0 && pixels.height() > 0 => Ok(pixels),
        Some(Err(ImageError::Limits(_))) => Err(PictureError::TooLarge),
        _ => Err(PictureError::Damaged),
    }
}

/// Whether the picture's header tells that it is past the limit. Nothing is unpacked.
pub(crate) fn is_oversize(bytes: &[u8]) -> bool {
    let measure = || {
        let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok()?;
        reader.no_limits();
        let decoder = reader.into_decoder().ok()?;
        let (width, height) = decoder.dimensions();
        Some(width.max(height) > LONGEST_SIDE || decoder.total_bytes() > MOST_MIB << 20)
    };
    contained(measure).flatten().unwrap_or(false)
}
