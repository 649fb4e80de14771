//! The pickers behind the keyboard's commands: the palette, following links, and remedies.

use egui::Context;

use crate::gui::commands::{AnyCommand, Command};
use crate::gui::dialogs::{MOST_PICKED_FROM, Picker, card_item, links_of};
use crate::gui::editor::{Editor, MenuItem};
use crate::gui::problems;

/// Commands and scenes together. A number puts the scenes first.
pub(crate) fn palette(ctx: &Context) -> Box<Picker> {
    let ctx = ctx.clone();
    Picker::new("Search or run a command", move |editor, query| {
        let usable = (editor.commands.iter().copied())
            .filter(|&command| command != Command::Palette.spec() && editor.allows(command));
        let item = |command: AnyCommand| MenuItem {
            aside: command.keys(&ctx),
            ..MenuItem::new(command.label, command.menu.title(), move |editor| editor.run(command))
        };
        let mut commands: Vec<_> = usable.map(item).filter(|item| item.matches(query)).collect();
        commands.sort_by_key(|item| !item.label.to_lowercase().starts_with(&query.to_lowercase()));
        let scenes = if query.is_empty() { Vec::new() } else { editor.guide.find(editor, query) };
        let (first, second) = if editor.outline().find(query).is_some() {
            (scenes, commands)
        } else {
            (commands, scenes)
        };
        first.into_iter().chain(second).collect()
    })
}

pub(crate) fn follow_link(from: String) -> Box<Picker> {
    Picker::filtering(format!("Follow a link from or to {from}"), move |editor| {
        let sources = editor
            .outline()
            .find(&from)
            .map_or(&[][..], |node| editor.outline().graph.predecessors(node));
        let backwards = sources.iter().take(MOST_PICKED_FROM).map(|&node| MenuItem {
            aside: "leads here".into(),
            ..card_item(editor, node, Editor::write_in)
        });
        links_of(editor, &from, Editor::write_in).into_iter().chain(backwards).collect()
    })
}

/// The remedies of the problem at `index` in the workspace's list.
pub(crate) fn remedies(editor: &Editor, index: usize) -> Option<Box<Picker>> {
    let problem = editor.workspace.problems().get(index)?.clone();
    Some(Picker::filtering(problem.message.clone(), move |editor| {
        let remedies = problems::remedies(editor, index, &problem).into_iter();
        let own = problem.clone();
        let by_hand = MenuItem::new("Mend it by hand", &problem.hint, move |editor| {
            problems::land_on(editor, &own)
        });
        remedies.chain([by_hand]).collect()
    }))
}
