//! `turnto.rules`: what holds for the whole book.

use std::fmt;

use super::phrases::{after, is, labelled, split_last, split_once};
use super::reader::Reader;
use super::value::{ANY, COUNTING, MINUS_SIGNS, integer, number, quantity};
use super::{
    Action, Clause, Entry, Event, Fault, FightRule, Format, LARGEST_NUMBER, Modifier, Parsed, Role,
    Vocabulary, is_quantity_name, read_lines,
};
use crate::text::{Line, Piece, words};

pub(crate) const MOST_CHOSEN: i32 = 100;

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
    /// Happens while the character is made, before the first scene.
    AtStart(Event),
    /// While the character is made, the player picks this many of the options below it.
    Choose {
        count: i32,
        title: String,
    },
    Option {
        label: String,
        event: Event,
    },
    /// The player can have several of this item.
    Many(String),
    /// Items that are counted together, and of which only so many can be carried.
    Sort {
        name: String,
        most: Option<i32>,
        members: Vec<String>,
    },
    MostGold(i32),
    /// A statistic and its base are this much higher while an item or a codeword is held.
    While {
        held: Held,
        statistic: String,
        by: i32,
    },
    EveryFight(FightRule),
    /// Adds to the roll in every test, or in those of one quantity.
    EveryTest {
        quantity: Option<String>,
        modifier: Modifier,
    },
    /// One line of a routine that `do` runs.
    Routine {
        name: String,
        event: Event,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Held {
    Item(String),
    Codeword(String),
}

impl Held {
    pub(crate) fn clause(&self) -> Clause {
        match self.clone() {
            Self::Item(name) => Clause::Item { name, carried: true },
            Self::Codeword(word) => Clause::Mark { word, set: true },
        }
    }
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
    /// The counter that it declares, or the item of which it allows several.
    pub(crate) fn tally(&self) -> Option<&str> {
        if let Self::Many(item) = self { Some(item) } else { self.counter() }
    }

    /// The name of the counter that it declares.
    pub(crate) fn counter(&self) -> Option<&str> {
        match self {
            Self::Counter { name, .. } => Some(name),
            _ => None,
        }
    }

    pub(crate) fn event(&self) -> Option<&Event> {
        match self {
            Self::EveryScene(event)
            | Self::AtStart(event)
            | Self::AtWill { event, .. }
            | Self::Option { event, .. }
            | Self::Routine { event, .. } => Some(event),
            Self::EveryFight(rule) => rule.event(),
            Self::Counter { .. }
            | Self::Choose { .. }
            | Self::Many(_)
            | Self::Sort { .. }
            | Self::MostGold(_)
            | Self::While { .. }
            | Self::EveryTest { .. } => None,
        }
    }

    fn parse(reader: &mut Reader, line: Line) -> Result<Self, Fault> {
        reader.extension("A rule of the module's own", line);
        if let Some(counter) = after(line, "counter") {
            return Self::parse_counter(reader, counter);
        } else if let Some(item) = after(line, "many") {
            return reader.name(Role::ItemDescribed, line, item).map(Self::Many);
        } else if let Some(most) = after(line, "gold max") {
            return number(most, "The most gold", COUNTING).map(Self::MostGold);
        } else if let Some(rest) = after(line, "choose") {
            let count = words(rest).next().unwrap_or(rest);
            let title = rest.part(count.text.len()..rest.text.len()).text.to_owned();
            return Ok(Self::Choose {
                count: number(count, "How many to choose", 1..=MOST_CHOSEN)?,
                title,
            });
        } else if let Some(bonus) = after(line, "while") {
            return Self::parse_bonus(reader, bonus);
        } else if let Some((head, members)) = labelled(line, "sort") {
            let (name, most) = without_limit(head)?;
            let name = quantity(reader, Role::QuantityDeclared, name)?;
            let members = reader
                .vocabulary
                .split(members, ';')
                .into_iter()
                .filter(|own| !own.text.is_empty());
            return Ok(Self::Sort {
                name,
                most,
                members: members.map(|own| reader.mention(Role::ItemDescribed, own)).collect(),
            });
        } else if let Some((name, event)) = labelled(line, "routine") {
            return Self::parse_routine(reader, name, event);
        } else if let Some((label, event)) = labelled(line, "option") {
            return Ok(Self::Option {
                label: label.text.into(),
                event: Event::parse(reader, event)?,
            });
        }
        for (keyword, in_fights) in [("any time", true), ("at will", false)] {
            if let Some((label, event)) = labelled(line, keyword) {
                let (label, event) = (label.text.to_owned(), Event::parse(reader, event)?);
                return Ok(Self::AtWill { label, in_fights, event });
            }
        }
        if let Some((head, rest)) = split_once(line, ':') {
            if is(head, "every scene") {
                return Event::parse(reader, rest).map(Self::EveryScene);
            } else if is(head, "at start") {
                return Event::parse(reader, rest).map(Self::AtStart);
            } else if is(head, "every fight") {
                let rule = Some(FightRule::parse(reader, rest)?).filter(|own| !own.is_of_foes());
                let message = "This rule is about one fight's foes";
                return rule
                    .map(Self::EveryFight)
                    .ok_or_else(|| Fault::new(rest, message, "Put it in that fight."));
            } else if let Some((name, amount)) =
                after(head, "every test").zip(after(rest, "modifier"))
            {
                let name = Some(name).filter(|name| !name.text.is_empty());
                let quantity = name
                    .map(|name| quantity(reader, Role::QuantityRolledAgainst, name))
                    .transpose()?;
                return Ok(Self::EveryTest {
                    quantity,
                    modifier: Modifier::parse(reader, amount, ANY)?,
                });
            }
        }
        let hint = "Rules look like “counter Arrows 6”, “every scene: Time + 1” or \
            “at will Drink the potion: if item Potion: lose Potion; restore Vigour”.";
        Err(Fault::new(line, format!("“{}” is not a rule", line.text), hint))
    }

    fn parse_routine(reader: &mut Reader, name: Line, line: Line) -> Result<Self, Fault> {
        if !is_quantity_name(name.text) {
            let hint = "Use letters and digits, as in “routine Eat a meal: …”.";
            return Err(Fault::new(
                name,
                format!("“{}” cannot be the name of a routine", name.text),
                hint,
            ));
        }
        let (name, event) =
            (reader.mention(Role::RoutineDefined, name), Event::parse(reader, line)?);
        if event.actions.iter().any(|own| matches!(own, Action::Goto(_) | Action::Do(_))) {
            let hint = "Mark a codeword here, and let the scene act on it.";
            return Err(Fault::new(line, "A routine cannot jump, or do a routine", hint));
        }
        Ok(Self::Routine { name, event })
    }

    fn parse_bonus(reader: &mut Reader, at: Line) -> Result<Self, Fault> {
        let fault = || {
            let hint =
                "Write it as “while item Helmet: Stamina + 2” or “while marked Cursed: Skill - 1”.";
            Fault::new(at, "A bonus needs an item or a codeword, a statistic and a number", hint)
        };
        let (thing, change) = reader.vocabulary.split_once(at, ':').ok_or_else(fault)?;
        let held = match (after(thing, "item"), after(thing, "marked")) {
            (Some(item), _) => Held::Item(reader.name(Role::ItemDescribed, thing, item)?),
            (_, word) => {
                Held::Codeword(reader.name(Role::MarkTested, thing, word.ok_or_else(fault)?)?)
            }
        };
        let sign = change.text.find(|c| c == '+' || MINUS_SIGNS.contains(&c)).ok_or_else(fault)?;
        let statistic = quantity(reader, Role::QuantityWithBase, change.part(0..sign))?;
        Ok(Self::While {
            held,
            statistic,
            by: number(change.part(sign..change.text.len()), "The bonus", ANY)?,
        })
    }

    fn parse_counter(reader: &mut Reader, at: Line) -> Result<Self, Fault> {
        let (rest, most) = without_limit(at)?;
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

/// Takes `max 4` off the end.
fn without_limit(at: Line<'_>) -> Result<(Line<'_>, Option<i32>), Fault> {
    if let Some((before, limit)) = split_last(at)
        && let Some((rest, _)) = split_last(before).filter(|(_, word)| is(*word, "max"))
    {
        return Ok((rest, Some(number(limit, "The limit", COUNTING)?)));
    }
    Ok((at, None))
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Counter { name, start, most: None } => write!(f, "counter {name} {start}"),
            Self::Counter { name, start, most: Some(most) } => {
                write!(f, "counter {name} {start} max {most}")
            }
            Self::AtStart(event) => write!(f, "at start: {event}"),
            Self::Choose { count, title } => {
                f.write_str(format!("choose {count} {title}").trim_end())
            }
            Self::Option { label, event } => write!(f, "option {label}: {event}"),
            Self::Many(item) => write!(f, "many {item}"),
            Self::Sort { name, most, members } => {
                let most = most.map(|most| format!(" max {most}")).unwrap_or_default();
                f.write_str(format!("sort {name}{most}: {}", members.join("; ")).trim_end())
            }
            Self::MostGold(most) => write!(f, "gold max {most}"),
            Self::While { held, statistic, by } => {
                let sign = if *by < 0 { '-' } else { '+' };
                write!(f, "while {}: {statistic} {sign} {}", held.clause(), by.abs())
            }
            Self::EveryFight(rule) => write!(f, "every fight: {rule}"),
            Self::EveryTest { quantity: None, modifier } => write!(f, "every test: {modifier}"),
            Self::EveryTest { quantity: Some(name), modifier } => {
                write!(f, "every test {name}: {modifier}")
            }
            Self::Routine { name, event } => write!(f, "routine {name}: {event}"),
            Self::EveryScene(event) => write!(f, "every scene: {event}"),
            Self::AtWill { label, in_fights, event } => {
                write!(f, "{} {label}: {event}", if *in_fights { "any time" } else { "at will" })
            }
        }
    }
}
