//! The words that may state a rule. The tests err towards yes: a phrase list will miss some
//! wordings, and must never miss them unseen.

use super::traces::{Trace, TraceKind};
use crate::gamebook::format::{FOE, Target};
use crate::gamebook::wording::{GOLD, Hit, Key, Language, Passage, Quantity, Stretch};
use crate::text::same_name;
use crate::transcribe::reading::{
    Article, Deed, Guard, Lexicon, Needs, Reading, Statement, Thing, ThingKind, mentioned,
};

/// What some words seem to say.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Sign {
    Link(Target),
    /// So much of a quantity.
    Amount(String, i32),
    /// A quantity changes, by no plain amount.
    Quantity(String),
    /// A number in a sum, as in "add 2".
    Number(i32),
    Dice,
    /// A condition on the way to a scene, or else on a thing with this name.
    Condition(Option<Target>, Option<Thing>),
    Gain(Option<Thing>),
    Loss,
    Payment,
    Meal,
    /// The reader is told to write something.
    Instruction,
    Foe,
    Escape,
    FightRule,
}

impl Sign {
    /// It has no name or number to know its rule by.
    pub(super) fn is_vague(&self) -> bool {
        !matches!(
            self,
            Self::Link(_)
                | Self::Amount(..)
                | Self::Number(_)
                | Self::Gain(Some(_))
                | Self::Condition(Some(_), _)
                | Self::Foe
        )
    }

    /// A rule that another sentence states cannot answer for it.
    pub(super) fn needs_its_own(&self) -> bool {
        matches!(self, Self::Dice | Self::FightRule | Self::Quantity(_))
    }

    pub(super) fn fits(&self, trace: &Trace, language: &Language) -> bool {
        use TraceKind::*;
        let Trace { kind, name, numbers, .. } = trace;
        let is = |thing: &Thing| {
            let own = Thing::named(name, ThingKind::Item, language);
            own.is_a(thing) || thing.is_a(&own) || same_name(name, &thing.name)
        };
        match self {
            Self::Link(to) => matches!(kind, Way | GuardedWay) && *name == to.to_string(),
            Self::Condition(Some(to), _) => *kind == GuardedWay && *name == to.to_string(),
            Self::Condition(None, thing) => *kind == Condition && thing.as_ref().is_none_or(is),
            Self::Amount(quantity, number) => {
                let is_of_fight = matches!(kind, Fight | Foe | Escape) && quantity != GOLD;
                numbers.contains(number)
                    && (is_of_fight || same_name(name, quantity) || *kind == Change && name == FOE)
            }
            Self::Quantity(quantity) => *kind == Fight || same_name(name, quantity),
            Self::Number(number) => numbers.contains(number),
            Self::Dice => *kind == Dice,
            Self::Gain(Some(thing)) => matches!(kind, Gain | Loss | Condition) && is(thing),
            Self::Gain(None) => matches!(kind, Gain | Memory),
            Self::Loss => *kind == Loss,
            Self::Payment => name == GOLD && *kind == Loss,
            Self::Meal => *kind == Meal,
            Self::Instruction => matches!(kind, Gain | Loss | Change | Memory | Meal),
            Self::Foe => *kind == Foe,
            Self::Escape => *kind == Escape,
            Self::FightRule => *kind == Fight,
        }
    }

    /// What a note says of words that no rule answers to.
    pub(crate) fn doubt(&self) -> String {
        match self {
            Self::Link(to) => format!("Nothing in this scene leads to {to}"),
            Self::Amount(quantity, number) => {
                format!("This speaks of {number} {quantity}, and no rule does")
            }
            Self::Quantity(quantity) => {
                format!("This seems to change {quantity}, and no rule does")
            }
            Self::Number(number) => {
                format!("This does something with the number {number}, and no rule does")
            }
            Self::Dice => "These dice are not rolled".into(),
            Self::Condition(Some(_), _) => {
                "This choice has a condition, but is open to every player".into()
            }
            Self::Condition(..) => "This has a condition, and no rule has it".into(),
            Self::Gain(Some(thing)) => {
                format!("This seems to give “{}”, and no rule does", thing.name)
            }
            Self::Gain(None) => "This seems to give something, and no rule does".into(),
            Self::Loss => "This seems to take something away, and no rule does".into(),
            Self::Payment => "This seems to cost gold, and no rule takes any".into(),
            Self::Meal => "This seems to call for a meal, and no rule does".into(),
            Self::Instruction => {
                "The reader is told to note something, and no rule changes the sheet".into()
            }
            Self::Foe => "These are a foe's figures, and the scene has no fight".into(),
            Self::Escape => "The text lets the player flee, and the fight does not".into(),
            Self::FightRule => {
                "This seems to be a rule of the fight, and the fight does not have it".into()
            }
        }
    }
}

