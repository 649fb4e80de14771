//! Small changes to a book, as edits of its files.

mod clip;
mod delete;
mod follow;
mod link;
mod unlink;
mod words;
mod writing;

pub use clip::Clip;
pub(crate) use delete::BrokenLink;
pub use delete::{broken_links, delete_scenes};
pub use follow::with_words;
pub(crate) use link::repoint;
pub use link::{LinkError, connect, insert_on_link, retarget};
pub use unlink::remove_link;
pub(crate) use words::{fighters, reworded, without_sentence};

pub(crate) use writing::split_link;
pub use writing::{convert_to_markdown, typed_link};

use super::format::{Entry, Event, Events, Format, Link, Links, Target, Trial};
use super::model::{Book, Part, Scene};
use super::wording::Key;
use crate::files::Files;
use crate::text::Edit;

pub fn create_scene(name: &str) -> Edit {
    Edit::write(Part::Text.file(name), "")
}

/// Makes `file` say `value`. `None` when it would not read back the same.
pub(crate) fn store<T: Format>(book: &Book, files: &Files, file: &str, value: &T) -> Option<Edit> {
    let text = value.write(files.text(file), &book.common.vocabulary)?;
    // A scene's emptied list leaves no empty file behind, unless the scene would go with it.
    let is_spare =
        Part::of(file).is_some_and(|(scene, _)| files.get(&Part::Text.file(scene)).is_some());
    Some(if is_spare && text.trim().is_empty() {
        Edit::Delete { file: file.into() }
    } else {
        Edit::write(file, text)
    })
}

/// Adds a plain link as the scene's last.
pub fn add_link(book: &Book, files: &Files, from: &str, to: &str) -> Option<Edit> {
    append_link(book, files, from, Link::always(Target::Scene(to.into())))
}

/// Adds a puzzle whose answer is the name of the scene that it leads to.
pub(crate) fn add_puzzle(book: &Book, files: &Files, from: &str, answer: &str) -> Option<Edit> {
    let scene = book.scene(from).filter(|scene| !scene.is_fight())?;
    let language = book.common.recogniser.language(scene.words());
    let (trial, description) =
        (Trial::Answer(answer.into()), Some(language.say(Key::SayAnswer).into()));
    append_link(
        book,
        files,
        from,
        Link { trial, description, ..Link::always(Target::Scene(answer.into())) },
    )
}

pub(super) fn append_link(book: &Book, files: &Files, from: &str, link: Link) -> Option<Edit> {
    let parsed = book.scene(from).and_then(|scene| scene.links.as_ref());
    let mut links: Links = parsed.map(|parsed| parsed.value.clone()).unwrap_or_default();
    links.push(Entry::Good(link));
    store(book, files, &Part::Links.file(from), &links)
}

/// Adds an event as the scene's last, or just before the one that ends the scene.
pub(crate) fn add_event(book: &Book, files: &Files, scene: &Scene, event: Event) -> Option<Edit> {
    let parsed = scene.events.as_ref();
    let mut events: Events = parsed.map(|parsed| parsed.value.clone()).unwrap_or_default();
    let leaves = |own: &Entry<Event>| own.good().is_some_and(Event::always_leaves);
    let place = events.iter().position(leaves).unwrap_or(events.len());
    events.insert(place, Entry::Good(event));
    store(book, files, &scene.file(Part::Events), &events)
}
