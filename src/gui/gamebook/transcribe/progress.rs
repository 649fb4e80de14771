//! The progress grid: which of sections 1 to N are referred to, written and reviewed.

use egui::{
    Align2, FontId, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, vec2,
};

use crate::gamebook::model::Book;
use crate::gui::editor::Editor;
use crate::gui::theme::{colours, space};
use crate::gui::widgets::{self, icon};
use crate::text::Revision;

const CELL: egui::Vec2 = vec2(46.0, 26.0);
/// A larger number is a slip or a code, and does not stretch the grid.
const LARGEST: usize = 50_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Untouched,
    ReferredTo,
    InDoubt,
    Written,
    Reviewed,
}

impl Stage {
    const ALL: [Self; 5] =
        [Self::Untouched, Self::ReferredTo, Self::InDoubt, Self::Written, Self::Reviewed];

    fn words(self) -> &'static str {
        ["not begun", "referred to", "in doubt", "written", "reviewed"][self as usize]
    }
}

#[derive(Default)]
pub(crate) struct ProgressGrid {
    /// The stage of section 1 first.
    stages: Option<(Revision, Vec<Stage>)>,
}

fn stages(book: &Book) -> Vec<Stage> {
    let index = |name: &str| {
        name.parse::<usize>()
            .ok()
            .filter(|n| (1..=LARGEST).contains(n) && n.to_string() == name)
            .map(|n| n - 1)
    };
    let mut stages = Vec::new();
    for (node, name) in book.outline().names().iter().enumerate() {
        let Some(at) = index(name) else { continue };
        let is_written =
            book.scenes().get(node).is_some_and(|scene| !scene.text().trim().is_empty());
        stages.resize(stages.len().max(at + 1), Stage::Untouched);
        stages[at] = if is_written { Stage::Written } else { Stage::ReferredTo };
    }
    let review = &book.review;
    let marks = review.reviewed.iter().map(|scene| (scene, Stage::Reviewed));
    let marks = marks.chain(review.notes.iter().map(|note| (&note.scene, Stage::InDoubt)));
    for (scene, stage) in
        marks.chain(review.unwritten.iter().map(|scene| (scene, Stage::ReferredTo)))
    {
        let own = index(scene).and_then(|at| stages.get_mut(at));
        own.filter(|own| !matches!(own, Stage::Untouched | Stage::ReferredTo))
            .into_iter()
            .for_each(|own| *own = stage);
    }
    stages
}

impl ProgressGrid {
    pub(crate) fn ui(&mut self, ui: &mut Ui, editor: &Editor) {
        let (Some(book), revision) = (editor.workspace.book(), editor.workspace.revision()) else {
            return;
        };
        self.stages.take_if(|(made, _)| *made != revision);
        let (_, stages) = self.stages.get_or_insert_with(|| (revision, stages(book)));
        if stages.is_empty() {
            return widgets::empty(
                ui,
                icon::SQUARES_FOUR,
                "Numbered sections show here as they are written.",
                |_| {},
            );
        }
        ui.horizontal_wrapped(|ui| {
            for stage in Stage::ALL {
                let (rect, _) = ui.allocate_exact_size(vec2(20.0, 18.0), Sense::hover());
                paint(ui, rect, stage, "");
                let number = stages.iter().filter(|own| **own == stage).count();
                ui.add(
                    egui::Label::new(
                        egui::RichText::new(format!("{number} {}  ", stage.words())).size(12.0),
                    )
                    .extend(),
                );
            }
        });
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        let fitting = ((ui.available_width() - space::MEDIUM) / (CELL.x + 3.0)) as usize;
        let across = if fitting >= 5 { fitting / 5 * 5 } else { fitting.max(1) };
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            CELL.y,
            stages.len().div_ceil(across),
            |ui, rows| {
                for row in rows {
                    ui.horizontal(|ui| {
                        (1..)
                            .zip(stages.iter())
                            .skip(row * across)
                            .take(across)
                            .for_each(|(number, stage)| cell(ui, editor, number, *stage))
                    });
                }
            },
        );
    }
}

fn cell(ui: &mut Ui, editor: &Editor, number: usize, stage: Stage) {
    let (name, (rect, response)) =
        (number.to_string(), ui.allocate_exact_size(CELL, Sense::click()));
    let label = format!("Section {name}: {}", stage.words());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &label));
    paint(ui, rect, stage, &name);
    if editor.is_selected(&name) || response.hovered() || response.has_focus() {
        ui.painter().rect_stroke(rect, 4, Stroke::new(2.0, colours(ui).text), StrokeKind::Inside);
    }
    if response.on_hover_text(label).clicked() {
        editor.write_in(&name);
    }
}

fn paint(ui: &Ui, rect: Rect, stage: Stage, name: &str) {
    let colours = colours(ui);
    let (fill, outline, text, sign) = match stage {
        Stage::Untouched => (colours.pane, colours.border, colours.muted, ""),
        Stage::ReferredTo => (colours.pane, colours.error, colours.error, "!"),
        Stage::InDoubt => {
            (colours.pane.lerp_to_gamma(colours.warning, 0.25), colours.warning, colours.text, "?")
        }
        Stage::Written => (colours.selection, colours.selection, colours.text, ""),
        Stage::Reviewed => (colours.accent, colours.accent, colours.on_accent, icon::CHECK),
    };
    ui.painter().rect(rect, 4, fill, Stroke::new(1.0, outline), StrokeKind::Inside);
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        format!("{name} {sign}").trim(),
        FontId::proportional(11.5),
        text,
    );
}
