//! Saves that are killed or fail at each step, and the journals that they leave.

use std::cell::{Cell, RefCell};
use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use tempfile::TempDir;
use turnto::disk::{self, DiskError, SaveOptions};
use turnto::text::Edit;

use crate::disk::{Tree, claims, edited, folder, hint, put, save, tree, tree_of};
use crate::text::delete;

const FINISH: &str = ".turnto-save.finish";
const OLD: &[(&str, &str)] =
    &[("1.par", "One"), ("2.par", "Two"), ("3.par", "Three"), ("Cave.par", "Dark")];
const NEW: &[(&str, &str)] = &[
    ("1.par", "Un"),
    ("2.par", "Deux"),
    ("4.par", "Quatre"),
    ("cave.par", "Dark"),
    ("turnto/", ""),
    ("turnto/games/", ""),
    ("turnto/games/a.par", "A"),
];

struct Run {
    module: TempDir,
    outcome: Result<(), DiskError>,
    /// What a kill would have left before each step.
    moments: Vec<Tree>,
}

/// Saves the old module as the new one, with the disk full at the chosen steps.
fn run(fails: impl Fn(usize) -> bool) -> Run {
    let module = folder(OLD);
    let root = module.path();
    let writes =
        NEW.iter().filter(|(name, _)| claims(name)).map(|&(name, text)| Edit::write(name, text));
    let files =
        edited(root, [delete("3.par"), delete("Cave.par")].into_iter().chain(writes).collect());
    let moments = RefCell::new(Vec::new());
    let hook = || {
        let mut moments = moments.borrow_mut();
        moments.push(tree(root));
        if fails(moments.len() - 1) { Err(ErrorKind::StorageFull.into()) } else { Ok(()) }
    };
    let outcome = disk::save_in_steps(root, &files.unsaved(), SaveOptions::default(), &hook);
    Run { module, outcome, moments: moments.into_inner() }
}

fn rebuild(moment: &Tree) -> TempDir {
    let module = folder(&[]);
    for (name, text) in moment {
        if name.ends_with('/') {
            fs::create_dir_all(module.path().join(name)).unwrap();
        } else {
            put(module.path(), name, text);
        }
    }
    module
}

fn after_loading(root: &Path) -> Tree {
    let before = tree(root);
    let loaded = disk::load(root, claims).unwrap();
    let after = tree(root);
    assert_eq!(loaded.unreadable, []);
    assert_eq!(loaded.finished_save, before != after);
    assert!(loaded.files.iter().all(|(name, file)| file.text() == after[name]));
    after
}

fn just_committed() -> Tree {
    run(|_| false).moments.into_iter().find(|moment| moment.contains_key(FINISH)).unwrap()
}

#[test]
fn a_save_killed_at_any_step_is_all_old_and_then_all_new() {
    let Run { module, outcome, moments } = run(|_| false);
    outcome.unwrap();
    assert_eq!(tree(module.path()), tree_of(NEW));
    let mut seen: Vec<_> =
        moments.iter().map(|moment| after_loading(rebuild(moment).path())).collect();
    seen.dedup();
    assert_eq!(seen, [tree_of(OLD), tree_of(NEW)]);
}

#[test]
fn a_save_that_fails_at_any_step_leaves_the_old_files_and_no_litter() {
    let mut failures = 0;
    for step in 0..run(|_| false).moments.len() {
        let Run { module, outcome, .. } = run(|now| now == step);
        if let Err(error) = outcome {
            assert!(matches!(error, DiskError::Full { .. }), "{error}");
            assert_eq!(tree(module.path()), tree_of(OLD), "step {step}");
            failures += 1;
        } else {
            assert_eq!(after_loading(module.path()), tree_of(NEW), "step {step}");
        }
    }
    assert!(failures > NEW.len());
}

#[test]
fn a_disk_that_never_works_again_leaves_all_or_nothing() {
    for step in 0..run(|_| false).moments.len() {
        let Run { module, outcome, .. } = run(|now| now >= step);
        let found = after_loading(module.path());
        assert!(
            found == tree_of(NEW) || (outcome.is_err() && found == tree_of(OLD)),
            "step {step}"
        );
    }
}

