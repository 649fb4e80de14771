//! Has `egui_graphs` draw a picture, and replays its shapes while the picture stays the same.
//!
//! That widget asks for another frame whenever it is shown, so an idle map must not show it.

use std::rc::Rc;
use std::sync::Arc;

use egui::{FontId, Galley, Pos2, Shape, Ui, UiBuilder, Vec2};
use egui_graphs::{
    DisplayEdge, DisplayNode, DrawContext, EdgeProps, Graph, GraphView, Layout, LayoutState, Node,
    NodeProps, SettingsInteraction, SettingsNavigation,
};
use petgraph::stable_graph::{DefaultIx, IndexType};
use petgraph::{Directed, EdgeType};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::strand::Strand;
use super::{Face, Picture};
use crate::gui::map::camera::Camera;
use crate::gui::theme::{Colours, colours};

#[derive(Default)]
pub(crate) struct Canvas {
    picture: Picture,
    camera: Camera,
    /// A new one is laid out when the theme, the scale or the font atlas changes, each of
    /// which spoils the shapes too.
    witness: Option<Arc<Galley>>,
    shapes: Vec<Shape>,
}

impl Canvas {
    pub(crate) fn show(&mut self, ui: &mut Ui, picture: &Picture, camera: Camera) {
        // Disabled, since the map takes its own input.
        let mut ui = ui.new_child(UiBuilder::new().max_rect(camera.pane).disabled());
        ui.set_opacity(1.0);
        let font = FontId::proportional(1.0);
        let witness = (ui.painter()).layout_no_wrap(" ".into(), font, colours(&ui).text);
        let is_same = (self.witness.as_ref()).is_some_and(|old| Arc::ptr_eq(old, &witness));
        if is_same && self.camera == camera && self.picture == *picture {
            ui.painter().extend(self.shapes.iter().cloned());
            return;
        }
        let layer = ui.layer_id();
        let first = ui.ctx().graphics_mut(|all| all.entry(layer).next_idx().0);
        let hands_off =
            SettingsInteraction::new().with_dragging_enabled(false).with_hover_enabled(false);
        let mut graph = subgraph(picture, colours(&ui));
        GraphView::<InPlace, InPlace>::new()
            .with_interactions(&hands_off)
            .with_navigations(&SettingsNavigation::new().with_fit_to_screen_enabled(false))
            .show(&mut ui, &mut graph);
        let shapes = ui.ctx().graphics_mut(|all| {
            let drawn = all.entry(layer).all_entries().skip(first);
            drawn.map(|clipped| clipped.shape.clone()).collect()
        });
        *self = Self { picture: picture.clone(), camera, witness: Some(witness), shapes };
    }
}

type Subgraph = Graph<CardNode, LinkEdge, Directed, DefaultIx, CardNode, LinkEdge>;

fn subgraph(picture: &Picture, colours: &'static Colours) -> Subgraph {
    let mut graph = Subgraph::new();
    let mut nodes = FxHashMap::default();
    for face in &picture.faces {
        let node = CardNode(Some((face.clone(), colours)));
        let index = graph.add_node_with_location(node, face.rect.center());
        nodes.insert(face.card, index);
    }
    for strand in &picture.strands {
        let [from, to] = [strand.edge.0, strand.edge.1]
            .map(|card| *(nodes.entry(card)).or_insert_with(|| graph.add_node(CardNode(None))));
        graph.add_edge_custom(from, to, LinkEdge(strand.clone()), |_| {});
    }
    graph
}

/// A card, or the end of a link that is out of view. It is its own payload.
#[derive(Clone)]
struct CardNode(Option<(Rc<Face>, &'static Colours)>);

impl From<NodeProps<Self>> for CardNode {
    fn from(props: NodeProps<Self>) -> Self {
        props.payload
    }
}

impl DisplayNode<Self, LinkEdge, Directed, DefaultIx> for CardNode {
    fn closest_boundary_point(&self, direction: Vec2) -> Pos2 {
        let border = |(face, _): &(Rc<Face>, _)| face.rect.intersects_ray_from_center(direction);
        self.0.as_ref().map(border).unwrap_or_default()
    }

    fn shapes(&mut self, context: &DrawContext) -> Vec<Shape> {
        let shapes = |(face, colours): &(Rc<Face>, &Colours)| face.shapes(context.painter, colours);
        self.0.as_ref().map(shapes).unwrap_or_default()
    }

    fn update(&mut self, props: &NodeProps<Self>) {
        self.clone_from(&props.payload);
    }

    fn is_inside(&self, at: Pos2) -> bool {
        (self.0.as_ref()).is_some_and(|(face, _)| face.rect.contains(at))
    }
}

#[derive(Clone)]
struct LinkEdge(Rc<Strand>);

type End = Node<CardNode, LinkEdge, Directed, DefaultIx, CardNode>;

impl From<EdgeProps<Self>> for LinkEdge {
    fn from(props: EdgeProps<Self>) -> Self {
        props.payload
    }
}

impl DisplayEdge<CardNode, Self, Directed, DefaultIx, CardNode> for LinkEdge {
    fn shapes(&mut self, _: &End, _: &End, _: &DrawContext) -> Vec<Shape> {
        self.0.shapes()
    }

    fn update(&mut self, props: &EdgeProps<Self>) {
        self.clone_from(&props.payload);
    }

    fn is_inside(&self, _: &End, _: &End, at: Pos2) -> bool {
        self.0.distance(at) <= self.0.stroke.width
    }
}

/// The layout that leaves each card where it is.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct InPlace;

impl LayoutState for InPlace {}

impl Layout<Self> for InPlace {
    fn from_state(state: Self) -> impl Layout<Self> {
        state
    }

    fn next<N, E, Ty, Ix, Dn, De>(&mut self, _: &mut Graph<N, E, Ty, Ix, Dn, De>, _: &Ui)
    where
        N: Clone,
        E: Clone,
        Ty: EdgeType,
        Ix: IndexType,
        Dn: DisplayNode<N, E, Ty, Ix>,
        De: DisplayEdge<N, E, Ty, Ix, Dn>,
    {
    }

    fn state(&self) -> Self {
        Self
    }
}
