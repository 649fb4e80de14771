//! What must hold for a link to be offered or an event to happen.

use std::fmt;

use super::reader::{Reader, after};
use super::value::{ANY, number, quantity};
use super::{Fault, NOTHING, Role, is_quantity_name};
use crate::text::Line;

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
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operand {
    Number(i32),
    Quantity(String),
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
    pub(super) fn parse(reader: &mut Reader, at: Line) -> Result<Self, Fault> {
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
        let with = if is_quantity_name(right.text) {
            Operand::Quantity(reader.mention(Role::QuantityCompared, right))
        } else {
            Operand::Number(number(right, "What it is compared with", ANY)?)
        };
        Ok(Self::Compare { quantity, comparison, with })
    }

    /// Reads clauses joined by `&`.
    pub(super) fn parse_all(reader: &mut Reader, at: Line) -> Result<Vec<Self>, Fault> {
        let parts = reader.vocabulary.split(at, '&');
        parts.into_iter().map(|part| Self::parse(reader, part)).collect()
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
        }
    }
}
