//! A scene's rules in the author's words, for the map, the forms and the play pane.

use super::format::{
    Clause, Comparison, Condition, Link, NOTHING, Operand, Outcome, Role, Statistic, Target, Trial,
    passes,
};
use super::model::{Book, Scene};
use crate::kind::{Badge, Card};
use crate::play::Throw;
use crate::text::same_name;

const SUMMARY_WORDS: usize = 16;
/// In bytes. Emphasis that runs on for longer shows its opening sign in the summary.
const SUMMARY_SOURCE: usize = 1500;
/// Enough for most summaries, which the map sets again in each frame.
const USUAL_SOURCE: usize = 200;

pub(super) fn card(book: &Book, scene: &Scene, is_start: bool) -> Card {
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
    let up_to = |most| &scene.text()[..scene.text().floor_char_boundary(most)];
    let is_enough = |text: &&str| {
        !text.contains(['*', '_', '[']) && text.split_whitespace().nth(SUMMARY_WORDS).is_some()
    };
    let opening = Some(up_to(USUAL_SOURCE)).filter(is_enough).unwrap_or(up_to(SUMMARY_SOURCE));
    Card {
        title: book.title_of(&scene.name).into(),
        summary: book
            .settings()
            .markup
            .show(opening, &mut book.typography())
            .split_whitespace()
            .take(SUMMARY_WORDS)
            .collect::<Vec<_>>()
            .join(" "),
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
        Trial::Roll { .. } => {
            let ends = |index: usize| match link.trial.outcome(index) {
                Outcome::Totals(low, high) => (low, high),
                _ => (0, 0),
            };
            let range = |run: &[usize]| match (ends(run[0]).0, ends(run[run.len() - 1]).1) {
                (low, high) if low == high => low.to_string(),
                (low, high) => format!("{low}–{high}"),
            };
            let ranges: Vec<_> = hits.chunk_by(|a, b| a + 1 == *b).map(range).collect();
            format!("roll {}", ranges.join(", "))
        }
        Trial::Answer(_) => "puzzle".into(),
        Trial::None | Trial::Fight | Trial::Trade { .. } => String::new(),
    }
}

/// A clause in each of the voices in which Turnto speaks of it.
pub(crate) struct ClauseWords<'a> {
    /// On the map: "has Brass Key".
    pub brief: String,
    /// Of a choice that is not on offer: "needs Brass Key".
    pub unmet: String,
    /// In a published book, in that book's language.
    pub sentence: Sentence<'a>,
}

/// Which of the templates for a book's sentences says a clause, and which says its opposite.
pub(crate) enum Sentence<'a> {
    Plain([&'static str; 2]),
    OfItem([&'static str; 2], &'a str),
    OfWord([&'static str; 2], &'a str),
    OfScene([&'static str; 2], &'a str),
    Any(&'a [Clause]),
    Bound([&'static str; 2], &'a str, &'a Operand),
}

pub(crate) fn clause_words(clause: &Clause) -> ClauseWords<'_> {
    let order =
        |is_so: &bool, [yes, no]: [&'static str; 2]| if *is_so { [yes, no] } else { [no, yes] };
    let pick = |is_so, both| order(is_so, both)[0];
    let (brief, unmet, sentence) = match clause {
        Clause::Item { name, carried } => (
            format!("{} {name}", pick(carried, ["has", "lacks"])),
            format!("{} {name}", pick(carried, ["needs", "only without"])),
            Sentence::OfItem(order(carried, ["carried", "not_carried"]), name),
        ),
        Clause::Mark { word, set } => (
            clause.to_string(),
            format!("{} the codeword {word}", pick(set, ["needs", "only without"])),
            Sentence::OfWord(order(set, ["marked", "not_marked"]), word),
        ),
        Clause::Wielding { name, held } if name == NOTHING => (
            pick(held, ["unarmed", "armed"]).into(),
            pick(held, ["only when unarmed", "needs a weapon"]).into(),
            Sentence::Plain(order(held, ["unarmed", "armed"])),
        ),
        Clause::Wielding { name, held } => (
            clause.to_string(),
            format!("{} when wielding {name}", pick(held, ["only", "not"])),
            Sentence::OfItem(order(held, ["wielding", "not_wielding"]), name),
        ),
        Clause::Visited { scene, has } => (
            format!("{} to {scene}", pick(has, ["has been", "has not been"])),
            format!("only {} a visit to {scene}", pick(has, ["after", "before"])),
            Sentence::OfScene(order(has, ["visited", "not_visited"]), scene),
        ),
        Clause::Any(all) => {
            let (brief, unmet): (Vec<_>, Vec<_>) =
                all.iter().map(clause_words).map(|own| (own.brief, own.unmet)).unzip();
            (brief.join(" or "), unmet.join(", or "), Sentence::Any(all))
        }
        Clause::Compare { quantity, comparison, with } => {
            let bound = match comparison {
                Comparison::AtLeast => ["at_least", "below"],
                Comparison::AtMost => ["at_most", "above"],
                Comparison::Below => ["below", "at_least"],
                Comparison::Above => ["above", "at_most"],
                Comparison::Exactly => ["exactly", "other"],
            };
            let [left, right] = [quantity.clone(), with.to_string()].map(|own| {
                if same_name(&own, "items") { "the number of items".into() } else { own }
            });
            let unmet =
                format!("{left} must be {} {right}", comparison.words().trim_start_matches("is "));
            (clause.to_string(), unmet, Sentence::Bound(bound, quantity, with))
        }
    };
    ClauseWords { brief, unmet, sentence }
}

/// "has Brass Key and gold >= 5". Empty when it always holds.
pub(crate) fn describe_condition(condition: &Condition) -> String {
    let once = condition.once.then(|| "once".to_owned());
    let clauses = condition.clauses.iter().map(|clause| clause_words(clause).brief);
    once.into_iter().chain(clauses).collect::<Vec<_>>().join(" and ")
}

pub(crate) fn describe_target(target: &Target) -> String {
    match target {
        Target::Scene(name) => name.clone(),
        Target::Stay => "stay here".into(),
        Target::Die => "die".into(),
        Target::Win => "win".into(),
        Target::Back => "back to the noted scene".into(),
        Target::Counted(name) => format!("the number that {name} holds"),
        Target::Reference(name) => format!("the learned {name}"),
    }
}

/// What the dice must show, for one outcome of a test.
pub(crate) fn describe_trial(printed: bool, quantity: &str, success: bool) -> String {
    match (printed, success) {
        (true, true) => format!("roll ≤ {quantity}"),
        (true, false) => format!("roll > {quantity}"),
        (false, true) => format!("roll < {quantity}"),
        (false, false) => format!("roll ≥ {quantity}"),
    }
}

/// The chance that a new character, whatever their own dice, passes a test.
pub(crate) fn success_chance(
    statistic: &Statistic,
    printed: bool,
    dice: Throw,
    modifier: i32,
) -> f64 {
    let totals = dice.distribution();
    let passes = |value: i32| {
        let passing = totals
            .iter()
            .filter(|(total, _)| passes(printed, total.saturating_add(modifier), value));
        passing.map(|(_, chance)| chance).sum::<f64>()
    };
    let starts = statistic.start.throw().distribution().into_iter();
    starts
        .map(|(rolled, weight)| weight * passes(rolled.saturating_add(statistic.start.plus)))
        .sum()
}
