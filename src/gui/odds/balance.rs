//! How hard simulated players find a module, level by level.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use egui::{RichText, Ui};
use egui_plot::{GridInput, GridMark, Line, LineStyle, Plot, Points};

use super::PAUSE;
use crate::gui::background::job;
use crate::gui::editor::Editor;
use crate::gui::theme::{self, colours};
use crate::gui::widgets::{self, error, icon};
use crate::play::Chart;
use crate::play::playtest::Control;
use crate::workspace::{Job, JobFailed, RulesVersion};

/// Measured while the pane is in view, and again after each pause in the editing.
#[derive(Default)]
pub(crate) struct BalancePlot {
    version: Option<RulesVersion>,
    waiting_since: Option<f64>,
    measuring: Option<Job<Chart>>,
    control: Stopper,
    chart: Option<Result<Chart, JobFailed>>,
    difficulties: Vec<String>,
    difficulty: usize,
}

/// Stops the players when it is dropped.
#[derive(Default)]
struct Stopper(Arc<Control>);

impl Drop for Stopper {
    fn drop(&mut self) {
        self.0.cancel.store(true, Ordering::Relaxed);
    }
}

impl BalancePlot {
    pub(crate) fn ui(&mut self, ui: &mut Ui, editor: &Editor) {
        if self.difficulties.len() > 1 {
            ui.horizontal_wrapped(|ui| {
                ui.label("Difficulty");
                for (index, name) in self.difficulties.iter().enumerate() {
                    if ui.radio_value(&mut self.difficulty, index, name).changed() {
                        (self.version, self.chart) = (None, None);
                    }
                }
            });
        }
        self.keep_up(ui, editor);
        if self.measuring.is_some() || self.waiting_since.is_some() {
            ui.horizontal(|ui| {
                ui.spinner();
                ui.weak("Simulated players are at work…");
            });
        }
        match &self.chart {
            Some(Ok(chart)) => show(ui, chart),
            Some(Err(failure)) => {
                error(ui, &format!("The balance could not be measured: {failure}."))
            }
            None => {}
        }
    }

    fn keep_up(&mut self, ui: &Ui, editor: &Editor) {
        let (now, version) = (ui.input(|input| input.time), editor.workspace.rules_version());
        match self.version.replace(version) {
            Some(known) if known == version => {}
            known => {
                (self.measuring, self.control) = Default::default();
                self.waiting_since = Some(if known.is_some() { now } else { now - PAUSE });
            }
        }
        if self.waiting_since.take_if(|since| now >= *since + PAUSE).is_some() {
            let control = self.control.0.clone();
            let usual = editor.workspace.model().balance();
            let each: Vec<_>;
            (self.difficulties, each) = usual.iter().flat_map(|own| own.difficulties()).unzip();
            self.difficulty = self.difficulty.min(each.len().saturating_sub(1));
            let balance = each.into_iter().nth(self.difficulty).or(usual);
            self.measuring = balance.and_then(|own| job(ui.ctx(), move |_| own.measure(&control)));
        } else if self.waiting_since.is_some() {
            ui.ctx().request_repaint_after(Duration::from_secs_f64(PAUSE / 2.0));
        }
        if let Some(result) = Job::finish(&mut self.measuring) {
            self.chart = Some(result);
        }
    }
}

fn show(ui: &mut Ui, chart: &Chart) {
    widgets::section(ui, &chart.title);
    let colours = colours(ui);
    let colour = |index: usize| colours.tags[index % colours.tags.len()];
    ui.horizontal_wrapped(|ui| {
        for (index, series) in chart.series.iter().enumerate() {
            let text = RichText::new(format!("● {}", series.name)).font(theme::bold(12.5));
            let figures = series
                .points
                .iter()
                .map(|(level, share)| format!("{} {level}: {share:.0}%", chart.across));
            let figures = figures.collect::<Vec<_>>().join("\n");
            let key = ui.add(egui::Label::new(text.color(colour(index))).extend());
            ui.ctx().accesskit_node_builder(key.id, |node| node.set_description(figures.as_str()));
            key.on_hover_text(figures);
        }
    });
    let levels = chart.series.iter().map(|series| series.points.len()).max().unwrap_or(0);
    let plot = Plot::new("balance")
        .height(230.0)
        .include_y(0.0)
        .include_y(102.0)
        .x_axis_label(chart.across)
        .y_axis_label(chart.up)
        .x_grid_spacer(marks((levels as f64 / 13.0).ceil().max(1.0)))
        .y_grid_spacer(marks(25.0))
        .y_axis_formatter(|mark, _| format!("{}%", mark.value))
        .y_axis_min_width(36.0)
        .grid_color(colours.border)
        .show_background(false)
        .show_x(false)
        .show_y(false)
        .sense(egui::Sense::hover())
        .allow_scroll(false)
        .allow_zoom(false);
    let shown = plot.show(ui, |plot| {
        for (index, series) in chart.series.iter().enumerate() {
            let points: Vec<_> =
                series.points.iter().map(|&(level, share)| [level as f64, share]).collect();
            // Lines differ by more than their colour.
            let style =
                [LineStyle::Solid, LineStyle::dashed_loose(), LineStyle::dotted_dense()][index % 3];
            plot.line(
                Line::new(&series.name, points.clone())
                    .color(colour(index))
                    .width(2.0)
                    .style(style),
            );
            plot.points(Points::new(&series.name, points).color(colour(index)).radius(3.0));
        }
    });
    widgets::named(shown.response, &format!("Plot: {}", chart.title));
    for finding in &chart.findings {
        ui.add(
            egui::Label::new(
                RichText::new(format!("{} {finding}", icon::WARNING)).color(colours.warning),
            )
            .wrap(),
        );
    }
    widgets::hint(ui, &chart.method);
}

/// Marks on an axis, `step` apart.
pub(crate) fn marks(step: f64) -> impl Fn(GridInput) -> Vec<GridMark> {
    move |input| {
        let (low, high) =
            ((input.bounds.0 / step).ceil() as i32, (input.bounds.1 / step).floor() as i32);
        (low..=high)
            .map(|n| GridMark { value: f64::from(n) * step, step_size: step * 4.0 })
            .collect()
    }
}
