//! The pages around the story: the cover, the title, the author's own and the adventure sheet.

use super::compose::{BOLD, Composer, PLAIN};
use super::frame::Frame;
use super::lines::{Align, Setting};
use super::pages::{Dress, Leaf};
use super::strip::{Area, BLACK, FAINT, Ink, Place, Role, Strip, TINT, held, opened, spaced};
use crate::publish::document::{Block, Field, Page, Purpose};
use crate::text::Lettering;

/// A cover whose shape is further than this from the page's is shown whole, and not cropped.
const MOST_CROPPED: f32 = 0.1;
const MOST_BOXES_ACROSS: usize = 4;
const LISTS_ACROSS: usize = 2;

impl Composer<'_> {
    /// A diamond between two rules.
    fn ornament(&self) -> Strip {
        let (em, middle) = (self.frame.em, self.frame.width / 2.0);
        let rule = |x| (Area::new(x, em * 0.28, em * 4.0, 0.4), Ink::Fill(BLACK));
        let diamond = Area::new(middle - em * 0.3, 0.0, em * 0.6, em * 0.6);
        let marks = vec![rule(middle - em * 4.8), (diamond, Ink::Diamond), rule(middle + em * 0.8)];
        Strip::new(em * 0.6, marks)
    }

    pub(crate) fn cover(&self, index: usize) -> Leaf {
        let (Frame { page, top, .. }, picture) = (self.frame, &self.book.pictures[index]);
        let (across, down) =
            (page.width / picture.width as f32, page.height / picture.height as f32);
        let [width, height] =
            [picture.width, picture.height].map(|side| side as f32 * across.min(down));
        let area = Area::new(
            (page.width - width) / 2.0 - self.frame.left(0),
            (page.height - height) / 2.0 - top,
            width,
            height,
        );
        let ink = if (across / down - 1.0).abs() <= MOST_CROPPED {
            Ink::Backdrop(index)
        } else {
            Ink::Picture(index)
        };
        Leaf { marks: vec![(area, ink)], dress: Dress::Bare }
    }

    pub(crate) fn title_page(&mut self) -> Leaf {
        let Frame { em, width, height, .. } = self.frame;
        let (book, mut page) = (self.book, Strip::new(height, Vec::new()));
        for (inset, thickness) in [(0.0, 1.2), (3.5, 0.4)] {
            let area = Area::new(inset, inset, width - 2.0 * inset, height - 2.0 * inset);
            page.marks.push((area, Ink::Frame(thickness)));
        }
        let (margin, mut size) = (em * 2.0, 3.0);
        let room = width - 2.0 * margin;
        let title = loop {
            let setting = self.setting(PLAIN, size, Align::Centre);
            let lines = self.fonts.set(&(&book.title).into(), setting, room);
            let mut words = book.title.split(' ');
            let is_whole = words.all(|word| self.fonts.measure(word, setting) <= room);
            if size < 1.1 || is_whole && lines.len() as f32 * setting.size < height * 0.24 {
                break lines;
            }
            size *= 0.9;
        };
        let mut y = height * 0.24;
        y += page.lay(opened(title, Role::Heading), margin, y) + em * 1.4;
        y += page.lay(vec![self.ornament()], 0.0, y) + em * 1.8;
        let setting = self.setting(PLAIN, 1.35, Align::Centre);
        let author = self.fonts.set(&(&book.author).into(), setting, room);
        page.lay(opened(author, Role::Paragraph), margin, y);
        let setting = self.setting(Lettering::SMALL_CAPITALS, 1.0, Align::Centre);
        let genre = self.words(&book.labels.genre, setting);
        page.lay(genre, 0.0, height - em * 4.0);
        Leaf { marks: page.marks, dress: Dress::Bare }
    }

    fn chapter_heading(&mut self, heading: &str, place: Place) -> Vec<Strip> {
        let setting = self.setting(PLAIN, 1.8, Align::Centre);
        let mut strips =
            spaced(opened(self.words(heading, setting), Role::Heading), 0.0, self.frame.em * 0.4);
        if let Some(first) = strips.first_mut() {
            first.marks.push((Area::default(), Ink::Anchor(place)));
        }
        strips.push(self.ornament());
        spaced(held(strips), 0.0, self.frame.em * 1.5)
    }

    pub(crate) fn page(&mut self, Page { purpose, id, chapter }: &Page) -> Vec<Leaf> {
        let (frame, place) = (self.frame, Place::Page(id.clone()));
        let strips = match purpose {
            Purpose::Copyright => {
                return frame.paginate(
                    self.notice(&chapter.blocks, self.setting(PLAIN, 0.8, Align::Centre), 1.0),
                    Dress::Bare,
                );
            }
            Purpose::Dedication => {
                return frame.paginate(
                    self.notice(&chapter.blocks, self.setting(PLAIN, 1.05, Align::Centre), 0.3),
                    Dress::Bare,
                );
            }
            Purpose::Sheet => {
                let heading = self.chapter_heading(&chapter.heading, place);
                self.sheet(heading)
            }
            _ => {
                let sink = Strip { holds_next: true, ..Strip::new(frame.height * 0.1, Vec::new()) };
                [
                    vec![sink],
                    self.chapter_heading(&chapter.heading, place),
                    self.blocks(&chapter.blocks),
                ]
                .concat()
            }
        };
        let mut leaves = frame.paginate(strips, Dress::Titled(chapter.heading.clone()));
        leaves.first_mut().into_iter().for_each(|first| first.dress = Dress::Opening);
        leaves
    }

    /// A few lines alone on a page, under this share of the room that they leave.
    fn notice(&mut self, blocks: &[Block], setting: Setting, share: f32) -> Vec<Strip> {
        let Frame { em, width, height, .. } = self.frame;
        let set = |block: &Block| match block {
            Block::Heading(text) | Block::Paragraph(_, text) => {
                spaced(opened(self.fonts.set(text, setting, width), Role::Paragraph), 0.0, em * 0.7)
            }
            _ => vec![self.ornament()],
        };
        let lines: Vec<_> = blocks.iter().flat_map(set).collect();
        let spare = height - lines.iter().map(|line| line.height + line.below).sum::<f32>();
        [vec![Strip::new(spare.max(0.0) * share, Vec::new())], lines].concat()
    }

    /// The lists share whatever room the heading's `strips` and the numbers leave on the page.
    fn sheet(&mut self, mut strips: Vec<Strip>) -> Vec<Strip> {
        let (sheet, em) = (&self.book.sheet, self.frame.em);
        // The numbers that dice decide have rows of their own.
        for alike in (sheet.numbers).chunk_by(|a, b| a.dice.is_empty() == b.dice.is_empty()) {
            let rows = alike.len().div_ceil(MOST_BOXES_ACROSS);
            for fields in alike.chunks(alike.len().div_ceil(rows)) {
                strips.push(self.boxes(fields, em * 5.8));
            }
        }
        let used: f32 = strips.iter().map(|strip| strip.height + strip.below).sum();
        let rows = sheet.lists.chunks(LISTS_ACROSS);
        let each = (self.frame.height - used) / rows.len().max(1) as f32 - em * 0.6;
        for fields in rows {
            strips.push(self.boxes(fields, each.max(em * 7.0)));
        }
        strips
    }

    fn boxes(&mut self, fields: &[Field], height: f32) -> Strip {
        let (gap, count) = (self.frame.em * 0.6, fields.len() as f32);
        let width = (self.frame.width - gap * (count - 1.0)) / count;
        let bold = self.setting(BOLD, 0.95, Align::Left);
        let small = Setting { grey: FAINT, ..self.setting(PLAIN, 0.85, Align::Left) };
        let mut strip = Strip::new(height, Vec::new());
        let (mut bands, inner) = (Vec::new(), width - 2.0 * gap);
        for (index, field) in fields.iter().enumerate() {
            let x = index as f32 * (width + gap);
            let label = self.fonts.set(&(&field.label).into(), bold, inner);
            let band = strip.lay(opened(label, Role::Paragraph), x + gap, gap / 3.0) + gap / 1.5;
            let hint = self.fonts.set(&(&field.hint()).into(), small, inner);
            let end = band + strip.lay(hint, x + gap, band + gap / 3.0) + gap;
            strip.height = strip.height.max(end);
            bands.push(Area::new(x, 0.0, width, band));
        }
        for band in bands {
            let height = strip.height;
            strip.marks.insert(0, (band, Ink::Fill(TINT)));
            strip.marks.push((Area { height, ..band }, Ink::Frame(0.6)));
        }
        strip.below = gap;
        strip
    }
}
