//! What the player loses.

use super::{Candidate, SHOWN_REACH, Takings};
use crate::gamebook::format::Change;
use crate::gamebook::wording::{Key, Stretch};
use crate::transcribe::reading::deeds::actual;
use crate::transcribe::reading::things::parts;
use crate::transcribe::reading::{Article, Deed, Needs, Sort, mentioned};

impl Takings<'_, '_> {
    /// Adds what the statement takes away, and returns whether it takes any.
    pub(super) fn lose(&mut self, index: usize, told: Stretch) -> bool {
        let passage = self.passage;
        let hits = actual(passage, Key::Drops, told.clone())
            .filter(|hit| !passage.tokens[hit.start].spoken);
        let mut lost = Vec::new();
        for hit in hits {
            let is_told_to = passage.has(Key::Instructions, hit.start..told.end);
            let named = hit.named();
            let sheet = named.clone().find(|at| passage.is(Key::Instructions, *at));
            let named = named.start..sheet.unwrap_or(named.end);
            let losses = parts(passage, named.clone())
                .into_iter()
                .map(|part| self.loss(index, part.stretch, is_told_to));
            // A list that runs to the sentence's end stops at the first words that name nothing.
            let own: Vec<_> = if named.end < hit.end {
                losses.flatten().collect()
            } else {
                losses.map_while(|own| own).collect()
            };
            let is_pronoun = named.is_empty()
                || passage.at(Key::Several, named.start, named.end).is_some()
                || parts(passage, named.clone()).first().is_some_and(|own| {
                    own.stretch.len() < 4
                        && (mentioned(passage, own.stretch.clone(), false)
                            .iter()
                            .all(|own| own.name.is_empty()))
                });
            if own.is_empty()
                && is_pronoun
                && (is_told_to
                    || named.is_empty()
                    || self.statements[index].needs().next().is_some())
            {
                let asked = self.statements[index].needs().flat_map(Needs::things).next();
                let is_held = |(_, own, far): &(usize, &Candidate, usize)| {
                    *far <= SHOWN_REACH && own.supply.is_none()
                };
                let nearest = self
                    .before(index, hit.start)
                    .filter(is_held)
                    .find_map(|(_, own, _)| self.lexicon.fullest(&own.thing));
                lost.extend(asked.or(nearest).map(|thing| (hit.start, Deed::Lose(thing.clone()))));
            }
            lost.extend(own.into_iter().map(|deed| (hit.start, deed)));
        }
        let is_lost = !lost.is_empty()
            || passage.has(Key::Instructions, told.clone()) && passage.has(Key::Drops, told);
        for (at, deed) in lost {
            let run = self.statements[..=index]
                .iter()
                .rev()
                .take_while(|own| own.index == index || !own.has_exit());
            let is_again = run.flat_map(|own| &own.deeds).any(|(_, own)| match (own, &deed) {
                (Deed::Lose(own), Deed::Lose(other)) => own.is_same(other),
                (Deed::Shed(own, _), Deed::Shed(other, _)) => own == other,
                (own, other) => own == other,
            });
            if let Deed::Lose(thing) = &deed {
                self.candidates
                    .iter_mut()
                    .filter(|own| own.thing.is_same(thing))
                    .for_each(|own| own.is_claimed = true);
            }
            if !is_again {
                self.add(index, at, deed);
            }
        }
        is_lost
    }

    /// What is lost with these words. `is_told_to` says that the reader must cross it off.
    fn loss(&self, index: usize, part: Stretch, is_told_to: bool) -> Option<Deed> {
        let passage = self.passage;
        let lead = part.start..part.end.min(part.start + 4);
        let count = lead.clone().find_map(|at| passage.number(at));
        let supply = passage.quantities(lead.clone()).map(|(_, own)| own).next();
        let money = || passage.serving(Key::Gold).filter(|_| passage.has(Key::Money, lead.clone()));
        let sorts =
            [(Key::Special, Sort::Special), (Key::Pack, Sort::Pack), (Key::Arms, Sort::Weapons)];
        let named = self
            .candidates
            .iter()
            .find(|own| lead.contains(&own.thing.stretch.start) && own.supply.is_none())
            .map(|own| &own.thing);
        if let Some(thing) = named.filter(|own| is_told_to || own.article != Article::Indefinite) {
            let mut earlier = self.before(index, part.start).map(|(_, own, _)| &own.thing);
            let earlier = earlier
                .find(|own| own.is_a(thing) && self.lexicon.knows(own))
                .filter(|_| !self.lexicon.knows(thing));
            let own = Some(thing).filter(|own| is_told_to && own.article != Article::None);
            if let Some(thing) = earlier.or(self.lexicon.fullest(thing)).or(own) {
                return Some(Deed::Lose(thing.clone()));
            }
        }
        if let Some(supply) = supply.or_else(money) {
            let is_all = !supply.is_statistic && count.is_none() && passage.has(Key::Your, lead);
            return is_all.then(|| Deed::Act(supply.changed(Change::Set, 0)));
        }
        let within = if count.is_some() { part } else { lead };
        let hits = sorts
            .into_iter()
            .filter_map(|(key, sort)| Some((passage.find(key, within.clone())?, sort)));
        let (hit, sort) = hits.min_by_key(|(hit, _)| hit.start)?;
        let is_plural =
            passage.word(hit.end - 1).ends_with(['s', 'i']) || passage.is_sign(hit.end, "(");
        // "This Special Item" is one that was named before.
        if sort == Sort::Special && !is_plural && count.is_none() {
            return None;
        }
        let is_one = sort == Sort::Weapons && !is_plural;
        Some(Deed::Shed(sort, count.or(is_one.then_some(1))))
    }
}
