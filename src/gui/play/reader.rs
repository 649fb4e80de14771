//! The reading mode: the whole window as a player should see it, with nothing given away.

use std::path::PathBuf;
use std::time::Duration;

use egui::{
    Align, CentralPanel, Frame, Label, Layout, Margin, Panel, Popup, RichText, ScrollArea,
    TextEdit, Ui,
};

use super::audience::Audience;
use super::pages::{HowToPlay, NoteList};
use super::table::GameView;
use super::{exchange, note, sheet};
use crate::disk::{self, DiskError};
use crate::gui::commands::Command;
use crate::gui::editor::{Editor, Request};
use crate::gui::theme::{self, colours, space};
use crate::gui::widgets::{self, icon};
use crate::kind::saved_games::GameFolder;
use crate::play::{Dice, Playthrough, Session};
use crate::text::count;
use crate::workspace::Home;

/// A change waits this many seconds to be written, so that typing is not held up by the disk.
const WRITE_DELAY: f64 = 0.5;
const WINDOW_COMMANDS: [Command; 7] = [
    Command::LargerText,
    Command::SmallerText,
    Command::NormalText,
    Command::DarkTheme,
    Command::Open,
    Command::Close,
    Command::Quit,
];

pub struct ReadingMode {
    table: GameView,
    notepad: String,
    /// The file that keeps the game and the notepad, among the user's own.
    bookmark: PathBuf,
    /// When the bookmark fell behind.
    unwritten: Option<f64>,
    documents: PathBuf,
    /// The book came packed, so whoever reads it is not its author.
    is_packed: bool,
}

fn new_game(editor: &Editor) -> GameView {
    GameView::new(
        editor,
        Session::new(&editor.workspace.model().rules(), None, Dice::seeded(rand::random())),
    )
}

impl ReadingMode {
    pub(crate) fn open(editor: &Editor, home: &Home) -> Self {
        let root = editor.workspace.root();
        let bookmark = home.bookmark(root);
        let kept =
            std::fs::read_to_string(&bookmark).ok().and_then(|text| Playthrough::read(&text).ok());
        Self {
            table: kept
                .as_ref()
                .map_or_else(|| new_game(editor), |game| GameView::resume(editor, game)),
            notepad: kept.map(|game| game.notepad).unwrap_or_default(),
            bookmark,
            unwritten: None,
            documents: home.documents.clone(),
            is_packed: home.is_pack(root),
        }
    }

    /// Whether a command's keys work here.
    pub(crate) fn allows(command: Command) -> bool {
        use Command::{LeaveNote, Read, Save, StepBack, StepForward};
        WINDOW_COMMANDS.contains(&command)
            || matches!(command, LeaveNote | Read | Save | StepBack | StepForward)
    }

    /// Returns whether the command was the reader's.
    pub(crate) fn run(&mut self, command: Command, editor: &Editor) -> bool {
        match command {
            Command::Play => self.table = new_game(editor),
            Command::StepBack => self.table.make(Session::step_back),
            Command::StepForward => self.table.make(Session::step_forward),
            Command::SendNotes => exchange::send_notes(editor, &self.documents),
            Command::LeaveNote => {
                let notes = editor.workspace.saved(GameFolder::Notes).flat_map(|saved| &saved.game);
                let signed = notes.map(|note| note.by.clone()).max().unwrap_or_default();
                let dialog =
                    note::LeaveNote::new(&self.table.session, self.is_packed.then_some(signed));
                editor.ask(Request::Open(Box::new(dialog)));
            }
            // One stray key must not show a tester the map.
            Command::Read => return self.is_packed,
            _ => return false,
        }
        true
    }

