//! `.evt` files, and the events that links, fights and standing rules share with them.

use std::fmt;

use super::phrases::{after, is, split_once};
use super::reader::Reader;
use super::value::{
    ANY, COUNTING, MINUS_SIGNS, POSITIVE, integer, names_quantity, number, quantity,
};
use super::{
    Amount, Clause, Condition, Entry, Fault, Format, Operand, Parsed, ROLL, Role, Target,
    Vocabulary, is_quantity_name, read_lines,
};
use crate::text::{Line, Piece, words};

pub type Events = Vec<Entry<Event>>;

/// Actions that happen in order, when the condition holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    pub condition: Condition,
    pub actions: Vec<Action>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Find(String),
    Lose(String),
    LoseAll,
    Die,
    Win,
    Change {
        quantity: String,
        base: bool,
        change: Change,
        amount: Amount,
    },
    /// A change by another quantity, or one that multiplies or divides.
    Calculate {
        quantity: String,
        base: bool,
        operation: Operation,
        with: Operand,
    },
    Restore(String),
    Mark(String),
    Unmark(String),
    Goto(Target),
    /// Notes the current scene, for `<back>`.
    NoteHere,
    Learn {
        reference: String,
        scene: String,
    },
    /// From now on the reference leads this many scenes on from wherever it is followed.
    LearnOffset {
        reference: String,
        by: i32,
        /// The words in a scene that tell the reader to try it.
        cue: String,
    },
    /// Runs the first line of a routine whose condition holds.
    Do(String),
    Nothing,
    Picture(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    Change(Change),
    Multiply,
    /// Rounds down. Dividing by 0 changes nothing.
    Divide,
}

impl Operation {
    pub(crate) const ALL: [Self; 5] = [
        Self::Change(Change::Add),
        Self::Change(Change::Subtract),
        Self::Change(Change::Set),
        Self::Multiply,
        Self::Divide,
    ];

    pub(crate) fn sign(self) -> char {
        match self {
            Self::Change(change) => change.sign(),
            Self::Multiply => '*',
            Self::Divide => '/',
        }
    }

    fn of(sign: char) -> Option<Self> {
        let sign = if MINUS_SIGNS.contains(&sign) { '-' } else { sign };
        Self::ALL.into_iter().find(|own| own.sign() == sign)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Change {
    Add,
    Subtract,
    Set,
}

impl Change {
    pub(crate) fn apply(self, value: i32, amount: i32) -> i32 {
        match self {
            Self::Add => value.saturating_add(amount),
            Self::Subtract => value.saturating_sub(amount),
            Self::Set => amount,
        }
    }

    pub(crate) fn sign(self) -> char {
        ['+', '-', '='][self as usize]
    }
}

impl Format for Events {
    fn read(text: &str, vocabulary: &Vocabulary) -> Parsed<Self> {
        read_lines(text, vocabulary, Event::parse)
    }

    fn pieces(&self) -> Vec<Piece> {
        self.iter().map(Entry::piece).collect()
    }
}

impl From<Action> for Event {
    fn from(action: Action) -> Self {
        Self { condition: Condition::default(), actions: vec![action] }
    }
}

impl Event {
    /// Whether the scene's later events and links can never follow this one.
    pub fn always_leaves(&self) -> bool {
        let leaves = |action: &Action| {
            matches!(action.target(), Some(Target::Scene(_) | Target::Die | Target::Win))
        };
        self.condition.is_always() && self.actions.iter().any(leaves)
    }

    pub(super) fn parse(reader: &mut Reader, line: Line) -> Result<Self, Fault> {
        let (condition, rest) = Self::parse_condition(reader, line)?;
        let parts = reader.vocabulary.split(rest, ';');
        if parts.len() > 1 {
            reader.extension("More than one event on a line", line);
        }
        let actions = parts.into_iter().map(|part| Action::parse(reader, part));
        Ok(Self { condition, actions: actions.collect::<Result<_, _>>()? })
    }

    fn parse_condition<'a>(
        reader: &mut Reader,
        line: Line<'a>,
    ) -> Result<(Condition, Line<'a>), Fault> {
        let parts = reader.vocabulary.split_once(line, ':');
        let head = parts.map_or(line, |(head, _)| head);
        let once = after(head, "once");
        let test = after(once.unwrap_or(head), "if");
        if once.is_none() && test.is_none() {
            return Ok((Condition::default(), line));
        }
        let Some((_, rest)) = parts.filter(|_| test.is_some() || is(head, "once")) else {
            let hint = "Write it as “if item Rope: gold + 2” or “once: find Rope”.";
            return Err(Fault::new(
                line,
                "A colon must stand between the condition and the event",
                hint,
            ));
        };
        reader.extension("A condition on an event", line);
        let clauses = test.map(|test| Clause::parse_all(reader, test)).transpose()?;
        Ok((Condition { once: once.is_some(), clauses: clauses.unwrap_or_default() }, rest))
    }
}

impl Action {
    /// Changes a quantity's present value by a fixed amount.
    pub(crate) fn change(quantity: &str, change: Change, by: i32) -> Self {
        Self::Change { quantity: quantity.into(), base: false, change, amount: Amount::fixed(by) }
    }

