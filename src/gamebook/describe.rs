//! A scene's rules in the author's words, for the map, the forms and the play pane.

use super::format::{Clause, Condition, Link, NOTHING, Outcome, Role, Statistic, Target, Trial};
use super::model::Scene;
use crate::kind::{Badge, Card};
use crate::play::{chance, distribution};
use crate::text::same_name;

const SUMMARY_WORDS: usize = 16;

pub(super) fn card(scene: &Scene, is_start: bool) -> Card {
    let has = |wanted: fn(&Trial) -> bool| scene.good_links().any(|link| wanted(&link.trial));
    let badges = [
        (Badge::Start, is_start),
        (Badge::Fight, scene.is_fight()),
        (Badge::Test, has(|trial| matches!(trial, Trial::Test { .. } | Trial::Roll { .. }))),
        (Badge::Puzzle, has(|trial| matches!(trial, Trial::Answer(_)))),
        (Badge::Item, scene.mentions_any(Role::ItemGained)),
        (Badge::Death, scene.mentions_any(Role::Death)),
        (Badge::Win, scene.mentions_any(Role::Victory)),
    ];
    Card {
        summary: scene.text().split_whitespace().take(SUMMARY_WORDS).collect::<Vec<_>>().join(" "),
        badges: badges.into_iter().filter(|(_, shown)| *shown).map(|(badge, _)| badge).collect(),
    }
}

/// The conditions and outcomes by which `scene` leads to `to`. Empty for a plain link.
pub(super) fn link_label(scene: &Scene, to: &str) -> String {
    let leads = |target: &Target| target.scene().is_some_and(|name| same_name(name, to));
    let mut labels = Vec::new();
    if let Some(fight) = scene.good_fight() {
        let ways = [
            ("win", Some(&fight.win)),
            ("flee", fight.flee.as_ref()),
            ("lose", fight.lose.as_ref()),
        ];
        labels.extend(
            ways.iter().filter(|(_, way)| way.is_some_and(leads)).map(|(word, _)| word.to_string()),
        );
    }
    for link in scene.good_links().filter(|_| !scene.is_fight()) {
        let hits: Vec<usize> =
            (0..link.targets.len()).filter(|&i| leads(&link.targets[i])).collect();
        if !hits.is_empty() {
            let gate = if link.otherwise {
                "otherwise".into()
            } else {
                describe_condition(&link.condition)
            };
            labels.extend(
                [gate, outcome_label(link, &hits)].into_iter().filter(|part| !part.is_empty()),
            );
        }
    }
    labels.dedup();
    labels.join(", ")
}

fn outcome_label(link: &Link, hits: &[usize]) -> String {
    match &link.trial {
        Trial::Test { quantity, .. } if hits.len() == 2 => format!("{quantity} test"),
        Trial::Test { quantity, .. } if link.trial.outcome(hits[0]) == Outcome::Success => {
            format!("pass {quantity}")
        }
        Trial::Test { quantity, .. } => format!("fail {quantity}"),
        Trial::Roll { dice } => {
            let range = |run: &[usize]| match (run[0] + *dice as usize, run.len()) {
                (total, 1) => total.to_string(),
                (total, length) => format!("{total}–{}", total + length - 1),
            };
            let ranges: Vec<_> = hits.chunk_by(|a, b| a + 1 == *b).map(range).collect();
            format!("roll {}", ranges.join(", "))
        }
        Trial::Answer(_) => "puzzle".into(),
        Trial::None | Trial::Fight => String::new(),
    }
}

/// "has Brass Key and gold >= 5". Empty when it always holds.
pub fn describe_condition(condition: &Condition) -> String {
    let words = |clause: &Clause| match clause {
        Clause::Item { name, carried: true } => format!("has {name}"),
        Clause::Item { name, carried: false } => format!("lacks {name}"),
        Clause::Wielding { name, held } if name == NOTHING => {
            if *held { "unarmed" } else { "armed" }.into()
        }
        other => other.to_string(),
    };
    let once = condition.once.then(|| "once".to_owned());
    once.into_iter().chain(condition.clauses.iter().map(words)).collect::<Vec<_>>().join(" and ")
}

pub fn describe_target(target: &Target) -> String {
    match target {
        Target::Scene(name) => name.clone(),
        Target::Stay => "stay here".into(),
        Target::Die => "die".into(),
        Target::Win => "win".into(),
        Target::Back => "back to the noted scene".into(),
        Target::Reference(name) => format!("the learned {name}"),
    }
}

/// What the dice must show, for one outcome of a test.
pub fn describe_trial(printed: bool, quantity: &str, success: bool) -> String {
    match (printed, success) {
        (true, true) => format!("roll ≤ {quantity}"),
        (true, false) => format!("roll > {quantity}"),
        (false, true) => format!("roll < {quantity}"),
        (false, false) => format!("roll ≥ {quantity}"),
    }
}

/// The chance that a new character, whatever their own dice, passes a test.
pub fn success_chance(statistic: &Statistic, printed: bool, dice: u32) -> f64 {
    let passes = |value: i32| chance(dice, |total| super::engine::passes(printed, total, value));
    let starts = distribution(statistic.start.dice).into_iter();
    starts
        .map(|(rolled, weight)| weight * passes(rolled.saturating_add(statistic.start.plus)))
        .sum()
}
