//! Lists of things and of prices.

use super::{Candidate, Standing, Takings};
use crate::gamebook::format::{Action, Change};
use crate::gamebook::wording::Key;
use crate::transcribe::reading::things::singular;
use crate::transcribe::reading::{Deed, Find, Guard, ListEntry, Thing, ThingKind, Ware, list_at};

impl Takings<'_, '_> {
    /// Reads the lists of things and prices, and gives the statements that are their entries.
    pub(super) fn lists(&mut self) -> Vec<usize> {
        let (passage, mut listed, mut free) = (self.passage, Vec::new(), 1);
        let has = |key| passage.has(key, passage.all());
        // Such prices are those of the choices, as the rooms of an inn are.
        let has_exits_for = |all: &[ListEntry]| {
            passage.all().filter(|at| passage.is_link(*at)).count() >= all.len()
        };
        for start in passage
            .all()
            .filter(|at| passage.tokens[*at].opens_line || passage.is_sign(at - 1, ":"))
        {
            let mut all =
                if start < free { Vec::new() } else { list_at(passage, self.lexicon, start) };
            // A fight's foes and the rows of its table look like lists.
            let has_fight = self.statements.iter().any(|own| !own.foes.is_empty());
            let is_of_fight = |entry: &ListEntry| {
                self.statements.iter().any(|own| {
                    own.stretch.contains(&entry.line.start)
                        && (!own.foes.is_empty() || matches!(own.guard, Guard::Totals(_)))
                })
            };
            all.truncate(
                all.iter().position(|own| has_fight && is_of_fight(own)).unwrap_or(all.len()),
            );
            let is_priced = all.iter().any(|entry| entry.price.is_some());
            let is_offered = || {
                let is_cued =
                    [Key::Keeps, Key::Takes, Key::Picks, Key::Instructions].into_iter().any(has);
                let is_led = passage.is_sign(start - 1, ":") && passage.tokens[start].opens_line;
                is_led && is_cued && all.len() > 1
                    || all.len() > 2 && (is_cued || self.lexicon.capitalises && has(Key::Pack))
                    || is_led
                        && self.lexicon.capitalises
                        && all.iter().any(|own| !matches!(own.ware, Ware::Other))
                        && (all.len() > 2 || has(Key::Finds))
            };
            if all.is_empty()
                || !(if is_priced {
                    has(Key::Buys) || has(Key::Sells) || all.len() > 1 && !has_exits_for(&all)
                } else {
                    is_offered()
                })
            {
                continue;
            }
            let limit = passage.find(Key::Picks, passage.all()).and_then(|hit| hit.number());
            let selling = passage.find(Key::Sells, passage.all()).map(|hit| hit.number());
            for entry in all.iter().filter(|entry| entry.price.is_some() == is_priced) {
                free = entry.line.end;
                let own = self.statements.iter().filter(|own| {
                    own.stretch.start < entry.line.end && entry.line.start < own.stretch.end
                });
                let own: Vec<_> = own.map(|own| own.index).collect();
                let Some(&index) = own.first() else { continue };
                own.iter()
                    .filter(|own| !listed.contains(*own))
                    .for_each(|own| self.statements[*own].clear());
                listed.extend(own);
                let deeds = self.deeds_of(entry, selling, limit.is_some());
                let limit = limit.filter(|_| !is_priced).map(Deed::Limit);
                let things = deeds.iter().filter_map(Deed::find).map(|own| own.thing.clone());
                self.candidates.extend(things.map(|thing| Candidate {
                    thing,
                    supply: None,
                    statement: index,
                    standing: Standing::Found,
                    is_claimed: true,
                }));
                limit
                    .into_iter()
                    .chain(deeds)
                    .for_each(|deed| self.add(index, entry.line.start, deed));
            }
        }
        listed
    }

    /// Offers the wares of a sentence such as "He has a rope for 2 Gold Pieces and a lamp for 3", and
    /// returns whether it is one.
    pub(super) fn sell(&mut self, index: usize) -> bool {
        let (passage, statement) = (self.passage, &self.statements[index]);
        let price = |end: usize| {
            let start = end
                + usize::from(
                    passage.is_sign(end, "(:-")
                        || passage.is(Key::Prices, end)
                        || passage.is(Key::Prepositions, end),
                );
            let sum =
                passage.at(Key::Sums, start, statement.stretch.end).filter(|_| start > end)?;
            sum.quantity.filter(|own| own.role == Some(Key::Gold)).and(sum.number())
        };
        let own = self
            .candidates
            .iter()
            .enumerate()
            .filter(|(_, own)| own.statement == index && own.supply.is_none());
        let wares: Vec<_> =
            own.filter_map(|(id, own)| Some((id, price(own.thing.stretch.end)?))).collect();
        if wares.len() < 2 || statement.has_exit() {
            return false;
        }
        self.statements[index].clear();
        self.candidates
            .iter_mut()
            .filter(|own| own.statement == index)
            .for_each(|own| own.is_claimed = true);
        wares.into_iter().for_each(|(id, price)| self.claim(id, index, true, Some(price)));
        true
    }

    /// `selling` says that things can be sold, and for how much less than their price.
    fn deeds_of(
        &self,
        entry: &ListEntry,
        selling: Option<Option<i32>>,
        is_limited: bool,
    ) -> Vec<Deed> {
        let mut find = match &entry.ware {
            Ware::Supply(name, count) if entry.price.is_none() && !is_limited => {
                return vec![Deed::Act(Action::change(name, Change::Add, *count))];
            }
            Ware::Supply(name, count) => {
                let thing = Thing::named(name, ThingKind::Item, self.passage.language);
                Find {
                    thing: Thing { count: Some(*count), ..thing },
                    is_optional: true,
                    ..Find::default()
                }
            }
            _ => match entry.find(self.passage, self.lexicon) {
                Some(find)
                    if entry.price.is_none()
                        || find.thing.is_weapon
                        || !self.lexicon.proper.contains(&find.thing.noun) =>
                {
                    find
                }
                _ => return Vec::new(),
            },
        };
        let Some(price) = entry.price else { return vec![Deed::Find(find)] };
        // A price list has "Swords", and the player buys one.
        if self.lexicon.name_of(&find.thing).is_none() {
            find.thing.name = singular(find.thing.name, Some(1), self.passage.language);
        }
        let trade = |price, sells| Deed::Trade { find: find.clone(), price, sells };
        match selling {
            Some(None) => vec![trade(price, true)],
            Some(Some(less)) if find.thing.is_weapon => {
                vec![trade(price, false), trade((price - less).max(0), true)]
            }
            _ => vec![trade(price, false)],
        }
    }
}
