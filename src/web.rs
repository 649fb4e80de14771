//! What a browser needs to play any kind of module. It does no I/O: the page hands over the
//! files and a seed for the dice.

use crate::catalogue::detect;
use crate::files::Files;
use crate::play::{Dice, Session};

/// A new game, or `None` if the files are no module.
pub(crate) fn start(files: Vec<(String, Vec<u8>)>, seed: u64) -> Option<Session> {
    let names: Vec<String> = files.iter().map(|(name, _)| name.clone()).collect();
    let kind = detect(&names)?;
    let model = (kind.read)(&kind.adopt(Files::from_bytes(files)));
    Some(Session::new(&model.rules(), None, Dice::seeded(seed)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalogue::KINDS;
    use crate::text::Edit;

    #[test]
    fn every_kind_starts_from_bytes_alone() {
        for kind in KINDS {
            let file = |edit| match edit {
                Edit::Write { file, text } => (file, text.into_bytes()),
                Edit::Put { file, document } => (file, document.bytes().to_vec()),
                _ => panic!("a preset only makes files"),
            };
            let files = (kind.presets[0].files)("Title").into_iter().map(file).collect();
            assert!(!start(files, 1).unwrap().frame().choices.is_empty(), "{}", kind.name);
        }
        assert!(start(vec![("notes.txt".into(), Vec::new())], 1).is_none());
    }
}
