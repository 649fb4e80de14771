//! Every problem, its place and its quick fix.

use proptest::prelude::*;
use turnto::games::quest::{Cell, Quest};
use turnto::kind::records::Change;
use turnto::play::{Dice, Session};
use turnto::text::Edit;

use super::*;
use crate::support::{edit, seeded};

/// Each problem, with its cell if it is on the grid, and else with its line's text.
fn found(text: &str) -> String {
    let workspace = open(text);
    let quest = workspace.model_as::<Quest>().unwrap();
    let lines = workspace.open_problems().map(|problem| {
        assert!(!problem.hint.is_empty());
        let span = problem.span.unwrap();
        match quest.cell_at(span) {
            Some(Cell { x, y }) => format!("{} {x},{y}", problem.code.name),
            None => format!("{} “{}”", problem.code.name, text.lines().nth(span.line - 1).unwrap()),
        }
    });
    lines.collect::<Vec<_>>().join("; ")
}

/// The text after the first problem's first fix.
fn fixed(text: &str) -> String {
    let mut workspace = open(text);
    let edits = workspace.problems()[0].fixes[0].edits.clone();
    edit(&mut workspace, edits);
    workspace.files().text(FILE).into()
}

/// A map with a record for the monster A, if that is on it.
fn peopled(rows: &str) -> String {
    map(rows, [if rows.contains('A') { RAT } else { "" }, "", ""])
}

#[test]
fn an_empty_template_lacks_only_its_start() {
    assert_eq!(found(BLANK), "missing-start 1,1");
    assert_eq!(found(&fixed(BLANK)), "");
    assert!(fixed(BLANK).ends_with(BLANK));
    let workspace = open(BLANK);
    let lists = &workspace.model().tables()[2..5];
    assert!(lists.iter().all(|table| table.records.is_empty()));
    assert!(workspace.model().tables().iter().all(|table| table.record_at(0).is_none()));
}

#[test]
fn sound_shapes_have_no_problems() {
    for rows in [
        CORRIDOR,
        "  ###/ ##*##/##   ##/ #####",
        " ### /# * #/ ### ",
        "###   ###/#*#   # #/# ##### #/#       #/#########",
        "#########/#*      #/# ##### #/# #   # #/# # ### #/### #   #/    #####",
        "#######/#*a01b#/#b#####/###",
        "####/#*\u{A0}#/####",
    ] {
        assert_eq!(found(&peopled(rows)), "", "{rows}");
    }
}

#[test]
fn faults_of_the_grid_are_found_at_their_cells_and_mended() {
    for (rows, expected) in [
        ("####/#  #/####", "missing-start 1,1"),
        ("####/#**#/####", "several-starts 3,2"),
        ("### ##/#*   #/#    #/######", "open-wall 4,1"),
        ("#####/#*/#####", "open-wall 5,2"),
        ("######/#*   #/#    #/##  ##", "open-wall 3,4"),
        ("########/#*a0   #/#  #   #/##### ##", "open-wall 6,4"),
        ("#########/#*      #/# ### # #/# #   # #/# #   # #/###   ###", "open-wall 6,3"),
        ("#######/#* #  #/#  #  #/#     #/#  #  #/####  #", "open-wall 4,4"),
        ("########/#*     #/###### #/#      #/####   #/   #   #", "open-wall 7,3"),
        ("#####/#* a0/#####", "outer-door 5,2"),
        ("#####/#* B#/#####", "undefined-monster 4,2"),
        ("######/#*..A#/######", "syntax 3,2"),
        ("#####/#*# #/#####", "unreachable 4,2"),
        ("######/#* 0 #/######", "unreachable 5,2; door-without-switch 4,2"),
    ] {
        let text = peopled(rows);
        let sorted = |list: &str| {
            list.split("; ").map(String::from).collect::<std::collections::BTreeSet<_>>()
        };
        assert_eq!(sorted(&found(&text)), sorted(expected), "{rows}");
        assert_eq!(found(&fixed(&text)), "", "{rows}");
    }
    assert_eq!(found(&map("###/#*# A/###", [RAT, "", ""])), "open-wall 5,2");
}

