//! Making one scene of a scene and the one that it leads to.

use super::plan::list;
use super::rename_scene::{check_clashes, rename_scenes};
use super::retrace::{Seam, follow_games};
use super::split::{at_will_label, has_standing_events};
use super::uses::{Manner, scene_uses};
use super::{Plan, Refusal, Use};
use crate::files::{Files, Replacement, replaced};
use crate::gamebook::format::{Entry, Link, Role, Target, Trial};
use crate::gamebook::model::{Book, Part, Scene};
use crate::text::{Span, same_name};

/// Takes the next scene's text, events, links and fight into this one, which keeps its name.
pub fn join(book: &Book, files: &Files, scene: &str) -> Result<Plan, Refusal> {
    let first = book.scene(scene).ok_or_else(|| Refusal::no_scene(scene))?;
    let (link, second) = way_on(book, first)
        .map_err(|reason| Refusal::Unjoinable { scene: first.name.clone(), reason })?;
    check_clashes(files, |name| same_name(name, &first.name))?;
    // Text that moves to another file takes on that file's encoding.
    let mut own =
        [first, second].into_iter().flat_map(|scene| Part::ALL.map(|part| scene.file(part)));
    if let Some(file) = own.find(|file| files.is_assumed(file)) {
        let (scene, reason) =
            (first.name.clone(), format!("the encoding of {file} must be chosen first"));
        return Err(Refusal::Unjoinable { scene, reason });
    }
    let mut plan = Plan::new(format!("Join scenes {} and {}", first.name, second.name));
    plan.scenes.push((second.name.clone(), first.name.clone()));
    let mut uses = scene_uses(book, files, |name| same_name(name, &second.name));
    let is_in = |found: &Use, part| same_name(&found.file, &first.file(part));
    if (uses.iter()).any(|(_, found)| is_in(found, Part::Text) && found.manner == Manner::Spoken) {
        plan.cautions.push(format!(
            "The text of {} still sends the reader to {}. Reword that afterwards.",
            first.name, second.name
        ));
    }
    uses.retain(|(_, u)| u.manner.is_sure() && !is_in(u, Part::Text) && !is_in(u, Part::Links));
    warn_of_other_ways_in(&mut plan, book, (first, second), &uses);
    warn_of_the_lost_link(&mut plan, book, (first, second), link);
    rename_scenes(&mut plan, book, files, uses)?;

    plan.moves.clear();
    plan.move_file(files, &first.file(Part::Links), None);
    let effects = link.effects.iter().map(|effect| format!("{}\n", effect.event));
    append(&mut plan, files, (first, second), Part::Text, String::new());
    append(&mut plan, files, (first, second), Part::Events, effects.collect());
    for part in [Part::Links, Part::Fight] {
        plan.move_file(files, &second.file(part), Some(&first.name));
    }
    follow_games(&mut plan, book, files, Seam::Removed { from: &first.name, to: &second.name });
    Ok(plan)
}

/// The scene's one link and the scene at its end, or why there is no such pair.
fn way_on<'a>(book: &'a Book, scene: &'a Scene) -> Result<(&'a Link, &'a Scene), String> {
    let links = scene.links.as_ref().map_or(&[][..], |links| &links.value);
    let link = match links {
        _ if scene.is_fight() || scene.fight.is_some() => Err("it has a fight"),
        _ if scene.mentions_any(Role::Unparsed) => Err("a line of it cannot be read"),
        [] => Err("it has no link"),
        [Entry::Good(link)] if link.trial == Trial::None => Ok(link),
        [_] => Err("dice or a puzzle stand between them"),
        _ => Err("it has more than one link, and the player would lose the choice"),
    }?;
    match link.targets.first().and_then(Target::scene) {
        Some(name) if same_name(name, &scene.name) => Err("it leads only to itself".into()),
        Some(name) => match book.scene(name) {
            Some(next) => Ok((link, next)),
            None => Err(format!("it leads to {name}, which does not exist yet")),
        },
        None => Err("its link does not name a scene".into()),
    }
}

fn warn_of_other_ways_in(
    plan: &mut Plan,
    book: &Book,
    (first, second): (&Scene, &Scene),
    uses: &[(String, Use)],
) {
    let written = (uses.iter()).filter(|(_, found)| matches!(found.manner, Manner::Written(_)));
    let mut sources: Vec<_> = written
        .map(|(_, Use { file, .. })| Part::of(file).map_or(&**file, |(scene, _)| scene))
        .collect();
    sources.dedup();
    let (first, second) = (&first.name, &second.name);
    if same_name(&book.settings().start, second) {
        let caution =
            format!("This changes play: the book starts at {second}, and will start at {first}.");
        plan.cautions.push(caution);
    }
    if !sources.is_empty() {
        plan.cautions.push(format!(
            "This changes play: {second} is also reached from {}. Whoever comes that way will \
            now go through the text and events of {first} as well.",
            list(&sources)
        ));
    }
}

fn warn_of_the_lost_link(
    plan: &mut Plan,
    book: &Book,
    (first, second): (&Scene, &Scene),
    link: &Link,
) {
    let runs_late = second.events.is_some() || !link.effects.is_empty();
    let changes = [
        (
            link.otherwise || !link.condition.is_always(),
            "the link's condition will no longer be asked",
        ),
        (has_standing_events(book), "the rules for every scene will run once less"),
        (
            first.mentions_any(Role::Noted) && runs_late,
            "coming back here will no longer run the second scene's events",
        ),
    ];
    let changes = changes.into_iter().filter(|(applies, _)| *applies);
    (plan.cautions).extend(changes.map(|(_, change)| format!("This changes play: {change}.")));
    if let Some(label) = at_will_label(book) {
        (plan.cautions).push(format!(
            "This changes play: “{label}” will no longer be on offer between the two."
        ));
    }
    if link.label() != Link::CONTINUE {
        (plan.cautions).push(format!("The link's words “{}” are dropped.", link.label()));
    }
}

/// Puts `between`, and then the second scene's part, at the end of the first's.
fn append(
    plan: &mut Plan,
    files: &Files,
    (first, second): (&Scene, &Scene),
    part: Part,
    between: String,
) {
    let [to, from] = [first, second].map(|scene| files.spelling(&scene.file(part)).to_owned());
    if files.get(&to).is_none() && between.is_empty() {
        return plan.move_file(files, &from, Some(&first.name));
    }
    let own: Vec<_> = plan.changes.extract_if(.., |c| c.file == from).collect();
    let renamed = replaced(files, &own).into_values().next();
    let added = between + renamed.as_deref().unwrap_or(files.text(&from));
    plan.move_file(files, &from, None);
    if added.trim().is_empty() {
        return;
    }
    let text = files.text(&to);
    let (start, end) = (text.trim_end().len(), text.len());
    let gap = match part {
        _ if start == 0 => "",
        Part::Text => "\n\n",
        _ => "\n",
    };
    let line = text[..start].matches('\n').count() + 1;
    let added = [gap, added.trim_start_matches('\n')].concat();
    (plan.changes).push(Replacement::new(to, Span { line, start, end }, added));
}
