//! What the solver found: the chance to win, the best route, and where players die.

use egui::{Label, RichText, Ui};
use egui_plot::{Bar, BarChart, Plot};

use super::{Odds, chance_to_win};
use crate::gui::editor::{Editor, Request};
use crate::gui::odds::{figure_row, marks};
use crate::gui::theme::{self, colours};
use crate::gui::widgets::{self, error, icon, section};
use crate::play::Session;
use crate::text::{count, rough_percent};
use crate::workspace::Analysis;

const DEADLIEST: usize = 5;

impl Odds {
    pub(super) fn best_play(&mut self, ui: &mut Ui, editor: &Editor) {
        ui.horizontal(|ui| {
            let figure = self
                .shown
                .as_ref()
                .map_or("…".into(), |analysis| chance_to_win(&analysis.solution));
            let colour = if self.is_busy() { colours(ui).muted } else { colours(ui).accent };
            widgets::named(
                ui.label(RichText::new(&figure).font(theme::bold(26.0)).color(colour)),
                &format!("Chance to win: {figure}"),
            );
            if self.is_busy() {
                ui.spinner();
                if let Some(job) = &self.solving
                    && ui
                        .button("Stop")
                        .on_hover_text("Give bounds from what is known so far")
                        .clicked()
                {
                    job.hurry();
                }
            }
        });
        self.failure.iter().for_each(|failure| error(ui, failure));
        widgets::hint(ui, match self.shown.as_ref().map(|analysis| &analysis.solution) {
            Some(solution) if !solution.exact => format!("The chance to win lies between these bounds. The solver stopped after {}, so it claims nothing that it has not proved.{}", count(solution.states, "state"), if self.character.is_none() { " One character has far fewer states." } else { "" }),
            _ => "The exact chance to win, for a player who knows the book and always chooses best.".into(),
        });
        let is_bounded = self.shown.as_ref().is_some_and(|analysis| !analysis.solution.exact);
        if is_bounded
            && !self.is_busy()
            && widgets::button(ui, icon::HOURGLASS, "Try for two minutes")
                .on_hover_text("It may take up to 3 GiB of memory")
                .clicked()
        {
            (self.is_patient, self.waiting_since) = (true, Some(ui.input(|input| input.time)));
        }
        let statistics = editor.workspace.book().map_or(&[][..], |book| &book.player().statistics);
        let range = |start: crate::gamebook::format::Amount| {
            start.plus + start.dice as i32..=start.plus + 6 * start.dice as i32
        };
        self.character.take_if(|values| values.len() != statistics.len());
        ui.horizontal(|ui| {
            if ui.selectable_label(self.character.is_none(), "All characters").clicked() {
                self.character = None;
            }
            if ui.selectable_label(self.character.is_some(), "One character").clicked() {
                self.character = Some(
                    statistics
                        .iter()
                        .map(|s| range(s.start).start().midpoint(*range(s.start).end()))
                        .collect(),
                );
            }
        });
        for (statistic, value) in statistics.iter().zip(self.character.iter_mut().flatten()) {
            ui.horizontal(|ui| {
                widgets::column(ui, 70.0, &statistic.name);
                ui.spacing_mut().slider_width = 180.0;
                widgets::named(
                    ui.add(egui::Slider::new(value, range(statistic.start))),
                    &format!("Starting {}", statistic.name),
                );
            });
        }
    }
}

