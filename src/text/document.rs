//! One file's contents: its exact bytes, and the text that they spell.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use similar::DiffOp;

use super::Encoding;
use super::diff::diff;

const END_OF_DOS_FILE: u8 = 0x1A;

/// An immutable file, cheap to clone. Its text has only `\n` for line ends.
#[derive(Clone, Debug)]
pub struct Document(Arc<Contents>);

#[derive(Debug)]
struct Contents {
    text: String,
    /// Kept only where it differs from the text's own bytes.
    bytes: Option<Vec<u8>>,
    encoding: Encoding,
    /// The bytes declare their encoding, so they read the same in any module.
    is_evident: bool,
}

impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.bytes() == other.bytes()
    }
}

impl Eq for Document {}

impl Document {
    /// Reads any bytes, as Windows-1252 if they are not evidently Unicode.
    pub fn read(bytes: Vec<u8>) -> Self {
        Self::read_as(bytes, |_| Encoding::WINDOWS_1252)
    }

    /// `otherwise` gives the encoding of bytes that are not evidently Unicode.
    pub fn read_as(bytes: Vec<u8>, otherwise: impl FnOnce(&[u8]) -> Encoding) -> Self {
        let evident = Encoding::evident(&bytes);
        let encoding = evident.unwrap_or_else(|| otherwise(&bytes));
        let is_plain = evident == Some(Encoding::Utf8)
            && !bytes.contains(&b'\r')
            && !bytes.contains(&END_OF_DOS_FILE);
        let (text, bytes) = if is_plain {
            (String::from_utf8(bytes).unwrap_or_default(), None)
        } else {
            (RawText::split(&bytes, encoding).decode(encoding), Some(bytes))
        };
        Self(Arc::new(Contents { text, bytes, encoding, is_evident: evident.is_some() }))
    }

    /// A file that is not text, such as a picture.
    pub fn binary(bytes: Vec<u8>) -> Self {
        Self(Arc::new(Contents {
            text: String::new(),
            bytes: Some(bytes),
            encoding: Encoding::Utf8,
            is_evident: true,
        }))
    }

    /// For text that came from another document's `text`. It needs no table of encodings.
    pub(crate) fn decoded(text: String) -> Self {
        Self(Arc::new(Contents { text, bytes: None, encoding: Encoding::Utf8, is_evident: true }))
    }

    pub fn new(text: &str) -> Self {
        Self::read(Vec::new()).with_text(text, None)
    }

    pub fn text(&self) -> &str {
        &self.0.text
    }

    pub fn bytes(&self) -> &[u8] {
        self.0.bytes.as_deref().unwrap_or(self.0.text.as_bytes())
    }

    pub(crate) fn encoding(&self) -> Encoding {
        self.0.encoding
    }

    /// Whether its bytes declare their encoding. If not, its text depends on someone's choice.
    pub(crate) fn is_evident(&self) -> bool {
        self.0.is_evident
    }

    /// The same file saying `text`. Lines that did not change keep their bytes, and the
    /// encoding stays unless the text does not fit it. A file that is so far plain ASCII
    /// takes the code page `page`, if one is given.
    pub fn with_text(&self, text: &str, page: Option<Encoding>) -> Self {
        if text == self.text() {
            return self.clone();
        }
        let text = storable(text);
        let is_plain = self.encoding() == Encoding::Utf8 && self.bytes().is_ascii();
        let own = page.filter(|_| is_plain).unwrap_or(self.encoding());
        let is_settled =
            |document: &Self| document.is_evident() || !own.is_unicode() || !self.is_evident();
        let attempts = [(own, true), (own, false), (Encoding::Utf8, false)];
        attempts
            .into_iter()
            .filter_map(|(encoding, keep)| self.encode(&text, encoding, keep))
            .map(|bytes| Self::read_as(bytes, |_| own))
            .find(|document| document.text() == text && is_settled(document))
            .unwrap_or_else(|| Self::read([Encoding::Utf8WithBom.bom(), text.as_bytes()].concat()))
    }

