//! Dealing strips out to pages.

use std::collections::VecDeque;

use super::frame::Frame;
use super::strip::{Flow, Mark, Strip};

/// In ems: the most by which one space grows to fill a page.
const GIVE: f32 = 1.4;

/// One side of a sheet.
#[derive(Default)]
pub(crate) struct Leaf {
    pub marks: Vec<Mark>,
    pub dress: Dress,
}

/// What a page has in its margins.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) enum Dress {
    #[default]
    Bare,
    /// Its number alone.
    Opening,
    Titled(String),
    Story,
}

struct Dealer<'a> {
    frame: &'a Frame,
    dress: Dress,
    leaves: Vec<Leaf>,
    page: Vec<Strip>,
    /// The pictures that wait for the next page.
    waiting: VecDeque<Strip>,
}

impl Frame {
    pub(crate) fn paginate(&self, strips: Vec<Strip>, dress: Dress) -> Vec<Leaf> {
        let mut dealer = Dealer {
            frame: self,
            dress,
            leaves: Vec::new(),
            page: Vec::new(),
            waiting: VecDeque::new(),
        };
        let mut group = Vec::new();
        for strip in strips {
            let is_last = !strip.holds_next;
            group.push(strip);
            if is_last {
                dealer.deal(std::mem::take(&mut group));
            }
        }
        dealer.deal(group);
        while !dealer.page.is_empty() || !dealer.waiting.is_empty() {
            dealer.turn(false);
        }
        dealer.leaves
    }
}

/// The space above the first is dropped.
fn depth<'a>(strips: impl IntoIterator<Item = &'a Strip>) -> f32 {
    let add = |(y, below): (f32, Option<f32>), strip: &Strip| {
        (y + below.map_or(0.0, |own| own.max(strip.above)) + strip.height, Some(strip.below))
    };
    strips.into_iter().fold((0.0, None), add).0
}

impl Dealer<'_> {
    fn fits<'s>(&'s self, strips: impl IntoIterator<Item = &'s Strip>) -> bool {
        depth(self.page.iter().chain(strips)) <= self.frame.height + 0.1
    }

    /// Keeps the strips on one page, if any page can hold them.
    fn deal(&mut self, mut group: Vec<Strip>) {
        let is_text = |strip: &&Strip| strip.flow == Flow::InPlace;
        if !self.fits(group.iter().filter(is_text))
            && depth(group.iter().filter(is_text)) <= self.frame.height
        {
            while !self.page.is_empty() && !self.fits(group.iter().filter(is_text)) {
                self.turn(true);
            }
        }
        let has_room = self.fits(group.iter().filter(|strip| strip.flow != Flow::OwnPage));
        self.waiting.extend(group.extract_if(.., |strip| {
            strip.flow == Flow::OwnPage || strip.flow == Flow::Floating && !has_room
        }));
        for strip in group {
            while !self.page.is_empty() && !self.fits([&strip]) {
                self.turn(true);
            }
            self.page.push(strip);
        }
    }

    /// Ends the page, and starts the next with the pictures that have waited.
    fn turn(&mut self, is_full: bool) {
        let giving = self.page.iter().skip(1).filter(|strip| strip.gives).count().max(1);
        let share = ((self.frame.height - depth(&self.page)) / giving as f32)
            .clamp(0.0, GIVE * self.frame.em);
        let (mut marks, mut y, mut below) = (Vec::new(), 0.0, None::<f32>);
        for strip in self.page.drain(..) {
            y += below.map_or(0.0, |own| {
                own.max(strip.above) + if strip.gives && is_full { share } else { 0.0 }
            });
            marks.extend(strip.moved(0.0, y));
            (y, below) = (y + strip.height, Some(strip.below));
        }
        self.leaves.extend(below.map(|_| Leaf { marks, dress: self.dress.clone() }));
        while let Some(strip) = self.waiting.pop_front() {
            match strip.flow {
                Flow::OwnPage => self.leaves.push(Leaf { marks: strip.marks, dress: Dress::Bare }),
                _ if self.page.is_empty() || self.fits([&strip]) => self.page.push(strip),
                _ => return self.waiting.push_front(strip),
            }
        }
    }
}
