//! Every integration test, in one binary so that it is linked once.

mod analysis;
mod cases;
mod check;
mod cli;
mod crawl;
mod disk;
mod disk_interrupted;
mod disk_stash;
mod disk_watch;
mod edits;
mod export;
mod formats;
mod hostile;
mod import;
mod ladder;
mod manuscript;
#[cfg(feature = "gui")]
mod map;
mod maze;
mod naive;
mod playthroughs;
mod properties;
mod quest;
mod random;
mod refactor;
mod released;
mod rules_classic;
mod rules_extended;
mod rules_fights;
mod salt_road;
mod samples;
mod search;
mod session;
mod solver;
mod spelling;
mod support;
mod tabletop;
mod text;
#[cfg(feature = "gui")]
mod window;
mod workspace;
