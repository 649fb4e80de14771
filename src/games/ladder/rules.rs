//! Our formulas, where the manual gives none. Their numbers are in the module's `ladder.toml`.

use crate::kind::records::toml::{Database, Schema, TableSchema};
use crate::kind::records::{Field, Sort};

pub(crate) const FILE: &str = "ladder.toml";
pub(crate) const FORMAT: &str = "format = 2\n";
pub(crate) const RULES: &str = "Rules of play";
pub(crate) const SAYINGS: &str = "Messages in play";

/// Declares each number once: as a field of the struct, of the form, and of the file's defaults.
macro_rules! numbers {
    ($($section:literal $key:ident = $default:literal in $least:literal ..= $most:literal, $label:literal, $help:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Rules {
            $(pub $key: i64,)*
        }

        const FIELDS: &[Field] = &[
            Field::new("title", "Title", Sort::Line),
            $(Field::new(stringify!($key), $label, Sort::Number($least, $most)).help($help).section($section),)*
        ];

        const DEFAULTS: &str = concat!($(stringify!($key), " = ", $default, "\n",)*);

        impl Rules {
            pub(crate) fn read(settings: &Database) -> Self {
                let entry = settings.single(RULES);
                Self {
                    $($key: entry.number(stringify!($key)).clamp($least, $most),)*
                }
            }
        }
    };
}

numbers! {
    "The player" life = 50 in 1..=10000, "Life", "At the start.";
    "" life_per_level = 10 in 0..=1000, "Life per level", "Gained on the way down to each level.";
    "" coins = 60 in 0..=1000000, "Coins", "At the start.";
    "" lethal_moves = 1 in 0..=99, "Lethal moves", "Gained on each level.";
    "Monsters" monster_life = 18 in 1..=10000, "Monster's life", "On level 1.";
    "" monster_life_per_level = 5 in 0..=1000, "Monster's life per level", "Added for each level below the first.";
    "" boss_percent = 300 in 1..=1000, "Death Master's life, %", "Of the life of another monster on his level.";
    "" reward = 30 in 0..=10000, "Reward", "Coins for any monster.";
    "" reward_per_number = 2 in 0..=1000, "Reward per number", "More coins for each of the numbers that it carries, added up.";
    "Fights" hit_percent = 85 in 5..=100, "Chance to hit, %", "For the player and for each of a monster's hands.";
    "" damage = 8 in 1..=1000, "Unarmed damage", "The most for a blow. The least is half of it.";
    "" damage_per_number = 3 in 0..=1000, "Damage per number", "Added for each step down the list of weapons.";
    "" other_hand_percent = 50 in 0..=100, "Further weapons, %", "The force of a monster's weapons after its first.";
    "" guard_percent = 10 in 0..=1000, "Protection per number, %", "Each step down the shields or the armours makes life last this much longer.";
    "" lethal_percent = 300 in 100..=10000, "Lethal move, %", "Of the weapon's greatest damage. It never misses.";
    "" mercy_percent = 60 in 0..=100, "Chance of mercy, %", "Mercy costs half the player's coins.";
    "" decay_percent = 3 in 0..=100, "Weapon decay, %", "The chance that a won fight wears the weapon down one number.";
    "Between fights" price = 40 in 1..=10000, "Price per number", "The armoury takes the old item back at its full price.";
    "" healing_price = 1 in 1..=1000, "Price of healing", "For each point of life.";
    "" questions = 2 in 0..=99, "Questions per level", "How often the player may try the trivia.";
    "" prize = 30 in 0..=1000000, "Prize", "Coins for a right answer.";
    "" name_price = 50 in 0..=1000000, "Price of a new name", "The only way to come by a power name.";
    "" blessing_percent = 2 in 0..=100, "Chance of a blessing, %", "On each new level. With a power name it is certain.";
    "Sharing one machine" fights_per_day = 0 in 0..=999, "Fights a day", "With 0 there is one player with one life, and no days, bank or pub.";
    "" interest_percent = 5 in 0..=100, "Interest, %", "Paid each day on what is in the bank.";
    "" sabotage_price = 50 in 0..=1000000, "Price of sabotage", "It destroys half of what another player has in the bank.";
    "" sabotage_percent = 50 in 0..=100, "Chance of sabotage, %", "A failed plot is in the news.";
    "" demotion_price = 100 in 0..=1000000, "Price of a demotion", "It sends another player one level back.";
    "" demotion_percent = 30 in 0..=100, "Chance of a demotion, %", "A failed plot is in the news.";
}

/// A moment at which the game says a line of `MESSAGES.RES`, in the order of [`SAYING_FIELDS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Saying {
    Welcome,
    LockedOut,
    PowerNameRefused,
    FightMenu,
    Challenge,
    Kill,
    Mercy,
    NoMercy,
    Armoury,
    Healed,
    RightAnswer,
    WrongAnswer,
    Descent,
    Blessing,
    Death,
    Victory,
}

