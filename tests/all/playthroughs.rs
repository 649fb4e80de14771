//! Playthroughs and notes as files: writing, re-running, renaming, packing and sending.

use std::io::Write;
use std::path::Path;

use serde_json::json;
use tempfile::TempDir;
use turnto::gamebook::KIND;
use turnto::gamebook::refactor::{
    Numbering, Sort, Thing, join, rename_thing, renumber, split, split_points,
};
use turnto::kind::saved_games::GameFolder;
use turnto::play::{Dice, Fact, Kept, Outcome, Playthrough, Session};
use turnto::text::Edit;
use turnto::workspace::pack::{PackError, unpack};
use turnto::workspace::playtests::leave_note;
use turnto::workspace::{SAMPLES, Workspace};

use crate::cli::run;
use crate::support::{edit, module, play, problems};

const FILE: &str = "turnto/playthroughs/cliff.toml";
const WRITTEN: &str = r#"format = 1
outcome = "won"
steps = [
  { dice = [3], scene = "1" },
  { set = [{ item = "Rope", held = true }], scene = "1" },
  { choice = 2, label = "Guess", dice = [6], scene = "2" },
  { choice = 1, label = "Climb", via = ["3"], scene = "4" },
]
"#;

fn book() -> Workspace {
    module(&[
        ("player.dat", "10 1 7 0 5 0 0"),
        ("items.dat", "Rope\n"),
        ("1.evt", "if gold > 99: find Rope\n"),
        ("1.lnk", "always\n4\nRest\nroll\n4 4 4 4 4 2\nGuess\n"),
        ("2.lnk", "item Rope\n3\nClimb\n"),
        ("3.evt", "goto 4\n"),
        ("4.evt", "win\n"),
    ])
}

fn verdict(workspace: &Workspace, text: &str) -> String {
    let verdict = Playthrough::read(text).unwrap().verdict(&workspace.model().rules());
    verdict.unwrap_or_else(|divergence| divergence.to_string())
}

#[test]
fn a_game_is_written_a_step_a_line() {
    let mut session = play(&book(), "3", "");
    session.amend(vec![Fact::Item { item: "Rope".into(), held: true }]);
    session.force(vec![6]);
    session.choose(1.into()).unwrap();
    session.choose(0.into()).unwrap();
    let written = Playthrough::of(&session).write("");
    let sheet = written.strip_prefix(WRITTEN).unwrap();
    assert!(
        sheet.starts_with("sheet = [\n  { number = ")
            && sheet.ends_with("  { item = \"Rope\", held = true },\n]\n"),
        "{sheet}"
    );

    for (events, expected) in [
        ("", "4 steps, won in scene 4"),
        ("gold + 2\n", "step 4: in scene 4, gold was 0, and is now 2"),
        ("lose Rope\n", "step 4: in scene 4, the player no longer has Rope"),
        ("mark Dizzy\n", "step 4: in scene 4, the player now has Dizzy"),
    ] {
        let mut workspace = book();
        edit(&mut workspace, vec![Edit::write("4.evt", format!("{events}win\n"))]);
        assert_eq!(verdict(&workspace, &written), expected);
        assert_eq!(verdict(&workspace, WRITTEN), "4 steps, won in scene 4");
    }
}

#[test]
fn random_games_survive_splitting_and_joining_again() {
    let mut workspace = crate::samples::sample("the-drowned-bell");
    let games: Vec<_> =
        (0..4).map(|seed| Playthrough::of(&random_game(&workspace, seed))).collect();
    let edits = (0..)
        .zip(&games)
        .map(|(name, game)| workspace.keep_playthrough(&name.to_string(), game))
        .collect();
    edit(&mut workspace, edits);
    let saved = |workspace: &Workspace| -> Vec<_> {
        workspace.saved(GameFolder::Playthroughs).map(|own| own.game.clone().unwrap()).collect()
    };
    let scenes: std::collections::BTreeSet<_> =
        games[0].steps.iter().map(|step| &step.scene).collect();
    for scene in scenes {
        let (book, files) = (workspace.book().unwrap(), workspace.files());
        let at = split_points(book.scene(scene).unwrap().text())[0].at;
        let edits = split(book, files, scene, at, "900").unwrap().edits(files, |_| false);
        edit(&mut workspace, edits);
        let rules = workspace.model().rules();
        assert!(saved(&workspace)[0].steps.len() > games[0].steps.len(), "{scene}");
        saved(&workspace).iter().for_each(|game| drop(game.verdict(&rules).expect(scene)));

        let edits = join(workspace.book().unwrap(), workspace.files(), scene)
            .unwrap()
            .edits(workspace.files(), |_| false);
        edit(&mut workspace, edits);
        assert_eq!(saved(&workspace), games, "{scene}");
    }
}

