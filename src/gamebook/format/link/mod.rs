//! `.lnk` files: the choices that a scene offers.

mod read;

use std::borrow::Cow;
use std::fmt;
use std::ops::RangeInclusive;

use super::value::{write_throw, write_totals};
use super::{
    Action, Amount, Change, Clause, Comparison, Condition, Entry, Event, Format, Modifier, Operand,
    Parsed, Target, Vocabulary,
};
use crate::play::Throw;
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
    /// Added to the dice of a test or a roll.
    pub modifiers: Vec<Modifier>,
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
        dice: Throw,
        cost: i32,
    },
    Roll {
        dice: Throw,
        /// The totals that lead to each target, rising with no gaps. With none, each total has one.
        bands: Vec<(i32, i32)>,
    },
    /// A line of a price list. It has no target or description, and the player stays.
    Trade {
        item: String,
        price: i32,
        sells: bool,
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
    pub(crate) fn roll(dice: Throw) -> Self {
        Self::Roll { dice, bands: Vec::new() }
    }

    pub(crate) fn dice(&self) -> Option<Throw> {
        if let Self::Test { dice, .. } | Self::Roll { dice, .. } = self {
            Some(*dice)
        } else {
            None
        }
    }

    /// The totals that a roll tells apart. One beyond them counts as the nearest.
    pub(crate) fn totals(&self) -> RangeInclusive<i32> {
        match self {
            Self::Roll { dice, bands } => {
                bands.first().map_or(dice.least(), |band| band.0)
                    ..=bands.last().map_or(dice.most(), |band| band.1)
            }
            _ => RangeInclusive::new(1, 0),
        }
    }

    pub(crate) fn outcomes(&self) -> usize {
        match self {
            Self::None | Self::Answer(_) => 1,
            Self::Test { .. } => 2,
            Self::Roll { bands, .. } if !bands.is_empty() => bands.len(),
            Self::Roll { .. } => self.totals().count(),
            Self::Fight | Self::Trade { .. } => 0,
        }
    }

    /// The outcome that leads to the target at `index`.
    pub(crate) fn outcome(&self, index: usize) -> Outcome {
        match self {
            Self::Test { printed, .. } if *printed == (index == 0) => Outcome::Success,
            Self::Test { .. } => Outcome::Failure,
            Self::Roll { dice, bands } => {
                let total = dice.least() + index as i32;
                let (low, high) = bands.get(index).copied().unwrap_or((total, total));
                Outcome::Totals(low, high)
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
            modifiers: Vec::new(),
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

    pub(crate) fn trade(item: String, price: i32, sells: bool) -> Self {
        Self { trial: Trial::Trade { item, price, sells }, ..Self::fight() }
    }

    /// Each way that the link can turn out, with its target: for a roll, one for each total.
    pub(crate) fn ways(&self) -> impl Iterator<Item = (Outcome, &Target)> {
        self.targets.iter().enumerate().flat_map(|(index, target)| {
            let outcome = self.trial.outcome(index);
            let (low, high) =
                if let Outcome::Totals(low, high) = outcome { (low, high) } else { (0, 0) };
            let one = move |total| {
                if let Outcome::Totals(..) = outcome {
                    Outcome::Totals(total, total)
                } else {
                    outcome
                }
            };
            (low..=high).map(move |total| (one(total), target))
        })
    }

    /// The link as it is played, which for a line of a price list is a plain one that pays.
    pub(crate) fn spelled_out(&self, vocabulary: &Vocabulary) -> Cow<'_, Self> {
        let Trial::Trade { item, price, sells } = self.trial.clone() else {
            return Cow::Borrowed(self);
        };
        let mut condition = self.condition.clone();
        if sells || !vocabulary.counts(&item) {
            condition.clauses.push(Clause::Item { name: item.clone(), carried: sells });
        }
        condition.clauses.extend((!sells).then(|| Clause::Compare {
            quantity: "gold".into(),
            comparison: Comparison::AtLeast,
            with: Operand::Number(price),
        }));
        let (verb, change, deal): (_, _, fn(String) -> Action) = if sells {
            ("Sell", Change::Add, Action::Lose)
        } else {
            ("Buy", Change::Subtract, Action::Find)
        };
        let description = Some(format!("{verb} {item} for {price} gold"));
        let pay = Action::Change {
            quantity: "gold".into(),
            base: false,
            change,
            amount: Amount::fixed(price),
        };
        let event = Event { actions: vec![pay, deal(item)], condition: Condition::default() };
        let effects = vec![Effect { on: Outcome::Any, event }];
        Cow::Owned(Self {
            otherwise: self.otherwise,
            condition,
            description,
            effects,
            ..Self::always(Target::Stay)
        })
    }

    pub fn label(&self) -> &str {
        self.description.as_deref().unwrap_or(Self::CONTINUE)
    }

    /// Changes the trial, keeping the targets and effects that still make sense.
    pub fn set_trial(&mut self, trial: Trial) {
        let mut old = std::mem::take(&mut self.targets);
        let count = trial.outcomes();
        if old.is_empty() {
            old.push(Target::Stay);
        }
        self.targets = (0..count).filter_map(|i| old.get(i * old.len() / count).cloned()).collect();
        if let (Trial::Test { printed: was, .. }, Trial::Test { printed, .. }) =
            (&self.trial, &trial)
            && was != printed
        {
            self.targets.reverse();
        }
        for effect in &mut self.effects {
            let is_possible = match effect.on {
                Outcome::Totals(low, high) => {
                    [low, high].iter().all(|end| trial.totals().contains(end))
                }
                _ => matches!(trial, Trial::Test { .. }),
            };
            if !is_possible {
                effect.on = Outcome::Any;
            }
        }
        self.modifiers.retain(|_| trial.dice().is_some());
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
        pieces.extend(self.modifiers.iter().map(Piece::further_line));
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
    /// description, each modifier and each effect.
    pub(crate) fn piece_count(&self) -> usize {
        self.good().map_or(1, |link| {
            1 + link.targets.len()
                + usize::from(link.description.is_some())
                + link.modifiers.len()
                + link.effects.len()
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
                && !link.targets.is_empty()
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
                write!(
                    f,
                    "{} {quantity} {}",
                    if *printed { "try" } else { "test" },
                    write_throw(*dice)
                )?;
                if *cost == 0 { Ok(()) } else { write!(f, " costs {cost}") }
            }
            Self::Roll { dice, bands } if bands.is_empty() && *dice == Throw::six(1) => {
                f.write_str("roll")
            }
            Self::Roll { dice, bands } if bands.is_empty() => {
                write!(f, "roll {}", write_throw(*dice))
            }
            Self::Roll { dice, bands } => {
                write!(f, "roll {dice}:")?;
                bands.iter().try_for_each(|(low, high)| write!(f, " {}", write_totals(*low, *high)))
            }
            Self::Trade { item, price, sells } => {
                write!(f, "{} {item} for {price}", if *sells { "sell" } else { "buy" })
            }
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
