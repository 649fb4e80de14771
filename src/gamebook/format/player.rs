//! `player.dat`: the character's statistics, gold and starting items.

use std::fmt;
use std::iter::Peekable;

use super::phrases::{after, is, split_last};
use super::reader::Reader;
use super::value::{COUNTING, dice_count, integer, number, quantity};
use super::{Amount, Fault, Format, Parsed, Role, Vocabulary, is_quantity_name};
use crate::play::{Die, Throw};
use crate::text::{Line, Piece, lines, same_name, words};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    /// The file names its own statistics, instead of giving the seven classic numbers.
    pub named: bool,
    pub statistics: Vec<Statistic>,
    pub gold: i32,
    pub items: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statistic {
    pub name: String,
    pub start: Amount,
    pub purposes: Vec<Purpose>,
}

/// What the engine itself uses a statistic for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    Life,
    /// Added to the player's dice in opposed rolls.
    Attack,
    /// Tested to change a wound in opposed rolls.
    Luck,
    /// Rolled against when fleeing.
    Flight,
}

impl Purpose {
    pub(crate) const ALL: [Self; 4] = [Self::Life, Self::Attack, Self::Luck, Self::Flight];

    pub(crate) fn keyword(self) -> &'static str {
        ["life", "attack", "luck", "flight"][self as usize]
    }
}

impl Statistic {
    pub(crate) fn new(name: &str, dice: u32, plus: i32, purposes: &[Purpose]) -> Self {
        Self {
            name: name.into(),
            start: Amount::rolled(Throw::six(dice), plus),
            purposes: purposes.to_vec(),
        }
    }

    fn parse(reader: &mut Reader, line: Line) -> Result<Self, Fault> {
        let (mut rest, mut purposes) = (line, Vec::new());
        while let Some((before, word)) = split_last(rest)
            && let Some(purpose) = Purpose::ALL.into_iter().find(|p| is(word, p.keyword()))
        {
            purposes.insert(0, purpose);
            rest = before;
        }
        let is_amount = |word: &Line| {
            let digits = word.text.strip_prefix(['d', 'D']).unwrap_or(word.text);
            digits.starts_with(|c: char| c.is_ascii_digit())
        };
        let amount = words(rest).find(is_amount).ok_or_else(|| {
            let hint =
                "Write it as “Stamina 2d6+12 life”. A line such as “gold 10” ends the statistics.";
            Fault::new(line, "A statistic needs a name and its dice", hint)
        })?;
        let split = amount.span.start - rest.span.start;
        let name = quantity(reader, Role::QuantityDeclared, rest.part(0..split))?;
        Ok(Self {
            name,
            start: Amount::parse(rest.part(split..rest.text.len()), COUNTING)?,
            purposes,
        })
    }
}

impl fmt::Display for Statistic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.name, self.start)?;
        self.purposes.iter().try_for_each(|purpose| write!(f, " {}", purpose.keyword()))
    }
}

impl Player {
    pub(crate) fn golden_dragon() -> Self {
        let statistics = vec![
            Statistic::new("Vigour", 2, 20, &[Purpose::Life]),
            Statistic::new("Agility", 1, 3, &[Purpose::Flight]),
            Statistic::new("Psi", 1, 3, &[]),
        ];
        Self { named: false, statistics, gold: 0, items: Vec::new() }
    }

    pub fn skill_stamina_luck() -> Self {
        let statistics = vec![
            Statistic::new("Skill", 1, 6, &[Purpose::Attack]),
            Statistic::new("Stamina", 2, 12, &[Purpose::Life]),
            Statistic::new("Luck", 1, 6, &[Purpose::Luck]),
        ];
        Self { named: true, statistics, gold: 0, items: Vec::new() }
    }

    pub(crate) fn combat_ratio() -> Self {
        let statistic = |name, plus, purpose| Statistic {
            start: Amount::rolled(Die::DIGIT.times(1), plus),
            ..Statistic::new(name, 0, 0, &[purpose])
        };
        let statistics = vec![
            statistic("Combat Skill", 10, Purpose::Attack),
            statistic("Endurance", 20, Purpose::Life),
        ];
        Self { named: true, statistics, gold: 0, items: Vec::new() }
    }

    pub(crate) fn statistic(&self, name: &str) -> Option<&Statistic> {
        self.statistics.iter().find(|statistic| same_name(&statistic.name, name))
    }

    /// The index of the statistic that serves `purpose`.
    pub(crate) fn serving(&self, purpose: Purpose) -> Option<usize> {
        self.statistics.iter().position(|statistic| statistic.purposes.contains(&purpose))
    }

    pub(crate) fn name_of(&self, purpose: Purpose) -> Option<&str> {
        self.serving(purpose).map(|index| self.statistics[index].name.as_str())
    }

    /// The index among the file's spans of the gold. The items follow it.
    pub(crate) fn gold_piece(&self) -> usize {
        self.statistics.len() * if self.named { 1 } else { 2 }
    }

