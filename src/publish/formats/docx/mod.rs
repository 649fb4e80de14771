//! A Word document whose looks all come from named styles, so that a publisher can change them.

mod body;

use std::io;

use super::package::Package;
use super::{PageSize, escape};
use crate::publish::document::Publication;

const SCHEMAS: &str = "http://schemas.openxmlformats.org";
const WORD_TYPE: &str = "application/vnd.openxmlformats-officedocument.wordprocessingml";

pub(crate) fn write(book: &Publication, page: PageSize) -> io::Result<Vec<u8>> {
    let mut package = Package::new();
    package.xml("[Content_Types].xml", &content_types())?;
    let parts = [
        ("document", OFFICE, "officeDocument", "word/document.xml"),
        ("about", "package/2006", ABOUT, "docProps/core.xml"),
    ];
    let parts = parts.map(|(id, family, kind, target)| relationship(id, family, kind, target));
    package.xml("_rels/.rels", &relationships(&parts))?;
    package.xml("docProps/core.xml", &properties(book))?;
    let styles = include_str!("styles.xml").replace("{language}", &book.language);
    package.xml("word/styles.xml", &word_part("styles", &styles))?;
    let body = body::write(book, page);
    package.xml("word/document.xml", &word_part("document", &body))?;
    let mut parts = vec![relationship("styles", OFFICE, "styles", "styles.xml")];
    for (index, picture) in book.pictures.iter().enumerate() {
        let (id, target) = (body::picture_id(index), picture.packed_name(index));
        parts.push(relationship(&id, OFFICE, "image", &format!("media/{target}")));
        package.store(&format!("word/media/{target}"), &picture.bytes)?;
    }
    package.xml("word/_rels/document.xml.rels", &relationships(&parts))?;
    package.finish()
}

const OFFICE: &str = "officeDocument/2006";
const ABOUT: &str = "metadata/core-properties";

fn word_part(root: &str, content: &str) -> String {
    format!(
        r#"<w:{root} xmlns:w="{SCHEMAS}/wordprocessingml/2006/main" xmlns:r="{SCHEMAS}/{OFFICE}/relationships" xmlns:wp="{SCHEMAS}/drawingml/2006/wordprocessingDrawing" xmlns:a="{SCHEMAS}/drawingml/2006/main" xmlns:pic="{SCHEMAS}/drawingml/2006/picture">
{content}</w:{root}>"#
    )
}

fn relationship(id: &str, family: &str, kind: &str, target: &str) -> String {
    format!(
        r#"<Relationship Id="{id}" Type="{SCHEMAS}/{family}/relationships/{kind}" Target="{target}"/>"#
    )
}

fn relationships(all: &[String]) -> String {
    let all = all.concat();
    format!(r#"<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{all}</Relationships>"#)
}

fn content_types() -> String {
    format!(
        r#"<Types xmlns="{SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Default Extension="png" ContentType="image/png"/>
<Default Extension="jpeg" ContentType="image/jpeg"/>
<Override PartName="/word/document.xml" ContentType="{WORD_TYPE}.document.main+xml"/>
<Override PartName="/word/styles.xml" ContentType="{WORD_TYPE}.styles+xml"/>
<Override PartName="/docProps/core.xml" ContentType="application/vnd.openxmlformats-package.core-properties+xml"/>
</Types>"#
    )
}

fn properties(book: &Publication) -> String {
    let (title, author, language) = (escape(&book.title), escape(&book.author), &book.language);
    format!(
        r#"<cp:coreProperties xmlns:cp="{SCHEMAS}/package/2006/{ABOUT}" xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:title>{title}</dc:title><dc:creator>{author}</dc:creator><dc:language>{language}</dc:language>
</cp:coreProperties>"#
    )
}
