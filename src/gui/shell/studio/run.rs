//! What the commands about the open module do.

use egui::Context;

use super::Studio;
use super::panes::Dock;
use crate::gui::commands::{AnyCommand, Command};
use crate::gui::dialogs::{Conflicts, ExportDialog};
use crate::gui::editor::{Dialog, Landing, Page, Pane, Request};
use crate::gui::play::ReadingMode;
use crate::gui::problems;
use crate::gui::shell::palette;
use crate::play::Dice;

impl Studio {
    /// Returns false for a command that is the whole window's.
    pub(super) fn run(&mut self, command: Command, ctx: &Context) -> bool {
        use Command::*;
        let editor = &self.editor;
        if self.reader.as_mut().is_some_and(|reader| reader.run(command, editor)) {
            return true;
        }
        let scene = editor.selection.last().cloned().unwrap_or_default();
        let open = |dialog: Box<dyn Dialog>| editor.ask(Request::Open(dialog));
        match command {
            NewModule | Open | Import | Spelling | Save | SaveCopy | Autosave | Close | Quit
            | DarkTheme | LargerText | SmallerText | NormalText | Keys | Manual => return false,
            Undo | Redo => self.undo(command == Undo),
            Compare if editor.workspace.files().conflicts().is_empty() => {
                self.editor.tell("No file has changed on disk under your edits.")
            }
            Compare => open(Box::new(Conflicts)),
            Export => open(Box::new(ExportDialog::new(&editor.workspace, &self.home.documents))),
            ZoomIn | ZoomOut | ZoomToFit | ZoomToSelection | Neighbourhood | Minimap
            | ArrangeAll | ArrangeSelection => self.panes.map.run(command, editor, ctx),
            TextView => {
                self.panes.form.as_text ^= true;
                self.dock.bring_forward(Pane::FORM);
            }
            Palette => open(palette::palette(ctx)),
            FollowLink => open(palette::follow_link(scene)),
            Back | Forward => self.retrace(command == Back),
            NextProblem | PreviousProblem => {
                match self.panes.problems.step(editor, command == NextProblem) {
                    Some(index) => problems::land_on(editor, &editor.workspace.problems()[index]),
                    None => self.editor.tell("There are no problems in the list."),
                }
            }
            FixProblem => match self
                .panes
                .problems
                .current(editor)
                .and_then(|index| palette::remedies(editor, index))
            {
                Some(picker) => open(picker),
                None => self.editor.tell("There is no problem on this page."),
            },
            ShowScenes => editor.ask(Request::Focus(Pane::LIST)),
            ShowOdds => editor.ask(Request::Focus(Pane::ODDS)),
            ShowMap => editor.ask(Request::Focus(Pane::MAP)),
            ShowForm => editor.ask(Request::Focus(Pane::FORM)),
            ShowProblems => editor.ask(Request::Focus(Pane::PROBLEMS)),
            ShowPlay => editor.ask(Request::Focus(Pane::PLAY)),
            Find => editor.ask(Request::Focus(Pane::FIND)),
            ResetPanes => self.dock = Dock::new(None, self.panes.bench.layout()),
            Play | PlayFromHere => {
                self.panes.play.start(
                    editor,
                    (command == PlayFromHere).then_some(&scene),
                    Dice::seeded(rand::random()),
                );
                self.focus(Pane::PLAY, ctx);
            }
            StepBack | StepForward | History | ForceDice | EditSheet | SavePlaythrough
            | Playthroughs | LeaveNote | SendNotes | TakeInNotes | Pack => {
                self.panes.play.run(command, editor, &self.home.documents, ctx)
            }
            Read if self.reader.is_some() => self.reader = None,
            Read => self.reader = Some(ReadingMode::open(editor, &self.home)),
        }
        true
    }

    /// Whether a command is a switch that is on.
    pub(crate) fn is_on(&self, command: AnyCommand) -> bool {
        match Command::of(command) {
            Some(Command::History) => self.panes.play.shows_history,
            Some(Command::TextView) => self.panes.form.as_text,
            Some(Command::Neighbourhood) => self.panes.map.is_focused_on_neighbours(),
            Some(Command::Minimap) => !self.panes.map.minimap_hidden,
            _ => self.panes.bench.is_on(command, &self.editor),
        }
    }

    fn undo(&mut self, backwards: bool) {
        let workspace = &mut self.editor.workspace;
        let label =
            if backwards { workspace.files().undo_label() } else { workspace.files().redo_label() }
                .map(str::to_owned);
        if backwards {
            workspace.undo()
        } else {
            workspace.redo()
        };
        match (label, backwards) {
            (Some(label), true) => self.editor.tell(format!("Undid: {label}")),
            (Some(label), false) => self.editor.tell(format!("Redid: {label}")),
            (None, _) => self.editor.tell(if backwards {
                "There is nothing to undo."
            } else {
                "There is nothing to redo."
            }),
        }
        // Undoing a scene's creation or renaming takes its page away.
        if self.editor.page.scene().is_some_and(|scene| self.editor.outline().find(scene).is_none())
        {
            self.retrace(backwards);
        }
    }

    fn retrace(&mut self, backwards: bool) {
        let (mut back, mut forward) =
            (std::mem::take(&mut self.back), std::mem::take(&mut self.forward));
        let (from, to) =
            if backwards { (&mut back, &mut forward) } else { (&mut forward, &mut back) };
        let exists = |page: &Page| {
            page.scene().is_none_or(|scene| self.editor.outline().find(scene).is_some())
        };
        if let Some(page) = std::iter::from_fn(|| from.pop()).find(exists) {
            to.push(self.editor.page.clone());
            self.show(page);
        }
        (self.back, self.forward) = (back, forward);
    }

    fn land_on_page(&mut self) {
        let (editor, page) = (&self.editor, &self.editor.page);
        let Some(file) = editor.guide.first_file(editor, page) else { return };
        let landing = Landing { file, span: None };
        // A file of many records would lead to its first.
        if page.table().is_some() {
            self.panes.form.land(landing)
        } else {
            editor.ask(Request::Land(landing))
        }
    }

    /// Brings a pane forward and gives it the keyboard.
    pub(super) fn focus(&mut self, pane: Pane, ctx: &Context) {
        self.dock.bring_forward(pane);
        match pane {
            Pane::MAP => self.panes.map.take_keyboard(),
            Pane::FORM => self.land_on_page(),
            Pane::PROBLEMS => self.panes.problems.take_keyboard(),
            Pane::FIND => self.panes.find.take_keyboard(),
            _ if self.panes.bench.take_keyboard(pane, ctx) => {}
            // The play pane's number keys work whenever no field has the keyboard.
            _ => ctx.memory_mut(|memory| memory.stop_text_input()),
        }
    }
}
