//! The context menus of a card, a link and the background.

use egui::{Button, Pos2, Ui};

use super::{links, scenes};
use crate::gui::commands::{AnyCommand, Command};
use crate::gui::gamebook::commands::BookCommand;
use crate::gui::map::{Edge, Hit, Stage, command_group};
use crate::gui::widgets::{menu_item, named};

/// `at` is the place on the map where the menu was asked for.
pub(crate) fn show(ui: &mut Ui, stage: &Stage, hit: Hit, at: Pos2, paste_at: &mut Option<Pos2>) {
    match hit {
        Hit::Card(card) | Hit::Handle(card) => card_menu(ui, stage, card),
        Hit::Link(edge) | Hit::LinkEnd(edge) => link_menu(ui, stage, edge),
        Hit::Background => background_menu(ui, stage, at, paste_at),
    }
}

fn item(ui: &mut Ui, label: &str, keys: &str) -> bool {
    named(ui.add(Button::new(label).shortcut_text(keys)), label).clicked()
}

fn card_menu(ui: &mut Ui, stage: &Stage, card: usize) {
    use BookCommand::{
        Copy, Delete, Duplicate, LinkTo, NewLinkedScene, Rename, Tag, TakeMeHere, Unwritten,
    };
    use Command::{ArrangeSelection, Neighbourhood, PlayFromHere, ZoomToSelection};
    let (name, is_missing) = (stage.name(card), stage.is_missing(card));
    let verb = if is_missing { "Create" } else { "Write in" };
    if item(ui, &format!("{verb} scene {name}"), "Enter") {
        scenes::write(stage.editor, name);
    }
    let own = |commands: &[BookCommand]| commands.iter().map(|own| own.spec()).collect();
    let groups: Vec<Vec<AnyCommand>> = if stage.selected.len() > 1 {
        vec![
            own(&[Copy, Duplicate, Delete]),
            own(&[Tag, Unwritten]),
            vec![ArrangeSelection.spec(), ZoomToSelection.spec()],
        ]
    } else if is_missing {
        vec![own(&[Unwritten, Tag, Delete]), vec![Neighbourhood.spec()]]
    } else {
        vec![
            own(&[NewLinkedScene, LinkTo]),
            own(&[Rename, Tag, Unwritten, BookCommand::OpenChapter]),
            own(&[Copy, Duplicate, Delete]),
            vec![
                Neighbourhood.spec(),
                ArrangeSelection.spec(),
                PlayFromHere.spec(),
                TakeMeHere.spec(),
            ],
        ]
    };
    groups.iter().for_each(|group| command_group(ui, stage.editor, group));
}

fn link_menu(ui: &mut Ui, stage: &Stage, (from, to): Edge) {
    let (editor, from, to) = (stage.editor, stage.name(from), stage.name(to));
    if item(ui, "Insert a scene on this link", "") {
        links::insert(editor, from, to);
    }
    if item(ui, "Delete this link", &BookCommand::Delete.spec().keys(ui.ctx())) {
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
    use BookCommand::{NewScene, Paste, SelectAll};
    use Command::{ArrangeAll, Minimap, Neighbourhood, ZoomToFit};
    if stage.focused {
        if menu_item(ui, NewScene.spec()) {
            stage.editor.run(NewScene);
        }
    } else if item(ui, "New scene here", "") {
        scenes::create_at(stage.editor, at);
    }
    if menu_item(ui, Paste.spec()) {
        *paste_at = (!stage.focused).then_some(at);
        stage.editor.run(Paste);
    }
    command_group(ui, stage.editor, &[SelectAll.spec(), ArrangeAll.spec()]);
    command_group(
        ui,
        stage.editor,
        &[BookCommand::ProposeChapters, BookCommand::FoldChapters].map(BookCommand::spec),
    );
    command_group(ui, stage.editor, &[ZoomToFit, Neighbourhood, Minimap].map(Command::spec));
}
