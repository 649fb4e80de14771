//! The context menus of a card, a link and the background.

use egui::{Button, Pos2, Ui};

use super::hit::Hit;
use crate::gui::commands::Command;
use crate::gui::map::edit::{links, scenes};
use crate::gui::map::places::Edge;
use crate::gui::map::stage::Stage;
use crate::gui::widgets::{menu_item, named};

/// `at` is the place on the map where the menu was asked for.
pub fn show(ui: &mut Ui, stage: &Stage, hit: Hit, at: Pos2, paste_at: &mut Option<Pos2>) {
    ui.set_min_width(210.0);
    ui.spacing_mut().item_spacing.y = 1.0;
    match hit {
        _ if !stage.editor.is_book() => viewing_menu(ui, stage),
        Hit::Card(card) | Hit::Handle(card) => card_menu(ui, stage, card),
        Hit::Link(edge) | Hit::LinkEnd(edge) => link_menu(ui, stage, edge),
        Hit::Background => background_menu(ui, stage, at, paste_at),
    }
}

/// Groups of commands, each after a rule.
fn commands(ui: &mut Ui, stage: &Stage, groups: &[&[Command]]) {
    for group in groups {
        ui.separator();
        for &command in *group {
            if menu_item(ui, command) {
                stage.editor.run(command);
            }
        }
    }
}

fn item(ui: &mut Ui, label: &str, keys: &str) -> bool {
    named(ui.add(Button::new(label).shortcut_text(keys)), label).clicked()
}

/// The map of a module of tables shows it, and does not edit it.
fn viewing_menu(ui: &mut Ui, stage: &Stage) {
    use Command::{ArrangeAll, Minimap, Neighbourhood, ShowForm, ZoomToFit};
    if menu_item(ui, ShowForm) {
        stage.editor.run(ShowForm);
    }
    commands(ui, stage, &[&[Neighbourhood, ZoomToFit, Minimap, ArrangeAll]]);
}

fn card_menu(ui: &mut Ui, stage: &Stage, card: usize) {
    use Command::{
        ArrangeSelection, Copy, Delete, Duplicate, LinkTo, Neighbourhood, NewLinkedScene,
        PlayFromHere, Rename, Tag, Unwritten, ZoomToSelection,
    };
    let (name, is_missing) = (stage.name(card), stage.is_missing(card));
    let verb = if is_missing { "Create" } else { "Write in" };
    if item(ui, &format!("{verb} scene {name}"), "Enter") {
        scenes::write(stage.editor, name);
    }
    let groups: &[&[Command]] = if stage.selected.len() > 1 {
        &[&[Copy, Duplicate, Delete], &[Tag, Unwritten], &[ArrangeSelection, ZoomToSelection]]
    } else if is_missing {
        &[&[Unwritten, Tag, Delete], &[Neighbourhood]]
    } else {
        &[
            &[NewLinkedScene, LinkTo],
            &[Rename, Tag, Unwritten],
            &[Copy, Duplicate, Delete],
            &[Neighbourhood, ArrangeSelection, PlayFromHere, Command::TakeMeHere],
        ]
    };
    commands(ui, stage, groups);
}

fn link_menu(ui: &mut Ui, stage: &Stage, (from, to): Edge) {
    let (editor, from, to) = (stage.editor, stage.name(from), stage.name(to));
    if item(ui, "Insert a scene on this link", "") {
        links::insert(editor, from, to);
    }
    if item(ui, "Delete this link", &Command::Delete.keys(ui.ctx())) {
        links::remove(editor, from, to);
    }
    ui.separator();
    for (end, scene) in [("start", from), ("end", to)] {
        if item(ui, &format!("Go to its {end}, scene {scene}"), "") {
            editor.show_scene(scene);
        }
    }
}

fn background_menu(ui: &mut Ui, stage: &Stage, at: Pos2, paste_at: &mut Option<Pos2>) {
    use Command::{ArrangeAll, Minimap, Neighbourhood, NewScene, Paste, SelectAll, ZoomToFit};
    if stage.focused {
        if menu_item(ui, NewScene) {
            stage.editor.run(NewScene);
        }
    } else if item(ui, "New scene here", "") {
        scenes::create_at(stage.editor, at);
    }
    if menu_item(ui, Paste) {
        *paste_at = (!stage.focused).then_some(at);
        stage.editor.run(Paste);
    }
    let view = [ZoomToFit, Neighbourhood, Minimap];
    commands(ui, stage, &[&[SelectAll, ArrangeAll], &view]);
}
