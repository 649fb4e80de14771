//! What happens in a game, in words.

use super::narration::{Narration, tell};
use super::program::{Meaning, Program, SceneId, Slot, ValueKind};
use super::{Happening, Host};
use crate::gamebook::format::KILL;
use crate::play::{Dice, Note, Throw, Tone};

/// Damage this large is a `k` on the table of results, less any armour.
const OUTRIGHT: i32 = KILL / 2;

pub(super) struct Narrator<'a> {
    program: &'a Program,
    words: &'a Narration,
    dice: &'a mut Dice,
    pub unknown_start: &'a str,
    /// Rolled, and not yet told of.
    faces: Vec<u8>,
    pub notes: Vec<Note>,
}

impl<'a> Narrator<'a> {
    pub(crate) fn new(program: &'a Program, words: &'a Narration, dice: &'a mut Dice) -> Self {
        Self { program, words, dice, unknown_start: "", faces: Vec::new(), notes: Vec::new() }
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

    fn name(&self, slot: Slot) -> String {
        let value = &self.program.values[slot as usize];
        match value.kind {
            ValueKind::Gold => tell!(self.words, "gold"),
            ValueKind::Score => tell!(self.words, "score"),
            ValueKind::Base { of } => tell!(self.words, "base", name = self.name(of)),
            _ => value.name.clone(),
        }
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
        let (words, name) = (self.words, |slot| self.name(slot));
        let kind = |slot: Slot| self.program.values[slot as usize].kind;
        let signed = |number: i32| format!("{number:+}");
        let with = |total: i32, by: i32| match by {
            0 => total.to_string(),
            _ => tell!(words, "modified", n = total, by = signed(by)),
        };
        let is_ratio = self.program.results.is_some();
        let good_if = |good: bool| if good { Good } else { Bad };
        let (text, tone) = match happening {
            Happening::Entered(scene) => return self.notes.push(self.entered(scene)),
            Happening::Picture(file) => return self.notes.push(Note::Picture(file.into())),
            Happening::Rolled { slot, value } => {
                (tell!(words, "rolled", name = name(slot), n = value), Plain)
            }
            Happening::Flagged(flag, set) => match (&self.program.flags[flag as usize], set) {
                _ if self.program.count_of(flag).is_some() => return,
                (Meaning::Mark(word), true)
                    if self.program.chosen.iter().any(|(_, own)| own.contains(&flag)) =>
                {
                    (tell!(words, "learn", name = word), Good)
                }
                (Meaning::Item(item), true) => (tell!(words, "gain", name = item), Good),
                (Meaning::Item(item), false) => (tell!(words, "lose", name = item), Bad),
                (Meaning::Mark(word), true) => (tell!(words, "mark", name = word), Plain),
                (Meaning::Mark(word), false) => (tell!(words, "unmark", name = word), Plain),
                (Meaning::Spent | Meaning::Visited(_), _) => return,
            },
            Happening::Changed { slot, from, to } => match kind(slot) {
                ValueKind::Roll if self.faces.is_empty() => (tell!(words, "sum", n = to), Plain),
                ValueKind::Roll => (tell!(words, "roll", n = to), Plain),
                ValueKind::Count { .. } => {
                    let things = match from.abs_diff(to) {
                        1 => name(slot),
                        many => format!("{} ×{many}", name(slot)),
                    };
                    if to > from {
                        (tell!(words, "gain", name = things), Good)
                    } else {
                        (tell!(words, "lose", name = things), Bad)
                    }
                }
                // Healing or dice that came to nothing are worth a line. Other non-events are not.
                kind if from == to => {
                    if self.faces.is_empty() && !matches!(kind, ValueKind::Statistic { .. }) {
                        return;
                    }
                    (tell!(words, "still", name = sentence_case(&name(slot)), n = to), Plain)
                }
                kind => {
                    let is_counter = matches!(kind, ValueKind::Counter { .. });
                    let tone = if is_counter { Plain } else { good_if(to > from) };
                    (
                        tell!(
                            words,
                            "change",
                            name = sentence_case(&name(slot)),
                            from = from,
                            n = to
                        ),
                        tone,
                    )
                }
            },
            Happening::Doing(routine) => (format!("{}.", sentence_case(routine)), Plain),
            Happening::FoeChanged { foe, by: by @ ..0 } => {
                (tell!(words, "foe_loses", foe = foe, n = -by), Good)
            }
            Happening::FoeChanged { foe, by } => {
                (tell!(words, "foe_regains", foe = foe, n = by), Bad)
            }
            Happening::RatioRoll { foe, ratio, total } => {
                (tell!(words, "ratio_roll", n = total, foe = foe, ratio = signed(ratio)), Plain)
            }
            Happening::Noted => (tell!(words, "noted"), Plain),
            Happening::Learned(slot) => (tell!(words, "learn", name = name(slot)), Good),
            Happening::Tested { slot, value, total, modifier, passed } => {
                let (total, name) = (with(total, modifier), name(slot));
                if passed {
                    (tell!(words, "passed", total = total, name = name, n = value), Good)
                } else {
                    (tell!(words, "failed", total = total, name = name, n = value), Bad)
                }
            }
            Happening::Chanced { total, modifier } => {
                (tell!(words, "roll", n = with(total, modifier)), Plain)
            }
            Happening::TableRoll { foe, total, modifier: 0 } => {
                (tell!(words, "table_roll", n = total, foe = foe), Plain)
            }
            Happening::TableRoll { foe, total, modifier } => (
                tell!(words, "table_roll_with", by = signed(modifier), n = total, foe = foe),
                Plain,
            ),
            Happening::Strength { foe: None, total } => {
                (tell!(words, "strength", n = total), Plain)
            }
            Happening::Strength { foe: Some(foe), total } => {
                (tell!(words, "foe_strength", foe = foe, n = total), Plain)
            }
            Happening::Blow { foe, to_foe: true, damage } => match damage {
                ..0 => (tell!(words, "scratch", foe = foe, n = -damage), Bad),
                0 => (tell!(words, "harmless", foe = foe), Bad),
                OUTRIGHT.. if is_ratio => (tell!(words, "kill", foe = foe), Good),
                _ => (tell!(words, "wound", foe = foe, n = damage), Good),
            },
            Happening::Blow { foe, to_foe: false, damage } => match damage {
                ..0 => (tell!(words, "graze", n = -damage), Good),
                0 => (tell!(words, "unharmed", foe = foe), Plain),
                OUTRIGHT.. if is_ratio => (tell!(words, "killed", foe = foe), Bad),
                _ => (tell!(words, "wounded", foe = foe, n = damage), Bad),
            },
            Happening::Parried(foe) => (tell!(words, "parried", foe = foe), Plain),
            Happening::Fallen(foe) => (tell!(words, "fallen", foe = foe), Good),
            Happening::Fled => (tell!(words, "fled"), Plain),
            Happening::Beaten => (tell!(words, "beaten"), Bad),
            Happening::Endless => (tell!(words, "endless"), Bad),
        };
        self.say(text, tone);
    }
}

pub(super) fn sentence_case(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
