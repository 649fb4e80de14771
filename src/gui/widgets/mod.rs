//! Small controls that every pane shares.

pub(crate) mod composing;
mod menu;
mod modal;
mod path;
mod picture;
mod prose;
mod screen;
pub(crate) mod type_ahead;

pub(crate) use egui_phosphor::regular as icon;
pub(crate) use menu::{drop_down, menu};
pub(crate) use modal::{
    Verdict, button_row, cautions, confirm_or_cancel, error, focus_first, modal,
};
pub(crate) use path::{PathField, Wanted};
pub(crate) use picture::{decode_picture, picture, texture};
pub(crate) use prose::prose_job;
pub(crate) use screen::screen;

use egui::text::{CCursor, CCursorRange};
use egui::{Button, Frame, Label, Margin, Response, RichText, Stroke, Ui, WidgetInfo, WidgetType};

use super::commands::AnyCommand;
use super::theme::{self, colours, space};
use crate::kind::Badge;
use crate::problem::Severity;

/// Gives a control the name by which screen readers know it.
pub(crate) fn named(response: Response, name: &str) -> Response {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(name));
    response
}

/// A button that shows only an icon, and its name when pointed at.
pub(crate) fn icon_button(ui: &mut Ui, icon: &str, name: &str) -> Response {
    let button = Button::new(RichText::new(icon).size(15.0)).frame_when_inactive(false);
    // Not in a scope of its own, which a wrapping row could not move to its next line.
    let padding =
        std::mem::replace(&mut ui.spacing_mut().button_padding, egui::vec2(space::TIGHT, 0.0));
    let response = ui.add(button.min_size(egui::Vec2::splat(space::ROW - 2.0)));
    ui.spacing_mut().button_padding = padding;
    named(response, name).on_hover_text(name)
}

/// An icon button for a command, which shows the command's keys too.
pub(crate) fn command_button(ui: &mut Ui, icon: &str, command: impl Into<AnyCommand>) -> Response {
    let command = command.into();
    let (label, keys) = (command.label, command.keys(ui.ctx()));
    let tip = if keys.is_empty() { label.to_owned() } else { format!("{label}  ({keys})") };
    named(icon_button(ui, icon, &tip), label)
}

pub(crate) fn button(ui: &mut Ui, icon: &str, text: &str) -> Response {
    named(ui.button(format!("{icon}  {text}")), text)
}

/// The button of a drop-down list.
pub(crate) fn list_button(current: &str) -> Button<'_> {
    let caret = RichText::new(icon::CARET_DOWN).size(11.0).weak();
    Button::new(current).right_text(caret).wrap_mode(egui::TextWrapMode::Extend)
}

/// The one button that a dialog or an empty pane most expects.
pub(crate) fn primary(ui: &mut Ui, text: &str) -> Response {
    let colours = colours(ui);
    let button = Button::new(RichText::new(text).color(colours.on_accent)).fill(colours.accent);
    let response = ui.add(button);
    if response.has_focus() {
        let ring = Stroke::new(1.5, colours.accent);
        ui.painter().rect_stroke(
            response.rect.expand(2.0),
            theme::RADIUS + 2,
            ring,
            egui::StrokeKind::Outside,
        );
    }
    response
}

/// A button that looks like a word, for what is added or followed.
pub(crate) fn quiet(ui: &mut Ui, icon: &str, text: &str) -> Response {
    let label = RichText::new(format!("{icon} {text}")).color(colours(ui).accent);
    named(ui.add(Button::new(label).frame_when_inactive(false)), text)
}

/// A row of a menu that runs a command. Returns whether it was clicked.
pub(crate) fn menu_item(ui: &mut Ui, command: AnyCommand) -> bool {
    let label = command.label;
    named(ui.add(Button::new(label).shortcut_text(command.keys(ui.ctx()))), label).clicked()
}

pub(crate) fn heading(ui: &mut Ui, text: &str) -> Response {
    ui.label(RichText::new(text).font(theme::bold(13.5)))
}

pub(crate) fn hint(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.add(Label::new(RichText::new(text).color(colours(ui).muted).size(12.5)).wrap())
}

/// A label of a fixed width, so that what follows it lines up from row to row.
pub(crate) fn column(ui: &mut Ui, width: f32, text: impl Into<egui::WidgetText>) -> Response {
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    let cell = ui.allocate_ui_with_layout(egui::vec2(width, space::ROW), layout, |ui| {
        ui.set_min_width(width);
        ui.add(Label::new(text).extend())
    });
    cell.inner
}

/// A one-line field that fills the row.
pub(crate) fn line_edit(
    ui: &mut Ui,
    text: &mut String,
    name: &str,
    placeholder: &str,
    width: f32,
) -> Response {
    let edit =
        egui::TextEdit::singleline(text).id(ui.id().with(name)).hint_text(placeholder.to_owned());
    let edit = edit.vertical_align(egui::Align::Center).margin(egui::vec2(6.0, 2.0));
    named(ui.add_sized([width, space::ROW], edit), name)
}

/// Whether the keys that the user presses go into a text field.
pub(crate) fn is_typing(ctx: &egui::Context) -> bool {
    ctx.memory(|memory| memory.focused())
        .is_some_and(|id| egui::TextEdit::load_state(ctx, id).is_some())
}

