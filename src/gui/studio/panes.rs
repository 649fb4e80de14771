//! The panes, and the dock that shows them.

use egui::{CornerRadius, Margin, Stroke, Ui, WidgetText};
use egui_dock::{DockArea, DockState, NodeIndex, TabViewer};

use super::Arrangement;
use crate::gui::editor::Editor;
use crate::gui::find::Find;
use crate::gui::forms::Forms;
use crate::gui::map::Map;
use crate::gui::odds::Odds;
use crate::gui::own::OwnPane;
use crate::gui::play::PlayPane;
use crate::gui::problems::{self, ProblemList};
use crate::gui::records::{self, TablePane};
use crate::gui::scenes::SceneList;
use crate::gui::theme::{colours, space};
use crate::gui::transcribe::{ProgressGrid, ReviewQueue};
use crate::gui::widgets::icon;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pane {
    Scenes,
    Map,
    Form,
    Play,
    Problems,
    Find,
    Review,
    Progress,
    Odds,
    Table,
    /// The one that the module's kind adds.
    Own,
}

impl Pane {
    pub(super) const ALL: [Self; 11] = [
        Self::Scenes,
        Self::Map,
        Self::Form,
        Self::Play,
        Self::Problems,
        Self::Find,
        Self::Review,
        Self::Progress,
        Self::Odds,
        Self::Table,
        Self::Own,
    ];

    /// Its title, which is also what the settings call it, and its icon.
    pub(super) fn caption(self) -> (&'static str, &'static str) {
        match self {
            Self::Scenes => ("Scenes", icon::LIST_BULLETS),
            Self::Map => ("Map", icon::TREE_STRUCTURE),
            Self::Form => ("Write", icon::PENCIL_SIMPLE),
            Self::Play => ("Play", icon::PLAY),
            Self::Problems => ("Problems", icon::WARNING),
            Self::Review => ("Review", icon::CHECKS),
            Self::Progress => ("Progress", icon::SQUARES_FOUR),
            Self::Odds => ("Odds", icon::CHART_BAR),
            Self::Table => ("Table", icon::TABLE),
            Self::Own => ("Own", ""),
            Self::Find => ("Find", icon::MAGNIFYING_GLASS),
        }
    }
}

pub struct Dock {
    state: DockState<Pane>,
    usual: Arrangement,
}

impl Dock {
    /// The panes that a module has, as they were stored or else as usual.
    pub fn new(stored: Option<&Arrangement>, editor: &Editor, panes: &Panes) -> Self {
        let has = |pane: &Pane| match pane {
            Pane::Review | Pane::Progress => editor.is_book(),
            Pane::Table => !editor.is_book(),
            Pane::Own => panes.own.is_some(),
            _ => true,
        };
        let all: Vec<_> = Pane::ALL.into_iter().filter(has).collect();
        let usual = Arrangement::usual(&all);
        let state = stored
            .into_iter()
            .chain([&usual])
            .find_map(|arrangement| Self::build(arrangement, &all));
        let state = state.unwrap_or_else(|| DockState::new(all));
        let mut dock = Self { state, usual };
        if panes.own.as_ref().is_some_and(|own| own.is_main()) {
            dock.bring_forward(Pane::Own);
        }
        dock
    }

    /// Panes that the arrangement does not know join the form's tabs.
    fn build(arrangement: &Arrangement, panes: &[Pane]) -> Option<DockState<Pane>> {
        let (mut state, mut unplaced) = (DockState::new(vec![Pane::Map]), panes.to_vec());
        arrangement.build(state.main_surface_mut(), NodeIndex::root(), &mut unplaced)?;
        let home = state.find_main_surface_tab(&Pane::Form).map(|(node, _)| node);
        for pane in unplaced {
            match home {
                Some(node) => state.main_surface_mut()[node].append_tab(pane),
                None => state.push_to_first_leaf(pane),
            }
        }
        Some(state)
    }

    /// The arrangement, unless it is the usual one.
    pub fn rearranged(&self) -> Option<Arrangement> {
        Some(self.arrangement()).filter(|own| *own != self.usual)
    }

    pub fn arrangement(&self) -> Arrangement {
        Arrangement::of(self.state.main_surface(), NodeIndex::root())
    }

    pub fn bring_forward(&mut self, pane: Pane) {
        if let Some(path) = self.state.find_tab(&pane) {
            _ = self.state.set_active_tab(path);
        }
    }

    pub fn is_showing(&self, pane: Pane) -> bool {
        self.state.iter_leaves().any(|(_, leaf)| leaf.tabs.get(leaf.active.0) == Some(&pane))
    }

    pub fn show(&mut self, ui: &mut Ui, panes: &mut Panes, editor: &Editor) {
        DockArea::new(&mut self.state)
            .style(style(ui))
            .show_close_buttons(false)
            .show_leaf_close_all_buttons(false)
            .show_leaf_collapse_buttons(false)
            .tab_context_menus(false)
            .show_inside(ui, &mut Viewer { panes, editor });
    }
}

