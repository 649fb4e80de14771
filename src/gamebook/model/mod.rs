//! A whole gamebook, derived from its files and kept up with them.

mod common;
mod jottings;
mod naming;
mod outlining;
mod publishing;
mod scene;
mod sums;

pub(crate) use naming::{SceneNameError, check_scene_name, scene_name_for};
pub(crate) use scene::{APPENDIX, INTRODUCTION, Part, Scene};

pub use jottings::{Jotting, Jottings};
pub use publishing::{Captioning, Matter, Placing, Publishing};

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::format::{Action, Entry, Event, Fault, Mention, Player, Results, Role, Rule, Settings};
use super::wording::Wording;
use crate::files::Files;
use crate::kind::review::{self, Review};
use crate::kind::sidecar::{Sidecar, Stored};
use crate::kind::{Chapters, Outline};
use crate::parallel;
use crate::text::{Typography, fold, natural_order, same_name};
pub(crate) use common::Common;
use outlining::{Changes, Learned};
use sums::Sums;

/// The file in which something stands.
#[derive(Clone, Copy, Debug)]
pub enum Origin<'a> {
    Common(&'static str),
    Scene(&'a Scene, Part),
}

impl Origin<'_> {
    pub fn file(self) -> String {
        match self {
            Self::Common(file) => file.to_owned(),
            Self::Scene(scene, part) => scene.file(part),
        }
    }
}

/// Cheap to clone, so that a background job can have its own.
#[derive(Clone, Debug)]
pub struct Book {
    pub common: Arc<Common>,
    pub review: Arc<Review>,
    pub jottings: Arc<Sidecar<Jottings>>,
    pub publishing: Arc<Sidecar<Publishing>>,
    /// In the order of the outline's nodes.
    scenes: Arc<Vec<Arc<Scene>>>,
    words: usize,
    /// The scenes whose links the outline does not show yet.
    undrawn: FxHashSet<usize>,
    learned: Arc<Learned>,
    sums: Arc<Sums>,
    outline: Arc<Outline>,
    chapters: Arc<Chapters>,
}

impl Book {
    pub fn read(files: &Files) -> Self {
        let common = Arc::new(Common::read(files));
        let names = scene_names(files.iter().map(|(name, _)| name));
        let read = |name| Scene::read(name, files, &common);
        let mut scenes: Vec<_> = parallel::filter_map(names, read);
        scenes.sort_unstable_by(|a, b| natural_order(&a.name, &b.name));
        let review = Arc::new(Review::read(files));
        let mut book = Self {
            common,
            review,
            jottings: Sidecar::read(files).into(),
            publishing: Sidecar::read(files).into(),
            chapters: Arc::default(),
            words: scenes.iter().map(|scene| scene.word_count()).sum(),
            undrawn: FxHashSet::default(),
            scenes: scenes.into(),
            learned: Arc::default(),
            sums: Arc::default(),
            outline: Arc::default(),
        };
        book.redraw(&Changes { scenes: true, ..Changes::default() });
        book
    }

    pub fn scenes(&self) -> &[Arc<Scene>] {
        &self.scenes
    }

    pub fn scene(&self, name: &str) -> Option<&Arc<Scene>> {
        self.scenes.get(self.outline.find(name)?)
    }

    /// The scenes that a scene names or can be learned to lead to, missing ones included.
    pub(crate) fn linked<'a>(&'a self, scene: &'a Scene) -> Vec<&'a str> {
        let written = scene.mentions().filter(|(_, m)| m.role.is_scene());
        let nodes = self.outline.find(&scene.name).map(|node| self.outline.graph.successors(node));
        let reached = nodes.into_iter().flatten().map(|&to| self.outline.name(to));
        let mut seen = FxHashSet::default();
        let all = reached.chain(written.map(|(_, m)| m.name.as_str()));
        all.filter(|name| seen.insert(fold(name))).collect()
    }

    /// The built-in wording, with the module's own.
    pub(crate) fn wording(&self) -> &Wording {
        &self.common.recogniser.wording
    }

    pub fn settings(&self) -> &Settings {
        &self.common.settings.value
    }

    pub fn player(&self) -> &Player {
        &self.common.player.value
    }

    pub fn good_rules(&self) -> impl Iterator<Item = &Rule> {
        self.common.rules.value.iter().filter_map(Entry::good)
    }

    pub(crate) fn counters(&self) -> impl Iterator<Item = &str> {
        self.good_rules().filter_map(Rule::counter)
    }

    /// The name of each sort of items, with its limit and its members.
    pub(crate) fn sorts(&self) -> impl Iterator<Item = (&str, Option<i32>, &[String])> {
        self.good_rules().filter_map(|rule| match rule {
            Rule::Sort { name, most, members } => Some((&**name, *most, &members[..])),
            _ => None,
        })
    }

    /// Whether the book declares a statistic, a counter, a sort or a counted item of this name.
    pub(crate) fn declares_quantity(&self, name: &str) -> bool {
        let mut own = self.counters().chain(self.sorts().map(|(sort, ..)| sort));
        self.player().statistic(name).is_some()
            || self.common.vocabulary.counts(name)
            || own.any(|own| same_name(own, name))
    }

