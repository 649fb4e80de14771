//! Settles a book's language and wording, and finds its links with them.

use std::collections::BTreeSet;
use std::sync::Arc;

use toml_edit::{Array, DocumentMut, value};

use super::links::{Linked, add_named, add_strays, learned_phrases, mended};
use crate::gamebook::wording::{Language, Wording};
use crate::manuscript::{ImportError, Manuscript};
use crate::text::plain_toml;

/// Of a text's words, its language's lists know at least this share.
const LEAST_KNOWN: f64 = 0.3;
/// In sections.
const SAMPLE: usize = 60;

pub(crate) struct BookLanguage {
    pub wording: Arc<Wording>,
    /// Empty when it is not known.
    pub code: String,
    /// The text of the wording file that the module should have.
    pub own_text: String,
    pub sections: Vec<Linked>,
    pub doubts: Vec<String>,
}

impl BookLanguage {
    /// `own` holds the texts of the wording files in force.
    pub(crate) fn of(
        manuscript: &Manuscript,
        code: Option<&str>,
        own: [&str; 2],
    ) -> Result<Self, ImportError> {
        own.iter().try_for_each(|text| read(text).map(drop))?;
        let mut own_text = merged(own[0], own[1]);
        let mut wording = read(&own_text)?;
        let existing: BTreeSet<_> = manuscript.sections.iter().map(|s| s.number).collect();
        let highest = existing.last().copied().unwrap_or(0);
        let link = |wording: &Wording| {
            let sections = manuscript.sections.iter();
            sections.map(|section| mended(&section.prose, wording, highest)).collect::<Vec<_>>()
        };
        let (mut sections, mut doubts) = (link(&wording), Vec::new());
        let learned = learned_phrases(&sections, highest);
        if !learned.is_empty() {
            own_text = with_phrases(&own_text, "links", &learned);
            wording = read(&own_text)?;
            sections = link(&wording);
            doubts.push(format!(
                "The book seems to word links as “{}”, so that was added to the module's wording",
                learned.join("” and “")
            ));
        }
        let names: BTreeSet<_> = manuscript.sections.iter().map(|own| &*own.name).collect();
        for (linked, section) in sections.iter_mut().zip(&manuscript.sections) {
            add_named(linked, &section.links, &names, &wording);
        }
        add_strays(&mut sections, &existing);
        let sample: Vec<_> = sections.iter().take(SAMPLE).map(|section| &*section.prose).collect();
        // The user's phrases are in every language's lists, so they say nothing of which it is.
        let built_in = Wording::built_in();
        let (likeliest, share) = built_in.likeliest(&sample.join("\n"));
        let detected = wording.own_language().or((share >= LEAST_KNOWN).then_some(likeliest));
        let detected = detected.map(|language| &*language.code);
        let code = code.map(str::trim).or(detected).unwrap_or_default().to_owned();
        if wording.language(&code).is_none() {
            let language = if code.is_empty() {
                "this book's language".into()
            } else {
                format!("the language “{code}”")
            };
            doubts.push(format!("Turnto has no wording for {language}, so little but links was looked for. A wording file can teach it more"));
        }
        Ok(Self { wording, code, own_text, sections, doubts })
    }

    pub(crate) fn language(&self) -> &Language {
        self.wording.language(&self.code).unwrap_or(&self.wording.unknown)
    }
}

pub(crate) fn read(text: &str) -> Result<Arc<Wording>, ImportError> {
    Wording::with(text).map_err(|error| ImportError::Wording {
        line: 1 + text[..text.floor_char_boundary(error.at)].matches('\n').count(),
        message: error.message,
    })
}

/// One wording file with the phrases of two, both of which can be read.
pub(crate) fn merged(first: &str, second: &str) -> String {
    let (Ok(mut document), Ok(more)) =
        (plain_toml(first).parse::<DocumentMut>(), plain_toml(second).parse::<DocumentMut>())
    else {
        return first.into();
    };
    if first.trim().is_empty() {
        return second.into();
    }
    extend(document.as_table_mut(), more.as_table());
    document.to_string()
}

fn extend(table: &mut dyn toml_edit::TableLike, more: &dyn toml_edit::TableLike) {
    for (name, item) in more.iter() {
        let known = table.entry(name).or_insert(item.clone());
        if let (Some(known), Some(more)) = (known.as_table_like_mut(), item.as_table_like()) {
            extend(known, more);
        } else if let Some(phrases) = item.as_array() {
            let lone = known.as_str().map(|phrase| Array::from_iter([phrase]));
            let mut all = known.as_array().cloned().or(lone).unwrap_or_default();
            let new: Vec<_> = phrases
                .iter()
                .filter(|new| all.iter().all(|old| old.as_str() != new.as_str()))
                .collect();
            if !new.is_empty() {
                all.extend(new.into_iter().filter_map(|phrase| phrase.as_str()));
                *known = value(all);
            }
        }
    }
}

/// A wording file with these phrases added to one of its lists.
pub(crate) fn with_phrases<'a>(
    text: &str,
    list: &str,
    phrases: impl IntoIterator<Item = &'a String>,
) -> String {
    let mut more = DocumentMut::new();
    more.insert(list, value(phrases.into_iter().collect::<Array>()));
    merged(text, &more.to_string())
}
