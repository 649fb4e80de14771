//! The playable page, and the WebAssembly in it against the native engine.

use std::io::Read;
use std::path::Path;
use std::sync::LazyLock;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::{Value, json};
use turnto::kind::Playing;
use turnto::kind::saved_games::GameFolder;
use turnto::web::{ENGINE, Player};
use turnto::workspace::Workspace;
use turnto::workspace::export::{Export, Format};
use wasmi::{Instance, Linker, Module, Store};

use super::{awkward, rendered, request, text};
use crate::random;
use crate::support::{OWN_PLAYER, edit, module, open, seeded, workspace};

fn gunzipped(bytes: &[u8]) -> Vec<u8> {
    let mut plain = Vec::new();
    flate2::read::GzDecoder::new(bytes).read_to_end(&mut plain).unwrap();
    plain
}

fn embedded(page: &str, id: &str) -> Vec<u8> {
    let (_, rest) =
        page.split_once(&format!("<script id=\"{id}\" type=\"application/gzip\">")).unwrap();
    STANDARD.decode(rest.split_once('<').unwrap().0).unwrap()
}

fn cargo(page: &str) -> Value {
    serde_json::from_slice(&gunzipped(&embedded(page, "module"))).unwrap()
}

/// The committed file, in an interpreter.
struct Browser(Store<()>, Instance);

impl Browser {
    fn new() -> Self {
        static CODE: LazyLock<Module> =
            LazyLock::new(|| Module::new(&wasmi::Engine::default(), gunzipped(ENGINE)).unwrap());
        let mut store = Store::new(CODE.engine(), ());
        // With nothing to import, it can reach nothing outside itself.
        let instance = Linker::new(CODE.engine()).instantiate_and_start(&mut store, &CODE).unwrap();
        Self(store, instance)
    }

    fn answer(&mut self, request: &[u8]) -> String {
        let Self(store, instance) = self;
        let memory = instance.get_memory(&*store, "memory").unwrap();
        let reserve = instance.get_typed_func::<u32, u32>(&*store, "reserve").unwrap();
        let start = reserve.call(&mut *store, request.len() as u32).unwrap();
        memory.write(&mut *store, start as usize, request).unwrap();
        let [length, start] = ["answer", "reply"].map(|name| {
            instance
                .get_typed_func::<(), u32>(&*store, name)
                .unwrap()
                .call(&mut *store, ())
                .unwrap() as usize
        });
        String::from_utf8(memory.data(&*store)[start..][..length].to_vec()).unwrap()
    }
}

/// Both engines, which must always agree.
struct Page(Player, Browser);

impl Page {
    fn of(workspace: &Workspace) -> Self {
        Self::read(&text(workspace, Format::Playable))
    }

    fn read(page: &str) -> Self {
        let mut both = Self(Player::default(), Browser::new());
        assert_eq!(both.ask(json!({"open": {"cargo": cargo(page), "scores": ""}})), true);
        both
    }

    fn ask(&mut self, request: Value) -> Value {
        let request = request.to_string();
        let (native, built) =
            (self.0.answer(request.as_bytes()), self.1.answer(request.as_bytes()));
        assert!(
            native == built,
            "The player is stale: run .ci/build-player.\n{request:.200}\n{native}\n{built}"
        );
        serde_json::from_str(&native).unwrap()
    }

    fn begin(&mut self, saved: &Value) -> Value {
        self.ask(json!({"begin": {"saved": saved.as_str().unwrap_or(""), "seed": 1}}))
    }

    fn choose(&mut self, choice: usize) -> Value {
        self.ask(json!({"choose": {"choice": choice}}))
    }

    /// Plays at random, again and again, and then checks that the game survives a reload.
    fn wander(&mut self, moves: usize) {
        let (mut picks, mut view) = (Pcg64Mcg::seed_from_u64(7), self.begin(&Value::Null));
        for _ in 0..moves {
            let choices = view["choices"].as_array().unwrap().len();
            let request = match picks.random_range(0..20) {
                _ if choices == 0 => json!({"begin": {"saved": "", "seed": picks.random::<u32>()}}),
                0 => json!("step_back"),
                1 => json!("fight_on"),
                2..8 if !view["pace"].is_null() => json!("tick"),
                _ => json!({"choose": {"choice": picks.random_range(0..choices), "answer": "yes"}}),
            };
            view = self.ask(request);
        }
        let saved = self.ask(json!("save"));
        let again = self.begin(&saved);
        for part in ["place", "outcome", "choices", "sheet", "foes", "grid", "news"] {
            assert_eq!(again[part], view[part], "{part}");
        }
    }
}

