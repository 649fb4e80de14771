//! The stretches of a book in which a name may stand without the reader of its files knowing.

use crate::files::Files;
use crate::gamebook::format::{Entry, Link, RULES, Role, Rule, Trial};
use crate::gamebook::model::{Book, Matter, Origin, Part, Scene};
use crate::text::{Line, Span, lines, words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Genre {
    /// What the player reads.
    Prose,
    /// What the player must type.
    Answer,
    Unparsed,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct FreeText<'a> {
    pub source: Origin<'a>,
    pub genre: Genre,
    pub text: &'a str,
    span: Span,
}

impl<'a> FreeText<'a> {
    /// Where a span of this passage's text is in its file.
    pub(crate) fn locate(&self, inner: Span) -> Span {
        Span {
            line: self.span.line + inner.line - 1,
            start: self.span.start + inner.start,
            end: self.span.start + inner.end,
        }
    }

    /// The words that `find` knows, each with what it says of them. A name may hold
    /// punctuation, so a word is taken apart only when it is not known whole.
    pub(crate) fn known_words<T>(&self, find: impl Fn(&str) -> Option<T>) -> Vec<(Line<'a>, T)> {
        let is_sign = |c: char| !c.is_alphanumeric();
        let mut found = Vec::new();
        for word in lines(self.text).flat_map(words) {
            let (all, end) = (word.text.len(), word.text.trim_end_matches(is_sign).len());
            let start = (all - word.text.trim_start_matches(is_sign).len()).min(end);
            let look_up = |part: Line<'a>| Some((part, find(part.text)?));
            let mut whole = vec![0..all, 0..end, start..end];
            whole.dedup();
            if let Some(known) = whole.into_iter().find_map(|r| look_up(word.part(r))) {
                found.push(known);
            } else if word.text[start..end].contains(is_sign) {
                let mut at = 0;
                for piece in word.text.split_inclusive(is_sign) {
                    found
                        .extend(look_up(word.part(at..at + piece.trim_end_matches(is_sign).len())));
                    at += piece.len();
                }
            }
        }
        found
    }
}

pub(super) fn passages<'a>(book: &'a Book, files: &'a Files) -> Vec<FreeText<'a>> {
    let unparsed = book.mentions().filter(|(_, m)| m.role == Role::Unparsed);
    let unparsed = unparsed.map(|(source, m)| (source, Genre::Unparsed, m.span));
    let rules = &book.common.rules;
    let labels = (rules.value.iter().zip(&rules.spans)).filter_map(|(entry, span)| {
        let Rule::AtWill { label, .. } = entry.good()? else {
            return None;
        };
        let (head, _) = files.text(RULES).get(span.range())?.split_once(':')?;
        let start = span.start + head.rfind(label)?;
        let end = start + label.len();
        Some((Origin::Common(RULES), Genre::Prose, Span { start, end, ..*span }))
    });
    let in_scenes = book.scenes().iter().flat_map(|scene| of_scene(scene));
    let passage = |(source, genre, span): (Origin<'a>, Genre, Span)| {
        let text = match source {
            Origin::Scene(scene, Part::Text) => scene.words(),
            _ => files.text(&source.file()),
        };
        let text = text.get(span.range())?;
        Some(FreeText { source, genre, text, span })
    };
    let pages = Matter::ALL.map(Matter::file).map(|file| {
        (
            Origin::Common(file),
            Genre::Prose,
            Span { line: 1, start: 0, end: files.text(file).len() },
        )
    });
    in_scenes.chain(labels).chain(pages).chain(unparsed).filter_map(passage).collect()
}

fn of_scene(scene: &Scene) -> Vec<(Origin<'_>, Genre, Span)> {
    let (start, end) = (0, scene.text().len());
    let prose = Span { line: 1, start, end };
    let mut found = vec![(Origin::Scene(scene, Part::Text), Genre::Prose, prose)];
    let source = Origin::Scene(scene, Part::Links);
    let is_puzzle = |entry: &Entry<Link>| {
        entry.good().is_some_and(|link| matches!(link.trial, Trial::Answer(_)))
    };
    let answers = scene.link_entries().filter(|(entry, _)| is_puzzle(entry));
    found.extend(answers.map(|(_, span)| (source, Genre::Answer, span)));
    found.extend(scene.labels().map(|(_, span)| (source, Genre::Prose, span)));
    found
}
