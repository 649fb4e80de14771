//! Going on, and all that is not a fight: traps, shops, rest, potions and levels.

use super::offer::{Obstacle, obstacle};
use super::state::Room;
use super::{Stage, Turn};
use crate::games::crawl::rules::{MOST_COMPANY, Purpose, Stats};
use crate::games::crawl::words::{self, coloured};
use crate::play::{Ink, Luck, Tone};

/// The place of one of these, each as likely as its chance.
fn draw(luck: &mut Luck, chances: impl Iterator<Item = i64>) -> Option<usize> {
    let chances: Vec<_> = chances.enumerate().collect();
    Some(luck.weighted(&chances, |one| one.1)?.0)
}

impl Turn<'_> {
    pub(super) fn venture(&mut self) {
        self.state.rooms += 1;
        let found = match self.state.first_room.take() {
            Some(room) => Some((room, Vec::new())),
            None => self.draw_room(),
        };
        match found {
            Some((Room::Monster(monster), company)) => self.begin_fight(monster, &company),
            Some((Room::Trap(trap), _)) => self.meet_trap(trap),
            Some((Room::Merchant(merchant), _)) => self.enter_shop(merchant),
            None => self.enter_room("An empty room", "There is nothing here."),
        }
    }

    /// What the next room holds, and any monsters that come with it.
    fn draw_room(&mut self) -> Option<(Room, Vec<usize>)> {
        let (rules, settings, luck) = (self.rules, &self.rules.settings, &mut self.state.luck);
        let chances = [settings.monster_chance, settings.trap_chance, settings.merchant_chance];
        let room = match draw(luck, chances.into_iter())? {
            0 => {
                let meeting = luck.weighted(rules.meetings(self.state.hero.level), |m| m.chance)?;
                let company = meeting.company.map(|(monster, number)| {
                    vec![monster; number.roll(luck).clamp(0, MOST_COMPANY) as usize]
                });
                return Some((Room::Monster(meeting.monster), company.unwrap_or_default()));
            }
            1 => Room::Trap(draw(luck, rules.traps.iter().map(|trap| trap.chance))?),
            _ => Room::Merchant(draw(luck, rules.merchants.iter().map(|m| m.chance))?),
        };
        Some((room, Vec::new()))
    }

    /// Descriptions take turns rather than luck, so that editing them changes no game.
    pub(super) fn enter_room(&mut self, place: &str, text: &str) {
        let (rooms, number) = (&self.rules.settings.rooms, self.state.rooms as usize);
        self.log.enter(|| {
            let room = rooms.get((number - 1) % rooms.len().max(1));
            let prose = format!("{}\n{text}", room.map_or("", String::as_str));
            (place.into(), prose.trim().into())
        });
    }

    fn meet_trap(&mut self, index: usize) {
        let trap = &self.rules.traps[index];
        self.enter_room(&trap.node, &trap.text);
        self.log.show(|| {
            let facts = format!("  a trap, {} damage", trap.damage.describe());
            let poison = if trap.is_poisonous { ", poisonous" } else { "" };
            coloured(&[(&trap.name, Ink::LightRed), (&facts, Ink::Grey), (poison, Ink::LightGreen)])
        });
        match self.state.hero.find(self.rules, Purpose::Tools) {
            Some(_) => self.state.stage = Stage::Trap(index),
            None => self.dodge(index),
        }
    }

    pub(super) fn disarm(&mut self, trap: usize, tools: usize) {
        let trap = &self.rules.traps[trap];
        self.state.hero.pack.remove(tools);
        self.state.stage = Stage::Passage;
        self.log.tell(Tone::Good, || {
            format!("You disarm the {}, and gain {} experience.", trap.name, trap.experience)
        });
        self.award(trap.experience);
    }

    pub(super) fn dodge(&mut self, trap: usize) {
        let (trap, state) = (&self.rules.traps[trap], &mut *self.state);
        state.stage = Stage::Passage;
        let total = self.rules.dodge(&state.hero.body).roll(&mut state.luck);
        let (name, difficulty, experience) = (&trap.name, trap.difficulty, trap.experience);
        if total > difficulty {
            self.log.tell(Tone::Good, || {
                format!("You dodge the {name} ({total} against {difficulty}), and gain {experience} experience.")
            });
            return self.award(experience);
        }
        let damage = trap.damage.roll(&mut state.luck);
        self.log.tell(Tone::Bad, || {
            format!("The {name} catches you for {damage} ({total} against {difficulty}).")
        });
        self.hurt_hero(damage);
        if trap.is_poisonous {
            self.risk_poison();
        }
    }

    pub(super) fn enter_shop(&mut self, index: usize) {
        let (rules, merchant) = (self.rules, &self.rules.merchants[index]);
        self.state.stage = Stage::Shop(index);
        (self.log).enter(|| (merchant.node.clone(), merchant.text.clone()));
        let gold = self.state.hero.purse.gold;
        self.log.show(|| {
            coloured(&[
                (&merchant.name, Ink::Yellow),
                (&format!("  You have {gold} gold to spend."), Ink::Grey),
            ])
        });
        for &item in &merchant.stock {
            if let Some(Obstacle::Price(price)) = obstacle(rules, self.state, item) {
                let item = &rules.items[item];
                self.log.tell(Tone::Plain, || {
                    let (name, purpose) = (&item.name, words::purpose(item.purpose));
                    format!("Beyond your purse: {name}, {price} gold ({purpose}).")
                });
            }
        }
    }

    pub(super) fn buy(&mut self, item: usize) {
        let (hero, name) = (&mut self.state.hero, &self.rules.items[item].name);
        let price = self.rules.price(item, hero.body.stats.charisma);
        if hero.purse.pay(price) {
            hero.pack.add(item, 1);
            let left = hero.purse.gold;
            (self.log)
                .tell(Tone::Good, || format!("{name} for {price} gold. You have {left} left."));
        }
    }

    pub(super) fn leave_shop(&mut self) {
        self.state.stage = Stage::Passage;
        (self.log).tell(Tone::Plain, || "You shoulder your pack.".into());
    }

    pub(super) fn rest(&mut self, camp: usize) {
        let (rules, hero, luck) = (self.rules, &mut self.state.hero, &mut self.state.luck);
        hero.pack.remove(camp);
        let body = &mut hero.body;
        let health = body.heal(rules.rest(body.full_health).roll(luck));
        let mana = body.refresh(rules.rest(body.full_mana).roll(luck));
        self.log.tell(Tone::Good, || {
            format!("You camp for the night, and regain {}.", words::vigour(health, mana))
        });
    }

    pub(super) fn drink(&mut self, index: usize) {
        let (item, hero, luck) =
            (&self.rules.items[index], &mut self.state.hero, &mut self.state.luck);
        hero.pack.remove(index);
        let (name, body) = (&item.name, &mut hero.body);
        let (gained, what) = match item.purpose {
            Purpose::Healing(amount) => (body.heal(amount.roll(luck)), "health"),
            Purpose::Mana(amount) => (body.refresh(amount.roll(luck)), "mana"),
            _ => {
                body.is_poisoned = false;
                return (self.log)
                    .tell(Tone::Good, || format!("You drink the {name}. Your blood is clean."));
            }
        };
        (self.log)
            .tell(Tone::Good, || format!("You drink the {name}, and regain {gained} {what}."));
    }

    /// One award brings one level at most.
    pub(super) fn award(&mut self, experience: i64) {
        let (rules, hero) = (self.rules, &mut self.state.hero);
        hero.experience += experience;
        if rules.to_leave(hero.level).is_some_and(|needed| hero.experience >= needed) {
            let before = hero.pack.clone();
            let gains = hero.rise(rules);
            let found = hero.pack.iter().filter(|&(item, count)| count > before.count(item));
            let found: Vec<_> = found.collect();
            self.announce_level(gains, &found);
            if self.state.difficulty(rules).level_restores {
                let body = &mut self.state.hero.body;
                (body.health, body.mana, body.is_poisoned) =
                    (body.full_health, body.full_mana, false);
                (self.log).tell(Tone::Good, || "You feel as good as new.".into());
            }
        }
    }

    fn announce_level(&mut self, gains: Stats, refilled: &[(usize, i64)]) {
        let (rules, hero) = (self.rules, &self.state.hero);
        self.log.show(|| {
            let profession = hero.profession(rules);
            let mut gains = words::shifts(gains);
            let vigour = [(profession.health_gain, "health"), (profession.mana_gain, "mana")];
            gains.extend(vigour.iter().filter(|g| g.0 > 0).map(|(n, what)| format!("+{n} {what}")));
            let learned: String = (hero.spells(rules).map(|spell| &rules.spells[spell]))
                .filter(|spell| spell.level == hero.level)
                .map(|spell| {
                    format!("\nYou learn {}: {}.", spell.name, words::effect(spell.effect))
                })
                .collect();
            let refilled: String = (refilled.iter())
                .map(|&(item, count)| {
                    format!("\nYou now carry {} ×{count}.", rules.items[item].name)
                })
                .collect();
            coloured(&[
                (&format!("You reach level {}!  ", hero.level), Ink::Yellow),
                (&gains.join(", "), Ink::White),
                (&learned, Ink::LightMagenta),
                (&refilled, Ink::Grey),
            ])
        });
    }
}
