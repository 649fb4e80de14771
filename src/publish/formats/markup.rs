//! Blocks as XHTML, for the web page and the EPUB.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::publish::document::{Block, Page, Publication, Style, Table, Text, Voice, showable};

use crate::text::Lettering;

pub(super) const STYLES: &str = include_str!("book.css");
/// The colours and the controls that every web page shares.
pub(super) const SCREEN_STYLES: &str =
    concat!(include_str!("book.css"), include_str!("screen.css"));

/// Text that is safe in HTML and XML, both between tags and in a quoted attribute.
pub(crate) fn escape(text: &str) -> String {
    html_escape::encode_double_quoted_attribute(&showable(text)).into_owned()
}

pub(super) struct Markup<'a> {
    pub book: &'a Publication,
    /// The address of the section with this heading, where the reader may turn to any.
    pub address: Option<fn(&str) -> String>,
    /// The address of each picture.
    pub pictures: Vec<String>,
}

impl<'a> Markup<'a> {
    /// For a page that holds its own pictures.
    pub(crate) fn self_contained(
        book: &'a Publication,
        address: Option<fn(&str) -> String>,
    ) -> Self {
        let pictures = book.pictures.iter().map(|picture| {
            format!("data:image/{};base64,{}", picture.ending(), STANDARD.encode(&picture.bytes))
        });
        Self { book, address, pictures: pictures.collect() }
    }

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

    pub(crate) fn blocks(&self, blocks: &[Block]) -> String {
        blocks.iter().map(|block| self.block(block)).collect()
    }

    pub(crate) fn chapter(&self, heading: &str, blocks: &[Block]) -> String {
        format!("<h2>{}</h2>\n{}", escape(heading), self.blocks(blocks))
    }

    pub(crate) fn page(&self, Page { purpose, chapter, .. }: &Page) -> String {
        let body = if purpose.shows_heading() {
            self.chapter(&chapter.heading, &chapter.blocks)
        } else {
            self.blocks(&chapter.blocks)
        };
        format!("<div class=\"{}\">\n{body}</div>\n", purpose.name())
    }

    pub(crate) fn cover(&self) -> Option<String> {
        self.book.cover.map(|index| self.figure(index, " class=\"jacket\""))
    }

    pub(crate) fn figure(&self, index: usize, attributes: &str) -> String {
        let (picture, address) = (&self.book.pictures[index], &self.pictures[index]);
        let caption = match self.text(&picture.caption) {
            caption if caption.is_empty() => caption,
            caption => format!("<figcaption>{caption}</figcaption>"),
        };
        format!(
            "<figure{attributes}><img src=\"{address}\" alt=\"{}\"/>{caption}</figure>\n",
            escape(&picture.description)
        )
    }

    fn block(&self, block: &Block) -> String {
        match block {
            Block::Heading(heading) => format!("<h3>{}</h3>\n", self.text(heading)),
            Block::Break => "<hr/>\n".into(),
            Block::Paragraph(voice, text) => {
                let class = match voice {
                    Voice::Prose => "",
                    Voice::Verse => " class=\"verse\"",
                    Voice::Instruction => " class=\"instruction\"",
                    Voice::Choice => " class=\"choice\"",
                    Voice::Ending => " class=\"ending\"",
                };
                format!("<p{class}>{}</p>\n", self.text(text))
            }
            Block::Table(rows) => table(rows),
            Block::Picture(index) => self.figure(
                *index,
                if self.book.pictures[*index].has_own_page() { " class=\"plate\"" } else { "" },
            ),
        }
    }

    fn text(&self, text: &Text) -> String {
        let runs = text.runs().iter().map(|run| {
            let words = lettered(escape(&run.words).replace('\n', "<br/>"), run.lettering);
            match &run.style {
                Style::Plain => words,
                Style::Strong => format!("<strong>{words}</strong>"),
                Style::Link(to) => match self.address {
                    Some(address) => format!("<a href=\"{}\">{words}</a>", address(to)),
                    None => words,
                },
            }
        });
        runs.collect()
    }
}

/// `words` must be safe as HTML.
pub(super) fn lettered(words: String, lettering: Lettering) -> String {
    let tags = [
        (Lettering::ITALIC, "em", ""),
        (Lettering::BOLD, "strong", ""),
        (Lettering::SMALL_CAPITALS, "span", " style=\"font-variant:small-caps\""),
    ];
    let own = tags.into_iter().filter(|(style, ..)| lettering.contains(*style));
    own.fold(words, |words, (_, tag, attributes)| format!("<{tag}{attributes}>{words}</{tag}>"))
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