#[test]
fn a_map_fits_80_columns_and_25_lines() {
    let room = |width: usize, height: usize| {
        let (wall, floor) = ("#".repeat(width), format!("#{}#/", " ".repeat(width - 2)));
        let middle = floor.repeat(height - 2).replacen(' ', "*", 1);
        found(&map(&format!("{wall}   /{middle}{wall}"), ["", "", ""]))
    };
    assert_eq!(room(80, 24), "");
    assert_eq!(room(81, 24), "map-too-large 81,1");
    assert_eq!(room(80, 25), "map-too-large 1,25");
}

#[test]
fn doors_are_followed_in_order() {
    let check = |rows: &str, target| found(&aimed(&map(rows, [RAT, GEM, ""]), target));
    assert_eq!(check("#########/#* b1a0A#/#########", "none"), "");
    let locked_in = "#######/#* 0aA#/#######";
    assert_eq!(check(locked_in, "none"), "unwinnable 6,2; unreachable 5,2");
    assert_eq!(check(locked_in, "RAT"), "unwinnable 6,2; unreachable 5,2");
    assert_eq!(check(locked_in, "Gem"), "unreachable 5,2");
    assert_eq!(check("####/#* #/####", "Rat"), "unwinnable “Rat”");
    let misspelt = aimed(&furnished(), "Ratt");
    assert_eq!(found(&misspelt), "unwinnable “Ratt”");
    assert_eq!(fixed(&misspelt), aimed(&furnished(), "Rat"));
}

#[test]
fn areas_are_numbered_and_joined_in_the_order_in_which_they_open() {
    let workspace = open(&map("##########/#A0 *b1a #/##########", [RAT, "", HALL]));
    let (model, outline) = (workspace.model(), workspace.model().outline());
    assert_eq!(outline.names(), ["1-Hall", "2-Area", "3-Area"]);
    assert_eq!(outline.graph.edges().collect::<Vec<_>>(), [(0, 1), (0, 2)]);
    assert_eq!(model.link_label(0, 1), "door 1 opens 1st");
    assert_eq!(model.link_label(0, 2), "door 0 opens 2nd");
    assert_eq!(model.card(2).summary, "Rat");
}

#[test]
fn a_damaged_line_is_one_problem_whose_fix_restores_the_file() {
    for (old, new, expected) in [
        ("Rat\n", "Rat\n\n", "syntax “”"),
        ("Bye\n10\n", "Bye\n10\nwhat\n", "syntax “what”"),
        ("7\n3\n", "7\n3\n99\n", "syntax “99”"),
        ("A!\n", "  A!\n", "syntax “  A!”"),
        ("2  4\n", "2 4\n", "syntax “2 4”"),
        ("Long.\n<no line>\n", "Long.\n\n", "syntax “”"),
        ("Cold.\n<no line>\n", "Cold.\n", "syntax “2  4”"),
        ("<no line>\n|03", "<no line>\nExtra.\n|03", "syntax “Extra.”"),
        ("Mode:\n", "Mode:\n\n", "syntax “”"),
        ("NORMAL\n", "NORMAL\nstray\n", "syntax “stray”"),
        (":end of Intro\n", "", "syntax “Intro:”"),
        ("!!!\n", "", "syntax “   ”"),
        ("@Target:\nnone\n\n", "", "syntax “@Quest_Name:”"),
        ("Gem\n0\n", "Gem\nO\n", "syntax “O”"),
        ("Gem\n0\n", "Gem\n99999999999999999999\n", "syntax “99999999999999999999”"),
        ("1ITEM\n3\n2\n", "1ITEM\n2\n3\n", "in-wall “2”"),
        ("2  4\n", "4  2\n", "in-wall “4  2”"),
        ("Mode:\n", "Turnto rule: head = 0\nMode:\n", "syntax “Turnto rule: head = 0”"),
    ] {
        let text = furnished().replacen(old, new, 1);
        assert_eq!(found(&text), expected, "{new:?}");
        assert_eq!(fixed(&text), furnished(), "{new:?}");
    }
}

