//! The text of a Word document, as it would print with its changes accepted. Its headers and
//! footers are parts of their own, and stay behind.

mod lettering;
mod numbering;

use roxmltree::Node;
use rustc_hash::FxHashMap;

use super::flow::{Flow, HIDDEN, field_anchor};
use super::package::{Package, resolved};
use super::xml::{self, attribute, child, tag};
use crate::manuscript::{ImportError, Typescript};
use crate::text::Lettering;
use lettering::NamedStyles;
use numbering::Numbering;

/// In bytes. A longer paragraph is prose, whatever its style is called.
const LONGEST_HEADING: usize = 120;

pub(super) fn read(mut package: Package) -> Result<Typescript, ImportError> {
    let main =
        ["document", "document2"].into_iter().find(|own| package.has(&format!("word/{own}.xml")));
    let main =
        main.ok_or(ImportError::Unsupported("an archive, a spreadsheet or a presentation"))?;
    let relations = package.text(&format!("word/_rels/{main}.xml.rels"))?;
    let mut part = |name| package.text(&format!("word/{name}.xml"));
    let [body, lists, styles] = [part(main)?, part("numbering")?, part("styles")?];
    let notes = [part("footnotes")?, part("endnotes")?];
    let (body, styles) = (xml::parse(&body)?, xml::parse(&styles).ok());
    let (relations, notes) =
        (xml::parse(&relations).ok(), notes.each_ref().map(|own| xml::parse(own).ok()));
    let relations = relations.iter().flat_map(|own| own.root_element().children());
    let notes = notes.iter().flatten().flat_map(|own| own.root_element().children());
    let mut reader = Reader {
        styles: NamedStyles::read(styles.as_ref()),
        numbering: Numbering::read(xml::parse(&lists).ok(), styles),
        addresses: relations
            .filter_map(|own| attribute(own, "Id").zip(attribute(own, "Target")))
            .collect(),
        notes: notes.filter_map(|own| Some(((tag(own), attribute(own, "id")?), own))).collect(),
        package,
        flow: Flow::default(),
        fields: Vec::new(),
        counted: 0,
    };
    reader.blocks_in(body.root(), true);
    reader.package.check()?;
    reader.flow.finish()
}

/// The value of a setting such as `<w:start w:val="1"/>`.
fn setting<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    attribute(child(node, name)?, "val")
}

fn is_on(properties: Option<Node>, name: &str) -> bool {
    let switch = properties.and_then(|properties| child(properties, name));
    switch.is_some_and(|switch| !matches!(attribute(switch, "val"), Some("0" | "false" | "off")))
}

fn is_deleted(properties: Option<Node>) -> bool {
    is_on(properties, "del") || is_on(properties, "moveFrom")
}

#[derive(Default)]
struct Field {
    instruction: String,
    /// Where its words start.
    start: usize,
}

struct Reader<'a, 'x> {
    package: Package<'a>,
    styles: NamedStyles,
    numbering: Numbering,
    /// Of pictures and links, by their ids.
    addresses: FxHashMap<&'a str, &'a str>,
    /// Those not yet read, by their kind and id.
    notes: FxHashMap<(&'a str, &'a str), Node<'a, 'x>>,
    flow: Flow,
    fields: Vec<Field>,
    /// How many fields have numbered themselves.
    counted: u32,
}

impl<'a, 'x> Reader<'a, 'x> {
    /// A note is not `in_body`, and has no notes of its own.
    fn blocks_in(&mut self, parent: Node<'a, 'x>, in_body: bool) {
        for node in parent.children() {
            match tag(node) {
                "p" => self.paragraph(node, in_body),
                "tr" if is_deleted(child(node, "trPr")) => {}
                "tr" => {
                    let start = self.flow.start_row();
                    self.blocks_in(node, in_body);
                    self.flow
                        .end_row(start, node.children().filter(|own| tag(*own) == "tc").count());
                }
                "bookmarkStart" => self.flow.anchor(attribute(node, "name").unwrap_or_default()),
                "del" | "moveFrom" => {}
                _ => self.blocks_in(node, in_body),
            }
        }
    }

