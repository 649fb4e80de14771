//! Reads one line as a heading, in any style and language.

const MOST_DIGITS: usize = 5;
const LONGEST_LABEL: usize = 24;
/// What may part a number from the prose on the same line.
const SEPARATORS: &str = ".:)]}>-–—*_•·|/=~ ";

/// What stands around the number. A book keeps to one style, and its page numbers to another.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Style {
    /// Such as "section" or "[".
    before: String,
    after: String,
    /// Whether a title or the prose follows on the same line.
    pub is_inline: bool,
}

/// How plainly the number is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spelling {
    Digits,
    /// As in "l90" or "1 2".
    Slipped,
    /// As in "lO", which may just as well be a word.
    Letters,
}

#[derive(Clone, Debug)]
pub(crate) struct Heading {
    pub number: u32,
    pub style: Style,
    pub spelling: Spelling,
    /// Where the rest of the line starts.
    pub end: usize,
}

impl Heading {
    pub(crate) fn read(text: &str) -> Option<Self> {
        let start = text.find(|c: char| c.is_alphanumeric())?;
        let labelled = || Self::at(text, after_label(text, start)?);
        let is_plain = |heading: &Self| heading.spelling == Spelling::Digits;
        match Self::at(text, start) {
            Some(heading) if heading.spelling != Spelling::Letters => Some(heading),
            slipped => labelled().filter(is_plain).or(slipped).or_else(labelled),
        }
    }

    /// Reads the number that begins at `start`.
    fn at(text: &str, start: usize) -> Option<Self> {
        let (before, from) = text.split_at(start);
        let word = from.split(|c: char| !c.is_alphanumeric()).next()?;
        let whole = from.trim_end_matches(|c: char| !c.is_alphanumeric());
        let is_spaced_out = whole.split(' ').all(|part| part.len() <= 2) && whole.len() <= 5;
        let (written, (number, spelling)) = [whole, word]
            .into_iter()
            .filter(|written| is_spaced_out || !written.contains(' '))
            .find_map(|written| Some((written, number(written)?)))?;
        let tail = &from[written.len()..];
        let is_inline = tail.contains(char::is_alphanumeric);
        let rest = if is_inline { tail.trim_start_matches(|c| SEPARATORS.contains(c)) } else { "" };
        let after = &tail[..tail.len() - rest.len()];
        let runs_on = after.is_empty()
            || after == "-"
            || spelling == Spelling::Letters && after == " "
            || !after.contains(' ') && !rest.starts_with(char::is_uppercase)
            || rest.contains("....")
            || rest.contains(". . . .");
        if is_inline && runs_on || before.contains(['"', '“', '‘', '«', '\'', '+']) {
            return None;
        }
        // A dash that opens a line of speech belongs to the prose.
        let marks = after.trim_end_matches(['-', '–', '—', ' ']);
        let after = if is_inline && marks.contains(['.', ':']) { marks } else { after };
        let end = start + written.len() + after.len();
        let style = Style { before: marks_of(before), after: marks_of(after), is_inline };
        Some(Self { number, style, spelling, end })
    }

    pub(crate) fn is_labelled(&self) -> bool {
        self.style.before.contains(char::is_alphabetic)
    }

    /// Whether ordinary prose could start like this, as in "12 coins" or "Lose 2".
    pub(crate) fn is_loose(&self) -> bool {
        self.is_bare() || self.is_labelled()
    }

    /// Whether nothing at all marks the number out.
    pub(crate) fn is_bare(&self) -> bool {
        self.style.before.is_empty() && self.style.after.is_empty()
    }
}

/// Skips a word such as "Paragraphe" or "No.", and a sign after it.
fn after_label(text: &str, start: usize) -> Option<usize> {
    let label = text[start..].trim_start_matches(char::is_alphabetic);
    let rest = label.trim_start_matches([' ', '.', ':', '#', '§', '°']);
    let rest = ["n° ", "n°", "nr. ", "Nr. ", "no. ", "No. "]
        .iter()
        .find_map(|sign| rest.strip_prefix(sign))
        .unwrap_or(rest);
    let length = text.len() - rest.len();
    let is_word = text.len() - label.len() > start;
    (is_word && length <= LONGEST_LABEL).then_some(length)
}

fn marks_of(text: &str) -> String {
    let same_dash = |c| if "–—".contains(c) { '-' } else { c };
    let mut marks: Vec<_> =
        text.to_lowercase().chars().filter(|&c| c != ' ').map(same_dash).collect();
    marks.dedup();
    marks.into_iter().collect()
}

/// Reads digits, and the letters that OCR takes them for.
pub(crate) fn number(written: &str) -> Option<(u32, Spelling)> {
    let digit = |c: char| match c {
        'l' | 'I' | 'i' => Some('1'),
        'O' | 'o' => Some('0'),
        'Z' | 'z' => Some('2'),
        'S' | 's' => Some('5'),
        'G' => Some('6'),
        'B' => Some('8'),
        'g' => Some('9'),
        _ => c.is_ascii_digit().then_some(c),
    };
    let digits: String = written.chars().filter(|&c| c != ' ').map(digit).collect::<Option<_>>()?;
    let spelling = if digits == written {
        Spelling::Digits
    } else if written.contains(|c: char| c.is_ascii_digit()) {
        Spelling::Slipped
    } else {
        Spelling::Letters
    };
    let number = digits.parse().ok().filter(|_| digits.len() <= MOST_DIGITS)?;
    (number > 0 || spelling == Spelling::Digits).then_some((number, spelling))
}

/// The number and letter of a heading such as "Section 2b".
pub(crate) fn lettered(text: &str) -> Option<(u32, char)> {
    let text = text.trim_end_matches(|c: char| !c.is_alphanumeric());
    let letter = text.chars().next_back().filter(|letter| ('a'..='f').contains(letter))?;
    let rest =
        text.strip_suffix(letter).filter(|rest| rest.ends_with(|c: char| c.is_ascii_digit()))?;
    let heading = Heading::read(rest)
        .filter(|own| !own.style.is_inline && own.spelling == Spelling::Digits)?;
    Some((heading.number, letter))
}

/// The name of the section that this line would head.
pub(crate) fn name_in(text: &str) -> Option<String> {
    let is_plain =
        |own: &Heading| own.spelling == Spelling::Digits && !(own.style.is_inline && own.is_bare());
    let numbered = || Some(Heading::read(text).filter(is_plain)?.number.to_string());
    lettered(text).map(|(number, letter)| format!("{number}{letter}")).or_else(numbered)
}
