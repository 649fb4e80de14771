//! The engine as people see it: sampled dice and frames.

use std::sync::Arc;

use super::narration::{Narration, tell};
use super::narrator::{Narrator, sentence_case};
use super::program::{
    Flag, Link, Meaning, Method, Modifier, Program, SceneId, Slot, Trade, Trial, ValueKind,
};
use super::riddle::is_right;
use super::{Offer, State};
use crate::gamebook::describe::describe_trial;
use crate::gamebook::format::{self, ITEM_COUNT, passes};
use crate::gamebook::model::Book;
use crate::play::{
    Choice, Dice, Die, Fact, Frame, Game, Gauge, Group, Input, NotOnOffer, Note, Outcome, Playable,
    Sheet, Throw, Tone, Withheld, same_prose,
};
use crate::text::percent;

/// A book's rules, played with narration.
pub(crate) struct Narrated(Arc<Program>, Arc<Narration>);

impl Narrated {
    pub(crate) fn new(book: &Book, words: Narration) -> Self {
        Self(Arc::new(Program::new(book)), words.into())
    }
}

impl Playable for Narrated {
    fn begin(&self, start: Option<&str>, dice: &mut Dice) -> (Box<dyn Game>, Vec<Note>) {
        let outline = &self.0.outline;
        let node = start.map_or(outline.start, |name| outline.find(name));
        let mut narrator = Narrator::new(&self.0, &self.1, dice);
        // A name that nothing in the book mentions is one more missing scene.
        narrator.unknown_start = start.unwrap_or_default();
        let state = self.0.begin(node.unwrap_or(outline.names().len()) as SceneId, &mut narrator);
        let place = narrator.place(state.scene);
        (
            Box::new(Moment { program: self.0.clone(), words: self.1.clone(), state, place }),
            narrator.notes,
        )
    }

    fn widest_die(&self) -> Die {
        self.0.widest_die
    }

    fn recognise(&self, place: &str, prose: &str) -> Option<String> {
        let outline = &self.0.outline;
        let mut alike = (self.0.scenes.iter().enumerate())
            .filter(|(_, scene)| same_prose(&self.0.prose(scene), prose))
            .map(|(node, _)| node);
        let by_prose = alike.next().filter(|_| alike.next().is_none());
        let node = by_prose.or_else(|| outline.find(place))?;
        Some(outline.name(node).to_owned())
    }
}

struct Moment {
    program: Arc<Program>,
    words: Arc<Narration>,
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
        let (mut state, mut narrator) =
            (self.state.clone(), Narrator::new(&self.program, &self.words, dice));
        match self.link(offer).map(|link| &link.trial) {
            Some(Trial::Answer(right))
                if !is_right(input.answer.as_deref().unwrap_or(""), right) =>
            {
                narrator.say(tell!(self.words, "wrong"), Tone::Bad);
            }
            _ => self.program.take(&mut state, offer, &mut narrator),
        }
        Ok(self.then(state, narrator))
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
            prompt: self.prompt(),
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
        let mut narrator = Narrator::new(&self.program, &self.words, &mut no_dice);
        narrator.unknown_start = &self.place;
        self.program.amend(&mut state, facts, &mut narrator);
        self.then(state, narrator)
    }
}

impl Moment {
    fn then(&self, state: State, narrator: Narrator) -> (Box<dyn Game>, Vec<Note>) {
        let (program, words) = (self.program.clone(), self.words.clone());
        (
            Box::new(Self { program, words, place: narrator.place(state.scene), state }),
            narrator.notes,
        )
    }

    fn label(&self, link: &Link) -> String {
        match &link.trade {
            Some(Trade { item, price, sells: false }) => {
                tell!(self.words, "buy", name = item, n = price)
            }
            Some(Trade { item, price, sells: true }) => {
                tell!(self.words, "sell", name = item, n = price)
            }
            None if link.label == format::Link::CONTINUE => tell!(self.words, "continue"),
            None => link.label.clone(),
        }
    }

    fn link(&self, offer: Offer) -> Option<&Link> {
        if let Offer::Link(index) = offer {
            Some(self.program.link(&self.state, index))
        } else {
            None
        }
    }

    fn odds(&self, printed: bool, slot: Slot, (dice, own): (Throw, &[Modifier])) -> String {
        let (name, value) = (&self.program.values[slot as usize].name, self.state.value(slot));
        let modifier = self.program.test_modifier(slot, own, &self.state);
        let odds =
            percent(dice.chance(|total| passes(printed, total.saturating_add(modifier), value)), 0);
        format!(
            "{}, succeed if {} {value} · {odds}",
            with_modifier(dice, modifier),
            describe_trial(printed, name, true)
        )
    }

    fn prompt(&self) -> Option<String> {
        let (program, state) = (&self.program, &self.state);
        if state.outcome != Outcome::Playing {
            return None;
        }
        if let Some((title, left, _)) = program.choosing(state) {
            return Some(if title.is_empty() {
                tell!(self.words, "choose", n = left)
            } else {
                tell!(self.words, "choose_titled", name = sentence_case(title), n = left)
            });
        }
        if let Some(sort) = program.overfull(state) {
            let name = sentence_case(&sort.name);
            return Some(tell!(
                self.words,
                "too_many",
                name = name,
                n = program.excess(sort, state)
            ));
        }
        let fight = program.fight(state).filter(|fight| fight.method == Method::Ratio)?;
        let foe = fight.foes[state.battle.as_ref()?.standing().next()? as usize].skill;
        let own = fight
            .attack
            .map_or(0, |slot| state.value(slot))
            .saturating_add(program.fight_modifier(fight, state));
        let ratio = format!("{:+}", own.saturating_sub(foe));
        Some(tell!(self.words, "ratio", ratio = ratio, own = own, n = foe))
    }

