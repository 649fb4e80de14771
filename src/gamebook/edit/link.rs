//! Making links, and pointing them elsewhere.

use super::words::cited;
use super::{add_link, create_scene, store};
use crate::files::{Files, splice};
use crate::gamebook::format::{Entry, Format, Link, Links, Mention, Role, Target};
use crate::gamebook::model::{Book, Part, Scene, check_scene_name};
use crate::text::{Edit, same_name};

/// Why a link cannot be made, changed or removed. Each names the scene that it would leave.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("Scene {0} does not exist yet. Create it first.")]
    NoScene(String),
    #[error("Scene {from} already leads to {to}. To add a second way there, use its form.")]
    AlreadyLinked { from: String, to: String },
    #[error(
        "Scene {0} is a fight, which is left only by winning, fleeing or losing. Drag the end \
        of one of those links instead."
    )]
    Fight(String),
    #[error("Winning the fight in {0} must lead somewhere. Drag the link's end to another scene.")]
    Victory(String),
    #[error(
        "This is one outcome of the dice in {0}, and each must lead somewhere. Drag the link's \
        end to another scene, or remove the whole roll in the form."
    )]
    Outcome(String),
    #[error(
        "Scene {0} leads there by a reference that the player learns. Change the event in which \
        it is learned."
    )]
    Learned(String),
    #[error("A file of scene {0} cannot be read well enough to change. Mend its text first.")]
    Damaged(String),
}

pub(super) fn source<'a>(book: &'a Book, name: &str) -> Result<&'a Scene, LinkError> {
    (book.scene(name).map(|scene| &**scene)).ok_or_else(|| LinkError::NoScene(name.into()))
}

pub(super) fn leads_to(mention: &Mention, scene: &str) -> bool {
    mention.role == Role::Scene && same_name(&mention.name, scene)
}

/// Makes `from` lead to `to`: by a plain link, or from a fight by fleeing.
pub fn connect(book: &Book, files: &Files, from: &str, to: &str) -> Result<Edit, LinkError> {
    let scene = source(book, from)?;
    let damaged = || LinkError::Damaged(from.into());
    if scene.played_mentions().any(|m| leads_to(m, to)) {
        let (from, to) = (from.into(), to.into());
        return Err(LinkError::AlreadyLinked { from, to });
    }
    if !scene.is_fight() {
        return add_link(book, files, &scene.name, to).ok_or_else(damaged);
    }
    let mut fight = scene.good_fight().ok_or_else(damaged)?.clone();
    if fight.flee.replace(Target::Scene(to.into())).is_some() {
        return Err(LinkError::Fight(from.into()));
    }
    store(book, files, &scene.file(Part::Fight), &fight).ok_or_else(damaged)
}

/// Makes every way from `from` to `old` lead to `new`. When the scene names `old` nowhere
/// else, its "turn to" wording follows.
pub fn retarget(
    book: &Book,
    files: &Files,
    from: &str,
    old: &str,
    new: &str,
) -> Result<Vec<Edit>, LinkError> {
    let scene = source(book, from)?;
    let played: Vec<_> =
        (scene.played_mentions()).filter(|mention| leads_to(mention, old)).collect();
    if played.is_empty() {
        return Err(LinkError::Learned(from.into()));
    }
    Ok(repoint(book, files, scene, &played, new))
}

/// Makes these mentions of one scene name `new`. When no other is left, the words follow.
pub(crate) fn repoint(
    book: &Book,
    files: &Files,
    scene: &Scene,
    mentions: &[&Mention],
    new: &str,
) -> Vec<Edit> {
    let is_old = |name: &str| mentions.first().is_some_and(|old| same_name(&old.name, name));
    let is_moved = |mention: &Mention| mentions.iter().any(|own| std::ptr::eq(*own, mention));
    let is_left =
        (scene.mentions()).any(|(_, m)| m.role.is_scene() && is_old(&m.name) && !is_moved(m));
    let edit = |part: Part| {
        let file = scene.file(part);
        let written = (scene.mentions())
            .filter(|&(own, mention)| own == part && is_moved(mention))
            .map(|(_, mention)| mention.span);
        let spoken = (cited(book, files, scene, part).into_iter())
            .filter(|(_, to)| !is_left && is_old(to))
            .map(|(span, _)| span);
        let names: Vec<_> = written.chain(spoken).map(|span| (span, new)).collect();
        (!names.is_empty()).then(|| Edit::write(&file, splice(files.text(&file), names)))
    };
    Part::ALL.into_iter().filter_map(edit).collect()
}

/// Puts a new scene between `from` and `to`. `None` when the name is taken or not allowed, or
/// when `from` does not itself name `to`.
pub fn insert_on_link(
    book: &Book,
    files: &Files,
    from: &str,
    to: &str,
    new_name: &str,
) -> Option<Vec<Edit>> {
    if book.scene(new_name).is_some() || same_name(new_name, to) {
        return None;
    }
    check_scene_name(new_name).ok()?;
    let mut edits = retarget(book, files, from, to, new_name).ok()?;
    let onward: Links = vec![Entry::Good(Link::always(Target::Scene(to.into())))];
    edits.push(create_scene(new_name));
    edits.push(Edit::write(Part::Links.file(new_name), onward.to_text()));
    Some(edits)
}
