//! The ledger: where each thing, codeword and skill is given, lost and asked for.

use egui::{Button, Label, RichText, ScrollArea, Ui};

use crate::gamebook::model::Book;
use crate::gamebook::refactor::{Sort, Thing};
use crate::gui::editor::{Editor, Request};
use crate::gui::gamebook::refactor::Rename;
use crate::gui::theme::{self, colours, space};
use crate::gui::widgets::{self, icon};
use crate::text::{Revision, holds_words};
use crate::transcribe::desk::{LedgerEntry, give_and_guard, ledger};

/// The scenes of one list that are shown before a count stands for the rest.
const MOST_SHOWN: usize = 12;

#[derive(Default)]
pub(crate) struct LedgerPane {
    filter: String,
    entries: Option<(Revision, Vec<LedgerEntry>)>,
}

impl LedgerPane {
    pub(crate) fn ui(&mut self, ui: &mut Ui, editor: &Editor) {
        let (Some(book), revision) = (editor.workspace.book(), editor.workspace.revision()) else {
            return;
        };
        self.entries.take_if(|(made, _)| *made != revision);
        let (_, entries) =
            self.entries.get_or_insert_with(|| (revision, ledger(book, editor.workspace.files())));
        if entries.is_empty() {
            let text = "The book's items, codewords and skills show here, with where each is given and asked for.";
            return widgets::empty(ui, icon::NOTEBOOK, text, |_| {});
        }
        widgets::line_edit(ui, &mut self.filter, "Filter the ledger", "Filter by name", 220.0);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.set_max_width(ui.available_width() - space::MEDIUM);
            for entry in entries.iter().filter(|own| holds_words(&own.name, &self.filter)) {
                ui.push_id((&entry.name, entry.is_codeword), |ui| {
                    widgets::card(ui).show(ui, |ui| {
                        ui.set_min_width(ui.available_width());
                        card(ui, editor, book, entry);
                    })
                });
            }
        });
    }
}

fn card(ui: &mut Ui, editor: &Editor, book: &Book, entry: &LedgerEntry) {
    let thing =
        Thing::new(if entry.is_codeword { Sort::Codeword } else { Sort::Item }, &entry.name);
    // One that only the prose asks for has no name in the rules to change.
    let is_named = entry.unguarded.is_empty() || !entry.asked.is_empty() || !entry.is_never_given();
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new(&entry.name).font(theme::bold(14.0)));
        widgets::hint(ui, if entry.is_skill { "skill" } else { thing.sort.noun() });
        if entry.is_never_given() {
            ui.label(
                RichText::new(format!("{} never given", icon::WARNING))
                    .size(12.5)
                    .color(colours(ui).warning),
            );
        }
        let rename = is_named.then(|| {
            widgets::icon_button(
                ui,
                icon::PENCIL_SIMPLE,
                &format!("Rename or merge {}", entry.name),
            )
        });
        if rename.is_some_and(|own| own.clicked()) {
            editor.ask(Request::Open(Rename::open(thing.clone())));
        }
    });
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = space::TIGHT;
        if entry.is_standing {
            widgets::hint(ui, "Had from the start, or by a rule of the book  ");
        }
        let lists = [
            ("Given in", &entry.given),
            ("Lost in", &entry.lost),
            ("Asked for in", &entry.asked),
            ("Asked for, but open to all, in", &entry.unguarded),
        ];
        for (heading, scenes) in lists.into_iter().filter(|(_, scenes)| !scenes.is_empty()) {
            ui.add(Label::new(RichText::new(heading).size(12.5).weak()).extend());
            for scene in scenes.iter().take(MOST_SHOWN) {
                if ui
                    .add(
                        Button::new(RichText::new(scene).size(12.5))
                            .small()
                            .wrap_mode(egui::TextWrapMode::Extend),
                    )
                    .clicked()
                {
                    editor.show_scene(scene);
                }
            }
            if scenes.len() > MOST_SHOWN {
                widgets::hint(ui, format!("and {} more", scenes.len() - MOST_SHOWN));
            }
            ui.add_space(space::SMALL);
        }
    });
    let settle = |label: &str, giver, twin| {
        editor.edit(label, give_and_guard(book, editor.workspace.files(), entry, giver, twin))
    };
    let guards = if entry.unguarded.is_empty() { "" } else { ", and guard every use" };
    let mut offer = |label: &str, hint: &str| {
        let button = widgets::named(
            widgets::quiet(ui, icon::MAGIC_WAND, label),
            &format!("{}: {label}", entry.name),
        );
        button.on_hover_text(hint).clicked()
    };
    if let Some(twin) = &entry.twin
        && offer(&format!("It is the {twin}{guards}"), "The book has two names for one thing.")
    {
        if is_named {
            editor.ask(Request::Open(Rename::merging(thing, twin)));
        } else {
            settle("Guard every use", None, Some(twin));
        }
    }
    for scene in &entry.proposed {
        let label = format!("Give it in {scene}{guards}");
        if offer(&label, book.scene(scene).map_or("", |own| own.text())) {
            settle(&label, Some(scene), None);
        }
    }
    if !entry.is_never_given()
        && !entry.unguarded.is_empty()
        && offer("Guard every use", "Each choice that asks for it will need it.")
    {
        settle("Guard every use", None, None);
    }
}