    /// Whether the name is `kept`, one of the engine's own, and the book has not taken it.
    pub(crate) fn means(&self, name: &str, kept: &str) -> bool {
        same_name(name, kept) && !self.declares_quantity(name)
    }

    /// The title of the choice among whose options this codeword is marked, such as "Skills".
    pub(crate) fn chosen_as(&self, word: &str) -> Option<&str> {
        let mut title = None;
        self.good_rules().find_map(|rule| match rule {
            Rule::Choose { title: own, .. } => {
                title = Some(&**own);
                None
            }
            Rule::Option { event, .. } => title.filter(|_| {
                event
                    .actions
                    .iter()
                    .any(|own| matches!(own, Action::Mark(own) if same_name(own, word)))
            }),
            _ => None,
        })
    }

    /// The table by which fights against foes with a skill are fought, if the book has one.
    pub fn results(&self) -> Option<&Results> {
        Some(&self.common.results.value).filter(|table| table.is_present())
    }

    /// Every event in the book.
    pub(crate) fn events(&self) -> impl Iterator<Item = &Event> {
        self.standing_events().chain(self.scenes.iter().flat_map(|scene| scene.all_events()))
    }

    /// The scenes that a scene leads to by a sum, whose numbers therefore matter. They may be missing.
    pub(crate) fn reckoned(&self, scene: &Scene) -> impl Iterator<Item = String> {
        scene
            .played_mentions()
            .flat_map(|mention| self.sums.numbers(scene, mention))
            .map(|number| number.to_string())
    }

    /// The names in the three lists of things. One that is in two lists comes twice.
    pub(crate) fn declared_items(&self) -> impl Iterator<Item = &str> {
        let mentions = self.common.findings().into_iter().flat_map(|(_, found)| found.0);
        mentions.filter(|m| m.role == Role::ItemDeclared).map(|m| m.name.as_str())
    }

    /// Every use of every name, with the common files first.
    pub fn mentions(&self) -> impl Iterator<Item = (Origin<'_>, &Mention)> {
        let common = self.common.findings().into_iter();
        let common =
            common.flat_map(|(file, found)| found.0.iter().map(move |m| (Origin::Common(file), m)));
        let scenes = self.scenes.iter().flat_map(|scene| {
            scene.mentions().map(|(part, mention)| (Origin::Scene(scene, part), mention))
        });
        common.chain(scenes)
    }

    pub fn faults(&self) -> impl Iterator<Item = (Origin<'_>, &Fault)> {
        let common = self.common.findings().into_iter();
        let common =
            common.flat_map(|(file, found)| found.1.iter().map(move |f| (Origin::Common(file), f)));
        let scenes = self.scenes.iter().flat_map(|scene| {
            scene.faults().map(|(part, fault)| (Origin::Scene(scene, part), fault))
        });
        common.chain(scenes)
    }

    /// The events of the rules for the whole book.
    pub(crate) fn standing_events(&self) -> impl Iterator<Item = &Event> {
        self.good_rules().filter_map(Rule::event)
    }

    /// The scenes that each reference can be learned to lead to, by its folded name.
    pub fn learned(&self) -> &Learned {
        &self.learned
    }

    pub(crate) fn outline(&self) -> &Arc<Outline> {
        &self.outline
    }

    pub fn chapters(&self) -> &Arc<Chapters> {
        &self.chapters
    }

    /// Chapters that open where every route to a win must pass.
    pub fn proposed_chapters(&self) -> Chapters {
        let wins =
            (0..self.scenes.len()).filter(|&node| self.scenes[node].mentions_any(Role::Victory));
        Chapters::propose(&self.outline, &wins.collect::<Vec<_>>())
    }

    /// The scene's title, which may be empty.
    pub(crate) fn title_of(&self, scene: &str) -> &str {
        self.jottings.value.get(scene).map_or("", |own| &own.title)
    }

    pub(crate) fn word_count(&self) -> usize {
        self.words
    }

    pub(crate) fn typography(&self) -> Typography {
        self.settings().markup.typography(&self.settings().language)
    }

    /// Whether a scene is only the pages before or after the story, as an import makes them. Such a
    /// scene gets no number.
    pub(crate) fn is_matter(&self, scene: &Scene) -> bool {
        let comes_from_story = || {
            let sources = self
                .outline
                .find(&scene.name)
                .into_iter()
                .flat_map(|node| self.outline.graph.predecessors(node));
            sources.filter_map(|&node| self.scenes.get(node)).any(|own| !own.explains_rules())
        };
        scene.explains_rules()
            && !scene.is_fight()
            && scene.actions().all(|own| matches!(own, Action::Picture(_)))
            && !comes_from_story()
    }

    /// The node at which the numbered sections start.
    pub(crate) fn story_start(&self) -> Option<usize> {
        let is_story =
            |node: &usize| self.scenes.get(*node).is_none_or(|scene| !self.is_matter(scene));
        let start = self.outline.start?;
        [start].iter().chain(self.outline.graph.successors(start)).copied().find(is_story)
    }

