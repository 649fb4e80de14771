//! The text inside a file, whatever its format.

mod docx;
mod pdf;
mod plain;

pub(crate) use plain::Decoder;

use super::{ImportError, Limit};

/// In bytes.
pub(crate) const LARGEST_TEXT: usize = Limit::Text.mib() << 20;
const OLD_OFFICE: &[u8] = b"\xD0\xCF\x11\xE0";
const UNSUPPORTED: &[(&[u8], &str)] = &[
    (OLD_OFFICE, "an old Word or Office document"),
    (b"{\\rtf", "an RTF document"),
    (b"<!DOCTYPE html", "a web page"),
    (b"<!doctype html", "a web page"),
    (b"<html", "a web page"),
    (b"\x89PNG", "a picture"),
    (b"\xFF\xD8\xFF", "a picture"),
    (b"GIF8", "a picture"),
];

/// The text of a file. Its pages end with a form feed.
pub fn text_of(
    file_name: &str,
    bytes: &[u8],
    decoder: &mut Decoder,
) -> Result<String, ImportError> {
    let head = &bytes[..bytes.len().min(1024)];
    let is_named = |ending| file_name.to_lowercase().ends_with(ending);
    if head.starts_with(b"PK\x03\x04") {
        return docx::text(bytes);
    }
    // Some programs put a few bytes of their own before a PDF.
    if head.starts_with(b"%PDF-") || is_named(".pdf") && holds(head, b"%PDF-") {
        return pdf::text(bytes);
    }
    if head.starts_with(OLD_OFFICE) && holds(bytes, b"E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0") {
        return Err(ImportError::Locked);
    }
    if let Some((_, kind)) = UNSUPPORTED.iter().find(|(mark, _)| head.starts_with(mark)) {
        return Err(ImportError::Unsupported(kind));
    }
    let text = decoder.text(bytes.to_vec())?;
    let controls = text.chars().filter(|c| c.is_control() && !c.is_whitespace());
    if controls.count() * 20 <= text.len() {
        Ok(text)
    } else if is_named(".pdf") || is_named(".docx") {
        Err(ImportError::Damaged)
    } else {
        Err(ImportError::NotText)
    }
}

fn holds(bytes: &[u8], mark: &[u8]) -> bool {
    bytes.windows(mark.len()).any(|window| window == mark)
}
