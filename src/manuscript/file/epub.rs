//! An e-book: its pages, in the order of its spine.

use rustc_hash::FxHashMap;

use super::html::Html;
use super::package::{Package, resolved};
use super::xml::{self, all, attribute};
use crate::manuscript::{ImportError, Typescript};
use crate::text::squeeze;

pub(super) const CONTAINER: &str = "META-INF/container.xml";

pub(super) fn read(mut package: Package) -> Result<Typescript, ImportError> {
    let container = package.text(CONTAINER)?;
    let container = xml::parse(&container)?;
    let root = all(container.root(), "rootfile")
        .find_map(|own| attribute(own, "full-path"))
        .ok_or(ImportError::Damaged)?;
    let (contents, encrypted) = (package.text(root)?, package.text("META-INF/encryption.xml")?);
    let contents = xml::parse(&contents)?;
    let (mut html, mut pages) = (Html::default(), FxHashMap::default());
    for item in all(contents.root(), "item") {
        let [id, address, kind, role] = ["id", "href", "media-type", "properties"]
            .map(|name| attribute(item, name).unwrap_or_default());
        if kind.contains("html") && encrypted.contains(address) {
            return Err(ImportError::Unsupported("an e-book with copy protection"));
        } else if kind == "text/css" {
            html.add_styles(&package.text(&resolved(root, address)).unwrap_or_default());
        } else if !role.split(' ').any(|own| own == "nav") {
            pages.insert(id, resolved(root, address));
        }
    }
    for path in
        all(contents.root(), "itemref").filter_map(|own| pages.remove(attribute(own, "idref")?))
    {
        let page = package.bytes(&path)?.ok_or(ImportError::Damaged)?;
        html.add(&path, crate::text::Document::read(page).text(), |address| {
            package.bytes(&resolved(&path, address)).ok()?
        });
    }
    package.check()?;
    let about = |name| {
        all(contents.root(), name).map(|own| squeeze(&xml::words(own))).find(|own| !own.is_empty())
    };
    (html.flow.typescript.title, html.flow.typescript.author) =
        (about("title"), about("creator").unwrap_or_default());
    html.flow.finish()
}
