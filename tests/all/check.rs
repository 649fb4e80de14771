//! Problems: each code, each quick fix, and one problem for one cause.

use std::collections::BTreeSet;

use turnto::gamebook::check::{CODES, DEAD_LINK, EXTENSION, OVERSIZE_PICTURE};
use turnto::gamebook::solve::DEEP;
use turnto::gamebook::wording::references;
use turnto::kind::CheckOptions;
use turnto::kind::sync_leftovers::{MERGE_MARKER, STRAY_COPY};
use turnto::kind::unknown_encoding::UNKNOWN_ENCODING;
use turnto::problem::Code;
use turnto::workspace::playtests::PLAYTEST_NOTE;
use turnto::workspace::{UNREADABLE, Workspace};

use crate::support::{
    ABSENT, CLASSIC_PLAYER, OWN_PLAYER, Texts, edit, problems, table_fight, workspace,
};

/// A sound module, in which 1 leads to 2 and 2 wins, with these changes.
fn changed(texts: Texts) -> Workspace {
    let sound = [
        ("player.dat", CLASSIC_PLAYER),
        ("items.dat", ""),
        ("weapons.dat", ""),
        ("1.par", "One"),
        ("1.lnk", "always\n2\nGo\n"),
        ("2.par", "Two"),
        ("2.evt", "win\n"),
    ];
    workspace(&[&sound, texts].concat())
}

const FIGHT: (&str, &str) = ("1.lnk", "fight\n");
const OWN: (&str, &str) = ("player.dat", OWN_PLAYER);
const ROPE: (&str, &str) = ("items.dat", "Rope\n");
const TO_THREE: (&str, &str) = ("1.lnk", "always\n2\nGo\nalways\n3\nTurn\n");
const THREE: (&str, &str) = ("3.par", "Three");
const WOLF: (&str, &str) = ("1.fgt", "Wolf\n4\n2 0 0 0\nskill 5\n");

