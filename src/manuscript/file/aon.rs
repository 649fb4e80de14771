//! Project Aon's XML.

use std::sync::LazyLock;

use html_escape::decode_html_entities;
use regex::{Captures, Regex};
use roxmltree::Node;

use super::flow::Flow;
use super::xml::{self, all, attribute, child, tag};
use crate::gamebook::model::scene_name_for;
use crate::manuscript::typescript::Inset;
use crate::manuscript::{Ending, ImportError, Typescript};
use crate::text::{Lettering, squeeze};

/// Blank charts, and lists that are about the edition and not the book.
const SKIPPED: [&str; 5] = ["action", "random", "errata", "illstrat", "license"];
/// The characters whose names are not those of HTML.
const CHARACTERS: [(&str, &str); 13] = [
    ("apos", "’"),
    ("endash", "–"),
    ("emdash", "—"),
    ("ellips", "…"),
    ("lellips", "…"),
    ("minus", "-"),
    ("thinspace", " "),
    ("ampersand", "&"),
    ("percent", "%"),
    ("blankline", "______"),
    ("lsquot", "‘"),
    ("rsquot", "’"),
    ("nbsp", " "),
];

/// A character as an element or an entity. Other entities are in files that the book does not hold.
static CHARACTER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"<ch\.(\w+)\s*/>|&([A-Za-z][\w.-]*);").expect("the pattern is sound")
});

fn character(found: &Captures) -> String {
    let (_, [name]) = found.extract();
    let (own, entity) = (CHARACTERS.iter().find(|(own, _)| *own == name), format!("&{name};"));
    let usual =
        Some(decode_html_entities(&entity)).filter(|own| *own != entity).unwrap_or_default();
    html_escape::encode_quoted_attribute(own.map_or(&*usual, |(_, sign)| sign)).into_owned()
}

pub(super) fn read(
    text: &str,
    beside: impl Fn(&str) -> Option<Vec<u8>>,
) -> Result<Typescript, ImportError> {
    let text = CHARACTER
        .replace_all(&text[text.find("<gamebook").ok_or(ImportError::Damaged)?..], character);
    let document = xml::parse(&text)?;
    let book = document.root_element();
    let figures = match attribute(book, "lang").is_some_and(|own| own.starts_with("es")) {
        true => ["DESTREZA EN EL COMBATE", "RESISTENCIA"],
        false => ["COMBAT SKILL", "ENDURANCE"],
    };
    let mut reader =
        Reader { flow: Flow::default(), beside: &beside, figures, is_past_sections: false };
    let mut authors = all(book, "creator").filter(|own| attribute(*own, "class") == Some("author"));
    reader.flow.typescript.title = title(book);
    reader.flow.typescript.author = authors.next().map(xml::words).unwrap_or_default();
    reader.inside(book, Lettering::empty());
    // In their sections, the editors' notes would be read as rules.
    for note in all(book, "footnote") {
        let section = note.ancestors().find(|own| tag(*own) == "section").and_then(title);
        reader.back_heading(&section.unwrap_or_default());
        reader.inside(note, Lettering::empty());
    }
    reader.flow.finish()
}

fn title(section: Node) -> Option<String> {
    Some(squeeze(&xml::words(child(child(section, "meta")?, "title")?)))
        .filter(|own| !own.is_empty())
}

struct Reader<'a> {
    flow: Flow,
    beside: &'a dyn Fn(&str) -> Option<Vec<u8>>,
    /// The names of a foe's skill and life.
    figures: [&'static str; 2],
    is_past_sections: bool,
}

impl Reader<'_> {
    fn back_heading(&mut self, title: &str) {
        self.flow.words(title, Lettering::HEADING);
        if !title.is_empty() && !std::mem::replace(&mut self.is_past_sections, true) {
            self.flow.inset(Inset::Back);
        }
        self.flow.part();
    }

    fn section(&mut self, node: Node) {
        let [id, class] = ["id", "class"].map(|name| attribute(node, name).unwrap_or_default());
        let title = title(node).unwrap_or_default();
        self.flow.part();
        match class {
            _ if SKIPPED.contains(&id) => return,
            "numbered" if all(node, "section").nth(1).is_none() => {
                self.flow.anchor(id);
                self.flow.heading(&scene_name_for(&title));
            }
            "numbered" | "" => {}
            _ if class.starts_with("backmatter") || class.starts_with("glossary") => {
                self.back_heading(&title)
            }
            _ => self.flow.words(&title, Lettering::HEADING),
        }
        self.flow.part();
        self.inside(node, Lettering::empty());
    }

    fn inside(&mut self, parent: Node, lettering: Lettering) {
        for node in parent.children() {
            match tag(node) {
                _ if node.is_text() => {
                    self.flow.loose_words(node.text().unwrap_or_default(), lettering)
                }
                "meta" | "footnotes" | "tfoot" => {}
                "section" => self.section(node),
                "em" | "cite" | "foreign" | "onomatopoeia" | "thought" | "spell" => {
                    self.inside(node, lettering | Lettering::ITALIC)
                }
                "strong" => self.inside(node, lettering | Lettering::BOLD),
                "typ" => self.flow.loose_words(&xml::words(node).to_uppercase(), lettering),
                "quote" => {
                    self.flow.words("‘", lettering);
                    self.inside(node, lettering);
                    self.flow.words("’", lettering);
                }
                "link-text" | "a" => {
                    let start = self.flow.start_link();
                    self.inside(node, lettering);
                    let choice = node
                        .ancestors()
                        .find(|own| tag(*own) == "choice")
                        .filter(|_| tag(node) != "a");
                    choice
                        .and_then(|own| attribute(own, "idref"))
                        .into_iter()
                        .for_each(|id| self.flow.end_link(start, id));
                }
                "enemy" => self.flow.plain(&format!("{}:", squeeze(&xml::words(node)))),
                "enemy-attribute" => {
                    let name =
                        self.figures[usize::from(attribute(node, "class") != Some("combatskill"))];
                    self.flow.plain(&format!(" {name} {}", xml::words(node).trim()));
                }
                "illustration" => self.illustration(node),
                "tr" => {
                    let start = self.flow.start_row();
                    self.inside(node, lettering);
                    self.flow.end_row(start, node.children().filter(Node::is_element).count());
                }
                "br" => self.flow.plain("\n"),
                "p" | "choice" | "combat" | "li" | "deadend" | "puzzle" | "signpost" | "dt"
                | "dd" | "td" | "th" | "caption" | "line" => {
                    self.flow.part();
                    self.inside(node, lettering);
                    self.flow.part();
                    if tag(node) == "deadend" {
                        self.flow.inset(Inset::Ending(Ending::Death));
                    }
                }
                _ => self.inside(node, lettering),
            }
        }
    }

    /// The pictures are published apart from the text, so a missing one is no cause for a note.
    fn illustration(&mut self, node: Node) {
        let instance = |class| node.children().find(|own| attribute(*own, "class") == Some(class));
        let address = instance("html").and_then(|own| attribute(own, "src"));
        if let Some((address, bytes)) = address.and_then(|own| Some((own, (self.beside)(own)?))) {
            self.flow.picture(address, || Some(bytes));
        }
        // A table is given as text too.
        instance("text")
            .filter(|own| all(*own, "table").next().is_some())
            .into_iter()
            .for_each(|own| self.inside(own, Lettering::empty()));
    }
}
