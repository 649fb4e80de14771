//! The open module, and everything that can be done to it. Knows nothing of windows or
//! terminals.

mod analysis;
pub mod dictionaries;
pub mod export;
pub mod fame;
mod home;
pub(crate) mod import;
mod job;
mod locate;
mod location;
pub mod pack;
pub mod playtests;
mod prepared;
mod problems;
mod redrawn;
mod samples;
mod saving;
pub mod spelling;
mod symlinks;

pub use analysis::Analysis;
pub(crate) use analysis::RulesVersion;
pub use home::Home;
pub(crate) use job::{Job, JobFailed};
pub(crate) use locate::folder_for_title;
pub use locate::{Located, folder_name, locate};
pub(crate) use location::Location;
pub use prepared::Prepared;
pub use problems::UNREADABLE;
pub(crate) use redrawn::Redrawn;
pub use samples::SAMPLES;
pub(crate) use saving::{SaveProgress, Written};

use std::any::Any;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::disk::{self, DiskError, Hint, Progress, Unreadable};
use crate::files::{EditError, Files, Unsaved};
use crate::gamebook::model::Book;
use crate::kind::placements::{self, Placements};
use crate::kind::records::{Change, Changed, Request, Table};
use crate::kind::review::Review;
use crate::kind::saved_games::GameFolder;
use crate::kind::{CheckOptions, Kind, Model, Preset};
use crate::text::{Edit, Revision, Transaction};

