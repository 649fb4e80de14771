//! A gamebook's Odds pane: the solver's results, worked out in the background, and random players.

mod answer;
mod best_play;
mod shading;

pub(crate) use shading::ShadeBy;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use egui::{Context, Ui};

use crate::gamebook::solve::{Estimate, Options, Solution};
use crate::gui::background::job;
use crate::gui::editor::Editor;
use crate::gui::odds::{PAUSE, RandomPlayers, odds_column};
use crate::gui::theme::space;
use crate::gui::widgets::{self, icon};
use crate::text::rough_percent;
use crate::workspace::{Analysis, Job, RulesVersion};

/// The time and the bytes that the solver may have on request.
const LARGER_BUDGET: (Duration, usize) = (Duration::from_secs(120), 3 << 30);

/// The best player's chance, if there is a figure for it.
fn chance_to_win(solution: &Solution) -> Option<String> {
    let chance =
        rough_percent(solution.estimate.filter(|_| solution.winnable == Some(true))?.chance);
    Some(if solution.exact { chance } else { format!("about {chance}") })
}

/// The rules, and one character or all.
type Question = (RulesVersion, Option<Vec<i32>>);

#[derive(Default)]
pub(crate) struct Odds {
    /// The solver follows the edits.
    pub is_on: bool,
    pub shade_by: Option<ShadeBy>,
    /// The starting statistics of one character, instead of all.
    character: Option<Vec<i32>>,
    /// What is to be solved, and when that was asked for, until its job starts.
    asked: Option<Question>,
    waiting_since: Option<f64>,
    /// The next job gets the larger budget.
    is_patient: bool,
    solving: Option<Job<Analysis>>,
    /// What the job knows so far.
    news: Arc<Mutex<Option<Analysis>>>,
    /// The last finished figure, with what it was of, and the one from before the latest edit.
    finished: Option<(Question, Estimate)>,
    before_edit: Option<Estimate>,
    /// The latest results, which stay in view while newer ones are on the way.
    shown: Option<Arc<Analysis>>,
    failure: Option<String>,
    random: RandomPlayers,
    shaded: shading::Key,
}

impl Odds {
    pub(crate) fn is_busy(&self) -> bool {
        self.solving.is_some() || self.waiting_since.is_some()
    }

    /// The chance to win, for the status line.
    pub(crate) fn summary(&self) -> String {
        match (&self.shown, self.is_on) {
            (_, false) => "Work out the odds".into(),
            (Some(analysis), _) if !self.is_busy() => {
                match (analysis.solution.winnable, chance_to_win(&analysis.solution)) {
                    (_, Some(chance)) => format!("Best chance {chance}"),
                    (Some(true), None) => "Can be won".into(),
                    (Some(false), _) => "Cannot be won".into(),
                    (None, _) => "No win found".into(),
                }
            }
            _ => "Working out the odds…".into(),
        }
    }

    /// Keeps the results up with the book, whether or not the pane is in view.
    pub(crate) fn keep_up(&mut self, ctx: &Context, editor: &mut Editor) {
        let (now, workspace) = (ctx.input(|input| input.time), &mut editor.workspace);
        let wanted = self.is_on.then(|| (workspace.rules_version(), self.character.clone()));
        if self.asked != wanted {
            self.waiting_since =
                self.is_on.then_some(if self.asked.is_some() { now } else { now - PAUSE });
            let is_edit = |((version, character), _): &&(Question, Estimate)| {
                wanted.as_ref().is_some_and(|now| now.0 != *version && now.1 == *character)
            };
            self.before_edit = self.finished.as_ref().filter(is_edit).map(|own| own.1);
            (self.asked, self.solving, self.news) = (wanted, None, Arc::default());
            if !self.is_on {
                self.shown = None;
                workspace.set_analysis(None);
            }
        }
        match (self.waiting_since, workspace.book()) {
            (Some(since), _) if now < since + PAUSE => {
                ctx.request_repaint_after(Duration::from_secs_f64(since + PAUSE - now))
            }
            (Some(_), Some(book)) => {
                let (book, version, character) =
                    (book.clone(), workspace.rules_version(), self.character.clone());
                let usual = Options::default();
                let (time, memory) = if std::mem::take(&mut self.is_patient) {
                    LARGER_BUDGET
                } else {
                    (usual.time, usual.memory)
                };
                let (news, waker) = (self.news.clone(), ctx.clone());
                let listener = move |latest| {
                    news.lock()
                        .into_iter()
                        .zip([latest])
                        .for_each(|(mut slot, latest)| *slot = Some(latest));
                    waker.request_repaint();
                };
                self.solving = job(ctx, move |cancel| {
                    Analysis::aloud(
                        &book,
                        version,
                        &Options { time, memory, character, cancel, ..usual },
                        listener,
                    )
                });
                self.waiting_since = None;
            }
            _ => {}
        }
        let latest = self.news.lock().ok().and_then(|mut slot| slot.take());
        self.shown = latest.map(Arc::new).or(self.shown.take());
        if let Some(result) = Job::finish(&mut self.solving) {
            self.news = Arc::default();
            let estimate = result.as_ref().ok().and_then(|own| own.solution.estimate);
            self.finished = self.asked.clone().zip(estimate);
            self.failure = result
                .as_ref()
                .err()
                .map(|failed| format!("The odds could not be worked out: {failed}."));
            self.shown = result.ok().map(Arc::new);
            // One character's results leave the whole book's problems as they were.
            if self.character.is_none() {
                workspace.set_analysis(self.shown.clone());
            }
        }
        self.random.keep_up();
        self.shade(editor);
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, editor: &Editor) {
        odds_column(ui, |ui| {
            if self.is_on {
                self.answer(ui, editor);
            } else {
                widgets::section(ui, "Can the book be won?");
                widgets::hint(
                    ui,
                    "Turnto can tell whether the book can be won and how often, and find what no check of the links can see. It then keeps that up as you edit.",
                );
                self.is_on |= widgets::primary(ui, "Work out the odds now").clicked();
            }
            if let Some(analysis) = self.shown.clone() {
                best_play::findings(ui, editor, &analysis);
                self.details(ui, &analysis.solution);
            }
            self.shade_picker(ui);
            self.random.ui(
                ui,
                editor,
                "Each picks evenly among the choices on offer, and knows every puzzle's answer.",
            );
            if self.is_on {
                ui.add_space(space::SMALL);
                self.is_on &= !widgets::quiet(ui, icon::PAUSE, "Stop following my edits").clicked();
            }
        });
    }
}
