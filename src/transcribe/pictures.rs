//! A manuscript's pictures, as files of the module and events that show them.

use super::Module;
use super::draft::DraftScene;
use crate::gamebook::format::Action;
use crate::manuscript::picture_ending;
use crate::text::{Document, Edit};

#[derive(Default)]
pub(super) struct Pictures(Vec<(String, Document)>);

impl Pictures {
    /// A classic book has no event that shows a picture, so it gains only the files.
    pub(super) fn show(&mut self, pictures: &[Document], scene: &mut DraftScene, into: Module) {
        let files: Vec<_> =
            pictures.iter().map(|picture| self.file(picture, &scene.name, into)).collect();
        if into.is_none_or(|(book, _)| !book.settings().classic) {
            scene
                .draft
                .events
                .splice(..0, files.into_iter().map(|file| Action::Picture(file).into()));
        }
    }

    fn file(&mut self, picture: &Document, scene: &str, into: Module) -> String {
        if let Some((file, _)) = self.0.iter().find(|(_, known)| known == picture) {
            return file.clone();
        }
        let ending = picture_ending(picture.bytes()).unwrap_or("png");
        let is_free = |file: &String| {
            self.0.iter().all(|(own, _)| own != file)
                && into.and_then(|(_, files)| files.get(file)).is_none_or(|there| there == picture)
        };
        let file = (1..)
            .map(|count| format!("pictures/{scene}-{count}.{ending}"))
            .find(is_free)
            .unwrap_or_default();
        self.0.push((file.clone(), picture.clone()));
        file
    }

    pub(super) fn edits(self) -> impl Iterator<Item = Edit> {
        self.0.into_iter().map(|(file, document)| Edit::Put { file, document })
    }
}
