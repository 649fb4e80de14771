//! The form of any table's record, and the other pages of a module that is made of tables.

use egui::{Panel, ScrollArea, Ui};

use super::commands::RecordCommand;
use super::value::RecordForm;
use crate::gui::editor::{Editor, Page, Request, page_row};
use crate::gui::form::text;
use crate::gui::theme::space;
use crate::gui::widgets::{self, error, icon};
use crate::kind::records::{Change, Shape, Table, Value};
use crate::play::Screen;
use crate::text::Revision;

const MOST_LISTED: usize = 100;

pub(crate) fn page(form: &mut RecordForm, ui: &mut Ui, as_text: bool) {
    let editor = form.editor;
    let table = editor.page.table().and_then(|name| editor.table(name));
    match (&editor.page, table, editor.record()) {
        (Page::File(file), ..) => text::file(form, ui, file),
        (Page::Scene(name), ..) => node(ui, editor, name),
        (_, Some(table), _) if (as_text && !table.file.is_empty()) || table.is_damaged => {
            if !as_text {
                widgets::hint(ui, "The form cannot show this file until the line below is mended.");
            }
            text::file(form, ui, &table.file);
        }
        (_, _, Some((table, index))) => record(form, ui, table, index),
        (_, Some(table), None) => whole_table(form, ui, table),
        _ => {}
    }
}

fn record(form: &mut RecordForm, ui: &mut Ui, table: &Table, index: usize) {
    let record = &table.records[index];
    if table.shape == Shape::Single && !table.help.is_empty() {
        widgets::hint(ui, table.help);
    }
    form.open(&table.file, &[]);
    form.keep_problems(|problem| {
        problem.span.map_or(table.shape == Shape::Single, |span| record.holds(span.start))
    });
    if form.memory.draft.as_ref().is_none_or(|draft| !draft.refused) {
        *form.kept = None;
    }
    let mut section = "";
    for (at, (field, old)) in table.fields.iter().zip(&record.values).enumerate() {
        if !field.applies(table.fields, &record.values) {
            continue;
        }
        if !field.section.is_empty()
            && std::mem::replace(&mut section, field.section) != field.section
        {
            widgets::section(ui, field.section);
        }
        form.at_span(record.spans.get(at).copied().flatten());
        let mut value = old.clone();
        form.typed = None;
        form.labelled(ui, field, &mut value);
        if value != *old {
            set(form, ui, table, (index, at), value);
        }
        if let Some((_, reason)) = form.kept.as_ref().filter(|(own, _)| *own == at) {
            error(ui, reason);
        }
        form.problems_here(ui);
    }
    form.other_problems(ui);
    if let Some(node) = record.node.as_ref().and_then(|node| form.editor.outline().find(node)) {
        neighbours(ui, form.editor, node);
    }
}

fn set(
    form: &mut RecordForm,
    ui: &Ui,
    table: &Table,
    (record, field): (usize, usize),
    value: Value,
) {
    let change = Change::Set { record, field, value };
    match (form.editor.workspace.plan(table, &change.into()), &mut form.memory.draft) {
        (Ok(changed), _) => form.apply(ui, &format!("Edit {}", table.noun), changed.edits),
        (Err(reason), Some(draft)) if form.typed == Some(draft.id) => {
            draft.refused = true;
            *form.kept = Some((field, reason));
        }
        (Err(reason), _) => form.editor.warn(reason),
    }
}

fn whole_table(form: &mut RecordForm, ui: &mut Ui, table: &Table) {
    widgets::hint(ui, table.help);
    form.open(&table.file, &[]);
    form.keep_problems(|problem| {
        problem.span.is_none_or(|span| table.record_at(span.start).is_none())
    });
    form.other_problems(ui);
    if table.shape == Shape::List
        && widgets::quiet(ui, icon::PLUS, &format!("New {}", table.noun)).clicked()
    {
        form.editor.run(RecordCommand::AddRecord);
    }
}

/// A card that is no one record.
fn node(ui: &mut Ui, editor: &Editor, name: &str) {
    let Some(node) = editor.outline().find(name) else {
        return;
    };
    if editor.outline().is_missing(node) {
        ui.label("Nothing has this name, but it is referred to.");
    } else {
        ui.label(editor.workspace.model().card(node).summary);
    }
    links(ui, editor, "Holds", editor.records_of(name));
    neighbours(ui, editor, node);
}

fn neighbours(ui: &mut Ui, editor: &Editor, node: usize) {
    let outline = editor.outline();
    for (title, nodes) in [
        ("On the map, leads to", outline.graph.successors(node)),
        ("On the map, comes from", outline.graph.predecessors(node)),
    ] {
        links(ui, editor, title, nodes.iter().map(|&own| Page::Scene(outline.name(own).into())));
    }
}

fn links(ui: &mut Ui, editor: &Editor, title: &str, pages: impl Iterator<Item = Page>) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, page) in pages.take(MOST_LISTED).enumerate() {
            if index == 0 {
                ui.add_space(space::MEDIUM);
                widgets::heading(ui, title);
                ui.add_space(space::TIGHT);
            }
            if page_row(ui, editor, &page, icon::ARROW_RIGHT).clicked() {
                editor.ask(Request::Show(page));
            }
        }
    });
}

/// How the record will look to the player, kept in view under its form.
#[derive(Default)]
pub(crate) struct Preview {
    of: Option<(Revision, Page)>,
    screen: Option<Screen>,
}

impl Preview {
    pub(crate) fn ui(&mut self, ui: &mut Ui, editor: &Editor) {
        let workspace = &editor.workspace;
        let now = Some((workspace.revision(), editor.page.clone()));
        if self.of != now {
            self.of = now;
            self.screen = editor.record().and_then(|(table, index)| {
                workspace.model().preview(workspace.files(), table, index)
            });
        }
        let Some(screen) = &self.screen else { return };
        let tallest = ui.available_height() * 0.42;
        let frame = egui::Frame::new().inner_margin(egui::Margin {
            top: 6,
            right: 8,
            ..egui::Margin::ZERO
        });
        Panel::bottom("preview").frame(frame).resizable(false).show(ui, |ui| {
            widgets::hint(ui, "As the player sees it");
            let area = ScrollArea::vertical()
                .id_salt("preview")
                .max_height(tallest)
                .min_scrolled_height(tallest);
            area.show(ui, |ui| widgets::screen(ui, screen, f32::INFINITY));
        });
    }
}