/// Takes a press of a plain key, so that nothing else acts on it.
pub(crate) fn take_key(ui: &Ui, key: egui::Key) -> bool {
    ui.input_mut(|input| input.modifiers.is_none() && input.consume_key(egui::Modifiers::NONE, key))
}

/// A quiet box around things that belong together.
pub(crate) fn card(ui: &Ui) -> Frame {
    let colours = colours(ui);
    Frame::new()
        .fill(colours.canvas)
        .stroke(Stroke::new(1.0, colours.border))
        .corner_radius(7)
        .inner_margin(Margin::same(8))
}

/// What an empty pane says, in its middle.
pub(crate) fn empty(ui: &mut Ui, icon: &str, text: &str, actions: impl FnOnce(&mut Ui)) {
    ui.vertical_centered(|ui| {
        ui.add_space((ui.available_height() / 2.0 - 60.0).clamp(space::TIGHT, 140.0));
        ui.label(RichText::new(icon).size(26.0).color(colours(ui).line));
        ui.add(Label::new(RichText::new(text).color(colours(ui).muted)).wrap());
        ui.add_space(space::TIGHT);
        actions(ui);
    });
}

/// A full-width row of a list, which the caller paints on.
pub(crate) fn list_row(ui: &mut Ui, height: f32, selected: bool, name: &str) -> Response {
    let size = egui::vec2(ui.available_width(), height);
    let response = ui.allocate_response(size, egui::Sense::click());
    response
        .widget_info(|| WidgetInfo::selected(WidgetType::SelectableLabel, true, selected, name));
    let colours = colours(ui);
    if selected || response.hovered() || response.has_focus() {
        let fill = if selected { colours.selection } else { colours.hover };
        ui.painter().rect_filled(response.rect, theme::RADIUS, fill);
    }
    response
}

/// Scrolls to a row of a list of which only `visible` are laid out. A far one comes to the middle.
pub(crate) fn reveal_row(ui: &Ui, row: usize, visible: &std::ops::Range<usize>) {
    let top = ui.cursor().top() + (row as f32 - visible.start as f32) * space::ROW;
    let is_far = row + 1 < visible.start || row > visible.end;
    ui.scroll_to_rect(
        egui::Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=top + space::ROW),
        is_far.then_some(egui::Align::Center),
    );
}

/// Paints one line of text from `left` to at most `right`, and returns where it ends.
pub(crate) fn paint_line(ui: &Ui, text: RichText, (left, right): (f32, f32), middle: f32) -> f32 {
    let wrap = Some(egui::TextWrapMode::Truncate);
    let galley = egui::WidgetText::from(text).into_galley(
        ui,
        wrap,
        (right - left).max(0.0),
        egui::TextStyle::Body,
    );
    let size = galley.size();
    ui.painter().galley(egui::pos2(left, middle - size.y / 2.0), galley, colours(ui).text);
    left + size.x
}

pub(crate) fn severity_icon(severity: Severity) -> &'static str {
    if severity == Severity::Error { icon::X_CIRCLE } else { icon::WARNING }
}

/// What a card or a row with such a problem says of it.
pub(crate) fn having(severity: Severity) -> &'static str {
    if severity == Severity::Error { "has an error" } else { "has a warning" }
}

/// A badge's icon and its name.
pub(crate) fn badge(badge: Badge) -> (&'static str, &'static str) {
    let icon = match badge {
        Badge::Start => icon::FLAG,
        Badge::Fight => icon::SWORD,
        Badge::Test => icon::DICE_FIVE,
        Badge::Puzzle => icon::PUZZLE_PIECE,
        Badge::Item => icon::KEY,
        Badge::Death => icon::SKULL,
        Badge::Win => icon::TROPHY,
    };
    (icon, badge.word())
}

/// Selects some of a text field's characters.
pub(crate) fn select(ui: &Ui, id: egui::Id, characters: std::ops::Range<usize>) {
    let mut state = egui::TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    let range = CCursorRange::two(CCursor::new(characters.start), CCursor::new(characters.end));
    state.cursor.set_char_range(Some(range));
    state.store(ui.ctx(), id);
}

/// A heading, with room above it.
pub(crate) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(space::SMALL);
    heading(ui, title);
}

/// A row with an icon, a title and a line below it. Returns whether it was clicked.
pub(crate) fn titled_row(ui: &mut Ui, icon: &str, title: &str, detail: &str) -> bool {
    let row = list_row(ui, 48.0, false, title);
    let (rect, colours) = (row.rect.shrink2(egui::vec2(space::SMALL, 0.0)), colours(ui));
    let text = (rect.left() + 34.0, rect.right());
    paint_line(
        ui,
        RichText::new(icon).size(22.0).color(colours.accent),
        (rect.left(), f32::MAX),
        rect.center().y,
    );
    paint_line(ui, RichText::new(title).size(14.5), text, rect.top() + 15.0);
    paint_line(ui, RichText::new(detail).size(12.0).weak(), text, rect.top() + 33.0);
    row.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}

pub(crate) const NUMBER_KEYS: [egui::Key; 9] = [
    egui::Key::Num1,
    egui::Key::Num2,
    egui::Key::Num3,
    egui::Key::Num4,
    egui::Key::Num5,
    egui::Key::Num6,
    egui::Key::Num7,
    egui::Key::Num8,
    egui::Key::Num9,
];
