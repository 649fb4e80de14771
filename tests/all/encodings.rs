//! Text that is not Unicode is read as someone chose, and never by a guess.

use turnto::files::EditError;
use turnto::text::Edit;

use crate::cli::run;
use crate::disk::{folder, put};
use crate::support::{CLASSIC_PLAYER, edit, fix, fixes, open, problems};

fn book(prose: &[u8]) -> tempfile::TempDir {
    let place = folder(&[
        ("player.dat", CLASSIC_PLAYER),
        ("items.dat", ""),
        ("weapons.dat", ""),
        ("1.evt", "win"),
    ]);
    put(place.path(), "1.par", prose);
    place
}

#[test]
fn with_no_setting_a_file_is_western_and_is_reported() {
    let place = book(b"It costs \xA35.");
    let mut module = open(place.path());
    assert_eq!(module.files().text("1.par"), "It costs £5.");
    assert_eq!(problems(&module), ["unknown-encoding 1.par:1"]);
    let offered = fixes(&module, "unknown-encoding");
    assert_eq!(offered[0], "Western, Windows (windows-1252): “It costs £5.”");
    assert!(offered.contains(&"American, DOS (cp437): “It costs ú5.”".into()));
    fix(&mut module, "American, DOS");
    assert_eq!((module.files().text("1.par"), problems(&module).len()), ("It costs ú5.", 0));
    module.undo();
    assert_eq!(module.files().text("1.par"), "It costs £5.");
    fix(&mut module, "Western, Windows");
    edit(&mut module, vec![Edit::write("1.par", "£6 or ½")]);
    module.save(Default::default()).unwrap();
    assert_eq!(std::fs::read(place.path().join("1.par")).unwrap(), b"\xA36 or \xBD");
    assert_eq!(open(place.path()).files().text("1.par"), "£6 or ½");
}

#[test]
fn no_letter_is_written_in_an_encoding_that_nobody_chose() {
    let place = book(b"\xC4\xE0.");
    let mut module = open(place.path());
    let refusal = module.apply(module.transaction("", vec![Edit::write("1.par", "Äà, café.")]));
    assert_eq!(refusal, Err(EditError::UnknownEncoding { file: "1.par".into(), symbol: 'é' }));
    edit(&mut module, vec![Edit::write("1.par", "Äà! Äà!")]);
    fix(&mut module, "Cyrillic, Windows");
    assert_eq!(module.files().text("1.par"), "Да! Да!");
}

#[test]
fn one_stray_byte_in_utf8_is_reported() {
    let place = book(&["Le café est prêt. ".as_bytes(), b"\xFF"].concat());
    let mut module = open(place.path());
    fix(&mut module, "Unicode (utf-8)");
    assert_eq!(module.files().text("1.par"), "Le café est prêt. \u{FFFD}");
    assert_eq!(problems(&module), ["unknown-encoding 1.par:1"]);
}

#[test]
fn an_import_says_what_it_chose_and_takes_a_choice() {
    let prose = "Вы стоите у ворот старого замка, и вокруг никого нет.";
    let bytes =
        prose.chars().map(|c| if c.is_ascii() { c as u8 } else { (c as u32 - 0x350) as u8 });
    let place = folder(&[]);
    put(
        place.path(),
        "book.txt",
        [b"1\n", &*bytes.collect::<Vec<_>>(), b" -> 2\n\n2\n...\n"].concat(),
    );
    let ran = run(&place, "import book.txt --into guessed --format json");
    assert!(ran.err.contains("read as Cyrillic, Windows (windows-1251)"));
    assert_eq!(ran.json()["encoding"], "windows-1251");
    assert!(open(&place.path().join("guessed")).files().text("1.par").starts_with(prose));
    assert_eq!(run(&place, "import book.txt --into chosen --encoding latin1").err, "");
    assert!(open(&place.path().join("chosen")).files().text("1.par").starts_with("Âû"));
    assert!(run(&place, "import book.txt --into x --encoding runes").err.contains("cp437"));
}
