//! Replacing stretches of files, and showing that to a person first.

use std::collections::BTreeMap;

use similar::DiffTag;

use super::Files;
use crate::text::{Edit, Span, diff};

/// How many characters of a long line are shown on each side of a change.
const CONTEXT: usize = 36;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replacement {
    pub file: String,
    pub span: Span,
    pub text: String,
}

impl Replacement {
    pub(crate) fn new(file: impl Into<String>, span: Span, text: impl Into<String>) -> Self {
        let (file, text) = (file.into(), text.into());
        Self { file, span, text }
    }

    /// The replacements of whole lines that make a short file say `text`.
    pub(crate) fn towards(files: &Files, file: &str, text: &str) -> Vec<Self> {
        let [old, new] =
            [files.text(file), text].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
        let offset = |line: usize| old[..line].iter().map(|line| line.len()).sum();
        let (mut line, mut replacements) = (0, Vec::new());
        for op in diff(&old, &new) {
            let next = line + op.old_range().len();
            if op.tag() != DiffTag::Equal {
                let span = Span { line: line + 1, start: offset(line), end: offset(next) };
                let text = new[op.new_range()].concat();
                replacements.push(Self::new(files.spelling(file), span, text));
            }
            line = next;
        }
        replacements
    }
}

/// The new text of each file that the replacements touch. Of two that overlap, the first wins.
pub(crate) fn replaced<'a>(
    files: &Files,
    replacements: impl IntoIterator<Item = &'a Replacement>,
) -> BTreeMap<&'a str, String> {
    let mut by_file = BTreeMap::<_, Vec<_>>::new();
    for replacement in replacements {
        let own = by_file.entry(replacement.file.as_str()).or_default();
        own.push((replacement.span, replacement.text.as_str()));
    }
    (by_file.into_iter()).map(|(file, own)| (file, splice(files.text(file), own))).collect()
}

pub fn replacement_edits<'a>(
    files: &Files,
    replacements: impl IntoIterator<Item = &'a Replacement>,
) -> Vec<Edit> {
    let texts = replaced(files, replacements).into_iter();
    texts.map(|(file, text)| Edit::write(file, text)).collect()
}

/// `text` with other words put at each span. A span may be given twice.
pub(crate) fn splice(text: &str, mut words: Vec<(Span, &str)>) -> String {
    words.sort_by_key(|(span, _)| span.start);
    let (mut changed, mut copied) = (String::new(), 0);
    for (span, word) in words {
        if let Some(before) = text.get(copied..span.start) {
            changed.extend([before, word]);
            copied = span.end;
        }
    }
    changed + text.get(copied..).unwrap_or_default()
}

/// What becomes of a stretch of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Kept,
    Found,
    Removed,
    Added,
}

/// One line's worth of a file, cut short around what matters in it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Excerpt(pub Vec<(Fate, String)>);

impl Excerpt {
    pub fn around(text: &str, span: Span) -> Self {
        let mut excerpt = Self::default();
        excerpt.lead(text.get(..span.start));
        excerpt.push(Fate::Found, text.get(span.range()));
        excerpt.trail(text.get(span.end..));
        excerpt
    }

    /// Shows the replacements on one line, which are in order.
    pub fn of(files: &Files, line: &[Replacement]) -> Self {
        let mut excerpt = Self::default();
        let (Some(first), Some(last)) = (line.first(), line.last()) else {
            return excerpt;
        };
        let (text, mut at) = (files.text(&first.file), first.span.start);
        excerpt.lead(text.get(..at));
        for Replacement { span, text: new, .. } in line {
            excerpt.push(Fate::Kept, text.get(at..span.start));
            excerpt.push(Fate::Removed, text.get(span.range()));
            excerpt.push(Fate::Added, Some(new));
            at = span.end;
        }
        let old = text.get(last.span.range()).unwrap_or_default();
        if !old.ends_with('\n') && !last.text.ends_with('\n') {
            excerpt.trail(text.get(at..));
        }
        excerpt
    }

    pub(crate) fn whole(fate: Fate, text: &str) -> Self {
        let mut excerpt = Self::default();
        excerpt.push(fate, Some(text));
        excerpt
    }

    pub fn before(&self) -> String {
        self.without(Fate::Added)
    }

    pub fn after(&self) -> String {
        self.without(Fate::Removed)
    }

    fn without(&self, unwanted: Fate) -> String {
        let shown = self.0.iter().filter(|(fate, _)| *fate != unwanted);
        shown.map(|(_, text)| text.as_str()).collect()
    }

    fn lead(&mut self, before: Option<&str>) {
        let (mut kept, is_cut) = context(before.unwrap_or_default().chars().rev());
        kept.extend(is_cut.then_some('…'));
        self.push(Fate::Kept, Some(&kept.chars().rev().collect::<String>()));
    }

    fn trail(&mut self, after: Option<&str>) {
        let (mut kept, is_cut) = context(after.unwrap_or_default().chars());
        kept.extend(is_cut.then_some('…'));
        self.push(Fate::Kept, Some(&kept));
    }

    fn push(&mut self, fate: Fate, text: Option<&str>) {
        let lines = text.unwrap_or_default().split('\n');
        let mut text = (lines.filter(|line| !line.is_empty()).collect::<Vec<_>>()).join(" / ");
        let mut starts = text.char_indices().map(|(at, _)| at);
        if let (Some(head), Some(tail)) = (starts.nth(CONTEXT), starts.nth_back(CONTEXT)) {
            text.replace_range(head..tail, "…");
        }
        if !text.is_empty() {
            self.0.push((fate, text));
        }
    }
}

/// The characters up to the line's end, as far as they are shown, and whether there are more.
fn context(characters: impl Iterator<Item = char>) -> (String, bool) {
    let mut line = characters.take_while(|&c| c != '\n');
    (line.by_ref().take(CONTEXT).collect(), line.next().is_some())
}
