//! The town: its shop, and its trade of gold for experience.

use super::state::{Stage, State, Turn};
use crate::games::maze::realm::Realm;
use crate::play::Tone;

impl State {
    /// The stock never runs out. What is second-hand does.
    pub(crate) fn for_sale<'a>(&'a self, realm: &'a Realm) -> impl Iterator<Item = usize> + 'a {
        let stock = &realm.town.stock;
        let others = self.second_hand.things().filter(|own| !stock.contains(own));
        stock.iter().copied().chain(others)
    }
}

impl Turn<'_> {
    pub(crate) fn enter_town(&mut self) {
        let town = &self.realm.town;
        self.state.stage = Stage::Town;
        self.log.enter(|| (town.name.clone(), town.description.clone()));
    }

    pub(crate) fn buy(&mut self, object: usize) {
        let (own, hero) = (&self.realm.objects[object], &mut self.state.hero);
        if !hero.can_lift(own.weight, self.realm) {
            return self.too_heavy(object);
        }
        let (name, price, gold) = (&own.name, own.price, hero.purse.gold);
        if !hero.purse.pay(price) {
            let words = || format!("The {name} costs {price} gold, and you have {gold}.");
            return self.log.tell(Tone::Plain, words);
        }
        self.state.second_hand.remove(object);
        self.gain(object, &format!("You pay {price} gold for"));
    }

    pub(crate) fn sell(&mut self, object: usize) {
        let (own, offer) = (&self.realm.objects[object], self.realm.offer_for(object));
        self.state.hero.part_with(object);
        self.state.hero.purse.earn(offer);
        if !own.sort.is_valuable() {
            self.state.second_hand.add(object, 1);
        }
        (self.log).tell(Tone::Good, || format!("You sell the {} for {offer} gold.", own.name));
    }

    fn most_trade(&self) -> i64 {
        self.state.hero.purse.gold / self.realm.town.gold_per_point.max(1)
    }

    /// Amounts of experience to offer: enough for a level, half of the most, and the most.
    pub(crate) fn trades(&self) -> Vec<i64> {
        let (hero, most) = (&self.state.hero, self.most_trade());
        let mut amounts = vec![hero.next_level(self.realm) - hero.experience, most / 2, most];
        amounts.retain(|points| (1..=most).contains(points));
        amounts.sort_unstable();
        amounts.dedup();
        amounts
    }

    pub(crate) fn trade(&mut self, points: i64) {
        let most = self.most_trade();
        if !(1..=most).contains(&points) {
            let words = || format!("Your gold buys at most {most} experience.");
            return self.log.tell(Tone::Plain, words);
        }
        let gold = points * self.realm.town.gold_per_point;
        self.state.hero.purse.pay(gold);
        (self.log).tell(Tone::Good, || format!("You trade {gold} gold for {points} experience."));
        self.learn(points);
    }
}