pub(super) fn details(ui: &mut Ui, editor: &Editor, analysis: &Analysis) {
    let solution = &analysis.solution;
    if let Some(script) = &solution.walkthrough {
        widgets::section(ui, if solution.exact { "The best route" } else { "A winning route" });
        if !solution.needed_items.is_empty() {
            ui.add(
                Label::new(format!("Every win needs: {}.", solution.needed_items.join(", ")))
                    .wrap(),
            );
        }
        let is_current = analysis.version == editor.workspace.rules_version();
        ui.add_enabled_ui(is_current, |ui| {
            egui::CollapsingHeader::new(format!(
                "Walkthrough in {}",
                count(script.choices.len(), "choice")
            ))
            .id_salt("walkthrough")
            .show(ui, |ui| walkthrough(ui, editor, analysis));
            if widgets::quiet(ui, icon::PLAY, "Load it into the play pane").clicked() {
                editor.ask(Request::Play(script.clone()));
            }
        });
    }
    let names = analysis.program.outline.names();
    let mut deadly: Vec<_> =
        names.iter().zip(&solution.scenes).filter(|(_, odds)| odds.deaths > 0.0).collect();
    deadly.sort_by(|a, b| b.1.deaths.total_cmp(&a.1.deaths));
    if !deadly.is_empty() {
        widgets::section(ui, "Where the best players die");
        deadly
            .iter()
            .take(DEADLIEST)
            .for_each(|(name, odds)| _ = scene_row(ui, editor, name, &rough_percent(odds.deaths)));
    }
    let plotted: Vec<_> =
        solution.by_statistic.iter().filter(|(_, chances)| chances.len() > 1).collect();
    if !plotted.is_empty() {
        section(
            ui,
            if solution.exact {
                "The chance by starting statistic"
            } else {
                "The least chance by starting statistic"
            },
        );
        plotted.into_iter().for_each(|(name, chances)| plot(ui, name, chances));
    }
}

/// A row that gives a figure for a scene, and leads to it.
fn scene_row(ui: &mut Ui, editor: &Editor, scene: &str, figure: &str) -> egui::Response {
    let summary =
        editor.outline().find(scene).map(|node| editor.workspace.model().card(node).summary);
    let row = figure_row(ui, [figure, scene, &summary.unwrap_or_default()]);
    if row.clicked() {
        editor.show_scene(scene);
    }
    row
}

fn walkthrough(ui: &mut Ui, editor: &Editor, analysis: &Analysis) {
    let id = ui.id().with("steps");
    let known = ui.data(|data| data.get_temp::<(usize, Vec<(String, String)>)>(id));
    let identity = std::ptr::from_ref(analysis).addr();
    let steps =
        known.filter(|(of, _)| *of == identity).map(|(_, steps)| steps).unwrap_or_else(|| {
            let session = Session::follow(
                &editor.workspace.model().rules(),
                &analysis.solution.walkthrough.clone().unwrap_or_default(),
            );
            let places = session.steps().map(|step| step.frame.place.clone());
            let mut steps: Vec<_> = places
                .zip(session.steps().skip(1))
                .filter_map(|(place, step)| Some((place, step.choice.as_ref()?.1.clone())))
                .collect();
            steps.dedup();
            ui.data_mut(|data| data.insert_temp(id, (identity, steps.clone())));
            steps
        });
    for (number, (place, choice)) in (1..).zip(&steps) {
        if figure_row(ui, [&format!("{number}."), place, choice]).clicked() {
            editor.show_scene(place);
        }
    }
}

fn plot(ui: &mut Ui, name: &str, chances: &[(i32, f64)]) {
    let ends = chances.first().zip(chances.last()).map(|(low, high)| {
        format!(
            "{name}: {} at {}, {} at {}",
            rough_percent(low.1),
            low.0,
            rough_percent(high.1),
            high.0
        )
    });
    widgets::hint(ui, ends.unwrap_or_default());
    let bar = |&(value, chance): &(i32, f64)| {
        Bar::new(value.into(), 100.0 * chance)
            .width(0.72)
            .name(format!("{name} {value}: {}", rough_percent(chance)))
    };
    let chart = BarChart::new(name, chances.iter().map(bar).collect())
        .color(colours(ui).accent)
        .element_formatter(Box::new(|bar, _| bar.name.clone()));
    Plot::new(name)
        .height(96.0)
        .include_y(0.0)
        .include_y(104.0)
        .x_grid_spacer(marks((chances.len() as f64 / 12.0).ceil()))
        .y_grid_spacer(marks(50.0))
        .y_axis_formatter(|mark, _| format!("{}%", mark.value))
        .y_axis_min_width(36.0)
        .show_grid(false)
        .show_background(false)
        .show_x(false)
        .show_y(false)
        .sense(egui::Sense::hover())
        .allow_scroll(false)
        .allow_zoom(false)
        .show(ui, |plot| plot.bar_chart(chart));
}
