//! Which of the things that a section names are taken, bought or lost. Words such as "you may
//! keep it" point back at them, so this looks at the whole section.

mod empowered;
mod listed;
mod lost;
mod taken;

use super::{Article, Deed, Lexicon, Statement, Thing, ThingKind, mentioned};
use crate::gamebook::format::{Action, Change};
use crate::gamebook::wording::{Hit, Key, Passage, Stretch};

/// In sentences: how far back "it" may point, to a thing that was found and to any other.
const FOUND_REACH: usize = 8;
const SHOWN_REACH: usize = 2;

/// How likely a thing is to be there for the taking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Named,
    /// It is new to the reader, or the book knows it.
    Shown,
    /// It has capitals, in a book that gives them to its things.
    Marked,
    /// It follows words such as "you find".
    Found,
}

struct Candidate {
    thing: Thing,
    /// Gold or food, in place of a thing.
    supply: Option<Action>,
    statement: usize,
    standing: Standing,
    is_claimed: bool,
}

struct Takings<'t, 'a> {
    passage: &'t Passage<'a>,
    lexicon: &'t Lexicon,
    statements: &'t mut [Statement<'a>],
    candidates: Vec<Candidate>,
}

/// Adds the deeds that concern things to a section's statements.
pub(super) fn add_takings<'a>(
    passage: &Passage<'a>,
    lexicon: &Lexicon,
    statements: &mut [Statement<'a>],
) {
    let mut takings = Takings { passage, lexicon, statements, candidates: Vec::new() };
    let listed = takings.lists();
    for index in 0..takings.statements.len() {
        let statement = &takings.statements[index];
        if statement.question.is_none() && !listed.contains(&index) {
            let told = statement.told();
            takings.gather(index, told.clone());
            if !takings.sell(index) && !takings.lose(index, told.clone()) {
                takings.take(index, told);
            }
        }
    }
    takings.add_powers(&listed);
    takings.settle_unclaimed();
}

impl Takings<'_, '_> {
    fn add(&mut self, index: usize, at: usize, deed: Deed) {
        self.statements[index].deeds.push((at, deed));
    }

    /// Notes what the statement names.
    fn gather(&mut self, statement: usize, told: Stretch) {
        let (passage, lexicon) = (self.passage, self.lexicon);
        let is_idiom = |hit: &Hit| passage.is(Key::Idioms, hit.start);
        let finding: Vec<_> = told
            .clone()
            .filter_map(|at| passage.at(Key::Finds, at, told.end))
            .filter(|hit| !passage.is_doubted(told.start, hit.start..hit.start))
            .collect();
        for thing in mentioned(passage, told.clone(), lexicon.capitalises) {
            let (start, end) = (thing.stretch.start, thing.stretch.end);
            let (is_known, is_new) = (lexicon.knows(&thing), thing.article == Article::Indefinite);
            let is_marked = lexicon.is_marked(&thing) && thing.article != Article::None;
            let is_listed = passage.is_sign(start.wrapping_sub(1), ",:")
                || passage.is(Key::And, start.wrapping_sub(1));
            // It is the verb's object, or comes later in the same list.
            let is_object = finding.iter().any(|hit| {
                let list = hit.named();
                let is_first = (list.start..list.start + 2).contains(&start)
                    && !passage.is_small_word(start.wrapping_sub(1))
                    || list.start == start;
                (is_first && (is_known || is_marked || !is_idiom(hit)))
                    || list.contains(&start) && (is_listed && !is_idiom(hit) || is_marked && is_new)
            });
            let is_from_pack = passage
                .at(Key::Prepositions, end, told.end)
                .is_some_and(|hit| passage.is(Key::Your, hit.end))
                && !is_new;
            let is_wrapping = passage.is(Key::Containers, end - 1) && !is_known && !is_marked;
            let only_places = passage.is_small_word(start.wrapping_sub(1)) && !is_known;
            let standing = match () {
                () if thing.kind != ThingKind::Item || thing.name.is_empty() && !is_known => {
                    continue;
                }
                () if thing.article == Article::Your || is_from_pack || is_wrapping => {
                    Standing::Named
                }
                () if lexicon.capitalises && thing.stands_out && !lexicon.is_marked(&thing) => {
                    continue;
                }
                () if passage.tokens[start].spoken => {
                    if is_marked || is_known {
                        Standing::Shown
                    } else {
                        Standing::Named
                    }
                }
                () if lexicon.capitalises && !is_marked && !is_known => {
                    if is_object && is_new {
                        Standing::Shown
                    } else {
                        Standing::Named
                    }
                }
                () if is_object => Standing::Found,
                () if is_marked && (is_new || is_known || thing.is_weapon) => Standing::Marked,
                () if is_known || is_marked || is_new && !only_places => Standing::Shown,
                () => Standing::Named,
            };
            self.candidates.push(Candidate {
                thing,
                supply: None,
                statement,
                standing,
                is_claimed: false,
            });
        }
        let own = &self.statements[statement];
        let is_read = |sum: &Hit| own.changes.iter().any(|stated| stated.counted == sum.counted());
        for sum in passage.find_all(Key::Sums, told).filter(|sum| !is_read(sum)) {
            let is_there = own.price.is_none()
                && !passage.tokens[sum.start].spoken
                && passage.figure(sum.start).is_some()
                && !own.deeds.iter().any(|(_, deed)| matches!(deed, Deed::Eat(_)));
            if let Some((supply, count)) =
                sum.quantity.zip(sum.number()).filter(|(own, _)| is_there && !own.is_statistic)
            {
                let thing = Thing { stretch: sum.stretch(), ..Thing::default() };
                let supply = Some(supply.changed(Change::Add, count));
                self.candidates.push(Candidate {
                    thing,
                    supply,
                    statement,
                    standing: Standing::Found,
                    is_claimed: false,
                });
            }
        }
        self.candidates.sort_by_key(|own| own.thing.stretch.start);
    }

    /// The candidates that stand before a token, nearest first, each with its distance in sentences.
    fn before(
        &self,
        index: usize,
        at: usize,
    ) -> impl Iterator<Item = (usize, &Candidate, usize)> + Clone {
        let sentence = self.statements[index].sentence;
        let all = self.candidates.iter().enumerate().rev();
        let all = all.filter(move |(_, own)| own.thing.stretch.start < at);
        all.map(move |(id, own)| {
            (id, own, sentence.saturating_sub(self.statements[own.statement].sentence))
        })
    }
}

/// The price that a statement means: its own, or else the nearest that is named before or after.
pub(super) fn price_near(statements: &[Statement], index: usize) -> Option<i32> {
    let (before, after) = statements.split_at(index + 1);
    before.iter().rev().chain(after.iter().take(2)).find_map(|own| own.price)
}
