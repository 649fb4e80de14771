//! How the simulated player looks after a pack and a purse.

use super::{FIT, Mind, is_remedy};
use crate::games::maze::engine::state::Deed;
use crate::games::maze::realm::{Object, Sort};

const REMEDIES_WANTED: i64 = 3;
/// What a point of advantage is worth beside a point of damage.
const ADVANTAGE: f64 = 0.5;

fn merit(object: &Object) -> f64 {
    match object.sort {
        Sort::Weapon => object.damage.mean() + ADVANTAGE * (object.attack + object.defence) as f64,
        _ => object.defence as f64,
    }
}

impl Mind<'_> {
    /// How much better a piece of gear is than what is in use.
    pub(super) fn gain_from(&self, object: &Object) -> f64 {
        let without = match object.sort {
            Sort::Weapon => self.realm.rules.bare_hands.mean(),
            Sort::Shield | Sort::Armour => 0.0,
            _ => return 0.0,
        };
        merit(object) - (self.state.hero.using(object.sort, self.realm)).map_or(without, merit)
    }

    /// Uses what is carried, while all is quiet.
    pub(super) fn tidy(&self) -> Option<Deed> {
        let life = self.state.hero.life;
        let deed = |(at, own): (usize, &Object)| match own.sort {
            _ if self.gain_from(own) > 0.0 => Some(Deed::Equip(at)),
            Sort::Potion if own.attack > 0 && !is_remedy(own) => Some(Deed::Drink(at)),
            Sort::Chest if life.percent() >= FIT && own.damage.most() < life.left => {
                Some(Deed::Open(at))
            }
            _ => None,
        };
        self.carried(|_| true).find_map(deed)
    }

    fn unwanted(&self) -> impl Iterator<Item = usize> {
        let is_for_sale = |own: &Object| own.sort.is_valuable() || own.sort.slot().is_some();
        let things = self.carried(is_for_sale).map(|(at, _)| at);
        things.filter(|&at| self.state.hero.has_spare(at))
    }

    fn affordable(&self, gold: i64) -> impl Iterator<Item = (usize, &Object)> {
        let all = (self.state.for_sale(self.realm)).map(|at| (at, &self.realm.objects[at]));
        all.filter(move |(_, own)| {
            own.price <= gold && self.state.hero.can_lift(own.weight, self.realm)
        })
    }

    fn best_buy(&self, gold: i64) -> Option<usize> {
        let gains = self.affordable(gold).map(|(at, own)| (at, self.gain_from(own)));
        let best = gains.filter(|gain| gain.1 > 0.0).max_by(|a, b| a.1.total_cmp(&b.1));
        best.map(|(at, _)| at)
    }

    pub(super) fn has_errand(&self) -> bool {
        let hero = &self.state.hero;
        let takings: i64 = self.unwanted().map(|at| self.realm.offer_for(at)).sum();
        let is_laden = 100 * hero.load(self.realm) > FIT * hero.most_load(&self.realm.rules);
        let can_improve = self.best_buy(hero.purse.gold.saturating_add(takings)).is_some();
        let needs_remedy = self.remedy().is_none() && self.remedy_to_buy().is_some();
        can_improve || needs_remedy || (is_laden && takings > 0)
    }

    /// The strongest that costs no more than half of the purse.
    fn remedy_to_buy(&self) -> Option<usize> {
        let remedies = self.affordable(self.state.hero.purse.gold / 2);
        let remedies = remedies.filter(|(_, own)| is_remedy(own));
        remedies.max_by_key(|(_, own)| own.attack).map(|(at, _)| at)
    }

    pub(super) fn shop(&self) -> Option<Deed> {
        let hero = &self.state.hero;
        let remedies: i64 = self.carried(is_remedy).map(|(at, _)| hero.pack.count(at)).sum();
        let remedy = || self.remedy_to_buy().filter(|_| remedies < REMEDIES_WANTED);
        let purchase = || self.best_buy(hero.purse.gold).or_else(remedy).map(Deed::Buy);
        let lacking = hero.next_level(self.realm) - hero.experience;
        let price = lacking.saturating_mul(self.realm.town.gold_per_point);
        let lesson = hero.purse.affords(price).then_some(Deed::Trade(lacking));
        self.unwanted().next().map(Deed::Sell).or_else(purchase).or(lesson)
    }
}