/// With more scenes than this, work on the whole book no longer fits in a frame.
const MOST_AT_ONCE: usize = 1000;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("There is nothing at {0}. Check the spelling of the path.")]
    NotFound(PathBuf),
    #[error(
        "{0} is not a module: it holds no player.dat, no scene such as 1.par, and no folder that does."
    )]
    NoModule(PathBuf),
    #[error("{0} is not in a module: its folder holds no player.dat and no scene such as 1.par.")]
    StrayFile(PathBuf),
    #[error(transparent)]
    Disk(#[from] DiskError),
    #[error(transparent)]
    Edit(#[from] EditError),
}

pub struct Workspace {
    site: Location,
    kind: &'static Kind,
    files: Files,
    unreadable: Vec<Unreadable>,
    /// Opening completed a save that had been interrupted.
    pub finished_save: bool,
    model: Box<dyn Model>,
    placements: Arc<Placements>,
    playtests: OnceLock<Arc<playtests::Playtests>>,
    options: CheckOptions,
    rules_version: RulesVersion,
    analysis: Option<Arc<Analysis>>,
    problems: problems::Listing,
}

impl Workspace {
    pub fn open(root: &Path, kind: &'static Kind) -> Result<Self, OpenError> {
        Self::open_telling(root, kind, &Progress::default())
    }

    pub(crate) fn open_telling(
        root: &Path,
        kind: &'static Kind,
        progress: &Progress,
    ) -> Result<Self, OpenError> {
        let disk::Loaded { files, unreadable, finished_save } =
            Location::new(root, kind).load(progress)?;
        Ok(Self { unreadable, finished_save, ..Self::from_files(root, kind, files) })
    }

    /// A workspace on files that are taken to be what `root` holds.
    pub fn from_files(root: &Path, kind: &'static Kind, files: Files) -> Self {
        let files = kind.adopt(files);
        Self {
            site: Location::new(root, kind),
            kind,
            model: (kind.read)(&files),
            placements: Placements::read(&files).into(),
            files,
            unreadable: Vec::new(),
            finished_save: false,
            playtests: OnceLock::new(),
            options: CheckOptions::default(),
            rules_version: RulesVersion::default(),
            analysis: None,
            problems: problems::Listing::default(),
        }
    }

    /// Makes a small working module in a folder that is empty or absent.
    pub(crate) fn create(
        root: &Path,
        kind: &Kind,
        preset: &Preset,
        title: &str,
    ) -> Result<(), OpenError> {
        Self::fill(root, kind.adopt(Files::default()), (preset.files)(title))
    }

    /// Makes a module of what the edits write, in a folder that is empty or absent.
    pub(crate) fn create_from(root: &Path, edits: Vec<Edit>) -> Result<(), OpenError> {
        Self::fill(root, Files::default(), edits)
    }

    fn fill(root: &Path, mut files: Files, edits: Vec<Edit>) -> Result<(), OpenError> {
        files.apply(Transaction::new("New", files.revision(), edits))?;
        Ok(disk::create(root, &files)?)
    }

    /// Only gamebooks grow so, as the other kinds have small limits.
    pub fn is_large(&self) -> bool {
        self.book().is_some() && self.model.outline().names().len() > MOST_AT_ONCE
    }

    /// Does `work` on the module as it is now: on another thread if it is large, and otherwise
    /// at once, with no call to `wake`.
    pub(crate) fn job<T: Send + 'static>(
        &self,
        wake: impl FnOnce() + Send + 'static,
        work: impl FnOnce(&Self) -> T + Send + 'static,
    ) -> Job<T> {
        if !self.is_large() {
            return Job::ended(work(self));
        }
        let mut copy = self.snapshot();
        Job::start(wake, move |_| {
            copy.draw_links();
            work(&copy)
        })
    }

    fn snapshot(&self) -> Self {
        let model = match self.book() {
            Some(book) => Box::new(book.clone()),
            None => (self.kind.read)(&self.files),
        };
        Self {
            site: self.site.clone(),
            files: self.files.snapshot(),
            unreadable: self.unreadable.clone(),
            model,
            placements: self.placements.clone(),
            playtests: self.playtests.clone(),
            analysis: self.analysis.clone(),
            problems: problems::Listing::default(),
            ..*self
        }
    }

    /// The module's folder, or its one file.
    pub fn root(&self) -> &Path {
        &self.site.root
    }

    pub fn site(&self) -> &Location {
        &self.site
    }

    pub fn kind(&self) -> &'static Kind {
        self.kind
    }

    pub fn title(&self) -> String {
        self.model.title().map_or_else(|| folder_name(self.root()), str::to_owned)
    }

    pub fn files(&self) -> &Files {
        &self.files
    }

    pub fn revision(&self) -> Revision {
        self.files.revision()
    }

    pub fn model(&self) -> &dyn Model {
        &*self.model
    }

    /// The model, if it is of this kind.
    pub fn model_as<M: Model>(&self) -> Option<&M> {
        (&*self.model as &dyn Any).downcast_ref()
    }

    pub fn book(&self) -> Option<&Book> {
        self.model_as()
    }

    /// The gamebook, for a change that must see every file of it; or else why it cannot.
    pub(crate) fn whole_book(&self) -> Result<&Book, String> {
        match self.unreadable.first() {
            Some(Unreadable { file, reason }) => Err(format!(
                "{file} cannot be opened ({reason}), so the names in it would be missed. Mend it first."
            )),
            None => (self.book()).ok_or_else(|| "This works only on gamebooks.".into()),
        }
    }

    /// The edits that change one of the model's tables, or a sentence on why they cannot be made.
    pub fn plan(&self, table: &Table, request: &Request) -> Result<Changed, String> {
        if let Change::Set { value, .. } = &request.change {
            let admits = |text: &&str| self.files.admits(&table.file, text);
            value.texts().iter().try_for_each(admits).map_err(|error| error.to_string())?;
        }
        self.model.change(&self.files, table, request)
    }

    pub fn review(&self) -> Arc<Review> {
        self.book().map_or_else(|| Review::read(&self.files).into(), |book| book.review.clone())
    }

    pub fn placements(&self) -> &Placements {
        &self.placements
    }

    pub(crate) fn check_options(&self) -> CheckOptions {
        self.options
    }

    pub fn set_check_options(&mut self, options: CheckOptions) {
        self.options = options;
        self.outdate_problems();
    }

    /// A transaction made for the module as it is now.
    pub fn transaction(&self, label: impl Into<String>, edits: Vec<Edit>) -> Transaction {
        Transaction::new(label, self.revision(), edits)
    }

    /// Returns the files that had to become UTF-8.
    pub fn apply(&mut self, transaction: Transaction) -> Result<Vec<String>, EditError> {
        let may_lag = transaction.burst.is_some() && self.is_lagging();
        let result = self.files.apply(transaction);
        self.follow_files(may_lag);
        result
    }

    pub fn undo(&mut self) -> bool {
        self.change(Files::undo)
    }

    pub fn redo(&mut self) -> bool {
        self.change(Files::redo)
    }

    pub fn recover(&mut self, edits: Vec<Unsaved>) {
        self.change(|files| files.recover(edits));
    }

    /// Settles a file that changed on disk under unsaved edits.
    pub fn resolve(&mut self, file: &str, keep_mine: bool) {
        self.change(
            |files| {
                if keep_mine { files.keep_mine(file) } else { files.keep_theirs(file) }
            },
        );
    }

    /// Reads the whole folder, and gives a hint that spares `reload` from doing so again.
    pub(crate) fn survey(&self) -> Hint {
        match self.site.rescan(&self.files, &Hint::Everything) {
            Ok(found) if found.unreadable == self.unreadable => {
                Hint::Files(found.contents.into_iter().map(|(name, _)| name).collect())
            }
            _ => Hint::Everything,
        }
    }

    /// Takes in what other programs have changed. Returns how many files that was.
    pub fn reload(&mut self, hint: &Hint) -> Result<usize, DiskError> {
        let hint = self.site.widen(hint);
        let found = self.site.rescan(&self.files, hint)?;
        let before = self.unreadable.clone();
        self.unreadable
            .retain(|known| matches!(hint, Hint::Files(names) if !names.contains(&known.file)));
        self.unreadable.extend(found.unreadable);
        if self.unreadable != before {
            self.outdate_problems();
        }
        Ok(self.change(|files| files.reload(found.contents)))
    }

    fn change<T>(&mut self, action: impl FnOnce(&mut Files) -> T) -> T {
        let result = action(&mut self.files);
        self.follow_files(false);
        result
    }

    fn follow_files(&mut self, may_lag: bool) {
        let mut changed = self.files.take_touched();
        let touched = changed.len();
        changed.retain(|file| !file.eq_ignore_ascii_case(placements::FILE));
        if changed.len() < touched {
            self.placements = Placements::read(&self.files).into();
        }
        if changed.iter().any(|file| GameFolder::of(file).is_some()) {
            self.playtests.take();
        }
        if !changed.is_empty() {
            let outline = self.model.outline().clone();
            match (&mut *self.model as &mut dyn Any).downcast_mut::<Book>().filter(|_| may_lag) {
                Some(book) => book.update_but_for_links(&self.files, &changed),
                None => self.model.update(&self.files, &changed),
            }
            let is_reshaped = !Arc::ptr_eq(&outline, self.model.outline());
            self.rules_version.0 +=
                u64::from(is_reshaped || changed.iter().any(|file| self.model.bears_on_play(file)));
            self.outdate_problems();
        }
    }
}
