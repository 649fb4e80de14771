//! A game as a browser stores it, and going on with it in a book that may have changed.

use std::collections::BTreeMap;
use std::hash::Hasher;

use serde::{Deserialize, Serialize};
use siphasher::sip::SipHasher;

use super::Module;
use crate::play::{Kept, Playthrough, Session, Whereabouts};
use crate::text::same_name;

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct SavedGame {
    format: u32,
    version: u64,
    game: Playthrough,
    whereabouts: Whereabouts,
}

/// What the reader is told of their saved game. The page has a sentence for each.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum News {
    Replayed,
    Carried,
    Lost,
    Unreadable,
}

pub(super) fn version(files: &BTreeMap<String, String>) -> u64 {
    let mut digest = SipHasher::new();
    files
        .iter()
        .flat_map(|(name, text)| [name, "\0", text, "\0"])
        .for_each(|own| digest.write(own.as_bytes()));
    digest.finish()
}

pub(super) fn write(module: &Module, session: &Session) -> Option<String> {
    let (game, whereabouts) = (Playthrough::of(session), session.whereabouts());
    super::json(&SavedGame { format: FORMAT, version: module.version, game, whereabouts })
}

pub(super) fn resume(module: &Module, text: &str) -> (Option<Session>, Option<News>) {
    let saved = serde_json::from_str(text).ok().filter(|own: &SavedGame| own.format == FORMAT);
    let Some(SavedGame { version, game, whereabouts, .. }) = saved else {
        return (None, (!text.is_empty()).then_some(News::Unreadable));
    };
    let (mut session, _) = game.rerun(&module.rules);
    let frame = session.frame();
    let has_arrived = session.position() + 1 == game.steps.len()
        && same_name(&frame.place, game.scene())
        && (frame.outcome.name() == game.outcome || !frame.choices.is_empty());
    let news = match has_arrived {
        true => (version != module.version).then_some(News::Replayed),
        false if session.carry_to(&module.rules, whereabouts) == Kept::Carried => {
            Some(News::Carried)
        }
        false => Some(News::Lost),
    };
    (Some(session), news)
}
