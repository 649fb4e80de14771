//! The words, odds and key of each choice.

use super::{Action, Hero, Menu, Stage, State};
use crate::games::crawl::rules::{Effect, Purpose, Rules};
use crate::games::crawl::words;
use crate::kind::tabletop::Roll;
use crate::play::Choice;
use crate::text::percent;

const BACK: char = 'x';
/// The other letters.
const MOST_KEYS: usize = 25;

/// The key of one of these names: the first of its letters that no earlier name has taken.
fn key_among<'a>(names: impl Iterator<Item = &'a String>, place: usize) -> Option<char> {
    key_besides(vec![BACK], names, place)
}

fn key_besides<'a>(
    mut taken: Vec<char>,
    names: impl Iterator<Item = &'a String>,
    place: usize,
) -> Option<char> {
    let mut keys = names.take(MOST_KEYS).map(|name| {
        let initials = name.split_whitespace().filter_map(|word| word.chars().next());
        let key = (initials.chain(name.chars()).chain('a'..='z'))
            .map(|letter| letter.to_ascii_lowercase())
            .find(|letter| letter.is_ascii_lowercase() && !taken.contains(letter));
        taken.extend(key);
        key
    });
    keys.nth(place).flatten()
}

fn key(rules: &Rules, state: &State, action: Action) -> Option<char> {
    let among = |all: &[usize], one: usize, name: fn(&Rules, usize) -> &String| {
        let place = all.iter().position(|&other| other == one)?;
        key_among(all.iter().map(|&each| name(rules, each)), place)
    };
    match (action, state.stage) {
        (Action::Race(race), _) => key_among(rules.races.iter().map(|r| &r.name), race),
        (Action::Profession(one), _) => key_among(rules.professions.iter().map(|p| &p.name), one),
        (Action::Difficulty(one), _) => key_among(rules.difficulties.iter().map(|d| &d.name), one),
        (Action::Buy(item), Stage::Shop(merchant)) => {
            // Supplies pick first, so that they keep their keys from shop to shop.
            let mut stock = rules.merchants[merchant].stock.clone();
            stock.retain(|&item| rules.may_use(state.hero.profession(rules), item));
            stock.sort_by_key(|&item| (rules.items[item].purpose.is_gear(), item));
            let place = stock.iter().position(|&other| other == item)?;
            // A hand that is used to venturing and attacking buys nothing by mistake.
            key_besides(
                vec![BACK, 'v', 'a'],
                stock.iter().map(|&item| &rules.items[item].name),
                place,
            )
        }
        (Action::Drink(item), _) => {
            let potions = (0..rules.items.len()).filter(|&i| rules.items[i].purpose.is_potion());
            among(&potions.collect::<Vec<_>>(), item, |r, i| &r.items[i].name)
        }
        (Action::Cast { .. }, _) if state.menu != Menu::Spells => None,
        (Action::Cast { spell, .. } | Action::Open(Menu::Aim(spell)), _) => {
            among(&state.hero.profession(rules).spells, spell, |r, s| &r.spells[s].name)
        }
        (Action::Open(Menu::Main) | Action::Leave, _) => Some(BACK),
        (Action::Open(Menu::Items), _) => Some('u'),
        (Action::Open(Menu::Spells), _) => Some('c'),
        (Action::Sheet, _) => Some('s'),
        (Action::Venture, _) => Some('v'),
        (Action::Rest(_), _) => Some('r'),
        (Action::Disarm { .. }, _) => Some('t'),
        (Action::Dodge(_), _) => Some('d'),
        (Action::Attack(0), _) => Some('a'),
        (Action::Flee, _) => Some('f'),
        _ => None,
    }
}

pub(super) fn describe(rules: &Rules, state: &State, action: Action) -> Choice {
    Choice {
        label: label(rules, state, action),
        detail: detail(rules, state, action).unwrap_or_default(),
        asks: action == Action::Name,
        key: key(rules, state, action),
        ..Choice::default()
    }
}

