//! A careful player, who shows how hard each area is. Random players mostly wander.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::body::BodyPart;
use super::state::{Place, State};
use super::{Action, Dungeon};
use crate::games::quest::grid::{Cell, Tile};
use crate::play::playtest::Control;
use crate::play::{Balance, Chart, Direction, Engine, Log, Luck, Outcome, Series};

const GAMES: usize = 100;
const MOST_TURNS: usize = 5000;
/// The player heals below this percentage of the torso or the head.
const WOUNDED: i64 = 45;

/// Takes everything and fights everything, nearest first, and leaves the target until last.
pub struct Careful(pub Arc<Dungeon>);

impl Careful {
    /// What is left of the worse of the torso and the head, as a percentage.
    fn health(&self, state: &State) -> i64 {
        let share = |part| 100 * state.body.get(part) / self.0.whole.get(part);
        share(BodyPart::Torso).min(share(BodyPart::Head))
    }

    /// `None` when there is nothing left that it can do. `route` is the steps that it has in mind.
    fn choose(&self, state: &State, route: &mut Vec<Direction>) -> Option<Action> {
        let (dungeon, offers) = (&*self.0, self.0.actions(state));
        let is_wanted = |action: &Action| match *action {
            Action::Use(at) => dungeon.objects[at].health > 0 && self.health(state) < WOUNDED,
            Action::Throw(_) | Action::BuyHealing => true,
            Action::Take(at) => !dungeon.objects[at].is_target,
            _ => false,
        };
        let wanted = offers.iter().copied().find(is_wanted);
        if let Some(action) = wanted.or_else(|| self.attack(state, &offers)) {
            route.clear();
            return Some(action);
        }
        if route.is_empty() {
            *route =
                self.route(state, false).or_else(|| self.route(state, true)).unwrap_or_default();
        }
        let last =
            || offers.iter().copied().find(|a| matches!(a, Action::Take(_) | Action::Finish));
        route.pop().map(Action::Walk).or_else(last)
    }

    fn attack(&self, state: &State, offers: &[Action]) -> Option<Action> {
        let (dungeon, body) = (&*self.0, state.monsters[state.foes().next()?].body);
        let is_worth_a_charge = |action: &Action| matches!(*action, Action::Fire(at) if body.get(BodyPart::Torso) > 2 * dungeon.objects[at].strength);
        let effort = |part: BodyPart| 100 * body.get(part) / dungeon.rule(part.chance());
        let part = std::cmp::min_by_key(BodyPart::Torso, BodyPart::Head, |&part| effort(part));
        offers.iter().copied().find(is_worth_a_charge).or(Some(Action::Strike(part)))
    }

    /// The steps to the nearest thing to do, last first.
    fn route(&self, state: &State, to_target: bool) -> Option<Vec<Direction>> {
        let dungeon = &*self.0;
        let monsters = state.monsters.iter().map(|m| (m.cell, dungeon.breeds[m.breed].is_target));
        let objects =
            dungeon.objects.iter().zip(&state.items).filter(|(_, item)| item.place == Place::Floor);
        let objects = objects.filter_map(|(object, _)| Some((object.cell?, object.is_target)));
        let switches = (dungeon.world.grid().cells()).filter(
            |(_, tile)| matches!(*tile, Tile::Switch(door) if !state.open[usize::from(door)]),
        );
        let goals = monsters.chain(objects).chain(switches.map(|(cell, _)| (cell, false)));
        let steps = dungeon.steps_from(state, state.here(), i64::MAX);
        let goals = goals.filter(|&(_, is_target)| is_target == to_target);
        let (mut away, mut cell): (i64, Cell) =
            goals.filter_map(|(cell, _)| Some((*steps.get(&cell)?, cell))).min()?;
        let mut route = Vec::new();
        while away > 0 {
            away -= 1;
            let before = cell.neighbours().into_iter().find(|c| steps.get(c) == Some(&away))?;
            route.extend(Direction::ALL.into_iter().find(|&way| before.towards(way) == cell));
            cell = before;
        }
        Some(route)
    }

    /// Plays one game, and shows `watch` each state with the action taken in it.
    pub fn play(&self, luck: Luck, mut watch: impl FnMut(&State, Action)) -> Outcome {
        let (dungeon, mut log, mut route) = (&*self.0, Log::silent(), Vec::new());
        let mut state = dungeon.begin(None, luck, &mut log);
        for _ in 0..MOST_TURNS {
            if dungeon.outcome(&state) != Outcome::Playing {
                break;
            }
            let Some(action) = self.choose(&state, &mut route) else {
                return Outcome::Stuck;
            };
            watch(&state, action);
            dungeon.take(&mut state, &action, None, &mut log);
        }
        dungeon.outcome(&state)
    }
}

/// What became of the players in one area.
#[derive(Clone, Copy, Default)]
struct Tally {
    entered: usize,
    health: i64,
    died: usize,
}

impl Balance for Careful {
    fn measure(&self, control: &Control) -> Chart {
        let areas = self.0.world.plan.areas.iter().filter(|area| area.reached.is_some());
        let (mut tallies, mut wins) = (vec![Tally::default(); areas.count()], 0);
        for seed in (0..GAMES as u64).take_while(|_| !control.cancel.load(Ordering::Relaxed)) {
            let (mut entered, mut last) = (vec![false; tallies.len()], 0);
            let outcome = self.play(Luck::seeded(seed), |state, _| {
                last = state.area;
                if let Some(tally) = tallies.get_mut(last).filter(|_| !entered[last]) {
                    entered[last] = true;
                    tally.entered += 1;
                    tally.health += self.health(state);
                }
            });
            wins += usize::from(outcome == Outcome::Won);
            if let Some(tally) = tallies.get_mut(last) {
                tally.died += usize::from(outcome == Outcome::Dead);
            }
        }
        chart(&tallies, &self.0.outline.captions, wins)
    }
}

fn chart(tallies: &[Tally], names: &[String], wins: usize) -> Chart {
    let series = |name: &str, measure: fn(&Tally) -> f64| Series {
        name: name.into(),
        points: (1..).zip(tallies.iter().map(measure)).collect(),
    };
    let deadly = tallies.iter().zip(names).filter(|(tally, _)| 2 * tally.died > tally.entered);
    let deadly = deadly.map(|(Tally { died, entered, .. }, name)| {
        format!("{died} of the {entered} players who enter {name} die there.")
    });
    Chart {
        title: format!("A careful player wins {wins} of {GAMES} games"),
        across: "Area",
        up: "Percent",
        series: vec![
            series("Players who get there", |tally| 100.0 * tally.entered as f64 / GAMES as f64),
            series("Players who die there", |tally| 100.0 * tally.died as f64 / GAMES as f64),
            series("Health on arrival", |tally| tally.health as f64 / tally.entered.max(1) as f64),
        ],
        findings: deadly.collect(),
        method: format!(
            "{GAMES} games by a player who takes and fights everything, nearest first, heals when \
             badly hurt and leaves the target until last."
        ),
    }
}
