//! The map's changes to a book: files in, files out.

use proptest::prelude::*;
use turnto::files::Files;
use turnto::gamebook::edit::{self, Clip, LinkError};
use turnto::gamebook::model::Book;
use turnto::kind::placements::Placements;
use turnto::text::{Edit, Transaction};

const GONE: &str = "(no file)";

struct Module {
    files: Files,
    book: Book,
}

fn module(texts: &[(&str, &str)]) -> Module {
    let contents = texts.iter().map(|(name, text)| (name.to_string(), text.as_bytes().to_vec()));
    let files = Files::from_bytes(contents.collect());
    let book = Book::read(&files);
    Module { files, book }
}

fn names(scenes: &[&str]) -> Vec<String> {
    scenes.iter().map(|name| name.to_string()).collect()
}

fn fight(ways: &str) -> String {
    format!("Wolf\n9\n{}{ways}\n2\n", "1 1\n".repeat(11))
}

impl Module {
    /// Checks that the edits change these files to these texts, and no other file.
    #[track_caller]
    fn expect(&self, edits: Vec<Edit>, expected: &[(&str, &str)]) {
        let mut files = self.files.clone();
        let transaction = Transaction::new("Test", files.revision(), edits);
        files.apply(transaction).unwrap();
        let unsaved = files.unsaved();
        let mut changed: Vec<_> = (unsaved.iter())
            .map(|file| {
                let bytes = file.in_memory.as_ref().map(|document| document.bytes());
                (&*file.name, bytes.map_or(GONE, |b| str::from_utf8(b).unwrap()))
            })
            .collect();
        changed.sort_unstable();
        assert_eq!(changed, expected);
    }

    fn connect(&self, from: &str, to: &str) -> Result<Vec<Edit>, LinkError> {
        edit::connect(&self.book, &self.files, from, to).map(|edit| vec![edit])
    }

    fn retarget(&self, old: &str, new: &str) -> Result<Vec<Edit>, LinkError> {
        edit::retarget(&self.book, &self.files, "1", old, new)
    }

    fn remove(&self, to: &str) -> Result<Vec<Edit>, LinkError> {
        edit::remove_link(&self.book, &self.files, "1", to)
    }

    fn delete(&self, scenes: &[&str], unlink: bool) -> Vec<Edit> {
        edit::delete_scenes(&self.book, &self.files, &names(scenes), unlink)
    }

    fn copy(&self, scenes: &[&str]) -> Option<String> {
        Clip::copy(&self.book, &self.files, &names(scenes), &Placements::default())
    }

    fn paste(&self, text: &str) -> Vec<Edit> {
        Clip::read(text).unwrap().paste(&self.book, &self.files)
    }
}

#[test]
fn a_new_link_goes_last_and_is_not_made_twice() {
    let book = module(&[("1.lnk", "ALWAYS\r\n 2\r\nOn\r\n")]);
    let linked = "ALWAYS\r\n 2\r\nOn\r\nalways\r\n3\r\nContinue\r\n";
    book.expect(book.connect("1", "3").unwrap(), &[("1.lnk", linked)]);
    assert!(matches!(book.connect("1", "2"), Err(LinkError::AlreadyLinked { .. })));
    assert_eq!(book.connect("2", "1"), Err(LinkError::NoScene("2".into())));
}

#[test]
fn a_link_from_a_fight_is_its_way_to_flee() {
    let book = module(&[("1.lnk", "fight\n"), ("1.fgt", &fight("2 0 0"))]);
    book.expect(book.connect("1", "3").unwrap(), &[("1.fgt", &fight("2 3 0"))]);
    let book = module(&[("1.lnk", "fight\n"), ("1.fgt", &fight("2 3 0"))]);
    assert_eq!(book.connect("1", "4"), Err(LinkError::Fight("1".into())));
    let book = module(&[("1.lnk", "fight\n"), ("1.fgt", "Wolf\n9\n")]);
    assert_eq!(book.connect("1", "4"), Err(LinkError::Damaged("1".into())));
}

