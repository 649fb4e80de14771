//! Libro Game Creator's file.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::markup::{Markup, escape};
use crate::publish::document::{Chapter, Fate, Publication, Purpose};

static LINK: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"<a href="([^"]*)">(.*?)</a>"#).expect("the pattern is sound"));

/// `value` must be safe as HTML, and so cannot end the CDATA.
fn attribute(name: &str, value: &str) -> String {
    let kind = if name.starts_with("flag_") { "boolean" } else { "string" };
    format!("  <attribute name=\"{name}\" type=\"{kind}\"><![CDATA[{value}]]></attribute>\n")
}

/// For a value that is not HTML.
fn plain_attribute(name: &str, value: &str) -> String {
    format!("  <attribute name=\"{name}\" type=\"string\">{}</attribute>\n", escape(value))
}

fn entity(group: &str, name: &str, kind: &str, attributes: &[String]) -> String {
    format!(
        " <entity group=\"{group}\" name=\"{}\" type=\"{kind}\">\n{} </entity>\n",
        escape(name),
        attributes.concat()
    )
}

pub(crate) fn write(book: &Publication) -> String {
    let markup = Markup {
        book,
        address: Some(escape),
        pictures: book.pictures.iter().map(|own| escape(&own.file)).collect(),
    };
    let link = |found: &Captures| {
        let words = if found[1] == found[2] { "@T" } else { &found[2] };
        format!("{{link {}:{words}}}", &found[1])
    };
    let description = |chapter: &Chapter| {
        // An author's braces must not read as a link.
        let html = markup.blocks(&chapter.blocks).replace('{', "&#123;").replace('}', "&#125;");
        attribute("description", &LINK.replace_all(&html, link))
    };
    let game = entity(
        "setup",
        "game",
        "entity",
        &[plain_attribute("title", &book.title), plain_attribute("author", &book.author)],
    );
    let pages = book.pages().filter(|own| own.purpose != Purpose::Sheet).map(|page| {
        entity(
            "",
            &page.id,
            "section",
            &[description(&page.chapter), plain_attribute("chapter_title", &page.chapter.heading)],
        )
    });
    let sections = book.sections.iter().map(|section| {
        let flag =
            section.fate.map(|own| if own == Fate::Death { "flag_death" } else { "flag_final" });
        let flags = flag.into_iter().chain((section.heading == book.start).then_some("flag_fixed"));
        let attributes: Vec<_> = [description(section)]
            .into_iter()
            .chain(flags.map(|name| attribute(name, "true")))
            .collect();
        entity("", &section.heading, "chapter", &attributes)
    });
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<entities>\n{game}{}</entities>\n",
        pages.chain(sections).collect::<String>()
    )
}
