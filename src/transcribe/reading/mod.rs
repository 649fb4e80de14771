//! A section's prose as statements, each with its condition, deeds and ways out. Knows one
//! section at a time, and nothing of how the statements add up to rules.

mod deeds;
mod guard;
mod things;

pub(crate) use deeds::Deed;
pub(crate) use guard::{Guard, Need, Needs, versus};
pub(crate) use things::{Thing, listed};

use crate::gamebook::format::{Amount, Target};
use crate::gamebook::wording::{Hit, Key, Passage, PrintedFoe, Stretch, TokenKind, foes};
use guard::{Context, Cue};

/// "You take it" may speak of something that was named this many sentences before.
const KEEPING_REACH: usize = 2;
/// In tokens, as in "de 2 à 5". A shorter row must stand apart to be one.
const UNMISTAKABLE_ROW: usize = 4;

/// A way out of the section.
#[derive(Clone, Debug)]
pub(crate) struct Exit {
    pub stretch: Stretch,
    /// `None` when the reader must work the number out.
    pub target: Option<Target>,
}

/// A sentence, or the part of one that a single condition governs.
#[derive(Clone, Debug)]
pub(crate) struct Statement<'a> {
    pub index: usize,
    pub stretch: Stretch,
    pub sentence: usize,
    pub guard: Guard<'a>,
    /// The guard's words.
    pub cue: Stretch,
    /// What a following "if so" stands for.
    pub question: Option<Guard<'a>>,
    pub exits: Vec<Exit>,
    pub deeds: Vec<(usize, Deed)>,
    /// A change that does not happen now, such as a potion's.
    pub promise: Option<Stretch>,
    pub test: Option<Hit<'a>>,
    /// Dice that no gain or loss accounts for.
    pub roll: Option<Hit<'a>>,
    pub foes: Vec<PrintedFoe>,
}

impl Statement<'_> {
    pub(crate) fn has_exit(&self) -> bool {
        !self.exits.is_empty()
    }

    pub(crate) fn throws_dice(&self) -> bool {
        self.test.is_some() || self.roll.is_some()
    }
}

pub(crate) struct Reading<'a> {
    pub passage: Passage<'a>,
    pub statements: Vec<Statement<'a>>,
}

impl<'a> Reading<'a> {
    pub(crate) fn new(passage: Passage<'a>) -> Self {
        let foes = foes(&passage);
        let figures: Vec<_> = foes.iter().map(|foe| foe.figures.clone()).collect();
        let mut foes = foes.into_iter().peekable();
        let first_dice = [
            passage.find(Key::Rolls, passage.all()).map(|hit| hit.end),
            passage.find(Key::Tests, passage.all()).map(|hit| hit.end),
            foes.peek().map(|foe| foe.figures.end),
        ];
        let first_dice = first_dice.into_iter().flatten().min();
        let has_foes = foes.peek().is_some();
        let context = |at| Context {
            has_foes,
            // A later foe's figure is no total of the dice.
            has_rolled: first_dice.is_some_and(|first| first <= at)
                && !figures.iter().any(|figures| figures.contains(&at)),
        };
        let sentences = passage.sentences();
        let mut reading = Self { passage, statements: Vec::new() };
        for (number, sentence) in sentences.iter().enumerate() {
            let near = sentences.get(number + KEEPING_REACH).or(sentences.last());
            for (stretch, guard, cue) in cut(&reading.passage, sentence.clone(), context) {
                let own =
                    std::iter::from_fn(|| foes.next_if(|foe| foe.figures.start < stretch.end));
                let statement = Statement {
                    index: reading.statements.len(),
                    foes: own.collect(),
                    stretch,
                    sentence: number,
                    guard,
                    cue,
                    question: None,
                    exits: Vec::new(),
                    deeds: Vec::new(),
                    promise: None,
                    test: None,
                    roll: None,
                };
                reading.add(statement, near.map_or(0, |near| near.end));
            }
        }
        reading
    }

    /// Fills in what the statement says. `near` ends the prose that may still speak of it.
    fn add(&mut self, mut statement: Statement<'a>, near: usize) {
        let (passage, stretch) = (&self.passage, statement.stretch.clone());
        let actual = |key| {
            let hit = passage.find(key, stretch.clone())?;
            (!passage.has(Key::Hypotheticals, stretch.start..hit.start)).then_some(hit)
        };
        (statement.test, statement.roll) = (actual(Key::Tests), actual(Key::Rolls));
        statement.exits = exits(passage, &statement);
        let is_question = (stretch.clone()).any(|at| passage.is_sign(at, "?"));
        if is_question && !statement.has_exit() {
            statement.question = Some(guard::question(passage, stretch.clone()));
        }
        let earlier = self.statements.last_mut().map(|last| &mut last.roll);
        let roll = if statement.roll.is_some() { Some(&mut statement.roll) } else { earlier };
        let rolled: Option<Amount> = roll.as_ref().and_then(|roll| roll.as_ref()?.amount);
        let changes = passage.changes(stretch.clone(), rolled);
        if let Some(roll) = roll.filter(|_| changes.iter().any(|stated| stated.uses_roll)) {
            *roll = None;
        }
        for stated in changes {
            if stated.is_actual && statement.question.is_none() {
                statement.deeds.push((stated.stretch.start, Deed::Act(stated.action)));
            } else if !passage.tokens[stated.stretch.start].spoken {
                statement.promise.get_or_insert(stated.stretch);
            }
        }
        if statement.question.is_none() {
            let asks = matches!(statement.guard, Guard::Needs(_) | Guard::Fact);
            let told = if asks && statement.cue.start == stretch.start {
                statement.cue.end
            } else {
                stretch.start
            };
            let after = if statement.exits.len() > 1 {
                0..0
            } else {
                stretch.end..near.max(stretch.end + 1)
            };
            statement.deeds.extend(deeds::with_things(passage, told..stretch.end, after));
        }
        statement.deeds.sort_by_key(|(at, _)| *at);
        self.statements.push(statement);
    }

