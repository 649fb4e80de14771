//! What has been worked out about the prose in view.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use egui::{Context, Id};
use rustc_hash::FxHashMap;

use super::coverage::RulesInProse;
use crate::gui::editor::Editor;
use crate::text::{Markup, Revision};
use crate::workspace::dictionaries;
use crate::workspace::spelling::{OwnWords, Speller};

/// Set once a thread has loaded the dictionaries, if there are any.
pub(crate) type SharedSpeller = Arc<OnceLock<Option<Speller>>>;

pub(super) const NO_DICTIONARY: &str = "Spelling is not checked, because there is no dictionary for the book's language. Download the one for LibreOffice (.oxt) or Firefox (.xpi), and drop it on this window.";

/// A text field of prose.
#[derive(Clone)]
pub(crate) struct Pen {
    pub id: Id,
    pub file: String,
    pub markup: Markup,
}

#[derive(Default)]
pub(crate) struct ProseMemory {
    pub spelling_off: bool,
    /// With its language.
    speller: Option<(String, SharedSpeller)>,
    dictionaries_added: u32,
    own_words: OwnWords,
    /// The revision in which each file's unknown words were found.
    spelt: Option<Revision>,
    misspelt: FxHashMap<String, Vec<Range<usize>>>,
    suggestions: Option<(String, Vec<String>)>,
    /// The misspelling that the open context menu is about.
    pub clicked: Option<Range<usize>>,
    /// Where the user last wrote.
    pub pen: Option<Pen>,
    pub rules: RulesInProse,
}

impl ProseMemory {
    /// Starts to load the dictionaries, unless that is done.
    pub(crate) fn load_speller(&mut self, ctx: &Context, editor: &Editor) -> SharedSpeller {
        let language = editor
            .workspace
            .book()
            .map(|book| book.settings().language.trim())
            .filter(|code| !code.is_empty())
            .unwrap_or("en");
        let has_more = std::mem::replace(&mut self.dictionaries_added, editor.dictionaries_added)
            != editor.dictionaries_added;
        if self.speller.take_if(|(loaded, _)| loaded != language || has_more).is_some() {
            self.spelt = None;
        }
        let load = || {
            let (cell, ctx, language) =
                (SharedSpeller::default(), ctx.clone(), language.to_owned());
            let (loading, data) = ((language.clone(), cell.clone()), editor.data_folder.clone());
            std::thread::spawn(move || {
                cell.get_or_init(|| Speller::load(&dictionaries::folders(&data), &language));
                ctx.request_repaint();
            });
            loading
        };
        self.speller.get_or_insert_with(load).1.clone()
    }

    /// Empty while spelling is off or its dictionaries are loading.
    pub(crate) fn misspelt(
        &mut self,
        ctx: &Context,
        editor: &Editor,
        pen: &Pen,
    ) -> Vec<Range<usize>> {
        let (workspace, speller) =
            (&editor.workspace, (!self.spelling_off).then(|| self.load_speller(ctx, editor)));
        let Some(speller) = speller.as_ref().and_then(|cell| cell.get()?.as_ref()) else {
            return Vec::new();
        };
        if self.spelt.replace(workspace.revision()) != Some(workspace.revision()) {
            self.misspelt.clear();
        }
        let own = self.own_words.of(workspace);
        let find = || speller.misspelt(&pen.markup.blanked(workspace.files().text(&pen.file)), own);
        self.misspelt.entry(pen.file.clone()).or_insert_with(find).clone()
    }

    pub(crate) fn suggestions(&mut self, word: &str) -> &[String] {
        self.suggestions.take_if(|(known, _)| known != word);
        let speller = self.speller.as_ref().and_then(|(_, cell)| cell.get()?.as_ref());
        &self
            .suggestions
            .get_or_insert_with(|| {
                (word.into(), speller.map(|own| own.suggestions(word)).unwrap_or_default())
            })
            .1
    }
}
