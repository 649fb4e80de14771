//! What every pane may look at, the requests by which panes change it, and the [`Guide`] through
//! which shared panes learn what differs between the kinds of module.

mod page;
mod pane;
mod records;
mod rows;

pub use page::Page;
pub(crate) use pane::Pane;
pub(crate) use rows::{page_row, paint_marks};

use std::cell::RefCell;
use std::path::PathBuf;

use egui::Context;
use rustc_hash::FxHashMap;

use super::commands::{AnyCommand, Command, Needs};
use super::widgets::Verdict;
use crate::kind::Outline;
use crate::kind::review::{self, Review};
use crate::play::{Fact, Playthrough, Script};
use crate::problem::{Fix, Problem, Severity};
use crate::text::{Edit, Revision, Span, Transaction, holds_words, same_name};
use crate::workspace::{Prepared, Workspace};

/// A field to put the cursor in: the one at `span`, or else the file's first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Landing {
    pub file: String,
    pub span: Option<Span>,
}

pub enum Request {
    Apply(Transaction),
    Adopt(Box<Prepared>),
    Run(AnyCommand),
    /// Brings a pane forward and gives it the keyboard.
    Focus(Pane),
    /// Brings a pane forward, and leaves the keyboard where it is.
    Raise(Pane),
    /// Selects these scenes and shows the last in the form. The map stays where it is.
    Select(Vec<String>),
    /// Shows a page in the form, and brings a scene into view on the map.
    Show(Page),
    /// Like `Show`, with the cursor in a field.
    Land(Landing),
    /// Asks for a reason, and dismisses these of the workspace's problems.
    Dismiss(Vec<usize>),
    Open(Box<dyn Dialog>),
    /// Plays a script in the play pane, and leaves the game where it ends.
    Play(Script),
    Game(Act),
    /// Settles a file that changed on disk under unsaved edits.
    Resolve {
        file: String,
        keep_mine: bool,
    },
    /// A passing notice.
    Tell(String),
    /// A notice that something did not work.
    Warn(String),
}

impl Request {
    pub(crate) fn may_move_focus(&self) -> bool {
        matches!(self, Self::Land(_) | Self::Open(_) | Self::Dismiss(_) | Self::Focus(_))
    }
}

/// What a dialog does to the game in the pane.
pub enum Act {
    Force(Vec<u8>),
    Amend(Vec<Fact>),
    Load(Box<Playthrough>),
    /// Begins a new game at this place.
    Start(String),
}

pub trait Dialog {
    /// Shows the dialog, usually through [`modal`]. It stays open while undecided.
    fn show(&mut self, ctx: &Context, editor: &Editor) -> Verdict;
}

/// Something that the user can pick to have done: a row of a picker, or a remedy for a problem.
pub struct MenuItem {
    pub label: String,
    pub detail: String,
    /// Shown at the right, as a shortcut is.
    pub aside: String,
    pub run: Box<dyn Fn(&Editor)>,
}

impl MenuItem {
    pub(crate) fn new(
        label: impl Into<String>,
        detail: impl Into<String>,
        run: impl Fn(&Editor) + 'static,
    ) -> Self {
        Self {
            label: label.into(),
            detail: detail.into(),
            aside: String::new(),
            run: Box::new(run),
        }
    }

    /// Whether it holds every word of the query.
    pub(crate) fn matches(&self, query: &str) -> bool {
        holds_words(&format!("{} {} {}", self.label, self.detail, self.aside), query)
    }
}

/// How one card is coloured. Its figure is written on it too.
#[derive(Clone, Debug, PartialEq)]
pub struct Shade {
    /// From -1, as bad as can be, to 1.
    pub strength: f32,
    pub figure: String,
}

/// What the lists and the map mark a page with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marks {
    pub worst: Option<Severity>,
    pub unsaved: bool,
    pub unwritten: bool,
}

