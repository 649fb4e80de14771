//! Blows, wear, and what monsters do in their turn.

use super::body::BodyPart;
use super::state::{Object, Place, State};
use super::{Dungeon, speech};
use crate::games::quest::format::Rule;
use crate::games::quest::grid::Cell;
use crate::games::quest::pipes::says_nothing;
use crate::play::{Engine, Log, Luck, Note, Outcome, Tone};

const QUOTES: [&str; 3] = ["quote 1", "quote 2", "quote 3"];
/// The chance in 100 that a monster speaks as it attacks.
const TALKATIVE: i64 = 30;
/// A monster's blow is this many times as likely to land on the torso as on another part.
const TORSO_WEIGHT: i64 = 3;

fn blow(strength: i64, luck: &mut Luck) -> i64 {
    luck.between((strength + 1) / 2, strength).max(0)
}

impl Dungeon {
    /// The unbroken object carried that has the most of something, and how much that is.
    fn best(&self, state: &State, effect: fn(&Object) -> i64) -> Option<(usize, i64)> {
        let whole = state.carried().filter(|&at| state.items[at].durability != Some(0));
        let effects = whole.map(|at| (at, effect(&self.objects[at])));
        effects.filter(|&(_, effect)| effect > 0).max_by_key(|&(_, effect)| effect)
    }

    fn weapon(&self, state: &State) -> Option<(usize, i64)> {
        self.best(state, |object| if object.is_only_fired { 0 } else { object.strength })
    }

    pub(super) fn armour(&self, state: &State) -> Option<(usize, i64)> {
        self.best(state, |object| object.defence)
    }

    pub(super) fn level(&self, state: &State) -> i64 {
        1 + state.experience / self.rule(Rule::LevelCost)
    }

    /// The player's hardest blow.
    pub(super) fn strength(&self, state: &State) -> i64 {
        let weapon = self.weapon(state).map_or(0, |(_, strength)| strength);
        let strength = self.rule(Rule::Strength) + self.level(state) - 1 + weapon;
        state.body.weaken(strength, &self.whole, &self.world.source.rules)
    }

    fn wear(&self, state: &mut State, gear: Option<(usize, i64)>, log: &mut Log) {
        let Some((at, _)) = gear else { return };
        let item = &mut state.items[at];
        item.durability = item.durability.map(|left| left - 1);
        if item.durability == Some(0) {
            item.place = Place::Gone;
            log.tell(Tone::Bad, || format!("{} breaks.", self.objects[at].name));
        }
    }

    pub(super) fn strike(&self, state: &mut State, part: BodyPart, log: &mut Log) {
        if !state.luck.percent(self.rule(part.chance())) {
            return log
                .tell(Tone::Plain, || format!("You swing at the {}, and miss.", part.name()));
        }
        let (weapon, damage) = (self.weapon(state), blow(self.strength(state), &mut state.luck));
        self.wound_foe(state, part, damage, "You hit", log);
        if !state.has_won {
            self.wear(state, weapon, log);
        }
    }

    pub(super) fn fire(&self, state: &mut State, at: usize, log: &mut Log) {
        let Object { name, strength, .. } = &self.objects[at];
        self.wound_foe(state, BodyPart::Torso, *strength, &format!("{name} strikes"), log);
        if !state.has_won {
            self.spend_charge(state, at, log);
        }
    }

    fn wound_foe(&self, state: &mut State, part: BodyPart, damage: i64, deed: &str, log: &mut Log) {
        let Some(foe) = state.foes().next() else {
            return;
        };
        let monster = &mut state.monsters[foe];
        let (name, place) = (&self.breeds[monster.breed].name, part.name());
        monster.body.wound(part, damage);
        log.tell(Tone::Good, || format!("{deed} {name} in the {place} for {damage}."));
        if !monster.body.is_alive() {
            self.kill(state, foe, log);
        } else if !monster.body.has(part) {
            log.tell(Tone::Good, || format!("{name} loses its {place}."));
        }
    }

