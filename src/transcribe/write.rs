//! Drafts as the files of a module.

use rustc_hash::FxHashSet;

use super::draft::{Draft, DraftScene};
use super::{Counts, Module};
use crate::files::Files;
use crate::gamebook::format::{
    Action, Clause, Entry, Events, Fight, FightRule, Format, ITEMS, Link, Links, RULES, Rule,
    Target, Trial, Vocabulary,
};
use crate::gamebook::model::{Book, Part};
use crate::text::{Edit, Markup, Styled, fold};

pub(crate) fn entries<T>(values: impl IntoIterator<Item = T>) -> Vec<Entry<T>> {
    values.into_iter().map(Entry::Good).collect()
}

/// A new book is in Markdown, and added scenes follow their module.
pub(crate) fn markup_for(into: Module) -> Markup {
    into.map_or(Markup::Markdown, |(book, _)| book.settings().markup)
}

/// `styles` are those of the passage that the scene was made from.
pub(crate) fn scene_files(scene: &DraftScene, styles: &Styled, markup: Markup) -> Vec<Edit> {
    let Draft { events, links, fight, .. } = &scene.draft;
    let events: Events = entries(events.iter().cloned());
    let texts = [
        (Part::Text, Some(markup.write(&styles.lend_to(&scene.prose)) + "\n")),
        (Part::Events, (!events.is_empty()).then(|| events.to_text())),
        (Part::Links, (!links.is_empty()).then(|| links_text(links))),
        (Part::Fight, fight.as_ref().map(Format::to_text)),
    ];
    let file =
        |(part, text): (Part, Option<String>)| Some(Edit::write(part.file(&scene.name), text?));
    texts.into_iter().filter_map(file).collect()
}

/// A description that would read as a rule is put in quotes.
fn links_text(links: &[Link]) -> String {
    let mut links: Links = entries(links.iter().cloned());
    links.write("", &Vocabulary::default()).unwrap_or_else(|| {
        for entry in &mut links {
            if let Entry::Good(Link { description: Some(text), .. }) = entry {
                *text = format!("“{text}”");
            }
        }
        links.to_text()
    })
}

/// The items that the draft names, with repeats.
pub(crate) fn items(draft: &Draft) -> impl Iterator<Item = &str> {
    let links = draft.links.iter().flat_map(|link| {
        link.condition.clauses.iter().chain(link.modifiers.iter().flat_map(|own| &own.when))
    });
    let in_fight = draft.fight.iter().flat_map(Fight::good_rules).flat_map(|rule| match rule {
        FightRule::Adjust { when, .. } => &when[..],
        _ => &[],
    });
    let clauses =
        links.chain(in_fight).chain(draft.all_events().flat_map(|own| &own.condition.clauses));
    let asked = clauses.flat_map(Clause::alternatives).filter_map(|clause| match clause {
        Clause::Item { name, .. } => Some(name.as_str()),
        _ => None,
    });
    let traded = draft.links.iter().filter_map(|link| match &link.trial {
        Trial::Trade { item, .. } => Some(item.as_str()),
        _ => None,
    });
    asked.chain(traded).chain(draft.actions().filter_map(|action| match action {
        Action::Find(name) | Action::Lose(name) => Some(name.as_str()),
        _ => None,
    }))
}

/// The edits that add these to a module's rules.
pub(crate) fn more_rules(rules: &[Rule]) -> impl Iterator<Item = Edit> {
    rules.iter().map(|rule| Edit::Append { file: RULES.into(), line: rule.to_string() })
}

/// The edits that declare those of the items that the module does not have.
pub(crate) fn declarations<'a>(
    items: impl Iterator<Item = &'a str>,
    into: Option<(&Book, &Files)>,
) -> Vec<Edit> {
    let declared = into.iter().flat_map(|(book, _)| book.declared_items());
    let mut known: FxHashSet<_> = declared.map(|name| fold(name).into_owned()).collect();
    let new = items.filter(|name| known.insert(fold(name).into_owned()));
    new.map(|name| Edit::Append { file: ITEMS.into(), line: name.into() }).collect()
}

impl Counts {
    /// Counts a section, given its scene and its helpers.
    pub(super) fn add(&mut self, scenes: &[DraftScene]) {
        let drafts = || scenes.iter().map(|scene| &scene.draft);
        let is_helper = |name: &str| scenes.iter().skip(1).any(|helper| helper.name == name);
        let targets = drafts().flat_map(Draft::targets);
        let linked: FxHashSet<_> =
            targets.filter_map(Target::scene).filter(|name| !is_helper(name)).collect();
        let is_ending = |action: &&Action| matches!(action, Action::Die | Action::Win);
        let throws = |link: &&Link| matches!(link.trial, Trial::Test { .. } | Trial::Roll { .. });
        let actions = || drafts().flat_map(Draft::actions);
        self.sections += 1;
        self.links += linked.len();
        self.tests += drafts().flat_map(|draft| &draft.links).filter(throws).count();
        self.fights += drafts().filter(|draft| draft.fight.is_some()).count();
        self.events += actions()
            .filter(|action| !is_ending(action) && !matches!(action, Action::Goto(_)))
            .count();
        let ends = actions().any(|action| is_ending(&action))
            || drafts().flat_map(Draft::targets).any(|to| matches!(to, Target::Die | Target::Win));
        self.endings += usize::from(ends);
    }
}
