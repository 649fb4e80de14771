//! One of the editor's own TOML files, read as a value and written with its comments kept.

use serde::Serialize;
use serde::de::DeserializeOwned;
use toml_edit::{DocumentMut, Item, Table, TableLike};

use crate::files::Files;
use crate::problem::{Problem, SYNTAX};
use crate::text::{Edit, lines, plain_toml};

const FORMAT: i64 = 1;

pub trait Stored: Serialize + DeserializeOwned + Default + Clone + PartialEq {
    const FILE: &'static str;
}

#[derive(Clone, Debug, Default)]
pub struct Sidecar<T> {
    /// The default while the file cannot be read.
    pub value: T,
    /// Where it cannot be read, and why.
    fault: Option<(usize, String)>,
}

#[derive(Debug, thiserror::Error)]
#[error("{0} cannot be read, so it was left alone. Mend it first.")]
pub struct Unreadable(&'static str);

impl<T: Stored> Sidecar<T> {
    pub(crate) fn read(files: &Files) -> Self {
        let text = plain_toml(files.text(T::FILE));
        let format = text
            .parse::<DocumentMut>()
            .ok()
            .and_then(|document| Some(document.get("format")?.as_integer()));
        let read = match format {
            None | Some(Some(FORMAT)) => toml_edit::de::from_str(&text).map_err(|error| {
                (error.span().map_or(0, |span| span.start), error.message().trim().into())
            }),
            Some(_) => {
                Err((0, "it is in a format that this version of Turnto does not know".into()))
            }
        };
        Self { fault: read.as_ref().err().cloned(), value: read.unwrap_or_default() }
    }

    pub(crate) fn problem(&self, files: &Files) -> Option<Problem> {
        let (at, message) = self.fault.as_ref()?;
        let line = lines(files.text(T::FILE)).take_while(|line| line.span.start <= *at).last();
        let hint = "Mend the line. Until then, nothing in this file is used.";
        Some(Problem::new(
            SYNTAX,
            T::FILE,
            line.map(|line| line.span),
            format!("This file cannot be read: {message}"),
            hint,
        ))
    }

    /// The edit that makes the change, unless it changes nothing.
    pub fn edit(
        &self,
        files: &Files,
        change: impl FnOnce(&mut T),
    ) -> Result<Option<Edit>, Unreadable> {
        let mut value = self.value.clone();
        change(&mut value);
        if value == self.value {
            return Ok(None);
        }
        let written = || {
            let mut document: DocumentMut =
                plain_toml(files.text(T::FILE)).parse().ok().filter(|_| self.fault.is_none())?;
            document.entry("format").or_insert(FORMAT.into());
            let [old, new] = [&self.value, &value].map(|own| toml_edit::ser::to_document(own).ok());
            merge(document.as_table_mut(), old?.as_table(), new?.as_table());
            Some(document.to_string())
        };
        written().map(|text| Some(Edit::write(T::FILE, text))).ok_or(Unreadable(T::FILE))
    }
}

/// Changes in `file` only what differs between `old` and `new`.
fn merge(file: &mut dyn TableLike, old: &dyn TableLike, new: &dyn TableLike) {
    for (key, _) in old.iter().filter(|(key, _)| !new.contains_key(key)) {
        file.remove(key);
    }
    let mut blank = Table::new();
    blank.set_implicit(true);
    for (key, item) in new.iter() {
        match (old.get(key), item.as_table_like()) {
            (before, Some(inner)) => {
                if let Some(own) =
                    file.entry(key).or_insert(blank.clone().into()).as_table_like_mut()
                {
                    merge(own, before.and_then(Item::as_table_like).unwrap_or(&blank), inner);
                }
            }
            (Some(before), None) if before.to_string() == item.to_string() => {}
            (_, None) => *file.entry(key).or_insert(Item::None) = item.clone(),
        }
    }
}

/// For serde, so that what is left as usual is left out of the file.
pub(crate) fn is_usual<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
