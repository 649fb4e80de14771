//! `turnto.toml`: what the book is called and where it starts.

use toml_edit::{DocumentMut, Item, Value};

use super::phrases::split_once;
use super::reader::Reader;
use super::{Fault, Format, Parsed, Role, Vocabulary};
use crate::files::FORMAT;
use crate::text::{Line, Markup, Piece, Span, lines, plain_toml};

const MARKUPS: [(&str, Markup); 2] = [("plain", Markup::Plain), ("markdown", Markup::Markdown)];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub title: String,
    pub author: String,
    pub language: String,
    pub start: String,
    /// The forms offer no extensions.
    pub classic: bool,
    pub markup: Markup,
}

impl Default for Settings {
    fn default() -> Self {
        let (title, author, language) = Default::default();
        Self { title, author, language, start: "1".into(), classic: false, markup: Markup::Plain }
    }
}

impl Settings {
    /// For a book that is made today.
    pub(crate) fn new(title: &str) -> Self {
        Self { title: title.into(), markup: Markup::Markdown, ..Self::default() }
    }

    fn values(&self) -> [(&'static str, Value); 6] {
        [
            ("title", self.title.as_str().into()),
            ("author", self.author.as_str().into()),
            ("language", self.language.as_str().into()),
            ("start", self.start.as_str().into()),
            ("classic", self.classic.into()),
            ("markup", MARKUPS[self.markup as usize].0.into()),
        ]
    }

    /// Takes one key's value, or says what the value should have been.
    fn set(&mut self, key: &str, item: &Item) -> Result<(), &'static str> {
        let text = || item.as_str().map(str::to_owned).ok_or("text in double quotes");
        match key {
            "title" => self.title = text()?,
            "author" => self.author = text()?,
            "language" => self.language = text()?,
            "start" => self.start = item.as_integer().map_or_else(text, |n| Ok(n.to_string()))?,
            "classic" => self.classic = item.as_bool().ok_or("true or false")?,
            "markup" => {
                let named = MARKUPS.iter().find(|(name, _)| {
                    item.as_str().is_some_and(|own| own.eq_ignore_ascii_case(name))
                });
                self.markup = named.ok_or("\"markdown\" or \"plain\"")?.1;
            }
            "format" if !item.as_integer().is_some_and(|n| (1..=FORMAT).contains(&n)) => {
                return Err("1 or 2, the formats that this version of Turnto knows");
            }
            _ => {}
        }
        Ok(())
    }
}

/// The line that sets `key`, and the value on it.
fn line_of<'a>(text: &'a str, key: &str) -> Option<(Line<'a>, Line<'a>)> {
    lines(text).find_map(|line| {
        let (name, value) = split_once(line, '=')?;
        (name.text.trim_matches(['"', '\'']) == key).then_some((line, value))
    })
}

impl Format for Settings {
    fn read(text: &str, vocabulary: &Vocabulary) -> Parsed<Self> {
        let (mut reader, mut settings) = (Reader::new(vocabulary), Self::default());
        let documents = match plain_toml(text).parse::<DocumentMut>() {
            Ok(document) => vec![document],
            Err(error) => {
                let at = error.span().map_or(0, |span| span.start);
                let line = lines(text).take_while(|line| line.span.start <= at).last();
                reader.damage(Fault::at(
                    line,
                    format!("This line cannot be read: {}", error.message().trim()),
                    "Each line looks like title = \"My Book\", with straight double quotes.",
                ));
                lines(text).filter_map(|line| line.text.parse().ok()).collect()
            }
        };
        for (key, item) in documents.iter().flat_map(|document| document.iter()) {
            if let Err(wanted) = settings.set(key, item) {
                reader.faults.push(Fault::at(
                    line_of(text, key).map(|(line, _)| line),
                    format!("“{key}” must be {wanted}"),
                    "Correct the value, or delete the line.",
                ));
            }
        }
        if let Some((_, value)) = line_of(text, "start")
            && let Some(at) = value.text.find(&settings.start)
        {
            reader.mention(Role::Scene, value.part(at..at + settings.start.len()));
        }
        let span = |(key, _)| line_of(text, key).map_or(Span::default(), |(line, _)| line.span);
        reader.spans.extend(settings.values().map(span));
        reader.finish(settings)
    }

    fn pieces(&self) -> Vec<Piece> {
        let defaults = Self::default().values().map(|(_, value)| value.to_string());
        let set =
            self.values().into_iter().zip(defaults).filter(|(own, d)| own.1.to_string() != *d);
        let lines = set.map(|((key, value), _)| Piece::line(format!("{key} = {value}")));
        lines.chain([Piece::line(format!("format = {FORMAT}"))]).collect()
    }

    /// TOML has its own careful writer, which keeps comments and unknown keys.
    fn write(&self, text: &str, vocabulary: &Vocabulary) -> Option<String> {
        let mut document: DocumentMut = plain_toml(text).parse().ok()?;
        let old = Self::read(text, vocabulary).value;
        if old == *self {
            return Some(text.into());
        }
        let old = old.values();
        for ((key, mut value), (_, old)) in self.values().into_iter().zip(old) {
            if value.to_string() != old.to_string() {
                if let Some(existing) = document.get(key).and_then(Item::as_value) {
                    *value.decor_mut() = existing.decor().clone();
                }
                document[key] = Item::Value(value);
            }
        }
        let mut written = document.to_string();
        // The writer ends every file with a line break, even one that had none.
        if !text.is_empty() && !text.ends_with('\n') && written.ends_with('\n') {
            written.pop();
        }
        Some(written)
    }
}
