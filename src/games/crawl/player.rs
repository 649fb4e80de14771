//! A simulated player who fights, heals and shops sensibly, for the balance chart.

use std::mem::discriminant;
use std::sync::Arc;

use super::engine::{Action, Foe, Hero, Menu, Stage, State};
use super::rules::{Effect, Purpose, Rules};
use crate::kind::tabletop::{Fate, Life, Player};
use crate::play::{Engine, Log, Luck, Outcome};

/// The choices after which a life that gains no level is given up.
const PATIENCE: usize = 4000;
/// The share of full health below which the player rests, and that below which they drink.
const TIRED: f64 = 0.6;
const HURT: f64 = 0.45;
/// How much better than a blow a spell must be to deserve its mana.
const THRIFT: f64 = 1.4;
/// A fight that will last this many rounds is worth a spell of haste or blindness.
const LONG_FIGHT: f64 = 4.0;

pub struct Sensible {
    pub rules: Arc<Rules>,
    pub difficulty: usize,
}

impl Player for Sensible {
    const LIVES: usize = 200;
    const MANNER: &'static str = "takes a random race, buys the best gear and then supplies, \
        rests and heals when hurt, and flees when the next round could kill";

    fn classes(&self) -> Vec<String> {
        self.rules.professions.iter().map(|p| p.name.clone()).collect()
    }

    fn difficulties(&self) -> Vec<(String, Self)> {
        let all = self.rules.difficulties.iter().enumerate();
        all.map(|(difficulty, own)| {
            (own.name.clone(), Self { rules: self.rules.clone(), difficulty })
        })
        .collect()
    }

    fn goal(&self) -> i64 {
        self.rules.last_level()
    }

    fn live(&self, class: usize, mut luck: Luck) -> Life {
        let (rules, log, goal) = (&*self.rules, &mut Log::silent(), self.goal());
        let race = luck.die(rules.races.len() as i64) as usize - 1;
        let mut state = rules.begin(None, luck, log);
        let mut script =
            [Action::StayUnnamed, Action::Race(race), Action::Profession(class)].into_iter();
        let mut waited = 0;
        let fate = loop {
            let level = state.hero.level;
            match rules.outcome(&state) {
                Outcome::Dead => break Fate::Died,
                outcome if outcome == Outcome::Won || level >= goal => break Fate::ReachedGoal,
                _ if waited > PATIENCE || rules.races.is_empty() => break Fate::Stalled,
                _ => {}
            }
            let action = script.next().unwrap_or_else(|| self.choose(&mut state));
            rules.take(&mut state, &action, None, log);
            waited = if state.hero.level > level { 0 } else { waited + 1 };
        };
        Life { level: state.hero.level, fate }
    }
}

impl Sensible {
    /// The next move of a hero who has been made. It is on offer, perhaps within a menu.
    pub fn choose(&self, state: &mut State) -> Action {
        let (rules, mut offers) = (&*self.rules, self.rules.actions(state));
        for menu in [Menu::Items, Menu::Spells] {
            if offers.contains(&Action::Open(menu)) {
                state.menu = menu;
                offers.extend(rules.actions(state));
                state.menu = Menu::Main;
            }
        }
        let (state, hero) = (&*state, &state.hero);
        let view = View { rules, state, hero, offers };
        let preferred = match state.stage {
            Stage::Shop(_) => view.gear().or_else(|| view.supplies()),
            Stage::Difficulty => Some(Action::Difficulty(self.difficulty)),
            Stage::Passage => view.recover(),
            Stage::Fight => view.fight(),
            _ => None,
        };
        (preferred.or(view.offers.first().copied())).unwrap_or(Action::Sheet)
    }
}

struct View<'a> {
    rules: &'a Rules,
    state: &'a State,
    hero: &'a Hero,
    offers: Vec<Action>,
}

fn best<T>(scored: impl Iterator<Item = (f64, T)>) -> Option<(f64, T)> {
    scored.max_by(|a, b| a.0.total_cmp(&b.0))
}

