//! Conditions, quantities and lists in words.

use super::Teller;
use super::sentences::say;
use crate::gamebook::describe::{Sentence, clause_words};
use crate::gamebook::format::{Clause, Operand, Purpose};
use crate::gamebook::wording::GOLD;
use crate::publish::document::Text;
use crate::text::same_name;

pub(crate) const SCORE: &str = "score";
const ITEM_COUNT: &str = "items";

impl Teller<'_> {
    /// "a, b and c", with the template `joiner` before the last.
    pub(super) fn list(&self, joiner: &str, parts: &[Text]) -> Text {
        match parts {
            [] | [_] => Text::joined(parts, ""),
            [first @ .., last] => {
                say!(self, joiner, first = Text::joined(first, ", "), last = last)
            }
        }
    }

    /// A thing under its declared spelling, with its article.
    pub(super) fn item(&self, name: &str) -> Text {
        let mut declared = self.book.declared_items();
        let name = declared.find(|own| same_name(own, name)).unwrap_or(name);
        if self.sentences.opens_with("articles", name) {
            name.into()
        } else {
            say!(self, "item", name = name)
        }
    }

    /// The declared spelling, if it is a statistic.
    pub(super) fn statistic(&self, name: &str) -> Option<&str> {
        Some(&self.book.player().statistic(name)?.name)
    }

    pub(super) fn life(&self) -> &str {
        self.book.player().name_of(Purpose::Life).unwrap_or_default()
    }

    /// "your Stamina", "your gold".
    pub(super) fn yours(&self, quantity: &str) -> Text {
        let counter = self.book.counters().find(|own| same_name(own, quantity));
        match (self.statistic(quantity), counter) {
            (Some(name), _) => say!(self, "your_statistic", name = name),
            (_, None) if same_name(quantity, GOLD) => say!(self, "your_gold"),
            (_, None) if same_name(quantity, SCORE) => say!(self, "your_score"),
            (_, None) if same_name(quantity, ITEM_COUNT) => say!(self, "your_items"),
            _ => say!(self, "your_counter", name = counter.unwrap_or(quantity)),
        }
    }

    pub(super) fn points(&self, statistic: &str, n: i32) -> Text {
        say!(self, "points", n = n, name = statistic)
    }

    /// "one die", "two dice".
    pub(super) fn dice(&self, count: u32) -> Text {
        let mut names = self.sentences.template("numbers").split_whitespace();
        let name = count.checked_sub(2).and_then(|at| names.nth(at as usize));
        say!(self, "dice", n = name.unwrap_or(&count.to_string()))
    }

    /// That all of the clauses hold.
    pub(super) fn clauses(&self, clauses: &[Clause]) -> Text {
        let all: Vec<_> = clauses.iter().map(|c| self.clause(c, true)).collect();
        self.list("and", &all)
    }

    /// That the clause holds, or with `holds` false, that it does not.
    pub(super) fn clause(&self, clause: &Clause, holds: bool) -> Text {
        let key = |keys: [&'static str; 2]| keys[usize::from(!holds)];
        match clause_words(clause).sentence {
            Sentence::Plain(keys) => say!(self, key(keys)),
            Sentence::OfItem(keys, name) => say!(self, key(keys), item = self.item(name)),
            Sentence::OfWord(keys, word) => say!(self, key(keys), word = word),
            Sentence::Bound(keys, quantity, with) => self.comparison(quantity, key(keys), with),
        }
    }

    fn comparison(&self, quantity: &str, bound: &str, with: &Operand) -> Text {
        let counted = [(GOLD, "has_gold"), (ITEM_COUNT, "has_items")];
        let counted = counted.iter().find(|(name, _)| same_name(name, quantity));
        let n = match (with, counted) {
            (Operand::Number(n), Some((_, key))) => {
                return say!(self, key, n = *n, bound = say!(self, bound, n = *n));
            }
            (Operand::Number(n), None) => Text::from(*n),
            (Operand::Quantity(other), _) => self.yours(other),
        };
        let yours = self.yours(quantity);
        say!(self, &format!("is_{bound}"), yours = yours, n = n)
    }
}
