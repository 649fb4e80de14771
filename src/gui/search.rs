//! Finding scenes by number or by words, for the list, the palette and completion.

use super::editor::Editor;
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
