//! Unsaved work, kept outside the module so that it outlives a crash.
//!
//! Each window has a folder of its own, with its edits and a file that it keeps locked.

mod format;
mod likeness;

use std::cmp::Reverse;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, SystemTime};

use super::{DiskError, locked, write_atomically};
use crate::files::{Files, Unsaved};
use crate::text::Document;
use likeness::Likeness;

const STASHES: &str = "unsaved";
const EDITS: &str = "edits";
const LOCK: &str = "lock";

/// How long a write waits for further keystrokes.
const DELAY: Duration = Duration::from_millis(150);
const RETRY: Duration = Duration::from_secs(2);

/// One window's unsaved work. Dropping it writes what is still due, and abandons that.
pub struct Stash {
    writer: Arc<Mutex<Writer>>,
    shared: Arc<Mutex<Shared>>,
    /// Closing the channel ends the thread.
    thread: Option<(Sender<()>, JoinHandle<()>)>,
}

struct Work {
    edits: Vec<Unsaved>,
    /// Saved files by which to know the module, should it move.
    witnesses: Vec<(String, Document)>,
}

/// Never locked for long, unlike the writer.
#[derive(Default)]
struct Shared {
    due: Option<Files>,
    failure: Option<String>,
}

impl Stash {
    /// Touches the disk only once there is something to keep.
    pub fn new(store: &Path, root: &Path) -> Self {
        let shared = Arc::<Mutex<Shared>>::default();
        let writer = Arc::new(Mutex::new(Writer {
            folder: store.join(STASHES).join(format!("{:016x}", rand::random::<u64>())),
            root: std::path::absolute(root).unwrap_or_else(|_| root.into()),
            lock: None,
            shared: Arc::clone(&shared),
        }));
        let (signal, signals) = channel();
        let background = Arc::clone(&writer);
        let thread = thread::spawn(move || write_when_signalled(&background, &signals));
        Self { writer, shared, thread: Some((signal, thread)) }
    }

    /// Returns at once, and the unsaved edits are written soon after. With none, the stash goes.
    pub fn keep(&mut self, files: &Files) {
        self.replace(files.snapshot());
    }

    pub fn clear(&mut self) {
        self.replace(Files::default());
    }

    fn replace(&mut self, files: Files) {
        let was_due = locked(&self.shared).due.replace(files).is_some();
        if let Some((signal, _)) = self.thread.as_ref().filter(|_| !was_due) {
            let _ = signal.send(());
        }
    }

    /// Writes what is due now. Returns whether the last edits given are safe.
    pub fn flush(&self) -> bool {
        locked(&self.writer).flush()
    }

    /// Why the last write failed, if it did.
    pub fn failure(&self) -> Option<String> {
        locked(&self.shared).failure.clone()
    }
}

impl Drop for Stash {
    fn drop(&mut self) {
        if let Some((signal, thread)) = self.thread.take() {
            drop(signal);
            let _ = thread.join();
        }
        let mut writer = locked(&self.writer);
        writer.flush();
        if let Some(lock) = writer.lock.take() {
            let _ = lock.unlock();
        }
    }
}

fn write_when_signalled(writer: &Mutex<Writer>, signals: &Receiver<()>) {
    let mut patience = Duration::MAX;
    let waited = |time| signals.recv_timeout(time) != Err(RecvTimeoutError::Disconnected);
    while waited(patience) && waited(DELAY) {
        patience = if locked(writer).flush() { Duration::MAX } else { RETRY };
    }
}

struct Writer {
    folder: PathBuf,
    root: PathBuf,
    lock: Option<File>,
    shared: Arc<Mutex<Shared>>,
}

impl Writer {
    fn flush(&mut self) -> bool {
        let Some(files) = locked(&self.shared).due.take() else {
            return true;
        };
        let work = Work { edits: files.unsaved(), witnesses: likeness::witnesses(&files) };
        let outcome = self.write(&work);
        let mut shared = locked(&self.shared);
        shared.failure = outcome.as_ref().err().map(ToString::to_string);
        if outcome.is_err() {
            shared.due.get_or_insert(files);
        }
        outcome.is_ok()
    }

    fn write(&mut self, work: &Work) -> Result<(), DiskError> {
        let failed = |error| DiskError::at(self.folder.display(), &error);
        if work.edits.is_empty() {
            // The edits go while they are still locked, lest another window offer them.
            let _ = fs::remove_file(self.folder.join(EDITS));
            self.lock = None;
            let removed = fs::remove_dir_all(&self.folder);
            return if self.folder.exists() { removed.map_err(failed) } else { Ok(()) };
        }
        if self.lock.is_none() || !self.folder.join(LOCK).exists() {
            self.lock = Some(claim(&self.folder).map_err(failed)?);
        }
        let bytes = format::encode(&self.root, work).map_err(|error| failed(error.into()))?;
        write_atomically(&self.folder.join(EDITS), &bytes)
    }
}

fn claim(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let lock = File::create(folder.join(LOCK))?;
    // On a disk without locks it is better to offer work twice than to lose it.
    let _ = lock.lock();
    Ok(lock)
}

/// The unsaved work of a window that is gone.
#[derive(Clone, Debug)]
pub struct Abandoned {
    pub root: PathBuf,
    pub when: SystemTime,
    /// For `Files::recover`.
    pub edits: Vec<Unsaved>,
    likeness: Likeness,
    folder: PathBuf,
}

impl Abandoned {
    fn read(folder: PathBuf) -> Option<Self> {
        if let Ok(lock) = File::open(folder.join(LOCK))
            && matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock))
        {
            return None;
        }
        let path = folder.join(EDITS);
        let (root, edits, likeness) = format::decode(&fs::read(&path).ok()?)?;
        let when = fs::metadata(&path).and_then(|file| file.modified()).ok()?;
        Some(Self { root, when, edits, likeness, folder })
    }

    /// Whether this is work on the module at `root`, however that path is spelt, and even if the
    /// module has been moved there. A copy does not count while the original is in its place.
    pub fn is_of(&self, root: &Path) -> bool {
        let real = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
        real(root) == real(&self.root) || (self.is_like(root) && !self.is_like(&self.root))
    }

    fn is_like(&self, root: &Path) -> bool {
        let folder = root.parent().filter(|_| root.is_file());
        root.exists() && self.likeness.is_in(folder.unwrap_or(root))
    }

    /// Where the module is now, if it is in its place or has only been given another name.
    pub(crate) fn whereabouts(&self) -> Option<PathBuf> {
        if self.root.exists() {
            return Some(self.root.clone());
        }
        let beside = self.root.parent()?.read_dir().ok()?.flatten();
        beside.map(|entry| entry.path()).find(|path| path.is_dir() && self.is_like(path))
    }

    pub fn discard(self) {
        // At worst the work is offered again.
        let _ = fs::remove_dir_all(self.folder);
    }
}

/// The stashes of every window that is gone, newest first. One that cannot be read stays put.
pub fn abandoned(store: &Path) -> Vec<Abandoned> {
    let folders = fs::read_dir(store.join(STASHES)).into_iter().flatten().flatten();
    let mut found: Vec<_> = folders.filter_map(|folder| Abandoned::read(folder.path())).collect();
    found.sort_by_key(|stash| Reverse(stash.when));
    found
}
