//! What the best play found does: its route, where it dies, and how it goes for each character.

use egui::{Label, Ui};
use egui_plot::{Bar, BarChart, Plot};

use crate::gui::editor::{Editor, Request};
use crate::gui::odds::{figure_row, marks};
use crate::gui::theme::colours;
use crate::gui::widgets::{self, icon, section};
use crate::play::Session;
use crate::text::{count, rough_percent};
use crate::workspace::Analysis;

const DEADLIEST: usize = 5;
/// A chart of fewer games than this would show mostly noise.
const FEWEST_GAMES: u64 = 2_000;
/// A chart of lower chances than this would look empty.
const LEAST_PLOTTED: f64 = 0.001;

/// Says nothing unless some play wins.
pub(super) fn findings(ui: &mut Ui, editor: &Editor, analysis: &Analysis) {
    let solution = &analysis.solution;
    let Some(script) = &solution.walkthrough else { return };
    widgets::section(ui, if solution.exact { "The best route" } else { "A winning route" });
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
    let deadly = solution.deadliest();
    if !deadly.is_empty() {
        section(ui, "The deadliest scenes");
    }
    for (node, deaths) in deadly.into_iter().take(DEADLIEST) {
        scene_row(ui, editor, analysis.program.outline.name(node), &rough_percent(deaths));
    }
    if !solution.needed_items.is_empty() {
        section(ui, "What every win needs");
        ui.add(Label::new(solution.needed_items.join(", ")).wrap());
    }
    let plotted: Vec<_> = solution
        .by_statistic
        .iter()
        .filter(|(_, chances)| {
            chances.len() > 1 && chances.iter().any(|(_, chance)| *chance >= LEAST_PLOTTED)
        })
        .collect();
    if !plotted.is_empty()
        && solution.estimate.is_some_and(|own| solution.exact || own.games >= FEWEST_GAMES)
    {
        section(
            ui,
            if solution.exact {
                "The chance by starting statistic"
            } else {
                "The estimated chance by starting statistic"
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
    let highest = chances.iter().map(|(_, chance)| 100.0 * chance).fold(0.0, f64::max);
    let top = [2.0, 10.0, 20.0, 50.0].into_iter().find(|top| highest <= *top).unwrap_or(100.0);
    let chart = BarChart::new(name, chances.iter().map(bar).collect())
        .color(colours(ui).accent)
        .element_formatter(Box::new(|bar, _| bar.name.clone()));
    Plot::new(name)
        .height(96.0)
        .include_y(0.0)
        .include_y(1.04 * top)
        .x_grid_spacer(marks((chances.len() as f64 / 12.0).ceil()))
        .y_grid_spacer(marks(top / 2.0))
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
