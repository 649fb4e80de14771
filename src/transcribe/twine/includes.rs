//! Passages that are shown inside others.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Story;
use crate::manuscript::LARGEST_TEXT;

const DEEPEST: usize = 8;

/// An include in SugarCube, Harlowe or Chapbook, or else any macro with no arguments.
static INCLUDE: LazyLock<Regex> = LazyLock::new(|| {
    let name = r#"\s*(?:"([^"\n]*)"|'([^'\n]*)'|\[\[([^\]\n]*)\]\])\s*"#;
    Regex::new(&format!(r"<<(?:include|display){name}>>|\(display:{name}\)|\{{embed passage:{name}\}}|<<([\w-]+)\s*>>")).expect("the pattern is sound")
});
static WIDGET: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?s)<<widget\s+["']?([\w-]+)["']?\s*>>(.*?)<</widget>>"#)
        .expect("the pattern is sound")
});

pub(super) struct Includes<'a> {
    passages: FxHashMap<&'a str, &'a str>,
    widgets: FxHashMap<&'a str, &'a str>,
    /// The passages whose text has gone into another's.
    pub used: FxHashSet<&'a str>,
    /// In bytes. Past it, an include is left as code.
    room: usize,
}

impl<'a> Includes<'a> {
    pub(super) fn of(story: &'a Story) -> Self {
        let widgets = story
            .extras
            .iter()
            .flat_map(|(_, text)| WIDGET.captures_iter(text))
            .map(|own| own.extract().1);
        Self {
            passages: story
                .passages
                .iter()
                .rev()
                .map(|own| (&*own.name, own.text.trim()))
                .collect(),
            widgets: widgets.map(|[name, body]| (name, body.trim())).collect(),
            used: FxHashSet::default(),
            room: LARGEST_TEXT / 4,
        }
    }

    /// `within` names the passage, after those that it is being put into.
    pub(super) fn filled(&mut self, text: &str, within: &[&str]) -> String {
        let fill = |found: &Captures| {
            let (all, [name]) = found.extract();
            let is_widget = found.get(found.len() - 1).is_some();
            let known = if is_widget { &self.widgets } else { &self.passages }.get_key_value(name);
            match known.filter(|(_, text)| {
                text.len() < self.room && within.len() <= DEEPEST && !within.contains(&name)
            }) {
                Some((&name, &text)) => {
                    self.room -= text.len().max(1);
                    self.used.extend((!is_widget).then_some(name));
                    self.filled(text, &[within, &[name]].concat())
                }
                None => all.to_owned(),
            }
        };
        INCLUDE.replace_all(text, fill).into_owned()
    }
}