    /// Rolls dice, for later conditions and changes to read as `roll`.
    pub(crate) fn roll(amount: Amount) -> Self {
        Self::Change { quantity: ROLL.into(), base: false, change: Change::Set, amount }
    }

    /// Where it sends the player, if anywhere.
    pub(crate) fn target(&self) -> Option<&Target> {
        match self {
            Self::Goto(target) => Some(target),
            Self::Die => Some(&Target::Die),
            Self::Win => Some(&Target::Win),
            Self::Find(_)
            | Self::Lose(_)
            | Self::LoseAll
            | Self::Change { .. }
            | Self::Calculate { .. }
            | Self::LearnOffset { .. }
            | Self::Do(_)
            | Self::Nothing
            | Self::Restore(_)
            | Self::Mark(_)
            | Self::Unmark(_)
            | Self::NoteHere
            | Self::Learn { .. }
            | Self::Picture(_) => None,
        }
    }

    fn parse(reader: &mut Reader, at: Line) -> Result<Self, Fault> {
        if is(at, "die") {
            reader.mention(Role::Death, at);
            Ok(Self::Die)
        } else if is(at, "win") {
            reader.mention(Role::Victory, at);
            Ok(Self::Win)
        } else if is(at, "lose all") && !reader.vocabulary.declares_all() {
            reader.extension("“lose all”", at);
            Ok(Self::LoseAll)
        } else if let Some(name) = after(at, "find") {
            reader.name(Role::ItemGained, at, name).map(Self::Find)
        } else if let Some(name) = after(at, "lose") {
            reader.name(Role::ItemLost, at, name).map(Self::Lose)
        } else if let Some(name) = after(at, "restore") {
            reader.name(Role::QuantityWithBase, at, name).map(Self::Restore)
        } else if let Some(action) = Self::parse_extension(reader, at)? {
            let keyword = words(at).next().map_or("", |word| word.text);
            reader.extension(&format!("“{}”", keyword.to_lowercase()), at);
            Ok(action)
        } else {
            Self::parse_change(reader, at)
        }
    }

    fn parse_extension(reader: &mut Reader, at: Line) -> Result<Option<Self>, Fault> {
        let is_one_word = |part: &Line| words(*part).count() == 1;
        Ok(Some(if let Some(word) = after(at, "mark") {
            Self::Mark(reader.name(Role::MarkSet, at, word)?)
        } else if let Some(word) = after(at, "unmark") {
            Self::Unmark(reader.name(Role::MarkCleared, at, word)?)
        } else if let Some(file) = after(at, "picture") {
            reader.name(Role::Picture, at, file)?;
            Self::Picture(file.text.to_owned())
        } else if is(at, "note here") {
            reader.mention(Role::Noted, at);
            Self::NoteHere
        } else if let Some(target) = after(at, "goto") {
            let fault =
                || Fault::new(at, "“goto” needs one scene after it", "Write it as “goto 57”.");
            Self::Goto(Target::parse(reader, Some(target).filter(is_one_word).ok_or_else(fault)?))
        } else if is(at, "nothing") {
            Self::Nothing
        } else if let Some(name) = after(at, "do").filter(|name| is_quantity_name(name.text)) {
            Self::Do(reader.mention(Role::RoutineDone, name))
        } else if let Some(offset) =
            after(at, "learn").and_then(|rest| Self::parse_offset(reader, rest))
        {
            offset?
        } else if let Some(rest) = after(at, "learn") {
            let is_sound = |(name, scene): &(Line, Line)| {
                let target = Target::from_word(&format!("<{}>", name.text));
                is_one_word(name) && is_one_word(scene) && matches!(target, Target::Reference(_))
            };
            let (name, scene) = split_once(rest, '=').filter(is_sound).ok_or_else(|| {
                let hint = "Write it as “learn Password = 212”; links then lead to <Password>.";
                Fault::new(at, "“learn” needs a one-word name and a scene", hint)
            })?;
            let reference = reader.mention(Role::ReferenceLearned, name);
            Self::Learn { reference, scene: reader.mention(Role::LearnedScene, scene) }
        } else {
            return Ok(None);
        }))
    }

