//! What holds for any ladder and any edits.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use turnto::games::ladder::{ADD_LEVEL, REMOVE_LEVEL};
use turnto::kind::records::Change;
use turnto::play::{Dice, Session};
use turnto::workspace::Workspace;

use super::{change, ladder, numbered, problems, set, shift, table};
use crate::support::{edit, seeded};

/// A sort of change, and two numbers to aim it with.
type Step = (u8, usize, usize);

fn steps() -> impl Strategy<Value = Vec<Step>> {
    vec((0..6u8, 0..100usize, 0..100usize), 1..12)
}

fn rearrangement((sort, a, b): Step, count: usize) -> Change {
    let record = a % count.max(1);
    match sort {
        0 => Change::Add { after: (b % 3 > 0).then_some(record) },
        1 => Change::Duplicate(record),
        2 => Change::Delete(record),
        _ => shift(record, b % (count + 1), a % 4),
    }
}

/// Each question and its right answer, read by the manual's rule and not by the product.
fn right_answers(own: &Workspace) -> Vec<(String, String)> {
    let lines: Vec<_> = own.files().text("TRIVIA.RES").lines().collect();
    let read = |(index, pair): (usize, &[&str])| {
        (pair[0].to_owned(), pair[1].split('|').nth(index % 4).unwrap().to_owned())
    };
    lines.chunks(2).enumerate().map(read).collect()
}

/// Each monster's name and the names of its items, read likewise.
fn carried(own: &Workspace) -> Vec<Vec<String>> {
    let lists = ["WEAPONS.RES", "WEAPONS.RES", "WEAPONS.RES", "SHIELDS.RES", "ARMORS.RES"];
    let item = |(number, file): (&str, &str)| {
        let mut names = own.files().text(file).lines();
        names.nth(number.parse().unwrap()).unwrap().to_owned()
    };
    let monsters = own.files().text("MONSTERS.RES").lines().filter_map(|line| line.split_once(';'));
    let read = |(name, numbers): (&str, &str)| {
        [name.to_owned()].into_iter().chain(numbers.split(' ').zip(lists).map(item)).collect()
    };
    monsters.map(read).collect()
}

