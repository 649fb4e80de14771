//! Finding the styles in Markdown.

use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag};

use super::{Lettering, SMALL_CAPITALS_END};

/// Stands for punctuation that the parser must not act on.
const INERT: u8 = b',';

pub(super) fn may_have_signs(source: &str) -> bool {
    source.contains(['*', '_', '#', '>', '\\', '{'])
        || source.contains('-') && source.lines().any(is_break)
}

pub(super) fn is_break(line: &str) -> bool {
    let marks = line.chars().filter(|c| !c.is_whitespace());
    marks.clone().count() >= 3
        && ['*', '-', '_'].iter().any(|mark| marks.clone().all(|c| c == *mark))
}

/// What a line is, and the length of the signs that open it and say so.
pub(super) fn opening(line: &str) -> (Lettering, usize) {
    let (words, is_gap) =
        (line.trim_start_matches(' '), |rest: &str| rest.is_empty() || rest.starts_with(' '));
    let (lettering, rest) = match (words.trim_start_matches('#'), words.strip_prefix('>')) {
        _ if is_break(line) => return (Lettering::BREAK, 0),
        (rest, _) if (1..=6).contains(&(words.len() - rest.len())) && is_gap(rest) => {
            (Lettering::HEADING, rest.trim_start())
        }
        // Further spaces indent the line.
        (_, Some(rest)) => (Lettering::VERSE, rest.strip_prefix(' ').unwrap_or(rest)),
        _ => return (Lettering::empty(), 0),
    };
    (lettering, line.len() - rest.len())
}

/// One for each byte.
pub(super) fn letterings(source: &str) -> Vec<Lettering> {
    let mut reader = Reader {
        all: vec![Lettering::empty(); source.len()],
        probe: source.into(),
        brackets: Vec::new(),
    };
    let mut start = 0;
    for line in source.split('\n') {
        reader.line(line, start);
        start += line.len() + 1;
    }
    // Only ASCII was changed, so this never replaces anything.
    let probe = String::from_utf8_lossy(&reader.probe).into_owned();
    for (event, range) in Parser::new(&probe).into_offset_iter() {
        match event {
            Event::Start(Tag::Emphasis) => reader.enclose(range, [1, 1], Lettering::ITALIC),
            Event::Start(Tag::Strong) => reader.enclose(range, [2, 2], Lettering::BOLD),
            _ => {}
        }
    }
    reader.all
}

struct Reader {
    all: Vec<Lettering>,
    /// A copy in which the parser can find nothing but paragraphs and emphasis.
    probe: Vec<u8>,
    /// Where the paragraph's open brackets stand.
    brackets: Vec<usize>,
}

impl Reader {
    fn add(&mut self, range: Range<usize>, lettering: Lettering) {
        self.all[range].iter_mut().for_each(|own| *own |= lettering);
    }

    fn enclose(
        &mut self,
        range: Range<usize>,
        [opening, closing]: [usize; 2],
        lettering: Lettering,
    ) {
        self.add(range.start..range.start + opening, Lettering::SIGN);
        self.add(range.end - closing..range.end, Lettering::SIGN);
        self.add(range, lettering);
    }

    fn line(&mut self, line: &str, start: usize) {
        let ((kind, signs), end) = (opening(line), start + line.len());
        self.enclose(start..end, [signs, 0], kind);
        if kind == Lettering::BREAK || line.trim().is_empty() {
            self.brackets.clear();
            return self.probe[start..end].fill(b' ');
        }
        // An indent would make code of the line, and a star and a space would make a list.
        let words = line.trim_start_matches([' ', '\t']);
        let is_bullet = words == "*" || words.starts_with("* ") || words.starts_with("*\t");
        self.probe[start..end - words.len() + usize::from(is_bullet)].fill(INERT);

        let mut bytes = (start..).zip(line.bytes()).peekable();
        while let Some((at, byte)) = bytes.next() {
            match byte {
                b'\\'
                    if let Some((next, _)) =
                        bytes.next_if(|next| next.1.is_ascii_punctuation()) =>
                {
                    self.add(at..next, Lettering::SIGN);
                    self.add(next..next + 1, Lettering::ESCAPED);
                    self.probe[next] = INERT;
                }
                b'[' => self.brackets.push(at),
                b']' if let Some(open) = self.brackets.pop()
                    && line[at - start..].starts_with(SMALL_CAPITALS_END) =>
                {
                    let length = SMALL_CAPITALS_END.len();
                    self.enclose(open..at + length, [1, length], Lettering::SMALL_CAPITALS);
                }
                _ => {}
            }
            if byte.is_ascii_punctuation() && !b"*_".contains(&byte)
                || byte.is_ascii_control() && byte != b'\t'
            {
                self.probe[at] = INERT;
            }
        }
    }
}
