//! Which thing has the power that a section tells of.

use super::{Candidate, FOUND_REACH, SHOWN_REACH, Standing, Takings};
use crate::gamebook::wording::Key;
use crate::transcribe::reading::powers::powers;
use crate::transcribe::reading::{Article, Deed, FoeChange, Guard, Power, Statement, Thing};

impl Takings<'_, '_> {
    /// Gives each power that the section tells of to the thing that was named last.
    pub(super) fn add_powers(&mut self, listed: &[usize]) {
        let passage = self.passage;
        let last_fight = self.statements.iter().rposition(|own| !own.foes.is_empty());
        let is_won = |own: &Statement| matches!(own.guard, Guard::Won);
        let first = last_fight.map_or(0, |foe| {
            self.statements.iter().skip(foe).position(is_won).map_or(usize::MAX, |won| foe + won)
        });
        for index in (first..self.statements.len()).filter(|index| !listed.contains(index)) {
            let statement = &self.statements[index];
            let whole = statement.stretch.clone();
            let promises: Vec<_> = statement.changes.iter().filter(|own| !own.is_actual).collect();
            let mut all = powers(passage, self.lexicon, whole.clone(), &promises);
            let has = |key| passage.has(key, whole.clone());
            let happens_now = statement.changes.iter().any(|own| own.is_actual);
            all.retain(|own| {
                *own != Power::Feeds && !(happens_now && matches!(own, Power::Fights(..)))
            });
            if all.is_empty()
                || matches!(statement.guard, Guard::Needs(_) | Guard::Fact)
                || statement.throws_dice()
            {
                continue;
            }
            let is_lasting = has(Key::Lasting)
                || all.iter().any(|own| matches!(own, Power::EveryScene { .. } | Power::Foes(..)));
            let until = promises.first().map_or(whole.end, |own| own.stretch.start);
            let is_remedy = all.iter().all(Power::is_used_up);
            let is_named = |thing: &Thing| {
                self.candidates.iter().any(|own| {
                    own.statement == index
                        && own.thing.stretch.start < until
                        && thing.is_a(&own.thing)
                })
            };
            let near = self
                .before(index, until)
                .filter(|(_, own, _)| own.supply.is_none() && own.thing.article != Article::Your);
            let named = near.clone().find(|(_, own, _)| {
                (own.is_claimed || own.standing >= Standing::Marked) && is_named(&own.thing)
            });
            let holder = named
                .or_else(|| {
                    near.clone().find(|(_, own, far)| match is_remedy {
                        true => {
                            *far <= FOUND_REACH / 2
                                && (own.is_claimed || own.standing >= Standing::Shown)
                                && passage.has(Key::Remedies, own.thing.stretch.clone())
                                || *far <= 1 && own.is_claimed
                        }
                        false => {
                            *far <= SHOWN_REACH
                                && (own.is_claimed
                                    || own.standing >= Standing::Marked && own.thing.is_weapon)
                        }
                    })
                })
                .filter(|_| !statement.has_exit());
            let holder = holder.map(|(id, ..)| id);
            drop(near);
            match holder {
                _ if is_lasting => self.add(index, whole.start, Deed::Befall(all)),
                Some(id) => self.empower(id, index, all),
                None if has(Key::ForThisFight) => {
                    let next = |own| {
                        if let Power::Fights(what, by) = own {
                            Some(Power::Foes(Vec::new(), FoeChange::Adjust(what, by)))
                        } else {
                            None
                        }
                    };
                    self.add(
                        index,
                        whole.start,
                        Deed::Befall(all.into_iter().filter_map(next).collect()),
                    );
                }
                // Food that is not carried off can be eaten on the spot.
                None => {
                    let statement = &mut self.statements[index];
                    if let [Power::Use(actions)] = &all[..]
                        && !statement.has_exit()
                        && !passage.tokens[whole.start].spoken
                        && !has(Key::EveryRound)
                        && has(Key::Consuming)
                        && !has(Key::Hypotheticals)
                        && !has(Key::Provisions)
                        && listed.is_empty()
                    {
                        statement.guard = Guard::Wish;
                        statement.deeds.extend(
                            actions.iter().map(|own| (whole.start, Deed::Act(own.clone()))),
                        );
                    }
                }
            }
        }
    }

    fn empower(&mut self, id: usize, index: usize, powers: Vec<Power>) {
        let Candidate { thing, statement, is_claimed, .. } = &self.candidates[id];
        let (thing, statement) = (thing.clone(), *statement);
        if !is_claimed {
            self.claim(id, statement, !self.statements[statement].has_exit(), None);
        }
        let told = thing.stretch.start
            ..self.statements.get(index + 1).unwrap_or(&self.statements[index]).stretch.end;
        let doses = self
            .passage
            .find(Key::Doses, told)
            .and_then(|hit| hit.number())
            .filter(|doses| *doses > 1);
        let finds = self
            .statements
            .iter_mut()
            .flat_map(|own| &mut own.deeds)
            .filter_map(|(_, deed)| deed.find_mut());
        for find in finds.filter(|find| find.thing.is_same(&thing) && find.powers.is_empty()) {
            find.thing.count =
                doses.filter(|_| powers.iter().any(Power::is_used_up)).or(find.thing.count);
            find.powers.clone_from(&powers);
        }
    }
}
