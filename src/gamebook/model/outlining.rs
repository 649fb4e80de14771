//! Drawing a book's outline, and telling how much of it an edit has changed.

use rustc_hash::{FxHashMap, FxHashSet};

use super::sums::Sums;
use super::{Book, Scene};
use crate::gamebook::format::{Action, Event, Role, Rule};
use crate::graph::Digraph;
use crate::kind::Outline;
use crate::text::{fold, same_name};

pub(crate) type Learned = FxHashMap<String, Vec<String>>;

/// What an edit has changed, of the things that shape the outline.
#[derive(Default)]
pub(super) struct Changes {
    /// Which scenes there are.
    pub scenes: bool,
    /// A file that belongs to no scene.
    pub common: bool,
    pub jottings: bool,
    /// The references that some scene teaches.
    pub lessons: bool,
    /// What some event does, which may be to change a counter that is followed.
    pub amounts: bool,
    /// The nodes that lead somewhere else now.
    pub links: FxHashSet<usize>,
}

impl Changes {
    pub(crate) fn note(&mut self, node: usize, old: &Scene, new: &Scene) {
        self.scenes |= old.name != new.name;
        self.lessons |= !lessons(old.all_events()).eq(lessons(new.all_events()));
        self.amounts |= !old.actions().eq(new.actions());
        let sums =
            |scene| Scene::actions(scene).filter(|own| matches!(own, Action::LearnOffset { .. }));
        self.lessons |= !sums(old).eq(sums(new)) || new.mentions_any(Role::QuantityFollowed);
        if !ways_on(old).eq(ways_on(new)) {
            self.links.insert(node);
        }
    }
}

/// Each reference that is taught, with its scene.
fn lessons<'a>(
    events: impl Iterator<Item = &'a Event>,
) -> impl Iterator<Item = (&'a str, &'a str)> {
    let actions = events.flat_map(|event| &event.actions);
    actions.filter_map(|action| match action {
        Action::Learn { reference, scene } => Some((&**reference, &**scene)),
        _ => None,
    })
}

/// The scenes and the references that a scene leads on to.
fn ways_on(scene: &Scene) -> impl Iterator<Item = (Role, &str)> {
    let all = scene.played_mentions().map(|m| (m.role, &*m.name));
    all.filter(|(role, _)| {
        matches!(role, Role::Scene | Role::ReferenceFollowed | Role::QuantityFollowed)
    })
}

pub(super) fn learned(book: &Book) -> Learned {
    let mut learned = Learned::default();
    for (reference, scene) in lessons(book.events()) {
        let scenes = learned.entry(fold(reference).into_owned()).or_default();
        scenes.push(scene.to_owned());
    }
    learned
}

pub(super) fn sums(book: &Book) -> Sums {
    let is_followed = |counter: &str| {
        book.mentions()
            .any(|(_, own)| own.role == Role::QuantityFollowed && same_name(&own.name, counter))
    };
    let followed = book.good_rules().filter_map(|rule| match rule {
        Rule::Counter { name, start, .. } if is_followed(name) => Some((&**name, *start)),
        _ => None,
    });
    Sums::of(
        book.events().flat_map(|event| &event.actions).collect::<Vec<_>>().into_iter(),
        followed,
    )
}

/// Given the only nodes whose links have changed, it takes the rest from the book's last outline.
pub(super) fn draw(book: &Book, only: Option<&FxHashSet<usize>>) -> Outline {
    let (old, learned) = (book.outline(), book.learned());
    let mut outline = match only {
        Some(_) => old.without_links(),
        None => Outline::new(book.scenes().iter().map(|own| own.name.clone()).collect()),
    };
    let mut edges = Vec::new();
    for (node, scene) in book.scenes().iter().enumerate() {
        let known = old.graph.successors(node);
        // Missing scenes are numbered and spelt as they are met, so links to them are read again.
        if only.is_some_and(|only| !only.contains(&node))
            && !known.iter().any(|&to| old.is_missing(to))
        {
            edges.extend(known.iter().map(|&to| (node, to)));
            continue;
        }
        let mut link = |to: &str| edges.push((node, outline.find_or_add(to)));
        for (role, name) in ways_on(scene) {
            match role {
                Role::Scene => link(name),
                Role::QuantityFollowed => {}
                _ => (learned.get(&*fold(name)).into_iter().flatten()).for_each(|to| link(to)),
            }
        }
        edges.extend(
            book.reckoned(scene).filter_map(|to| Some((node, outline.find_existing(&to)?))),
        );
    }
    let by_rule = (book.common.rules.mentions.iter()).filter(|m| m.role.is_scene());
    let unwritten = book.review.unwritten.iter().map(|name| &**name);
    for name in by_rule.map(|m| &*m.name).chain(unwritten).filter(|name| !name.is_empty()) {
        outline.find_or_add(name);
    }
    outline.start = Some(outline.find_or_add(&book.settings().start));
    outline.graph = Digraph::new(outline.names().len(), edges);
    outline
}
