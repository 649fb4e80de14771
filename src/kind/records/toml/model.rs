//! A whole [`Model`] from a schema, a kind's own checks and its engine.

use std::sync::Arc;

use super::{Database, Schema};
use crate::files::{Files, is_editors_file};
use crate::kind::outline::{Card, Outline};
use crate::kind::records::{Changed, Request, Table};
use crate::kind::{CheckOptions, Model};
use crate::play::playtest::RandomPlay;
use crate::play::{Balance, Engine, Playable, Screen, Simulation};
use crate::problem::Problem;

/// The rules of a kind whose module is TOML tables.
pub trait Ruleset: Engine {
    const SCHEMA: &'static Schema;

    fn compile(database: &Database) -> Self;

    /// What the schema cannot say. Asked only while every file can be read, and a problem is
    /// dropped if its line has one already.
    fn check(&self, database: &Database, files: &Files) -> Vec<Problem>;

    /// How a record will look to the player.
    fn preview(&self, database: &Database, table: &str, record: usize) -> Option<Screen>;

    fn balance(self: Arc<Self>) -> Arc<dyn Balance>;
}

pub struct Module<R> {
    pub database: Database,
    pub rules: Arc<R>,
}

impl<R: Ruleset> Module<R> {
    pub(crate) fn read(files: &Files) -> Self {
        let database = Database::read(R::SCHEMA, files);
        let rules = Arc::new(R::compile(&database));
        Self { database, rules }
    }
}

impl<R: Ruleset> Model for Module<R> {
    fn update(&mut self, files: &Files, changed: &[String]) {
        if !changed.iter().all(|file| is_editors_file(file)) {
            *self = Self::read(files);
        }
    }

    fn title(&self) -> Option<&str> {
        let settings = self.database.entry(R::SCHEMA.tables.first()?.name, 0)?;
        Some(settings.text("title").trim()).filter(|title| !title.is_empty())
    }

    fn outline(&self) -> &Arc<Outline> {
        &self.database.graph.outline
    }

    fn card(&self, node: usize) -> Card {
        self.database.card(node).unwrap_or_default()
    }

    fn link_label(&self, from: usize, to: usize) -> String {
        self.database.link_label(from, to).unwrap_or_default()
    }

    fn check(&self, files: &Files, _: CheckOptions) -> Vec<Problem> {
        let known = &self.database.problems;
        let mut problems = known.clone();
        if !self.tables().iter().any(|table| table.is_damaged) {
            let is_new = |own: &Problem| {
                let mut errors = known.iter().filter(|other| other.is_error());
                !errors.any(|other| other.file == own.file && other.line() == own.line())
            };
            problems.extend(self.rules.check(&self.database, files).into_iter().filter(is_new));
        }
        problems
    }

    fn rules(&self) -> Arc<dyn Playable> {
        Arc::new(Simulation(self.rules.clone()))
    }

    fn random_play(&self) -> Arc<dyn RandomPlay> {
        Arc::new(Simulation(self.rules.clone()))
    }

    fn tables(&self) -> &[Table] {
        &self.database.tables
    }

    fn change(&self, files: &Files, table: &Table, request: &Request) -> Result<Changed, String> {
        self.database.change(files, table.name, request)
    }

    fn preview(&self, _: &Files, table: &Table, record: usize) -> Option<Screen> {
        self.rules.preview(&self.database, table.name, record)
    }

    fn balance(&self) -> Option<Arc<dyn Balance>> {
        Some(self.rules.clone().balance())
    }
}
