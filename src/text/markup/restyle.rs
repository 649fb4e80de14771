//! Switching a style on or off for the words that are selected.

use std::ops::Range;

use super::{BREAK, Lettering, Markup, SMALL_CAPITALS_END, Styled};

/// Gives the new Markdown and the new selection, in bytes. With nothing selected, a style of words
/// takes the word at the cursor, or else what is typed next.
pub fn restyle(source: &str, selected: Range<usize>, style: Lettering) -> (String, Range<usize>) {
    let around = |is_part: fn(char) -> bool| {
        source[..selected.start].trim_end_matches(is_part).len()
            ..source.len() - source[selected.end..].trim_start_matches(is_part).len()
    };
    let (word, lines) = (around(char::is_alphanumeric), around(|c| c != '\n'));
    match style {
        Lettering::BREAK => add_break(source, lines.end),
        _ if Lettering::OF_LINES.contains(style) && source[lines.clone()].trim().is_empty() => {
            insert(
                source,
                selected.end,
                [if style == Lettering::HEADING { "# " } else { "> " }, ""],
            )
        }
        _ if Lettering::OF_LINES.contains(style) => switch(source, lines, selected, style),
        _ if !selected.is_empty() => switch(source, selected.clone(), selected, style),
        _ if word.start < selected.start && selected.end < word.end => {
            switch(source, word, selected, style)
        }
        _ => open_or_close(source, selected.end, style),
    }
}

fn insert(source: &str, at: usize, [before, after]: [&str; 2]) -> (String, Range<usize>) {
    ([&source[..at], before, after, &source[at..]].concat(), at + before.len()..at + before.len())
}

fn add_break(source: &str, at: usize) -> (String, Range<usize>) {
    let above = source[..at].trim_end();
    let rest = [above, source[at..].trim_start_matches('\n')].concat();
    insert(
        &rest,
        above.len(),
        [&format!("{}{BREAK}\n\n", if above.is_empty() { "" } else { "\n\n" }), ""],
    )
}

/// Puts the cursor between a new pair of signs, or takes it out of the pair that it is in.
fn open_or_close(source: &str, at: usize, style: Lettering) -> (String, Range<usize>) {
    let [open, close] = match style {
        Lettering::ITALIC => ["*"; 2],
        Lettering::BOLD => ["**"; 2],
        _ => ["[", SMALL_CAPITALS_END],
    };
    let (before, words) = (&source[..at], source[..at].trim_end_matches(' '));
    let Some(after) = source[at..].strip_prefix(close) else {
        return insert(source, at, [open, close]);
    };
    if let Some(before) = before.strip_suffix(open) {
        return insert(&[before, after].concat(), before.len(), ["", ""]);
    }
    // Emphasis cannot end in a space.
    insert(&[words, after].concat(), words.len(), [&[close, &before[words.len()..]].concat(), ""])
}

/// Rewrites the paragraphs that `target` touches. The style goes if all of the target has it.
fn switch(
    source: &str,
    target: Range<usize>,
    selected: Range<usize>,
    style: Lettering,
) -> (String, Range<usize>) {
    let start = source[..target.start].rfind("\n\n").map_or(0, |at| at + 2);
    let end = source[target.end..].find("\n\n").map_or(source.len(), |at| target.end + at);
    let old = letters(&source[start..end], start);
    let has_it = old
        .iter()
        .filter(|(at, c, _)| target.contains(at) && !c.is_whitespace())
        .all(|own| own.2.contains(style));
    let mut styled = Styled::default();
    for &(at, letter, mut lettering) in &old {
        if target.contains(&at) {
            lettering.remove(if Lettering::OF_LINES.contains(style) {
                Lettering::OF_LINES
            } else {
                style
            });
            lettering.set(style, !has_it);
        }
        styled.push(letter.encode_utf8(&mut [0; 4]), lettering);
    }
    let written = Markup::Markdown.write(&styled);
    let new = letters(&written, start);
    let [first, last] = [selected.start, selected.end]
        .map(|at| old.partition_point(|own| own.0 < at).min(new.len()));
    let to = last.checked_sub(1).map_or(new.first().map_or(start, |own| own.0), |index| {
        new[index].0 + new[index].1.len_utf8()
    });
    let from = new.get(first).filter(|_| first < last).map_or(to, |own| own.0);
    ([&source[..start], &written, &source[end..]].concat(), from..to)
}

/// Each letter that a reader sees, with its place if the source stands at `start`.
fn letters(source: &str, start: usize) -> Vec<(usize, char, Lettering)> {
    let runs =
        Markup::Markdown.runs(source).into_iter().filter(|run| !run.1.contains(Lettering::SIGN));
    let each = |(range, lettering): (Range<usize>, Lettering)| {
        source[range.clone()]
            .char_indices()
            .map(move |(at, c)| (start + range.start + at, c, lettering))
    };
    runs.flat_map(each).collect()
}
