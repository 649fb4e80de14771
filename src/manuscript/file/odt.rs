//! An OpenDocument text, as it would print with its changes accepted.

use roxmltree::Node;
use rustc_hash::FxHashMap;

use super::flow::{Flow, HIDDEN};
use super::package::{Package, unescaped};
use super::xml::{self, all, attribute, child, tag};
use crate::manuscript::{ImportError, Typescript};
use crate::text::Lettering;

pub(super) const CONTENT: &str = "content.xml";
/// How many styles may be based on one another.
const LONGEST_LINEAGE: usize = 12;
const WIDEST_SPACE: usize = 100;
/// Each property, with the value that switches it on.
const SWITCHES: [(&str, &str, Lettering); 4] = [
    ("font-style", "italic", Lettering::ITALIC),
    ("font-weight", "bold", Lettering::BOLD),
    ("font-variant", "small-caps", Lettering::SMALL_CAPITALS),
    ("display", "none", HIDDEN),
];

pub(super) fn read(mut package: Package) -> Result<Typescript, ImportError> {
    if package.text("META-INF/manifest.xml")?.contains("encryption-data") {
        return Err(ImportError::Locked);
    }
    let [content, styles] = [package.text(CONTENT)?, package.text("styles.xml")?];
    let (content, styles) = (xml::parse(&content)?, xml::parse(&styles).ok());
    let body = child(content.root_element(), "body").and_then(|own| child(own, "text"));
    let body =
        body.ok_or(ImportError::Unsupported("a spreadsheet, a drawing or a presentation"))?;
    let everything = || styles.iter().chain([&content]).flat_map(|own| own.descendants());
    let named = |kind| {
        everything()
            .filter(|own| tag(*own) == kind)
            .filter_map(|own| Some((attribute(own, "name")?, own)))
            .collect()
    };
    let mut reader = Reader {
        styles: named("style"),
        lists: named("list-style"),
        outline: everything().find(|own| tag(*own) == "outline-style"),
        package,
        flow: Flow::default(),
        counts: FxHashMap::default(),
        label: None,
    };
    reader.blocks_in(body, List::default());
    reader.package.check()?;
    reader.flow.finish()
}

#[derive(Clone, Copy, Default)]
struct List<'a> {
    style: &'a str,
    level: usize,
}

struct Reader<'a, 'x> {
    package: Package<'a>,
    styles: FxHashMap<&'a str, Node<'a, 'x>>,
    lists: FxHashMap<&'a str, Node<'a, 'x>>,
    /// How headings are numbered.
    outline: Option<Node<'a, 'x>>,
    flow: Flow,
    /// The last number of each list's style and level.
    counts: FxHashMap<(&'a str, usize), u32>,
    /// The number or bullet of the next paragraph.
    label: Option<String>,
}

impl<'a, 'x> Reader<'a, 'x> {
    fn lineage(&self, node: Node<'a, 'x>) -> Vec<Node<'a, 'x>> {
        let style = |node: Node<'a, 'x>, key| self.styles.get(attribute(node, key)?).copied();
        std::iter::successors(style(node, "style-name"), |own| style(*own, "parent-style-name"))
            .take(LONGEST_LINEAGE)
            .collect()
    }

    fn lettering(&self, node: Node<'a, 'x>, mut lettering: Lettering) -> Lettering {
        for properties in
            self.lineage(node).into_iter().rev().filter_map(|own| child(own, "text-properties"))
        {
            for (key, on, style) in SWITCHES {
                attribute(properties, key)
                    .into_iter()
                    .for_each(|value| lettering.set(style, value == on));
            }
        }
        if lettering.contains(Lettering::HEADING) { lettering - Lettering::BOLD } else { lettering }
    }

    /// Counts an item or a heading, and gives what stands before it.
    fn next_label(&mut self, style: Option<Node>, list: List<'a>, node: Node) -> Option<String> {
        let level = style?
            .children()
            .find(|own| attribute(*own, "level") == Some(&list.level.to_string()))?;
        if tag(level) == "list-level-style-bullet" {
            return Some("•".into());
        }
        attribute(level, "num-format").filter(|own| !own.is_empty())?;
        let start = |node| attribute(node, "start-value")?.parse::<u32>().ok();
        let next = self.counts.get(&(list.style, list.level)).map(|last| last.saturating_add(1));
        let number = start(node).or(next).or(start(level)).unwrap_or(1);
        self.counts.insert((list.style, list.level), number);
        self.counts.remove(&(list.style, list.level + 1));
        let [before, after] =
            ["num-prefix", "num-suffix"].map(|key| attribute(level, key).unwrap_or_default());
        Some(format!("{before}{number}{after}"))
    }

