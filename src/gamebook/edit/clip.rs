//! Copied scenes, as text that a person can read and another book can take in.

use rustc_hash::{FxHashMap, FxHashSet};

use super::store;
use super::words::cited;
use crate::files::{Files, SETTINGS, splice};
use crate::gamebook::format::{
    ARMOUR, Entry, Format, Gear, GearList, ITEMS, NOTHING, Settings, WEAPONS,
};
use crate::gamebook::model::{Book, Jotting, Jottings, Part, check_scene_name};
use crate::kind::placements::{self, Placements};
use crate::kind::sidecar::Sidecar;
use crate::text::{Edit, Markup, fold};

const HEADING: &str = "Scenes copied from Turnto";
/// Starts the line that names a file.
const RULE: &str = "=== ";
/// Put before a file's own line that starts with [`RULE`] or with this.
const ESCAPE: char = '\\';

/// A small book of its own: some scenes, the things that they name, and their places.
pub struct Clip {
    files: Files,
    book: Book,
}

impl Clip {
    /// The text for these scenes. `None` when none of them exists.
    pub fn copy(
        book: &Book,
        files: &Files,
        scenes: &[String],
        places: &Placements,
    ) -> Option<String> {
        let scenes: Vec<_> = scenes.iter().filter_map(|name| book.scene(name)).collect();
        scenes.first()?;
        let mut text = format!("{HEADING}\n\n");
        for file in (scenes.iter()).flat_map(|scene| Part::ALL.map(|part| scene.file(part))) {
            if let Some(document) = files.get(&file) {
                push_file(&mut text, &file, document.text());
            }
        }
        let named: FxHashSet<_> = (scenes.iter().flat_map(|scene| scene.mentions()))
            .filter(|(_, mention)| mention.role.is_item())
            .map(|(_, mention)| fold(&mention.name))
            .collect();
        let is_named = |name: &str| named.contains(&*fold(name));
        let common = &book.common;
        let lists = [
            (ITEMS, items(&common.items.value, is_named).to_text()),
            (WEAPONS, gear(&common.weapons.value, is_named).to_text()),
            (ARMOUR, gear(&common.armour.value, is_named).to_text()),
        ];
        for (file, list) in lists.iter().filter(|(_, list)| !list.is_empty()) {
            push_file(&mut text, file, list);
        }
        if book.settings().markup != Markup::Plain {
            push_file(&mut text, SETTINGS, &Settings::new("").to_text());
        }
        let copied = |jottings: &mut Jottings| {
            for (name, own) in scenes
                .iter()
                .filter_map(|scene| Some((&scene.name, book.jottings.value.get(&scene.name)?)))
            {
                jottings.change(name, |copy| *copy = Jotting { chapter: None, ..own.clone() });
            }
        };
        if let Ok(Some(Edit::Write { file, text: jottings })) =
            Sidecar::default().edit(&Files::default(), copied)
        {
            push_file(&mut text, &file, &jottings);
        }
        if let Edit::Write { text: layout, .. } = places.store(&Files::default()) {
            push_file(&mut text, placements::FILE, &layout);
        }
        Some(text)
    }

    /// `None` when the text is not copied scenes.
    pub fn read(text: &str) -> Option<Self> {
        let mut lines = text.trim_start().lines();
        lines.next().filter(|line| line.trim() == HEADING)?;
        let mut sections: Vec<(&str, Vec<&str>)> = Vec::new();
        for line in lines {
            if let Some(file) = line.strip_prefix(RULE) {
                sections.push((file.trim(), Vec::new()));
            } else if let Some((_, body)) = sections.last_mut() {
                body.push(line.strip_prefix(ESCAPE).unwrap_or(line));
            }
        }
        let contents = (sections.into_iter())
            .map(|(file, body)| (file.to_owned(), body.join("\n").into_bytes()));
        let files = Files::from_bytes(contents.collect());
        let book = Book::read(&files);
        (!book.scenes().is_empty()).then_some(Self { files, book })
    }

    pub(crate) fn placements(&self) -> Placements {
        Placements::read(&self.files)
    }