fn style(ui: &Ui) -> egui_dock::Style {
    let (colours, mut style) = (colours(ui), egui_dock::Style::from_egui(ui.style()));
    style.dock_area_padding = None;
    style.main_surface_border_stroke = Stroke::NONE;
    (style.separator.color_idle, style.separator.color_hovered) = (colours.border, colours.accent);
    (style.separator.color_dragged, style.separator.extra) = (colours.accent, 110.0);
    (style.tab_bar.bg_fill, style.tab_bar.hline_color) = (colours.chrome, colours.border);
    (style.tab_bar.height, style.tab_bar.corner_radius) = (28.0, CornerRadius::ZERO);
    style.overlay.selection_color = colours.accent.gamma_multiply(0.3);
    let tab = &mut style.tab;
    (tab.tab_body.stroke, tab.tab_body.bg_fill) = (Stroke::NONE, colours.pane);
    (tab.tab_body.corner_radius, tab.tab_body.inner_margin) =
        (CornerRadius::ZERO, Margin::same(space::SMALL as i8));
    let looks = [
        (&mut tab.active, colours.pane, colours.border, colours.text),
        (&mut tab.focused, colours.pane, colours.border, colours.text),
        (&mut tab.active_with_kb_focus, colours.pane, colours.accent, colours.text),
        (&mut tab.focused_with_kb_focus, colours.pane, colours.accent, colours.text),
        (&mut tab.inactive, colours.chrome, colours.chrome, colours.muted),
        (&mut tab.inactive_with_kb_focus, colours.chrome, colours.accent, colours.muted),
        (&mut tab.hovered, colours.hover, colours.border, colours.text),
    ];
    for (look, fill, outline, text) in looks {
        (look.bg_fill, look.outline_color, look.text_color) = (fill, outline, text);
        look.corner_radius = CornerRadius { nw: 6, ne: 6, sw: 0, se: 0 };
    }
    style
}

#[derive(Default)]
pub struct Panes {
    pub scenes: SceneList,
    pub map: Map,
    pub forms: Forms,
    pub play: PlayPane,
    pub problems: ProblemList,
    pub find: Find,
    pub review: ReviewQueue,
    pub progress: ProgressGrid,
    pub odds: Odds,
    pub table: TablePane,
    pub own: Option<Box<dyn OwnPane>>,
}

struct Viewer<'a> {
    panes: &'a mut Panes,
    editor: &'a Editor,
}

impl Viewer<'_> {
    fn caption(&self, pane: Pane) -> (&'static str, &'static str) {
        match (pane, &self.panes.own) {
            (Pane::Own, Some(own)) => own.caption(),
            (Pane::Scenes, _) if !self.editor.is_book() => ("Contents", pane.caption().1),
            _ => pane.caption(),
        }
    }
}

impl TabViewer for Viewer<'_> {
    type Tab = Pane;

    fn id(&mut self, pane: &mut Pane) -> egui::Id {
        egui::Id::new(*pane)
    }

    fn title(&mut self, pane: &mut Pane) -> WidgetText {
        let (title, icon) = self.caption(*pane);
        let waiting = match pane {
            Pane::Problems => {
                let (errors, warnings, _) = problems::counts(self.editor);
                errors + warnings
            }
            Pane::Review => self.editor.workspace.book().map_or(0, |book| book.review.notes.len()),
            _ => 0,
        };
        let number = if waiting > 0 { format!(" · {waiting}") } else { String::new() };
        format!("{icon}  {title}{number}").into()
    }

    fn on_tab_button(&mut self, pane: &mut Pane, response: &egui::Response) {
        response.widget_info(|| {
            egui::WidgetInfo::labeled(
                egui::WidgetType::Button,
                true,
                format!("{} pane", self.caption(*pane).0),
            )
        });
    }

    fn ui(&mut self, ui: &mut Ui, pane: &mut Pane) {
        match pane {
            Pane::Scenes if self.editor.is_book() => self.panes.scenes.ui(ui, self.editor),
            Pane::Scenes => records::contents(ui, self.editor),
            Pane::Table => self.panes.table.ui(ui, self.editor),
            Pane::Own => self.panes.own.iter_mut().for_each(|own| own.ui(ui, self.editor)),
            Pane::Map => self.panes.map.ui(ui, self.editor),
            Pane::Form => self.panes.forms.ui(ui, self.editor),
            Pane::Play => self.panes.play.ui(ui, self.editor),
            Pane::Problems => self.panes.problems.ui(ui, self.editor),
            Pane::Review => self.panes.review.ui(ui, self.editor),
            Pane::Progress => self.panes.progress.ui(ui, self.editor),
            Pane::Odds => self.panes.odds.ui(ui, self.editor),
            Pane::Find => self.panes.find.ui(ui, self.editor),
        }
    }

    fn tab_style_override(
        &self,
        pane: &Pane,
        global: &egui_dock::TabStyle,
    ) -> Option<egui_dock::TabStyle> {
        let mut style = global.clone();
        style.tab_body.inner_margin = match pane {
            Pane::Map => Margin::ZERO,
            Pane::Form | Pane::Play | Pane::Odds => {
                Margin { left: 14, right: 6, top: 8, bottom: 8 }
            }
            _ => return None,
        };
        Some(style)
    }

    fn allowed_in_windows(&self, _: &mut Pane) -> bool {
        false
    }

    fn scroll_bars(&self, _: &Pane) -> [bool; 2] {
        [false; 2]
    }
}