pub struct Editor {
    pub workspace: Workspace,
    pub(crate) guide: &'static dyn Guide,
    /// All that have a use in this kind of module, in the order of the menus.
    pub commands: Vec<AnyCommand>,
    /// The user's own, which holds the hall of fame.
    pub data_folder: PathBuf,
    /// Counts up, so that spelling knows to look again.
    pub dictionaries_added: u32,
    pub page: Page,
    /// The selected scenes, which may be missing ones. The last is the page's.
    pub selection: Vec<String>,
    /// The scenes that the player has entered, in order, while a game is in view.
    pub trail: Vec<String>,
    /// The player's column and row then, in a game on a grid.
    pub(crate) player_at: Option<(i32, i32)>,
    /// The figure by which each node's card is coloured, and what those figures are.
    pub shades: FxHashMap<usize, Shade>,
    pub legend: Option<&'static str>,
    marks: FxHashMap<Page, Marks>,
    marked: Option<(Revision, bool, u64)>,
    requests: RefCell<Vec<Request>>,
}

impl Editor {
    pub(crate) fn new(
        workspace: Workspace,
        guide: &'static dyn Guide,
        mut commands: Vec<AnyCommand>,
        data_folder: PathBuf,
    ) -> Self {
        let outline = workspace.model().outline();
        let selection: Vec<String> =
            outline.start.map(|node| outline.name(node).to_owned()).into_iter().collect();
        let page = guide.first_page(&workspace);
        commands.retain(|command| command.needs != Needs::Dice || guide.manner().shows_dice);
        let (trail, marks, requests) = Default::default();
        let mut editor = Self {
            workspace,
            guide,
            commands,
            data_folder,
            dictionaries_added: 0,
            page,
            selection,
            trail,
            player_at: None,
            marks,
            shades: FxHashMap::default(),
            legend: None,
            marked: None,
            requests,
        };
        editor.refresh_marks();
        editor
    }

    pub fn outline(&self) -> &Outline {
        self.workspace.model().outline()
    }

    /// Whether a command has a use in this kind of module, and makes sense now.
    pub(crate) fn allows(&self, command: AnyCommand) -> bool {
        self.commands.contains(&command)
            && match command.needs {
                Needs::Card => !self.selection.is_empty(),
                Needs::Record => self.record().is_some(),
                Needs::Nothing | Needs::Module | Needs::Dice => true,
            }
    }

    /// The page that shows this place in a file.
    pub(crate) fn page_at(&self, file: &str, span: Option<Span>) -> Page {
        self.guide.page_at(self, file, span)
    }

    pub fn title_of(&self, page: &Page) -> String {
        match (page, self.record_on(page)) {
            (_, Some(record)) if !record.title.trim().is_empty() => record.title.clone(),
            (Page::Scene(node), _) => {
                format!("{}{}", self.guide.manner().card_prefix, self.outline().caption(node))
            }
            (Page::Fixed { title, .. } | Page::Table(title) | Page::Record(title, _), _) => {
                (*title).into()
            }
            (Page::File(name), _) => name.clone(),
        }
    }

    pub(crate) fn is_played_in_pages(&self) -> bool {
        self.guide.manner().presentation == Presentation::Pages
    }

    pub(crate) fn is_selected(&self, scene: &str) -> bool {
        self.selection.iter().any(|selected| same_name(selected, scene))
    }

    pub(crate) fn marks(&self, page: &Page) -> Marks {
        self.marks.get(&page.folded()).copied().unwrap_or_default()
    }

    /// Queues a request. Requests are carried out in order, after the panes are drawn.
    pub fn ask(&self, request: Request) {
        self.requests.borrow_mut().push(request);
    }

    /// Queues edits as one undo step.
    pub(crate) fn edit(&self, label: impl Into<String>, edits: Vec<Edit>) {
        self.ask(Request::Apply(self.workspace.transaction(label, edits)));
    }

    pub fn run(&self, command: impl Into<AnyCommand>) {
        self.ask(Request::Run(command.into()));
    }

    pub(crate) fn tell(&self, notice: impl Into<String>) {
        self.ask(Request::Tell(notice.into()));
    }

    pub(crate) fn warn(&self, notice: impl Into<String>) {
        self.ask(Request::Warn(notice.into()));
    }

    pub fn show_scene(&self, scene: &str) {
        self.ask(Request::Show(Page::Scene(scene.into())));
    }

    /// Shows a scene with the cursor in its text.
    pub(crate) fn write_in(&self, scene: &str) {
        let page = Page::Scene(scene.into());
        match self.guide.first_file(self, &page) {
            Some(file) => self.ask(Request::Land(Landing { file, span: None })),
            None => self.write_on(page),
        }
    }

    /// Shows a page with the cursor in its first field.
    pub(crate) fn write_on(&self, page: Page) {
        self.ask(Request::Show(page));
        self.run(Command::ShowForm);
    }

