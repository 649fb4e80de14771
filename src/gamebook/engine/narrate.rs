//! The engine as people see it: sampled dice, narration and frames.

use std::sync::Arc;

use super::program::{Link, Meaning, Program, SceneId, Slot, Trial, ValueKind};
use super::{Happening, Host, Offer, State};
use crate::gamebook::describe::describe_trial;
use crate::gamebook::format::passes;
use crate::gamebook::model::Book;
use crate::play::{
    Choice, Dice, Fact, Frame, Game, Gauge, Input, NotOnOffer, Note, Outcome, Playable, Sheet,
    Tone, Withheld, chance, same_prose,
};
use crate::text::{percent, same_name};

/// A book's rules, played with narration.
pub(crate) struct Narrated(Arc<Program>);

impl Narrated {
    pub(crate) fn new(book: &Book) -> Self {
        Self(Arc::new(Program::new(book)))
    }
}

impl Playable for Narrated {
    fn begin(&self, start: Option<&str>, dice: &mut Dice) -> (Box<dyn Game>, Vec<Note>) {
        let outline = &self.0.outline;
        let node = start.map_or(outline.start, |name| outline.find(name));
        let mut narrator = Narrator::new(&self.0, dice);
        // A name that nothing in the book mentions is one more missing scene.
        narrator.unknown_start = start.unwrap_or_default();
        let state = self.0.begin(node.unwrap_or(outline.names().len()) as SceneId, &mut narrator);
        let place = narrator.place(state.scene);
        (Box::new(Moment { program: self.0.clone(), state, place }), narrator.notes)
    }

    fn recognise(&self, place: &str, prose: &str) -> Option<String> {
        let outline = &self.0.outline;
        let mut alike = (self.0.scenes.iter().enumerate())
            .filter(|(_, scene)| {
                scene.prose.as_ref().is_some_and(|own| same_prose(own.text(), prose))
            })
            .map(|(node, _)| node);
        let by_prose = alike.next().filter(|_| alike.next().is_none());
        let node = by_prose.or_else(|| outline.find(place))?;
        Some(outline.name(node).to_owned())
    }
}

struct Moment {
    program: Arc<Program>,
    state: State,
    place: String,
}

impl Game for Moment {
    fn choose(
        &self,
        input: &Input,
        dice: &mut Dice,
    ) -> Result<(Box<dyn Game>, Vec<Note>), NotOnOffer> {
        let offer = *self.program.offers(&self.state).get(input.choice).ok_or(NotOnOffer)?;
        let (mut state, mut narrator) = (self.state.clone(), Narrator::new(&self.program, dice));
        match self.link(offer).map(|link| &link.trial) {
            Some(Trial::Answer(right))
                if !same_name(input.answer.as_deref().unwrap_or(""), right) =>
            {
                narrator.say("That is not the answer.".into(), Tone::Bad);
            }
            _ => self.program.take(&mut state, offer, &mut narrator),
        }
        let place = narrator.place(state.scene);
        Ok((Box::new(Self { program: self.program.clone(), state, place }), narrator.notes))
    }

    fn frame(&self) -> Frame {
        let offers = self.program.offers(&self.state);
        let is_stuck = self.state.outcome == Outcome::Playing && offers.is_empty();
        let fight = self.program.fight(&self.state).zip(self.state.battle.as_ref());
        let foes =
            fight.into_iter().flat_map(|(fight, battle)| fight.foes.iter().zip(&battle.foes));
        Frame {
            place: self.place.clone(),
            outcome: if is_stuck { Outcome::Stuck } else { self.state.outcome },
            choices: offers.into_iter().map(|offer| self.choice(offer)).collect(),
            foes: foes
                .map(|(foe, life)| Gauge { name: foe.name.clone(), current: *life, base: foe.life })
                .collect(),
            sheet: self.sheet(),
            ..Frame::default()
        }
    }

    fn withheld(&self) -> Vec<Withheld> {
        self.program.withheld(&self.state)
    }