fn lines(view: &Value) -> Vec<String> {
    let lines =
        view["steps"].as_array().unwrap().iter().flat_map(|step| step["lines"].as_array().unwrap());
    let words = |line: &Value| match line["runs"].as_array() {
        Some(runs) => Some(runs.iter().filter_map(|run| run[0].as_str()).collect()),
        None => line["text"].as_str().map(String::from),
    };
    lines.filter_map(words).collect()
}

#[test]
fn the_built_player_plays_every_sample_as_the_native_engine_does() {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("sample-modules");
    let mut kinds = std::collections::BTreeSet::new();
    for sample in samples.read_dir().unwrap() {
        let sample = open(&sample.unwrap().path());
        kinds.insert(sample.kind().name);
        Page::of(&sample).wander(300);
    }
    assert_eq!(kinds.len(), turnto::catalogue::KINDS.len());
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { max_shrink_iters: 0, ..seeded(24) })]

    #[test]
    fn the_built_player_applies_every_rule_as_the_native_engine_does(files in prop_oneof![3 => random::game(), 1 => random::module()]) {
        let files: Vec<_> = files.iter().map(|(name, text)| (&**name, &**text)).collect();
        Page::of(&workspace(&files)).wander(60);
    }
}

#[test]
fn the_page_is_small_and_keeps_text_as_text() {
    let page = text(&awkward(), Format::Playable);
    assert_eq!(embedded(&page, "engine"), ENGINE);
    let hostile = "</script><img src=x onerror=alert(1)>{script}\"";
    let book = module(&[
        ("turnto.toml", &format!("title = '{hostile}'")),
        ("1.par", hostile),
        ("turnto/introduction.md", hostile),
    ]);
    let page = text(&book, Format::Playable);
    assert!(page.len() < 1_500_000, "{}", page.len());
    assert!(!page.contains("<img src=x") && page.matches("</script>").count() == 3);
    assert!(lines(&Page::read(&page).begin(&Value::Null)).contains(&hostile.into()));
    let engine = String::from_utf8_lossy(&gunzipped(ENGINE)).into_owned();
    assert!(!engine.contains("/.cargo/") && !engine.contains("/.rustup/"));
}

#[test]
fn notes_comments_and_answers_are_left_out_and_the_puzzle_still_works() {
    let book = module(&[
        ("turnto.toml", "title = \"No #1\" # a whisper\n"),
        ("turnto/scenes.toml", "format = 1\n[scene.1]\nnotes = \"a whisper\"\n"),
        ("1.lnk", "not item Rope & answer Open Sesame\n2\nSpeak\n"),
    ]);
    let page = text(&book, Format::Playable);
    let all = (cargo(&page).to_string() + &page).to_lowercase();
    assert!(!all.contains("a whisper") && !all.contains("open sesame") && all.contains("no #1"));
    let mut game = Page::read(&page);
    game.begin(&Value::Null);
    let sealed = cargo(&page)["files"]["1.lnk"]
        .as_str()
        .unwrap()
        .lines()
        .next()
        .unwrap()
        .rsplit(' ')
        .next()
        .unwrap()
        .to_owned();
    for (answer, place) in [("open barley", "1"), (&sealed, "1"), (" OPEN  sesame", "2")] {
        assert_eq!(game.ask(json!({"choose": {"choice": 0, "answer": answer}}))["place"], place);
    }
}

