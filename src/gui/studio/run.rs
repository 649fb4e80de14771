//! What the commands about the open module do.

use egui::{Context, ViewportCommand};

use super::panes::Pane;
use super::{Dock, Studio};
use crate::files::SETTINGS;
use crate::gamebook::format::{PLAYER, RULES, WEAPONS};
use crate::gamebook::model::Part;
use crate::gamebook::solve::Goal;
use crate::gui::commands::Command;
use crate::gui::dialogs::conflict::Conflicts;
use crate::gui::dialogs::export::ExportDialog;
use crate::gui::dialogs::new_scene::NewScene;
use crate::gui::dialogs::picture::AddPicture;
use crate::gui::dialogs::{Dialog, palette};
use crate::gui::editor::{Landing, Page, Request};
use crate::gui::odds::{self, ShadeBy};
use crate::gui::play::ReadingMode;
use crate::gui::{problems, records, refactor, search};
use crate::play::Dice;
use crate::text::same_name;
use crate::transcribe;

impl Studio {
    /// Returns false for a command that is the whole window's.
    pub(super) fn run(&mut self, command: Command, ctx: &Context) -> bool {
        use Command::*;
        let editor = &self.editor;
        if self.reader.as_mut().is_some_and(|reader| reader.run(command, editor)) {
            return true;
        }
        let scene = editor.selection.last().cloned().unwrap_or_default();
        let open = |dialog: Box<dyn Dialog>| editor.ask(Request::Open(dialog));
        match command {
            NewModule | Open | Import | Spelling | Save | SaveCopy | Autosave | Close | Quit
            | DarkTheme | LargerText | SmallerText | NormalText | Keys => return false,
            Undo | Redo => self.undo(command == Undo),
            Compare if editor.workspace.files().conflicts().is_empty() => {
                self.tell("No file has changed on disk under your edits.")
            }
            Compare => open(Box::new(Conflicts)),
            Export => open(Box::new(ExportDialog::new(&editor.workspace, &self.home.documents))),
            Paste => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Copy | Duplicate | Delete | SelectAll | NewLinkedScene | Tag | ZoomIn | ZoomOut
            | ZoomToFit | ZoomToSelection | Neighbourhood | Minimap | ArrangeAll
            | ArrangeSelection => self.panes.map.run(command, editor, ctx),
            Rename | RenameItem | Split | Join | Renumber | FindUses => {
                refactor::dialog(command, editor).into_iter().for_each(open)
            }
            Command::NewScene => open(Box::<self::NewScene>::default()),
            Command::AddPicture => open(Box::<self::AddPicture>::default()),
            LinkTo => match editor.workspace.book().and_then(|book| book.scene(&scene)) {
                Some(own) if own.is_fight() => {
                    self.tell("This scene is a fight. Its ways out are in the fight's form.")
                }
                Some(_) => open(palette::link_to(scene)),
                None => self.tell("Create this scene first."),
            },
            InsertOnLink => open(palette::insert_on_link(scene)),
            Unwritten => {
                let mark = !editor.marks(&Page::Scene(scene)).unwritten;
                let label = if mark { "Mark as not written yet" } else { "Mark as written" };
                editor.edit_review(label, |review| review.set_unwritten(&editor.selection, mark));
            }
            Reviewed => {
                let mark = self.is_on(Reviewed) != Some(true);
                editor.edit_review("Mark as reviewed or not", |review| {
                    review.set_reviewed(&editor.selection, mark)
                });
            }
            TakeOffer => {
                let offers = editor
                    .workspace
                    .book()
                    .map(|book| transcribe::offers(book, editor.workspace.files(), &scene));
                match offers.unwrap_or_default().into_iter().next() {
                    Some(offer) => editor.edit(offer.label, offer.edits),
                    None => self.tell("The scene has every rule that Turnto can see in its text."),
                }
            }
            AcceptNote | NextNote | PreviousNote | ShowReview => {
                self.panes.review.run(command, editor);
                self.dock.bring_forward(Pane::Form);
                self.dock.bring_forward(Pane::Review);
            }
            ShowOdds => {
                self.panes.odds.is_on |= editor.is_book();
                self.focus(Pane::Odds, ctx);
            }
            ShadeChance => self.panes.odds.toggle_shading(ShadeBy::Chance),
            ShadePlayed => self.panes.odds.toggle_shading(ShadeBy::Played),
            TakeMeHere => editor
                .outline()
                .find(&scene)
                .into_iter()
                .for_each(|node| odds::seek(editor, Goal::Enter(node))),
            AddRecord | DuplicateRecord | DeleteRecord | RecordUp | RecordDown | NextRecord
            | PreviousRecord => self.panes.table.run(command, editor),
            ShowTable => self.focus(Pane::Table, ctx),
            ShowGrid => self.focus(Pane::Own, ctx),
            ShowProgress => self.focus(Pane::Progress, ctx),
            TextView => {
                self.panes.forms.as_text ^= true;
                self.dock.bring_forward(Pane::Form);
            }
            Palette => open(palette::palette(ctx)),
            GoTo => open(palette::go_to()),
            FollowLink => open(palette::follow_link(scene)),
            Back | Forward => self.retrace(command == Back),
            Start => editor
                .outline()
                .start
                .into_iter()
                .for_each(|node| editor.show_scene(editor.outline().name(node))),
            NextScene | PreviousScene => self
                .next_scene(command == NextScene, |_, _| true)
                .iter()
                .for_each(|next| editor.show_scene(next)),
            NextUnwritten => match self.next_scene(true, Self::is_unwritten) {
                Some(next) => editor.write_in(&next),
                None => self.tell("Every scene is written."),
            },
            Character => self.land_on_page(Page::Character),
            Things => self.land_on_page(Page::Things),
            Rules => self.land_on_page(Page::Rules),
            Settings => self.land_on_page(Page::Settings),
            NextProblem | PreviousProblem => {
                match self.panes.problems.step(editor, command == NextProblem) {
                    Some(index) => problems::land_on(editor, &editor.workspace.problems()[index]),
                    None => self.tell("There are no problems in the list."),
                }
            }
            FixProblem => match self
                .panes
                .problems
                .current(editor)
                .and_then(|index| palette::remedies(editor, index))
            {
                Some(picker) => open(picker),
                None => self.tell("There is no problem on this page."),
            },
            CheckClassic => {
                let mut options = editor.workspace.check_options();
                options.classic ^= true;
                self.editor.workspace.set_check_options(options);
            }
            ShowScenes => self.focus(Pane::Scenes, ctx),
            ShowMap => self.focus(Pane::Map, ctx),
            ShowForm => self.focus(Pane::Form, ctx),
            ShowProblems => self.focus(Pane::Problems, ctx),
            ShowPlay => self.focus(Pane::Play, ctx),
            Find => self.focus(Pane::Find, ctx),
            ResetPanes => self.dock = Dock::new(None, editor, &self.panes),
            Play | PlayFromHere => {
                self.panes.play.start(
                    editor,
                    (command == PlayFromHere).then_some(&scene),
                    Dice::seeded(rand::random()),
                );
                self.focus(Pane::Play, ctx);
            }
            StepBack | StepForward | History | ForceDice | EditSheet | SavePlaythrough
            | Playthroughs | LeaveNote | SendNotes | TakeInNotes | Pack => {
                self.panes.play.run(command, editor, &self.home.documents)
            }
            Read if self.reader.is_some() => self.reader = None,
            Read => self.reader = Some(ReadingMode::open(editor, &self.home)),
        }
        true
    }

