//! Reading a book's file and cutting it into sections.

mod docx;
mod formats;
mod headings;
mod pages;
mod pdf;
mod properties;
mod prose;
mod scans;

use turnto::manuscript::{ImportError, Manuscript, sections, text_of};

fn read(text: &str) -> Manuscript {
    sections(text).unwrap()
}

fn read_file(name: &str, bytes: &[u8]) -> Manuscript {
    text_of(name, bytes, &mut Default::default()).unwrap().sections().unwrap()
}

fn without_tesseract() -> turnto::manuscript::Decoder {
    let mut decoder = turnto::manuscript::Decoder::default();
    decoder.scanner.program = Some("no-such-folder".into());
    decoder
}

/// Each scene of the imported book that leads anywhere, as `1>2,3`.
fn links(book: &Manuscript) -> String {
    let module = imported(book);
    let outline = module.model().outline();
    let leads = book.sections.iter().filter_map(|section| {
        let next = outline.graph.successors(outline.find(&section.name)?);
        let names: Vec<_> = next.iter().map(|node| outline.name(*node)).collect();
        (!names.is_empty()).then(|| format!("{}>{}", section.name, names.join(",")))
    });
    leads.collect::<Vec<_>>().join(" ")
}

fn imported(book: &Manuscript) -> turnto::workspace::Workspace {
    let mut module = crate::support::workspace(&[]);
    crate::support::edit(
        &mut module,
        turnto::transcribe::plan(book, None, &Default::default()).unwrap().edits,
    );
    module
}

fn numbers(book: &Manuscript) -> Vec<u32> {
    book.sections.iter().map(|section| section.number).collect()
}

fn prose(book: &Manuscript, number: u32) -> &str {
    &book.sections.iter().find(|section| section.number == number).unwrap().prose
}

/// Each doubt's section and message.
fn doubts(book: &Manuscript) -> Vec<(u32, &str)> {
    let sections = book.sections.iter();
    sections.flat_map(|s| s.doubts.iter().map(|doubt| (s.number, doubt.message.as_str()))).collect()
}

/// The prose of one section of a book of `last` sections, in which each leads to the next.
fn story(number: u32, last: u32) -> String {
    let places = ["mill", "ford", "barn", "well", "gate", "kiln", "pier"];
    let place = places[number as usize % places.len()];
    format!(
        "You come to the {place} and look about you for a while. Turn to {}.",
        number % last + 1
    )
}

fn book(last: u32, heading: impl Fn(u32) -> String) -> String {
    (1..=last).map(|number| format!("{}{}\n\n", heading(number), story(number, last))).collect()
}

#[track_caller]
fn assert_whole(book: &Manuscript, last: u32) {
    assert_eq!(numbers(book), (1..=last).collect::<Vec<_>>());
    for section in &book.sections {
        assert_eq!(section.prose, story(section.number, last));
    }
}

#[test]
fn plain_text_is_read_in_any_common_encoding() {
    let text = "1\r\nLe café est fermé. Allez au 2.\r\n\r\n2\r\nFin de l’été.\r\n";
    let utf16: Vec<u8> =
        format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16, &encoding_rs::WINDOWS_1252.encode(text).0] {
        assert_eq!(prose(&read_file("livre.pdf", bytes), 2), "Fin de l’été.");
    }
}

#[test]
fn other_files_are_refused_for_what_they_are() {
    let refusal = |name, bytes: &[u8]| text_of(name, bytes, &mut Default::default()).unwrap_err();
    assert_eq!(refusal("a.txt", b"GIF89a"), ImportError::Unsupported("a GIF picture"));
    assert_eq!(refusal("a.rtf", b"{\\rtf1 Cut short"), ImportError::Damaged);
    assert_eq!(refusal("a.doc", b"\xD0\xCF\x11\xE0 and no more"), ImportError::Damaged);
    assert!(matches!(
        refusal("a.xml", b"<?xml version='1.0'?><feed/>"),
        ImportError::Unsupported(_)
    ));
    assert_eq!(refusal("a.bin", &[1, 2, 3, 4]), ImportError::NotText);
    assert_eq!(refusal("a.docx", &[1, 2, 3, 4]), ImportError::Damaged);
    let name = "EncryptedPackage".bytes().flat_map(|byte| [byte, 0]);
    let locked: Vec<_> = b"\xD0\xCF\x11\xE0".iter().copied().chain(name).collect();
    assert_eq!(refusal("a.docx", &locked), ImportError::Locked);
}

#[test]
fn a_text_without_sections_is_refused() {
    for text in [
        "",
        "Dear Ann,\n\nThe roof is mended.\n",
        "Scones\n\n1. Rub in the butter.\n2. Add the milk.\n3. Bake them.\n",
        "A report.\n\n1\n\u{c}It goes on.\n\n2\n\u{c}It ends.\n\n3\n\u{c}",
        "12 Mill Lane\nLeeds\n\nWe left in 1998.\n",
    ] {
        assert_eq!(sections(text), Err(ImportError::NoSections), "{text}");
    }
}