    fn read_classic<'a>(
        reader: &mut Reader,
        lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
    ) -> Self {
        let mut player = Self::golden_dragon();
        let mut values = Vec::new();
        let mut first_item = None;
        while values.len() < 7
            && let Some(line) =
                lines.next_if(|line| line.text.contains(|c: char| c.is_ascii_digit()))
        {
            values.extend(words(line).take(7 - values.len()));
            let used = values.last().map_or(0, |value| value.span.end - line.span.start);
            first_item =
                Some(line.part(used..line.text.len())).filter(|rest| !rest.text.is_empty());
        }
        reader.spans.extend(values.iter().map(|value| value.span));
        if let Err(fault) = player.set_classic_values(&values, lines.peek().copied()) {
            reader.damage(fault);
        }
        player.read_items(reader, first_item);
        player
    }

    fn set_classic_values(&mut self, values: &[Line], next: Option<Line>) -> Result<(), Fault> {
        for (statistic, pair) in self.statistics.iter_mut().zip(values.chunks_exact(2)) {
            let plus = number(pair[0], &format!("The base of {}", statistic.name), COUNTING)?;
            statistic.start = Amount::rolled(Throw::six(dice_count(pair[1])?), plus);
        }
        let gold = values.get(6).ok_or_else(|| {
            Fault::at(
                next.or(values.last().copied()),
                format!("The character needs seven numbers, but has {}", values.len()),
                "Give a base and a number of dice for Vigour, Agility and Psi, and then the gold.",
            )
        })?;
        self.gold = number(*gold, "The gold", COUNTING)?;
        Ok(())
    }

    fn read_named<'a>(
        reader: &mut Reader,
        first: Line,
        has_gold_line: bool,
        lines: &mut impl Iterator<Item = Line<'a>>,
    ) -> Self {
        reader.extension("Naming the statistics", first);
        let mut player = Self { named: true, statistics: Vec::new(), gold: 0, items: Vec::new() };
        let mut fault = Some(Fault::new(
            first,
            "The character has no gold line",
            "Add “gold 0” after the statistics.",
        ));
        for line in lines {
            reader.spans.push(line.span);
            if let Some(gold) = after(line, "gold") {
                fault = number(gold, "The gold", COUNTING).map(|gold| player.gold = gold).err();
                break;
            }
            match reader.attempt(|reader| Statistic::parse(reader, line)) {
                Ok(statistic) => player.statistics.push(statistic),
                Err(fault) => {
                    // With no gold line to end the statistics, this is likely the first item.
                    if has_gold_line {
                        reader.damage(fault);
                    }
                    reader.mention(Role::Unparsed, line);
                }
            }
        }
        let lifeless = (!player.statistics.is_empty() && player.serving(Purpose::Life).is_none())
            .then(|| {
                let hint =
                    "Put “life” after the statistic whose loss kills, as in “Stamina 2d6+12 life”.";
                Fault::new(first, "No statistic is the character's life", hint)
            });
        if let Some(fault) = fault.or(lifeless).filter(|_| reader.faults.is_empty()) {
            reader.damage(fault);
        }
        player
    }

    fn read_items<'a>(&mut self, reader: &mut Reader, lines: impl IntoIterator<Item = Line<'a>>) {
        for line in lines {
            reader.spans.push(line.span);
            self.items.push(reader.mention(Role::ItemGained, line));
        }
    }
}

impl Format for Player {
    fn read(text: &str, vocabulary: &Vocabulary) -> Parsed<Self> {
        let mut reader = Reader::new(vocabulary);
        let is_gold =
            |line: Line| after(line, "gold").is_some_and(|rest| integer(rest.text).is_some());
        let has_gold_line = lines(text).any(is_gold);
        let names_statistic = |line: &Line| {
            is_gold(*line)
                || words(*line).next().is_some_and(|word| is_quantity_name(word.text))
                    && (has_gold_line || line.text.to_lowercase().contains("d6"))
        };
        let mut lines = lines(text).peekable();
        let mut player = match lines.peek().copied().filter(names_statistic) {
            Some(first) => Self::read_named(&mut reader, first, has_gold_line, &mut lines),
            None => Self::read_classic(&mut reader, &mut lines),
        };
        if reader.faults.is_empty() {
            player.read_items(&mut reader, lines);
        } else {
            // After a fault, it is not known where the items begin.
            for line in lines {
                reader.mention(Role::Unparsed, line);
            }
        }
        reader.finish(player)
    }

    fn pieces(&self) -> Vec<Piece> {
        let mut pieces = Vec::new();
        if self.named {
            pieces.extend(self.statistics.iter().map(Piece::line));
            pieces.push(Piece::line(format!("gold {}", self.gold)));
        } else {
            for (index, Statistic { start, .. }) in self.statistics.iter().enumerate() {
                let line = if index == 0 { Piece::line } else { Piece::further_line };
                pieces.extend([line(start.plus), Piece::word(start.dice)]);
            }
            pieces.push(Piece::further_line(self.gold));
        }
        pieces.extend(self.items.iter().map(Piece::line));
        pieces
    }
}
