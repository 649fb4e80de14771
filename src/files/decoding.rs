//! Which encoding each file of a module is in. A byte order mark or valid UTF-8 decides, and
//! otherwise the module's settings do. With no setting, a DOS game's files are in code page 437,
//! and Windows-1252 is assumed for the rest.

use toml_edit::{DocumentMut, Item};

use super::{EditError, SETTINGS, format_1, is_games_file, is_picture};
use crate::text::{Document, Encoding, lines, plain_toml};

/// The version that a new module's settings give. In format 1, encodings were guessed.
pub(crate) const FORMAT: i64 = 2;
/// The key in the settings.
pub(crate) const ENCODING: &str = "encoding";

/// How one kind of module keeps its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conventions {
    /// The TOML file that holds its format and its encoding.
    pub settings: &'static str,
    /// Its original program reads only a DOS code page, with CRLF.
    pub is_dos: bool,
}

impl Default for Conventions {
    fn default() -> Self {
        Self { settings: SETTINGS, is_dos: false }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Decoding {
    pub conventions: Conventions,
    pub chosen: Option<Encoding>,
    is_format_1: bool,
    /// In format 1, the code page that was guessed for the whole module.
    guessed: Option<Encoding>,
}

/// A value at the top of the settings. Each line is read alone, so that a slip in another does
/// not change how the whole module reads.
pub(crate) fn setting(settings: &str, key: &str) -> Option<Item> {
    let top = lines(settings).take_while(|line| !line.text.starts_with('['));
    let mut lines = top.filter_map(|line| plain_toml(line.text).parse::<DocumentMut>().ok());
    lines.find_map(|mut line| line.remove(key))
}

impl Decoding {
    /// What the settings now call for. `files` is looked at only if that has changed.
    pub(crate) fn under<'a>(
        self,
        conventions: Conventions,
        settings: &str,
        files: impl Iterator<Item = (&'a str, &'a Document)>,
    ) -> Self {
        let mut new = Self {
            conventions,
            chosen: setting(settings, ENCODING).and_then(|name| Encoding::named(name.as_str()?)),
            is_format_1: setting(settings, "format").and_then(|n| n.as_integer()) == Some(1),
            guessed: self.guessed,
        };
        if new != self {
            let open = files.filter(|(name, file)| !file.is_evident() && new.page(name).is_none());
            let bytes = open.map(|(_, file)| file.bytes());
            new.guessed = new.is_format_1.then(|| format_1::code_page(bytes)).flatten();
        }
        new
    }

    /// The encoding that someone has chosen for the file, or that its game requires.
    fn page(&self, name: &str) -> Option<Encoding> {
        self.chosen.or(self.is_for_dos(name).then_some(Encoding::DOS_437))
    }

    fn is_for_dos(&self, name: &str) -> bool {
        self.conventions.is_dos && is_games_file(name)
    }

    /// The code page that a plain ASCII file takes on. The editor's own files take UTF-8.
    fn page_for_ascii(&self, name: &str) -> Option<Encoding> {
        self.page(name).filter(|page| !page.is_unicode() && is_games_file(name))
    }

    fn encoding(&self, name: &str, bytes: &[u8]) -> Encoding {
        if !self.is_format_1 {
            return self.page(name).unwrap_or(Encoding::WINDOWS_1252);
        }
        (format_1::unicode(bytes).or(self.page(name)).or(self.guessed))
            .or_else(|| format_1::code_page([bytes]))
            .unwrap_or(Encoding::WINDOWS_1252)
    }

    pub(crate) fn decode(&self, name: &str, bytes: Vec<u8>) -> Document {
        if is_picture(name) {
            Document::binary(bytes)
        } else {
            Document::read_as(bytes, |bytes| self.encoding(name, bytes))
        }
    }

    /// The same bytes as this module reads them, if that is not how they were read.
    pub(crate) fn reread(&self, name: &str, file: &Document) -> Option<Document> {
        let is_right = file.is_evident() || self.encoding(name, file.bytes()) == file.encoding();
        (!is_right).then(|| self.decode(name, file.bytes().to_vec()))
    }

    /// Whether the file is read in an encoding that nobody chose.
    pub(crate) fn is_assumed(&self, name: &str, file: &Document) -> bool {
        !file.encoding().is_unicode() && self.page(name).is_none()
    }

    /// Refuses a character that a DOS game could not show. What the file already holds does not
    /// stop it from being mended.
    pub(crate) fn admits(&self, name: &str, old: &str, text: &str) -> Result<(), EditError> {
        let Some(page) = self.page(name).filter(|_| self.is_for_dos(name)) else {
            return Ok(());
        };
        let new = text.matches(|c: char| !c.is_ascii());
        match new.filter_map(|c| page.stranger(c)).find(|&symbol| !old.contains(symbol)) {
            Some(symbol) => Err(EditError::NotDos { file: name.into(), symbol, page: page.name() }),
            None => Ok(()),
        }
    }

    /// The file, changed to say `text`.
    pub(crate) fn rewrite(
        &self,
        name: &str,
        file: &Document,
        text: &str,
    ) -> Result<Document, EditError> {
        self.admits(name, file.text(), text)?;
        if !self.is_assumed(name, file) {
            return Ok(file.with_text(text, self.page_for_ascii(name)));
        }
        let refusal = |symbol| EditError::UnknownEncoding { file: name.into(), symbol };
        file.with_same_alphabet(text).map_err(refusal)
    }

    /// Whether a change took the file out of its code page, into UTF-8.
    pub(crate) fn has_left_page(&self, name: &str, before: &Document, after: &Document) -> bool {
        let was_in_page = !before.encoding().is_unicode()
            || (self.page_for_ascii(name).is_some() && before.bytes().is_ascii());
        was_in_page
            && !self.is_assumed(name, before)
            && after.encoding().is_unicode()
            && !after.bytes().is_ascii()
    }
}
