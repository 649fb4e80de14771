//! The problems that only playing shows, which no check of the links can see.

use super::solution::SceneOdds;
use super::{Goal, Solution};
use crate::gamebook::describe::describe_condition;
use crate::gamebook::format::{Clause, Link, Role};
use crate::gamebook::model::{Book, Origin, Part, Scene};
use crate::kind::Outline;
use crate::problem::{Code, Problem};
use crate::text::same_name;

pub(crate) const NEVER_ENTERED: Code = Code::warning("never-entered", "Scenes that no game enters")
    .when(
        "A link leads to the scene, but no game can take it, as when the key lies behind its own \
        door. Only the first such scene is reported.",
    )
    .fixed_by("in the scene with that link");

pub(crate) const NEVER_OFFERED: Code = Code::warning("never-offered", "Choices never on offer")
    .when("No player who comes to the scene meets the link's condition.")
    .fixed_by("in that scene");

pub(crate) const NO_CHOICE: Code = Code::warning("no-choice", "Players left with no choice")
    .when("A living player can fail every condition in the scene.")
    .fixed_by("stuck there");

pub(crate) const CANNOT_WIN: Code = Code::warning("cannot-win", "Scenes after which nobody wins")
    .when(
        "The scene offers to go on, but no game that enters it is won. Only the first such scene \
        is reported, and endings are not.",
    )
    .fixed_by("in that scene");

/// The codes that only the solver finds.
pub const DEEP: [Code; 4] = [NEVER_ENTERED, NEVER_OFFERED, NO_CHOICE, CANNOT_WIN];

const MOST_NAMED: usize = 4;

struct Findings<'a> {
    book: &'a Book,
    outline: &'a Outline,
    odds: &'a [SceneOdds],
}

/// Only what is proved is reported, and only where its cause begins.
pub(crate) fn deep_problems(book: &Book, solution: &Solution) -> Vec<Problem> {
    let findings = Findings { book, outline: book.outline(), odds: &solution.scenes };
    let mut problems = Vec::new();
    for (node, (scene, odds)) in book.scenes().iter().zip(&solution.scenes).enumerate() {
        // A scene with no links at all is a dead end, which is reported anyway.
        problems.extend(
            (odds.can_stick && scene.good_links().next().is_some() && !scene.is_fight())
                .then(|| no_choice(scene)),
        );
        problems.extend(findings.never_entered(node, scene));
        problems.extend(findings.cannot_win(node, scene));
        problems.extend(findings.never_offered(scene, odds));
    }
    problems
}

/// Where a game must get to in order to show a problem, if one can.
pub fn goal_of(outline: &Outline, problem: &Problem) -> Option<Goal> {
    let node = outline.find(Part::of(&problem.file)?.0)?;
    match problem.code {
        NO_CHOICE => Some(Goal::Stuck(node)),
        CANNOT_WIN | NEVER_OFFERED => Some(Goal::Enter(node)),
        // The game stops at the door, in the scene that the problem is about.
        NEVER_ENTERED => outline.find(&problem.subject).map(Goal::Enter),
        _ => None,
    }
}

fn no_choice(scene: &Scene) -> Problem {
    let message =
        format!("A living player can be left in scene {} with nothing on offer", scene.name);
    let hint =
        "Every link here has a condition, and they can all fail at once. Add an “otherwise” link.";
    Problem::new(NO_CHOICE, scene.file(Part::Links), None, message, hint)
}

