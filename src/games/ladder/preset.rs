//! The small working ladder that `new` makes.

use super::format::{Gear, MESSAGES, MONSTERS, TRIVIA};
use super::rules::{DEFAULTS, FILE, FORMAT};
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
        "@LEVEL1\nImp;0 0 0 0 0\nGhoul;1 0 0 0 1\n\
         @LEVEL2\nStoker;2 0 0 1 0\nTwo-armed Terror;1 1 0 0 1\n\
         @LEVEL3\nGaoler;2 0 0 1 1\nDEATH MASTER KHALAL;3 0 0 1 1\n",
    ),
    (
        TRIVIA,
        "How many heads has Cerberus?\n^Three|^One|^Seven|^Nine\n\
         Who rows the dead across the river?\n^Hermes|^Charon|^Minos|^Orpheus\n\
         What is brimstone called today?\n^Coal|^Flint|^Sulphur|^Pumice\n\
         Who guides Dante through Hell?\n^Homer|^Ovid|^Plato|^Virgil\n",
    ),
    (
        MESSAGES,
        "LANGUAGE: ENGLISH\n\
         ~7The gate shuts behind you, ~f%s~7.\\rThe only way out is ~cdown~7.\n\
         ~e%s~7 has climbed out of the pit!\n\
         ^Attack|^Beg for mercy|^Four whacks|^Lethal move (%d left)\n",
    ),
];

fn three_levels(title: &str) -> Vec<Edit> {
    let settings = format!(
        "{FORMAT}title = {}\n{DEFAULTS}\n[messages]\nwelcome = 2\nvictory = 3\nfight_menu = 4\n",
        quoted(title)
    );
    let files = FILES.iter().map(|(file, text)| Edit::write(*file, *text));
    files.chain([Edit::write(FILE, settings)]).collect()
}
