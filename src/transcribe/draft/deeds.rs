//! A statement's deeds as actions, and as the choices that leave the player where they are.

use super::block::{Block, effects, price_of, when};
use super::{Concern, Drafter};
use crate::gamebook::format::{
    Action, Change, Clause, Comparison, Condition, Event, Held, ITEM_COUNT, Link, Outcome, Rule,
    Target,
};
use crate::gamebook::wording::{GOLD, Key, Stretch};
use crate::transcribe::reading::{Article, Deed, Find, Power, Sort, Statement};
use crate::transcribe::standing::{meal_routine, power_rules, sort_name};

impl Drafter<'_, '_> {
    /// What surely happens, of the deeds that stand `within`.
    pub(super) fn actions(&mut self, statement: &Statement, within: Stretch) -> Vec<Action> {
        let mut actions = Vec::new();
        for (_, deed) in statement.deeds.iter().filter(|(at, _)| within.contains(at)) {
            for action in self.act(deed) {
                if matches!(action, Action::Change { .. }) || !actions.contains(&action) {
                    actions.push(action);
                }
            }
        }
        actions
    }

    fn act(&mut self, deed: &Deed) -> Vec<Action> {
        let (stock, language) = (self.setting.stock, self.reading.passage.language);
        match deed {
            Deed::Act(action) => vec![action.clone()],
            Deed::Tick => vec![Action::Mark(self.tick_box())],
            Deed::Record(record) => vec![Action::Mark(record.name.clone())],
            Deed::Find(find) if !find.is_optional => stock.gain(find),
            Deed::Find(_) | Deed::See(_) | Deed::Limit(_) | Deed::Trade { .. } => Vec::new(),
            Deed::Lose(thing) => stock
                .serving(thing)
                .into_iter()
                .take(1)
                .filter(|name| !name.is_empty())
                .map(Action::Lose)
                .collect(),
            Deed::Shed(sort, count) => {
                let has_sorts = !self.setting.character.limits.is_empty()
                    || self
                        .setting
                        .character
                        .rules
                        .iter()
                        .any(|own| matches!(own, Rule::Sort { .. }));
                let name = if has_sorts || *sort == Sort::Weapons {
                    sort_name(*sort, language)
                } else {
                    ITEM_COUNT
                };
                let (change, by) =
                    count.map_or((Change::Set, 0), |count| (Change::Subtract, count));
                vec![Action::change(name, change, by)]
            }
            Deed::Eat(hunger) => self.meal(*hunger).into_iter().collect(),
            Deed::Befall(powers) => {
                let word = format!("{} {}", language.say(Key::SayEffect), self.name);
                for power in powers {
                    self.lasting.rules.extend(power_rules(
                        &Held::Codeword(word.clone()),
                        power,
                        language,
                    ));
                    if let Power::Foes(named, change) = power {
                        self.lasting.omens.push((word.clone(), named.clone(), *change));
                    }
                }
                (!powers.is_empty()).then_some(Action::Mark(word)).into_iter().collect()
            }
        }
    }

    pub(super) fn tick_box(&self) -> String {
        format!("Box {}", self.name)
    }

    fn meal(&mut self, hunger: Option<i32>) -> Option<Action> {
        let (character, passage) = (self.setting.character, &self.reading.passage);
        let (food, usual) = (character.food()?, passage.language.say(Key::SayEat));
        let is_defined = |rule: &Rule| matches!(rule, Rule::Routine { name, .. } if name == usual);
        if character.rules.iter().any(is_defined) {
            return Some(Action::Do(usual.into()));
        }
        let Some(hunger) = hunger.or(character.hunger) else {
            return Some(Action::change(food, Change::Subtract, 1));
        };
        let is_barren = !character.feeding.is_empty() && passage.has(Key::Barren, passage.all());
        let mut name = usual.to_owned();
        name.extend((Some(hunger) != character.hunger).then(|| format!(" {hunger}")));
        name.extend(is_barren.then(|| format!(" {}", sort_name(Sort::Pack, passage.language))));
        let feeding = if is_barren { &[] } else { &character.feeding[..] };
        self.lasting.rules.extend(meal_routine(&name, (food, character.life()), hunger, feeding));
        Some(Action::Do(name))
    }

    /// Offers what the statement lets a player take, buy or sell, to those who meet the clauses.
    pub(super) fn add_asides(
        &mut self,
        block: &mut Block,
        statement: &Statement,
        clauses: &[Clause],
    ) {
        let (stock, language) = (self.setting.stock, self.reading.passage.language);
        let picks = language.say(Key::SayPicks);
        for (_, deed) in &statement.deeds {
            let seen;
            let (find, price) = match deed {
                Deed::Limit(count) if !std::mem::replace(&mut block.is_limited, true) => {
                    self.lasting.rules.push(Rule::Counter {
                        name: picks.into(),
                        start: 0,
                        most: None,
                    });
                    block.draft.events.push(Action::change(picks, Change::Set, *count).into());
                    continue;
                }
                Deed::Find(find) if find.is_optional => (find, None),
                Deed::Trade { find, price, sells } => (find, Some((*price, *sells))),
                Deed::See(thing) if thing.article == Article::Indefinite => {
                    seen = Find { thing: thing.clone(), ..Find::default() };
                    let is_guessed =
                        |name: &String| stock.guessed.contains(&(self.name.into(), name.clone()));
                    let Some(name) = stock.items_in(&seen).into_iter().find(is_guessed) else {
                        continue;
                    };
                    self.doubt(Concern::GuessedGift(name), statement);
                    (&seen, None)
                }
                _ => continue,
            };
            let (Some(name), mut actions) =
                (stock.items_in(find).into_iter().next(), stock.gain(find))
            else {
                continue;
            };
            let is_item =
                self.setting.character.rules.iter().all(|own| own.counter() != Some(&name));
            let count = find.thing.count.filter(|count| *count > 1 && !find.thing.is_weapon);
            let count = count.map(|count| format!(" × {count}")).unwrap_or_default();
            let mut link = self
                .link(Target::Stay, Some(format!("{} {name}{count}", language.say(Key::SayTake))));
            link.condition = Condition { once: price.is_none(), ..when(clauses) };
            match price {
                Some((price, sells)) if is_item && (count.is_empty() || sells) => {
                    link = Link { condition: link.condition, ..Link::trade(name, price, sells) };
                    actions.clear();
                }
                Some((price, _)) => {
                    actions.insert(0, Action::change(GOLD, Change::Subtract, price))
                }
                None if block.is_limited => {
                    link.condition.clauses.push(Clause::compare(picks, Comparison::Above, 0));
                    actions.push(Action::change(picks, Change::Subtract, 1));
                }
                None => {}
            }
            link.condition.clauses.extend(price_of(&actions));
            link.effects.extend(effects(Outcome::Any, actions.into_iter().map(Event::from)));
            if !block.asides.contains(&link) {
                block.asides.push(link);
            }
        }
    }
}
