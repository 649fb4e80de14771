//! From a gamebook to a printed one. An `edition` puts the rules into words, which gives a
//! `document` of paragraphs and links, and `formats` writes that as a file.

pub(crate) mod document;
pub(crate) mod edition;
pub mod formats;
