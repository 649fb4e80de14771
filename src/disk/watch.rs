//! Noticing what other programs do to a module. It gives hints; `rescan` finds the facts.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, thread};

use notify::event::ModifyKind;
use notify::{
    Config, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _,
};

use super::names::{is_loaded, is_searched, name_within};
use super::read::Listing;
use super::{Hint, locked};

/// A run of events is reported once it pauses for this long...
const QUIET: Duration = Duration::from_millis(60);
/// ...or has gone on for this long.
const LONGEST_RUN: Duration = Duration::from_millis(400);
const POLL_INTERVAL: Duration = Duration::from_millis(250);
/// Polling a large module rests this many times as long as it works.
const POLL_REST: u32 = 10;

type Claims = Arc<dyn Fn(&str) -> bool + Send + Sync>;

/// Watches a module until it is dropped.
pub struct Watcher {
    pending: Arc<Mutex<Option<Hint>>>,
    messages: Sender<Message>,
}

enum Message {
    /// `Everything` also means that the folders may have changed.
    Saw(Hint),
    Stop,
}

impl Watcher {
    /// Calls `wake`, on another thread, whenever there is something to `take`. Polls while
    /// the folder is missing or the system will not report changes.
    pub fn start(
        root: &Path,
        claims: impl Fn(&str) -> bool + Send + Sync + 'static,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Self {
        Self::spawn(root, Arc::new(claims), true, wake)
    }

    /// As `start`, but only ever polls.
    pub fn start_polling(
        root: &Path,
        claims: impl Fn(&str) -> bool + Send + Sync + 'static,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Self {
        Self::spawn(root, Arc::new(claims), false, wake)
    }

    fn spawn(
        root: &Path,
        claims: Claims,
        use_events: bool,
        wake: impl Fn() + Send + 'static,
    ) -> Self {
        let (messages, inbox) = channel();
        let root = std::path::absolute(root).unwrap_or_else(|_| root.into());
        let subject = Subject { root, claims, use_events, messages: messages.clone() };
        // Begun on this thread, so that no change after the call is missed.
        let source = subject.source();
        let pending = Arc::new(Mutex::new(None));
        let shared = Arc::clone(&pending);
        let report = move |hint| {
            pile_up(&mut locked(&shared), hint);
            wake();
        };
        thread::spawn(move || subject.watch(source, &inbox, report));
        Self { pending, messages }
    }

    /// What has piled up since the last call.
    pub fn take(&self) -> Option<Hint> {
        locked(&self.pending).take()
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.messages.send(Message::Stop);
    }
}

fn pile_up(pile: &mut Option<Hint>, hint: Hint) {
    *pile = Some(match pile.take() {
        Some(earlier) => earlier.merge(hint),
        None => hint,
    });
}

/// Each file's size and time of change, or `None` while the folder is missing.
type Stamps = Option<BTreeMap<String, Option<(u64, SystemTime)>>>;

enum Source {
    Events { _alive: RecommendedWatcher },
    Polling { stamps: Stamps, rest: Duration },
}

struct Subject {
    root: PathBuf,
    claims: Claims,
    use_events: bool,
    messages: Sender<Message>,
}

impl Subject {
    fn watch(&self, mut source: Source, inbox: &Receiver<Message>, report: impl Fn(Hint)) {
        loop {
            let rest = match source {
                Source::Events { .. } => Duration::MAX,
                Source::Polling { rest, .. } => rest,
            };
            let hint = match inbox.recv_timeout(rest) {
                Ok(Message::Saw(first)) => match rest_of_run(first, inbox) {
                    Message::Saw(hint) => Some(hint),
                    Message::Stop => return,
                },
                Err(RecvTimeoutError::Timeout) => self.poll(&mut source),
                Ok(Message::Stop) | Err(RecvTimeoutError::Disconnected) => return,
            };
            // A watch dies with its folder. Watching again before reporting leaves no gap.
            if hint == Some(Hint::Everything) {
                source = self.source();
            }
            hint.into_iter().for_each(&report);
        }
    }

