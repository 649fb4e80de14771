//! Text and files in memory: encodings, line ends, edits, undo and conflicts.

use std::collections::BTreeMap;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use turnto::files::{EditError, Files, NameError};
use turnto::text::{Document, Edit, Encoding, Transaction};

pub fn files_of(contents: &[(&str, &[u8])]) -> Files {
    Files::from_bytes(contents.iter().map(|&(name, bytes)| (name.into(), bytes.into())).collect())
}

pub fn delete(file: &str) -> Edit {
    Edit::Delete { file: file.into() }
}

/// Returns the files that had to become UTF-8.
pub fn apply(files: &mut Files, edits: Vec<Edit>) -> Vec<String> {
    files.apply(Transaction::new("Edit", files.revision(), edits)).unwrap()
}

fn every_byte(files: &Files) -> BTreeMap<String, Vec<u8>> {
    files.iter().map(|(name, file)| (name.into(), file.bytes().into())).collect()
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

/// Bytes of any kind, rich in those that mean something to a reader.
fn any_bytes() -> impl Strategy<Value = Vec<u8>> {
    const MARKS: &[&[u8]] = &[b"", b"", b"\xEF\xBB\xBF", b"\xFF\xFE", b"\xFE\xFF"];
    const PARTS: &[&[u8]] =
        &[b"\r", b"\n", b"\r\n", b"\x1A", b"\0", b"a", b"word ", b"\xC3\xA9", b"\xE9"];
    let part = prop_oneof![4 => select(PARTS).prop_map(<[u8]>::to_vec), 1 => vec(any::<u8>(), 1)];
    (select(MARKS), vec(part, 0..24)).prop_map(|(mark, parts)| [mark, &parts.concat()].concat())
}

fn any_text() -> impl Strategy<Value = String> {
    "[ab \n\n\0éÃ©ÿþ½“語😀\u{FEFF}]{0,12}"
}

fn any_page() -> impl Strategy<Value = Option<Encoding>> {
    select(&[None, Some(Encoding::WINDOWS_1252), Some(Encoding::DOS_437)][..])
}

fn read(bytes: Vec<u8>, page: Option<Encoding>) -> Document {
    Document::read_as(bytes, |_| page.unwrap_or(Encoding::WINDOWS_1252))
}

fn any_edit() -> impl Strategy<Value = Edit> {
    let name = select(&["a.par", "A.par", "b.par", "c.par", "bad?.par"][..]).prop_map(String::from);
    (name, any_text(), any_bytes(), 0..6_usize, 0..6_usize, 0..5).prop_map(
        |(file, text, bytes, start, length, kind)| match kind {
            0 => Edit::Write { file, text },
            1 => Edit::Splice { file, range: start..start + length, text },
            2 => Edit::Append { file, line: text },
            3 => Edit::Put { file, document: Document::read(bytes) },
            _ => Edit::Delete { file },
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_bytes_read_back_unchanged(bytes in any_bytes(), page in any_page()) {
        let document = read(bytes.clone(), page);
        let rewritten = document.with_text(document.text(), page);
        prop_assert_eq!(rewritten.bytes(), &bytes);
        prop_assert!(!document.text().contains('\r'));
        let files = files_of(&[("1.par", &bytes), ("a.png", &bytes)]);
        prop_assert!(every_byte(&files).values().all(|found| *found == bytes));
    }

    #[test]
    fn new_text_reads_back_from_its_bytes(bytes in any_bytes(), page in any_page(), text in any_text(), keep in any::<Index>()) {
        let document = read(bytes, page);
        let kept = keep.index(document.text().chars().count() + 1);
        let text: String = document.text().chars().take(kept).chain(text.chars()).collect();
        let written = document.with_text(&text, page);
        prop_assert_eq!(written.text().replace('\x1A', ""), text.replace('\x1A', ""));
        let again = read(written.bytes().into(), page);
        prop_assert_eq!(again.text(), written.text());
    }

    #[test]
    fn untouched_lines_keep_their_bytes(
        lines in vec(("[aé ]{1,2}", select(&["\n", "\r\n", "\r"][..])), 1..12),
        place in any::<Index>(),
        encoding in 0..4_usize,
    ) {
        let encode = |text: &str| match encoding {
            0 => text.as_bytes().to_vec(),
            1 => text.chars().map(|c| c as u8).collect(),
            2 => utf16(text, u16::to_le_bytes),
            _ => utf16(text, u16::to_be_bytes),
        };
        let mark = if encoding < 2 { "" } else { "\u{FEFF}" };
        let raw: Vec<String> = lines.iter().map(|(line, end)| format!("{line}{end}")).collect();
        let page = Some(Encoding::WINDOWS_1252);
        let document = read(encode(&format!("{mark}{}", raw.concat())), page);
        let changed = place.index(lines.len());
        let line = |(at, (line, _)): (usize, &(String, &str))| format!("{}\n", if at == changed { "new" } else { line });
        let text: String = lines.iter().enumerate().map(line).collect();
        let written = document.with_text(&text, page);
        prop_assert_eq!(written.text(), text);
        let before = encode(&format!("{mark}{}", raw[..changed].concat()));
        prop_assert!(written.bytes().starts_with(&before));
        prop_assert!(written.bytes().ends_with(&encode(&raw[changed + 1..].concat())));
    }

    #[test]
    fn undoing_and_redoing_any_edits_restores_every_byte(
        first in any_bytes(),
        second in any_bytes(),
        steps in vec((vec(any_edit(), 1..3), proptest::option::of(0..2_u64)), 0..8),
    ) {
        let mut files = files_of(&[("a.par", &first), ("b.par", &second)]);
        let start = every_byte(&files);
        for (edits, burst) in steps {
            let before = every_byte(&files);
            if files.apply(Transaction { burst, ..Transaction::new("Edit", files.revision(), edits) }).is_err() {
                prop_assert_eq!(every_byte(&files), before);
            }
        }
        let end = every_byte(&files);
        prop_assert_eq!(files.has_unsaved(), start != end);
        while files.undo() {}
        prop_assert_eq!(every_byte(&files), start);
        prop_assert!(!files.has_unsaved());
        while files.redo() {}
        prop_assert_eq!(every_byte(&files), end);
    }
}

const WESTERN: (&str, &[u8]) = ("turnto.toml", b"encoding = \"windows-1252\"\n");

#[track_caller]
fn check_edit(before: &[u8], reads: &str, text: &str, after: &[u8]) {
    let mut files = files_of(&[("1.par", before), WESTERN]);
    assert_eq!(files.text("1.par"), reads);
    assert!(apply(&mut files, vec![Edit::write("1.par", text)]).is_empty());
    assert_eq!(
        files.get("1.par").unwrap().bytes().escape_ascii().to_string(),
        after.escape_ascii().to_string()
    );
}

#[test]
fn each_encoding_is_read_and_kept() {
    let check = |before: &[u8], after: &[u8]| check_edit(before, "café\n", "café\nthé\n", after);
    check("café\n".as_bytes(), "café\nthé\n".as_bytes());
    check("\u{FEFF}café\n".as_bytes(), "\u{FEFF}café\nthé\n".as_bytes());
    check(b"caf\xE9\n", b"caf\xE9\nth\xE9\n");
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        check(&utf16("\u{FEFF}café\r\n", unit), &utf16("\u{FEFF}café\r\nthé\r\n", unit));
    }
}

#[test]
fn each_way_of_ending_lines_is_read_and_kept() {
    check_edit(b"a\r\nb\r\n", "a\nb\n", "a\nx\nb\n", b"a\r\nx\r\nb\r\n");
    check_edit(b"a\rb\r", "a\nb\n", "a\nx\nb\n", b"a\rx\rb\r");
    check_edit(b"a\r\nb\nc\r\n", "a\nb\nc\n", "a\nb\nc\nx\n", b"a\r\nb\nc\r\nx\r\n");
    check_edit(b"a\r\nb", "a\nb", "x\nb", b"x\r\nb");
    check_edit(b"a\r\nb", "a\nb", "a\nb\nx", b"a\r\nb\r\nx");
    check_edit(b"a\r\n\x1A", "a\n", "a\nx\n", b"a\r\nx\r\n\x1A");
    check_edit(b"a\x1A\nb", "a\x1A\nb", "a\x1A\nx", b"a\x1A\nx");
    check_edit(b" a\t\r\n\r\nb\xC2\xA0", " a\t\n\nb\u{A0}", " a\t\n\nx", b" a\t\r\n\r\nx");
    check_edit(b"a\na\r\n", "a\na\n", "x\na\n", b"x\na\r\n");
    check_edit(b"", "", "a\r\nb\rc", b"a\nb\nc");
}

#[test]
fn format_1_keeps_its_guess_from_the_whole_module() {
    const FORMAT_1: (&str, &[u8]) = ("turnto.toml", b"format = 1\n");
    for (bytes, text) in [
        (
            &b"Le ch\xE2teau o\xF9 l'\xE9p\xE9e g\xEEt d\xE9j\xE0"[..],
            "Le château où l'épée gît déjà",
        ),
        (b"Le ch\x83teau o\x97 l'\x82p\x82e g\x8Ct d\x82j\x85", "Le château où l'épée gît déjà"),
        (b"\xDCber die gro\xDFe Br\xFCcke zur H\xF6hle", "Über die große Brücke zur Höhle"),
        (b"\x9Aber die gro\xE1e Br\x81cke zur H\x94hle", "Über die große Brücke zur Höhle"),
        (b"\x93It\x92s late,\x94 she says \x96 \x91go\x92\x85", "“It’s late,” she says – ‘go’…"),
    ] {
        assert_eq!(files_of(&[("1.par", bytes), FORMAT_1]).text("1.par"), text);
    }
    let files = files_of(&[
        ("1.par", b"\x82p\x82e"),
        ("2.par", b"\xAB"),
        ("3.par", "é".as_bytes()),
        ("a.png", &[0xE9; 99]),
        ("4.par", &utf16("thé\n", u16::to_le_bytes)),
        FORMAT_1,
    ]);
    assert_eq!((files.text("2.par"), files.text("3.par")), ("½", "é"));
    assert_eq!(files.text("4.par"), "thé\n");
}

#[test]
fn text_that_leaves_the_code_page_makes_the_file_utf8_and_says_so() {
    let mut files = files_of(&[("1.par", b"caf\xE9\r\n"), ("2.par", b"tea\r\n"), WESTERN]);
    let recoded =
        apply(&mut files, vec![Edit::write("1.par", "café\n茶\n"), Edit::write("2.par", "thé\n")]);
    assert_eq!(recoded, ["1.par"]);
    assert_eq!(every_byte(&files)["1.par"], "café\r\n茶\r\n".as_bytes());
    assert_eq!(every_byte(&files)["2.par"], b"th\xE9\r\n");
}

#[test]
fn an_outside_change_under_unsaved_edits_is_a_conflict() {
    let mut files = files_of(&[("1.par", b"One"), ("2.par", b"Two")]);
    apply(&mut files, vec![Edit::write("1.par", "Mine")]);
    assert_eq!(
        files.reload(vec![("1.par".into(), Some("Theirs".into())), ("2.par".into(), None)]),
        2
    );
    assert_eq!((files.text("1.par"), files.get("2.par")), ("Mine", None));
    assert_eq!(files.conflicts(), files.unsaved());

    let mut mine = files.clone();
    mine.keep_mine("1.par");
    assert!(mine.conflicts().is_empty());
    assert_eq!(mine.unsaved()[0].on_disk, Some(Document::new("Theirs")));

    files.keep_theirs("1.par");
    assert!(files.conflicts().is_empty() && !files.has_unsaved());
    files.undo();
    assert_eq!(files.text("1.par"), "Mine");
}

#[test]
fn recovered_work_conflicts_only_where_the_disk_has_moved_on() {
    let mut earlier = files_of(&[("1.par", b"One"), ("2.par", b"Two"), ("3.par", b"Three")]);
    apply(&mut earlier, ["1.par", "2.par", "3.par"].map(|name| Edit::write(name, "Mine")).into());
    let mut files = files_of(&[("1.par", b"One"), ("2.par", b"Theirs"), ("3.par", b"Mine")]);
    files.recover(earlier.unsaved());
    assert_eq!(files.unsaved().len(), 2);
    assert_eq!(files.conflicts(), files.unsaved()[1..]);
}

#[test]
fn a_burst_is_one_undo_step_until_it_is_saved() {
    let mut files = files_of(&[("1.par", b"")]);
    for text in ["O", "On", "Onc", "Once"] {
        let typing = Transaction::new("Type", files.revision(), vec![Edit::write("1.par", text)]);
        files.apply(Transaction { burst: Some(1), ..typing }).unwrap();
        if text == "On" {
            files.mark_saved(files.unsaved());
        }
    }
    for text in ["On", ""] {
        assert!(files.undo());
        assert_eq!(files.text("1.par"), text);
    }
    assert!(!files.undo());
}

#[test]
fn a_bad_name_or_an_old_revision_refuses_the_whole_transaction() {
    let mut files = files_of(&[("1.par", b"One")]);
    for (file, reason) in [
        ("../2.par", NameError::LeavesFolder),
        ("/2.par", NameError::Empty),
        ("why?.par", NameError::Character('?')),
        ("con.par", NameError::Device("CON".into())),
        ("2.par ", NameError::Ending),
        (".par", NameError::Hidden),
        (&"x".repeat(201), NameError::TooLong),
    ] {
        let edits = vec![Edit::write("1.par", "Un"), Edit::write(file, "")];
        let outcome = files.apply(Transaction::new("Add", files.revision(), edits));
        assert_eq!(outcome, Err(EditError::BadName { file: file.into(), reason }));
        assert!(!files.has_unsaved());
    }
    let late = Transaction::new("Delete", files.revision(), vec![delete("1.par")]);
    apply(&mut files, vec![Edit::write("1.PAR", "Un")]);
    assert_eq!(files.apply(late), Err(EditError::Stale));
    assert_eq!(files.text("1.par"), "Un");
}
