//! One map is a module, and a folder of them a library.

use std::fs;

use turnto::disk::{DiskError, Hint, SaveOptions};
use turnto::text::Edit;
use turnto::workspace::{Located, folder_name, locate};

use super::*;
use crate::cli::run;
use crate::disk::{folder, put, tree};
use crate::support::edit;

fn located(path: &Path) -> String {
    match locate(path).unwrap() {
        Located::Module { root, kind, file } => {
            format!("{} {} {file:?}", kind.name, folder_name(&root))
        }
        Located::Library(all) => {
            all.iter().map(|root| folder_name(root)).collect::<Vec<_>>().join(" ")
        }
    }
}

#[test]
fn a_path_leads_to_one_map_or_to_a_choice() {
    let place = folder(&[
        ("many/Q10.MAP", ""),
        ("many/q9.map", ""),
        ("many/q9.map.turnto/review.toml", ""),
        ("many/README.TXT", ""),
        ("one/Q1.MAP", ""),
        ("book/1.par", ""),
        ("book/Q2.MAP", ""),
        ("Q3.MAP", ""),
    ]);
    for (path, expected) in [
        ("many", "q9.map Q10.MAP"),
        ("many/README.TXT", "q9.map Q10.MAP"),
        ("many/Q10.MAP", "quest Q10.MAP None"),
        ("many/q9.map.turnto/review.toml", "quest q9.map Some(\"turnto/review.toml\")"),
        ("one", "quest Q1.MAP None"),
        ("book", "gamebook book None"),
        ("book/Q2.MAP", "quest Q2.MAP None"),
        ("", "book many one Q3.MAP"),
    ] {
        assert_eq!(located(&place.path().join(path)), expected, "{path}");
    }
}

#[test]
fn each_map_keeps_its_editor_s_files_apart() {
    let place = folder(&[("A.MAP", BLANK), ("B.MAP", BLANK)]);
    let open = |name| Workspace::open(&place.path().join(name), &KIND).unwrap();
    let (mut a, mut b) = (open("A.MAP"), open("B.MAP"));
    let own = ["turnto.layout", "turnto/notes/x.toml"];
    edit(&mut a, own.map(|name| Edit::write(name, "format 1\n")).into());
    a.save(SaveOptions::default()).unwrap();
    let stored = tree(place.path());
    assert!(own.iter().all(|name| stored.contains_key(&format!("A.MAP.{name}"))));
    assert_eq!(
        (a.reload(&Hint::Everything).unwrap(), b.reload(&Hint::Everything).unwrap()),
        (0, 0)
    );
    assert_eq!(
        (open("A.MAP").files().iter().count(), open("B.MAP").files().iter().count()),
        (3, 1)
    );

    fs::remove_file(place.path().join("A.MAP.turnto.layout")).unwrap();
    assert_eq!(a.reload(&Hint::Everything).unwrap(), 1);
    a.save_elsewhere(&place.path().join("copy")).unwrap();
    assert!(a.root().ends_with("copy/A.MAP"));
    assert!(place.path().join("copy/A.MAP.turnto/notes/x.toml").is_file());
}

#[test]
fn a_change_on_disk_is_seen_and_never_overwritten() {
    let place = folder(&[(FILE, BLANK), ("OTHER.MAP", BLANK)]);
    let mut workspace = Workspace::open(&place.path().join(FILE), &KIND).unwrap();
    let (wake, wakes) = std::sync::mpsc::channel();
    let watcher = workspace.site().watch(move || _ = wake.send(()));
    put(place.path(), "OTHER.MAP", "");
    put(place.path(), FILE, furnished());
    wakes.recv_timeout(std::time::Duration::from_secs(30)).unwrap();
    let hint = watcher.take().unwrap();
    assert_eq!(hint, crate::disk::hint(&[FILE]));
    workspace.reload(&hint).unwrap();
    assert_eq!(rows(world(&workspace)), CORRIDOR);

    edit(&mut workspace, vec![Edit::write(FILE, "mine")]);
    put(place.path(), FILE, "theirs");
    assert!(matches!(workspace.save(SaveOptions::default()), Err(DiskError::Changed(_))));
    assert_eq!(workspace.files().conflicts()[0].name, FILE);
}

#[test]
fn saving_keeps_code_page_437_and_every_other_byte() {
    let dos = |text: &str| {
        let text = text.replace("Draw above.", "~").replace('\n', "\r\n") + "\x1A";
        text.bytes().map(|byte| if byte == b'~' { 0xB0 } else { byte }).collect::<Vec<_>>()
    };
    let place = folder(&[]);
    put(place.path(), FILE, dos(BLANK));
    let mut workspace = Workspace::open(&place.path().join(FILE), &KIND).unwrap();
    assert!(workspace.files().text(FILE).contains('░'));
    let edits = workspace.problems()[0].fixes[0].edits.clone();
    edit(&mut workspace, edits);
    workspace.save(SaveOptions::default()).unwrap();
    let drawn = rows(world(&workspace)).replace('/', "\n");
    assert_eq!(fs::read(place.path().join(FILE)).unwrap(), dos(&format!("{drawn}\n{BLANK}")));
}

#[test]
fn the_commands_work_on_a_map() {
    let place = folder(&[("lib/A.MAP", BLANK), ("lib/B.MAP", &furnished())]);
    assert_eq!(run(&place, "new cave --kind quest").status, 0);
    assert!(fs::read(place.path().join("cave/QUEST1.MAP")).unwrap().ends_with(b"End\r\n"));
    for (arguments, status) in [
        ("check cave --deny-warnings", 0),
        ("check lib/A.MAP", 1),
        ("check lib/B.MAP", 0),
        ("check lib", 2),
        ("links cave", 0),
        ("play cave --seed 1 --choices 1,2", 0),
        ("playtest lib/A.MAP --runs 3", 0),
        ("playtest lib/B.MAP --runs 3", 0),
    ] {
        assert_eq!(run(&place, arguments).status, status, "{arguments}");
    }
}
