//! The lines that may follow a fight's classic values.

use std::fmt;
use std::ops::RangeInclusive;

use super::phrases::{after, is, labelled, split_once};
use super::reader::Reader;
use super::value::{ANY, COUNTING, POSITIVE, number, quantity, totals, write_totals};
use super::{Clause, Event, Fault, Modifier, Role};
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
    /// A round is fought on the way out, in which only the player can be hurt.
    FleeTakesRound,
    NoLuck,
    KeepsWounds,
    /// The statistic or counter that stands in for the player's Skill.
    With(String),
    /// Only the weapons named by such rules can wound.
    Needs(String),
    Adjust {
        what: Adjustment,
        by: i32,
        when: Vec<Clause>,
    },
    On(Trigger, Event),
    /// The rules for every fight that ask for this do not count here.
    Immune(Clause),
    /// On offer between rounds while its condition holds. It takes no round.
    Choice {
        label: String,
        event: Event,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adjustment {
    /// Added to the player's rolls.
    Modifier,
    /// The damage of the player's blows.
    Deal,
    /// The damage of the foes' blows.
    Take,
    /// Added to the damage.
    DealExtra,
    TakeExtra,
    /// Multiplies the damage, after all else.
    DealTimes,
    TakeTimes,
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
    /// The player's dice show a total in this range.
    Roll(i32, i32),
    /// A foe's life falls to this or below.
    EnemyLife(i32),
    Win,
    Flee,
}

impl Adjustment {
    /// Longer keywords first, which is the order in which to look for them.
    pub(crate) const ALL: [Self; 7] = [
        Self::DealExtra,
        Self::TakeExtra,
        Self::DealTimes,
        Self::TakeTimes,
        Self::Modifier,
        Self::Deal,
        Self::Take,
    ];

    fn keyword(self) -> &'static str {
        ["modifier", "deal", "take", "deal extra", "take extra", "deal times", "take times"]
            [self as usize]
    }

    pub(crate) fn range(self) -> RangeInclusive<i32> {
        if matches!(self, Self::Modifier | Self::DealExtra | Self::TakeExtra) {
            ANY
        } else {
            COUNTING
        }
    }
}

impl FightRule {
    pub(crate) fn event(&self) -> Option<&Event> {
        if let Self::On(_, event) | Self::Choice { event, .. } = self { Some(event) } else { None }
    }

    /// Whether it is about particular foes, and so cannot hold for every fight.
    pub(crate) fn is_of_foes(&self) -> bool {
        matches!(self, Self::Skill(_) | Self::Foe { .. } | Self::Immune(_))
    }

    pub(super) fn parse(reader: &mut Reader, line: Line) -> Result<Self, Fault> {
        reader.extension("A further rule in a fight", line);
        let plain = [
            Self::Together,
            Self::FleeWithoutRoll,
            Self::FleeTakesRound,
            Self::NoLuck,
            Self::KeepsWounds,
        ];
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
        } else if let Some(name) = after(line, "fight with") {
            quantity(reader, Role::QuantityRolledAgainst, name).map(Self::With)
        } else if let Some(foe) = after(line, "foe") {
            Self::parse_foe(foe)
        } else if let Some((what, rest)) = adjustment {
            let Modifier { by, when } = Modifier::parse(reader, rest, what.range())?;
            Ok(Self::Adjust { what, by, when })
        } else if let Some(clause) = after(line, "immune to") {
            Clause::parse(reader, clause).map(Self::Immune)
        } else if let Some((label, event)) = labelled(line, "choice") {
            Ok(Self::Choice { label: label.text.into(), event: Event::parse(reader, event)? })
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
            totals(range, COUNTING).map(|(low, high)| Self::Roll(low, high))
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
            Self::With(name) => write!(f, "fight with {name}"),
            Self::Needs(weapon) => write!(f, "needs {weapon}"),
            Self::Adjust { what, by, when } => {
                write!(f, "{} {by}{}", what.keyword(), Clause::proviso(when))
            }
            Self::FleeTakesRound => f.write_str("flee takes a round"),
            Self::Immune(clause) => write!(f, "immune to {clause}"),
            Self::Choice { label, event } => write!(f, "choice {label}: {event}"),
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
