//! A quest as the editor sees any module.

use std::sync::Arc;

use super::areas::Areas;
use super::check::check;
use super::engine::{Careful, Dungeon};
use super::format::Part;
use super::tables::{Subject, preview, tables};
use super::{Cell, World, change, is_map, preset};
use crate::files::Files;
use crate::kind::records::{Changed, Request, Table};
use crate::kind::{Card, CheckOptions, Model, Outline};
use crate::play::playtest::RandomPlay;
use crate::play::{Balance, Playable, Screen, Simulation};
use crate::problem::Problem;
use crate::text::Span;

pub struct Quest {
    pub world: Arc<World>,
    title: Option<String>,
    areas: Areas,
    tables: Vec<Table>,
}

impl Quest {
    pub(crate) fn read(files: &Files) -> Self {
        let maps = files.iter().map(|(name, _)| name).filter(|name| is_map(name));
        // Any other map is a stray copy of it, with a longer name.
        Self::of(files, maps.min_by_key(|name| name.len()).unwrap_or(preset::FILE))
    }

    fn of(files: &Files, file: &str) -> Self {
        let world = World::read(files.spelling(file), files.text(file).into());
        let areas = Areas::new(&world);
        Self {
            title: world.setting(Part::Name),
            tables: tables(&world, &areas.outline),
            world: world.into(),
            areas,
        }
    }

    /// The cell that a problem at this place is about, if it is on the grid.
    pub fn cell_at(&self, span: Span) -> Option<Cell> {
        let (plan, grid) = (&self.world.plan, self.world.grid());
        // A gap may lie beyond the end of its line.
        let mut gaps = plan.areas.iter().flat_map(|area| area.gaps.iter().copied());
        (gaps.find(|&gap| grid.span(gap) == Some(span)))
            .or_else(|| grid.cell_at(span))
            .or((span.start == 0).then_some(Cell::new(1, 1)))
    }

    pub fn dungeon(&self) -> Arc<Dungeon> {
        Dungeon::new(self.world.clone(), self.areas.outline.clone()).into()
    }
}

impl Model for Quest {
    fn update(&mut self, files: &Files, changed: &[String]) {
        if changed.iter().any(|file| is_map(file)) {
            let old = std::mem::replace(self, Self::of(files, &self.world.file.clone()));
            if old.areas.outline == self.areas.outline {
                self.areas.outline = old.areas.outline;
            }
        }
    }

    fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    fn outline(&self) -> &Arc<Outline> {
        &self.areas.outline
    }

    fn card(&self, node: usize) -> Card {
        self.areas.cards.get(node).cloned().unwrap_or_default()
    }

    fn link_label(&self, from: usize, to: usize) -> String {
        self.areas.labels.get(&(from, to)).cloned().unwrap_or_default()
    }

    fn check(&self, _: &Files, _: CheckOptions) -> Vec<Problem> {
        check(&self.world)
    }

    fn rules(&self) -> Arc<dyn Playable> {
        Arc::new(Simulation(self.dungeon()))
    }

    fn random_play(&self) -> Arc<dyn RandomPlay> {
        Arc::new(Simulation(self.dungeon()))
    }

    fn tables(&self) -> &[Table] {
        &self.tables
    }

    fn change(&self, _: &Files, table: &Table, request: &Request) -> Result<Changed, String> {
        let subject = Subject::of(table).ok_or("A quest has no such table.")?;
        change::change(&self.world, subject, &request.change)
    }

    fn preview(&self, _: &Files, table: &Table, record: usize) -> Option<Screen> {
        preview(&self.world, Subject::of(table)?, record)
    }

    fn balance(&self) -> Option<Arc<dyn Balance>> {
        Some(Arc::new(Careful(self.dungeon())))
    }
}
