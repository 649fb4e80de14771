//! The form for `player.dat`.

use egui::Ui;

use super::form::{BookForm, COUNT};
use super::names::Names;
use super::rules::{self, Topic};
use crate::gamebook::format::{Amount, MOST_DICE, PLAYER, Player, Purpose, Statistic};
use crate::gamebook::refactor::{NamesInUse, Sort};
use crate::gui::form::list::rows;
use crate::gui::form::{Look, keep_together, remaining};
use crate::gui::widgets::menu;
use crate::gui::widgets::{self, icon};

fn purpose_words(purpose: Purpose) -> &'static str {
    match purpose {
        Purpose::Life => "Life: at 0 the player dies",
        Purpose::Attack => "Attack: added to the dice in opposed fights",
        Purpose::Luck => "Luck: tested to change a wound",
        Purpose::Flight => "Flight: rolled against when fleeing",
    }
}

pub(crate) fn show(form: &mut BookForm, ui: &mut Ui) {
    if form.editor.workspace.files().get(PLAYER).is_none() {
        form.open(PLAYER, &[]);
        return form.other_problems(ui);
    }
    form.file(
        ui,
        (PLAYER, "Edit the character"),
        &form.module.common.player,
        |form, ui, player| {
            let gold = player.gold_piece();
            widgets::section(ui, "Statistics");
            widgets::hint(ui, "Each is rolled when a game begins.");
            statistics(form, ui, player);
            widgets::section(ui, "Starts with");
            ui.horizontal(|ui| {
                form.at_piece(gold);
                form.number(ui, "Starting gold", &mut player.gold, COUNT);
                ui.label("gold");
            });
            rows(form, ui, "Starting item", &mut player.items, |form, ui, index, item| {
                let piece = gold + 1 + index;
                form.at_piece(piece);
                let row = ui.horizontal(|ui| {
                    form.named(ui, Look::new("name", remaining(ui, 1)), Names::Items, item);
                    form.delete_button(ui)
                });
                form.problems_at(ui, piece..piece + 1);
                row.inner
            });
            if widgets::quiet(ui, icon::PLUS, "Add a starting item").clicked() {
                player.items.push(form.some_item());
                form.await_field(&format!("Starting item {}", player.items.len()));
            }
        },
    );
    rules::topic(form, ui, Topic::Character);
}

fn statistics(form: &mut BookForm, ui: &mut Ui, player: &mut Player) {
    let used = &NamesInUse::of(form.module, Sort::Quantity);
    let (named, mut assigned) = (player.named, None);
    rows(form, ui, "Statistic", &mut player.statistics, |form, ui, index, statistic| {
        let pieces = if named { index..index + 1 } else { 2 * index..2 * index + 2 };
        form.at(pieces.clone());
        let row = ui.horizontal_wrapped(|ui| {
            if named {
                form.declared(ui, 140.0, used, &mut statistic.name);
            } else {
                widgets::column(ui, 60.0, &statistic.name);
            }
            if named {
                let mut dice = statistic.start.throw();
                form.dice(ui, &mut dice);
                statistic.start = Amount::rolled(dice, statistic.start.plus);
            } else {
                form.count(ui, "dice", &mut statistic.start.dice, MOST_DICE);
            }
            ui.label(if named { "+" } else { "dice +" });
            form.number(ui, "base", &mut statistic.start.plus, COUNT);
            if !named {
                let (dice, plus) = (statistic.start.dice as i32, statistic.start.plus);
                widgets::hint(ui, format!("{} to {}", plus + dice, plus + 6 * dice));
                return None;
            }
            keep_together(ui, 100.0);
            assigned = assigned.or(purposes(form, ui, statistic).map(|purpose| (index, purpose)));
            let is_life = statistic.purposes.contains(&Purpose::Life);
            ui.add_enabled_ui(!is_life, |ui| form.delete_button(ui)).inner
        });
        form.problems_at(ui, pieces);
        row.inner
    });
    if let Some((chosen, purpose)) = assigned {
        for (index, statistic) in player.statistics.iter_mut().enumerate() {
            let keeps = index == chosen
                && (purpose == Purpose::Life || !statistic.purposes.contains(&purpose));
            statistic.purposes.retain(|own| *own != purpose);
            statistic.purposes.extend(keeps.then_some(purpose));
        }
    }
    if named && widgets::quiet(ui, icon::PLUS, "Add a statistic").clicked() {
        let purposes = Vec::from_iter(player.statistics.is_empty().then_some(Purpose::Life));
        player.statistics.push(Statistic::new("Courage", 1, 6, &purposes));
        form.await_field(&format!("Statistic {}", player.statistics.len()));
    } else if !named
        && form.extended()
        && widgets::quiet(ui, icon::PENCIL_SIMPLE, "Use statistics of your own").clicked()
    {
        player.named = true;
    }
}

/// What the statistic is for. Returns a purpose that the user has ticked or unticked.
fn purposes(form: &BookForm, ui: &mut Ui, statistic: &Statistic) -> Option<Purpose> {
    let words: Vec<_> = statistic.purposes.iter().map(|purpose| purpose.keyword()).collect();
    let label = if words.is_empty() { "plain".to_owned() } else { words.join(", ") };
    let button =
        widgets::named(ui.button(format!("{label} {}", icon::CARET_DOWN)), &form.name("purpose"));
    let mut toggled = None;
    menu(&button, |ui| {
        for purpose in Purpose::ALL {
            if ui
                .checkbox(&mut statistic.purposes.contains(&purpose), purpose_words(purpose))
                .changed()
            {
                toggled = Some(purpose);
            }
        }
        toggled.is_some()
    });
    toggled
}
