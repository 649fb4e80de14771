//! Turns a section's statements into events, links and a fight. What does not fit one
//! scene, such as the choices after a fight, goes into helper scenes with its prose.

mod block;
mod closing;
mod concern;
mod deeds;
mod ending;
mod fight;
mod foes;
mod label;
mod scope;
mod table;
mod terms;
mod trial;

pub(crate) use concern::Concern;
pub(crate) use ending::{likeliest_victory, set_ending};

use super::character::Character;
use super::reading::{FoeChange, Guard, Reading, Statement};
use super::stock::Stock;
use crate::gamebook::format::{Action, Event, Fight, FightRule, Link, Rule, Target, Trial};
use crate::gamebook::wording::{Key, Stretch};

/// What a section is read against.
pub(crate) struct Setting<'s> {
    pub character: &'s Character,
    pub stock: &'s Stock,
    /// Whether a scene of this name exists already.
    pub is_taken: &'s (dyn Fn(&str) -> bool + Sync),
}

/// A scene's rules.
#[derive(Clone, Debug, Default)]
pub(crate) struct Draft {
    pub events: Vec<Event>,
    pub links: Vec<Link>,
    pub fight: Option<Fight>,
    /// The rules for the whole book that these need.
    pub rules: Vec<Rule>,
    /// What it does to other scenes' fights: for whoever has this codeword, and to which foes.
    pub omens: Vec<(String, Vec<String>, FoeChange)>,
}

impl Draft {
    /// Wherever they stand.
    pub(crate) fn all_events(&self) -> impl Iterator<Item = &Event> {
        let on_links = self.links.iter().flat_map(|link| &link.effects).map(|effect| &effect.event);
        let in_fight = self.fight.iter().flat_map(Fight::good_rules).filter_map(FightRule::event);
        self.events.iter().chain(on_links).chain(in_fight)
    }

    pub(crate) fn actions(&self) -> impl Iterator<Item = &Action> {
        self.all_events().flat_map(|event| &event.actions)
    }

