//! The pickers behind the keyboard's commands: the palette, going to scenes, and links.

use egui::Context;

use super::picker::{Item, Picker};
use crate::gamebook::edit;
use crate::gamebook::model::{Part, check_scene_name};
use crate::gui::commands::{COMMANDS, Command};
use crate::gui::editor::{Editor, Landing, Page, Request};
use crate::gui::{problems, search};

const MOST_SCENES: usize = 60;

fn scene_items(
    editor: &Editor,
    query: &str,
    run: impl Fn(&Editor, &str) + Clone + 'static,
) -> Vec<Item> {
    let found = search::scenes(editor, query).into_iter().take(MOST_SCENES);
    found.map(|node| scene_item(editor, node, run.clone())).collect()
}

fn scene_item(editor: &Editor, node: usize, run: impl Fn(&Editor, &str) + 'static) -> Item {
    let name = editor.outline().name(node).to_owned();
    let detail = if editor.outline().is_missing(node) {
        "missing".into()
    } else {
        editor.workspace.model().card(node).summary
    };
    Item::new(editor.title_of(&Page::Scene(name.clone())), detail, move |editor| run(editor, &name))
}

fn record_items(editor: &Editor, query: &str) -> Vec<Item> {
    let found = editor.tables().iter().flat_map(|table| {
        search::records(table, query).map(|index| (Page::Record(table.name, index), table.name))
    });
    let item = |(page, table)| {
        Item::new(editor.title_of(&page), table, move |editor: &Editor| {
            editor.write_on(Page::clone(&page))
        })
    };
    let mut items: Vec<_> = found.take(MOST_SCENES).map(item).collect();
    items.sort_by_key(|item| !item.matches(query));
    items
}

/// Commands and scenes together. A number puts the scenes first.
pub fn palette(ctx: &Context) -> Box<Picker> {
    let ctx = ctx.clone();
    Picker::new("Search or run a command", move |editor, query| {
        let usable = COMMANDS
            .iter()
            .filter(|entry| entry.command != Command::Palette && editor.allows(entry.command));
        let item = |entry: &'static crate::gui::commands::CommandSpec| Item {
            aside: entry.command.keys(&ctx),
            ..Item::new(entry.label, entry.menu.title(), |editor| editor.run(entry.command))
        };
        let mut commands: Vec<_> = usable.map(item).filter(|item| item.matches(query)).collect();
        commands.sort_by_key(|item| !item.label.to_lowercase().starts_with(&query.to_lowercase()));
        let scenes = if query.is_empty() {
            Vec::new()
        } else if editor.is_book() {
            scene_items(editor, query, Editor::write_in)
        } else {
            record_items(editor, query)
        };
        let (first, second) = if editor.outline().find(query).is_some() {
            (scenes, commands)
        } else {
            (commands, scenes)
        };
        first.into_iter().chain(second).collect()
    })
}

pub fn go_to() -> Box<Picker> {
    Picker::new("Go to a scene, by its number or its words", |editor, query| {
        scene_items(editor, query, Editor::write_in)
    })
}

fn links_of(
    editor: &Editor,
    from: &str,
    run: impl Fn(&Editor, &str) + Clone + 'static,
) -> Vec<Item> {
    let outline = editor.outline();
    let Some(from) = outline.find(from) else {
        return Vec::new();
    };
    let item = |&to: &usize| Item {
        aside: editor.workspace.model().link_label(from, to),
        ..scene_item(editor, to, run.clone())
    };
    outline.graph.successors(from).iter().map(item).collect()
}

pub fn follow_link(from: String) -> Box<Picker> {
    Picker::filtering(format!("Follow a link from or to {from}"), move |editor| {
        let sources = editor
            .outline()
            .find(&from)
            .map_or(&[][..], |node| editor.outline().graph.predecessors(node));
        let backwards = sources.iter().take(MOST_SCENES).map(|&node| Item {
            aside: "leads here".into(),
            ..scene_item(editor, node, Editor::write_in)
        });
        links_of(editor, &from, Editor::write_in).into_iter().chain(backwards).collect()
    })
}

pub fn link_to(from: String) -> Box<Picker> {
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
            let item = Item::new(format!("Scene {name}"), "does not exist yet", move |editor| {
                link(editor, &name)
            });
            items.insert(if is_number { 0 } else { items.len() }, item);
        }
        items
    })
}

pub fn insert_on_link(from: String) -> Box<Picker> {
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

/// The remedies of the problem at `index` in the workspace's list.
pub fn remedies(editor: &Editor, index: usize) -> Option<Box<Picker>> {
    let problem = editor.workspace.problems().get(index)?.clone();
    Some(Picker::filtering(problem.message.clone(), move |_| {
        let remedies = problems::remedies(index, &problem).into_iter();
        let own = problem.clone();
        let by_hand = Item::new("Mend it by hand", &problem.hint, move |editor| {
            problems::land_on(editor, &own)
        });
        remedies.map(|remedy| Item::new(remedy.label, "", remedy.run)).chain([by_hand]).collect()
    }))
}
