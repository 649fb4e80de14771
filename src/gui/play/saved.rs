//! Saving a playthrough, and the list of those saved, each played again under today's rules.

use std::path::{Path, PathBuf};

use egui::{Align, Context, Label, Layout, RichText, ScrollArea, Ui};

use super::exchange;
use crate::files::check_name;
use crate::gui::editor::{Act, Dialog, Editor, Request};
use crate::gui::theme::{self, colours, space};
use crate::gui::widgets::{
    self, Verdict, button_row, confirm_or_cancel, error, focus_first, icon, modal,
};
use crate::kind::saved_games::GameFolder;
use crate::play::{Outcome, Playthrough, Session};
use crate::text::{Edit, Revision, count};
use crate::workspace::folder_for_title;
use crate::workspace::playtests::Saved;

pub(super) struct Save {
    game: Playthrough,
    name: String,
}

fn is_taken(editor: &Editor, name: &str) -> bool {
    editor.workspace.files().get(&GameFolder::Playthroughs.file(name)).is_some()
}

impl Save {
    pub(crate) fn new(editor: &Editor, session: &Session) -> Self {
        let (game, outcome) = (Playthrough::of(session), session.frame().outcome);
        let state = if outcome == Outcome::Playing {
            "up to".into()
        } else {
            format!("{} in", outcome.name())
        };
        let stem = folder_for_title(&format!("{state} {}", game.scene()));
        let mut names =
            [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
        let name = names.find(|name| !is_taken(editor, name)).unwrap_or_default();
        Self { game, name }
    }
}

impl Dialog for Save {
    fn show(&mut self, ctx: &Context, editor: &Editor) -> Verdict {
        modal(ctx, "Save the playthrough", 440.0, |ui| {
            let field = widgets::line_edit(
                ui,
                &mut self.name,
                "The playthrough's name",
                "A name",
                ui.available_width(),
            );
            focus_first(ui, &field);
            let (name, steps) = (self.name.trim(), count(self.game.steps.len(), "step"));
            let fault = check_name(name).err();
            match &fault {
                Some(reason) => error(ui, &format!("That cannot be a file's name: {reason}.")),
                None => {
                    _ = widgets::hint(
                        ui,
                        format!(
                            "Its {steps} and dice are kept in the book, to be loaded later or re-run as a test."
                        ),
                    )
                }
            }
            let button = if is_taken(editor, name) { "Replace" } else { "Save it" };
            let verdict = confirm_or_cancel(ui, button, fault.is_none());
            if verdict == Verdict::Confirmed {
                editor.edit(
                    format!("Save the playthrough {name}"),
                    vec![editor.workspace.keep_playthrough(name, &self.game)],
                );
                editor.tell(format!("“{name}” is in the book now, and is saved with it."));
            }
            verdict
        })
    }
}

pub(super) struct Shelved {
    documents: PathBuf,
    /// How each playthrough went, in the shelf's order.
    results: Option<(Revision, Vec<Result<String, String>>)>,
}

impl Shelved {
    pub(crate) fn new(documents: &Path) -> Self {
        Self { documents: documents.into(), results: None }
    }
}

impl Dialog for Shelved {
    fn show(&mut self, ctx: &Context, editor: &Editor) -> Verdict {
        let (workspace, revision) = (&editor.workspace, editor.workspace.revision());
        self.results.take_if(|(made, _)| *made != revision);
        let (_, results) = self.results.get_or_insert_with(|| {
            let rules = workspace.model().rules();
            let verdict = |saved: &Saved| match &saved.game {
                Ok(game) => {
                    game.verdict(&rules).map_err(|divergence| format!("diverges at {divergence}"))
                }
                Err(reason) => Err(format!("cannot be read: {reason}")),
            };
            (revision, workspace.saved(GameFolder::Playthroughs).map(verdict).collect())
        });
        modal(ctx, "Playthroughs", 600.0, |ui| {
            let passed = results.iter().flatten().count();
            let summary = match results.len() {
                0 => {
                    "None is saved yet. Play the book, and use “Save game” under the sheet.".into()
                }
                all => format!(
                    "Each was just played again in the book as it is now: {passed} passed, {} failed.",
                    all - passed
                ),
            };
            widgets::hint(ui, summary);
            let (mut is_done, height) = (false, ctx.content_rect().height() - 260.0);
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                for (saved, result) in workspace.saved(GameFolder::Playthroughs).zip(&*results) {
                    widgets::card(ui)
                        .show(ui, |ui| is_done |= row(ui, editor, saved, result, &self.documents));
                }
            });
            let close = button_row(ui, |ui| ui.button("Close"));
            focus_first(ui, &close);
            if is_done || close.clicked() { Verdict::Confirmed } else { Verdict::Undecided }
        })
    }
}

/// Returns whether the list has done its job.
fn row(
    ui: &mut Ui,
    editor: &Editor,
    saved: &Saved,
    result: &Result<String, String>,
    documents: &Path,
) -> bool {
    let (name, colours, mut is_done) = (&saved.name, colours(ui), false);
    let (mark, colour, words) = match result {
        Ok(words) => (icon::CHECK_CIRCLE, colours.good, words),
        Err(words) => (icon::X_CIRCLE, colours.error, words),
    };
    ui.spacing_mut().item_spacing = egui::vec2(space::TIGHT, 0.0);
    let heading = |ui: &mut Ui| {
        if widgets::icon_button(ui, icon::TRASH, &format!("Delete {name}")).clicked() {
            editor.edit(
                format!("Delete the playthrough {name}"),
                vec![Edit::Delete { file: saved.file.clone() }],
            );
        }
        if let Ok(game) = &saved.game {
            if widgets::named(widgets::quiet(ui, icon::EXPORT, "Share…"), &format!("Share {name}"))
                .clicked()
            {
                let text = editor.workspace.files().text(&saved.file).to_owned();
                editor.ask(Request::Open(exchange::share(name, text, documents)));
                is_done = true;
            }
            if widgets::named(widgets::quiet(ui, icon::PLAY, "Load"), &format!("Load {name}"))
                .clicked()
            {
                editor.ask(Request::Game(Act::Load(Box::new(game.clone()))));
                is_done = true;
            }
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.label(RichText::new(mark).size(16.0).color(colour));
            ui.add(Label::new(RichText::new(name).font(theme::bold(13.5))).truncate());
        });
    };
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), heading));
    widgets::hint(ui, words);
    is_done
}
