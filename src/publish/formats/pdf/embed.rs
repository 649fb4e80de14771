//! The fonts and pictures that a PDF carries.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use image::ExtendedColorType;
use image::codecs::jpeg::JpegEncoder;
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, Str};
use skrifa::MetadataProvider;
use skrifa::instance::{LocationRef, Size};
use subsetter::GlyphRemapper;

use super::font::Font;
use crate::publish::document::Picture;

const JPEG_QUALITY: u8 = 93;
const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

pub(crate) struct Objects {
    pub pdf: Pdf,
    next: Ref,
}

fn deflated(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    encoder.finish()
}

impl Objects {
    pub(crate) fn new() -> Self {
        Self { pdf: Pdf::new(), next: Ref::new(1) }
    }

    pub(crate) fn id(&mut self) -> Ref {
        self.next.bump()
    }

    pub(crate) fn stream(&mut self, bytes: &[u8]) -> io::Result<Ref> {
        let id = self.id();
        (self.pdf.stream(id, &deflated(bytes)?)).filter(Filter::FlateDecode);
        Ok(id)
    }

    /// Embeds the glyphs that were used, and the text that each stands for.
    pub(crate) fn font(&mut self, font: &Font) -> io::Result<Ref> {
        let (mut kept, mut glyph_of_code) = (GlyphRemapper::new(), Vec::new());
        let mut texts = UnicodeCmap::<u16>::new(Name(b"Custom"), IDENTITY);
        for (number, code) in (0..=u16::MAX).zip(&font.codes) {
            glyph_of_code.extend(kept.remap(code.glyph).to_be_bytes());
            if !code.text.is_empty() {
                texts.pair_with_multiple(number, code.text.chars());
            }
        }
        let subset = subsetter::subset(font.bytes, 0, &kept)
            .map_err(|error| io::Error::other(error.to_string()))?;
        let name = format!("TURNTO+{}", font.name);
        let name = Name(name.as_bytes());
        let (file, glyph_of_code) = (self.stream(&subset)?, self.stream(&glyph_of_code)?);
        let texts = self.stream(&texts.finish())?;
        let (id, glyphs, descriptor) = (self.id(), self.id(), self.describe(font, name, file));
        (self.pdf.type0_font(id))
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs)
            .to_unicode(texts);
        (self.pdf.cid_font(glyphs))
            .subtype(CidFontType::Type2)
            .base_font(name)
            .system_info(IDENTITY)
            .font_descriptor(descriptor)
            .cid_to_gid_map_stream(glyph_of_code)
            .widths()
            .consecutive(0, font.codes.iter().map(|code| code.width * 1000.0));
        Ok(id)
    }

    fn describe(&mut self, font: &Font, name: Name, file: Ref) -> Ref {
        let metrics = (font.tables).metrics(Size::new(1000.0), LocationRef::default());
        let (id, bounds) = (self.id(), metrics.bounds.unwrap_or_default());
        let bounds = Rect::new(bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max);
        (self.pdf.font_descriptor(id))
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(bounds)
            .italic_angle(0.0)
            .ascent(metrics.ascent)
            .descent(metrics.descent)
            .cap_height(metrics.cap_height.unwrap_or(metrics.ascent))
            .stem_v(80.0)
            .font_file2(file);
        id
    }

    /// Whatever its colour space, the picture goes in as RGB on white paper.
    pub(crate) fn picture(&mut self, picture: &Picture) -> io::Result<Ref> {
        let pixels = picture.pixels().map_err(io::Error::other)?.into_rgba8();
        let mut rgb = Vec::with_capacity(pixels.len());
        for pixel in pixels.chunks_exact(4) {
            let on_white = |light: u8| 255 - u16::from(255 - light) * u16::from(pixel[3]) / 255;
            rgb.extend([pixel[0], pixel[1], pixel[2]].map(|light| on_white(light) as u8));
        }
        let (width, height) = pixels.dimensions();
        let (data, filter) = if picture.is_jpeg {
            let mut jpeg = Vec::new();
            JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY)
                .encode(&rgb, width, height, ExtendedColorType::Rgb8)
                .map_err(io::Error::other)?;
            (jpeg, Filter::DctDecode)
        } else {
            (deflated(&rgb)?, Filter::FlateDecode)
        };
        let id = self.id();
        let mut image = self.pdf.image_xobject(id, &data);
        image.filter(filter);
        image.width(width as i32).height(height as i32);
        image.bits_per_component(8).color_space().device_rgb();
        image.finish();
        Ok(id)
    }
}
