//! How hard each level is for a careful player.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering;

use super::engine::{Action, Errand, Game, Scene, State};
use super::format::Gear;
use super::graph::level_name;
use crate::play::playtest::Control;
use crate::play::{Balance, Chart, Engine, Log, Luck, Series};
use crate::text::count;

const MOST_GAMES: u64 = 1000;
/// No new game starts after this many choices in all, so that a huge ladder is quick too.
const MOST_CHOICES: u64 = 3_000_000;
/// A player who needs more choices than this for each monster will never get through.
const PATIENCE: usize = 500;
/// How often the player knows an answer, in percent.
const KNOWLEDGE: i64 = 50;
/// A level that stops this share of its players is worth a word.
const HARSH: f64 = 50.0;

#[derive(Clone, Default)]
struct Tally {
    failures: u64,
    /// Players who have failed neither here nor above.
    survivors: u64,
    fights: u64,
    /// The shares of full life lost, added up over the fights.
    wounds: f64,
    stopped_by: BTreeMap<usize, u64>,
}

impl Balance for Game {
    fn measure(&self, control: &Control) -> Chart {
        let mut tallies = vec![Tally::default(); self.dungeon.levels];
        let (mut games, mut choices) = (0, 0);
        while games < MOST_GAMES && choices < MOST_CHOICES {
            choices += self.play_through(games, &mut tallies);
            games += 1;
            control.done.store(games, Ordering::Relaxed);
            if control.cancel.load(Ordering::Relaxed) {
                break;
            }
        }
        self.chart(&tallies, games)
    }
}

impl Game {
    /// One who fails on a level is put on the next, so that every level is measured.
    fn play_through(&self, seed: u64, tallies: &mut [Tally]) -> u64 {
        let mut state = self.begin(None, Luck::seeded(seed), &mut Log::silent());
        self.take(&mut state, &Action::GiveName, None, &mut Log::silent());
        let (mut choices, mut is_alive) = (0, true);
        for (level, tally) in tallies.iter_mut().enumerate() {
            if state.hero.level == level && !state.hero.waiting.is_empty() {
                choices += self.play_level(&mut state, tally);
                if let Some(&foe) = state.hero.waiting.last().filter(|_| state.hero.level == level)
                {
                    is_alive = false;
                    tally.failures += 1;
                    *tally.stopped_by.entry(foe).or_default() += 1;
                    self.skip_level(&mut state);
                }
            }
            tally.survivors += u64::from(is_alive);
        }
        choices
    }

    fn play_level(&self, state: &mut State, tally: &mut Tally) -> u64 {
        let (level, most) = (state.hero.level, (state.hero.waiting.len() * PATIENCE) as u64);
        for made in 0..most {
            if state.hero.level != level
                || matches!(state.scene, Scene::Over(_) | Scene::Fallen { .. })
            {
                return made;
            }
            let (action, life, full) =
                (self.careful_action(state), state.hero.life, state.hero.full_life);
            self.take(state, &action, None, &mut Log::silent());
            tally.fights += u64::from(matches!(action, Action::Challenge(_)));
            tally.wounds += (life - state.hero.life).max(0) as f64 / full as f64;
        }
        most
    }

    fn careful_action(&self, state: &mut State) -> Action {
        let offered = self.actions(state);
        match state.scene {
            Scene::Fight { foe, .. } => self.careful_blow(state, foe),
            Scene::Question(question) => match state.luck.percent(KNOWLEDGE) {
                true => self.right_answer(question),
                false => *state.luck.pick(&offered).unwrap_or(&Action::Leave),
            },
            Scene::Armoury => self.best_buy(state).unwrap_or(Action::Leave),
            _ => {
                let chore = [Action::AskTrivia, Action::Shared(Errand::Sleep), Action::Heal]
                    .into_iter()
                    .find(|own| offered.contains(own));
                let shopping = || self.best_buy(state).map(|_| Action::EnterArmoury);
                chore.or_else(shopping).or(offered.first().copied()).unwrap_or(Action::Leave)
            }
        }
    }

    /// Lethal moves are kept for the Death Master, and for a round that could be the last.
    fn careful_blow(&self, state: &State, foe: usize) -> Action {
        let is_dire = self.foes[foe].is_boss || state.hero.life <= self.worst_round(state, foe);
        match is_dire && state.hero.lethal_moves > 0 {
            true => Action::Lethal,
            false => Action::Attack,
        }
    }

    /// Spends up to a quarter of the purse on what adds most to damage times toughness.
    fn best_buy(&self, state: &State) -> Option<Action> {
        let (rules, budget) = (&self.rules, (state.hero.coins / 4).max(self.rules.price));
        let offer = |gear: Gear| {
            let number = self.best_within(state, gear, budget.min(state.hero.coins));
            let steps =
                number.checked_sub(state.hero.gear[gear as usize]).filter(|&steps| steps > 0)?;
            let might = match gear {
                Gear::Weapon => {
                    rules.force(number) as f64 * rules.toughness(state.hero.guard()) as f64
                }
                _ => {
                    rules.force(state.hero.weapon()) as f64
                        * rules.toughness(state.hero.guard() + steps) as f64
                }
            };
            Some((might, Action::Buy(gear, number)))
        };
        let offers = Gear::ALL.into_iter().filter_map(offer);
        offers.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, action)| action)
    }

    fn chart(&self, tallies: &[Tally], games: u64) -> Chart {
        let share = |players: u64| 100.0 * players as f64 / games as f64;
        let series = |name: &str, value: &dyn Fn(&Tally) -> f64| Series {
            name: name.into(),
            points: (1..).zip(tallies.iter().map(value)).collect(),
        };
        let findings = tallies.iter().enumerate();
        let findings =
            findings.filter_map(|(level, own)| self.finding(level, own, share(own.failures)));
        let mut findings: Vec<_> = findings.collect();
        if findings.is_empty() && tallies.last().is_some_and(|last| last.survivors == 0) {
            findings.push("No single level is to blame, but nobody gets through them all.".into());
        }
        Chart {
            title: "Difficulty by level".into(),
            across: "Level",
            up: "Percent",
            series: vec![
                series("Players who fail here", &|own| share(own.failures)),
                series("Players still alive", &|own| share(own.survivors)),
                series("Life lost in a fight", &|own| {
                    (100.0 * own.wounds / own.fights.max(1) as f64).min(100.0)
                }),
            ],
            findings,
            method: format!(
                "{} by a careful player, who heals, shops, knows half the trivia, never begs and has no power name. \
                 One who fails is put on the next level, so every level is tried.",
                count(games as usize, "game")
            ),
        }
    }

    fn finding(&self, level: usize, tally: &Tally, failing: f64) -> Option<String> {
        let name = level_name(level);
        if self.dungeon.level(level).is_empty() {
            return Some(format!("{name} has no monsters."));
        }
        let (&foe, _) = tally.stopped_by.iter().max_by_key(|&(_, times)| times)?;
        let worst = format!("Most fall to {}.", self.foe_name(foe));
        match failing {
            100.0.. => Some(format!("{name} looks impossible: nobody gets through. {worst}")),
            HARSH.. => {
                Some(format!("{name} stops {:.0}% of its players. {worst}", failing.floor()))
            }
            _ => None,
        }
    }
}
