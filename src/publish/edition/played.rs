//! What surrounds a game that the engine runs: its title, its pages, its pictures and its words.

use std::collections::BTreeMap;

use super::{Edition, ExportError, Medium, Sentences, Teller};
use crate::files::Files;
use crate::gamebook::model::Book;
use crate::publish::document::{Labels, Publication, id_for};

pub(crate) struct Surround {
    /// It has no sections.
    pub edition: Edition,
    /// The templates of the page and of the engine, by key.
    pub words: BTreeMap<String, String>,
}

/// A module that is no gamebook has only a title, and is in English.
pub(crate) fn surround(
    book: Option<&Book>,
    files: &Files,
    title: &str,
) -> Result<Surround, ExportError> {
    let Some(book) = book else {
        let sentences = Sentences::new("en", "")?;
        let word = |key| sentences.template(key).to_owned();
        let labels = Labels {
            restart: word("button_restart"),
            back: word("button_back"),
            sheet: word("button_sheet"),
            ..Labels::default()
        };
        let publication = Publication {
            title: title.into(),
            language: "en".into(),
            id: id_for(title),
            labels,
            ..Publication::default()
        };
        return Ok(Surround {
            edition: Edition { publication, notices: Vec::new() },
            words: sentences.for_play(),
        });
    };
    let (mut teller, mut notices) = (Teller::new(book, files, Medium::Played)?, Vec::new());
    teller.pictures = teller.read_pictures(files, &mut notices);
    let words = teller.sentences.for_play();
    Ok(Surround { edition: teller.bind(files, title, Publication::default(), notices), words })
}
