//! What every pane may look at, and the requests by which panes change it.

mod page;
mod records;

pub use page::Page;

use std::cell::RefCell;
use std::path::PathBuf;

use rustc_hash::FxHashMap;

use super::commands::{Command, Needs};
use super::dialogs::Dialog;
use super::odds::Shade;
use super::play::Act;
use crate::gamebook::model::Part;
use crate::games::quest::Quest;
use crate::kind::Outline;
use crate::kind::review::{self, Review};
use crate::play::Script;
use crate::problem::{Fix, Severity};
use crate::text::{Edit, Revision, Span, Transaction, same_name};
use crate::workspace::Workspace;

/// A field to put the cursor in: the one at `span`, or else the file's first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Landing {
    pub file: String,
    pub span: Option<Span>,
}

pub enum Request {
    Apply(Transaction),
    Run(Command),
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
    pub fn may_move_focus(&self) -> bool {
        use Command::{
            AddRecord, Delete, Find, ShowForm, ShowProblems, ShowScenes, ShowTable, Tag,
        };
        matches!(
            self,
            Self::Land(_)
                | Self::Open(_)
                | Self::Dismiss(_)
                | Self::Run(
                    AddRecord
                        | Delete
                        | Find
                        | ShowForm
                        | ShowProblems
                        | ShowScenes
                        | ShowTable
                        | Tag
                )
        )
    }
}

/// What the lists and the map mark a page with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    pub worst: Option<Severity>,
    pub unsaved: bool,
    pub unwritten: bool,
}

pub struct Editor {
    pub workspace: Workspace,
    /// The user's own, which holds the hall of fame.
    pub data_folder: PathBuf,
    pub page: Page,
    /// The selected scenes, which may be missing ones. The last is the page's.
    pub selection: Vec<String>,
    /// The scenes that the player has entered, in order, while a game is in view.
    pub trail: Vec<String>,
    /// The figure by which each node's card is coloured, and what those figures are.
    pub shades: FxHashMap<usize, Shade>,
    pub legend: Option<&'static str>,
    marks: FxHashMap<Page, Marks>,
    marked: Option<(Revision, bool, u64)>,
    requests: RefCell<Vec<Request>>,
}

impl Editor {
    pub fn new(workspace: Workspace, data_folder: PathBuf) -> Self {
        let outline = workspace.model().outline();
        let selection: Vec<String> =
            outline.start.map(|node| outline.name(node).to_owned()).into_iter().collect();
        let page = match workspace.model().tables().first() {
            Some(table) => Page::Record(table.name, 0),
            None => selection.last().cloned().map_or(Page::Settings, Page::Scene),
        };
        let (trail, marks, requests) = Default::default();
        let mut editor = Self {
            workspace,
            data_folder,
            page,
            selection,
            trail,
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

    pub fn is_book(&self) -> bool {
        self.workspace.book().is_some()
    }

    /// Whether a command has any use in this kind of module.
    pub fn knows(&self, command: Command) -> bool {
        match command.entry().needs {
            Needs::Nothing | Needs::Module | Needs::Card => true,
            Needs::Book | Needs::Scene => self.is_book(),
            Needs::Table | Needs::Record => !self.is_book(),
            Needs::Quest => self.workspace.model_as::<Quest>().is_some(),
        }
    }

    /// Whether a command makes sense now.
    pub fn allows(&self, command: Command) -> bool {
        self.knows(command)
            && match command.entry().needs {
                Needs::Scene | Needs::Card => !self.selection.is_empty(),
                Needs::Record => self.record().is_some(),
                _ => true,
            }
    }

    pub fn is_selected(&self, scene: &str) -> bool {
        self.selection.iter().any(|selected| same_name(selected, scene))
    }

    pub fn marks(&self, page: &Page) -> Marks {
        self.marks.get(&page.folded()).copied().unwrap_or_default()
    }

    /// Queues a request. Requests are carried out in order, after the panes are drawn.
    pub fn ask(&self, request: Request) {
        self.requests.borrow_mut().push(request);
    }

    /// Queues edits as one undo step.
    pub fn edit(&self, label: impl Into<String>, edits: Vec<Edit>) {
        self.ask(Request::Apply(self.workspace.transaction(label, edits)));
    }

    pub fn run(&self, command: Command) {
        self.ask(Request::Run(command));
    }

    pub fn show_scene(&self, scene: &str) {
        self.ask(Request::Show(Page::Scene(scene.into())));
    }

    /// Shows a scene with the cursor in its text.
    pub fn write_in(&self, scene: &str) {
        if !self.is_book() {
            return self.write_on(Page::Scene(scene.into()));
        }
        self.ask(Request::Land(Landing { file: Part::Text.file(scene), span: None }));
    }

    /// Shows a page with the cursor in its first field.
    pub fn write_on(&self, page: Page) {
        self.ask(Request::Show(page));
        self.run(Command::ShowForm);
    }

    /// Queues a change to the dismissed warnings or the unwritten scenes.
    pub fn edit_review(&self, label: &str, change: impl FnOnce(&Review) -> Option<Edit>) {
        match change(&self.workspace.review()) {
            Some(edit) => self.edit(label, vec![edit]),
            None => self.ask(Request::Warn(format!(
                "{} cannot be read, so it was left alone. Mend it first.",
                review::FILE
            ))),
        }
    }

    /// Applies a quick fix, and goes on to write any scene that it creates.
    pub fn fix(&self, fix: &Fix) {
        self.edit(&fix.label, fix.edits.clone());
        let files = self.workspace.files();
        if let [Edit::Write { file, .. }] = &fix.edits[..]
            && files.get(file).is_none()
        {
            self.ask(Request::Land(Landing { file: file.clone(), span: None }));
        }
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        self.requests.take()
    }

    pub fn refresh_marks(&mut self) {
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
            for page in self.pages_marked_by(&problem.file, problem.span) {
                marks.entry(page.folded()).or_default().worst.get_or_insert(problem.code.severity);
            }
        }
        for file in workspace.files().unsaved() {
            for page in self.pages_of(&file.name) {
                marks.entry(page.folded()).or_default().unsaved = true;
            }
        }
        for scene in workspace.book().iter().flat_map(|book| &book.review.unwritten) {
            marks.entry(Page::Scene(scene.clone()).folded()).or_default().unwritten = true;
        }
        self.marks = marks;
    }
}
