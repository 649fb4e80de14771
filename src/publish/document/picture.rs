//! An illustration that is known to decode.

use image::{DynamicImage, ImageFormat};

use super::Text;
use crate::files::{PictureError, pixels};
use crate::gamebook::model::Placing;

#[derive(Clone, Debug)]
pub(crate) struct Picture {
    /// Its path in the module.
    pub file: String,
    pub bytes: Vec<u8>,
    pub is_jpeg: bool,
    /// In pixels.
    pub width: u32,
    pub height: u32,
    pub caption: Text,
    /// For a reader who cannot see it. Never empty.
    pub description: String,
    pub placing: Placing,
}

impl Picture {
    /// Fails unless the bytes are a whole PNG or JPEG picture, whatever the file is called.
    pub(crate) fn read(file: &str, bytes: &[u8]) -> Result<Self, PictureError> {
        let pixels = pixels(bytes)?;
        Ok(Self {
            file: file.into(),
            bytes: bytes.into(),
            is_jpeg: image::guess_format(bytes).is_ok_and(|format| format == ImageFormat::Jpeg),
            width: pixels.width(),
            height: pixels.height(),
            caption: Text::default(),
            description: String::new(),
            placing: Placing::default(),
        })
    }

    pub(crate) fn pixels(&self) -> Result<DynamicImage, PictureError> {
        pixels(&self.bytes)
    }

    pub(crate) fn has_own_page(&self) -> bool {
        matches!(self.placing, Placing::FullPage | Placing::EdgeToEdge)
    }

    /// Also the second half of its media type.
    pub(crate) fn ending(&self) -> &'static str {
        if self.is_jpeg { "jpeg" } else { "png" }
    }

    /// A name for it in a package that no author's choice of name can spoil.
    pub(crate) fn packed_name(&self, index: usize) -> String {
        format!("picture-{index}.{}", self.ending())
    }

    /// Its size in points within that room. A small picture is not blown up beyond 72 to the inch.
    pub(crate) fn fitted(&self, room_across: f32, room_down: f32) -> (f32, f32) {
        let (width, height) = (self.width as f32, self.height as f32);
        let scale = (room_across / width).min(room_down / height).min(1.0);
        (width * scale, height * scale)
    }
}
