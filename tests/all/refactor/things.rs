//! Renaming and merging items, codewords, counters and statistics.

use turnto::gamebook::refactor::{Sort, Thing, rename_thing};

use super::*;
use crate::support::{OWN_PLAYER, module, table_fight};

fn rename<'a>(
    sort: Sort,
    old: &'a str,
    new: &'a str,
) -> impl FnOnce(&Book, &Files) -> Planned + 'a {
    move |book, files| rename_thing(book, files, &Thing::new(sort, old), new)
}

#[test]
fn an_item_is_renamed_everywhere_but_in_prose() {
    let texts = |name: &str| {
        [
            ("1.evt", format!("if item {name}: lose {name}; mark Axe\n")),
            ("1.lnk", format!("not item {name} & wielding {name}\n2\nSwing the axe\n")),
            ("2.fgt", table_fight(2, "1 1", "3 0 0 0") + &format!("needs {name}\n")),
            ("player.dat", format!("10 0 7 0 5 0 10\n{name}\n")),
            (
                "turnto/review.toml",
                format!("[[dismissed]]\ncode = \"never-used\"\nabout = \"{name}\"\n"),
            ),
            ("weapons.dat", format!("!  -1\r\n{name} +2\r\n")),
        ]
    };
    fn borrowed<'a>(texts: &'a [(&'a str, String)]) -> Vec<(&'a str, &'a str)> {
        texts.iter().map(|(file, text)| (*file, &**text)).collect()
    }
    let before = texts("Axe");
    for name in ["War Hammer", "Bell & Book", "Key: old; bent", "AXE", "Sword 2"] {
        let book = || module(&borrowed(&before));
        let plan = expect(book(), rename(Sort::Item, "axe", name), &borrowed(&texts(name)));
        assert_eq!(doubts(&book(), &plan), ["1.lnk:3 Swing the axe"]);
    }
}

#[test]
fn a_weapon_whose_name_ends_in_a_number_gets_its_modifier_spelt_out() {
    let book = module(&[("weapons.dat", "Sword\nClub\n")]);
    expect(
        book,
        rename(Sort::Item, "Sword", "Sword +1"),
        &[("weapons.dat", "Sword +1\n0\nClub\n")],
    );
}

#[test]
fn merging_leaves_one_declaration_with_its_modifier() {
    let merge = || rename(Sort::Item, "Sord", "sword");
    let book = module(&[("items.dat", "Sord\nRope\nSword\n"), ("1.evt", "find Sord\n")]);
    let plan = expect(book, merge(), &[("1.evt", "find Sword\n"), ("items.dat", "Rope\nSword\n")]);
    expect_caution(&plan, "become one item");
    let book = module(&[("items.dat", "Sword\nRope\n"), ("weapons.dat", "Sord +2\n")]);
    expect(book, merge(), &[("items.dat", "Rope\n"), ("weapons.dat", "Sword +2\n")]);
    let book = module(&[("weapons.dat", "Sord +2\nClub\nSword\n")]);
    expect(book, merge(), &[("weapons.dat", "Club\nSword +2\n")]);
    let book = module(&[("weapons.dat", "Sord +2\nSword +1\n")]);
    expect_caution(&expect(book, merge(), &[("weapons.dat", "Sword +1\n")]), "it is +1");
    let book = module(&[("items.dat", "Sword\n"), ("1.evt", "find Sord\n")]);
    expect(book, merge(), &[("1.evt", "find Sword\n")]);
}

#[test]
fn codewords_counters_statistics_and_references_are_renamed() {
    let book = || {
        module(&[
            ("player.dat", OWN_PLAYER),
            ("turnto.rules", "counter Time 0\n"),
            ("1.evt", "mark Ash\nTime+1\nrestore luck\nlearn Door = 2\n"),
            ("1.lnk", "marked ash & Time < Luck & try Luck 2\n<Door> 2\nOn\n"),
        ])
    };
    expect(
        book(),
        rename(Sort::Codeword, "Ash", "Ember"),
        &[
            ("1.evt", "mark Ember\nTime+1\nrestore luck\nlearn Door = 2\n"),
            ("1.lnk", "marked Ember & Time < Luck & try Luck 2\n<Door> 2\nOn\n"),
        ],
    );
    expect(
        book(),
        rename(Sort::Quantity, "Time", "Hours Gone"),
        &[
            ("1.evt", "mark Ash\nHours Gone+1\nrestore luck\nlearn Door = 2\n"),
            ("1.lnk", "marked ash & Hours Gone < Luck & try Luck 2\n<Door> 2\nOn\n"),
            ("turnto.rules", "counter Hours Gone 0\n"),
        ],
    );
    expect(
        book(),
        rename(Sort::Quantity, "Luck", "Fate"),
        &[
            ("1.evt", "mark Ash\nTime+1\nrestore Fate\nlearn Door = 2\n"),
            ("1.lnk", "marked ash & Time < Fate & try Fate 2\n<Door> 2\nOn\n"),
            ("player.dat", &OWN_PLAYER.replace("Luck", "Fate")),
        ],
    );
    expect(
        book(),
        rename(Sort::Reference, "Door", "Gate"),
        &[
            ("1.evt", "mark Ash\nTime+1\nrestore luck\nlearn Gate = 2\n"),
            ("1.lnk", "marked ash & Time < Luck & try Luck 2\n<Gate> 2\nOn\n"),
        ],
    );
    for (sort, old, new, reason) in [
        (Sort::Codeword, "Ash", "A; win", "read as something else"),
        (Sort::Quantity, "Time", "Time-out", "read as something else"),
        (Sort::Reference, "Door", "win", "read as something else"),
        (Sort::Quantity, "Time", "Skill", "already"),
        (Sort::Quantity, "Time", "gold", "already"),
        (Sort::Codeword, "Ash", " ", "empty"),
        (Sort::Item, "Ash", "Soot", "no item called"),
    ] {
        expect_refusal(plan(&book(), rename(sort, old, new)), reason);
    }
}

#[test]
fn a_built_in_statistic_keeps_its_name_but_takes_in_a_misspelling() {
    let book = module(&[("1.evt", "Vigor - 1\nVigour + 1\n")]);
    expect_refusal(plan(&book, rename(Sort::Quantity, "Vigour", "Life")), "built in");
    expect(
        book,
        rename(Sort::Quantity, "Vigor", "Vigour"),
        &[("1.evt", "Vigour - 1\nVigour + 1\n")],
    );
}

#[test]
fn a_name_that_would_change_a_rule_elsewhere_is_refused() {
    let book = crate::support::module(&[("items.dat", "Coat\n"), ("1.evt", "lose all\n")]);
    let coat = Thing::new(Sort::Item, "Coat");
    super::expect_refusal(
        super::plan(&book, |book, files| rename_thing(book, files, &coat, "All")),
        "1.evt would be read as something else",
    );
}
