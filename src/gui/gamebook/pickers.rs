//! The pickers that go to scenes and link them.

use super::search;
use crate::gamebook::edit;
use crate::gamebook::model::{Part, check_scene_name};
use crate::gui::dialogs::{MOST_PICKED_FROM, Picker, card_item, links_of};
use crate::gui::editor::{Editor, Landing, MenuItem, Request};

pub(crate) fn scene_items(
    editor: &Editor,
    query: &str,
    run: impl Fn(&Editor, &str) + Clone + 'static,
) -> Vec<MenuItem> {
    let found = search::scenes(editor, query).into_iter().take(MOST_PICKED_FROM);
    found.map(|node| card_item(editor, node, run.clone())).collect()
}

pub(crate) fn go_to() -> Box<Picker> {
    Picker::new("Go to a scene, by its number or its words", |editor, query| {
        scene_items(editor, query, Editor::write_in)
    })
}

pub(crate) fn link_to(from: String) -> Box<Picker> {
    Picker::new(format!("Link {from} to…"), move |editor, query| {
        let from = from.clone();
        let link = move |editor: &Editor, to: &str| {
            let (workspace, file) = (&editor.workspace, Part::Links.file(&from));
            let edit = workspace
                .book()
                .and_then(|book| edit::add_link(book, workspace.files(), &from, to));
            // The new link's description is the file's last line.
            let span = edit.as_ref().and_then(|edit| match edit {
                crate::text::Edit::Write { text, .. } => {
                    crate::text::lines(text).last().map(|line| line.span)
                }
                _ => None,
            });
            editor.edit(format!("Link {from} to {to}"), edit.into_iter().collect());
            editor.ask(Request::Land(Landing { file, span }));
        };
        let mut items = scene_items(editor, query, link.clone());
        if editor.outline().find(query).is_none() && check_scene_name(query).is_ok() {
            let (name, is_number) = (query.to_owned(), query.parse::<u32>().is_ok());
            let item =
                MenuItem::new(format!("Scene {name}"), "does not exist yet", move |editor| {
                    link(editor, &name)
                });
            items.insert(if is_number { 0 } else { items.len() }, item);
        }
        items
    })
}

pub(crate) fn insert_on_link(from: String) -> Box<Picker> {
    Picker::filtering(format!("Insert a new scene between {from} and…"), move |editor| {
        let source = from.clone();
        links_of(editor, &from, move |editor, to| {
            let (workspace, name) =
                (&editor.workspace, editor.outline().free_numbers().next().unwrap_or_default());
            if let Some(edits) = workspace
                .book()
                .and_then(|book| edit::insert_on_link(book, workspace.files(), &source, to, &name))
            {
                editor.edit(format!("Insert scene {name}"), edits);
                editor.write_in(&name);
            }
        })
    })
}
