//! Every integration test, in one binary so that it is linked once.

mod disk;
mod disk_interrupted;
mod disk_stash;
mod disk_watch;
mod edits;
mod text;
#[cfg(feature = "gui")]
mod window;
