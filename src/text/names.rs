//! Comparing, ordering and showing the names that people type.

use std::borrow::Cow;
use std::cmp::Ordering;

/// The form in which names are compared: lower case, with single plain spaces.
pub fn fold(name: &str) -> Cow<'_, str> {
    if name
        .bytes()
        .all(|b| b.is_ascii_graphic() && !b.is_ascii_uppercase())
    {
        Cow::Borrowed(name)
    } else if name
        .split(' ')
        .all(|word| !word.is_empty() && word.bytes().all(|b| b.is_ascii_graphic()))
    {
        Cow::Owned(name.to_ascii_lowercase())
    } else {
        Cow::Owned(squeeze(name).to_lowercase())
    }
}

pub fn same_name(a: &str, b: &str) -> bool {
    a == b || fold(a) == fold(b)
}

/// Trims the text, and makes each run of white space one plain space.
pub fn squeeze(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Orders `2` before `10`, whatever the letter case.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    fn take_digits<'a>(text: &mut &'a str) -> &'a str {
        let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        *text = rest;
        digits.trim_start_matches('0')
    }
    let (mut left, mut right) = (a, b);
    while let (Some(x), Some(y)) = (left.chars().next(), right.chars().next()) {
        let order = if x.is_ascii_digit() && y.is_ascii_digit() {
            let (x, y) = (take_digits(&mut left), take_digits(&mut right));
            (x.len(), x).cmp(&(y.len(), y))
        } else {
            (left, right) = (&left[x.len_utf8()..], &right[y.len_utf8()..]);
            x.to_lowercase().cmp(y.to_lowercase())
        };
        if order.is_ne() {
            return order;
        }
    }
    left.len().cmp(&right.len()).then_with(|| a.cmp(b))
}

/// The candidate that is most like `name`, with its likeness from 0 to 1.
pub fn nearest<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<(&'a str, f64)> {
    const LONGEST_COMPARED: usize = 60;
    let short = |text| {
        fold(text)
            .chars()
            .take(LONGEST_COMPARED)
            .collect::<String>()
    };
    let name = short(name);
    let likeness = |other| strsim::normalized_damerau_levenshtein(&name, &short(other));
    candidates
        .into_iter()
        .map(|candidate| (candidate, likeness(candidate)))
        .reduce(|best, next| if next.1 > best.1 { next } else { best })
}

/// "1 scene" or "2 scenes".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Replaces control characters, so that a module's text cannot steer a terminal.
pub fn printable(text: &str) -> String {
    text.replace(
        |c: char| c.is_control() && c != '\n' && c != '\t',
        "\u{FFFD}",
    )
}
