//! Problems, each at its line.

use turnto::text::Edit;

use super::{Swap, preset, sample};
use crate::support::{edit, problems};

#[track_caller]
fn expect(swap: Swap, expected: &str) {
    assert_eq!(problems(&preset(&[swap])).join("; "), expected, "{swap:?}");
}

#[test]
fn the_sample_and_the_preset_are_sound() {
    assert_eq!(sample(&[]).problems(), []);
    assert_eq!(preset(&[]).problems(), []);
    assert_eq!(preset(&[]).title(), "Cellars");
}

#[test]
fn broken_toml_is_one_problem_and_the_other_tables_still_open() {
    for broken in
        ["health = ", "health = 6 6", "health = “6”", "health = 99999999999999999999", "mind = 2"]
    {
        expect(("monsters.toml", "health = 6", broken), "syntax monsters.toml:8");
    }
    let module = preset(&[("monsters.toml", "\"Rat\"", "\"Rat")]);
    assert_eq!(problems(&module), ["syntax monsters.toml:2"]);
    for table in module.model().tables() {
        assert_eq!(table.is_damaged, table.name == "Monsters");
        assert_eq!(table.records.is_empty(), table.name == "Difficulties");
    }
    expect(("traps.toml", "[[trap]]", "[trap]"), "syntax traps.toml:1");
}

#[test]
fn an_impossible_value_is_a_problem_at_its_line() {
    for value in ["0", "-3", "9223372036854775807", "\"six\"", "6.5", "[6]", "true"] {
        expect(
            ("monsters.toml", "health = 6", &format!("health = {value}")),
            "bad-value monsters.toml:8",
        );
    }
    for roll in ["3-1", "lots", "1d6-9", "999d999", ""] {
        expect(("monsters.toml", "1-3", roll), "bad-value monsters.toml:9");
    }
    expect(("crawl.toml", "format = 2", "format = 3"), "bad-value crawl.toml:2");
    expect(("crawl.toml", "[150, 360]", "[150, 150]"), "bad-value crawl.toml:16");
    expect(("encounters.toml", "\"0-1\"", "\"0-8\""), "bad-value encounters.toml:10");
    expect(("encounters.toml", "with = \"Rat\", ", ""), "bad-value encounters.toml:10");
    expect(("encounters.toml", "monster = \"Imp\", ", ""), "bad-value encounters.toml:12");
    expect(("races.toml", "name = \"Dwarf\"\n", ""), "bad-value races.toml:5");
}

#[test]
fn letter_case_and_pasted_spaces_do_not_matter() {
    expect(("monsters.toml", "health = 6", "\u{A0}Health\u{A0}=\u{A0}6"), "");
    expect(("encounters.toml", "\"Imp\"", "\" IMP\u{A0}\""), "");
    expect(("spells.toml", "\"heal\"", "\"Heal\""), "");
}

#[test]
fn a_misspelling_comes_with_its_fix() {
    let cases = [
        (("encounters.toml", "\"Imp\"", "\"Impp\""), "unknown-name encounters.toml:12"),
        (("crawl.toml", "The Landlord", "The Landlady"), "unknown-name crawl.toml:7"),
        (("monsters.toml", "health = 6", "helth = 6"), "unknown-key monsters.toml:8"),
        (("spells.toml", "\"heal\"", "\"heel\""), "bad-value spells.toml:14"),
    ];
    for (swap, problem) in cases {
        let mut module = preset(&[swap]);
        assert_eq!(problems(&module), [problem]);
        let fix = module.problems()[0].fixes[0].edits.clone();
        edit(&mut module, fix);
        assert_eq!(module.files().text(swap.0), preset(&[]).files().text(swap.0));
    }
}

#[test]
fn names_and_levels_stand_once() {
    expect(("races.toml", "Dwarf", "HUMAN"), "duplicate-name races.toml:6");
    expect(("encounters.toml", "level = 2", "level = 1"), "duplicate-name encounters.toml:9");
}

#[test]
fn chances_must_add_up() {
    expect(("crawl.toml", "trap_chance = 10", "trap_chance = 11"), "bad-chances crawl.toml:10");
    expect(("encounters.toml", "60", "50"), "bad-chances encounters.toml:3");
    expect(("traps.toml", "100", "90"), "bad-chances traps.toml:4");
    expect(("merchants.toml", "100", "90"), "bad-chances merchants.toml:9");
    let twice = "30 }, { spell = \"Spark\", chance = 71 }";
    expect(("monsters.toml", "30 }", twice), "bad-chances monsters.toml:35");
}

