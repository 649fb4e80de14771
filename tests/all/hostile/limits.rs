//! Past a limit, a quick and clear refusal.

use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use proptest::prelude::*;
use turnto::files::{PictureError, pixels};
use turnto::manuscript::{ImportError, Limit, text_of};

use super::{damage, damaged};
use crate::cli::run;
use crate::disk::{folder, put};
use crate::support::seeded;

fn picture(width: u32, format: image::ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let picture = image::RgbImage::from_fn(width, 4, |x, y| [x as u8, y as u8, 0].into());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn a_module_of_too_many_lines_is_refused() {
    let place = folder(&[("player.dat", "")]);
    put(place.path(), "99.par", "\n".repeat(250_001));
    assert!(
        run(&place, "check .")
            .out
            .contains("99.par cannot be opened: it has more than 250000 lines")
    );
    (1..=13).for_each(|scene| put(place.path(), &format!("{scene}.par"), "\n".repeat(250_000)));
    let ran = run(&place, "check .");
    assert_eq!(ran.status, 2);
    assert!(ran.err.contains("more than 3000000 lines"), "{}", ran.err);
}

#[test]
fn an_enormous_file_is_refused_unread() {
    let place = folder(&[("player.dat", "")]);
    let file = std::fs::File::create(place.path().join("1.par")).unwrap();
    file.set_len(600 << 20).unwrap();
    assert!(run(&place, "check .").out.contains("larger than 64 MiB"));
    assert!(run(&place, "import 1.par --into out").err.contains("larger than 512 MiB"));
}

#[test]
fn an_enormous_picture_is_refused() {
    assert_eq!(
        pixels(&picture(16_001, image::ImageFormat::Png)).err(),
        Some(PictureError::TooLarge)
    );
    assert_eq!(pixels(&picture(9, image::ImageFormat::Png)).unwrap().width(), 9);
    let place = folder(&[("player.dat", ""), ("1.evt", "picture wide.png")]);
    put(place.path(), "wide.png", picture(16_001, image::ImageFormat::Png));
    assert!(
        run(&place, "check .")
            .out
            .contains("wide.png cannot be shown: it is more than 16000 pixels")
    );
}

#[test]
fn a_text_past_the_limit_is_refused_in_any_format() {
    let place = folder(&[("story/a.twee", ":: Start\nOn.")]);
    for (file, source) in
        [("a.txt", "a.txt"), ("a.twee", "a.twee"), ("a.html", "a.html"), ("story/b.twee", "story")]
    {
        std::fs::File::create(place.path().join(file)).unwrap().set_len((64 << 20) + 1).unwrap();
        let ran = run(&place, &format!("import {source} --into out"));
        assert!(ran.err.contains("larger than 64 MiB, the limit"), "{}", ran.err);
    }
}

#[test]
fn a_pdf_that_swells_without_end_is_refused() {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(&vec![b' '; 1 << 20]).unwrap();
    let stream = [
        b"1 0 obj<</Filter/FlateDecode>>\nstream\n",
        &*packer.finish().unwrap(),
        b"\nendstream endobj\n",
    ]
    .concat();
    let pdf = [b"%PDF-1.4\n", &*stream.repeat(257), b"%%EOF"].concat();
    assert_eq!(
        text_of("book.pdf", &pdf, &mut Default::default()),
        Err(ImportError::TooLarge(Limit::PdfStreams))
    );
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_damaged_picture_is_shown_or_refused(is_png in any::<bool>(), damage in damage()) {
        let format = if is_png { image::ImageFormat::Png } else { image::ImageFormat::Jpeg };
        if let Ok(picture) = pixels(&damaged(&picture(9, format), &damage)) {
            prop_assert!((1..=16_000).contains(&picture.width()));
        }
    }
}
