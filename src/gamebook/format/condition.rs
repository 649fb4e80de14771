//! What must hold for a link to be offered or an event to happen.

use std::fmt;
use std::ops::RangeInclusive;

use super::phrases::after;
use super::reader::Reader;
use super::value::{ANY, names_quantity, number, quantity};
use super::{Fault, NOTHING, Role, Vocabulary};
use crate::text::{Line, lines, words};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Condition {
    /// Holds only until it has been used.
    pub once: bool,
    /// All must hold.
    pub clauses: Vec<Clause>,
}

impl Condition {
    pub(crate) fn is_always(&self) -> bool {
        !self.once && self.clauses.is_empty()
    }
}

impl From<Clause> for Condition {
    fn from(clause: Clause) -> Self {
        Self { once: false, clauses: vec![clause] }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Clause {
    Item {
        name: String,
        carried: bool,
    },
    Mark {
        word: String,
        set: bool,
    },
    /// The weapon that the player fights with; `!` for none.
    Wielding {
        name: String,
        held: bool,
    },
    Compare {
        quantity: String,
        comparison: Comparison,
        with: Operand,
    },
    /// Within that scene, it asks about an earlier visit.
    Visited {
        scene: String,
        has: bool,
    },
    /// At least one of two or more, none of which is itself an `Any`.
    Any(Vec<Clause>),
}

/// A number that is added to a roll while all the clauses hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Modifier {
    pub by: i32,
    pub when: Vec<Clause>,
}

impl Modifier {
    /// Reads `-2` or `-2 if not item Lamp`.
    pub(super) fn parse(
        reader: &mut Reader,
        at: Line,
        range: RangeInclusive<i32>,
    ) -> Result<Self, Fault> {
        let parts = at.text.to_ascii_lowercase().find("if").map(|word| at.cut(word, 2));
        let by = number(parts.map_or(at, |(by, _)| by), "The amount", range)?;
        let when = parts.map(|(_, when)| Clause::parse_all(reader, when)).transpose()?;
        Ok(Self { by, when: when.unwrap_or_default() })
    }
}

impl fmt::Display for Modifier {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "modifier {}{}", self.by, Clause::proviso(&self.when))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operand {
    Number(i32),
    Quantity(String),
    /// A statistic's initial value, or a sort's limit.
    Base(String),
}

impl Operand {
    /// Reads what a user typed into a field.
    pub(crate) fn from_text(text: &str) -> Option<Self> {
        Self::parse(&mut Reader::new(&Vocabulary::default()), lines(text).next()?).ok()
    }

    pub(super) fn is_name(at: Line) -> bool {
        names_quantity(after(at, "base").unwrap_or(at).text)
    }

    pub(super) fn parse(reader: &mut Reader, at: Line) -> Result<Self, Fault> {
        match after(at, "base") {
            _ if !Self::is_name(at) => {
                number(at, "What it is compared with", ANY).map(Self::Number)
            }
            Some(name) => quantity(reader, Role::QuantityWithBase, name).map(Self::Base),
            None => quantity(reader, Role::QuantityCompared, at).map(Self::Quantity),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    AtMost,
    AtLeast,
    Below,
    Above,
    Exactly,
}

impl Comparison {
    /// Longer signs first, which is the order in which to look for them.
    pub(crate) const ALL: [Self; 5] =
        [Self::AtMost, Self::AtLeast, Self::Below, Self::Above, Self::Exactly];

    pub(crate) fn sign(self) -> &'static str {
        ["<=", ">=", "<", ">", "="][self as usize]
    }

    pub(crate) fn words(self) -> &'static str {
        ["is at most", "is at least", "is below", "is above", "is exactly"][self as usize]
    }

    pub(crate) fn holds(self, left: i32, right: i32) -> bool {
        match self {
            Self::AtMost => left <= right,
            Self::AtLeast => left >= right,
            Self::Below => left < right,
            Self::Above => left > right,
            Self::Exactly => left == right,
        }
    }
}

impl Clause {
    /// Compares a quantity with a number.
    pub(crate) fn compare(quantity: &str, comparison: Comparison, with: i32) -> Self {
        Self::Compare { quantity: quantity.into(), comparison, with: Operand::Number(with) }
    }

    pub(crate) fn item(name: &str) -> Self {
        Self::Item { name: name.into(), carried: true }
    }

    pub(crate) fn marked(word: &str) -> Self {
        Self::Mark { word: word.into(), set: true }
    }

    /// Holds when any of them does.
    pub(crate) fn any(mut all: Vec<Self>) -> Self {
        if all.len() == 1 { all.remove(0) } else { Self::Any(all) }
    }

