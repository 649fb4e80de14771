//! A PDF set like a printed gamebook. `font` shapes words, `lines` breaks them into strips,
//! `compose`, `table` and `front` make strips of blocks, `pages` deals them out, and `file`
//! writes it all.

mod compose;
mod embed;
mod file;
mod font;
mod front;
mod lines;
mod pages;
mod strip;
mod table;

use std::io;

use super::PageSize;
use crate::publish::document::Publication;
use compose::Composer;
use font::Fonts;
use pages::Frame;

pub(crate) struct Printed {
    pub bytes: Vec<u8>,
    pub pages: usize,
    /// The characters that no font has, which print as boxes.
    pub lacking: Vec<char>,
}

pub(crate) fn write(book: &Publication, size: PageSize) -> io::Result<Printed> {
    let frame = Frame::new(size);
    let mut composer = Composer { book, fonts: Fonts::new()?, frame };
    let mut pages = frame.paginate(composer.title_page());
    pages.extend(frame.paginate(composer.rules()));
    pages.extend(frame.paginate(composer.sheet()));
    let mut story = frame.paginate(composer.sections());
    composer.add_running_heads(&mut story, pages.len());
    pages.extend(story);
    Ok(Printed {
        bytes: file::write(book, &frame, &pages, &composer.fonts)?,
        pages: pages.len(),
        lacking: composer.fonts.lacking.into_iter().collect(),
    })
}