fn rubbish() -> impl Strategy<Value = String> {
    let pieces = [
        "\n",
        "\n",
        "\n",
        " ",
        ";",
        "|",
        "^",
        "?",
        "é",
        "0",
        "1 ",
        "@LEVEL",
        "%",
        "`",
        "~",
        "\\r",
        "\x1b[",
        "Imp;1 2 3 4 5\n",
        "DEATH MASTER KHALAL;1 0 0 0 0\n",
        "@LEVEL1\n",
        "99999999999999999999",
        "H",
    ];
    vec(select(pieces.to_vec()), 0..14).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn no_trivia_edit_changes_a_right_answer(counts in vec(1..=4usize, 1..9), steps in steps()) {
        let text = numbered(counts.len(), |q| {
            let answers: Vec<_> = (0..counts[q].max(q % 4 + 1)).map(|a| format!("^{a} of {q}")).collect();
            format!("Question {q}\n{}", answers.join("|"))
        });
        let mut own = ladder(&[("TRIVIA.RES", &text)]);
        let mut wanted = right_answers(&own);
        for step @ (sort, a, b) in steps {
            if wanted.is_empty() {
                break;
            }
            let request = match sort {
                5 => set(a % wanted.len(), 2 + b % 3, ["", "Other"][b % 2]),
                _ => rearrangement(step, wanted.len()),
            };
            let at = change(&mut own, "Trivia", request.clone()).unwrap();
            match request {
                Change::Add { .. } => wanted.insert(at, ("What is the question?".into(), "^Right".into())),
                Change::Duplicate(record) => wanted.insert(at, wanted[record].clone()),
                Change::Delete(record) => _ = wanted.remove(record),
                Change::Move { record, .. } => {
                    let moved = wanted.remove(record);
                    wanted.insert(at, moved);
                }
                _ => {}
            }
            prop_assert_eq!(&right_answers(&own), &wanted);
        }
    }

    #[test]
    fn no_list_edit_changes_what_a_monster_carries(numbers in vec(proptest::array::uniform5(0..8usize), 1..4), steps in steps()) {
        let monsters = numbered(numbers.len(), |m| format!("M{m};{}", numbers[m].map(|n| n.to_string()).join(" ")));
        let [weapons, shields, armours] = ["W", "S", "A"].map(|sort| numbered(8, |n| format!("{sort}{n}")));
        let mut own = ladder(&[("MONSTERS.RES", &monsters), ("WEAPONS.RES", &weapons), ("SHIELDS.RES", &shields), ("ARMORS.RES", &armours)]);
        let wanted = carried(&own);
        for step in steps {
            let name = ["Weapons", "Shields", "Armours"][(step.1 / 10 + step.2) % 3];
            let request = rearrangement(step, table(&own, name).records.len());
            if let Err(reason) = change(&mut own, name, request) {
                prop_assert!(reason.contains(" this. Give ") || reason.contains("stays first"), "{reason}");
            }
            prop_assert_eq!(&carried(&own), &wanted);
        }
    }

    #[test]
    fn rearranged_levels_stay_sound_and_keep_their_style(style in 0..3usize, steps in steps()) {
        let (a, b, boss) = ("A;1 0 0 0 0\n", "B;2 0 0 0 0\n", "DEATH MASTER KHALAL;3 0 0 0 0\n");
        let text = [
            format!("@LEVEL1\n{a}{a}@LEVEL2\n{b}{boss}"),
            format!("{a}{a}@LEVEL1\n{b}{boss}@LEVEL2\n"),
            format!("{a}{a}@LEVEL1\n{b}@LEVEL2\n{boss}"),
        ];
        let mut own = ladder(&[("MONSTERS.RES", &text[style])]);
        for step @ (sort, a, b) in steps {
            let count = table(&own, "Monsters").records.len();
            let request = match sort {
                5 => Change::Act { action: [ADD_LEVEL, REMOVE_LEVEL][b % 2], record: Some(a % count) },
                _ => rearrangement(step, count),
            };
            _ = change(&mut own, "Monsters", request);
            prop_assert_eq!(problems(&own), [""; 0]);
            prop_assert_eq!(own.files().text("MONSTERS.RES").starts_with('@'), style == 0);
        }
    }

    #[test]
    fn any_text_can_be_checked_mended_edited_and_played(texts in vec(rubbish(), 6), steps in steps()) {
        let files = ["WEAPONS.RES", "MONSTERS.RES", "TRIVIA.RES", "MESSAGES.RES", "MESSAGES.ORG", "WELCOME.ANS"];
        let texts: Vec<_> = files.into_iter().zip(texts.iter().map(String::as_str)).collect();
        let mut own = ladder(&texts);
        let mut game = Session::new(&own.model().rules(), None, Dice::seeded(1));
        for step @ (sort, a, b) in steps {
            _ = game.choose((a % game.frame().choices.len().max(1)).into());
            let listed = own.model().tables()[b % 6].clone();
            own.model().preview(own.files(), &listed, a % 3);
            let request = match (sort, listed.actions) {
                (5, [_, _]) => Change::Act { action: listed.actions[a % 2], record: Some(a % 3) },
                (4, _) => set(a % 3, a % listed.fields.len(), "x"),
                _ => rearrangement(step, listed.records.len()),
            };
            _ = change(&mut own, listed.name, request);
            let fixes: Vec<_> = own.problems().iter().flat_map(|problem| problem.fixes.clone()).collect();
            if let Some(fix) = fixes.get(a % 8) {
                edit(&mut own, fix.edits.clone());
            }
        }
        while own.undo() {}
        prop_assert!(!own.files().has_unsaved());
    }
}
