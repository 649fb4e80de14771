//! A PDF set like a printed gamebook. Libraries shape, hyphenate, break lines and write the file.
//! Ours is the design: `compose`, `table` and `front` make strips of blocks, `pages` deals them
//! out, and `furniture` adds the heads and page numbers.

mod compose;
mod file;
mod font;
mod frame;
mod front;
mod furniture;
mod lines;
mod pages;
mod strip;
mod table;
mod typeface;

pub(crate) use typeface::{FontFile, Typeface, built_in_font};

use std::io;

use super::PageSize;
use crate::kind::Bleed;
use crate::publish::document::{Publication, Purpose};
use compose::Composer;
use font::Fonts;
use frame::Frame;
use pages::Leaf;

/// What a print shop asks for, in pixels to the inch.
pub(crate) const SHARP: f32 = 300.0;

pub(crate) struct Printed {
    pub bytes: Vec<u8>,
    pub pages: usize,
    /// The characters that no font has, which print as boxes.
    pub lacking: Vec<char>,
    /// Each picture that prints with fewer pixels to the inch than is sharp, and how many.
    pub blurred: Vec<(usize, f32)>,
}

/// With any bleed, the file is a print shop's inside pages: it has no cover and no links.
pub(crate) fn write(
    book: &Publication,
    size: PageSize,
    bleed: Bleed,
    typeface: &Typeface,
) -> io::Result<Printed> {
    let mut composer = Composer {
        book,
        fonts: Fonts::new(typeface, &book.language)?,
        frame: Frame::new(size, bleed, 0),
    };
    let mut leaves = composer.leaves();
    // A wider gutter makes more pages, which may call for a wider one still.
    while let wider = Frame::new(size, bleed, leaves.len())
        && wider.gutter > composer.frame.gutter
    {
        composer.frame = wider;
        leaves = composer.leaves();
    }
    file::write(book, &composer.frame, &leaves, &composer.fonts)
}

impl Composer<'_> {
    fn leaves(&mut self) -> Vec<Leaf> {
        let (book, for_shop) = (self.book, self.frame.bleed != Bleed::None);
        let mut leaves: Vec<_> =
            book.cover.filter(|_| !for_shop).map(|cover| self.cover(cover)).into_iter().collect();
        let to_right_hand = |leaves: &mut Vec<Leaf>| {
            leaves.extend((!Frame::is_right_hand(leaves.len())).then(Leaf::default))
        };
        to_right_hand(&mut leaves);
        let first = leaves.len();
        leaves.push(self.title_page());
        for page in &book.front {
            // The copyright is on the title's back, and the sheet may face the rules.
            if !matches!(page.purpose, Purpose::Copyright | Purpose::Sheet) {
                to_right_hand(&mut leaves);
            }
            leaves.extend(self.page(page));
        }
        to_right_hand(&mut leaves);
        leaves.extend(self.story());
        book.back.iter().for_each(|page| leaves.extend(self.page(page)));
        if for_shop {
            to_right_hand(&mut leaves);
        }
        self.furnish(&mut leaves[first..]);
        leaves
    }
}
