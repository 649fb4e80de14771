//! A simulated player who fights, heals and shops sensibly, through the commands that anyone has.

mod shopping;

use std::sync::Arc;

use super::start;
use super::state::{Action, Creation, Deed, State, Turn};
use super::verb::Verb;
use crate::games::maze::level::{Creature, Thing, opposite};
use crate::games::maze::realm::{
    Brew, Class, DEXTERITY, INTELLIGENCE, Object, Power, Realm, STRENGTH, Sort, Spell,
};
use crate::kind::tabletop::{Fate, Life, Player};
use crate::play::{Direction, Log, Luck};

const GOAL: i64 = 10;
/// Commands for one experience level, after which the player gives up.
const PATIENCE: usize = 3000;
/// Shares of the hit points, in percent.
const DESPERATE: i64 = 40;
const FIT: i64 = 80;
/// The least chance at which a spell is worth trying in a fight.
const RELIABLE: i64 = 50;

pub(crate) struct Sensible(pub Arc<Realm>);

impl Player for Sensible {
    const LIVES: usize = 40;
    const MANNER: &'static str = "spends the free points on the class's best attribute, \
        lets a tick pass after each command, fights what attacks, heals or runs when hurt, \
        buys better gear, and goes no deeper than their level";

    fn classes(&self) -> Vec<String> {
        self.0.classes.iter().map(|own| own.name.clone()).collect()
    }

    fn goal(&self) -> i64 {
        GOAL
    }

    fn live(&self, class: usize, luck: Luck) -> Life {
        let realm = &*self.0;
        let (state, log) = (&mut start::begin(realm, "", luck), &mut Log::silent());
        let mut turn = Turn { realm, state, log };
        for step in creation(&realm.classes[class]).chain([Creation::Class(class)]) {
            turn.take(Action::Create(step), "");
        }
        let (mut level, mut patience, mut is_homing) = (1, PATIENCE, false);
        while level < GOAL && patience > 0 && !turn.state.is_over() {
            let mind = Mind { realm, state: turn.state };
            is_homing = !mind.state.is_in_town() && (is_homing || mind.has_errand());
            let action = mind.decide(is_homing);
            turn.take(action, "");
            if !turn.state.is_over() {
                turn.take(Action::Wait, "");
            }
            patience = if turn.state.hero.level > level { PATIENCE } else { patience - 1 };
            level = turn.state.hero.level;
        }
        let fate = match level {
            GOAL.. => Fate::ReachedGoal,
            _ if turn.state.is_over() => Fate::Died,
            _ => Fate::Stalled,
        };
        Life { level, fate }
    }
}

fn creation(class: &Class) -> impl Iterator<Item = Creation> {
    let best = (0..class.bonuses.len()).max_by_key(|&own| class.bonuses[own]);
    let moves = std::iter::repeat_n(Creation::Highlight(Direction::South), best.unwrap_or(0));
    moves.chain([Creation::AddTheRest, Creation::ToClasses])
}

fn is_remedy(object: &Object) -> bool {
    object.sort == Sort::Potion && object.brew == Brew::HitPoints && object.attack > 0
}

/// The player knows the module, and so never drinks poison.
struct Mind<'a> {
    realm: &'a Realm,
    state: &'a State,
}

