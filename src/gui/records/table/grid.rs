//! A table's records as rows and columns, of which only those in view are laid out.

use egui::{DragAndDrop, Rect, Response, RichText, ScrollArea, Sense, Stroke, Ui, vec2};

use super::{TablePane, chosen, run};
use crate::gui::editor::{Editor, Page, paint_marks};
use crate::gui::theme::{self, colours, space};
use crate::gui::widgets;
use crate::kind::records::{Change, Field, Record, Shape, Table};
use crate::text::{count, printable};

/// The columns are sized for this many records.
const MOST_MEASURED: usize = 200;
const MARKS_WIDTH: f32 = 26.0;
const LETTER_WIDTH: f32 = 6.8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Row {
    /// A group's heading, and the place of its first record.
    Group(usize, usize),
    Record(usize),
}

impl Row {
    pub(crate) fn record(&self) -> Option<usize> {
        match *self {
            Self::Record(index) => Some(index),
            Self::Group(..) => None,
        }
    }
}

/// The record that is being dragged.
struct Dragged(usize);

pub(super) fn rows(
    table: &Table,
    records: impl Iterator<Item = usize>,
    is_whole: bool,
) -> Vec<Row> {
    let (mut rows, mut headed) = (Vec::new(), 0);
    for index in records {
        let end = table.groups.len().min(table.records[index].group + 1);
        let first = if is_whole { headed } else { headed.max(end.saturating_sub(1)) };
        rows.extend((first..end).map(|group| Row::Group(group, index)));
        rows.push(Row::Record(index));
        headed = headed.max(end);
    }
    let empty = (headed..table.groups.len()).filter(|_| is_whole);
    rows.extend(empty.map(|group| Row::Group(group, table.records.len())));
    rows
}

fn columns(table: &Table) -> impl Iterator<Item = (usize, &Field)> {
    table.fields.iter().enumerate().filter(|(_, field)| field.is_column)
}

fn headings(table: &Table) -> Vec<String> {
    let mut noun = table.noun.chars();
    let title = noun.next().into_iter().flat_map(char::to_uppercase).chain(noun).collect();
    [title].into_iter().chain(columns(table).map(|(_, field)| field.label.into())).collect()
}

fn cells(editor: &Editor, table: &Table, record: &Record) -> Vec<String> {
    let cell = |(index, field): (usize, &Field)| {
        let value =
            record.values.get(index).filter(|_| field.applies(table.fields, &record.values));
        value.map(|value| field.sort.summary(value, editor.tables())).unwrap_or_default()
    };
    [record.title.clone()].into_iter().chain(columns(table).map(cell)).collect()
}

pub(super) fn widths(editor: &Editor, table: &Table) -> Vec<f32> {
    let width = |text: &String| text.chars().count().min(48) as f32 * LETTER_WIDTH + space::MEDIUM;
    let mut widths: Vec<_> = headings(table).iter().map(width).collect();
    for record in table.records.iter().take(MOST_MEASURED) {
        for (widest, cell) in widths.iter_mut().zip(cells(editor, table, record)) {
            *widest = widest.max(width(&cell));
        }
    }
    widths
}

/// Shares out the room. The widest columns give way first.
fn fitted(wanted: &[f32], room: f32) -> Vec<f32> {
    let total = |most: f32| wanted.iter().map(|width| width.min(most)).sum::<f32>();
    let most = (6..=70)
        .rev()
        .map(|step| step as f32 * 5.0)
        .find(|&most| total(most) <= room)
        .unwrap_or(30.0);
    let spare = ((room - total(most)) / wanted.len().max(1) as f32).clamp(0.0, 2.0 * space::LARGE);
    wanted.iter().map(|width| width.min(most) + spare).collect()
}

fn paint_cells(ui: &Ui, row: Rect, widths: &[f32], cells: impl Iterator<Item = RichText>) {
    let mut left = row.left() + 6.0;
    for (cell, width) in cells.zip(widths) {
        let right = (left + width - 6.0).min(row.right() - space::SMALL);
        widgets::paint_line(ui, cell, (left, right), row.center().y);
        left += width;
    }
}

