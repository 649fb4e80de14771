//! The small language in which phrases are written: `(lose|deduct) {amount} {stat} [points]`.

use std::iter::Peekable;
use std::str::Chars;

use rustc_hash::FxHashMap;

use super::letters::APOSTROPHES;
use super::plain_word;

/// In characters. Matching recurses once for each part of a phrase.
const LONGEST_PHRASE: usize = 400;

#[derive(Clone, Debug)]
pub(super) enum Node {
    Word(usize),
    /// An optional part has an empty alternative.
    Choice(Vec<Vec<Node>>),
    List(usize),
    Slot(Slot),
    /// A few words of any kind.
    Gap,
    Start,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Slot {
    Number,
    Dice,
    Amount,
    Stat,
    Things,
    Word,
    Totals,
}

const SLOTS: [(&str, Slot); 7] = [
    ("n", Slot::Number),
    ("dice", Slot::Dice),
    ("amount", Slot::Amount),
    ("stat", Slot::Stat),
    ("things", Slot::Things),
    ("word", Slot::Word),
    ("totals", Slot::Totals),
];

/// Gives each name a number, so that matching compares no text.
#[derive(Debug, Default)]
pub(super) struct Names {
    ids: FxHashMap<String, usize>,
    /// As first written.
    pub spellings: Vec<String>,
}

impl Names {
    pub(crate) fn id(&self, plain: &str) -> Option<usize> {
        self.ids.get(plain).copied()
    }

    pub(crate) fn add(&mut self, name: &str) -> usize {
        *self.ids.entry(plain_word(name)).or_insert_with(|| {
            self.spellings.push(name.to_lowercase());
            self.spellings.len() - 1
        })
    }
}

struct Parser<'a> {
    rest: Peekable<Chars<'a>>,
    words: &'a mut Names,
    lists: &'a mut Names,
}

pub(super) fn parse(text: &str, words: &mut Names, lists: &mut Names) -> Result<Vec<Node>, String> {
    if text.trim().is_empty() || text.chars().count() > LONGEST_PHRASE {
        return Err(format!("a phrase must have 1 to {LONGEST_PHRASE} characters"));
    }
    let rest = text.chars().peekable();
    let alternatives = Parser { rest, words, lists }.alternatives(None);
    let nodes = alternatives.map_err(|fault| format!("in “{text}”, {fault}"))?;
    Ok(vec![Node::Choice(nodes)])
}

impl Parser<'_> {
    fn alternatives(&mut self, closer: Option<char>) -> Result<Vec<Vec<Node>>, String> {
        let (mut all, mut nodes) = (Vec::new(), Vec::new());
        loop {
            let next = self.rest.next();
            let Some(sign) = next.filter(|_| next != closer) else {
                all.push(nodes);
                return match closer {
                    Some(closer) if next.is_none() => Err(format!("a closing {closer} is missing")),
                    _ => Ok(all),
                };
            };
            match sign {
                '|' => all.push(std::mem::take(&mut nodes)),
                _ if sign.is_whitespace() => {}
                _ => nodes.push(self.node(sign)?),
            }
        }
    }

    fn node(&mut self, first: char) -> Result<Node, String> {
        Ok(match first {
            '(' => Node::Choice(self.alternatives(Some(')'))?),
            '[' => Node::Choice([self.alternatives(Some(']'))?, vec![Vec::new()]].concat()),
            ')' | ']' | '}' => return Err(format!("a {first} closes nothing")),
            '{' => {
                let name = self.until('}')?;
                let slot = SLOTS.iter().find(|(known, _)| *known == name);
                Node::Slot(slot.map(|(_, slot)| *slot).ok_or_else(|| {
                    let known = SLOTS.map(|(name, _)| format!("{{{name}}}")).join(", ");
                    format!("{{{name}}} is none of {known}")
                })?)
            }
            '<' => {
                let name = self.until('>')?;
                Node::List(self.lists.add(&name))
            }
            '\\' => match self.rest.next() {
                Some(sign) => self.word(sign),
                None => return Err("nothing follows the backslash".into()),
            },
            '^' => Node::Start,
            '$' => Node::End,
            '.' if self.rest.peek() == Some(&'.') => {
                while self.rest.next_if_eq(&'.').is_some() {}
                Node::Gap
            }
            _ => self.word(first),
        })
    }

    fn word(&mut self, first: char) -> Node {
        let mut word = String::from(first);
        if first.is_alphanumeric() {
            word.extend(std::iter::from_fn(|| self.rest.next_if(|c| c.is_alphanumeric())));
            word.extend(self.rest.next_if(|c| APOSTROPHES.contains(c)));
            // A hyphen within a word counts as a space, as it does in prose.
            self.rest.next_if_eq(&'-');
        }
        Node::Word(self.words.add(&word))
    }

    fn until(&mut self, closer: char) -> Result<String, String> {
        let name = std::iter::from_fn(|| self.rest.next_if(|c| *c != closer)).collect();
        let closed = self.rest.next().map(|_| name);
        closed.ok_or_else(|| format!("a closing {closer} is missing"))
    }
}
