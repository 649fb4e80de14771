//! Why a file cannot be imported.

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    #[error(
        "no numbered sections were found in this text. Put each section's number on a line of its own, above its prose, and try again"
    )]
    NoSections,
    #[error(
        "this PDF has no text that can be read: it may be a scan. Run it through OCR (text recognition) first, then import the result"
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
        "this file is not a text, or is in an encoding that it does not name. Save the book as plain text in UTF-8, Markdown, .docx or PDF, and import that"
    )]
    NotText,
    /// Says what the file is, such as "a picture".
    #[error(
        "this file is {0}, which cannot be imported. Save the book as plain text, Markdown, .docx or PDF, and import that"
    )]
    Unsupported(&'static str),
    #[error("line {line} of the wording file cannot be read: {message}. Mend it, and try again")]
    Wording { line: usize, message: String },
    #[error(
        "the module's turnto/review.toml cannot be read, so the import's notes have nowhere to go. Mend that file, and try again"
    )]
    Review,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    #[error("its text is larger than {} MiB, the limit for one import", self.mib())]
    Text,
    #[error("a part of it unpacks to more than {} MiB, the limit for one part of a .docx", self.mib())]
    DocxPart,
    #[error("it unpacks to more than {} MiB, the limit for a PDF's streams", self.mib())]
    PdfStreams,
}

impl Limit {
    pub(super) const fn mib(self) -> usize {
        match self {
            Self::Text | Self::DocxPart => 64,
            Self::PdfStreams => 256,
        }
    }
}
