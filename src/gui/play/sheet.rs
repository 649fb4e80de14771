//! The adventure sheet.

use egui::{
    Align2, Color32, FontId, Label, Rect, RichText, Sense, Ui, WidgetInfo, WidgetType, vec2,
};

use crate::gui::theme::{self, colours, space};
use crate::gui::widgets::{self, icon};
use crate::play::{Gauge, Sheet};

const NARROWEST_GAUGE: f32 = 110.0;

pub(super) fn show(ui: &mut Ui, sheet: &Sheet) {
    if sheet.is_blank() {
        return;
    }
    if !sheet.who.is_empty() {
        widgets::heading(ui, &sheet.who);
    }
    let fitting = (ui.available_width() / NARROWEST_GAUGE).floor().clamp(1.0, 3.0);
    let across = fitting.min(sheet.statistics.len().max(1) as f32);
    let width = ((ui.available_width() - (across - 1.0) * space::MEDIUM) / across - 1.0).min(220.0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = space::MEDIUM;
        sheet
            .statistics
            .iter()
            .for_each(|statistic| gauge(ui, statistic, width, colours(ui).accent));
    });
    let purse = [("Gold", sheet.gold)]
        .into_iter()
        .chain((sheet.score != 0).then_some(("Score", sheet.score)));
    let counters = sheet.counters.iter().map(|(name, value)| (name.as_str(), *value));
    let numbers: Vec<_> =
        purse.chain(counters).map(|(name, value)| format!("{name} {value}")).collect();
    let is_bare = sheet.items.is_empty() && sheet.groups.is_empty();
    let items = if is_bare { "Nothing".into() } else { sheet.ungrouped(&sheet.items) };
    let groups = sheet.groups.iter().zip(sheet.grouped()).map(|(group, (heading, members))| {
        let is_learned = group.members.iter().any(|own| sheet.marks.contains(own));
        (if is_learned { icon::STAR } else { icon::BACKPACK }, format!("{heading}: {members}"))
    });
    let loose = [(icon::BACKPACK, items), (icon::BOOKMARK_SIMPLE, sheet.ungrouped(&sheet.marks))];
    let lines = [(icon::COINS, numbers.join("  ·  "))].into_iter().chain(groups).chain(loose);
    ui.spacing_mut().item_spacing.y = space::TIGHT;
    for (icon, text) in lines.filter(|(_, text)| !text.is_empty()) {
        ui.add(Label::new(RichText::new(format!("{icon}  {text}")).size(12.5)).wrap());
    }
}

pub(super) fn foes(ui: &mut Ui, foes: &[Gauge]) {
    for row in foes.chunks(3) {
        let width = (ui.available_width() + space::MEDIUM) / row.len() as f32 - space::MEDIUM - 1.0;
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = space::MEDIUM;
            row.iter().for_each(|foe| gauge(ui, foe, width, colours(ui).error));
        });
    }
}

/// A name and a number over a bar.
fn gauge(ui: &mut Ui, gauge: &Gauge, width: f32, colour: Color32) {
    let (rect, response) = ui.allocate_exact_size(vec2(width, 28.0), Sense::hover());
    let Gauge { name, current, base } = gauge;
    response.widget_info(|| {
        WidgetInfo::labeled(
            WidgetType::ProgressIndicator,
            true,
            format!("{name}: {current} of {base}"),
        )
    });
    let (colours, middle) = (colours(ui), rect.top() + 9.0);
    let figure = ui.painter().text(
        egui::pos2(rect.right(), middle),
        Align2::RIGHT_CENTER,
        format!("{current} / {base}"),
        FontId::proportional(12.5),
        colours.text,
    );
    widgets::paint_line(
        ui,
        RichText::new(name).font(theme::bold(12.5)),
        (rect.left(), figure.left() - space::TIGHT),
        middle,
    );
    let bar =
        Rect::from_min_max(egui::pos2(rect.left(), rect.bottom() - 7.0), rect.max - vec2(0.0, 2.0));
    let share = (*current as f32 / (*base).max(1) as f32).clamp(0.0, 1.0);
    ui.painter().rect_filled(bar, 3, colours.border);
    ui.painter().rect_filled(bar.with_max_x(bar.left() + share * bar.width()), 3, colour);
}
