//! What is on offer, and what each command's menu holds.

use super::state::{Action, Deed, State, Turn};
use super::verb::Verb;
use crate::games::maze::realm::Sort;
use crate::play::Direction;

/// These never change places, since they are clicked in a hurry.
const IN_MAZE: &[Verb] = &[
    Verb::Fight,
    Verb::Take,
    Verb::Magic,
    Verb::Drink,
    Verb::Use,
    Verb::Open,
    Verb::Wield,
    Verb::Shield,
    Verb::Wear,
    Verb::Rest,
    Verb::Up,
    Verb::Down,
    Verb::Help,
    Verb::More,
];
const IN_TOWN: &[Verb] = &[
    Verb::Buy,
    Verb::Sell,
    Verb::Trade,
    Verb::Down,
    Verb::Wield,
    Verb::Shield,
    Verb::Wear,
    Verb::Drink,
    Verb::Open,
    Verb::Help,
    Verb::More,
];
const MORE: &[Verb] = &[
    Verb::Inventory,
    Verb::Drop,
    Verb::Stats,
    Verb::Attributes,
    Verb::Chart,
    Verb::Hall,
    Verb::Name,
    Verb::Retire,
    Verb::Quit,
];

pub(crate) fn actions(state: &State) -> Vec<Action> {
    let mut actions: Vec<_> = match &state.menu {
        Some(menu) => [&menu.entries[..], &[Action::CloseMenu]].concat(),
        None if state.is_in_town() => IN_TOWN.iter().copied().map(Action::Say).collect(),
        None => IN_MAZE.iter().copied().map(Action::Say).collect(),
    };
    if state.is_in_maze() {
        actions.extend(Direction::ALL.map(|way| Action::Say(Verb::Walk(way))));
        actions.push(Action::Wait);
    }
    actions.push(Action::Type);
    actions
}

pub(crate) fn question(verb: Verb) -> &'static str {
    match verb {
        Verb::Take => "Take what?",
        Verb::Fight => "Fight which?",
        Verb::Magic => "Cast which spell?",
        Verb::Drink => "Drink what?",
        Verb::Use => "Use which staff?",
        Verb::Open => "Open which chest?",
        Verb::Wield => "Wield what?",
        Verb::Shield => "Take up which shield?",
        Verb::Wear => "Wear what?",
        Verb::Drop => "Drop what?",
        Verb::Buy => "Buy what? X leaves the shop.",
        Verb::Sell => "Sell what? X leaves the shop.",
        Verb::Trade => "Buy how much experience?",
        Verb::Name => "What is your name?",
        Verb::Retire => "Retire for good?",
        Verb::Quit => "Quit, and lose your score?",
        _ => "Do what?",
    }
}

impl Turn<'_> {
    /// A command's menu, or why it has none.
    pub(crate) fn entries(&self, verb: Verb) -> Result<Vec<Action>, &'static str> {
        let state = &*self.state;
        let deeds = match verb {
            Verb::More => return Ok(MORE.iter().copied().map(Action::Say).collect()),
            Verb::Buy | Verb::Sell | Verb::Trade if !state.is_in_town() => {
                return Err("That is done in the town, above the first level.");
            }
            Verb::Take | Verb::Fight if state.is_in_town() => Vec::new(),
            _ => self.deeds(verb),
        };
        if deeds.is_empty() {
            return Err(lack(verb));
        }
        Ok(deeds.into_iter().map(Action::Do).collect())
    }

    fn deeds(&self, verb: Verb) -> Vec<Deed> {
        let (realm, hero, level) = (self.realm, &self.state.hero, &self.state.level);
        let carried = |sort, deed: fn(usize) -> Deed| {
            let is_fit = |&own: &usize| realm.objects[own].sort == sort && !hero.is_using(own);
            hero.pack.things().filter(is_fit).map(deed).collect()
        };
        match verb {
            Verb::Take => {
                let each = level.lying_in(level.here).map(|loot| Deed::Take(loot.id));
                and_then(each.collect(), 1, Deed::TakeAll)
            }
            Verb::Fight => {
                let each = level.company().map(|own| Deed::Fight(own.id));
                and_then(each.collect(), 2, Deed::FightOn)
            }
            Verb::Magic => (0..realm.spells.len())
                .filter(|&spell| realm.spells[spell].mana <= hero.mana.left)
                .map(Deed::Cast)
                .collect(),
            Verb::Drink => carried(Sort::Potion, Deed::Drink),
            Verb::Use => carried(Sort::Staff, Deed::Use),
            Verb::Open => carried(Sort::Chest, Deed::Open),
            Verb::Wield => carried(Sort::Weapon, Deed::Equip),
            Verb::Shield => carried(Sort::Shield, Deed::Equip),
            Verb::Wear => carried(Sort::Armour, Deed::Equip),
            Verb::Drop => hero.pack.things().map(Deed::Drop).collect(),
            Verb::Sell => {
                // Pressing 1 again and again sells the loot, and the gear in use last.
                let mut wares: Vec<_> = hero.pack.things().collect();
                wares.sort_by_key(|&own| {
                    (!realm.objects[own].sort.is_valuable(), !hero.has_spare(own))
                });
                wares.into_iter().map(Deed::Sell).collect()
            }
            Verb::Buy => {
                let mut wares: Vec<_> = self.state.for_sale(realm).collect();
                wares.sort_by_key(|&own| realm.objects[own].price);
                wares.into_iter().map(Deed::Buy).collect()
            }
            Verb::Trade => self.trades().into_iter().map(Deed::Trade).collect(),
            Verb::Name => vec![Deed::Rename],
            Verb::Retire => vec![Deed::Retire],
            Verb::Quit => vec![Deed::Quit],
            _ => Vec::new(),
        }
    }
}

/// Ends a menu of at least `least` entries with the one that the command's own key picks.
fn and_then(mut deeds: Vec<Deed>, least: usize, last: Deed) -> Vec<Deed> {
    deeds.extend((deeds.len() >= least).then_some(last));
    deeds
}

fn lack(verb: Verb) -> &'static str {
    match verb {
        Verb::Take => "There is nothing here to take.",
        Verb::Fight => "There is nothing here to fight.",
        Verb::Magic => "You have too little mana for any spell.",
        Verb::Drink => "You carry no potion.",
        Verb::Use => "You carry no staff.",
        Verb::Open => "You carry no chest. A chest must be taken before it is opened.",
        Verb::Wield => "You carry no weapon to take in hand.",
        Verb::Shield => "You carry no shield to take up.",
        Verb::Wear => "You carry no armour to put on.",
        Verb::Buy => "Nothing is for sale.",
        Verb::Trade => "You have too little gold to trade.",
        _ => "You carry nothing.",
    }
}
