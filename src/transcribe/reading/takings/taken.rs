//! What the player takes, and what "it" and "them" stand for.

use super::{Candidate, FOUND_REACH, SHOWN_REACH, Standing, Takings, price_near};
use crate::gamebook::format::{Action, Change};
use crate::gamebook::wording::{GOLD, Hit, Key, Stretch};
use crate::transcribe::reading::deeds::actual;
use crate::transcribe::reading::things::parts;
use crate::transcribe::reading::{Article, Deed, Find, Thing};

impl Takings<'_, '_> {
    /// In a book of capitals, a name with no article, or a people's, is seldom a thing's.
    fn is_plausible(&self, id: usize) -> bool {
        let thing = &self.candidates[id].thing;
        thing.article == Article::Indefinite
            || self.lexicon.knows(thing)
            || self.passage.has(Key::Remedies, thing.stretch.clone())
            || thing.stands_out
                && !self.passage.word(thing.stretch.end - 1).ends_with('s')
                && thing.article == Article::Definite
    }

    /// What "it" or "them" stands for.
    fn meant(&self, index: usize, at: usize, is_plural: bool) -> Vec<usize> {
        let all = self.before(index, at);
        let tiers =
            [(Standing::Marked, FOUND_REACH), (Standing::Shown, SHOWN_REACH), (Standing::Named, 0)];
        let is_near_shown =
            all.clone().any(|(_, own, far)| own.standing == Standing::Shown && far == 0);
        for (least, reach) in tiers.into_iter().skip(usize::from(is_near_shown && !is_plural)) {
            let near = all.clone().filter(|(_, own, far)| {
                own.standing >= least && *far <= reach && own.thing.article != Article::Your
            });
            let Some((first, _, nearest)) = near.clone().next() else { continue };
            let alongside: Vec<_> =
                near.clone().filter(|(.., far)| *far == nearest).map(|(id, ..)| id).collect();
            // A comma leaves room for "…, which you may take".
            let end = self.candidates[first].thing.stretch.end.min(at);
            let is_next = at - end < 3
                || at - end < 6
                    && least == Standing::Marked
                    && self.passage.is_sign(end, ",")
                    && self.passage.is(Key::ThingEnds, end + 1);
            return match least {
                Standing::Marked if is_plural => near.map(|(id, ..)| id).collect(),
                Standing::Marked if nearest == 0 && is_next => alongside,
                Standing::Marked => vec![first],
                Standing::Named if self.lexicon.capitalises => Vec::new(),
                Standing::Shown
                    if self.lexicon.capitalises
                        && (nearest > 1 || alongside.len() > 1 || !self.is_plausible(first)) =>
                {
                    Vec::new()
                }
                // Among several things that are merely there, a guess would too often be wrong.
                Standing::Shown if is_plural && nearest < SHOWN_REACH => alongside,
                _ if is_next
                    || alongside.len() == 1 && nearest < SHOWN_REACH
                    || nearest == 0
                    || self.lexicon.knows(&self.candidates[first].thing) =>
                {
                    vec![first]
                }
                _ => Vec::new(),
            };
        }
        Vec::new()
    }

