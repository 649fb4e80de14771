//! Finished pages as a tagged PDF, which `krilla` writes.

use std::io;
use std::num::NonZeroU16;

use krilla::annotation::{LinkAnnotation, Target};
use krilla::color::luma;
use krilla::destination::XyzDestination;
use krilla::geom::{PathBuilder, Point, Rect, Size, Transform};
use krilla::image::Image;
use krilla::metadata::{Metadata, PageLayout};
use krilla::outline::{Outline, OutlineNode};
use krilla::page::PageSettings;
use krilla::paint::{Fill, Stroke};
use krilla::surface::Surface;
use krilla::tagging::{Artifact, ArtifactType, ContentTag, Node, Tag, TagGroup};
use rustc_hash::FxHashMap;

use super::font::Fonts;
use super::frame::{Frame, INCH};
use super::pages::Leaf;
use super::strip::{Area, BLACK, Grey, Ink, Place, Role};
use super::{Printed, SHARP};
use crate::kind::Bleed;
use crate::publish::document::{Page, Picture, Publication};

struct Writer<'a> {
    book: &'a Publication,
    fonts: &'a Fonts<'a>,
    images: Vec<Image>,
    /// For each picture, the fewest pixels to the inch at which it is drawn.
    densities: Vec<f32>,
    /// What a screen reader reads, and which of those takes the next words.
    parts: Vec<TagGroup>,
    open: Option<usize>,
    is_furniture: bool,
}

pub(crate) fn write(
    book: &Publication,
    frame: &Frame,
    leaves: &[Leaf],
    fonts: &Fonts,
) -> io::Result<Printed> {
    let mut places = FxHashMap::default();
    for (index, leaf) in leaves.iter().enumerate() {
        for (area, ink) in &leaf.marks {
            if let Ink::Anchor(place) = ink {
                places.insert(
                    place,
                    XyzDestination::new(index, Point::from_xy(0.0, frame.top + area.y - frame.em)),
                );
            }
        }
    }
    let images = book.pictures.iter().map(image).collect::<io::Result<_>>()?;
    let densities = vec![SHARP; book.pictures.len()];
    let mut writer = Writer {
        book,
        fonts,
        images,
        densities,
        parts: Vec::new(),
        open: None,
        is_furniture: false,
    };
    let mut document = krilla::Document::new();
    for (index, leaf) in leaves.iter().enumerate() {
        let paper = frame.paper(index);
        let whole = Area { x: 0.0, y: 0.0, ..paper };
        let settings = PageSettings::from_wh(paper.width, paper.height).unwrap_or_default();
        let trim = rect(Area::new(-paper.x, -paper.y, frame.page.width, frame.page.height));
        let mut page =
            document.start_page_with(settings.with_trim_box(trim).with_bleed_box(rect(whole)));
        let on_paper = |area: &Area| Area {
            x: area.x + frame.left(index) - paper.x,
            y: area.y + frame.top - paper.y,
            ..*area
        };
        let mut surface = page.surface();
        for (area, ink) in &leaf.marks {
            writer.draw(
                &mut surface,
                if let Ink::Backdrop(_) = ink { whole } else { on_paper(area) },
                ink,
            );
        }
        surface.finish();
        for (area, ink) in leaf.marks.iter().filter(|_| frame.bleed == Bleed::None) {
            if let (Ink::Link(place), Some(area)) = (ink, rect(on_paper(area)))
                && let Some(to) = places.get(place)
            {
                page.add_annotation(
                    LinkAnnotation::new(area, Target::Destination(to.clone().into())).into(),
                );
            }
        }
    }

    let matter = |page: &Page| (page.chapter.heading.clone(), Place::Page(page.id.clone()));
    let sections =
        book.sections.iter().map(|own| (own.heading.clone(), Place::Section(own.heading.clone())));
    let mut outline = Outline::new();
    for (title, place) in
        book.front.iter().map(matter).chain(sections).chain(book.back.iter().map(matter))
    {
        places
            .get(&place)
            .into_iter()
            .for_each(|to| outline.push_child(OutlineNode::new(title.clone(), to.clone())));
    }
    document.set_outline(outline);
    document.set_tag_tree(writer.parts.into_iter().map(Node::from).collect::<Vec<_>>().into());
    let about = Metadata::new()
        .title(book.title.clone())
        .language(book.language.clone())
        .creator("Turnto".into());
    let authors = Vec::from_iter(Some(book.author.clone()).filter(|own| !own.is_empty()));
    document.set_metadata(about.authors(authors).page_layout(PageLayout::TwoPageRight));
    let bytes = document.finish().map_err(|error| io::Error::other(format!("{error:?}")))?;
    let blurred = writer
        .densities
        .into_iter()
        .enumerate()
        .filter(|(_, density)| density.round() < SHARP)
        .collect();
    Ok(Printed {
        bytes,
        blurred,
        pages: leaves.len(),
        lacking: fonts.lacking.iter().copied().collect(),
    })
}

