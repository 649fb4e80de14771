//! What a Twine story holds beside the book: positions, tags and its identity.

use crate::files::{Files, SETTINGS};

use crate::gamebook::model::Book;
use crate::kind::placements::Placements;
use crate::publish::document::{Fate, Publication};
use crate::publish::formats::twee::{self, Pin};

/// These tags say how a passage ends, so that an import can tell.
pub(crate) const DEATH_TAG: &str = "ending-death";
pub(crate) const VICTORY_TAG: &str = "ending-win";
/// The setting that keeps an imported story's identity.
pub(crate) const IFID: &str = "ifid";

pub(super) fn stored_id(files: &Files) -> Option<String> {
    let settings = toml_edit::Document::parse(files.text(SETTINGS)).ok()?;
    let id = settings.get(IFID)?.as_str()?.to_uppercase();
    let is_uuid = id.split('-').map(str::len).eq([8, 4, 4, 4, 12])
        && id.chars().all(|c| c == '-' || c.is_ascii_hexdigit());
    is_uuid.then_some(id)
}

/// `publication` must be the book's edition for Twine.
pub(crate) fn twee(book: &Book, placements: &Placements, publication: &Publication) -> String {
    let centres = placements.lay_out(book.outline(), book.chapters()).centres;
    let pins = book.scenes().iter().zip(centres).zip(&publication.sections).map(
        |((scene, centre), section)| {
            let own = placements.get(&scene.name).map(|placed| placed.tags.clone());
            let mut tags = own.unwrap_or_default();
            tags.extend(
                section
                    .fate
                    .map(|own| if own == Fate::Death { DEATH_TAG } else { VICTORY_TAG }.into()),
            );
            let at = (centre.x.round() as i32, centre.y.round() as i32);
            Pin { at, tags }
        },
    );
    // Twine has all of our colours but these.
    let colours = placements.colours.iter().filter_map(|(tag, colour)| {
        (!["grey", "pink"].contains(&&**colour)).then_some((&**tag, &**colour))
    });
    let (pins, colours): (Vec<_>, Vec<_>) = (pins.collect(), colours.collect());
    twee::write(publication, &pins, &colours)
}
