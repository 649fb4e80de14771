//! The text inside a file, whatever its format.

mod aon;
mod doc;
mod docx;
mod epub;
mod flow;
mod html;
mod odt;
mod package;
mod pdf;
mod plain;
mod rows;
mod rtf;
pub(super) mod scan;
mod xlgc;
mod xml;

pub use plain::Decoder;

use super::typescript::Typescript;
use super::{ImportError, markdown, picture_ending};
use package::Package;

const OLD_OFFICE: &[u8] = b"\xD0\xCF\x11\xE0";
const UNSUPPORTED: &[(&[u8], &str)] =
    &[(b"GIF8", "a GIF picture"), (b"II*\0", "a TIFF picture"), (b"MM\0*", "a TIFF picture")];
/// In bytes: how soon a file says what it is.
const HEAD: usize = 2048;

pub fn text_of(
    file_name: &str,
    bytes: &[u8],
    decoder: &mut Decoder,
) -> Result<Typescript, ImportError> {
    let head = &bytes[..bytes.len().min(HEAD)];
    let is_named =
        |endings: &[&str]| endings.iter().any(|own| file_name.to_lowercase().ends_with(own));
    if head.starts_with(b"PK\x03\x04") {
        let package = Package::open(bytes)?;
        return match () {
            () if package.has(epub::CONTAINER) => epub::read(package),
            () if package.has(odt::CONTENT) => odt::read(package),
            () => docx::read(package),
        };
    }
    // Some programs put a few bytes of their own before a PDF.
    if head.starts_with(b"%PDF-") || is_named(&[".pdf"]) && holds(head, b"%PDF-") {
        return match pdf::text(bytes)? {
            Some(typescript) => Ok(typescript),
            None => decoder.scanner.read_pdf(bytes),
        };
    }
    if picture_ending(head).is_some() {
        return decoder.scanner.read_pictures(&[file_name.into()], |_| Ok(bytes.to_vec()));
    }
    if head.starts_with(OLD_OFFICE) {
        let is_locked = holds(bytes, b"E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0");
        return if is_locked { Err(ImportError::Locked) } else { doc::read(bytes) };
    }
    if head.starts_with(b"{\\rtf") {
        return rtf::read(bytes);
    }
    if let Some((_, kind)) = UNSUPPORTED.iter().find(|(mark, _)| head.starts_with(mark)) {
        return Err(ImportError::Unsupported(kind));
    }
    let text = decoder.text(bytes.to_vec())?;
    let controls = text.chars().filter(|c| c.is_control() && !c.is_whitespace());
    if controls.count() * 20 > text.len() {
        let is_document = is_named(&[".pdf", ".docx", ".doc", ".odt", ".epub"]);
        return Err(if is_document { ImportError::Damaged } else { ImportError::NotText });
    }
    let (opening, beside) =
        (text[..text.floor_char_boundary(HEAD)].trim_start().to_lowercase(), |name: &str| {
            decoder.beside(name)
        });
    let opens =
        |tags: &[&str]| opening.starts_with('<') && tags.iter().any(|tag| opening.contains(tag));
    match () {
        () if opens(&["<entities"]) || is_named(&[".xlgc"]) => xlgc::read(&text, beside),
        () if opens(&["<gamebook", "<!doctype gamebook"]) => aon::read(&text, beside),
        // A Twine story is another reader's business, and goes to it as it is.
        () if text.contains("<tw-storydata") || text.contains(" tiddler=") => Ok(text.into()),
        () if opens(&["<html", "<!doctype html"]) || is_named(&[".html", ".htm", ".xhtml"]) => {
            html::read(&text, beside)
        }
        () if opens(&["<?xml"]) => {
            Err(ImportError::Unsupported("XML of a kind that Turnto does not know"))
        }
        () => Ok(markdown::typescript(text, beside)),
    }
}

fn holds(bytes: &[u8], mark: &[u8]) -> bool {
    bytes.windows(mark.len()).any(|window| window == mark)
}
