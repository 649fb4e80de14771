//! The sample's tables against the figures of Nordgar Dungeon, under the sample's names.

use turnto::games::crawl::rules::{Profession, Purpose, Rules};

use super::{rules, sample};

/// Strength, Agility, Mind, health, damage, armour, gold, experience and poison.
const MONSTERS: &str = "\
Verdigris: 3 3 1 6 2-4 0% 0 10
Vitriol Ooze: 4 3 1 8 2-5 0% 0 12 yes
Hundredlegs: 4 7 3 8 2-5 0% 0 17 yes
Winze Spider: 5 6 3 10 3-6 0% 0 18 yes
Drowned Miner: 7 3 3 14 4-8 0% 0 19
Candle Rat: 4 9 5 8 2-5 0% 6 20 yes
Old Hand: 6 6 7 12 3-7 0% 0 22
Knocker: 5 7 5 10 3-6 20% 8 23
Bone Picker: 8 5 6 16 4-10 0% 0 24
Adit Wolf: 9 10 3 18 5-11 0% 0 30
Shaft Wind: 7 14 9 14 4-8 0% 0 33
Ore Thief: 7 11 7 14 4-8 20% 15 34
Sump Newt: 9 7 8 18 5-11 20% 6 35 yes
Pit Bully: 10 7 5 20 5-12 20% 8 35
Pale Cousin: 7 11 10 14 4-8 20% 18 36 yes
Firedamp: 9 10 10 18 5-11 0% 0 38
Wild Tinner: 11 7 7 22 6-13 20% 10 39
Slag Jackal: 10 9 7 20 5-12 20% 8 39
Furnace Dog: 8 12 10 16 4-10 0% 0 40
Floodwater: 10 8 12 20 5-12 20% 0 41
Salted Man: 13 6 11 26 7-16 20% 35 45 yes
Bucca: 11 10 7 22 6-13 20% 10 46
Night Shift: 14 10 10 28 7-17 0% 0 52
Walking Lode: 14 5 9 28 7-17 40% 0 56
Stone Steward: 12 3 13 24 6-14 70% 0 57
Spriggan: 18 6 6 36 9-22 30% 25 59
Mine Owner: 13 13 17 26 7-16 0% 80 62
Beam Troll: 21 5 6 42 11-25 30% 30 65
Underhill Giant: 24 6 6 48 12-29 40% 50 80
Engine Bull: 20 8 12 40 10-24 50% 25 81";

const ENCOUNTERS: &str = "\
Verdigris 15, Candle Rat 15, Knocker 15, Old Hand 15, Vitriol Ooze 10, Hundredlegs 10, Winze Spider 10, Drowned Miner 10
Knocker 15, Adit Wolf 15, Ore Thief 15, Pit Bully 15, Old Hand 10, Bone Picker 10, Sump Newt 10, Winze Spider 10
Ore Thief 15, Pit Bully 15, Wild Tinner 15, Slag Jackal 15, Pale Cousin 10, Adit Wolf 10, Shaft Wind 10, Firedamp 10
Pit Bully 15, Pale Cousin 15, Wild Tinner 15, Bucca 15, Slag Jackal 10, Furnace Dog 10, Firedamp 10, Floodwater 10
Pale Cousin 15, Wild Tinner 15, Bucca 15, Spriggan 15, Furnace Dog 10, Salted Man 10, Night Shift 10, Stone Steward 10
Wild Tinner 15, Bucca 15, Spriggan 15, Beam Troll 15, Floodwater 10, Walking Lode 10, Salted Man 10, Night Shift 10
Walking Lode 15, Spriggan 15, Beam Troll 15, Stone Steward 15, Salted Man 10, Night Shift 10, Mine Owner 10, Floodwater 10
Walking Lode 15, Spriggan 15, Beam Troll 15, Underhill Giant 15, Salted Man 10, Night Shift 10, Stone Steward 10, Mine Owner 10
Spriggan 20, Beam Troll 20, Underhill Giant 20, Engine Bull 10, Night Shift 10, Stone Steward 10, Mine Owner 10
Spriggan 20, Mine Owner 20, Beam Troll 20, Underhill Giant 20, Engine Bull 20";

fn lines<T>(records: &[T], line: impl Fn(&T) -> String) -> String {
    let lines: Vec<_> = records.iter().map(|record| line(record).trim().to_owned()).collect();
    lines.join("\n")
}

/// The initials of those of the manual's five professions that pass.
fn who(rules: &Rules, passes: impl Fn(&Profession) -> bool) -> String {
    (rules.professions[..5].iter().filter(|p| passes(p))).map(|p| &p.name[..1]).collect()
}

fn yes(flag: bool) -> &'static str {
    if flag { "yes" } else { "" }
}

