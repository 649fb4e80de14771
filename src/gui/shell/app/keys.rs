//! The list of keys and gestures, for the window and for the manual.

use egui::os::OperatingSystem;
use egui::{Grid, KeyboardShortcut, ModifierNames, RichText, ScrollArea, Ui};

use crate::gui::commands::{AnyCommand, Menu};
use crate::gui::theme::space;
use crate::gui::widgets;

/// What is done, and how, where no command stands behind it.
const GESTURES: &[(&str, &str)] = &[
    ("Pan the map", "Drag its background, or Shift+wheel"),
    ("Zoom the map", "Wheel or pinch"),
    ("Select more cards", "Ctrl-click, or Shift-drag a box"),
    ("Move the selected cards", "Drag one, or Ctrl+arrows"),
    ("Walk the map along its links", "Arrows; Shift extends the selection"),
    ("Write in a scene, or create a missing one", "Double-click its card, or Enter"),
    ("Make a scene at a spot", "Double-click the background"),
    ("Link two scenes", "Drag a card's + to another card"),
    ("Make a linked scene", "Drag + to empty space, or click it"),
    ("Retarget a link", "Click it, then drag its end"),
    ("Delete a link", "Click it, then Delete"),
    ("See all that a card, link or problem offers", "Right-click it"),
    ("Cancel a drag, or leave the focus view", "Escape"),
    ("Link to a scene while writing, or make it", "Type [[its name]]"),
    ("Correct a misspelt word", "Right-click it"),
    ("Fold or unfold a chapter", "Click its title"),
    ("Make a choice in the play pane", "1 to 9"),
    ("Walk the scene list or the problems from its filter", "Up, Down, Enter"),
    ("Complete a name in a field", "Down, then Enter"),
    ("Move a pane", "Drag its tab"),
];

type Section = (&'static str, Vec<(&'static str, String)>);

fn sections(
    commands: &[AnyCommand],
    system: OperatingSystem,
    spell: impl Fn(&KeyboardShortcut) -> String,
) -> Vec<Section> {
    let section = |menu: Menu| {
        let entries =
            commands.iter().filter(|entry| entry.menu == menu && !entry.shortcuts.is_empty());
        let rows = entries.map(|entry| {
            (
                entry.label.trim_end_matches('…'),
                entry.shortcuts_on(system).iter().map(&spell).collect::<Vec<_>>().join(" or "),
            )
        });
        (menu.title(), rows.collect())
    };
    let gestures = GESTURES.iter().map(|(what, how)| (*what, (*how).to_owned())).collect();
    Menu::ALL.map(section).into_iter().chain([("Mouse and panes", gestures)]).collect()
}

pub(super) fn show(ui: &mut Ui, commands: &[AnyCommand]) {
    widgets::hint(ui, "Every command, with or without keys, is in the menus and in the palette.");
    let height = ui.ctx().content_rect().height() - 220.0;
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show(
        ui,
        |ui| {
            ui.spacing_mut().interact_size.y = 20.0;
            Grid::new("keys").num_columns(2).spacing([space::LARGE, 2.0]).show(ui, |ui| {
                let ctx = ui.ctx().clone();
                for (title, rows) in sections(commands, ctx.os(), |keys| ctx.format_shortcut(keys))
                {
                    widgets::heading(ui, title);
                    ui.end_row();
                    for (what, how) in rows {
                        ui.label(what);
                        ui.label(RichText::new(how).weak());
                        ui.end_row();
                    }
                    ui.end_row();
                }
            });
        },
    );
}

/// The manual's page of keys.
pub fn keys_page(commands: &[AnyCommand]) -> String {
    let mut page = String::from(
        "# Keys and gestures\n\nF1 shows this list in the editor. On macOS, Cmd stands for Ctrl, and Cmd+Option for Alt. Every\ncommand, with or without keys, is in the menus and in the palette.\n",
    );
    for (title, rows) in sections(commands, OperatingSystem::Windows, |keys| {
        keys.format(&ModifierNames::NAMES, false)
    }) {
        page += &format!("\n## {title}\n\n| to do this | use |\n| --- | --- |\n");
        page.extend(rows.iter().map(|(what, how)| format!("| {what} | {how} |\n")));
    }
    page
}
