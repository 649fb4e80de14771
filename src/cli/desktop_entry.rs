//! `turnto desktop-entry`: a freedesktop.org launcher for this copy of the program.

use std::io::ErrorKind;
use std::process::ExitCode;

use super::failure::Failure;
use super::output;
use crate::disk;
use crate::workspace::OpenError;

const ENTRY: &str = include_str!("../../packaging/turnto.desktop");
const ICON: &str = include_str!("../../icons/turnto.svg");

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Take it out of the menu again
    #[arg(long)]
    remove: bool,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let refuse = |reason: &str| Failure::Refused(reason.into());
    if !cfg!(all(unix, not(target_os = "macos"))) {
        return Err(refuse(
            "This system has no desktop entries. Make a shortcut to the program instead.",
        ));
    }
    let user = directories::BaseDirs::new()
        .ok_or_else(|| refuse("Your home folder is unknown. Set HOME, and try again."))?;
    let program = std::env::current_exe().ok();
    let program = program
        .as_ref()
        .and_then(|path| path.to_str())
        .filter(|path| !path.contains(char::is_control));
    let entry =
        ENTRY.replace("Exec=turnto", &format!("Exec={}", quoted(program.unwrap_or("turnto"))));
    for (name, text) in
        [("applications/turnto.desktop", &*entry), ("icons/hicolor/scalable/apps/turnto.svg", ICON)]
    {
        let path = user.data_dir().join(name);
        if !arguments.remove {
            disk::write_atomically(&path, text.as_bytes()).map_err(OpenError::from)?;
            output::print(&format!("Wrote {}\n", path.display()))?;
        } else if let Err(error) = std::fs::remove_file(&path)
            && error.kind() != ErrorKind::NotFound
        {
            return Err(refuse(&format!("{} cannot be removed: {error}.", path.display())));
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// An argument of `Exec` is escaped once as an argument, and again as a value.
fn quoted(path: &str) -> String {
    let escape = |c: char| match c {
        '\\' => r"\\\\".into(),
        '"' | '`' | '$' => format!(r"\\{c}"),
        '%' => "%%".into(),
        _ => c.to_string(),
    };
    format!("\"{}\"", path.chars().map(escape).collect::<String>())
}

#[test]
fn a_path_stays_one_argument() {
    assert_eq!(quoted(r#"/a b/$x"%\y"#), r#""/a b/\\$x\\"%%\\\\y""#);
}
