//! Turns a simulated player into a chart of survival by class and level.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use crate::parallel;
use crate::play::playtest::Control;
use crate::play::{Balance, Chart, Luck, Series};

/// A level that kills this share of those who reach it is pointed out, in percent.
const DEADLY: usize = 60;
/// Fewer lives than this say nothing about a level.
const ENOUGH_TO_JUDGE: usize = 5;
/// A gap between two classes that is pointed out, in percentage points.
const UNFAIR: f64 = 50.0;

/// Somebody who plays a module sensibly, with no narration.
pub trait Player: Send + Sync + Sized + 'static {
    /// How many lives each class gets.
    const LIVES: usize;
    /// Ends the sentence "…by a simulated player who".
    const MANNER: &'static str;

    fn classes(&self) -> Vec<String>;

    /// The same player at each of the module's difficulties, by name.
    fn difficulties(&self) -> Vec<(String, Self)> {
        Vec::new()
    }

    /// The level at which a life ends well.
    fn goal(&self) -> i64;

    /// Plays one life from level 1. It must end, whatever the module says.
    fn live(&self, class: usize, luck: Luck) -> Life;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Life {
    /// The highest level reached.
    pub level: i64,
    pub fate: Fate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    ReachedGoal,
    Died,
    /// Still alive when the player's patience ran out.
    Stalled,
}

pub struct Survival<P>(pub P);

impl<P: Player> Survival<P> {
    /// Every class meets the same seeds.
    fn lives(&self, class: usize, control: &Control) -> Vec<Life> {
        let live = |seed: usize| {
            control.done.fetch_add(1, Ordering::Relaxed);
            let is_wanted = !control.cancel.load(Ordering::Relaxed);
            is_wanted.then(|| self.0.live(class, Luck::seeded(seed as u64)))
        };
        parallel::filter_map((0..P::LIVES).collect(), live)
    }
}

impl<P: Player> Balance for Survival<P> {
    fn difficulties(&self) -> Vec<(String, Arc<dyn Balance>)> {
        let players = self.0.difficulties().into_iter();
        players.map(|(name, player)| (name, Arc::new(Self(player)) as _)).collect()
    }

    fn measure(&self, control: &Control) -> Chart {
        let goal = self.0.goal().max(1);
        let mut chart = Chart {
            title: "Survival by class and level".into(),
            across: "Level",
            up: "Reach it alive (%)",
            method: format!(
                "{} lives for each class, up to level {goal}, by a simulated player who {}.",
                P::LIVES,
                P::MANNER
            ),
            ..Chart::default()
        };
        for (class, name) in self.0.classes().into_iter().enumerate() {
            let lives = self.lives(class, control);
            let share = |level| 100.0 * reaching(&lives, level) as f64 / lives.len().max(1) as f64;
            let points = (1..=goal).map(|level| (level, share(level))).collect();
            chart.findings.extend(findings(&name, &lives, goal));
            chart.series.push(Series { name, points });
        }
        chart.findings.extend(gap(&chart.series, goal));
        if chart.series.is_empty() {
            chart.findings.push("There is no class to play.".into());
        }
        chart
    }
}

fn reaching(lives: &[Life], level: i64) -> usize {
    lives.iter().filter(|life| life.level >= level).count()
}

fn findings(class: &str, lives: &[Life], goal: i64) -> impl Iterator<Item = String> {
    let ending = |level, fate| lives.iter().filter(|&&l| l == Life { level, fate }).count();
    let deadly = (1..goal).find_map(|level| {
        let reached = reaching(lives, level);
        let share = 100 * ending(level, Fate::Died) / reached.max(1);
        (reached >= ENOUGH_TO_JUDGE && share >= DEADLY)
            .then(|| format!("{class}: {share}% of those who reach level {level} die there."))
    });
    let stalled = (1..goal)
        .find(|&level| 4 * ending(level, Fate::Stalled) > lives.len())
        .map(|level| format!("{class}: many live on at level {level} without getting further."));
    let wall = (2..=goal)
        .find(|&level| reaching(lives, level) == 0)
        .map(|level| format!("{class}: nobody reaches level {level}."));
    deadly.into_iter().chain(stalled).chain(wall)
}

fn gap(series: &[Series], goal: i64) -> Option<String> {
    let ends = || (series.iter()).filter_map(|line| Some((line.points.last()?.1, &line.name)));
    let (most, best) = ends().max_by(|a, b| a.0.total_cmp(&b.0))?;
    let (least, worst) = ends().min_by(|a, b| a.0.total_cmp(&b.0))?;
    (most - least >= UNFAIR).then(|| {
        format!("{best} reaches level {goal} in {most:.0}% of lives, and {worst} in {least:.0}%.")
    })
}
