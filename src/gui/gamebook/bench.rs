//! A gamebook's panes, and what its commands do.

use std::path::Path;

use egui::{CentralPanel, Context, Ui, ViewportCommand};

use super::commands::BookCommand;
use super::forms::BookForms;
use super::map::{self, SceneAuthoring};
use super::new_scene::NewSceneDialog;
use super::odds::{Odds, ShadeBy};
use super::picture::{self, PictureDialog};
use super::route::seek;
use super::scenes::SceneList;
use super::transcribe::{LedgerPane, ProgressGrid, ReviewQueue};
use super::{chapters, pages, pickers, refactor, search};
use crate::gamebook::edit;
use crate::gamebook::model::Book;
use crate::gamebook::solve::Goal;
use crate::gui::commands::{AnyCommand, Command, Menu};
use crate::gui::editor::{Dialog, Editor, Landing, Page, Pane, Request};
use crate::gui::form::FormPane;
use crate::gui::map::Map;
use crate::gui::shell::{PaneLayout, Preferences, Workbench};
use crate::gui::widgets::icon;
use crate::text::{Markup, count, same_name};

const REVIEW: Pane = Pane::new("Review", icon::CHECKS);
const MANUSCRIPT: Pane = Pane::new("Manuscript", icon::ARTICLE);
const LEDGER: Pane = Pane::new("Ledger", icon::NOTEBOOK);
const PROGRESS: Pane = Pane::new("Progress", icon::SQUARES_FOUR);

#[derive(Default)]
struct BookBench {
    scenes: SceneList,
    forms: BookForms,
    review: ReviewQueue,
    ledger: LedgerPane,
    progress: ProgressGrid,
    odds: Odds,
    is_focused: bool,
}

pub(crate) fn book_bench(
    _: &Editor,
    map: &mut Map,
    preferences: &Preferences,
) -> Box<dyn Workbench> {
    map.authoring = Some(&SceneAuthoring);
    let mut bench = Box::<BookBench>::default();
    bench.odds.is_on = preferences.odds;
    bench
}

impl Workbench for BookBench {
    fn layout(&self) -> PaneLayout {
        PaneLayout {
            list: (Pane::LIST, 0.17),
            main: vec![Pane::MAP, MANUSCRIPT, REVIEW, LEDGER, PROGRESS],
            first: None,
        }
    }

    fn ui(&mut self, pane: Pane, ui: &mut Ui, editor: &Editor) {
        match pane {
            MANUSCRIPT => self.forms.manuscript(ui, editor),
            REVIEW => self.review.ui(ui, editor),
            LEDGER => self.ledger.ui(ui, editor),
            PROGRESS => self.progress.ui(ui, editor),
            Pane::ODDS => self.odds.ui(ui, editor),
            _ => self.scenes.ui(ui, editor),
        }
    }

    fn form(&mut self, ui: &mut Ui, editor: &Editor, pane: &mut FormPane) {
        self.forms.ui(ui, editor, pane);
    }

    fn fill_window(&mut self, ui: &mut Ui, editor: &Editor, pane: &mut FormPane) -> bool {
        if !self.is_focused {
            return false;
        }
        self.is_focused =
            CentralPanel::default().show(ui, |ui| self.forms.focus(ui, editor, pane)).inner;
        if !self.is_focused {
            editor.run(Command::ShowForm);
        }
        true
    }

    fn take_keyboard(&mut self, pane: Pane, _: &Context) -> bool {
        (pane == Pane::LIST).then(|| self.scenes.take_keyboard()).is_some()
    }

    fn waiting(&self, pane: Pane, editor: &Editor) -> usize {
        if pane == REVIEW { editor.workspace.review().notes.len() } else { 0 }
    }

    fn status(&self, editor: &Editor) -> [String; 2] {
        let words = count(editor.workspace.book().map_or(0, Book::word_count), "word");
        [format!("{} · {words}", count(editor.outline().existing(), "scene")), self.odds.summary()]
    }

