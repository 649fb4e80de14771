//! The top of the Odds pane: whether the book can be won, how often, and by whom.

use egui::{CollapsingHeader, Label, RichText, Ui};

use super::{Odds, chance_to_win};
use crate::gamebook::solve::{Estimate, Solution, reason};
use crate::gui::editor::Editor;
use crate::gui::theme::{self, colours};
use crate::gui::widgets::{self, error, icon};
use crate::text::{count, rough_percent};
use crate::workspace::Analysis;

const MOST_BARRIERS: usize = 5;

/// So many games in 100, which is never rounded to none or to all.
fn in_hundred(chance: f64) -> String {
    match (100.0 * chance).round() as u32 {
        0 if chance > 0.0 => "fewer than 1".into(),
        100 if chance < 1.0 - 1e-9 => "more than 99".into(),
        games => games.to_string(),
    }
}

fn wins(chance: f64, is_exact: bool) -> String {
    let figure = in_hundred(chance);
    let about = if is_exact || figure.contains(' ') { "" } else { "about " };
    let noun = if figure.ends_with(" 1") || figure == "1" { "game" } else { "games" };
    if chance == 0.0 && !is_exact {
        "hardly ever wins".into()
    } else {
        format!("wins {about}{figure} {noun} in 100")
    }
}

fn movement(before: Estimate, now: Estimate) -> String {
    let points = 100.0 * (now.chance - before.chance);
    if points.abs() < 0.05
        || (now.chance - before.chance).abs() <= before.margin().hypot(now.margin())
    {
        return "Your edit has made no clear difference.".into();
    }
    let way = if points > 0.0 { "raised" } else { "lowered" };
    format!(
        "Your edit {way} this by {:.1} points, from {}.",
        points.abs(),
        rough_percent(before.chance)
    )
}

fn say(ui: &mut Ui, text: impl Into<RichText>) {
    ui.add(Label::new(text.into()).wrap());
}

impl Odds {
    pub(super) fn answer(&mut self, ui: &mut Ui, editor: &Editor) {
        let shown = self.shown.clone();
        let (headline, colour) = match shown.as_ref().map(|own| own.solution.winnable) {
            Some(Some(true)) => ("This book can be won", colours(ui).accent),
            Some(Some(false)) if self.character.is_some() => {
                ("This character cannot win", colours(ui).warning)
            }
            Some(Some(false)) => ("This book cannot be won", colours(ui).warning),
            Some(None) if !self.is_busy() => ("No win was found", colours(ui).warning),
            _ => ("Looking for a win…", colours(ui).muted),
        };
        let is_stale =
            shown.as_ref().is_some_and(|own| own.version != editor.workspace.rules_version());
        ui.horizontal(|ui| {
            ui.label(RichText::new(headline).font(theme::bold(20.0)).color(if is_stale {
                colours(ui).muted
            } else {
                colour
            }));
            if self.is_busy() {
                ui.spinner();
            }
            if let Some(job) = &self.solving
                && ui.button("Stop").on_hover_text("Keep what is known so far").clicked()
            {
                job.hurry();
            }
        });
        self.failure.iter().for_each(|failure| error(ui, failure));
        match shown.as_deref() {
            Some(analysis) if analysis.solution.winnable == Some(true) => {
                self.chances(ui, &analysis.solution)
            }
            Some(analysis) if analysis.solution.winnable.is_some() || !self.is_busy() => {
                why_not(ui, editor, analysis)
            }
            _ => {}
        }
        self.pick_character(ui, editor);
    }

    fn chances(&self, ui: &mut Ui, solution: &Solution) {
        let Some(best) = solution.estimate else { return };
        // Games cannot show that a character never wins, or always does.
        let ends = solution.extremes.map(|both| {
            both.map(|own| {
                in_hundred(if solution.exact { own } else { own.clamp(1e-6, 1.0 - 1e-6) })
            })
        });
        let ends = ends.map_or(String::new(), |[weakest, strongest]| {
            format!("; the weakest character {weakest}, the strongest {strongest}")
        });
        say(ui, format!("A player who knows it {}{ends}.", wins(best.chance, solution.exact)));
        if let Some(newcomer) = solution.first_time {
            ui.add(Label::new(format!("A first-time reader {}.", wins(newcomer.chance, false))).wrap())
.on_hover_text("They fight, eat and use Luck well, pick at random among the choices that they have not tried, and know no puzzle's answer.");
        }
        if let Some(before) = self.before_edit.filter(|_| !self.is_busy()) {
            say(ui, RichText::new(movement(before, best)).color(colours(ui).accent));
        }
        if !solution.exact {
            let room = match solution.upper - best.chance {
                gap if gap < 0.01 => " Nobody could do much better.".into(),
                _ if solution.upper < 0.995 => {
                    format!(
                        " Nobody could win more than {} in 100.",
                        (100.0 * solution.upper).ceil()
                    )
                }
                _ => " A better player may exist.".into(),
            };
            widgets::hint(
                ui,
                if self.is_busy() {
                    "This is an estimate, and is still sharpening.".into()
                } else {
                    format!("This is an estimate, from the best player that Turnto found.{room}")
                },
            );
        }
    }

