//! Sections and their blocks as strips.

use super::font::{Face, Fonts};
use super::lines::{Align, LEADING, Setting};
use super::pages::Frame;
use super::strip::{Area, FAINT, Ink, Place, Strip, held, spaced};
use crate::publish::document::{Block, Publication, Text, Voice};

pub(crate) struct Composer<'a> {
    pub book: &'a Publication,
    pub fonts: Fonts,
    pub frame: Frame,
}

impl Composer<'_> {
    /// `size` is in ems.
    pub(crate) fn setting(&self, face: Face, size: f32, align: Align) -> Setting {
        Setting::new(face, size * self.frame.em, align)
    }

    /// Sets words across the whole frame.
    pub(crate) fn words(&mut self, words: &str, setting: Setting) -> Vec<Strip> {
        self.fonts.set(&words.into(), setting, self.frame.width)
    }

    pub(crate) fn sections(&mut self) -> Vec<Strip> {
        let (book, em, mut strips) = (self.book, self.frame.em, Vec::new());
        for section in &book.sections {
            let setting = self.setting(Face::Bold, 1.4, Align::Centre);
            let mut number = self.words(&section.heading, setting);
            if let Some(first) = number.first_mut() {
                let place = Place::Section(section.heading.clone());
                first.marks.push((Area::default(), Ink::Anchor(place)));
                first.holds_next = !section.blocks.is_empty();
            }
            strips.extend(spaced(number, em * 1.7, em * 0.3));
            strips.extend(self.blocks(&section.blocks));
        }
        strips
    }

    pub(crate) fn blocks(&mut self, blocks: &[Block]) -> Vec<Strip> {
        let em = self.frame.em;
        let set = |block: &Block| match block {
            Block::Heading(heading) => {
                let setting = self.setting(Face::Bold, 1.0, Align::Left);
                spaced(held(self.words(heading, setting)), em * 1.4, 0.0)
            }
            Block::Paragraph(voice, text) => self.paragraph(*voice, text),
            Block::Table(table) => spaced(self.table(table), em * 0.8, em * 0.8),
            Block::Picture(index) => spaced(self.picture(*index), em * 0.5, em * 0.9),
        };
        blocks.iter().flat_map(set).collect()
    }

    fn paragraph(&mut self, voice: Voice, text: &Text) -> Vec<Strip> {
        let Frame { em, width, .. } = self.frame;
        match voice {
            Voice::Prose | Voice::Instruction => {
                let setting = Setting {
                    is_slanted: voice == Voice::Instruction,
                    ..self.setting(Face::Serif, 1.0, Align::Justified)
                };
                let lines = spaced(self.fonts.set(text, setting, width), em * 0.55, em * 0.55);
                // What a colon introduces must follow on the same page.
                if text.plain().ends_with(':') { held(lines) } else { lines }
            }
            Voice::Choice => {
                let (setting, indent) = (self.setting(Face::Serif, 1.0, Align::Left), em * 1.4);
                let mut lines = self.fonts.set(text, setting, width - indent);
                for line in &mut lines {
                    line.marks = line.moved(indent, 0.0).collect();
                }
                if let Some(first) = lines.first_mut() {
                    let bullet = Area::new(em * 0.35, em * 0.58, em * 0.38, em * 0.38);
                    first.marks.push((bullet, Ink::Diamond));
                }
                spaced(lines, 0.0, em * 0.25)
            }
            Voice::Ending => {
                let setting = self.setting(Face::Bold, 0.9, Align::Centre);
                spaced(self.fonts.set(text, setting, width), em * 0.7, em * 0.5)
            }
        }
    }

    fn picture(&self, index: usize) -> Vec<Strip> {
        let frame = self.frame;
        let strip = self.book.pictures.get(index).map(|picture| {
            let (width, height) = picture.fitted(frame.width, frame.height * 0.7);
            let area = Area::new((frame.width - width) / 2.0, 0.0, width, height);
            Strip::new(height, vec![(area, Ink::Picture(index))])
        });
        strip.into_iter().collect()
    }

    /// Heads each page with the range of its sections, at the outer edge where a thumb finds it.
    /// `first` is the number of pages that come before these.
    pub(crate) fn add_running_heads(&mut self, pages: &mut [Strip], first: usize) {
        let Frame { em, width, .. } = self.frame;
        let (book, mut continued) = (self.book, String::new());
        let bold = self.setting(Face::Bold, 1.0, Align::Left);
        let small = Setting { grey: FAINT, ..self.setting(Face::Serif, 0.78, Align::Left) };
        let title_width = self.fonts.measure(&book.title, small);
        for (index, page) in (first..).zip(pages) {
            let is_continued = !page
                .marks
                .iter()
                .any(|(area, ink)| area.y == 0.0 && matches!(ink, Ink::Anchor(_)));
            let numbers = page.marks.iter().filter_map(|(_, ink)| match ink {
                Ink::Anchor(Place::Section(number)) => Some(number.clone()),
                _ => None,
            });
            let mut numbers = is_continued.then_some(continued).into_iter().chain(numbers);
            let (low, high) = (numbers.next().unwrap_or_default(), numbers.next_back());
            let range = match &high {
                Some(high) => format!("{low}–{high}"),
                None => low.clone(),
            };
            continued = high.unwrap_or(low);
            let range_width = self.fonts.measure(&range, bold);
            let (range_x, title_x) = if Frame::is_right_hand(index) {
                (width - range_width, 0.0)
            } else {
                (0.0, width - title_width)
            };
            let y = -em * (LEADING + 1.3);
            let mut head = Strip::default();
            head.lay(self.words(&range, bold), range_x, y);
            if title_width + range_width + em < width {
                head.lay(self.words(&book.title, small), title_x, y + em * 0.23);
            }
            let rule = Area::new(0.0, -em * 1.15, width, 0.35);
            head.marks.push((rule, Ink::Fill(FAINT)));
            page.marks.splice(0..0, head.marks);
        }
    }
}