    /// As `with_text`, for a file whose encoding is only assumed: every character keeps the
    /// bytes that it has, so a later choice still reads them rightly. Fails with a character
    /// whose bytes would depend on that choice.
    pub(crate) fn with_same_alphabet(&self, text: &str) -> Result<Self, char> {
        let known: FxHashSet<char> = self.text().chars().filter(|c| !c.is_ascii()).collect();
        if let Some(new) = text.chars().find(|c| !c.is_ascii() && !known.contains(c)) {
            return Err(new);
        }
        let bytes = self.encode(&storable(text), self.encoding(), true);
        let bytes = bytes.ok_or(char::REPLACEMENT_CHARACTER)?;
        Ok(Self::read_as(bytes, |_| self.encoding()))
    }

    fn encode(&self, text: &str, encoding: Encoding, keep_lines: bool) -> Option<Vec<u8>> {
        let raw = RawText::split(self.bytes(), self.encoding());
        let line_end = match encoding {
            Encoding::Dos(_) if !self.text().contains('\n') => "\r\n".into(),
            _ => raw.usual_line_end(self.encoding()),
        };
        let old: Vec<&str> = self.text().split_inclusive('\n').collect();
        let new: Vec<&str> = text.split_inclusive('\n').collect();
        let mut bytes = if keep_lines { raw.head } else { encoding.bom() }.to_vec();
        for op in diff(&old, &new) {
            if keep_lines && matches!(op, DiffOp::Equal { .. }) {
                for (content, end) in raw.lines.get(op.old_range())? {
                    bytes.extend([*content, *end].concat());
                }
            } else {
                for line in &new[op.new_range()] {
                    bytes.extend(encoding.encode(&line.replace('\n', &line_end))?);
                }
            }
        }
        if keep_lines {
            bytes.extend(raw.tail);
        }
        Some(bytes)
    }
}

/// The text with `\n` for line ends, and no Ctrl-Z at its end, where it would not read back.
fn storable(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let ctrl_z = char::from(END_OF_DOS_FILE);
    let (body, ending) = text.split_at(text.trim_end_matches(['\n', ctrl_z]).len());
    [body, &ending.replace(ctrl_z, "")].concat()
}

/// A file's bytes cut into its byte order mark, its lines with their ends, and any Ctrl-Z.
struct RawText<'a> {
    head: &'a [u8],
    lines: Vec<(&'a [u8], &'a [u8])>,
    tail: &'a [u8],
}

impl<'a> RawText<'a> {
    fn split(bytes: &'a [u8], encoding: Encoding) -> Self {
        let marked = bytes.starts_with(encoding.bom());
        let (head, rest) = bytes.split_at(if marked { encoding.bom().len() } else { 0 });
        let [cr, lf, ctrl_z] = [b'\r', b'\n', END_OF_DOS_FILE].map(|ascii| encoding.unit(ascii));
        let width = lf.len();
        let mut length = rest.len() - rest.len() % width;
        let mut probe = length;
        while let Some(unit) = [&cr, &lf, &ctrl_z].iter().find(|u| rest[..probe].ends_with(u)) {
            probe -= width;
            if **unit == ctrl_z {
                length = probe;
            }
        }
        let (body, tail) = rest.split_at(length);
        let (mut lines, mut start, mut at) = (Vec::new(), 0, 0);
        while at < body.len() {
            let is_cr = body[at..].starts_with(&cr);
            if is_cr || body[at..].starts_with(&lf) {
                let units = if is_cr && body[at + width..].starts_with(&lf) { 2 } else { 1 };
                lines.push((&body[start..at], &body[at..at + units * width]));
                at += units * width;
                start = at;
            } else {
                at += width;
            }
        }
        if start < body.len() {
            lines.push((&body[start..], &[][..]));
        }
        Self { head, lines, tail }
    }

    fn decode(&self, encoding: Encoding) -> String {
        let mut text = String::new();
        for (content, end) in &self.lines {
            text.push_str(&encoding.decode(content));
            if !end.is_empty() {
                text.push('\n');
            }
        }
        text
    }

    fn usual_line_end(&self, encoding: Encoding) -> String {
        let uses = |end: &&str| {
            let end = encoding.encode(end).unwrap_or_default();
            self.lines.iter().filter(|line| line.1 == end).count()
        };
        ["\r", "\r\n", "\n"].into_iter().max_by_key(uses).unwrap_or("\n").to_owned()
    }
}