    /// Returns whether to go on reading.
    pub(crate) fn ui(&mut self, ui: &mut Ui, editor: &Editor) -> bool {
        self.table.catch_up(ui.ctx(), editor);
        let (colours, mut has_changed) = (colours(ui), self.table.moved);
        let bar = Frame::new().fill(colours.chrome).inner_margin(Margin::symmetric(16, 6));
        let leaves = Panel::top("reader's bar").frame(bar).resizable(false).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.bar(ui, editor))
                    .inner
            })
            .inner
        });
        let side = Frame::new().fill(colours.canvas).inner_margin(16);
        Panel::right("reader's sheet")
            .frame(side)
            .resizable(false)
            .exact_size(240.0)
            .show(ui, |ui| has_changed |= self.side(ui));
        let page = Frame::new().fill(colours.pane).inner_margin(Margin::symmetric(16, 0));
        CentralPanel::no_frame()
            .frame(page)
            .show(ui, |ui| self.table.page(ui, editor, Audience::Reader));
        let now = ui.input(|input| input.time);
        self.unwritten = self.unwritten.or((has_changed || self.table.moved).then_some(now));
        if self.unwritten.take_if(|since| now >= *since + WRITE_DELAY).is_some()
            && let Err(error) = self.write()
        {
            editor.warn(format!("Your place and notepad could not be kept. {error}"));
        }
        if self.unwritten.is_some() || leaves.inner {
            ui.ctx().request_repaint_after(Duration::from_secs_f64(WRITE_DELAY / 4.0));
        }
        !leaves.inner
    }

    fn write(&self) -> Result<(), DiskError> {
        let game =
            Playthrough { notepad: self.notepad.clone(), ..Playthrough::of(&self.table.session) };
        disk::write_atomically(&self.bookmark, game.write("").as_bytes())
    }

    /// From right to left. Returns whether to leave for the editor.
    fn bar(&self, ui: &mut Ui, editor: &Editor) -> bool {
        ui.spacing_mut().item_spacing.x = space::TIGHT;
        let mut leaves = false;
        Popup::menu(&widgets::icon_button(ui, icon::LIST, "Reader's menu")).show(|ui| {
            if ui.button("Start again with a new character").clicked() {
                editor.run(Command::Play);
            }
            ui.separator();
            let picked = WINDOW_COMMANDS
                .into_iter()
                .filter(|command| widgets::menu_item(ui, command.spec()));
            picked.for_each(|command| editor.run(command));
            if self.is_packed {
                ui.separator();
                leaves = ui.button("Show the editor, spoilers and all").clicked();
            }
        });
        let notes = editor.workspace.saved(GameFolder::Notes).count();
        let way_out = if self.is_packed {
            (icon::PAPER_PLANE_TILT, "Send notes", Command::SendNotes, notes > 0)
        } else {
            (icon::PENCIL_SIMPLE, "Back to the editor", Command::Read, true)
        };
        for (icon, text, command, is_possible) in [
            way_out,
            (icon::NOTE_PENCIL, "Leave a note", Command::LeaveNote, true),
            (
                icon::ARROW_U_UP_LEFT,
                "Step back",
                Command::StepBack,
                self.table.session.can_step_back(),
            ),
        ] {
            if ui.add_enabled_ui(is_possible, |ui| widgets::quiet(ui, icon, text)).inner.clicked() {
                editor.run(command);
            }
        }
        if notes > 0 && widgets::quiet(ui, icon::NOTEBOOK, &count(notes, "note")).clicked() {
            editor.ask(Request::Open(Box::new(NoteList)));
        }
        if widgets::quiet(ui, icon::QUESTION, "How to play").clicked() {
            editor.ask(Request::Open(Box::new(HowToPlay(editor.workspace.how_to_play()))));
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(
                Label::new(RichText::new(editor.workspace.title()).font(theme::serif(18.0)))
                    .truncate(),
            )
        });
        leaves
    }

    /// The sheet over the notepad. Returns whether the notepad changed.
    fn side(&mut self, ui: &mut Ui) -> bool {
        let area = ScrollArea::vertical().id_salt("sheet").max_height(ui.available_height() * 0.6);
        area.show(ui, |ui| sheet::show(ui, &self.table.session.frame().sheet));
        ui.add_space(space::MEDIUM);
        widgets::heading(ui, "Notepad");
        let size = ui.available_size();
        let notepad = TextEdit::multiline(&mut self.notepad).font(theme::serif(14.5)).margin(8);
        let notepad = notepad.hint_text("Clues, numbers and names. Only you see these.");
        let notepad =
            ScrollArea::vertical().id_salt("notepad").show(ui, |ui| ui.add_sized(size, notepad));
        widgets::named(notepad.inner, "Your notepad").changed()
    }
}

impl Drop for ReadingMode {
    fn drop(&mut self) {
        // The window is going, so there is nowhere left to report a failure.
        if self.unwritten.is_some() || self.table.moved {
            _ = self.write();
        }
    }
}
