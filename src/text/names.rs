//! Comparing, ordering and showing the names that people type.

use std::borrow::Cow;
use std::cmp::Ordering;

use unicode_normalization::UnicodeNormalization;

/// The form in which names and typed answers are compared: that of [`file_key`], with single
/// plain spaces.
pub(crate) fn fold(name: &str) -> Cow<'_, str> {
    let is_plain = |word: &str| !word.is_empty() && word.bytes().all(|b| b.is_ascii_graphic());
    if name.split(' ').all(is_plain) {
        file_key(name)
    } else {
        Cow::Owned(file_key(&squeeze(name)).into_owned())
    }
}

/// The same for all spellings that look alike: lower case, with accents composed (Unicode's NFC)
/// and quotes straight. Systems and keyboards differ in each of these.
pub(crate) fn file_key(name: &str) -> Cow<'_, str> {
    let straight = |c| match c {
        '‘' | '’' | '‚' | 'ʼ' => '\'',
        '“' | '”' | '„' => '"',
        other => other,
    };
    if !name.is_ascii() {
        Cow::Owned(name.to_lowercase().nfc().map(straight).collect())
    } else if name.bytes().any(|b| b.is_ascii_uppercase()) {
        Cow::Owned(name.to_ascii_lowercase())
    } else {
        Cow::Borrowed(name)
    }
}

/// A regular expression for the text, however its accents and quotes are typed.
pub(crate) fn lookalikes(text: &str) -> String {
    let either = |c: char| match &*file_key(&c.to_string()) {
        "'" => "['‘’‚ʼ]".into(),
        "\"" => "[\"“”„]".into(),
        _ if c.is_ascii() => regex::escape(&c.to_string()),
        _ => format!("(?:{c}|{})", regex::escape(&c.nfd().collect::<String>())),
    };
    text.nfc().map(either).collect()
}

pub(crate) fn same_name(a: &str, b: &str) -> bool {
    a == b || fold(a) == fold(b)
}

/// Trims the text, and makes each run of white space one plain space.
pub fn squeeze(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Orders `2` before `10`, whatever the letter case.
pub(crate) fn natural_order(a: &str, b: &str) -> Ordering {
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
pub(crate) fn nearest<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<(&'a str, f64)> {
    const LONGEST_COMPARED: usize = 60;
    let short = |text| fold(text).chars().take(LONGEST_COMPARED).collect::<String>();
    let name = short(name);
    let likeness = |other| strsim::normalized_damerau_levenshtein(&name, &short(other));
    candidates
        .into_iter()
        .map(|candidate| (candidate, likeness(candidate)))
        .reduce(|best, next| if next.1 > best.1 { next } else { best })
}

/// "1 scene" or "2 scenes".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Replaces control characters, so that a module's text cannot steer a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{FFFD}")
}

/// Whether the text holds every word of what someone has typed to find it.
pub(crate) fn holds_words(text: &str, typed: &str) -> bool {
    let text = fold(text);
    fold(typed).split(' ').all(|word| text.contains(word))
}

/// A chance as a percentage with this many decimals.
pub(crate) fn percent(chance: f64, decimals: usize) -> String {
    format!("{:.decimals$}%", 100.0 * chance)
}

/// To one decimal, but never rounded to impossible or to certain.
pub(crate) fn rough_percent(chance: f64) -> String {
    match 100.0 * chance {
        share if share > 0.0 && share < 0.05 => "<0.1%".into(),
        share if share < 100.0 - 1e-7 && share > 99.95 => ">99.9%".into(),
        _ => percent(chance, 1),
    }
}

/// Where the words first stand in the text, however the two are spaced.
pub(crate) fn find_words(text: &str, words: &str) -> Option<std::ops::Range<usize>> {
    let wanted = words.chars().filter(|c| !c.is_whitespace());
    let end_from = |start: usize| {
        let mut own = text[start..].char_indices().filter(|(_, c)| !c.is_whitespace());
        wanted.clone().try_fold(start, |_, c| {
            own.next().filter(|own| own.1 == c).map(|(at, _)| start + at + c.len_utf8())
        })
    };
    text.match_indices(wanted.clone().next()?).find_map(|(start, _)| Some(start..end_from(start)?))
}

/// Counts what stands between spaces and holds a letter or a digit.
pub(crate) fn count_words(text: &str) -> usize {
    text.split_whitespace().filter(|word| word.contains(char::is_alphanumeric)).count()
}
