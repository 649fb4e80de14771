//! TOML as people paste it.

use std::sync::LazyLock;

use regex::{Captures, Regex};

/// Makes plain spaces of the odd ones that pasting leaves between words. Every byte keeps its place.
pub(crate) fn plain_toml(text: &str) -> String {
    const QUOTED_OR_ODD: &str = r#"(?s)""".*?"""|'''.*?'''|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#[^\n]*|(?<odd>[\x{A0}\x{202F}\x{200B}\x{FEFF}])"#;
    static PATTERN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(QUOTED_OR_ODD).expect("the pattern is valid"));
    if !text.contains(['\u{A0}', '\u{202F}', '\u{200B}', '\u{FEFF}']) {
        return text.into();
    }
    let plain = |found: &Captures| match found.name("odd") {
        Some(odd) => " ".repeat(odd.len()),
        None => found[0].to_owned(),
    };
    PATTERN.replace_all(text, plain).into_owned()
}
