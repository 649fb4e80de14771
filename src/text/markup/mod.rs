//! Styles in prose, and the Markdown that stores them.
//!
//! Only emphasis, small capitals, headings, verse and breaks mean anything. Lists, links, code and
//! HTML are text, since a story's dashes, numbers and brackets would be taken for them.

mod read;
mod restyle;
mod styled;
mod typography;
mod write;

pub use restyle::restyle;
pub use styled::Styled;
pub use typography::Typography;

use std::borrow::Cow;
use std::ops::Range;

const SMALL_CAPITALS_END: &str = "]{.smallcaps}";
const BREAK: &str = "* * *";

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Lettering: u8 {
        const ITALIC = 1;
        const BOLD = 1 << 1;
        const SMALL_CAPITALS = 1 << 2;
        const HEADING = 1 << 3;
        const VERSE = 1 << 4;
        /// A line that parts two passages.
        const BREAK = 1 << 5;
        /// A sign of the markup itself, which no reader sees.
        const SIGN = 1 << 6;
        /// Stays as it was typed, even if it is a straight quote.
        const ESCAPED = 1 << 7;
    }
}

impl Lettering {
    /// What only a whole line can be.
    pub const OF_LINES: Self = Self::HEADING.union(Self::VERSE).union(Self::BREAK);
    pub const OF_WORDS: Self = Self::ITALIC.union(Self::BOLD).union(Self::SMALL_CAPITALS);
}

/// How a book stores its prose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Markup {
    #[default]
    Plain,
    Markdown,
}

impl Markup {
    /// The source cut wherever its lettering changes, with the signs as runs of their own.
    pub fn runs(self, source: &str) -> Vec<(Range<usize>, Lettering)> {
        if self == Self::Plain || !read::may_have_signs(source) {
            return vec![(0..source.len(), Lettering::empty())];
        }
        runs_of(&read::letterings(source)).collect()
    }

    /// The source with a space for each sign, so that every word keeps its place.
    pub fn blanked(self, source: &str) -> Cow<'_, str> {
        let mut words = Cow::Borrowed(source);
        for (range, _) in
            self.runs(source).into_iter().filter(|run| run.1.contains(Lettering::SIGN))
        {
            words.to_mut().replace_range(range.clone(), &" ".repeat(range.len()));
        }
        words
    }

    /// The words and their styles, with quotes and dashes as they were typed.
    pub fn read(self, source: &str) -> Styled {
        self.show(source, &mut Typography::none())
    }

    /// What a reader sees.
    pub fn show(self, source: &str, typography: &mut Typography) -> Styled {
        let mut styled = Styled::default();
        for (range, lettering) in self.runs(source) {
            if !lettering.contains(Lettering::SIGN) {
                styled.push(&typography.set(source, range, lettering), lettering);
            }
        }
        styled
    }

    /// A source that reads as these words, and as these styles if it can hold them.
    pub fn write(self, styled: &Styled) -> String {
        match self {
            Self::Plain => styled.to_string(),
            Self::Markdown => write::markdown(styled),
        }
    }

    /// The source less a part of it. The styles of the rest hold, even if the part has half of their signs.
    pub fn without(self, source: &str, part: Range<usize>) -> String {
        let mut rest = Styled::default();
        for (run, lettering) in
            self.runs(source).into_iter().filter(|run| !run.1.contains(Lettering::SIGN))
        {
            let [start, end] = [part.start, part.end].map(|at| at.clamp(run.start, run.end));
            rest.push(&[&source[run.start..start], &source[end..run.end]].concat(), lettering);
        }
        let cut = [&source[..part.start], &source[part.end..]].concat();
        if self.read(&cut) == rest { cut } else { self.write(&rest) }
    }

    /// A plain book's quotes and dashes stay as they were typed.
    pub fn typography(self, language: &str) -> Typography {
        match self {
            Self::Plain => Typography::none(),
            Self::Markdown => Typography::of(language),
        }
    }
}

/// In characters. Lines that are all this long were wrapped by hand to fit a screen.
const WRAPPED: std::ops::RangeInclusive<usize> = 50..=100;

/// A space for lines that were broken only to fit a screen. Verse and lists keep their breaks.
pub(crate) fn line_joint(lines: &[&str]) -> &'static str {
    let full = &lines[..lines.len().saturating_sub(1)];
    let breaks_sentence = |pair: &[&str]| {
        pair[0].ends_with(char::is_alphabetic) && pair[1].starts_with(char::is_lowercase)
    };
    let is_wrapped = lines.windows(2).any(breaks_sentence)
        && (full.iter()).all(|line| WRAPPED.contains(&line.chars().count()));
    if is_wrapped { " " } else { "\n" }
}

/// Groups a lettering for each byte.
fn runs_of(letterings: &[Lettering]) -> impl Iterator<Item = (Range<usize>, Lettering)> {
    letterings.chunk_by(PartialEq::eq).scan(0, |at, run| {
        *at += run.len();
        Some((*at - run.len()..*at, run[0]))
    })
}