    /// Whether a command that is a switch is on.
    pub fn is_on(&self, command: Command) -> Option<bool> {
        Some(match command {
            Command::Unwritten => self.editor.marks(&self.editor.page).unwritten,
            Command::Reviewed => self
                .editor
                .workspace
                .book()?
                .review
                .reviewed
                .iter()
                .any(|scene| self.editor.page.scene().is_some_and(|own| same_name(own, scene))),
            Command::History => self.panes.play.shows_history,
            Command::TextView => self.panes.forms.as_text,
            Command::CheckClassic => self.editor.workspace.check_options().classic,
            Command::Neighbourhood => self.panes.map.is_focused_on_neighbours(),
            Command::ShadeChance => self.panes.odds.shade_by == Some(ShadeBy::Chance),
            Command::ShadePlayed => self.panes.odds.shade_by == Some(ShadeBy::Played),
            Command::Minimap => !self.panes.map.minimap_hidden,
            _ => return None,
        })
    }

    fn tell(&self, text: &str) {
        self.editor.ask(Request::Tell(text.into()));
    }

    fn undo(&mut self, backwards: bool) {
        let workspace = &mut self.editor.workspace;
        let label =
            if backwards { workspace.files().undo_label() } else { workspace.files().redo_label() }
                .map(str::to_owned);
        if backwards {
            workspace.undo()
        } else {
            workspace.redo()
        };
        match (label, backwards) {
            (Some(label), true) => self.tell(&format!("Undid: {label}")),
            (Some(label), false) => self.tell(&format!("Redid: {label}")),
            (None, _) => self.tell(if backwards {
                "There is nothing to undo."
            } else {
                "There is nothing to redo."
            }),
        }
        // Undoing a scene's creation or renaming takes its page away.
        if self.editor.page.scene().is_some_and(|scene| self.editor.outline().find(scene).is_none())
        {
            self.retrace(backwards);
        }
    }