fn random_game(workspace: &Workspace, seed: u64) -> Session {
    let mut session = Session::new(&workspace.model().rules(), None, Dice::seeded(seed));
    let mut picks = Dice::seeded(!seed);
    for _ in 0..60 {
        let choice = usize::from(picks.roll()) % session.frame().choices.len().max(1);
        _ = session.choose(choice.into());
    }
    session
}

#[test]
fn random_games_of_the_samples_come_back_the_same_after_a_shuffle() {
    for sample in SAMPLES {
        let mut workspace = Workspace::from_files(Path::new("book"), &KIND, sample.files());
        let games: Vec<_> = (0..10).map(|seed| random_game(&workspace, seed)).collect();
        let keep = |(name, game): (usize, _)| {
            workspace.keep_playthrough(&name.to_string(), &Playthrough::of(game))
        };
        let edits = games.iter().enumerate().map(keep).collect();
        edit(&mut workspace, edits);
        let numbering = Numbering { shuffle: Some(1), keep: Vec::new() };
        let plan = renumber(workspace.book().unwrap(), workspace.files(), &numbering).unwrap();
        let edits = plan.edits(workspace.files(), |_| false);
        edit(&mut workspace, edits);

        let rules = workspace.model().rules();
        assert_eq!(workspace.saved(GameFolder::Playthroughs).count(), games.len());
        for (saved, mut live) in workspace.saved(GameFolder::Playthroughs).zip(games) {
            let (again, divergence) = saved.game.as_ref().unwrap().rerun(&rules);
            assert_eq!((&again.frame().sheet, divergence), (&live.frame().sheet, None));
            if live.frame().outcome != Outcome::Missing {
                assert_eq!(live.adapt(&rules), Kept::Replayed);
                assert_eq!(live.frame(), again.frame());
            }
        }
    }
}

#[test]
fn a_rerun_names_the_step_that_differs() {
    #[rustfmt::skip]
    let cases = [
        ("2.lnk", "always\n1\nBack\nalways\n3\nClimb\n", "4 steps, won in scene 4"),
        ("2.lnk", "always\n3\nScramble\n", "4 steps, won in scene 4"),
        ("2.lnk", "always\n1\nBack\n", "step 4: “Climb” is no longer on offer in scene 2"),
        ("2.lnk", "always\n1\nClimb\n", "step 4: “Climb” in scene 2 led to 4, and now leads to 1"),
        ("2.evt", "die\n", "step 4: the game is now over in scene 2 (dead), before “Climb”"),
        ("2.evt", "gold + 1d6\n", "step 3: reaching scene 2 took 1 die roll, and now takes 2"),
        ("4.evt", "die\n", "step 4: the outcome in scene 4 was “won”, and is now “dead”"),
        ("1.evt", "goto 2\n", "step 1: the game began in scene 1, and now begins in 2"),
    ];
    for (file, text, expected) in cases {
        let mut workspace = book();
        edit(&mut workspace, vec![Edit::write(file, text)]);
        assert_eq!(verdict(&workspace, WRITTEN), expected);
    }
}

