//! The templates from which rules are put into words, and filling them in.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use toml_edit::Document;

use super::ExportError;
use crate::publish::document::{Style, Text};
use crate::text::{fold, nearest, template_parts};

/// A module's own templates, each of which replaces the built-in one.
pub(crate) const FILE: &str = "turnto/sentences.toml";
const FORMAT: i64 = 1;
const SINGULAR: &str = "_one";
const LANGUAGES: [(&str, &str); 6] = [
    (
        "en",
        concat!(
            include_str!("languages/en.toml"),
            include_str!("../../gamebook/engine/narration.toml")
        ),
    ),
    ("fr", include_str!("languages/fr.toml")),
    ("de", include_str!("languages/de.toml")),
    ("es", include_str!("languages/es.toml")),
    ("it", include_str!("languages/it.toml")),
    ("pt", include_str!("languages/pt.toml")),
];

/// Fills in a template, as in `say!(self, "turn", section = number)`.
macro_rules! say {
    ($teller:expr, $key:expr $(, $slot:ident = $value:expr)* $(,)?) => {
        $teller.sentences.fill($key, &[$((stringify!($slot), $crate::publish::document::Text::from($value))),*])
    };
}
pub(super) use say;

pub(crate) struct Sentences {
    templates: FxHashMap<String, String>,
    /// The book's language has no templates, built in or its own, so English stands in.
    pub is_stand_in: bool,
}

fn slots(template: &str) -> impl Iterator<Item = &str> {
    template_parts(template).filter_map(|(_, slot)| slot)
}

/// A key, its template, and its place in the file in bytes.
type Template = (String, String, usize);
/// A place in the file, and what is wrong there.
type Fault = (usize, String);

fn read(text: &str) -> Result<Vec<Template>, Fault> {
    let document = Document::parse(text).map_err(|error| {
        let at = error.span().map_or(0, |span| span.start);
        (at, error.message().trim().to_owned())
    })?;
    let mut entries = Vec::new();
    for (key, item) in document.iter() {
        let at = item.span().map_or(0, |span| span.start);
        match (key, item.as_str()) {
            ("format", _) if item.as_integer() == Some(FORMAT) => {}
            ("format", _) => return Err((at, format!("only format {FORMAT} is known"))),
            (_, Some(template)) => entries.push((key.into(), template.into(), at)),
            (_, None) => return Err((at, format!("“{key}” must be text in double quotes"))),
        }
    }
    Ok(entries)
}

impl Sentences {
    /// `language` is a tag such as "fr-CA". `own` is the text of the module's file.
    pub(crate) fn new(language: &str, own: &str) -> Result<Self, ExportError> {
        let code = language.split('-').next().unwrap_or_default();
        let chosen = LANGUAGES.iter().position(|(known, _)| known.eq_ignore_ascii_case(code));
        let all = LANGUAGES.map(|(_, text)| read(text).expect("the built-in sentences are sound"));
        let built_in = all[chosen.unwrap_or(0)].iter().cloned();
        let mut templates: FxHashMap<_, _> = built_in.map(|(key, text, _)| (key, text)).collect();
        let fault = |(at, message): Fault| ExportError::Sentences {
            line: 1 + own.bytes().take(at).filter(|byte| *byte == b'\n').count(),
            message,
        };
        let own = read(own).map_err(fault)?;
        for (key, template, at) in &own {
            let plural = key.strip_suffix(SINGULAR).unwrap_or(key);
            if !templates.contains_key(plural) {
                let (near, _) = nearest(key, all[0].iter().map(|e| &*e.0)).unwrap_or_default();
                let message = format!("no sentence is called “{key}”; the nearest is “{near}”");
                return Err(fault((*at, message)));
            }
            let models = all.iter().flatten().filter(|entry| entry.0 == plural);
            let mut known: Vec<_> = models.flat_map(|entry| slots(&entry.1)).collect();
            known.sort_unstable();
            known.dedup();
            if let Some(slot) = slots(template).find(|slot| !known.contains(slot)) {
                let message = match &known[..] {
                    [] => format!("“{key}” cannot use {{{slot}}}, or any other name in braces"),
                    _ => format!("“{key}” has no {{{slot}}}, only {{{}}}", known.join("}, {")),
                };
                return Err(fault((*at, message)));
            }
            templates.insert(key.clone(), template.clone());
        }
        Ok(Self { templates, is_stand_in: chosen.is_none() && own.is_empty() })
    }

    pub(crate) fn template(&self, key: &str) -> &str {
        debug_assert!(self.templates.contains_key(key), "no sentence {key}");
        self.templates.get(key).map_or("", |template| template)
    }

    /// Whether the text's first word is in the list called `key`.
    pub(crate) fn opens_with(&self, key: &str, text: &str) -> bool {
        let text = fold(text).replace('’', "'");
        let first = text.split([' ', ',']).next().unwrap_or_default();
        let mut words = self.template(key).split_whitespace();
        words.any(|word| first == word || word.ends_with('\'') && first.starts_with(word))
    }

    /// What fills a slot is never read as a template itself.
    pub(crate) fn fill(&self, key: &str, values: &[(&str, Text)]) -> Text {
        let value = |slot: &str| Some(&values.iter().find(|(name, _)| *name == slot)?.1);
        let singular = value("n")
            .filter(|n| n.plain() == "1")
            .and_then(|_| self.templates.get(&[key, SINGULAR].concat()));
        let template = singular.map_or_else(|| self.template(key), String::as_str);
        let mut text = Text::default();
        for (words, slot) in template_parts(template) {
            debug_assert!(
                slot.is_none_or(|slot| value(slot).is_some()),
                "nothing for {slot:?} in {key}"
            );
            let value = slot.and_then(value).cloned().unwrap_or_default();
            text.push(&self.elided(words, &value.plain()), Style::Plain);
            text.append(&value);
        }
        text
    }

    /// The templates that a playable page fills in by itself.
    pub(crate) fn for_play(&self) -> BTreeMap<String, String> {
        let is_wanted = |key: &str| {
            ["page_", "play_", "sheet"].iter().any(|own| key.starts_with(own)) || key == "rules"
        };
        let wanted = self.templates.iter().filter(|(key, _)| is_wanted(key));
        wanted.map(|(key, text)| (key.clone(), text.clone())).collect()
    }

    /// French "de " becomes "d’" before "Endurance".
    fn elided(&self, words: &str, next: &str) -> String {
        let is_vowel = |c: char| c.to_lowercase().all(|c| self.template("vowels").contains(c));
        let last = words.strip_suffix(' ').and_then(|w| w.rsplit(' ').next());
        let mut words = words.to_owned();
        if next.starts_with(is_vowel) && last.is_some_and(|last| self.opens_with("elided", last)) {
            words.pop();
            words.pop();
            words.push('’');
        }
        words
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_has_the_same_sentences() {
        let keys = LANGUAGES.map(|(_, text)| {
            let entries = read(text).unwrap().into_iter();
            entries.map(|(key, ..)| key).collect::<Vec<_>>()
        });
        assert!(keys.iter().all(|own| *own == keys[0]));
    }
}
