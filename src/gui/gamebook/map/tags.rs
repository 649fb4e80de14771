//! The dialog in which scenes are tagged, and tags given their colours.

use std::collections::BTreeSet;

use egui::{Checkbox, Context, Key, ScrollArea, Sense, Stroke, Ui, Vec2, WidgetInfo, WidgetType};

use super::DIALOG_WIDTH;
use crate::gui::editor::{Dialog, Editor};
use crate::gui::map::placing::some_scenes;
use crate::gui::theme::{TAG_COLOURS, colours, space};
use crate::gui::widgets::{self, Verdict, confirm_or_cancel, focus_first, modal};
use crate::kind::placements::Placements;
use crate::text::{same_name, squeeze};

pub(crate) struct TagDialog {
    scenes: Vec<String>,
    rows: Vec<Row>,
    typed: String,
}

struct Row {
    tag: String,
    colour: String,
    /// `None` leaves it on the scenes that have it, which are only some.
    is_on: Option<bool>,
}

impl TagDialog {
    /// `None` when nothing is selected.
    pub(crate) fn new(editor: &Editor) -> Option<Self> {
        let (placements, scenes) = (editor.workspace.placements(), editor.selection.clone());
        scenes.first()?;
        let tags: BTreeSet<_> = placements.iter().flat_map(|own| &own.tags).collect();
        let row = |tag: &String| {
            let has =
                |scene: &&String| (placements.get(scene)).is_some_and(|p| p.tags.contains(tag));
            let tagged = scenes.iter().filter(has).count();
            Row {
                tag: tag.clone(),
                colour: placements.colours.get(tag).cloned().unwrap_or_default(),
                is_on: (tagged == 0 || tagged == scenes.len()).then_some(tagged > 0),
            }
        };
        Some(Self { rows: tags.into_iter().map(row).collect(), scenes, typed: String::new() })
    }

    fn take_typed(&mut self) {
        let typed = std::mem::take(&mut self.typed);
        for tag in typed.split(',').map(squeeze).filter(|tag| !tag.is_empty()) {
            if let Some(row) = self.rows.iter_mut().find(|row| same_name(&row.tag, &tag)) {
                row.is_on = Some(true);
                continue;
            }
            let uses = |colour: &&str| self.rows.iter().filter(|row| row.colour == *colour).count();
            let colour = TAG_COLOURS.into_iter().min_by_key(uses).unwrap_or_default();
            self.rows.push(Row { tag, colour: colour.into(), is_on: Some(true) });
        }
    }

    fn applied(&self, mut placements: Placements) -> Placements {
        for Row { tag, colour, is_on } in &self.rows {
            for scene in &self.scenes {
                let has = (placements.get(scene)).is_some_and(|own| own.tags.contains(tag));
                match (is_on, has) {
                    (Some(true), false) => placements.entry(scene).tags.push(tag.clone()),
                    (Some(false), true) => placements.entry(scene).tags.retain(|own| own != tag),
                    _ => {}
                }
            }
            if !placements.iter().any(|own| own.tags.contains(tag)) {
                placements.colours.remove(tag);
            } else if !colour.is_empty() {
                placements.colours.insert(tag.clone(), colour.clone());
            }
        }
        placements
    }
}

impl Dialog for TagDialog {
    fn show(&mut self, ctx: &Context, editor: &Editor) -> Verdict {
        let what = some_scenes(&self.scenes);
        let verdict = modal(ctx, &format!("Tags of {what}"), DIALOG_WIDTH, |ui| {
            let is_entered = widgets::is_typing(ctx) && widgets::take_key(ui, Key::Enter);
            let (help, width) = ("Type a new tag and press Enter", ui.available_width());
            let field = widgets::line_edit(ui, &mut self.typed, "New tag", help, width);
            focus_first(ui, &field);
            // Enter adds what was typed, and with nothing typed closes the dialog.
            let is_done = is_entered && self.typed.trim().is_empty();
            if is_entered {
                self.take_typed();
            }
            if self.rows.is_empty() {
                widgets::hint(ui, "A tag groups scenes, such as “cellar” or “to revise”.");
            } else {
                let list = ScrollArea::vertical().max_height(9.0 * space::ROW);
                list.show(ui, |ui| self.rows.iter_mut().for_each(|row| row.show(ui)));
            }
            let verdict = confirm_or_cancel(ui, "Done", true);
            if is_done { Verdict::Confirmed } else { verdict }
        });
        if verdict == Verdict::Confirmed {
            self.take_typed();
            let before = editor.workspace.placements();
            let after = self.applied(before.clone());
            if after != *before {
                let edit = after.store(editor.workspace.files());
                editor.edit(format!("Tag {what}"), vec![edit]);
            }
        }
        verdict
    }
}

impl Row {
    fn show(&mut self, ui: &mut Ui) {
        const SWATCH: f32 = 20.0;
        let swatches = SWATCH * TAG_COLOURS.len() as f32;
        ui.horizontal(|ui| {
            ui.scope(|ui| {
                ui.set_width(ui.available_width() - swatches - space::MEDIUM);
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                let mut is_on = self.is_on == Some(true);
                let tick = Checkbox::new(&mut is_on, &self.tag);
                if ui.add(tick.indeterminate(self.is_on.is_none())).changed() {
                    self.is_on = Some(is_on);
                }
            });
            ui.spacing_mut().item_spacing.x = 0.0;
            for colour in TAG_COLOURS {
                let swatch = ui.allocate_response(Vec2::splat(SWATCH), Sense::click());
                if swatch.clicked() {
                    self.colour = colour.into();
                }
                let (is_chosen, label) =
                    (self.colour == colour, format!("{} in {colour}", self.tag));
                let role = WidgetType::RadioButton;
                swatch.widget_info(|| WidgetInfo::selected(role, true, is_chosen, &label));
                let (centre, colours) = (swatch.rect.center(), colours(ui));
                ui.painter().circle_filled(centre, 6.0, colours.tag(colour));
                if is_chosen || swatch.has_focus() {
                    let ink = if swatch.has_focus() { colours.accent } else { colours.text };
                    (ui.painter()).circle_stroke(centre, 8.0, Stroke::new(1.5, ink));
                }
                swatch.on_hover_text(colour);
            }
        });
    }
}
