//! `turnto/source.toml`: each section of an imported book, as it stood in the imported text.

use rustc_hash::{FxHashMap, FxHashSet};
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table};

use super::review::field;
use crate::files::Files;
use crate::text::{Edit, fold, plain_toml};

pub(crate) const SOURCE_FILE: &str = "turnto/source.toml";
const PASSAGE: &str = "passage";
/// In bytes. A longer book keeps only the passages that its notes quote.
const LONGEST_KEPT: usize = 4 << 20;

#[derive(Clone, Debug, Default)]
pub(crate) struct KeptPassage {
    pub scene: String,
    /// Its name in the imported text, which renaming the scene leaves as it is.
    pub section: String,
    pub text: String,
    /// Of its words and styles, wherever its lines and pages break.
    pub checksum: String,
}

/// The edit that adds these passages to those that `files` have, in place of any of the same scenes.
pub(crate) fn keep_passages(files: &Files, passages: &[KeptPassage]) -> Option<Edit> {
    let known = files.text(SOURCE_FILE);
    let mut document =
        plain_toml(known).parse::<DocumentMut>().ok().filter(|_| !passages.is_empty())?;
    let tables =
        document.entry(PASSAGE).or_insert(ArrayOfTables::new().into()).as_array_of_tables_mut()?;
    let scenes: FxHashSet<_> = passages.iter().map(|own| fold(&own.scene)).collect();
    tables.retain(|table| !scenes.contains(&fold(&field(table, "scene"))));
    let sizes = tables
        .iter()
        .map(|table| field(table, "text").len())
        .chain(passages.iter().map(|own| own.text.len()));
    let fits = sizes.sum::<usize>() <= LONGEST_KEPT;
    tables.extend(passages.iter().filter(|_| fits).map(|own| {
        Table::from_iter([
            ("scene", &own.scene),
            ("section", &own.section),
            ("checksum", &own.checksum),
            ("text", &own.text),
        ])
    }));
    fits.then(|| Edit::write(SOURCE_FILE, document.to_string()))
}

/// Each passage, by the folded name of its scene. An older module's have only their text.
pub(crate) fn kept_passages(files: &Files) -> FxHashMap<String, KeptPassage> {
    let document = plain_toml(files.text(SOURCE_FILE)).parse::<DocumentMut>().unwrap_or_default();
    let passage = |table| {
        let [scene, section, text, checksum] =
            ["scene", "section", "text", "checksum"].map(|key| field(table, key));
        (fold(&scene).into(), KeptPassage { scene, section, text, checksum })
    };
    document
        .get(PASSAGE)
        .and_then(Item::as_array_of_tables)
        .into_iter()
        .flatten()
        .map(passage)
        .collect()
}
