//! Picking a scene or a thing, and then one of the places that name it.

use super::{all_things, thing_item};
use crate::files::Excerpt;
use crate::gamebook::model::{Book, Part};
use crate::gamebook::refactor::{Sort, Thing, Use, uses};
use crate::gui::dialogs::Picker;
use crate::gui::editor::{Dialog, Editor, Landing, MenuItem, Request};
use crate::gui::gamebook::search;

const MOST_SCENES: usize = 50;

pub(crate) fn open() -> Box<dyn Dialog> {
    Picker::new("Find the uses of which scene, item or codeword?", |editor, query| {
        let scenes: Vec<&str> = match editor.page.scene() {
            Some(scene) if query.is_empty() => vec![scene],
            _ if query.is_empty() => Vec::new(),
            _ => (search::scenes(editor, query).into_iter().take(MOST_SCENES))
                .map(|node| editor.outline().name(node))
                .collect(),
        };
        // Scenes that merely have the words in their text come after the things of that name.
        let is_named =
            |name: &&str| crate::text::fold(name).starts_with(&*crate::text::fold(query));
        let (named, others): (Vec<_>, Vec<_>) = scenes.into_iter().partition(is_named);
        let scene = |name| thing_item(Thing::new(Sort::Scene, name), places);
        let things = all_things(editor).into_iter().map(|t| thing_item(t, places));
        (named.into_iter().map(scene))
            .chain(things.filter(|item| item.matches(query)))
            .chain(others.into_iter().map(scene))
            .collect()
    })
}

fn places(thing: Thing) -> Box<dyn Dialog> {
    let prompt = format!("Uses of the {} “{}”. Type to narrow them", thing.sort.noun(), thing.name);
    Picker::filtering(prompt, move |editor| {
        let Some(book) = editor.workspace.book() else {
            return Vec::new();
        };
        let found = uses(book, editor.workspace.files(), &thing).into_iter();
        found.map(|found| item(editor, book, found)).collect()
    })
}

fn item(editor: &Editor, book: &Book, Use { file, span, manner }: Use) -> MenuItem {
    let mut line = Excerpt::around(editor.workspace.files().text(&file), span).before();
    // A line of targets says little by itself.
    if let Some((scene, Part::Links)) = Part::of(&file)
        && let Some(scene) = book.scene(scene)
        && let Some((entry, _)) = scene.link_entries().find(|(_, head)| head.line + 1 == span.line)
        && let Some(link) = entry.good()
    {
        line = format!("{line}  ·  {}", link.label());
    }
    let label = format!("{file}:{}", span.line);
    let landing = Landing { file, span: Some(span) };
    MenuItem {
        aside: manner.words().into(),
        ..MenuItem::new(label, line, move |editor| editor.ask(Request::Land(landing.clone())))
    }
}
