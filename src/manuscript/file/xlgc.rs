//! Libro Game Creator's files.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use roxmltree::Node;
use rustc_hash::FxHashSet;

use super::html::Html;
use super::xml::{self, all, attribute};
use crate::gamebook::model::scene_name_for;
use crate::manuscript::typescript::Inset;
use crate::manuscript::{Ending, ImportError, Typescript};
use crate::text::{Lettering, squeeze};

static LINK: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{link\s+([^:{}]+):([^{}]*)\}").expect("the pattern is sound"));

fn field(entity: Node, name: &str) -> String {
    entity
        .children()
        .find(|own| attribute(*own, "name") == Some(name))
        .map(xml::words)
        .unwrap_or_default()
}

fn name(entity: Node) -> String {
    scene_name_for(attribute(entity, "name").unwrap_or_default())
}

pub(super) fn read(
    text: &str,
    beside: impl Fn(&str) -> Option<Vec<u8>>,
) -> Result<Typescript, ImportError> {
    let document = xml::parse(text)?;
    let (mut html, entities) = (Html::default(), || all(document.root(), "entity"));
    if let Some(game) = entities().find(|own| name(*own) == "game") {
        html.flow.typescript.title =
            Some(squeeze(&field(game, "title"))).filter(|own| !own.is_empty());
        html.flow.typescript.author = squeeze(&field(game, "author"));
    }
    let is_section = |own: &Node| {
        matches!(attribute(*own, "type"), Some("chapter" | "section")) && name(*own) != "game"
    };
    let mut sections: Vec<_> = entities().filter(is_section).map(|own| (name(own), own)).collect();
    let linked: FxHashSet<_> =
        LINK.captures_iter(text).map(|link| scene_name_for(&link[1])).collect();
    // A named section that nothing leads to is an introduction, or the rules.
    let is_front = |name: &String| name.parse::<u32>().is_err() && !linked.contains(name);
    sections.sort_by_key(|(name, _)| (!is_front(name), name.parse().unwrap_or(u32::MAX)));
    if sections.iter().all(|(name, _)| is_front(name)) {
        return Err(ImportError::NoSections);
    }
    let known: FxHashSet<_> = sections.iter().map(|(name, _)| name).collect();
    let link = |found: &Captures| {
        let to = scene_name_for(&found[1]);
        match found[2].replace("@T", &to) {
            // A link to a missing section must still show as one.
            words if !known.contains(&to) && !words.ends_with(&to) => format!("{words} → {to}"),
            words => format!("<a href=\"#{to}\">{words}</a>"),
        }
    };
    for (name, entity) in &sections {
        if !is_front(name) {
            html.flow.anchor(&format!("#{name}"));
            html.flow.heading(name);
        }
        html.flow.words(&squeeze(&field(*entity, "chapter_title")), Lettering::HEADING);
        html.flow.part();
        html.add("", &LINK.replace_all(&field(*entity, "description"), link), &beside);
        let flags = [("flag_death", Ending::Death), ("flag_final", Ending::Victory)];
        if let Some((_, ending)) =
            flags.into_iter().find(|(flag, _)| field(*entity, flag).trim() == "true")
        {
            html.flow.inset(Inset::Ending(ending));
        }
    }
    html.flow.finish()
}
