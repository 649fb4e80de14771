//! The player's character, from the book's rules and from what its sections use.

mod names;
mod rules;

use rayon::prelude::*;

use super::stock::Stock;
use crate::gamebook::format::{
    Action, Amount, Change, Clause, Comparison, Event, Operand, Player, Purpose, Rule, Statistic,
};
use crate::gamebook::wording::{GOLD, Key, PROVISIONS, Passage, Quantity, sheet};
use crate::play::Throw;
use names::Candidate;

/// What fleeing costs where the rules are silent.
pub(crate) const USUAL_FLIGHT_DAMAGE: i32 = 2;

pub(crate) struct Character {
    pub player: Player,
    pub rules: Vec<Rule>,
    pub flight_damage: i32,
    pub doubts: Vec<String>,
}

impl Character {
    /// The passages need name no quantities yet.
    pub(crate) fn read(front: &Passage, sections: Vec<Passage>) -> Self {
        let candidates = names::candidates(front.language, front, &sections);
        let supplies = [(Key::Gold, GOLD), (Key::Provisions, PROVISIONS)]
            .map(|(role, name)| Quantity::new(name, Some(role), false));
        let possible: Vec<_> =
            candidates.iter().map(|c| c.quantity.clone()).chain(supplies).collect();
        let front = front.clone().naming(&possible);
        let sections: Vec<_> =
            sections.into_par_iter().map(|passage| passage.naming(&possible)).collect();
        let mut character = Self {
            player: Player::golden_dragon(),
            rules: Vec::new(),
            flight_damage: USUAL_FLIGHT_DAMAGE,
            doubts: Vec::new(),
        };
        character.set_statistics(&candidates, &front, &sections);
        // From here on, each of a statistic's names stands for that statistic.
        let settled = sheet(&character.player, [PROVISIONS]);
        let front = front.naming(&settled);
        character.player.gold = rules::starting_amount(&front, Key::Gold).unwrap_or(0);
        let life = character.player.name_of(Purpose::Life).unwrap_or_default().to_owned();
        let flight = rules::change_near(&front, Key::Escapes, &life, Change::Subtract);
        character.flight_damage = flight.unwrap_or(USUAL_FLIGHT_DAMAGE);
        let counter = |name: &str, start| Rule::Counter { name: name.into(), start, most: None };
        character.rules.extend(names::counters(&sections).iter().map(|name| counter(name, 0)));
        let meals = rules::starting_amount(&front, Key::Provisions);
        let meal = rules::change_near(&front, Key::Provisions, &life, Change::Add);
        if let Some(start) = meals.or(meal.map(|_| 0)) {
            character.rules.push(counter(PROVISIONS, start));
            character
                .rules
                .extend(meal.map(|gain| eating(front.language.say(Key::SayEat), &life, gain)));
            if meal.is_none() {
                character.doubts.push("The rules give provisions, but what a meal restores was not found, so they cannot be eaten".into());
            }
        }
        character
    }

    pub(crate) fn sheet(&self) -> Vec<Quantity> {
        sheet(&self.player, self.rules.iter().filter_map(Rule::counter))
    }

    /// Gives the player the things that the opening pages list.
    pub(crate) fn equip(&mut self, front: &Passage, stock: &Stock) {
        for (thing, is_sure) in rules::starting_things(front) {
            for name in stock.items_in(&thing, is_sure) {
                if !self.player.items.contains(&name) {
                    self.player.items.push(name);
                }
            }
        }
    }

    /// Whether the player has some of it from the start.
    pub(crate) fn starts_with(&self, quantity: &Quantity) -> bool {
        let is_stocked = |rule: &Rule| matches!(rule, Rule::Counter { name, start: 1.., .. } if *name == quantity.name);
        quantity.is_statistic
            || (quantity.role == Some(Key::Gold) && self.player.gold > 0)
            || self.rules.iter().any(is_stocked)
    }

