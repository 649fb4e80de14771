//! The map that `turnto new` starts from.

use super::World;
use super::change::change;
use super::format::Part;
use super::tables::Subject;
use crate::kind::Preset;
use crate::kind::records::Change;
use crate::text::{Edit, Encoding};

pub(crate) const FILE: &str = "QUEST1.MAP";
const TEMPLATE: &str = include_str!("preset.txt");

pub(crate) const PRESET: Preset =
    Preset { name: "two-rooms", description: "A quest of two rooms, a door and a monster", files };

fn files(title: &str) -> Vec<Edit> {
    let in_dos = |c: char| Encoding::DOS_437.stranger(&c.to_string()).map_or(c, |_| '?');
    let name = Change::Set {
        record: 0,
        field: 0,
        value: title.chars().map(in_dos).collect::<String>().into(),
    };
    let template = TEMPLATE.replace('\r', "");
    let world = World::read(FILE, template.clone());
    let named = change(&world, Subject::Parts(&[Part::Name]), &name);
    named.map_or_else(|_| vec![Edit::write(FILE, template)], |named| named.edits)
}
