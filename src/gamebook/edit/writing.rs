//! Changes that come of writing: links typed into the prose, and a plain book's move to Markdown.

use super::{append_link, create_scene, store};
use crate::files::{Files, SETTINGS};
use crate::gamebook::format::{Link, Settings, Target};
use crate::gamebook::model::{Book, Part, Scene, scene_name_for};
use crate::gamebook::wording::capitalised;
use crate::text::{Edit, Markup, same_name, squeeze};

/// Switches Markdown on, and escapes the signs that it would act on. `None` if the settings cannot be read.
pub fn convert_to_markdown(book: &Book, files: &Files) -> Option<Vec<Edit>> {
    let settings = store(
        book,
        files,
        SETTINGS,
        &Settings { markup: Markup::Markdown, ..book.settings().clone() },
    )?;
    let convert = |scene: &Scene| {
        let text = Markup::Markdown.write(&book.settings().markup.read(scene.text()));
        (text != scene.text()).then(|| Edit::write(scene.file(Part::Text), text))
    };
    Some(book.scenes().iter().filter_map(|scene| convert(scene)).chain([settings]).collect())
}

/// The words and the target in what stands between Twine's brackets: `Words->Target`,
/// `Target<-Words`, `Words|Target` or `Target`.
pub(crate) fn split_link(inner: &str) -> (&str, &str) {
    let arrow = inner
        .rsplit_once("->")
        .or_else(|| inner.split_once("<-").map(|(target, words)| (words, target)));
    arrow.or_else(|| inner.rsplit_once('|')).unwrap_or((inner, inner))
}

/// What `[[a name]]` becomes, once its last bracket is typed.
pub struct TypedLink {
    pub edits: Vec<Edit>,
    pub to: String,
    pub is_new: bool,
    /// The prose up to where the cursor now belongs.
    pub before_cursor: String,
}

/// `text` is the scene's prose with that bracket, which `cursor` follows. The name is a scene's name
/// or its title, and otherwise a new scene's. A link alone on its line leaves the prose.
pub fn typed_link(
    book: &Book,
    files: &Files,
    scene: &Scene,
    text: &str,
    cursor: usize,
) -> Option<TypedLink> {
    let (head, inner) = text.get(..cursor)?.strip_suffix("]]")?.rsplit_once("[[")?;
    let (words, name) = split_link(inner);
    let (label, name) = (squeeze(&book.settings().markup.read(words)), squeeze(name));
    if name.is_empty() || inner.contains(['\n', ']']) || head.ends_with('\\') || scene.is_fight() {
        return None;
    }
    let titled = book
        .jottings
        .value
        .iter()
        .find(|(_, own)| same_name(&own.title, &name))
        .and_then(|(scene, _)| book.scene(scene));
    let known = book.scene(&name).or(titled).or(book.scene(&scene_name_for(&name)));
    let to = known.map_or_else(|| scene_name_for(&name), |own| own.name.clone());

    let is_alone = (head.is_empty() || head.ends_with('\n'))
        && text[cursor..].lines().next().is_none_or(|rest| rest.trim().is_empty());
    let before_cursor = [head, if is_alone { "" } else { words }].concat();
    let mut edits =
        vec![Edit::write(scene.file(Part::Text), [&before_cursor, &text[cursor..]].concat())];
    let mut link = Link::always(Target::Scene(to.clone()));
    if label.contains(char::is_alphabetic) {
        link.description = Some(capitalised(&label));
    }
    if !scene.good_links().any(|own| {
        own.targets == link.targets && (own.description == link.description || !is_alone)
    }) {
        edits.push(append_link(book, files, &scene.name, link)?);
    }
    if known.is_none() {
        edits.push(create_scene(&to));
        edits.extend(
            book.jottings
                .edit(files, |all| {
                    all.change(&to, |own| {
                        own.title = if to == name { String::new() } else { name.clone() }
                    })
                })
                .ok()
                .flatten(),
        );
    }
    Some(TypedLink { edits, to, is_new: known.is_none(), before_cursor })
}
