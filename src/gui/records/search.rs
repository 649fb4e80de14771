//! Finding records by their words.

use crate::kind::records::{Record, Table};
use crate::text::fold;

/// The records whose title or text holds every word.
pub(crate) fn matching_records(table: &Table, query: &str) -> impl Iterator<Item = usize> {
    let query = fold(query).into_owned();
    let is_open = query.is_empty();
    let is_match = move |record: &Record| {
        let texts = record.values.iter().flat_map(|value| value.texts());
        let text = texts.fold(record.title.clone(), |all, text| all + " " + text);
        crate::text::holds_words(&text, &query)
    };
    (0..table.records.len()).filter(move |&index| is_open || is_match(&table.records[index]))
}
