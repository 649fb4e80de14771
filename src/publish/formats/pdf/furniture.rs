//! Running heads and page numbers.

use super::compose::{BOLD, Composer, PLAIN};
use super::frame::Frame;
use super::lines::{Align, LEADING};
use super::pages::{Dress, Leaf};
use super::strip::{Area, FAINT, Ink, Place, Role, Strip};
use crate::text::Lettering;

impl Composer<'_> {
    /// The first of the leaves is the title page.
    pub(crate) fn furnish(&mut self, leaves: &mut [Leaf]) {
        let (Frame { em, width, height, .. }, mut continued) = (self.frame, String::new());
        for (index, leaf) in
            leaves.iter_mut().enumerate().filter(|(_, leaf)| leaf.dress != Dress::Bare)
        {
            let mut head = Strip::new(0.0, vec![(Area::default(), Ink::Opening(Role::Furniture))]);
            match &leaf.dress {
                Dress::Story => {
                    self.head(&mut head, &range(leaf, &mut continued), &self.book.title, index)
                }
                Dress::Titled(title) => self.head(&mut head, "", title, index),
                Dress::Bare | Dress::Opening => {}
            }
            let mut foot = Strip::new(0.0, vec![(Area::default(), Ink::Opening(Role::Furniture))]);
            // Small and between dashes, so that nobody takes it for a section's number.
            let number = self.fonts.set(
                &(&format!("– {} –", index + 1)).into(),
                self.setting(PLAIN, 0.8, Align::Centre),
                width,
            );
            foot.lay(number, 0.0, height + em * 1.1);
            leaf.marks
                .splice(0..0, head.marks.into_iter().chain([(Area::default(), Ink::Resumption)]));
            leaf.marks.extend(foot.marks.into_iter().chain([(Area::default(), Ink::Resumption)]));
        }
    }

    /// The range stands at the outer edge, where a thumb finds it.
    fn head(&mut self, head: &mut Strip, range: &str, title: &str, page: usize) {
        let Frame { em, width, .. } = self.frame;
        let (bold, small) = (
            self.setting(BOLD, 1.0, Align::Left),
            self.setting(Lettering::SMALL_CAPITALS, 0.85, Align::Left),
        );
        let (range_width, title_width) =
            (self.fonts.measure(range, bold), self.fonts.measure(title, small));
        let (y, range_x) = (
            -em * (LEADING + 1.2),
            if Frame::is_right_hand(page) { width - range_width } else { 0.0 },
        );
        head.lay(self.words(range, bold), range_x, y);
        if title_width + 2.0 * (range_width + em) < width {
            head.lay(self.words(title, small), (width - title_width) / 2.0, y + em * 0.15);
        }
        head.marks.push((Area::new(0.0, -em * 1.05, width, 0.35), Ink::Fill(FAINT)));
    }
}

/// The first and the last section on a page. `continued` is the one that the page before ended in.
fn range(leaf: &Leaf, continued: &mut String) -> String {
    let anchors = leaf.marks.iter().filter_map(|(area, ink)| match ink {
        Ink::Anchor(Place::Section(number)) => Some((area.y, number.clone())),
        _ => None,
    });
    let is_continued = anchors.clone().next().is_none_or(|(y, _)| y > 0.0) && !continued.is_empty();
    let mut numbers = is_continued
        .then(|| continued.clone())
        .into_iter()
        .chain(anchors.map(|(_, number)| number));
    let (low, high) = (numbers.next().unwrap_or_default(), numbers.next_back());
    *continued = high.clone().unwrap_or(low.clone());
    high.map_or(low.clone(), |high| format!("{low}–{high}"))
}
