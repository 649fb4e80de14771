//! What has been worked out about the prose on the page.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::problem::Fix;
use crate::text::Revision;
use crate::transcribe::Mark;
use crate::workspace::spelling::Speller;

#[derive(Default)]
pub(crate) struct ProseMemory {
    pub spelling_off: bool,
    /// The language, and its dictionaries once a thread has loaded them.
    pub speller: Option<(String, Arc<OnceLock<Option<Speller>>>)>,
    pub of: Option<(Revision, String, bool)>,
    pub misspelt: Vec<Range<usize>>,
    pub offers: Vec<Fix>,
    pub marks: Vec<Mark>,
    pub suggestions: Option<(String, Vec<String>)>,
}

impl ProseMemory {
    /// `None` while spelling is off or its dictionaries are loading.
    pub(crate) fn speller(&self) -> Option<&Option<Speller>> {
        self.speller.as_ref().filter(|_| !self.spelling_off)?.1.get()
    }

    pub(crate) fn lacks_dictionary(&self) -> bool {
        self.speller().is_some_and(Option::is_none)
    }
}
