//! Whatever is done to a module's files, it opens, is checked, played, exported and edited.

use std::sync::LazyLock;
use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::Index;
use turnto::gamebook::engine::program::Program;
use turnto::gamebook::solve::{Options, solve};
use turnto::kind::CheckOptions;
use turnto::kind::records::{Change, Shape, Sort, Value};
use turnto::play::{Dice, Input, Playthrough, Session};
use turnto::workspace::Workspace;
use turnto::workspace::export::{Export, Format};

use super::{Contents, contents_of, damage, damaged, modules, open};
use crate::support::seeded;

static MODULES: LazyLock<Vec<Contents>> = LazyLock::new(modules);

fn look_at(module: &Workspace) {
    for problem in module.problems() {
        let text = module.files().text(&problem.file);
        assert!(problem.span.is_none_or(|span| text.get(span.range()).is_some()), "{problem:?}");
        assert!(!problem.message.is_empty() && !problem.hint.is_empty(), "{problem:?}");
    }
    let (model, outline) = (module.model(), module.model().outline());
    for node in 0..outline.names().len() {
        model.card(node);
        outline.graph.successors(node).iter().for_each(|&to| _ = model.link_label(node, to));
    }
    for table in model.tables() {
        for (index, record) in table.records.iter().enumerate() {
            assert_eq!(record.values.len(), table.fields.len(), "{}", table.name);
            model.preview(module.files(), table, index);
        }
    }
}

fn play(module: &Workspace, picks: &[Index]) -> Session {
    let mut session =
        Session::new(&module.model().rules(), None, Dice::seeded(picks[0].index(1000) as u64));
    for pick in picks {
        let choices = &session.frame().choices;
        if choices.is_empty() {
            break;
        }
        let choice = pick.index(choices.len());
        let answer = choices[choice]
            .asks
            .then(|| ["a", "7", "go n", "é", "99999999999999999999"][pick.index(101) % 5].into());
        session.choose(Input { choice, answer }).unwrap();
        session.withheld();
    }
    session
}

fn any_value(sort: &Sort, pick: usize) -> Value {
    match *sort {
        Sort::Number(least, most) => [least, most][pick % 2].into(),
        Sort::Line | Sort::Prose => {
            ["", " ", "é \"x\" \\", "End", "@LEVEL1", "(", "7", "[[a]]"][pick % 8].into()
        }
        Sort::Dice => ["100d1000000", "-1000000", "2d", ""][pick % 4].into(),
        Sort::OneOf(texts) => texts[pick % texts.len()].into(),
        Sort::List { item, most, .. } => {
            (0..most.min(pick % 4)).map(|n| any_value(item, pick + n)).collect()
        }
        Sort::Group(fields) => fields.iter().map(|field| any_value(&field.sort, pick)).collect(),
        _ => sort.blank(),
    }
}

/// Makes a quick fix, and then any change that a table's pane could ask for.
fn edit(module: &mut Workspace, picks: &[Index]) {
    let fixes: Vec<_> = module.problems().iter().flat_map(|problem| &problem.fixes).collect();
    if !fixes.is_empty() {
        _ = module.apply(module.transaction("Fix", picks[0].get(&fixes).edits.clone()));
    }
    let tables = module.model().tables().iter();
    let tables: Vec<_> =
        tables.filter(|table| !table.is_damaged && !table.records.is_empty()).collect();
    if tables.is_empty() {
        return;
    }
    let table = *picks[1].get(&tables);
    let (record, field) = (picks[2].index(table.records.len()), picks[3].index(table.fields.len()));
    let other = picks[4].index(table.records.len());
    let change = match picks[5].index(if table.shape == Shape::List { 7 } else { 1 }) {
        0..=2 => Change::Set {
            record,
            field,
            value: any_value(&table.fields[field].sort, picks[6].index(64)),
        },
        3 => Change::Add { after: Some(record) },
        4 => Change::Duplicate(record),
        5 => Change::Delete(record),
        _ => Change::Move { record, before: other, group: table.records[other].group },
    };
    if let Ok(changed) = module.plan(table, &change.into()) {
        module.apply(module.transaction("Change", changed.edits)).unwrap();
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_damaged_module_does_no_harm(which in any::<Index>(), damage in damage(), picks in prop::collection::vec(any::<Index>(), 80)) {
        let mut contents = which.get(&MODULES).clone();
        let rules: Vec<_> = (0..contents.len()).filter(|&at| !contents[at].0.ends_with(".par")).collect();
        for (one, donor) in damage.iter().zip(&picks) {
            let (file, donor) = (*one.file.get(&rules), *donor.get(&rules));
            contents[file].1 = one.done_to(&contents[file].1, &contents[donor].1);
        }
        let mut module = open(contents.clone());
        look_at(&module);
        let game = Playthrough::of(&play(&module, &picks));
        prop_assert!(game.rerun(&module.model().rules()).1.is_none());
        if let Some(book) = module.book() {
            let options = Options { time: Duration::from_millis(20), ..Options::default() };
            let solution = solve(&Program::new(book), &options);
            prop_assert!(0.0 <= solution.lower && solution.lower <= solution.upper + 1e-9 && solution.upper <= 1.0 + 1e-9);
        }
        let format = *picks[7].get(&[Format::Text, Format::Twee, Format::Html, Format::Dot, Format::Svg]);
let export = Export { force: true, ..Export::new(format, "unused".into()) };
if let Ok((bytes, _)) = module.render(&export, &Default::default()) { prop_assert!(std::str::from_utf8(&bytes).is_ok()); }
edit(&mut module, &picks);
        module.set_check_options(CheckOptions { classic: true });
        look_at(&module);
        while module.undo() {}
        let mut kept = contents_of(module.files());
        kept.sort();
        contents.sort();
        prop_assert!(kept == contents);
    }

    #[test]
    fn a_damaged_record_of_the_editors_does_no_harm(damage in damage(), picks in prop::collection::vec(any::<Index>(), 8)) {
        let mut contents = MODULES[0].clone();
        let game = Playthrough { note: "Odd.".into(), ..Playthrough::of(&play(&open(contents.clone()), &picks)) }.write("");
        let review = "format = 1\n[[dismissed]]\ncode = \"dead-end\"\nfile = \"1.par\"\nreason = \"Meant\"\n[[note]]\nscene = \"12\"\nmessage = \"Why?\"\nquote = \"the\"\n";
        let layout = "format 1\ntag crypt is blue\nscene 12 at 240 -80\nscene 57 at 480 160 tagged crypt, old\n";
        for (file, text) in [("turnto/notes/a.toml", &*game), ("turnto/review.toml", review), ("turnto.layout", layout)] {
            contents.push((file.into(), damaged(text.as_bytes(), &damage)));
        }
        let module = open(contents);
        look_at(&module);
        if let Ok(game) = Playthrough::read(module.files().text("turnto/notes/a.toml")) {
            let (session, _) = game.rerun(&module.model().rules());
            prop_assert!(session.history().count() > 0);
        }
    }
}