    /// Each scene's name here, and its name in `book`: its own, or else a free number.
    pub(crate) fn names_in(&self, book: &Book) -> Vec<(String, String)> {
        let outline = book.outline();
        let mut numbers =
            (outline.free_numbers()).filter(|number| self.book.outline().find(number).is_none());
        let is_free = |name: &str| outline.find(name).is_none() && check_scene_name(name).is_ok();
        (self.book.scenes().iter())
            .filter_map(|scene| {
                let own = Some(scene.name.clone()).filter(|name| is_free(name));
                Some((scene.name.clone(), own.or_else(|| numbers.next())?))
            })
            .collect()
    }

    /// Adds the scenes to `book` as [`Self::names_in`] names them, with the links among them
    /// leading to the copies, and declares the things that `book` lacks.
    pub fn paste(&self, book: &Book, files: &Files) -> Vec<Edit> {
        let names = self.names_in(book);
        let renamed: FxHashMap<_, _> =
            (names.iter()).map(|(old, new)| (fold(old), new.as_str())).collect();
        let new_name = |old: &str| renamed.get(&*fold(old)).copied();
        let mut edits = Vec::new();
        for (scene, (_, name)) in self.book.scenes().iter().zip(&names) {
            for part in Part::ALL {
                let Some(text) = self.files.get(&scene.file(part)).map(|file| file.text()) else {
                    continue;
                };
                let written = (scene.mentions())
                    .filter(|(own, mention)| *own == part && mention.role.is_scene())
                    .filter_map(|(_, mention)| Some((mention.span, new_name(&mention.name)?)));
                let spoken = (cited(&self.book, &self.files, scene, part).into_iter())
                    .filter_map(|(span, to)| Some((span, new_name(&to)?)));
                let mut text = splice(text, written.chain(spoken).collect());
                let [from, to] = [&self.book, book].map(|own| own.settings().markup);
                if part == Part::Text && from != to {
                    text = to.write(&from.read(&text));
                }
                edits.push(Edit::write(part.file(name), text));
            }
        }
        let pasted = |jottings: &mut Jottings| {
            for (own, name) in names
                .iter()
                .filter_map(|(old, new)| Some((self.book.jottings.value.get(old)?, new)))
            {
                jottings.change(name, |copy| copy.clone_from(own));
            }
        };
        edits.extend(book.jottings.edit(files, pasted).into_iter().flatten());
        edits.extend(self.declarations(book, files));
        edits
    }

    fn declarations(&self, book: &Book, files: &Files) -> impl Iterator<Item = Edit> {
        let declared: FxHashSet<_> = book.declared_items().map(fold).collect();
        let is_new = |name: &str| !declared.contains(&*fold(name));
        let (ours, theirs) = (&self.book.common, &book.common);
        let new_items = items(&ours.items.value, is_new);
        let all_items =
            (!new_items.is_empty()).then(|| [&*theirs.items.value, &new_items].concat());
        let weapons = extended(&theirs.weapons.value, gear(&ours.weapons.value, is_new));
        let armour = extended(&theirs.armour.value, gear(&ours.armour.value, is_new));
        let edits = [
            all_items.and_then(|list| store(book, files, ITEMS, &list)),
            weapons.and_then(|list| store(book, files, WEAPONS, &list)),
            armour.and_then(|list| store(book, files, theirs.armour_file, &list)),
        ];
        edits.into_iter().flatten()
    }
}

fn push_file(text: &mut String, file: &str, contents: &str) {
    text.extend([RULE, file, "\n"]);
    for line in contents.split('\n') {
        if line.starts_with(RULE) || line.starts_with(ESCAPE) {
            text.push(ESCAPE);
        }
        text.extend([line, "\n"]);
    }
}

fn items(list: &[Entry<String>], wanted: impl Fn(&str) -> bool) -> Vec<Entry<String>> {
    let is_wanted = |entry: &&Entry<String>| entry.good().is_some_and(|name| wanted(name));
    list.iter().filter(is_wanted).cloned().collect()
}

fn gear<const BARE: i32>(list: &GearList<BARE>, wanted: impl Fn(&str) -> bool) -> GearList<BARE> {
    let is_wanted = |gear: &&Gear| gear.name != NOTHING && wanted(&gear.name);
    GearList((list.good().filter(is_wanted).cloned().map(Entry::Good)).collect())
}

/// `None` when there is nothing to add.
fn extended<const BARE: i32>(
    list: &GearList<BARE>,
    more: GearList<BARE>,
) -> Option<GearList<BARE>> {
    (!more.0.is_empty()).then(|| GearList([&*list.0, &more.0].concat()))
}
