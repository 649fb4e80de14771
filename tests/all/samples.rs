//! The sample modules and the presets.

use std::collections::HashMap;
use std::path::Path;

use turnto::catalogue::detect;
use turnto::gamebook::KIND;
use turnto::gamebook::engine::Host;
use turnto::gamebook::engine::program::Program;
use turnto::kind::CheckOptions;
use turnto::play::{Dice, Outcome, Throw};
use turnto::workspace::{SAMPLES, Workspace};

use crate::support::{edit, problems, workspace};

pub fn sample(folder: &str) -> Workspace {
    let sample = SAMPLES.iter().find(|sample| sample.folder == folder).unwrap();
    let files = sample.files();
    let names: Vec<_> = files.iter().map(|(name, _)| name.to_owned()).collect();
    Workspace::from_files(Path::new(folder), detect(&names).unwrap(), files)
}

struct Silent(Dice);

impl Host for Silent {
    fn roll(&mut self, dice: Throw) -> i32 {
        (0..dice.count).map(|_| i32::from(self.0.roll_die(dice.die))).sum()
    }
}

/// Whether a search through every choice, with seeded dice, comes to a win.
pub fn can_be_won(workspace: &Workspace) -> bool {
    /// A place is tried this often with the same things in hand, which allows for bad dice.
    const TRIES: u32 = 3;
    let (program, mut host) = (Program::new(workspace.book().unwrap()), Silent(Dice::seeded(1)));
    let mut waiting = vec![program.begin(program.outline.start.unwrap() as u32, &mut host)];
    let mut tries = HashMap::new();
    while let Some(state) = waiting.pop() {
        for offer in program.offers(&state).repeat(TRIES as usize) {
            let mut next = state.clone();
            program.take(&mut next, offer, &mut host);
            if next.outcome == Outcome::Won {
                return true;
            }
            let tried =
                tries.entry((next.scene, next.flags.clone(), next.battle.clone())).or_insert(0);
            *tried += 1;
            waiting.extend((*tried <= TRIES).then_some(next));
        }
    }
    false
}

#[test]
fn the_drowned_bell_is_a_sound_classic_book_that_can_be_won() {
    let mut bell = sample("the-drowned-bell");
    bell.set_check_options(CheckOptions { classic: true });
    assert_eq!(bell.problems(), []);
    assert!(bell.model().outline().existing() >= 100);
    assert!(can_be_won(&bell));
}

#[test]
fn the_winter_post_is_sound_and_can_be_won() {
    let post = sample("the-winter-post");
    assert_eq!(post.problems(), []);
    assert!(can_be_won(&post));
}

#[test]
fn the_draft_has_its_four_faults() {
    let faults = [
        "dead-link 57.lnk:5",
        "unknown-item 200.evt:1",
        "text-link-mismatch 23.par:5",
        "unreachable 109.par",
    ];
    assert_eq!(problems(&sample("the-lantern-draft")), faults);
}

#[test]
fn each_sample_is_listed_under_its_own_title() {
    for listed in SAMPLES {
        assert!(sample(listed.folder).title().starts_with(listed.title), "{}", listed.folder);
    }
}

#[test]
fn each_preset_is_sound_and_can_be_won() {
    for preset in KIND.presets {
        let (mut made, title) = (workspace(&[]), "A \"Quoted\" Tale\\");
        edit(&mut made, (preset.files)(title));
        made.set_check_options(CheckOptions { classic: preset.name == "golden-dragon" });
        assert_eq!(made.problems(), [], "{}", preset.name);
        assert_eq!(made.title(), title);
        assert!(can_be_won(&made));
    }
}