    /// `Secret + 30`, perhaps with `at a cold draught`.
    fn parse_offset(reader: &mut Reader, at: Line) -> Option<Result<Self, Fault>> {
        let [name, sign, size] = words(at).take(3).collect::<Vec<_>>()[..] else { return None };
        let is_reference =
            matches!(Target::from_word(&format!("<{}>", name.text)), Target::Reference(_));
        let direction =
            integer(&format!("{}1", sign.text)).filter(|one| one.abs() == 1 && is_reference)?;
        let rest = at.part(size.span.end - at.span.start..at.text.len());
        let cue = if rest.text.is_empty() { rest } else { after(rest, "at")? };
        Some(number(size, "What is added", POSITIVE).map(|size| Self::LearnOffset {
            reference: reader.mention(Role::ReferenceLearned, name),
            by: size * direction as i32,
            cue: cue.text.to_owned(),
        }))
    }

    fn parse_change(reader: &mut Reader, at: Line) -> Result<Self, Fault> {
        let base = after(at, "base");
        let rest = base.unwrap_or(at);
        let sign =
            rest.text.char_indices().find_map(|(at, sign)| Some((at, sign, Operation::of(sign)?)));
        let parts = sign.map(|(position, sign, operation)| {
            (sign, operation, rest.cut(position, sign.len_utf8()))
        });
        let Some((sign, operation, (name, amount))) =
            parts.filter(|(.., (name, _))| names_quantity(name.text))
        else {
            let message = match at.text {
                "" => "An event is missing".to_owned(),
                text => format!("“{text}” is not an event"),
            };
            let hint = "Events look like “find Rope”, “lose Rope”, “Vigour - 2”, “gold + 5”, \
                “restore Psi”, “die” or “win”, one a line.";
            return Err(Fault::new(at, message, hint));
        };
        let is_loss = operation == Operation::Change(Change::Subtract) || amount.text == "0";
        let role = match base {
            Some(_) => Role::QuantityWithBase,
            None if !reader.vocabulary.counts(name.text) => Role::QuantityChanged,
            None if is_loss => Role::ItemLost,
            None => Role::ItemGained,
        };
        let quantity = quantity(reader, role, name)?;
        let is_name = Operand::is_name(amount) && Amount::parse(amount, ANY).is_err();
        let (Operation::Change(change), false) = (operation, is_name) else {
            reader.extension("Calculating in an event", at);
            let with = if is_name {
                Operand::parse(reader, amount)?
            } else {
                Operand::Number(number(amount, "The factor", POSITIVE)?)
            };
            return Ok(Self::Calculate { quantity, base: base.is_some(), operation, with });
        };
        let amount = Amount::parse(amount, if change == Change::Set { ANY } else { COUNTING })?;
        if !sign.is_ascii() {
            reader.extension(&format!("The sign “{sign}” for a hyphen"), at);
        }
        if amount.dice > 0 {
            reader.extension("Rolling dice in an event", at);
        }
        Ok(Self::Change { quantity, base: base.is_some(), change, amount })
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let test = Clause::join(&self.condition.clauses);
        match (self.condition.once, test.is_empty()) {
            (false, true) => {}
            (false, false) => write!(f, "if {test}: ")?,
            (true, true) => f.write_str("once: ")?,
            (true, false) => write!(f, "once if {test}: ")?,
        }
        f.write_str(&self.actions.iter().map(Action::to_string).collect::<Vec<_>>().join("; "))
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Find(item) => write!(f, "find {item}"),
            Self::Lose(item) => write!(f, "lose {item}"),
            Self::LoseAll => f.write_str("lose all"),
            Self::Die => f.write_str("die"),
            Self::Win => f.write_str("win"),
            Self::Change { quantity, base, change, amount } => {
                let base = if *base { "base " } else { "" };
                write!(f, "{base}{quantity} {} {amount}", change.sign())
            }
            Self::Calculate { quantity, base, operation, with } => {
                let base = if *base { "base " } else { "" };
                write!(f, "{base}{quantity} {} {with}", operation.sign())
            }
            Self::LearnOffset { reference, by, cue } => {
                write!(f, "learn {reference} {} {}", if *by < 0 { '-' } else { '+' }, by.abs())?;
                if cue.is_empty() { Ok(()) } else { write!(f, " at {cue}") }
            }
            Self::Do(routine) => write!(f, "do {routine}"),
            Self::Nothing => f.write_str("nothing"),
            Self::Restore(statistic) => write!(f, "restore {statistic}"),
            Self::Mark(word) => write!(f, "mark {word}"),
            Self::Unmark(word) => write!(f, "unmark {word}"),
            Self::Goto(target) => write!(f, "goto {target}"),
            Self::NoteHere => f.write_str("note here"),
            Self::Learn { reference, scene } => write!(f, "learn {reference} = {scene}"),
            Self::Picture(file) => write!(f, "picture {file}"),
        }
    }
}
