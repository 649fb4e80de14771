//! Numbers, dice, names of quantities and targets, as every file writes them.

use std::fmt;
use std::ops::RangeInclusive;

use super::reader::{Reader, split_once};
use super::{Fault, Role};
use crate::text::{Line, fold};

pub(crate) const LARGEST_NUMBER: i32 = 1_000_000_000;
pub(crate) const MOST_DICE: u32 = 100;
pub(super) const ANY: RangeInclusive<i32> = -LARGEST_NUMBER..=LARGEST_NUMBER;
pub(super) const COUNTING: RangeInclusive<i32> = 0..=LARGEST_NUMBER;
pub(super) const POSITIVE: RangeInclusive<i32> = 1..=LARGEST_NUMBER;
/// Word processors turn a hyphen into the other two.
pub(super) const MINUS_SIGNS: [char; 3] = ['-', '–', '−'];

/// A whole number, with blanks allowed after its sign.
pub(super) fn integer(text: &str) -> Option<i64> {
    let negated = text.strip_prefix(MINUS_SIGNS);
    let digits = negated.or(text.strip_prefix('+')).unwrap_or(text).trim_start();
    let is_number = !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit());
    let size = is_number.then(|| digits.parse().unwrap_or(i64::MAX))?;
    Some(if negated.is_some() { -size } else { size })
}

/// A whole number within `range`. `what` names it in the fault.
pub(super) fn number(at: Line, what: &str, range: RangeInclusive<i32>) -> Result<i32, Fault> {
    let Some(value) = integer(at.text) else {
        let message = match at.text {
            "" => format!("{what} is missing"),
            text => format!("{what} must be a whole number, not “{text}”"),
        };
        return Err(Fault::new(at, message, "Write it in digits, such as 3."));
    };
    i32::try_from(value).ok().filter(|value| range.contains(value)).ok_or_else(|| {
        let hint = format!("Use a number from {} to {}.", range.start(), range.end());
        Fault::new(at, format!("{what} cannot be {}", at.text), hint)
    })
}

pub(super) fn dice_count(at: Line) -> Result<u32, Fault> {
    number(at, "The number of dice", 0..=MOST_DICE as i32).map(i32::unsigned_abs)
}

/// `4` or `2-5`.
pub(super) fn totals(at: Line, range: RangeInclusive<i32>) -> Result<(i32, i32), Fault> {
    let ends = MINUS_SIGNS.into_iter().find_map(|dash| split_once(at, dash));
    let (low, high) = ends.unwrap_or((at, at));
    let low = number(low, "The roll", range.clone())?;
    Ok((low, number(high, "The roll", low..=*range.end())?))
}

pub(super) fn write_totals(low: i32, high: i32) -> String {
    if low == high { low.to_string() } else { format!("{low}-{high}") }
}

/// Some six-sided dice plus a number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Amount {
    pub dice: u32,
    pub plus: i32,
}

impl Amount {
    pub(crate) const fn fixed(plus: i32) -> Self {
        Self { dice: 0, plus }
    }

    /// Reads what a user typed into a field.
    pub(crate) fn from_text(text: &str) -> Option<Self> {
        Self::parse(crate::text::lines(text).next()?, ANY).ok()
    }

    pub(super) fn parse(at: Line, range: RangeInclusive<i32>) -> Result<Self, Fault> {
        let Some(d6) = at.text.to_ascii_lowercase().find("d6") else {
            let hint = "Write a whole number such as 3, or six-sided dice such as 1d6 or 2d6+1.";
            return match number(at, "The amount", range) {
                Err(fault) if integer(at.text).is_none() => {
                    Err(Fault { hint: hint.into(), ..fault })
                }
                other => other.map(Self::fixed),
            };
        };
        let (count, plus) = (at.part(0..d6), at.part(d6 + 2..at.text.len()));
        if plus.text.starts_with(|c: char| c.is_ascii_digit()) {
            return Err(Fault::new(at, "Only six-sided dice can be rolled", "Write 1d6 or 2d6+1."));
        }
        Ok(Self {
            dice: if count.text.is_empty() { 1 } else { dice_count(count)? },
            plus: if plus.text.is_empty() { 0 } else { number(plus, "What is added", ANY)? },
        })
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.dice, self.plus) {
            (0, plus) => write!(f, "{plus}"),
            (dice, 0) => write!(f, "{dice}d6"),
            (dice, plus) => write!(f, "{dice}d6{plus:+}"),
        }
    }
}

/// Whether a statistic, counter or reference can have this name without reading as syntax.
pub(crate) fn is_quantity_name(name: &str) -> bool {
    const KEYWORDS: &str = "always answer base die else fight find goto if item learn lose mark \
        marked not note on once picture restore roll test then try unmark wielding win";
    let first = name.split_whitespace().next().unwrap_or_default();
    first.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || c.is_whitespace() || "_'’".contains(c))
        && !KEYWORDS.split(' ').any(|keyword| keyword.eq_ignore_ascii_case(first))
}

pub(super) fn quantity(reader: &mut Reader, role: Role, at: Line) -> Result<String, Fault> {
    if is_quantity_name(at.text) {
        return Ok(reader.mention(role, at));
    }
    let message = match at.text {
        "" => "The name of a statistic is missing".to_owned(),
        text => format!("“{text}” cannot be the name of a statistic or counter"),
    };
    Err(Fault::new(at, message, "Use letters and digits, starting with a letter, such as Vigour."))
}

/// Where a link leads. No file name holds `<`, so the special targets never hide a scene.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Scene(String),
    Stay,
    Die,
    Win,
    /// The scene noted last.
    Back,
    /// The scene that the player has learned under this name.
    Reference(String),
}

impl Target {
    pub(crate) fn scene(&self) -> Option<&str> {
        if let Self::Scene(name) = self { Some(name) } else { None }
    }

    pub(crate) fn from_word(word: &str) -> Self {
        let Some(inner) = word.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')) else {
            return Self::Scene(word.to_owned());
        };
        match &*fold(inner) {
            "stay" => Self::Stay,
            "die" => Self::Die,
            "win" => Self::Win,
            "back" => Self::Back,
            _ => Self::Reference(inner.to_owned()),
        }
    }

    pub(super) fn parse(reader: &mut Reader, word: Line) -> Self {
        let target = Self::from_word(word.text);
        match target {
            Self::Scene(_) => drop(reader.mention(Role::Scene, word)),
            Self::Die => drop(reader.mention(Role::Death, word)),
            Self::Win => drop(reader.mention(Role::Victory, word)),
            Self::Back => drop(reader.mention(Role::Return, word)),
            Self::Reference(_) => {
                reader.mention(Role::ReferenceFollowed, word.part(1..word.text.len() - 1));
            }
            Self::Stay => {}
        }
        if target.scene().is_none() {
            reader.extension(&format!("The target {}", word.text), word);
        }
        target
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Scene(name) => f.write_str(name),
            Self::Stay => f.write_str("<stay>"),
            Self::Die => f.write_str("<die>"),
            Self::Win => f.write_str("<win>"),
            Self::Back => f.write_str("<back>"),
            Self::Reference(name) => write!(f, "<{name}>"),
        }
    }
}
