//! The form for a fight.

use egui::Ui;

use super::fight_rule;
use super::form::{BookForm, COUNT};
use super::ranges::ranges;
use crate::gamebook::format::{Entry, Fight, FightRule, LARGEST_NUMBER, Purpose};
use crate::gui::form::{Look, keep_together, remaining};
use crate::gui::widgets;
use crate::play::Throw;

const LABEL: f32 = 84.0;

pub(super) fn fight(form: &mut BookForm, ui: &mut Ui, fight: &mut Fight) {
    let win = fight.win_piece();
    widgets::card(ui).show(ui, |ui| {
        ui.set_min_width(ui.available_width());
        enemy(form, ui, fight);
        form.kept.forecast.ui(ui, form.editor);
        if let (None, Some(table)) = (fight.skill(), &mut fight.table) {
            widgets::hint(ui, "Each round, the player rolls two dice:");
            ranges(form, ui, (Throw::six(2), 2, &[]), table, |form, ui, range, blows| {
                form.at(2 + 2 * range.start..2 + 2 * range.end);
                keep_together(ui, 215.0);
                ui.label("you lose");
                form.number(ui, "damage to the player", &mut blows.to_player, COUNT);
                ui.label("it loses");
                form.number(ui, "damage to the enemy", &mut blows.to_enemy, COUNT);
            });
        }
        ui.separator();
        ways_out(form, ui, fight, win);
    });
    fight_rule::rules(form, ui, fight, win + 4);
}

fn enemy(form: &mut BookForm, ui: &mut Ui, fight: &mut Fight) {
    let player = form.module.player();
    ui.horizontal(|ui| {
        form.at_piece(0);
        widgets::column(ui, 48.0, "Enemy");
        let read = |text: &str| Some(text.trim().to_owned()).filter(|name| !name.is_empty());
        form.field(
            ui,
            Look::new("Enemy's name", remaining(ui, 0)),
            &mut fight.enemy,
            String::clone,
            read,
        );
    });
    ui.horizontal_wrapped(|ui| {
        for (index, entry) in fight.rules.iter_mut().enumerate() {
            if let Entry::Good(FightRule::Skill(skill)) = entry {
                widgets::column(ui, 48.0, player.name_of(Purpose::Attack).unwrap_or("Skill"));
                form.number(
                    ui,
                    &format!(
                        "Enemy's skill{}",
                        if index == 0 { String::new() } else { format!(" {index}") }
                    ),
                    skill,
                    COUNT,
                );
            }
        }
        form.at_piece(1);
        widgets::column(ui, 48.0, player.name_of(Purpose::Life).unwrap_or("Vigour"));
        form.number(ui, "Enemy's life", &mut fight.life, 1..=LARGEST_NUMBER);
        let opposed = fight.skill().is_some();
        if opposed || (form.extended() && player.serving(Purpose::Attack).is_some()) {
            let by_skill = form.module.results().map_or("Opposed rolls", |_| "Combat ratio");
            let label = |opposed| if opposed { by_skill } else { "Table of results" };
            let options = |_: &BookForm| {
                [true, false].map(|opposed| (opposed, label(opposed).to_owned())).into()
            };
            match form.pick(ui, "How it is fought", (&opposed, label(opposed)), options) {
                Some(true) => fight.rules.insert(0, Entry::Good(FightRule::Skill(7))),
                Some(false) => {
                    fight.rules.retain(|rule| !matches!(rule, Entry::Good(FightRule::Skill(_))));
                    fight.table.get_or_insert_with(Fight::even_table);
                }
                None => {}
            }
        }
    });
}

fn ways_out(form: &mut BookForm, ui: &mut Ui, fight: &mut Fight, win: usize) {
    let mut row = |piece: usize, label: &str, field: &mut dyn FnMut(&mut BookForm, &mut Ui)| {
        form.at_piece(piece);
        ui.horizontal_wrapped(|ui| {
            widgets::column(ui, LABEL, label);
            field(form, ui);
        });
        form.problems_at(ui, piece..piece + 1);
    };
    row(win, "If you win", &mut |form, ui| form.target(ui, "Scene for winning", &mut fight.win));
    row(win + 2, "If you lose", &mut |form, ui| {
        form.optional_target(ui, "Scene for losing", &mut fight.lose, "Empty: you die")
    });
    row(win + 1, "If you flee", &mut |form, ui| {
        form.optional_target(ui, "Scene for fleeing", &mut fight.flee, "Empty: there is no fleeing")
    });
    if fight.flee.is_some() {
        let rolls = !fight.good_rules().any(|rule| *rule == FightRule::FleeWithoutRoll);
        row(win + 3, "Fleeing costs", &mut |form, ui| {
            form.number(ui, "Flight damage", &mut fight.flight_damage, COUNT);
            if let Some(statistic) = form.module.player().name_of(Purpose::Flight).filter(|_| rolls)
            {
                widgets::hint(ui, format!("if two dice beat your {statistic}"));
            }
        });
    }
}
