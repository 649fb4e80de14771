//! Whether a book can be won, in an author's words.

use super::{Barrier, Solution};
use crate::gamebook::engine::program::{Program, Target};
use crate::text::count;

const MOST_NAMED: usize = 3;

/// The answer with its reason, as it follows the question.
pub(crate) fn verdict(program: &Program, solution: &Solution) -> String {
    let answer = match solution.winnable {
        Some(true) => return "yes".into(),
        Some(false) => "no",
        None => "not known",
    };
    let barriers = solution.blocked_by.iter().take(MOST_NAMED).map(|own| own.in_words(program));
    let reasons: Vec<_> = barriers.chain(reason(program, solution).map(String::from)).collect();
    format!("{answer}. {}", reasons.join(" "))
}

/// Why no win was found, unless conditions are to blame.
pub(crate) fn reason(program: &Program, solution: &Solution) -> Option<&'static str> {
    let wins = |scene: usize| program.scenes[scene].targets().any(|own| own == Target::Win);
    let linked = program.outline.graph.reachable_from(program.outline.start);
    let mut endings = (0..program.scenes.len()).filter(|&scene| wins(scene)).peekable();
    let wins_anywhere =
        program.common_events().any(|event| event.jumps().any(|own| own == Target::Win));
    Some(match solution.winnable {
        Some(true) => return None,
        None => "No win was found in the time, and nothing proves that there is none.",
        Some(false) if !solution.blocked_by.is_empty() => return None,
        Some(false) if !wins_anywhere && endings.peek().is_none() => "No scene ends in a win.",
        Some(false) if !wins_anywhere && endings.all(|scene| !linked[scene]) => {
            "No links lead from the start to a winning scene. A puzzle's answer may be missing."
        }
        Some(false) => "Every way towards a win ends before it gets there, whatever the dice.",
    })
}

impl Barrier {
    pub(crate) fn in_words(&self, program: &Program) -> String {
        let behind = match self.shuts_off {
            0 => String::new(),
            scenes => format!(" That shuts off {}.", count(scenes, "scene")),
        };
        format!(
            "The way on from scene {} needs “{}”, which holds for no player who comes there.{behind}",
            program.outline.name(self.scene),
            self.needs
        )
    }
}
