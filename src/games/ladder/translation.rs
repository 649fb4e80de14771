//! Changing a message's words while its control codes stay as they are.

use super::format::markup::{Dialect, PLACEHOLDER, Token, fixed_codes, tokens};
use super::format::{MESSAGES, ORIGINAL, RecordLines, splice};
use crate::files::Files;
use crate::text::{Document, Edit, count};

/// One line of `MESSAGES.RES`, with the same line of the original if there is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Message<'a> {
    pub own: &'a RecordLines,
    pub original: Option<&'a str>,
    pub is_last: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    /// A placeholder, or a line with no words.
    NothingToDo,
    /// It says what the original says, or there is no original.
    ToDo,
    Done,
    /// Its codes are not the original's.
    Broken,
}

/// Keeps these messages in the module, as the original that its own are compared with.
/// A module with none of its own starts from them.
pub(crate) fn use_as_original(files: &Files, document: &Document) -> Vec<Edit> {
    let own = files.text(MESSAGES).trim().is_empty().then_some(MESSAGES);
    let put = |file: &str| Edit::Put { file: file.into(), document: document.clone() };
    [ORIGINAL].into_iter().chain(own).map(put).collect()
}

fn is_placeholder(line: &str) -> bool {
    line.trim() == PLACEHOLDER
}

fn tally(line: &str, wanted: Token) -> usize {
    let found = tokens(line, Dialect::Message).filter(|(token, _)| *token == wanted);
    found.count()
}

/// How `text` departs from what the game relies on in `model`, as the end of a sentence.
fn forbidden_change(model: &str, text: &str) -> Option<String> {
    let listed = |codes: Vec<&str>| match codes.is_empty() {
        true => "none".into(),
        false => codes.join(" "),
    };
    let (wanted, found) = (fixed_codes(model), fixed_codes(text));
    let [choices, own_choices] = [model, text].map(|line| tally(line, Token::Bar) + 1);
    if is_placeholder(model) && !is_placeholder(text) {
        Some(format!("is a placeholder, and must stay “{PLACEHOLDER}”"))
    } else if wanted != found {
        let [wanted, found] = [wanted, found].map(listed);
        Some(format!("must keep its codes in order ({wanted}), but has {found}"))
    } else if choices != own_choices {
        let bars = count(own_choices - 1, "bar");
        Some(format!("has {bars} (|) between choices, and must have {}", choices - 1))
    } else {
        None
    }
}

impl Message<'_> {
    pub(crate) fn line(self) -> usize {
        self.own.span.line
    }

    pub(crate) fn is_placeholder(self) -> bool {
        is_placeholder(&self.own.text) && self.original.is_none_or(is_placeholder)
    }

    /// How its codes differ from the original's, as the end of a sentence.
    pub(crate) fn changed_codes(self) -> Option<String> {
        let (original, text) = (self.original?, &self.own.text);
        let [wanted, found] = [original, text].map(|line| tally(line, Token::Break));
        forbidden_change(original, text).or_else(|| {
            let breaks = count(found, "line break");
            (wanted != found).then(|| format!("has {breaks}, where the original has {wanted}"))
        })
    }

    pub(crate) fn progress(self) -> Progress {
        let text = &self.own.text;
        let is_word = |(token, _)| matches!(token, Token::Letter(letter) if letter.is_alphabetic());
        if self.changed_codes().is_some() {
            Progress::Broken
        } else if !tokens(self.original.unwrap_or(text), Dialect::Message).any(is_word) {
            Progress::NothingToDo
        } else if self.original.is_none_or(|original| original == text) {
            Progress::ToDo
        } else {
            Progress::Done
        }
    }

    /// The edit that makes it say `text`, which must have its present codes or the original's.
    pub(crate) fn reword(self, text: &str) -> Result<Edit, String> {
        if text.contains(['\n', '\r']) {
            return Err("A message is one line of the file. Type \\r to break it on screen.".into());
        }
        if self.is_last && text.trim().is_empty() {
            return Err("The last message cannot be empty, or the file would lose a line.".into());
        }
        let model = self.original.unwrap_or(&self.own.text);
        match forbidden_change(&self.own.text, text).and(forbidden_change(model, text)) {
            Some(change) => Err(format!("This message {change}.")),
            None => Ok(splice(MESSAGES, self.own.span, text)),
        }
    }
}
