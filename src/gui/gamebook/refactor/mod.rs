//! The dialogs that rework a book, each with a preview of what it will do.

mod join;
mod preview;
mod rename;
mod renumber;
mod rows;
mod split;
mod uses;

pub(crate) use rename::Rename;

use super::commands::BookCommand;
use crate::gamebook::refactor::{Sort, Thing, split_points, things};
use crate::gui::dialogs::Picker;
use crate::gui::editor::{Dialog, Editor, MenuItem, Request};

/// The dialog for a command. When there is nothing for it to work on, says so instead.
pub(crate) fn dialog(command: BookCommand, editor: &Editor) -> Option<Box<dyn Dialog>> {
    let book = editor.workspace.book()?;
    let tell = |text: String| {
        editor.tell(text);
        None
    };
    match (command, editor.page.scene()) {
        (BookCommand::Rename, Some(scene)) => Some(Rename::open(Thing::new(Sort::Scene, scene))),
        (BookCommand::RenameItem, _) if renamable(editor).is_empty() => {
            tell("This book has no items, codewords or counters yet.".into())
        }
        (BookCommand::RenameItem, _) => Some(Picker::filtering("Rename or merge what?", renamable)),
        (BookCommand::Split, Some(name)) => match book.scene(name) {
            Some(scene) if !split_points(scene.text()).is_empty() => Some(split::open(scene)),
            _ => tell(format!("Scene {name} needs two sentences before it can be split.")),
        },
        (BookCommand::Join, Some(scene)) => Some(join::open(scene)),
        (BookCommand::Renumber, _) => editor.workspace.book().map(renumber::open),
        (BookCommand::FindUses, _) => Some(uses::open()),
        _ => None,
    }
}

fn all_things(editor: &Editor) -> Vec<Thing> {
    editor.workspace.book().map(things).unwrap_or_default()
}

fn renamable(editor: &Editor) -> Vec<MenuItem> {
    let is_own = |thing: &Thing| (editor.workspace.book()).is_some_and(|b| !thing.is_built_in(b));
    let own = all_things(editor).into_iter().filter(is_own);
    own.map(|thing| thing_item(thing, Rename::open)).collect()
}

/// A row of a picker that goes on to a dialog about the thing.
fn thing_item(thing: Thing, next: fn(Thing) -> Box<dyn Dialog>) -> MenuItem {
    MenuItem::new(thing.name.clone(), thing.sort.noun(), move |editor| {
        editor.ask(Request::Open(next(thing.clone())));
    })
}