    fn facts(&self) -> Vec<Fact> {
        self.program.facts(&self.state)
    }

    fn amend(&self, facts: &[Fact]) -> (Box<dyn Game>, Vec<Note>) {
        let (mut state, mut no_dice) = (self.state.clone(), Dice::seeded(0));
        let mut narrator = Narrator::new(&self.program, &mut no_dice);
        narrator.unknown_start = &self.place;
        self.program.amend(&mut state, facts, &mut narrator);
        let (program, place) = (self.program.clone(), narrator.place(state.scene));
        (Box::new(Self { program, state, place }), narrator.notes)
    }
}

impl Moment {
    fn link(&self, offer: Offer) -> Option<&Link> {
        if let Offer::Link(index) = offer {
            Some(self.program.link(&self.state, index))
        } else {
            None
        }
    }

    fn odds(&self, printed: bool, slot: Slot, dice: u32) -> String {
        let (name, value) = (&self.program.values[slot as usize].name, self.state.value(slot));
        let odds = percent(chance(dice, |total| passes(printed, total, value)), 0);
        format!("{dice}d6, succeed if {} {value} · {odds}", describe_trial(printed, name, true))
    }

    fn choice(&self, offer: Offer) -> Choice {
        let fight = self.program.fight(&self.state);
        let luck =
            || fight.and_then(|f| f.luck).map(|slot| self.odds(true, slot, 2)).unwrap_or_default();
        let (label, detail) = match (offer, fight) {
            (Offer::Link(index), _) => {
                let link = self.program.link(&self.state, index);
                let detail = match link.trial {
                    Trial::Test { printed, slot, dice, .. } => self.odds(printed, slot, dice),
                    Trial::Roll { dice } => format!("{dice}d6 decides"),
                    Trial::None | Trial::Answer(_) => String::new(),
                };
                (link.label.clone(), detail)
            }
            (Offer::AtWill(index), _) => {
                (self.program.at_will[index as usize].label.clone(), String::new())
            }
            (Offer::Attack(index), Some(fight)) if fight.foes.len() > 1 => {
                (format!("Attack {}", fight.foes[index as usize].name), String::new())
            }
            (Offer::Attack(_), _) => ("Attack".into(), String::new()),
            (Offer::Flee, Some(fight)) if fight.flight_damage > 0 => {
                let unless =
                    fight.flight.map(|slot| format!(" on a failure: {}", self.odds(true, slot, 2)));
                (
                    "Flee".into(),
                    format!("{} damage{}", fight.flight_damage, unless.unwrap_or_default()),
                )
            }
            (Offer::Flee, _) => ("Flee".into(), String::new()),
            (Offer::LuckToWound, _) => ("Test your luck to deepen the wound".into(), luck()),
            (Offer::LuckToShield, _) => ("Test your luck to lighten your wound".into(), luck()),
            (Offer::Succumb, _) => ("Take the blow".into(), String::new()),
        };
        let asks = self.link(offer).is_some_and(|link| matches!(link.trial, Trial::Answer(_)));
        Choice { label, detail, asks, ..Choice::default() }
    }

    fn sheet(&self) -> Sheet {
        let (program, state) = (&self.program, &self.state);
        let mut sheet = Sheet {
            gold: state.value(program.gold),
            score: state.value(program.score),
            ..Sheet::default()
        };
        for (value, &current) in program.values.iter().zip(&state.values) {
            let name = value.name.clone();
            match value.kind {
                ValueKind::Statistic { base } => {
                    sheet.statistics.push(Gauge { name, current, base: state.value(base) })
                }
                ValueKind::Counter { .. } => sheet.counters.push((name, current)),
                _ => {}
            }
        }
        for (_, meaning) in (0..).zip(&program.flags).filter(|(flag, _)| state.flag(*flag)) {
            match meaning {
                Meaning::Item(name) => sheet.items.push(name.clone()),
                Meaning::Mark(word) => sheet.marks.push(word.clone()),
                Meaning::Spent => {}
            }
        }
        sheet
    }
}

