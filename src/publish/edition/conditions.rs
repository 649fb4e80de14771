//! Conditions, quantities and lists in words.

use super::Teller;
use super::sentences::say;
use crate::gamebook::describe::{Sentence, clause_words};
use crate::gamebook::format::{
    Clause, FOE, FOES, ITEM_COUNT, Operand, Purpose, ROLL, ROUND, WOUNDS,
};
use crate::gamebook::wording::GOLD;
use crate::play::{Die, Throw};
use crate::publish::document::Text;
use crate::text::same_name;

pub(crate) const SCORE: &str = "score";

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

    /// A routine's name within a sentence. In German it may start with a noun, which keeps its capital.
    pub(super) fn routine(&self, name: &str) -> Text {
        if self.tag.starts_with("de") {
            name.into()
        } else {
            Text::from(name).with_first(str::to_lowercase)
        }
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
            _ if self.book.means(quantity, ROLL) => say!(self, "rolled"),
            _ if self.book.means(quantity, ROUND) => say!(self, "the_round"),
            _ if self.book.means(quantity, WOUNDS) => say!(self, "your_wounds"),
            _ if self.book.means(quantity, FOES) => say!(self, "the_foes"),
            _ if self.book.means(quantity, FOE) => say!(self, "foes_life", name = self.life()),
            _ if let Some(name) = self.sort(quantity) => say!(self, "your_load", name = name),
            _ => say!(self, "your_counter", name = counter.unwrap_or(quantity)),
        }
    }

    /// The declared spelling, if it is a sort of items.
    pub(super) fn sort(&self, name: &str) -> Option<&str> {
        self.book.sorts().map(|(own, ..)| own).find(|own| same_name(own, name))
    }

    /// "your Initial Stamina", "your limit for Weapons".
    pub(super) fn your_base(&self, quantity: &str) -> Text {
        match self.sort(quantity) {
            Some(name) => say!(self, "your_limit", name = name),
            None => say!(self, "your_initial", name = self.statistic(quantity).unwrap_or(quantity)),
        }
    }

    pub(super) fn operand(&self, operand: &Operand) -> Text {
        match operand {
            Operand::Number(number) => Text::from(*number),
            Operand::Quantity(name) => self.yours(name),
            Operand::Base(name) => self.your_base(name),
        }
    }

    pub(super) fn points(&self, statistic: &str, n: i32) -> Text {
        say!(self, "points", n = n, name = statistic)
    }

    /// "one die", "two dice".
    pub(super) fn dice(&self, Throw { count, die }: Throw) -> Text {
        let mut names = self.sentences.template("numbers").split_whitespace();
        let name = count.checked_sub(2).and_then(|at| names.nth(at as usize));
        let key = match die {
            Die::SIX => "dice",
            Die::DIGIT => "dice_from_zero",
            _ => "dice_with_sides",
        };
        say!(
            self,
            key,
            n = name.unwrap_or(&count.to_string()),
            sides = i32::from(*die.faces().end())
        )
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
            Sentence::OfWord(keys, word) if self.book.chosen_as(word).is_some() => {
                say!(self, &format!("{}_chosen", key(keys)), word = word)
            }
            Sentence::OfScene(keys, scene) => {
                say!(self, key(keys), section = self.bare_number(scene))
            }
            Sentence::Any(all) => {
                let all: Vec<_> = all.iter().map(|own| self.clause(own, holds)).collect();
                if holds {
                    say!(self, "either", words = self.list("or", &all))
                } else {
                    self.list("and", &all)
                }
            }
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
            _ => self.operand(with),
        };
        let yours = self.yours(quantity);
        say!(self, &format!("is_{bound}"), yours = yours, n = n)
    }
}
