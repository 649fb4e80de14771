//! The form for `turnto.table`, the book's table of results.

use egui::{Grid, ScrollArea, Ui};

use super::form::{ANY, BookForm};
use crate::gamebook::format::{Blows, RESULTS, Results};
use crate::gui::form::Look;
use crate::gui::widgets::{self, icon};

const CELL: f32 = 46.0;

pub(super) fn show(form: &mut BookForm, ui: &mut Ui) {
    let parsed = &form.module.common.results;
    if !form.extended() && !parsed.value.is_present() {
        return;
    }
    widgets::section(ui, "Table of results");
    form.file(ui, (RESULTS, "Edit the table of results"), parsed, |form, ui, table| {
        if !table.is_present() {
            widgets::hint(ui, "Without one, a fight against a foe with a skill is fought by opposed rolls.");
            if widgets::quiet(ui, icon::PLUS, "Fight by combat ratio, on a table").clicked() {
                *table = Results::even();
            }
            return;
        }
        widgets::hint(ui, "The ratio is the player's skill less the foe's. Each result is the foe's loss, then the player's. A k kills.");
        ui.horizontal(|ui| form.within("Table", |form| dice(form, ui, table)));
        ScrollArea::horizontal().id_salt("results").show(ui, |ui| grid(form, ui, table));
        ui.horizontal_wrapped(|ui| buttons(ui, table));
    });
}

fn dice(form: &mut BookForm, ui: &mut Ui, table: &mut Results) {
    ui.label("Each round, roll");
    let mut dice = table.dice;
    form.at_piece(0);
    form.dice(ui, &mut dice);
    if dice != table.dice && dice.count > 0 {
        let row =
            |total| (total, table.columns.iter().map(|&top| table.look_up(top, total)).collect());
        (table.dice, table.rows) = (dice, (dice.least()..=dice.most()).map(row).collect());
    }
}

fn grid(form: &mut BookForm, ui: &mut Ui, table: &mut Results) {
    Grid::new("table").spacing([2.0, 2.0]).min_col_width(0.0).show(ui, |ui| {
        ui.weak("Up to");
        let last = table.columns.len() - 1;
        for (index, top) in table.columns[..last].iter_mut().enumerate() {
            let read = |text: &str| text.trim().parse().ok().filter(|own| ANY.contains(own));
            form.field(
                ui,
                Look::new(&format!("Column {} highest ratio", index + 1), CELL),
                top,
                i32::to_string,
                read,
            );
        }
        if let [.., before, top] = &mut table.columns[..] {
            *top = (*top).max(*before + 1);
        }
        ui.weak("more");
        ui.end_row();
        for (row, (total, cells)) in table.rows.iter_mut().enumerate() {
            form.at_piece(1 + row);
            ui.label(format!("Roll {total} "));
            for (index, cell) in cells.iter_mut().enumerate() {
                let name = format!("Result for {total} in column {}", index + 1);
                form.field(ui, Look::new(&name, CELL), cell, Blows::to_string, Blows::from_text);
            }
            ui.end_row();
        }
    });
}

fn buttons(ui: &mut Ui, table: &mut Results) {
    if widgets::quiet(ui, icon::PLUS, "Add a column").clicked() {
        table.columns.extend(table.columns.last().map(|top| top + 2));
        table.rows.iter_mut().for_each(|(_, cells)| cells.extend(cells.last().copied()));
    }
    if table.columns.len() > 1
        && widgets::quiet(ui, icon::MINUS, "Remove the last column").clicked()
    {
        table.columns.pop();
        table.rows.iter_mut().for_each(|(_, cells)| _ = cells.pop());
    }
    if widgets::quiet(ui, icon::TRASH, "Delete the table").clicked() {
        *table = Results::default();
    }
}
