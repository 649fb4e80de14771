//! What a file's name tells, and which names every system can store.

/// A module's settings, unless its kind has a file of its own for them.
pub(crate) const SETTINGS: &str = "turnto.toml";
pub(crate) const LAYOUT: &str = "turnto.layout";
const OUR_FOLDER: &str = "turnto/";

const FORBIDDEN: &str = r#"<>:"/\|?*"#;
const DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"];
const LONGEST_NAME: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("it is empty")]
    Empty,
    #[error("it would lead out of the module's folder")]
    LeavesFolder,
    #[error("Windows cannot store a name with {0:?} in it")]
    Character(char),
    #[error("Windows keeps the name {0} for a device")]
    Device(String),
    #[error("Windows cannot store a name that ends with a dot or a space")]
    Ending,
    #[error("a name that starts with a dot makes a hidden file")]
    Hidden,
    #[error("it is longer than {LONGEST_NAME} bytes")]
    TooLong,
}

/// Checks the name of one file or folder, with no path.
pub(crate) fn check_name(name: &str) -> Result<(), NameError> {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let is_port = |port| {
        stem.strip_prefix(port)
            .is_some_and(|n| n.chars().count() == 1 && "123456789¹²³".contains(n))
    };
    if name.is_empty() {
        Err(NameError::Empty)
    } else if name == ".." || name.contains(['/', '\\']) {
        Err(NameError::LeavesFolder)
    } else if let Some(c) = name.chars().find(|&c| c.is_control() || FORBIDDEN.contains(c)) {
        Err(NameError::Character(c))
    } else if DEVICES.contains(&&*stem) || is_port("COM") || is_port("LPT") {
        Err(NameError::Device(stem))
    } else if name.ends_with(['.', ' ']) {
        Err(NameError::Ending)
    } else if name.starts_with('.') {
        Err(NameError::Hidden)
    } else if name.len() > LONGEST_NAME {
        Err(NameError::TooLong)
    } else {
        Ok(())
    }
}

/// Checks a path within a module, whose parts are joined by `/`.
pub(crate) fn check_path(path: &str) -> Result<(), NameError> {
    path.split('/').try_for_each(check_name)
}

/// Whether a file holds a picture rather than text.
pub fn is_picture(name: &str) -> bool {
    let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
    ["png", "jpg", "jpeg"].iter().any(|known| ending.eq_ignore_ascii_case(known))
}

/// Whether a file is one that the editor keeps in a module of any kind.
pub(crate) fn is_editors_file(name: &str) -> bool {
    let folder = name.get(..OUR_FOLDER.len());
    name.eq_ignore_ascii_case(LAYOUT)
        || folder.is_some_and(|folder| folder.eq_ignore_ascii_case(OUR_FOLDER))
}

/// Whether a module's original program would read this file. None reads TOML.
pub(crate) fn is_games_file(name: &str) -> bool {
    !is_editors_file(name) && !name.to_ascii_lowercase().ends_with(".toml")
}

#[test]
fn windows_keeps_some_names_for_devices() {
    for name in ["con", "NUL.par", "COM¹", "lpt³.lnk", "CONIN$", "conout$.par", "aux .par"] {
        assert!(matches!(check_name(name), Err(NameError::Device(_))), "{name}");
    }
    assert!(["COM", "COM10", "console"].into_iter().all(|name| check_name(name).is_ok()));
}
