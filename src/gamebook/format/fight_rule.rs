//! The lines that may follow a fight's classic values.

use std::fmt;

use super::reader::{Reader, after, is, split_once};
use super::value::{ANY, COUNTING, POSITIVE, number, totals, write_totals};
use super::{Clause, Event, Fault, Role};
use crate::text::Line;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FightRule {
    /// The first foe's Skill. It makes the rounds opposed rolls.
    Skill(i32),
    /// A further foe. Without a Skill of its own it has the first one's.
    Foe {
        name: String,
        skill: Option<i32>,
        life: i32,
    },
    Together,
    FleeAfter(i32),
    FleeWithoutRoll,
    NoLuck,
    KeepsWounds,
    /// Only the weapons named by such rules can wound.
    Needs(String),
    Adjust {
        what: Adjustment,
        by: i32,
        when: Vec<Clause>,
    },
    On(Trigger, Event),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adjustment {
    /// Added to the player's rolls.
    Modifier,
    /// The damage of the player's blows.
    Deal,
    /// The damage of the foes' blows.
    Take,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    /// The fight is still on after this many rounds.
    Round(i32),
    EveryRound,
    /// The player is wounded.
    Wound,
    /// The player wounds a foe.
    Hit,
    /// The player's two dice show a total in this range.
    Roll(i32, i32),
    /// A foe's life falls to this or below.
    EnemyLife(i32),
    Win,
    Flee,
}

impl Adjustment {
    pub(crate) const ALL: [Self; 3] = [Self::Modifier, Self::Deal, Self::Take];

    fn keyword(self) -> &'static str {
        ["modifier", "deal", "take"][self as usize]
    }
}

impl FightRule {
    pub(super) fn parse(reader: &mut Reader, line: Line) -> Result<Self, Fault> {
        reader.extension("A further rule in a fight", line);
        let plain = [Self::Together, Self::FleeWithoutRoll, Self::NoLuck, Self::KeepsWounds];
        let adjustment =
            Adjustment::ALL.into_iter().find_map(|a| Some((a, after(line, a.keyword())?)));
        if let Some(rule) = plain.into_iter().find(|rule| is(line, &rule.to_string())) {
            Ok(rule)
        } else if let Some(skill) = after(line, "skill") {
            number(skill, "The enemy's Skill", COUNTING).map(Self::Skill)
        } else if let Some(rounds) = after(line, "flee after") {
            number(rounds, "The number of rounds", COUNTING).map(Self::FleeAfter)
        } else if let Some(weapon) = after(line, "needs") {
            reader.name(Role::ItemTested, line, weapon).map(Self::Needs)
        } else if let Some(foe) = after(line, "foe") {
            Self::parse_foe(foe)
        } else if let Some((what, rest)) = adjustment {
            let parts = rest.text.to_ascii_lowercase().find("if").map(|at| rest.cut(at, 2));
            let range = if what == Adjustment::Modifier { ANY } else { COUNTING };
            let by = number(parts.map_or(rest, |(by, _)| by), "The amount", range)?;
            let when = parts.map(|(_, when)| Clause::parse_all(reader, when)).transpose()?;
            Ok(Self::Adjust { what, by, when: when.unwrap_or_default() })
        } else if let Some((trigger, event)) =
            after(line, "on").and_then(|rest| split_once(rest, ':'))
        {
            Ok(Self::On(Trigger::parse(trigger)?, Event::parse(reader, event)?))
        } else {
            let hint = "After the flight damage only rules such as “skill 7”, “flee after 2”, \
                “modifier -1” or “on round 3: goto 44” may follow.";
            Err(Fault::new(line, format!("“{}” is not a rule of a fight", line.text), hint))
        }
    }

    fn parse_foe(at: Line) -> Result<Self, Fault> {
        let fault = || {
            let hint = "Write it as “foe Second Bat: skill 6, life 4”.";
            Fault::new(at, "A foe needs a name and its life", hint)
        };
        let (name, figures) = at.cut(at.text.rfind(':').filter(|&at| at > 0).ok_or_else(fault)?, 1);
        let (skill, life) = match split_once(figures, ',') {
            Some((skill, life)) => (Some(after(skill, "skill").ok_or_else(fault)?), life),
            None => (None, figures),
        };
        Ok(Self::Foe {
            name: name.text.to_owned(),
            skill: skill.map(|skill| number(skill, "The foe's Skill", COUNTING)).transpose()?,
            life: number(after(life, "life").ok_or_else(fault)?, "The foe's life", POSITIVE)?,
        })
    }
}

impl Trigger {
    fn parse(at: Line) -> Result<Self, Fault> {
        let plain = [Self::EveryRound, Self::Wound, Self::Hit, Self::Win, Self::Flee];
        if let Some(trigger) = plain.into_iter().find(|trigger| is(at, &trigger.to_string())) {
            Ok(trigger)
        } else if let Some(round) = after(at, "round") {
            number(round, "The round", POSITIVE).map(Self::Round)
        } else if let Some(life) = after(at, "enemy life") {
            number(life, "The enemy's life", COUNTING).map(Self::EnemyLife)
        } else if let Some(range) = after(at, "roll") {
            totals(range, 2..=12).map(|(low, high)| Self::Roll(low, high))
        } else {
            let hint = "Use “round 3”, “every round”, “wound”, “hit”, “roll 2-3”, “enemy life 4”, \
                “win” or “flee”.";
            Err(Fault::new(
                at,
                format!("“{}” is not something that happens in a fight", at.text),
                hint,
            ))
        }
    }
}

impl fmt::Display for FightRule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Skill(skill) => write!(f, "skill {skill}"),
            Self::Foe { name, skill: Some(skill), life } => {
                write!(f, "foe {name}: skill {skill}, life {life}")
            }
            Self::Foe { name, skill: None, life } => write!(f, "foe {name}: life {life}"),
            Self::Together => f.write_str("together"),
            Self::FleeAfter(rounds) => write!(f, "flee after {rounds}"),
            Self::FleeWithoutRoll => f.write_str("flee without a roll"),
            Self::NoLuck => f.write_str("no luck"),
            Self::KeepsWounds => f.write_str("keeps wounds"),
            Self::Needs(weapon) => write!(f, "needs {weapon}"),
            Self::Adjust { what, by, when } => {
                write!(f, "{} {by}", what.keyword())?;
                if when.is_empty() { Ok(()) } else { write!(f, " if {}", Clause::join(when)) }
            }
            Self::On(trigger, event) => write!(f, "on {trigger}: {event}"),
        }
    }
}

impl fmt::Display for Trigger {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Round(round) => write!(f, "round {round}"),
            Self::EveryRound => f.write_str("every round"),
            Self::Wound => f.write_str("wound"),
            Self::Hit => f.write_str("hit"),
            Self::Roll(low, high) => write!(f, "roll {}", write_totals(*low, *high)),
            Self::EnemyLife(life) => write!(f, "enemy life {life}"),
            Self::Win => f.write_str("win"),
            Self::Flee => f.write_str("flee"),
        }
    }
}
