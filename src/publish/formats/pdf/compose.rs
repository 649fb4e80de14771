//! Sections and their blocks as strips.

use super::SHARP;
use super::font::Fonts;
use super::frame::{Frame, INCH};
use super::lines::{Align, LEADING, Setting};
use super::pages::{Dress, Leaf};
use super::strip::{Area, Flow, Ink, Place, Role, Strip, held, opened, spaced};
use crate::gamebook::model::Placing;
use crate::publish::document::{Block, Publication, Text, Voice};
use crate::text::Lettering;

pub(crate) const PLAIN: Lettering = Lettering::empty();
pub(crate) const BOLD: Lettering = Lettering::BOLD;
/// In ems.
const INDENT: f32 = 1.3;
/// A picture that is sharp at this share of its room is not enlarged to fill it.
const LARGE_ENOUGH: f32 = 0.6;

pub(crate) struct Composer<'a> {
    pub book: &'a Publication,
    pub fonts: Fonts<'a>,
    pub frame: Frame,
}

impl Composer<'_> {
    /// `size` is in ems.
    pub(crate) fn setting(&self, lettering: Lettering, size: f32, align: Align) -> Setting {
        Setting::new(lettering, size * self.frame.em, align)
    }

    /// Sets words across the whole frame.
    pub(crate) fn words(&mut self, words: &str, setting: Setting) -> Vec<Strip> {
        self.fonts.set(&words.into(), setting, self.frame.width)
    }

    pub(crate) fn story(&mut self) -> Vec<Leaf> {
        let (book, em, mut strips) = (self.book, self.frame.em, Vec::new());
        for section in &book.sections {
            let mut number = opened(
                self.words(&section.heading, self.setting(BOLD, 1.3, Align::Centre)),
                Role::Heading,
            );
            if let Some(first) = number.first_mut() {
                first
                    .marks
                    .push((Area::default(), Ink::Anchor(Place::Section(section.heading.clone()))));
                (first.holds_next, first.gives) = (!section.blocks.is_empty(), true);
            }
            strips.extend(spaced(number, em * LEADING, em * 0.25));
            strips.extend(self.blocks(&section.blocks));
        }
        self.frame.paginate(strips, Dress::Story)
    }

    pub(crate) fn blocks(&mut self, blocks: &[Block]) -> Vec<Strip> {
        let (Frame { em, width, .. }, mut strips, mut follows_prose) =
            (self.frame, Vec::<Strip>::new(), false);
        for (index, block) in blocks.iter().enumerate() {
            let (is_first, is_last) = (index == 0, index + 1 == blocks.len());
            let own = match block {
                Block::Heading(heading) => {
                    let lines = self.fonts.set(
                        heading,
                        self.setting(Lettering::SMALL_CAPITALS, 1.1, Align::Centre),
                        width,
                    );
                    spaced(
                        held(opened(lines, Role::Heading)),
                        if is_first { 0.0 } else { em },
                        em * 0.3,
                    )
                }
                Block::Break => spaced(held(vec![self.diamonds()]), em * 0.8, em * 0.8),
                Block::Paragraph(voice, text) => {
                    let lines =
                        opened(self.paragraph(*voice, text, follows_prose), Role::Paragraph);
                    // A section's last line or two do not go to a new page alone.
                    strips
                        .last_mut()
                        .into_iter()
                        .for_each(|above| above.holds_next |= is_last && lines.len() < 2);
                    let ends_choices = *voice == Voice::Prose
                        && matches!(blocks[..index], [.., Block::Paragraph(Voice::Choice, _)]);
                    strips
                        .last_mut()
                        .filter(|_| ends_choices)
                        .into_iter()
                        .for_each(|above| above.below = em * 0.45);
                    lines
                }
                Block::Table(table) => {
                    spaced(opened(self.table(table), Role::Paragraph), em * 0.7, em * 0.7)
                }
                Block::Picture(index) => {
                    vec![Strip { holds_next: !is_last, ..self.picture(*index) }]
                }
            };
            strips.extend(own);
            follows_prose = matches!(block, Block::Paragraph(Voice::Prose, _));
        }
        strips
    }

    fn diamonds(&self) -> Strip {
        let Frame { em, width, .. } = self.frame;
        let diamond = |step: f32| {
            (
                Area::new(width / 2.0 + em * (step * 1.3 - 0.17), em * 0.15, em * 0.34, em * 0.34),
                Ink::Diamond,
            )
        };
        Strip::new(em * 0.6, [-1.0, 0.0, 1.0].map(diamond).into())
    }

    fn indented(&mut self, text: &Text, setting: Setting, indent: f32) -> Vec<Strip> {
        let mut lines = self.fonts.set(text, setting, self.frame.width - indent);
        lines.iter_mut().for_each(|line| line.marks = line.moved(indent, 0.0).collect());
        lines
    }

    fn paragraph(&mut self, voice: Voice, text: &Text, follows_prose: bool) -> Vec<Strip> {
        let Frame { em, width, .. } = self.frame;
        let lines = match voice {
            Voice::Prose => {
                let indent = if follows_prose { INDENT } else { 0.0 };
                self.fonts.set(
                    text,
                    Setting { indent, ..self.setting(PLAIN, 1.0, Align::Justified) },
                    width,
                )
            }
            Voice::Instruction => spaced(
                self.fonts.set(text, self.setting(Lettering::ITALIC, 1.0, Align::Justified), width),
                em * 0.45,
                em * 0.45,
            ),
            Voice::Verse => spaced(
                self.indented(text, self.setting(PLAIN, 1.0, Align::Left), em * 2.0 * INDENT),
                em * 0.65,
                em * 0.65,
            ),
            Voice::Choice => {
                let mut lines =
                    self.indented(text, self.setting(PLAIN, 1.0, Align::Left), em * INDENT);
                let bullet = Area::new(em * 0.35, em * 0.55, em * 0.36, em * 0.36);
                lines
                    .first_mut()
                    .into_iter()
                    .for_each(|first| first.marks.push((bullet, Ink::Diamond)));
                spaced(lines, if follows_prose { em * 0.45 } else { em * 0.1 }, em * 0.1)
            }
            Voice::Ending => spaced(
                self.fonts.set(
                    text,
                    self.setting(Lettering::SMALL_CAPITALS, 1.0, Align::Centre),
                    width,
                ),
                em * 0.65,
                em * 0.5,
            ),
        };
        // What a colon introduces must follow on the same page.
        if text.plain().ends_with(':') { held(lines) } else { lines }
    }

    fn picture(&mut self, index: usize) -> Strip {
        let (Frame { em, width, height, .. }, picture) = (self.frame, &self.book.pictures[index]);
        if picture.placing == Placing::EdgeToEdge {
            return Strip {
                flow: Flow::OwnPage,
                ..Strip::new(height, vec![(Area::default(), Ink::Backdrop(index))])
            };
        }
        let caption = opened(
            self.fonts.set(
                &picture.caption,
                self.setting(Lettering::ITALIC, 0.9, Align::Centre),
                width,
            ),
            Role::Paragraph,
        );
        let under = caption.iter().fold(0.0, |sum: f32, line| sum.max(em * 0.4) + line.height);
        let room = if picture.has_own_page() { height - under } else { height * 0.6 };
        let (across, down) = picture.fitted(width, room.max(em));
        let sharp = picture.width as f32 / SHARP * INCH / across;
        let [across, down] = [across, down].map(|side| {
            if (LARGE_ENOUGH..1.0).contains(&sharp) && !picture.has_own_page() {
                side * sharp
            } else {
                side
            }
        });
        let (flow, top) = if picture.has_own_page() {
            (Flow::OwnPage, (room - down) * 0.45)
        } else {
            (Flow::Floating, 0.0)
        };
        let marks =
            vec![(Area::new((width - across) / 2.0, top, across, down), Ink::Picture(index))];
        let mut strip =
            Strip { above: em * 0.6, below: em * 0.9, flow, ..Strip::new(down + under, marks) };
        strip.lay(caption, 0.0, top + down + em * 0.4);
        strip
    }
}
