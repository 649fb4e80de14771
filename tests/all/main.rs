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
mod encodings;
mod export;
mod follow;
mod formats;
mod hostile;
mod import;
mod ladder;
mod large_books;
mod layers;
mod leftovers;
mod manuscript;
#[cfg(feature = "gui")]
mod map;
mod markup;
mod maze;
mod naive;
mod nothing_lost;
mod playthroughs;
mod properties;
mod quest;
mod random;
mod refactor;
mod released;
mod rules_classic;
mod rules_extended;
mod rules_fights;
mod rules_printed;
mod salt_road;
mod samples;
mod search;
mod session;
mod solver;
mod spelling;
mod support;
#[cfg(unix)]
mod symlinks;
mod tabletop;
mod tangle;
mod text;
#[cfg(feature = "gui")]
mod window;
mod workspace;
