//! What forms ask for, and what they preview.

use turnto::kind::records::{Change, Sort, Table, Value};
use turnto::play::Ink;

use super::*;
use crate::support::edit;

fn table<'a>(workspace: &'a Workspace, name: &str) -> &'a Table {
    workspace.model().tables().iter().find(|table| table.name == name).unwrap()
}

fn changed(text: &str, name: &str, change: Change) -> Result<String, String> {
    let mut workspace = open(text);
    let edits = workspace.plan(table(&workspace, name), &change.into())?.edits;
    edit(&mut workspace, edits);
    Ok(workspace.files().text(FILE).into())
}

fn set(text: &str, name: &str, key: &str, value: impl Into<Value>) -> Result<String, String> {
    let (field, value) = (table(&open(text), name).field(key).unwrap(), value.into());
    changed(text, name, Change::Set { record: 0, field, value })
}

#[test]
fn a_field_rewrites_only_its_own_line() {
    let text = furnished();
    let cases: [(_, _, Value, _, _); 11] = [
        ("Monsters", "head", 9.into(), "2\n5\n2\n4", "2\n9\n2\n4"),
        ("Monsters", "entrance", "".into(), "Hello", "<no line>"),
        ("Objects", "x", 5.into(), "1ITEM\n3\n2", "1ITEM\n5\n2"),
        ("Objects", "type", "Odd one".into(), "shiny", "Odd one"),
        ("Rooms", "x", 5.into(), "2  4", "2  5"),
        ("Rooms", "line 2", "  Café".into(), "Long.\n<no line>", "Long.\n  Café"),
        ("Rooms", "directions", false.into(), "|03DIRECTIONS\n", ""),
        ("Settings", "target", "Gem".into(), "@Target:\nnone", "@Target:\nGem"),
        ("Settings", "mode", "hard ".into(), "NORMAL", "hard "),
        ("Intro and outcome", "intro", "A\n\nEnd\n".into(), "Intro:\n", "Intro:\nA\n\nEnd\n\n"),
        ("Rules", "head", 30.into(), "Mode:", "Turnto rule: head = 30\nMode:"),
    ];
    for (name, key, value, old, new) in cases {
        assert_eq!(set(&text, name, key, value).unwrap(), text.replacen(old, new, 1), "{key}");
    }
}

#[test]
fn every_field_reads_back_what_was_set() {
    let workspace = open(&furnished());
    for own in workspace.model().tables() {
        for (index, field) in own.fields.iter().enumerate() {
            let value: Value = match field.sort {
                Sort::Number(..) => 6.into(),
                Sort::Flag => false.into(),
                _ => "Q".into(),
            };
            let after = open(&set(&furnished(), own.name, field.key, value.clone()).unwrap());
            let mut expected = own.records[0].values.clone();
            expected[index] = value;
            assert_eq!(table(&after, own.name).records[0].values, expected, "{}", field.key);
        }
    }
}

#[test]
fn text_that_would_break_the_file_is_refused() {
    for (name, key, typed) in [
        ("Monsters", "name", ""),
        ("Monsters", "name", "Objects:"),
        ("Monsters", "name", "Дракон"),
        ("Monsters", "letter", "7"),
        ("Rooms", "line 1", "3  3"),
        ("Rooms", "line 1", "DIRECTIONS"),
        ("Intro and outcome", "intro", "A\n:end of Intro\nB"),
    ] {
        assert!(set(&furnished(), name, key, typed).is_err(), "{typed}");
    }
}

#[test]
fn the_target_and_the_grid_follow_a_monster() {
    let text = aimed(&furnished(), "Rat");
    assert_eq!(set(&text, "Monsters", "name", "Vole").unwrap(), text.replace("Rat", "Vole"));
    assert!(set(&text, "Monsters", "name", "gem").is_err());
    let lettered = text.replace("A#", "Z#").replace("A!", "Z!");
    assert_eq!(set(&text, "Monsters", "letter", "z").unwrap(), lettered);
    let deleted = open(&changed(&furnished(), "Monsters", Change::Delete(0)).unwrap());
    assert_eq!(
        (rows(world(&deleted)), codes(&deleted)),
        ("#######/#*    #/#######".into(), vec![])
    );
}

#[test]
fn records_are_added_copied_moved_and_deleted_soundly() {
    for name in ["Monsters", "Objects", "Rooms"] {
        let titles = |text: &str| {
            let workspace = open(text);
            assert!(codes(&workspace).iter().all(|own| *own == "unplaced-monster"), "{text}");
            let records = table(&workspace, name).records.iter();
            records.map(|record| record.title.clone()).collect::<Vec<_>>()
        };
        let added = changed(&furnished(), name, Change::Add { after: None }).unwrap();
        assert_eq!(added.contains("<no line>\n|07DIRECTIONS"), name == "Rooms");
        let [old, new] = <[String; 2]>::try_from(titles(&added)).unwrap();
        assert_eq!(changed(&added, name, Change::Delete(1)).unwrap(), furnished());
        let copied = changed(&added, name, Change::Duplicate(0)).unwrap();
        assert_eq!(titles(&copied), [&*old, &old, &new]);
        let moved = Change::Move { record: 0, before: 3, group: 0 };
        assert_eq!(titles(&changed(&copied, name, moved).unwrap()), [&*old, &new, &old]);
    }
}

#[test]
fn an_edit_to_an_empty_file_brings_every_heading() {
    let text = set("", "Settings", "name", "New").unwrap();
    let workspace = open(&text);
    assert_eq!((workspace.title(), codes(&workspace)), ("New".into(), vec!["missing-start"]));
}

#[test]
fn a_preview_shows_pipe_colours_and_leaves_out_empty_lines() {
    let workspace = open(&furnished().replace("Cold.", "|20|14Co|99ld|"));
    let screen =
        (workspace.model()).preview(workspace.files(), table(&workspace, "Rooms"), 0).unwrap();
    assert_eq!(screen.text(), "Hall\nLong.\nCo|99ld|\nWays out: east, west.");
    let colours: Vec<_> = screen.rows.iter().map(|row| (row[0].ink, row[0].paper)).collect();
    use Ink::{Black, Cyan, Green, LightBlue, Red, Yellow};
    assert_eq!(colours, [(LightBlue, Black), (Green, Black), (Yellow, Red), (Cyan, Red)]);
}