    /// With repeats.
    pub(crate) fn targets(&self) -> impl Iterator<Item = &Target> {
        let jumps = self.actions().filter_map(|action| match action {
            Action::Goto(target) => Some(target),
            _ => None,
        });
        let of_fight =
            self.fight.iter().flat_map(|f| [Some(&f.win), f.flee.as_ref(), f.lose.as_ref()]);
        self.links.iter().flat_map(|link| &link.targets).chain(jumps).chain(of_fight.flatten())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct DraftScene {
    pub name: String,
    pub prose: String,
    pub draft: Draft,
    /// Each with the words that raise it.
    pub concerns: Vec<(Concern, String)>,
}

/// Where a branch of the story leads, and what happens on the way.
#[derive(Clone, Debug, PartialEq)]
struct Way {
    target: Target,
    events: Vec<Event>,
}

type Statements<'r, 'a> = [&'r Statement<'a>];

struct Drafter<'r, 'a> {
    name: &'r str,
    reading: &'r Reading<'a>,
    setting: &'r Setting<'r>,
    is_victory: bool,
    /// For each statement, whether a test or a fight has already answered its guard.
    spent: Vec<bool>,
    /// For each statement, the helper scene that shows it.
    shown_by: Vec<Option<usize>>,
    helpers: Vec<(String, Draft)>,
    concerns: Vec<(Concern, usize, Stretch)>,
    depth: usize,
    /// Gathers the rules and omens of all the section's scenes.
    lasting: Draft,
}

/// The section's own scene, and then its helpers. `is_victory` makes its ending a win.
pub(crate) fn draft(
    name: &str,
    reading: &Reading,
    setting: &Setting,
    is_victory: bool,
) -> Vec<DraftScene> {
    let statements: Vec<_> = reading.statements.iter().collect();
    let mut drafter = Drafter {
        name,
        reading,
        setting,
        is_victory,
        spent: vec![false; statements.len()],
        shown_by: vec![None; statements.len()],
        helpers: Vec::new(),
        concerns: Vec::new(),
        depth: 0,
        lasting: Draft::default(),
    };
    drafter.missed_fight(&statements);
    drafter.links_for_later(&statements);
    let own = drafter.block(&statements, None);
    let Draft { rules, omens, .. } = std::mem::take(&mut drafter.lasting);
    let own = (None, (name.to_owned(), Draft { rules, omens, ..own }));
    let helpers = std::mem::take(&mut drafter.helpers).into_iter().enumerate();
    let all = [own].into_iter().chain(helpers.map(|(index, helper)| (Some(index), helper)));
    all.map(|(helper, (name, draft))| {
        let concerns = drafter
            .concerns
            .iter()
            .filter(|(_, at, _)| drafter.shown_by.get(*at).copied().flatten() == helper);
        let quoted = |(concern, _, words): &(Concern, usize, Stretch)| {
            (concern.clone(), reading.passage.quote(words.clone()).to_owned())
        };
        DraftScene {
            name,
            prose: drafter.prose(helper),
            draft,
            concerns: concerns.map(quoted).collect(),
        }
    })
    .collect()
}

impl<'r, 'a> Drafter<'r, 'a> {
    fn guard<'s, 'g>(&self, statement: &'s Statement<'g>) -> &'s Guard<'g> {
        if self.spent[statement.index] { &Guard::None } else { &statement.guard }
    }

    /// Notes a doubt, once for each statement.
    fn doubt(&mut self, concern: Concern, statement: &Statement) {
        if self.concerns.iter().all(|(known, at, _)| (known, *at) != (&concern, statement.index)) {
            self.concerns.push((concern, statement.index, statement.stretch.clone()));
        }
    }

    /// As in "When you are asked for this key, turn to 11".
    fn links_for_later(&mut self, statements: &Statements) {
        let passage = &self.reading.passage;
        let is_for_later =
            |s: &&&Statement| s.has_exit() && passage.has(Key::Later, s.stretch.clone());
        if let Some(statement) = statements.iter().find(is_for_later) {
            self.doubt(Concern::ForLater, statement);
        }
    }

    /// The branch that these statements make. `onward` is where it goes on if it names no
    /// scene, and `role` names its helper scene if it needs one.
    fn way(&mut self, statements: &Statements<'r, 'a>, onward: Option<&Way>, role: &str) -> Way {
        self.depth += 1;
        let mut draft = self.block(statements, onward);
        self.depth -= 1;
        let ending = draft.events.last().and_then(|event| match event.actions[..] {
            [Action::Die] => Some(Target::Die),
            [Action::Win] => Some(Target::Win),
            _ => None,
        });
        let jumps = draft.actions().any(|action| matches!(action, Action::Goto(_)));
        match (&mut draft.links[..], ending) {
            ([], Some(target)) if !jumps => Way { target, events: Vec::new() },
            ([link], _)
                if !jumps
                    && link.trial == Trial::None
                    && link.condition.is_always()
                    && link.targets != [Target::Stay]
                    && link.effects.iter().all(|own| own.event.condition.is_always()) =>
            {
                draft.events.extend(link.effects.drain(..).map(|effect| effect.event));
                Way { target: link.targets.pop().unwrap_or(Target::Die), events: draft.events }
            }
            _ => Way { target: self.helper(statements, draft, role), events: Vec::new() },
        }
    }

    fn helper(&mut self, statements: &Statements, draft: Draft, role: &str) -> Target {
        let plain = format!("{}-{role}", self.name);
        let names =
            [plain.clone()].into_iter().chain((2..).map(|count| format!("{plain}-{count}")));
        let is_free = |name: &String| {
            !(self.setting.is_taken)(name) && self.helpers.iter().all(|(known, _)| known != name)
        };
        let name = names.into_iter().find(is_free).unwrap_or_default();
        for statement in statements {
            self.shown_by[statement.index].get_or_insert(self.helpers.len());
        }
        self.helpers.push((name.clone(), draft));
        Target::Scene(name)
    }

    /// The part of the prose that a scene shows. Every character goes to exactly one.
    fn prose(&self, helper: Option<usize>) -> String {
        let (passage, statements) = (&self.reading.passage, &self.reading.statements);
        let start = |index: usize| match statements.get(index) {
            _ if index == 0 => 0,
            None => passage.text.len(),
            Some(statement) => {
                // An opening quote goes with the words that it opens.
                let first = statement.stretch.start;
                let gap =
                    passage.bytes(first - 1..first).end..passage.bytes(first..first + 1).start;
                passage.text[gap.clone()]
                    .rfind([' ', '\n'])
                    .map_or(gap.end, |at| gap.start + at + 1)
            }
        };
        if statements.is_empty() {
            return passage.text.trim().into();
        }
        let shown = (0..statements.len()).filter(|index| self.shown_by[*index] == helper);
        let text: String =
            shown.map(|index| &passage.text[start(index)..start(index + 1)]).collect();
        text.trim().into()
    }
}
