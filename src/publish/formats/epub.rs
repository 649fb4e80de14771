//! EPUB 3. Each section is a file, so that a reader never sees the next by chance.

use std::io;
use std::time::{SystemTime, UNIX_EPOCH};

use super::escape;
use super::markup::{Markup, STYLES};
use super::package::Package;
use crate::publish::document::{self, Publication, Purpose, Sheet};

const CONTAINER: &str = r#"<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles><rootfile full-path="book/package.opf" media-type="application/oebps-package+xml"/></rootfiles>
</container>
"#;

struct Page {
    name: String,
    title: String,
    body: String,
}

fn address(section: &str) -> String {
    format!("s{section}.xhtml")
}

pub(crate) fn write(book: &Publication, modified: SystemTime) -> io::Result<Vec<u8>> {
    let pictures = book.pictures.iter().enumerate();
    let markup = Markup {
        book,
        address: Some(address),
        pictures: pictures.map(|(i, picture)| picture.packed_name(i)).collect(),
    };
    let pages = pages(&markup);
    let mut package = Package::new();
    package.store("mimetype", b"application/epub+zip")?;
    package.xml("META-INF/container.xml", CONTAINER)?;
    package.xml("book/package.opf", &manifest(book, &pages, modified))?;
    package.store("book/book.css", STYLES.as_bytes())?;
    for page in pages.iter().chain([&navigation(book)]) {
        package.xml(&format!("book/{}.xhtml", page.name), &document(book, page))?;
    }
    for (picture, name) in book.pictures.iter().zip(&markup.pictures) {
        package.store(&format!("book/{name}"), &picture.bytes)?;
    }
    package.finish()
}

fn pages(markup: &Markup) -> Vec<Page> {
    let book = markup.book;
    let page =
        |name: &str, title: &str, body| Page { name: name.into(), title: title.into(), body };
    let cover = markup.cover().map(|body| page("cover", &book.labels.cover, body));
    let title = page(
        "title",
        &book.title,
        format!("<div class=\"cover\">\n{}</div>\n", markup.title_page()),
    );
    let matter = |own: &document::Page| {
        let form = if own.purpose == Purpose::Sheet { sheet(&book.sheet) } else { String::new() };
        page(&own.id, &own.chapter.heading, markup.page(own) + &form)
    };
    let sections = book.sections.iter().map(|section| {
        let body = markup.chapter(&section.heading, &section.blocks);
        page(&format!("s{}", section.heading), &section.heading, body)
    });
    cover
        .into_iter()
        .chain([title])
        .chain(book.front.iter().map(matter))
        .chain(sections)
        .chain(book.back.iter().map(matter))
        .collect()
}

fn sheet(sheet: &Sheet) -> String {
    let rows = sheet.numbers.iter().chain(&sheet.lists).map(|field| {
        let (label, hint) = (escape(&field.label), escape(&field.hint()));
        format!("<tr><th>{label}</th><td>{hint}</td></tr>\n")
    });
    let rows: String = rows.collect();
    format!("<table class=\"sheet\">\n{rows}</table>\n")
}

fn navigation(book: &Publication) -> Page {
    let link = |to: &str, words: &str| format!("<a href=\"{to}\">{}</a>", escape(words));
    let item = |to: &str, words: &str| format!("<li>{}</li>\n", link(to, words));
    let listed = |pages: &[document::Page]| {
        pages
            .iter()
            .map(|own| item(&format!("{}.xhtml", own.id), &own.chapter.heading))
            .collect::<String>()
    };
    let mut items = item("title.xhtml", &book.title) + &listed(&book.front);
    if let Some(first) = book.sections.first() {
        let sections = book.sections.iter().map(|section| &section.heading);
        let sections: String = sections.map(|name| item(&address(name), name)).collect();
        let story = link(&address(&first.heading), &book.labels.story);
        items += &format!("<li>{story}<ol>\n{sections}</ol></li>\n");
    }
    items += &listed(&book.back);
    let title = book.labels.contents.clone();
    Page {
        name: "contents".into(),
        body: format!(
            "<nav epub:type=\"toc\"><h2>{}</h2><ol>\n{items}</ol></nav>\n",
            escape(&title)
        ),
        title,
    }
}

fn document(book: &Publication, Page { title, body, .. }: &Page) -> String {
    let (language, title) = (&book.language, escape(title));
    format!(
        r#"<!DOCTYPE html>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops" lang="{language}" xml:lang="{language}">
<head><title>{title}</title><link rel="stylesheet" href="book.css"/></head>
<body>
{body}</body>
</html>
"#
    )
}

fn manifest(book: &Publication, pages: &[Page], modified: SystemTime) -> String {
    let (mut items, mut spine) = (String::new(), String::new());
    for Page { name, .. } in pages {
        items += &format!(
            "<item id=\"{name}\" href=\"{name}.xhtml\" media-type=\"application/xhtml+xml\"/>\n"
        );
        spine += &format!("<itemref idref=\"{name}\"/>\n");
    }
    for (index, picture) in book.pictures.iter().enumerate() {
        let (name, ending) = (picture.packed_name(index), picture.ending());
        let role = if book.cover == Some(index) { " properties=\"cover-image\"" } else { "" };
        items +=
            &format!("<item id=\"{name}\" href=\"{name}\" media-type=\"image/{ending}\"{role}/>\n");
    }
    let creator = match &*book.author {
        "" => String::new(),
        author => format!("<dc:creator>{}</dc:creator>\n", escape(author)),
    };
    let (id, title, language) = (book.id.to_lowercase(), escape(&book.title), &book.language);
    let modified = timestamp(modified);
    // Older readers know the cover only by this.
    let cover = book
        .cover
        .map(|index| {
            format!(
                "<meta name=\"cover\" content=\"{}\"/>\n",
                book.pictures[index].packed_name(index)
            )
        })
        .unwrap_or_default();
    format!(
        r#"<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="id" xml:lang="{language}">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:identifier id="id">urn:uuid:{id}</dc:identifier>
<dc:title>{title}</dc:title>
{creator}<dc:language>{language}</dc:language>
<meta property="dcterms:modified">{modified}</meta>
{cover}</metadata>
<manifest>
<item id="contents" href="contents.xhtml" media-type="application/xhtml+xml" properties="nav"/>
<item id="styles" href="book.css" media-type="text/css"/>
{items}</manifest>
<spine>
{spine}</spine>
</package>
"#
    )
}

/// As in 2024-02-29T12:00:00Z.
fn timestamp(time: SystemTime) -> String {
    let seconds = time.duration_since(UNIX_EPOCH).map_or(0, |t| t.as_secs());
    let (mut year, mut month, mut day) = (1970u64, 1, seconds / 86_400);
    loop {
        let divides = |years| year.is_multiple_of(years);
        let length = match month {
            2 => 28 + u64::from(divides(4) && !divides(100) || divides(400)),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        if day < length {
            break;
        }
        (year, month, day) = (year + month / 12, month % 12 + 1, day - length);
    }
    let (day, hour, minute) = (day + 1, seconds / 3600 % 24, seconds / 60 % 60);
    let second = seconds % 60;
    format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}Z")
}
