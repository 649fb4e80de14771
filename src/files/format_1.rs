//! The migration of modules in format 1, which named no encoding: their files are read by the
//! guesses that they were written under. Nothing else may use these.

use crate::text::Encoding;

/// Of Windows-1252 and code page 437, the one that gives more letters. `None` for no files.
pub(super) fn code_page<'a>(files: impl IntoIterator<Item = &'a [u8]>) -> Option<Encoding> {
    let lead = |bytes| {
        plausibility(Encoding::DOS_437, bytes) - plausibility(Encoding::WINDOWS_1252, bytes)
    };
    let legacy = files.into_iter().filter(|bytes| unicode(bytes).is_none());
    Some(match legacy.map(lead).reduce(|sum, lead| sum + lead)? {
        1.. => Encoding::DOS_437,
        _ => Encoding::WINDOWS_1252,
    })
}

/// Counts letters. Windows' curly quotes and dashes are letters in DOS, so they count too where
/// they stand as punctuation does.
fn plausibility(page: Encoding, bytes: &[u8]) -> i64 {
    let text: Vec<char> = format!(" {} ", page.decode(bytes)).chars().collect();
    let score = |window: &[char]| {
        let (before, this, after) = (window[0], window[1], window[2]);
        let beside_latin = before.is_ascii_alphabetic() || after.is_ascii_alphabetic();
        match this {
            _ if this.is_ascii() => 0,
            '’' => 2,
            '“' | '‘' if !before.is_alphabetic() => 2,
            '”' if !after.is_alphabetic() => 2,
            '–' | '—' if before.is_alphabetic() == after.is_alphabetic() => 2,
            '…' => 1,
            'Α'..='ω' if beside_latin => 0,
            _ if this.is_uppercase() && before.is_lowercase() => 0,
            _ if this.is_alphabetic() => 2,
            _ => 0,
        }
    };
    text.windows(3).map(score).sum()
}

/// Unicode with no byte order mark. Latin text in UTF-16 has a zero in every other byte.
pub(super) fn unicode(bytes: &[u8]) -> Option<Encoding> {
    let head = &bytes[..bytes.len().min(64)];
    let zeros = |offset| head.iter().skip(offset).step_by(2).filter(|&&b| b == 0).count();
    match (zeros(0), zeros(1)) {
        (0, odd) if odd * 3 > head.len() => Some(Encoding::Utf16Le),
        (even, 0) if even * 3 > head.len() => Some(Encoding::Utf16Be),
        _ => str::from_utf8(bytes).is_ok().then_some(Encoding::Utf8),
    }
}
