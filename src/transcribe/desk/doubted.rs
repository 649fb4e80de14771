//! The words that a note doubts: what they may mean, and the edits that make a scene mean it.

use super::likely::{likeliest_holdings, likeliest_scenes};
use crate::files::Files;
use crate::gamebook::describe::describe_condition;
use crate::gamebook::edit::{add_event, store};
use crate::gamebook::format::{
    Action, Adjustment, Change, Clause, Comparison, Condition, Effect, Entry, Fight, FightRule,
    Link, Outcome, Target, Trial,
};
use crate::gamebook::model::{Book, Part, Scene};
use crate::gamebook::wording::{GOLD, Key, TokenKind, plain_word};
use crate::kind::review::Note;
use crate::text::{Edit, find_words, squeeze};
use crate::transcribe::coverage::{Mark, Sign};
use crate::transcribe::live::LiveScene;
use crate::transcribe::reading::{
    Article, Guard, Needs, Statement, ThingKind, are_alike, mentioned, rounds_meant,
};
use crate::transcribe::write::declarations;

/// How many scenes or things are tried as the meaning of some words.
const MOST_GUESSES: usize = 3;

#[derive(Clone, Debug)]
pub(super) enum Remedy {
    Change(Change),
    /// The amount is what the way to this scene costs.
    Toll(Target),
    /// With the sign of the amount, and who it holds for.
    Fight(Adjustment, i32, Option<Clause>),
    Give(String),
    TakeAway(String),
    Guard(Clause),
    Unguard,
    Flee,
    /// It holds for this one scene.
    Edits(Vec<Edit>),
}

/// A scene with the marks that a note quotes.
pub(super) struct Doubted<'a> {
    files: &'a Files,
    pub live: LiveScene<'a>,
    pub marks: Vec<Mark>,
}

impl<'a> Doubted<'a> {
    pub(super) fn of(book: &'a Book, files: &'a Files, note: &Note) -> Option<Self> {
        let live = LiveScene::new(book, &note.scene)?;
        let quoted = find_words(live.scene.words(), &note.quote)?;
        let mut marks = live.marks();
        marks.retain(|mark| quoted.contains(&mark.bytes.start));
        Some(Self { files, live, marks })
    }

    /// The words that lead up to a mark, in the form of a phrase.
    pub(super) fn lead(&self, mark: &Mark) -> String {
        let passage = &self.live.reading.passage;
        let before =
            (self.live.reading.statements[mark.statement].stretch.start..mark.words.start).rev();
        let mut words: Vec<_> =
            before.take_while(|at| passage.kind(*at) == Some(TokenKind::Word)).take(4).collect();
        // The phrase starts with its verb, which is the last word that is not a small one.
        words.truncate(
            words
                .iter()
                .position(|at| !passage.is(Key::Common, *at) && !passage.is_small_word(*at))
                .map_or(0, |verb| verb + 1),
        );
        words.iter().rev().map(|at| passage.word(*at)).collect::<Vec<_>>().join(" ")
    }

    /// What a condition's words ask about.
    pub(super) fn subject(&self, mark: &Mark) -> Vec<String> {
        match &mark.sign {
            Sign::Condition(_, Some(thing)) => thing.words.clone(),
            _ => {
                self.live.reading.statements[mark.statement]
                    .past_deed(&self.live.reading.passage)
                    .words
            }
        }
    }

    /// The things that the mark's sentence and the one before it name, nearest first.
    pub(super) fn things_near(&self, mark: &Mark) -> Vec<String> {
        let reading = &self.live.reading;
        let near = reading.sentence(mark.statement.saturating_sub(2)).start
            ..reading.sentence(mark.statement).end;
        let mut things = mentioned(&reading.passage, near, self.live.stock.lexicon.capitalises);
        things.retain(|own| !own.name.is_empty() && own.kind == ThingKind::Item);
        let lexicon = &self.live.stock.lexicon;
        things.sort_by_key(|own| {
            (
                !lexicon.knows(own),
                !own.stands_out,
                own.article != Article::Indefinite,
                own.stretch.start.abs_diff(mark.words.start),
            )
        });
        let mut names: Vec<_> = things
            .iter()
            .map(|own| {
                lexicon.name_of(lexicon.fullest(own).unwrap_or(own)).unwrap_or(&own.name).to_owned()
            })
            .collect();
        names.dedup();
        names.into_iter().take(MOST_GUESSES).collect()
    }

