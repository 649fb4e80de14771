//! Every problem code, at its line, and the fix that mends it.

use turnto::kind::CheckOptions;

use super::{ladder, numbered, problems};
use crate::support::{ABSENT, Texts, edit, fix};

const BOSS: &str = "DEATH MASTER KHALAL;0 0 0 0 0\n";

/// The files have just this problem, and each of its fixes leaves none. Returns the first's text.
#[track_caller]
fn only(texts: Texts, problem: &str) -> String {
    let broken = ladder(texts);
    assert_eq!(problems(&broken), [problem]);
    let problem =
        broken.problems().iter().find(|own| own.code.name != "unfit-for-original").unwrap();
    assert!(!problem.hint.is_empty());
    let mend = |fix: &turnto::problem::Fix| {
        let mut mended = ladder(texts);
        edit(&mut mended, fix.edits.clone());
        assert_eq!(problems(&mended), [""; 0], "after {}", fix.label);
        mended.files().text(&problem.file).to_owned()
    };
    let mended: Vec<_> = problem.fixes.iter().map(mend).collect();
    mended.into_iter().next().unwrap_or_default()
}

#[track_caller]
fn monsters(text: &str, problem: &str) -> String {
    only(&[("MONSTERS.RES", &format!("{text}{BOSS}"))], problem).replace(BOSS, "")
}

#[test]
fn sound_files_have_no_problems_in_any_case_or_spelling() {
    let closing =
        "Imp ; 3  3 3\t2 2 \r\n@level1\r\nDeath Master Khalal;0 0 0 0 0\r\n@LEVEL2\r\n\x1a";
    let texts = [
        ("MONSTERS.RES", ABSENT),
        ("monster.res", closing),
        ("LOCKED.USR", "Al\n\nBo\n"),
        ("TRIVIA.RES", "Is 10% `fair`?\n^Yes|^No\n"),
        ("MESSAGES.RES", "  indented\n\n!\n"),
    ];
    assert_eq!(problems(&ladder(&texts)), [""; 0]);
}

#[test]
fn an_item_past_the_end_of_its_list_is_unknown() {
    let at = "unknown-equipment MONSTERS.RES:1";
    assert_eq!(monsters("Imp;0 5 0 0 0\n", at), "Imp;0 3 0 0 0\n");
    monsters("Imp;0 0 0 4 0\n", at);
    monsters("Imp;4 0 0 0 0\n", "unnamed-equipment MONSTERS.RES:1");
    monsters("Imp;0 0 0 0 99999999999999999999999\n", at);
}

#[test]
fn names_and_lines_have_their_limits() {
    let name = "é".repeat(24);
    assert_eq!(problems(&ladder(&[("LOCKED.USR", &format!("{name}{name}\n"))])), [""; 0]);
    let long = format!("{name}\n{name}x\nC\n");
    only(&[("SHIELDS.RES", &long)], "name-too-long SHIELDS.RES:2");
    only(&[("PWRNAMES.RES", "Ten Letter\nEleven Long\n")], "name-too-long PWRNAMES.RES:2");
    monsters(&format!("{name}x;0 0 0 0 0\n"), "name-too-long MONSTERS.RES:1");
    let padded = |length| format!("{:length$}\n", "Imp;0 0 0 0 0");
    monsters(&(padded(79) + &padded(80)), "line-too-long MONSTERS.RES:2");
}

#[test]
fn a_line_on_screen_is_measured_without_its_codes() {
    let full = "x".repeat(78);
    let lines = format!("\\r~c@%c%ld`c^{full}\\n{full}|{full}\n{full}y\n");
    only(&[("MESSAGES.RES", &lines)], "line-too-long MESSAGES.RES:2");
    let long = "~1".repeat(128) + "\n";
    only(&[("MESSAGES.RES", &long)], "line-too-long MESSAGES.RES:1");
    let question = "word ".repeat(20) + "end?\n^A|^B\n";
    assert!(
        only(&[("TRIVIA.RES", &question)], "line-too-long TRIVIA.RES:1").contains("word\\rword")
    );
}

