//! The panes' places in the window, as the settings keep them.

use egui_dock::{Node, NodeIndex, Split, Tree};
use serde::{Deserialize, Serialize};

use crate::gui::editor::Pane;

/// How the window is divided, in a form that outlasts the docking library's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Arrangement {
    Tabs(Vec<String>),
    /// The first part's share, and the two parts.
    Across(f32, Box<[Self; 2]>),
    Down(f32, Box<[Self; 2]>),
}

/// No window has panes enough to be divided more often.
const DEEPEST: usize = 11;

impl Arrangement {
    /// The usual places of the panes, given the list's share of the width and the main tabs.
    pub(super) fn usual(list_share: f32, main: &[Pane]) -> Self {
        let tabs = |panes: &[Pane]| Self::Tabs(panes.iter().map(|pane| pane.id.into()).collect());
        let middle = Self::Down(0.72, Box::new([tabs(main), tabs(&[Pane::PROBLEMS, Pane::FIND])]));
        let right =
            Self::Across(0.55, Box::new([middle, tabs(&[Pane::FORM, Pane::PLAY, Pane::ODDS])]));
        Self::Across(list_share, Box::new([tabs(&[Pane::LIST]), right]))
    }

    pub(super) fn of(tree: &Tree<Pane>, node: NodeIndex) -> Self {
        let parts = || Box::new([node.left(), node.right()].map(|part| Self::of(tree, part)));
        match &tree[node] {
            Node::Horizontal(split) => Self::Across(split.fraction, parts()),
            Node::Vertical(split) => Self::Down(split.fraction, parts()),
            leaf => Self::Tabs(leaf.iter_tabs().map(|pane| pane.id.into()).collect()),
        }
    }

    /// Fills a leaf, taking each pane from `unplaced`. Fails on a part with no pane.
    pub(super) fn build(
        &self,
        tree: &mut Tree<Pane>,
        node: NodeIndex,
        unplaced: &mut Vec<Pane>,
    ) -> Option<()> {
        let (split, share, parts) = match self {
            Self::Across(share, parts) => (Split::Right, share, parts),
            Self::Down(share, parts) => (Split::Below, share, parts),
            Self::Tabs(names) => {
                let mut take = |name: &String| {
                    Some(unplaced.remove(unplaced.iter().position(|pane| pane.id == name)?))
                };
                let panes: Vec<_> = names.iter().filter_map(&mut take).collect();
                tree[node] = Node::leaf_with(Some(panes).filter(|panes| !panes.is_empty())?);
                return Some(());
            }
        };
        if node.level() > DEEPEST {
            return None;
        }
        let nodes = tree.split_tabs(node, split, share.clamp(0.05, 0.95), vec![Pane::MAP]);
        parts.iter().zip(nodes).try_for_each(|(part, node)| part.build(tree, node, unplaced))
    }
}
