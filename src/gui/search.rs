//! Finding scenes and records by number or by words, for the list, the palette and completion.

use super::editor::Editor;
use crate::kinds::records::{Record, Table};
use crate::text::{fold, natural_order};

/// The nodes that match, best first: the name itself, names that start so, then any whose
/// name or text holds every word. An empty query gives all, in natural order.
pub fn scenes(editor: &Editor, query: &str) -> Vec<usize> {
    let (outline, query) = (editor.outline(), fold(query));
    let rank = |node: usize| {
        let name = fold(outline.name(node));
        if name.starts_with(&*query) {
            return Some(u8::from(name != query));
        }
        let scene = editor
            .workspace
            .book()
            .and_then(|book| book.scenes().get(node));
        let text = scene
            .map(|scene| scene.text().to_lowercase())
            .unwrap_or_default();
        let tags = editor
            .workspace
            .placements()
            .get(&name)
            .map(|place| place.tags.join(" ").to_lowercase());
        let holds = |word| {
            name.contains(word)
                || text.contains(word)
                || tags.as_ref().is_some_and(|t| t.contains(word))
        };
        query.split(' ').all(holds).then_some(2)
    };
    let mut found: Vec<_> = (0..outline.names().len())
        .filter_map(|node| Some((rank(node)?, node)))
        .collect();
    found.sort_by(|a, b| {
        a.0.cmp(&b.0)
            .then_with(|| natural_order(outline.name(a.1), outline.name(b.1)))
    });
    found.into_iter().map(|(_, node)| node).collect()
}

/// The records whose title or text holds every word.
pub fn records(table: &Table, query: &str) -> impl Iterator<Item = usize> {
    let query = fold(query).into_owned();
    let is_open = query.is_empty();
    let is_match = move |record: &Record| {
        let texts = record.values.iter().flat_map(|value| value.texts());
        let text = texts
            .fold(record.title.clone(), |all, text| all + " " + text)
            .to_lowercase();
        query.split(' ').all(|word| text.contains(word))
    };
    (0..table.records.len()).filter(move |&index| is_open || is_match(&table.records[index]))
}
