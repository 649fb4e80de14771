//! Blocks as XHTML, for the web page and the EPUB.

use crate::publish::document::{Block, Publication, Style, Table, Text, Voice, showable};

pub(super) const STYLES: &str = include_str!("book.css");

/// Text that is safe in HTML and XML, both between tags and in a quoted attribute.
pub(crate) fn escape(text: &str) -> String {
    html_escape::encode_double_quoted_attribute(&showable(text)).into_owned()
}

pub(super) struct Markup<'a> {
    pub book: &'a Publication,
    /// The address of the section with this heading.
    pub address: fn(&str) -> String,
    /// The address of each picture.
    pub pictures: Vec<String>,
}

impl Markup<'_> {
    pub(crate) fn title_page(&self) -> String {
        let Publication { title, author, .. } = self.book;
        let mut page = format!(
            "<p class=\"genre\">{}</p>\n<h1>{}</h1>\n",
            escape(&self.book.labels.genre),
            escape(title)
        );
        if !author.is_empty() {
            page += &format!("<p class=\"author\">{}</p>\n", escape(author));
        }
        page
    }

    pub(crate) fn chapter(&self, heading: &str, blocks: &[Block]) -> String {
        let blocks: String = blocks.iter().map(|block| self.block(block)).collect();
        format!("<h2>{}</h2>\n{blocks}", escape(heading))
    }

    fn block(&self, block: &Block) -> String {
        match block {
            Block::Heading(heading) => format!("<h3>{}</h3>\n", escape(heading)),
            Block::Paragraph(voice, text) => {
                let class = match voice {
                    Voice::Prose => "",
                    Voice::Instruction => " class=\"instruction\"",
                    Voice::Choice => " class=\"choice\"",
                    Voice::Ending => " class=\"ending\"",
                };
                format!("<p{class}>{}</p>\n", self.text(text))
            }
            Block::Table(rows) => table(rows),
            Block::Picture(index) => format!(
                "<figure><img src=\"{}\" alt=\"{}\"/></figure>\n",
                self.pictures.get(*index).map_or("", |address| address),
                escape(&self.book.labels.illustration)
            ),
        }
    }

    fn text(&self, text: &Text) -> String {
        let runs = text.runs().iter().map(|run| {
            let words = escape(&run.words).replace('\n', "<br/>\n");
            match &run.style {
                Style::Plain => words,
                Style::Strong => format!("<strong>{words}</strong>"),
                Style::Link(to) => format!("<a href=\"{}\">{words}</a>", (self.address)(to)),
            }
        });
        runs.collect()
    }
}

fn table(table: &Table) -> String {
    let rows = table.all_rows().enumerate().map(|(row, cells)| {
        let cells = cells.iter().enumerate().map(|(column, cell)| {
            let tag = if table.is_label(row, column) { "th" } else { "td" };
            format!("<{tag}>{}</{tag}>", escape(cell))
        });
        format!("<tr>{}</tr>\n", cells.collect::<String>())
    });
    let class = if table.head.is_empty() { "foes" } else { "figures" };
    format!("<table class=\"{class}\">\n{}</table>\n", rows.collect::<String>())
}
