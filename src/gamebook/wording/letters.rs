//! The forms in which words are compared.

pub(super) const APOSTROPHES: [char; 3] = ['\'', '’', 'ʼ'];

/// The letter in lower case and without its accent, which capitals and OCR often lose.
pub(super) fn plain_letter(letter: char) -> char {
    if letter.is_ascii() {
        return letter.to_ascii_lowercase();
    }
    match letter.to_lowercase().next().unwrap_or(letter) {
        'à'..='å' => 'a',
        'ç' => 'c',
        'è'..='ë' => 'e',
        'ì'..='ï' => 'i',
        'ñ' => 'n',
        'ò'..='ö' => 'o',
        'ù'..='ü' => 'u',
        '’' | 'ʼ' => '\'',
        other => other,
    }
}

/// Short words keep their accents, which alone tell “dé” from “de” and “à” from “a”.
pub(crate) fn plain_word(word: &str) -> String {
    if word.chars().nth(3).is_some() {
        word.chars().map(plain_letter).collect()
    } else {
        word.to_lowercase().replace(APOSTROPHES, "'")
    }
}

/// The text with a capital first letter.
pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}
