//! Words with their emphasis and links.

use crate::text::Lettering;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Plain,
    Strong,
    /// Leads to the section with this heading.
    Link(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    /// Its only control character is the line break.
    pub words: String,
    pub style: Style,
    /// The author's own: italics, bold or small capitals.
    pub lettering: Lettering,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Text(Vec<Run>);

/// Leaves out the characters that no format can show, and that XML forbids.
pub(crate) fn showable(words: &str) -> String {
    let kept = words.chars().filter_map(|c| match c {
        '\n' => Some(c),
        '\u{FFFE}' | '\u{FFFF}' => None,
        _ if c.is_control() => c.is_whitespace().then_some(' '),
        _ => Some(c),
    });
    kept.collect()
}

impl Text {
    pub(crate) fn styled(words: &str, style: Style) -> Self {
        let mut text = Self::default();
        text.push(words, style);
        text
    }

    pub(crate) fn push(&mut self, words: &str, style: Style) {
        self.push_lettered(words, style, Lettering::empty());
    }

    pub(crate) fn push_lettered(&mut self, words: &str, style: Style, lettering: Lettering) {
        let (words, lettering) = (showable(words), lettering & Lettering::OF_WORDS);
        match self.0.last_mut() {
            _ if words.is_empty() => {}
            Some(last) if last.style == style && last.lettering == lettering => {
                last.words.push_str(&words)
            }
            _ => self.0.push(Run { words, style, lettering }),
        }
    }

    pub(crate) fn append(&mut self, other: &Self) {
        self.append_lettered(other, Lettering::empty());
    }

    pub(crate) fn append_lettered(&mut self, other: &Self, lettering: Lettering) {
        for run in &other.0 {
            self.push_lettered(&run.words, run.style.clone(), run.lettering | lettering);
        }
    }

    /// The texts one after another, with `between` between them.
    pub(crate) fn joined(texts: &[Self], between: &str) -> Self {
        let mut all = Self::default();
        for text in texts.iter().filter(|text| !text.is_empty()) {
            if !all.is_empty() {
                all.push(between, Style::Plain);
            }
            all.append(text);
        }
        all
    }

    pub(crate) fn runs(&self) -> &[Run] {
        &self.0
    }

    pub(super) fn words_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.0.iter_mut().map(|run| &mut run.words)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn plain(&self) -> String {
        self.0.iter().map(|run| &*run.words).collect()
    }

    pub(crate) fn links(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|run| match &run.style {
            Style::Link(to) => Some(to.as_str()),
            _ => None,
        })
    }

    /// The text with its first letter changed, as by `str::to_uppercase`.
    #[must_use]
    pub(crate) fn with_first(mut self, change: fn(&str) -> String) -> Self {
        if let Some(Run { words, .. }) = self.0.first_mut() {
            let end = words.ceil_char_boundary(1);
            words.replace_range(..end, &change(&words[..end]));
        }
        self
    }
}

impl From<&str> for Text {
    fn from(words: &str) -> Self {
        Self::styled(words, Style::Plain)
    }
}

impl From<&String> for Text {
    fn from(words: &String) -> Self {
        words.as_str().into()
    }
}

impl From<i64> for Text {
    fn from(number: i64) -> Self {
        number.to_string().as_str().into()
    }
}

impl From<i32> for Text {
    fn from(number: i32) -> Self {
        i64::from(number).into()
    }
}

impl From<&Self> for Text {
    fn from(text: &Self) -> Self {
        text.clone()
    }
}
