//! Asking for a path: typed, or picked in the system's dialog.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::{Context, Response, Ui};

use super::{button, hint, icon, line_edit};
use crate::gui::background::job;
use crate::workspace::Job;

/// A dialog that closes sooner than this was never shown: rfd reports both as a cancel.
const QUICKEST_CANCEL: Duration = Duration::from_millis(400);

#[derive(Clone, Copy)]
pub(crate) enum Wanted {
    Folder,
    /// A file with one of these endings, and what such files are called.
    File(&'static str, &'static [&'static str]),
}

/// The system's dialog, which blocks, and so runs on a thread of its own.
#[derive(Default)]
pub(crate) struct Browser {
    answer: Option<Job<(Option<PathBuf>, Duration)>>,
    pub is_unavailable: bool,
}

impl Browser {
    pub(crate) fn open(&mut self, ctx: &Context, wanted: Wanted) {
        self.answer = job(ctx, move |_| {
            let (dialog, opened) = (rfd::FileDialog::new(), Instant::now());
            let path = match wanted {
                Wanted::Folder => dialog.pick_folder(),
                Wanted::File(name, endings) => dialog.add_filter(name, endings).pick_file(),
            };
            (path, opened.elapsed())
        });
    }

    pub(crate) fn picked(&mut self) -> Option<PathBuf> {
        let (path, took) = Job::finish(&mut self.answer)?.unwrap_or_default();
        self.is_unavailable = path.is_none() && took < QUICKEST_CANCEL;
        path
    }
}

/// Reads a typed or pasted path, which may be in quotes or start with `~`.
pub(crate) fn expand_home(text: &str) -> PathBuf {
    let text = text.trim().trim_matches('"');
    let in_home = text.strip_prefix("~/").or((text == "~").then_some(""));
    in_home.zip(std::env::home_dir()).map_or_else(|| text.into(), |(rest, home)| home.join(rest))
}

#[derive(Default)]
pub(crate) struct PathField {
    pub text: String,
    browser: Browser,
    /// The system's dialog gave the text this frame.
    pub just_picked: bool,
}

impl PathField {
    pub(crate) fn with(path: &Path) -> Self {
        Self { text: path.display().to_string(), ..Self::default() }
    }

    pub(crate) fn path(&self) -> Option<PathBuf> {
        (!self.text.trim().is_empty()).then(|| expand_home(&self.text))
    }

    pub(crate) fn browse(&mut self, ctx: &Context, wanted: Wanted) {
        self.browser.open(ctx, wanted);
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, name: &str, wanted: Wanted) -> Response {
        let picked = self.browser.picked();
        self.just_picked = picked.is_some();
        if let Some(path) = picked {
            self.text = path.display().to_string();
        }
        let row = ui.horizontal(|ui| {
            let field = line_edit(
                ui,
                &mut self.text,
                name,
                "Type or paste a path",
                ui.available_width() - 108.0,
            );
            if button(ui, icon::FOLDER_OPEN, "Browse…").clicked() {
                self.browser.open(ui.ctx(), wanted);
            }
            field
        });
        if self.browser.is_unavailable {
            hint(ui, "This system has no file dialog to show. Type the path instead.");
        }
        row.inner
    }
}
