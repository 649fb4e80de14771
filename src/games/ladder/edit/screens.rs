//! Adding, editing and deleting `.ANS` screens.

use super::{GONE, changed};
use crate::files::Files;
use crate::games::ladder::format::ANS;
use crate::games::ladder::format::ansi::from_typed;
use crate::games::ladder::model::Ladder;
use crate::games::ladder::preset::NEW_SCREEN;
use crate::kind::records::{Change, Changed};
use crate::text::{Edit, natural_order};

pub(super) fn change(ladder: &Ladder, files: &Files, change: &Change) -> Result<Changed, String> {
    let get = |record: usize| ladder.screens.get(record).ok_or(GONE);
    let stem = unused_name(ladder, files);
    let place = (ladder.screens).partition_point(|own| natural_order(&own.stem, &stem).is_lt());
    let file = stem + ANS;
    Ok(match *change {
        Change::Add { .. } => changed(Edit::write(file, NEW_SCREEN), place),
        Change::Duplicate(record) => {
            let document = get(record)?.document.clone();
            changed(Edit::Put { file, document }, place)
        }
        Change::Delete(record) => {
            let file = get(record)?.file.clone();
            changed(Edit::Delete { file }, record.saturating_sub(1))
        }
        Change::Set { record, ref value, .. } => {
            changed(Edit::write(&get(record)?.file, from_typed(value.text())), record)
        }
        Change::Move { .. } | Change::Act { .. } => {
            return Err("Screens stand in the order of their names.".into());
        }
    })
}

/// The first screen that play would show and the module lacks, or else a numbered one.
fn unused_name(ladder: &Ladder, files: &Files) -> String {
    let shown = ["WELCOME", "ARMORY", "VICTORY", "DEATH"].map(String::from);
    let levels = (1..=ladder.dungeon.levels).map(|level| format!("LEVEL{level}"));
    let spare = (1..).map(|number| format!("SCREEN{number}"));
    let mut names = shown.into_iter().chain(levels).chain(spare);
    names.find(|stem| files.get(&format!("{stem}{ANS}")).is_none()).unwrap_or_default()
}
