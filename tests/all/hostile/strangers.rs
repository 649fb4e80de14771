//! A stranger's module reaches neither the terminal nor the files around it.

use tempfile::TempDir;

use super::modules;
use crate::cli::{run, run_in_colour};
use crate::disk::{folder, put, tree};

#[test]
fn no_command_passes_on_a_control_sequence() {
    const STEERING: &[u8] = b"\x1B]0;x\x07\x1B[2J\x08";
    for contents in modules() {
        let place = TempDir::new().unwrap();
        for (name, bytes) in contents {
            let spoil =
                |(index, line): (usize, &[u8])| match line.iter().rposition(u8::is_ascii_lowercase)
                {
                    Some(at) if index % 3 == 0 => [&line[..at], STEERING, &line[at..]].concat(),
                    _ => line.to_vec(),
                };
            let lines = bytes.split_inclusive(|byte| *byte == b'\n').enumerate();
            put(place.path(), &name, lines.flat_map(spoil).collect::<Vec<_>>());
        }
        for command in [
            "check .",
            "check . --format json",
            "links .",
            "play . --seed 1",
            "playtest . --runs 1",
        ] {
            let ran = run_in_colour(&place, command);
            assert!(ran.status < 2, "{command}: {}", ran.err);
            let shown = ran.out + &ran.err;
            assert!(
                !["\x1B]", "\x07", "\x1B[2J", "\x08"].iter().any(|sign| shown.contains(sign)),
                "{command}"
            );
        }
    }
}

#[test]
fn a_name_never_leads_out_of_the_folder() {
    let place = folder(&[
        ("secret.par", "The secret."),
        ("secret.png", "The secret."),
        ("book/player.dat", "10 0\n7 0\n5 0\n10\n"),
        ("book/items.dat", ""),
        ("book/weapons.dat", ""),
        ("book/1.par", "One."),
        ("book/1.evt", "picture ../secret.png\n"),
        ("book/1.lnk", "always\n../secret\nOut\n"),
    ]);
    let before = tree(place.path());
    for command in ["check book", "links book", "play book --choices 1", "rename book 1 ../2"] {
        let ran = run(&place, command);
        assert!(!(ran.out + &ran.err).contains("The secret"), "{command}");
    }
    assert!(run(&place, "check book").out.contains("dead-link"));
    assert_eq!(tree(place.path()), before);
}
