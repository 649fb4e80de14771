//! The panes, and the dock that shows them.

use egui::{CornerRadius, Margin, Stroke, Ui, WidgetText};
use egui_dock::{DockArea, DockState, NodeIndex, TabViewer};

use crate::gui::editor::{Editor, Pane};
use crate::gui::find::Find;
use crate::gui::form::FormPane;
use crate::gui::map::Map;
use crate::gui::play::PlayPane;
use crate::gui::problems::{self, ProblemList};
use crate::gui::shell::arrangement::Arrangement;
use crate::gui::shell::workbench::{PaneLayout, Workbench};
use crate::gui::theme::{colours, space};

pub struct Dock {
    state: DockState<Pane>,
    usual: Arrangement,
}

impl Dock {
    /// The panes of a kind, as they were stored or else as usual.
    pub fn new(stored: Option<&Arrangement>, layout: PaneLayout) -> Self {
        let shared =
            [layout.list.0, Pane::FORM, Pane::PLAY, Pane::PROBLEMS, Pane::FIND, Pane::ODDS];
        let all = [&shared, &layout.main[..]].concat();
        let usual = Arrangement::usual(layout.list.1, &layout.main);
        let state = stored
            .into_iter()
            .chain([&usual])
            .find_map(|arrangement| Self::build(arrangement, &all, &layout.main));
        let state = state.unwrap_or_else(|| DockState::new(all));
        let mut dock = Self { state, usual };
        layout.first.into_iter().for_each(|pane| dock.bring_forward(pane));
        dock
    }

    /// Panes that the arrangement does not know join the map's tabs if they are main ones, and else the form's.
    fn build(arrangement: &Arrangement, panes: &[Pane], main: &[Pane]) -> Option<DockState<Pane>> {
        let (mut state, mut unplaced) = (DockState::new(vec![Pane::MAP]), panes.to_vec());
        arrangement.build(state.main_surface_mut(), NodeIndex::root(), &mut unplaced)?;
        for pane in unplaced {
            let host = if main.contains(&pane) { Pane::MAP } else { Pane::FORM };
            match state.find_main_surface_tab(&host).map(|(node, _)| node) {
                Some(node) => state.main_surface_mut()[node].append_tab(pane),
                None => state.push_to_first_leaf(pane),
            }
        }
        Some(state)
    }

    /// The arrangement, unless it is the usual one.
    pub(crate) fn rearranged(&self) -> Option<Arrangement> {
        Some(self.arrangement()).filter(|own| *own != self.usual)
    }

    pub fn arrangement(&self) -> Arrangement {
        Arrangement::of(self.state.main_surface(), NodeIndex::root())
    }

    pub(crate) fn bring_forward(&mut self, pane: Pane) {
        if let Some(path) = self.state.find_tab_from(|own| own.id == pane.id) {
            _ = self.state.set_active_tab(path);
        }
    }

    pub(crate) fn is_showing(&self, pane: Pane) -> bool {
        self.state.iter_leaves().any(|(_, leaf)| leaf.tabs.get(leaf.active.0) == Some(&pane))
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, panes: &mut Panes, editor: &Editor) {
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

pub struct Panes {
    pub map: Map,
    pub form: FormPane,
    pub play: PlayPane,
    pub problems: ProblemList,
    pub find: Find,
    pub(crate) bench: Box<dyn Workbench>,
}

struct Viewer<'a> {
    panes: &'a mut Panes,
    editor: &'a Editor,
}

impl TabViewer for Viewer<'_> {
    type Tab = Pane;

    fn id(&mut self, pane: &mut Pane) -> egui::Id {
        egui::Id::new(*pane)
    }

    fn title(&mut self, pane: &mut Pane) -> WidgetText {
        let Pane { title, icon, .. } = *pane;
        let waiting = match *pane {
            Pane::PROBLEMS => {
                let (errors, warnings, _) = problems::counts(self.editor);
                errors + warnings
            }
            _ => self.panes.bench.waiting(*pane, self.editor),
        };
        let number = if waiting > 0 { format!(" · {waiting}") } else { String::new() };
        format!("{icon}  {title}{number}").into()
    }

    fn on_tab_button(&mut self, pane: &mut Pane, response: &egui::Response) {
        response.widget_info(|| {
            egui::WidgetInfo::labeled(
                egui::WidgetType::Button,
                true,
                format!("{} pane", pane.title),
            )
        });
    }

    fn ui(&mut self, ui: &mut Ui, pane: &mut Pane) {
        let Self { panes, editor } = self;
        match *pane {
            Pane::MAP => panes.map.ui(ui, editor),
            Pane::FORM => panes.bench.form(ui, editor, &mut panes.form),
            Pane::PLAY => panes.play.ui(ui, editor),
            Pane::PROBLEMS => panes.problems.ui(ui, editor),
            Pane::FIND => panes.find.ui(ui, editor),
            own => panes.bench.ui(own, ui, editor),
        }
    }

    fn tab_style_override(
        &self,
        pane: &Pane,
        global: &egui_dock::TabStyle,
    ) -> Option<egui_dock::TabStyle> {
        let mut style = global.clone();
        style.tab_body.inner_margin = match *pane {
            Pane::MAP => Margin::ZERO,
            Pane::FORM | Pane::PLAY | Pane::ODDS => {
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