    fn paragraph(&mut self, node: Node<'a, 'x>, in_body: bool) {
        let properties = child(node, "pPr");
        let [mark, frame] = ["rPr", "framePr"].map(|name| child(properties?, name));
        let mut lettering = self.styles.named(properties, "pStyle");
        if xml::words(node).len() > LONGEST_HEADING {
            lettering -= Lettering::HEADING;
        }
        let is_gone = is_deleted(mark) || is_on(mark, "vanish") || lettering.contains(HIDDEN);
        let is_drop_capital =
            frame.and_then(|own| attribute(own, "dropCap")).is_some_and(|own| own != "none");
        if is_on(properties, "pageBreakBefore") {
            self.flow.plain("\u{c}");
        }
        if !is_gone && let Some(label) = self.numbering.next_label(properties) {
            self.flow.label(&label);
        }
        let mut asides = Vec::new();
        self.words_in(node, lettering, &mut asides);
        if !is_gone && !is_drop_capital {
            self.flow.end_paragraph();
        }
        for aside in asides {
            match tag(aside).strip_suffix("Reference").zip(attribute(aside, "id")) {
                None => self.blocks_in(aside, in_body),
                Some(key) => self
                    .notes
                    .remove(&key)
                    .filter(|_| in_body)
                    .into_iter()
                    .for_each(|note| self.blocks_in(note, false)),
            }
        }
    }

    /// Text boxes and notes go into `asides`, to follow the paragraph.
    fn words_in(
        &mut self,
        parent: Node<'a, 'x>,
        paragraph: Lettering,
        asides: &mut Vec<Node<'a, 'x>>,
    ) {
        let lettering = self.styles.of_run(parent, paragraph);
        for node in parent.children().filter(|_| tag(parent) != "r" || !lettering.contains(HIDDEN))
        {
            let value = |name| attribute(node, name).unwrap_or_default();
            match tag(node) {
                "t" => self.flow.words(node.text().unwrap_or_default(), lettering),
                "tab" | "ptab" => self.flow.plain("\t"),
                "br" if value("type") == "page" => self.flow.plain("\u{c}"),
                "br" | "cr" => self.flow.plain("\n"),
                "noBreakHyphen" => self.flow.plain("-"),
                "sym" => {
                    let code = u32::from_str_radix(value("char"), 16)
                        .map(|code| if code < 0x100 { code + 0xF000 } else { code });
                    self.flow.plain(&String::from_iter(code.ok().and_then(char::from_u32)));
                }
                "bookmarkStart" => self.flow.anchor(value("name")),
                "blip" | "imagedata" => {
                    self.picture(attribute(node, "embed").unwrap_or(value("id")))
                }
                "txbxContent" | "footnoteReference" | "endnoteReference" => asides.push(node),
                "fldChar" if value("fldCharType") == "begin" => {
                    self.fields.push(Field { start: self.flow.start_link(), ..Field::default() })
                }
                "fldChar" if value("fldCharType") == "end" => {
                    self.fields.pop().into_iter().for_each(|field| self.end_field(&field))
                }
                "instrText" => self
                    .fields
                    .last_mut()
                    .into_iter()
                    .for_each(|field| field.instruction += node.text().unwrap_or_default()),
                "hyperlink" | "fldSimple" => {
                    let address = self
                        .addresses
                        .get(value("id"))
                        .map(|address| format!("HYPERLINK {address}"));
                    let anchor = attribute(node, "anchor").map(|anchor| format!("REF {anchor}"));
                    let field = Field {
                        instruction: address.or(anchor).unwrap_or(value("instr").into()),
                        start: self.flow.start_link(),
                    };
                    self.words_in(node, paragraph, asides);
                    self.end_field(&field);
                }
                // A fallback says again, for older programs, what its neighbour has said.
                "pPr" | "rPr" | "del" | "moveFrom" | "Fallback" => {}
                _ => self.words_in(node, paragraph, asides),
            }
        }
    }

    fn end_field(&mut self, Field { instruction, start }: &Field) {
        if let Some(anchor) = field_anchor(instruction) {
            self.flow.end_link(*start, anchor);
        } else if ["AUTONUM", "LISTNUM"].iter().any(|own| instruction.trim_start().starts_with(own))
        {
            self.counted += 1;
            if self.flow.start_link() == *start {
                self.flow.plain(&self.counted.to_string());
            }
        }
    }

    fn picture(&mut self, id: &str) {
        if let Some(address) = self.addresses.get(id) {
            self.flow.picture(address, || {
                self.package.bytes(&resolved("word/document.xml", address)).ok()?
            });
        }
    }
}
