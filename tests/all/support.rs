//! Modules from text, and games and problems as text.

use std::collections::BTreeMap;
use std::path::Path;

use proptest::test_runner::{Config, RngSeed};
use turnto::files::Files;
use turnto::gamebook::KIND;
use turnto::play::{Dice, Input, Note, Session};
use turnto::text::Edit;
use turnto::workspace::{Located, Workspace, locate};

pub type Texts<'a> = &'a [(&'a str, &'a str)];

/// In place of a file's text, leaves the file out.
pub const ABSENT: &str = "<absent>";
/// Vigour 10, Agility 7 and Psi 5, with no dice, and 10 gold.
pub const CLASSIC_PLAYER: &str = "10 0\n7 0\n5 0\n10\n";
pub const OWN_PLAYER: &str = "Skill 8 attack\nStamina 10 life\nLuck 7 luck\ngold 10\n";

/// A module of exactly these files. A later one takes the place of an earlier.
pub fn workspace(texts: Texts) -> Workspace {
    let texts: BTreeMap<_, _> = texts.iter().copied().collect();
    let present = texts.into_iter().filter(|(_, text)| *text != ABSENT);
    let files = Files::from_bytes(present.map(|(name, text)| (name.into(), text.into())).collect());
    Workspace::from_files(Path::new("module"), &KIND, files)
}

/// These files, over a classic player, empty lists and the texts of scenes 1 to 4.
pub fn module(texts: Texts) -> Workspace {
    let base = [
        ("player.dat", CLASSIC_PLAYER),
        ("items.dat", ""),
        ("weapons.dat", "! 0\n"),
        ("1.par", "One"),
        ("2.par", "Two"),
        ("3.par", "Three"),
        ("4.par", "Four"),
    ];
    workspace(&[&base, texts].concat())
}

/// The module at a path on the disk.
pub fn open(path: &Path) -> Workspace {
    match locate(path).unwrap() {
        Located::Module { root, kind, .. } => Workspace::open(&root, kind).unwrap(),
        Located::Library(modules) => panic!("{modules:?} are several"),
    }
}

pub fn edit(workspace: &mut Workspace, edits: Vec<Edit>) {
    workspace.apply(workspace.transaction("Edit", edits)).unwrap();
}

/// Each open problem as `dead-link 2.lnk:2`.
pub fn problems(workspace: &Workspace) -> Vec<String> {
    let line = |p: &turnto::problem::Problem| format!("{} {}", p.code.name, p.place());
    workspace.open_problems().map(line).collect()
}

/// A classic fight in which every roll gives `result`. `exits` are the three scenes and the
/// flight damage.
pub fn table_fight(life: i32, result: &str, exits: &str) -> String {
    format!("Wolf\n{life}\n{}{exits}\n", format!("{result}\n").repeat(11))
}

/// Plays until the choices or the game end. Every die given must be rolled, and no other.
#[track_caller]
pub fn play(workspace: &Workspace, dice: &str, choices: &str) -> Session {
    let entries = |list: &str| {
        list.split(',').filter(|e| !e.is_empty()).map(|e| e.trim().to_owned()).collect::<Vec<_>>()
    };
    let faces: Vec<u8> = entries(dice).iter().map(|face| face.parse().unwrap()).collect();
    let mut dice = Dice::seeded(0);
    dice.force(faces.clone());
    let mut session = Session::new(&workspace.model().rules(), None, dice);
    for entry in entries(choices) {
        let (number, answer) =
            entry.split_once('=').map_or((&*entry, None), |(n, a)| (n, Some(a.into())));
        let choice = number.parse::<usize>().unwrap() - 1;
        let chosen = session.choose(Input { choice, answer });
        assert!(chosen.is_ok(), "{entry} is not on offer in {:?}", session.frame());
    }
    let rolled: Vec<u8> = session.steps().flat_map(|step| step.dice.clone()).collect();
    assert_eq!(rolled, faces, "the dice rolled are not those given");
    session
}

/// Checks facts about a game, written as `outcome=won; path=1 2; Vigour=8/10; items=Rope`.
#[track_caller]
pub fn expect(session: &Session, facts: &str) {
    let found = facts.split("; ").map(|fact| {
        let key = fact.split_once('=').unwrap().0;
        format!("{key}={}", describe(session, key))
    });
    assert_eq!(found.collect::<Vec<_>>().join("; "), facts);
}

fn describe(session: &Session, key: &str) -> String {
    let (frame, sheet) = (session.frame(), &session.frame().sheet);
    let join = |words: Vec<String>| words.join(", ");
    match key {
        "outcome" => frame.outcome.name().into(),
        "path" => session.path().join(" "),
        "choices" => join(frame.choices.iter().map(|choice| choice.label.clone()).collect()),
        "foes" => join(frame.foes.iter().map(|foe| foe.current.to_string()).collect()),
        "items" => join(sheet.items.clone()),
        "marks" => join(sheet.marks.clone()),
        "prompt" => frame.prompt.clone().unwrap_or_default(),
        "counts" => join(sheet.counts.iter().map(|(name, n)| format!("{n} {name}")).collect()),
        "gold" => sheet.gold.to_string(),
        "score" => sheet.score.to_string(),
        _ => match sheet.statistics.iter().find(|statistic| statistic.name == key) {
            Some(statistic) => format!("{}/{}", statistic.current, statistic.base),
            None => sheet.counters.iter().find(|c| c.0 == key).unwrap().1.to_string(),
        },
    }
}

/// What the last step showed, one note a line.
pub fn narration(session: &Session) -> String {
    let line = |note: &Note| match note {
        Note::Entered { prose, .. } => format!("{prose}\n"),
        Note::Picture(text) | Note::Told { text, .. } => {
            format!("{text}\n")
        }
        Note::Screen(screen) => screen.text() + "\n",
    };
    session.now().notes.iter().map(line).collect()
}

/// The same cases on every run. `PROPTEST_CASES` asks for more, and `TURNTO_SEED` for others.
pub fn seeded(cases: u32) -> Config {
    let asked = |name| std::env::var(name).ok()?.parse::<u32>().ok();
    Config {
        cases: asked("PROPTEST_CASES").unwrap_or(cases),
        rng_seed: RngSeed::Fixed(asked("TURNTO_SEED").unwrap_or(1).into()),
        failure_persistence: None,
        ..Config::default()
    }
}

/// The labels of the fixes for the first open problem of this code.
pub fn fixes(workspace: &Workspace, code: &str) -> Vec<String> {
    let problem = workspace.open_problems().find(|problem| problem.code.name == code);
    problem.expect(code).fixes.iter().map(|fix| fix.label.clone()).collect()
}

/// Applies the first fix whose label starts so.
#[track_caller]
pub fn fix(workspace: &mut Workspace, label: &str) {
    let mut all = workspace.open_problems().flat_map(|problem| &problem.fixes);
    let edits = all.find(|fix| fix.label.starts_with(label)).expect(label).edits.clone();
    drop(all);
    edit(workspace, edits);
}
