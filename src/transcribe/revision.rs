//! What a new version of the manuscript changes in the module that was imported from an earlier one.

use rustc_hash::{FxHashMap, FxHashSet};

use super::live::section_of;
use super::notes::about_book;
use crate::files::Files;
use crate::gamebook::model::{Book, Part, Scene};
use crate::kind::review::Note;
use crate::kind::{KeptPassage, kept_passages};
use crate::manuscript::{ImportError, Manuscript, Section};
use crate::text::{Edit, Markup, fold, same_name, squeeze};

#[derive(Default)]
pub(super) struct Revision {
    /// The sections whose text has changed.
    pub sections: Vec<String>,
    /// The folded names of the scenes that were made from those.
    scenes: FxHashSet<String>,
    /// They clear the way for the new scenes.
    pub deletions: Vec<Edit>,
    pub notes: Vec<Note>,
}

pub(super) fn kept(section: &Section) -> KeptPassage {
    let mut checksum = flate2::Crc::new();
    checksum.update(
        squeeze(&Markup::Markdown.write(&section.styles.lend_to(&squeeze(&section.prose))))
            .as_bytes(),
    );
    section.pictures.iter().for_each(|picture| checksum.update(picture.bytes()));
    let (scene, text) = (section.name.clone(), section.source.clone());
    KeptPassage { section: scene.clone(), scene, text, checksum: format!("{:08x}", checksum.sum()) }
}

fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).collect()
}

fn is_same(old: &KeptPassage, section: &Section) -> bool {
    squeeze(&old.text) == squeeze(&section.source) && old.checksum.is_empty()
        || old.checksum == kept(section).checksum
}

impl Revision {
    pub(super) fn of(
        manuscript: &Manuscript,
        book: &Book,
        files: &Files,
    ) -> Result<Self, ImportError> {
        let (passages, mut revision) = (kept_passages(files), Self::default());
        let is_moved = |own: &KeptPassage| match &*own.section {
            "" => !own.text.trim_start().lines().next().unwrap_or_default().contains(&own.scene),
            section => !same_name(section, &own.scene),
        };
        if passages.values().filter(|own| is_moved(own)).count() * 2 > passages.len() {
            return Err(ImportError::Renumbered);
        }
        let mut families = FxHashMap::<_, Vec<&Scene>>::default();
        book.scenes()
            .iter()
            .for_each(|scene| families.entry(section_of(&scene.name)).or_default().push(scene));
        for section in &manuscript.sections {
            let old = passages
                .get(&*fold(&section.name))
                .filter(|old| !is_moved(old) && !is_same(old, section));
            if let Some((old, family)) = old.zip(families.get(&*section.name)) {
                // A scene that the author added keeps its place, whatever it is called.
                let text = letters(&old.text);
                let is_imported = |scene: &&&Scene| {
                    scene.name == section.name
                        || text.contains(&letters(&book.settings().markup.read(scene.text())))
                };
                revision.replace(section, family.iter().filter(is_imported).copied(), files);
            }
        }
        let names: FxHashSet<_> = manuscript.sections.iter().map(|own| fold(&own.name)).collect();
        let is_whole = names.len() * 2 > passages.len();
        let is_dropped = |scene: &&&Scene| {
            is_whole
                && passages.get(&*fold(&scene.name)).is_some_and(|own| !is_moved(own))
                && !names.contains(&fold(&scene.name))
        };
        let scenes: Vec<&Scene> = book.scenes().iter().map(|own| &**own).collect();
        revision.notes.extend(scenes.iter().filter(is_dropped).map(|scene| Note {
            scene: scene.name.clone(),
            ..about_book("The new version has no such section. The scene was kept: delete it if it is not wanted", "", "")
        }));
        Ok(revision)
    }

    fn replace<'a>(
        &mut self,
        section: &Section,
        scenes: impl Iterator<Item = &'a Scene>,
        files: &Files,
    ) {
        let mut before = String::new();
        for scene in scenes {
            self.scenes.insert(fold(&scene.name).into());
            for file in Part::ALL
                .map(|part| scene.file(part))
                .into_iter()
                .filter(|file| files.get(file).is_some())
            {
                before += &format!("{file}\n{}\n\n", files.text(&file).trim_end());
                self.deletions.push(Edit::Delete { file });
            }
        }
        let message = "This section changed in the new version, and was read afresh. Its old text and rules are kept in this note, so that any mend can be made again";
        self.notes.push(Note {
            scene: section.name.clone(),
            ..about_book(message, "", before.trim_end())
        });
        self.sections.push(section.name.clone());
    }

    pub(super) fn replaces(&self, scene: &str) -> bool {
        self.scenes.contains(&*fold(scene))
    }
}
