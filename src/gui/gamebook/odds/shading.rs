//! Colouring the map by a figure for each scene.

use egui::Ui;

use super::Odds;
use crate::gui::editor::{Editor, Shade};
use crate::gui::widgets;
use crate::text::{Revision, fold, rough_percent};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShadeBy {
    Chance,
    Visits,
    Deaths,
    RandomVisits,
    Played,
}

/// What the shades were last made from.
pub(super) type Key = Option<(Option<ShadeBy>, Revision, Option<usize>, Option<u64>)>;

impl ShadeBy {
    const ALL: [Self; 5] =
        [Self::Chance, Self::Visits, Self::Deaths, Self::RandomVisits, Self::Played];

    fn label(self) -> &'static str {
        ["Chance to win", "Visits", "Deaths", "Random visits", "Played by testers"][self as usize]
    }

    pub(crate) fn legend(self) -> &'static str {
        [
            "Cards show the chance to win from there",
            "Cards show how often the best play visits",
            "Cards show where the best players die",
            "Cards show how many random players came",
            "Cards show what saved playthroughs cover",
        ][self as usize]
    }
}

impl Odds {
    pub(super) fn shade_picker(&mut self, ui: &mut Ui) {
        widgets::section(ui, "Colour the map by");
        ui.horizontal_wrapped(|ui| {
            for by in ShadeBy::ALL {
                let has_figures = by != ShadeBy::RandomVisits || self.random.report.is_some();
                let button = egui::Button::selectable(self.shade_by == Some(by), by.label())
                    .frame_when_inactive(true)
                    .wrap_mode(egui::TextWrapMode::Extend);
                let response = ui
                    .add_enabled(has_figures, button)
                    .on_disabled_hover_text("Let random players play first, below.");
                if widgets::named(response, &format!("Colour by: {}", by.label())).clicked() {
                    self.toggle_shading(by);
                }
            }
        });
    }

    pub(crate) fn toggle_shading(&mut self, by: ShadeBy) {
        self.shade_by = (self.shade_by != Some(by)).then_some(by);
        self.is_on |=
            matches!(self.shade_by, Some(ShadeBy::Chance | ShadeBy::Visits | ShadeBy::Deaths));
    }

    pub(super) fn shade(&mut self, editor: &mut Editor) {
        let solved = self.shown.as_ref().map(|analysis| std::sync::Arc::as_ptr(analysis).addr());
        let key = Some((
            self.shade_by,
            editor.workspace.revision(),
            solved,
            self.random.report.as_ref().map(|report| report.test.seed),
        ));
        if std::mem::replace(&mut self.shaded, key) != key {
            let shades = self.shade_by.map(|by| self.shades(by, editor)).unwrap_or_default();
            editor.shades = shades
                .into_iter()
                .filter_map(|(scene, shade)| Some((editor.outline().find(&scene)?, shade)))
                .collect();
            editor.legend =
                self.shade_by.filter(|_| !editor.shades.is_empty()).map(ShadeBy::legend);
        }
    }

    fn shades(&self, by: ShadeBy, editor: &Editor) -> Vec<(String, Shade)> {
        let shade = |strength: f64, figure: String| Shade { strength: strength as f32, figure };
        // The root brings out the rare.
        let often = |share: f64| {
            shade(
                share.min(1.0).sqrt(),
                if share > 1.0 { format!("{share:.1}×") } else { rough_percent(share) },
            )
        };
        match (by, &self.shown, &self.random.report) {
            (ShadeBy::Played, ..) => {
                let played = editor.workspace.played();
                let mark = |name: &String| {
                    if played.contains(&*fold(name)) {
                        shade(1.0, "played".into())
                    } else {
                        shade(-0.6, "unplayed".into())
                    }
                };
                editor.outline().names().iter().map(|name| (name.clone(), mark(name))).collect()
            }
            (ShadeBy::RandomVisits, _, Some(report)) => {
                let shares = report
                    .test
                    .visits
                    .iter()
                    .map(|runs| often(*runs as f64 / report.test.runs as f64));
                report.rules.places().iter().cloned().zip(shares).collect()
            }
            (ShadeBy::RandomVisits, ..) | (_, None, _) => Vec::new(),
            (_, Some(analysis), _) => {
                let solution = &analysis.solution;
                let deadliest = solution
                    .scenes
                    .iter()
                    .map(|odds| odds.deaths)
                    .fold(f64::MIN_POSITIVE, f64::max);
                let about = if solution.exact { "" } else { "≈" };
                let own = solution.scenes.iter().map(|odds| match by {
                    ShadeBy::Chance => odds.chance.map(|chance| {
                        shade(2.0 * chance - 1.0, format!("{about}{}", rough_percent(chance)))
                    }),
                    ShadeBy::Visits => (odds.visits > 0.0).then(|| often(odds.visits)),
                    _ => (odds.deaths > 0.0).then(|| {
                        shade(-(odds.deaths / deadliest).sqrt(), rough_percent(odds.deaths))
                    }),
                });
                analysis
                    .program
                    .outline
                    .names()
                    .iter()
                    .zip(own)
                    .filter_map(|(name, shade)| Some((name.clone(), shade?)))
                    .collect()
            }
        }
    }
}
