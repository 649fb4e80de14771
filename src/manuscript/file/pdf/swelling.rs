//! How far a PDF's compressed streams swell. The library would unpack them without a limit.

use std::io::{self, Read};

use flate2::read::ZlibDecoder;
use regex::bytes::Regex;

use crate::manuscript::error::MOST_UNPACKED;
use crate::manuscript::file::holds;

/// How far before a stream its dictionary is looked for.
const DICTIONARY: usize = 1024;
const MOST_LAYERS: usize = 4;

/// Pictures do not count, since they are unpacked one at a time.
pub(super) fn is_too_great(pdf: &[u8]) -> bool {
    let Ok(opening) = Regex::new(r"(?-u)>>\s*stream[ \r]*\n?") else {
        return false;
    };
    let (mut room, mut done) = (MOST_UNPACKED as u64, 0);
    opening.find_iter(pdf).any(|found| {
        let dictionary = &pdf[found.start().saturating_sub(DICTIONARY).max(done)..found.start()];
        done = found.end();
        let own = dictionary
            .windows(3)
            .rposition(|word| word == b"obj")
            .map_or(dictionary, |at| &dictionary[at..]);
        if holds(own, b"/BitsPerComponent") && holds(own, b"/Height") {
            return false;
        }
        let layers = own.windows(3).filter(|word| word == b"/Fl").count().min(MOST_LAYERS);
        let packed: Box<dyn Read> = Box::new(&pdf[found.end()..]);
        if layers > 0 {
            let unpacked = (0..layers).fold(packed, |inner, _| Box::new(ZlibDecoder::new(inner)));
            // A damaged stream counts as far as it goes.
            let mut unpacked = unpacked.take(room);
            _ = io::copy(&mut unpacked, &mut io::sink());
            room = unpacked.limit();
        }
        room == 0
    })
}
