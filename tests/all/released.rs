//! What release 1 stored and printed. The files in `tests/released/1` were written by that
//! release's own build, on a book at `/tmp/books/tower`, and are never changed.

use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;
use turnto::kind::saved_games::GameFolder;
use turnto::workspace::fame::Hall;
use turnto::workspace::{Home, Workspace, pack};

use crate::cli::run;
use crate::disk::copy;
use crate::support::{open, problems};

/// Scripts cannot rely on these values: sentences for people, and a measure of effort.
const FREE_TO_CHANGE: [&str; 3] = ["message", "hint", "states"];

/// A true warning that the release failed to give about its own new ladder.
const OVERLOOKED: &str = "unfit-for-original";

fn stored() -> TempDir {
    let place = TempDir::new().unwrap();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/1");
    copy(&fixtures, place.path());
    place
}

fn module(place: &TempDir, name: &str) -> Workspace {
    open(&place.path().join(name))
}

fn home(place: &TempDir) -> Home {
    Home::within(&place.path().join("home"))
}

/// Where `now` fails a script that was written for `then`. New fields do no harm.
fn differences(path: &str, then: &Value, now: &Value) -> Vec<String> {
    match (then, now) {
        (Value::Object(then), Value::Object(now)) => (then.iter())
            .flat_map(|(key, old)| match now.get(key) {
                None => vec![format!("{path}.{key} is gone")],
                Some(_) if FREE_TO_CHANGE.contains(&&**key) => Vec::new(),
                Some(new) => differences(&format!("{path}.{key}"), old, new),
            })
            .collect(),
        (Value::Array(then), Value::Array(now)) if then.len() == now.len() => {
            (then.iter().zip(now))
                .flat_map(|(old, new)| differences(&format!("{path}[]"), old, new))
                .collect()
        }
        _ if then == now => Vec::new(),
        _ => match then.as_f64().zip(now.as_f64()) {
            Some((old, new)) if (old - new).abs() < 1e-9 => Vec::new(),
            _ => vec![format!("{path} was {then}, and is {now}")],
        },
    }
}

#[test]
fn every_subcommand_gives_the_status_and_json_that_it_gave() {
    for line in include_str!("../released/1/commands.jsonl").lines() {
        let record: Value = serde_json::from_str(line).unwrap();
        let command = record["command"].as_str().unwrap();
        let ran = run(&stored(), &format!("{command} --format json"));
        assert_eq!(ran.status, record["status"], "{command}: {}", ran.err);
        let mut now = ran.json();
        if let Some(Value::Array(problems)) = now.get_mut("problems") {
            problems.retain(|problem| problem["code"] != OVERLOOKED);
        }
        let found = differences("", &record["json"], &now);
        assert!(found.is_empty(), "{command}: {found:#?}");
    }
}

#[test]
fn a_module_of_each_kind_opens_sound() {
    let place = stored();
    let modules = [
        ("classic", "gamebook", "The Old Tower"),
        ("quest", "quest", "First quest"),
        ("ladder", "ladder", "First ladder"),
        ("crawl", "crawl", "First crawl"),
        ("maze", "maze", "First maze"),
    ];
    for (folder, kind, title) in modules {
        let module = module(&place, folder);
        assert_eq!((module.kind().name, &*module.title()), (kind, title));
        assert!(problems(&module).iter().all(|own| own.starts_with(OVERLOOKED)), "{folder}");
    }
}

#[test]
fn a_book_that_names_no_encoding_reads_as_it_did() {
    let book = module(&stored(), "dos");
    assert_eq!(
        ["1.par", "2.par", "3.par"].map(|file| book.files().text(file)),
        [
            "Le café du moulin est fermé. Un garçon vous fait signe.\n",
            "Le chien se lève.\n",
            "Le lierre cède.\n"
        ]
    );
    assert!(book.problems().iter().any(|problem| problem.code.name == "unknown-encoding"));
}

