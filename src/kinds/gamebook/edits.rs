//! Small changes to a book, as edits of its files.

use super::format::{Entry, Format, Link, Links, Target};
use super::{Book, Part};
use crate::files::Files;
use crate::text::Edit;

pub fn create_scene(name: &str) -> Edit {
    Edit::write(Part::Text.file(name), "")
}

/// Makes `file` say `value`. `None` when it would not read back the same.
pub fn store<T: Format>(book: &Book, files: &Files, file: &str, value: &T) -> Option<Edit> {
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
    let parsed = book.scene(from).and_then(|scene| scene.links.as_ref());
    let mut links: Links = parsed
        .map(|parsed| parsed.value.clone())
        .unwrap_or_default();
    links.push(Entry::Good(Link::always(Target::Scene(to.into()))));
    store(book, files, &Part::Links.file(from), &links)
}
