//! Tells a word broken at a line's end from one that has a hyphen of its own.

use rustc_hash::FxHashSet;

use super::line::Line;
use crate::gamebook::wording::{self, Wording};

/// The book's own words serve as the dictionary, so that any language will do.
pub(crate) struct Hyphens {
    words: FxHashSet<String>,
    /// Whether the book breaks plain words at all.
    breaks_words: bool,
}

fn is_in_word(c: char) -> bool {
    c.is_alphabetic() || c == '-'
}

/// The two halves of a word that may be broken, in lower case.
fn halves(above: &str, below: &str) -> Option<(String, String)> {
    let first = above.strip_suffix('-')?.rsplit(|c: char| !c.is_alphabetic()).next()?;
    let second = below.split(|c: char| !c.is_alphabetic()).next()?;
    (!first.is_empty() && !second.is_empty()).then(|| (first.to_lowercase(), second.to_lowercase()))
}

impl Hyphens {
    pub(crate) fn of(lines: &[&Line]) -> Self {
        let broken: Vec<_> =
            lines.windows(2).filter_map(|pair| halves(&pair[0].text, &pair[1].text)).collect();
        let mut words = FxHashSet::default();
        let mut starts_broken = false;
        for line in lines.iter().filter(|_| !broken.is_empty()) {
            let text = line.text.to_lowercase();
            let whole = text.split(|c| !is_in_word(c)).skip(usize::from(starts_broken));
            words.extend(whole.map(str::to_owned));
            starts_broken = text.ends_with('-');
        }
        let known = |between: &str| {
            broken.iter().filter(|(a, b)| words.contains(&format!("{a}{between}{b}"))).count()
        };
        let breaks_words = known("") >= known("-");
        Self { words, breaks_words }
    }

    /// Whether the hyphen that ends `above` is there only for the line's sake.
    pub(crate) fn is_soft(&self, above: &str, below: &str) -> bool {
        let Some((first, second)) = halves(above, below) else {
            return false;
        };
        let knows = |word: &str| self.words.contains(word);
        let is_in_link = || {
            let links = wording::references(&format!("{above}{below}"));
            links.iter().any(|link| (link.lead..link.span.start).contains(&above.len()))
        };
        if knows(&format!("{first}-{second}"))
            || (Wording::built_in().has_words(&[&first, &second]) && is_in_link())
        {
            return false;
        }
        let is_compound = [&first, &second].iter().all(|half| half.len() > 3 && knows(half));
        let is_name = below.starts_with(char::is_uppercase)
            && above.trim_end_matches('-').ends_with(char::is_lowercase);
        !is_name && (knows(&format!("{first}{second}")) || self.breaks_words && !is_compound)
    }
}
