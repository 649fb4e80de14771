//! The module with its engine, as one web page.

use std::collections::BTreeMap;
use std::io;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::{Export, Exported, Rendered};
use crate::files::is_picture;
use crate::gamebook::model::{Book, Placing};
use crate::publish::document::{Block, Picture, Voice};
use crate::publish::edition::{self, Edition, Surround};
use crate::publish::formats::playable::{self, Game};
use crate::text::{same_name, without_comments};
use crate::web::{Cargo, ENGINE, Illustration};
use crate::workspace::Workspace;

impl Workspace {
    pub(super) fn render_playable(&self, export: &Export) -> Rendered {
        let Surround { edition: Edition { publication, notices }, words } =
            edition::surround(self.book(), &self.files, &self.title())?;
        let illustration = |picture: &Picture| Illustration {
            file: picture.file.clone(),
            is_below: picture.placing == Placing::Below,
            scenes: self.book().map(|book| scenes_showing(book, &picture.file)).unwrap_or_default(),
        };
        let cargo = Cargo {
            kind: self.kind.name.into(),
            files: self.played_texts(),
            words,
            pictures: publication.pictures.iter().map(illustration).collect(),
            may_step_back: export.playing.may_step_back,
        };
        let mut module = GzEncoder::new(Vec::new(), Compression::default());
        let json = serde_json::to_vec(&cargo).map_err(io::Error::from)?;
        io::Write::write_all(&mut module, &json)?;
        let game = Game {
            engine: ENGINE,
            module: &module.finish()?,
            words: &cargo.words,
            manual: self.book().is_none().then_some(self.kind.how_to_play),
            has_notes: export.playing.has_notes,
            may_step_back: export.playing.may_step_back,
        };
        let summary = "the game".into();
        Ok((playable::write(&publication, &game).into(), Exported { summary, notices, pages: 0 }))
    }

    /// The rules, for a reader whose game the engine runs.
    pub(crate) fn how_to_play(&self) -> Vec<Block> {
        let prose = |line: &str| Block::Paragraph(Voice::Prose, line.into());
        let mut blocks: Vec<_> = self.kind.how_to_play.lines().map(prose).collect();
        match edition::surround(self.book(), &self.files, &self.title()) {
            Ok(own) => {
                for (index, page) in own.edition.publication.rules_pages().enumerate() {
                    blocks.extend((index > 0).then(|| Block::Heading((&page.heading).into())));
                    blocks.extend(page.blocks.iter().cloned());
                }
            }
            Err(error) => blocks.push(prose(&error.to_string())),
        }
        blocks.extend(
            blocks
                .is_empty()
                .then(|| prose("Read each scene, and click a choice or press its number.")),
        );
        blocks
    }

    /// What a pack would hold, less its pictures, the author's comments and the puzzles' answers.
    fn played_texts(&self) -> BTreeMap<String, String> {
        let files = self.files.iter().filter(|(name, _)| self.packs(name) && !is_picture(name));
        let text = |(name, file): (&str, &crate::text::Document)| {
            let text =
                match self.book().and_then(|book| book.with_answers_sealed(name, file.text())) {
                    Some(sealed) => sealed,
                    None if name.to_ascii_lowercase().ends_with(".toml") => {
                        without_comments(file.text())
                    }
                    None => file.text().into(),
                };
            (name.to_owned(), text)
        };
        files.map(text).collect()
    }
}

fn scenes_showing(book: &Book, picture: &str) -> Vec<String> {
    let own = book.jottings.value.iter().filter(|(_, own)| same_name(&own.picture, picture));
    own.map(|(scene, _)| scene.into()).collect()
}
