//! The small working ladder that `new` makes.

use super::format::{Gear, MESSAGES, MONSTERS, SPARE_LINES, TRIVIA, missing_messages};
use super::rules::{FILE, FORMAT};
use crate::kind::Preset;
use crate::kind::records::toml::quoted;
use crate::text::Edit;

pub(crate) const PRESETS: &[Preset] = &[Preset {
    name: "three-levels",
    description: "Three levels, a small armoury and four questions",
    files: three_levels,
}];

pub(crate) const NEW_SCREEN: &str = "\x1b[1;31m░▒▓█ \x1b[37mA new screen \x1b[31m█▓▒░\x1b[0m\n";

const FILES: &[(&str, &str)] = &[
    (
        Gear::Weapon.list().file,
        "Bare hands\nThigh bone\nPitchfork\nCleaver\nBranding iron\nFlaming sword\nScythe\n",
    ),
    (Gear::Shield.list().file, "No shield\nPot lid\nCoffin lid\nIron grate\nObsidian shield\n"),
    (Gear::Armour.list().file, "No armour\nSackcloth\nBoiled leather\nChain mail\nDragon hide\n"),
    (
        MONSTERS,
        "Imp;1 0 0 0 0\nGhoul;2 0 0 1 1\n@LEVEL1\n\
         Stoker;3 0 0 1 1\nTwo-armed Terror;3 2 0 0 2\n@LEVEL2\n\
         Gaoler;4 0 0 2 2\nDEATH MASTER KHALAL;6 3 0 3 3\n@LEVEL3\n",
    ),
    (
        TRIVIA,
        "How many heads has Cerberus?\n^Three|^One|^Seven|^Nine\n\
         Who rows the dead across the river?\n^Hermes|^Charon|^Minos|^Orpheus\n\
         What is brimstone called today?\n^Coal|^Flint|^Sulphur|^Pumice\n\
         Who guides Dante through Hell?\n^Homer|^Ovid|^Plato|^Virgil\n",
    ),
];

const WELCOME: &str = "~7The gate shuts behind you, ~f%s~7.\\rThe only way out is ~cdown~7.";
/// With these, a player who buys nothing seldom gets through the first level.
const NUMBERS: &str =
    "coins = 160\ndamage = 3\nmonster_life = 28\nmonster_life_per_level = 3\nfights_per_day = 5\n";

fn three_levels(title: &str) -> Vec<Edit> {
    let (title, welcome) = (quoted(title), *SPARE_LINES.start());
    let settings = format!("{FORMAT}title = {title}\n{NUMBERS}\n[messages]\nwelcome = {welcome}\n");
    let mut messages: Vec<_> = missing_messages(0).collect();
    messages[welcome - 1] = WELCOME;
    let files = FILES.iter().map(|(file, text)| Edit::write(*file, *text));
    files
        .chain([Edit::write(MESSAGES, messages.join("\n") + "\n"), Edit::write(FILE, settings)])
        .collect()
}
