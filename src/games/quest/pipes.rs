//! Pipe codes: `|00` to `|15` colour the text, and `|16` to `|23` its background.

use crate::play::{Ink, Screen};
use crate::text::same_name;

pub(crate) const NO_LINE: &str = "<no line>";
const INKS: usize = 16;
const CODES: usize = 24;

/// The stretches of a line, each with the code that stands before it.
fn runs(line: &str) -> impl Iterator<Item = (Option<usize>, &str)> {
    let code_at = |text: &str| {
        let digits = text.strip_prefix('|')?.get(..2)?;
        let code = digits.parse().ok().filter(|&code| code < CODES);
        code.filter(|_| digits.bytes().all(|digit| digit.is_ascii_digit()))
    };
    let mut rest = line;
    std::iter::from_fn(move || {
        let code = code_at(Some(rest).filter(|rest| !rest.is_empty())?);
        let text = &rest[if code.is_some() { "|00".len() } else { 0 }..];
        let mut bars = text.match_indices('|').map(|(at, _)| at);
        let end = bars.find(|&at| code_at(&text[at..]).is_some());
        let (run, later) = text.split_at(end.unwrap_or(text.len()));
        rest = later;
        Some((code, run))
    })
}

/// A line without its codes, or the blanks around it.
pub(crate) fn plain(line: &str) -> String {
    let text: String = runs(line).map(|(_, text)| text).collect();
    text.trim().to_owned()
}

fn is_no_line(line: &str) -> bool {
    same_name(&plain(line), NO_LINE)
}

pub(crate) fn says_nothing(line: &str) -> bool {
    is_no_line(line) || plain(line).is_empty()
}

/// The lines as the player sees them. A colour lasts into the lines that follow.
pub(crate) fn screen<'a>(lines: impl IntoIterator<Item = &'a str>) -> Screen {
    let (mut screen, mut ink, mut paper) = (Screen::default(), Ink::Grey, Ink::Black);
    for line in lines {
        let is_shown = !is_no_line(line);
        screen.rows.extend(is_shown.then(Vec::new));
        for (code, text) in runs(line.trim_end()) {
            match code {
                Some(code @ ..INKS) => ink = Ink::ALL[code],
                Some(code) => paper = Ink::ALL[code - INKS],
                None => {}
            }
            if is_shown {
                screen.write(text, ink, paper);
            }
        }
    }
    screen
}