    /// The clauses that all hold just when this does not.
    pub(crate) fn denied(&self) -> Vec<Self> {
        let mut clause = self.clone();
        match &mut clause {
            Self::Any(all) => return all.iter().flat_map(Self::denied).collect(),
            Self::Item { carried: holds, .. }
            | Self::Mark { set: holds, .. }
            | Self::Visited { has: holds, .. }
            | Self::Wielding { held: holds, .. } => *holds = !*holds,
            Self::Compare { comparison: Comparison::Exactly, quantity, with } => {
                let side = |comparison| Self::Compare {
                    quantity: quantity.clone(),
                    comparison,
                    with: with.clone(),
                };
                return vec![Self::Any([Comparison::Below, Comparison::Above].map(side).into())];
            }
            Self::Compare { comparison, .. } => {
                *comparison = match comparison {
                    Comparison::AtMost => Comparison::Above,
                    Comparison::AtLeast => Comparison::Below,
                    Comparison::Below => Comparison::AtLeast,
                    Comparison::Above | Comparison::Exactly => Comparison::AtMost,
                }
            }
        }
        vec![clause]
    }

    pub(super) fn parse(reader: &mut Reader, at: Line) -> Result<Self, Fault> {
        let parts = reader.vocabulary.split(at, '|');
        if parts.len() == 1 {
            return Self::parse_one(reader, at);
        }
        let any = reader.attempt(|reader| {
            reader.extension("“|” between conditions", at);
            parts.into_iter().map(|part| Self::parse_one(reader, part)).collect()
        });
        // A codeword may have the sign in it.
        let is_codeword = after(after(at, "not").unwrap_or(at), "marked").is_some();
        any.map(Self::Any)
            .or_else(|fault| if is_codeword { Self::parse_one(reader, at) } else { Err(fault) })
    }

    fn parse_one(reader: &mut Reader, at: Line) -> Result<Self, Fault> {
        let negated = after(at, "not");
        let (rest, positive) = (negated.unwrap_or(at), negated.is_none());
        if let Some(name) = after(rest, "item") {
            if !positive {
                reader.extension("“not item”", at);
            }
            return Ok(Self::Item {
                name: reader.name(Role::ItemTested, at, name)?,
                carried: positive,
            });
        }
        if let Some(word) = after(rest, "marked") {
            reader.extension("“marked”", at);
            return Ok(Self::Mark {
                word: reader.name(Role::MarkTested, at, word)?,
                set: positive,
            });
        }
        if let Some(name) = after(rest, "wielding") {
            reader.extension("“wielding”", at);
            let name = match name.text {
                NOTHING => NOTHING.to_owned(),
                _ => reader.name(Role::ItemTested, at, name)?,
            };
            return Ok(Self::Wielding { name, held: positive });
        }
        let sign = Comparison::ALL.into_iter().find_map(|c| Some((c, at.text.find(c.sign())?)));
        if let Some(scene) =
            after(rest, "visited").filter(|own| sign.is_none() && words(*own).count() == 1)
        {
            reader.extension("“visited”", at);
            return Ok(Self::Visited {
                scene: reader.mention(Role::SceneRecalled, scene),
                has: positive,
            });
        }
        let Some((comparison, position)) = sign else {
            let message = match at.text {
                "" => "A condition is missing".to_owned(),
                text => format!("“{text}” is not a condition"),
            };
            let hint = "Conditions look like “item Brass Key”, “marked Ember” or “gold >= 5”. \
                An item with & in its name must be declared first.";
            return Err(Fault::new(at, message, hint));
        };
        reader.extension("A comparison", at);
        let (left, right) = at.cut(position, comparison.sign().len());
        let quantity = quantity(reader, Role::QuantityCompared, left)?;
        Ok(Self::Compare { quantity, comparison, with: Operand::parse(reader, right)? })
    }

    /// Reads clauses joined by `&`.
    pub(super) fn parse_all(reader: &mut Reader, at: Line) -> Result<Vec<Self>, Fault> {
        let parts = reader.vocabulary.split(at, '&');
        parts.into_iter().map(|part| Self::parse(reader, part)).collect()
    }

    /// Itself, or its alternatives.
    pub(crate) fn alternatives(&self) -> &[Self] {
        if let Self::Any(all) = self { all } else { std::slice::from_ref(self) }
    }

    /// " if …", or nothing.
    pub(super) fn proviso(clauses: &[Self]) -> String {
        if clauses.is_empty() { String::new() } else { format!(" if {}", Self::join(clauses)) }
    }

    pub(super) fn join(clauses: &[Self]) -> String {
        clauses.iter().map(Self::to_string).collect::<Vec<_>>().join(" & ")
    }
}

impl fmt::Display for Clause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let not = |positive: &bool| if *positive { "" } else { "not " };
        match self {
            Self::Item { name, carried } => write!(f, "{}item {name}", not(carried)),
            Self::Mark { word, set } => write!(f, "{}marked {word}", not(set)),
            Self::Wielding { name, held } => write!(f, "{}wielding {name}", not(held)),
            Self::Visited { scene, has } => write!(f, "{}visited {scene}", not(has)),
            Self::Any(all) => {
                f.write_str(&all.iter().map(Self::to_string).collect::<Vec<_>>().join(" | "))
            }
            Self::Compare { quantity, comparison, with } => {
                write!(f, "{quantity} {} {with}", comparison.sign())
            }
        }
    }
}

impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Quantity(name) => f.write_str(name),
            Self::Base(name) => write!(f, "base {name}"),
        }
    }
}