    fn kill(&self, state: &mut State, foe: usize, log: &mut Log) {
        let monster = state.monsters.remove(foe);
        let (breed, level) = (&self.breeds[monster.breed], self.level(state));
        let [experience, gold] = ["experience", "gold"].map(|key| breed.entry.number(key).max(0));
        state.experience += experience;
        state.gold += gold;
        self.say(monster.breed, "exit", log);
        log.tell(Tone::Good, || {
            format!("{} dies. You gain {experience} experience and {gold} gold.", breed.name)
        });
        if self.level(state) > level {
            log.tell(Tone::Good, || format!("You reach level {}.", self.level(state)));
        }
        if breed.is_target || (!self.has_target && state.monsters.is_empty()) {
            self.win(state, log);
        }
    }

    fn say(&self, breed: usize, key: &str, log: &mut Log) {
        let entry = &self.breeds[breed].entry;
        if !says_nothing(entry.text(key)) {
            log.note(|| {
                Note::Screen(speech(entry.text("name"), entry.text(key)).unwrap_or_default())
            });
        }
    }

    /// Each monster near enough notices the player, and then attacks or steps nearer.
    pub(super) fn monsters_act(&self, state: &mut State, log: &mut Log) {
        let (here, reach) = (state.here(), self.rule(Rule::Notice).max(1));
        let is_near = |cell: Cell| i64::from(cell.distance(here)) <= reach;
        // Looking for a way is most of a turn's work, and few turns need it.
        let may_come = |cell| {
            let mut doors = self.doors.iter();
            let plan = &self.world.plan;
            is_near(cell)
                && (plan.area(cell) == plan.area(here)
                    || doors.any(|&door| is_near(door) && self.is_open(state, door)))
        };
        if !state.monsters.iter().any(|monster| may_come(monster.cell)) {
            return;
        }
        let steps = self.steps_from(state, here, reach);
        for at in 0..state.monsters.len() {
            let monster = state.monsters[at].clone();
            let is_playing = self.outcome(state) == Outcome::Playing;
            let Some(&away) = steps.get(&monster.cell).filter(|_| is_playing) else {
                continue;
            };
            if !monster.has_noticed {
                state.monsters[at].has_noticed = true;
                log.tell(Tone::Bad, || format!("{} notices you.", self.breeds[monster.breed].name));
                self.say(monster.breed, "entrance", log);
            } else if away == 1 {
                self.threaten(state, at, log);
            } else if monster.body.can_walk() {
                let is_nearer =
                    |cell: &_| steps.get(cell) == Some(&(away - 1)) && !state.has_monster_at(*cell);
                let next = monster.cell.neighbours().into_iter().find(is_nearer);
                state.monsters[at].cell = next.unwrap_or(monster.cell);
            }
        }
    }

    fn threaten(&self, state: &mut State, at: usize, log: &mut Log) {
        let monster = &mut state.monsters[at];
        let (kind, breed) = (monster.breed, &self.breeds[monster.breed]);
        monster.waited += 1;
        if monster.waited < breed.poll {
            return;
        }
        monster.waited = 0;
        let strength = monster.body.weaken(breed.strength, &breed.body, &self.world.source.rules);
        if state.luck.percent(TALKATIVE) {
            self.say(kind, state.luck.pick(&QUOTES).unwrap_or(&""), log);
        }
        let (body, name) = (state.body, &breed.name);
        let weight = |&part: &BodyPart| match part {
            BodyPart::Torso => TORSO_WEIGHT,
            _ => body.has(part).into(),
        };
        let part = state.luck.weighted(&BodyPart::ALL, weight).copied();
        let lands = strength > 0 && state.luck.percent(self.rule(Rule::MonsterChance));
        let Some(part) = part.filter(|_| lands) else {
            return log.tell(Tone::Plain, || format!("{name} misses you."));
        };
        let armour = self.armour(state);
        let damage =
            (blow(strength, &mut state.luck) - armour.map_or(0, |(_, defence)| defence)).max(1);
        state.body.wound(part, damage);
        log.tell(Tone::Bad, || format!("{name} hits your {} for {damage}.", part.name()));
        if !state.body.has(part) && !part.is_vital() {
            log.tell(Tone::Bad, || format!("Your {} is useless.", part.name()));
        }
        self.wear(state, armour, log);
    }
}
