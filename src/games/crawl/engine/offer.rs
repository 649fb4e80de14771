//! What the player may do, and why they may not do the rest.

use super::{Menu, Stage, State};
use crate::games::crawl::rules::{Purpose, Rules};
use crate::play::Withheld;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Name,
    StayUnnamed,
    Race(usize),
    Profession(usize),
    Difficulty(usize),
    Open(Menu),
    Sheet,
    Venture,
    /// With these supplies.
    Rest(usize),
    Buy(usize),
    Leave,
    Disarm {
        trap: usize,
        tools: usize,
    },
    Dodge(usize),
    Attack(usize),
    Flee,
    Drink(usize),
    /// A spell that is not hostile takes no notice of `foe`.
    Cast {
        spell: usize,
        foe: usize,
    },
}

/// Why a thing in a shop is not for sale to this hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Obstacle {
    Profession,
    Owned,
    Price(i64),
}

pub(super) fn obstacle(rules: &Rules, state: &State, item: usize) -> Option<Obstacle> {
    let hero = &state.hero;
    let price = rules.price(item, hero.body.stats.charisma);
    if !rules.may_use(hero.profession(rules), item) {
        Some(Obstacle::Profession)
    } else if rules.items[item].purpose.is_gear() && hero.pack.has(item) {
        Some(Obstacle::Owned)
    } else {
        (!hero.purse.affords(price)).then_some(Obstacle::Price(price))
    }
}

/// The spells that suit the place, whether or not there is the mana for them.
fn spells<'a>(rules: &'a Rules, state: &'a State) -> impl Iterator<Item = usize> + 'a {
    let suits = |&spell: &usize| state.stage == Stage::Fight || rules.spells[spell].is_for_outside;
    state.hero.spells(rules).filter(suits)
}

fn castings<'a>(rules: &'a Rules, state: &'a State) -> impl Iterator<Item = Action> + 'a {
    let affordable = |&spell: &usize| rules.spells[spell].mana <= state.hero.body.mana;
    spells(rules, state).filter(affordable).map(|spell| {
        if rules.spells[spell].effect.is_hostile() && state.foes.len() > 1 {
            Action::Open(Menu::Aim(spell))
        } else {
            Action::Cast { spell, foe: 0 }
        }
    })
}

fn potions<'a>(rules: &'a Rules, state: &'a State) -> impl Iterator<Item = Action> + 'a {
    let potions = state.hero.carried(rules).filter(|(_, p)| p.is_potion());
    potions.map(|(item, _)| Action::Drink(item))
}

/// Leaving a shop or a menu comes first, where it stays put while the rest changes.
pub(super) fn actions(rules: &Rules, state: &State) -> Vec<Action> {
    let (back, foes) = ([Action::Open(Menu::Main)].into_iter(), 0..state.foes.len());
    let items = || potions(rules, state).next().map(|_| Action::Open(Menu::Items));
    let magic = || castings(rules, state).next().map(|_| Action::Open(Menu::Spells));
    match (state.stage, state.menu) {
        (Stage::Naming, _) => vec![Action::Name, Action::StayUnnamed],
        (Stage::Race, _) => (0..rules.races.len()).map(Action::Race).collect(),
        (Stage::Profession, _) => (0..rules.professions.len()).map(Action::Profession).collect(),
        (Stage::Difficulty, _) => (0..rules.difficulties.len()).map(Action::Difficulty).collect(),
        (Stage::Shop(merchant), _) => {
            let stock = rules.merchants[merchant].stock.iter().copied();
            let for_sale = stock.filter(|&item| obstacle(rules, state, item).is_none());
            [Action::Leave].into_iter().chain(for_sale.map(Action::Buy)).collect()
        }
        (Stage::Trap(trap), _) => (state.hero.find(rules, Purpose::Tools).into_iter())
            .map(|tools| Action::Disarm { trap, tools })
            .chain([Action::Dodge(trap)])
            .collect(),
        (_, Menu::Items) => back.chain(potions(rules, state)).collect(),
        (_, Menu::Spells) => back.chain(castings(rules, state)).collect(),
        (_, Menu::Aim(spell)) => back.chain(foes.map(|foe| Action::Cast { spell, foe })).collect(),
        (Stage::Passage, Menu::Main) => {
            let rest = state.hero.find(rules, Purpose::Camp).map(Action::Rest);
            let all = [Some(Action::Venture), items(), magic(), rest, Some(Action::Sheet)];
            all.into_iter().flatten().collect()
        }
        (Stage::Fight, Menu::Main) => {
            let others = [magic(), items(), Some(Action::Sheet), Some(Action::Flee)];
            (foes.map(Action::Attack).chain(others.into_iter().flatten())).collect()
        }
    }
}

pub(super) fn withheld(rules: &Rules, state: &State) -> Vec<Withheld> {
    let hero = &state.hero;
    let withhold = |label: &str, reason: String| Withheld { label: label.into(), reason };
    match state.stage {
        Stage::Shop(merchant) => {
            let refusal = |&item: &usize| {
                let reason = match obstacle(rules, state, item)? {
                    Obstacle::Profession => {
                        format!("no {} may use it", hero.profession(rules).name)
                    }
                    Obstacle::Owned => "you have one".into(),
                    Obstacle::Price(price) => format!("costs {price} gold"),
                };
                Some(withhold(&rules.items[item].name, reason))
            };
            rules.merchants[merchant].stock.iter().filter_map(refusal).collect()
        }
        Stage::Passage | Stage::Fight => {
            let cannot_rest =
                state.stage == Stage::Passage && hero.find(rules, Purpose::Camp).is_none();
            (spells(rules, state).map(|spell| &rules.spells[spell]))
                .filter(|spell| spell.mana > hero.body.mana)
                .map(|spell| withhold(&spell.name, format!("needs {} mana", spell.mana)))
                .chain(cannot_rest.then(|| withhold("Rest", "needs supplies for a camp".into())))
                .collect()
        }
        _ => Vec::new(),
    }
}
