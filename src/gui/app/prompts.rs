//! The dialogs that make, open, save and leave modules.

use std::path::{Path, PathBuf};

use egui::{Context, ScrollArea, Ui};

use super::super::commands::Command;
use super::super::dialogs::{Verdict, button_row, confirm_or_cancel, error, focus_first, modal};
use super::super::preferences::Home;
use super::super::studio::Sync;
use super::super::transcribe::{Import, Imported};
use super::super::widgets::{self, PathField, Wanted, icon};
use super::{App, Intent, keys, welcome};
use crate::disk::{Abandoned, DiskError, SaveOptions};
use crate::files::Unsaved;
use crate::kinds::gamebook::KIND;
use crate::text::count;
use crate::workspace::{Workspace, folder_for_title, folder_name};

const MOST_NAMED: usize = 8;

pub(super) enum Prompt {
    NewModule(NewModule),
    Open(PathField),
    Import(Box<Import>),
    Library(Vec<PathBuf>),
    CannotOpen(String),
    Unsaved(Intent),
    SaveFailed {
        error: DiskError,
        then: Option<Intent>,
    },
    SaveCopy {
        path: PathField,
        failure: Option<String>,
        then: Option<Intent>,
    },
    Recover(Abandoned),
    Keys,
}

pub(super) struct NewModule {
    title: String,
    parent: PathField,
    preset: usize,
    failure: Option<String>,
}

impl Prompt {
    pub fn new_module(home: &Home) -> Self {
        Self::NewModule(NewModule {
            title: String::new(),
            parent: PathField::with(&home.documents),
            preset: 0,
            failure: None,
        })
    }

    pub fn import(ctx: &Context, home: &Home, file: Option<&Path>) -> Self {
        Self::Import(Box::new(Import::new(ctx, &home.documents, file)))
    }

    pub fn open() -> Self {
        Self::Open(PathField::default())
    }

    pub fn save_copy(home: &Home, workspace: &Workspace, then: Option<Intent>) -> Self {
        let path = PathField::with(
            &home
                .documents
                .join(format!("{}-copy", folder_name(workspace.root()))),
        );
        Self::SaveCopy {
            path,
            failure: None,
            then,
        }
    }
}

fn names(files: &[Unsaved]) -> String {
    let named: Vec<_> = files
        .iter()
        .take(MOST_NAMED)
        .map(|file| file.name.as_str())
        .collect();
    let more = files
        .len()
        .checked_sub(MOST_NAMED + 1)
        .map(|rest| format!(" and {} more", rest + 1));
    named.join(", ") + &more.unwrap_or_default()
}

/// A row of buttons, the first of which is the expected one. Returns the index of one clicked.
fn answers(ui: &mut Ui, labels: &[&str]) -> Option<usize> {
    button_row(ui, |ui| {
        let buttons = labels.iter().enumerate().map(|(index, label)| {
            let button = if index == 0 {
                widgets::primary(ui, label)
            } else {
                ui.button(*label)
            };
            if index == 0 {
                focus_first(ui, &button);
            }
            button.clicked()
        });
        buttons
            .collect::<Vec<_>>()
            .into_iter()
            .position(|clicked| clicked)
    })
}

