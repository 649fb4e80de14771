//! The solver's results, kept for as long as the rules that they are about.

use std::sync::Arc;

use super::Workspace;
use crate::gamebook::engine::program::Program;
use crate::gamebook::model::Book;
use crate::gamebook::solve::{Options, Solution, deep_problems, solve_aloud};
use crate::problem::Problem;

/// Counts the edits that can change how a module plays. Typing prose is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RulesVersion(pub(super) u64);

pub struct Analysis {
    pub version: RulesVersion,
    pub program: Arc<Program>,
    pub solution: Solution,
    problems: Vec<Problem>,
}

impl Analysis {
    pub fn new(book: &Book, version: RulesVersion, options: &Options) -> Self {
        Self::aloud(book, version, options, |_| {})
    }

    /// Also hands `listener` what is known so far, each time that this grows.
    pub(crate) fn aloud(
        book: &Book,
        version: RulesVersion,
        options: &Options,
        listener: impl Fn(Self) + Sync,
    ) -> Self {
        let program = Arc::new(Program::new(book));
        let of = |solution: Solution| {
            // What one character cannot do is no problem of the book's.
            let problems = if options.character.is_none() {
                deep_problems(book, &solution)
            } else {
                Vec::new()
            };
            Self { version, program: program.clone(), solution, problems }
        };
        of(solve_aloud(&program, options, &|solution| listener(of(solution.clone()))))
    }
}

impl Workspace {
    pub fn rules_version(&self) -> RulesVersion {
        self.rules_version
    }

    /// The analysis of the rules as they are now, if there is one.
    pub fn analysis(&self) -> Option<&Arc<Analysis>> {
        self.analysis.as_ref().filter(|analysis| analysis.version == self.rules_version)
    }

    /// Its problems join the module's.
    pub fn set_analysis(&mut self, analysis: Option<Arc<Analysis>>) {
        self.analysis = analysis;
        self.outdate_problems();
    }

    /// Adds the analysis's problems, but for those whose cause is reported already.
    pub(super) fn add_deep_problems(&self, problems: &mut Vec<Problem>) {
        let Some((analysis, book)) = self.analysis().zip(self.book()) else {
            return;
        };
        let taken: rustc_hash::FxHashSet<_> =
            problems.iter().filter_map(|p| Some((p.file.to_lowercase(), p.line()?))).collect();
        let is_new = |deep: &&Problem| {
            deep.line().is_none_or(|line| !taken.contains(&(deep.file.to_lowercase(), line)))
        };
        let mut deep: Vec<_> = analysis.problems.iter().filter(is_new).cloned().collect();
        deep.iter_mut()
            .for_each(|problem| problem.file = self.files.spelling(&problem.file).to_owned());
        book.review.apply(&mut deep);
        problems.append(&mut deep);
    }
}
