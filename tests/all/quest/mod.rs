//! Quest maps: reading, checking, editing, painting and playing them.

mod check;
mod disk;
mod edit;
mod paint;
mod play;
#[cfg(feature = "gui")]
mod window;

use std::path::Path;

use turnto::files::Files;
use turnto::games::quest::{KIND, Quest, World};
use turnto::workspace::Workspace;

pub const FILE: &str = "CAVE.MAP";

/// An empty map laid out as the original's template is: help, and placeholders for records.
pub const BLANK: &str = "!!!\n   \n--------------------\n\nHelp:\n  Draw above.  \n   \n\
    --------------------\n\nMode:\nNORMAL\n\n@Target:\nnone\n\n@Quest_Name:\nnone\n\n\
    Intro:\n:end of Intro\n\nOutcome:\n:end of Outcome\n\n\n\
    Monsters:\n\n(its letter)!\n(its name)\n\n--------------------\n\n\
    Objects:\n\n(number)ITEM\n(column)\n\n--------------------\n\n\
    Descriptions and Names:\n\n(row  column) (two spaces)\n(colour)DIRECTIONS\n\n\
    ?  ?\n|0?Title\n|0?<no line>\n|0?<no line>\n|0?<no line>\n|0?<no line>\n|0?DIRECTIONS\n\n\
    --------------------\nEnd\n";

/// Torso 10, arms and legs 2, head 5. It attacks every other turn with strength 4.
pub const RAT: &str = "A!\nRat\nEek\nIk\nOok\nHello\nBye\n10\n2\n2\n2\n2\n5\n2\n4\n7\n3\n";
pub const GEM: &str = "1ITEM\n3\n2\nGem\n0\n0\n0\n0\n0\n0\n0\n50\nshiny\n";
pub const HALL: &str = "2  4\n|09Hall|02\nLong.\n<no line>\nCold.\n<no line>\n|03DIRECTIONS\n";
pub const CORRIDOR: &str = "#######/#*   A#/#######";

/// A map of these rows, which `/` separates, and these monsters, objects and rooms.
pub fn map(rows: &str, [monsters, objects, rooms]: [&str; 3]) -> String {
    let text = BLANK
        .replace("(its name)\n", &format!("(its name)\n\n{monsters}"))
        .replace("(column)\n", &format!("(column)\n\n{objects}"))
        .replace("|0?DIRECTIONS\n", &format!("|0?DIRECTIONS\n\n{rooms}"));
    format!("{}\n{text}", rows.replace('/', "\n"))
}

pub fn furnished() -> String {
    map(CORRIDOR, [RAT, GEM, HALL])
}

pub fn aimed(text: &str, target: &str) -> String {
    text.replace("@Target:\nnone", &format!("@Target:\n{target}"))
}

pub fn open(text: &str) -> Workspace {
    let files = Files::from_bytes(vec![(FILE.into(), text.replace('\n', "\r\n").into())]);
    Workspace::from_files(Path::new(FILE), &KIND, files)
}

pub fn world(workspace: &Workspace) -> &World {
    &workspace.model_as::<Quest>().unwrap().world
}

pub fn rows(world: &World) -> String {
    world.grid().lines().collect::<Vec<_>>().join("/")
}

pub fn codes(workspace: &Workspace) -> Vec<&'static str> {
    workspace.open_problems().map(|p| p.code.name).collect()
}
