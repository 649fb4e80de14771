//! All that is derived from a ladder's files.

mod tables;

pub use tables::{ADD_LEVEL, REMOVE_LEVEL};
pub(crate) use tables::{FIRST_HAND, FIRST_WRONG, MESSAGE_TABLE, QUESTION_FIELD, Subject};

use std::sync::Arc;

use super::format::{
    ANS, Dungeon, Gear, LISTS, MESSAGES, MONSTER, MONSTERS, ORIGINAL, RecordLines, TRIVIA, Trivia,
    names, rows, stem,
};
use super::graph::{Graph, Node};
use super::rules::{self, Rules};
use super::translation::Message;
use crate::files::Files;
use crate::kind::records::Table;
use crate::kind::records::toml::Database;
use crate::text::{Document, natural_order};
use tables::SUBJECTS;

/// An `.ANS` file.
#[derive(Clone, Debug)]
pub(super) struct Picture {
    pub file: String,
    pub stem: String,
    pub document: Document,
}

pub(crate) struct Ladder {
    /// In the order of [`LISTS`].
    pub(super) lists: [Arc<[RecordLines]>; 5],
    pub(super) monster_file: &'static str,
    pub(super) dungeon: Arc<Dungeon>,
    pub(super) trivia: Arc<Trivia>,
    pub(super) messages: Arc<[RecordLines]>,
    pub(super) original: Vec<RecordLines>,
    pub(super) screens: Vec<Picture>,
    pub(super) settings: Database,
    pub(super) rules: Rules,
    pub(super) graph: Arc<Graph>,

    /// In the order of [`SUBJECTS`].
    pub(super) tables: Vec<Table>,
}

fn screens(files: &Files) -> Vec<Picture> {
    let picture = |(file, document): (&str, &Document)| {
        Some(Picture {
            stem: stem(file, ANS)?.into(),
            file: file.into(),
            document: document.clone(),
        })
    };
    let mut screens: Vec<_> = files.iter().filter_map(picture).collect();
    screens.sort_by(|a, b| natural_order(&a.stem, &b.stem));
    screens
}

impl Ladder {
    pub(crate) fn read(files: &Files) -> Self {
        let settings = Database::read(&rules::SCHEMA, files);
        let mut ladder = Self {
            lists: Default::default(),
            monster_file: MONSTERS,
            dungeon: Arc::default(),
            trivia: Arc::default(),
            messages: Arc::default(),
            original: Vec::new(),
            screens: Vec::new(),
            rules: Rules::read(&settings),
            settings,
            graph: Arc::default(),

            tables: vec![Table::default(); SUBJECTS.len()],
        };
        let others = [MONSTERS, TRIVIA, MESSAGES, ORIGINAL];
        let all = LISTS.iter().map(|list| list.file).chain(others);
        ladder.reread(files, &all.map(str::to_owned).collect::<Vec<_>>());
        ladder
    }

    /// Reads again the files that changed.
    pub(super) fn reread(&mut self, files: &Files, changed: &[String]) {
        changed.iter().for_each(|file| self.read_file(files, file));
        self.screens = screens(files);
        let mut graph = Graph::new(&self.dungeon, &self.lists);
        // The same outline spares the map a new layout.
        if graph.outline == self.graph.outline {
            graph.outline = self.graph.outline.clone();
        }
        self.graph = graph.into();
        for (place, subject) in SUBJECTS.into_iter().enumerate() {
            if changed.iter().any(|file| subject.follows(file)) {
                let mut table = subject.table(self);
                table.file = files.spelling(&table.file).to_owned();
                self.tables[place] = table;
            }
        }
        self.tie_records_to_map();
    }

    fn read_file(&mut self, files: &Files, file: &str) {
        let (is, text) = (|own: &str| own.eq_ignore_ascii_case(file), files.text(file));
        if let Some(list) = LISTS.iter().position(|list| is(list.file)) {
            self.lists[list] = names(text).into();
        } else if is(MONSTERS) || is(MONSTER) {
            let is_singular = files.get(MONSTERS).is_none() && files.get(MONSTER).is_some();
            self.monster_file = if is_singular { MONSTER } else { MONSTERS };
            self.dungeon = Dungeon::read(files.text(self.monster_file)).into();
        } else if is(TRIVIA) {
            self.trivia = Trivia::read(text).into();
        } else if is(MESSAGES) {
            self.messages = rows(text).map(RecordLines::from).collect();
        } else if is(ORIGINAL) {
            self.original = rows(text).map(RecordLines::from).collect();
        } else if is(rules::FILE) {
            self.settings = Database::read(&rules::SCHEMA, files);
            self.rules = Rules::read(&self.settings);
        }
    }

    /// Gives each item's record its card, and leaves the settings with none.
    fn tie_records_to_map(&mut self) {
        let others = self.tables[1..].iter_mut().flat_map(|table| &mut table.records);
        others.for_each(|record| record.node = None);
        for (node, name) in self.graph.nodes.iter().zip(self.graph.outline.names()) {
            if let Node::Item(gear, number) = *node {
                self.tables[1 + gear as usize].records[number].node = Some(name.clone());
            }
        }
    }

    pub(super) fn subject(&self, table: &Table) -> Option<Subject> {
        let place = self.tables.iter().position(|own| own.name == table.name)?;
        Some(SUBJECTS[place])
    }

    pub(super) fn gear(&self, gear: Gear) -> &[RecordLines] {
        &self.lists[gear as usize]
    }

    /// Counts from 0.
    pub(crate) fn message(&self, index: usize) -> Option<Message<'_>> {
        Some(Message {
            own: self.messages.get(index)?,
            original: self.original.get(index).map(|line| line.text.as_str()),
            is_last: index + 1 == self.messages.len(),
        })
    }

    pub(crate) fn messages(&self) -> impl Iterator<Item = Message<'_>> {
        (0..self.messages.len()).filter_map(|index| self.message(index))
    }
}
