//! The panes of a module that is made of tables, and the one that its kind may add.

use egui::{Context, Ui};

use super::commands::RecordCommand;
use super::table::TablePane;
use super::{contents, form};
use crate::gui::commands::AnyCommand;
use crate::gui::editor::{Editor, Landing, Pane, Request};
use crate::gui::form::FormPane;
use crate::gui::map::Map;
use crate::gui::odds::{BalancePlot, RandomPlayers, odds_column};
use crate::gui::shell::{PaneLayout, Preferences, Workbench};
use crate::gui::widgets::icon;

/// A larger web of references opens on one card and its neighbours.
const MOST_LINKS_AT_A_GLANCE: usize = 60;
const CONTENTS: Pane = Pane { title: "Contents", ..Pane::LIST };
const TABLE: Pane = Pane::new("Table", icon::TABLE);

/// A pane that only one kind of module has.
pub(crate) trait SpecialPane {
    /// Its title and its icon.
    fn caption(&self) -> (&'static str, &'static str);

    /// Whether a module opens on it, rather than on the table.
    fn is_main(&self) -> bool {
        false
    }

    /// Whether this command brings it forward.
    fn is_shown_by(&self, _: AnyCommand) -> bool {
        false
    }

    fn take_keyboard(&mut self) {}

    fn ui(&mut self, ui: &mut Ui, editor: &Editor);

    /// Goes to a place in a file and returns true, if this pane is the best one to show it.
    fn land(&mut self, _: &Editor, _: &Landing) -> bool {
        false
    }
}

fn pane_of(special: &dyn SpecialPane) -> Pane {
    let (title, icon) = special.caption();
    Pane { id: "Own", title, icon }
}

#[derive(Default)]
struct TableBench {
    table: TablePane,
    special: Option<Box<dyn SpecialPane>>,
    refusal: Option<(usize, String)>,
    preview: form::Preview,
    balance: BalancePlot,
    random: RandomPlayers,
}

pub(crate) fn table_bench(
    editor: &Editor,
    map: &mut Map,
    special: Option<Box<dyn SpecialPane>>,
) -> Box<dyn Workbench> {
    if editor.outline().graph.edges().count() > MOST_LINKS_AT_A_GLANCE {
        map.focus_on_neighbours();
    }
    Box::new(TableBench { special, ..TableBench::default() })
}

impl Workbench for TableBench {
    fn layout(&self) -> PaneLayout {
        let special = self.special.as_deref();
        PaneLayout {
            list: (CONTENTS, 0.135),
            main: [Some(TABLE), special.map(pane_of), Some(Pane::MAP)]
                .into_iter()
                .flatten()
                .collect(),
            first: special.filter(|own| own.is_main()).map(pane_of),
        }
    }

    fn ui(&mut self, pane: Pane, ui: &mut Ui, editor: &Editor) {
        match pane {
            CONTENTS => contents::contents(ui, editor),
            TABLE => self.table.ui(ui, editor),
            Pane::ODDS => odds_column(ui, |ui| {
                self.balance.ui(ui, editor);
                let manner = "Each picks evenly among the choices on offer. They find dead ends, and seldom win.";
                self.random.ui(ui, editor, manner);
            }),
            _ => self.special.iter_mut().for_each(|own| own.ui(ui, editor)),
        }
    }

    fn form(&mut self, ui: &mut Ui, editor: &Editor, pane: &mut FormPane) {
        pane.header(ui, editor, |_| {});
        self.preview.ui(ui, editor);
        let as_text = pane.as_text;
        pane.body(ui, editor, (&(), &mut self.refusal), |own, ui| form::page(own, ui, as_text));
    }

    fn take_keyboard(&mut self, pane: Pane, ctx: &Context) -> bool {
        match (pane, &mut self.special) {
            (Pane::LIST, _) => contents::take_keyboard(ctx),
            (TABLE, _) => self.table.take_keyboard(),
            (_, Some(own)) if pane == pane_of(&**own) => own.take_keyboard(),
            _ => return false,
        }
        true
    }

    fn status(&self, editor: &Editor) -> [String; 2] {
        [editor.workspace.kind().title.into(), "How hard is it?".into()]
    }

    fn keep_up(&mut self, _: &Context, _: &mut Editor, _: &Preferences) {
        self.random.keep_up();
    }

    fn run(&mut self, command: AnyCommand, editor: &mut Editor, _: &mut Map, _: &Context) {
        match (RecordCommand::of(command), self.special.as_deref()) {
            (Some(RecordCommand::ShowTable), _) => editor.ask(Request::Focus(TABLE)),
            (Some(command), _) => self.table.run(command, editor),
            (None, Some(own)) if own.is_shown_by(command) => {
                editor.ask(Request::Focus(pane_of(own)))
            }
            (None, _) => {}
        }
    }

    fn land(&mut self, editor: &Editor, landing: &Landing) -> Option<Pane> {
        let special = self.special.as_deref_mut()?;
        special.land(editor, landing).then(|| pane_of(special))
    }
}
