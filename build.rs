//! The samples are built into the program, so a change to them must rebuild it.

fn main() {
    println!("cargo::rerun-if-changed=sample-modules");
}
