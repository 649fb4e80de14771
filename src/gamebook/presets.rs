//! The small working books that `new` makes.

use super::format::{Format, ITEMS, PLAYER, Player, RESULTS, RULES, Results, Settings, WEAPONS};
use crate::files::SETTINGS;
use crate::kind::Preset;
use crate::text::Edit;

pub(crate) const PRESETS: &[Preset] = &[
    Preset {
        name: "golden-dragon",
        description: "Vigour, Agility and Psi; fights on a table of results",
        files: golden_dragon,
    },
    Preset {
        name: "skill-stamina-luck",
        description: "Skill, Stamina and Luck; fights by opposed rolls",
        files: skill_stamina_luck,
    },
    Preset {
        name: "combat-ratio",
        description: "Combat Skill, Endurance, skills and a pack; fights by ratio, on one table",
        files: combat_ratio,
    },
    Preset {
        name: "story",
        description: "A blank book of choices, with no dice and no statistics",
        files: story,
    },
];

const STORY: &[(&str, &str)] = &[
    (
        "1.par",
        "The road ends at a tower with one lit window. Ivy climbs the wall, and a dog lies across the gate.\n",
    ),
    ("2.par", "The dog gets up. It goes on getting up for longer than you had hoped.\n"),
    ("2.lnk", "fight\n"),
    ("3.par", "The ivy comes away in your hands, and you land on something hard. It is a key.\n"),
    ("3.lnk", "always\n2\nLimp round to the gate\n"),
    (
        "4.par",
        "You stand on the landing. There is light under the door, and someone inside is turning pages.\n",
    ),
    ("4.lnk", "item Brass Key\n5\nUnlock the door\nelse\n5\nKnock\n"),
    (
        "5.par",
        "The reader looks up and smiles. “At last,” she says. “I was running out of story.”\n",
    ),
    ("5.evt", "win\n"),
    (ITEMS, "Brass Key\n"),
];

fn book(title: &str, player: Player, own: &[(&str, &str)]) -> Vec<Edit> {
    let settings = Settings::new(title);
    let player = Player { gold: 10, items: vec!["Sword".into()], ..player };
    let made = [Edit::write(SETTINGS, settings.to_text()), Edit::write(PLAYER, player.to_text())];
    let story = STORY.iter().filter(|(file, _)| own.iter().all(|(own, _)| own != file));
    story.chain(own).map(|(file, text)| Edit::write(*file, *text)).chain(made).collect()
}

fn golden_dragon(title: &str) -> Vec<Edit> {
    let own = [
        ("1.lnk", "always\n2\nWalk up to the gate\ntest Agility 2\n3 4\nClimb the ivy\n"),
        (
            "2.fgt",
            "Watchdog\n6\n2 0\n2 0\n2 0\n2 0\n0 3\n0 3\n0 3\n0 3\n0 3\n0 3\n0 3\n4\n1\n0\n2\n",
        ),
        ("3.evt", "Vigour - 2\nfind Brass Key\n"),
        (WEAPONS, "Sword\n"),
    ];
    book(title, Player::golden_dragon(), &own)
}

fn skill_stamina_luck(title: &str) -> Vec<Edit> {
    let own = [
        ("1.lnk", "always\n2\nWalk up to the gate\ntry Luck 2 costs 1\n4 3\nClimb the ivy\n"),
        ("2.fgt", "Watchdog\n6\n4\n1\n0\n2\nskill 6\n"),
        ("3.evt", "Stamina - 2\nfind Brass Key\n"),
        (WEAPONS, "Sword\n! 0\n"),
        (
            RULES,
            "counter Provisions 2\nat will Eat a meal: if Provisions >= 1: Provisions - 1; Stamina + 4\n",
        ),
    ];
    book(title, Player::skill_stamina_luck(), &own)
}

fn combat_ratio(title: &str) -> Vec<Edit> {
    const RULES_TEXT: &str = "\
choose 2 skills
option Climbing: mark Climbing
option Foraging: mark Foraging
option Swordplay: mark Swordplay
at start: gold + 1d0-9; Meal + 2
gold max 50
many Meal
sort Weapons max 2: Sword
sort Pack max 8: Meal; Brass Key
every fight: modifier 2 if marked Swordplay & wielding Sword
every fight: flee takes a round
routine Eat a meal: if marked Foraging: nothing
routine Eat a meal: if item Meal: lose Meal
routine Eat a meal: Endurance - 3
";
    let table = Results::even().to_text();
    let own = [
        (
            "1.lnk",
            "always\n2\nWalk up to the gate\nroll 1d0-9: 0-4 5-12\n3 4\nClimb the ivy\nmodifier 3 if marked Climbing\n",
        ),
        ("2.fgt", "Watchdog\n14\n4\n1\n0\n0\nskill 13\n"),
        ("3.evt", "Endurance - 2\nfind Brass Key\n"),
        ("4.evt", "do Eat a meal\n"),
        (ITEMS, "Brass Key\nMeal\n"),
        (WEAPONS, "Sword\n! -4\n"),
        (RULES, RULES_TEXT),
        (RESULTS, &table),
    ];
    book(title, Player::combat_ratio(), &own)
}

fn story(title: &str) -> Vec<Edit> {
    let own = [
        ("1.par", "Your story begins here.\n"),
        ("1.lnk", "always\n2\nRead on\n"),
        ("2.par", "And here it ends.\n"),
        ("2.evt", "win\n"),
        (PLAYER, "gold 0\n"),
        (ITEMS, ""),
        (WEAPONS, ""),
    ];
    let own = own.into_iter().map(|(file, text)| Edit::write(file, text));
    own.chain([Edit::write(SETTINGS, Settings::new(title).to_text())]).collect()
}