    fn source(&self) -> Source {
        match self.use_events.then(|| self.subscribe()).flatten() {
            Some(watcher) => Source::Events { _alive: watcher },
            None => Source::Polling { stamps: self.stamps(), rest: POLL_INTERVAL },
        }
    }

    fn subscribe(&self) -> Option<RecommendedWatcher> {
        let real = super::resolved(&self.root).ok()?;
        let sieve = Sieve { roots: [real.clone(), self.root.clone()], claims: self.claims.clone() };
        let messages = self.messages.clone();
        let handler = move |event| {
            if let Some(hint) = sieve.hint(event) {
                let _ = messages.send(Message::Saw(hint));
            }
        };
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let mut watcher = RecommendedWatcher::new(handler, config).ok()?;
        let mut watch = |folder: &Path| watcher.watch(folder, RecursiveMode::NonRecursive).ok();
        // The parent sees the folder being swapped. It may well be out of bounds.
        self.root.parent().and_then(&mut watch);
        watch(&real)?;
        // A folder may be made inside another just before that one is watched.
        let mut watched = BTreeSet::new();
        loop {
            let mut folders = Listing::of(&real, &|_| false).ok()?.folders;
            folders.retain(|folder| watched.insert(folder.clone()));
            if folders.is_empty() {
                return Some(watcher);
            }
            folders.iter().try_for_each(|folder| watch(&real.join(folder)))?;
        }
    }

    fn stamps(&self) -> Stamps {
        let stamp = |name: &str| {
            let found = fs::metadata(self.root.join(name)).ok()?;
            Some((found.len(), found.modified().ok()?))
        };
        let files = Listing::of(&self.root, &*self.claims).ok()?.files.into_iter();
        Some(files.map(|file| (file.name.clone(), stamp(&file.name))).collect())
    }

    fn poll(&self, source: &mut Source) -> Option<Hint> {
        let Source::Polling { stamps, rest } = source else {
            return None;
        };
        let started = Instant::now();
        let before = std::mem::replace(stamps, self.stamps());
        *rest = POLL_INTERVAL.max(started.elapsed() * POLL_REST);
        match (&before, &*stamps) {
            (before, now) if before == now => None,
            (Some(before), Some(now)) => {
                let names = before.keys().chain(now.keys());
                Some(Hint::Files(
                    names.filter(|&name| before.get(name) != now.get(name)).cloned().collect(),
                ))
            }
            _ => Some(Hint::Everything),
        }
    }
}

fn rest_of_run(mut hint: Hint, inbox: &Receiver<Message>) -> Message {
    let started = Instant::now();
    while started.elapsed() < LONGEST_RUN {
        match inbox.recv_timeout(QUIET) {
            Ok(Message::Saw(more)) => hint = hint.merge(more),
            Ok(Message::Stop) => return Message::Stop,
            Err(_) => break,
        }
    }
    Message::Saw(hint)
}

/// Picks out the events that concern the module.
struct Sieve {
    /// The folder with links followed, and as it was given.
    roots: [PathBuf; 2],
    claims: Claims,
}

impl Sieve {
    fn hint(&self, event: notify::Result<Event>) -> Option<Hint> {
        let Some(event) = event.ok().filter(|event| !event.need_rescan()) else {
            return Some(Hint::Everything);
        };
        // Some systems say that a folder was modified whenever a file in it is.
        let is_write =
            matches!(event.kind, EventKind::Modify(ModifyKind::Any | ModifyKind::Data(_)));
        let mut names = BTreeSet::new();
        for path in &event.paths {
            if !is_write && self.roots.iter().any(|root| root.starts_with(path)) {
                return Some(Hint::Everything);
            }
            let Some(name) = self.roots.iter().find_map(|root| name_within(root, path)) else {
                continue;
            };
            // What has gone from here may have been a folder.
            if !is_write && is_searched(&name) && !path.is_file() {
                return Some(Hint::Everything);
            }
            if is_loaded(&name, &*self.claims) && !(is_write && path.is_dir()) {
                names.insert(name);
            }
        }
        (!names.is_empty()).then_some(Hint::Files(names))
    }
}
