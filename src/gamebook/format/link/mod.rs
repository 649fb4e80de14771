//! `.lnk` files: the choices that a scene offers.

mod read;

use std::fmt;

use super::value::write_totals;
use super::{Clause, Condition, Entry, Event, Format, Parsed, Target, Vocabulary};
use crate::text::{Piece, lines};

pub type Links = Vec<Entry<Link>>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// `else`: offered when the link before it is not. It then has no condition.
    pub otherwise: bool,
    pub condition: Condition,
    pub trial: Trial,
    /// As many as the trial has outcomes.
    pub targets: Vec<Target>,
    pub description: Option<String>,
    pub effects: Vec<Effect>,
}

/// What settles the target once the link is picked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trial {
    None,
    /// `try` succeeds on a tie and names success first; `test` fails on one and names it second.
    Test {
        printed: bool,
        quantity: String,
        dice: u32,
        cost: i32,
    },
    Roll {
        dice: u32,
    },
    Answer(String),
    Fight,
}

/// An event that happens on the way, for some outcomes of a link.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Effect {
    pub on: Outcome,
    pub event: Event,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Any,
    Success,
    Failure,
    Totals(i32, i32),
}

impl Trial {
    pub(crate) fn outcomes(&self) -> usize {
        match self {
            Self::None | Self::Answer(_) => 1,
            Self::Test { .. } => 2,
            Self::Roll { dice } => 5 * *dice as usize + 1,
            Self::Fight => 0,
        }
    }

    /// The outcome that leads to the target at `index`.
    pub(crate) fn outcome(&self, index: usize) -> Outcome {
        match self {
            Self::Test { printed, .. } if *printed == (index == 0) => Outcome::Success,
            Self::Test { .. } => Outcome::Failure,
            Self::Roll { dice } => {
                let total = *dice as i32 + index as i32;
                Outcome::Totals(total, total)
            }
            _ => Outcome::Any,
        }
    }
}

impl Outcome {
    pub(crate) fn covers(self, other: Self) -> bool {
        match (self, other) {
            (Self::Totals(low, high), Self::Totals(from, to)) => low <= from && to <= high,
            _ => self == Self::Any || self == other,
        }
    }
}

impl Link {
    /// What a link with no description is offered as.
    pub(crate) const CONTINUE: &str = "Continue";

    pub fn always(target: Target) -> Self {
        Self {
            otherwise: false,
            condition: Condition::default(),
            trial: Trial::None,
            targets: vec![target],
            description: Some(Self::CONTINUE.into()),
            effects: Vec::new(),
        }
    }

    pub fn fight() -> Self {
        Self {
            trial: Trial::Fight,
            targets: Vec::new(),
            description: None,
            ..Self::always(Target::Stay)
        }
    }

    pub fn label(&self) -> &str {
        self.description.as_deref().unwrap_or(Self::CONTINUE)
    }

    /// Changes the trial, keeping the targets and effects that still make sense.
    pub fn set_trial(&mut self, trial: Trial) {
        let old = std::mem::take(&mut self.targets);
        let count = trial.outcomes();
        self.targets = (0..count).filter_map(|i| old.get(i * old.len() / count).cloned()).collect();
        if let (Trial::Test { printed: was, .. }, Trial::Test { printed, .. }) =
            (&self.trial, &trial)
            && was != printed
        {
            self.targets.reverse();
        }
        let possible = |on: Outcome| (0..count).filter(|&i| on.covers(trial.outcome(i))).count();
        for effect in &mut self.effects {
            let wanted =
                if let Outcome::Totals(low, high) = effect.on { high - low + 1 } else { 1 };
            if possible(effect.on) < wanted.unsigned_abs() as usize {
                effect.on = Outcome::Any;
            }
        }
        self.trial = trial;
    }

    fn head(&self) -> String {
        let mut parts = Vec::new();
        parts.extend(self.otherwise.then(|| "else".to_owned()));
        parts.extend(self.condition.once.then(|| "once".to_owned()));
        parts.extend(self.condition.clauses.iter().map(Clause::to_string));
        if parts.is_empty() || self.trial != Trial::None {
            parts.push(self.trial.to_string());
        }
        parts.join(" & ")
    }

    fn pieces(&self) -> Vec<Piece> {
        let mut pieces = vec![Piece::line(self.head())];
        let target = |(index, target)| {
            if index == 0 { Piece::further_line(target) } else { Piece::word(target) }
        };
        pieces.extend(self.targets.iter().enumerate().map(target));
        pieces.extend(self.description.iter().map(Piece::further_line));
        pieces.extend(self.effects.iter().map(Piece::further_line));
        pieces
    }
}

impl Entry<Link> {
    /// Whether this is no link at all, but effects that do not parse.
    pub(crate) fn is_broken_effect(&self) -> bool {
        matches!(self, Self::Broken(text) if lines(text).next().is_some_and(read::is_effect))
    }

    /// How many of the file's spans are this entry's: its condition, each target, its
    /// description and each effect.
    pub(crate) fn piece_count(&self) -> usize {
        self.good().map_or(1, |link| {
            1 + link.targets.len() + usize::from(link.description.is_some()) + link.effects.len()
        })
    }
}

impl Format for Links {
    fn read(text: &str, vocabulary: &Vocabulary) -> Parsed<Self> {
        read::links(text, vocabulary)
    }

    fn pieces(&self) -> Vec<Piece> {
        let pieces = |entry: &Entry<Link>| match entry {
            Entry::Good(link) => link.pieces(),
            Entry::Broken(text) => vec![Piece::line(text)],
        };
        self.iter().flat_map(pieces).collect()
    }

    fn make_explicit(&mut self) {
        for entry in self {
            if let Entry::Good(link) = entry
                && link.trial != Trial::Fight
            {
                link.description.get_or_insert_with(|| Link::CONTINUE.into());
            }
        }
    }
}

impl fmt::Display for Trial {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::None => f.write_str("always"),
            Self::Test { printed, quantity, dice, cost } => {
                write!(f, "{} {quantity} {dice}", if *printed { "try" } else { "test" })?;
                if *cost == 0 { Ok(()) } else { write!(f, " costs {cost}") }
            }
            Self::Roll { dice: 1 } => f.write_str("roll"),
            Self::Roll { dice } => write!(f, "roll {dice}"),
            Self::Answer(text) => write!(f, "answer {text}"),
            Self::Fight => f.write_str("fight"),
        }
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.on {
            Outcome::Any => f.write_str("then ")?,
            Outcome::Success => f.write_str("on success: ")?,
            Outcome::Failure => f.write_str("on failure: ")?,
            Outcome::Totals(low, high) => write!(f, "on {}: ", write_totals(low, high))?,
        }
        self.event.fmt(f)
    }
}

/// Whether a test succeeds. A printed one succeeds on a tie, and a classic one does not.
pub(crate) fn passes(printed: bool, total: i32, value: i32) -> bool {
    if printed { total <= value } else { total < value }
}