    /// Queues a change to the dismissed warnings or the unwritten scenes.
    pub(crate) fn edit_review(&self, label: &str, change: impl FnOnce(&Review) -> Option<Edit>) {
        match change(&self.workspace.review()) {
            Some(edit) => self.edit(label, vec![edit]),
            None => self.warn(format!(
                "{} cannot be read, so it was left alone. Mend it first.",
                review::FILE
            )),
        }
    }

    /// Applies a quick fix, and goes on to write any scene that it creates.
    pub(crate) fn fix(&self, fix: &Fix) {
        self.edit(&fix.label, fix.edits.clone());
        let files = self.workspace.files();
        if let [Edit::Write { file, .. }] = &fix.edits[..]
            && files.get(file).is_none()
        {
            self.ask(Request::Land(Landing { file: file.clone(), span: None }));
        }
    }

    pub(crate) fn take_requests(&mut self) -> Vec<Request> {
        self.requests.take()
    }

    pub(crate) fn refresh_marks(&mut self) {
        let workspace = &self.workspace;
        let now = Some((
            workspace.revision(),
            workspace.files().has_unsaved(),
            workspace.problems_version(),
        ));
        if std::mem::replace(&mut self.marked, now) == now {
            return;
        }
        self.follow_record();
        let (workspace, mut marks) = (&self.workspace, FxHashMap::<Page, Marks>::default());
        for problem in workspace.open_problems() {
            for page in self.guide.pages_marked_by(self, &problem.file, problem.span) {
                marks.entry(page.folded()).or_default().worst.get_or_insert(problem.code.severity);
            }
        }
        for file in workspace.files().unsaved() {
            for page in self.guide.pages_of(self, &file.name) {
                marks.entry(page.folded()).or_default().unsaved = true;
            }
        }
        for scene in &workspace.review().unwritten {
            marks.entry(Page::Scene(scene.clone()).folded()).or_default().unwritten = true;
        }
        self.marks = marks;
    }
}

/// How the shared panes speak of a kind of module, and show its game.
pub struct Manner {
    /// What stands before a card's name in a title, such as "Scene ".
    pub card_prefix: &'static str,
    /// What a page is, for grouping the problems.
    pub page_noun: &'static str,
    pub presentation: Presentation,
    /// A game's dice are on the table, where a tester can force them.
    pub shows_dice: bool,
    /// Whether a file is prose, if the kind keeps its prose in files apart.
    pub is_prose: Option<fn(&str) -> bool>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presentation {
    /// Each place is a page of prose with its choices below, and the form follows the player.
    Pages,
    /// The story runs on between the surroundings and fixed controls.
    Console,
}

/// What a kind of module tells the panes that all kinds share. It holds no state.
pub trait Guide: Sync {
    fn manner(&self) -> Manner;

    /// The page on which a module opens.
    fn first_page(&self, workspace: &Workspace) -> Page;

    /// The page that shows this place in a file.
    fn page_at(&self, editor: &Editor, file: &str, span: Option<Span>) -> Page;

    /// The pages that stand for a whole file.
    fn pages_of(&self, editor: &Editor, file: &str) -> Vec<Page> {
        vec![self.page_at(editor, file, None)]
    }

    /// The pages that a problem at this place marks.
    fn pages_marked_by(&self, editor: &Editor, file: &str, span: Option<Span>) -> Vec<Page> {
        vec![self.page_at(editor, file, span)]
    }

    /// The file that holds a page's first field, if it has fields.
    fn first_file(&self, editor: &Editor, page: &Page) -> Option<String>;

    /// What the palette finds in the module.
    fn find(&self, editor: &Editor, query: &str) -> Vec<MenuItem>;

    /// Whether a warning can be dismissed, rather than settled in a way of its own.
    fn can_dismiss(&self, _: &Problem) -> bool {
        true
    }

    /// Adds to the remedies that a problem has from its fixes.
    fn add_remedies(&self, _: &Problem, _remedies: &mut Vec<MenuItem>) {}

    /// Whether a missing card of this name can be made.
    fn can_create(&self, _card: &str) -> bool {
        false
    }

    /// Puts the cursor in a card's form, first making the card if it is missing and can be made.
    fn write(&self, editor: &Editor, card: &str) {
        editor.write_in(card);
    }
}
