//! For those who type: the rules that a scene's prose gives and its files lack.

use super::draft::{Concern, Draft};
use super::live::LiveScene;
use super::write::{declarations, entries, items, more_rules};
use crate::files::Files;
use crate::gamebook::check;
use crate::gamebook::edit::{add_event, store};
use crate::gamebook::format::{
    Action, Change, Entry, Event, Events, Fight, Format, Link, Links, Role, Rule, Target, Trial,
};
use crate::gamebook::model::{Book, Part, Scene};
use crate::gamebook::wording::capitalised;
use crate::problem::Fix;
use crate::text::{Edit, same_name};

struct Desk<'a> {
    book: &'a Book,
    files: &'a Files,
    scene: &'a Scene,
    /// The rules for the whole book that the scene's would need.
    rules: Vec<Rule>,
}

/// What the scene's prose says that its rules lack, each as a ready fix.
pub fn offers(book: &Book, files: &Files, scene: &str) -> Vec<Fix> {
    let Some(live) = LiveScene::new(book, scene) else { return Vec::new() };
    let (scene, mut scenes) = (live.scene, live.drafted().into_iter());
    let Some(own) = scenes.next() else {
        return Vec::new();
    };
    let helpers: Vec<_> = scenes.map(|helper| Target::Scene(helper.name)).collect();
    let mut rules = own.draft.rules.clone();
    rules.retain(|rule| !live.character.rules.contains(rule));
    let desk = Desk { book, files, scene, rules };
    // Prose that is still being typed leads nowhere yet, which is no sign of an ending.
    let is_unfinished =
        own.concerns.iter().any(|(concern, _)| matches!(concern, Concern::GuessedDeath));
    let is_ready = |targets: &[Target]| {
        !targets.iter().any(|to| helpers.contains(to) || (is_unfinished && *to == Target::Die))
    };
    let Draft { events, links, fight, .. } = own.draft;
    let mut offered = Vec::new();
    let mut fixes = Vec::new();
    if let Some(fight) = fight.filter(|fight| is_ready(std::slice::from_ref(&fight.win))) {
        let ways = [Some(&fight.win), fight.flee.as_ref(), fight.lose.as_ref()];
        let ways: Vec<_> = ways.into_iter().flatten().cloned().collect();
        if let Some(fix) = desk.fight(&fight).filter(|_| is_ready(&ways)) {
            fixes.push(fix);
            offered.extend(ways);
        }
    }
    for choice in
        links.chunk_by(|_, next| next.otherwise).filter(|choice| choice[0].trial != Trial::Fight)
    {
        let targets: Vec<_> = choice.iter().flat_map(|link| link.targets.clone()).collect();
        if let Some(fix) = is_ready(&targets).then(|| desk.links(choice)).flatten() {
            fixes.push(fix);
            offered.extend(targets);
        }
    }
    for reference in scene.prose.iter().flat_map(|prose| &prose.references) {
        let target = Target::Scene(reference.scene.trim_start_matches('0').into());
        if !offered.contains(&target) && target.scene() != Some("") {
            fixes.extend(desk.links(&[Link::always(target.clone())]));
            offered.push(target);
        }
    }
    let is_told = |event: &&Event| !(is_unfinished && event.always_leaves());
    fixes.extend(events.iter().filter(is_told).filter_map(|event| desk.event(event)));
    let on_the_way = check::unmet_claims(book, scene).filter(|claim| claim.is_conditional);
    fixes.extend(on_the_way.filter_map(|claim| check::claim_fix(book, files, scene, claim)));
    fixes
}