    /// What the object of a verb such as "take" stands for.
    fn objects(&self, index: usize, hit: &Hit) -> Vec<usize> {
        let (passage, named) = (self.passage, hit.named());
        let whole = self.statements[index].stretch.clone();
        let (mut objects, mut is_vague) = (Vec::new(), named.is_empty());
        for (place, part) in parts(passage, named).into_iter().enumerate() {
            let near = part.stretch.start..part.stretch.end.min(part.stretch.start + 3);
            let is_object = |start: usize| {
                near.contains(&start) && !passage.has(Key::Prepositions, near.start..start)
            };
            let own = self.candidates.iter().position(|own| is_object(own.thing.stretch.start));
            let Some(own) = own else {
                let is_supply = passage.quantities(near.clone()).next().is_some()
                    || passage.has(Key::Money, near.clone());
                let supplies = self
                    .before(index, near.start)
                    .filter(|(_, own, _)| own.supply.is_some() && is_supply);
                objects.extend(supplies.map(|(id, ..)| id));
                is_vague |= place == 0
                    && !is_supply
                    && [Key::Several, Key::Arms].iter().any(|key| passage.has(*key, near.clone()));
                if is_supply { continue } else { break }
            };
            let Candidate { thing, standing, .. } = &self.candidates[own];
            let is_it = |(_, other, _): &(usize, &Candidate, usize)| {
                other.thing.is_a(thing) && other.standing > Standing::Named
            };
            let earlier =
                self.before(index, thing.stretch.start).filter(is_it).max_by_key(|(_, own, _)| {
                    (
                        own.thing.words.len().min(if own.thing.stands_out { 9 } else { 0 }),
                        own.standing,
                    )
                });
            match earlier.filter(|_| thing.article != Article::Indefinite) {
                Some((id, ..)) => objects.push(id),
                None if thing.stands_out || self.lexicon.knows(thing) => objects.push(own),
                None if passage.is(Key::Idioms, thing.stretch.start.wrapping_sub(1)) => break,
                None if *standing > Standing::Named
                    || passage.has(Key::Instructions, hit.stretch())
                        && !self.lexicon.capitalises =>
                {
                    objects.push(own)
                }
                None if place > 0
                    && part.joiner.is_some()
                    && !objects.is_empty()
                    && !self.lexicon.capitalises
                    && thing.stretch == part.stretch
                    && part.stretch.end + 1 >= whole.end.min(hit.end) =>
                {
                    objects.push(own)
                }
                None if place > 0 => break,
                None => match self.meant(index, thing.stretch.start, false) {
                    // In "you may take the path", nothing is there to be taken.
                    meant
                        if meant.is_empty()
                            && !self.lexicon.capitalises
                            && thing.article == Article::Definite =>
                    {
                        objects.push(own)
                    }
                    meant => objects.extend(
                        meant
                            .into_iter()
                            .filter(|id| self.candidates[*id].standing > Standing::Named),
                    ),
                },
            }
        }
        if is_vague && objects.is_empty() {
            return self.meant(
                index,
                hit.end.min(whole.end),
                passage.has(Key::Several, hit.start..whole.end.min(hit.end + 3)),
            );
        }
        objects
    }

    /// Claims what the statement takes or buys.
    pub(super) fn take(&mut self, index: usize, told: Stretch) {
        let (passage, whole) = (self.passage, self.statements[index].stretch.clone());
        let hits = |key| {
            actual(passage, key, told.clone()).filter(|hit| !passage.tokens[hit.start].spoken)
        };
        let buys = hits(Key::Buys).next().filter(|_| !passage.has(Key::Refusals, whole.clone()));
        let price = buys.and_then(|_| price_near(self.statements, index));
        let has_exit = self.statements[index].has_exit();
        let is_optional = passage.has(Key::Optional, whole.clone()) && !has_exit;
        // With a link, "take the left door" is as likely as "take the lamp".
        let takes = hits(Key::Takes)
            .filter(|hit| !has_exit || passage.has(Key::Instructions, hit.start..whole.end));
        for hit in buys
            .filter(|_| price.is_some())
            .into_iter()
            .chain(takes)
            .chain(hits(Key::Keeps))
            .collect::<Vec<_>>()
        {
            let mut objects = self.objects(index, &hit);
            objects.sort_unstable();
            let limit =
                passage.find(Key::Picks, whole.clone()).map(|hit| hit.number().unwrap_or(1));
            if let Some(limit) = limit.filter(|limit| is_optional && objects.len() as i32 > *limit)
            {
                self.add(index, whole.start, Deed::Limit(limit));
            }
            for id in objects {
                let Candidate { thing, is_claimed, .. } = &self.candidates[id];
                let is_bought = price.is_some() && (thing.stands_out || self.lexicon.knows(thing));
                let is_sure = is_bought || passage.has(Key::Instructions, whole.clone());
                if !is_claimed && (is_sure || !has_exit) {
                    self.claim(id, index, is_optional, price.filter(|_| !has_exit));
                }
            }
        }
        if passage.has(Key::Special, whole) {
            let finds = self.statements[..=index]
                .iter_mut()
                .rev()
                .flat_map(|own| own.deeds.iter_mut().rev());
            finds
                .filter_map(|(_, deed)| deed.find_mut())
                .take(1)
                .for_each(|find| find.is_special = true);
        }
    }

