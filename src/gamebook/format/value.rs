//! Numbers, dice, names of quantities and targets, as every file writes them.

use std::fmt;
use std::ops::RangeInclusive;

use super::phrases::split_once;
use super::reader::Reader;
use super::{Fault, Role};
use crate::play::{Die, Throw};
use crate::text::{Line, fold};

pub(crate) const LARGEST_NUMBER: i32 = 1_000_000_000;
pub(crate) const MOST_DICE: u32 = 100;
/// The most that any dice can show.
pub(crate) const HIGHEST_TOTAL: i32 = MOST_DICE as i32 * Die::MOST_SIDES as i32;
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

/// Dice such as `2d6`, `d20` or `1d0-9` at the start of the text, and what follows them.
pub(super) fn leading_dice(at: Line<'_>) -> Result<Option<(Throw, Line<'_>)>, Fault> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let is_die = |(letter, _): &(usize, &str)| digits(&at.text[letter + 1..]) > 0;
    let Some((letter, _)) = at.text.match_indices(['d', 'D']).find(is_die) else {
        return Ok(None);
    };
    let (count, after) = (at.part(0..letter), &at.text[letter + 1..]);
    let (sides, rest) = after.split_at(digits(after));
    let nine = rest.strip_prefix(MINUS_SIGNS).and_then(|rest| rest.strip_prefix('9'));
    let (die, rest) = match nine.filter(|rest| sides == "0" && digits(rest) == 0) {
        Some(rest) => (Some(Die::DIGIT), rest),
        None => (sides.parse().ok().and_then(Die::with_sides), rest),
    };
    let die = die.ok_or_else(|| {
        let hint = "Write 2d6+1 or 1d20, or 1d0-9 for a number from 0 to 9.";
        Fault::new(at, format!("A die has 2 to {} sides", Die::MOST_SIDES), hint)
    })?;
    let count = if count.text.is_empty() { 1 } else { dice_count(count)? };
    Ok(Some((die.times(count), at.part(at.text.len() - rest.len()..at.text.len()))))
}

/// Dice alone. A bare number counts six-sided ones.
pub(super) fn throw(at: Line) -> Result<Throw, Fault> {
    match leading_dice(at)? {
        Some((dice, rest)) if rest.text.is_empty() => Ok(dice),
        Some(_) => {
            let hint = "Put a line such as “modifier 2” after the link's description.";
            Err(Fault::new(at, "Nothing can be added to the dice here", hint))
        }
        None => dice_count(at).map(Throw::six),
    }
}

pub(super) fn write_throw(dice: Throw) -> String {
    if dice.die == Die::SIX { dice.count.to_string() } else { dice.to_string() }
}

/// Some dice plus a number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Amount {
    pub dice: u32,
    pub die: Die,
    pub plus: i32,
}

impl Amount {
    pub(crate) const fn fixed(plus: i32) -> Self {
        Self::rolled(Throw::six(0), plus)
    }

    pub(crate) const fn rolled(dice: Throw, plus: i32) -> Self {
        let die = if dice.count == 0 { Die::SIX } else { dice.die };
        Self { dice: dice.count, die, plus }
    }

    pub(crate) fn throw(self) -> Throw {
        self.die.times(self.dice)
    }

    pub(crate) fn least(self) -> i32 {
        self.throw().least().saturating_add(self.plus)
    }

    pub(crate) fn most(self) -> i32 {
        self.throw().most().saturating_add(self.plus)
    }

    /// Reads what a user typed into a field.
    pub(crate) fn from_text(text: &str) -> Option<Self> {
        Self::parse(crate::text::lines(text).next()?, ANY).ok()
    }

    pub(super) fn parse(at: Line, range: RangeInclusive<i32>) -> Result<Self, Fault> {
        let Some((dice, plus)) = leading_dice(at)? else {
            let hint = "Write a whole number such as 3, or dice such as 1d6 or 2d6+1.";
            return match number(at, "The amount", range) {
                Err(fault) if integer(at.text).is_none() => {
                    Err(Fault { hint: hint.into(), ..fault })
                }
                other => other.map(Self::fixed),
            };
        };
        let plus = if plus.text.is_empty() { 0 } else { number(plus, "What is added", ANY)? };
        Ok(Self::rolled(dice, plus))
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.dice, self.plus) {
            (0, plus) => write!(f, "{plus}"),
            (_, 0) => self.throw().fmt(f),
            (_, plus) => write!(f, "{}{plus:+}", self.throw()),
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

// The quantities that the engine keeps. A book's own of the same name comes first.
pub(crate) const ITEM_COUNT: &str = "items";
/// What an event last rolled.
pub(crate) const ROLL: &str = "roll";
/// The round being fought, from 1.
pub(crate) const ROUND: &str = "round";
/// In how many of the fight's rounds the player has been wounded.
pub(crate) const WOUNDS: &str = "wounds";
/// How many foes stand.
pub(crate) const FOES: &str = "foes";
/// The life of the first foe that stands.
pub(crate) const FOE: &str = "foe";

/// Whether a rule can read this as the name of a quantity.
pub(crate) fn names_quantity(name: &str) -> bool {
    is_quantity_name(name) || name.eq_ignore_ascii_case(ROLL)
}

pub(super) fn quantity(reader: &mut Reader, role: Role, at: Line) -> Result<String, Fault> {
    if role == Role::QuantityCompared && reader.vocabulary.counts(at.text) {
        return Ok(reader.mention(Role::ItemTested, at));
    }
    if is_quantity_name(at.text) || (role != Role::QuantityDeclared && names_quantity(at.text)) {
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
    /// The scene whose number this counter holds.
    Counted(String),
}

impl Target {
    pub(crate) fn scene(&self) -> Option<&str> {
        if let Self::Scene(name) = self { Some(name) } else { None }
    }

    /// As it is written where a plain 0 means no scene at all.
    pub(crate) fn beside_zero(&self) -> String {
        if self.scene() == Some("0") { "<0>".into() } else { self.to_string() }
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
            "0" => Self::Scene(inner.to_owned()),
            _ => match inner.strip_prefix('#').filter(|name| is_quantity_name(name)) {
                Some(counter) => Self::Counted(counter.to_owned()),
                None => Self::Reference(inner.to_owned()),
            },
        }
    }

    pub(super) fn parse(reader: &mut Reader, word: Line) -> Self {
        let target = Self::from_word(word.text);
        match target {
            Self::Scene(ref name) => drop(reader.mention(Role::Scene, Line { text: name, ..word })),
            Self::Counted(_) => {
                drop(reader.mention(Role::QuantityFollowed, word.part(2..word.text.len() - 1)))
            }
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
            Self::Counted(name) => write!(f, "<#{name}>"),
        }
    }
}
