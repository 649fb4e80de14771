//! Work on a whole book, beside the programs that do the like.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use turnto::disk;
use turnto::files::{Query, Search};
use turnto::gamebook::KIND;
use turnto::gamebook::refactor::{Numbering, Sort, Thing, rename_thing, renumber};
use turnto::graph::layered;
use turnto::workspace::Workspace;

use crate::book;
use crate::timing::{Times, median, report};

/// So many names fit on any system's command line.
const NAMES_AT_ONCE: usize = 2000;

fn open(scenes: usize) -> Workspace {
    Workspace::open(&book::folder(scenes), &KIND).unwrap()
}

/// A running process's, in MiB. Only Linux tells it.
pub fn peak_memory(process: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kib = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kib.parse::<u64>().ok()? / 1024)
}

fn memory_of(command: &mut Command) -> String {
    let (mut child, mut peak) = (command.spawn().unwrap(), None);
    while child.try_wait().unwrap().is_none() {
        peak = peak.max(peak_memory(child.id()));
        std::thread::sleep(Duration::from_millis(1));
    }
    peak.map(|mib| format!(", {mib} MiB")).unwrap_or_default()
}

fn cat(root: &Path, names: &[String]) -> std::io::Result<()> {
    names.chunks(NAMES_AT_ONCE).try_for_each(|names| {
        Command::new("cat").current_dir(root).args(names).stdout(Stdio::null()).status().map(drop)
    })
}

pub fn check() {
    for scenes in [3_000, 30_000] {
        let root = book::folder(scenes);
        let mut check = Command::new(env!("CARGO_BIN_EXE_turnto"));
        check.arg("check").arg(&root).stdout(Stdio::null());
        let (time, status) = median(|| check.status().unwrap());
        assert!(status.success(), "the generated book has errors");
        report(
            format!("turnto check, {scenes} scenes"),
            format!("{time:.2?}{}", memory_of(&mut check)),
        );
        let names = disk::list(&root).unwrap();
        if let (time, Ok(())) = median(|| cat(&root, &names)) {
            report(format!("cat, {} files", names.len()), format!("{time:.2?}"));
        }
    }
}

pub fn layout() {
    for scenes in [290, 3_000, 30_000] {
        let outline = open(scenes).model().outline().clone();
        let (time, _) = median(|| layered(&outline.graph, outline.start));
        report(format!("{scenes} scenes"), format!("{time:.1?}"));
        if scenes > 3_000 {
            continue;
        }
        let edges: String =
            outline.graph.edges().map(|(from, to)| format!("{from} -> {to}\n")).collect();
        let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("book.dot");
        std::fs::write(&file, format!("digraph {{\nnode [shape=box]\n{edges}}}")).unwrap();
        let (mut dot, mut times) = (Command::new("dot"), Times::default());
        dot.arg("-Tplain").arg(&file).stdout(Stdio::null());
        if times.measure(|| dot.status()).is_ok_and(|status| status.success()) {
            report(format!("dot, {scenes} scenes, once"), format!("{:.1?}", times.percentile(50)));
        }
    }
}

pub fn rework() {
    let module = open(30_000);
    let (book, files) = (module.book().unwrap(), module.files());
    let show =
        |what: &str, time: Duration| report(format!("{what}, 30000 scenes"), format!("{time:.1?}"));
    for text in ["torch flickers", "e"] {
        let search = Search::new(&Query { text: text.into(), ..Query::default() }).unwrap();
        let (time, found) = median(|| search.replacements(files, |_| true, "").unwrap());
        show(&format!("find {} matches", found.len()), time);
    }
    let scene = Thing::new(Sort::Scene, "290");
    show("plan a rename", median(|| rename_thing(book, files, &scene, "Cave").unwrap()).0);
    let folder = tempfile::tempdir().unwrap();
    show("pack", median(|| module.pack(&folder.path().join("book.zip")).unwrap()).0);
    let numbering = Numbering { shuffle: Some(1), keep: Default::default() };
    show("plan a shuffle", median(|| renumber(book, files, &numbering).unwrap()).0);
}