struct Narrator<'a> {
    program: &'a Program,
    dice: &'a mut Dice,
    unknown_start: &'a str,
    /// Rolled, and not yet told of.
    faces: Vec<u8>,
    notes: Vec<Note>,
}

impl<'a> Narrator<'a> {
    fn new(program: &'a Program, dice: &'a mut Dice) -> Self {
        Self { program, dice, unknown_start: "", faces: Vec::new(), notes: Vec::new() }
    }

    fn place(&self, scene: SceneId) -> String {
        self.program
            .outline
            .names()
            .get(scene as usize)
            .map_or(self.unknown_start, |name| name)
            .to_owned()
    }

    fn say(&mut self, text: String, tone: Tone) {
        self.notes.push(Note::Told { text, dice: std::mem::take(&mut self.faces), tone });
    }

    fn entered(&self, scene: SceneId) -> Note {
        let place = self.place(scene);
        let prose = match self.program.scenes.get(scene as usize) {
            Some(scene) => {
                scene.prose.as_ref().map_or("", |prose| prose.text()).trim_end().to_owned()
            }
            None => format!("Paragraph {place} was eaten by a Grue"),
        };
        Note::Entered { place, prose }
    }
}

impl Host for Narrator<'_> {
    fn roll(&mut self, dice: u32) -> i32 {
        let faces: Vec<u8> = (0..dice).map(|_| self.dice.roll()).collect();
        self.faces.extend(&faces);
        faces.into_iter().map(i32::from).sum()
    }

    fn tell(&mut self, happening: Happening) {
        use Tone::{Bad, Good, Plain};
        let name = |slot: Slot| &self.program.values[slot as usize].name;
        let good_if = |good: bool| if good { Good } else { Bad };
        let (text, tone) = match happening {
            Happening::Entered(scene) => return self.notes.push(self.entered(scene)),
            Happening::Picture(file) => return self.notes.push(Note::Picture(file.into())),
            Happening::Rolled { slot, value } => {
                (format!("Your {} is {value}.", name(slot)), Plain)
            }
            Happening::Flagged(flag, set) => match (&self.program.flags[flag as usize], set) {
                (Meaning::Item(item), true) => (format!("You gain: {item}."), Good),
                (Meaning::Item(item), false) => (format!("You lose: {item}."), Bad),
                (Meaning::Mark(word), true) => (format!("You note the codeword {word}."), Plain),
                (Meaning::Mark(word), false) => {
                    (format!("You cross out the codeword {word}."), Plain)
                }
                (Meaning::Spent, _) => return,
            },
            Happening::Changed { slot, from, to } if from == to => {
                (format!("{}: still {to}", sentence_case(name(slot))), Plain)
            }
            Happening::Changed { slot, from, to } => {
                let is_counter =
                    matches!(self.program.values[slot as usize].kind, ValueKind::Counter { .. });
                let tone = if is_counter { Plain } else { good_if(to > from) };
                (format!("{}: {from} → {to}", sentence_case(name(slot))), tone)
            }
            Happening::Noted => ("You note where you are.".into(), Plain),
            Happening::Learned(slot) => (format!("You learn: {}.", name(slot)), Good),
            Happening::Tested { slot, value, total, passed } => {
                let result = if passed { "success" } else { "failure" };
                (format!("{total} against {} {value}: {result}.", name(slot)), good_if(passed))
            }
            Happening::Chanced(total) => (format!("You roll {total}."), Plain),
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
                _ => (format!("You wound {foe} for {damage}."), Good),
            },
            Happening::Blow { foe, to_foe: false, damage } => match damage {
                ..0 => (format!("It was only a graze: you regain {}.", -damage), Good),
                0 => (format!("{foe} strikes, but does you no harm."), Plain),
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

fn sentence_case(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
