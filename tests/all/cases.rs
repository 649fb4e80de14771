//! The modules in `tests/cases`, whose right answers come from another implementation.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};
use turnto::gamebook::engine::program::Program;
use turnto::gamebook::solve::{Options, solve};
use turnto::play::Session;

use crate::solver::{assert_wins, solved, within};
use crate::support::{ABSENT, play, problems, workspace};

#[derive(Deserialize)]
struct Module {
    files: BTreeMap<String, String>,
    #[serde(default)]
    plays: Vec<Game>,
    #[serde(default)]
    cases: Vec<Case>,
}

#[derive(Deserialize)]
struct Odds {
    win_probability: f64,
    unreachable: Vec<String>,
    doomed: Vec<String>,
}

#[derive(Deserialize)]
struct Game {
    dice: String,
    choices: String,
    result: Value,
}

#[derive(Deserialize)]
struct Case {
    name: String,
    change: BTreeMap<String, Option<String>>,
    expect: Expected,
}

#[derive(Deserialize)]
struct Expected {
    code: String,
    file: Option<String>,
    line: Option<usize>,
}

impl Module {
    fn load(path: &Path) -> Self {
        serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
    }

    fn texts(&self) -> Vec<(&str, &str)> {
        self.files.iter().map(|(name, text)| (&**name, &**text)).collect()
    }
}

fn result(session: &Session) -> Value {
    let sheet = &session.frame().sheet;
    let mut items: Vec<_> = sheet.items.iter().map(|item| item.to_lowercase()).collect();
    items.sort();
    let stats = sheet
        .statistics
        .iter()
        .map(|s| (s.name.to_lowercase(), json!({"current": s.current, "base": s.base})));
    json!({
        "outcome": session.frame().outcome.name(),
        "path": session.path(),
        "gold": sheet.gold,
        "score": sheet.score,
        "items": items,
        "stats": stats.collect::<Value>(),
    })
}

#[test]
fn every_scripted_game_gives_its_result() {
    let mut played = 0;
    for entry in fs::read_dir("tests/cases/games").unwrap() {
        let path = entry.unwrap().path();
        let module = Module::load(&path);
        let workspace = workspace(&module.texts());
        assert!(!problems(&workspace).iter().any(|p| p.starts_with("syntax")), "{path:?}");
        for game in &module.plays {
            let session = play(&workspace, &game.dice, &game.choices);
            assert_eq!(result(&session), game.result, "{path:?}, choices {}", game.choices);
            played += 1;
        }
    }
    assert!(played > 100);
}

#[test]
fn every_module_has_its_known_odds() {
    for entry in fs::read_dir("tests/cases/games").unwrap() {
        let path = entry.unwrap().path();
        let known: Odds = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        let workspace = workspace(&Module::load(&path).texts());
        let program = Program::new(workspace.book().unwrap());
        let solution = solved(&program);
        let names = |nodes: Vec<usize>| -> Vec<&str> {
            let name = |node| program.outline.name(node);
            nodes.into_iter().map(name).collect()
        };
        assert!(solution.exact && solution.complete, "{path:?}");
        let error = solution.lower - known.win_probability;
        assert!(error.abs() < 1e-9, "{path:?} is out by {error}");
        let unreachable = names(solution.unreachable(&program));
        assert_eq!(unreachable, known.unreachable, "{path:?}");
        assert_eq!(names(solution.doomed(&program)), known.doomed, "{path:?}");
        assert_wins(&workspace, &solution);
    }
}

#[test]
#[cfg_attr(debug_assertions, ignore = "it takes minutes without --release")]
fn a_book_of_printed_size_has_its_known_odds() {
    let workspace = workspace(&Module::load(Path::new("tests/cases/book-290.json")).texts());
    let program = Program::new(workspace.book().unwrap());
    for (character, known) in [(None, 0.647_845_051_33), (Some(vec![27, 7, 6]), 0.663_058_303_36)] {
        let solution = solve(&program, &Options { character, ..within(1 << 30) });
        assert!(solution.exact && (solution.lower - known).abs() < 1e-9);
        assert_wins(&workspace, &solution);
    }
}

#[test]
fn every_change_gives_its_problem_once_and_no_other_error() {
    let module = Module::load(Path::new("tests/cases/problems.json"));
    assert_eq!(problems(&workspace(&module.texts())), [""; 0]);
    assert!(!module.cases.is_empty());
    for Case { name, change, expect } in &module.cases {
        let mut texts = module.texts();
        texts
            .extend(change.iter().map(|(file, text)| (&**file, text.as_deref().unwrap_or(ABSENT))));
        let workspace = workspace(&texts);
        let found: Vec<_> = workspace
            .open_problems()
            .filter(|p| p.is_error() || p.code.name == expect.code)
            .collect();
        let [problem] = found[..] else { panic!("{name}: {found:?}") };
        assert_eq!(problem.code.name, expect.code, "{name}");
        assert!(expect.file.as_ref().is_none_or(|file| *file == problem.file), "{name}");
        assert!(expect.line.is_none() || expect.line == problem.line(), "{name}");
    }
}
