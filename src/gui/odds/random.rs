//! Random players, in the window.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use egui::{ProgressBar, Ui};

use super::figure_row;
use crate::gui::background::job;
use crate::gui::editor::{Editor, Request};
use crate::gui::widgets;
use crate::play::playtest::{Control, ENDINGS, Playtest, RandomPlay};
use crate::text::{count, rough_percent};
use crate::workspace::{Job, RulesVersion};

const RUNS: [(u64, &str); 3] = [(1_000, "1,000"), (100_000, "100,000"), (1_000_000, "a million")];
const MOST_LISTED: usize = 8;

pub(crate) struct Report {
    pub test: Playtest,
    pub rules: Arc<dyn RandomPlay>,
    version: RulesVersion,
}

#[derive(Default)]
pub(crate) struct RandomPlayers {
    playing: Option<Job<Report>>,
    control: Arc<Control>,
    runs: u64,
    /// Each test takes the next seed.
    seed: u64,
    pub report: Option<Report>,
}

impl Drop for RandomPlayers {
    fn drop(&mut self) {
        self.control.cancel.store(true, Ordering::Relaxed);
    }
}

impl RandomPlayers {
    pub(crate) fn keep_up(&mut self) {
        if let Some(result) = Job::finish(&mut self.playing) {
            self.report = result.ok().filter(|report| report.test.runs > 0);
        }
    }

    /// `manner` says how they play.
    pub(crate) fn ui(&mut self, ui: &mut Ui, editor: &Editor, manner: &str) {
        widgets::section(ui, "Random players");
        widgets::hint(ui, manner);
        ui.horizontal(|ui| {
            if self.playing.is_some() {
                let done = self.control.done.load(Ordering::Relaxed) as f32 / self.runs as f32;
                ui.add(
                    ProgressBar::new(done).desired_width(220.0).desired_height(12.0).animate(true),
                );
                if ui.button("Stop").clicked() {
                    self.control.cancel.store(true, Ordering::Relaxed);
                }
                return;
            }
            for (runs, words) in RUNS {
                if ui.button(format!("Play {words}")).clicked() {
                    (self.runs, self.seed, self.control) = (runs, self.seed + 1, Arc::default());
                    let (rules, version) =
                        (editor.workspace.model().random_play(), editor.workspace.rules_version());
                    let (seed, control) = (self.seed, self.control.clone());
                    self.playing = job(ui.ctx(), move |_| Report {
                        test: Playtest::run(&*rules, runs, seed, &control),
                        rules,
                        version,
                    });
                }
            }
        });
        self.report.iter().for_each(|report| report.ui(ui, editor));
    }
}

impl Report {
    fn ui(&self, ui: &mut Ui, editor: &Editor) {
        let test = &self.test;
        let share = |runs: u64| rough_percent(runs as f64 / test.runs as f64);
        let outcomes = ENDINGS.iter().filter(|(outcome, _)| test.count(*outcome) > 0);
        let outcomes: Vec<_> = outcomes
            .map(|(outcome, name)| format!("{} {name}", share(test.count(*outcome))))
            .collect();
        ui.label(outcomes.join("  ·  "));
        let entered = test.visits.iter().filter(|runs| **runs > 0).count();
        widgets::hint(
            ui,
            format!(
                "{} games with seed {} entered {entered} of {}.",
                test.runs,
                test.seed,
                count(test.visits.len(), editor.workspace.kind().place)
            ),
        );
        if self.version != editor.workspace.rules_version() {
            widgets::hint(ui, "The rules have been edited since.");
            return;
        }
        for ending in test.failures().take(MOST_LISTED) {
            let remark = format!("{}: click to watch one", ending.name());
            if figure_row(ui, [&share(ending.runs), &self.rules.places()[ending.place], &remark])
                .clicked()
            {
                editor.ask(Request::Play(test.example(&*self.rules, ending)));
            }
        }
    }
}
