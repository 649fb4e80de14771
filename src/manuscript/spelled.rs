//! Books whose sections are numbered in words: "uno", "due", "ventitré".

use text2num::{Language, get_interpreter_for, text2digits};

use super::styles::{self, without_signs};
use super::typescript::Typescript;
use crate::gamebook::wording;
use crate::panics::contained;
use crate::text::Lettering;

const LANGUAGES: [&str; 8] = ["da", "nl", "pt", "de", "fr", "es", "it", "en"];
/// In words, as in "three hundred and twenty one".
const LONGEST_NUMBER: usize = 5;
/// In bytes.
const LONGEST_SPELLING: usize = 50;
/// In bytes: how much of the text before a number may make it a link.
const LEAD: usize = 120;

fn number(words: &str, language: &Language) -> Option<u32> {
    let is_words = words.len() < LONGEST_SPELLING
        && words.starts_with(char::is_alphabetic)
        && words.chars().all(|c| c.is_alphabetic() || " -".contains(c));
    let digits = |words: &str| contained(|| text2digits(words, language))?.ok()?.parse().ok();
    // Italian writes "ventitrè" and "ventitre" as often as "ventitré".
    is_words.then(|| digits(words).or_else(|| digits(&words.replace(['è', 'é'], "e")))).flatten()
}

fn heading(line: &str, language: &Language) -> Option<u32> {
    number(
        without_signs(line).trim_matches(|c: char| c.is_whitespace() || "#*_".contains(c)),
        language,
    )
}

/// The text with digits for the numbers of its headings and links, and how many headings those are.
/// A number in bold is a link whatever leads up to it, and so keeps its word.
pub(super) fn in_digits(typescript: &Typescript) -> Option<(Typescript, usize)> {
    let lines = || typescript.text.split_inclusive(['\n', '\u{c}']);
    let languages = LANGUAGES.into_iter().filter_map(get_interpreter_for);
    let counted =
        languages.map(|own| (lines().filter(|line| heading(line, &own).is_some()).count(), own));
    let (count, language) =
        counted.max_by_key(|(count, _)| *count).filter(|(count, _)| *count > 1)?;
    let (mut written, mut typescript) = (String::new(), typescript.clone());
    for line in lines() {
        let mut rest = line;
        let is_heading = heading(line, &language).is_some();
        while let Some(start) = rest.find(char::is_alphabetic) {
            written += &rest[..start];
            rest = &rest[start..];
            let ends: Vec<_> = word_ends(rest).take(LONGEST_NUMBER).collect();
            let spelled =
                ends.iter().rev().find_map(|&end| Some((end, number(&rest[..end], &language)?)));
            let is_link = |&(end, number): &(usize, u32)| {
                let lead = without_signs(
                    &written[written.floor_char_boundary(written.len().saturating_sub(LEAD))..],
                );
                let after = without_signs(&rest[end..rest.floor_char_boundary(end + LEAD)]);
                let digits = number.to_string();
                // "Go to one of them" leads nowhere.
                let is_closed = number > wording::HIGHEST_ROLL || wording::closes_phrase(&after);
                is_closed
                    && wording::is_reference(
                        &[&lead, &*digits, &after].concat(),
                        lead.len(),
                        lead.len() + digits.len(),
                    )
            };
            let found = spelled.filter(|own| is_heading || is_link(own));
            let end = spelled.map_or(ends.first().copied().unwrap_or(rest.len()), |(end, _)| end);
            written +=
                &found.map_or_else(|| rest[..end].to_owned(), |(_, number)| number.to_string());
            rest = &rest[end..];
            let is_bold = |end: usize| {
                styles::opening(
                    &written[written.floor_char_boundary(written.len().saturating_sub(end + 1))..],
                )
                .contains(Lettering::BOLD)
            };
            if let Some((_, number)) = spelled.filter(|_| {
                found.is_none()
                    && is_bold(end)
                    && rest.trim_start_matches(['.', ',', ' ']).starts_with(styles::ends_style)
            }) {
                written += &typescript.link("", &number.to_string());
            }
        }
        written += rest;
    }
    typescript.text = written;
    Some((typescript, count))
}

fn word_ends(text: &str) -> impl Iterator<Item = usize> {
    let is_end = |at: &usize| {
        text[..*at].ends_with(char::is_alphabetic) && !text[*at..].starts_with(char::is_alphabetic)
    };
    text.char_indices().map(|(at, _)| at).chain([text.len()]).filter(is_end)
}
