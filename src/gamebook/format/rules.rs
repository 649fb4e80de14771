//! `turnto.rules`: counters, and the events that stand for the whole book.

use std::fmt;

use super::reader::{Reader, after, is, split_last, split_once};
use super::value::{COUNTING, integer, number, quantity};
use super::{Entry, Event, Fault, Format, LARGEST_NUMBER, Parsed, Role, Vocabulary, read_lines};
use crate::text::{Line, Piece};

pub type Rules = Vec<Entry<Rule>>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rule {
    Counter {
        name: String,
        start: i32,
        most: Option<i32>,
    },
    /// Happens on entering any scene, before the scene's own events.
    EveryScene(Event),
    /// A choice that is on offer wherever the event's condition holds.
    AtWill {
        label: String,
        in_fights: bool,
        event: Event,
    },
}

impl Format for Rules {
    fn read(text: &str, vocabulary: &Vocabulary) -> Parsed<Self> {
        read_lines(text, vocabulary, Rule::parse)
    }

    fn pieces(&self) -> Vec<Piece> {
        self.iter().map(Entry::piece).collect()
    }
}

impl Rule {
    /// The name of the counter that it declares.
    pub(crate) fn counter(&self) -> Option<&str> {
        match self {
            Self::Counter { name, .. } => Some(name),
            _ => None,
        }
    }

    fn parse(reader: &mut Reader, line: Line) -> Result<Self, Fault> {
        reader.extension("A rule of the module's own", line);
        if let Some(counter) = after(line, "counter") {
            return Self::parse_counter(reader, counter);
        }
        if let Some((head, event)) = split_once(line, ':') {
            if is(head, "every scene") {
                return Event::parse(reader, event).map(Self::EveryScene);
            }
            let any_time = after(head, "any time");
            if let Some(label) = any_time.or(after(head, "at will")).filter(|l| !l.text.is_empty())
            {
                let (label, event) = (label.text.to_owned(), Event::parse(reader, event)?);
                return Ok(Self::AtWill { label, in_fights: any_time.is_some(), event });
            }
        }
        let hint = "Rules look like “counter Arrows 6”, “every scene: Time + 1” or \
            “at will Drink the potion: if item Potion: lose Potion; restore Vigour”.";
        Err(Fault::new(line, format!("“{}” is not a rule", line.text), hint))
    }

    fn parse_counter(reader: &mut Reader, mut rest: Line) -> Result<Self, Fault> {
        let mut most = None;
        if let Some((before, limit)) = split_last(rest)
            && let Some((counter, _)) = split_last(before).filter(|(_, word)| is(*word, "max"))
        {
            (rest, most) = (counter, Some(number(limit, "The counter's limit", COUNTING)?));
        }
        let (name, start) =
            split_last(rest).filter(|(_, n)| integer(n.text).is_some()).ok_or_else(|| {
                let hint = "Write it as “counter Provisions 2 max 4”.";
                Fault::new(rest, "A counter needs a name and a starting number", hint)
            })?;
        let name = quantity(reader, Role::QuantityDeclared, name)?;
        let start = number(start, "The starting number", 0..=most.unwrap_or(LARGEST_NUMBER))?;
        Ok(Self::Counter { name, start, most })
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Counter { name, start, most: None } => write!(f, "counter {name} {start}"),
            Self::Counter { name, start, most: Some(most) } => {
                write!(f, "counter {name} {start} max {most}")
            }
            Self::EveryScene(event) => write!(f, "every scene: {event}"),
            Self::AtWill { label, in_fights, event } => {
                write!(f, "{} {label}: {event}", if *in_fights { "any time" } else { "at will" })
            }
        }
    }
}
