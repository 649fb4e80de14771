//! Opening a module or a pack, on another thread.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Context, ProgressBar, Ui};

use super::prompts::Prompt;
use super::{App, Intent};
use crate::disk::{self, Progress};
use crate::files::is_picture;
use crate::gui::background::job;
use crate::gui::editor::Request;
use crate::gui::shell::preferences::Preferences;
use crate::gui::shell::studio::{DiskSync, Studio};
use crate::gui::widgets::{self, icon};
use crate::workspace::{Job, Located, Workspace, folder_name, locate, pack};

const FAILED: &str = "Turnto failed while reading this module. Its files are untouched.";

pub(super) struct Loading {
    name: String,
    progress: Arc<Progress>,
    job: Option<Job<Result<Loaded, String>>>,
}

enum Loaded {
    /// With the file that was asked for, if one was.
    Module(Box<(Workspace, DiskSync)>, Option<String>),
    Unpacked(PathBuf),
}

impl Loading {
    fn start(
        ctx: &Context,
        path: &Path,
        load: impl FnOnce(&Progress) -> Result<Loaded, String> + Send + 'static,
    ) -> Option<Self> {
        let progress = Arc::<Progress>::default();
        let shared = progress.clone();
        Some(Self { name: folder_name(path), progress, job: job(ctx, move |_| load(&shared)) })
    }

    /// Returns whether the user has given up.
    pub(crate) fn ui(&self, ui: &mut Ui) -> bool {
        let (read, all) = self.progress.files();
        let stage = match all {
            0 => "Looking for its files".into(),
            _ if read < all => format!("Read {read} of {all} files"),
            _ => format!("Checking {all} files"),
        };
        let mut is_cancelled = false;
        widgets::empty(ui, icon::BOOK_OPEN, &format!("Opening {}…", self.name), |ui| {
            // Checking takes about as long as reading.
            let bar = ProgressBar::new(0.6 * read as f32 / all.max(1) as f32);
            ui.add(bar.desired_width(240.0).desired_height(8.0).animate(true));
            widgets::hint(ui, stage);
            is_cancelled = ui.button("Cancel").clicked();
        });
        is_cancelled
    }
}

impl App {
    pub(super) fn open(&mut self, ctx: &Context, path: &Path) {
        match locate(path) {
            Ok(Located::Module { root, kind, file }) => {
                let (window, home) = (ctx.clone(), self.home.clone());
                self.loading = Loading::start(ctx, &root.clone(), move |progress| {
                    let sync = DiskSync::start(&window, &home, &root, kind);
                    let workspace = Workspace::open_telling(&root, kind, progress)
                        .map_err(|error| error.to_string())?;
                    // The first frame then has no checking to do.
                    workspace.problems();
                    let file = file.filter(|file| (kind.claims)(file));
                    Ok(Loaded::Module(Box::new((workspace, sync)), file))
                });
            }
            Ok(Located::Library(modules)) => self.prompt = Some(Prompt::Library(modules)),
            Err(error) => self.prompt = Some(Prompt::CannotOpen(error.to_string())),
        }
    }

    pub(super) fn open_pack(&mut self, ctx: &Context, zip: &Path) {
        if self.studio.is_some() {
            self.notices.tell(format!("Unpacking {}…", folder_name(zip)));
        }
        let (own, packs) = (zip.to_owned(), self.home.packs());
        self.loading = Loading::start(ctx, zip, move |_| {
            pack::unpack(&own, &packs).map(Loaded::Unpacked).map_err(|error| error.to_string())
        });
    }

    pub(super) fn finish_loading(&mut self, ctx: &Context) {
        let Some(result) = self.loading.as_mut().and_then(|own| Job::finish(&mut own.job)) else {
            return;
        };
        self.loading = None;
        match result.unwrap_or_else(|_| Err(FAILED.into())) {
            Ok(Loaded::Module(module, file)) => self.enter(ctx, *module, file),
            Ok(Loaded::Unpacked(root)) => self.intend(ctx, Intent::Open(root)),
            Err(reason) => self.prompt = Some(Prompt::CannotOpen(reason)),
        }
    }

    fn enter(
        &mut self,
        ctx: &Context,
        (workspace, sync): (Workspace, DiskSync),
        file: Option<String>,
    ) {
        let root = workspace.root().to_owned();
        if workspace.finished_save {
            self.notices.warn(
                "A save of this book had been interrupted. Its files have been put in order.",
            );
        }
        self.preferences.recent = Preferences::load(&self.home).recent;
        self.preferences.remember(&root);
        let front = self.fronts.of(workspace.kind());
        let studio = self.studio.insert(Studio::new(
            (workspace, sync),
            front,
            &self.preferences,
            &self.home,
        ));
        if self.imported.take().is_some_and(|imported| root.ends_with(imported)) {
            studio.panes.bench.review_import(&studio.editor);
        }
        if let Some(file) = file.filter(|file| !is_picture(file)) {
            studio.editor.ask(Request::Show(studio.editor.page_at(&file, None)));
        }
        self.prompt = disk::abandoned(&self.home.stashes())
            .into_iter()
            .find(|work| work.is_of(&root))
            .map(Prompt::Recover);
        ctx.request_repaint();
    }
}
