//! The one place where the window learns of the kinds of module.

use super::gamebook::BOOK_FRONT;
use super::gamebook::transcribe::ImportDialog;
use super::games::MAZE_FRONT;
use super::games::ladder::LADDER_FRONT;
use super::games::quest::QUEST_FRONT;
use super::records::TABLE_FRONT;
use super::shell::Fronts;
use crate::transcribe::Importable;

pub static FRONTS: Fronts = Fronts {
    by_kind: &[
        (&crate::gamebook::KIND, BOOK_FRONT),
        (&crate::games::quest::KIND, QUEST_FRONT),
        (&crate::games::ladder::KIND, LADDER_FRONT),
        (&crate::games::maze::KIND, MAZE_FRONT),
    ],
    plain: TABLE_FRONT,
    importable: Importable::ENDINGS,
    importer: |ctx, documents, file, preferences| {
        Box::new(ImportDialog::new(ctx, documents, file, preferences))
    },
};
