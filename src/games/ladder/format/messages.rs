//! The layout of `MESSAGES.RES`, as far as the manual's list of changes tells it.

use super::markup::PLACEHOLDER;

/// The last version of the game reads at least this many, by position.
pub(crate) const LEAST_MESSAGES: usize = 386;
/// The game no longer reads these lines, so Turnto's own messages can stand there.
pub(crate) const SPARE_LINES: std::ops::RangeInclusive<usize> = 9..=26;

/// The lines whose purpose and codes the manual gives, in our words.
const KNOWN: [(usize, &str); 8] = [
    (1, "LANGUAGE: ENGLISH"),
    (3, "~e%s~7 has climbed out of the pit!"),
    (6, "~eA word from the system:\\n\\n"),
    (7, "~7The line went dead in mid-fight, and you have paid for it.\\n"),
    (8, "There is no log yet"),
    (82, "^Attack|^Beg for mercy|^Four whacks|^Lethal move (%d left)"),
    (302, "^Attack|^Shout at %s|^Power move (%d left) ~7Too slow means `cDEATH"),
    (303, "~f%s gave no answer. Any key ends the fight."),
];

/// The lines that take a file of `present` messages to the game's least.
pub(crate) fn missing_messages(present: usize) -> impl Iterator<Item = &'static str> {
    let known = |line| KNOWN.iter().find(|own| own.0 == line).map(|own| own.1);
    (present + 1..=LEAST_MESSAGES).map(move |line| known(line).unwrap_or(PLACEHOLDER))
}
