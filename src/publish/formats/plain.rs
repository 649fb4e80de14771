//! Plain text, in the shape that the importer reads: each section under its number.

use crate::publish::document::{
    Block, Chapter, Page, Publication, Purpose, Sheet, Table, showable,
};

const COLUMN_GAP: &str = "   ";

pub(crate) fn write(book: &Publication) -> String {
    let mut parts = vec![book.title.clone(), book.author.clone()];
    let page = |page: &Page| match page.purpose {
        Purpose::Sheet => sheet(&book.sheet),
        purpose => chapter(&page.chapter, purpose.shows_heading()),
    };
    parts.extend(book.front.iter().map(page));
    parts.extend(book.sections.iter().map(|section| chapter(section, true)));
    parts.extend(book.back.iter().map(page));
    parts.retain(|part| !part.is_empty());
    showable(&parts.join("\n\n\n")) + "\n"
}

fn chapter(chapter: &Chapter, is_headed: bool) -> String {
    let blocks = chapter.blocks.iter().filter_map(|block| match block {
        Block::Break => Some("* * *".into()),
        Block::Heading(text) | Block::Paragraph(_, text) => Some(text.plain()),
        Block::Table(Table { sentences, .. }) if !sentences.is_empty() => {
            Some(sentences.join("\n"))
        }
        Block::Table(rows) => Some(table(rows)),
        Block::Picture(_) => None,
    });
    let parts: Vec<_> =
        is_headed.then(|| chapter.heading.clone()).into_iter().chain(blocks).collect();
    parts.join("\n\n")
}

fn sheet(sheet: &Sheet) -> String {
    let lines = sheet.numbers.iter().chain(&sheet.lists).map(|field| {
        let line = format!("\n{:_<30} {}", field.label.clone() + " ", field.hint());
        line.trim_end().to_owned()
    });
    format!("{}\n{}", sheet.heading, lines.collect::<String>())
}

fn table(table: &Table) -> String {
    let width = |column| {
        let cells = table.all_rows().filter_map(|row| row.get(column));
        cells.map(|cell: &String| cell.chars().count()).max()
    };
    let widths: Vec<usize> = (0..table.columns()).filter_map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, width)| {
            let padding = " ".repeat(width - cell.chars().count());
            [cell, &*padding, COLUMN_GAP].concat()
        });
        cells.collect::<String>().trim_end().to_owned()
    };
    table.all_rows().map(line).collect::<Vec<_>>().join("\n")
}
