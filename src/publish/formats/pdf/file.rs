//! Finished pages as PDF objects.

use std::io;

use pdf_writer::types::{ActionType, AnnotationType};
use pdf_writer::{Content, Finish, Name, Rect, Ref, Str, TextStr};
use rustc_hash::FxHashMap;

use super::embed::Objects;
use super::font::{Fonts, Glyph};
use super::pages::Frame;
use super::strip::{Area, BLACK, Ink, Place, Strip};
use crate::publish::document::Publication;

const SLANT: f32 = 0.2;

struct Writer<'a> {
    objects: Objects,
    frame: &'a Frame,
    /// The page and the height on it.
    places: FxHashMap<&'a Place, (Ref, f32)>,
}

pub(crate) fn write(
    book: &Publication,
    frame: &Frame,
    pages: &[Strip],
    fonts: &Fonts,
) -> io::Result<Vec<u8>> {
    let mut objects = Objects::new();
    let ids: Vec<_> = pages.iter().map(|_| objects.id()).collect();
    let mut places = FxHashMap::default();
    for (page, id) in pages.iter().zip(&ids) {
        for (area, ink) in &page.marks {
            if let Ink::Anchor(place) = ink {
                let top = frame.page.height - frame.top - area.y + frame.em;
                places.insert(place, (*id, top));
            }
        }
    }
    let mut writer = Writer { objects, frame, places };
    let (tree, resources) = (writer.objects.id(), writer.resources(book, fonts)?);
    for (index, (page, id)) in pages.iter().zip(&ids).enumerate() {
        let (content, links) = writer.page(page, index, fonts)?;
        let mut page = writer.objects.pdf.page(*id);
        page.parent(tree).contents(content).annotations(links);
        page.media_box(Rect::new(0.0, 0.0, frame.page.width, frame.page.height));
        page.pair(Name(b"Resources"), resources);
    }
    let outline = writer.outline(book);
    let (catalog, about) = (writer.objects.id(), writer.objects.id());
    let mut pdf = writer.objects.pdf;
    pdf.pages(tree).count(ids.len() as i32).kids(ids);
    (pdf.catalog(catalog).pages(tree).outlines(outline))
        .lang(TextStr(&book.language))
        .viewer_preferences()
        .display_doc_title(true);
    (pdf.document_info(about))
        .title(TextStr(&book.title))
        .author(TextStr(&book.author))
        .creator(TextStr("Turnto"));
    Ok(pdf.finish())
}

fn font_name(index: usize) -> String {
    format!("F{index}")
}

fn picture_name(index: usize) -> String {
    format!("P{index}")
}

