//! The figures in `docs/speed.md`. `cargo bench -- NAME…` runs only the groups named.

mod book;
mod commands;
mod playing;
#[path = "../../tests/all/tangle.rs"]
mod tangle;
mod timing;
#[cfg(feature = "gui")]
mod window;

const GROUPS: &[(&str, fn())] = &[
    ("solve", playing::solve),
    ("tangle", playing::tangle),
    ("playtest", playing::playtest),
    ("check", commands::check),
    ("layout", commands::layout),
    ("rework", commands::rework),
    #[cfg(feature = "gui")]
    ("frames", window::frames),
    #[cfg(feature = "gui")]
    ("typing", window::typing),
    #[cfg(feature = "gui")]
    ("open", window::open),
    #[cfg(feature = "gui")]
    ("waits", window::waits),
    #[cfg(feature = "gui")]
    ("ladder", window::ladder),
];

fn main() {
    let names: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, run) in GROUPS {
        if names.is_empty() || names.iter().any(|wanted| wanted == name) {
            println!("{name}");
            run();
        }
    }
}
