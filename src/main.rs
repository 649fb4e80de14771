// Windows gives a program a console or never does, so its packages hold a build of each sort.
#![cfg_attr(windowed, windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    turnto::run()
}