/// Each sign, with its statement and its words.
pub(super) fn signs(reading: &Reading, lexicon: &Lexicon) -> Vec<(usize, Stretch, Sign)> {
    let passage = &reading.passage;
    let has_fight = reading.statements.iter().any(|own| !own.foes.is_empty());
    let has_dealings =
        [Key::Pays, Key::Buys, Key::Affords].iter().any(|key| passage.has(*key, passage.all()));
    let mut all = Vec::new();
    for statement in &reading.statements {
        let mut own = Signs { passage, statement, found: Vec::new() };
        own.ways();
        own.numbers(has_dealings);
        own.sheet(lexicon);
        if has_fight {
            own.fight();
        }
        own.conditions(reading, lexicon);
        own.found.sort_by_key(|(words, _)| words.start);
        all.extend(own.found.into_iter().map(|(words, sign)| (statement.index, words, sign)));
    }
    all
}

struct Signs<'s, 'a> {
    passage: &'s Passage<'a>,
    statement: &'s Statement<'a>,
    found: Vec<(Stretch, Sign)>,
}

impl<'a> Signs<'_, 'a> {
    /// Words that have a sign already get no other.
    fn add(&mut self, words: Stretch, sign: Sign) {
        if self.found.iter().all(|(own, _)| own.end <= words.start || words.end <= own.start) {
            self.found.push((words, sign));
        }
    }

    /// The first such phrase, unless someone in the story says it.
    fn told(&self, key: Key) -> Option<Hit<'a>> {
        let mut hits = self.passage.find_all(key, self.statement.stretch.clone());
        hits.find(|hit| !self.passage.tokens[hit.start].spoken)
    }

    fn note(&mut self, key: Key, sign: Sign) {
        self.told(key).into_iter().for_each(|hit| self.add(hit.stretch(), sign.clone()));
    }

    fn ways(&mut self) {
        for exit in &self.statement.exits {
            exit.target
                .iter()
                .for_each(|to| self.add(exit.stretch.clone(), Sign::Link(to.clone())));
        }
        self.statement.foes.iter().for_each(|foe| self.add(foe.figures.clone(), Sign::Foe));
    }

    /// `has_dealings` says that the section speaks of paying, so that a spoken price may be one.
    fn numbers(&mut self, has_dealings: bool) {
        let (passage, statement) = (self.passage, self.statement);
        let whole = statement.stretch.clone();
        // A test's outcome, or a roll's, names the numbers of the dice.
        let start = if matches!(statement.guard, Guard::Versus(..) | Guard::Totals(_) | Guard::Lost)
            && statement.cue.start <= whole.start + 2
        {
            statement.cue.end
        } else {
            whole.start
        };
        self.note(Key::Meals, Sign::Meal);
        if statement.foes.is_empty() {
            self.note(Key::Tests, Sign::Dice);
            self.note(Key::Rolls, Sign::Dice);
        }
        for sum in passage.find_all(Key::Sums, start..whole.end) {
            let quantity = sum.quantity.or_else(|| passage.serving(Key::Life));
            let Some((quantity, amount)) = quantity.zip(sum.amount) else { continue };
            let is_story = passage.is_figure_of_speech(&sum)
                || passage.tokens[sum.start].spoken && !quantity.is_statistic && !has_dealings
                || quantity.role == Some(Key::Provisions)
                    && passage.figure(sum.counted().start).is_none()
                    && !passage.is_capitalised(sum.end - 1);
            if !is_story {
                self.add(
                    sum.stretch(),
                    if amount.dice > 0 {
                        Sign::Dice
                    } else {
                        Sign::Amount(quantity.name.clone(), amount.plus)
                    },
                );
            }
        }
        for key in [
            Key::Gains,
            Key::Losses,
            Key::Additions,
            Key::Subtractions,
            Key::Bonuses,
            Key::Penalties,
        ] {
            for hit in passage.find_all(key, start..whole.end).filter(|hit| {
                passage.figure(hit.counted().start).is_some() && !passage.tokens[hit.start].spoken
            }) {
                hit.number()
                    .into_iter()
                    .for_each(|number| self.add(hit.counted(), Sign::Number(number)));
            }
        }
        for verb in [Key::Gaining, Key::Losing]
            .into_iter()
            .flat_map(|key| passage.find_all(key, start..whole.end))
        {
            let is_bare = !passage.tokens[verb.start].spoken
                && (passage.is_sign(verb.end + 1, ".,;)")
                    || passage.is(Key::Joiners, verb.end + 1));
            passage
                .digits(verb.end)
                .filter(|_| is_bare)
                .into_iter()
                .for_each(|number| self.add(verb.end..verb.end + 1, Sign::Number(number)));
        }
        // As in "Test your Luck twice".
        let repeats = statement
            .test
            .and_then(|test| passage.find(Key::RoundTalk, test.end..whole.end.min(test.end + 2)));
        repeats.into_iter().for_each(|hit| {
            self.add(hit.stretch(), Sign::Number(passage.number(hit.start - 1).unwrap_or(2)))
        });
        // Where the wording is thin, any number beside capitals may be a rule's.
        let is_unknown = !passage.language.has(Key::Sums);
        for at in (start..whole.end).filter(|at| !passage.tokens[*at].spoken) {
            let near = at.saturating_sub(3).max(whole.start)..whole.end.min(at + 5);
            let is_shouted = |at: usize| passage.is_upper_case(at) && passage.word(at).len() > 2;
            let is_by_statistic =
                near.clone().any(|at| is_shouted(at) && passage.quantity(at).is_some());
            if let Some(number) = passage.digits(at).filter(|_| is_unknown || is_by_statistic) {
                let is_foes = statement.foes.iter().any(|foe| at < foe.figures.end);
                (!is_foes).then(|| self.add(at..at + 1, Sign::Number(number)));
            }
        }
        let changes = [Key::Gaining, Key::Losing, Key::Restores, Key::Empties]
            .iter()
            .any(|key| self.told(*key).is_some());
        let has_number = self.found.iter().any(|(_, own)| {
            matches!(own, Sign::Amount(..) | Sign::Number(_) | Sign::Foe | Sign::Dice)
        });
        let is_sheet_talk = |at: usize, own: &Quantity| {
            let is_players = statement.told().contains(&at)
                && passage.is(Key::Your, at.wrapping_sub(1))
                && !passage.tokens[at].spoken;
            let is_term = passage.is_capitalised(at) && !passage.tokens[at].opens_line;
            is_term && changes
                || is_players
                    && (is_term || !own.is_statistic && self.told(Key::Mishaps).is_some())
                    && statement.question.is_none()
        };
        let named: Vec<_> = passage
            .quantities(start..whole.end)
            .filter(|(at, own)| !has_number && is_sheet_talk(*at, own))
            .collect();
        for (at, quantity) in named {
            let end = passage.quantity(at).map_or(at + 1, |(_, end)| end);
            self.add(at..end, Sign::Quantity(quantity.name.clone()));
        }
    }

    fn sheet(&mut self, lexicon: &Lexicon) {
        let (passage, statement) = (self.passage, self.statement);
        let told = statement.told();
        let is_found = self
            .told(Key::Finds)
            .map(|hit| hit.start)
            .or(self.told(Key::Takes).map(|hit| hit.start));
        let things = mentioned(passage, told.clone(), lexicon.capitalises);
        for thing in things.iter().filter(|own| own.kind == ThingKind::Item && !own.name.is_empty())
        {
            let start = thing.stretch.start;
            let is_notable = lexicon.served_by(thing).next().is_some()
                || lexicon.is_marked(thing)
                    && (thing.article == Article::Indefinite || lexicon.knows(thing))
                || passage.is_upper_case(thing.stretch.end - 1)
                    && thing.article == Article::Indefinite;
            let is_given = statement
                .deeds
                .iter()
                .any(|(_, deed)| deed.find().is_some_and(|own| own.thing.stretch == thing.stretch));
            if is_given
                || is_notable
                    && !statement.has_exit()
                    && !matches!(thing.article, Article::Your | Article::None)
                    && is_found.is_some_and(|verb| verb < start)
                    && !passage.tokens[start].spoken
            {
                self.add(thing.stretch.clone(), Sign::Gain(Some(thing.clone())));
            }
        }
        let is_negated = |key| {
            passage.find(key, statement.stretch.clone()).is_some_and(|hit| {
                passage.is_doubted(statement.stretch.start, hit.start..hit.start)
            })
        };
        if is_negated(Key::Instructions) || is_negated(Key::Drops) {
            return;
        }
        let is_held = |at: usize| {
            things.iter().any(|own| {
                own.stretch.contains(&at)
                    && own.article != Article::Indefinite
                    && (lexicon.served_by(own).next().is_some()
                        || (lexicon.is_marked(own) || own.article == Article::Your)
                            && lexicon.knows(own))
            }) || (passage.is_capitalised(at) || passage.is(Key::Your, at.wrapping_sub(1)))
                && at > told.start
                && [Key::Pack, Key::Arms, Key::Special].iter().any(|key| passage.is(*key, at))
        };
        let mishap = self.told(Key::Mishaps).filter(|hit| {
            (hit.start.saturating_sub(6)..hit.end + 6).any(is_held)
                && !passage.is(Key::Articles, hit.start.wrapping_sub(1))
        });
        mishap.into_iter().for_each(|hit| self.add(hit.stretch(), Sign::Loss));
        self.note(Key::DropsAll, Sign::Loss);
        if !statement.has_exit() && !is_negated(Key::Keeps) {
            self.note(Key::Keeps, Sign::Gain(None));
            let is_offered = self.told(Key::Takes).filter(|hit| {
                (!passage.is(Key::Idioms, hit.named().start.wrapping_sub(1))
                    || passage.has(Key::Optional, hit.stretch()))
                    && {
                        !passage.has(
                            Key::NonThings,
                            hit.named().start..hit.named().end.min(hit.named().start + 3),
                        )
                    }
            });
            is_offered.into_iter().for_each(|hit| {
                self.add(hit.start..hit.named().start.max(hit.start + 1), Sign::Gain(None))
            });
        }
        if self.told(Key::Refusals).is_none() && statement.guard != Guard::Otherwise {
            self.note(Key::Pays, Sign::Payment);
        }
        for key in
            [Key::Instructions, Key::Marks, Key::Unmarks, Key::Records, Key::Ticks, Key::Bookmarks]
        {
            // A condition may ask what is written on the sheet.
            let is_asked = |hit: &Hit| {
                statement.needs().next().is_some()
                    && !(statement.cue.end..hit.start).any(|at| passage.is_sign(at, ",;:"))
            };
            passage
                .find(key, told.clone())
                .filter(|hit| !is_asked(hit))
                .into_iter()
                .for_each(|hit| self.add(hit.stretch(), Sign::Instruction));
        }
    }

    fn fight(&mut self) {
        let statement = self.statement;
        if self.told(Key::NoEscape).is_none()
            && statement.has_exit()
            && !matches!(statement.guard, Guard::Won | Guard::WonIf(_))
        {
            self.note(Key::Escapes, Sign::Escape);
        }
        let talk = [
            Key::Immune,
            Key::Doubles,
            Key::Unhurt,
            Key::EveryRound,
            Key::EveryWound,
            Key::EveryHit,
            Key::FirstRounds,
            Key::LaterRounds,
            Key::Rounds,
            Key::Swiftly,
            Key::Blows,
            Key::HarderBlows,
            Key::OwnBlows,
        ];
        let has_number = self
            .found
            .iter()
            .any(|(_, own)| matches!(own, Sign::Amount(..) | Sign::Number(_) | Sign::Escape));
        let first = talk.into_iter().find_map(|key| self.told(key));
        let rule = first.or_else(|| {
            // "Round the corner" is no round of the fight.
            self.told(Key::RoundTalk)
                .filter(|hit| !self.passage.is(Key::Articles, hit.end))
                .or(self.told(Key::Damage))
                .filter(|_| !has_number && self.told(Key::FightTalk).is_some())
        });
        rule.into_iter().for_each(|hit| self.add(hit.stretch(), Sign::FightRule));
        // Beside a fight, a figure is seldom part of the story.
        let passage = self.passage;
        let is_figure = |at: &usize| {
            !passage.tokens[*at].spoken
                && !statement.cue.contains(at)
                && !passage.is(Key::Units, at + 1)
        };
        let is_plain = statement.foes.is_empty()
            && self.found.iter().all(|(_, own)| matches!(own, Sign::Link(_)));
        let figure = statement
            .stretch
            .clone()
            .filter(is_figure)
            .find_map(|at| Some((at, passage.digits(at)?)));
        figure
            .filter(|_| is_plain)
            .into_iter()
            .for_each(|(at, number)| self.add(at..at + 1, Sign::Number(number)));
    }

    fn conditions(&mut self, reading: &Reading, lexicon: &Lexicon) {
        let statement = self.statement;
        let thing = statement.needs().flat_map(Needs::things).next().cloned();
        let answer = reading
            .statements
            .get(statement.index + 1)
            .filter(|own| own.guard == Guard::Yes && statement.question.is_some());
        let to = answer.unwrap_or(statement).exits.first().and_then(|exit| exit.target.clone());
        // A choice to do something with a thing that the book asks for elsewhere may need it too.
        if statement.guard == Guard::Wish
            && to.is_some()
            && !self.passage.has(Key::Refusals, statement.cue.clone())
        {
            let is_shown_here = |thing: &Thing| {
                reading.deeds().any(|own| match own {
                    Deed::See(own) => own.article == Article::Indefinite && own.is_a(thing),
                    _ => own.find().is_some_and(|own| own.thing.is_a(thing)),
                })
            };
            let is_held = |own: &Thing| {
                let known =
                    lexicon.fullest(own).filter(|known| lexicon.served_by(known).next().is_some());
                known.is_some()
                    && !own.is_weapon
                    && (own.article == Article::Your
                        || own.article == Article::Definite
                            && (own.stands_out || !lexicon.capitalises)
                            && !is_shown_here(own))
            };
            let held = mentioned(self.passage, statement.cue.clone(), lexicon.capitalises)
                .into_iter()
                .find(is_held);
            held.into_iter().for_each(|own| {
                self.add(own.stretch.clone(), Sign::Condition(to.clone(), Some(own)))
            });
        }
        let is_first = reading.statements[..statement.index].iter().all(|own| {
            own.guard == Guard::None
                && own.question.is_none()
                && !own.throws_dice()
                && own.foes.is_empty()
                && !own.has_exit()
        });
        let is_asked = match &statement.guard {
            Guard::Needs(needs) => !(needs.is_denied && needs.is_optional),
            Guard::Fact => true,
            Guard::Otherwise => {
                is_first
                    && self.passage.is(Key::Ifs, statement.cue.start)
                    && !self.passage.has(Key::Wishes, statement.cue.clone())
            }
            _ => {
                statement.needs().next().is_some()
                    || statement.question == Some(Guard::Fact) && to.is_some()
            }
        };
        let words = if statement.question.is_some() {
            statement.stretch.clone()
        } else {
            statement.cue.clone()
        };
        // A list of what is needed may go on where the reading stopped.
        if matches!(statement.guard, Guard::Needs(_))
            && let Some(exit) = statement.exits.first()
        {
            let rest = (statement.cue.end..exit.stretch.start)
                .take_while(|at| !self.passage.is(Key::Consequences, *at));
            let rest = statement.cue.end..statement.cue.end + rest.count();
            let words = self.passage.find_all(Key::Codewords, rest.clone()).map(|hit| Thing {
                stretch: hit.stretch(),
                ..Thing::named(
                    &self.passage.one_line(hit.named()),
                    ThingKind::Codeword,
                    self.passage.language,
                )
            });
            for own in lexicon
                .skills_in(self.passage, rest.clone())
                .into_iter()
                .chain(words)
                .collect::<Vec<_>>()
            {
                self.add(own.stretch.clone(), Sign::Condition(None, Some(own)));
            }
        }
        let has_figure = statement.told().any(|at| self.passage.digits(at).is_some());
        let matters =
            to.is_some() || has_figure || !self.found.is_empty() || statement.question.is_some();
        if is_asked && matters && !words.is_empty() {
            self.found.retain(|(own, sign)| {
                !words.contains(&own.start) || matches!(sign, Sign::Link(_) | Sign::Amount(..))
            });
            let thing = thing.filter(|_| {
                to.is_some() || statement.needs().all(|needs| needs.all.concat().len() == 1)
            });
            self.found.push((words, Sign::Condition(to, thing)));
        }
    }
}
