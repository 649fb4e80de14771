//! The book's pictures with their captions, and where each stands in its section.

use rayon::prelude::*;

use super::{Medium, Teller};
use crate::files::Files;
use crate::gamebook::format::{Action, Event, Role};
use crate::gamebook::model::{Placing, Scene};
use crate::publish::document::{Block, Picture};
use crate::text::{Markup, same_name, squeeze};

impl Teller<'_> {
    pub(super) fn read_pictures(&self, files: &Files, notices: &mut Vec<String>) -> Vec<Picture> {
        let (book, publishing) = (self.book, &self.book.publishing.value);
        let shown = book.mentions().filter(|(_, m)| m.role == Role::Picture).map(|(_, m)| &*m.name);
        let printed = book
            .jottings
            .value
            .iter()
            .filter(|(scene, _)| book.scene(scene).is_some())
            .map(|(_, own)| &*own.picture);
        let cover = (self.medium != Medium::Twine).then_some(&*publishing.cover);
        let mut names: Vec<&str> = Vec::new();
        for name in shown.chain(printed).chain(cover).filter(|name| !name.is_empty()) {
            names.extend(names.iter().all(|own| !same_name(own, name)).then_some(name));
        }
        let read = |name: &&str| {
            let file = files.get(name).ok_or("it is missing")?;
            let (picture, own) = (
                Picture::read(name, file.bytes()).map_err(|error| error.to_string())?,
                publishing.captioning(name),
            );
            let caption = self.line(&squeeze(&own.caption), Markup::Markdown);
            let kind = self.word(if same_name(name, &publishing.cover) {
                "cover"
            } else {
                "illustration"
            });
            let description = [squeeze(&own.description), caption.plain()]
                .into_iter()
                .find(|own| !own.is_empty())
                .unwrap_or(kind);
            Ok(Picture { caption, description, placing: own.placement, ..picture })
        };
        let pictures: Vec<Result<_, String>> = names.par_iter().map(read).collect();
        for (name, picture) in names.iter().zip(&pictures) {
            notices.extend(
                picture
                    .as_ref()
                    .err()
                    .map(|reason| format!("The picture {name} was left out: {reason}.")),
            );
        }
        pictures.into_iter().flatten().collect()
    }

    pub(super) fn picture(&self, file: &str) -> Option<usize> {
        self.pictures.iter().position(|own| same_name(&own.file, file))
    }

    /// The pictures that go above a scene's text, and those that go below it. One that is shown
    /// after the `arrival` is always below.
    pub(super) fn pictures_of(
        &self,
        scene: &Scene,
        arrival: &[&Event],
        later: &[&Event],
    ) -> [Vec<Block>; 2] {
        let shown_by = |events: &[&Event]| {
            let actions = events.iter().flat_map(|event| &event.actions);
            actions
                .filter_map(|action| {
                    if let Action::Picture(file) = action { self.picture(file) } else { None }
                })
                .collect::<Vec<_>>()
        };
        let printed =
            self.book.jottings.value.get(&scene.name).and_then(|own| self.picture(&own.picture));
        let (above, below): (Vec<_>, Vec<_>) = printed
            .into_iter()
            .chain(shown_by(arrival))
            .partition(|&own| self.pictures[own].placing != Placing::Below);
        [above, [below, shown_by(later)].concat()]
            .map(|all| all.into_iter().map(Block::Picture).collect())
    }
}