    fn choice(&self, offer: Offer) -> Choice {
        let fight = self.program.fight(&self.state);
        let luck = || {
            fight
                .and_then(|f| f.luck)
                .map(|slot| self.odds(true, slot, (Throw::six(2), &[])))
                .unwrap_or_default()
        };
        let (label, detail) = match (offer, fight) {
            (Offer::Link(index), _) => {
                let link = self.program.link(&self.state, index);
                let detail = match link.trial {
                    Trial::Test { printed, slot, dice, .. } => {
                        self.odds(printed, slot, (dice, &link.modifiers))
                    }
                    Trial::Roll { dice, .. } => format!(
                        "{} decides",
                        with_modifier(dice, self.program.modified(&link.modifiers, &self.state))
                    ),
                    Trial::None | Trial::Answer(_) => String::new(),
                };
                (self.label(link), detail)
            }
            (Offer::AtWill(index), _) => {
                (self.program.at_will[index as usize].label.clone(), String::new())
            }
            (Offer::Pick(index), _) => {
                let options = self.program.choosing(&self.state).map(|(.., options)| options);
                (
                    options.map(|own| own[index as usize].label.clone()).unwrap_or_default(),
                    String::new(),
                )
            }
            (Offer::Drop(item), _) => (
                tell!(self.words, "leave", name = self.program.item_name(item).unwrap_or_default()),
                String::new(),
            ),
            (Offer::Tactic(index), _) => (
                fight.map(|own| own.choices[index as usize].label.clone()).unwrap_or_default(),
                String::new(),
            ),
            (Offer::Flee, Some(fight)) if fight.flee_takes_round => {
                (tell!(self.words, "flee"), "takes a round in which only you can be hurt".into())
            }
            (Offer::Attack(index), Some(fight)) if fight.foes.len() > 1 => (
                tell!(self.words, "attack_foe", foe = fight.foes[index as usize].name),
                String::new(),
            ),
            (Offer::Attack(_), _) => (tell!(self.words, "attack"), String::new()),
            (Offer::Flee, Some(fight)) if fight.flight_damage > 0 => {
                let unless = fight.flight.map(|slot| {
                    format!(" on a failure: {}", self.odds(true, slot, (Throw::six(2), &[])))
                });
                (
                    tell!(self.words, "flee"),
                    format!("{} damage{}", fight.flight_damage, unless.unwrap_or_default()),
                )
            }
            (Offer::Flee, _) => (tell!(self.words, "flee"), String::new()),
            (Offer::LuckToWound, _) => (tell!(self.words, "luck_to_wound"), luck()),
            (Offer::LuckToShield, _) => (tell!(self.words, "luck_to_shield"), luck()),
            (Offer::Succumb, _) => (tell!(self.words, "succumb"), String::new()),
        };
        let asks = self.link(offer).is_some_and(|link| matches!(link.trial, Trial::Answer(_)));
        let list = match (offer, self.link(offer).and_then(|link| link.trade.as_ref())) {
            (Offer::Pick(_) | Offer::Drop(_), _) => Some(String::new()),
            (_, Some(Trade { sells: false, .. })) => Some(tell!(self.words, "for_sale")),
            (_, Some(Trade { sells: true, .. })) => Some(tell!(self.words, "wanted")),
            (_, None) => None,
        };
        Choice { label, detail, asks, list, ..Choice::default() }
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
                ValueKind::Count { .. } if current > 0 => sheet.counts.push((name, current)),
                _ => {}
            }
        }
        for (_, meaning) in (0..).zip(&program.flags).filter(|(flag, _)| state.flag(*flag)) {
            match meaning {
                Meaning::Item(name) => sheet.items.push(name.clone()),
                Meaning::Mark(word) => sheet.marks.push(word.clone()),
                Meaning::Spent | Meaning::Visited(_) => {}
            }
        }
        let held = |flags: &[Flag]| {
            let name = |&flag: &Flag| match &program.flags[flag as usize] {
                Meaning::Item(name) | Meaning::Mark(name) if state.flag(flag) => Some(name.clone()),
                _ => None,
            };
            flags.iter().filter_map(name).collect::<Vec<_>>()
        };
        for sort in program.sorts.iter().filter(|sort| sort.name != ITEM_COUNT) {
            let load = sort.limit.map(|limit| {
                (program.load(sort.members.iter().copied(), state), state.value(limit))
            });
            sheet.groups.push(Group {
                name: sort.name.clone(),
                load,
                members: held(&sort.members),
            });
        }
        for (title, words) in &program.chosen {
            sheet.groups.push(Group {
                name: sentence_case(title),
                load: None,
                members: held(words),
            });
        }
        sheet.groups.retain(|group| group.load.is_some() || !group.members.is_empty());
        sheet
    }
}

fn with_modifier(dice: Throw, modifier: i32) -> String {
    if modifier == 0 { dice.to_string() } else { format!("{dice}{modifier:+}") }
}
