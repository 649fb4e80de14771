//! A small maze to start from, with the sample's rules, classes and alignments.

use crate::kind::Preset;
use crate::kind::records::toml::quoted;
use crate::text::Edit;

macro_rules! sample {
    ($file:literal) => {
        ($file, include_str!(concat!("../../../../sample-modules/the-sunken-stair/", $file)))
    };
}

const FILES: [(&str, &str); 6] = [
    sample!("classes.toml"),
    sample!("alignments.toml"),
    ("monsters.toml", include_str!("monsters.toml")),
    ("objects.toml", include_str!("objects.toml")),
    ("spells.toml", include_str!("spells.toml")),
    ("town.toml", include_str!("town.toml")),
];

pub(crate) const PRESETS: &[Preset] = &[Preset {
    name: "small-maze",
    description: "Six classes, a few monsters, and one object of each kind.",
    files,
}];

fn files(title: &str) -> Vec<Edit> {
    let settings = format!("format = 2\ntitle = {}\n{}", quoted(title), include_str!("maze.toml"));
    let tables = FILES.map(|(file, text)| Edit::write(file, text));
    [Edit::write("maze.toml", settings)].into_iter().chain(tables).collect()
}