#[test]
fn a_truncated_record_is_kept_while_the_next_is_edited() {
    let cut = "B!\nBat\nFlap\n";
    let text = map("######/#*BA #/######", [&format!("{cut}\n{RAT}"), "", ""]);
    assert_eq!(found(&text), "syntax “B!”");
    assert_eq!(found(&fixed(&text)), "");
    let mut workspace = open(&text);
    let monsters = &workspace.model().tables()[2];
    let (field, value) = (monsters.field("gold").unwrap(), 8.into());
    let change = |record| Change::Set { record, field, value: Clone::clone(&value) };
    assert!(workspace.plan(monsters, &change(0).into()).unwrap_err().contains("cut short"));
    let edits = workspace.plan(monsters, &change(1).into()).unwrap().edits;
    edit(&mut workspace, edits);
    assert_eq!(workspace.files().text(FILE), text.replace("7\n3\n", "7\n8\n"));
}

#[test]
fn odd_but_sound_text_is_no_problem() {
    for (old, new) in [
        ("Eek\n", "I!\n"),
        ("Eek\n", "\n"),
        ("Eek\n", "(hisses)\n"),
        ("Long.\n", "End\n"),
        ("|03DIRECTIONS\n", ""),
        ("Intro:\n", "Intro:\nMonsters:\n\n!!!\n"),
        ("Monsters:", "MONSTERS:  "),
        ("shiny\n", "\n"),
        ("End\n", "End"),
    ] {
        assert_eq!(found(&furnished().replacen(old, new, 1)), "", "{new:?}");
    }
}

#[test]
fn names_have_their_limits() {
    let named = |old: &str, length| furnished().replace(old, &"n".repeat(length));
    assert_eq!((found(&named("Rat", 15)), found(&named("Gem", 29))), Default::default());
    assert_eq!(codes(&open(&named("Gem", 30))), ["name-too-long"]);
    let target = |length| aimed(&named("Rat", length), &"n".repeat(length));
    assert_eq!(fixed(&target(16)), target(15));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn no_damage_stops_reading_fixing_editing_or_playing(
        cuts in prop::collection::vec((0..120usize, 0..30usize, 0..120usize, "[ #*0aA!(é\t-]{0,3}"), 0..4),
        has_last_break: bool,
    ) {
        let whole = furnished();
        let mut lines: Vec<String> = whole.lines().map(String::from).collect();
        for (at, length, from, junk) in cuts {
            let at = at.min(lines.len());
            let new = whole.lines().nth(from).map_or(junk, String::from);
            lines.splice(at..lines.len().min(at + length * length / 8), [new]);
        }
        let text = lines.join("\n") + if has_last_break { "\n" } else { "" };
        let mut workspace = open(&text);
        let mut attempts: Vec<Vec<Edit>> =
            workspace.problems().iter().flat_map(|p| &p.fixes).map(|fix| fix.edits.clone()).collect();
        for table in workspace.model().tables() {
            let set = |field| Change::Set { record: 0, field, value: table.fields[field].sort.blank() };
            for change in [set(0), set(1), Change::Add { after: None }, Change::Delete(0), Change::Duplicate(0)] {
                attempts.extend(workspace.plan(table, &change.into()).map(|changed| changed.edits));
            }
        }
        for edits in attempts {
            edit(&mut workspace, edits);
            workspace.undo();
        }
        prop_assert_eq!(workspace.files().text(FILE), text);
        let mut game = Session::new(&workspace.model().rules(), None, Dice::seeded(1));
        (0..20).for_each(|turn| _ = game.choose((turn % 3).into()));
    }
}

#[test]
fn a_map_away_from_the_corner_is_moved_there_with_its_things() {
    let (gem, hall) = (GEM.replace("\n3\n2\n", "\n5\n3\n"), HALL.replace("2  4", "3  6"));
    let text = map("/  #######/  #*   A#/  #######", [RAT, &gem, &hall]);
    assert_eq!(found(&text), "not-at-corner 3,2");
    assert_eq!(fixed(&text), furnished());
}

#[test]
fn a_monster_on_no_cell_is_a_warning() {
    let text = furnished().replace("*   A", "*    ");
    assert_eq!(found(&text), "unplaced-monster “A!”");
    assert_eq!(fixed(&text), furnished());
}
