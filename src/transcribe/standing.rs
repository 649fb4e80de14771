//! The rules for the whole book that its things, skills and meals need.

use super::reading::{Find, Power, Sort, Thing, ThingKind};
use super::stock::Stock;
use crate::gamebook::format::{
    Action, Adjustment, Change, Clause, Comparison, Condition, Event, FOES, FightRule, Held,
    Modifier, ROUND, Rule, Trigger,
};
use crate::gamebook::wording::{Key, Language, is_food};

/// The rules by which a power works for whoever holds `held`.
pub(crate) fn power_rules(held: &Held, power: &Power, language: &Language) -> Vec<Rule> {
    let (Held::Item(name) | Held::Codeword(name)) = held;
    let (holds, label) = (held.clause(), format!("{} {name}", language.say(Key::SayUse)));
    let spend = match held {
        Held::Item(name) => Action::Lose(name.clone()),
        Held::Codeword(word) => Action::Unmark(word.clone()),
    };
    let event = |clauses, actions| Event { condition: Condition { once: false, clauses }, actions };
    let adjust =
        |what, by, when| Rule::EveryFight(FightRule::Adjust { what, by, when: vec![when] });
    match power.clone() {
        Power::Use(actions) => {
            let event = event(vec![holds], [vec![spend], actions].concat());
            vec![Rule::AtWill { label, in_fights: false, event }]
        }
        Power::OneFight(by) => {
            let word = format!("{} {name}", language.say(Key::SayEffect));
            let first = Clause::compare(ROUND, Comparison::Exactly, 1);
            let event = event(vec![first, holds], vec![spend, Action::Mark(word.clone())]);
            let ends = |trigger| {
                Rule::EveryFight(FightRule::On(trigger, Action::Unmark(word.clone()).into()))
            };
            let bonus = adjust(Adjustment::Modifier, by, Clause::marked(&word));
            vec![
                Rule::EveryFight(FightRule::Choice { label, event }),
                bonus,
                ends(Trigger::Win),
                ends(Trigger::Flee),
            ]
        }
        Power::Held(statistic, by) => vec![Rule::While { held: held.clone(), statistic, by }],
        Power::Fights(what, by) => vec![adjust(what, by, holds)],
        Power::Tests(quantity, by) => {
            vec![Rule::EveryTest { quantity, modifier: Modifier { by, when: vec![holds] } }]
        }
        Power::EveryScene { action, spares_fights } => {
            let peace = spares_fights.then(|| Clause::compare(FOES, Comparison::Exactly, 0));
            vec![Rule::EveryScene(event([holds].into_iter().chain(peace).collect(), vec![action]))]
        }
        Power::Feeds | Power::Foes(..) => Vec::new(),
    }
}

/// The rules for the stock's items that are among these.
pub(crate) fn item_rules(stock: &Stock, names: &[&str], language: &Language) -> Vec<Rule> {
    let many =
        names.iter().filter(|name| stock.is_many(name)).map(|name| Rule::Many((*name).into()));
    let items = stock.items.iter().filter(|item| names.contains(&&*item.name));
    let powers = items.flat_map(|item| {
        let held = Held::Item(item.name.clone());
        item.find.powers.iter().flat_map(move |power| power_rules(&held, power, language))
    });
    many.chain(powers).collect()
}

pub(crate) fn sort_name(sort: Sort, language: &Language) -> &str {
    language.say(match sort {
        Sort::Weapons => Key::SayWeapons,
        Sort::Pack => Key::SayPack,
        Sort::Special => Key::SaySpecial,
    })
}

/// The sort that an item belongs to.
pub(crate) fn sort_of(stock: &Stock, name: &str, language: &Language) -> Sort {
    let find = stock.items.iter().find(|own| own.name == name).map(|own| &own.find);
    match find {
        Some(Find { is_special: true, .. }) => Sort::Special,
        _ if is_weapon(stock, name, language) => Sort::Weapons,
        // What only an earlier book gives is no ordinary thing.
        None if !is_food(name) => Sort::Special,
        _ => Sort::Pack,
    }
}

pub(crate) fn is_weapon(stock: &Stock, name: &str, language: &Language) -> bool {
    stock.items.iter().any(|own| own.name == name && own.find.thing.is_weapon)
        || Thing::named(name, ThingKind::Item, language).is_weapon
}

/// The routine by which a player eats, or else loses `hunger`, unless they have a skill that feeds.
pub(crate) fn meal_routine(
    name: &str,
    (food, life): (&str, &str),
    hunger: i32,
    feeding: &[String],
) -> Vec<Rule> {
    let line = |clauses: Vec<Clause>, action| Rule::Routine {
        name: name.into(),
        event: Event { condition: Condition { once: false, clauses }, actions: vec![action] },
    };
    let fed = feeding.iter().map(|skill| line(vec![Clause::marked(skill)], Action::Nothing));
    let has_food = Clause::compare(food, Comparison::AtLeast, 1);
    let eats = line(vec![has_food], Action::change(food, Change::Subtract, 1));
    fed.chain([eats, line(Vec::new(), Action::change(life, Change::Subtract, hunger))]).collect()
}
