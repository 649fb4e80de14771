//! The player's character, from the book's rules and from what its sections use.

mod kit;
mod names;
mod results;
mod rules;

pub(crate) use kit::Kit;

use rayon::prelude::*;

use super::reading::Sort;
use crate::gamebook::format::{
    Action, Amount, Change, Clause, Comparison, Entry, Event, FightRule, NOTHING, Player, Purpose,
    Results, Rule, Statistic,
};
use crate::gamebook::model::Book;
use crate::gamebook::wording::{GOLD, Key, PROVISIONS, Passage, Quantity, is_food, sheet};
use crate::play::{Die, Throw};
use names::Candidate;

/// What fleeing costs where the rules are silent.
pub(crate) const USUAL_FLIGHT_DAMAGE: i32 = 2;

pub(crate) struct Character {
    pub player: Player,
    pub rules: Vec<Rule>,
    pub flight_damage: i32,
    /// What fighting with no weapon adds.
    pub unarmed: i32,
    /// The table on which fights go by ratio.
    pub results: Option<Results>,
    /// What a missed meal costs, and the skills that spare a player any.
    pub hunger: Option<i32>,
    pub feeding: Vec<String>,
    /// How many things of a sort can be carried.
    pub limits: Vec<(Sort, i32)>,
    pub doubts: Vec<String>,
}

impl Character {
    fn new(player: Player) -> Self {
        let (rules, feeding, limits, doubts) = Default::default();
        let flight_damage = USUAL_FLIGHT_DAMAGE;
        Self {
            player,
            rules,
            flight_damage,
            unarmed: 0,
            results: None,
            hunger: None,
            feeding,
            limits,
            doubts,
        }
    }

    /// The character of a module that is there already.
    pub(crate) fn of(book: &Book) -> Self {
        let rules: Vec<_> = book.good_rules().cloned().collect();
        let weapons = book.common.weapons.value.0.iter().filter_map(Entry::good);
        let unarmed = weapons.filter(|own| own.name == NOTHING).map(|own| own.modifier).next();
        let results = book.results().cloned();
        let flight_damage = if results.is_some() { 0 } else { USUAL_FLIGHT_DAMAGE };
        Self {
            rules,
            results,
            flight_damage,
            unarmed: unarmed.unwrap_or(0),
            ..Self::new(book.player().clone())
        }
    }

    /// The passages need name no quantities yet. `back` is the text after the last section.
    pub(crate) fn read(front: &Passage, sections: Vec<Passage>, back: &str) -> Self {
        let candidates = names::candidates(front.language, front, &sections);
        let supplies = [(Key::Gold, GOLD), (Key::Provisions, PROVISIONS)]
            .map(|(role, name)| Quantity::new(name, Some(role), false));
        let possible: Vec<_> =
            candidates.iter().map(|c| c.quantity.clone()).chain(supplies).collect();
        let front = front.clone().naming(&possible);
        let sections: Vec<_> =
            sections.into_par_iter().map(|passage| passage.naming(&possible)).collect();
        let mut character = Self::new(Player::golden_dragon());
        let uses_digits =
            sections.iter().filter(|own| own.has(Key::DigitDice, own.all())).nth(1).is_some();
        character.set_statistics(&candidates, &front, &sections, uses_digits);
        // From here on, each of a statistic's names stands for that statistic.
        let settled = sheet(&character.player, [PROVISIONS]);
        let front = front.naming(&settled);
        character.set_fights(&front, back);
        let limit = |(sort, key)| Some((sort, front.find(key, front.all())?.number()?));
        let limits = [(Sort::Weapons, Key::MostWeapons), (Sort::Pack, Key::MostCarried)];
        character.limits = limits.into_iter().filter_map(limit).collect();
        character.player.gold = rules::starting_amount(&front, Key::Gold).unwrap_or(0);
        let most_gold = front.find(Key::MostGold, front.all()).and_then(|hit| hit.number());
        character.rules.extend(most_gold.map(Rule::MostGold));
        let counter = |name: &String| Rule::Counter { name: name.clone(), start: 0, most: None };
        character.rules.extend(names::counters(&sections).iter().map(counter));
        character.set_food(&front, &sections);
        character
    }

    pub(crate) fn life(&self) -> &str {
        self.player.name_of(Purpose::Life).unwrap_or_default()
    }

    /// The counter or item that meals are taken from.
    pub(crate) fn food(&self) -> Option<&str> {
        self.rules.iter().filter_map(Rule::tally).find(|name| is_food(name))
    }

    pub(crate) fn sheet(&self) -> Vec<Quantity> {
        sheet(&self.player, self.rules.iter().filter_map(Rule::counter).chain(self.food()))
    }

