//! Why a file cannot be imported.

use super::styles::MOST_INSETS;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    #[error(
        "no numbered sections were found in this text. Put each section's number on a line of its own, above its prose, and try again"
    )]
    NoSections,
    #[error(
        "no text could be read in it. Scan the pages again, flat and evenly lit, at about 300 dpi"
    )]
    NoText,
    #[error(
        "this file is locked with a password. Open it with the password, save a copy without one, and import the copy"
    )]
    Locked,
    #[error(
        "this file is damaged and cannot be read. Get a fresh copy, or open it in another program and save it as plain text"
    )]
    Damaged,
    #[error("{0}. Split the book, and import one part at a time")]
    TooLarge(Limit),
    #[error(
        "this file is not a text, or is in an encoding that it does not name. Save the book as plain text in UTF-8, .docx or PDF, and import that"
    )]
    NotText,
    /// Says what the file is, such as "a spreadsheet".
    #[error(
        "this file is {0}, which cannot be imported. Save the book as .docx, PDF or plain text, or its pages as PNG or JPEG, and import that"
    )]
    Unsupported(&'static str),
    #[error("line {line} of the wording file cannot be read: {message}. Mend it, and try again")]
    Wording { line: usize, message: String },
    #[error(
        "the module's turnto/review.toml cannot be read, so the import's notes have nowhere to go. Mend that file, and try again"
    )]
    Review,
    #[error(
        "its pages are pictures, and reading those needs the free program Tesseract, which was not found. {INSTALL_TESSERACT}. If it is installed, say where: in the Import window, or with --tesseract"
    )]
    NoTesseract,
    #[error(
        "Tesseract cannot read {0}, since it lacks the language data “{1}”. {INSTALL_LANGUAGE}"
    )]
    NoLanguage(String, String),
    #[error(
        "Tesseract failed: {0}. Install it again, and check that `tesseract --list-langs` works"
    )]
    Tesseract(String),
    #[error("the page {0} cannot be read: {1}. Scan it again, or take it out of the folder")]
    Page(String, String),
    #[error("the import was cancelled")]
    Cancelled,
    #[error(
        "the module's scenes have been renumbered since it was imported, so they no longer answer to this file's sections. Import it as a new book"
    )]
    Renumbered,
}

const INSTALL_TESSERACT: &str = if cfg!(windows) {
    "Install it with `winget install UB-Mannheim.TesseractOCR`, or with the installer from github.com/UB-Mannheim/tesseract"
} else if cfg!(target_os = "macos") {
    "Install it with `brew install tesseract tesseract-lang`"
} else {
    "Install your system's package of it, as with `sudo apt install tesseract-ocr`"
};
const INSTALL_LANGUAGE: &str = if cfg!(windows) {
    "Run its installer again, and tick that language"
} else if cfg!(target_os = "macos") {
    "Install it with `brew install tesseract-lang`"
} else {
    "Install your system's package of it, such as tesseract-ocr-ita for “ita”"
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    #[error("its text is larger than {} MiB, the limit for one import", LARGEST_TEXT >> 20)]
    Text,
    #[error("a part of it unpacks to more than {} MiB, the limit for one part of a document", LARGEST_TEXT >> 20)]
    Part,
    #[error("it unpacks to more than {} MiB, the limit for a document with its pictures", MOST_UNPACKED >> 20)]
    Unpacked,
    #[error("it unpacks to more than {} MiB, the limit for a PDF's streams", MOST_UNPACKED >> 20)]
    PdfStreams,
    #[error("it holds more than {MOST_INSETS} links and pictures, the limit for one import")]
    Insets,
    #[error("it has more than {MOST_PAGES} pages, the limit for one scan")]
    Pages,
}

/// In bytes.
pub(crate) const LARGEST_TEXT: usize = 64 << 20;
pub(super) const MOST_UNPACKED: usize = 256 << 20;
pub(super) const MOST_PAGES: usize = 1000;
