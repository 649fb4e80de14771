//! The choices in words.

use super::creation;
use super::state::{Action, Deed, State};
use super::verb::Verb;
use crate::games::maze::level::{Id, Thing};
use crate::games::maze::realm::{Object, Power, Realm, Sort, Spell};
use crate::play::Choice;

const GONE: &str = "(gone)";

pub(crate) fn describe(realm: &Realm, state: &State, action: Action) -> Choice {
    let keyed = |label: &str, key| Choice { label: label.into(), key, ..Choice::default() };
    match action {
        Action::Create(step) => creation::describe(realm, state, step),
        Action::Say(verb) => keyed(&verb.wording().label(), verb.wording().key),
        Action::CloseMenu => keyed("Never mind", Some('x')),
        Action::Wait => keyed("Wait", Some('.')),
        Action::Type => keyed("Type a command", None),
        Action::Do(deed) => {
            let (label, detail) = words(realm, state, deed);
            let key = match deed {
                Deed::TakeAll => Verb::Take.wording().key,
                Deed::FightOn => Verb::Fight.wording().key,
                _ => None,
            };
            Choice { detail, asks: deed == Deed::Rename, ..keyed(&label, key) }
        }
    }
}

fn words(realm: &Realm, state: &State, deed: Deed) -> (String, String) {
    let hero = &state.hero;
    let object = |own: usize, first: String| {
        let in_use = if hero.is_using(own) { "in use" } else { "" };
        let parts = [first, object_facts(&realm.objects[own]), in_use.into()];
        (realm.objects[own].name.clone(), joined(parts))
    };
    let plain = |label: &str| (label.to_owned(), String::new());
    match deed {
        Deed::Take(id) => match state.level.lying_in(state.level.here).find(|own| own.id == id) {
            Some(loot) => match loot.thing {
                Thing::Object(own) => object(own, String::new()),
                gold => plain(&gold.name(realm)),
            },
            None => plain(GONE),
        },
        Deed::TakeAll => plain("All"),
        Deed::FightOn => {
            let name = state.first_foe(realm).map_or(GONE, |own| own.name(realm));
            ("Fight on".into(), name.into())
        }
        Deed::Fight(id) => foe(realm, state, id).unwrap_or_else(|| plain(GONE)),
        Deed::Cast(spell) => {
            let (spell, chance) = (&realm.spells[spell], hero.spell_chance(&realm.rules));
            let detail = format!("{}, {chance}% to work", spell_facts(spell));
            (spell.name.clone(), detail)
        }
        Deed::Drink(own) | Deed::Use(own) | Deed::Open(own) => {
            (realm.objects[own].name.clone(), String::new())
        }
        Deed::Equip(own) | Deed::Drop(own) => object(own, String::new()),
        Deed::Buy(own) => object(own, format!("{} gold", realm.objects[own].price)),
        Deed::Sell(own) => object(own, format!("{} gold", realm.offer_for(own))),
        Deed::Trade(points) => {
            let gold = points.saturating_mul(realm.town.gold_per_point);
            let is_enough = hero.experience + points >= hero.next_level(realm);
            let gain = if is_enough { "a new level" } else { "" };
            let detail = joined([format!("{gold} gold"), gain.into()]);
            (format!("Gain {points} experience"), detail)
        }
        Deed::Rename => plain("Take a new name"),
        Deed::Retire => ("Yes, retire".into(), format!("score {}", hero.score())),
        Deed::Quit => plain("Yes, quit"),
    }
}

fn foe(realm: &Realm, state: &State, id: Id) -> Option<(String, String)> {
    let own = state.level.company().find(|own| own.id == id)?;
    let detail = format!("{}, {} of {}", own.nature(realm).name, own.life, own.full_life);
    Some((own.name(realm).into(), detail))
}

fn joined(parts: impl IntoIterator<Item = String>) -> String {
    let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    parts.join(", ")
}

/// What a player can tell by looking. Potions, staffs and chests keep their secrets.
pub(crate) fn object_facts(object: &Object) -> String {
    let advantage = |name, amount: i64| match amount {
        0 => String::new(),
        _ => format!("{name} {amount:+}"),
    };
    let defence = advantage("defence", object.defence);
    let facts = match object.sort {
        Sort::Weapon => {
            let damage = format!("damage {}", object.damage.describe());
            joined([damage, advantage("attack", object.attack), defence])
        }
        Sort::Shield | Sort::Armour => defence,
        _ => String::new(),
    };
    joined([facts, format!("weight {}", object.weight)])
}

pub(crate) fn spell_facts(spell: &Spell) -> String {
    let amount = spell.amount.describe();
    let blows = match spell.strikes {
        ..=1 => format!("{amount} damage"),
        strikes => format!("{strikes} × {amount} damage"),
    };
    let effect = match spell.power {
        Power::Fire => blows,
        Power::Storm => blows + " to all",
        Power::Healing => format!("heals {amount}"),
        Power::Teleport => "carries you off".into(),
        Power::Mapping => "maps the level".into(),
    };
    format!("{} mana, {effect}", spell.mana)
}
