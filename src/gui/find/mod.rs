//! The find and replace pane.

pub(crate) mod lines;

use egui::{Button, Context, Key, Modifiers, Response, ScrollArea, Ui};

use super::background::{discard, job_on};
use super::editor::{Editor, Landing, Request};
use super::theme::space;
use super::widgets::{self, error, icon};
use crate::files::{Excerpt, Files, Query, Replacement, Search, SearchError, replacement_edits};
use crate::kind::placements;
use crate::text::{Revision, count, natural_order};
use crate::workspace::Job;

/// The width of the toolbar without its two fields.
const CONTROLS: f32 = 385.0;

#[derive(Clone, Default, PartialEq, Eq)]
struct Wish {
    query: Query,
    replacement: String,
    only_prose: bool,
}

impl Wish {
    fn matches(
        &self,
        files: &Files,
        is_prose: Option<fn(&str) -> bool>,
    ) -> Result<Vec<Replacement>, SearchError> {
        if self.query.text.is_empty() {
            return Ok(Vec::new());
        }
        let is_wanted = |file: &str| {
            is_prose.is_some_and(|is_prose| is_prose(file))
                || (!self.only_prose && !file.eq_ignore_ascii_case(placements::FILE))
        };
        Search::new(&self.query)?.replacements(files, is_wanted, &self.replacement)
    }
}

/// The files that were searched, and what was found in them.
type Searched = (Files, Result<Vec<Replacement>, SearchError>);

#[derive(Default)]
pub struct Find {
    wish: Wish,
    /// What the last search to start was for.
    searched: Option<(Revision, Wish)>,
    searching: Option<Job<Searched>>,
    /// The files that `found` is about, which are older than the module's during a search.
    files: Files,
    found: Vec<Replacement>,
    fault: Option<String>,
    /// The match that Enter and Replace act on.
    current: usize,
    /// Where the last single replacement ended. What it put in may match too.
    replaced_to: Option<(String, usize)>,
    must_scroll: bool,
    wants_keyboard: bool,
}

impl Find {
    pub(crate) fn take_keyboard(&mut self) {
        self.wants_keyboard = true;
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, editor: &Editor) {
        let is_replacing = ui.horizontal_wrapped(|ui| self.toolbar(ui, editor)).inner;
        if let Some(fault) = &self.fault {
            error(ui, fault);
        } else if self.wish.query.text.is_empty() {
            widgets::empty(
                ui,
                icon::MAGNIFYING_GLASS,
                "Type what to find in the whole book.",
                |_| {},
            );
        } else if self.found.is_empty() && self.searching.is_some() {
            widgets::empty(ui, icon::MAGNIFYING_GLASS, "Searching…", |_| {});
        } else if self.found.is_empty() {
            widgets::empty(ui, icon::MAGNIFYING_GLASS, "Nothing matches.", |_| {});
        } else {
            self.list(ui, editor, is_replacing);
        }
    }

    /// Returns whether the user means to replace.
    fn toolbar(&mut self, ui: &mut Ui, editor: &Editor) -> bool {
        ui.spacing_mut().item_spacing.x = space::TIGHT;
        let width = ((ui.available_width() - CONTROLS) / 2.0).clamp(90.0, 260.0);
        let Wish { query, replacement, only_prose } = &mut self.wish;
        let find = widgets::line_edit(ui, &mut query.text, "Find what", "Find", width);
        let with = widgets::line_edit(ui, replacement, "Replace with", "Replace with", width);
        if std::mem::take(&mut self.wants_keyboard) {
            find.request_focus();
            widgets::select(ui, find.id, 0..query.text.chars().count());
        }
        for (on, sign, name) in [
            (&mut query.match_case, icon::TEXT_AA, "Match case"),
            (&mut query.whole_word, "Word", "Whole word"),
            (&mut query.regex, icon::ASTERISK, "Regular expression"),
            (only_prose, icon::PARAGRAPH, "Only the scenes' text"),
        ]
        .into_iter()
        .take(3 + usize::from(editor.guide.manner().is_prose.is_some()))
        {
            let button = ui.selectable_label(*on, sign);
            *on ^= widgets::named(button, name).on_hover_text(name).clicked();
        }
        self.search(ui.ctx(), editor);
        let can_replace = !self.found.is_empty() && self.searching.is_none();
        let mut button = |text, name, tip| {
            let button = ui.add_enabled(can_replace, Button::new(text));
            widgets::named(button, name).on_hover_text(tip)
        };
        let one = button("Replace", "Replace", "Replace the marked match  (Enter)");
        let all = button("All", "Replace all", "Replace every match  (Shift+Enter)");
        if !self.found.is_empty() {
            ui.weak(format!("{} of {}", self.current + 1, self.found.len()));
        }
        self.keys(ui, editor, &find, &with);
        let is_in_with = with.has_focus() || with.lost_focus();
        let is_entered = is_in_with && ui.input(|input| input.key_pressed(Key::Enter));
        let takes =
            |keys| is_in_with && ui.input_mut(|i| i.consume_key(keys, Key::Enter)) && can_replace;
        if all.clicked() || takes(Modifiers::SHIFT) {
            self.replace(editor, &self.found);
        } else if one.clicked() || takes(Modifiers::NONE) {
            self.replace_current(editor);
        }
        if is_entered {
            with.request_focus();
        }
        is_in_with || one.hovered() || all.hovered() || !self.wish.replacement.is_empty()
    }

