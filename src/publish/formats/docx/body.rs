//! The paragraphs and tables of a Word document.

use super::SCHEMAS;
use crate::publish::document::{
    Block, Field, Page, Publication, Purpose, Style, Table, Text, Voice,
};
use crate::publish::formats::markup::escape;
use crate::publish::formats::page_size::PageSize;

use crate::text::Lettering;

/// Word measures pages in twentieths of a point, and pictures in these smaller parts of one.
const TWIPS: f32 = 20.0;
const PICTURE_UNITS: f32 = 12_700.0;
/// As a share of the page's width.
const MARGIN: f32 = 0.12;

struct Body<'a> {
    book: &'a Publication,
    page: PageSize,
    xml: String,
    /// Each drawing needs a number of its own.
    drawings: usize,
}

pub(crate) fn picture_id(index: usize) -> String {
    format!("picture{index}")
}

pub(crate) fn write(book: &Publication, page: PageSize) -> String {
    let mut body = Body { book, page, xml: String::new(), drawings: 0 };
    book.cover.iter().for_each(|&cover| body.picture(cover, true));
    body.line("Title", &book.title);
    if !book.author.is_empty() {
        body.line("Author", &book.author);
    }
    book.front.iter().for_each(|page| body.page(page));
    body.line("Heading1", &book.labels.story);
    for (id, section) in book.sections.iter().enumerate() {
        let (number, heading) = (&section.heading, runs(&Text::from(&section.heading)));
        let bookmark = format!(
            r#"<w:bookmarkStart w:id="{id}" w:name="s{number}"/>{heading}<w:bookmarkEnd w:id="{id}"/>"#
        );
        body.xml += &paragraph("Heading2", &bookmark);
        body.blocks(&section.blocks, "BodyText");
    }
    book.back.iter().for_each(|page| body.page(page));
    let [width, height, margin] =
        [page.width, page.height, page.width * MARGIN].map(|points| (points * TWIPS).round());
    format!(
        r#"<w:body>
{}<w:sectPr><w:pgSz w:w="{width}" w:h="{height}"/><w:pgMar w:top="{margin}" w:right="{margin}" w:bottom="{margin}" w:left="{margin}" w:header="0" w:footer="0" w:gutter="0"/></w:sectPr>
</w:body>"#,
        body.xml
    )
}