impl Findings<'_> {
    fn may_enter(&self, node: usize) -> bool {
        self.odds.get(node).is_some_and(|odds| odds.may_enter)
    }

    fn never_entered(&self, node: usize, scene: &Scene) -> Option<Problem> {
        let sources =
            self.outline.graph.predecessors(node).iter().filter(|_| !self.may_enter(node));
        let door =
            self.book.scenes().get(*sources.into_iter().find(|&&from| self.may_enter(from))?)?;
        let leads_here = |link: &&Link| {
            link.targets.iter().any(|to| to.scene().is_some_and(|to| same_name(to, &scene.name)))
        };
        let why = door.good_links().find(leads_here).map(|link| self.reason(link));
        let hint = why.unwrap_or_else(|| "No way that the dice can fall there leads here.".into());
        let message =
            format!("No game can enter scene {}, though {} leads to it", scene.name, door.name);
        Some(
            Problem::new(NEVER_ENTERED, scene.file(Part::Text), None, message, hint)
                .about(&door.name),
        )
    }

    fn never_offered(&self, scene: &Scene, odds: &SceneOdds) -> Vec<Problem> {
        let links = scene
            .link_entries()
            .zip(&odds.may_offer)
            .filter(|(_, offered)| odds.may_enter && !scene.is_fight() && !**offered);
        let links = links.filter_map(|((entry, span), _)| Some((entry.good()?, span)));
        // Where it shuts off a scene, that scene's problem gives the same reason.
        let shuts_off = |link: &Link| {
            link.targets
                .iter()
                .filter_map(|to| self.outline.find_existing(to.scene()?))
                .any(|to| !self.may_enter(to))
        };
        let problem = |(link, span): (&Link, _)| {
            let message = format!("The choice “{}” is never on offer", link.label());
            Problem::new(
                NEVER_OFFERED,
                scene.file(Part::Links),
                Some(span),
                message,
                self.reason(link),
            )
            .about(link.label())
        };
        links.filter(|(link, _)| !shuts_off(link)).map(problem).collect()
    }

    /// Why no player takes a link to where it leads.
    fn reason(&self, link: &Link) -> String {
        let locked_away = link.condition.clauses.iter().find_map(|clause| {
            let (name, role) = match clause {
                Clause::Item { name, carried: true } => (name, Role::ItemGained),
                Clause::Mark { word, set: true } => (word, Role::MarkSet),
                _ => return None,
            };
            let sources = self.book.mentions().filter(|(_, m)| m.role == role && same_name(&m.name, name));
            let shut = |source| match source {
                Origin::Scene(scene, _) => Some(scene.name.as_str()).filter(|name| self.outline.find(name).is_some_and(|n| !self.may_enter(n))),
                Origin::Common(_) => None,
            };
            let places: Vec<&str> = sources.map(|(source, _)| shut(source)).collect::<Option<_>>()?;
            Some(match &places[..places.len().min(MOST_NAMED)] {
                [] => format!("The way needs {name}, which nothing gives."),
                places => format!("The way needs {name}, which is found only in {}, where no game gets. Put it somewhere before this door.", places.join(", ")),
            })
        });
        locked_away.unwrap_or_else(|| match describe_condition(&link.condition) {
            _ if link.otherwise => {
                "It is an “otherwise” link, and the link before it is always on offer there.".into()
            }
            condition if condition.is_empty() => {
                "No player is still alive there to take it, or the dice never fall that way.".into()
            }
            condition => format!("No player who gets there meets the condition: {condition}."),
        })
    }

    /// An ending is meant to be one, so only scenes that offer to go on are reported.
    fn cannot_win(&self, node: usize, scene: &Scene) -> Option<Problem> {
        let (graph, odds) = (&self.outline.graph, self.odds.get(node)?);
        let has_hope = |&from: &usize| self.odds.get(from).is_some_and(|odds| odds.may_win);
        let is_start = self.outline.start == Some(node);
        if !odds.entered
            || odds.may_win
            || graph.successors(node).is_empty()
            || !(is_start || graph.predecessors(node).iter().any(has_hope))
        {
            return None;
        }
        let hint = if graph.successors(node).iter().any(has_hope) {
            "Its links lead to scenes from which others win, but whoever comes this way lacks an item, a codeword or the strength. Dismiss this if it is meant."
        } else {
            "Every way on from here ends in death, a missing scene or a dead end. Dismiss this if it is meant."
        };
        let message = if is_start {
            "The book cannot be won".into()
        } else {
            format!("After scene {}, winning is impossible", scene.name)
        };
        Some(Problem::new(CANNOT_WIN, scene.file(Part::Text), None, message, hint))
    }
}