/// Shows a question. `Some(None)` is Escape.
fn ask(ctx: &Context, title: &str, text: &[&str], labels: &[&str]) -> Option<Option<usize>> {
    let mut answer = None;
    let verdict = modal(ctx, title, 460.0, |ui| {
        text.iter().for_each(|paragraph| _ = ui.label(*paragraph));
        answer = answers(ui, labels);
        if answer.is_some() {
            Verdict::Confirmed
        } else {
            Verdict::Undecided
        }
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
            Prompt::Import(import) => self.import(ctx, import),
            Prompt::Library(modules) => self.library(ctx, modules),
            Prompt::CannotOpen(reason) => {
                ask(ctx, "This cannot be opened", &[reason], &["OK"]).is_some()
            }
            Prompt::Unsaved(intent) => self.unsaved(ctx, intent),
            Prompt::SaveFailed { error, then } => self.save_failed(ctx, error, then),
            Prompt::SaveCopy {
                path,
                failure,
                then,
            } => self.save_copy(ctx, path, failure, then),
            Prompt::Recover(work) => match ask_to_recover(ctx, work) {
                Some(answer) => return self.recover(ctx, prompt, answer),
                None => false,
            },
            Prompt::Keys => {
                let verdict = modal(ctx, "Keys and gestures", 640.0, |ui| {
                    keys::show(ui);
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

    fn new_module(&mut self, ctx: &Context, form: &mut NewModule) -> bool {
        let mut made = None;
        let verdict = modal(ctx, "New book", 520.0, |ui| {
            ui.label("Title");
            let field = widgets::line_edit(
                ui,
                &mut form.title,
                "The new book's title",
                "My Book",
                ui.available_width(),
            );
            focus_first(ui, &field);
            ui.label("Rules");
            for (index, preset) in KIND.presets.iter().enumerate() {
                ui.radio_value(&mut form.preset, index, preset.description);
            }
            ui.label("Keep it in");
            form.parent
                .ui(ui, "The folder to keep it in", Wanted::Folder);
            let title = Some(form.title.trim())
                .filter(|title| !title.is_empty())
                .unwrap_or("My Book");
            let root = form
                .parent
                .path()
                .map(|parent| parent.join(folder_for_title(title)));
            root.iter().for_each(|root| {
                _ = widgets::hint(ui, format!("Its folder will be {}", root.display()))
            });
            form.failure.iter().for_each(|failure| error(ui, failure));
            match (confirm_or_cancel(ui, "Create", root.is_some()), root) {
                (Verdict::Confirmed, Some(root)) => {
                    form.failure = Workspace::create(&root, &KIND.presets[form.preset], title)
                        .err()
                        .map(|error| error.to_string());
                    made = form.failure.is_none().then_some(root);
                    if made.is_some() {
                        Verdict::Confirmed
                    } else {
                        Verdict::Undecided
                    }
                }
                (verdict, _) => verdict,
            }
        });
        made.into_iter()
            .for_each(|root| self.intend(ctx, Intent::Open(root)));
        verdict != Verdict::Undecided
    }

    fn import(&mut self, ctx: &Context, import: &mut Import) -> bool {
        let editor = self.studio.as_ref().map(|studio| &studio.editor);
        match (
            import.show(ctx, editor.map(|editor| &editor.workspace)),
            editor,
        ) {
            (None, _) => return false,
            (Some(Imported::New(root)), _) => {
                self.imported = Some(root.clone());
                self.intend(ctx, Intent::Open(root));
            }
            (Some(Imported::Added(edits)), Some(editor)) => {
                editor.edit("Import text", edits);
                editor.run(Command::ShowReview);
            }
            _ => {}
        }
        true
    }

    fn open_path(&mut self, ctx: &Context, path: &mut PathField) -> bool {
        let mut recent = None;
        let verdict = modal(ctx, "Open", 520.0, |ui| {
            widgets::hint(
                ui,
                "A book's folder, any file in one, a folder of books, or a packed book (.zip).",
            );
            let field = path.ui(ui, "Path to open", Wanted::Folder);
            focus_first(ui, &field);
            if widgets::quiet(ui, icon::FILE_ZIP, "Browse for a packed book…").clicked() {
                path.browse(ctx, Wanted::File("Packed books", &["zip"]));
            }
            recent = modules(
                ui,
                &self.preferences.recent[..self.preferences.recent.len().min(5)],
            );
            let verdict = confirm_or_cancel(ui, "Open", path.path().is_some());
            if path.just_picked || recent.is_some() {
                Verdict::Confirmed
            } else {
                verdict
            }
        });
        if let Some(path) = recent
            .or(path.path())
            .filter(|_| verdict == Verdict::Confirmed)
        {
            self.intend(ctx, Intent::Open(path));
        }
        verdict != Verdict::Undecided
    }

    fn library(&mut self, ctx: &Context, all: &[PathBuf]) -> bool {
        let mut chosen = None;
        let verdict = modal(ctx, "Which book?", 520.0, |ui| {
            ui.label(format!("This folder holds {}.", count(all.len(), "module")));
            chosen = ScrollArea::vertical()
                .max_height(360.0)
                .show(ui, |ui| modules(ui, all))
                .inner;
            let cancelled = button_row(ui, |ui| ui.button("Cancel").clicked());
            if cancelled || chosen.is_some() {
                Verdict::Confirmed
            } else {
                Verdict::Undecided
            }
        });
        chosen
            .into_iter()
            .for_each(|root| self.intend(ctx, Intent::Open(root)));
        verdict != Verdict::Undecided
    }

    fn unsaved(&mut self, ctx: &Context, intent: &Intent) -> bool {
        let files = self
            .studio
            .as_ref()
            .map(|studio| studio.editor.workspace.files().unsaved())
            .unwrap_or_default();
        let text = format!("You have unsaved edits in {}.", names(&files));
        let answer = ask(
            ctx,
            "Save your work?",
            &[&text],
            &["Save", "Cancel", "Don't save"],
        );
        match answer.flatten() {
            Some(0) => self.save_then(ctx, SaveOptions::default(), Some(intent.clone())),
            Some(2) => self.proceed(ctx, intent.clone()),
            _ => {}
        }
        answer.is_some()
    }

    fn save_then(&mut self, ctx: &Context, options: SaveOptions, then: Option<Intent>) {
        if self.save(options, then.clone())
            && let Some(intent) = then
        {
            self.proceed(ctx, intent);
        }
    }

    fn save_failed(&mut self, ctx: &Context, error: &DiskError, then: &Option<Intent>) -> bool {
        let follow_links = matches!(error, DiskError::LinkOutside { .. });
        let again = if follow_links {
            "Change that file"
        } else {
            "Try again"
        };
        let text = [
            &*error.to_string(),
            "Your edits are still here, and nothing on disk has changed.",
        ];
        let answer = ask(
            ctx,
            "The book was not saved",
            &text,
            &["Save a copy elsewhere…", again, "Cancel"],
        );
        match (answer.flatten(), &self.studio) {
            (Some(0), Some(studio)) => {
                self.prompt = Some(Prompt::save_copy(
                    &self.home,
                    &studio.editor.workspace,
                    then.clone(),
                ))
            }
            (Some(1), _) => self.save_then(ctx, SaveOptions { follow_links }, then.clone()),
            _ => {}
        }
        answer.is_some()
    }

    fn save_copy(
        &mut self,
        ctx: &Context,
        path: &mut PathField,
        failure: &mut Option<String>,
        then: &Option<Intent>,
    ) -> bool {
        let verdict = modal(ctx, "Save a copy elsewhere", 520.0, |ui| {
            widgets::hint(
                ui,
                "The whole book, with your edits, goes into a new or empty folder. You then carry on in that copy.",
            );
            let field = path.ui(ui, "The copy's folder", Wanted::Folder);
            focus_first(ui, &field);
            failure.iter().for_each(|failure| error(ui, failure));
            confirm_or_cancel(ui, "Save the copy", path.path().is_some())
        });
        let (Verdict::Confirmed, Some(root), Some(studio)) =
            (verdict, path.path(), &mut self.studio)
        else {
            return verdict != Verdict::Undecided;
        };
        let (root, workspace) = (
            std::path::absolute(&root).unwrap_or(root),
            &mut studio.editor.workspace,
        );
        *failure = workspace
            .save_elsewhere(&root)
            .err()
            .map(|error| error.to_string());
        if failure.is_none() {
            std::mem::replace(
                &mut studio.sync,
                Sync::start(ctx, &self.home, &root, workspace.kind()),
            )
            .forget();
            self.preferences.remember(&root);
            self.notices
                .tell(format!("Saved. You are now working in {}.", root.display()));
            then.iter()
                .for_each(|intent| self.proceed(ctx, intent.clone()));
        }
        failure.is_none()
    }

    fn recover(&mut self, ctx: &Context, prompt: Prompt, answer: Option<usize>) {
        ctx.request_repaint();
        let (Prompt::Recover(work), Some(studio)) = (prompt, &mut self.studio) else {
            return;
        };
        if answer == Some(0) {
            studio.editor.workspace.recover(work.edits.clone());
        }
        // The old stash goes only once the new one holds the same work.
        if answer == Some(2)
            || (answer == Some(0) && studio.sync.stash_now(&studio.editor.workspace))
        {
            work.discard();
        }
    }
}

fn ask_to_recover(ctx: &Context, work: &Abandoned) -> Option<Option<usize>> {
    let text = format!(
        "Turnto stopped before you had saved your edits in {}.",
        names(&work.edits)
    );
    ask(
        ctx,
        "Recover unsaved work?",
        &[&text],
        &["Recover", "Not now", "Discard it"],
    )
}

/// A list of modules. Returns one that was clicked.
fn modules(ui: &mut Ui, roots: &[PathBuf]) -> Option<PathBuf> {
    let list = ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let clicked = roots.iter().filter(|root| {
            welcome::entry(
                ui,
                icon::BOOK,
                &folder_name(root),
                &root.display().to_string(),
            )
        });
        clicked.fold(None, |_, root| Some(root.clone()))
    });
    list.inner
}
