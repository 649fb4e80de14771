//! What a scene's prose tells the reader already.

use super::Teller;
use crate::gamebook::format::{Action, Clause, Event, Link, Outcome, Target, Trial};
use crate::gamebook::model::Scene;
use crate::gamebook::wording::{Citation, Key, Passage, Stretch, plain_word};
use crate::text::same_name;

/// Shorter words, such as "of", do not tell one thing from another.
const SHORTEST_CLUE: usize = 3;
/// In tokens: how far a foe's figures may stand from its name.
const FIGURES_REACH: usize = 12;

pub(crate) struct Said<'a> {
    passage: Passage<'a>,
    sentences: Vec<Stretch>,
    /// Each scene that the prose sends the reader to, and where.
    citations: Vec<Citation>,
    changes: Vec<Action>,
}

fn words(name: &str) -> impl Iterator<Item = String> {
    let words = name.split(|c: char| !c.is_alphanumeric());
    let words = words.filter(|word| !word.is_empty());
    words.map(plain_word)
}

impl<'a> Said<'a> {
    pub(super) fn new(teller: &'a Teller, scene: &'a Scene) -> Self {
        let references = scene.prose.as_ref().map_or(&[][..], |p| &p.references);
        let passage = Passage::new(scene.words(), teller.language, references)
            .naming(&teller.book.common.recogniser.sheet);
        let (sentences, mut changes, mut rolled) = (passage.sentences(), Vec::new(), None);
        for sentence in &sentences {
            let roll = passage.find(Key::Rolls, sentence.clone());
            rolled = roll.and_then(|hit| hit.amount).or(rolled);
            let stated = passage.changes(sentence.clone(), rolled).into_iter();
            changes.extend(stated.filter(|s| s.is_actual).map(|s| s.action));
        }
        let linked = teller.book.linked(scene);
        Self { citations: teller.citations(scene.words(), &linked), passage, sentences, changes }
    }

    pub(crate) fn has(&self, key: Key) -> bool {
        self.passage.has(key, self.passage.all())
    }

    /// Whether the reader may have left before coming to whatever follows the prose.
    pub(crate) fn sends_away(&self) -> bool {
        !self.citations.is_empty()
    }

    pub(crate) fn sends_to(&self, scene: &str) -> bool {
        self.citations.iter().any(|own| same_name(&own.scene, scene))
    }

    fn holds_word(&self, within: &Stretch, wanted: &str) -> bool {
        words(self.passage.quote(within.clone())).any(|word| {
            let singular = word.strip_suffix('s').unwrap_or(&word);
            word == wanted || singular == wanted.strip_suffix('s').unwrap_or(wanted)
        })
    }

    /// Prose may say "the lamp" of the Oil Lamp.
    fn hints_at(&self, within: &Stretch, name: &str) -> bool {
        let is_common =
            |word: &str| Passage::new(word, self.passage.language, &[]).is(Key::Common, 0);
        let mut clues = words(name).filter(|word| word.len() >= SHORTEST_CLUE && !is_common(word));
        clues.any(|word| self.holds_word(within, &word)) || self.names(within, name)
    }

    fn names(&self, within: &Stretch, name: &str) -> bool {
        words(name).all(|word| self.holds_word(within, &word))
    }

    fn says_of(&self, key: Key, name: &str) -> bool {
        let mut hits = self.passage.find_all(key, self.passage.all());
        hits.any(|hit| self.hints_at(&hit.stretch(), name))
    }

    /// Merely seeing a thing is not being told to keep it, unless it is written as an item is.
    fn gives(&self, name: &str) -> bool {
        let (passage, all) = (&self.passage, self.passage.all());
        let is_item = name.contains(char::is_uppercase)
            && (passage.text.contains(name) || passage.text.contains(&name.to_uppercase()));
        let is_kept = |found: Stretch| is_item || passage.has(Key::Keeps, found.start..all.end);
        let mut found = passage.find_all(Key::Finds, all.clone());
        self.says_of(Key::Takes, name)
            || found.any(|hit| self.names(&hit.stretch(), name) && is_kept(hit.stretch()))
            || is_item && self.has(Key::Keeps)
    }

    /// Whether the last sentences have one of the list's phrases. For a death, a long or
    /// closing phrase of doom will do, though a word such as "grave" will not.
    fn ends_with(&self, key: Key) -> bool {
        let end = self.passage.tokens.len();
        let last = self.sentences.iter().rev().take(2).next_back();
        let closing = last.map_or(0, |sentence| sentence.start)..end;
        let mut dooms = self.passage.find_all(Key::Dooms, closing.clone());
        self.passage.has(key, closing)
            || key == Key::Deaths
                && dooms.any(|hit| hit.stretch().len() > if hit.end + 1 >= end { 1 } else { 3 })
    }

    pub(crate) fn target(&self, target: &Target) -> bool {
        match target {
            Target::Scene(scene) => self.sends_to(scene),
            Target::Die => self.ends_with(Key::Deaths),
            Target::Win => self.ends_with(Key::Wins),
            Target::Back => self.has(Key::Returns),
            Target::Reference(_) | Target::Counted(_) => self.has(Key::Hidden),
            Target::Stay => true,
        }
    }