    /// Everything that its conditions ask for.
    pub(crate) fn asked(&self) -> impl Iterator<Item = &Thing> {
        let guards = self.statements.iter().flat_map(|s| s.question.iter().chain([&s.guard]));
        let needs = guards.flat_map(|guard| match guard {
            Guard::Needs(needs) => &needs.all[..],
            _ => &[],
        });
        needs.filter_map(|need| match need {
            Need::Thing(thing) => Some(thing),
            _ => None,
        })
    }
}

fn exits(passage: &Passage, statement: &Statement) -> Vec<Exit> {
    let link = |at| match passage.kind(at)? {
        TokenKind::Link(number) => Some((at..at + 1, Some(Target::Scene(number.to_string())))),
        _ => None,
    };
    let phrase = |key| passage.find(key, statement.stretch.clone()).map(|hit| hit.stretch());
    let back = phrase(Key::Returns).map(|stretch| (stretch, Some(Target::Back)));
    // After a roll, "turn to the section shown" points at a table.
    let hidden = || phrase(Key::Hidden).filter(|_| statement.roll.is_none());
    let unnumbered = back.or_else(|| Some((hidden()?, None)));
    let mut all: Vec<_> = statement.stretch.clone().filter_map(link).collect();
    all.extend(
        unnumbered
            .filter(|(words, _)| all.first().is_none_or(|(link, _)| link.start > words.end + 2)),
    );
    all.sort_by_key(|(stretch, _)| stretch.start);
    all.into_iter().map(|(stretch, target)| Exit { stretch, target }).collect()
}

/// Cuts a sentence where a condition starts to govern it. Gives each part with its guard
/// and the guard's words.
fn cut<'a>(
    passage: &Passage<'a>,
    sentence: Stretch,
    context: impl Fn(usize) -> Context,
) -> Vec<(Stretch, Guard<'a>, Stretch)> {
    let is_link = |at: &usize| matches!(passage.kind(*at), Some(TokenKind::Link(_)));
    let is_joint = |at: usize| passage.is_sign(at, ",;:(-") || passage.is(Key::Joiners, at);
    let last_link = sentence.clone().rfind(is_link);
    let (mut parts, mut at) = (Vec::new(), sentence.start);
    let (mut start, mut current) = (at, None::<(Guard, Stretch)>);
    let mut close = |start: &mut usize, end, current: Option<(Guard<'a>, Stretch)>| {
        let (guard, cue) = current.unwrap_or((Guard::None, end..end));
        parts.push((std::mem::replace(start, end)..end, guard, cue));
    };
    while at < sentence.end {
        let (guard, cue) = match guard::cue(passage, at, sentence.end, context(at)) {
            Some(Cue::Guard(guard, cue)) => (guard, cue),
            other => {
                at = if let Some(Cue::Aside(end)) = other { end } else { at + 1 };
                continue;
            }
        };
        let is_row = matches!(guard, Guard::Totals(_));
        let is_first = (start..at).all(is_joint);
        let stands_apart = is_first
            || is_joint(at - 1)
            || (current.is_some() && is_link(&(at - 1)))
            || passage.tokens[at].opens_line
            || passage.is_capitalised(at)
            || passage.is_sign(at - 1, ")")
            || (is_row && cue.len() >= UNMISTAKABLE_ROW);
        let link_follows = last_link.is_some_and(|link| link > at);
        // As in "Turn to 12 if you have the key, or to 40 if not".
        let trails = current.is_none()
            && !is_first
            && !is_row
            && if (start..at).any(|at| is_link(&at)) {
                !link_follows || is_link(&(at - 1))
            } else {
                !stands_apart && !link_follows
            };
        at = cue.end.max(at + 1);
        if trails {
            current = Some((guard, cue.clone()));
            if let Some(end) =
                (cue.start + 1..last_link.unwrap_or(0) + 1).find(|at| is_joint(*at) || is_link(at))
            {
                close(&mut start, end, current.take());
                at = end;
            }
        } else if stands_apart {
            if !is_first {
                close(&mut start, cue.start, current.take());
            }
            current = Some((guard, cue));
        }
    }
    close(&mut start, sentence.end, current);
    parts
}