/// A change, the one problem that it makes, and that problem's fixes.
#[rustfmt::skip]
const FAULTS: &[(Texts, &str, &[&str])] = &[
    (&[("1.lnk", "always\n2\nGo\nroll\n2 99 99 2 99 2\nGuess\n")], "dead-link 1.lnk:5", &["Create scene 99"]),
    (&[("1.lnk", "always\n2\nGo\nroll\n2 22 22 2 22 2\nGuess\n")], "dead-link 1.lnk:5", &["Create scene 22", "Link to 2"]),
    (&[("1.lnk", "always\n2\nGo\nalways\nwho?\nAsk\n")], "dead-link 1.lnk:5", &[]),
    (&[("1.evt", "learn Door = 99\n")], "dead-link 1.evt:1", &["Create scene 99"]),
    (&[("turnto.rules", "every scene: once: goto 99\n")], "dead-link turnto.rules:1", &["Create scene 99"]),
    (&[("1.evt", "\ndance\n")], "syntax 1.evt:2", &[]),
    (&[("1.evt", "Vigor - 2\n")], "syntax 1.evt:1", &["Use Vigour", "Make Vigor a counter"]),
    (&[("1.evt", "base gold + 2\n")], "syntax 1.evt:1", &[]),
    (&[("1.evt", "items + 1\n")], "syntax 1.evt:1", &[]),
    (&[("1.lnk", "test gold 2\n2 2\nPay\n")], "syntax 1.lnk:1", &[]),
    (&[("turnto.rules", "counter Psi 2\n")], "syntax turnto.rules:1", &[]),
    (&[FIGHT, WOLF], "syntax 1.fgt:4", &[]),
    (&[("turnto.toml", "title = \"A\"\nstart = true\n")], "syntax turnto.toml:2", &[]),
    (&[("turnto.toml", "format = 3\n")], "syntax turnto.toml:1", &[]),
    (&[("turnto/review.toml", "format = 1\n[[dismissed\n")], "syntax turnto/review.toml:2", &[]),
    (&[ROPE, ("1.evt", "find Rop\n")], "unknown-item 1.evt:1", &["Use “Rope”", "Declare “Rop”"]),
    (&[("player.dat", "1 0 1 0 1 0 0\nLamp\n")], "unknown-item player.dat:2", &["Declare “Lamp”"]),
    (&[("player.dat", ABSENT)], "missing-file player.dat", &["Create player.dat"]),
    (&[("items.dat", ABSENT), ("1.evt", "find Rope\n")], "missing-file items.dat", &["Create items.dat"]),
    (&[("weapons.dat", ABSENT)], "missing-file weapons.dat", &["Create weapons.dat"]),
    (&[("turnto.toml", "start = \"gate\"\n")], "missing-start turnto.toml", &["Create scene gate"]),
    (&[("2.par", ABSENT)], "missing-text 2.par", &["Start its text"]),
    (&[TO_THREE, THREE, ("3.lnk", "fight\n")], "missing-fight 3.lnk:1", &["Create the fight"]),
    (&[("1.evt", "picture gate.png\n"), ("pictures/gate.png", "")], "missing-picture 1.evt:1", &["Use pictures/gate.png"]),
    (&[("1.evt", "picture 1.par\n")], "missing-picture 1.evt:1", &[]),
    (&[TO_THREE, THREE], "dead-end 3.lnk", &["End in a win", "End in death"]),
    (&[OWN, ("1.lnk", ABSENT), WOLF], "dead-end 1.lnk", &["Fight it"]),
    (&[OWN, FIGHT, ("1.fgt", "Wolf\n4\n2 0 0 0\nskill 5\ndeal 0\ntake 0\n")], "endless-fight 1.fgt", &[]),
    (&[("turnto.rules", "counter Time 0\nevery scene: if Time >= 3: Time + 1; goto 2\n")], "endless-event turnto.rules:2", &["Only once"]),
    (&[TO_THREE, THREE, ("3.evt", "gold + 1\ngoto 3\n")], "endless-event 3.evt:2", &[]),
    (&[("2.PAR", "Deux")], "name-clash 2.PAR", &[]),
    (&[THREE, ("3.evt", "die\n")], "unreachable 3.par", &[]),
    (&[("2.evt", "die\n")], "no-ending turnto.toml", &[]),
    (&[TO_THREE, THREE, ("3.lnk", "always\n3\nAgain\n")], "no-ending 3.lnk", &[]),
    (&[TO_THREE, THREE, ("3.lnk", "always\n<stay>\nWait\n")], "no-ending 3.lnk", &[]),
    (&[ROPE, ("1.lnk", "item Rope\n2\nClimb\nalways\n2\nWalk\n")], "unobtainable-item 1.lnk:1", &[]),
    (&[("1.lnk", "marked Ember\n2\nGo\nalways\n2\nWalk\n")], "unobtainable-item 1.lnk:1", &[]),
    (&[ROPE, ("1.lnk", "item Rope\n2\nClimb\n"), ("2.evt", "find Rope\nwin\n")], "closed-route 1.lnk:1", &[]),
    (&[("1.evt", "mark Ember\n")], "unused-codeword 1.evt:1", &[]),
    (&[ROPE, TO_THREE, THREE, ("3.evt", "find Rope\n"), ("3.lnk", "always\n2\nOn\n"), ("2.par", "You coil your rope.")], "maybe-not-held 2.par:1", &[]),
    (&[OWN, FIGHT, ("1.par", "Grell snarls. Grell leaps."), ("1.fgt", "Grell\n4\n3 0 0 0\nskill 5\n"), ("3.par", "Grell waits. Grell leaps."), ("3.lnk", "fight\n"), ("3.fgt", "Grell\n4\n2 0 0 0\nskill 5\n")], "foe-returns 3.fgt", &[]),
    (&[("1.lnk", "always\n2\nGo\nalways\n<Door>\nEnter\n")], "unobtainable-item 1.lnk:5", &[]),
    (&[("1.lnk", "always\n2\nGo\nalways\n<back>\nReturn\n")], "unobtainable-item 1.lnk:5", &[]),
    (&[("1.lnk", "else\n2\nGo\n")], "misplaced-else 1.lnk:1", &[]),
    (&[("1.lnk", "test Psi 2\n2 2\nGo\nelse\n2\nWait\n")], "misplaced-else 1.lnk:4", &[]),
    (&[("items.dat", "A\nB\n"), ("1.evt", "find A\nfind B\n"), ("1.lnk", "item A\n2\na\nitem B\n2\nb\nelse\n2\nc\n")], "misplaced-else 1.lnk:7", &[]),
    (&[ROPE], "never-used items.dat:1", &["Take it off the list"]),
    (&[("2.evt", "win\ngold + 1\ngold + 2\n")], "never-used 2.evt:2", &[]),
    (&[("2.lnk", "always\n1\nAgain\n")], "never-used 2.lnk:1", &[]),
    (&[OWN, WOLF], "never-used 1.fgt", &[]),
    (&[("armour.dat", ""), ("armor.dat", "")], "never-used armor.dat", &[]),
    (&[("1.par", "Go on, or\nturn to 1. Yes, turn to 1.")], "text-link-mismatch 1.par:2", &["Change the text to 2", "Change the link from 2 to 1", "Add a link to 1"]),
    (&[("1.par", "Lose 2 VIGOUR.")], "text-event-mismatch 1.par:1", &["Add the event “Vigour - 2”", "Take the sentence out of the text"]),
    (&[OWN, FIGHT, WOLF, ("1.par", "WOLF SKILL 5 STAMINA 6")], "text-fight-mismatch 1.par:1", &["Change the text to Skill 5 and Stamina 4", "Change the fight to Skill 5 and Stamina 6"]),
    (&[TO_THREE, ("turnto/review.toml", "[[unwritten]]\nscene = \"3\"\n")], "not-written 3.par", &[]),
    (&[("turnto/review.toml", "[[note]]\nscene = \"2\"\nmessage = \"Sure?\"\nquote = \"wo\"\n")], "review-note 2.par:1", &[]),
];