#[test]
fn a_retarget_changes_every_way_there_and_the_wording() {
    let book = module(&[
        ("1.par", "You have 2 coins. Turn to 2, or go to 22."),
        ("1.evt", "if item Key: goto 2\n"),
        ("1.lnk", "roll\n2  2 3 3 3 22\nRoll, then turn to 2\nanswer go to 2\n3\nSay it\n"),
    ]);
    book.expect(
        book.retarget("2", "40").unwrap(),
        &[
            ("1.evt", "if item Key: goto 40\n"),
            ("1.lnk", "roll\n40  40 3 3 3 22\nRoll, then turn to 40\nanswer go to 2\n3\nSay it\n"),
            ("1.par", "You have 2 coins. Turn to 40, or go to 22."),
        ],
    );
}

#[test]
fn the_wording_stays_while_the_scene_still_names_the_old_target() {
    let book = module(&[
        ("1.par", "Turn to 2."),
        ("1.lnk", "fight\nalways\n2\nRun\n"),
        ("1.fgt", &fight("2 0 0")),
    ]);
    book.expect(book.retarget("2", "5").unwrap(), &[("1.fgt", &fight("5 0 0"))]);
}

#[test]
fn a_learned_link_is_neither_moved_nor_removed() {
    let book = module(&[("1.evt", "learn Door = 2\n"), ("1.lnk", "always\n<Door>\nGo\n")]);
    assert_eq!(book.book.learned().len(), 1);
    assert_eq!(book.retarget("2", "3"), Err(LinkError::Learned("1".into())));
    assert_eq!(book.remove("2"), Err(LinkError::Learned("1".into())));
}

#[test]
fn an_inserted_scene_takes_the_link_and_leads_on() {
    let book = module(&[("1.par", "Turn to 2."), ("1.lnk", "item Key\n2\nOpen\n"), ("2.par", "")]);
    let insert = |name| edit::insert_on_link(&book.book, &book.files, "1", "2", name);
    book.expect(
        insert("3").unwrap(),
        &[
            ("1.lnk", "item Key\n3\nOpen\n"),
            ("1.par", "Turn to 3."),
            ("3.lnk", "always\n2\nContinue\n"),
            ("3.par", ""),
        ],
    );
    assert_eq!(["1", "2", "a b"].map(insert), [None, None, None]);
}

#[test]
fn removing_a_link_does_not_hand_its_else_to_another() {
    let links = "item Rope\n4\nClimb\nitem Key\n2\nOpen\nelse\n3\nKnock\n";
    let book = module(&[("1.par", ""), ("1.lnk", links)]);
    let left = "item Rope\n4\nClimb\nalways\n3\nKnock\n";
    book.expect(book.remove("2").unwrap(), &[("1.lnk", left)]);
}

#[test]
fn removing_the_last_link_or_jump_leaves_no_empty_file() {
    let book = module(&[("1.par", ""), ("1.evt", "goto 2\n"), ("1.lnk", "always\n2\nOn\n")]);
    book.expect(book.remove("2").unwrap(), &[("1.evt", GONE), ("1.lnk", GONE)]);
}

#[test]
fn a_way_that_must_lead_somewhere_cannot_be_removed() {
    let book = module(&[("1.lnk", "test Agility 2\n2 3\nJump\n")]);
    assert_eq!(book.remove("2"), Err(LinkError::Outcome("1".into())));
    let book = module(&[("1.lnk", "fight\n"), ("1.fgt", &fight("2 3 4"))]);
    assert_eq!(book.remove("2"), Err(LinkError::Victory("1".into())));
    book.expect(book.remove("3").unwrap(), &[("1.fgt", &fight("2 0 4"))]);
}