    pub(super) fn claim(&mut self, id: usize, index: usize, is_optional: bool, price: Option<i32>) {
        let Candidate { thing, supply, statement, .. } = &self.candidates[id];
        let (mut thing, at) =
            (thing.clone(), thing.stretch.start.max(self.statements[index].stretch.start));
        if let Some(supply) = supply.clone() {
            let statement = *statement;
            self.candidates[id].is_claimed = true;
            return self.add(statement, thing.stretch.start, Deed::Act(supply));
        }
        // "The Gem" is the Vordak Gem that the section names elsewhere.
        let fuller = self.candidates.iter().map(|own| &own.thing).filter(|own| {
            own.stands_out && thing.stands_out && own.is_a(&thing) && own.noun == thing.noun
        });
        let fuller = fuller.max_by_key(|own| own.words.len()).filter(|own| {
            own.words.len() > thing.words.len()
                && (thing.article != Article::Indefinite || !thing.is_weapon)
        });
        let short = std::mem::take(&mut thing);
        let thing = fuller.map_or_else(
            || short.clone(),
            |own| Thing { stretch: short.stretch.clone(), ..own.clone() },
        );
        let same = self
            .candidates
            .iter_mut()
            .filter(|own| own.thing.is_same(&thing) || own.thing.is_same(&short));
        same.for_each(|own| own.is_claimed = true);
        let mut finds = self.statements[..=index]
            .iter()
            .rev()
            .take_while(|own| own.index == index || !own.has_exit())
            .flat_map(|own| &own.deeds);
        if finds.any(|(_, deed)| deed.find().is_some_and(|own| own.thing.is_same(&thing))) {
            return;
        }
        let find = Find { thing, is_optional, ..Find::default() };
        // The line of the price list does the paying.
        let is_payment = |deed: &Deed| matches!(deed, Deed::Act(Action::Change { quantity, change: Change::Subtract, .. }) if quantity == GOLD);
        self.statements[index].deeds.retain(|(_, deed)| price.is_none() || !is_payment(deed));
        self.add(
            index,
            at,
            match price {
                Some(price) => Deed::Trade { find, price, sells: false },
                None => Deed::Find(find),
            },
        );
    }

    /// What is found is taken if the book asks for it, and on offer if it is plainly loot.
    pub(super) fn settle_unclaimed(&mut self) {
        for id in 0..self.candidates.len() {
            let Candidate { thing, supply, statement, standing, is_claimed } = &self.candidates[id];
            let (index, own) = (*statement, &self.statements[*statement]);
            if *is_claimed || supply.is_some() || thing.article == Article::Your {
                continue;
            }
            let with_gold = own.deeds.iter().any(|(_, deed)| matches!(deed, Deed::Act(Action::Change { quantity, change: Change::Add, .. }) if quantity == GOLD));
            let is_wanted = self.lexicon.served_by(thing).next().is_some();
            let is_loot = !own.has_exit() && with_gold && thing.article == Article::Indefinite
                || !own.has_exit()
                    && self.lexicon.is_marked(thing)
                    && (thing.is_weapon
                        || self.lexicon.knows(thing) && thing.article == Article::Indefinite);
            if *standing == Standing::Found
                && (is_wanted && !(own.has_exit() && self.lexicon.capitalises) || is_loot)
            {
                self.claim(id, index, !is_wanted && !own.has_exit(), None);
            } else if is_wanted {
                self.add(index, thing.stretch.start, Deed::See(thing.clone()));
            }
        }
    }
}
