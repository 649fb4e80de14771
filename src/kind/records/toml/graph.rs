//! The map of what refers to what.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Database;
use crate::graph::Digraph;
use crate::kind::outline::{Badge, Card, Outline};
use crate::kind::records::value::Value;
use crate::text::{fold, natural_order, squeeze};

#[derive(Default)]
pub(super) struct Graph {
    pub outline: Arc<Outline>,
    /// The table and the record of each node that exists.
    records: Vec<(usize, usize)>,
    labels: FxHashMap<(usize, usize), String>,
}

impl Database {
    /// Gives each record a node that goes by its title, and by its sort too if that is taken.
    fn name_nodes(&mut self) -> Vec<(String, (usize, usize))> {
        let (mut taken, mut nodes) = (FxHashSet::default(), Vec::new());
        for (place, table) in self.tables.iter_mut().enumerate() {
            for (index, record) in table.records.iter_mut().enumerate() {
                let (title, noun) = (squeeze(&record.title), table.noun);
                let plain = [title.clone(), format!("{title} ({noun})")];
                let numbered = (index + 1..).map(|n| format!("{title} ({noun} {n})"));
                record.node = (plain.into_iter().chain(numbered))
                    .map(|name| name.trim().to_owned())
                    .find(|name| !name.is_empty() && taken.insert(fold(name).into_owned()));
                nodes.extend(record.node.clone().map(|name| (name, (place, index))));
            }
        }
        nodes.sort_by(|a, b| natural_order(&a.0, &b.0));
        nodes
    }

    pub(super) fn draw_graph(&mut self) {
        let (names, records): (Vec<_>, Vec<_>) = self.name_nodes().into_iter().unzip();
        let nodes: FxHashMap<_, _> = records.iter().copied().zip(0..).collect();
        let mut outline = Outline::new(names);
        outline.start = nodes.get(&(0, 0)).copied();
        let mut links = Vec::new();
        for (place, (schema, table)) in self.schema.tables.iter().zip(&self.tables).enumerate() {
            let node = |record| nodes.get(&(place, record)).copied();
            if place > 0 && (schema.is_rooted || schema.is_single()) {
                let mut records: Vec<_> = (0..table.records.len()).collect();
                records.sort_by_key(|&r| table.records[r].values.first().map(Value::number));
                let mut from = outline.start;
                for to in records.into_iter().map(node) {
                    links.extend(from.zip(to).map(|ends| (ends, String::new())));
                    // Numbered records, such as levels, lead one to the next.
                    from = if schema.is_named() { from } else { to };
                }
            }
            for mention in self.mentions.get(place).into_iter().flatten() {
                let name = squeeze(&mention.name);
                let to = match self.locate(mention.target, &name) {
                    Some(found) => nodes.get(&found).copied(),
                    None if name.is_empty() => None,
                    None if outline.find_existing(&name).is_some() => {
                        Some(outline.find_or_add(&format!("{name} (in {})", mention.target)))
                    }
                    None => Some(outline.find_or_add(&name)),
                };
                let ends = node(mention.record).zip(to);
                links.extend(ends.map(|ends| (ends, mention.label.clone())));
            }
        }
        outline.graph = Digraph::new(outline.names().len(), links.iter().map(|link| link.0));
        let mut labels = FxHashMap::<_, String>::default();
        for (ends, label) in links {
            let known = labels.entry(ends).or_default();
            if known.is_empty() {
                *known = label;
            } else if *known != label {
                *known = format!("{known}, {label}");
            }
        }
        self.graph = Graph { outline: Arc::new(outline), records, labels };
    }

    pub(super) fn card(&self, node: usize) -> Option<Card> {
        let &(table, record) = self.graph.records.get(node)?;
        let schema = self.schema.tables.get(table)?;
        let start = (table == 0).then_some(Badge::Start);
        Some(Card {
            title: String::new(),
            summary: (schema.summary)(self.entry(schema.name, record)?),
            badges: schema.badges.iter().copied().chain(start).collect(),
        })
    }

    pub(super) fn link_label(&self, from: usize, to: usize) -> Option<String> {
        self.graph.labels.get(&(from, to)).cloned()
    }
}
