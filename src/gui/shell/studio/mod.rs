//! The window while a module is open: its panes, and carrying out what they ask for.

mod panes;
mod run;
mod status;
mod sync;

pub(crate) use sync::DiskSync;

use egui::{CentralPanel, Context, Ui};

use super::notices::Notices;
use super::{Front, Preferences};
use crate::files::EditError;
use crate::gui::background::discard;
use crate::gui::commands::{Command, in_menu_order};
use crate::gui::dialogs::Dismiss;
use crate::gui::editor::{Dialog, Editor, Landing, Page, Pane, Request};
use crate::gui::map::Map;
use crate::gui::play::ReadingMode;
use crate::gui::widgets::{Verdict, type_ahead};
use crate::text::same_name;
use crate::workspace::{Home, Workspace};
use panes::{Dock, Panes};

const LONGEST_HISTORY: usize = 200;

pub struct Studio {
    pub editor: Editor,
    pub panes: Panes,
    pub dock: Dock,
    pub sync: DiskSync,
    /// The reading mode, which takes the whole window while it lasts.
    pub reader: Option<ReadingMode>,
    home: Home,
    dialog: Option<Box<dyn Dialog>>,
    back: Vec<Page>,
    forward: Vec<Page>,
}

impl Studio {
    pub(crate) fn new(
        (workspace, sync): (Workspace, DiskSync),
        front: &Front,
        preferences: &Preferences,
        home: &Home,
    ) -> Self {
        let commands = in_menu_order(front.commands.iter().copied());
        let editor = Editor::new(workspace, front.guide, commands, home.data.clone());
        let is_packed = home.is_pack(editor.workspace.root());
        let (mut map, form, play, problems, find): (Map, _, _, _, _) = Default::default();
        map.minimap_hidden = !preferences.minimap;
        let bench = (front.bench)(&editor, &mut map, preferences);
        let dock = Dock::new(preferences.arrangement(editor.workspace.kind()), bench.layout());
        let panes = Panes { map, form, play, problems, find, bench };
        Self {
            reader: is_packed.then(|| ReadingMode::open(&editor, home)),
            home: home.clone(),
            editor,
            panes,
            dock,
            sync,
            dialog: None,
            back: Vec::new(),
            forward: Vec::new(),
        }
    }

    pub fn has_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, preferences: &Preferences) {
        if let Some(reader) = &mut self.reader {
            if !reader.ui(ui, &self.editor) {
                self.reader = None;
            }
            return self.show_dialog(ui);
        }
        self.panes.map.keep_drawn(&mut self.editor.workspace, ui.ctx());
        self.panes.bench.keep_up(ui.ctx(), &mut self.editor, preferences);
        self.editor.refresh_marks();
        let game = self.panes.play.session().filter(|_| self.dock.is_showing(Pane::PLAY));
        self.editor.trail = game.iter().flat_map(|game| game.path()).map(str::to_owned).collect();
        self.editor.player_at = game.and_then(|game| game.frame().cell);
        status::status_line(
            ui,
            &self.editor,
            (preferences.autosave, self.sync.writing.is_some()),
            self.panes.bench.status(&self.editor),
        );
        status::banners(ui, &self.editor, &self.sync);
        if !self.panes.bench.fill_window(ui, &self.editor, &mut self.panes.form) {
            CentralPanel::no_frame()
                .show(ui, |ui| self.dock.show(ui, &mut self.panes, &self.editor));
        }
        self.panes.map.dialogs(ui.ctx(), &self.editor);
        self.show_dialog(ui);
    }

    fn show_dialog(&mut self, ui: &Ui) {
        if self
            .dialog
            .take_if(|dialog| dialog.show(ui.ctx(), &self.editor) != Verdict::Undecided)
            .is_some()
        {
            ui.ctx().request_repaint();
        }
    }

    /// Carries out the queued requests. Returns the commands that are the whole window's.
    pub(crate) fn serve(&mut self, ctx: &Context, notices: &mut Notices) -> Vec<Command> {
        let mut unserved = Vec::new();
        loop {
            let requests = self.editor.take_requests();
            if requests.is_empty() {
                return unserved;
            }
            ctx.request_repaint();
            if requests.iter().any(Request::may_move_focus) {
                type_ahead::hold(ctx);
            }
            for request in requests {
                if !matches!(request, Request::Apply(_)) {
                    self.editor.workspace.draw_links();
                }
                match request {
                    Request::Run(command) => {
                        self.panes.bench.run(command, &mut self.editor, &mut self.panes.map, ctx);
                        unserved.extend(Command::of(command).filter(|&own| !self.run(own, ctx)));
                    }
                    Request::Focus(pane) => self.focus(pane, ctx),
                    Request::Raise(pane) => self.dock.bring_forward(pane),
                    Request::Apply(transaction) => {
                        report(self.editor.workspace.apply(transaction), notices)
                    }
                    Request::Adopt(mut prepared) => {
                        report(self.editor.workspace.adopt(&mut prepared), notices);
                        discard(prepared);
                    }
                    Request::Select(scenes) => {
                        if let Some(scene) = scenes.last() {
                            self.turn_to(self.editor.page_of_node(scene));
                        }
                        self.editor.selection = scenes;
                    }
                    Request::Show(page) => self.show(page),
                    Request::Land(landing) => self.land(landing),
                    Request::Game(act) => self.panes.play.act(&self.editor, act),
                    Request::Dismiss(problems) => {
                        self.dialog = Some(Box::new(Dismiss::new(&self.editor, &problems)))
                    }
                    Request::Play(script) => {
                        self.panes.play.follow(&self.editor, &script);
                        self.editor.run(Command::ShowPlay);
                    }
                    Request::Open(dialog) => self.dialog = Some(dialog),
                    Request::Resolve { file, keep_mine } => {
                        self.editor.workspace.resolve(&file, keep_mine)
                    }
                    Request::Tell(text) => notices.tell(text),
                    Request::Warn(text) => notices.warn(text),
                }
            }
        }
    }

    fn turn_to(&mut self, page: Page) {
        let is_same =
            page.scene().zip(self.editor.page.scene()).is_some_and(|(a, b)| same_name(a, b));
        let left = std::mem::replace(&mut self.editor.page, page);
        if left != self.editor.page && !is_same {
            self.back.push(left);
            self.back.drain(..self.back.len().saturating_sub(LONGEST_HISTORY));
            self.forward.clear();
        }
    }

    fn show(&mut self, page: Page) {
        let is_node = page.scene().is_some();
        self.turn_to(page.scene().map_or(page.clone(), |node| self.editor.page_of_node(node)));
        self.editor.selection = self.editor.node_of(&self.editor.page).into_iter().collect();
        self.editor.selection.iter().for_each(|node| self.panes.map.reveal(node));
        if !is_node {
            self.dock.bring_forward(Pane::FORM);
        }
    }

    fn land(&mut self, landing: Landing) {
        if let Some(pane) = self.panes.bench.land(&self.editor, &landing) {
            return self.dock.bring_forward(pane);
        }
        self.show(self.editor.page_at(&landing.file, landing.span));
        self.dock.bring_forward(Pane::FORM);
        self.panes.form.land(landing);
    }
}

fn report(applied: Result<Vec<String>, EditError>, notices: &mut Notices) {
    match applied {
        Ok(recoded) if recoded.is_empty() => {}
        Ok(recoded) => notices.warn(format!(
            "{} will be saved as UTF-8, since its old code page lacks a character that you \
                 typed.",
            recoded.join(", ")
        )),
        Err(error) => notices.warn(error.to_string()),
    }
}
