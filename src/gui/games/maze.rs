//! The level that a seed and a depth give, as the tables now stand.

use std::any::Any;

use egui::{Align, Button, Color32, DragValue, FontId, Label, RichText, ScrollArea, Ui};

use crate::games::maze::realm::{DEEPEST, LARGEST_SEED};
use crate::games::maze::{Maze, Sighting, Survey};
use crate::gui::editor::{Act, Editor, Request};
use crate::gui::records::{SpecialPane, TABLE_FRONT, table_bench};
use crate::gui::shell::Front;
use crate::gui::theme::{self, space};
use crate::gui::widgets::{self, icon};
use crate::kind::records::toml::Module;
use crate::text::Revision;

/// The share of the pane's height that the map may take.
const MAP_SHARE: f32 = 0.56;

#[derive(Default)]
pub(crate) struct LevelPane {
    /// `None` follows the module's own seed.
    seed: Option<i64>,
    levels_down: i64,
    shown: Option<((Revision, i64, i64), Survey)>,
}

impl SpecialPane for LevelPane {
    fn caption(&self) -> (&'static str, &'static str) {
        ("Levels", icon::STAIRS)
    }

    fn is_main(&self) -> bool {
        true
    }

    fn ui(&mut self, ui: &mut Ui, editor: &Editor) {
        let model: &dyn Any = editor.workspace.model();
        let Some(Module { rules: maze, .. }) = model.downcast_ref::<Module<Maze>>() else {
            return;
        };
        let (mut seed, mut depth) = (self.seed.unwrap_or(maze.seed().max(1)), self.levels_down + 1);
        let before = seed;
        let plays = toolbar(ui, &mut seed, &mut depth);
        if seed != before {
            self.seed = Some(seed);
        }
        self.levels_down = depth - 1;
        let key = (editor.workspace.revision(), seed, depth);
        self.shown.take_if(|shown| shown.0 != key);
        let (_, survey) = (self.shown).get_or_insert_with(|| (key, maze.survey(seed, depth)));
        if plays {
            editor.ask(Request::Game(Act::Start(survey.start.clone())));
        }
        let tallest = ui.available_height() * MAP_SHARE;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.set_max_width(ui.available_width() - space::SMALL);
            widgets::hint(ui, &survey.caption);
            widgets::screen(ui, &survey.map, tallest);
            sightings(ui, editor, "Monsters", &survey.monsters);
            sightings(ui, editor, "Lying about", &survey.things);
        });
    }
}

/// Returns whether to play the level.
fn toolbar(ui: &mut Ui, seed: &mut i64, depth: &mut i64) -> bool {
    let controls = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = space::TIGHT;
        stepper(ui, "Level", depth, DEEPEST);
        ui.add_space(space::SMALL);
        stepper(ui, "Seed", seed, LARGEST_SEED);
        ui.add_space(space::SMALL);
        widgets::button(ui, icon::PLAY, "Play this level").clicked()
    };
    ui.horizontal_wrapped(controls).inner
}

fn stepper(ui: &mut Ui, name: &str, value: &mut i64, most: i64) {
    ui.label(name);
    let noun = name.to_lowercase();
    let back = widgets::icon_button(ui, icon::CARET_LEFT, &format!("Previous {noun}"));
    widgets::named(ui.add(DragValue::new(value).range(1..=most).speed(0.1)), name);
    let on = widgets::icon_button(ui, icon::CARET_RIGHT, &format!("Next {noun}"));
    *value = (*value + i64::from(on.clicked()) - i64::from(back.clicked())).clamp(1, most);
}

/// The key to the map. Each entry opens its form.
fn sightings(ui: &mut Ui, editor: &Editor, heading: &str, all: &[Sighting]) {
    ui.add(Label::new(RichText::new(heading).font(theme::bold(12.5))));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(space::TIGHT);
        ui.spacing_mut().button_padding = egui::vec2(5.0, 2.0);
        ui.spacing_mut().interact_size.y = space::LARGE;
        if all.is_empty() {
            ui.weak("None");
        }
        for own in all {
            let [red, green, blue] = own.glyph.ink.rgb();
            let mut text = egui::text::LayoutJob::default();
            let style = |font, color, background| egui::TextFormat {
                background,
                valign: Align::Center,
                ..egui::TextFormat::simple(font, color)
            };
            let ink = Color32::from_rgb(red, green, blue);
            let sign = style(FontId::monospace(12.0), ink, Color32::BLACK);
            text.append(&format!("\u{a0}{}\u{a0}", own.glyph.symbol), 0.0, sign);
            let words =
                style(FontId::proportional(12.5), theme::colours(ui).text, Color32::TRANSPARENT);
            text.append(&own.label(), space::TIGHT, words);
            let button = ui.add(Button::new(text).wrap_mode(egui::TextWrapMode::Extend));
            if widgets::named(button, &format!("Edit {}", own.name)).clicked() {
                editor.show_record(own.source.0, own.source.1);
            }
        }
    });
}

pub(crate) const MAZE_FRONT: Front = Front {
    bench: |editor, map, _| table_bench(editor, map, Some(Box::<LevelPane>::default())),
    ..TABLE_FRONT
};
