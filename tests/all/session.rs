//! Stepping back, warping, and replaying a game under edited rules.

use turnto::gamebook::refactor::rename_scene;
use turnto::play::{Dice, Fact, Kept, NotOnOffer, Session};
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
fn replayed(file: &str, text: &str, kept: Kept, facts: &str) {
    let mut workspace = book();
    let mut session = play(&workspace, "3,6", "2,1");
    edit(&mut workspace, vec![Edit::write(file, text)]);
    assert_eq!(session.adapt(&workspace.model().rules()), kept);
    expect(&session, facts);
}

#[test]
fn a_replay_keeps_its_dice_and_takes_in_the_edit() {
    replayed("2.evt", "Vigour - 2", Kept::Replayed, "path=1 2 3; Vigour=11/13");
    replayed("1.evt", "score + 0\nonce: Psi + 1d6", Kept::Replayed, "path=1 2 3; Vigour=13/13");
}

#[test]
fn a_replay_follows_a_choice_that_moved_or_was_reworded() {
    replayed("1.lnk", "roll\n4 4 4 4 4 2\nGuess\n", Kept::Replayed, "path=1 2 3");
    replayed("2.lnk", "always\n3\nPress on\n", Kept::Replayed, "path=1 2 3");
}

#[test]
fn the_sheet_is_carried_over_where_the_route_now_differs() {
    replayed("1.lnk", "always\n4\nRest\n", Kept::Carried, "path=1 3; Vigour=13/13");
    replayed("1.lnk", "roll\n1 1 1 1 1 1\nGuess\n", Kept::Carried, "path=1 3");
    replayed("2.evt", "die", Kept::Carried, "path=1 2 3; outcome=stuck; Vigour=13/13");
}

#[test]
fn an_edit_to_the_present_scene_takes_effect() {
    replayed("3.evt", "die", Kept::Replayed, "path=1 2 3; outcome=dead");
    replayed("3.evt", "goto 4", Kept::Replayed, "path=1 2 3 4");
}

#[test]
fn a_route_that_is_mended_again_is_replayed_whole() {
    let mut workspace = book();
    let mut session = play(&workspace, "3,6", "2,1");
    for (target, kept, path) in
        [("", Kept::Carried, "path=1 2 3"), ("3", Kept::Replayed, "path=1 2 3")]
    {
        edit(&mut workspace, vec![Edit::write("2.lnk", format!("always\n{target}\nOn\n"))]);
        assert_eq!(session.adapt(&workspace.model().rules()), kept);
        expect(&session, path);
    }
    assert_eq!(session.now().title(), "On");
}

#[test]
fn a_renamed_scene_is_known_by_its_prose() {
    let mut workspace = book();
    let mut session = play(&workspace, "3,6", "2,1");
    let plan = rename_scene(workspace.book().unwrap(), workspace.files(), "3", "cave").unwrap();
    let edits = plan.edits(workspace.files(), |_| false);
    edit(&mut workspace, edits);
    let mut other = session.clone();
    assert_eq!(session.adapt(&workspace.model().rules()), Kept::Replayed);
    expect(&session, "path=1 2 cave");

    edit(&mut workspace, vec![Edit::write("1.lnk", "")]);
    assert_eq!(other.adapt(&workspace.model().rules()), Kept::Carried);
    expect(&other, "path=1 cave");
}

#[test]
fn a_game_steps_back_from_a_scene_that_is_gone() {
    let mut workspace = book();
    let mut session = play(&workspace, "3,6", "2,1");
    edit(&mut workspace, vec![Edit::write("2.lnk", ""), Edit::Delete { file: "3.par".into() }]);
    assert_eq!(session.adapt(&workspace.model().rules()), Kept::Lost);
    expect(&session, "path=1 2");
}

#[test]
fn a_fight_and_belongings_are_carried_over() {
    let mut workspace = module(&[
        ("items.dat", "Rope\n"),
        ("1.lnk", "always\n2\nOn\n"),
        ("2.evt", "find Rope\nmark brave\ngold + 5\ngoto 3\n"),
        ("3.lnk", "fight\n"),
        ("3.fgt", &crate::support::table_fight(9, "1 1", "4 0 0 0")),
    ]);
    let mut session = play(&workspace, "3,3", "1,1");
    let before = session.frame().clone();
    edit(&mut workspace, vec![Edit::write("1.lnk", "always\n4\nOn\n")]);
    assert_eq!(session.adapt(&workspace.model().rules()), Kept::Carried);
    assert_eq!(*session.frame(), before);
    expect(&session, "items=Rope; marks=brave; gold=15; foes=8");
}

#[test]
fn the_history_is_walked_both_ways_and_branched_from() {
    let mut session = play(&book(), "3,6", "2,1");
    session.go_to(0);
    assert_eq!(session.adapt(&book().model().rules()), Kept::Replayed);
    session.step_forward();
    expect(&session, "path=1 2");
    assert_eq!(session.history().count(), 3);
    session.step_back();
    session.force(vec![1, 5]);
    session.choose(1.into()).unwrap();
    expect(&session, "path=1 4");
    assert!(!session.can_step_forward() && session.forced() == [5]);
}

#[test]
fn an_edit_of_the_sheet_is_a_step_that_replays() {
    let workspace = module(&[("items.dat", "Rope\n"), ("1.lnk", "item Rope\n2\nClimb\n")]);
    let mut session = play(&workspace, "", "");
    let number = |number: &str, is| Fact::Number { number: number.into(), is };
    session.amend(vec![
        Fact::Item { item: "rope".into(), held: true },
        number("gold", -4),
        number("nothing", 1),
    ]);
    session.choose(0.into()).unwrap();
    assert_eq!(session.adapt(&workspace.model().rules()), Kept::Replayed);
    expect(&session, "path=1 2; items=Rope; gold=0");
    session.amend(vec![number("Vigour", 0)]);
    expect(&session, "outcome=dead");
}

#[test]
fn each_withheld_choice_has_its_reason() {
    let links = "item Rope\n2\nClimb\ngold >= 12\n2\nPay\nalways\n3\nWalk\nelse\n4\nWait\n";
    let session = play(&module(&[("items.dat", "Rope\n"), ("1.lnk", links)]), "", "");
    let withheld = session.withheld().into_iter().map(|w| format!("{}: {}", w.label, w.reason));
    assert_eq!(
        withheld.collect::<Vec<_>>(),
        [
            "Climb: needs Rope",
            "Pay: gold must be at least 12 (it is 10)",
            "Wait: only when the link before it is not on offer"
        ]
    );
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
    assert_eq!(session.adapt(&rules), Kept::Replayed);
    expect(&session, "path=2; choices=On");
    expect(&Session::new(&rules, Some("cave"), Dice::seeded(1)), "path=cave; outcome=missing");
}
