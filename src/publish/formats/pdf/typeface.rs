//! The font files in which a book is set.

use std::borrow::Cow;

use skrifa::MetadataProvider;
use skrifa::string::StringId;

#[derive(Clone)]
pub(crate) struct FontFile {
    pub bytes: Cow<'static, [u8]>,
    /// Within a collection.
    pub index: u32,
}

/// Regular, italic, bold and bold italic. The usual typeface stands in for any that is missing.
#[derive(Clone, Default)]
pub(crate) struct Typeface(pub [Option<FontFile>; 4]);

impl Typeface {
    /// The families that come with the program, with how their files' names start. The first is the usual one.
    pub(crate) const BUILT_IN: [(&str, &str); 2] =
        [("Libertinus Serif", "LibertinusSerif"), ("New Computer Modern", "NewCM10")];
    pub(crate) const STYLES: [&str; 4] = ["Regular", "Italic", "Bold", "BoldItalic"];

    pub(crate) fn built_in(stem: &str) -> Self {
        Self(Self::STYLES.map(|style| {
            built_in_font(&format!("{stem}-{style}"))
                .map(|bytes| FontFile { bytes: bytes.into(), index: 0 })
        }))
    }
}

/// By its PostScript name.
pub(crate) fn built_in_font(name: &str) -> Option<&'static [u8]> {
    let is_named = |font: skrifa::FontRef| {
        font.localized_strings(StringId::POSTSCRIPT_NAME).any(|own| own.chars().eq(name.chars()))
    };
    typst_assets::fonts().find(|bytes| skrifa::FontRef::new(bytes).is_ok_and(is_named))
}
