//! Takes Markdown's marks off a line.
//!
//! A full parser would renumber "12." and "57." as one list, and could not say which line each
//! word stood on.

use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashMap;

use super::heading;
use super::typescript::Typescript;

/// Escaped marks hide this far up among the private characters while the others are removed.
const ESCAPED: u32 = 0x10_FF00;

static MARKS: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    let marks = [
        (r"^ {0,3}(?:[-*_=] *){3,}$|^[ |:]*-{3}[-| :]*$|^ *```.*", ""),
        (r"^ {0,3}#{1,6}\s+(.*?)(?:\s+#+)?\s*$", "$1"),
        (r"^ {0,3}(?:> ?)+", ""),
        (r"<!--.*?-->|\{#[^}]*\}|\[\]\{[^}]*\}|^\[[^\]]+\]: +(?:#|http)\S*$", ""),
        (r"(?i)</?(?:a|b|i|u|p|em|strong|span|div|center|h[1-6])(?: [^>]*)?/?>", ""),
        (r"(?i)<br ?/?>|&nbsp;|\\$", " "),
        (r"!?\[([^\]]*)\]\([^()\s]*(?: .[^()]*)?\)", "$1"),
        (r"\[\[#?([^\]]+)\]\]", "$1"),
        (r"\*\*|\b__|__\b", ""),
        (r"\*([^*\s](?:[^*]*[^*\s])?)\*", "$1"),
        (r"\b_([^_]+)_\b", "$1"),
        (r"^( *)[*+] ", "$1- "),
        (r"&amp;", "&"),
    ];
    let compiled = |(pattern, plain)| Some((Regex::new(pattern).ok()?, plain));
    marks.into_iter().filter_map(compiled).collect()
});

pub(crate) fn is_used_in(text: &str) -> bool {
    let has_bold = |line: &str| {
        let bold = line.split_once("**").and_then(|(_, rest)| rest.split_once("**"));
        bold.is_some_and(|(words, _)| words.starts_with(char::is_alphanumeric))
    };
    let has_escaped_number =
        |line: &str| line.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with("\\.");
    text.contains("](#")
        || text.lines().any(|line| is_heading(line) || has_bold(line) || has_escaped_number(line))
}

pub(crate) fn is_heading(line: &str) -> bool {
    line.starts_with('#') && line.trim_start_matches('#').starts_with(' ')
}

pub(crate) fn plain(line: &str) -> String {
    if !line.contains(['#', '*', '_', '[', '<', '>', '\\', '|', '&', '`', '+'])
        && line.contains(char::is_alphanumeric)
    {
        return line.to_owned();
    }
    let mut text = String::new();
    let mut chars = line.chars().peekable();
    while let Some(c) = chars.next() {
        let escaped = chars.next_if(|next| c == '\\' && next.is_ascii_punctuation());
        text.extend(escaped.map_or(Some(c), |c| char::from_u32(ESCAPED + u32::from(c))));
    }
    for (mark, plain) in MARKS.iter() {
        text = mark.replace_all(&text, *plain).into_owned();
    }
    if text.trim_start().starts_with('|') {
        text = text.trim_matches(['|', ' ']).replace('|', "\t");
    }
    let restored = |c| u32::from(c).checked_sub(ESCAPED).and_then(char::from_u32);
    text.chars().map(|c: char| restored(c).unwrap_or(c)).collect()
}

/// A link to a place in the same file, or a picture.
static HELD: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\[([^\[\]\n]*)\]\(#([^()\s]+)\)|!\[[^\[\]\n]*\]\(([^()\s]+)[^()\n]*\)")
        .expect("the pattern is sound")
});
static ANCHOR: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"\{#([^}\s]+)|<a (?:name|id)="([^"]+)""#).expect("the pattern is sound")
});

/// Each section's name by its anchors: those that it is given, and that made of its heading.
fn anchors(text: &str) -> FxHashMap<String, String> {
    let (mut all, mut waiting) = (FxHashMap::default(), Vec::new());
    for line in text.lines() {
        waiting
            .extend(ANCHOR.captures_iter(line).map(|found| found.extract::<1>().1[0].to_owned()));
        let words = plain(line);
        if words.trim().is_empty() {
            continue;
        }
        if let Some(name) = heading::name_in(words.trim()) {
            let slug = words
                .trim()
                .to_lowercase()
                .replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "");
            let own = waiting.drain(..).chain([slug.replace(' ', "-"), name.clone()]);
            all.extend(own.map(|anchor| (anchor, name.clone())));
        }
        waiting.clear();
    }
    all
}

/// A plain text, with the links and pictures that Markdown gives it.
pub(super) fn typescript(text: String, beside: impl Fn(&str) -> Option<Vec<u8>>) -> Typescript {
    if !HELD.is_match(&text) {
        return text.into();
    }
    let (anchors, mut typescript, mut copied) = (anchors(&text), Typescript::default(), 0);
    for found in HELD.captures_iter(&text) {
        let all = found.get_match();
        typescript.text += &text[copied..all.start()];
        copied = all.end();
        if let Some(file) = found.get(3) {
            // A line of nothing but a sign would be blank.
            let (sign, end) =
                (typescript.picture(beside(file.as_str())), typescript.text.trim_end().len());
            typescript.text.insert_str(end, &String::from_iter(sign));
            continue;
        }
        let after = anchors.get(&found[2]).map(|name| typescript.link(&plain(&found[1]), name));
        typescript.text += &format!("[{}{}](#{})", &found[1], after.unwrap_or_default(), &found[2]);
    }
    typescript.text += &text[copied..];
    typescript
}
