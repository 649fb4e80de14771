//! The module's files that are symbolic links. What one points at may be private, and a module
//! may come from a stranger, so nothing leaves the machine through a link unannounced.

use std::path::PathBuf;

use super::Workspace;
use crate::disk;
use crate::gamebook::format::Role;
use crate::gamebook::model::{Book, Part};
use crate::text::same_name;

struct Symlink {
    file: String,
    target: PathBuf,
    is_used: bool,
}

pub(crate) struct Symlinks(Vec<Symlink>);

impl Symlinks {
    pub(super) fn has(&self, file: &str) -> bool {
        self.0.iter().any(|link| link.file == file)
    }

    /// The links that are left out of whatever is written.
    pub(super) fn unused(&self) -> impl Iterator<Item = &str> {
        (self.0.iter().filter(|link| !link.is_used)).map(|link| link.file.as_str())
    }

    pub(super) fn is_unused(&self, file: &str) -> bool {
        self.unused().any(|unused| unused == file)
    }

    /// A sentence on each link among the files that are `wanted`.
    pub(crate) fn notices(&self, wanted: impl Fn(&str) -> bool) -> Vec<String> {
        let notice = |Symlink { file, target, is_used }: &Symlink| {
            let fate = match is_used {
                true => "whose contents are included",
                false => "and is left out because the book does not use it",
            };
            format!("{file} is a link to {}, {fate}.", target.display())
        };
        self.0.iter().filter(|link| wanted(&link.file)).map(notice).collect()
    }
}

impl Workspace {
    /// Looks at the disk.
    pub(crate) fn symlinks(&self) -> Symlinks {
        let found = disk::links(&self.site.folder, |name| self.site.own_name(name).is_some());
        let link = |(stored, target): (String, PathBuf)| {
            let file = self.site.own_name(&stored)?.to_owned();
            let is_used = self.book().is_none_or(|book| is_used(book, &file));
            self.files.get(&file).map(|_| Symlink { file, target, is_used })
        };
        Symlinks(found.into_iter().filter_map(link).collect())
    }
}

/// A picture is used if a scene shows it, and a scene's file if play can come to read it.
fn is_used(book: &Book, file: &str) -> bool {
    if crate::files::is_picture(file) {
        let mut pictures = book.mentions().filter(|(_, m)| m.role == Role::Picture);
        return pictures.any(|(_, picture)| same_name(&picture.name, file));
    }
    let Some((name, part)) = Part::of(file) else {
        return true;
    };
    let outline = book.outline();
    outline.find_existing(name).is_some_and(|node| {
        let is_led_to = outline.start == Some(node)
            || outline.graph.predecessors(node).iter().any(|from| *from != node);
        is_led_to && (part != Part::Fight || book.scenes()[node].is_fight())
    })
}