#[test]
fn the_monsters_and_where_they_are_met() {
    let rules = rules(&sample(&[]));
    let monsters = lines(&rules.monsters, |m| {
        let (stats, poison) = (m.stats, yes(m.is_poisonous));
        format!(
            "{}: {} {} {} {} {} {}% {} {} {poison}",
            m.name,
            stats.strength,
            stats.agility,
            stats.mind,
            m.health,
            m.damage,
            m.armour,
            m.gold,
            m.experience
        )
    });
    assert_eq!(monsters, MONSTERS);
    let levels = lines(&Vec::from_iter(1..=10), |&level| {
        let meetings = lines(rules.meetings(level), |m| {
            format!("{} {}", rules.monsters[m.monster].name, m.chance)
        });
        meetings.replace('\n', ", ")
    });
    assert_eq!(levels, ENCOUNTERS);
}

#[test]
fn the_equipment_its_prices_and_who_may_use_it() {
    let rules = rules(&sample(&[]));
    let items = lines(&Vec::from_iter(0..rules.items.len()), |&index| {
        let item = &rules.items[index];
        let figure = match item.purpose {
            Purpose::Weapon(roll) => roll.to_string(),
            Purpose::Armour(share) => format!("{share}%"),
            Purpose::Healing(roll) => format!("+{roll} health"),
            Purpose::Mana(roll) => format!("+{roll} mana"),
            other => format!("{other:?}"),
        };
        format!("{figure} {} {}", item.price, who(&rules, |p| rules.may_use(p, index)))
    });
    let expected = "1-2 0 WTMPB; 1-4 10 WTMPB; 2-5 15 WTPB; 2-6 20 WTPB; 3-8 35 WPB; 4-8 45 WP; \
        3-7 450 WTMPB; 4-8 600 WTPB; 4-9 775 WTPB; 6-11 900 WPB; 7-11 1000 WP; \
        20% 25 WTPB; 40% 50 WPB; 60% 85 WP; 30% 450 WTPB; 50% 600 WPB; 70% 1200 WP; \
        Tools 10 T; Camp 15 WTMPB; +10 health 15 WTMPB; +10 mana 20 WTMPB; Antidote 20 WTMPB";
    assert_eq!(items.replace('\n', "; "), expected);
}

#[test]
fn the_ten_spells_their_levels_and_their_limits() {
    let rules = rules(&sample(&[]));
    let spells = lines(&Vec::from_iter(0..rules.spells.len()), |index| {
        let (spell, casters) = (&rules.spells[*index], who(&rules, |p| p.spells.contains(index)));
        format!(
            "{} {} {} {casters} {}",
            spell.name,
            spell.mana,
            spell.level,
            yes(spell.is_for_outside)
        )
    });
    let expected = "Ember Dart 5 1 MB; Mend 6 1 MP yes; Quickstep 7 2 MB; Snuff Out 3 3 MB; \
        Purge 4 3 MP yes; Icicle 10 4 MB; Make Whole 12 4 MP yes; Blackdamp 6 5 MB; \
        Last Bell 13 6 MB; Granite Hide 9 6 MP yes";
    assert_eq!(spells.replace('\n', "; "), expected);
}

#[test]
fn the_four_traps() {
    let traps = lines(&rules(&sample(&[])).traps, |t| {
        format!(
            "{}% {} {} {} {}",
            t.chance,
            t.difficulty,
            t.damage,
            t.experience,
            yes(t.is_poisonous)
        )
    });
    assert_eq!(traps, "40% 13 3 12 yes\n40% 14 4 14\n10% 17 10 20\n10% 16 8 16");
}

#[test]
fn the_five_merchants_on_the_way_down() {
    let rules = rules(&sample(&[]));
    let merchants = lines(&rules.merchants[1..], |merchant| {
        let stock = lines(&merchant.stock, |&item| rules.items[item].name.clone());
        let own = stock.strip_suffix("\nCamping Supplies\nHealing Potion\nAntidote").unwrap();
        format!("{}% {}", merchant.chance, own.replace('\n', ", "))
    });
    let expected = "20% Mace, Captain's Sabre, Lodesplitter, Boiler Plate\n\
        20% Dagger, Wrecker's Knife, Smuggler's Cutlass, Riveted Jerkin, Thieves' Tools\n\
        20% Short Sword, Mace, Long Sword, Battle Axe, Mana Potion\n\
        20% Captain's Sabre, Lodesplitter, Boiler Plate, Mana Potion\n\
        20% Chapel Mace, Battle Axe, Smuggler's Cutlass, Wyrmscale Coat, Mana Potion";
    assert_eq!(merchants, expected);
}

#[test]
fn the_experience_for_each_level() {
    let rules = rules(&sample(&[]));
    for level in 1..10 {
        assert_eq!(rules.to_leave(level), Some(150 * level + 60 * (level - 1).pow(2)));
    }
    assert_eq!(rules.to_leave(10), None);
}