impl TablePane {
    /// Returns what takes the keyboard for the list.
    pub(super) fn grid(&mut self, ui: &mut Ui, editor: &Editor, table: &Table) -> Response {
        let area = ui.available_rect_before_wrap();
        let list = ui.interact(area, ui.id().with("records"), Sense::focusable_noninteractive());
        let list =
            widgets::named(list, &format!("List of {}", count(table.records.len(), table.noun)));
        if self.rows.is_empty() {
            let text =
                if table.records.is_empty() { "There are none yet." } else { "Nothing matches." };
            widgets::empty(ui, widgets::icon::TABLE, text, |_| {});
            return list;
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let (widths, colours) = (fitted(&self.widths, area.width() - MARKS_WIDTH), colours(ui));
        let (head, _) = ui.allocate_exact_size(vec2(area.width(), space::ROW), Sense::hover());
        let heading = |text| RichText::new(text).font(theme::bold(12.0)).color(colours.muted);
        paint_cells(ui, head, &widths, headings(table).into_iter().map(heading));
        let rule = if list.has_focus() { colours.accent } else { colours.border };
        ui.painter().hline(head.x_range(), head.bottom() - 1.0, Stroke::new(1.0, rule));
        let scroll = ScrollArea::vertical().id_salt(table.name).auto_shrink(false);
        scroll.show_rows(ui, space::ROW, self.rows.len(), |ui, visible| {
            if self.followed.replace(editor.page.clone()).as_ref() != Some(&editor.page)
                && let Some(index) = chosen(editor, table)
                && let Some(row) = self.rows.iter().position(|row| *row == Row::Record(index))
            {
                widgets::reveal_row(ui, row, &visible);
            }
            for &row in &self.rows[visible] {
                let response = match row {
                    Row::Group(group, _) => group_row(ui, &table.groups[group]),
                    Row::Record(index) => record_row(ui, editor, table, index, &widths),
                };
                if response.clicked() {
                    list.request_focus();
                }
                self.take_drop(ui, editor, table, row, &response);
            }
            scroll_while_dragging(ui);
        });
        list
    }

    fn take_drop(&self, ui: &Ui, editor: &Editor, table: &Table, row: Row, response: &Response) {
        let pointer = ui.input(|input| input.pointer.interact_pos());
        let Some((dragged, pointer)) = response.dnd_hover_payload::<Dragged>().zip(pointer) else {
            return;
        };
        let (before, group, is_below) = match row {
            Row::Group(group, first) => (first, group, true),
            Row::Record(index) => {
                let is_below = pointer.y > response.rect.center().y;
                (index + usize::from(is_below), table.records[index].group, is_below)
            }
        };
        let (record, rect) = (dragged.0, response.rect);
        let edge = if is_below { rect.bottom() - 1.0 } else { rect.top() };
        ui.painter().hline(rect.x_range(), edge, Stroke::new(2.0, colours(ui).accent));
        let is_move = table
            .records
            .get(record)
            .is_some_and(|own| own.group != group || !(record..=record + 1).contains(&before));
        if response.dnd_release_payload::<Dragged>().is_some() && is_move {
            self.change(
                editor,
                table,
                &format!("Move {}", table.noun),
                Change::Move { record, before, group },
            );
        }
    }
}

fn scroll_while_dragging(ui: &Ui) {
    let pointer = ui.input(|input| input.pointer.interact_pos());
    if let Some(at) = pointer.filter(|_| DragAndDrop::has_payload_of_type::<Dragged>(ui.ctx())) {
        let beyond = ui.clip_rect().shrink(space::MEDIUM).clamp(at).y - at.y;
        ui.scroll_with_delta_animation(
            vec2(0.0, beyond / 3.0),
            egui::style::ScrollAnimation::none(),
        );
        ui.ctx().request_repaint();
    }
}

fn group_row(ui: &mut Ui, title: &str) -> Response {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), space::ROW), Sense::hover());
    ui.painter().rect_filled(rect.shrink2(vec2(0.0, 2.0)), theme::RADIUS, colours(ui).chrome);
    let text = RichText::new(title).font(theme::bold(12.5));
    widgets::paint_line(ui, text, (rect.left() + 6.0, rect.right()), rect.center().y);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, title));
    response
}

fn record_row(
    ui: &mut Ui,
    editor: &Editor,
    table: &Table,
    index: usize,
    widths: &[f32],
) -> Response {
    let (page, cells) =
        (Page::Record(table.name, index), cells(editor, table, &table.records[index]));
    let name = format!("Record: {}", table.records[index].title);
    let row = widgets::list_row(ui, space::ROW, editor.page == page, &name);
    ui.ctx().accesskit_node_builder(row.id, |node| node.set_description(cells[1..].join(", ")));
    let (right, muted) = (paint_marks(ui, &row, editor.marks(&page)), colours(ui).muted);
    let styled = cells.iter().enumerate().map(|(column, cell)| {
        let text = RichText::new(printable(cell).replace('\n', " "));
        if column == 0 { text } else { text.size(12.5).color(muted) }
    });
    paint_cells(ui, row.rect.with_max_x(right + space::SMALL), widths, styled);
    let is_list = table.shape == Shape::List;
    let row = if is_list { row.interact(Sense::click_and_drag()) } else { row };
    if row.drag_started() {
        DragAndDrop::set_payload(ui.ctx(), Dragged(index));
    }
    if row.double_clicked() {
        editor.write_on(page);
    } else if row.clicked() || row.secondary_clicked() || row.drag_started() {
        editor.show_record(table.name, index);
    }
    if is_list {
        row.context_menu(|ui| {
            for (_, command) in run::BUTTONS {
                if widgets::menu_item(ui, command.spec()) {
                    editor.run(command);
                }
            }
        });
    }
    row
}
