//! The list of a module's tables and files.

use egui::{Align2, Context, FontId, Id, ScrollArea, Ui, pos2};

use super::commands::RecordCommand;
use crate::files::is_editors_file;
use crate::gui::editor::{Editor, Page, Request, page_row, paint_marks};
use crate::gui::theme::{colours, space};
use crate::gui::widgets::{self, icon};
use crate::kind::records::{Shape, Table};
use crate::text::natural_order;

const WANTS_KEYBOARD: &str = "contents want the keyboard";

pub(crate) fn take_keyboard(ctx: &Context) {
    ctx.data_mut(|data| data.insert_temp(Id::new(WANTS_KEYBOARD), true));
}

pub(crate) fn contents(ui: &mut Ui, editor: &Editor) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        editor.tables().iter().for_each(|table| table_row(ui, editor, table));
        ui.add_space(space::MEDIUM);
        widgets::hint(ui, "Files, as text");
        ui.add_space(space::TIGHT);
        let files = editor.workspace.files().iter().map(|(name, _)| name);
        let mut files: Vec<_> = files.filter(|file| !is_editors_file(file)).collect();
        files.sort_by(|a, b| natural_order(a, b));
        for file in files {
            let page = Page::File(file.into());
            if page_row(ui, editor, &page, icon::FILE_TEXT).on_hover_text(file).clicked() {
                editor.ask(Request::Show(page));
            }
        }
    });
}

fn table_row(ui: &mut Ui, editor: &Editor, table: &Table) {
    let is_shown = editor.page.table() == Some(table.name);
    let row = widgets::list_row(ui, space::ROW, is_shown, &format!("Table: {}", table.name));
    if ui.data_mut(|data| data.remove_temp::<bool>(Id::new(WANTS_KEYBOARD))).is_some() {
        row.request_focus();
    }
    let middle = row.rect.center().y;
    let mut right = paint_marks(ui, &row, editor.marks(&Page::Table(table.name))) - space::TIGHT;
    if table.shape != Shape::Single {
        let (at, font) = (pos2(right, middle), FontId::proportional(11.5));
        let count = ui.painter().text(
            at,
            Align2::RIGHT_CENTER,
            table.records.len(),
            font,
            colours(ui).muted,
        );
        right = count.left() - space::TIGHT;
    }
    widgets::paint_line(ui, table.name.into(), (row.rect.left() + 6.0, right), middle);
    if row.clicked() {
        editor.ask(Request::Show(if table.records.is_empty() {
            Page::Table(table.name)
        } else {
            Page::Record(table.name, 0)
        }));
        if table.shape != Shape::Single {
            editor.run(RecordCommand::ShowTable);
        }
    }
}
