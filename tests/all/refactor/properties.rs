//! What must hold of every refactoring, on random modules and on the sample.

use std::collections::BTreeMap;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use turnto::gamebook::refactor::{self, Sort, Thing};
use turnto::play::{Dice, Input, Session};

use super::renumber::numbered;
use super::*;
use crate::random;
use crate::samples::sample;
use crate::support::{seeded, workspace};

const NAMES: &[&str] =
    &["5", "2", "99", "CAVE", "else", "x;y", "Rope", "Salt & Pepper", "Oak 2", "all"];

fn opened(texts: &[(String, String)]) -> Workspace {
    let texts: Vec<_> = texts.iter().map(|(n, t)| (&**n, &**t)).collect();
    workspace(&texts)
}

/// A game as text, with each scene under the name that `plan` gives it.
fn game(book: &Workspace, plan: &Plan, seed: u64, choices: &[Index]) -> Vec<String> {
    let mut session = Session::new(&book.model().rules(), None, Dice::seeded(seed));
    for choice in choices {
        let offered = session.frame().choices.len();
        if offered > 0 {
            let (choice, answer) = (choice.index(offered), Some("yes".into()));
            session.choose(Input { choice, answer }).unwrap();
        }
    }
    let renamed = |place: &str| {
        let mut scenes = plan.scenes.iter();
        let found = scenes.find(|(old, _)| old.eq_ignore_ascii_case(place));
        found.map_or(place, |(_, new)| new).to_lowercase()
    };
    let moment = |step: &turnto::play::Step| {
        let (frame, sheet) = (&step.frame, &step.frame.sheet);
        let values: Vec<_> = sheet.statistics.iter().map(|gauge| gauge.current).collect();
        let places: Vec<_> = step.places().map(renamed).collect();
        let counts = (frame.choices.len(), sheet.items.len(), sheet.marks.len());
        format!(
            "{places:?} {:?} {values:?} {} {} {counts:?}",
            frame.outcome, sheet.gold, sheet.score
        )
    };
    session.steps().map(moment).collect()
}

fn plays_the_same(mut book: Workspace, plan: &Plan, seed: u64, choices: &[Index]) {
    let before = game(&book, plan, seed, choices);
    apply(&mut book, plan, &[]);
    assert_eq!(game(&book, &Plan::default(), seed, choices), before);
}

/// One of the refactorings, on one of the book's scenes or things.
fn any_plan(book: &Workspace, which: u8, target: Index, name: &str) -> Option<Plan> {
    let (files, book) = (book.files(), book.book()?);
    let things = refactor::things(book);
    let scene = target.get(Some(book.scenes()).filter(|all| !all.is_empty())?);
    let planned = match which {
        0 => refactor::rename_thing(book, files, &Thing::new(Sort::Scene, &scene.name), name),
        1 if !things.is_empty() => refactor::rename_thing(book, files, target.get(&things), name),
        2 => numbered(Some(target.index(1000) as u64), &[])(book, files),
        3 => numbered(None, &[&scene.name])(book, files),
        4 => refactor::split(book, files, &scene.name, 3, name),
        _ => refactor::join(book, files, &scene.name),
    };
    planned.ok()
}

fn bytes(book: &Workspace) -> BTreeMap<String, Vec<u8>> {
    let files = book.files().iter();
    files.map(|(n, d)| (n.into(), d.bytes().into())).collect()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn renaming_and_shuffling_change_no_game(
        texts in random::module(),
        (which, target, name) in (0..4_u8, any::<Index>(), select(NAMES)),
        (seed, choices) in (any::<u64>(), vec(any::<Index>(), 12)),
    ) {
        let book = opened(&texts);
        // A rename that makes two things one says so, and may well change a game.
        let plan = any_plan(&book, which, target, name);
        if let Some(plan) = plan.filter(|plan| which > 1 || plan.cautions.is_empty()) {
            plays_the_same(book, &plan, seed, &choices);
        }
    }

    #[test]
    fn undoing_any_run_restores_every_byte(
        texts in random::module(),
        line_end in select(&["\n", "\r\n", "\r"][..]),
        run in vec((0..6_u8, any::<Index>(), select(NAMES)), 1..8),
    ) {
        let texts: Vec<_> = texts.into_iter().map(|(n, t)| (n, t.replace('\n', line_end))).collect();
        let mut book = opened(&texts);
        let before = bytes(&book);
        for (which, target, name) in run {
            if let Some(plan) = any_plan(&book, which, target, name) {
                apply(&mut book, &plan, &[0, 2]);
            }
        }
        let after = bytes(&book);
        while book.undo() {}
        prop_assert_eq!(bytes(&book), before);
        while book.redo() {}
        prop_assert_eq!(bytes(&book), after);
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn the_sample_plays_the_same(
        (which, target) in (0..3_u8, any::<Index>()),
        (seed, choices) in (any::<u64>(), vec(any::<Index>(), 80)),
    ) {
        let book = sample("the-drowned-bell");
        if let Some(plan) = any_plan(&book, which, target, "Elsewhere") {
            plays_the_same(book, &plan, seed, &choices);
        }
    }
}
