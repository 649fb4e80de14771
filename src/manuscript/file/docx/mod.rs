//! The text of a Word document. Its headers and footers are parts of their own, and stay behind.

mod lettering;
mod numbering;

use std::io::{Cursor, Read};

use roxmltree::{Document, Node};
use zip::ZipArchive;
use zip::result::ZipError;

use crate::manuscript::error::{ImportError, Limit};
use crate::manuscript::styles;
use crate::text::Lettering;
use lettering::NamedStyles;
use numbering::Numbering;

/// Real documents nest a few dozen elements deep. Far more would overflow the stack.
const DEEPEST: usize = 200;

/// In bytes. A longer paragraph is prose, whatever its style is called.
const LONGEST_HEADING: usize = 120;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub(crate) fn text(bytes: &[u8]) -> Result<String, ImportError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| ImportError::Damaged)?;
    let body = match part(&mut archive, "word/document.xml")? {
        Some(body) => body,
        None => part(&mut archive, "word/document2.xml")?
            .ok_or(ImportError::Unsupported("an archive, e-book or OpenDocument file"))?,
    };
    let lists = part(&mut archive, "word/numbering.xml")?.unwrap_or_default();
    let styles = part(&mut archive, "word/styles.xml")?.unwrap_or_default();
    let body = Document::parse(&body).map_err(|_| ImportError::Damaged)?;
    let styles = Document::parse(&styles).ok();
    let mut reader = Reader {
        styles: NamedStyles::read(styles.as_ref()),
        numbering: Numbering::read(Document::parse(&lists).ok(), styles),
        blocks: Vec::new(),
    };
    reader.blocks_in(body.root());
    Ok(laid_out(&reader.blocks))
}

fn part(archive: &mut Archive, name: &str) -> Result<Option<String>, ImportError> {
    let file = match archive.by_name(name) {
        Ok(file) => file,
        Err(ZipError::FileNotFound) => return Ok(None),
        Err(ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED)) => {
            return Err(ImportError::Locked);
        }
        Err(_) => return Err(ImportError::Damaged),
    };
    let mut bytes = Vec::new();
    let most = Limit::DocxPart.mib() << 20;
    file.take(most as u64 + 1).read_to_end(&mut bytes).map_err(|_| ImportError::Damaged)?;
    if bytes.len() > most {
        return Err(ImportError::TooLarge(Limit::DocxPart));
    }
    let xml = String::from_utf8(bytes).map_err(|_| ImportError::Damaged)?;
    if is_too_deep(&xml) { Err(ImportError::Damaged) } else { Ok(Some(xml)) }
}

fn is_too_deep(xml: &str) -> bool {
    let mut depth = 0_usize;
    xml.split('<').skip(1).any(|rest| {
        let tag = rest.split('>').next().unwrap_or_default();
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.ends_with('/') && !tag.starts_with(['?', '!']) {
            depth += 1;
        }
        depth > DEEPEST
    })
}

fn child<'a, 'x>(node: Node<'a, 'x>, name: &str) -> Option<Node<'a, 'x>> {
    node.children().find(|child| child.tag_name().name() == name)
}

fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name() == name).map(|attribute| attribute.value())
}

/// The value of a setting such as `<w:start w:val="1"/>`.
fn setting<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    attribute(child(node, name)?, "val")
}

fn is_on(properties: Option<Node>, name: &str) -> bool {
    let switch = properties.and_then(|properties| child(properties, name));
    switch.is_some_and(|switch| !matches!(attribute(switch, "val"), Some("0" | "false" | "off")))
}

struct Block {
    text: String,
    /// An item of a list or a row of a table.
    is_row: bool,
}

struct Reader {
    styles: NamedStyles,
    numbering: Numbering,
    blocks: Vec<Block>,
}

impl Reader {
    fn blocks_in(&mut self, parent: Node) {
        for node in parent.children() {
            match node.tag_name().name() {
                "p" => self.paragraph(node),
                "tr" => self.row(node),
                "del" | "moveFrom" => {}
                _ => self.blocks_in(node),
            }
        }
    }

    fn paragraph(&mut self, node: Node) {
        let properties = child(node, "pPr");
        let label = self.numbering.next_label(properties);
        let (mut words, mut boxes) = (String::new(), Vec::new());
        let mut lettering = self.styles.named(properties, "pStyle");
        if node
            .descendants()
            .filter(Node::is_text)
            .filter_map(|own| own.text())
            .map(str::len)
            .sum::<usize>()
            > LONGEST_HEADING
        {
            lettering -= Lettering::HEADING;
        }
        words_in(node, (&self.styles, lettering), &mut words, &mut boxes);
        let is_row = label.is_some() && !words.trim().is_empty();
        let page = if is_on(properties, "pageBreakBefore") { "\u{c}" } else { "" };
        let label = label.map(|label| label + " ").unwrap_or_default();
        self.blocks.push(Block { text: format!("{page}{label}{words}"), is_row });
        for text_box in boxes {
            self.blocks_in(text_box);
        }
    }

    /// A row is one line, unless its cells hold whole passages, as in a table used for layout.
    fn row(&mut self, node: Node) {
        let start = self.blocks.len();
        self.blocks_in(node);
        let cells = node.children().filter(|cell| cell.tag_name().name() == "tc").count();
        let filled = self.blocks[start..].iter().filter(|block| !block.text.trim().is_empty());
        let filled: Vec<_> = filled.map(|block| block.text.trim()).collect();
        if filled.len() <= cells {
            let text = filled.join("\t");
            self.blocks.truncate(start);
            self.blocks.push(Block { text, is_row: true });
        }
    }
}

fn words_in<'a, 'x>(
    parent: Node<'a, 'x>,
    (named, lettering): (&NamedStyles, Lettering),
    words: &mut String,
    boxes: &mut Vec<Node<'a, 'x>>,
) {
    for node in parent.children() {
        match node.tag_name().name() {
            "t" => styles::push(
                words,
                node.text().unwrap_or_default(),
                named.of_run(parent, lettering),
            ),
            "tab" | "ptab" => words.push('\t'),
            "br" if attribute(node, "type") == Some("page") => words.push('\u{c}'),
            "br" | "cr" => words.push('\n'),
            "noBreakHyphen" => words.push('-'),
            "txbxContent" => boxes.push(node),
            // A fallback says again, for older programs, what its neighbour has said.
            "pPr" | "rPr" | "del" | "moveFrom" | "Fallback" => {}
            _ => words_in(node, (named, lettering), words, boxes),
        }
    }
}

/// Puts a blank line between paragraphs, unless the author is in the habit of typing them.
fn laid_out(blocks: &[Block]) -> String {
    let empty = blocks.iter().filter(|block| block.text.trim().is_empty()).count();
    let has_blank_lines = empty * 5 > blocks.len();
    let mut text = String::new();
    let mut follows_row = false;
    for block in blocks {
        if !(text.is_empty() || has_blank_lines || follows_row && block.is_row) {
            text.push('\n');
        }
        text.extend([&block.text, "\n"]);
        follows_row = block.is_row;
    }
    text
}
