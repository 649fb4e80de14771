//! The encodings that text is saved in: their names, and converting from and to them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use oem_cp::code_table::{DECODING_TABLE_CP_MAP, ENCODING_TABLE_CP_MAP};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf8WithBom,
    Utf16Le,
    Utf16Be,
    /// One of DOS's code pages, by its number.
    Dos(u16),
    /// Any other older encoding in which ASCII stands for itself.
    Legacy(&'static encoding_rs::Encoding),
}

/// The encodings to offer people, with where they would have met each.
const FAMILIAR: [(&str, &str); 22] = [
    ("windows-1252", "Western, Windows"),
    ("cp437", "American, DOS"),
    ("cp850", "Western, DOS"),
    ("macintosh", "Western, old Mac"),
    ("windows-1250", "Central European, Windows"),
    ("iso-8859-2", "Central European, ISO"),
    ("windows-1251", "Cyrillic, Windows"),
    ("ibm866", "Cyrillic, DOS"),
    ("koi8-u", "Cyrillic, KOI8"),
    ("windows-1253", "Greek, Windows"),
    ("windows-1254", "Turkish, Windows"),
    ("windows-1255", "Hebrew, Windows"),
    ("windows-1256", "Arabic, Windows"),
    ("windows-1257", "Baltic, Windows"),
    ("shift_jis", "Japanese"),
    ("euc-jp", "Japanese, EUC"),
    ("gbk", "Simplified Chinese"),
    ("big5", "Traditional Chinese"),
    ("euc-kr", "Korean"),
    ("utf-8", "Unicode"),
    ("utf-16le", "Unicode, Windows"),
    ("utf-16be", "Unicode, big-endian"),
];

impl Encoding {
    pub const WINDOWS_1252: Self = Self::Legacy(&encoding_rs::WINDOWS_1252_INIT);
    pub const DOS_437: Self = Self::Dos(437);

    /// Takes any name that web browsers know, and DOS's code pages as `cp437` or `ibm850`.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let name = name.trim().to_ascii_lowercase();
        match encoding_rs::Encoding::for_label(name.as_bytes()) {
            Some(known) => Self::standard(known),
            None => {
                let number = ["cp", "ibm", "dos"].iter().find_map(|p| name.strip_prefix(p))?;
                let number = number.trim_start_matches(['-', ' ']).parse().ok()?;
                (DECODING_TABLE_CP_MAP.contains_key(&number)).then_some(Self::Dos(number))
            }
        }
    }

    fn standard(known: &'static encoding_rs::Encoding) -> Option<Self> {
        match known.name() {
            "UTF-8" => Some(Self::Utf8),
            "UTF-16LE" => Some(Self::Utf16Le),
            "UTF-16BE" => Some(Self::Utf16Be),
            _ => known.is_ascii_compatible().then_some(Self::Legacy(known)),
        }
    }

    /// As a module's settings and `--encoding` give it.
    pub(crate) fn name(self) -> String {
        match self {
            Self::Utf8 | Self::Utf8WithBom => "utf-8".into(),
            Self::Utf16Le => "utf-16le".into(),
            Self::Utf16Be => "utf-16be".into(),
            Self::Dos(number) => format!("cp{number}"),
            Self::Legacy(known) => known.name().to_ascii_lowercase(),
        }
    }

    /// "Cyrillic, Windows (windows-1251)".
    pub(crate) fn title(self) -> String {
        let name = self.name();
        match FAMILIAR.iter().find(|(known, _)| *known == name) {
            Some((_, origin)) => format!("{origin} ({name})"),
            None => name,
        }
    }

    pub(crate) fn familiar() -> impl Iterator<Item = Self> {
        FAMILIAR.iter().filter_map(|(name, _)| Self::named(name))
    }

    /// The encoding that the bytes themselves declare, by a byte order mark or by being valid
    /// UTF-8. Zero bytes count against that: they are the sign of UTF-16 without its mark.
    pub(crate) fn evident(bytes: &[u8]) -> Option<Self> {
        let is_utf8 = || str::from_utf8(bytes).is_ok() && !bytes.contains(&0);
        [Self::Utf8WithBom, Self::Utf16Le, Self::Utf16Be]
            .into_iter()
            .find(|encoding| bytes.starts_with(encoding.bom()))
            .or_else(|| is_utf8().then_some(Self::Utf8))
    }

    /// A guess, for a person to confirm. It never names a DOS code page but the Cyrillic one.
    pub(crate) fn likeliest(bytes: &[u8]) -> Self {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        Self::standard(detector.guess(None, Utf8Detection::Allow)).unwrap_or(Self::WINDOWS_1252)
    }

    pub(crate) fn is_unicode(self) -> bool {
        !matches!(self, Self::Dos(_) | Self::Legacy(_))
    }

    /// The first character of the text that this encoding lacks.
    pub(crate) fn stranger(self, text: &str) -> Option<char> {
        let is_strange = |c: &char| self.encode(c.encode_utf8(&mut [0; 4])).is_none();
        text.chars().filter(|c| !c.is_ascii()).find(is_strange)
    }

    pub(super) fn bom(self) -> &'static [u8] {
        match self {
            Self::Utf8WithBom => b"\xEF\xBB\xBF",
            Self::Utf16Le => b"\xFF\xFE",
            Self::Utf16Be => b"\xFE\xFF",
            Self::Utf8 | Self::Dos(_) | Self::Legacy(_) => b"",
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

    /// Bytes that mean nothing in this encoding become `�`.
    pub(crate) fn decode(self, bytes: &[u8]) -> String {
        let standard = match self {
            Self::Dos(number) => match DECODING_TABLE_CP_MAP.get(&number) {
                Some(table) => return table.decode_string_lossy(bytes),
                None => encoding_rs::UTF_8,
            },
            Self::Legacy(known) => known,
            Self::Utf8 | Self::Utf8WithBom => encoding_rs::UTF_8,
            Self::Utf16Le => encoding_rs::UTF_16LE,
            Self::Utf16Be => encoding_rs::UTF_16BE,
        };
        standard.decode_without_bom_handling(bytes).0.into_owned()
    }

    /// `None` when a character has no place in this encoding.
    pub(super) fn encode(self, text: &str) -> Option<Vec<u8>> {
        match self {
            Self::Dos(number) => {
                oem_cp::encode_string_checked(text, ENCODING_TABLE_CP_MAP.get(&number)?)
            }
            Self::Legacy(known) => {
                let (bytes, _, lossy) = known.encode(text);
                (!lossy).then(|| bytes.into_owned())
            }
            Self::Utf8 | Self::Utf8WithBom => Some(text.as_bytes().to_vec()),
            Self::Utf16Le => Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            Self::Utf16Be => Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        }
    }
}
