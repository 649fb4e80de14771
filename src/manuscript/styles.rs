//! How a file's reader passes styles on with its text: between two private characters, the first
//! of which says the style. The private characters above those stand for insets.

use std::borrow::Cow;

use crate::text::{Lettering, Markup, Styled};

const PLAIN: u32 = 0xF_0000;
const FIRST_INSET: u32 = 0xF_0100;
pub(super) const MOST_INSETS: usize = 100_000;

pub(super) fn inset_sign(index: usize) -> Option<char> {
    char::from_u32(FIRST_INSET + u32::try_from(index).ok().filter(|_| index < MOST_INSETS)?)
}

pub(super) fn inset_index(sign: char) -> Option<usize> {
    Some(u32::from(sign).checked_sub(FIRST_INSET)? as usize).filter(|index| *index < MOST_INSETS)
}

pub(super) fn ends_style(sign: char) -> bool {
    meaning(sign).is_some_and(|own| own.is_empty())
}

/// The style in which a line opens.
pub(super) fn opening(line: &str) -> Lettering {
    line.trim_start().chars().next().and_then(meaning).unwrap_or_default()
}

fn sign(lettering: Lettering) -> Option<char> {
    char::from_u32(PLAIN + u32::from(lettering.bits()))
}

fn meaning(sign: char) -> Option<Lettering> {
    Some(Lettering::from_bits_retain(u32::from(sign).checked_sub(PLAIN)?.try_into().ok()?))
}

pub(super) fn push(text: &mut String, words: &str, lettering: Lettering) {
    let is_styled = !lettering.is_empty() && !words.trim().is_empty();
    text.extend(sign(lettering).filter(|_| is_styled));
    text.push_str(words);
    text.extend(sign(Lettering::empty()).filter(|_| is_styled));
}

pub(super) fn without_signs(text: &str) -> Cow<'_, str> {
    let is_sign = |c| meaning(c).is_some() || inset_index(c).is_some();
    if text.contains(is_sign) { text.replace(is_sign, "").into() } else { text.into() }
}

/// The styles of a passage as it stood. If it has none, its words are not kept either.
pub(super) fn read(passage: &str, is_markdown: bool) -> Styled {
    if is_markdown && !passage.contains(|c| meaning(c).is_some()) {
        return Markup::Markdown.read(&without_signs(passage));
    }
    let (mut styled, mut lettering) = (Styled::default(), Lettering::empty());
    for line in passage.split_inclusive('\n') {
        // A row of underscores is more likely a blank to fill in.
        let bare = without_signs(line);
        if bare.trim_start().starts_with(['*', '-'])
            && Markup::Markdown.read(&bare).lettering_at(0) == Lettering::BREAK
        {
            styled.push(&bare, Lettering::BREAK);
            continue;
        }
        for piece in line.split_inclusive(|c| meaning(c).is_some()) {
            styled.push(&without_signs(piece), lettering);
            lettering = piece.chars().next_back().and_then(meaning).unwrap_or(lettering);
        }
    }
    if styled.is_plain() { Styled::default() } else { styled }
}