#[test]
fn a_damaged_file_says_what_is_wrong() {
    for (old, new, expected) in [
        ("[6]", "[\"six\"]", "line 6: "),
        ("[6]", "[101]", "step 3 has a die"),
        ("outcome =", "outcome", "line 2: "),
        ("format = 1", "format = 2", "does not know"),
        ("steps", "moves", "no steps"),
    ] {
        let error = Playthrough::read(&WRITTEN.replace(old, new)).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn renames_are_followed_and_unknown_keys_are_kept() {
    let mut workspace = book();
    let own =
        format!("# Mine\n{}mood = 3\n", WRITTEN.replace("dice = [3],", "dice = [3], took = 4,"));
    edit(&mut workspace, vec![Edit::write(FILE, &own)]);
    for (sort, old, new) in
        [(Sort::Scene, "3", "ledge"), (Sort::Scene, "4", "top"), (Sort::Item, "Rope", "Cord")]
    {
        let plan =
            rename_thing(workspace.book().unwrap(), workspace.files(), &Thing::new(sort, old), new);
        let edits = plan.unwrap().edits(workspace.files(), |_| false);
        edit(&mut workspace, edits);
    }
    let text = workspace.files().text(FILE);
    assert_eq!(
        text,
        own.replace("\"3\"", "\"ledge\"").replace("\"4\"", "\"top\"").replace("Rope", "Cord")
    );
    assert_eq!(verdict(&workspace, text), "4 steps, won in scene top");
    assert_eq!(
        workspace.played(),
        ["1", "2", "ledge", "top"].map(String::from).into_iter().collect()
    );

    let shorter = Playthrough::of(&play(&workspace, "3", "1")).write(text);
    assert!(
        ["# Mine", "took = 4", "mood = 3", "Rest"].iter().all(|kept| shorter.contains(kept)),
        "{shorter}"
    );
}

#[test]
fn notes_from_two_testers_merge_and_a_closed_one_stays_closed() {
    let (place, mut author) = (TempDir::new().unwrap(), book());
    let zip = place.path().join("book.zip");
    edit(&mut author, vec![Edit::write(FILE, WRITTEN)]);
    author.pack(&zip).unwrap();
    let sent = ["ann", "bob"].map(|name| {
        let root = unpack(&zip, &place.path().join(name)).unwrap();
        assert_eq!(unpack(&zip, &place.path().join(name)).unwrap(), root);
        let mut tester = Workspace::open(&root, &KIND).unwrap();
        assert!(tester.played().is_empty());
        let note = leave_note(&play(&tester, "3,6", "2"), "No way \"on\".\nNone!", "");
        edit(&mut tester, vec![note]);
        let notes = place.path().join(format!("{name}.zip"));
        tester.pack_notes(&notes).unwrap();
        notes
    });
    let edits = author.take_in(&[&sent[..], &sent[..1]].concat()).unwrap();
    edit(&mut author, edits);
    assert_eq!(problems(&author), ["playtest-note 2.par"; 2]);
    assert_eq!(author.problems()[0].message, "A playtester says: No way \"on\". None!");

    let close = author.close_note(&author.problems()[0]).unwrap();
    edit(&mut author, vec![close]);
    assert!(author.take_in(&sent).unwrap().is_empty());
    assert_eq!(problems(&author), ["playtest-note 2.par"]);
    edit(&mut author, vec![Edit::write(GameFolder::Notes.file("torn"), "format = 1\nnote = ")]);
    assert_eq!(problems(&author)[1], "playtest-note turnto/notes/torn.toml:2");
}

#[test]
fn a_shared_playthrough_never_replaces_another() {
    let (place, mut workspace) = (TempDir::new().unwrap(), book());
    edit(&mut workspace, vec![Edit::write(FILE, WRITTEN)]);
    let shared = [place.path().join("cliff.toml")];
    std::fs::write(&shared[0], WRITTEN.replace("[3]", "[2]")).unwrap();
    assert_eq!(workspace.take_in(&shared).unwrap()[0].file(), "turnto/playthroughs/cliff-2.toml");
}

#[test]
fn only_a_book_that_stays_in_its_folder_is_unpacked() {
    let place = TempDir::new().unwrap();
    let (path, packs) = (place.path().join("book.zip"), place.path().join("packs"));
    let unpacked = |names: &[&str]| {
        let mut zip = zip::ZipWriter::new(std::fs::File::create(&path).unwrap());
        for name in names {
            zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(b"Text").unwrap();
        }
        zip.finish().unwrap();
        unpack(&path, &packs)
    };
    for name in ["../2.par", "/2.par", "pictures\\..\\..\\2.par", "C:2.par"] {
        assert!(matches!(unpacked(&["1.par", name]), Err(PackError::BadName(..))), "{name}");
    }
    assert!(matches!(unpacked(&["letter.txt"]), Err(PackError::NoBook(_))));
    assert!(!packs.exists());
    let root = unpacked(&["mine/1.par", "mine/run.sh", "mine/.git/config"]).unwrap();
    assert_eq!(turnto::disk::list(&root).unwrap(), ["1.par"]);
    std::fs::write(&path, "no zip").unwrap();
    assert!(matches!(unpack(&path, &packs), Err(PackError::Unreadable(..))));
}

#[test]
fn the_command_line_replays_and_packs() {
    let (place, mut workspace) = (TempDir::new().unwrap(), book());
    let root = place.path().join("book");
    edit(&mut workspace, vec![Edit::write(FILE, WRITTEN)]);
    turnto::disk::create(&root, workspace.files()).unwrap();
    let ran = run(&place, "replay book");
    assert_eq!(
        (ran.status, &*ran.out),
        (0, "ok     cliff: 4 steps, won in scene 4\n1 passed, 0 failed\n")
    );

    std::fs::write(root.join("2.lnk"), "always\n1\nBack\n").unwrap();
    for name in ["cliff", &format!("book/{FILE}")] {
        let ran = run(&place, &format!("replay book {name} --format json"));
        assert_eq!((ran.status, &ran.json()["playthroughs"][0]["step"]), (1, &json!(4)));
    }
    assert_eq!(run(&place, "replay book other").status, 2);

    assert_eq!(run(&place, "pack book --to book/1.par").status, 2);
    assert_eq!(run(&place, "pack book --to out.zip").status, 0);
    let zip =
        zip::ZipArchive::new(std::fs::File::open(place.path().join("out.zip")).unwrap()).unwrap();
    assert!(zip.file_names().all(|name| !name.unwrap().ends_with(".lnk")));
    let unpacked = unpack(&place.path().join("out.zip"), &place.path().join("packs")).unwrap();
    assert_eq!(turnto::disk::list(&unpacked).unwrap(), turnto::disk::list(&root).unwrap());
}
