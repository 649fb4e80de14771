//! The ladder: a climb through levels of monsters, read from Death Masters' resource files.

mod balance;
mod check;
mod edit;
mod engine;
pub(crate) mod format;
mod graph;
mod model;
mod preset;
mod preview;
mod rules;
pub(crate) mod translation;

pub use model::{ADD_LEVEL, REMOVE_LEVEL};
pub(crate) use model::{Ladder, MESSAGE_TABLE};

use std::sync::Arc;

use crate::files::{Conventions, Files, is_editors_file};
use crate::kind::records::{Changed, Request, Table};
use crate::kind::{Card, CheckOptions, Kind, Model, Outline};
use crate::play::playtest::RandomPlay;
use crate::play::{Balance, Playable, Screen, Simulation};
use crate::problem::Problem;
use engine::Game;
use format::{ANS, LISTS, MESSAGES, MONSTER, MONSTERS, ORIGINAL, RIP, TRIVIA, stem};
use graph::Node;

pub const KIND: Kind = Kind {
    name: "ladder",
    title: "Ladder",
    description: "Death Masters: levels of armed monsters, an armoury and trivia.",
    how_to_play: "Fight your way down, level by level. Beat a level's monsters to earn coins, buy better equipment, and face the master when you are strong enough.\nWhere the sheet counts days, each has only so many fights, and the dead rise the next morning without their purse. Hand over to let others play too, and meet them in the pub.\nClick a choice, or press the key beside it.",
    place: "level",
    conventions: Conventions { settings: rules::FILE, is_dos: true },
    is_one_file: false,
    claims,
    reveals,
    presets: preset::PRESETS,
    read: |files| Box::new(Ladder::read(files)),
    play: |files, _| Ladder::read(files).rules(),
};

fn claims(name: &str) -> bool {
    reveals(name)
        || name.eq_ignore_ascii_case(ORIGINAL)
        || [ANS, RIP].iter().any(|end| stem(name, end).is_some())
        || is_editors_file(name)
}

fn reveals(name: &str) -> bool {
    let lists = LISTS.iter().map(|list| list.file);
    let mut known = lists.chain([MONSTERS, MONSTER, TRIVIA, MESSAGES, rules::FILE]);
    known.any(|file| name.eq_ignore_ascii_case(file))
}

impl Model for Ladder {
    fn update(&mut self, files: &Files, changed: &[String]) {
        self.reread(files, changed);
    }

    fn title(&self) -> Option<&str> {
        let title = self.settings.single(rules::RULES).text("title").trim();
        (!title.is_empty()).then_some(title)
    }

    fn outline(&self) -> &Arc<Outline> {
        &self.graph.outline
    }

    fn card(&self, node: usize) -> Card {
        let node = self.graph.nodes.get(node);
        node.map(|&node| preview::card(self, node)).unwrap_or_default()
    }

    fn link_label(&self, from: usize, to: usize) -> String {
        match (self.graph.nodes.get(from), self.graph.nodes.get(to)) {
            (Some(Node::Level(_)), Some(Node::Level(_))) => "down".into(),
            (_, Some(Node::Item(gear, _))) => gear.list().noun.into(),
            _ => String::new(),
        }
    }

    fn check(&self, files: &Files, options: CheckOptions) -> Vec<Problem> {
        check::check(self, files, options)
    }

    fn rules(&self) -> Arc<dyn Playable> {
        Arc::new(Simulation(Game::new(self).into()))
    }

    fn random_play(&self) -> Arc<dyn RandomPlay> {
        Arc::new(Simulation(Game::new(self).into()))
    }

    fn tables(&self) -> &[Table] {
        &self.tables
    }

    fn change(&self, files: &Files, table: &Table, request: &Request) -> Result<Changed, String> {
        let subject = self.subject(table).ok_or("A ladder has no such table.")?;
        edit::change(self, files, subject, request)
    }

    fn preview(&self, _: &Files, table: &Table, record: usize) -> Option<Screen> {
        preview::record(self, self.subject(table)?, record)
    }

    fn balance(&self) -> Option<Arc<dyn Balance>> {
        Some(Arc::new(Game::new(self)))
    }
}
