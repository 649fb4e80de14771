//! The Maze kind: each rule of its manual, its checks, and its hall of fame.

mod character;
mod commands;
mod fame;
mod fights;
mod levels;
mod module;
mod things;
mod time;

use std::collections::BTreeMap;
use std::path::Path;

use turnto::files::Files;
use turnto::games::maze::KIND;
use turnto::play::{ChoiceRole, Dice, Direction, Fact, Input, Outcome, Session};
use turnto::workspace::{SAMPLES, Workspace};

use crate::support::{Texts, narration};

pub const SAMPLE: &str = "the-sunken-stair";

pub fn sample() -> Workspace {
    let sample = SAMPLES.iter().find(|own| own.folder == SAMPLE).unwrap();
    Workspace::from_files(Path::new(SAMPLE), &KIND, sample.files())
}

/// Four empty rooms with no walls between them, and a character with no dice to roll.
const ARENA: &str = r#"
title = "Arena"
columns = 2
rows = 2
loops = 100
monsters = 0
things = 0
finds.gold = 100
character.attribute = 10
character.hit_points = 20
combat.bare_hands = 2
combat.dexterity_per_strike = 10
combat.spell_step = 100
time.arrivals = 1000000
"#;
const ALIGNMENTS: &str = r#"alignment = [
    { name = "still", colour = "white", wanders = 0, when_struck = "evil" },
    { name = "evil", attacks = 100, hunts = 100 },
    { name = "greedy", takes = 100, hunts = 100, wanders = 0 },
    { name = "thieving", robs = 100, hunts = 100 },
]"#;

/// The arena with these files. Lines for `maze.toml` replace those with the same key.
pub fn arena(texts: Texts) -> Workspace {
    let mut files: BTreeMap<_, _> = [
        ("classes.toml", "class = [{ name = 'Plain', mana = 10, hit_point_gain = 5 }]"),
        ("alignments.toml", ALIGNMENTS),
    ]
    .iter()
    .chain(texts)
    .map(|&(name, text)| (name.to_owned(), text.to_owned()))
    .collect();
    let own = files.remove("maze.toml").unwrap_or_default();
    let lines = ARENA.lines().chain(own.lines());
    let settings: BTreeMap<_, _> = lines.map(|line| (line.split(" =").next(), line)).collect();
    let settings: Vec<_> = settings.into_values().collect();
    files.insert("maze.toml".into(), settings.join("\n"));
    let files = files.into_iter().map(|(name, text)| (name, text.into()));
    let workspace =
        Workspace::from_files(Path::new("arena"), &KIND, Files::from_bytes(files.collect()));
    let is_misread = |code| ["syntax", "bad-value", "unknown-key", "unknown-name"].contains(&code);
    let misread: Vec<_> = workspace.open_problems().filter(|p| is_misread(p.code.name)).collect();
    assert!(misread.is_empty(), "{misread:#?}");
    workspace
}

/// A monster called Imp that is always hit, and always hits for 3 on every second tick.
fn imp(alignment: &str, more: &str) -> String {
    let usual = ["hit_points = 100", "damage = 3", "attack = 1000", "defence = -1000", "pace = 2"];
    let usual = usual.into_iter().filter(|line| !more.contains(line.split('=').next().unwrap()));
    let usual: Vec<_> = usual.collect();
    format!("[[monster]]\nname = 'Imp'\nalignment = '{alignment}'\n{more}\n{}\n", usual.join("\n"))
}

struct Game(Session);

impl Game {
    fn at_gate(workspace: &Workspace, start: &str, seed: u64) -> Self {
        let start = Some(start).filter(|start| !start.is_empty());
        Self(Session::new(&workspace.model().rules(), start, Dice::seeded(seed)))
    }

    fn of_class(workspace: &Workspace, class: &str, start: &str, seed: u64) -> Self {
        let mut game = Self::at_gate(workspace, start, seed);
        game.pick("Choose a class");
        game.pick(class);
        game
    }

    fn new(workspace: &Workspace, start: &str) -> Self {
        Self::of_class(workspace, "Plain", start, 1)
    }

    fn labels(&self) -> Vec<&str> {
        self.0.frame().choices.iter().map(|own| &*own.label).collect()
    }

    /// The entries of the menu that is open.
    fn menu(&self) -> Vec<&str> {
        let labels = self.labels();
        let end = labels.iter().position(|label| *label == "Never mind");
        labels[..end.unwrap_or(0)].to_vec()
    }

    #[track_caller]
    fn pick(&mut self, label: &str) -> String {
        let Some(choice) = self.labels().iter().position(|own| *own == label) else {
            panic!("no {label} among {:?}", self.labels());
        };
        self.0.choose(choice.into()).unwrap();
        narration(&self.0)
    }

    /// Types commands, which semicolons part, and gives all that was told.
    #[track_caller]
    fn say(&mut self, lines: &str) -> String {
        let mut told = String::new();
        for line in lines.split(';') {
            let choice = self.0.frame().choice_for(ChoiceRole::Command).unwrap();
            let answer = Some(line.into());
            self.0.choose(Input { choice, answer }).unwrap();
            told += &narration(&self.0);
        }
        told
    }

    fn wait(&mut self, ticks: usize) -> String {
        let choice = self.0.frame().choice_for(ChoiceRole::Tick).unwrap();
        let answer = Some(ticks.to_string());
        self.0.choose(Input { choice, answer }).unwrap();
        narration(&self.0)
    }

    /// Takes one step, whichever way is open.
    fn step(&mut self) -> String {
        let map = &self.0.frame().grid.as_ref().unwrap().rows;
        let at = |(y, row): (usize, &Vec<turnto::play::Glyph>)| {
            Some((row.iter().position(|glyph| glyph.symbol == '@')?, y))
        };
        let (x, y) = map.iter().enumerate().find_map(at).unwrap();
        let is_open = |way: &Direction| {
            let (across, down) = way.step();
            map[(y as i32 + down) as usize][(x as i32 + across) as usize].symbol != '█'
        };
        self.say(Direction::ALL.into_iter().find(is_open).unwrap().name())
    }

    fn set(&mut self, number: &str, is: i32) {
        let number = number.into();
        self.0.amend(vec![Fact::Number { number, is }]);
    }

    #[track_caller]
    fn get(&self, name: &str) -> i32 {
        let own = |fact| match fact {
            Fact::Number { number, is } if number == name => Some(is),
            _ => None,
        };
        let mut counters = self.0.frame().sheet.counters.iter();
        let counter = counters.find(|own| own.0 == name).map(|own| own.1);
        self.0.facts().into_iter().find_map(own).or(counter).unwrap()
    }

    fn items(&self) -> String {
        self.0.frame().sheet.items.join(", ")
    }

    fn place(&self) -> &str {
        &self.0.frame().place
    }

    fn outcome(&self) -> Outcome {
        self.0.frame().outcome
    }
}

#[track_caller]
fn has(text: impl AsRef<str>, words: &str) {
    assert!(text.as_ref().contains(words), "no {words:?} in:\n{}", text.as_ref());
}
