//! Copying a picture into the book, as its cover or a scene's illustration.

use std::path::Path;

use egui::Context;

use crate::files::is_picture;
use crate::gamebook::edit;
use crate::gamebook::format::{Action, Entry, Events};
use crate::gamebook::model::Part;
use crate::gui::editor::{Dialog, Editor};
use crate::gui::widgets::{
    self, PathField, Verdict, Wanted, confirm_or_cancel, error, focus_first, modal,
};
use crate::text::{Document, Edit};
use crate::workspace::folder_name;

const LARGEST: u64 = 32 << 20;

#[derive(Default)]
pub(crate) struct PictureDialog {
    path: PathField,
    failure: Option<String>,
    is_cover: bool,
}

impl PictureDialog {
    pub(crate) fn new(is_cover: bool) -> Self {
        Self { is_cover, ..Self::default() }
    }
}

impl Dialog for PictureDialog {
    fn show(&mut self, ctx: &Context, editor: &Editor) -> Verdict {
        modal(ctx, if self.is_cover { "Choose a cover" } else { "Add a picture" }, 500.0, |ui| {
            widgets::hint(
                ui,
                "A PNG or JPEG file is copied into the book. You can also drop one on the window.",
            );
            let field = self.path.ui(
                ui,
                "The picture's file",
                Wanted::File("Pictures", &["png", "jpg", "jpeg"]),
            );
            focus_first(ui, &field);
            self.failure.iter().for_each(|failure| error(ui, failure));
            match (confirm_or_cancel(ui, "Add", self.path.path().is_some()), self.path.path()) {
                (Verdict::Confirmed, Some(path)) => {
                    self.failure = add(editor, &path, self.is_cover).err();
                    if self.failure.is_some() { Verdict::Undecided } else { Verdict::Confirmed }
                }
                (verdict, _) => verdict,
            }
        })
    }
}

/// Makes the file at `path` the cover, or else the picture of the scene in the form.
pub(crate) fn add(editor: &Editor, path: &Path, is_cover: bool) -> Result<(), String> {
    let (own_name, scene) = (folder_name(path), editor.page.scene().filter(|_| !is_cover));
    if scene.is_none() && !is_cover {
        return Err("Select the picture's scene first.".into());
    }
    let unreadable = |reason: String| format!("{own_name} cannot be used: {reason}.");
    if !is_picture(&own_name)
        || path.metadata().map_err(|e| unreadable(e.to_string()))?.len() > LARGEST
    {
        return Err(unreadable("a picture must be a PNG or JPEG file of at most 32 MiB".into()));
    }
    let document = Document::binary(std::fs::read(path).map_err(|e| unreadable(e.to_string()))?);
    widgets::decode_picture(document.bytes()).map_err(unreadable)?;
    place(editor, &own_name, document, scene)
}

/// Makes a picture that of the scene, or with none the cover.
pub(crate) fn place(
    editor: &Editor,
    own_name: &str,
    document: Document,
    scene: Option<&str>,
) -> Result<(), String> {
    let (book, files) =
        (editor.workspace.book().ok_or("Only a gamebook has pictures.")?, editor.workspace.files());
    let scene = scene
        .map(|name| book.scene(name).ok_or("Select the picture's scene first."))
        .transpose()?;
    let plain = own_name.replace(|c: char| !c.is_alphanumeric() && !"._-".contains(c), "-");
    let mut names = (1..).map(|n| {
        if n == 1 { format!("pictures/{plain}") } else { format!("pictures/{n}-{plain}") }
    });
    let file = names
        .find(|name| files.get(name).is_none_or(|there| *there == document))
        .unwrap_or_default();
    let used = match scene {
        None => book.publishing.edit(files, |all| all.cover.clone_from(&file)),
        // The classic format has no event that shows a picture.
        Some(scene) if book.settings().classic => book
            .jottings
            .edit(files, |all| all.change(&scene.name, |own| own.picture.clone_from(&file))),
        Some(scene) => {
            let mut events: Events =
                scene.events.as_ref().map(|parsed| parsed.value.clone()).unwrap_or_default();
            events.retain(|entry| {
                !entry.good().is_some_and(|event| matches!(event.actions[..], [Action::Picture(_)]))
            });
            events.insert(0, Entry::Good(Action::Picture(file.clone()).into()));
            Ok(edit::store(book, files, &scene.file(Part::Events), &events))
        }
    };
    let used = used.map_err(|error| error.to_string())?;
    editor.edit("Add a picture", [Edit::Put { file, document }].into_iter().chain(used).collect());
    Ok(())
}
