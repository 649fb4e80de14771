//! What other programs and other keyboards leave in a module.

use turnto::kind::CheckOptions;

use crate::cli::run;
use crate::disk::{folder, put};
use crate::support::{CLASSIC_PLAYER, expect, fix, module, open, play, problems, workspace};

const BASE: [(&str, &str); 3] =
    [("player.dat", CLASSIC_PLAYER), ("items.dat", "Brass Key"), ("weapons.dat", "")];

#[test]
fn merge_markers_and_stray_copies_are_reported_and_never_packed() {
    let own = [
        ("1.par", "<<<<<<< HEAD\nA gate.\n=======\nA door.\n>>>>>>> other\n"),
        ("1.evt", "find Brass Key\nlose Brass Key\nwin"),
        ("1 (conflicted copy).evt", "die"),
    ];
    let place = folder(&[&BASE[..], &own].concat());
    let mut module = open(place.path());
    assert_eq!(problems(&module), ["stray-copy 1 (conflicted copy).evt", "merge-marker 1.par:1"]);
    assert_eq!(run(&place, "export . --to out.txt").err.lines().count(), 2);
    assert_eq!(run(&place, "pack . --to out.zip --format json").json()["files"], 5);
    fix(&mut module, "Keep the second");
    fix(&mut module, "Use the copy");
    assert_eq!(["1.par", "1.evt"].map(|file| module.files().text(file)), ["A door.\n", "die"]);
}

#[test]
fn lookalike_letters_make_one_name() {
    let module = module(&[
        ("1.lnk", "answer miller’s\ncafe\u{301}\nSpeak\n"),
        ("café.par", "The end."),
        ("café.evt", "win"),
    ]);
    assert!(!problems(&module).iter().any(|own| own.starts_with("dead-link")));
    expect(&play(&module, "", "1=MILLER's"), "outcome=won");
}

#[test]
fn what_only_turnto_forgives_is_not_classic() {
    let own = [
        ("1.par", "\u{FEFF}One"),
        ("1.lnk", "always\n2\nitem BRASS KEY\n2\nUnlock\n"),
        ("2.par", "Two"),
        ("2.evt", "Vigour−2\nfind Brass  Key\nwin"),
        ("weapons.dat", "\u{FEFF}"),
    ];
    let mut module = workspace(&[&BASE[..], &own].concat());
    assert_eq!(problems(&module), [""; 0]);
    module.set_check_options(CheckOptions { classic: true });
    let wanted = ["1.lnk:1", "2.evt:1", "2.evt:2", "weapons.dat"];
    assert_eq!(problems(&module), wanted.map(|place| format!("extension {place}")));
}

#[test]
fn a_file_managers_litter_leaves_a_folder_empty() {
    let place = folder(&[("book.txt", "1\nTurn to 2.\n\n2\nThe end.\n")]);
    for (root, command) in [("a", "new a"), ("b", "import book.txt --into b")] {
        for litter in [".DS_Store", "desktop.ini", "Thumbs.db"] {
            put(&place.path().join(root), litter, "");
        }
        assert_eq!(run(&place, command).status, 0);
    }
}

#[test]
fn odd_names_in_a_zip_matter_only_if_they_are_the_modules() {
    let unpack = |odd: &str| {
        let place = folder(&[]);
        let path = place.path().join("book.zip");
        let mut zip = zip::ZipWriter::new(std::fs::File::create(&path).unwrap());
        for name in ["Book/player.dat", "Book/1.par", "__MACOSX/Book/._Icon\r", odd] {
            zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        }
        zip.finish().unwrap();
        turnto::workspace::pack::unpack(&path, place.path()).is_ok()
    };
    assert!(unpack("Book/Icon\r") && unpack("Book/What next?.txt"));
    assert!(!unpack("Book/why?.par") && !unpack("Book/../../notes.txt"));
}