impl Desk<'_> {
    /// `None` when the module is classic and the text uses an extension.
    fn fix<T: Format>(
        &self,
        label: String,
        new: &T,
        draft: &Draft,
        mut edits: Vec<Edit>,
    ) -> Option<Fix> {
        let read = T::read(&new.to_text(), &self.book.common.vocabulary);
        let is_extended = read.mentions.iter().any(|mention| mention.role == Role::Extension);
        let needs_rules = draft.actions().any(|own| {
            matches!(
                own,
                Action::Do(_) | Action::Mark(_) | Action::Change { change: Change::Set, .. }
            )
        });
        edits.extend(more_rules(&self.rules).filter(|_| needs_rules));
        edits.extend(declarations(items(draft), Some((self.book, self.files))));
        (!is_extended || !self.book.settings().classic).then_some(Fix { label, edits })
    }

    fn has(&self, link: &Link) -> bool {
        let is_named = |name: &str| {
            let mut scenes = self.scene.mentions().filter(|(_, mention)| mention.role.is_scene());
            scenes.any(|(_, mention)| same_name(mention.name.trim_start_matches('0'), name))
        };
        let is_there = |to: &Target| {
            to.scene().map_or_else(
                || self.scene.good_links().any(|own| own.targets.contains(to)),
                is_named,
            )
        };
        if link.targets.iter().all(|to| *to == Target::Stay) {
            let does = |own: &Action| self.scene.actions().any(|known| known == own);
            let is_traded = self
                .scene
                .good_links()
                .any(|own| own.trial == link.trial && link.targets.is_empty());
            return is_traded
                || !link.targets.is_empty()
                    && link.effects.iter().flat_map(|own| &own.event.actions).all(does);
        }
        link.targets.iter().all(is_there)
    }

    /// Adds a link, or one with its "else".
    fn links(&self, choice: &[Link]) -> Option<Fix> {
        let first = choice.first().filter(|first| !self.has(first) && !self.scene.is_fight())?;
        let new: Vec<_> = choice.iter().filter(|link| !self.has(link)).cloned().collect();
        let mut targets: Vec<_> =
            new.iter().flat_map(|link| &link.targets).map(Target::to_string).collect();
        targets.dedup();
        let targets = targets.join(" or ");
        let label = match (&first.trial, first.condition.clauses.first()) {
            (Trial::Test { quantity, .. }, _) => format!("Test {quantity}: {targets}"),
            (Trial::Roll { .. }, _) => format!("Roll: {targets}"),
            _ if first.targets.iter().all(|to| *to == Target::Stay) => {
                format!("Offer “{}”", first.label())
            }
            (_, Some(clause)) => format!("If {clause}: {targets}"),
            (_, None) => format!("Link to {targets}"),
        };
        let mut all: Links =
            self.scene.links.as_ref().map(|parsed| parsed.value.clone()).unwrap_or_default();
        all.extend(entries(new.clone()));
        let edit = store(self.book, self.files, &self.scene.file(Part::Links), &all)?;
        let draft = Draft { links: new.clone(), ..Draft::default() };
        self.fix::<Links>(label, &entries(new), &draft, vec![edit])
    }

    fn fight(&self, fight: &Fight) -> Option<Fix> {
        // A fight replaces a scene's links, and none that the author made may be lost.
        if self.scene.fight.is_some()
            || (self.scene.link_entries().next().is_some() && !self.scene.is_fight())
        {
            return None;
        }
        let mut edits = vec![Edit::write(self.scene.file(Part::Fight), fight.to_text())];
        let call: Links = vec![Entry::Good(Link::fight())];
        edits.extend(
            (!self.scene.is_fight())
                .then(|| Edit::write(self.scene.file(Part::Links), call.to_text())),
        );
        let draft = Draft { fight: Some(fight.clone()), ..Draft::default() };
        self.fix(format!("Fight {}: {}", fight.enemy, fight.win), fight, &draft, edits)
    }

    fn event(&self, event: &Event) -> Option<Fix> {
        let is_there = |action: &Action| {
            self.scene.actions().any(|own| same_name(&own.to_string(), &action.to_string()))
        };
        let has_way_on = self.scene.link_entries().next().is_some()
            || self.scene.good_events().any(|(own, _)| own.always_leaves());
        if event.actions.iter().all(is_there) || (event.always_leaves() && has_way_on) {
            return None;
        }
        let label = match event.actions[..] {
            [Action::Die] => "End in death".into(),
            [Action::Win] => "End in a win".into(),
            _ => capitalised(&event.to_string()),
        };
        let edit = add_event(self.book, self.files, self.scene, event.clone())?;
        let draft = Draft { events: vec![event.clone()], ..Draft::default() };
        self.fix::<Events>(label, &entries([event.clone()]), &draft, vec![edit])
    }
}
