//! The forms for `items.dat`, `weapons.dat` and `armour.dat`.

use egui::Ui;

use super::form::{ANY, BookForm};
use super::rules::{self, Topic};
use crate::gamebook::format::{Entry, Gear, GearList, ITEMS, Items, NOTHING, WEAPONS};
use crate::gamebook::refactor::{NamesInUse, Sort};
use crate::gui::form::list::rows;
use crate::gui::form::{NARROW, remaining};
use crate::gui::gamebook::commands::BookCommand;
use crate::gui::widgets::{self, icon};

pub(crate) fn show(form: &mut BookForm, ui: &mut Ui) {
    let common = &form.module.common;
    let used = &NamesInUse::of(form.module, Sort::Item);
    widgets::section(ui, "Weapons");
    widgets::hint(ui, "The best one carried adds its number to each combat roll.");
    form.file(ui, (WEAPONS, "Edit the weapons"), &common.weapons, |form, ui, list| {
        gear(form, ui, used, "Weapon", list)
    });
    widgets::section(ui, "Armour");
    widgets::hint(ui, "The best one carried takes its number off each enemy's hit.");
    form.file(ui, (common.armour_file, "Edit the armour"), &common.armour, |form, ui, list| {
        gear(form, ui, used, "Armour", list)
    });
    widgets::section(ui, "Items");
    if widgets::quiet(ui, icon::SWAP, "Rename one everywhere…").clicked() {
        form.editor.run(BookCommand::RenameItem);
    }
    form.file(ui, (ITEMS, "Edit the items"), &common.items, |form, ui, list| {
        items(form, ui, used, list)
    });
    rules::topic(form, ui, Topic::Things);
}

fn items(form: &mut BookForm, ui: &mut Ui, used: &NamesInUse, items: &mut Items) {
    rows(form, ui, "Item", items, |form, ui, index, entry| {
        form.at_piece(index);
        let (Entry::Good(name) | Entry::Broken(name)) = entry;
        let row = ui.horizontal(|ui| {
            form.declared(ui, remaining(ui, 1), used, name);
            form.delete_button(ui)
        });
        form.problems_at(ui, index..index + 1);
        row.inner
    });
    if widgets::quiet(ui, icon::PLUS, "Add an item").clicked() {
        items.push(Entry::Good("New item".into()));
        form.await_field(&format!("Item {}", items.len()));
    }
}

fn gear<const BARE: i32>(
    form: &mut BookForm,
    ui: &mut Ui,
    used: &NamesInUse,
    noun: &str,
    list: &mut GearList<BARE>,
) {
    let (lower, mut next) = (noun.to_lowercase(), 0);
    rows(form, ui, noun, &mut list.0, |form, ui, _, entry| {
        let pieces = next..next + 1 + usize::from(entry.good().is_some_and(|gear| gear.own_line));
        next = pieces.end;
        form.at(pieces.clone());
        let asked = match entry {
            Entry::Broken(text) => form.broken(ui, text, pieces.start),
            Entry::Good(gear) if gear.name == NOTHING => None,
            Entry::Good(gear) => {
                let row = ui.horizontal(|ui| {
                    form.declared(ui, remaining(ui, 1) - NARROW - 6.0, used, &mut gear.name);
                    form.number(ui, "modifier", &mut gear.modifier, ANY);
                    form.delete_button(ui)
                });
                row.inner
            }
        };
        form.problems_at(ui, pieces);
        asked
    });
    ui.horizontal(|ui| {
        let mut bare = list.bare_modifier();
        widgets::column(
            ui,
            remaining(ui, 1) - NARROW - 6.0,
            egui::RichText::new(format!("With no {lower}")).weak(),
        );
        form.number(ui, &format!("Modifier with no {lower}"), &mut bare, ANY);
        if bare != list.bare_modifier() {
            match list
                .0
                .iter_mut()
                .find(|entry| entry.good().is_some_and(|gear| gear.name == NOTHING))
            {
                Some(Entry::Good(gear)) => gear.modifier = bare,
                _ => list.0.push(Entry::Good(Gear {
                    name: NOTHING.into(),
                    modifier: bare,
                    own_line: false,
                })),
            }
        }
    });
    if widgets::quiet(ui, icon::PLUS, &format!("Add {}{lower}", if BARE == 0 { "" } else { "a " }))
        .clicked()
    {
        list.0.push(Entry::Good(Gear {
            name: format!("New {lower}"),
            modifier: 0,
            own_line: false,
        }));
        form.await_field(&format!("{noun} {}", list.0.len()));
    }
}
