//! Finding scenes by number or by words, for the list, the palette and completion.

use regex::{Regex, RegexBuilder};

use crate::gamebook::model::Book;
use crate::gui::editor::Editor;
use crate::kind::Outline;
use crate::text::{fold, natural_order};

/// The nodes that match, best first: the name itself, names that start so, then any whose
/// name, text or tags hold every word. An empty query gives all, in natural order.
pub(crate) fn scenes(editor: &Editor, query: &str) -> Vec<usize> {
    let scenes = editor.workspace.book().map_or(&[][..], Book::scenes);
    let (workspace, outline, query) = (&editor.workspace, editor.outline(), fold(query));
    if query.is_empty() {
        return in_order(outline);
    }
    let pattern =
        |word| RegexBuilder::new(&regex::escape(word)).case_insensitive(true).build().ok();
    let words: Vec<_> = query.split(' ').map(|word| (word, pattern(word))).collect();
    let rank = |node: usize| {
        let name = fold(outline.name(node));
        if name.starts_with(&*query) {
            return Some(u8::from(name != query));
        }
        let tags = workspace.placements().get(&name).map_or(&[][..], |own| &own.tags);
        let (text, title) = (
            scenes.get(node).map(|scene| scene.words()),
            workspace.book().map(|book| book.title_of(&name)),
        );
        let holds = |(word, pattern): &(&str, Option<Regex>)| {
            let mut texts = tags.iter().map(String::as_str).chain(title).chain(text);
            name.contains(word)
                || texts.any(|text| pattern.as_ref().is_some_and(|own| own.is_match(text)))
        };
        words.iter().all(holds).then_some(2)
    };
    let mut found: Vec<_> =
        (0..outline.names().len()).filter_map(|node| Some((rank(node)?, node))).collect();
    // They are nearly in this order already, so two sorts are quicker than one.
    found.sort_by(|a, b| natural_order(outline.name(a.1), outline.name(b.1)));
    found.sort_by_key(|(rank, _)| *rank);
    found.into_iter().map(|(_, node)| node).collect()
}

/// Like `scenes`, but a number is taken for part of a name, and is not looked for in the text.
pub(crate) fn targets(editor: &Editor, typed: &str, most: usize) -> Vec<usize> {
    if !typed.bytes().all(|byte| byte.is_ascii_digit()) {
        return scenes(editor, typed).into_iter().take(most).collect();
    }
    let outline = editor.outline();
    let (all, exact) = (in_order(outline), outline.find(typed));
    let others = || all.iter().copied().filter(|&node| Some(node) != exact);
    let starts = |node: &usize| outline.name(*node).starts_with(typed);
    let holding = others().filter(|node| !starts(node) && outline.name(*node).contains(typed));
    exact.into_iter().chain(others().filter(starts)).chain(holding).take(most).collect()
}

/// The existing nodes are in order already, so only the missing ones need a place found.
fn in_order(outline: &Outline) -> Vec<usize> {
    let names = outline.names();
    let mut missing: Vec<_> = (outline.existing()..names.len()).collect();
    missing.sort_by(|&a, &b| natural_order(&names[a], &names[b]));
    let (mut nodes, mut next) = (Vec::with_capacity(names.len()), 0);
    for node in missing {
        let later = &names[next..outline.existing()];
        let place = next + later.partition_point(|own| natural_order(own, &names[node]).is_le());
        nodes.extend((next..place).chain([node]));
        next = place;
    }
    nodes.extend(next..outline.existing());
    nodes
}
