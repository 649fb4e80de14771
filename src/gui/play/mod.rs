//! The play pane and the reading mode. Both play the module as it is in memory, unsaved edits
//! included.

mod audience;
mod choices;
mod clock;
mod controls;
mod exchange;
mod hall;
mod history;
mod note;
mod pages;
mod reader;
mod rig;
mod saved;
mod sheet;
mod story;
mod table;

pub(crate) use exchange::take_in;
pub(crate) use reader::ReadingMode;

use std::path::Path;

use egui::{Align, Context, Layout, Panel, Popup, RichText, Ui};

use super::commands::Command;
use super::editor::{Act, Dialog, Editor, Request};
use super::theme::{self, colours, space};
use super::widgets::{self, icon};
use crate::play::{Dice, Script, Session};
use audience::Audience;
use table::GameView;

#[derive(Default)]
pub struct PlayPane {
    table: Option<GameView>,
    pub shows_history: bool,
}

impl PlayPane {
    pub(crate) fn session(&self) -> Option<&Session> {
        self.table.as_ref().map(|table| &table.session)
    }

    pub(crate) fn start(&mut self, editor: &Editor, scene: Option<&str>, dice: Dice) {
        let session = Session::new(&editor.workspace.model().rules(), scene, dice);
        self.table = Some(GameView::new(editor, session));
    }

    pub(crate) fn follow(&mut self, editor: &Editor, script: &Script) {
        let mut session = Session::follow(&editor.workspace.model().rules(), script);
        session.reseed(rand::random());
        self.table = Some(GameView::new(editor, session));
    }

    pub(crate) fn act(&mut self, editor: &Editor, act: Act) {
        match (act, &mut self.table) {
            (Act::Start(place), _) => {
                self.start(editor, Some(&place), Dice::seeded(rand::random()))
            }
            (Act::Load(game), table) => *table = Some(GameView::resume(editor, &game)),
            (Act::Force(faces), Some(table)) => table.session.force(faces),
            (Act::Amend(facts), Some(table)) => table.make(|session| session.amend(facts)),
            (_, None) => {}
        }
        editor.run(Command::ShowPlay);
    }

    /// Carries out a command about the game or its records. New files are suggested in `documents`.
    pub(crate) fn run(
        &mut self,
        command: Command,
        editor: &Editor,
        documents: &Path,
        ctx: &Context,
    ) {
        self.table.iter_mut().for_each(|table| table.catch_up(ctx, editor));
        let dialog: Box<dyn Dialog> = match (command, &mut self.table) {
            (Command::Playthroughs, _) => Box::new(saved::Shelved::new(documents)),
            (Command::Pack, _) => exchange::pack(editor, documents),
            (Command::SendNotes, _) => return exchange::send_notes(editor, documents),
            (Command::TakeInNotes, _) => exchange::ask_for_notes(),
            (Command::ForceDice, Some(table)) => Box::new(rig::ForceDice::new(&table.session)),
            (Command::EditSheet, Some(table)) => Box::new(rig::EditSheet::new(&table.session)),
            (Command::SavePlaythrough, Some(table)) => {
                Box::new(saved::Save::new(editor, &table.session))
            }
            (Command::LeaveNote, Some(table)) => {
                Box::new(note::LeaveNote::new(&table.session, None))
            }
            (Command::StepBack, Some(table)) => return table.make(Session::step_back),
            (Command::StepForward, Some(table)) => return table.make(Session::step_forward),
            (Command::History, Some(table)) => {
                self.shows_history ^= true;
                table.moved = true;
                return editor.run(Command::ShowPlay);
            }
            _ => {
                return editor.tell("No game is under way. Press F5 to start one.");
            }
        };
        editor.ask(Request::Open(dialog));
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, editor: &Editor) {
        let Some(table) = &mut self.table else {
            return invitation(ui, editor);
        };
        table.catch_up(ui.ctx(), editor);
        if table.moved && editor.is_played_in_pages() {
            editor.show_scene(&table.session.frame().place);
        }
        let restart = toolbar(ui, editor, &table.session, self.shows_history);
        let picked = self
            .shows_history
            .then(|| history::show(ui, editor.outline(), &table.session, table.moved));
        let frame = egui::Frame::new().inner_margin(egui::Margin { top: 8, ..egui::Margin::ZERO });
        Panel::bottom("sheet").frame(frame).resizable(false).show(ui, |ui| {
            sheet::show(ui, &table.session.frame().sheet);
            tools(ui, editor, &table.session);
        });
        table.page(ui, editor, Audience::Author);
        if let Some(position) = picked.flatten() {
            table.make(|session| session.go_to(position));
        }
        if restart {
            let start = table.session.start().map(str::to_owned);
            self.start(editor, start.as_deref(), Dice::seeded(rand::random()));
        }
    }
}

