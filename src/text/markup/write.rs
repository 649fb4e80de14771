//! Styled words as Markdown, with no more backslashes than they need.

use super::{BREAK, Lettering, Markup, SMALL_CAPITALS_END, Styled, read};

const SIGNS: &str = "\\*_";

pub(super) fn markdown(styled: &Styled) -> String {
    if styled.is_plain() && Markup::Markdown.read(styled) == *styled {
        return styled.to_string();
    }
    styled.split_lines().iter().map(line).collect::<Vec<_>>().join("\n")
}

fn line(styled: &Styled) -> String {
    let kind = styled.lettering_at(styled.len() - styled.trim_start().len()) & Lettering::OF_LINES;
    let opening = match kind {
        _ if styled.trim().is_empty() => return styled.to_string(),
        _ if kind.contains(Lettering::BREAK) => return BREAK.into(),
        _ if kind.contains(Lettering::HEADING) => "# ",
        _ if kind.contains(Lettering::VERSE) => "> ",
        _ => "",
    };
    // Emphasis cannot end on punctuation that a letter follows, so it may have to cover less.
    let edges: [fn(char) -> bool; 2] = [char::is_whitespace, |c| !c.is_alphanumeric()];
    let is_true = |words: &String| *Markup::Markdown.read(words) == **styled;
    let written = edges.into_iter().map(|is_edge| guarded(words(styled, is_edge))).find(is_true);
    opening.to_owned() + &written.unwrap_or_else(|| guarded(escaped(styled, SIGNS)))
}

/// What `is_edge` picks out at either end of a run stays outside its signs.
fn words(styled: &Styled, is_edge: fn(char) -> bool) -> String {
    let runs: Vec<_> = styled.runs().collect();
    let mut written = String::new();
    for alike in runs.chunk_by(|a, b| a.1 & Lettering::OF_WORDS == b.1 & Lettering::OF_WORDS) {
        let (lettering, text): (_, String) =
            (alike[0].1, alike.iter().map(|(words, _)| *words).collect());
        let core = text.trim_matches(is_edge);
        let (before, rest) = text.split_at(text.len() - text.trim_start_matches(is_edge).len());
        let wanted =
            |style, signs| if lettering.contains(style) && !core.is_empty() { signs } else { "" };
        let stars = [wanted(Lettering::ITALIC, "*"), wanted(Lettering::BOLD, "**")].concat();
        let [open, close] =
            ["[", SMALL_CAPITALS_END].map(|signs| wanted(Lettering::SMALL_CAPITALS, signs));
        let signs = if open.is_empty() { SIGNS } else { "\\*_[]" };
        let [before, core, after] =
            [before, core, &rest[core.len()..]].map(|part| escaped(part, signs));
        written.extend([&*before, open, &stars, &core, &stars, close, &after]);
    }
    written
}

fn escaped(text: &str, signs: &str) -> String {
    let is_sign =
        |at: usize, c: char| signs.contains(c) || text[at..].starts_with(SMALL_CAPITALS_END);
    text.char_indices()
        .flat_map(|(at, c)| is_sign(at, c).then_some('\\').into_iter().chain([c]))
        .collect()
}

/// Keeps words that begin like a heading, verse or a break from being read as one.
fn guarded(mut words: String) -> String {
    if !read::opening(&words).0.is_empty() {
        words.insert(words.len() - words.trim_start().len(), '\\');
    }
    words
}