impl Writer<'_> {
    fn resources(&mut self, book: &Publication, fonts: &Fonts) -> io::Result<Ref> {
        let (mut faces, mut pictures) = (Vec::new(), Vec::new());
        for (index, font) in fonts.all.iter().enumerate() {
            if font.codes.len() > 1 {
                faces.push((font_name(index), self.objects.font(font)?));
            }
        }
        for (index, picture) in book.pictures.iter().enumerate() {
            pictures.push((picture_name(index), self.objects.picture(picture)?));
        }
        let id = self.objects.id();
        let mut resources = self.objects.pdf.indirect(id).dict();
        for (kind, all) in [("Font", &faces), ("XObject", &pictures)] {
            let named = all.iter().map(|(name, id)| (Name(name.as_bytes()), *id));
            resources.insert(Name(kind.as_bytes())).dict().pairs(named);
        }
        Ok(id)
    }

    /// Gives the page's drawing and its links.
    fn page(&mut self, page: &Strip, index: usize, fonts: &Fonts) -> io::Result<(Ref, Vec<Ref>)> {
        let (mut content, mut links, frame) = (Content::new(), Vec::new(), self.frame);
        for (area, ink) in &page.marks {
            // PDF measures upwards, from an area's lower left corner.
            let area = Area {
                x: frame.left(index) + area.x,
                y: frame.page.height - frame.top - area.y - area.height,
                ..*area
            };
            match ink {
                Ink::Link(place) => links.extend(self.link(area, place)),
                _ => draw(&mut content, area, ink, fonts),
            }
        }
        Ok((self.objects.stream(&content.finish())?, links))
    }

    fn link(&mut self, area: Area, place: &Place) -> Option<Ref> {
        let (page, top) = *self.places.get(place)?;
        let id = self.objects.id();
        let bounds = Rect::new(area.x, area.y, area.x + area.width, area.y + area.height);
        let mut link = self.objects.pdf.annotation(id);
        link.subtype(AnnotationType::Link).rect(bounds);
        link.border(0.0, 0.0, 0.0, None);
        (link.action().action_type(ActionType::GoTo).destination()).page(page).xyz(0.0, top, None);
        link.finish();
        Some(id)
    }

    fn outline(&mut self, book: &Publication) -> Ref {
        let front = [(&book.rules.heading, Place::Rules), (&book.sheet.heading, Place::Sheet)];
        let sections = book.sections.iter().map(|section| &section.heading);
        let entries = front
            .into_iter()
            .chain(sections.map(|number| (number, Place::Section(number.clone()))))
            .filter_map(|(title, place)| Some((title, *self.places.get(&place)?)));
        let entries: Vec<_> = entries.collect();
        let root = self.objects.id();
        let ids: Vec<_> = entries.iter().map(|_| self.objects.id()).collect();
        for (index, (title, (page, top))) in entries.into_iter().enumerate() {
            let mut item = self.objects.pdf.outline_item(ids[index]);
            item.title(TextStr(title)).parent(root);
            if let Some(previous) = ids[..index].last() {
                item.prev(*previous);
            }
            if let Some(next) = ids.get(index + 1) {
                item.next(*next);
            }
            item.dest().page(page).xyz(0.0, top, None);
        }
        let mut outline = self.objects.pdf.outline(root);
        if let Some((first, last)) = ids.first().zip(ids.last()) {
            outline.first(*first).last(*last).count(ids.len() as i32);
        }
        root
    }
}

fn draw(content: &mut Content, area: Area, ink: &Ink, fonts: &Fonts) {
    let (x, y, width, height) = (area.x, area.y, area.width, area.height);
    match ink {
        Ink::Glyphs { glyphs, size, grey, is_slanted } => {
            let slant = if *is_slanted { SLANT } else { 0.0 };
            content.set_fill_gray(*grey).begin_text();
            content.set_text_matrix([1.0, 0.0, slant, 1.0, x, y]);
            for run in glyphs.chunk_by(|a, b| a.face == b.face) {
                show(content, run, *size, fonts);
            }
            content.end_text();
        }
        Ink::Fill(grey) => {
            content.set_fill_gray(*grey);
            content.rect(x, y, width, height).fill_nonzero();
        }
        Ink::Frame(thickness) => {
            content.set_line_width(*thickness);
            content.rect(x, y, width, height).stroke();
        }
        Ink::Diamond => {
            let (across, up) = (x + width / 2.0, y + height / 2.0);
            content.set_fill_gray(BLACK).move_to(x, up);
            content.line_to(across, y).line_to(x + width, up);
            content.line_to(across, y + height).fill_nonzero();
        }
        Ink::Picture(index) => {
            content.save_state();
            content.transform([width, 0.0, 0.0, height, x, y]);
            content.x_object(Name(picture_name(*index).as_bytes()));
            content.restore_state();
        }
        Ink::Link(_) | Ink::Anchor(_) => {}
    }
}

/// Shows glyphs of one face, with a nudge wherever kerning or justifying calls for one.
fn show(content: &mut Content, glyphs: &[Glyph], size: f32, fonts: &Fonts) {
    let face = glyphs.first().map_or(0, |glyph| glyph.face as usize);
    content.set_font(Name(font_name(face).as_bytes()), size);
    let mut operation = content.show_positioned();
    let (mut items, mut pending) = (operation.items(), Vec::new());
    let mut nudge = |pending: &mut Vec<u8>, ems: f32| {
        let thousandths = (ems * 1000.0).round();
        if thousandths != 0.0 {
            items.show(Str(&std::mem::take(pending))).adjust(-thousandths);
        }
    };
    for glyph in glyphs {
        let width = fonts.all[face].codes[usize::from(glyph.code)].width;
        nudge(&mut pending, glyph.shift);
        pending.extend(glyph.code.to_be_bytes());
        nudge(&mut pending, glyph.advance - glyph.shift - width);
    }
    items.show(Str(&pending));
}
