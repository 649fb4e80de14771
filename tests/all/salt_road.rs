//! The Salt Road, the sample that shows the extensions.

use turnto::gamebook::format::{
    Action, Adjustment, Clause, Event, FightRule, Link, Outcome, Player, Rule, Target, Trial,
    Trigger,
};
use turnto::gamebook::model::Book;
use turnto::play::{Dice, Input, Session, Throw};

use crate::samples::sample;
use crate::support::expect;

const FOLDER: &str = "the-salt-road";
/// Skill 10, Stamina 20 and Luck 10.
const CHARACTER: [u8; 4] = [4; 4];
const WINNING_ROUND: [u8; 4] = [6, 6, 1, 1];

/// Leaves the stores with the rope and the smoked glasses, and stands in the market.
fn set_out(dice: &[&[u8]]) -> Session {
    let mut forced = Dice::seeded(0);
    forced.force(CHARACTER.into_iter().chain(dice.concat()));
    let mut session = Session::new(&sample(FOLDER).model().rules(), None, forced);
    choose(&mut session, "Go down to the stores / Take the rope / Take the smoked glasses");
    expect(&session, "choices=Go out to the market, Eat a meal");
    choose(&mut session, "Go out to the market");
    session
}

/// Picks each choice by how its label starts. `label=text` answers a puzzle.
#[track_caller]
fn choose(session: &mut Session, labels: &str) {
    for entry in labels.split(" / ") {
        let (label, answer) = match entry.split_once('=') {
            Some((label, answer)) => (label, Some(answer.into())),
            None => (entry, None),
        };
        let choices = &session.frame().choices;
        let Some(choice) = choices.iter().position(|c| c.label.starts_with(label)) else {
            panic!("“{label}” is not on offer in {:?}", session.frame());
        };
        session.choose(Input { choice, answer }).unwrap();
    }
}

#[test]
fn it_has_no_problems() {
    assert_eq!(sample(FOLDER).problems(), []);
}

#[test]
fn it_is_won_by_delivering_the_cure_and_the_letter() {
    let (stung, storm) = ([6, 6], [5, 5]);
    let mut game = set_out(&[&stung, &storm, &WINNING_ROUND.repeat(3)]);
    choose(
        &mut game,
        "Buy bitterleaf / Walk out / Strike out / Consult the Handbook / Close the Handbook / \
         Go round / Walk on / Throw them two meals / Look in the hold / Leave the Handbook / \
         Feel for the salt saw / Nurse your hand",
    );
    expect(&game, "Stamina=19/20; Luck=9/10; marks=Venom");
    choose(
        &mut game,
        "Chew the bitterleaf / Climb back / Go ashore / Walk into the storm / Step into the cleft",
    );
    game.fight_to_the_end();
    choose(&mut game, "Sign for the letter / Carry the post / Climb to the gate / Call her=Willow");
    assert_eq!(game.frame().place, "26");
    choose(&mut game, "Call her=wren / Run for / Break the seal");
    expect(&game, "outcome=won; Stamina=19/20; Days=4; marks=Delivered");
    assert_eq!(game.frame().place, "40");
}

#[test]
fn a_courier_who_dawdles_is_too_late() {
    let (sleep, swing, bruise) = ([1, 1], [1, 1], [1]);
    let mut game = set_out(&[&sleep, &swing, &bruise]);
    choose(
        &mut game,
        "Walk out / Take the causeway / Pay 4 gold / Throw them two meals / Give up a day / \
         Go up on deck / Go ashore / Shelter / Try the cliff / Swing across",
    );
    expect(&game, "Days=7; outcome=playing");
    choose(&mut game, "Make for the lighthouse");
    expect(&game, "outcome=dead");
    assert_eq!(game.frame().place, "41");
}

fn links(book: &Book) -> Vec<&Link> {
    book.scenes().iter().flat_map(|s| s.good_links()).collect()
}

/// Those of scenes and those on links.
fn events(book: &Book) -> Vec<&Event> {
    let own = book.scenes().iter().flat_map(|scene| scene.good_events());
    let effects = links(book).into_iter().flat_map(|link| &link.effects);
    own.map(|(event, _)| event).chain(effects.map(|effect| &effect.event)).collect()
}

/// Asserts that each pattern matches something in the list.
macro_rules! assert_has {
    ($list:expr, $($pattern:pat $(if $guard:expr)?),+ $(,)?) => {{
        let list: Vec<_> = $list.into_iter().collect();
        $(assert!(
            list.iter().any(|found| matches!(found, $pattern $(if $guard)?)),
            "nothing is like {}",
            stringify!($pattern $(if $guard)?),
        );)+
    }};
}