#[test]
fn prose_comes_as_styled_paragraphs() {
    let wrapped =
        "The road runs on and on between the hedges, as it always has, and\nyou follow it.";
    let book = module(&[
        ("turnto.toml", "markup = \"markdown\""),
        ("1.par", &format!("## Dawn\n{wrapped}\n\n> *One*\n> two\n")),
    ]);
    let view = Page::of(&book).begin(&Value::Null);
    assert_eq!(lines(&view)[3..], ["Dawn", &wrapped.replace('\n', " "), "One\ntwo"]);
    let verse = view["steps"][0]["lines"].as_array().unwrap().last().unwrap();
    assert_eq!(
        (&verse["manner"], &verse["runs"][0]),
        (&json!("verse"), &json!(["One", ["italic"]]))
    );
}

#[test]
fn a_french_book_is_played_in_french_and_its_note_loads_in_the_editor() {
    let mut book = module(&[
        ("turnto.toml", "language = \"fr\""),
        ("player.dat", OWN_PLAYER),
        ("items.dat", "Corde\n"),
        ("1.lnk", "buy Corde for 2\nroll\n2 2 2 3 3 3\nSauter\n"),
    ]);
    let page = text(&book, Format::Playable);
    assert!(page.contains("<html lang=\"fr\">") && page.contains(">Marque-pages<"));
    let mut game = Page::read(&page);
    assert_eq!(game.begin(&Value::Null)["choices"][0]["list"], "À vendre");
    assert_eq!(lines(&game.choose(0)), ["Or\u{A0}: 10 → 8", "Vous obtenez\u{A0}: Corde."]);
    let place = game.choose(0)["place"].clone();

    let note = game.ask(json!({"note": {"text": "Trop court.", "by": ""}}));
    let bundle = game.ask(json!({"bundle": {"note-1": note}}));
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("notes.toml");
    std::fs::write(&file, bundle.as_str().unwrap()).unwrap();
    let edits = book.take_in(&[file]).unwrap();
    edit(&mut book, edits);
    let note = book.saved(GameFolder::Notes).next().unwrap().game.as_ref().unwrap();
    let (session, divergence) = note.rerun(&book.model().rules());
    assert_eq!((&*note.note, divergence), ("Trop court.", None));
    assert_eq!((json!(session.frame().place), session.frame().sheet.gold), (place, 8));
}

#[test]
fn a_game_saved_under_another_version_carries_on_or_says_why_not() {
    let base = [
        ("items.dat", "Rope\n"),
        ("1.lnk", "always\n2\nOn\n"),
        ("2.evt", "find Rope\n"),
        ("2.lnk", "always\n3\nOn\n"),
        ("3.lnk", "always\n4\nOn\n"),
    ];
    let mut old = Page::of(&module(&base));
    old.begin(&Value::Null);
    (0..2).for_each(|_| _ = old.choose(0));
    let saved = old.ask(json!("save"));
    let resumed = |changes: &[(&str, &str)], saved: &Value| {
        let view = Page::of(&module(&[&base, changes].concat())).begin(saved);
        json!([view["news"], view["place"], view["sheet"]["items"]])
    };
    assert_eq!(resumed(&[], &saved), json!([null, "3", "Rope"]));
    assert_eq!(resumed(&[("3.par", "Reworded")], &saved), json!(["replayed", "3", "Rope"]));
    assert_eq!(resumed(&[("1.lnk", "always\n4\nOn\n")], &saved), json!(["carried", "3", "Rope"]));
    let gone = [
        ("2.lnk", "always\n4\nOn\n"),
        ("3.par", crate::support::ABSENT),
        ("3.lnk", crate::support::ABSENT),
    ];
    assert_eq!(resumed(&gone, &saved), json!(["lost", "2", "Rope"]));
    assert_eq!(resumed(&[], &json!("{\"format\": 9")), json!(["unreadable", "1", ""]));
}

#[test]
fn the_author_can_forbid_stepping_back() {
    let playing = Playing { may_step_back: false, has_notes: false };
    let (page, _) = rendered(
        &module(&[("1.lnk", "always\n2\nOn\n")]),
        &Export { playing, ..request(Format::Playable) },
    );
    let mut game = Page::read(&String::from_utf8(page).unwrap());
    game.begin(&Value::Null);
    assert_eq!(game.choose(0)["can_step_back"], false);
    assert_eq!(game.ask(json!("step_back")), Value::Null);
}