#[test]
fn the_game_holds_only_so_much() {
    let names = |count| numbered(count, |n| format!("N{n}"));
    only(&[("WEAPONS.RES", &names(32_001))], "too-many WEAPONS.RES:32001");
    only(&[("PWRNAMES.RES", &names(10))], "too-many PWRNAMES.RES:10");
    let questions = numbered(1001, |_| "Q?\nA|B|C|D".into());
    only(&[("TRIVIA.RES", &questions)], "too-many TRIVIA.RES:2001");
    let five = only(&[("TRIVIA.RES", "Q?\nA|B|C|D|E\n")], "too-many TRIVIA.RES:2");
    assert_eq!(five, "Q?\nA|B|C|D\n");
    let levels = numbered(26, |n| format!("@LEVEL{}\nImp;0 0 0 0 0", n + 1));
    monsters(&levels, "too-many MONSTERS.RES:51");
    monsters("@LEVEL26\n", "too-many MONSTERS.RES:1");
    let closed = numbered(25, |n| format!("Imp;0 0 0 0 0\n@LEVEL{}", n + 1)) + BOSS;
    assert_eq!(problems(&ladder(&[("MONSTERS.RES", &closed)])), [""; 0]);
}

#[test]
fn the_death_master_must_be_last() {
    let misplaced = format!("{BOSS}Imp;1 0 0 0 0\n@LEVEL1\n");
    let mended = only(&[("MONSTERS.RES", &misplaced)], "missing-boss MONSTERS.RES:2");
    assert_eq!(mended, format!("Imp;1 0 0 0 0\n{BOSS}@LEVEL1\n"));
    only(&[("MONSTERS.RES", "@LEVEL1\nImp;1 0 0 0 0\n")], "missing-boss MONSTERS.RES:2");
    only(&[("MONSTERS.RES", "")], "missing-boss MONSTERS.RES");
    let cut = "Imp;1 0 0 0 0\nDEATH MASTER KHALAL;1 2\n";
    assert_eq!(problems(&ladder(&[("MONSTERS.RES", cut)])), ["syntax MONSTERS.RES:2"]);
}

#[test]
fn a_question_needs_answers_as_far_as_its_right_one() {
    let trivia = |text, problem| only(&[("TRIVIA.RES", text)], problem);
    trivia("1?\nA|B\n2?\nA|B\n3?\nA|B\n", "missing-answer TRIVIA.RES:6");
    trivia("1?\nA|B\nName two\n", "missing-answer TRIVIA.RES:3");
    trivia("1?\n2?\nA|B\n3?\nA|B|C\n", "missing-answer TRIVIA.RES:1");
    assert_eq!(trivia("1?\nA||C\n", "missing-answer TRIVIA.RES:2"), "1?\nA|C\n");
    let filled = trivia("1?\nA|B\n2?\n|B\n", "missing-answer TRIVIA.RES:4");
    assert!(filled.ends_with("None of these|B\n"));
}

#[test]
fn a_stray_line_is_one_problem_and_the_reader_goes_on() {
    let at = "syntax MONSTERS.RES:1";
    assert_eq!(monsters("Imp;1 2\n", at), "Imp;1 2 0 0 0\n");
    for stray in [
        "rubbish\n",
        "Imp;1 2 3 x 0\n",
        "Imp;-1 0 0 0 0\n",
        ";0 0 0 0 0\n",
        "Imp;0 0 0 0 0 0\n",
        "@LEVEL\n",
        "@LEVEL0\n",
    ] {
        monsters(stray, at);
    }
    monsters("@LEVEL1\n@LEVEL3\n@LEVEL4\n", "syntax MONSTERS.RES:2");
    only(&[("TRIVIA.RES", "1?\nA|B\nrubbish\n2?\nA|B\n")], "syntax TRIVIA.RES:3");
    only(&[("TRIVIA.RES", "1?\nA|B\nC|D\n2?\nA|B\n")], "syntax TRIVIA.RES:3");
}