    fn pick_character(&mut self, ui: &mut Ui, editor: &Editor) {
        let statistics = editor.workspace.book().map_or(&[][..], |book| &book.player().statistics);
        let ranges: Vec<_> = statistics
            .iter()
            .map(|own| own.start.least().max(0)..=own.start.most().max(0))
            .collect();
        let is_possible = |values: &[i32]| {
            values.len() == ranges.len()
                && ranges.iter().zip(values).all(|(range, value)| range.contains(value))
        };
        self.character.take_if(|values| !is_possible(values));
        ui.horizontal(|ui| {
            if ui.selectable_label(self.character.is_none(), "All characters").clicked() {
                self.character = None;
            }
            if ui.selectable_label(self.character.is_some(), "One character").clicked() {
                self.character =
                    Some(ranges.iter().map(|range| range.start().midpoint(*range.end())).collect());
            }
        });
        for ((statistic, range), value) in
            statistics.iter().zip(ranges).zip(self.character.iter_mut().flatten())
        {
            ui.horizontal(|ui| {
                widgets::column(ui, 90.0, &statistic.name);
                ui.spacing_mut().slider_width = 180.0;
                widgets::named(
                    ui.add(egui::Slider::new(value, range)),
                    &format!("Starting {}", statistic.name),
                );
            });
        }
    }

    /// The figures and proofs behind the answer.
    pub(super) fn details(&mut self, ui: &mut Ui, solution: &Solution) {
        let played = |own: Estimate| {
            format!(
                "{} to {} with 99% confidence, from {} games",
                rough_percent(own.low),
                rough_percent(own.high),
                own.games
            )
        };
        CollapsingHeader::new("Details").show(ui, |ui| {
            let mut lines = Vec::new();
            lines.extend(chance_to_win(solution).map(|chance| {
                format!("Chance to win: {chance}{}", if solution.exact { ", exactly" } else { "" })
            }));
            if !solution.exact {
                lines.extend(
                    solution.estimate.map(|own| format!("The best player found: {}", played(own))),
                );
                lines.push(format!(
                    "Proved of the best play: {} to {}",
                    rough_percent(solution.lower),
                    rough_percent(solution.upper)
                ));
            }
            lines.extend(
                solution
                    .first_time
                    .filter(|_| solution.winnable == Some(true))
                    .map(|own| format!("A first-time reader: {}", played(own))),
            );
            let which = if solution.complete {
                "which is all of them"
            } else {
                "with some things left out"
            };
            lines.extend(
                (solution.states > 0)
                    .then(|| format!("{} solved, {which}", count(solution.states, "state"))),
            );
            let proved = solution.scenes.iter().filter(|own| !own.may_enter).count();
            lines.push(format!("Proved out of reach: {}", count(proved, "scene")));
            lines.into_iter().for_each(|line| _ = widgets::hint(ui, line));
            let is_open = !solution.exact && !self.is_busy();
            if is_open
                && widgets::button(ui, icon::HOURGLASS, "Try for two minutes")
                    .on_hover_text("It may take up to 3 GiB of memory")
                    .clicked()
            {
                (self.is_patient, self.waiting_since) = (true, Some(ui.input(|input| input.time)));
            }
        });
    }
}

fn why_not(ui: &mut Ui, editor: &Editor, Analysis { program, solution, .. }: &Analysis) {
    reason(program, solution).into_iter().for_each(|reason| say(ui, reason));
    for barrier in solution.blocked_by.iter().take(MOST_BARRIERS) {
        let scene = program.outline.name(barrier.scene);
        say(ui, barrier.in_words(program));
        if widgets::quiet(ui, icon::ARROW_RIGHT, &format!("Show scene {scene}")).clicked() {
            editor.show_scene(scene);
        }
    }
}