    fn set_fights(&mut self, front: &Passage, back: &str) {
        let flight = rules::change_near(front, Key::Escapes, self.life(), Change::Subtract);
        self.flight_damage = flight.unwrap_or(USUAL_FLIGHT_DAMAGE);
        let attack = self.player.serving(Purpose::Attack).map(|own| &self.player.statistics[own]);
        let Some(attack) = attack else { return };
        let unarmed = rules::change_near(front, Key::Unarmed, &attack.name, Change::Subtract);
        self.unarmed = -unarmed.unwrap_or(0);
        self.results = [back, front.text].into_iter().find_map(results::read);
        if self.results.is_none() && attack.start.die == Die::DIGIT {
            self.results = Some(Results::even());
            self.doubts.push("The book's table of combat results was not found, so fights use Turnto's own. Type the book's into the Rules page".into());
        }
        if self.results.is_some() {
            self.flight_damage = 0;
            self.rules.push(Rule::EveryFight(FightRule::FleeTakesRound));
        }
    }

    fn set_food(&mut self, front: &Passage, sections: &[Passage]) {
        let life = self.life().to_owned();
        let start = rules::starting_amount(front, Key::Provisions);
        let meal = rules::change_near(front, Key::Provisions, &life, Change::Add);
        self.hunger = rules::change_near(front, Key::Meals, &life, Change::Subtract);
        let in_sections = || {
            sections
                .iter()
                .find_map(|own| rules::change_near(own, Key::Meals, &life, Change::Subtract))
        };
        self.hunger = self.hunger.or_else(|| in_sections().filter(|_| self.results.is_some()));
        let is_eaten = sections.iter().any(|own| own.has(Key::Meals, own.all()));
        // Where a pack has only so much room, each meal is a thing in it.
        if self.limits.iter().any(|(sort, _)| *sort == Sort::Pack)
            || self.hunger.is_some() && self.results.is_some()
        {
            let name = front.language.say(Key::SayMeal);
            self.rules.push(Rule::Many(name.into()));
            self.rules.extend(
                start.map(|start| Rule::AtStart(Action::change(name, Change::Add, start).into())),
            );
        } else if start.is_some() || meal.is_some() || is_eaten {
            self.rules.push(Rule::Counter {
                name: PROVISIONS.into(),
                start: start.unwrap_or(0),
                most: None,
            });
            self.rules
                .extend(meal.map(|gain| eating(front.language.say(Key::SayEat), &life, gain)));
            if meal.is_none() && !is_eaten {
                self.doubts.push("The rules give provisions, but what a meal restores was not found, so they cannot be eaten".into());
            }
        }
    }

    fn set_statistics(
        &mut self,
        candidates: &[Candidate],
        front: &Passage,
        sections: &[Passage],
        uses_digits: bool,
    ) {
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
            // "Skill" in the rules of a book that has COMBAT SKILL is only a word.
            let is_word = purpose != candidate.purpose
                && !sections.iter().any(|own| {
                    own.quantities(own.all())
                        .any(|(at, own_name)| own_name.name == *name && own.is_upper_case(at))
                });
            let start = match (rolled, fixed_value(candidate)) {
                _ if is_word => continue,
                (Some((_, start)), _) => *start,
                (None, Some(start)) => {
                    fixed.push(format!("{name} {start}"));
                    start
                }
                // A second name for life or skill, with no value of its own, is the same statistic.
                _ if purpose != candidate.purpose => continue,
                _ => {
                    let start = usual_start(purpose, has_attack, uses_digits);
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

fn usual_start(purpose: Option<Purpose>, has_attack: bool, uses_digits: bool) -> Amount {
    match (purpose, has_attack) {
        (Some(Purpose::Life), _) if uses_digits => Amount::rolled(Die::DIGIT.times(1), 20),
        _ if uses_digits => Amount::rolled(Die::DIGIT.times(1), 10),
        (Some(Purpose::Life), true) => Amount::rolled(Throw::six(2), 12),
        (Some(Purpose::Life), false) => Amount::rolled(Throw::six(2), 20),
        (Some(Purpose::Flight) | None, false) => Amount::rolled(Throw::six(1), 3),
        _ => Amount::rolled(Throw::six(1), 6),
    }
}

fn eating(label: &str, life: &str, gain: i32) -> Rule {
    let condition = Clause::compare(PROVISIONS, Comparison::AtLeast, 1).into();
    let actions = vec![
        Action::change(PROVISIONS, Change::Subtract, 1),
        Action::change(life, Change::Add, gain),
    ];
    Rule::AtWill { label: label.into(), in_fights: false, event: Event { condition, actions } }
}