#[test]
fn the_layout_the_notes_and_the_playthroughs_are_whole() {
    let place = stored();
    let tower = module(&place, "tower");
    let placed = tower.placements().get("3").unwrap();
    assert_eq!((placed.at, &*placed.tags.concat()), (Some((-237, 142)), "garden"));
    assert_eq!(tower.placements().colours["garden"], "blue");
    let game = |shelf| tower.saved(shelf).next().unwrap().game.clone().unwrap();
    assert_eq!(game(GameFolder::Notes).note, "The dog is too slow to get up.");
    assert_eq!(game(GameFolder::Playthroughs).steps[0].dice, [2, 4, 3, 4]);

    let review = module(&place, "imported").review();
    let [note] = &review.notes[..] else { panic!("{:?}", review.notes) };
    assert_eq!((&*note.scene, &*note.quote), ("3", "Turn to the section with that number."));
    assert!(note.asks_for_scene && note.source.starts_with("3\nThe miller asks"));
}

#[test]
fn a_pack_opens_with_its_testers_notes_and_those_reach_the_author() {
    let place = stored();
    let zip = place.path().join("tower.zip");
    let fresh = open(&pack::unpack(&zip, &place.path().join("elsewhere")).unwrap());
    assert_eq!((&*fresh.title(), fresh.files().iter().count()), ("The Tower", 17));
    let tested = open(&pack::unpack(&zip, &home(&place).packs()).unwrap());
    assert_eq!(tested.saved(GameFolder::Notes).count(), 1);

    let mut tower = module(&place, "tower");
    let edits = tower.take_in(&[place.path().join("notes.zip")]).unwrap();
    crate::support::edit(&mut tower, edits);
    let mut said = tower.problems().iter().map(|problem| &problem.message);
    assert!(said.any(|message| message.contains("I could not find the key.")));
}

#[test]
#[cfg(all(unix, target_pointer_width = "64"))]
fn the_bookmark_is_found_by_its_books_path() {
    let place = stored();
    let file = home(&place).bookmark(Path::new("/tmp/books/tower"));
    let game = turnto::play::Playthrough::read(&std::fs::read_to_string(file).unwrap()).unwrap();
    assert_eq!((&*game.notepad, game.steps.len()), ("Ivy hides a key.", 2));
}

#[test]
fn the_hall_of_fame_keeps_its_scores() {
    let place = stored();
    let scores = Hall::new(&home(&place).data, "First maze").scores().unwrap();
    assert_eq!((&*scores[0].name, scores[0].points), ("Meg", 12));
}

#[test]
#[cfg(unix)]
fn unsaved_work_is_recovered() {
    use turnto::disk::{SaveOptions, abandoned};

    let place = stored();
    let (mut tower, work) = (module(&place, "tower"), abandoned(&home(&place).stashes()));
    tower.recover(work[0].edits.clone());
    tower.save(SaveOptions::default()).unwrap();
    let saved = std::fs::read_to_string(place.path().join("tower/1.par")).unwrap();
    assert!(saved.ends_with("across the gate.\nNot saved yet."), "{saved}");
}

#[test]
fn an_interrupted_save_is_finished() {
    let place = stored();
    let book = module(&place, "interrupted");
    assert!(book.finished_save);
    assert_eq!(book.model().outline().names(), ["1", "3", "4", "5", "20"]);
    assert_eq!(problems(&book), [""; 0]);
}

#[test]
#[cfg(feature = "gui")]
fn the_settings_and_the_pane_arrangement_are_kept() {
    use crate::window::support::Window;

    let place = stored();
    let file = home(&place).config.join("settings.json");
    let then: Value = serde_json::from_slice(&std::fs::read(&file).unwrap()).unwrap();
    let folder = TempDir::new().unwrap();
    copy(&home(&place).config, &Home::within(folder.path()).config);
    let window = Window::launch(folder, Some(&place.path().join("classic")));
    let studio = window.app().studio.as_ref().unwrap();
    let panes = serde_json::to_string(&studio.dock.arrangement()).unwrap();
    // A pane that the release lacked joins the others.
    let panes =
        serde_json::from_str(&panes.replace(",\"Ledger\"", "").replace(",\"Manuscript\"", ""))
            .unwrap();
    assert_eq!(differences("panes", &then["panes"], &panes), [""; 0]);
    assert!(studio.panes.map.minimap_hidden);
    assert_eq!(window.harness.ctx.theme(), egui::Theme::Dark);
}
