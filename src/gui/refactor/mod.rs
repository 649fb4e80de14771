//! The dialogs that rework a book, each with a preview of what it will do.

mod join;
pub(crate) mod lines;
mod preview;
mod rename;
mod renumber;
mod rows;
mod split;
mod uses;

pub(crate) use rename::Rename;

use super::commands::Command;
use super::dialogs::Dialog;
use super::dialogs::picker::{Item, Picker};
use super::editor::{Editor, Request};
use crate::gamebook::refactor::{Sort, Thing, split_points, things};

/// The dialog for a command. When there is nothing for it to work on, says so instead.
pub fn dialog(command: Command, editor: &Editor) -> Option<Box<dyn Dialog>> {
    let book = editor.workspace.book()?;
    let tell = |text: String| {
        editor.ask(Request::Tell(text));
        None
    };
    match (command, editor.page.scene()) {
        (Command::Rename, Some(scene)) => Some(Rename::open(Thing::new(Sort::Scene, scene))),
        (Command::RenameItem, _) if renamable(editor).is_empty() => {
            tell("This book has no items, codewords or counters yet.".into())
        }
        (Command::RenameItem, _) => Some(Picker::filtering("Rename or merge what?", renamable)),
        (Command::Split, Some(name)) => match book.scene(name) {
            Some(scene) if !split_points(scene.text()).is_empty() => Some(split::open(scene)),
            _ => tell(format!("Scene {name} needs two sentences before it can be split.")),
        },
        (Command::Join, Some(scene)) => Some(join::open(scene)),
        (Command::Renumber, _) => Some(renumber::open()),
        (Command::FindUses, _) => Some(uses::open()),
        _ => None,
    }
}

fn all_things(editor: &Editor) -> Vec<Thing> {
    editor.workspace.book().map(things).unwrap_or_default()
}

fn renamable(editor: &Editor) -> Vec<Item> {
    let is_own = |thing: &Thing| (editor.workspace.book()).is_some_and(|b| !thing.is_built_in(b));
    let own = all_things(editor).into_iter().filter(is_own);
    own.map(|thing| thing_item(thing, Rename::open)).collect()
}

/// A row of a picker that goes on to a dialog about the thing.
fn thing_item(thing: Thing, next: fn(Thing) -> Box<dyn Dialog>) -> Item {
    Item::new(thing.name.clone(), thing.sort.noun(), move |editor| {
        editor.ask(Request::Open(next(thing.clone())));
    })
}
