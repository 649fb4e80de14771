//! Events and targets as things for the reader to do.

use super::sentences::say;
use super::{Medium, Teller};
use crate::gamebook::format::{Action, Amount, Change, Event, ITEM_COUNT, Operation, ROLL, Target};
use crate::gamebook::wording::GOLD;
use crate::publish::document::{Style, Text};
use crate::text::{fold, same_name};

/// A clause that can end a sentence, and any sentences that must follow that one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Deed {
    pub clause: Text,
    pub sequel: Vec<Text>,
}

impl From<Text> for Deed {
    fn from(clause: Text) -> Self {
        let sequel = Vec::new();
        Self { clause, sequel }
    }
}

impl Deed {
    /// All of it, with `sentence` made of the clause.
    pub(crate) fn told(self, sentence: impl FnOnce(Text) -> Text) -> Text {
        let first = sentence(self.clause).with_first(str::to_uppercase);
        Text::joined(&[vec![first], self.sequel].concat(), " ")
    }
}

/// Things to do under one condition, perhaps ending in a way out.
#[derive(Clone, Debug, Default)]
pub(crate) struct Step {
    pub condition: Option<Text>,
    pub is_once: bool,
    pub acts: Vec<Text>,
    pub exit: Option<Text>,
}

impl Step {
    pub(crate) fn acts(acts: Vec<Text>) -> Self {
        Self { acts, ..Self::default() }
    }

    pub(crate) fn exit(exit: Text) -> Self {
        Self { exit: Some(exit), ..Self::default() }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.acts.is_empty() && self.exit.is_none()
    }

    fn is_certain(&self) -> bool {
        self.condition.is_none() && !self.is_once
    }
}

/// Whether one clause can tell of both.
fn are_alike(first: &Action, second: &Action) -> bool {
    matches!(
        (first, second),
        (Action::Find(_), Action::Find(_)) | (Action::Lose(_), Action::Lose(_))
    )
}

/// Joins the steps that need no sentence of their own, and drops those that nobody reaches.
fn merged(steps: impl IntoIterator<Item = Step>) -> Vec<Step> {
    let mut merged: Vec<Step> = Vec::new();
    for step in steps.into_iter().filter(|step| !step.is_empty()) {
        match merged.last_mut().filter(|last| last.is_certain()) {
            Some(last) if last.exit.is_some() => break,
            Some(last) if step.is_certain() => {
                last.acts.extend(step.acts);
                last.exit = step.exit;
            }
            _ => merged.push(step),
        }
    }
    merged
}

