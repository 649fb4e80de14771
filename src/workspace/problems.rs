//! The module's problems: found when asked for or, for a window on a large module, just after.

use std::sync::OnceLock;

use super::{Job, Workspace};
use crate::disk::Unreadable;
use crate::kind::{sync_leftovers, unknown_encoding};
use crate::problem::{Code, Problem};
use crate::text::natural_order;

pub const UNREADABLE: Code = Code::error("unreadable-file", "Files that cannot be opened")
    .when("A file cannot be opened: it is a folder, larger than 64 MiB, or not yours to read.");

#[derive(Default)]
pub(super) struct Listing {
    list: OnceLock<Vec<Problem>>,
    /// Counts the changes that bear on the problems.
    changes: u64,
    /// How many of those the list takes in.
    listed: u64,
    /// Someone calls `keep_checked`, so an old list may stand until the new one is ready.
    may_lag: bool,
    checking: Option<Job<(u64, Vec<Problem>)>>,
}

impl Workspace {
    /// Errors first, and then by place. Dismissed warnings are among them, marked as such.
    pub fn problems(&self) -> &[Problem] {
        self.problems.list.get_or_init(|| self.find_problems())
    }

    /// The problems that the author has not dismissed.
    pub fn open_problems(&self) -> impl Iterator<Item = &Problem> {
        (self.problems().iter()).filter(|problem| problem.dismissed.is_none())
    }

    /// Changes whenever the list does.
    pub(crate) fn problems_version(&self) -> u64 {
        self.problems.listed
    }

    /// Whether the problems are those of the module as it is now. If not, their fixes are unsafe.
    pub fn is_checked(&self) -> bool {
        self.problems.listed == self.problems.changes
    }

    /// From the first call on, a large module is checked on another thread, and each call takes
    /// in what that has found. `wake` says when to call again.
    pub(crate) fn keep_checked(&mut self, wake: impl FnOnce() + Send + 'static) {
        let own = &mut self.problems;
        own.may_lag = true;
        match Job::finish(&mut own.checking) {
            Some(Ok((changes, list))) => (own.listed, own.list) = (changes, list.into()),
            Some(Err(_)) => own.forget(),
            None => {}
        }
        if own.listed < own.changes && own.checking.is_none() {
            let changes = own.changes;
            let check = move |module: &Self| (changes, module.find_problems());
            self.problems.checking = Some(self.job(wake, check));
        }
    }

    /// Whether a window keeps up with this module on other threads.
    pub(super) fn is_lagging(&self) -> bool {
        self.problems.may_lag && self.is_large()
    }

    pub(super) fn outdate_problems(&mut self) {
        self.problems.changes += 1;
        if !self.is_lagging() {
            self.problems.forget();
        }
    }

    fn find_problems(&self) -> Vec<Problem> {
        let mut problems = self.model.check(&self.files, self.options);
        let review = self.review();
        if self.book().is_none() {
            problems.extend(review.problem(&self.files));
        }
        problems.extend(unknown_encoding::problem(&self.files, self.kind.claims));
        problems.extend(sync_leftovers::problems(&self.files, self.kind.claims));
        review.apply(&mut problems);
        problems.extend(self.note_problems());
        self.add_deep_problems(&mut problems);
        for Unreadable { file, reason } in &self.unreadable {
            // That the file seems to be missing is the same cause.
            problems.retain(|problem| !problem.file.eq_ignore_ascii_case(file));
            let message = format!("{file} cannot be opened: {reason}");
            let hint = "The rest of the module is open. Mend the file with another program.";
            problems.push(Problem::new(UNREADABLE, file, None, message, hint));
        }
        let start = |problem: &Problem| problem.span.map(|span| span.start);
        problems.sort_by(|a, b| {
            (a.code.severity.cmp(&b.code.severity))
                .then_with(|| natural_order(&a.file, &b.file).then(start(a).cmp(&start(b))))
                .then(a.code.cmp(&b.code))
        });
        problems
    }
}

impl Listing {
    fn forget(&mut self) {
        (self.list, self.listed, self.checking) = (OnceLock::new(), self.changes, None);
    }
}
