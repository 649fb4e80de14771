//! Renaming a scene, and finding its uses.

use std::path::Path;

use turnto::files::Files;
use turnto::gamebook::KIND;
use turnto::gamebook::refactor::{Sort, Thing, rename_scene, uses};
use turnto::workspace::Workspace;

use super::*;
use crate::support::{module, table_fight};

fn rename<'a>(old: &'a str, new: &'a str) -> impl FnOnce(&Book, &Files) -> Planned + 'a {
    move |book, files| rename_scene(book, files, old, new)
}

#[test]
fn every_sort_of_reference_follows() {
    let book = module(&[
        ("1.par", "If you dare, turn to\r\n2. Or (go to 02).\r\n"),
        ("1.lnk", "roll\n  2 2\t3 4 4 2 \nRoll, and turn to 2\non 1: goto 2\n"),
        ("2.evt", "learn Door = 2\n"),
        ("3.fgt", &table_fight(2, "2 2", "2 0 2 2")),
        ("turnto.rules", "at will Go to 2: goto 2\n"),
    ]);
    let fight = table_fight(2, "2 2", "20 0 20 2");
    expect(
        book,
        rename("2", "20"),
        &[
            ("1.lnk", "roll\n  20 20\t3 4 4 20 \nRoll, and turn to 20\non 1: goto 20\n"),
            ("1.par", "If you dare, turn to\r\n20. Or (go to 20).\r\n"),
            ("2.evt", ABSENT),
            ("2.par", ABSENT),
            ("20.evt", "learn Door = 20\n"),
            ("20.par", "Two"),
            ("3.fgt", &fight),
            ("turnto.rules", "at will Go to 20: goto 20\n"),
        ],
    );
}

#[test]
fn other_mentions_wait_to_be_ticked() {
    let mut book = module(&[
        ("1.par", "Pay 2 gold.\nTurn to 2, not 22 or 2nd."),
        ("1.lnk", "answer 2\n2\nGuess\n"),
        ("3.lnk", "alwys\n2\nGo\n"),
    ]);
    let plan = plan(&book, rename("2", "9")).unwrap();
    assert_eq!(doubts(&book, &plan), ["1.lnk:1 answer 2", "1.par:1 Pay 2 gold.", "3.lnk:2 2"]);
    apply(&mut book, &plan, &[2]);
    expect_changed(
        &book,
        &[
            ("1.lnk", "answer 2\n9\nGuess\n"),
            ("1.par", "Pay 2 gold.\nTurn to 9, not 22 or 2nd."),
            ("2.par", ABSENT),
            ("3.lnk", "alwys\n9\nGo\n"),
            ("9.par", "Two"),
        ],
    );
}

#[test]
fn a_named_scene_is_followed_where_a_link_bears_the_prose_out() {
    let files = [
        ("camp.par", "Tents"),
        ("camp-fire.par", "Sparks"),
        ("1.par", "Go to *Camp*—or go to camp-fire."),
        ("1.lnk", "always\nCAMP\nOn\n"),
        ("2.par", "You return to camp."),
    ];
    let plan = expect(
        module(&files),
        rename("camp", "base"),
        &[
            ("1.lnk", "always\nbase\nOn\n"),
            ("1.par", "Go to *base*—or go to camp-fire."),
            ("base.par", "Tents"),
            ("camp.par", ABSENT),
        ],
    );
    assert_eq!(doubts(&module(&files), &plan), ["2.par:1 You return to camp."]);
}

#[test]
fn moved_files_keep_their_bytes_and_endings() {
    let contents: [(&str, &[u8]); 3] = [
        ("CRYPT.PAR", b"Caf\xE9\r\nmixed\nGo to CRYPT\r\n\x1A"),
        ("Crypt.Lnk", b"always\rcrypt\rAgain"),
        ("crypt.evt", b"\xFF\xFEd\0i\0e\0"),
    ];
    let files = Files::from_bytes(contents.map(|(n, b)| (n.into(), b.into())).into());
    let mut book = Workspace::from_files(Path::new("module"), &KIND, files);
    let plan = plan(&book, rename("crypt", "7")).unwrap();
    apply(&mut book, &plan, &[]);
    let mut found: Vec<_> = book.files().iter().map(|(n, d)| (n, d.bytes())).collect();
    found.sort_unstable();
    let expected: [(&str, &[u8]); 3] = [
        ("7.Lnk", b"always\r7\rAgain"),
        ("7.PAR", b"Caf\xE9\r\nmixed\nGo to 7\r\n\x1A"),
        ("7.evt", contents[2].1),
    ];
    assert_eq!(found, expected);
}

#[test]
fn letter_case_alone_can_change() {
    let book = module(&[("cave.par", "Dark"), ("1.lnk", "always\ncave\nIn\n")]);
    expect(
        book,
        rename("CAVE", "Cave"),
        &[("1.lnk", "always\nCave\nIn\n"), ("Cave.par", "Dark"), ("cave.par", ABSENT)],
    );
}