impl Teller<'_> {
    /// A scene's heading, as a link if there is anything to link to.
    pub(super) fn number(&self, scene: &str) -> Text {
        let heading = self.headings.of(scene);
        if self.medium == Medium::Twine || self.book.scene(scene).is_some() {
            Text::styled(heading, Style::Link(heading.into()))
        } else {
            self.bare_number(scene)
        }
    }

    pub(super) fn bare_number(&self, scene: &str) -> Text {
        Text::styled(self.headings.of(scene), Style::Strong)
    }

    /// Whether the reference is only ever learned as an offset.
    fn is_offset(&self, word: &str) -> bool {
        let is_own = |own: &Action| matches!(own, Action::LearnOffset { reference, .. } if same_name(reference, word));
        !self.book.learned().contains_key(&*fold(word))
            && self.book.events().flat_map(|own| &own.actions).any(is_own)
    }

    pub(super) fn way(&self, target: &Target) -> Text {
        match target {
            Target::Scene(name) => say!(self, "turn", section = self.number(name)),
            Target::Stay => say!(self, "stay"),
            Target::Die => say!(self, "die"),
            Target::Win => say!(self, "win"),
            Target::Back => say!(self, "back"),
            Target::Counted(name) => say!(self, "follow_count", yours = self.yours(name)),
            Target::Reference(word) if self.is_offset(word) => {
                say!(self, "follow_offset", word = word)
            }
            Target::Reference(word) => say!(self, "follow", word = word),
        }
    }

    pub(super) fn step(&self, event: &Event) -> Step {
        let clauses = &event.condition.clauses;
        let mut step = Step {
            condition: (!clauses.is_empty()).then(|| self.clauses(clauses)),
            is_once: event.condition.once,
            ..Step::default()
        };
        for run in event.actions.chunk_by(are_alike) {
            let target = match &run[0] {
                Action::Die => &Target::Die,
                Action::Win => &Target::Win,
                Action::Goto(target) => target,
                _ => {
                    step.acts.extend(self.acts(run));
                    continue;
                }
            };
            step.exit = Some(self.way(target));
            break;
        }
        step
    }

    /// The events in order, and then the way to the target.
    pub(super) fn journey<'e>(
        &self,
        first: Vec<Text>,
        events: impl IntoIterator<Item = &'e Event>,
        target: &Target,
    ) -> Deed {
        let events = events.into_iter().map(|event| self.step(event));
        let steps = [Step::acts(first)].into_iter().chain(events);
        self.deed(steps.chain([Step::exit(self.way(target))]))
    }

    pub(super) fn deed(&self, steps: impl IntoIterator<Item = Step>) -> Deed {
        let (steps, mut deed) = (merged(steps), Deed::default());
        for (index, step) in steps.iter().enumerate() {
            let (clause, before) = (self.step_clause(step), steps[..index].last());
            let sentence = match (&step.condition, before) {
                (None, None) => {
                    deed.clause = clause;
                    continue;
                }
                (Some(condition), _) => say!(self, "if", condition = condition, deed = clause),
                (None, Some(before)) => {
                    let key = match before {
                        Step { exit: Some(_), .. } => "otherwise",
                        Step { condition: None, .. } => "next",
                        _ => "in_any_case",
                    };
                    say!(self, key, deed = clause)
                }
            };
            deed.sequel.push(sentence);
        }
        deed
    }

    /// The deed as the end of a sentence that `sentence` begins.
    pub(super) fn tell(&self, mut deed: Deed, sentence: impl FnOnce(Text) -> Text) -> Text {
        if deed.clause.is_empty() {
            deed.clause = say!(self, "as_follows");
        }
        deed.told(sentence)
    }

    pub(super) fn tell_if(&self, condition: Text, deed: Deed) -> Text {
        self.tell(deed, |deed| say!(self, "if", condition = condition, deed = deed))
    }

    /// The deed with no words before it.
    pub(super) fn tell_alone(&self, deed: Deed) -> Text {
        if deed.clause.is_empty() {
            return Text::joined(&deed.sequel, " ");
        }
        deed.told(|words| say!(self, "stop", words = words))
    }

    fn step_clause(&self, step: &Step) -> Text {
        let acts = self.list("and", &step.acts);
        let clause = match &step.exit {
            None => acts,
            Some(exit) if acts.is_empty() => exit.clone(),
            Some(exit) => say!(self, "then", first = acts, last = exit),
        };
        if step.is_once { say!(self, "once_only", deed = clause) } else { clause }
    }

    /// `run` is one action, or several items that are all found or all lost.
    fn acts(&self, run: &[Action]) -> Vec<Text> {
        let items = || {
            let items = run.iter().filter_map(|action| match action {
                Action::Find(name) | Action::Lose(name) => Some(self.item(name)),
                _ => None,
            });
            self.list("and", &items.collect::<Vec<_>>())
        };
        vec![match &run[0] {
            Action::Find(_) => say!(self, "find", item = items()),
            Action::Lose(_) => say!(self, "drop", item = items()),
            Action::LoseAll => say!(self, "drop_all"),
            Action::Restore(name) => say!(self, "restore", yours = self.yours(name)),
            Action::Mark(word) if self.book.chosen_as(word).is_some() => {
                say!(self, "mark_chosen", word = word)
            }
            Action::Mark(word) => say!(self, "mark", word = word),
            Action::Unmark(word) => say!(self, "unmark", word = word),
            Action::NoteHere => say!(self, "note_here"),
            Action::Learn { reference, scene } => {
                let number = self.bare_number(scene);
                say!(self, "learn", number = number, word = reference)
            }
            Action::LearnOffset { reference, by, cue } => {
                let key = if cue.is_empty() { "learn_offset" } else { "learn_offset_at" };
                say!(
                    self,
                    key,
                    number = &format!("{by:+}").replace('-', "−"),
                    word = reference,
                    cue = cue
                )
            }
            Action::Do(name) => {
                say!(self, "routine", name = self.routine(name))
            }
            Action::Nothing => say!(self, "nothing"),
            Action::Calculate { quantity, base, operation, with } => {
                let key = match operation {
                    Operation::Change(change) => ["add", "deduct", "set"][*change as usize],
                    Operation::Multiply => "multiply",
                    Operation::Divide => "divide",
                };
                let yours = if *base { self.your_base(quantity) } else { self.yours(quantity) };
                say!(self, key, amount = self.operand(with), yours = yours)
            }
            Action::Change { quantity, base, change, amount } => {
                return self.change(quantity, *base, *change, *amount);
            }
            Action::Picture(_) | Action::Die | Action::Win | Action::Goto(_) => return Vec::new(),
        }]
    }

    /// "add 2 to the result".
    pub(super) fn modifier(&self, by: i32) -> Option<Text> {
        (by != 0).then(|| {
            say!(
                self,
                if by > 0 { "add" } else { "deduct" },
                amount = by.abs(),
                yours = say!(self, "rolled")
            )
        })
    }

    /// For a sort of items, all items, or an item of which there can be several.
    fn change_of_things(&self, quantity: &str, change: Change, n: i32) -> Option<Text> {
        let several = || say!(self, "several", n = n, name = quantity);
        let (is_all, is_many) =
            (self.book.means(quantity, ITEM_COUNT), self.book.common.vocabulary.counts(quantity));
        Some(match (change, n, self.sort(quantity)) {
            (Change::Set, 0, Some(name)) => say!(self, "drop_sort", name = name),
            (Change::Subtract, 1.., Some(name)) => say!(self, "drop_some_of", n = n, name = name),
            (Change::Set, 0, _) if is_all => say!(self, "drop_all"),
            (Change::Subtract, 1.., _) if is_all => say!(self, "drop_some", n = n),
            (Change::Add, 1.., _) if is_many => say!(self, "find", item = several()),
            (Change::Subtract, 1.., _) if is_many => say!(self, "drop", item = several()),
            _ => return None,
        })
    }

    /// Any roll, and then the change. Nothing, if no reader needs to make it.
    pub(super) fn change(
        &self,
        quantity: &str,
        base: bool,
        change: Change,
        amount: Amount,
    ) -> Vec<Text> {
        let (statistic, Amount { dice, plus, .. }) = (self.statistic(quantity), amount);
        let roll = || say!(self, "roll", dice = self.dice(amount.throw()));
        if self.book.means(quantity, ROLL) && change == Change::Set && dice > 0 {
            return [roll()].into_iter().chain(self.modifier(plus)).collect();
        }
        if let Some(deed) =
            self.change_of_things(quantity, change, plus).filter(|_| dice == 0 && !base)
        {
            return vec![deed];
        }
        if change != Change::Set && dice == 0 {
            let either = |loss| if change == Change::Add { "gain" } else { loss };
            match statistic {
                _ if plus == 0 => return Vec::new(),
                Some(name) if !base => {
                    return vec![say!(self, either("lose"), amount = self.points(name, plus))];
                }
                None if same_name(quantity, GOLD) => {
                    let gold = say!(self, "gold", n = plus);
                    return vec![say!(self, either("spend"), amount = gold)];
                }
                _ => {}
            }
        }
        let key = ["add", "deduct", "set"][change as usize];
        let yours = if base { self.your_base(quantity) } else { self.yours(quantity) };
        if dice == 0 {
            return vec![say!(self, key, amount = plus, yours = yours)];
        }
        let rolled = ["rolled_minus", "rolled", "rolled_plus"][(plus.signum() + 1) as usize];
        let rolled = say!(self, rolled, n = plus.abs());
        vec![roll(), say!(self, key, amount = rolled, yours = yours)]
    }
}
