//! Finding Hunspell dictionaries, and adding one to the user's own.

use std::path::{Path, PathBuf};

use spellbook::Dictionary;

use super::folder_name;
use super::pack::{PackError, read_zip};
use crate::disk;

const FOLDER: &str = "dictionaries";

/// Where dictionaries are kept, starting with those that `DICPATH` names and the ones in the
/// user's `data` folder.
pub(crate) fn folders(data: &Path) -> Vec<PathBuf> {
    let named = std::env::var_os("DICPATH").unwrap_or_default();
    let in_home = |folder| std::env::home_dir().map(|home| home.join(folder));
    let own = [".local/share/hunspell", "Library/Spelling"].map(in_home);
    let system = [
        "/usr/share/hunspell",
        "/usr/local/share/hunspell",
        "/usr/share/myspell",
        "/usr/share/myspell/dicts",
        "/Library/Spelling",
    ];
    let on_mac = "Applications/LibreOffice.app/Contents/Resources/extensions";
    let office = [
        std::env::var_os("ProgramFiles")
            .map(|own| Path::new(&own).join("LibreOffice/share/extensions")),
        Some(Path::new("/").join(on_mac)),
        in_home(on_mac),
    ];
    let office = office.into_iter().flatten().flat_map(|folder| entries(&folder));
    // The packages for Windows and macOS bring English with them.
    let program = std::env::current_exe().unwrap_or_default();
    let packaged = ["dictionaries", "../dictionaries", "../Resources/dictionaries"];
    std::env::split_paths(&named)
        .chain([data.join(FOLDER)])
        .chain(own.into_iter().flatten())
        .chain(system.map(PathBuf::from))
        .chain(office.flat_map(|own| [own.join(FOLDER), own]))
        .chain(packaged.map(|folder| program.with_file_name("").join(folder)))
        .collect()
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// `de-CH` finds `de_CH`, or else `de_CH_frami`. Plain `en` finds the main ones of the language.
pub(super) fn of_language(folders: &[PathBuf], language: &str) -> Vec<Dictionary> {
    let tag = |name: &str| name.trim().to_lowercase().replace('-', "_") + "_";
    let all =
        folders.iter().flat_map(|folder| entries(folder)).filter(|path| has_ending(path, "dic"));
    let all: Vec<_> = all
        .map(|path| (tag(&path.file_stem().unwrap_or_default().to_string_lossy()), path))
        .collect();
    let exactly = |wanted: &str| all.iter().find(|(own, _)| own == wanted);
    let named = |wanted: &str| {
        exactly(wanted).or_else(|| all.iter().find(|(own, _)| own.starts_with(wanted)))
    };
    let wanted = tag(language);
    let base = wanted.split('_').next().unwrap_or_default();
    let asked = if wanted == tag(base) { exactly(&wanted) } else { named(&wanted) };
    let main =
        || [base, "gb", "us"].iter().filter_map(|land| named(&format!("{base}_{land}_"))).collect();
    let mut chosen: Vec<_> = asked.map_or_else(main, |own| vec![own]);
    chosen.extend(named(&tag(base)).filter(|_| chosen.is_empty()));
    chosen.into_iter().filter_map(|(_, path)| read(path)).collect()
}

fn read(path: &Path) -> Option<Dictionary> {
    let (rules, words) =
        (std::fs::read(path.with_extension("aff")).ok()?, std::fs::read(path).ok()?);
    let label = rules.split(|&byte| byte == b'\n').find_map(|line| line.strip_prefix(b"SET"));
    let encoding = label
        .and_then(|label| encoding_rs::Encoding::for_label(label.trim_ascii()))
        .unwrap_or(encoding_rs::UTF_8);
    Dictionary::new(&encoding.decode(&rules).0, &encoding.decode(&words).0).ok()
}

fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

/// Hunspell's own two files, or an extension for LibreOffice or Firefox.
const ENDINGS: &[&str] = &["dic", "aff", "oxt", "xpi"];

pub(crate) fn is_dictionary(path: &Path) -> bool {
    ENDINGS.iter().any(|ending| has_ending(path, ending))
}

/// Copies the dictionaries in a file to the user's `data` folder, and gives their names.
pub fn install(path: &Path, data: &Path) -> Result<Vec<String>, PackError> {
    let files: Vec<(PathBuf, Vec<u8>)> = if has_ending(path, "dic") || has_ending(path, "aff") {
        let pair = ["dic", "aff"].map(|ending| path.with_extension(ending));
        pair.into_iter().filter_map(|own| Some((own.clone(), std::fs::read(own).ok()?))).collect()
    } else {
        read_zip(path)?.into_iter().map(|(name, bytes)| (name.into(), bytes)).collect()
    };
    let mut names = Vec::new();
    for words in files.iter().filter(|(name, _)| has_ending(name, "dic")) {
        if let Some(rules) = files.iter().find(|(name, _)| *name == words.0.with_extension("aff")) {
            for (name, bytes) in [rules, words] {
                disk::write_atomically(&data.join(FOLDER).join(folder_name(name)), bytes)?;
            }
            names.push(folder_name(&words.0.with_extension("")));
        }
    }
    if names.is_empty() {
        return Err(PackError::Unreadable(
            folder_name(path),
            "a dictionary is a .dic file with an .aff file beside it".into(),
        ));
    }
    Ok(names)
}