#[test]
fn deleting_names_the_links_that_break_and_can_remove_them() {
    let book = module(&[
        ("1.lnk", "always\n2\nLeft\nalways\n3\nRight\nalways\n4\nOn\n"),
        ("2.par", "Two"),
        ("2.lnk", "always\n3\nOn\n"),
        ("3.PAR", "Three"),
        ("4.lnk", "test Psi 2\n3 1\nThink\n"),
        ("turnto.layout", "format 1\nscene 2 at 0 0\nscene 3 at 9 9\n"),
    ]);
    let broken: Vec<_> = (edit::broken_links(&book.book, &names(&["2", "3"])).iter())
        .map(|link| format!("{}>{} {}", link.from, link.to, link.removable))
        .collect();
    assert_eq!(broken, ["1>2 true", "1>3 true", "4>3 false"]);
    let gone = [("2.lnk", GONE), ("2.par", GONE), ("3.PAR", GONE)];
    book.expect(book.delete(&["2", "3"], false), &gone);
    let layout = ("turnto.layout", "format 1\nscene 3 at 9 9\n");
    book.expect(
        book.delete(&["2", "3"], true),
        &[("1.lnk", "always\n4\nOn\n"), gone[0], gone[1], gone[2], layout],
    );
}

#[test]
fn copies_link_to_each_other_and_still_to_the_rest() {
    let book = module(&[
        ("1.par", "Turn to 2, or turn to 3."),
        ("1.lnk", "always\n2\nLeft\nalways\n3\nRight\n"),
        ("2.lnk", "always\n1\nBack\n"),
    ]);
    book.expect(
        book.paste(&book.copy(&["1", "2", "3"]).unwrap()),
        &[
            ("4.lnk", "always\n5\nLeft\nalways\n3\nRight\n"),
            ("4.par", "Turn to 5, or turn to 3."),
            ("5.lnk", "always\n4\nBack\n"),
        ],
    );
    assert_eq!(book.copy(&["3"]), None);
}

#[test]
fn another_book_keeps_the_free_names_and_gains_the_things_that_it_lacks() {
    let ours = module(&[
        ("crypt.par", "Dark.\n"),
        ("crypt.evt", "find Axe\nfind Key\nfind Lamp\n"),
        ("items.dat", "Key\nLamp\nRope\n"),
        ("weapons.dat", "Axe +1\n! -3\n"),
    ]);
    let text = ours.copy(&["crypt"]).unwrap();
    let readable = "Scenes copied from Turnto\n\n=== crypt.par\nDark.\n\n\
        === crypt.evt\nfind Axe\nfind Key\nfind Lamp\n\n=== items.dat\nKey\nLamp\n\n\
        === weapons.dat\nAxe +1\n\n";
    assert_eq!(text, readable);
    let theirs = module(&[("1.par", ""), ("items.dat", "KEY\n"), ("weapons.dat", "")]);
    theirs.expect(
        theirs.paste(&text.replace('\n', "\r\n")),
        &[
            ("crypt.evt", "find Axe\nfind Key\nfind Lamp\n"),
            ("crypt.par", "Dark.\n"),
            ("items.dat", "KEY\nLamp\n"),
            ("weapons.dat", "Axe +1\n"),
        ],
    );
}

#[test]
fn a_paste_writes_nothing_but_scenes() {
    assert!(Clip::read("Dear reader,\n=== 1.par\nHello").is_none());
    let text = "Scenes copied from Turnto\n=== ../x.par\nOut\n=== player.dat\n1\n=== con.par\nIn";
    let book = module(&[("1.par", "")]);
    book.expect(book.paste(text), &[("2.par", "In")]);
}

proptest! {
    #[test]
    fn any_prose_survives_the_clipboard(prose in "(=== |\\\\|\n|[a-z é]){0,30}") {
        let book = module(&[("1.par", &prose)]);
        book.expect(book.paste(&book.copy(&["1"]).unwrap()), &[("2.par", &prose)]);
    }
}
