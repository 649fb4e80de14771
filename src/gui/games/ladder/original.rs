//! Choosing the messages that a translation is made from.

use std::path::Path;

use egui::{Key, Ui};

use crate::games::ladder::format::{MESSAGES, ORIGINAL};
use crate::games::ladder::translation::use_as_original;
use crate::gui::editor::Editor;
use crate::gui::widgets::{self, PathField, Wanted, error, icon};
use crate::text::{Document, Edit};

/// Far more than any game's messages.
const LARGEST_MIB: u64 = 1;

#[derive(Default)]
pub(super) struct Chooser {
    pub is_open: bool,
    field: PathField,
    refusal: Option<String>,
}

impl Chooser {
    pub(crate) fn buttons(&mut self, ui: &mut Ui, editor: &Editor, has_original: bool) {
        let own = editor.workspace.files().get(MESSAGES).filter(|_| !has_original);
        if let Some(own) = own {
            let tip = format!("Keeps these messages as the original, in {ORIGINAL}");
            if widgets::primary(ui, "Start a translation").on_hover_text(tip).clicked() {
                editor.edit("Start a translation", use_as_original(editor.workspace.files(), own));
            }
        }
        let button = widgets::button(ui, icon::FOLDER_OPEN, "Original…");
        self.is_open ^= button.on_hover_text("Compare with another MESSAGES.RES").clicked();
        if has_original && widgets::icon_button(ui, icon::X, "Stop comparing").clicked() {
            editor.edit("Stop comparing", vec![Edit::Delete { file: ORIGINAL.into() }]);
        }
    }

    pub(crate) fn path(&mut self, ui: &mut Ui, editor: &Editor) {
        let wanted = Wanted::File("Death Masters messages", &["RES", "res", "ORG", "org"]);
        let field = self.field.ui(ui, "The original's path", wanted);
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let is_asked = widgets::primary(ui, "Use as the original").clicked();
        if is_asked || is_entered || self.field.just_picked {
            let path = self.field.path().ok_or("Type or choose a path first.".into());
            match path.and_then(|path| read(editor, &path)) {
                Ok(document) => {
                    let edits = use_as_original(editor.workspace.files(), &document);
                    editor.edit("Choose the original", edits);
                    *self = Self::default();
                }
                Err(reason) => self.refusal = Some(reason),
            }
        }
        self.refusal.iter().for_each(|reason| error(ui, reason));
    }
}

/// A folder stands for the messages in it.
fn read(editor: &Editor, path: &Path) -> Result<Document, String> {
    let path = if path.is_dir() { &path.join(MESSAGES) } else { path };
    let failed = |error| format!("{} cannot be opened: {error}", path.display());
    let facts = path.metadata().map_err(failed)?;
    if facts.len() > LARGEST_MIB << 20 {
        return Err(format!(
            "{} is larger than {LARGEST_MIB} MiB, the limit for a game's messages.",
            path.display()
        ));
    }
    let bytes = facts.is_file().then(|| std::fs::read(path));
    let bytes = bytes.transpose().map_err(failed)?;
    let document = bytes.map(|bytes| editor.workspace.files().decode(ORIGINAL, bytes));
    let is_text = |own: &Document| !own.text().trim().is_empty() && !own.text().contains('\0');
    (document.filter(is_text)).ok_or_else(|| format!("{} holds no messages.", path.display()))
}
