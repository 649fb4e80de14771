//! XML, read without regard to namespaces.

use roxmltree::{Document, Node, ParsingOptions};

use crate::manuscript::ImportError;

/// Real documents nest a few dozen elements deep. Far more would overflow the stack.
const DEEPEST: usize = 200;

pub(super) fn parse(xml: &str) -> Result<Document<'_>, ImportError> {
    // Entities could make a small file a vast one.
    if xml.contains("<!ENTITY") || is_too_deep(xml) {
        return Err(ImportError::Damaged);
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(xml, options).map_err(|_| ImportError::Damaged)
}

fn is_too_deep(xml: &str) -> bool {
    let mut depth = 0_usize;
    let markup = xml.split("<![CDATA[").enumerate().map(|(index, part)| match index {
        0 => part,
        _ => part.split_once("]]>").map_or("", |(_, rest)| rest),
    });
    markup.flat_map(|part| part.split('<').skip(1)).any(|rest| {
        let tag = rest.split('>').next().unwrap_or_default();
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.ends_with('/') && !tag.starts_with(['?', '!']) {
            depth += 1;
        }
        depth > DEEPEST
    })
}

pub(super) fn tag<'a>(node: Node<'a, '_>) -> &'a str {
    node.tag_name().name()
}

pub(super) fn child<'a, 'x>(node: Node<'a, 'x>, name: &str) -> Option<Node<'a, 'x>> {
    node.children().find(|child| tag(*child) == name)
}

pub(super) fn all<'a, 'x>(
    node: Node<'a, 'x>,
    name: &'static str,
) -> impl Iterator<Item = Node<'a, 'x>> {
    node.descendants().filter(move |own| tag(*own) == name)
}

pub(super) fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name() == name).map(|attribute| attribute.value())
}

/// All the text inside.
pub(super) fn words(node: Node) -> String {
    node.descendants().filter(Node::is_text).filter_map(|own| own.text()).collect()
}
