//! The dungeons that `new` makes.

use crate::kind::Preset;
use crate::kind::records::toml::quoted;
use crate::text::Edit;

/// The preset whose files are in the folder of its name.
macro_rules! preset {
    ($name:literal, $description:literal) => {
        preset!($name, $description, "races" "professions" "equipment" "spells" "monsters" "encounters" "traps" "merchants")
    };
    ($name:literal, $description:literal, $($table:literal)*) => {
        Preset {
            name: $name,
            description: $description,
            files: |title| {
                let settings = include_str!(concat!($name, "/crawl.toml"));
                vec![
                    Edit::write("crawl.toml", format!("title = {}\n{settings}", quoted(title))),
                    $(Edit::write(concat!($table, ".toml"), include_str!(concat!($name, "/", $table, ".toml"))),)*
                ]
            },
        }
    };
}

pub(super) const PRESETS: &[Preset] = &[
    preset!("cellars", "Two professions and three levels, with a little in every table"),
    preset!(
        "full-rules",
        "The manual's four races, five professions and ten spells, over ten levels"
    ),
];