    /// Keeps the matches up with the wish and the module, with one search at a time.
    fn search(&mut self, ctx: &Context, editor: &Editor) {
        self.take_matches();
        let now = (editor.workspace.revision(), self.wish.clone());
        if self.searching.is_some() || self.searched.as_ref() == Some(&now) {
            return;
        }
        let before = self.searched.replace(now);
        if self.replaced_to.is_none() && before.is_none_or(|(_, old)| old.query != self.wish.query)
        {
            (self.current, self.must_scroll) = (0, true);
        }
        let (wish, is_prose) = (self.wish.clone(), editor.guide.manner().is_prose);
        self.searching = job_on(ctx, &editor.workspace, move |module| {
            (module.files().snapshot(), wish.matches(module.files(), is_prose))
        });
        self.take_matches();
    }

    fn take_matches(&mut self) {
        let found = match Job::finish(&mut self.searching) {
            None => return,
            Some(Err(failed)) => Err(format!("{failed}.")),
            Some(Ok((files, found))) => {
                self.files = files;
                found.map_err(|fault| fault.to_string())
            }
        };
        self.fault = found.as_ref().err().cloned();
        discard(std::mem::replace(&mut self.found, found.unwrap_or_default()));
        if let Some((file, end)) = self.replaced_to.take() {
            let is_past = |next: &Replacement| {
                natural_order(&next.file, &file).then(next.span.start.cmp(&end)).is_ge()
            };
            self.current = self.found.iter().position(is_past).unwrap_or(0);
            self.must_scroll = true;
        }
        self.current = self.current.min(self.found.len().saturating_sub(1));
    }

    /// From either field, Up and Down walk the list. From the first, Enter lands on the match.
    fn keys(&mut self, ui: &Ui, editor: &Editor, find: &Response, with: &Response) {
        let total = self.found.len();
        for (key, step) in [(Key::ArrowDown, 1), (Key::ArrowUp, total.saturating_sub(1))] {
            if total > 0 && (find.has_focus() || with.has_focus()) && widgets::take_key(ui, key) {
                (self.current, self.must_scroll) = ((self.current + step) % total, true);
                let found = &self.found[self.current];
                editor.ask(Request::Show(editor.page_at(&found.file, Some(found.span))));
            }
        }
        if find.lost_focus() && widgets::take_key(ui, Key::Enter) {
            match self.found.get(self.current) {
                Some(found) => land(editor, found),
                None => find.request_focus(),
            }
        }
    }

    fn replace_current(&mut self, editor: &Editor) {
        if let Some(found) = self.found.get(self.current) {
            self.replace(editor, std::slice::from_ref(found));
            self.replaced_to = Some((found.file.clone(), found.span.start + found.text.len()));
            // Even a replacement that changes nothing goes on to the next match.
            self.searched = None;
        }
    }

    fn replace(&self, editor: &Editor, matches: &[Replacement]) {
        let edits = replacement_edits(editor.workspace.files(), matches);
        if matches.len() > 1 {
            let files = count(edits.len(), "file");
            editor.tell(format!("Replaced {} matches in {files}.", matches.len()));
        }
        editor.edit(format!("Replace “{}”", self.wish.query.text), edits);
    }

    fn list(&mut self, ui: &mut Ui, editor: &Editor, is_replacing: bool) {
        let files = &self.files;
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().auto_shrink(false);
        area.show_rows(ui, space::ROW, self.found.len(), |ui, visible| {
            if std::mem::take(&mut self.must_scroll) {
                lines::scroll_to(ui, self.current, visible.start);
            }
            for (index, found) in visible.clone().zip(&self.found[visible]) {
                let excerpt = if is_replacing {
                    Excerpt::of(files, std::slice::from_ref(found))
                } else {
                    Excerpt::around(files.text(&found.file), found.span)
                };
                let place = lines::place(found);
                let name = format!("{place} {}", excerpt.after());
                let row = widgets::list_row(ui, space::ROW, index == self.current, &name);
                lines::paint(ui, row.rect, &place, &excerpt, "");
                if row.clicked() {
                    self.current = index;
                    land(editor, found);
                }
            }
        });
    }
}

fn land(editor: &Editor, found: &Replacement) {
    editor.ask(Request::Land(Landing { file: found.file.clone(), span: Some(found.span) }));
}