#[test]
fn a_save_killed_while_rolling_back_is_all_old() {
    let moments = run(|_| false).moments;
    let last_swap = moments.iter().rposition(|moment| moment.contains_key(FINISH)).unwrap() - 1;
    let Run { outcome, moments, .. } = run(|now| now == last_swap);
    assert!(outcome.is_err());
    for moment in &moments[last_swap + 2..] {
        assert_eq!(after_loading(rebuild(moment).path()), tree_of(OLD));
    }
}

#[test]
fn rescanning_and_saving_finish_an_interrupted_save_too() {
    let files = edited(folder(OLD).path(), vec![Edit::write("9.par", "Nine")]);
    let module = rebuild(&just_committed());
    let found = disk::rescan(module.path(), claims, &files, &hint(&["1.par"])).unwrap();
    assert_eq!(found.contents.len(), 7);

    let module = rebuild(&just_committed());
    save(module.path(), &files).unwrap();
    assert_eq!(tree(module.path()), tree_of(&[NEW, &[("9.par", "Nine")]].concat()));
}

#[test]
fn files_edited_after_the_interruption_are_kept() {
    let module = rebuild(&just_committed());
    put(module.path(), "1.par", "Later");
    put(module.path(), "3.par", "Later");
    let kept = [("1.par", "Later"), ("1.par.recovered", "Un"), ("3.par", "Later")];
    assert_eq!(after_loading(module.path()), tree_of(&[NEW, &kept].concat()));
}

#[test]
fn a_file_edited_while_the_save_is_staged_stops_it() {
    let module = folder(OLD);
    let root = module.path();
    let files = edited(root, vec![Edit::write("1.par", "Un"), Edit::write("2.par", "Deux")]);
    let first = Cell::new(true);
    let hook = || -> io::Result<()> {
        if first.replace(false) { fs::write(root.join("2.par"), "Theirs") } else { Ok(()) }
    };
    let outcome = disk::save_in_steps(root, &files.unsaved(), SaveOptions::default(), &hook);
    assert!(matches!(outcome, Err(DiskError::Changed(_))));
    assert_eq!(tree(root), tree_of(&[OLD, &[("2.par", "Theirs")]].concat()));
}

#[test]
fn a_journal_that_cannot_be_trusted_is_reported_and_not_replayed() {
    let journal = &just_committed()[FINISH];
    let place = folder(&[("3.par", "Three"), ("book/1.par", "One"), ("book/.git/3.par", "Three")]);
    let root = place.path().join("book");
    let naming = |name: &str| journal.replace("\"3.par\"", &serde_json::to_string(name).unwrap());
    for (journal, reason) in [
        (naming("../3.par"), "outside the module"),
        (naming(".git/3.par"), "outside the module"),
        (naming(place.path().join("3.par").to_str().unwrap()), "outside the module"),
        (r#"{"version":2}"#.into(), "another version"),
        (journal[..20].into(), "damaged"),
    ] {
        put(&root, FINISH, journal);
        let before = tree(place.path());
        let loaded = disk::load(&root, claims).unwrap();
        assert_eq!(loaded.files.text("1.par"), "One");
        assert_eq!(loaded.unreadable[0].file, FINISH);
        assert!(loaded.unreadable[0].reason.contains(reason), "{:?}", loaded.unreadable);
        let files = edited(&root, vec![Edit::write("1.par", "Un")]);
        assert!(matches!(save(&root, &files), Err(DiskError::Journal { .. })));
        assert_eq!(tree(place.path()), before);
    }
}

#[cfg(unix)]
#[test]
fn a_journal_does_not_reach_out_of_the_module_through_a_link() {
    let (module, elsewhere) = (folder(&[]), folder(&[("3.par", "Three")]));
    fs::create_dir(elsewhere.path().join("games")).unwrap();
    let before = tree(elsewhere.path());
    std::os::unix::fs::symlink(elsewhere.path(), module.path().join("turnto")).unwrap();
    put(module.path(), FINISH, just_committed()[FINISH].replace("\"3.par\"", "\"turnto/3.par\""));
    assert!(disk::load(module.path(), claims).unwrap().finished_save);
    assert_eq!(tree(elsewhere.path()), before);
}
