//! Telling encodings apart, and converting from and to them.

use oem_cp::code_table::{DECODING_TABLE_CP437, ENCODING_TABLE_CP437};

/// The single-byte encodings that old modules use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CodePage {
    Windows1252,
    Dos437,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf8WithBom,
    Utf16Le,
    Utf16Be,
    Legacy(CodePage),
}

impl CodePage {
    /// The page under which the files read best, or `None` when all are Unicode.
    pub fn guess<'a>(files: impl IntoIterator<Item = &'a [u8]>) -> Option<Self> {
        files
            .into_iter()
            .filter(|bytes| Encoding::unicode(bytes).is_none())
            .map(|bytes| Self::Dos437.plausibility(bytes) - Self::Windows1252.plausibility(bytes))
            .reduce(|sum, lead| sum + lead)
            .map(|lead| {
                if lead > 0 {
                    Self::Dos437
                } else {
                    Self::Windows1252
                }
            })
    }

    /// Counts letters. Windows' curly quotes and dashes are letters in DOS, so they
    /// count too where they stand as punctuation does.
    fn plausibility(self, bytes: &[u8]) -> i64 {
        let text: Vec<char> = format!(" {} ", self.decode(bytes)).chars().collect();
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

    /// The first character of the text that the page lacks.
    pub fn stranger(self, text: &str) -> Option<char> {
        let is_strange = |c: &char| self.encode(c.encode_utf8(&mut [0; 4])).is_none();
        text.chars().filter(|c| !c.is_ascii()).find(is_strange)
    }

    fn decode(self, bytes: &[u8]) -> String {
        match self {
            Self::Windows1252 => encoding_rs::WINDOWS_1252
                .decode_without_bom_handling(bytes)
                .0
                .into_owned(),
            Self::Dos437 => oem_cp::decode_string_complete_table(bytes, &DECODING_TABLE_CP437),
        }
    }

    fn encode(self, text: &str) -> Option<Vec<u8>> {
        match self {
            Self::Windows1252 => {
                let (bytes, _, lossy) = encoding_rs::WINDOWS_1252.encode(text);
                (!lossy).then(|| bytes.into_owned())
            }
            Self::Dos437 => oem_cp::encode_string_checked(text, &ENCODING_TABLE_CP437),
        }
    }
}

impl Encoding {
    /// The Unicode encoding that the bytes are in, if any.
    pub(super) fn unicode(bytes: &[u8]) -> Option<Self> {
        [Self::Utf8WithBom, Self::Utf16Le, Self::Utf16Be]
            .into_iter()
            .find(|encoding| bytes.starts_with(encoding.bom()))
            .or_else(|| Self::unmarked_utf16(bytes))
            .or_else(|| str::from_utf8(bytes).is_ok().then_some(Self::Utf8))
    }

    /// Latin text in UTF-16 has a zero in every other byte, which no other text has.
    fn unmarked_utf16(bytes: &[u8]) -> Option<Self> {
        let head = &bytes[..bytes.len().min(64)];
        let zeros = |offset| {
            head.iter()
                .skip(offset)
                .step_by(2)
                .filter(|&&b| b == 0)
                .count()
        };
        match (zeros(0), zeros(1)) {
            (0, odd) if odd * 3 > head.len() => Some(Self::Utf16Le),
            (even, 0) if even * 3 > head.len() => Some(Self::Utf16Be),
            _ => None,
        }
    }

    pub(super) fn bom(self) -> &'static [u8] {
        match self {
            Self::Utf8WithBom => b"\xEF\xBB\xBF",
            Self::Utf16Le => b"\xFF\xFE",
            Self::Utf16Be => b"\xFE\xFF",
            Self::Utf8 | Self::Legacy(_) => b"",
        }
    }

    /// The bytes of one ASCII character.
    pub(super) fn unit(self, ascii: u8) -> Vec<u8> {
        match self {
            Self::Utf16Le => vec![ascii, 0],
            Self::Utf16Be => vec![0, ascii],
            _ => vec![ascii],
        }
    }

    pub(super) fn decode(self, bytes: &[u8]) -> String {
        let unicode = match self {
            Self::Legacy(page) => return page.decode(bytes),
            Self::Utf8 | Self::Utf8WithBom => encoding_rs::UTF_8,
            Self::Utf16Le => encoding_rs::UTF_16LE,
            Self::Utf16Be => encoding_rs::UTF_16BE,
        };
        unicode.decode_without_bom_handling(bytes).0.into_owned()
    }

    /// `None` when a character has no place in this encoding.
    pub(super) fn encode(self, text: &str) -> Option<Vec<u8>> {
        match self {
            Self::Legacy(page) => page.encode(text),
            Self::Utf8 | Self::Utf8WithBom => Some(text.as_bytes().to_vec()),
            Self::Utf16Le => Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            Self::Utf16Be => Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        }
    }
}