fn label(rules: &Rules, state: &State, action: Action) -> String {
    let foe = |foe: usize| state.foes[foe].name(rules);
    match action {
        Action::Name => "Give your name".into(),
        Action::StayUnnamed => "Keep it to yourself".into(),
        Action::Race(race) => rules.races[race].name.clone(),
        Action::Profession(profession) => rules.professions[profession].name.clone(),
        Action::Difficulty(difficulty) => rules.difficulties[difficulty].name.clone(),
        Action::Open(Menu::Main) => "Back".into(),
        Action::Open(Menu::Items) => "Use an item".into(),
        Action::Open(Menu::Spells) => "Cast a spell".into(),
        Action::Cast { foe: at, .. } if state.menu != Menu::Spells => format!("At {}", foe(at)),
        Action::Cast { spell, .. } | Action::Open(Menu::Aim(spell)) => {
            let spell = &rules.spells[spell];
            format!("{} ({} mana)", spell.name, spell.mana)
        }
        Action::Sheet => "Look at your sheet".into(),
        Action::Venture => "Venture forward".into(),
        Action::Rest(_) => "Rest".into(),
        Action::Buy(item) => {
            let price = rules.price(item, state.hero.body.stats.charisma);
            format!("Buy {} ({price} gold)", rules.items[item].name)
        }
        Action::Leave => "Leave the shop".into(),
        Action::Disarm { .. } => "Disarm it".into(),
        Action::Dodge(_) => "Try to dodge it".into(),
        Action::Attack(at) => format!("Attack {}", foe(at)),
        Action::Flee => "Flee".into(),
        Action::Drink(item) => rules.items[item].name.clone(),
    }
}

fn detail(rules: &Rules, state: &State, action: Action) -> Option<String> {
    let (hero, body) = (&state.hero, &state.hero.body);
    let left = |item| format!("{} left", hero.pack.count(item));
    Some(match action {
        Action::Race(race) => {
            let race = &rules.races[race];
            let shifts = words::shifts(race.shift).join(", ");
            format!("{} {shifts}", race.text).trim().into()
        }
        Action::Profession(profession) => {
            let made = Hero::new(rules, hero.race, profession, hero.level).body;
            let (text, stats) =
                (&rules.professions[profession].text, words::statistics(made.stats));
            format!("{text}\n{stats}; {}", words::vigour(made.health, made.mana)).trim().into()
        }
        Action::Difficulty(difficulty) => rules.difficulties[difficulty].text.clone(),
        Action::Rest(camp) => {
            let amount = rules.rest(body.full_health);
            format!("{}; {}", words::purpose(Purpose::Healing(amount)), left(camp))
        }
        Action::Buy(item) => ware(rules, hero, item),
        Action::Disarm { tools, .. } => format!("certain, and uses up your tools; {}", left(tools)),
        Action::Dodge(trap) => {
            let chance = rules.dodge(body).chance_above(rules.traps[trap].difficulty);
            format!("{} to get clear", percent(chance, 0))
        }
        Action::Attack(foe) => {
            let (foe, weapon) = (&state.foes[foe], hero.weapon(rules));
            let damage = |rolled| state.damage_to(rules, foe, rolled);
            let damage = Roll::Between(damage(weapon.least()), damage(weapon.most())).describe();
            format!("{} to hit, for {damage}", percent(rules.chance_to_hit(body, &foe.body), 0))
        }
        Action::Flee => {
            let chase = rules.dodge(&state.pursuer()?.body);
            format!("{} to get away", percent(rules.dodge(body).chance_against(chase, 1), 0))
        }
        Action::Drink(item) => {
            format!("{}; {}", words::purpose(rules.items[item].purpose), left(item))
        }
        Action::Open(Menu::Aim(spell)) => casting(rules, state, spell, None),
        Action::Cast { spell, foe } => casting(rules, state, spell, Some(foe)),
        _ => return None,
    })
}

fn ware(rules: &Rules, hero: &Hero, item: usize) -> String {
    let purpose = rules.items[item].purpose;
    let is_no_better = match purpose {
        Purpose::Weapon(damage) => damage.mean() <= hero.weapon(rules).mean(),
        Purpose::Armour(share) => share <= hero.armour(rules),
        _ => false,
    };
    let remark = match hero.pack.count(item) {
        _ if is_no_better => "; no better than yours".into(),
        0 => String::new(),
        count => format!("; you have {count}"),
    };
    words::purpose(purpose) + &remark
}

fn casting(rules: &Rules, state: &State, spell: usize, foe: Option<usize>) -> String {
    let spell = &rules.spells[spell];
    let odds = match (spell.effect, foe.and_then(|foe| state.foes.get(foe))) {
        (Effect::Blind { save, .. } | Effect::Slay(save), Some(foe)) => {
            format!("; {} to work", percent(rules.chance_to_work(&foe.body, save), 0))
        }
        _ => String::new(),
    };
    words::effect(spell.effect) + &odds
}
