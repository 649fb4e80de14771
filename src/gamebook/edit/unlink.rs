//! Taking links away.

use super::link::{leads_to, source};
use super::{LinkError, store};
use crate::files::Files;
use crate::gamebook::format::{Action, Entry, Event, Fight, FightRule, Format, Links, Target};
use crate::gamebook::model::{Book, Part, Scene};
use crate::text::{Edit, same_name};

/// Tells the scenes to which no link is to be left.
pub(super) type Doomed<'a> = &'a dyn Fn(&str) -> bool;

/// Removes every way from `from` to `to`, or none. The prose stays as it is.
pub fn remove_link(
    book: &Book,
    files: &Files,
    from: &str,
    to: &str,
) -> Result<Vec<Edit>, LinkError> {
    let scene = source(book, from)?;
    let doomed = |name: &str| same_name(name, to);
    check_removable(scene, to, &doomed)?;
    remove_links(book, files, scene, &doomed).ok_or_else(|| LinkError::Damaged(from.into()))
}

/// Whether [`remove_links`] leaves no way to `to`, which is one of the doomed.
pub(super) fn check_removable(scene: &Scene, to: &str, doomed: Doomed) -> Result<(), LinkError> {
    let is_it = |target: &Target| target.scene().is_some_and(|name| same_name(name, to));
    let is_shared = |targets: &[Target]| targets.iter().any(is_it) && !all_doomed(targets, doomed);
    let error = if !scene.played_mentions().any(|m| leads_to(m, to)) {
        LinkError::Learned
    } else if scene.good_fight().is_some_and(|fight| is_it(&fight.win)) {
        LinkError::Victory
    } else if !scene.is_fight() && scene.good_links().any(|link| is_shared(&link.targets)) {
        LinkError::Outcome
    } else {
        return Ok(());
    };
    Err(error(scene.name.clone()))
}

/// Removes those of the scene's ways to the doomed that can go. `None` when a file would not
/// read back as it should.
pub(super) fn remove_links(
    book: &Book,
    files: &Files,
    scene: &Scene,
    doomed: Doomed,
) -> Option<Vec<Edit>> {
    let mut changes = Changes { book, files, scene, edits: Vec::new() };
    if let Some(events) = &scene.events {
        changes.make(Part::Events, &events.value, |events| {
            events.retain_mut(|entry| match entry {
                Entry::Good(event) => survives(event, doomed),
                Entry::Broken(_) => true,
            });
        })?;
    }
    if let Some(fight) = scene.good_fight() {
        changes.make(Part::Fight, fight, |fight| prune_fight(fight, doomed))?;
    } else if let Some(links) = &scene.links {
        changes.make(Part::Links, &links.value, |all| prune_links(all, doomed))?;
    }
    Some(changes.edits)
}

struct Changes<'a> {
    book: &'a Book,
    files: &'a Files,
    scene: &'a Scene,
    edits: Vec<Edit>,
}

impl Changes<'_> {
    fn make<T: Format>(&mut self, part: Part, old: &T, change: impl FnOnce(&mut T)) -> Option<()> {
        let mut new = old.clone();
        change(&mut new);
        if new != *old {
            let file = self.scene.file(part);
            self.edits.push(store(self.book, self.files, &file, &new)?);
        }
        Some(())
    }
}

fn is_doomed(target: &Target, doomed: Doomed) -> bool {
    target.scene().is_some_and(doomed)
}

fn all_doomed(targets: &[Target], doomed: Doomed) -> bool {
    !targets.is_empty() && targets.iter().all(|target| is_doomed(target, doomed))
}

/// Takes the jumps to the doomed out of an event, and says whether anything is left of it.
fn survives(event: &mut Event, doomed: Doomed) -> bool {
    (event.actions).retain(|action| !matches!(action, Action::Goto(to) if is_doomed(to, doomed)));
    !event.actions.is_empty()
}

fn prune_links(links: &mut Links, doomed: Doomed) {
    let mut follows_a_gap = false;
    links.retain_mut(|entry| {
        let after_gap = std::mem::take(&mut follows_a_gap);
        let Entry::Good(link) = entry else {
            return true;
        };
        // An `else` would pass to the link above. Its own is now never offered, so it always is.
        link.otherwise &= !after_gap;
        (link.effects).retain_mut(|effect| survives(&mut effect.event, doomed));
        follows_a_gap = all_doomed(&link.targets, doomed);
        !follows_a_gap
    });
}

fn prune_fight(fight: &mut Fight, doomed: Doomed) {
    for way in [&mut fight.flee, &mut fight.lose] {
        way.take_if(|target| is_doomed(target, doomed));
    }
    fight.rules.retain_mut(|entry| match entry {
        Entry::Good(FightRule::On(_, event)) => survives(event, doomed),
        _ => true,
    });
}
