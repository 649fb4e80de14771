//! Why a book cannot be won.

use super::Prospect;
use crate::gamebook::engine::program::{Clause, Meaning, Operand, Program, Target};
use crate::gamebook::solve::solution::{Barrier, SceneOdds};

/// A clause that never comes out as a way needs it to.
#[derive(Clone)]
pub(crate) struct Door {
    pub clause: Clause,
    pub wanted: bool,
    /// Where the way leads. With none, it is every way out of the scene.
    pub beyond: Vec<Target>,
}

/// Those that shut off the most come first.
pub(crate) fn barriers(program: &Program, prospect: &Prospect, odds: &[SceneOdds]) -> Vec<Barrier> {
    let mut all = Vec::<Barrier>::new();
    for (index, scene) in program.scenes.iter().enumerate().filter(|(own, _)| odds[*own].may_enter)
    {
        let outlook = &prospect.outlooks[index];
        // Ranges do not see that two things are never held together, or that a key is used up.
        let links = scene.links.iter().zip(&outlook.offers).zip(&odds[index].may_offer);
        let closed = links
            .filter(|&((_, seems_open), is_open)| *seems_open && !is_open)
            .map(|((link, _), _)| link);
        let closed = closed.map(|link| {
            let needs: Vec<_> =
                link.condition.clauses.iter().filter_map(|own| words(program, own, true)).collect();
            (
                (!needs.is_empty()).then(|| needs.join(" and ")),
                link.branches.iter().map(|own| own.target).collect(),
            )
        });
        let doors = outlook.doors.iter().map(|door| {
            let beyond = if door.beyond.is_empty() {
                scene.targets().collect()
            } else {
                door.beyond.clone()
            };
            (words(program, &door.clause, door.wanted), beyond)
        });
        for (needs, beyond) in doors.chain(closed) {
            let barrier = needs
                .zip(shut_off(program, odds, beyond))
                .map(|(needs, shuts_off)| Barrier { scene: index, needs, shuts_off });
            all.extend(barrier.filter(|new| {
                all.iter().all(|own| (own.scene, &own.needs) != (new.scene, &new.needs))
            }));
        }
    }
    all.sort_by_key(|own| std::cmp::Reverse(own.shuts_off));
    all
}

/// How many scenes that no game enters these lead to, if they lead to a win.
fn shut_off(program: &Program, odds: &[SceneOdds], mut waiting: Vec<Target>) -> Option<usize> {
    let (mut is_seen, mut count, mut has_win) = (vec![false; program.scenes.len()], 0, false);
    while let Some(target) = waiting.pop() {
        has_win |= target == Target::Win;
        let Target::Scene(node) = target else { continue };
        let node = node as usize;
        if let Some(scene) = program.scenes.get(node)
            && !odds[node].may_enter
            && !std::mem::replace(&mut is_seen[node], true)
        {
            count += 1;
            waiting.extend(scene.targets());
            waiting.extend(
                program.outline.graph.successors(node).iter().map(|&to| Target::Scene(to as u32)),
            );
        }
    }
    has_win.then_some(count)
}

fn words(program: &Program, clause: &Clause, wanted: bool) -> Option<String> {
    let operand = |operand| match operand {
        Operand::Number(number) => Some(number.to_string()),
        Operand::Slot(slot) => Some(program.values[slot as usize].name.clone()),
        _ => None,
    };
    match *clause {
        Clause::Flag(flag, set) | Clause::Wielding(Some(flag), set) => {
            let name = match &program.flags[flag as usize] {
                Meaning::Item(name) | Meaning::Mark(name) => name.clone(),
                Meaning::Visited(scene) => {
                    format!("visit to {}", program.outline.name(*scene as usize))
                }
                Meaning::Spent => return None,
            };
            Some(if set == wanted { name } else { format!("no {name}") })
        }
        Clause::Compare(left, comparison, right) => {
            let denial = if wanted { "" } else { "not " };
            Some(format!("{denial}{} {} {}", operand(left)?, comparison.sign(), operand(right)?))
        }
        Clause::Any(ref all) => {
            let all: Option<Vec<_>> = all.iter().map(|own| words(program, own, wanted)).collect();
            Some(all?.join(if wanted { " or " } else { " and " }))
        }
        Clause::Wielding(None, _) | Clause::Never => None,
    }
}