/// What is see-through is laid on white, since print shops refuse transparency.
fn image(picture: &Picture) -> io::Result<Image> {
    if picture.is_jpeg {
        return Image::from_jpeg(picture.bytes.clone().into(), false).map_err(io::Error::other);
    }
    let pixels = picture.pixels().map_err(io::Error::other)?;
    if !pixels.color().has_alpha()
        && let Ok(image) = Image::from_png(picture.bytes.clone().into(), false)
    {
        return Ok(image);
    }
    let mut paper =
        image::RgbaImage::from_pixel(picture.width, picture.height, image::Rgba([255; 4]));
    image::imageops::overlay(&mut paper, &pixels, 0, 0);
    let mut bytes = io::Cursor::new(Vec::new());
    image::DynamicImage::from(paper)
        .into_rgb8()
        .write_to(&mut bytes, image::ImageFormat::Png)
        .map_err(io::Error::other)?;
    Image::from_png(bytes.into_inner().into(), false).map_err(io::Error::other)
}

fn rect(area: Area) -> Option<Rect> {
    Rect::from_xywh(area.x, area.y, area.width, area.height)
}

fn fill(grey: Grey) -> Option<Fill> {
    Some(Fill { paint: luma::Color::new((grey * 255.0) as u8).into(), ..Fill::default() })
}

fn start_decoration(surface: &mut Surface) {
    surface.start_tagged(ContentTag::Artifact(Artifact::with_kind(ArtifactType::Other)));
}

impl Writer<'_> {
    fn draw(&mut self, surface: &mut Surface, area: Area, ink: &Ink) {
        let Area { x, y, width, height } = area;
        let corners = [(x, y), (x + width, y), (x + width, y + height), (x, y + height)];
        match ink {
            Ink::Opening(Role::Furniture) => self.is_furniture = true,
            Ink::Resumption => self.is_furniture = false,
            Ink::Opening(role) => {
                self.open = Some(self.parts.len());
                self.parts.push(if *role == Role::Heading {
                    TagGroup::new(Tag::Hn(NonZeroU16::MIN, None))
                } else {
                    TagGroup::new(Tag::P)
                });
            }
            Ink::Words { shaped, size, grey } => {
                match self.open.filter(|_| !self.is_furniture) {
                    Some(part) => self.parts[part].push(surface.start_tagged(ContentTag::Other)),
                    None => start_decoration(surface),
                }
                surface.set_fill(fill(*grey));
                let font = self.fonts.all[shaped.font].embedded.clone();
                surface.draw_glyphs(
                    Point::from_xy(x, y),
                    &shaped.glyphs,
                    font,
                    &shaped.text,
                    size * shaped.scale,
                    false,
                );
                surface.end_tagged();
            }
            Ink::Fill(grey) => polygon(surface, corners, fill(*grey), None),
            Ink::Frame(thickness) => polygon(
                surface,
                corners,
                None,
                Some(Stroke {
                    paint: luma::Color::black().into(),
                    width: *thickness,
                    ..Stroke::default()
                }),
            ),
            Ink::Diamond => {
                let (across, down) = (x + width / 2.0, y + height / 2.0);
                polygon(
                    surface,
                    [(x, down), (across, y), (x + width, down), (across, y + height)],
                    fill(BLACK),
                    None,
                );
            }
            Ink::Picture(index) | Ink::Backdrop(index) => self.picture(surface, area, *index),
            Ink::Link(_) | Ink::Anchor(_) => {}
        }
    }

    /// The picture covers the area. What is over runs off the paper.
    fn picture(&mut self, surface: &mut Surface, area: Area, index: usize) {
        let picture = &self.book.pictures[index];
        let scale = (area.width / picture.width as f32).max(area.height / picture.height as f32);
        let Some(size) = Size::from_wh(picture.width as f32 * scale, picture.height as f32 * scale)
        else {
            return;
        };
        self.densities[index] = self.densities[index].min(INCH / scale);
        let content = surface.start_tagged(ContentTag::Other);
        self.parts.push(TagGroup::with_children(
            Tag::Figure(Some(picture.description.clone())),
            vec![content.into()],
        ));
        surface.push_transform(&Transform::from_translate(
            area.x + (area.width - size.width()) / 2.0,
            area.y + (area.height - size.height()) / 2.0,
        ));
        surface.draw_image(self.images[index].clone(), size);
        surface.pop();
        surface.end_tagged();
    }
}

fn polygon(
    surface: &mut Surface,
    corners: [(f32, f32); 4],
    fill: Option<Fill>,
    stroke: Option<Stroke>,
) {
    let mut path = PathBuilder::new();
    path.move_to(corners[0].0, corners[0].1);
    corners[1..].iter().for_each(|&(x, y)| path.line_to(x, y));
    path.close();
    start_decoration(surface);
    surface.set_fill(fill);
    surface.set_stroke(stroke);
    path.finish().iter().for_each(|path| surface.draw_path(path));
    surface.set_stroke(None);
    surface.end_tagged();
}