#[test]
fn tables_that_the_game_needs_may_not_be_empty() {
    for file in ["races.toml", "professions.toml", "encounters.toml", "traps.toml"] {
        let mut module = preset(&[]);
        edit(&mut module, vec![Edit::Delete { file: file.into() }]);
        assert_eq!(problems(&module), [format!("empty-table {file}")]);
    }
    expect(("encounters.toml", "level = 1", "level = 3"), "empty-table encounters.toml:9");
    expect(
        ("merchants.toml", "[\"Healing Potion\", \"Camping Supplies\"]", "[]"),
        "empty-table merchants.toml:10",
    );
}

#[test]
fn what_can_never_appear_is_pointed_out() {
    let cases = [
        (("encounters.toml", "\"Imp\"", "\"Rat\""), "monsters.toml:26"),
        (("professions.toml", ", \"Mend\"", ""), "spells.toml:10"),
        (("spells.toml", "level = 1\nmana = 6", "level = 4\nmana = 6"), "spells.toml:10"),
        (("spells.toml", "mana = 6", "mana = 44"), "spells.toml:10"),
        (("monsters.toml", "mana = 5", "mana = 4"), "monsters.toml:34"),
        (("merchants.toml", "\"Sword\", ", ""), "equipment.toml:9"),
        (("professions.toml", "\"Sword\", ", ""), "equipment.toml:9"),
        (
            ("crawl.toml", "shop = \"The Landlord\"", "shop = \"The Lost Pedlar\""),
            "merchants.toml:2",
        ),
        (("crawl.toml", "75\ntrap_chance = 10", "85\ntrap_chance = 0"), "traps.toml:2"),
        (("crawl.toml", "victory = 600", "victory = 100"), "encounters.toml:9"),
    ];
    for (swap, place) in cases {
        let found = problems(&preset(&[swap]));
        assert!(found.contains(&format!("never-appears {place}")), "{swap:?}: {found:?}");
    }
}

#[test]
fn chances_are_rescaled_to_100() {
    for (swap, mended) in [
        (
            ("encounters.toml", "chance = 60 }", "chance = 80 }"),
            "chance = 67 },\n    { monster = \"Goblin\", chance = 33",
        ),
        (
            ("crawl.toml", "trap_chance = 10", "trap_chance = 60"),
            "monster_chance = 50\ntrap_chance = 40\nmerchant_chance = 10",
        ),
        (("traps.toml", "chance = 100\n", ""), "chance = 100"),
        (("merchants.toml", "chance = 100", "chance = 7"), "chance = 100"),
    ] {
        let mut module = preset(&[swap]);
        crate::support::fix(&mut module, "Rescale them to 100");
        assert_eq!(module.problems(), [], "{swap:?}");
        assert!(module.files().text(swap.0).contains(mended), "{}", module.files().text(swap.0));
    }
}

#[test]
fn a_problem_calls_a_field_what_its_form_does() {
    let module = preset(&[("monsters.toml", "gold = 12", "gold = -1")]);
    assert!(module.problems()[0].message.starts_with("“Average gold” must be"));
}

#[test]
fn the_full_preset_has_the_samples_heroes() {
    let mut full =
        turnto::workspace::Workspace::from_files("new".as_ref(), &super::KIND, Default::default());
    edit(&mut full, (super::KIND.presets[1].files)("Full"));
    assert_eq!(full.problems(), []);
    let sample = sample(&[]);
    for (name, count) in [("Races", 4), ("Professions", 5), ("Spells", 10)] {
        let numbers = |module: &turnto::workspace::Workspace| {
            let table = module.model().tables().iter().find(|own| own.name == name).unwrap();
            let figures = |record: &turnto::kind::records::Record| {
                format!("{:?}", record.values).replace(|own: char| !own.is_ascii_digit(), "")
            };
            table.records.iter().map(figures).collect::<Vec<_>>()
        };
        assert_eq!(numbers(&full), numbers(&sample)[..count], "{name}");
    }
}
