//! Making sure that a new name does not turn a line into something else.

use std::collections::BTreeMap;

use super::Refusal;
use crate::files::{Files, Replacement, SETTINGS, replaced};
use crate::gamebook::format::{ARMOR, ARMOUR, ITEMS, Mention, RULES, Role, WEAPONS};
use crate::gamebook::model::{Book, Part};
use crate::text::fold;

const LISTS: [&str; 4] = [ITEMS, WEAPONS, ARMOUR, ARMOR];

type Meaning = Vec<(Role, String)>;

/// Checks that after the changes each file names what it did, as `renamed` calls it.
pub(super) fn check<'a>(
    files: &Files,
    changes: &[Replacement],
    renamed: impl Fn(&Mention) -> Option<&'a str>,
) -> Result<(), Refusal> {
    let mut new = replaced(files, changes);
    // The start may be named for the first time, and has been checked by its own writer.
    new.retain(|file, _| {
        !file.eq_ignore_ascii_case(SETTINGS) && !matches!(Part::of(file), Some((_, Part::Text)))
    });
    let is_list = |file: &str| LISTS.iter().any(|list| list.eq_ignore_ascii_case(file));
    // What is declared bears on how every rule reads: an item called All changes `lose all`.
    let bears_on_all = new.keys().any(|file| is_list(file));
    let has_rules = |file: &str| match Part::of(file) {
        Some((_, part)) => part != Part::Text,
        None => file.eq_ignore_ascii_case(RULES),
    };
    for (file, document) in files.iter() {
        if is_list(file) || bears_on_all && has_rules(file) {
            new.entry(file).or_insert_with(|| document.text().into());
        }
    }
    let old = new.keys().map(|&file| (file, files.text(file)));
    let meant = meanings(old, |m| fold(renamed(m).unwrap_or(&m.name)).into_owned());
    let new = new.iter().map(|(file, text)| (*file, text.as_str()));
    let read = meanings(new, |m| fold(&m.name).into_owned());
    let differs = |file: &&String| meant.get(*file) != read.get(*file);
    match meant.keys().chain(read.keys()).find(differs) {
        Some(file) => Err(Refusal::Misread(file.clone())),
        None => Ok(()),
    }
}

/// Reads these files as a book of their own.
fn meanings<'a>(
    texts: impl Iterator<Item = (&'a str, &'a str)>,
    name: impl Fn(&Mention) -> String,
) -> BTreeMap<String, Meaning> {
    let contents = texts.map(|(file, text)| (file.to_owned(), text.as_bytes().to_vec()));
    let book = Book::read(&Files::from_bytes(contents.collect()));
    let mut meanings = BTreeMap::<_, Meaning>::new();
    for (source, mention) in book.mentions() {
        let name = match mention.role {
            Role::ItemDeclared | Role::Extension => continue,
            Role::Unparsed => String::new(),
            _ => name(mention),
        };
        let meaning = meanings.entry(source.file()).or_default();
        meaning.push((mention.role, name));
    }
    meanings
}