const fn line(key: &'static str, label: &'static str, help: &'static str) -> Field {
    Field::new(key, label, Sort::Number(0, 9999)).help(help)
}

const NAMES_PLAYER: &str = "%s is the player.";
const NAMES_MONSTER: &str = "%s is the monster.";
const SAYING_FIELDS: &[Field] = &[
    line("welcome", "Welcome", NAMES_PLAYER),
    line("locked_out", "Locked out", NAMES_PLAYER),
    line("power_name_refused", "Power name refused", NAMES_PLAYER),
    line("fight_menu", "Fight menu", "Attack, beg, four whacks and lethal move. %d counts those."),
    line("challenge", "A fight begins", NAMES_MONSTER),
    line("kill", "A monster dies", "%s is the monster, and %d its coins."),
    line("mercy", "Mercy granted", "%s is the monster, and %d the coins lost."),
    line("no_mercy", "Mercy refused", NAMES_MONSTER),
    line("armoury", "The armoury", "%d is the player's coins."),
    line("healed", "The healer", "%d is the life restored."),
    line("right_answer", "Right answer", "%d is the prize."),
    line("wrong_answer", "Wrong answer", "%s is the right answer."),
    line("descent", "A new level", "%d is its number."),
    line("blessing", "A blessing", NAMES_PLAYER),
    line("death", "The player dies", NAMES_MONSTER),
    line("victory", "The player wins", NAMES_PLAYER),
];

pub(crate) const SCHEMA: Schema = Schema {
    tables: &[
        TableSchema {
            help: "The manual gives no formulas, so Turnto plays by these. The original game never reads them.",
            defaults: DEFAULTS,
            ..TableSchema::single(RULES, "", FILE, FIELDS)
        },
        TableSchema {
            help: "The line of MESSAGES.RES that Turnto shows at each moment of play. With 0 it uses its own words.",
            // The manual's list of changes tells what these two lines are.
            defaults: "victory = 3\nfight_menu = 82",
            ..TableSchema::single(SAYINGS, "messages", FILE, SAYING_FIELDS)
        },
    ],
};

/// The line number for each [`Saying`].
pub(crate) fn saying_lines(settings: &Database) -> Vec<usize> {
    let entry = settings.single(SAYINGS);
    let line = |field: &Field| usize::try_from(entry.number(field.key)).unwrap_or(0);
    SAYING_FIELDS.iter().map(line).collect()
}

impl Rules {
    /// The most that a weapon does to someone unprotected.
    pub(crate) fn force(&self, weapon: usize) -> i64 {
        self.damage + self.damage_per_number * weapon as i64
    }

    /// How long life lasts behind a shield and armour whose numbers add up to `guard`, in percent.
    pub(crate) fn toughness(&self, guard: usize) -> i64 {
        100 + self.guard_percent * guard as i64
    }

    /// What is left of a blow once it is through a guard.
    pub(crate) fn soften(&self, force: i64, guard: usize) -> i64 {
        let toughness = self.toughness(guard);
        ((force * 100 + toughness / 2) / toughness).max(1)
    }

    pub(crate) fn cost(&self, from: usize, to: usize) -> i64 {
        self.price * (to as i64 - from as i64)
    }
}

/// A blow's least force, given its greatest.
pub(crate) fn weakest(force: i64) -> i64 {
    (force + 1) / 2
}