impl Body<'_> {
    fn room(&self) -> f32 {
        self.page.width * (1.0 - 2.0 * MARGIN)
    }

    fn line(&mut self, style: &str, words: &str) {
        self.xml += &paragraph(style, &runs(&words.into()));
    }

    fn page(&mut self, Page { purpose, chapter, .. }: &Page) {
        match purpose {
            Purpose::Sheet => self.sheet(),
            Purpose::Copyright | Purpose::Dedication => {
                self.xml += &paragraph("NewPage", "");
                self.blocks(
                    &chapter.blocks,
                    if *purpose == Purpose::Copyright { "Copyright" } else { "Dedication" },
                );
            }
            _ => {
                self.line("Heading1", &chapter.heading);
                self.blocks(&chapter.blocks, "BodyText");
            }
        }
    }

    /// `prose` names the style of the ordinary paragraphs.
    fn blocks(&mut self, blocks: &[Block], prose: &str) {
        for block in blocks {
            match block {
                Block::Heading(heading) => self.xml += &paragraph("Heading3", &runs(heading)),
                Block::Break => self.line("Break", "* * *"),
                Block::Paragraph(voice, text) => {
                    let style = match voice {
                        Voice::Prose => prose,
                        Voice::Verse => "Verse",
                        Voice::Instruction => "Instruction",
                        Voice::Choice => "Choice",
                        Voice::Ending => "Ending",
                    };
                    self.xml += &paragraph(style, &runs(text));
                }
                Block::Table(table) => self.table(table, 0.8, 0.0),
                Block::Picture(index) => {
                    self.picture(*index, self.book.pictures[*index].has_own_page())
                }
            }
        }
    }

    fn sheet(&mut self) {
        let sheet = &self.book.sheet;
        self.line("Heading1", &sheet.heading);
        for (fields, height) in [(&sheet.numbers, 24.0), (&sheet.lists, 64.0)] {
            let row = |field: &Field| vec![field.label.clone(), field.hint(), String::new()];
            let table = Table { rows: fields.iter().map(row).collect(), ..Table::default() };
            self.table(&table, 1.0, height);
        }
    }

    /// `share` is of the text's width, and `least_height` that of a row, in points.
    fn table(&mut self, table: &Table, share: f32, least_height: f32) {
        let (columns, height) = (table.columns(), least_height * TWIPS);
        let width = (self.room() * share * TWIPS / columns.max(1) as f32).round();
        let grid = format!(r#"<w:gridCol w:w="{width}"/>"#).repeat(columns);
        self.xml += &format!(
            r#"<w:tbl><w:tblPr><w:tblStyle w:val="TableGrid"/><w:tblW w:w="{}" w:type="dxa"/><w:jc w:val="center"/><w:tblLook w:firstRow="{}"/></w:tblPr><w:tblGrid>{grid}</w:tblGrid>"#,
            width * columns as f32,
            u8::from(!table.head.is_empty())
        );
        for (row, cells) in table.all_rows().enumerate() {
            self.xml +=
                &format!(r#"<w:tr><w:trPr><w:cantSplit/><w:trHeight w:val="{height}"/></w:trPr>"#);
            for (column, cell) in cells.iter().enumerate() {
                let style = if table.is_label(row, column) { Style::Strong } else { Style::Plain };
                let content = paragraph("Cell", &runs(&Text::styled(cell, style)));
                self.xml += &format!("<w:tc>{content}</w:tc>");
            }
            self.xml += "</w:tr>";
        }
        // Word joins two tables that have no paragraph between them.
        self.xml += &format!("</w:tbl>\n{}", paragraph("Cell", ""));
    }

    fn picture(&mut self, index: usize, has_own_page: bool) {
        let Some(picture) = self.book.pictures.get(index) else {
            return;
        };
        self.drawings += 1;
        let (width, height) =
            picture.fitted(self.room(), self.page.height * if has_own_page { 0.75 } else { 0.6 });
        let [width, height] = [width, height].map(|points| (points * PICTURE_UNITS) as u64);
        let size = format!(r#"cx="{width}" cy="{height}""#);
        let (number, id) = (self.drawings, picture_id(index));
        let name = escape(&picture.description);
        let drawing = format!(
            r#"<w:r><w:drawing><wp:inline><wp:extent {size}/><wp:docPr id="{number}" name="{id}-{number}" descr="{name}"/><a:graphic><a:graphicData uri="{SCHEMAS}/drawingml/2006/picture"><pic:pic><pic:nvPicPr><pic:cNvPr id="{number}" name="{id}"/><pic:cNvPicPr/></pic:nvPicPr><pic:blipFill><a:blip r:embed="{id}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill><pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {size}/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr></pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"#
        );
        self.xml += &paragraph(if has_own_page { "Plate" } else { "Figure" }, &drawing);
        if !picture.caption.is_empty() {
            self.xml += &paragraph("Caption", &runs(&picture.caption));
        }
        if has_own_page {
            self.xml += &paragraph("NewPage", "");
        }
    }
}

fn paragraph(style: &str, content: &str) -> String {
    format!("<w:p><w:pPr><w:pStyle w:val=\"{style}\"/></w:pPr>{content}</w:p>\n")
}

fn runs(text: &Text) -> String {
    let runs = text.runs().iter().map(|run| {
        let lines = run.words.split('\n');
        let lines =
            lines.map(|line| format!(r#"<w:t xml:space="preserve">{}</w:t>"#, escape(line)));
        let words = lines.collect::<Vec<_>>().join("<w:br/>");
        let switches = [
            (Lettering::BOLD, "<w:b/>"),
            (Lettering::ITALIC, "<w:i/>"),
            (Lettering::SMALL_CAPITALS, "<w:smallCaps/>"),
        ];
        let switches: String = switches
            .into_iter()
            .filter(|own| run.lettering.contains(own.0))
            .map(|own| own.1)
            .collect();
        let styled = |style: &str| {
            format!(r#"<w:r><w:rPr><w:rStyle w:val="{style}"/>{switches}</w:rPr>{words}</w:r>"#)
        };
        match &run.style {
            Style::Plain if switches.is_empty() => format!("<w:r>{words}</w:r>"),
            Style::Plain => format!("<w:r><w:rPr>{switches}</w:rPr>{words}</w:r>"),
            Style::Strong => styled("Strong"),
            Style::Link(to) => {
                let run = styled("Hyperlink");
                format!(r#"<w:hyperlink w:anchor="s{to}">{run}</w:hyperlink>"#)
            }
        }
    });
    runs.collect()
}