    fn keep_up(&mut self, ctx: &Context, editor: &mut Editor, preferences: &Preferences) {
        self.forms.check_spelling(preferences.spelling);
        self.odds.keep_up(ctx, editor);
    }

    fn remember(&self, preferences: &mut Preferences) {
        preferences.odds = self.odds.is_on;
    }

    fn run(&mut self, command: AnyCommand, editor: &mut Editor, map: &mut Map, ctx: &Context) {
        use BookCommand::*;
        self.odds.is_on |= command == Command::ShowOdds.spec();
        // What shows in another pane would go unseen.
        self.is_focused &= !matches!(command.menu, Menu::Play | Menu::Map)
            && command != Command::Find.spec()
            && !(command.menu == Menu::View
                && command.place < BookCommand::FocusMode.spec().place
                && command != Command::ShowForm.spec());
        let Some(command) = BookCommand::of(command) else { return };
        let scene = editor.selection.last().cloned().unwrap_or_default();
        let open = |dialog: Box<dyn Dialog>| editor.ask(Request::Open(dialog));
        let land = |page| {
            let file = editor.guide.first_file(editor, &page).unwrap_or_default();
            editor.ask(Request::Land(Landing { file, span: None }));
        };
        match command {
            Paste => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Copy | Duplicate | Delete | SelectAll | NewLinkedScene | Tag => {
                map::run(command, map, editor, ctx)
            }
            Rename | RenameItem | Split | Join | Renumber | FindUses => {
                refactor::dialog(command, editor).into_iter().for_each(open)
            }
            NewScene => open(Box::<NewSceneDialog>::default()),
            AddPicture | AddCover => open(Box::new(PictureDialog::new(command == AddCover))),
            Italic | Bold | SmallCapitals | Heading | Verse | Break | Proofread => {
                self.forms.run(command, editor, ctx)
            }
            Convert => convert(editor),
            FocusMode => {
                self.is_focused ^= true;
                editor.guide.write(editor, &scene);
            }
            ShowManuscript => editor.ask(Request::Raise(MANUSCRIPT)),
            CoverAndPages => editor.ask(Request::Show(pages::MATTER)),
            OpenChapter => chapters::switch(editor, &scene),
            ProposeChapters => chapters::propose(editor),
            FoldChapters => map.fold_all(editor),
            LinkTo => match editor.workspace.book().and_then(|book| book.scene(&scene)) {
                Some(own) if own.is_fight() => {
                    editor.tell("This scene is a fight. Its ways out are in the fight's form.")
                }
                Some(_) => open(pickers::link_to(scene)),
                None => editor.tell("Create this scene first."),
            },
            InsertOnLink => open(pickers::insert_on_link(scene)),
            Unwritten => {
                let mark = !editor.marks(&Page::Scene(scene)).unwritten;
                let label = if mark { "Mark as not written yet" } else { "Mark as written" };
                editor.edit_review(label, |review| review.set_unwritten(&editor.selection, mark));
            }
            Reviewed => {
                let mark = !is_reviewed(editor);
                editor.edit_review("Mark as reviewed or not", |review| {
                    review.set_reviewed(&editor.selection, mark)
                });
            }
            TakeOffer => {
                let offers = editor
                    .workspace
                    .book()
                    .map(|book| crate::transcribe::offers(book, editor.workspace.files(), &scene));
                match offers.unwrap_or_default().into_iter().next() {
                    Some(offer) => editor.edit(offer.label, offer.edits),
                    None => {
                        editor.tell("The scene has every rule that Turnto can see in its text.")
                    }
                }
            }
            AcceptNote | NextNote | PreviousNote | ShowReview => {
                self.review.run(command, editor);
                editor.ask(Request::Raise(Pane::FORM));
                editor.ask(Request::Raise(REVIEW));
            }
            ShowLedger => editor.ask(Request::Raise(LEDGER)),
            ShowProgress => editor.ask(Request::Focus(PROGRESS)),
            ShadeChance => self.odds.toggle_shading(ShadeBy::Chance),
            ShadePlayed => self.odds.toggle_shading(ShadeBy::Played),
            TakeMeHere => editor
                .outline()
                .find(&scene)
                .into_iter()
                .for_each(|node| seek(editor, Goal::Enter(node))),
            GoTo => open(pickers::go_to()),
            Start => editor
                .outline()
                .start
                .into_iter()
                .for_each(|node| editor.show_scene(editor.outline().name(node))),
            NextScene | PreviousScene => next_scene(editor, command == NextScene, |_, _| true)
                .iter()
                .for_each(|next| editor.show_scene(next)),
            NextUnwritten => match next_scene(editor, true, is_unwritten) {
                Some(next) => editor.write_in(&next),
                None => editor.tell("Every scene is written."),
            },
            Character => land(pages::CHARACTER),
            Things => land(pages::THINGS),
            Rules => land(pages::RULES),
            Settings => land(pages::SETTINGS),
            CheckClassic => {
                let mut options = editor.workspace.check_options();
                options.classic ^= true;
                editor.workspace.set_check_options(options);
            }
        }
    }

