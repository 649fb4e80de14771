//! `turnto/source.toml`: each section of an imported book, as it stood in the imported text.

use rustc_hash::FxHashMap;
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table};

use super::review::field;
use crate::files::Files;
use crate::text::{Edit, fold, plain_toml};

pub(crate) const SOURCE_FILE: &str = "turnto/source.toml";
const PASSAGE: &str = "passage";
/// In bytes. A longer book keeps only the passages that its notes quote.
const LONGEST_KEPT: usize = 4 << 20;

/// The edit that adds these scenes' passages to those that `files` have.
pub(crate) fn keep_passages(files: &Files, passages: &[(String, &str)]) -> Option<Edit> {
    let known = files.text(SOURCE_FILE);
    let size = known.len() + passages.iter().map(|(_, text)| text.len()).sum::<usize>();
    let mut document = plain_toml(known)
        .parse::<DocumentMut>()
        .ok()
        .filter(|_| size <= LONGEST_KEPT && !passages.is_empty())?;
    let tables =
        document.entry(PASSAGE).or_insert(ArrayOfTables::new().into()).as_array_of_tables_mut()?;
    tables.extend(
        passages
            .iter()
            .map(|(scene, text)| Table::from_iter([("scene", &**scene), ("text", *text)])),
    );
    Some(Edit::write(SOURCE_FILE, document.to_string()))
}

/// Each passage, by the folded name of its scene.
pub(crate) fn kept_passages(files: &Files) -> FxHashMap<String, String> {
    let document = plain_toml(files.text(SOURCE_FILE)).parse::<DocumentMut>().unwrap_or_default();
    let tables = document.get(PASSAGE).and_then(Item::as_array_of_tables).into_iter().flatten();
    tables.map(|table| (fold(&field(table, "scene")).into(), field(table, "text"))).collect()
}
