//! The amounts that prose states, and how to make it state others.

use std::ops::Range;

use super::{Key, Language, Passage, Recogniser, Stretch, capitalised, plain_word};
use crate::gamebook::format::{Action, Amount, Change};
use crate::text::fold;

/// In tokens: how far a condition's number may stand from its quantity.
const REACH: usize = 4;

/// What an amount is of. Quantities have their folded names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Change(String, Change),
    /// What a condition compares a quantity with.
    Threshold(String),
    /// The harm done to a foe.
    Blow,
}

impl Subject {
    /// What an action changes, and by how much.
    pub(crate) fn of(action: &Action) -> Option<(Self, Amount)> {
        match action {
            Action::Change { quantity, change, amount, .. } => {
                Some((Self::Change(fold(quantity).into(), *change), *amount))
            }
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Figure {
    pub subject: Subject,
    pub amount: Amount,
    pub bytes: Range<usize>,
    /// The words just after it, of which one may have to agree with it in number.
    following: Vec<Range<usize>>,
}

impl Recogniser {
    /// In the order of the text.
    pub(crate) fn figures(&self, text: &str, language: &Language) -> Vec<Figure> {
        let passage =
            Passage::new(text, language, &self.wording.references(text)).naming(&self.sheet);
        let mut all: Vec<Figure> = Vec::new();
        for sentence in passage.sentences() {
            let changes = passage.changes(sentence.clone(), None).into_iter();
            let changes =
                changes.filter_map(|stated| Some((Subject::of(&stated.action)?, stated.counted)));
            let blows = passage.find_all(Key::FoeWounds, sentence.clone());
            let blows = blows.filter_map(|hit| Some(((Subject::Blow, hit.amount?), hit.counted())));
            let found = changes.chain(blows).chain(thresholds(&passage, sentence.clone()));
            for ((subject, amount), counted) in found {
                let following = (counted.end..sentence.end).take(REACH);
                let following = following.map(|at| passage.bytes(at..at + 1)).collect();
                let bytes = passage.bytes(counted);
                if !bytes.is_empty() && all.iter().all(|known| known.bytes.start != bytes.start) {
                    all.push(Figure { subject, amount, bytes, following });
                }
            }
        }
        all.sort_by_key(|figure| figure.bytes.start);
        all
    }
}

/// The 5 of "if you have 5 gold" or "if your Luck is 5 or less".
fn thresholds(passage: &Passage, sentence: Stretch) -> Vec<((Subject, Amount), Stretch)> {
    let is_question = passage.is_sign(sentence.end - 1, "?");
    let start = passage.find(Key::Ifs, sentence.clone()).map(|hit| hit.end);
    let start = start.or(is_question.then_some(sentence.start)).unwrap_or(sentence.end);
    let threshold = |at: usize| {
        let amount = Amount::fixed(passage.number(at)?);
        let near = at.saturating_sub(REACH).max(start)..sentence.end.min(at + REACH + 1);
        let (_, quantity) = passage.quantities(near).min_by_key(|(own, _)| own.abs_diff(at))?;
        Some(((Subject::Threshold(fold(&quantity.name).into()), amount), at..at + 1))
    };
    let clause = (start..sentence.end).take_while(|at| !passage.is_sign(*at, ",;"));
    clause.filter_map(threshold).collect()
}

impl Figure {
    /// The changes to `text` that make the figure `amount`. A word stays a word where the
    /// language has one, and "point" and "points" agree with it.
    pub(crate) fn restated(
        &self,
        text: &str,
        language: &Language,
        amount: Amount,
    ) -> Vec<(Range<usize>, String)> {
        let old = &text[self.bytes.clone()];
        let is_spelt =
            amount.dice == 0 && self.amount.dice == 0 && old.starts_with(char::is_alphabetic);
        let word = language.number_word(amount.plus).filter(|_| is_spelt);
        let number = word.map_or_else(|| amount.to_string(), |word| cased_like(old, &word));
        let pairs = language.phrases(Key::Plurals);
        let noun = self.following.iter().find_map(|bytes| {
            let own = plain_word(&text[bytes.clone()]);
            let mut pairs = pairs.iter().filter_map(|pair| pair.split_once(' '));
            let (one, many) =
                pairs.find(|(one, many)| plain_word(one) == own || plain_word(many) == own)?;
            let wanted = if amount == Amount::fixed(1) { one } else { many };
            Some((bytes.clone(), cased_like(&text[bytes.clone()], wanted)))
        });
        [(self.bytes.clone(), number)].into_iter().chain(noun).collect()
    }
}

fn cased_like(model: &str, word: &str) -> String {
    match model.chars().take_while(|c| c.is_uppercase()).count() {
        0 => word.into(),
        1 => capitalised(word),
        _ => word.to_uppercase(),
    }
}