fn invitation(ui: &mut Ui, editor: &Editor) {
    widgets::empty(ui, icon::DICE_FIVE, "Play it as it is now, unsaved edits included.", |ui| {
        if widgets::primary(ui, "Play from the start").clicked() {
            editor.run(Command::Play);
        }
        if let Some(scene) = editor.page.scene()
            && editor.is_played_in_pages()
            && widgets::quiet(ui, icon::PLAY, &format!("Play from scene {scene}")).clicked()
        {
            editor.run(Command::PlayFromHere);
        }
        for (icon, text, command) in [
            (icon::LIST_CHECKS, "Load a playthrough", Command::Playthroughs),
            (icon::BOOK_OPEN, "Read it as a player would", Command::Read),
        ] {
            if widgets::quiet(ui, icon, text).clicked() {
                editor.run(command);
            }
        }
    });
}

/// Returns whether to start again.
fn toolbar(ui: &mut Ui, editor: &Editor, session: &Session, shows_history: bool) -> bool {
    let place = &session.frame().place;
    let buttons = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let restart =
            widgets::icon_button(ui, icon::ARROW_COUNTER_CLOCKWISE, "Restart with a new character");
        if editor.is_played_in_pages()
            && widgets::icon_button(ui, icon::PENCIL_SIMPLE, "Edit this scene").clicked()
        {
            editor.write_in(place);
        }
        ui.add_space(space::SMALL);
        let step = |ui: &mut Ui, icon, command, is_possible| {
            let button =
                ui.add_enabled_ui(is_possible, |ui| widgets::command_button(ui, icon, command));
            if button.inner.clicked() {
                editor.run(command);
            }
        };
        step(ui, icon::CARET_RIGHT, Command::StepForward, session.can_step_forward());
        let steps = format!("Step {} of {}", session.position() + 1, session.history().count());
        let history = ui
            .selectable_label(shows_history, format!("{} {steps}", icon::CLOCK_COUNTER_CLOCKWISE));
        if widgets::named(history, &format!("History: {steps}"))
            .on_hover_text("Show or hide the history")
            .clicked()
        {
            editor.run(Command::History);
        }
        step(ui, icon::CARET_LEFT, Command::StepBack, session.can_step_back());
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let title = if editor.is_played_in_pages() && session.path().is_empty() {
                "Making the character".into()
            } else if editor.is_played_in_pages() {
                format!("Playing {place}")
            } else {
                editor.outline().caption(place).to_owned()
            };
            ui.add(egui::Label::new(RichText::new(title).font(theme::bold(17.0))).truncate())
        });
        restart.clicked()
    };
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), buttons).inner).inner
}

/// The tester's tools, under the sheet.
fn tools(ui: &mut Ui, editor: &Editor, session: &Session) {
    let forced = session.forced();
    if !forced.is_empty() {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = space::TIGHT;
            ui.label(RichText::new("Next dice").size(12.5).color(colours(ui).warning));
            forced.into_iter().for_each(|face| story::die(ui, face, session.widest_die));
        });
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding.x = 6.0;
        for (icon, text, command) in [
            (icon::SLIDERS_HORIZONTAL, "Edit sheet", Command::EditSheet),
            (icon::DICE_FIVE, "Force dice", Command::ForceDice),
            (icon::NOTE_PENCIL, "Note", Command::LeaveNote),
            (icon::FLOPPY_DISK, "Save game", Command::SavePlaythrough),
        ] {
            if editor.allows(command.spec())
                && widgets::quiet(ui, icon, text).on_hover_text(command.spec().label).clicked()
            {
                editor.run(command);
            }
        }
        Popup::menu(&widgets::icon_button(ui, icon::DOTS_THREE, "More for playtesting")).show(
            |ui| {
                let more =
                    [Command::Playthroughs, Command::Read, Command::Pack, Command::TakeInNotes];
                more.into_iter()
                    .filter(|command| widgets::menu_item(ui, command.spec()))
                    .for_each(|command| editor.run(command));
            },
        );
    });
}