    fn retrace(&mut self, backwards: bool) {
        let (mut back, mut forward) =
            (std::mem::take(&mut self.back), std::mem::take(&mut self.forward));
        let (from, to) =
            if backwards { (&mut back, &mut forward) } else { (&mut forward, &mut back) };
        let exists = |page: &Page| {
            page.scene().is_none_or(|scene| self.editor.outline().find(scene).is_some())
        };
        if let Some(page) = std::iter::from_fn(|| from.pop()).find(exists) {
            to.push(self.editor.page.clone());
            self.show(page);
        }
        (self.back, self.forward) = (back, forward);
    }

    fn is_unwritten(&self, node: usize) -> bool {
        let scene = self.editor.workspace.book().and_then(|book| book.scenes().get(node));
        scene.is_none_or(|scene| {
            scene.text().trim().is_empty()
                || self.editor.marks(&Page::Scene(scene.name.clone())).unwritten
        })
    }

    /// The next wanted scene in natural order, going round at the ends.
    fn next_scene(&self, forward: bool, wanted: impl Fn(&Self, usize) -> bool) -> Option<String> {
        let outline = self.editor.outline();
        let mut nodes = search::scenes(&self.editor, "");
        if !forward {
            nodes.reverse();
        }
        let current = self.editor.page.scene().and_then(|name| outline.find(name));
        let after = nodes.iter().position(|&node| Some(node) == current).map_or(0, |at| at + 1);
        nodes.rotate_left(after);
        nodes.into_iter().find(|&node| wanted(self, node)).map(|node| outline.name(node).to_owned())
    }

    fn land_on_page(&mut self, page: Page) {
        let file = match page {
            Page::Table(table) | Page::Record(table, _) => {
                let file =
                    self.editor.table(table).map(|table| table.file.clone()).unwrap_or_default();
                return self.panes.forms.land(Landing { file, span: None });
            }
            Page::Scene(_) if !self.editor.is_book() => return,
            Page::Scene(name) => Part::Text.file(&name),
            Page::Character => PLAYER.into(),
            Page::Things => WEAPONS.into(),
            Page::Rules => RULES.into(),
            Page::Settings => SETTINGS.into(),
            Page::File(file) => file,
        };
        self.editor.ask(Request::Land(Landing { file, span: None }));
    }

    /// Brings a pane forward and gives it the keyboard.
    fn focus(&mut self, pane: Pane, ctx: &Context) {
        self.dock.bring_forward(pane);
        match pane {
            Pane::Scenes if self.editor.is_book() => self.panes.scenes.take_keyboard(),
            Pane::Scenes => records::take_keyboard(ctx),
            Pane::Table => self.panes.table.take_keyboard(),
            Pane::Own => self.panes.own.iter_mut().for_each(|own| own.take_keyboard()),
            Pane::Map => self.panes.map.take_keyboard(),
            Pane::Form => self.land_on_page(self.editor.page.clone()),
            Pane::Problems => self.panes.problems.take_keyboard(),
            Pane::Find => self.panes.find.take_keyboard(),
            // The play pane's number keys work whenever no field has the keyboard.
            Pane::Play | Pane::Review | Pane::Progress | Pane::Odds => {
                ctx.memory_mut(|memory| memory.stop_text_input())
            }
        }
    }
}