impl View<'_> {
    /// Each thing for sale, with its use and its price.
    fn wares(&self) -> impl Iterator<Item = (usize, Purpose, i64)> {
        let charisma = self.hero.body.stats.charisma;
        self.offers.iter().filter_map(move |action| match *action {
            Action::Buy(item) => {
                Some((item, self.rules.items[item].purpose, self.rules.price(item, charisma)))
            }
            _ => None,
        })
    }

    /// Part of the weapon and armour that together do most for what they cost. The opening shop
    /// leaves a fifth of the gold for supplies.
    fn gear(&self) -> Option<Action> {
        let (rules, hero) = (self.rules, self.hero);
        let mut weapons = vec![(None, hero.weapon(rules).mean(), 0)];
        let mut armours = vec![(None, hero.armour(rules), 0)];
        for (item, purpose, price) in self.wares() {
            match purpose {
                Purpose::Weapon(damage) if damage.mean() > weapons[0].1 => {
                    weapons.push((Some(item), damage.mean(), price));
                }
                Purpose::Armour(share) if share > armours[0].1 => {
                    armours.push((Some(item), share, price))
                }
                _ => {}
            }
        }
        let reserve = if self.state.rooms == 0 { hero.purse.gold / 5 } else { 0 };
        let bonus = hero.profession(rules).damage_bonus as f64;
        let pairs = weapons.iter().flat_map(|w| armours.iter().map(move |a| (w, a)));
        let scored = (pairs
            .filter(|(w, a)| w.2 + a.2 == 0 || hero.purse.affords(w.2 + a.2 + reserve)))
        .map(|(w, a)| ((w.1 + bonus).max(1.0) / (101 - a.1) as f64, w.0.or(a.0)));
        best(scored)?.1.map(Action::Buy)
    }

    /// Whatever the pack is shortest of.
    fn supplies(&self) -> Option<Action> {
        let (hero, level) = (self.hero, self.hero.level);
        let shortage = |(item, purpose, _): (usize, Purpose, i64)| {
            let wanted = match purpose {
                Purpose::Camp => 3 + level / 2,
                Purpose::Healing(_) => 2 + level,
                Purpose::Mana(_) if hero.body.full_mana > 0 => 2 + level / 2,
                Purpose::Antidote if hero.body.is_poisoned => 9,
                Purpose::Antidote => 1,
                _ => 0,
            };
            let is_alike = |other: usize| {
                discriminant(&self.rules.items[other].purpose) == discriminant(&purpose)
            };
            let held = hero.pack.total(|other| is_alike(other).into());
            let is_short = held < wanted && (held == 0 || purpose != Purpose::Antidote);
            is_short.then(|| (wanted as f64 / (held + 1) as f64, Action::Buy(item)))
        };
        Some(best(self.wares().filter_map(shortage))?.1)
    }

    /// The spell on offer that `worth` rates highest, cast at this foe.
    fn spell(&self, foe: usize, worth: impl Fn(Effect) -> Option<f64>) -> Option<(f64, Action)> {
        best(self.offers.iter().filter_map(|action| match *action {
            Action::Cast { spell, .. } | Action::Open(Menu::Aim(spell)) => {
                let own = &self.rules.spells[spell];
                // Of two that do as much, the cheaper.
                let worth = worth(own.effect)? - own.mana as f64 * 1e-6;
                Some((worth, Action::Cast { spell, foe }))
            }
            _ => None,
        }))
    }

    fn any_spell(&self, foe: usize, is_wanted: impl Fn(Effect) -> bool) -> Option<Action> {
        Some(self.spell(foe, |effect| is_wanted(effect).then_some(1.0))?.1)
    }

    fn potion(&self, is_wanted: impl Fn(Purpose) -> bool) -> Option<Action> {
        self.offers.iter().copied().find(|action| {
            matches!(*action, Action::Drink(item) if is_wanted(self.rules.items[item].purpose))
        })
    }

    fn cure(&self) -> Option<Action> {
        let spell = self.any_spell(0, |effect| effect == Effect::Cure);
        let cure = spell.or_else(|| self.potion(|purpose| purpose == Purpose::Antidote));
        cure.filter(|_| self.hero.body.is_poisoned)
    }

    /// A spell or else a potion that would restore more than `least`.
    fn healing(&self, least: f64) -> Option<Action> {
        let missing = (self.hero.body.full_health - self.hero.body.health) as f64;
        let spell = self.spell(0, |effect| match effect {
            Effect::Heal(amount) => Some(amount.mean().min(missing)).filter(|&gain| gain > least),
            _ => None,
        });
        spell.map(|spell| spell.1).or_else(|| {
            self.potion(
                |p| matches!(p, Purpose::Healing(amount) if amount.mean().min(missing) > least),
            )
        })
    }

    fn barrier(&self) -> Option<Action> {
        let held = self.hero.body.barrier as f64;
        self.any_spell(
            0,
            |effect| matches!(effect, Effect::Barrier(new) if new.mean() > 4.0 * held),
        )
    }

    fn recover(&self) -> Option<Action> {
        let body = &self.hero.body;
        let health = body.health as f64 / body.full_health as f64;
        let is_drained = 4 * body.mana < body.full_mana;
        let rest = self.offers.iter().copied().find(|a| matches!(a, Action::Rest(_)));
        let needs_mana = is_drained && body.full_mana > body.full_health;
        (self.cure())
            .or(rest.filter(|_| health < TIRED || needs_mana))
            .or_else(|| {
                self.healing(0.0).filter(|heal| {
                    health < TIRED || (health < 0.8 && matches!(heal, Action::Cast { .. }))
                })
            })
            .or_else(|| {
                self.potion(|p| matches!(p, Purpose::Mana(_)))
                    .filter(|_| needs_mana || (is_drained && health < HURT))
            })
            .or_else(|| self.barrier())
    }

    /// What a monster's turn costs on average, and at worst.
    fn threat(&self, foe: &Foe) -> (f64, f64) {
        let (rules, damage) = (self.rules, self.rules.monsters[foe.monster].damage);
        let felt = |raw| self.state.damage_taken(rules, raw) as f64;
        let mean = (felt(damage.least()) + felt(damage.most())) / 2.0;
        (rules.chance_to_hit(&foe.body, &self.hero.body) * mean, felt(damage.most()))
    }

    /// The most harm that can be expected of one turn against a foe, and how to do it.
    fn offence(&self, target: usize, foe: &Foe, thrift: f64) -> (f64, Action) {
        let (rules, left) = (self.rules, (foe.body.health + foe.body.barrier) as f64);
        let weapon = self.hero.weapon(rules);
        let dealt = |rolled| self.state.damage_to(rules, foe, rolled) as f64;
        let mean = ((dealt(weapon.least()) + dealt(weapon.most())) / 2.0).min(left);
        let blow = rules.chance_to_hit(&self.hero.body, &foe.body) * mean;
        let spell = self.spell(target, |effect| match effect {
            Effect::Damage(amount) => Some(amount.mean().min(left)),
            Effect::Slay(save) => Some(rules.chance_to_work(&foe.body, save) * left),
            _ => None,
        });
        (spell.filter(|spell| spell.0 > thrift * blow)).unwrap_or((blow, Action::Attack(target)))
    }

    fn fight(&self) -> Option<Action> {
        let (foes, body) = (&self.state.foes, &self.hero.body);
        let (target, foe) = foes.iter().enumerate().min_by_key(|(_, foe)| foe.body.health)?;
        let poison = if body.is_poisoned { self.rules.settings.poison_damage as f64 } else { 0.0 };
        let (usual, worst) = (foes.iter().map(|foe| self.threat(foe)))
            .fold((poison, poison), |sum, one| (sum.0 + one.0, sum.1 + one.1));
        let life = (body.health + body.barrier) as f64;
        let is_in_danger = life <= worst + usual;
        let (harm, strike) = self.offence(target, foe, if is_in_danger { 1.0 } else { THRIFT });
        let rounds = foes.iter().map(|foe| foe.body.health).sum::<i64>() as f64 / harm.max(0.01);
        let is_losing = (rounds - 1.0) * usual > life;
        let escape =
            || self.any_spell(0, |effect| effect == Effect::Vanish).unwrap_or(Action::Flee);
        if is_in_danger && rounds > 1.3 {
            let mend = self.barrier().or_else(|| self.healing(1.5 * usual));
            return Some(
                mend.unwrap_or_else(|| if is_losing || life <= worst { escape() } else { strike }),
            );
        }
        let ward = self.any_spell(target, |effect| match effect {
            Effect::Blind { save, .. } => {
                foe.body.blindness.is_none() && self.rules.chance_to_work(&foe.body, save) > 0.5
            }
            Effect::Haste { .. } => body.haste.is_none() && matches!(strike, Action::Attack(_)),
            _ => false,
        });
        let care = self.cure().or(ward).filter(|_| rounds >= LONG_FIGHT);
        let is_hopeless = (rounds - 1.0) * usual > 1.3 * life || harm <= 0.0;
        Some(if is_hopeless { escape() } else { care.unwrap_or(strike) })
    }
}
