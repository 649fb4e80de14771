//! The layers of `src/`, as docs/architecture.md draws them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use regex::Regex;

/// Each may import only from the rows above its own.
const LAYERS: &[&[&str]] = &[
    &["text", "panics", "parallel"],
    &["problem", "graph"],
    &["files"],
    &["play", "disk"],
    &["kind"],
    &["gamebook", "games"],
    &["manuscript", "publish"],
    &["transcribe", "catalogue"],
    &["web"],
    &["workspace"],
    &["gui"],
    &["cli"],
];

type Module = Vec<String>;

/// Each module's code, without its comments and its tests.
fn sources() -> BTreeMap<Module, String> {
    fn walk(folder: &Path, module: &Module, all: &mut BTreeMap<Module, String>) {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let stem = path.file_stem().unwrap().to_str().unwrap();
            let own = [&module[..], &[stem.into()]].concat();
            if path.is_dir() {
                walk(&path, &own, all);
            } else if path.extension().is_some_and(|ending| ending == "rs") && stem != "main" {
                let text = std::fs::read_to_string(&path).unwrap();
                let lines = text.lines().take_while(|line| *line != "mod tests {");
                let code: Vec<_> = lines.filter(|line| !line.trim().starts_with("//")).collect();
                let is_parent = matches!(stem, "mod" | "lib");
                all.insert(if is_parent { module.clone() } else { own }, code.join("\n"));
            }
        }
    }
    let mut all = BTreeMap::new();
    walk(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &Module::new(), &mut all);
    all
}

/// Who imports from whom. A name that a module passes on counts as its child's.
fn imports() -> BTreeSet<(Module, Module)> {
    let sources = sources();
    let path = Regex::new(r"\b((?:crate|super)(?:::\w+)*)(?:::\{([^}]*)\})?").unwrap();
    let passed = Regex::new(r"(?m)^pub\S* use (\w+)::([^;]*);").unwrap();
    let words = |text: &str| -> Vec<String> {
        let parts = text.split(|c: char| !c.is_alphanumeric() && c != '_');
        parts.filter(|word| !word.is_empty()).map(String::from).collect()
    };
    let mut children = BTreeMap::new();
    for (module, code) in &sources {
        for found in passed.captures_iter(code) {
            children.extend(
                words(&found[2]).into_iter().map(|name| ((module, name), found[1].to_owned())),
            );
        }
    }
    let step = |mut module: Module, name: &String| {
        match &**name {
            "crate" => module.clear(),
            "super" => _ = module.pop(),
            _ => {
                let child = children.get(&(&module, name.clone())).unwrap_or(name).clone();
                module.push(child);
            }
        }
        module
    };
    let mut all = BTreeSet::new();
    for (module, code) in &sources {
        for found in path.captures_iter(code) {
            assert!(!found[1].contains("super::super"), "{module:?} should say crate::");
            let start = words(&found[1]).iter().fold(module.clone(), step);
            let names = words(found.get(2).map_or("self", |names| names.as_str()));
            for mut target in names.iter().map(|name| step(start.clone(), name)) {
                while !sources.contains_key(&target) {
                    target.pop();
                }
                all.insert((module.clone(), target));
            }
        }
    }
    all
}

#[test]
fn each_layer_imports_only_from_those_above_it() {
    let row = |module: &Module| {
        let found = LAYERS.iter().position(|row| row.contains(&&*module[0]));
        found.unwrap_or_else(|| panic!("{} is in no layer", module[0]))
    };
    let imports = imports();
    assert!(imports.len() > 1000, "the imports were not found");
    for (from, to) in imports.iter().filter(|(from, to)| !from.is_empty() && !to.is_empty()) {
        assert!(from[0] == to[0] || row(to) < row(from), "{from:?} imports {to:?}");
        let are_games = from[0] == "games" && to[0] == "games" && to.len() > 1;
        assert!(!are_games || from.get(1) == to.get(1), "{from:?} imports {to:?}");
    }
}

#[test]
fn imports_run_one_way_between_siblings_at_every_depth() {
    let mut edges = BTreeSet::new();
    for (from, to) in imports() {
        let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
        if shared < from.len().min(to.len()) {
            edges.insert((from[..=shared].join("::"), to[..=shared].join("::")));
        }
    }
    // What is left once no edge leads to a dead end, or comes from nowhere, is circles.
    loop {
        let (sources, targets): (BTreeSet<_>, BTreeSet<_>) = edges.iter().cloned().unzip();
        let before = edges.len();
        edges.retain(|(from, to)| sources.contains(to) && targets.contains(from));
        if edges.len() == before {
            break;
        }
    }
    assert!(edges.is_empty(), "these import each other in a circle: {edges:#?}");
}

#[test]
fn the_shared_parts_of_the_window_know_no_kind() {
    let is_shared = |module: &Module| match &module[..] {
        [gui, part, ..] => {
            gui == "gui" && !["gamebook", "games", "records", "fronts"].contains(&&**part)
        }
        _ => false,
    };
    for (from, to) in imports().into_iter().filter(|(from, _)| is_shared(from)) {
        let is_of_a_kind =
            to.iter().take(2).any(|part| ["gamebook", "games", "transcribe"].contains(&&**part));
        assert!(!is_of_a_kind, "{from:?} imports {to:?}");
    }
    for (module, code) in sources().iter().filter(|(module, _)| is_shared(module)) {
        assert!(
            !code.contains(".book()") && !code.contains("model_as"),
            "{module:?} asks for a kind"
        );
    }
}