impl Mind<'_> {
    fn decide(&self, is_homing: bool) -> Action {
        let (hero, depth) = (&self.state.hero, self.state.level.depth);
        if self.state.is_in_town() {
            let deed = self.tidy().or_else(|| self.shop());
            return deed.map_or(Action::Say(Verb::Down), Action::Do);
        }
        if let Some(foe) = self.state.first_foe(self.realm).filter(|foe| foe.is_hostile(self.realm))
        {
            return self.in_fight(foe);
        }
        let may_sink = hero.experience >= self.realm.rules.experience_to_enter(depth + 1);
        match self.recover().or_else(|| self.tidy().or_else(|| self.loot()).map(Action::Do)) {
            Some(action) => action,
            None if is_homing => Action::Say(Verb::Up),
            None if may_sink && depth < hero.level => Action::Say(Verb::Down),
            None => self.explore(),
        }
    }

    fn in_fight(&self, foe: &Creature) -> Action {
        if self.state.hero.life.percent() >= DESPERATE {
            return Action::Do(self.best_attack(foe));
        }
        let cure = self.healing_spell(RELIABLE).or_else(|| self.remedy());
        let escape = || self.escape().filter(|_| self.can_recover());
        (cure.map(Action::Do).or_else(escape)).unwrap_or_else(|| Action::Do(self.best_attack(foe)))
    }

    fn best_attack(&self, foe: &Creature) -> Deed {
        let (realm, rules, hero) = (self.realm, &self.realm.rules, &self.state.hero);
        let share = |percent: i64| percent as f64 / 100.0;
        let force = |own: usize| hero.attributes[own] as f64 / rules.usual_attribute.max(1) as f64;
        let defence = realm.monsters[foe.monster].defence + foe.strayed;
        let hits =
            share(hero.strike_rate(rules) * rules.chance_to_hit(hero.attack(realm), defence));
        let blow = hits / 100.0 * hero.damage(realm).mean() * force(STRENGTH);
        let spells = self.castable(RELIABLE).filter(|(_, own)| own.power.harms());
        let spells = spells.map(|(spell, own)| {
            let damage = own.amount.mean() * own.strikes as f64 * force(INTELLIGENCE);
            (Deed::Cast(spell), damage * share(hero.spell_chance(rules)))
        });
        let staffs = self.carried(|own| own.sort == Sort::Staff && own.power.harms());
        let staffs = (staffs.filter(|(_, own)| own.backfires == 0))
            .map(|(staff, own)| (Deed::Use(staff), own.damage.mean() * own.attack as f64));
        // Damage beyond the foe's life is wasted, and the earlier of two equals is the cheaper.
        let useful = |damage: f64| damage.min(foe.life as f64);
        let better = |best: (Deed, f64), next: (Deed, f64)| {
            if useful(next.1) > useful(best.1) { next } else { best }
        };
        spells.chain(staffs).fold((Deed::Fight(foe.id), blow), better).0
    }

    fn castable(&self, least_chance: i64) -> impl Iterator<Item = (usize, &Spell)> {
        let hero = &self.state.hero;
        let is_able = hero.spell_chance(&self.realm.rules) >= least_chance;
        let spells = self.realm.spells.iter().enumerate();
        spells.filter(move |(_, own)| is_able && own.mana <= hero.mana.left)
    }

    fn carried(&self, test: impl Fn(&Object) -> bool) -> impl Iterator<Item = (usize, &Object)> {
        let all = self.state.hero.pack.things().map(|own| (own, &self.realm.objects[own]));
        all.filter(move |(_, own)| test(own))
    }

    fn healing_spell(&self, least_chance: i64) -> Option<Deed> {
        let cures = self.castable(least_chance).filter(|(_, own)| own.power == Power::Healing);
        cures.max_by_key(|(_, own)| own.amount.most()).map(|(spell, _)| Deed::Cast(spell))
    }

    fn remedy(&self) -> Option<Deed> {
        let strongest = self.carried(is_remedy).max_by_key(|(_, own)| own.attack);
        strongest.map(|(potion, _)| Deed::Drink(potion))
    }

    fn heals_by(&self, attribute: usize) -> bool {
        self.state.hero.heals_by(attribute, &self.realm.rules)
    }

    fn is_healer(&self) -> bool {
        let hero = &self.state.hero;
        let is_cure = |own: &Spell| own.power == Power::Healing && own.mana <= hero.mana.full;
        hero.spell_chance(&self.realm.rules) >= RELIABLE && self.realm.spells.iter().any(is_cure)
    }

    fn can_recover(&self) -> bool {
        self.heals_by(DEXTERITY) || self.heals_by(STRENGTH) || self.is_healer()
    }

    /// A step into a room with no enemy in it, and with ways on.
    fn escape(&self) -> Option<Action> {
        let level = &self.state.level;
        let is_clear = |room| {
            let mut creatures = level.creatures.iter();
            !creatures.any(|own| own.room == room && own.is_hostile(self.realm))
        };
        let clear = level.plan.exits(level.here).filter(|&(_, room)| is_clear(room));
        let best = clear.max_by_key(|&(_, room)| level.plan.exits(room).count());
        best.map(|(way, _)| Action::Say(Verb::Walk(way)))
    }

    fn recover(&self) -> Option<Action> {
        let hero = &self.state.hero;
        if hero.life.percent() >= FIT {
            return (self.is_healer() && hero.mana.percent() < FIT).then_some(Action::Wait);
        }
        let is_desperate = hero.life.percent() < DESPERATE;
        match self.healing_spell(0) {
            Some(spell) if self.is_healer() || !self.can_recover() => Some(Action::Do(spell)),
            _ if self.heals_by(DEXTERITY) => self.escape(),
            _ if self.can_recover() => Some(Action::Wait),
            _ => self.remedy().filter(|_| is_desperate).map(Action::Do),
        }
    }

    fn wants(&self, thing: Thing) -> bool {
        let Thing::Object(object) = thing else {
            return true;
        };
        let own = &self.realm.objects[object];
        let is_good = match own.sort {
            Sort::Weapon | Sort::Shield | Sort::Armour => self.gain_from(own) > 0.0,
            Sort::Potion => own.attack > 0,
            Sort::Staff => own.backfires == 0 && own.power.harms(),
            Sort::Chest => own.gold.most() > 0,
            Sort::Gem | Sort::Treasure => own.price > 0,
        };
        is_good && self.state.hero.can_lift(own.weight, self.realm)
    }

    fn loot(&self) -> Option<Deed> {
        let level = &self.state.level;
        let wanted = level.lying_in(level.here).find(|loot| self.wants(loot.thing));
        wanted.map(|loot| Deed::Take(loot.id))
    }

    /// Makes for the nearest room that is new or holds something, or else waits for a monster.
    fn explore(&self) -> Action {
        let level = &self.state.level;
        let unseen = (0..level.plan.rooms()).filter(|&room| !level.has_seen(room));
        let things = level
            .floor
            .iter()
            .filter(|(room, loot)| level.has_seen(*room) && self.wants(loot.thing));
        let sight: Vec<_> = level.plan.in_sight(level.here).collect();
        let foes = level.creatures.iter().filter(|own| own.is_hostile(self.realm));
        let foes = foes.map(|own| own.room).filter(|room| sight.contains(room));
        let goals = unseen.chain(things.map(|lying| lying.0)).chain(foes);
        let goal = goals.min_by_key(|&room| level.distances[room]);
        let Some(mut room) = goal.or_else(|| self.patrol()) else {
            return Action::Wait;
        };
        // Walks back from the goal to the room beside this one.
        let nearer = |room| level.plan.exits(room).min_by_key(|exit| level.distances[exit.1]);
        while let Some((back, before)) = nearer(room).filter(|_| room != level.here) {
            if before == level.here {
                return Action::Say(Verb::Walk(opposite(back)));
            }
            room = before;
        }
        Action::Wait
    }

    /// On a level that is known throughout, a player soon comes upon a monster.
    fn patrol(&self) -> Option<usize> {
        let level = &self.state.level;
        let foes = level.creatures.iter().filter(|own| own.is_hostile(self.realm));
        foes.map(|own| own.room).min_by_key(|&room| level.distances[room])
    }
}
