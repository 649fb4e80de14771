//! Rounds of a fight: initiative, blows, poison and flight.

use std::fmt;

use super::{Body, Foe, Stage, Turn};
use crate::games::crawl::rules::Rules;
use crate::games::crawl::words::{banner, vigour};
use crate::play::Tone;

/// What the story calls a foe: "the Rat", or "Rat 2" among others.
#[derive(Clone, Copy)]
pub(super) struct Name<'a>(&'a str, Option<usize>);

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.1 {
            Some(number) => write!(f, "{} {number}", self.0),
            None => write!(f, "the {}", self.0),
        }
    }
}

impl Name<'_> {
    pub(crate) fn title(self) -> String {
        self.1.map_or_else(|| self.0.into(), |_| self.to_string())
    }

    /// At the start of a sentence.
    pub(crate) fn subject(self) -> String {
        self.1.map_or_else(|| format!("The {}", self.0), |_| self.to_string())
    }
}

impl Foe {
    pub(super) fn name<'a>(&self, rules: &'a Rules) -> Name<'a> {
        Name(&rules.monsters[self.monster].name, self.number)
    }
}

impl Turn<'_> {
    pub(super) fn begin_fight(&mut self, leader: usize, company: &[usize]) {
        let (rules, all) = (self.rules, [&[leader], company].concat());
        self.enter_room(&rules.monsters[leader].node, &rules.monsters[leader].text);
        for (place, &index) in all.iter().enumerate() {
            let alike = |others: &[usize]| others.iter().filter(|&&other| other == index).count();
            let (monster, number, total) =
                (&rules.monsters[index], alike(&all[..=place]), alike(&all));
            if number == 1 {
                let difficulty = self.state.difficulty(rules);
                self.log.show(|| banner(monster, total, difficulty));
            }
            self.state.foes.push(Foe {
                monster: index,
                number: (total > 1).then_some(number),
                body: Body::of(monster),
                has_moved: false,
            });
        }
        (self.state.stage, self.state.is_opening) = (Stage::Fight, true);
        self.begin_round(false);
    }

    fn is_fighting(&self) -> bool {
        self.state.stage == Stage::Fight && self.state.hero.body.is_alive()
    }

    /// The monsters that win the initiative move, and then it is the hero's turn.
    fn begin_round(&mut self, is_forfeit: bool) {
        let (rules, state) = (self.rules, &mut *self.state);
        let own = rules.dodge(&state.hero.body).roll(&mut state.luck);
        state.has_festered = false;
        for index in 0..self.state.foes.len() {
            let foe = &mut self.state.foes[index];
            foe.has_moved = false;
            let (name, total) =
                (foe.name(rules), rules.dodge(&foe.body).roll(&mut self.state.luck));
            if is_forfeit {
                self.monster_moves(index);
            } else if total > own && self.is_fighting() {
                self.log.tell(Tone::Plain, || {
                    format!("{} is quicker this round ({total} against {own}).", name.subject())
                });
                self.monster_moves(index);
            }
        }
        self.clear_away();
    }

    /// Does something that takes the hero's turn, if there is a fight.
    pub(super) fn spend_turn(&mut self, act: impl FnOnce(&mut Self)) {
        act(self);
        self.end_round(false);
    }

    fn end_round(&mut self, is_next_forfeit: bool) {
        self.state.is_opening = false;
        self.clear_away();
        for index in 0..self.state.foes.len() {
            if !self.state.foes[index].has_moved {
                self.monster_moves(index);
            }
        }
        self.clear_away();
        if self.is_fighting() {
            self.begin_round(is_next_forfeit);
        }
    }

    /// Takes the fallen out of the fight, which ends with the last of them.
    fn clear_away(&mut self) {
        let state = &mut *self.state;
        state.foes.retain(|foe| foe.body.is_alive());
        if state.stage == Stage::Fight && state.foes.is_empty() {
            state.stage = Stage::Passage;
            (state.hero.body.haste, state.hero.body.blindness) = (None, None);
        }
    }

    fn monster_moves(&mut self, index: usize) {
        if !self.is_fighting() {
            return;
        }
        (self.state.foes[index].has_moved, self.state.is_opening) = (true, false);
        if !std::mem::replace(&mut self.state.has_festered, true)
            && self.state.hero.body.is_poisoned
        {
            let damage = self.rules.settings.poison_damage;
            (self.log).tell(Tone::Bad, || format!("The poison burns you for {damage}."));
            self.hurt_hero(damage);
        }
        if self.is_fighting() && !self.monster_casts(index) {
            self.monster_attacks(index);
        }
    }

    fn monster_attacks(&mut self, index: usize) {
        let (rules, state) = (self.rules, &mut *self.state);
        let foe = &state.foes[index];
        let (name, monster) = (foe.name(rules), &rules.monsters[foe.monster]);
        let blow = rules.blow(&foe.body).roll(&mut state.luck);
        let dodge = rules.dodge(&state.hero.body).roll(&mut state.luck);
        if blow < dodge {
            return self.log.tell(Tone::Plain, || {
                format!("{} misses you ({blow} against {dodge}).", name.subject())
            });
        }
        let rolled = monster.damage.roll(&mut state.luck);
        let damage = state.damage_taken(rules, rolled);
        self.log.tell(Tone::Bad, || {
            format!("{} hits you for {damage} ({blow} against {dodge}).", name.subject())
        });
        self.hurt_hero(damage);
        if monster.is_poisonous {
            self.risk_poison();
        }
    }

    pub(super) fn attack(&mut self, index: usize) {
        let (rules, state) = (self.rules, &mut *self.state);
        let foe = &state.foes[index];
        let name = foe.name(rules);
        let blow = rules.blow(&state.hero.body).roll(&mut state.luck);
        let dodge = rules.dodge(&foe.body).roll(&mut state.luck);
        if blow < dodge {
            return (self.log)
                .tell(Tone::Plain, || format!("You miss {name} ({blow} against {dodge})."));
        }
        let rolled = state.hero.weapon(rules).roll(&mut state.luck);
        let damage = state.damage_to(rules, foe, rolled);
        let is_sudden = state.is_opening && state.hero.profession(rules).first_strike > 1;
        let opening = if is_sudden { "First strike! " } else { "" };
        self.log.tell(Tone::Good, || {
            format!("{opening}You hit {name} for {damage} ({blow} against {dodge}).")
        });
        self.hurt_foe(index, damage);
    }

    pub(super) fn flee(&mut self) {
        let (rules, state) = (self.rules, &mut *self.state);
        let Some((name, chase)) =
            state.pursuer().map(|foe| (foe.name(rules), rules.dodge(&foe.body)))
        else {
            return;
        };
        let run = rules.dodge(&state.hero.body).roll(&mut state.luck);
        let chase = chase.roll(&mut state.luck);
        if run > chase {
            (self.log).tell(Tone::Good, || format!("You get away ({run} against {chase})."));
            state.foes.clear();
        } else {
            self.log.tell(Tone::Bad, || {
                format!("{} cuts you off ({run} against {chase}).", name.subject())
            });
        }
        // After a failed flight it is the monsters' turn, even if they have just had one.
        let have_all_moved = state.foes.iter().all(|foe| foe.has_moved);
        self.end_round(have_all_moved);
    }

    pub(super) fn hurt_hero(&mut self, damage: i64) {
        let absorbed = self.state.hero.body.hurt(damage);
        if absorbed > 0 {
            (self.log).tell(Tone::Good, || format!("Your barrier takes {absorbed} of it."));
        }
    }

    pub(super) fn hurt_foe(&mut self, index: usize, damage: i64) {
        let foe = &mut self.state.foes[index];
        let absorbed = foe.body.hurt(damage);
        if absorbed > 0 {
            (self.log).tell(Tone::Plain, || format!("Its barrier takes {absorbed} of it."));
        }
        if !foe.body.is_alive() {
            self.defeat(index);
        }
    }

    pub(super) fn defeat(&mut self, index: usize) {
        let (rules, state) = (self.rules, &mut *self.state);
        let foe = &mut state.foes[index];
        foe.body.health = 0;
        let (name, monster) = (foe.name(rules), &rules.monsters[foe.monster]);
        let (gold, experience) = (rules.loot(monster).roll(&mut state.luck), monster.experience);
        state.hero.purse.earn(gold);
        self.log.tell(Tone::Good, || {
            let gold = if gold > 0 { format!(" and {gold} gold") } else { String::new() };
            format!("{} falls. You gain {experience} experience{gold}.", name.subject())
        });
        self.award(experience);
        if !self.state.foes.iter().any(|foe| foe.body.is_alive()) {
            self.catch_breath();
        }
    }

    fn catch_breath(&mut self) {
        let (difficulty, body) = (self.state.difficulty(self.rules), &mut self.state.hero.body);
        let health = body.heal(difficulty.regained(body.full_health));
        let mana = body.refresh(difficulty.regained(body.full_mana));
        if health + mana > 0 {
            (self.log).tell(Tone::Plain, || {
                format!("You catch your breath, and regain {}.", vigour(health, mana))
            });
        }
        if difficulty.poison_fades && std::mem::take(&mut body.is_poisoned) {
            (self.log).tell(Tone::Plain, || "The poison wears off.".into());
        }
    }

    pub(super) fn risk_poison(&mut self) {
        let (body, luck) = (&mut self.state.hero.body, &mut self.state.luck);
        let is_at_risk = body.is_alive() && !body.is_poisoned;
        if is_at_risk && luck.die(self.rules.settings.poison_die) >= body.stats.strength {
            body.is_poisoned = true;
            (self.log).tell(Tone::Bad, || "You are poisoned! ".into());
        }
    }
}