    fn is_on(&self, command: AnyCommand, editor: &Editor) -> bool {
        match BookCommand::of(command) {
            Some(BookCommand::Unwritten) => editor.marks(&editor.page).unwritten,
            Some(BookCommand::Reviewed) => is_reviewed(editor),
            Some(BookCommand::FocusMode) => self.is_focused,
            Some(BookCommand::OpenChapter) => {
                editor.page.scene().is_some_and(|scene| chapters::opens(editor, scene))
            }
            Some(BookCommand::CheckClassic) => editor.workspace.check_options().classic,
            Some(BookCommand::ShadeChance) => self.odds.shade_by == Some(ShadeBy::Chance),
            Some(BookCommand::ShadePlayed) => self.odds.shade_by == Some(ShadeBy::Played),
            _ => false,
        }
    }

    fn paste(&mut self, text: &str, editor: &Editor, map: &mut Map) {
        map::paste_scenes(text, map, editor);
    }

    fn add_picture(&self, editor: &Editor, path: &Path) -> Result<(), String> {
        picture::add(editor, path, editor.page == pages::MATTER)
    }

    fn review_import(&self, editor: &Editor) {
        editor.run(BookCommand::ShowReview);
    }
}

fn convert(editor: &Editor) {
    let plain = editor.workspace.book().filter(|book| book.settings().markup == Markup::Plain);
    match plain.map(|book| edit::convert_to_markdown(book, editor.workspace.files())) {
        Some(Some(edits)) => {
            editor.edit("Convert to Markdown", edits);
            editor.tell("The book now has italics, bold and typographic quotes.");
        }
        Some(None) => editor.warn("The book's settings cannot be read. Mend them first."),
        None => {
            editor.tell("This book has them already. Select some words, and press their button.")
        }
    }
}

fn is_reviewed(editor: &Editor) -> bool {
    let reviewed = &editor.workspace.review().reviewed;
    editor.page.scene().is_some_and(|own| reviewed.iter().any(|scene| same_name(own, scene)))
}

fn is_unwritten(editor: &Editor, node: usize) -> bool {
    let scene = editor.workspace.book().and_then(|book| book.scenes().get(node));
    scene.is_none_or(|scene| {
        scene.text().trim().is_empty() || editor.marks(&Page::Scene(scene.name.clone())).unwritten
    })
}

/// The next wanted scene in natural order, going round at the ends.
fn next_scene(
    editor: &Editor,
    forward: bool,
    wanted: impl Fn(&Editor, usize) -> bool,
) -> Option<String> {
    let outline = editor.outline();
    let mut nodes = search::scenes(editor, "");
    if !forward {
        nodes.reverse();
    }
    let current = editor.page.scene().and_then(|name| outline.find(name));
    let after = nodes.iter().position(|&node| Some(node) == current).map_or(0, |at| at + 1);
    nodes.rotate_left(after);
    nodes.into_iter().find(|&node| wanted(editor, node)).map(|node| outline.name(node).to_owned())
}
