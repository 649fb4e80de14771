//! The map: each level leads to the next and to its monsters, and each monster to what it carries.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::format::{Dungeon, Gear, RecordLines};
use crate::graph::Digraph;
use crate::kind::Outline;
use crate::text::fold;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Node {
    Level(usize),
    Monster(usize),
    Item(Gear, usize),
}

/// The levels come first, then the monsters, then the items. An item that nobody carries has no
/// node, so the length of the lists costs the map nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Graph {
    pub outline: Arc<Outline>,
    pub nodes: Vec<Node>,
    levels: usize,
}

pub(crate) fn level_name(level: usize) -> String {
    format!("Level {}", level + 1)
}

/// Makes names differ by numbering the repeats.
#[derive(Default)]
struct Namer {
    names: Vec<String>,
    uses: FxHashMap<String, usize>,
}

impl Namer {
    fn add(&mut self, name: &str) {
        let uses = self.uses.entry(fold(name).into_owned()).or_default();
        *uses += 1;
        match *uses {
            1 => self.names.push(name.into()),
            repeat => self.add(&format!("{name} ({repeat})")),
        }
    }
}

impl Graph {
    pub(crate) fn new(dungeon: &Dungeon, lists: &[Arc<[RecordLines]>]) -> Self {
        let (levels, monsters) = (dungeon.levels, &dungeon.monsters);
        let carried = monsters.iter().flat_map(|monster| monster.carried());
        let mut items: BTreeMap<_, _> = carried.map(|item| (item, 0)).collect();
        let mut nodes: Vec<_> = (0..levels).map(Node::Level).collect();
        nodes.extend((0..monsters.len()).map(Node::Monster));
        let mut namer = Namer::default();
        (0..levels).for_each(|level| namer.add(&level_name(level)));
        monsters.iter().for_each(|monster| namer.add(&monster.name.text));
        let name = |gear: Gear, number: usize| lists[gear as usize].get(number);
        for (&(gear, number), node) in &mut items {
            if let Some(name) = name(gear, number) {
                *node = nodes.len();
                nodes.push(Node::Item(gear, number));
                namer.add(&name.text);
            }
        }
        let mut outline = Outline::new(namer.names);
        for (&(gear, number), node) in &mut items {
            if name(gear, number).is_none() {
                *node = outline.find_or_add(&format!("Unknown {} {number}", gear.list().noun));
            }
        }
        let mut edges = Vec::new();
        for (index, monster) in monsters.iter().enumerate() {
            edges.push((monster.level, levels + index));
            edges.extend(monster.carried().map(|item| (levels + index, items[&item])));
        }
        edges.extend((1..levels).map(|level| (level - 1, level)));
        outline.graph = Digraph::new(outline.names().len(), edges);
        outline.start = Some(0);
        let outline = Arc::new(outline);
        Self { outline, nodes, levels }
    }

    pub(crate) fn monster_name(&self, monster: usize) -> &str {
        self.outline.name(self.levels + monster)
    }

    /// The level that a node is on, or on which its item is first carried.
    pub(crate) fn level_of(&self, node: usize) -> Option<usize> {
        match self.nodes.get(node)? {
            Node::Level(level) => Some(*level),
            _ => self.level_of(*self.outline.graph.predecessors(node).iter().min()?),
        }
    }
}
