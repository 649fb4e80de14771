//! Pictures of pages. These tests pass unrun where Tesseract is not installed, unless
//! `TURNTO_TEST_OCR` is set.

use std::io::Cursor;
use std::sync::atomic::Ordering;

use image::{GrayImage, Luma, imageops};
use turnto::kind::Scans;
use turnto::manuscript::Decoder;
use turnto::workspace::export::{Export, Format};

use super::*;

const SECTIONS: u32 = 6;

fn has_tesseract() -> bool {
    std::env::var_os("TURNTO_TEST_OCR").is_some() || which::which("tesseract").is_ok()
}

/// The first page of sections of our own PDF, tilted, and darker to one side.
fn photograph() -> Vec<u8> {
    let text = book(SECTIONS, |number| format!("{number}\n\n"));
    let (pdf, _) = imported(&read(&text))
        .render(&Export::new(Format::Pdf, "a.pdf".into()), &Default::default())
        .unwrap();
    let page = text_of("a.pdf", &pdf, &mut Default::default())
        .unwrap()
        .split('\u{c}')
        .position(|own| own.contains("look about you"))
        .unwrap();
    let settings = hayro::PixmapSettings {
        x_scale: 2.6,
        y_scale: 2.6,
        bg_color: hayro::vello_cpu::color::palette::css::WHITE,
    };
    let pdf = hayro::hayro_syntax::Pdf::new(pdf).unwrap();
    let drawn = hayro::render(
        &pdf.pages()[page],
        &Default::default(),
        &Default::default(),
        &Default::default(),
        &settings,
    );
    let shades = drawn.data_as_u8_slice().iter().step_by(4).copied().collect();
    let page = GrayImage::from_raw(drawn.width().into(), drawn.height().into(), shades).unwrap();
    let spoilt = GrayImage::from_fn(page.width(), page.height(), |x, y| {
        let (x, y) = (x as f32, y as f32);
        let Luma([shade]) =
            imageops::interpolate_bilinear(&page, x + y * 0.03 - 20.0, y - x * 0.03 + 15.0)
                .unwrap_or(Luma([255]));
        Luma([(30.0 + f32::from(shade) * (0.8 - x * 0.0002)) as u8])
    });
    let mut bytes = Cursor::new(Vec::new());
    spoilt.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

#[test]
fn a_photographed_page_is_straightened_read_and_kept() {
    if !has_tesseract() {
        return;
    }
    let mut decoder = Decoder::default();
    decoder.scanner.language = Some("en".into());
    let book = text_of("page.png", &photograph(), &mut decoder).unwrap().sections().unwrap();
    assert_whole(&book, SECTIONS);
    assert_eq!(decoder.scanner.progress(), [1, 1]);
    let module = imported(&book);
    let scans = Scans::read(module.files());
    let lines = scans.lines_of(&book.sections[2].source);
    assert_eq!((lines[0].0, &*lines[0].1.text), (0, "3"));
    assert!(
        module.files().get("turnto/pages/0001.jpg").is_some()
            && !module.packs("turnto/pages/0001.jpg")
    );
}

#[test]
fn a_scan_can_be_cancelled_and_names_a_language_that_is_missing() {
    if !has_tesseract() {
        return;
    }
    let mut decoder = Decoder::default();
    let mut refusal = |language: &str, is_cancelled| {
        decoder.scanner.language = Some(language.into());
        decoder.scanner.cancel.store(is_cancelled, Ordering::Relaxed);
        text_of("page.png", b"\x89PNG\r\n\x1a\n", &mut decoder).unwrap_err()
    };
    assert_eq!(refusal("en", true), ImportError::Cancelled);
    assert!(matches!(refusal("en", false), ImportError::Page(name, _) if name == "page.png"));
    assert!(matches!(refusal("xx", false), ImportError::NoLanguage(..)));
}

#[test]
fn a_picture_of_no_page_is_refused() {
    for (width, height) in
        [(1, 1), (600, 1), (2, 600), (90, 90)].into_iter().filter(|_| has_tesseract())
    {
        let mut bytes = Cursor::new(Vec::new());
        let stripes = GrayImage::from_fn(width, height, |x, y| Luma([(x * 37 + y * 11) as u8]));
        stripes.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
        let read = text_of("a.png", bytes.get_ref(), &mut Default::default())
            .and_then(|own| own.sections());
        assert!(matches!(read, Err(ImportError::NoText | ImportError::NoSections)), "{read:?}");
    }
}
