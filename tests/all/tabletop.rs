//! The dice, belongings and survival chart that Crawl and Maze share.

use proptest::prelude::*;
use turnto::kind::tabletop::{Fate, Inventory, Life, NotARoll, Player, Purse, Roll, Survival};
use turnto::play::playtest::Control;
use turnto::play::{Balance, Luck};

use crate::support::seeded;

#[test]
fn rolls_are_numbers_ranges_or_dice() {
    for (text, written, described) in [
        ("7", "7", "7"),
        ("-2", "-2", "-2"),
        (" 3 – 8", "3-8", "3 to 8"),
        ("-1-2", "-1-2", "-1 to 2"),
        ("D12", "1d12", "1 to 12"),
        ("2d6\u{a0}+ 1", "2d6+1", "3 to 13"),
        ("1d4-2", "1d4-2", "-1 to 2"),
    ] {
        let roll: Roll = text.parse().unwrap();
        assert_eq!([roll.to_string(), roll.describe()], [written, described]);
    }
}

#[test]
fn impossible_rolls_say_why() {
    for (text, why) in [
        ("", NotARoll::Unreadable),
        ("dice", NotARoll::Unreadable),
        ("2d6+", NotARoll::Unreadable),
        ("1 2", NotARoll::Unreadable),
        ("101d6", NotARoll::OddDice),
        ("2d0", NotARoll::OddDice),
        ("99999999999999999999", NotARoll::TooLarge),
        ("8-3", NotARoll::Backwards),
    ] {
        assert_eq!(text.parse::<Roll>(), Err(why), "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_roll_reads_back_and_stays_in_its_range(text in "[-+d0-9 é]{0,7}", seed: u64) {
        if let Ok(roll) = text.parse::<Roll>() {
            prop_assert_eq!(roll.to_string().parse(), Ok(roll));
            let rolled = roll.roll(&mut Luck::seeded(seed));
            prop_assert!((roll.least()..=roll.most()).contains(&rolled));
        }
    }
}

#[test]
fn belongings_are_counted_and_never_owed() {
    let mut inventory = Inventory::default();
    inventory.add(4, 2);
    inventory.add(1, 1);
    assert_eq!(inventory.lines(|thing| thing.to_string()), ["4 ×2", "1"]);
    assert_eq!(inventory.total(|thing| thing as i64), 9);
    assert!(inventory.remove(1) && !inventory.remove(1));
    assert_eq!(inventory.iter().collect::<Vec<_>>(), [(4, 2)]);
    let mut purse = Purse { gold: 10 };
    assert!(!purse.pay(11) && purse.pay(10));
    assert_eq!(purse.gold, 0);
}

struct Scripted;

impl Player for Scripted {
    const LIVES: usize = 10;
    const MANNER: &'static str = "follows a script";

    fn classes(&self) -> Vec<String> {
        vec!["Hero".into(), "Clerk".into()]
    }

    fn goal(&self) -> i64 {
        3
    }

    fn live(&self, class: usize, _: Luck) -> Life {
        let (level, fate) = [(3, Fate::ReachedGoal), (2, Fate::Died)][class];
        Life { level, fate }
    }
}

#[test]
fn the_chart_shows_who_reaches_each_level() {
    let chart = Survival(Scripted).measure(&Control::default());
    assert_eq!(chart.series[1].points, [(1, 100.0), (2, 100.0), (3, 0.0)]);
    assert_eq!(
        chart.findings,
        [
            "Clerk: 100% of those who reach level 2 die there.",
            "Clerk: nobody reaches level 3.",
            "Hero reaches level 3 in 100% of lives, and Clerk in 0%.",
        ]
    );
}