    /// Reads again the files that changed.
    pub(crate) fn update(&mut self, files: &Files, changed: &[String]) {
        self.update_but_for_links(files, changed);
        self.draw_links();
    }

    pub(crate) fn has_undrawn_links(&self) -> bool {
        !self.undrawn.is_empty()
    }

    pub(crate) fn draw_links(&mut self) {
        let links = std::mem::take(&mut self.undrawn);
        self.redraw(&Changes { links, ..Changes::default() });
    }

    /// Takes what `draw_links` gave a copy of this book, and leaves it what was here.
    pub(crate) fn swap_drawing(&mut self, drawn: &mut Self) {
        std::mem::swap(&mut self.outline, &mut drawn.outline);
        std::mem::swap(&mut self.chapters, &mut drawn.chapters);
        self.undrawn.clear();
    }

    /// Where only links have changed, the outline waits for `draw_links`.
    pub(crate) fn update_but_for_links(&mut self, files: &Files, changed: &[String]) {
        let has_changed =
            |wanted: &str| changed.iter().any(|file| file.eq_ignore_ascii_case(wanted));
        if has_changed(review::FILE) {
            self.review = Arc::new(Review::read(files));
        }
        if has_changed(Jottings::FILE) {
            self.jottings = Sidecar::read(files).into();
        }
        if has_changed(Publishing::FILE) {
            self.publishing = Sidecar::read(files).into();
        }
        let is_common = |file: &String| {
            Part::of(file).is_none()
                && Matter::of(file).is_none()
                && !file.eq_ignore_ascii_case(Jottings::FILE)
        };
        let mut changes = Changes {
            common: changed.iter().any(is_common),
            jottings: has_changed(Jottings::FILE),
            links: std::mem::take(&mut self.undrawn),
            ..Changes::default()
        };
        if changes.common {
            let common = Common::read(files);
            if common.vocabulary != self.common.vocabulary
                || common.recogniser != self.common.recogniser
                || common.settings.value.markup != self.settings().markup
            {
                *self = Self::read(files);
                return;
            }
            self.common = Arc::new(common);
        }
        for name in scene_names(changed.iter().map(String::as_str)) {
            self.reread_scene(name, files, &mut changes);
        }
        if changes.scenes {
            let scenes = Arc::make_mut(&mut self.scenes);
            scenes.retain(|scene| !scene.name.is_empty());
            scenes.sort_by(|a, b| natural_order(&a.name, &b.name));
        }
        changes.lessons |= changes.amounts && self.sums.follows_counters();
        if changes.scenes || changes.common || changes.jottings || changes.lessons {
            self.redraw(&changes);
        } else {
            self.undrawn = changes.links;
        }
    }

    /// Reads a scene again, and notes what that means for the outline.
    fn reread_scene(&mut self, name: &str, files: &Files, changes: &mut Changes) {
        let found = Scene::read(name, files, &self.common);
        let (node, scenes) = (self.outline.find_existing(name), Arc::make_mut(&mut self.scenes));
        self.words += found.as_ref().map_or(0, |own| own.word_count());
        self.words -= node.map_or(0, |node| scenes[node].word_count());
        match (node, found) {
            (Some(node), Some(scene)) => {
                changes.note(node, &scenes[node], &scene);
                scenes[node] = scene;
            }
            (Some(node), None) => {
                // It is taken out later, as the other scenes must keep their nodes until then.
                Arc::make_mut(&mut scenes[node]).name.clear();
                changes.scenes = true;
            }
            (None, found) => {
                changes.scenes |= found.is_some();
                scenes.extend(found);
            }
        }
    }

    fn redraw(&mut self, changes: &Changes) {
        let (mut is_whole, before) = (changes.scenes, self.outline.clone());
        if changes.scenes || changes.common || changes.lessons {
            let learned = outlining::learned(self);
            let sums = outlining::sums(self);
            is_whole |= learned != *self.learned || sums != *self.sums;
            (self.learned, self.sums) = (Arc::new(learned), Arc::new(sums));
        }
        if is_whole || changes.common || !changes.links.is_empty() {
            let outline = outlining::draw(self, (!is_whole).then_some(&changes.links));
            // An unchanged outline keeps its identity, which tells the map that nothing moved.
            if outline != *self.outline {
                self.outline = Arc::new(outline);
            }
        }
        if changes.jottings || !Arc::ptr_eq(&before, &self.outline) {
            let openings = self.jottings.value.iter().filter_map(|(scene, own)| {
                Some((self.outline.find_existing(scene)?, own.chapter.clone()?))
            });
            let chapters = Chapters::new(&self.outline, openings.collect());
            if chapters != *self.chapters {
                self.chapters = Arc::new(chapters);
            }
        }
    }
}

/// The scenes that these files belong to, each once.
fn scene_names<'a>(files: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = FxHashSet::default();
    let stems = files.filter_map(Part::of).map(|(stem, _)| stem);
    stems.filter(|stem| seen.insert(fold(stem))).collect()
}
