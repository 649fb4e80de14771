//! Italics, bold, small capitals and headings, whether they are set by hand or by a named style.

use roxmltree::{Document, Node};
use rustc_hash::FxHashMap;

use super::{is_on, setting};
use crate::manuscript::file::flow::HIDDEN;
use crate::manuscript::file::xml::{attribute, child};
use crate::text::Lettering;

/// How many styles may be based on one another.
const DEEPEST: usize = 12;
const SWITCHES: [(&str, Lettering); 4] = [
    ("vanish", HIDDEN),
    ("i", Lettering::ITALIC),
    ("b", Lettering::BOLD),
    ("smallCaps", Lettering::SMALL_CAPITALS),
];

/// By their ids.
pub(super) struct NamedStyles(FxHashMap<String, Lettering>);

fn switched(mut lettering: Lettering, properties: Option<Node>) -> Lettering {
    for (name, style) in SWITCHES
        .into_iter()
        .filter(|(name, _)| properties.is_some_and(|own| child(own, name).is_some()))
    {
        lettering.set(style, is_on(properties, name));
    }
    lettering
}

impl NamedStyles {
    pub(super) fn read(styles: Option<&Document>) -> Self {
        let all = styles.into_iter().flat_map(|own| own.root_element().children());
        let by_id: FxHashMap<_, _> =
            all.filter_map(|style| Some((attribute(style, "styleId")?, style))).collect();
        let resolve = |style: Node| {
            let bases = std::iter::successors(Some(style), |own| {
                by_id.get(setting(*own, "basedOn")?).copied()
            });
            let own = bases
                .take(DEEPEST)
                .collect::<Vec<_>>()
                .iter()
                .rfold(Lettering::empty(), |so_far, own| switched(so_far, child(*own, "rPr")));
            // Word gives its own styles their English names in every language.
            match setting(style, "name").unwrap_or_default().to_lowercase() {
                name if name.starts_with("heading") && !name.ends_with("char")
                    || name == "title" =>
                {
                    Lettering::HEADING
                }
                name if name.contains("verse") || name.contains("poem") => Lettering::VERSE,
                name if name.contains("hyperlink") => Lettering::empty(),
                _ => own,
            }
        };
        Self(by_id.iter().map(|(id, style)| ((*id).to_owned(), resolve(*style))).collect())
    }

    /// `kind` is the property that names a style.
    pub(super) fn named(&self, properties: Option<Node>, kind: &str) -> Lettering {
        properties.and_then(|own| self.0.get(setting(own, kind)?).copied()).unwrap_or_default()
    }

    /// The lettering of a run, in a paragraph that has this one.
    pub(super) fn of_run(&self, run: Node, paragraph: Lettering) -> Lettering {
        let properties = child(run, "rPr");
        let own = switched(
            paragraph ^ (self.named(properties, "rStyle") & (Lettering::OF_WORDS | HIDDEN)),
            properties,
        );
        if own.contains(Lettering::HEADING) { own - Lettering::BOLD } else { own }
    }
}
