//! Where a passage's sentences begin. In a list of choices, stops are often left out.

use super::{Key, Passage, Stretch, TokenKind};

/// Signs that may part one choice from the next.
const SEPARATORS: &str = ",;)/";

impl Passage<'_> {
    pub(crate) fn sentences(&self) -> Vec<Stretch> {
        let mut starts: Vec<_> = self.all().filter(|at| self.opens_sentence(*at)).collect();
        starts.push(self.tokens.len());
        let mut sentences: Vec<Stretch> = Vec::new();
        // From the last to the first, since what follows a link's words tells whose they are.
        for pair in starts.windows(2).rev() {
            let (start, end) = (pair[0], pair[1]);
            let next = sentences.last().cloned().unwrap_or_default();
            match self.next_label(start..end, next) {
                Some(cut) => sentences.extend([cut..end, start..cut]),
                None => sentences.push(start..end),
            }
        }
        sentences.reverse();
        sentences
    }

    pub(crate) fn is_link(&self, at: usize) -> bool {
        matches!(self.kind(at), Some(TokenKind::Link(_)))
    }

    /// Where the words after a sentence's last link begin, if they are the label of the next
    /// link, as in "Turn to 2 a return? Turn to 3".
    fn next_label(&self, sentence: Stretch, next: Stretch) -> Option<usize> {
        let link = sentence.clone().rfind(|at| self.is_link(*at))?;
        let label = (link + 1..sentence.end).find(|at| !self.is_sign(*at, SEPARATORS))?;
        let is_word = |at: &usize| !matches!(self.kind(*at), Some(TokenKind::Sign(_)));
        (label..sentence.end).find(is_word)?;
        let mut words = next.filter(is_word);
        let leads_with_link = words.next().is_some_and(|first| self.is_link(first));
        let last = sentence.end - 1;
        let is_label = self.is_sign(last, "?…:")
            || words.next().is_none() && !self.is_sign(last, ".!") && !self.is(Key::Ifs, label);
        (leads_with_link && is_label).then_some(label)
    }

    fn opens_sentence(&self, at: usize) -> bool {
        let Some(before) = at.checked_sub(1) else {
            return true;
        };
        let token = &self.tokens[at];
        if token.opens_line {
            // A line that was wrapped by hand goes on in lower case.
            let is_wrapped = self.quote(at..at + 1).starts_with(char::is_lowercase);
            return !is_wrapped || self.is_sign(before, ".!?:") || self.opens_listed_choice(at);
        }
        let closes = usize::from(self.is_sign(before, ")"));
        let has_ended = self.is_sign(before.saturating_sub(closes), ".!?…");
        let is_decimal =
            self.digits(at).is_some() && self.tokens[before].bytes.end == token.bytes.start;
        has_ended && !is_decimal && !self.is_sign(at, ".!?…),")
    }

    /// Whether a link closes this line and the one above, and no word carries one into the other.
    fn opens_listed_choice(&self, at: usize) -> bool {
        let ends_in_link = |end: usize| {
            let last = (0..end).rev().find(|at| !self.is_sign(*at, ".,;)?"));
            last.is_some_and(|last| self.is_link(last))
        };
        let carries_on =
            || [Key::Ifs, Key::Joiners, Key::Otherwise].iter().any(|key| self.is(*key, at));
        let end =
            || (at + 1..).find(|at| self.tokens.get(*at).is_none_or(|token| token.opens_line));
        ends_in_link(at) && !self.is_link(at) && !carries_on() && end().is_some_and(ends_in_link)
    }
}
