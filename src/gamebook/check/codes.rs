//! The problem codes of gamebooks. Scripts rely on these names.

use crate::problem::Code;

pub const DEAD_LINK: Code = Code::error("dead-link", "Links to missing scenes");
pub const SYNTAX: Code = Code::error("syntax", "Lines that cannot be read");
pub const UNKNOWN_ITEM: Code = Code::error("unknown-item", "Undeclared items");
pub const MISSING_FILE: Code = Code::error("missing-file", "Missing files");
pub const MISSING_START: Code = Code::error("missing-start", "No first scene");
pub const MISSING_TEXT: Code = Code::error("missing-text", "Scenes with no text");
pub const MISSING_FIGHT: Code = Code::error("missing-fight", "Fights with no enemy");
pub const MISSING_PICTURE: Code = Code::error("missing-picture", "Missing pictures");
pub const OVERSIZE_PICTURE: Code = Code::error("oversize-picture", "Pictures past the limit");
pub const DEAD_END: Code = Code::error("dead-end", "Dead ends");
pub const ENDLESS_FIGHT: Code = Code::error("endless-fight", "Fights that cannot end");
pub const ENDLESS_EVENT: Code = Code::error("endless-event", "Events that never stop");
pub const NAME_CLASH: Code = Code::error("name-clash", "Clashing names");
pub const EXTENSION: Code = Code::error("extension", "Extensions to the classic format");
pub const UNREACHABLE: Code = Code::warning("unreachable", "Scenes out of reach");
pub const NO_ENDING: Code = Code::warning("no-ending", "No way to an ending");
pub const UNOBTAINABLE_ITEM: Code = Code::warning("unobtainable-item", "Things never gained");
pub const MISPLACED_ELSE: Code = Code::warning("misplaced-else", "Misplaced “otherwise” links");
pub const NEVER_USED: Code = Code::warning("never-used", "Things never used");
pub const TEXT_LINK_MISMATCH: Code = Code::warning("text-link-mismatch", "Text and links differ");
pub const TEXT_EVENT_MISMATCH: Code =
    Code::warning("text-event-mismatch", "Text and events differ");
pub const TEXT_FIGHT_MISMATCH: Code =
    Code::warning("text-fight-mismatch", "Text and fights differ");
pub const NOT_WRITTEN: Code = Code::warning("not-written", "Scenes not written yet");

pub const REVIEW_NOTE: Code = Code::warning("review-note", "Doubts from the import");

pub const NEVER_ENTERED: Code = Code::warning("never-entered", "Scenes that no game enters");
pub const NEVER_OFFERED: Code = Code::warning("never-offered", "Choices never on offer");
pub const NO_CHOICE: Code = Code::warning("no-choice", "Players left with no choice");
pub const CANNOT_WIN: Code = Code::warning("cannot-win", "Scenes after which nobody wins");

/// The codes that only the solver finds.
pub const DEEP: [Code; 4] = [NEVER_ENTERED, NEVER_OFFERED, NO_CHOICE, CANNOT_WIN];

/// The codes for prose that says one thing while the rules do another.
pub const MISMATCHES: [Code; 3] = [TEXT_LINK_MISMATCH, TEXT_EVENT_MISMATCH, TEXT_FIGHT_MISMATCH];

pub const ALL: [Code; 24] = [
    DEAD_LINK,
    SYNTAX,
    UNKNOWN_ITEM,
    MISSING_FILE,
    MISSING_START,
    MISSING_TEXT,
    MISSING_FIGHT,
    MISSING_PICTURE,
    OVERSIZE_PICTURE,
    DEAD_END,
    ENDLESS_FIGHT,
    ENDLESS_EVENT,
    NAME_CLASH,
    EXTENSION,
    UNREACHABLE,
    NO_ENDING,
    UNOBTAINABLE_ITEM,
    MISPLACED_ELSE,
    NEVER_USED,
    TEXT_LINK_MISMATCH,
    TEXT_EVENT_MISMATCH,
    TEXT_FIGHT_MISMATCH,
    NOT_WRITTEN,
    REVIEW_NOTE,
];
