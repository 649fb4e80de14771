//! No version of a file vanishes unless someone chose that, whatever happens in between.

use std::collections::BTreeSet;
use std::fs;

use proptest::prelude::*;
use proptest::sample::select;
use turnto::disk::{Hint, SaveOptions, Stash, abandoned};
use turnto::text::Edit;

use crate::disk::{folder, put};
use crate::support::{edit, open, seeded};

const FILES: [&str; 2] = ["1.par", "2.par"];

#[derive(Clone, Copy, Debug)]
enum Step {
    Type,
    EditOutside,
    /// The watcher's news arrives, which may be late.
    Notice,
    Save,
    Crash,
    /// The folder is renamed while the editor is down.
    CrashAndMove,
    KeepMine,
    TakeTheirs,
}

fn any_step() -> impl Strategy<Value = (Step, &'static str)> {
    use Step::*;
    let steps = &[
        Type,
        Type,
        Type,
        EditOutside,
        EditOutside,
        Notice,
        Notice,
        Save,
        Save,
        Crash,
        Crash,
        CrashAndMove,
        KeepMine,
        TakeTheirs,
    ];
    (select(&steps[..]), select(&[FILES[0], FILES[0], FILES[1]][..]))
}

fn words(text: &str) -> BTreeSet<String> {
    text.split_whitespace().map(String::from).collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    /// Each edit adds a word of its own, so a word that is gone is a version that is gone.
    #[test]
    fn no_version_vanishes_unasked(steps in proptest::collection::vec(any_step(), 4..24)) {
        let store = folder(&[]);
        let place = folder(&[("book/1.par", "One"), ("book/2.par", "Two"), ("book/3.par", "Three"), ("book/player.dat", "1 0")]);
        let mut root = place.path().join("book");
        let (mut module, mut stash) = (open(&root), Stash::new(store.path(), &root));
        let mut owed = BTreeSet::new();
        for (number, (step, file)) in steps.into_iter().enumerate() {
            let word = format!("w{number}");
            match step {
                Step::Type => {
                    let text = format!("{} {word}", module.files().text(file));
                    edit(&mut module, vec![Edit::write(file, text)]);
                    owed.insert(word);
                }
                Step::EditOutside => {
                    put(&root, file, format!("{} {word}", fs::read_to_string(root.join(file)).unwrap()));
                    owed.insert(word);
                }
                Step::Notice => _ = module.reload(&Hint::Everything).unwrap(),
                Step::Save => _ = module.save(SaveOptions::default()),
                Step::Crash | Step::CrashAndMove => {
                    stash.keep(module.files());
                    drop(stash);
                    if matches!(step, Step::CrashAndMove) {
                        let old = std::mem::replace(&mut root, place.path().join(word));
                        fs::rename(old, &root).unwrap();
                    }
                    (module, stash) = (open(&root), Stash::new(store.path(), &root));
                    for found in abandoned(store.path()).into_iter().filter(|found| found.is_of(&root)) {
                        module.recover(found.edits.clone());
                        found.discard();
                    }
                }
                Step::KeepMine | Step::TakeTheirs => {
                    let keeps_mine = matches!(step, Step::KeepMine);
                    for conflict in module.files().conflicts().into_iter().filter(|own| own.name == file) {
                        let [mine, theirs] = [conflict.in_memory, conflict.on_disk].map(|own| words(own.unwrap().text()));
                        let (kept, dropped) = if keeps_mine { (mine, theirs) } else { (theirs, mine) };
                        owed.retain(|word| kept.contains(word) || !dropped.contains(word));
                        module.resolve(file, keeps_mine);
                    }
                }
            }
            let texts = FILES.map(|file| fs::read_to_string(root.join(file)).unwrap() + " " + module.files().text(file));
            let lost: Vec<_> = owed.difference(&words(&texts.join(" "))).cloned().collect();
            prop_assert!(lost.is_empty(), "step {number} lost {lost:?}");
        }
    }
}

/// Runs the program with some of the system's functions replaced by this C.
#[cfg(target_os = "linux")]
fn run_with(place: &tempfile::TempDir, functions: &str, arguments: &str) -> Option<i32> {
    use std::process::Command;
    let tools = folder(&[("own.c", functions)]);
    let compiled = Command::new("cc")
        .args(["-shared", "-fPIC", "-o", "own.so", "own.c"])
        .current_dir(&tools)
        .status();
    assert!(compiled.unwrap().success());
    let mut program = Command::new(env!("CARGO_BIN_EXE_turnto"));
    program
        .args(arguments.split(' '))
        .current_dir(place)
        .env("LD_PRELOAD", tools.path().join("own.so"));
    program.output().unwrap().status.code()
}

#[cfg(target_os = "linux")]
#[test]
fn saving_works_where_the_file_system_cannot_sync() {
    let refusing = "#include <errno.h>\nint fsync(int file) { errno = ENOTSUP; return -1; }";
    let place = folder(&[]);
    for command in ["new book", "renumber book --shuffle --seed 1", "export book --to out.txt"] {
        assert_eq!(run_with(&place, refusing, command), Some(0), "{command}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_killed_import_can_be_run_again_or_added_to() {
    for (renames, flag) in [(0, ""), (3, ""), (0, " --add"), (3, " --add")] {
        let dying = format!(
            "#include <fcntl.h>\n#include <signal.h>\n#include <stdio.h>\nstatic int done;\n\
            int rename(const char *a, const char *b) {{ if (done++ == {renames}) raise(SIGKILL); return renameat(AT_FDCWD, a, AT_FDCWD, b); }}"
        );
        let place = folder(&[("book.txt", "1\nTurn to 2.\n\n2\nYou have won.\n")]);
        assert_eq!(run_with(&place, &dying, "import book.txt --into book"), None);
        let ran = crate::cli::run(&place, &format!("import book.txt --into book{flag}"));
        assert_eq!(ran.status, 0, "{}", ran.err);
        assert_eq!(open(&place.path().join("book")).files().text("2.par"), "You have won.\n");
    }
}