#[test]
fn the_start_follows_even_when_it_was_left_unsaid() {
    let moved = |settings| [("1.par", ABSENT), ("gate.par", "One"), ("turnto.toml", settings)];
    expect(module(&[]), rename("1", "gate"), &moved("start = \"gate\"\n"));
    let book = module(&[("turnto.toml", "start = 1 # here\nmood = 1\n")]);
    expect(book, rename("1", "gate"), &moved("start = \"gate\" # here\nmood = 1\n"));
    let book = module(&[("turnto.toml", "title = oops\n")]);
    expect_refusal(plan(&book, rename("1", "gate")), "turnto.toml cannot be read");
}

#[test]
fn the_layout_and_the_review_follow() {
    let review = |name: &str| {
        format!(
            "# Mine\n[[dismissed]]\ncode = \"text-link-mismatch\"\nfile = \"{name}.par\" # here\n\
            about = \"{name}\"\nby = \"2\"\n\n[[dismissed]]\ncode = \"misplaced-else\"\n\
            file = \"1.lnk\"\nabout = \"Go to {name}\"\n\n[[dismissed]]\ncode = \"never-used\"\n\
            file = \"items.dat\"\nabout = \"2\"\n\n[[unwritten]]\nscene = \"{name}\"\n\n\
            [[note]]\nscene = \"3\"\nquote = \"turn to {name}\"\n"
        )
    };
    let book = module(&[
        ("1.lnk", "else\n2\nGo to 2\n"),
        ("3.lnk", "always\n2\n"),
        ("3.par", "Go to 2 or turn to 2."),
        ("turnto.layout", "format 1\nscene 2 at 5 6 tagged Cave\nscene 3 at 0 0\n"),
        ("turnto/review.toml", &review("2").replace("scene = \"2\"", "scene = 2")),
    ]);
    expect(
        book,
        rename("2", "9"),
        &[
            ("1.lnk", "else\n9\nGo to 9\n"),
            ("2.par", ABSENT),
            ("3.lnk", "always\n9\n"),
            ("3.par", "Go to 9 or turn to 9."),
            ("9.par", "Two"),
            ("turnto.layout", "format 1\nscene 3 at 0 0\nscene 9 at 5 6 tagged Cave\n"),
            ("turnto/review.toml", &review("9")),
        ],
    );
}

#[test]
fn a_missing_scenes_links_move() {
    let files = [
        ("1.lnk", "always\n190\nOn\n"),
        ("turnto/review.toml", "[[unwritten]]\nscene = \"190\"\n"),
    ];
    let moved = [("1.lnk", "always\n2\nOn\n"), ("turnto/review.toml", "")];
    let plan = expect(module(&files), rename("190", "2"), &moved);
    expect_caution(&plan, "will lead to scene 2");
    let filled = [("190.par", "Two"), ("2.par", ABSENT)];
    expect_caution(&expect(module(&files), rename("2", "190"), &filled), "lead here too");
}

#[test]
fn a_bad_name_is_refused_with_the_reason() {
    let book = module(&[("1.lnk", "always\n2\nOn\n"), ("1.evt", "goto 2\n"), ("4.PAR", "Twin")]);
    for (old, new, reason) in [
        ("2", "3", "already a scene"),
        ("2", "2", "differs"),
        ("2", "", "empty"),
        ("2", "../out", "out of the module's folder"),
        ("2", "nul", "device"),
        ("2", "what?", "Windows cannot store"),
        ("2", "two words", "spaces"),
        ("2", "always", "1.lnk would be read as something else"),
        ("2", "a;b", "1.evt would be read as something else"),
        ("77", "78", "no scene called “77”"),
        ("4", "5", "differ only in letter case"),
    ] {
        expect_refusal(plan(&book, rename(old, new)), reason);
    }
}

#[test]
fn uses_say_what_each_place_does() {
    let book = module(&[
        ("items.dat", "Oil Lamp\n"),
        ("1.par", "An oil\nlamp, 2 coins. Turn to 2."),
        ("1.evt", "find oil lamp\nmark Oil Lamp\n"),
        ("1.lnk", "item Oil Lamp & answer yes\n2\nOn\n"),
    ]);
    let found = |sort, name| {
        let found = uses(book.book().unwrap(), book.files(), &Thing::new(sort, name));
        let line = |u: &turnto::gamebook::refactor::Use| {
            format!("{}:{} {}", u.file, u.span.line, u.manner.words())
        };
        found.iter().map(line).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(
        found(Sort::Scene, "2"),
        "1.lnk:2 leads there, 1.par:2 in the text, 1.par:2 sends the reader there"
    );
    assert_eq!(
        found(Sort::Item, "Oil Lamp"),
        "1.evt:1 gained, 1.lnk:1 tested, 1.par:1 in the text, items.dat:1 declared"
    );
}
