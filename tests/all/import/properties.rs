//! Whatever a passage says, its import is a sound module with all of its words and links.

use proptest::prelude::*;
use proptest::sample::select;
use turnto::manuscript::sections;
use turnto::transcribe::offers;

use super::import;
use crate::support::{problems, seeded};

const PIECES: &str = "Turn to 2.|turn to 2|(2)|If you win,|If you are Lucky,|If you are Unlucky,|\
    Test your Luck.|Roll one die.|Roll two dice.|If you roll 1-3,|On a roll of 4 to 6,|If not,|Otherwise,|\
    If so,|Do you have a lamp?|If you have a lamp,|You find a lamp, which you take.|lose 2 STAMINA|\
    Gain 99999999999 LUCK.|\nORC SKILL 7 STAMINA 6\n|\nWOLF STAMINA 9\n|score 2 to 12 the Wolf loses 3|\
    You may escape;|You are dead.|In either case,|read on.|“|”|?|é’|and|\n\n|Mark the word EMBER.|\
    turn to the section with that number.|If you lose an attack round,|If your SKILL is 9 or more,";

fn letters(text: &str) -> Vec<char> {
    let mut letters: Vec<_> = text.chars().filter(|c| !c.is_whitespace()).collect();
    letters.sort_unstable();
    letters
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_passage_imports_soundly_and_loses_no_prose(
        pieces in prop::collection::vec(select(PIECES.split('|').collect::<Vec<_>>()), 1..12),
    ) {
        let text = format!("1\nIt begins. {}\n\n2\nYou have won.\n", pieces.join(" "));
        let (module, plan) = import(&text);
        // A puzzle leads nowhere until its note is answered.
        let is_puzzle = plan.notes.iter().any(|note| note.asks_for_scene);
        let is_sound = |problem: &String| {
            !["syntax", "unknown-item", "missing"].iter().any(|code| problem.starts_with(code))
                && (is_puzzle || !problem.starts_with("dead-end"))
        };
        prop_assert!(problems(&module).iter().all(is_sound), "{text}\n{:?}", problems(&module));
        let shown = module.files().iter().filter(|(name, _)| name.ends_with(".par"));
        let shown: String = shown.map(|(_, file)| file.text()).collect();
        let read: String = sections(&text).unwrap().sections.into_iter().map(|s| s.prose).collect();
        prop_assert_eq!(letters(&shown), letters(&read));
        offers(module.book().unwrap(), module.files(), "1");
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn a_damaged_book_imports_without_a_broken_line(which in any::<prop::sample::Index>(), damage in crate::hostile::damage()) {
        let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/all/import/books"));
        let mut books: Vec<_> = folder.unwrap().map(|entry| entry.unwrap().path()).collect();
        books.sort();
        let bytes = crate::hostile::damaged(&std::fs::read(which.get(&books)).unwrap(), &damage);
        let text = String::from_utf8_lossy(&bytes);
        if sections(&text).is_ok() {
            let found = problems(&import(&text).0);
            prop_assert!(!found.iter().any(|problem| problem.starts_with("syntax")), "{text}\n{found:?}");
        }
    }
}