    pub(super) fn remedies(&self, mark: &Mark) -> Vec<(String, Remedy)> {
        let (book, scene) = (self.live.book, self.live.scene);
        let (passage, statement) =
            (&self.live.reading.passage, &self.live.reading.statements[mark.statement]);
        let is_gain = [Key::Gaining, Key::Finding, Key::Keeps]
            .iter()
            .any(|key| passage.has(*key, statement.stretch.clone()));
        let fight = |number: i32| {
            let mut all = [
                (format!("Your attack is {number} lower in this fight"), Adjustment::Modifier, -1),
                (format!("Your attack is {number} higher in this fight"), Adjustment::Modifier, 1),
                (format!("The foe's blows take {number}"), Adjustment::Take, 1),
                (format!("The foe's blows take {number} more"), Adjustment::TakeExtra, 1),
            ];
            all.swap(0, usize::from(is_gain));
            let words = if matches!(statement.guard, Guard::Fact | Guard::Needs(_)) {
                self.subject(mark)
            } else {
                Vec::new()
            };
            let (label, what, sign) = all[0].clone();
            let guarded = likeliest_holdings(book, &words, passage.language)
                .into_iter()
                .take(MOST_GUESSES - 1)
                .map(move |clause| {
                    let whom = describe_condition(&clause.clone().into());
                    (
                        format!("{label}, if the player {whom}"),
                        Remedy::Fight(what, sign, Some(clause)),
                    )
                });
            let plain =
                all.into_iter().map(|(label, what, sign)| (label, Remedy::Fight(what, sign, None)));
            guarded.chain(plain).filter(|_| self.fight().is_some())
        };
        let things = |verb: &str, remedy: fn(String) -> Remedy| -> Vec<_> {
            self.things_near(mark)
                .into_iter()
                .map(|name| (format!("{verb} {name}"), remedy(name)))
                .collect()
        };
        match &mark.sign {
            Sign::Condition(Some(_), _) => {
                let words = self.subject(mark);
                let held = likeliest_holdings(book, &words, self.live.reading.passage.language)
                    .into_iter()
                    .take(MOST_GUESSES);
                let visits =
                    likeliest_scenes(book, &[&scene.name], &words).into_iter().take(MOST_GUESSES);
                let clauses = held
                    .chain(visits.map(|scene| Clause::Visited { scene: scene.into(), has: true }));
                let label = |clause: &Clause| {
                    let scene = if let Clause::Visited { scene, .. } = clause {
                        book.scene(scene)
                    } else {
                        None
                    };
                    let telling = scene
                        .map(|own| format!(": “{}”", telling_words(own.words(), &words)))
                        .unwrap_or_default();
                    format!(
                        "Only if the player {}{telling}",
                        describe_condition(&clause.clone().into())
                    )
                };
                let open = mark
                    .rule
                    .as_ref()
                    .map(|_| ("Every player may choose it".into(), Remedy::Unguard));
                open.into_iter()
                    .chain(clauses.map(|clause| (label(&clause), Remedy::Guard(clause))))
                    .collect()
            }
            _ if mark.rule.is_some() => Vec::new(),
            Sign::Amount(quantity, number) => {
                let mut changes = [("Lose", Change::Subtract), ("Gain", Change::Add)];
                changes.swap(0, usize::from(is_gain));
                let changes = changes.map(|(verb, change)| {
                    (format!("{verb} {number} {quantity}"), Remedy::Change(change))
                });
                let ways = scene.good_links().filter(|link| {
                    quantity == GOLD && link.trial == Trial::None && link.targets != [Target::Stay]
                });
                let tolls = ways.filter_map(|link| {
                    Some((
                        format!("“{}” costs {number} gold", link.label()),
                        Remedy::Toll(link.targets.first()?.clone()),
                    ))
                });
                fight(*number).filter(|_| quantity != GOLD).chain(changes).chain(tolls).collect()
            }
            Sign::Number(number) => fight(*number).collect(),
            Sign::Gain(Some(thing)) => {
                vec![(format!("Get {}", thing.name), Remedy::Give(thing.name.clone()))]
            }
            Sign::Gain(None) => things("Get", Remedy::Give),
            Sign::Loss => things("Lose", Remedy::TakeAway),
            Sign::Instruction => {
                [things("Get", Remedy::Give), things("Lose", Remedy::TakeAway)].concat()
            }
            Sign::Escape => vec![("The player can flee this way".into(), Remedy::Flee)],
            Sign::Quantity(quantity) if book.player().statistic(quantity).is_some() => {
                let label = format!("Restore {quantity} in full");
                self.deed(mark, Action::Restore(quantity.clone()))
                    .map(|edits| (label, Remedy::Edits(edits)))
                    .into_iter()
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn fight(&self) -> Option<(&'a Scene, &'a Fight)> {
        self.live.family().into_iter().find_map(|scene| Some((scene, scene.good_fight()?)))
    }

    pub(super) fn exit(&self, mark: &Mark) -> Option<&Target> {
        self.live.reading.statements[mark.statement].exits.first()?.target.as_ref()
    }

    /// Changes the scene's links, given the place of the one that leads to `to`.
    pub(super) fn relink(
        &self,
        to: &Target,
        change: impl FnOnce(&mut [&mut Link], usize),
    ) -> Option<Vec<Edit>> {
        let LiveScene { book, scene, .. } = self.live;
        let mut all = scene.links.as_ref()?.value.clone();
        let mut links: Vec<_> = all.iter_mut().filter_map(Entry::good_mut).collect();
        let place = links.iter().position(|link| link.targets.contains(to))?;
        change(&mut links, place);
        Some(vec![store(book, self.files, &scene.file(Part::Links), &all)?])
    }

    /// Adds an action: on the way, if its sentence names one, and otherwise on arriving.
    pub(super) fn deed(&self, mark: &Mark, action: Action) -> Option<Vec<Edit>> {
        let LiveScene { book, scene, .. } = self.live;
        let statement = &self.live.reading.statements[mark.statement];
        let named = if let Action::Find(name) | Action::Lose(name) = &action {
            Some(&**name)
        } else {
            None
        };
        let declared = declarations(named.into_iter(), Some((book, self.files)));
        let is_optional = self.live.reading.passage.has(Key::Optional, statement.stretch.clone())
            && !scene.is_fight();
        let edits = match self.exit(mark).filter(|_| statement.guard != Guard::None) {
            Some(to) => self.relink(to, |links, at| {
                links[at].effects.push(Effect { on: Outcome::Any, event: action.into() })
            })?,
            None if is_optional && matches!(action, Action::Find(_)) => {
                let description = Some(format!(
                    "{} {}",
                    self.live.reading.passage.language.say(Key::SayTake),
                    named?
                ));
                let effects = vec![Effect { on: Outcome::Any, event: action.into() }];
                let link = Link {
                    condition: Condition { once: true, clauses: Vec::new() },
                    description,
                    effects,
                    ..Link::always(Target::Stay)
                };
                let mut all = scene.links.as_ref()?.value.clone();
                all.insert(0, Entry::Good(link));
                vec![store(book, self.files, &scene.file(Part::Links), &all)?]
            }
            None => vec![add_event(book, self.files, scene, action.into())?],
        };
        Some([declared, edits].concat())
    }

    /// Makes the way of a condition depend on these clauses, and the way of its "if not" on their opposite.
    pub(super) fn guard(&self, mark: &Mark, clause: Option<&Clause>) -> Option<Vec<Edit>> {
        let Sign::Condition(Some(to), _) = &mark.sign else { return None };
        let statements = &self.live.reading.statements[mark.statement..];
        let is_denial = |own: &Statement| {
            matches!(&own.guard, Guard::Otherwise | Guard::Needs(Needs { is_denied: true, .. }))
        };
        let is_choice =
            |own: &Statement| self.live.reading.passage.has(Key::Wishes, own.stretch.clone());
        let mut others = statements[1..].iter().skip_while(|own| !is_denial(own));
        let other = others
            .clone()
            .next()
            .filter(|own| !is_choice(own) && !is_choice(&statements[0]))
            .and_then(|_| others.find_map(|own| own.exits.first()?.target.clone()));
        let (own, opposite) =
            clause.map(|clause| (vec![clause.clone()], clause.denied())).unwrap_or_default();
        let (own, opposite) =
            if is_denial(&statements[0]) { (opposite, own) } else { (own, opposite) };
        self.relink(to, |links, at| {
            (links[at].otherwise, links[at].condition.clauses) = (false, own);
            if let Some(next) = links
                .iter()
                .position(|link| other.iter().any(|to| link.targets.contains(to)))
                .filter(|next| *next != at)
            {
                links[next].otherwise = next == at + 1 && clause.is_some();
                links[next].condition.clauses =
                    if links[next].otherwise { Vec::new() } else { opposite };
            }
        })
    }

    pub(super) fn refight(&self, change: impl FnOnce(&mut Fight)) -> Option<Vec<Edit>> {
        let (scene, mut fight) = self.fight().map(|(scene, fight)| (scene, fight.clone()))?;
        change(&mut fight);
        Some(vec![store(self.live.book, self.files, &scene.file(Part::Fight), &fight)?])
    }

    pub(super) fn edits(&self, mark: &Mark, remedy: &Remedy) -> Option<Vec<Edit>> {
        match (remedy, &mark.sign) {
            (Remedy::Edits(edits), _) => Some(edits.clone()),
            (Remedy::Change(change), Sign::Amount(quantity, number)) => {
                self.deed(mark, Action::change(quantity, *change, *number))
            }
            (Remedy::Toll(to), Sign::Amount(_, number)) => self.relink(to, |links, at| {
                links[at].otherwise = false;
                links[at].condition.clauses.push(Clause::compare(
                    GOLD,
                    Comparison::AtLeast,
                    *number,
                ));
                links[at].effects.push(Effect {
                    on: Outcome::Any,
                    event: Action::change(GOLD, Change::Subtract, *number).into(),
                });
            }),
            (Remedy::Fight(what, sign, whom), Sign::Amount(_, number) | Sign::Number(number)) => {
                let when = rounds_meant(
                    &self.live.reading.passage,
                    self.live.reading.sentence(mark.statement),
                )
                .into_iter()
                .chain(whom.clone())
                .collect();
                self.refight(|fight| {
                    fight.rules.push(Entry::Good(FightRule::Adjust {
                        what: *what,
                        by: sign * number,
                        when,
                    }))
                })
            }
            (Remedy::Give(_), Sign::Gain(Some(thing))) => {
                self.deed(mark, Action::Find(thing.name.clone()))
            }
            (Remedy::Give(name), _) => self.deed(mark, Action::Find(name.clone())),
            (Remedy::TakeAway(name), _) => self.deed(mark, Action::Lose(name.clone())),
            (Remedy::Guard(clause), _) => self.guard(mark, Some(clause)),
            (Remedy::Unguard, _) => self.guard(mark, None),
            (Remedy::Flee, _) => {
                self.exit(mark).cloned().and_then(|to| self.refight(|fight| fight.flee = Some(to)))
            }
            _ => None,
        }
    }
}

/// The sentence of a text that has the most of these words, cut short.
fn telling_words(text: &str, words: &[String]) -> String {
    const LONGEST: usize = 70;
    let shared = |sentence: &&str| {
        words
            .iter()
            .filter(|word| {
                sentence
                    .split(|c: char| !c.is_alphabetic())
                    .any(|own| are_alike(&plain_word(own), word))
            })
            .count()
    };
    let sentence =
        squeeze(text.split_inclusive(['.', '!', '?']).rev().max_by_key(shared).unwrap_or_default());
    match sentence.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &sentence[..sentence[..end].rfind(' ').unwrap_or(end)]),
        None => sentence,
    }
}