#[test]
fn each_fault_makes_one_problem_with_its_fixes() {
    assert_eq!(problems(&changed(&[])), [""; 0]);
    for (texts, expected, fixes) in FAULTS {
        let workspace = changed(texts);
        assert_eq!(problems(&workspace), [*expected], "{texts:?}");
        let problem = &workspace.problems()[0];
        assert_eq!(
            problem.fixes.iter().map(|fix| &fix.label).collect::<Vec<_>>(),
            *fixes,
            "{texts:?}"
        );
        assert!(problem.hint.ends_with(['.', '?']), "{problem:?}");
    }
}

#[test]
fn each_fix_removes_its_problem_and_can_be_undone() {
    for (texts, expected, _) in FAULTS {
        let mut workspace = changed(texts);
        for fix in workspace.problems()[0].fixes.clone() {
            edit(&mut workspace, fix.edits);
            assert!(!problems(&workspace).iter().any(|p| p == expected), "{}", fix.label);
            workspace.undo();
            assert_eq!(problems(&workspace), [*expected]);
        }
    }
}

#[test]
fn the_faults_above_cover_every_code() {
    let covered = FAULTS.iter().filter_map(|fault| fault.1.split(' ').next());
    let covered: BTreeSet<_> =
        covered.chain([EXTENSION.name, OVERSIZE_PICTURE.name, "unused-offset"]).collect();
    assert_eq!(covered, CODES.map(|code| code.name).into());
}

#[test]
fn the_docs_list_every_code_as_its_check_explains_it() {
    let others = [UNREADABLE, UNKNOWN_ENCODING, MERGE_MARKER, STRAY_COPY, PLAYTEST_NOTE];
    let codes: Vec<_> = CODES.into_iter().chain(others).chain(DEEP).collect();
    let row = |code: &Code| {
        let start = format!("| `{}` | {} | {} |", code.name, code.severity.name(), code.cause);
        if code.fixes.is_empty() { start } else { format!("{start} {} |", code.fixes) }
    };
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/problems.md");
    let manual = std::fs::read_to_string(path).unwrap();
    let listed: BTreeSet<_> =
        manual.lines().filter(|line| line.starts_with("| `")).map(String::from).collect();
    let absent: Vec<_> = codes
        .iter()
        .map(row)
        .filter(|row| !listed.iter().any(|own| own.starts_with(row)))
        .collect();
    assert!(absent.is_empty(), "docs/problems.md needs these rows:\n{}", absent.join("\n"));
    assert_eq!(listed.len(), codes.len(), "docs/problems.md lists a code that is gone");
}