    pub(crate) fn action(&self, action: &Action) -> bool {
        match action {
            Action::Do(name) => self.hints_at(&self.passage.all(), name),
            Action::Nothing => true,
            Action::Change { .. } | Action::Calculate { .. } | Action::Restore(_) => {
                (self.changes.iter()).any(|said| same_name(&said.to_string(), &action.to_string()))
            }
            Action::Find(name) => self.gives(name),
            Action::Lose(name) => self.says_of(Key::Drops, name),
            Action::LoseAll => self.has(Key::DropsAll),
            Action::Mark(word) => self.says_of(Key::Marks, word) || self.has(Key::Ticks),
            Action::Unmark(word) => self.says_of(Key::Unmarks, word),
            Action::NoteHere => self.has(Key::Bookmarks),
            Action::Die => self.target(&Target::Die),
            Action::Win => self.target(&Target::Win),
            Action::Goto(target) => self.target(target),
            Action::Picture(_) => true,
            // The sentence names the word under which a later one will ask for the number.
            Action::Learn { .. } | Action::LearnOffset { .. } => false,
        }
    }

    pub(crate) fn event(&self, event: &Event) -> bool {
        event.actions.iter().all(|action| self.action(action))
    }

    /// What is left of the event to tell.
    pub(crate) fn without(&self, event: &Event) -> Event {
        let mut event = event.clone();
        event.actions.retain(|action| !self.action(action));
        event
    }

    fn has_number(&self, number: i32) -> bool {
        self.passage.all().any(|at| self.passage.number(at) == Some(number))
    }

    /// Whether the prose gives the item and its price.
    pub(crate) fn price(&self, item: &str, price: i32) -> bool {
        self.names(&self.passage.all(), item) && self.has_number(price)
    }

    /// Whether the prose offers the link, with its dice if it has any.
    pub(crate) fn link(&self, link: &Link) -> bool {
        let has_dice = match link.trial {
            Trial::Test { .. } => self.has(Key::Tests) || self.has(Key::Rolls),
            Trial::Roll { .. } => self.has(Key::Rolls),
            _ => true,
        };
        let leads_on = link.targets.iter().any(|to| to.scene().is_some());
        let is_told =
            |to: &Target| self.target(to) || leads_on && matches!(to, Target::Die | Target::Win);
        // Only an effect on every way to a scene can be told apart from the link.
        let mut effects = (link.effects.iter()).filter(|e| !leads_on || e.on != Outcome::Any);
        let does_something = link.targets.iter().any(|to| *to != Target::Stay)
            || (link.effects.iter().flat_map(|effect| &effect.event.actions))
                .any(|action| !matches!(action, Action::Picture(_)));
        has_dice
            && link.modifiers.iter().all(|own| self.has_number(own.by.abs()))
            && does_something
            && link.targets.iter().all(is_told)
            && effects.all(|effect| self.event(&effect.event))
    }

    /// The sentences that send the reader to the scene on some condition, each with the
    /// sentence before it, which may ask the question.
    fn hedged(&self, scene: &str) -> impl Iterator<Item = Stretch> {
        let cited = self.citations.iter().filter(|own| same_name(&own.scene, scene));
        cited.filter_map(|Citation { range: bytes, .. }| {
            let reaches = |s: &Stretch| self.passage.bytes(s.clone()).end >= bytes.end;
            let index = self.sentences.iter().position(reaches)?;
            let window = self.sentences[index.saturating_sub(1)].start..self.sentences[index].end;
            let cues = [Key::Ifs, Key::Otherwise, Key::Holds, Key::Lacks];
            (cues.iter().any(|key| self.passage.has(*key, window.clone()))).then_some(window)
        })
    }

    pub(crate) fn hedges(&self, scene: &str) -> bool {
        self.hedged(scene).next().is_some()
    }

    /// Whether the prose makes this the condition for going to the scene.
    pub(crate) fn condition(&self, clause: &Clause, scene: &str) -> bool {
        self.hedged(scene).any(|window| {
            let (name, is_positive) = match clause {
                Clause::Item { name, carried: is } | Clause::Wielding { name, held: is } => {
                    (name, *is)
                }
                Clause::Any(all) => return all.iter().all(|own| self.condition(own, scene)),
                Clause::Visited { .. } => return false,
                Clause::Mark { .. } if self.has(Key::Ticked) => return true,
                Clause::Mark { word, set } => (word, *set),
                Clause::Compare { quantity, .. } => {
                    let mut named = self.passage.quantities(window.clone());
                    return named.any(|(_, own)| same_name(&own.name, quantity))
                        || self.passage.has(Key::Otherwise, window);
                }
            };
            self.hints_at(&window, name) || !is_positive && self.passage.has(Key::Otherwise, window)
        })
    }

    /// Whether the prose gives the foe's life as a figure, as in "ORC Skill 6 Stamina 5".
    pub(crate) fn foe(&self, name: &str, life: i32) -> bool {
        let passage = &self.passage;
        let mut lives = passage.quantities(passage.all());
        let named = lives.find(|(_, quantity)| quantity.role == Some(Key::Life));
        let Some((first, _)) = named else {
            return false;
        };
        let mut figures =
            (first..passage.tokens.len()).filter(|at| passage.digits(*at) == Some(life));
        figures.any(|at| {
            let follows_name = self.hints_at(&(at.saturating_sub(FIGURES_REACH)..at), name);
            let mut just_before = passage.quantities(at.saturating_sub(3)..at);
            follows_name && passage.digits(at.saturating_sub(1)).is_some()
                || just_before.any(|(_, quantity)| quantity.role == Some(Key::Life))
        })
    }
}
