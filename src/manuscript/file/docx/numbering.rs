//! Word's automatic numbers, which stand nowhere in the text and must be counted.

use std::collections::HashMap;

use roxmltree::{Document, Node};

use super::setting;
use crate::manuscript::file::xml::{attribute, child};

const LEVELS: usize = 9;
/// How many styles are followed, each based on the next. They may go round in a circle.
const LONGEST_LINEAGE: usize = 10;

#[derive(Default)]
pub(crate) struct Numbering {
    lists: HashMap<String, List>,
    styles: HashMap<String, Membership>,
    /// By definition: lists that share one count on from each other.
    counters: HashMap<String, [Option<u32>; LEVELS]>,
}

struct List {
    definition: String,
    levels: [Level; LEVELS],
}

#[derive(Clone, Default)]
struct Level {
    start: u32,
    /// Whether the count starts afresh when this list is first used.
    restarts: bool,
    format: String,
    /// Such as "Section %1.".
    pattern: String,
}

/// What a paragraph or a style says of its list. What it leaves out comes from its style.
#[derive(Clone, Default)]
struct Membership {
    list: Option<String>,
    level: Option<usize>,
    style: Option<String>,
}

impl Membership {
    fn of(properties: Option<Node>, style: Option<&str>) -> Self {
        let numbers = properties.and_then(|properties| child(properties, "numPr"));
        let value = |name| setting(numbers?, name);
        Self {
            list: value("numId").map(str::to_owned),
            level: value("ilvl").and_then(|level| level.parse().ok()),
            style: style.map(str::to_owned),
        }
    }
}

fn named<'a, 'x>(parent: Node<'a, 'x>, name: &'static str) -> impl Iterator<Item = Node<'a, 'x>> {
    parent.children().filter(move |node| node.tag_name().name() == name)
}

impl Numbering {
    pub(crate) fn read(lists: Option<Document>, styles: Option<Document>) -> Self {
        let mut numbering = Self::default();
        if let Some(root) = lists.as_ref().map(Document::root_element) {
            let definitions: HashMap<_, _> = named(root, "abstractNum")
                .filter_map(|node| Some((attribute(node, "abstractNumId")?, node)))
                .collect();
            let list = |node| {
                Some((attribute(node, "numId")?.to_owned(), List::read(node, &definitions)?))
            };
            numbering.lists = named(root, "num").filter_map(list).collect();
        }
        if let Some(root) = styles.as_ref().map(Document::root_element) {
            let style = |node| {
                let membership = Membership::of(child(node, "pPr"), setting(node, "basedOn"));
                Some((attribute(node, "styleId")?.to_owned(), membership))
            };
            numbering.styles = named(root, "style").filter_map(style).collect();
        }
        numbering
    }

    /// Counts a paragraph, and gives the number or bullet that Word shows before it.
    pub(crate) fn next_label(&mut self, properties: Option<Node>) -> Option<String> {
        let own = Membership::of(properties, setting(properties?, "pStyle"));
        let lineage =
            std::iter::successors(Some(&own), |member| self.styles.get(member.style.as_ref()?));
        let mut lineage = lineage.take(LONGEST_LINEAGE);
        let depth = lineage.clone().find_map(|member| member.level).unwrap_or(0);
        let list = self.lists.get_mut(lineage.find_map(|member| member.list.as_ref())?)?;
        let counters = self.counters.entry(list.definition.clone()).or_default();
        let level = list.levels.get_mut(depth)?;
        let last = counters[depth].filter(|_| !level.restarts);
        level.restarts = false;
        counters[depth] = Some(last.map_or(level.start, |last| last.saturating_add(1)));
        counters[depth + 1..].fill(None);
        if level.format == "bullet" {
            return Some("•".to_owned());
        }
        let mut label = level.pattern.clone();
        for (index, (level, count)) in list.levels.iter().zip(counters).enumerate() {
            label = label
                .replace(&format!("%{}", index + 1), &level.spell(count.unwrap_or(level.start)));
        }
        (!label.is_empty()).then_some(label)
    }
}

impl List {
    fn read(node: Node, definitions: &HashMap<&str, Node>) -> Option<Self> {
        let own = *definitions.get(setting(node, "abstractNumId")?)?;
        // A list style's levels are in the definition that names the style as its own.
        let style = setting(own, "numStyleLink");
        let linked = style.and_then(|_| {
            definitions.values().find(|other| setting(**other, "styleLink") == style)
        });
        let shared = linked.copied().unwrap_or(own);
        let definition = attribute(shared, "abstractNumId")?;
        let levels = std::array::from_fn(|depth| {
            let is_ours = |node: &Node| attribute(*node, "ilvl") == Some(&depth.to_string());
            let change = named(node, "lvlOverride").find(is_ours);
            let level = change
                .and_then(|change| child(change, "lvl"))
                .or_else(|| named(shared, "lvl").find(is_ours));
            let value = |name| setting(level?, name);
            let restart = change.and_then(|change| setting(change, "startOverride"));
            Level {
                start: restart.or(value("start")).and_then(|start| start.parse().ok()).unwrap_or(1),
                restarts: restart.is_some(),
                format: value("numFmt").unwrap_or_default().to_owned(),
                pattern: value("lvlText").unwrap_or_default().chars().take(60).collect(),
            }
        });
        Some(Self { definition: definition.to_owned(), levels })
    }
}

impl Level {
    /// Roman numerals come out as digits, which is how a section must be named.
    fn spell(&self, count: u32) -> String {
        let letter = |first: char| {
            (first..).nth(count.saturating_sub(1) as usize % 26).unwrap_or(first).to_string()
        };
        match self.format.as_str() {
            "lowerLetter" => letter('a'),
            "upperLetter" => letter('A'),
            "none" => String::new(),
            _ => count.to_string(),
        }
    }
}
