//! Copying a picture into the book, as a scene's illustration.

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
}

impl Dialog for PictureDialog {
    fn show(&mut self, ctx: &Context, editor: &Editor) -> Verdict {
        modal(ctx, "Add a picture", 500.0, |ui| {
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
                    self.failure = add(editor, &path).err();
                    if self.failure.is_some() { Verdict::Undecided } else { Verdict::Confirmed }
                }
                (verdict, _) => verdict,
            }
        })
    }
}

/// Makes the file at `path` the picture of the scene in the form.
pub(crate) fn add(editor: &Editor, path: &Path) -> Result<(), String> {
    let (own_name, files) = (folder_name(path), editor.workspace.files());
    let book = editor.workspace.book().filter(|book| !book.settings().classic);
    let book = book
        .ok_or("The classic format has no pictures. That can be changed in the book's settings.")?;
    let scene = editor
        .page
        .scene()
        .and_then(|name| book.scene(name))
        .ok_or("Select the picture's scene first.")?;
    let unreadable = |reason: String| format!("{own_name} cannot be used: {reason}.");
    if !is_picture(&own_name)
        || path.metadata().map_err(|e| unreadable(e.to_string()))?.len() > LARGEST
    {
        return Err(unreadable("a picture must be a PNG or JPEG file of at most 32 MiB".into()));
    }
    let document = Document::binary(std::fs::read(path).map_err(|e| unreadable(e.to_string()))?);
    widgets::decode_picture(document.bytes()).map_err(unreadable)?;
    let plain = own_name.replace(|c: char| !c.is_alphanumeric() && !"._-".contains(c), "-");
    let mut names = (1..).map(|n| {
        if n == 1 { format!("pictures/{plain}") } else { format!("pictures/{n}-{plain}") }
    });
    let file = names
        .find(|name| files.get(name).is_none_or(|there| *there == document))
        .unwrap_or_default();
    let mut events: Events =
        scene.events.as_ref().map(|parsed| parsed.value.clone()).unwrap_or_default();
    events.retain(|entry| {
        !entry.good().is_some_and(|event| matches!(event.actions[..], [Action::Picture(_)]))
    });
    events.insert(0, Entry::Good(Action::Picture(file.clone()).into()));
    let event = edit::store(book, files, &scene.file(Part::Events), &events);
    editor.edit("Add a picture", [Edit::Put { file, document }].into_iter().chain(event).collect());
    Ok(())
}