#[test]
fn it_shows_every_sort_of_link() {
    let module = sample(FOLDER);
    let links = links(module.book().unwrap());
    assert_has!(
        links.iter().flat_map(|link| &link.targets),
        Target::Stay,
        Target::Die,
        Target::Back,
        Target::Reference(_),
    );
    assert_has!(
        links.iter().flat_map(|link| &link.effects).map(|e| e.on),
        Outcome::Any,
        Outcome::Success,
        Outcome::Failure,
        Outcome::Totals(..),
    );
    assert_has!(
        links.iter().flat_map(|link| &link.condition.clauses),
        Clause::Item { carried: false, .. },
        Clause::Mark { .. },
        Clause::Compare { quantity, .. } if quantity == "gold",
        Clause::Compare { quantity, .. } if quantity == "items",
        Clause::Compare { quantity, .. } if quantity == "Arrows",
    );
    assert_has!(
        links.iter().map(|l| (&l.trial, l.condition.once, &l.condition.clauses[..])),
        (Trial::Test { cost: 1, .. }, ..),
        (Trial::Test { .. }, _, [_, ..]),
        (Trial::Roll { dice: Throw { count: 2, .. }, .. }, ..),
        (Trial::Answer(_), _, [Clause::Item { .. }]),
        (_, true, _),
    );
}

#[test]
fn it_shows_every_sort_of_event() {
    let module = sample(FOLDER);
    let events = events(module.book().unwrap());
    assert!(events.iter().any(|event| event.condition.once));
    assert!(events.iter().any(|e| !e.condition.clauses.is_empty()));
    assert_has!(
        events.iter().flat_map(|event| &event.actions),
        Action::LoseAll,
        Action::Mark(_),
        Action::Unmark(_),
        Action::NoteHere,
        Action::Learn { .. },
        Action::Picture(_),
        Action::Change { amount, .. } if amount.dice > 0,
    );
}

#[test]
fn it_has_its_own_statistics_counters_and_standing_rules() {
    let module = sample(FOLDER);
    let book = module.book().unwrap();
    let printed = Player::skill_stamina_luck();
    assert_eq!(book.player().statistics, printed.statistics);
    assert_has!(
        book.good_rules(),
        Rule::Counter { name, .. } if name == "Provisions",
        Rule::Counter { name, .. } if name == "Arrows",
        Rule::Counter { name, .. } if name == "Days",
        Rule::EveryScene(poison) if matches!(poison.actions[..], [Action::Change { .. }]),
        Rule::EveryScene(deadline) if matches!(deadline.actions[..], [Action::Goto(_)]),
        Rule::AtWill { in_fights: true, .. },
        Rule::AtWill { in_fights: false, .. },
    );
    let has_no_ceiling = |rule: &Rule| matches!(rule, Rule::Counter { most: None, .. });
    assert!(!book.good_rules().any(has_no_ceiling));
}

#[test]
fn it_shows_every_sort_of_fight() {
    let module = sample(FOLDER);
    let scenes = module.book().unwrap().scenes();
    let fights: Vec<Vec<_>> = scenes
        .iter()
        .filter_map(|scene| Some(scene.good_fight()?.good_rules().collect()))
        .collect();
    let has_more_foes =
        |rules: &[&FightRule]| rules.iter().any(|rule| matches!(rule, FightRule::Foe { .. }));
    assert_has!(
        fights.iter().filter(|rules| has_more_foes(rules)),
        in_turn if !in_turn.contains(&&FightRule::Together),
        at_once if at_once.contains(&&FightRule::Together),
    );
    assert!(!fights.concat().contains(&&FightRule::NoLuck));
    assert_has!(
        fights.concat(),
        FightRule::Skill(_),
        FightRule::FleeAfter(_),
        FightRule::FleeWithoutRoll,
        FightRule::KeepsWounds,
        FightRule::Needs(_),
        FightRule::Adjust { what: Adjustment::Modifier, .. },
        FightRule::Adjust { what: Adjustment::Deal, .. },
        FightRule::Adjust { what: Adjustment::Take, .. },
        FightRule::Adjust { when, .. } if matches!(when[..], [Clause::Wielding { .. }]),
        FightRule::On(Trigger::Round(_), event) if event.always_leaves(),
        FightRule::On(Trigger::EnemyLife(_), event) if event.always_leaves(),
    );
}