#[test]
fn a_line_that_does_not_parse_brings_nothing_in_its_wake() {
    let short = table_fight(9, "1 1", "");
    let letter = table_fight(9, "0 1", "2 0 0 0").replacen("0 1\n0 1\n0 1", "0 1\n0 1\nO 1", 1);
    #[rustfmt::skip]
    let cases: &[(Texts, &str)] = &[
        (&[("1.lnk", "alwyas\n2\nGo\n")], "1.lnk:1"),
        (&[("1.lnk", "always\nGo on\n")], "1.lnk:2"),
        (&[("1.lnk", "always\n")], "1.lnk:1"),
        (&[("1.lnk", "test Psi 2\n1\nGo\n")], "1.lnk:2"),
        (&[("1.lnk", "test Psi 2\n1,2\nGo\n"), ("1.par", "Turn to 2.")], "1.lnk:2"),
        (&[("1.lnk", "itme Rope\n2\nGo\nelse\n2\nWait\n"), ROPE], "1.lnk:1"),
        (&[("1.lnk", "always\n2\nGo\nthen dance\nthen gold + 1\n")], "1.lnk:4"),
        (&[OWN, ("1.lnk", "fihgt\n"), WOLF], "1.lnk:1"),
        (&[("2.evt", "wni\n")], "2.evt:1"),
        (&[ROPE, ("1.evt", "fnid Rope\n"), ("1.lnk", "item Rope\n2\nGo\n")], "1.evt:1"),
        (&[FIGHT, ("1.fgt", "")], "1.fgt:1"),
        (&[FIGHT, ("1.fgt", &short)], "1.fgt:13"),
        (&[FIGHT, ("1.fgt", &letter)], "1.fgt:5"),
        (&[ROPE, ("player.dat", "20 2\n3 1\n3 1\nRope\n")], "player.dat:4"),
        (&[ROPE, ("player.dat", "Skill 1d6 life\nRope\nLamp\n"), ("1.evt", "Skill - 1\n")], "player.dat:1"),
        (&[("player.dat", "Skill six\nStamina 9 life\ngold 1\n"), ("1.evt", "Skill - 1\n")], "player.dat:1"),
        (&[("turnto.rules", "counter Time\n"), ("1.evt", "Time + 1\n")], "turnto.rules:1"),
        (&[("weapons.dat", "Axe 99999999999\n"), ("1.evt", "find Axe\n")], "weapons.dat:1"),
        (&[("turnto.toml", "start = “gate”\n")], "turnto.toml:1"),
    ];
    for (texts, place) in cases {
        assert_eq!(problems(&changed(texts)), [format!("syntax {place}")], "{texts:?}");
    }
}

#[test]
fn a_broken_line_hides_no_problem_that_it_cannot_have_caused() {
    let workspace = changed(&[
        ("1.lnk", "alwyas\n2\nFollow the string\n"),
        ("items.dat", "Ring\n"),
        THREE,
        ("3.evt", "die\n"),
    ]);
    assert_eq!(
        problems(&workspace),
        ["syntax 1.lnk:1", "unreachable 3.par", "never-used items.dat:1"]
    );
}

#[test]
fn sound_modules_that_look_odd_have_no_problem() {
    let harmless = table_fight(9, "0 0", "2 2 0 0");
    #[rustfmt::skip]
    let cases: &[Texts] = &[
        &[("items.dat", "Axe\n"), ("weapons.dat", "Axe\nBow\n"), ("1.evt", "FIND axe\nfind  Bow\n")],
        &[FIGHT, ("1.fgt", &harmless)],
        &[TO_THREE, THREE, ("3.evt", "Vigour = 0\n")],
        &[TO_THREE, THREE, ("3.evt", "goto 2\n")],
        &[("turnto.rules", "every scene: if marked Late: unmark Late; goto 3\n"), ("1.evt", "mark Late\n"), THREE, ("3.evt", "die\n")],
        &[("1.evt", "learn Door = 2\n"), ("1.lnk", "always\n<Door>\nGo\n"), ("1.par", "Turn to 2.")],
        &[("1.lnk", "always\nοδος\nGo\n"), ("ΟΔΟΣ.par", "Road"), ("ΟΔΟΣ.lnk", "always\n2\nOn\n")],
        &[("notes.txt", "turn to 9"), ("my notes.par", "")],
    ];
    for texts in cases {
        assert_eq!(problems(&changed(texts)), [""; 0], "{texts:?}");
    }
}

