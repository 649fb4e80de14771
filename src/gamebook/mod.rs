//! The Dragon Engine gamebook. Its files are read by `format` into a `model`, which the `engine`
//! plays. `wording` recognises rules in prose, `describe` puts rules into words, `edit` and
//! `refactor` change a book, `check` finds its faults, and `solve` works out its odds.

pub mod check;
pub(crate) mod describe;
pub mod edit;
pub mod engine;
pub mod format;
pub mod model;
mod presets;
#[cfg(not(target_family = "wasm"))]
pub mod refactor;
mod routes;
#[cfg(not(target_family = "wasm"))]
pub mod solve;
pub mod wording;

pub(crate) use routes::{Possession, Reached, Routes, Want, ways};

use std::sync::Arc;

use crate::files::{Conventions, Files, SETTINGS, is_editors_file, is_picture};
use crate::kind::{Card, Chapters, CheckOptions, Kind, Model, Outline};
use crate::play::Playable;
use crate::play::playtest::RandomPlay;
use crate::problem::Problem;
use engine::program;
use format::{ARMOR, ARMOUR, ITEMS, PLAYER, RESULTS, RULES, WEAPONS};
use model::{Book, Part, Scene};

pub const KIND: Kind = Kind {
    name: "gamebook",
    title: "Gamebook",
    description: "Numbered scenes with choices, dice and fights.",
    how_to_play: "",
    place: "scene",
    conventions: Conventions { settings: SETTINGS, is_dos: false },
    is_one_file: false,
    claims,
    reveals,
    presets: presets::PRESETS,
    read: |files| Box::new(Book::read(files)),
    play: |files, words| {
        Arc::new(engine::Narrated::new(&Book::read(files), engine::Narration(words)))
    },
};

fn claims(name: &str) -> bool {
    let is = |known: &&str| name.eq_ignore_ascii_case(known);

    Part::of(name).is_some()
        || [PLAYER, ITEMS, WEAPONS, ARMOUR, ARMOR, RULES, RESULTS, SETTINGS].iter().any(is)
        || is_picture(name)
        || is_editors_file(name)
}

/// Windows shortcuts end in `.lnk` too, so those reveal nothing.
fn reveals(name: &str) -> bool {
    Part::of(name).is_some_and(|(_, part)| part != Part::Links)
        || [PLAYER, SETTINGS].iter().any(|known| name.eq_ignore_ascii_case(known))
}

impl Model for Book {
    fn update(&mut self, files: &Files, changed: &[String]) {
        self.update(files, changed);
    }

    fn title(&self) -> Option<&str> {
        Some(self.settings().title.trim()).filter(|title| !title.is_empty())
    }

    fn outline(&self) -> &Arc<Outline> {
        self.outline()
    }

    fn chapters(&self) -> Arc<Chapters> {
        self.chapters().clone()
    }

    fn card(&self, node: usize) -> Card {
        let is_start = self.outline().start == Some(node);
        self.scenes()
            .get(node)
            .map(|scene| describe::card(self, scene, is_start))
            .unwrap_or_default()
    }

    fn link_label(&self, from: usize, to: usize) -> String {
        let label = |scene: &Arc<Scene>| describe::link_label(scene, self.outline().name(to));
        self.scenes().get(from).map(label).unwrap_or_default()
    }

    fn check(&self, files: &Files, options: CheckOptions) -> Vec<Problem> {
        check::run(self, files, options)
    }

    fn random_play(&self) -> Arc<dyn RandomPlay> {
        Arc::new(program::Program::new(self))
    }

    fn bears_on_play(&self, file: &str) -> bool {
        Part::of(file).map_or_else(
            || !file.contains('/') && !is_picture(file),
            |(_, part)| part != Part::Text,
        )
    }

    fn rules(&self) -> Arc<dyn Playable> {
        Arc::new(engine::Narrated::new(self, engine::Narration::default()))
    }
}