    fn blocks_in(&mut self, parent: Node<'a, 'x>, list: List<'a>) {
        for node in parent.children() {
            match tag(node) {
                "p" | "h" => self.paragraph(node, list),
                "list" => {
                    let own = List {
                        style: attribute(node, "style-name").unwrap_or(list.style),
                        level: list.level + 1,
                    };
                    let goes_on = attribute(node, "continue-numbering") == Some("true")
                        || attribute(node, "continue-list").is_some();
                    if !goes_on && list.level == 0 {
                        self.counts.remove(&(own.style, own.level));
                    }
                    self.blocks_in(node, own);
                }
                "list-item" => {
                    if node.first_element_child().is_some_and(|own| tag(own) != "list") {
                        self.label =
                            self.next_label(self.lists.get(list.style).copied(), list, node);
                    }
                    self.blocks_in(node, list);
                }
                "table-row" => {
                    let start = self.flow.start_row();
                    self.blocks_in(node, list);
                    self.flow.end_row(
                        start,
                        node.children().filter(|own| tag(*own) == "table-cell").count(),
                    );
                }
                "section" if attribute(node, "display") == Some("none") => {}
                "frame" => all(node, "image").take(1).for_each(|own| self.picture(own)),
                "tracked-changes" | "table-of-content" => {}
                _ => self.blocks_in(node, list),
            }
            if tag(node) == "frame" {
                child(node, "text-box").into_iter().for_each(|own| self.blocks_in(own, list));
            }
        }
    }

    fn paragraph(&mut self, node: Node<'a, 'x>, list: List<'a>) {
        let is_heading = tag(node) == "h";
        if is_heading && list.level == 0 {
            let level =
                attribute(node, "outline-level").and_then(|own| own.parse().ok()).unwrap_or(1);
            let is_unnumbered =
                self.lineage(node).iter().any(|own| attribute(*own, "list-style-name") == Some(""));
            self.label = self.next_label(
                self.outline.filter(|_| !is_unnumbered),
                List { style: "", level },
                node,
            );
        }
        let properties =
            self.lineage(node).into_iter().filter_map(|own| child(own, "paragraph-properties"));
        if properties.filter_map(|own| attribute(own, "break-before")).next() == Some("page") {
            self.flow.plain("\u{c}");
        }
        self.label.take().into_iter().for_each(|label| self.flow.label(&label));
        let (mut asides, own) =
            (Vec::new(), if is_heading { Lettering::HEADING } else { Lettering::empty() });
        self.words_in(node, self.lettering(node, own), &mut asides);
        self.flow.end_paragraph();
        asides.into_iter().for_each(|aside| self.blocks_in(aside, List::default()));
    }

    /// Text boxes and notes go into `asides`, to follow the paragraph.
    fn words_in(
        &mut self,
        parent: Node<'a, 'x>,
        lettering: Lettering,
        asides: &mut Vec<Node<'a, 'x>>,
    ) {
        for node in parent.children() {
            let value = |name| attribute(node, name).unwrap_or_default();
            match tag(node) {
                _ if node.is_text() => {
                    self.flow.loose_words(node.text().unwrap_or_default(), lettering)
                }
                "s" => self.flow.words(
                    &" ".repeat(value("c").parse().unwrap_or(1).min(WIDEST_SPACE)),
                    lettering,
                ),
                "tab" => self.flow.words("\t", lettering),
                "line-break" => self.flow.words("\n", lettering),
                "bookmark" | "bookmark-start" | "reference-mark" | "reference-mark-start" => {
                    self.flow.anchor(value("name"))
                }
                "a" | "bookmark-ref" | "reference-ref" => {
                    let start = self.flow.start_link();
                    self.words_in(node, lettering, asides);
                    if value("reference-format") != "page" {
                        self.flow.end_link(
                            start,
                            &unescaped(
                                value("href").strip_prefix('#').unwrap_or(value("ref-name")),
                            ),
                        );
                    }
                }
                "image" if node.prev_sibling_element().is_none() => self.picture(node),
                "sequence" if !node.has_children() => {
                    let count = self.counts.entry((value("name"), 0)).or_default();
                    *count += 1;
                    self.flow.words(&count.to_string(), lettering);
                }
                "text-box" | "note-body" => asides.push(node),
                "annotation" | "note-citation" | "number" | "title" | "desc" | "image" => {}
                _ => self.words_in(node, self.lettering(node, lettering), asides),
            }
        }
    }

    fn picture(&mut self, image: Node) {
        let address = attribute(image, "href").unwrap_or_default();
        self.flow.picture(address, || self.package.bytes(address).ok()?);
    }
}
