//! A puzzle's answer, which a playable page holds only as a digest.

use siphasher::sip::SipHasher;

use crate::gamebook::format::{Entry, Format, Links, Trial};
use crate::gamebook::model::{Book, Part};
use crate::text::{fold, same_name};

const SEAL: &str = "sealed:";

/// What stands for the answer in a book that must not give it away.
fn sealed(answer: &str) -> String {
    format!("{SEAL}{:016x}", SipHasher::new().hash(fold(answer).as_bytes()))
}

pub(super) fn is_right(given: &str, answer: &str) -> bool {
    let is_sealed = answer.strip_prefix(SEAL).is_some_and(|digest| digest.len() == 16);
    if is_sealed { sealed(given) == answer } else { same_name(given, answer) }
}

impl Book {
    /// A file of links with a digest in the place of each answer. `None` for any other file.
    pub(crate) fn with_answers_sealed(&self, file: &str, text: &str) -> Option<String> {
        Part::of(file).filter(|(_, part)| *part == Part::Links)?;
        let vocabulary = &self.common.vocabulary;
        let mut links = Links::read(text, vocabulary).value;
        for link in links.iter_mut().filter_map(Entry::good_mut) {
            if let Trial::Answer(answer) = &mut link.trial {
                *answer = sealed(answer);
            }
        }
        Some(links.write(text, vocabulary).unwrap_or_else(|| links.to_text()))
    }
}
