//! What every pane may look at, and the requests by which panes change it.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::commands::Command;
use super::dialogs::Dialog;
use super::odds::Shade;
use super::play::Act;
use crate::kinds::Outline;
use crate::kinds::gamebook::Part;
use crate::kinds::gamebook::format::{ARMOR, ARMOUR, ITEMS, PLAYER, RULES, SETTINGS, WEAPONS};
use crate::kinds::review::{self, Review};
use crate::play::Script;
use crate::problem::{Fix, Severity};
use crate::text::{Edit, Revision, Span, Transaction, fold, same_name};
use crate::workspace::Workspace;

/// What the form pane shows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Page {
    Scene(String),
    Character,
    Things,
    Rules,
    Settings,
    /// A file that has no form.
    File(String),
}

impl Page {
    pub fn of(file: &str) -> Self {
        match (Part::of(file), &*file.to_lowercase()) {
            (Some((scene, _)), _) => Self::Scene(scene.into()),
            (_, PLAYER) => Self::Character,
            (_, ITEMS | WEAPONS | ARMOUR | ARMOR) => Self::Things,
            (_, RULES) => Self::Rules,
            (_, SETTINGS) => Self::Settings,
            _ => Self::File(file.into()),
        }
    }

    pub fn scene(&self) -> Option<&str> {
        if let Self::Scene(name) = self {
            Some(name)
        } else {
            None
        }
    }

    pub fn title(&self) -> String {
        match self {
            Self::Scene(name) => format!("Scene {name}"),
            Self::Character => "Character".into(),
            Self::Things => "Items and weapons".into(),
            Self::Rules => "Rules and counters".into(),
            Self::Settings => "Book settings".into(),
            Self::File(name) => name.clone(),
        }
    }

    /// The same for every spelling of a scene's name.
    fn folded(&self) -> Self {
        self.scene()
            .map_or_else(|| self.clone(), |name| Self::Scene(fold(name).into_owned()))
    }
}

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
        use Command::{Delete, Find, ShowProblems, ShowScenes, Tag};
        matches!(
            self,
            Self::Land(_)
                | Self::Open(_)
                | Self::Dismiss(_)
                | Self::Run(Delete | Find | ShowProblems | ShowScenes | Tag)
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
    pub page: Page,
    /// The selected scenes, which may be missing ones. The last is the page's.
    pub selection: Vec<String>,
    /// The scenes that the player has entered, in order, while a game is in view.
    pub trail: Vec<String>,
    /// The figure by which each node's card is coloured, and what those figures are.
    pub shades: FxHashMap<usize, Shade>,
    pub legend: Option<&'static str>,
    marks: FxHashMap<Page, Marks>,
    marked: Option<(Revision, bool, usize)>,
    requests: RefCell<Vec<Request>>,
}

impl Editor {
    pub fn new(workspace: Workspace) -> Self {
        let outline = workspace.model().outline();
        let selection: Vec<String> = outline
            .start
            .map(|node| outline.name(node).to_owned())
            .into_iter()
            .collect();
        let page = selection
            .last()
            .cloned()
            .map_or(Page::Settings, Page::Scene);
        let (trail, marks, requests) = Default::default();
        let mut editor = Self {
            workspace,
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

    pub fn is_selected(&self, scene: &str) -> bool {
        self.selection
            .iter()
            .any(|selected| same_name(selected, scene))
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
        self.ask(Request::Land(Landing {
            file: Part::Text.file(scene),
            span: None,
        }));
    }

    /// Queues a change to the dismissed warnings or the unwritten scenes.
    pub fn edit_review(&self, label: &str, change: impl FnOnce(&Review) -> Option<Edit>) {
        match self.workspace.book().and_then(|book| change(&book.review)) {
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
            self.ask(Request::Land(Landing {
                file: file.clone(),
                span: None,
            }));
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
            workspace.problems().len(),
        ));
        if std::mem::replace(&mut self.marked, now) == now {
            return;
        }
        self.marks.clear();
        for problem in workspace.open_problems() {
            let worst = &mut self
                .marks
                .entry(Page::of(&problem.file).folded())
                .or_default()
                .worst;
            worst.get_or_insert(problem.code.severity);
        }
        for file in workspace.files().unsaved() {
            self.marks
                .entry(Page::of(&file.name).folded())
                .or_default()
                .unsaved = true;
        }
        for scene in workspace
            .book()
            .iter()
            .flat_map(|book| &book.review.unwritten)
        {
            self.marks
                .entry(Page::Scene(scene.clone()).folded())
                .or_default()
                .unwritten = true;
        }
    }
}