#[test]
fn blanks_that_would_shift_a_record_are_problems() {
    let list = "Fists\nClub\nAxe\nSword\n";
    let weapons = |text, problem| only(&[("WEAPONS.RES", text)], problem);
    assert_eq!(weapons("Fists\n\nClub\nAxe\nSword\n", "syntax WEAPONS.RES:2"), list);
    assert_eq!(weapons("Fists\nClub\n\u{a0}Axe\nSword\n", "syntax WEAPONS.RES:3"), list);
    assert_eq!(weapons("Fists\nClub\nAxe\nSword", "last-line WEAPONS.RES:4"), list);
    assert_eq!(weapons("Fists\nClub\nAxe\nSword\n \n\n", "last-line WEAPONS.RES:5"), list);
    assert_eq!(weapons("Fists\nClub\nAxe\nSword\n ", "last-line WEAPONS.RES:5"), list);
    only(&[("TRIVIA.RES", "1?\n\nA|B\n")], "syntax TRIVIA.RES:2");
    monsters("\n", "syntax MONSTERS.RES:1");
}

#[test]
fn a_missing_or_empty_list_is_one_problem() {
    only(&[("MONSTERS.RES", BOSS), ("ARMORS.RES", ABSENT)], "missing-file ARMORS.RES");
    assert_eq!(problems(&ladder(&[("ARMORS.RES", "")])), ["syntax ARMORS.RES"]);
    only(&[("MONSTERS.RES", ABSENT)], "missing-file MONSTERS.RES");
    only(&[("MONSTER.RES", BOSS)], "name-clash MONSTER.RES");
}

#[test]
fn a_translation_keeps_the_originals_codes() {
    let original = "\\r@%cHi %s, %d\\n\n!\n^Go|^Stop\n";
    let translated =
        |text: &str| problems(&ladder(&[("MESSAGES.ORG", original), ("MESSAGES.RES", text)]));
    assert_eq!(translated("@%c~aHola\\n%s\\r%d\n!\n^Va|^Para\n"), [""; 0]);
    for (text, line) in [
        ("\\r@%cHola %d, %s\\n\n!\n^Va|^Para\n", 1),
        ("@%cHola %s, %d\\n\n!\n^Va|^Para\n", 1),
        ("\\r@%cHola %s, %d\\n\nHey\n^Va|^Para\n", 2),
        ("\\r@%cHola %s, %d\\n\n!\n^Va\n", 3),
        ("\\r@%cHola %s, %d\\n\n!\n", 2),
    ] {
        let texts = [("MESSAGES.ORG", original), ("MESSAGES.RES", text)];
        assert!(!only(&texts, &format!("changed-codes MESSAGES.RES:{line}")).is_empty());
    }
}

#[test]
fn the_two_warnings() {
    let menu = only(&[("MESSAGES.RES", "^Dance|~c^dragon\n")], "hotkey-clash MESSAGES.RES:1");
    assert_eq!(menu, "^Dance|~cd^ragon\n");
    only(&[("TRIVIA.RES", "Q?\n^Six|^Seven\n")], "hotkey-clash TRIVIA.RES:2");
    only(&[("PUB.RIP", "!|"), ("INN.RIP", "!|"), ("inn.ans", "")], "rip-without-ans PUB.RIP");
}

#[test]
fn what_the_original_game_would_misread_is_a_warning() {
    let (mut own, all) =
        (ladder(&[("MESSAGES.RES", "LANGUAGE: ELVISH\n")]), crate::support::problems);
    assert_eq!(
        all(&own),
        ["unfit-for-original MESSAGES.RES:1", "unfit-for-original MONSTERS.RES:1"]
    );
    let before = own.model().outline().clone();
    fix(&mut own, "Put each marker below its level");
    fix(&mut own, "Add the missing lines");
    assert_eq!((all(&own), own.model().outline()), (vec![], &before));
    assert!(own.files().text("MONSTERS.RES").ends_with("KHALAL;3 0 0 2 2\n@LEVEL2\n"));
    let lines: Vec<_> = own.files().text("MESSAGES.RES").lines().collect();
    assert_eq!((lines.len(), lines[0]), (386, "LANGUAGE: ELVISH"));
    assert!(lines[81].starts_with("^Attack|"));

    own.set_check_options(CheckOptions { classic: true });
    assert_eq!(all(&own), ["unfit-for-original MESSAGES.RES:2"]);
}
