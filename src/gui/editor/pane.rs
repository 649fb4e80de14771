//! The panes that the window can show.

use crate::gui::widgets::icon;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pane {
    /// What the stored arrangements call it, so it never changes.
    pub id: &'static str,
    pub title: &'static str,
    pub icon: &'static str,
}

impl Pane {
    pub(crate) const MAP: Self = Self::new("Map", icon::TREE_STRUCTURE);
    pub(crate) const FORM: Self = Self::new("Write", icon::PENCIL_SIMPLE);
    pub(crate) const PLAY: Self = Self::new("Play", icon::PLAY);
    pub(crate) const PROBLEMS: Self = Self::new("Problems", icon::WARNING);
    pub(crate) const FIND: Self = Self::new("Find", icon::MAGNIFYING_GLASS);
    /// Each kind fills this one and the next in its own way.
    pub(crate) const ODDS: Self = Self::new("Odds", icon::CHART_BAR);
    pub(crate) const LIST: Self = Self::new("Scenes", icon::LIST_BULLETS);

    pub(crate) const fn new(title: &'static str, icon: &'static str) -> Self {
        Self { id: title, title, icon }
    }
}
