//! An amount left to chance, as authors write it: `7`, `3-8`, `d12` or `2d6+1`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer};

use crate::play::Luck;

const MOST_DICE: i64 = 100;
const LARGEST: i64 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Roll {
    /// Evenly from the first to the second, which is no smaller. They may be equal.
    Between(i64, i64),
    Dice {
        count: i64,
        sides: i64,
        bonus: i64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotARoll {
    #[error("Write a number such as 7, a range such as 3-8, or dice such as 2d6+1.")]
    Unreadable,
    #[error("Roll from 1 to {MOST_DICE} dice, each with at least one side.")]
    OddDice,
    #[error("Keep each number within a million.")]
    TooLarge,
    #[error("Write the smaller number first, as in 3-8.")]
    Backwards,
}

impl Default for Roll {
    fn default() -> Self {
        Self::exactly(0)
    }
}

impl Roll {
    pub(crate) const fn exactly(number: i64) -> Self {
        Self::Between(number, number)
    }

    /// A fixed amount uses up no luck.
    pub fn roll(self, luck: &mut Luck) -> i64 {
        match self {
            Self::Between(least, most) if least == most => least,
            Self::Between(least, most) => luck.between(least, most),
            Self::Dice { count, sides, .. } => {
                (0..count).map(|_| luck.die(sides) - 1).sum::<i64>() + self.least()
            }
        }
    }

    pub fn least(self) -> i64 {
        match self {
            Self::Between(least, _) => least,
            Self::Dice { count, bonus, .. } => count + bonus,
        }
    }

    pub fn most(self) -> i64 {
        match self {
            Self::Between(_, most) => most,
            Self::Dice { count, sides, .. } => self.least() + count * (sides - 1),
        }
    }

    pub(crate) fn mean(self) -> f64 {
        (self.least() + self.most()) as f64 / 2.0
    }

    /// For players: `7`, or `3 to 13`.
    pub fn describe(self) -> String {
        match (self.least(), self.most()) {
            (least, most) if least == most => least.to_string(),
            (least, most) => format!("{least} to {most}"),
        }
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Between(least, most) if least == most => write!(f, "{least}"),
            Self::Between(least, most) => write!(f, "{least}-{most}"),
            Self::Dice { count, sides, bonus } => match bonus {
                0 => write!(f, "{count}d{sides}"),
                _ => write!(f, "{count}d{sides}{bonus:+}"),
            },
        }
    }
}

fn number(text: &str) -> Result<i64, NotARoll> {
    let text = text.trim();
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text).trim_start();
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(NotARoll::Unreadable);
    }
    let size = digits.parse().ok().filter(|&size: &i64| size <= LARGEST);
    let sign = if text.starts_with('-') { -1 } else { 1 };
    Ok(sign * size.ok_or(NotARoll::TooLarge)?)
}

fn dice(count: &str, rest: &str) -> Result<Roll, NotARoll> {
    let count = if count.is_empty() { 1 } else { number(count)? };
    let (sides, bonus) = match rest.find(['+', '-']).map(|sign| rest.split_at(sign)) {
        Some((sides, bonus)) => (number(sides)?, number(bonus)?),
        None => (number(rest)?, 0),
    };
    let roll = Roll::Dice { count, sides, bonus };
    let is_rollable = (1..=MOST_DICE).contains(&count) && sides >= 1;
    is_rollable.then_some(roll).ok_or(NotARoll::OddDice)
}

impl FromStr for Roll {
    type Err = NotARoll;

    fn from_str(text: &str) -> Result<Self, NotARoll> {
        let text = text.trim().to_lowercase().replace(['–', '−'], "-");
        if let Some((count, rest)) = text.split_once('d') {
            return dice(count, rest);
        }
        // A dash at the very start is a minus sign.
        let Some((dash, _)) = text.match_indices('-').find(|&(at, _)| at > 0) else {
            return number(&text).map(Self::exactly);
        };
        match (number(&text[..dash])?, number(&text[dash + 1..])?) {
            (least, most) if least <= most => Ok(Self::Between(least, most)),
            _ => Err(NotARoll::Backwards),
        }
    }
}

/// Dice that cannot be read are a problem of their own, and roll 0 meanwhile.
impl<'de> Deserialize<'de> for Roll {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Ok(String::deserialize(from)?.parse().unwrap_or_default())
    }
}
