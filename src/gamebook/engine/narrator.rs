//! What happens in a game, in words.

use super::program::{Meaning, Program, SceneId, Slot, ValueKind};
use super::{Happening, Host};
use crate::gamebook::format::KILL;
use crate::play::{Dice, Note, Throw, Tone};

/// Damage this large is a `k` on the table of results, less any armour.
const OUTRIGHT: i32 = KILL / 2;

pub(super) struct Narrator<'a> {
    program: &'a Program,
    dice: &'a mut Dice,
    pub unknown_start: &'a str,
    /// Rolled, and not yet told of.
    faces: Vec<u8>,
    pub notes: Vec<Note>,
}

impl<'a> Narrator<'a> {
    pub(crate) fn new(program: &'a Program, dice: &'a mut Dice) -> Self {
        Self { program, dice, unknown_start: "", faces: Vec::new(), notes: Vec::new() }
    }

    pub(crate) fn place(&self, scene: SceneId) -> String {
        self.program
            .outline
            .names()
            .get(scene as usize)
            .map_or(self.unknown_start, |name| name)
            .to_owned()
    }

    pub(crate) fn say(&mut self, text: String, tone: Tone) {
        self.notes.push(Note::Told { text, dice: std::mem::take(&mut self.faces), tone });
    }

    fn entered(&self, scene: SceneId) -> Note {
        let place = self.place(scene);
        let prose = match self.program.scenes.get(scene as usize) {
            Some(scene) => self.program.prose(scene),
            None => format!("Paragraph {place} was eaten by a Grue").into(),
        };
        Note::Entered { place, prose }
    }
}

impl Host for Narrator<'_> {
    fn roll(&mut self, dice: Throw) -> i32 {
        let faces: Vec<u8> = (0..dice.count).map(|_| self.dice.roll_die(dice.die)).collect();
        self.faces.extend(&faces);
        faces.into_iter().map(i32::from).sum()
    }

    fn tell(&mut self, happening: Happening) {
        use Tone::{Bad, Good, Plain};
        let name = |slot: Slot| &self.program.values[slot as usize].name;
        let kind = |slot: Slot| self.program.values[slot as usize].kind;
        let with = |modifier: i32| {
            if modifier == 0 { String::new() } else { format!(" (with {modifier:+})") }
        };
        let is_ratio = self.program.results.is_some();
        let good_if = |good: bool| if good { Good } else { Bad };
        let (text, tone) = match happening {
            Happening::Entered(scene) => return self.notes.push(self.entered(scene)),
            Happening::Picture(file) => return self.notes.push(Note::Picture(file.into())),
            Happening::Rolled { slot, value } => {
                (format!("Your {} is {value}.", name(slot)), Plain)
            }
            Happening::Flagged(flag, set) => match (&self.program.flags[flag as usize], set) {
                _ if self.program.count_of(flag).is_some() => return,
                (Meaning::Mark(word), true)
                    if self.program.chosen.iter().any(|(_, own)| own.contains(&flag)) =>
                {
                    (format!("You learn: {word}."), Good)
                }
                (Meaning::Item(item), true) => (format!("You gain: {item}."), Good),
                (Meaning::Item(item), false) => (format!("You lose: {item}."), Bad),
                (Meaning::Mark(word), true) => (format!("You note the codeword {word}."), Plain),
                (Meaning::Mark(word), false) => {
                    (format!("You cross out the codeword {word}."), Plain)
                }
                (Meaning::Spent | Meaning::Visited(_), _) => return,
            },
            Happening::Changed { slot, to, .. } if kind(slot) == ValueKind::Roll => (
                format!("{} {to}.", if self.faces.is_empty() { "That makes" } else { "You roll" }),
                Plain,
            ),
            Happening::Changed { slot, from, to }
                if matches!(kind(slot), ValueKind::Count { .. }) =>
            {
                let (verb, many) = (if to > from { "gain" } else { "lose" }, from.abs_diff(to));
                let many = if many == 1 { String::new() } else { format!(" ×{many}") };
                (format!("You {verb}: {}{many}.", name(slot)), good_if(to > from))
            }
            Happening::Doing(routine) => (format!("{}.", sentence_case(routine)), Plain),
            Happening::FoeChanged { foe, by: by @ ..0 } => (format!("{foe} loses {}.", -by), Good),
            Happening::FoeChanged { foe, by } => (format!("{foe} regains {by}."), Bad),
            Happening::RatioRoll { foe, ratio, total } => {
                (format!("You roll {total} against {foe}, at a ratio of {ratio:+}."), Plain)
            }
            Happening::Changed { slot, from, to } if from == to => {
                (format!("{}: still {to}", sentence_case(name(slot))), Plain)
            }
            Happening::Changed { slot, from, to } => {
                let is_counter = matches!(kind(slot), ValueKind::Counter { .. });
                let tone = if is_counter { Plain } else { good_if(to > from) };
                (format!("{}: {from} → {to}", sentence_case(name(slot))), tone)
            }
            Happening::Noted => ("You note where you are.".into(), Plain),
            Happening::Learned(slot) => (format!("You learn: {}.", name(slot)), Good),
            Happening::Tested { slot, value, total, modifier, passed } => {
                let result = if passed { "success" } else { "failure" };
                (
                    format!("{total}{} against {} {value}: {result}.", with(modifier), name(slot)),
                    good_if(passed),
                )
            }
            Happening::Chanced { total, modifier } => {
                (format!("You roll {total}{}.", with(modifier)), Plain)
            }
            Happening::TableRoll { foe, total, modifier: 0 } => {
                (format!("You roll {total} against {foe}."), Plain)
            }
            Happening::TableRoll { foe, total, modifier } => {
                (format!("With {modifier:+}, you roll {total} against {foe}."), Plain)
            }
            Happening::Strength { foe: None, total } => {
                (format!("You attack with {total}."), Plain)
            }
            Happening::Strength { foe: Some(foe), total } => {
                (format!("{foe} attacks with {total}."), Plain)
            }
            Happening::Blow { foe, to_foe: true, damage } => match damage {
                ..0 => (format!("It was only a scratch: {foe} regains {}.", -damage), Bad),
                0 => (format!("Your blow does {foe} no harm."), Bad),
                OUTRIGHT.. if is_ratio => (format!("You kill {foe} outright."), Good),
                _ => (format!("You wound {foe} for {damage}."), Good),
            },
            Happening::Blow { foe, to_foe: false, damage } => match damage {
                ..0 => (format!("It was only a graze: you regain {}.", -damage), Good),
                0 => (format!("{foe} strikes, but does you no harm."), Plain),
                OUTRIGHT.. if is_ratio => (format!("{foe} kills you outright."), Bad),
                _ => (format!("{foe} wounds you for {damage}."), Bad),
            },
            Happening::Parried(foe) => (format!("You hold {foe} off."), Plain),
            Happening::Fallen(foe) => (format!("{foe} falls."), Good),
            Happening::Fled => ("You get away.".into(), Plain),
            Happening::Beaten => ("You are beaten, but alive.".into(), Bad),
            Happening::Endless => {
                ("The events here send you round in a circle for ever.".into(), Bad)
            }
        };
        self.say(text, tone);
    }
}

pub(super) fn sentence_case(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
