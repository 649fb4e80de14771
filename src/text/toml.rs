//! TOML as people paste it.

use std::sync::LazyLock;

use regex::{Captures, Regex};

/// A string in any of TOML's four kinds of quotes.
const QUOTED: &str = r#"(?s)""".*?"""|'''.*?'''|"(?:\\.|[^"\\\n])*"|'[^'\n]*'"#;

/// Makes plain spaces of the odd ones that pasting leaves between words. Every byte keeps its place.
pub(crate) fn plain_toml(text: &str) -> String {
    const COMMENT_OR_ODD: &str = r"#[^\n]*|(?<odd>[\x{A0}\x{202F}\x{200B}\x{FEFF}])";
    static PATTERN: LazyLock<Regex> = LazyLock::new(|| quoted_or(COMMENT_OR_ODD));
    if !text.contains(['\u{A0}', '\u{202F}', '\u{200B}', '\u{FEFF}']) {
        return text.into();
    }
    let plain = |found: &Captures| match found.name("odd") {
        Some(odd) => " ".repeat(odd.len()),
        None => found[0].to_owned(),
    };
    PATTERN.replace_all(text, plain).into_owned()
}

pub(crate) fn without_comments(text: &str) -> String {
    static PATTERN: LazyLock<Regex> = LazyLock::new(|| quoted_or(r"(?<comment>#[^\n]*)"));
    let kept = |found: &Captures| {
        if found.name("comment").is_some() { String::new() } else { found[0].to_owned() }
    };
    PATTERN.replace_all(text, kept).into_owned()
}

fn quoted_or(other: &str) -> Regex {
    Regex::new(&format!("{QUOTED}|{other}")).expect("the pattern is valid")
}