#[test]
fn a_dead_link_guesses_slips_and_orphans_likeliest_first() {
    let mut texts =
        vec![("1.lnk", "always\n190\nA\nalways\n19\nB\nalways\n191\nC\nalways\n500\nD\n")];
    texts.extend(["19.par", "191.par", "109.par", "500.par"].map(|file| (file, "")));
    let workspace = changed(&texts);
    let dead = workspace.problems().iter().find(|p| p.code == DEAD_LINK).unwrap();
    let guesses = "Did you mean 109, 2, 191 or 19? Nothing leads to 109 or 2.";
    assert!(dead.hint.ends_with(guesses), "{}", dead.hint);
}

#[test]
fn each_extension_is_an_error_only_in_a_classic_check() {
    let events = [
        "mark A",
        "unmark A",
        "gold + 1d6",
        "lose all",
        "once: gold + 1",
        "gold + 1; gold + 1",
        "goto 2",
        "note here",
        "learn A = 2",
        "picture a.png",
    ];
    let links = [
        "try Psi 2\n2 2",
        "test Psi 2 costs 1\n2 2",
        "roll 2\n2 2 2 2 2 2 2 2 2 2 2",
        "not item A\n2",
        "marked A\n2",
        "gold > 1\n2",
        "item A & item B\n2",
        "answer A\n2",
        "once\n2",
        "wielding A\n2",
        "always\n<win>",
        "always\n2\nGo\nthen win",
    ];
    let links = links
        .map(|link| if link.lines().count() == 2 { format!("{link}\nGo") } else { link.into() });
    let rule = table_fight(9, "1 1", "2 0 0 0\nflee after 2");
    let others = [OWN, ("turnto.rules", "counter Time 0"), ("1.fgt", &rule)];
    for text in events
        .map(|e| ("1.evt", e))
        .into_iter()
        .chain(links.iter().map(|l| ("1.lnk", &**l)))
        .chain(others)
    {
        let mut workspace = changed(&[text]);
        let count = |w: &Workspace| w.problems().iter().filter(|p| p.code == EXTENSION).count();
        assert_eq!(count(&workspace), 0);
        workspace.set_check_options(CheckOptions { classic: true });
        assert_eq!(count(&workspace), 1, "{text:?}");
    }
}

#[test]
fn a_dismissed_orphan_vouches_for_the_scenes_after_it() {
    let mut workspace =
        changed(&[THREE, ("3.lnk", "always\n4\nOn\n"), ("4.par", ""), ("4.evt", "die\n")]);
    assert_eq!(problems(&workspace), ["unreachable 3.par", "unreachable 4.par"]);
    let review = &workspace.book().unwrap().review;
    let dismissal = review.dismiss(&[&workspace.problems()[0]], Some("The riddle")).unwrap();
    edit(&mut workspace, vec![dismissal]);
    assert_eq!(problems(&workspace), [""; 0]);
    assert_eq!(workspace.problems()[0].dismissed.as_deref(), Some("The riddle"));
}

#[test]
fn an_error_cannot_be_dismissed() {
    let review = "[[dismissed]]\ncode = \"missing-text\"\nfile = \"2.par\"\nreason = \"Later\"\n";
    assert_eq!(
        problems(&changed(&[("2.par", ABSENT), ("turnto/review.toml", review)])),
        ["missing-text 2.par"]
    );
}

#[test]
fn prose_that_sends_the_reader_on_is_told_from_other_numbers() {
    for (prose, expected) in [
        ("Turn to 84, or (go to\nparagraph 12).", "84 12"),
        ("TURN BACK TO **7**", "7"),
        ("Rendez-vous au 31.", "31"),
        ("You go to 20 feet below, and return to 5 Vigour.", ""),
        ("Go to 3rd street at 10:30; your cargo to 4 is lost.", ""),
    ] {
        let found: Vec<_> = references(prose).into_iter().map(|r| r.scene).collect();
        assert_eq!(found.join(" "), expected, "{prose}");
    }
}