    fn set_statistics(&mut self, candidates: &[Candidate], front: &Passage, sections: &[Passage]) {
        let mut starts = rules::starts(front);
        let used = names::in_use(candidates, &starts, sections);
        let fixed_value =
            |candidate: &Candidate| rules::fixed_value(front, &candidate.quantity.name);
        // Where most values are ready-made, dice near a name are those of a test.
        if used.iter().filter_map(|c| fixed_value(c)).count() > starts.len() * 2 {
            starts.retain(|(name, _)| rules::fixed_value(front, name).is_none());
        }
        let has_attack = used.iter().any(|c| c.purpose == Some(Purpose::Attack));
        let (mut statistics, mut guessed, mut fixed) =
            (Vec::<Statistic>::new(), Vec::new(), Vec::new());
        for candidate in used {
            let name = &candidate.quantity.name;
            let purpose = candidate
                .purpose
                .filter(|purpose| statistics.iter().all(|s| !s.purposes.contains(purpose)));
            let rolled = starts.iter().find(|(own, _)| own == name);
            let start = match (rolled, fixed_value(candidate)) {
                (Some((_, start)), _) => *start,
                (None, Some(start)) => {
                    fixed.push(format!("{name} {start}"));
                    start
                }
                // A second name for life or skill, with no value of its own, is the same statistic.
                _ if purpose != candidate.purpose => continue,
                _ => {
                    let start = usual_start(purpose, has_attack);
                    guessed.push(format!("{name} {start}"));
                    start
                }
            };
            statistics.push(Statistic {
                name: name.clone(),
                start,
                purposes: purpose.into_iter().collect(),
            });
        }
        if !guessed.is_empty() {
            self.doubts.push(format!("The rules' dice were not found for every statistic, so the genre's usual ones are used: {}", guessed.join(", ")));
        }
        if !fixed.is_empty() {
            self.doubts.push(format!(
                "The character is the first that the rules list ({}). Fights follow Turnto's own rules, which may differ from the book's",
                fixed.join(", ")
            ));
        }
        if !statistics.is_empty() {
            self.adopt(statistics);
        }
    }

    /// The classic three statistics keep the classic file, which the original interpreter reads.
    fn adopt(&mut self, mut statistics: Vec<Statistic>) {
        let classic = &self.player.statistics;
        let place = |own: &Statistic| {
            classic.iter().position(|s| (&s.name, &s.purposes) == (&own.name, &own.purposes))
        };
        let is_classic = statistics.iter().all(|own| place(own).is_some());
        if is_classic && statistics.len() == classic.len() {
            statistics.sort_by_key(place);
        } else {
            self.player.named = true;
        }
        if statistics.iter().any(|own| own.purposes.contains(&Purpose::Life)) {
            self.player.statistics = statistics;
        } else {
            self.player.statistics.truncate(1);
            self.player.statistics.extend(statistics);
        }
    }
}

fn usual_start(purpose: Option<Purpose>, has_attack: bool) -> Amount {
    match (purpose, has_attack) {
        (Some(Purpose::Life), true) => Amount::rolled(Throw::six(2), 12),
        (Some(Purpose::Life), false) => Amount::rolled(Throw::six(2), 20),
        (Some(Purpose::Flight) | None, false) => Amount::rolled(Throw::six(1), 3),
        _ => Amount::rolled(Throw::six(1), 6),
    }
}

fn eating(label: &str, life: &str, gain: i32) -> Rule {
    let change = |quantity: &str, change, by| Action::Change {
        quantity: quantity.into(),
        base: false,
        change,
        amount: Amount::fixed(by),
    };
    let has_meal = Clause::Compare {
        quantity: PROVISIONS.into(),
        comparison: Comparison::AtLeast,
        with: Operand::Number(1),
    };
    Rule::AtWill {
        label: label.into(),
        in_fights: false,
        event: Event {
            condition: has_meal.into(),
            actions: vec![change(PROVISIONS, Change::Subtract, 1), change(life, Change::Add, gain)],
        },
    }
}
