//! The whole window's dialogs, of which one shows at a time.

mod opening;
mod saving;

use std::path::PathBuf;

use egui::{Context, Ui};

use super::{App, Intent, keys};
use crate::disk::{Abandoned, DiskError};
use crate::gui::shell::workbench::Importer;
use crate::gui::widgets::{self, PathField, Verdict, button_row, focus_first, modal};
use crate::workspace::{Home, Workspace, folder_name};
use saving::ask_to_recover;

pub(super) enum Prompt {
    NewModule(NewModule),
    Open(PathField),
    Import(Box<dyn Importer>),
    Library(Vec<PathBuf>),
    CannotOpen(String),
    Unsaved(Intent),
    SaveFailed { error: DiskError, then: Option<Intent> },
    SaveCopy { path: PathField, failure: Option<String>, then: Option<Intent> },
    Recover(Abandoned),
    Keys,
}

pub(super) struct NewModule {
    title: String,
    parent: PathField,
    kind: usize,
    preset: usize,
    failure: Option<String>,
}

impl Prompt {
    pub(crate) fn new_module(home: &Home) -> Self {
        Self::NewModule(NewModule {
            title: String::new(),
            parent: PathField::with(&home.documents),
            kind: 0,
            preset: 0,
            failure: None,
        })
    }

    pub(crate) fn open() -> Self {
        Self::Open(PathField::default())
    }

    pub(crate) fn save_copy(home: &Home, workspace: &Workspace, then: Option<Intent>) -> Self {
        let path = PathField::with(
            &home.documents.join(format!("{}-copy", folder_name(workspace.root()))),
        );
        Self::SaveCopy { path, failure: None, then }
    }
}

/// A row of buttons, the first of which is the expected one. Returns the index of one clicked.
fn answers(ui: &mut Ui, labels: &[&str]) -> Option<usize> {
    button_row(ui, |ui| {
        let buttons = labels.iter().enumerate().map(|(index, label)| {
            let button = if index == 0 { widgets::primary(ui, label) } else { ui.button(*label) };
            if index == 0 {
                focus_first(ui, &button);
            }
            button.clicked()
        });
        buttons.collect::<Vec<_>>().into_iter().position(|clicked| clicked)
    })
}

/// Shows a question. `Some(None)` is Escape.
fn ask(ctx: &Context, title: &str, text: &[&str], labels: &[&str]) -> Option<Option<usize>> {
    let mut answer = None;
    let verdict = modal(ctx, title, 460.0, |ui| {
        text.iter().for_each(|paragraph| _ = ui.label(*paragraph));
        answer = answers(ui, labels);
        if answer.is_some() { Verdict::Confirmed } else { Verdict::Undecided }
    });
    (verdict != Verdict::Undecided).then_some(answer)
}

impl App {
    pub(super) fn show_prompt(&mut self, ctx: &Context) {
        let Some(mut prompt) = self.prompt.take() else {
            return;
        };
        let is_over = match &mut prompt {
            Prompt::NewModule(form) => self.new_module(ctx, form),
            Prompt::Open(path) => self.open_path(ctx, path),
            Prompt::Import(import) => self.import(ctx, &mut **import),
            Prompt::Library(modules) => self.library(ctx, modules),
            Prompt::CannotOpen(reason) => {
                ask(ctx, "This cannot be opened", &[reason], &["OK"]).is_some()
            }
            Prompt::Unsaved(intent) => self.unsaved(ctx, intent),
            Prompt::SaveFailed { error, then } => self.save_failed(ctx, error, then),
            Prompt::SaveCopy { path, failure, then } => self.save_copy(ctx, path, failure, then),
            Prompt::Recover(work) => match ask_to_recover(ctx, work) {
                Some(answer) => return self.recover(ctx, prompt, answer),
                None => false,
            },
            Prompt::Keys => {
                let verdict = modal(ctx, "Keys and gestures", 640.0, |ui| {
                    keys::show(ui, &self.all_commands);
                    answers(ui, &["Close"]).map_or(Verdict::Undecided, |_| Verdict::Confirmed)
                });
                verdict != Verdict::Undecided
            }
        };
        if is_over {
            ctx.request_repaint();
        } else {
            self.prompt = Some(prompt);
        }
    }
}
