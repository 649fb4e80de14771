//! Stepping back, warping, and replaying a game under edited rules.

use turnto::play::{Dice, NotOnOffer, Session};
use turnto::text::Edit;
use turnto::workspace::Workspace;

use crate::support::{edit, expect, module, play};

fn book() -> Workspace {
    module(&[
        ("player.dat", "10 1 7 0 5 0 0"),
        ("1.lnk", "always\n4\nRest\nroll\n4 4 4 4 4 2\nGuess\n"),
        ("2.lnk", "always\n3\nOn\n"),
    ])
}

#[track_caller]
fn replayed(file: &str, text: &str, is_whole: bool, facts: &str) {
    let mut workspace = book();
    let mut session = play(&workspace, "3,6", "2,1");
    edit(&mut workspace, vec![Edit::write(file, text)]);
    assert_eq!(session.replay(&workspace.model().rules()), is_whole);
    expect(&session, facts);
}

#[test]
fn a_replay_keeps_its_dice_and_takes_in_the_edit() {
    replayed("2.evt", "Vigour - 2", true, "path=1 2 3; Vigour=11/13");
    replayed(
        "1.evt",
        "score + 0\nonce: Psi + 1d6",
        true,
        "path=1 2 3; Vigour=13/13",
    );
}

#[test]
fn a_replay_follows_a_choice_that_moved_or_was_reworded() {
    replayed("1.lnk", "roll\n4 4 4 4 4 2\nGuess\n", true, "path=1 2 3");
    replayed("2.lnk", "always\n3\nPress on\n", true, "path=1 2 3");
}

#[test]
fn a_replay_waits_where_the_game_now_differs() {
    replayed("1.lnk", "always\n4\nRest\n", false, "path=1");
    replayed("1.lnk", "roll\n1 1 1 1 1 1\nGuess\n", false, "path=1 1");
    replayed("2.evt", "die", false, "path=1 2; outcome=dead");
}

#[test]
fn stepping_back_restores_the_moment_before() {
    let mut session = play(&book(), "3", "");
    let before = session.frame().clone();
    assert_eq!(session.choose(2.into()), Err(NotOnOffer));
    assert!(!session.can_step_back());
    session.choose(0.into()).unwrap();
    session.step_back();
    session.step_back();
    assert_eq!(*session.frame(), before);
}

#[test]
fn a_warp_starts_anywhere_and_survives_a_replay() {
    let rules = book().model().rules();
    let mut session = Session::new(&rules, Some("2"), Dice::seeded(1));
    assert!(session.replay(&rules));
    expect(&session, "path=2; choices=On");
    expect(
        &Session::new(&rules, Some("cave"), Dice::seeded(1)),
        "path=cave; outcome=missing",
    );
}
