//! Keeping the playthroughs and the notes true when a scene is split, or two are joined.

use super::Plan;
use super::plan::list;
use crate::files::Files;
use crate::gamebook::format::Link;
use crate::gamebook::model::Book;
use crate::kind::Model;
use crate::kind::saved_games::GameFolder;
use crate::play::Playthrough;
use crate::text::{Edit, Transaction, same_name};

/// The link between two halves, which a split adds and a join takes away.
#[derive(Clone, Copy)]
pub(super) enum Seam<'a> {
    Added { from: &'a str },
    Removed { from: &'a str, to: &'a str },
}

/// Plays each game that passes the seam again, in the book as the finished plan leaves it.
pub(super) fn follow_games(plan: &mut Plan, book: &Book, files: &Files, seam: Seam) {
    let (Seam::Added { from } | Seam::Removed { from, .. }) = seam;
    let games = files.iter().filter_map(|(file, document)| {
        let (name, game) = (GameFolder::of(file)?.1, Playthrough::read(document.text()).ok()?);
        let passes = game.scenes().any(|scene| match seam {
            Seam::Removed { to, .. } if same_name(scene, to) => true,
            _ => same_name(scene, from),
        });
        passes.then_some((file, name, game))
    });
    let games: Vec<_> = games.collect();
    let (mut after, mut changed) = (files.snapshot(), book.clone());
    if games.is_empty()
        || after
            .apply(Transaction::new("", files.revision(), plan.edits(files, |_| false)))
            .is_err()
    {
        return;
    }
    let touched = after.take_touched();
    changed.update(&after, &touched);
    let (old_rules, rules, mut lost) = (book.rules(), changed.rules(), Vec::new());
    for (file, name, old) in games {
        let is_gone = |index: usize| match (seam, &old.steps[index.saturating_sub(1)..=index]) {
            (Seam::Removed { from, to }, [before, step]) => {
                let entered = step.via.first().unwrap_or(&step.scene);
                step.choice.is_some() && same_name(&before.scene, from) && same_name(entered, to)
            }
            _ => false,
        };
        let is_new = |place: &str, label: &str| {
            matches!(seam, Seam::Added { .. }) && same_name(place, from) && label == Link::CONTINUE
        };
        let renamed = Playthrough::read(after.text(file)).ok();
        match renamed.and_then(|game| game.retrace(&rules, is_gone, is_new)) {
            _ if old.verdict(&old_rules).is_err() => {}
            Some(game) => plan.records.push(Edit::write(file, game.write(after.text(file)))),
            None => lost.push(name),
        }
    }
    if !lost.is_empty() {
        lost.sort_unstable();
        plan.cautions.push(format!("These saved games will go differently: {}.", list(&lost)));
    }
}
