//! Which numbers in the prose are a scene's links. Wording alone cannot tell "go to 40" from
//! "go to 40 Baker Street", so a number is sure only where the scene's rules bear it out.

use std::ops::Range;

use super::{Recogniser, closes_phrase, numbers};
use crate::text::same_name;

/// In bytes: how far back a clause or a sentence is looked at.
const FARTHEST: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    /// A link of the scene goes there.
    Linked,
    /// It reads as a link, but the scene has none that goes there.
    Unlinked,
    /// It has a link's wording, but more likely means something else.
    Odd,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Citation {
    pub range: Range<usize>,
    /// As the link spells it, if there is one.
    pub scene: String,
    pub standing: Standing,
}

/// Prose may say 7 for the scene 007, and 007 for 7.
pub(crate) fn same_scene(a: &str, b: &str) -> bool {
    let is_number = |name: &str| name.bytes().all(|b| b.is_ascii_digit());
    same_name(a, b) || is_number(a) && a.trim_start_matches('0') == b.trim_start_matches('0')
}

impl Recogniser {
    /// Each place at which the words seem to send the reader to a scene, in order. `linked` holds
    /// the scenes that the rules lead to. Only those are looked for by name.
    pub(crate) fn citations(&self, words: &str, linked: &[&str]) -> Vec<Citation> {
        let link = |number: &str| {
            let exact = linked.iter().find(|to| **to == number);
            exact.or_else(|| linked.iter().find(|to| same_scene(to, number))).copied()
        };
        let mut found: Vec<_> = (self.wording.references(words).into_iter())
            .map(|reference| {
                let (range, to) = (reference.span.range(), link(&reference.scene));
                let standing = match to {
                    _ if self.is_odd(words, reference.lead, range.end) => Standing::Odd,
                    Some(_) => Standing::Linked,
                    None => Standing::Unlinked,
                };
                let scene = to.map_or(reference.scene, String::from);
                Citation { range, scene, standing }
            })
            .collect();
        let is_told = |found: &[Citation], to: &str| {
            (found.iter()).any(|own| own.standing == Standing::Linked && own.scene == to)
        };
        for range in numbers(words) {
            let Some(to) = link(&words[range.clone()]).filter(|to| !is_told(&found, to)) else {
                continue;
            };
            let at = found.partition_point(|own| own.range.start < range.start);
            let above = at.checked_sub(1).map(|above| &found[above]);
            if found.get(at).is_none_or(|own| own.range != range)
                && above.is_some_and(|above| self.carries_on(words, above.range.end, &range))
            {
                found.insert(at, Citation { range, scene: to.into(), standing: Standing::Linked });
            }
        }
        // A link is worded somewhere, so the last odd wording of it will do for want of a plain one.
        for at in (0..found.len()).rev() {
            if link(&found[at].scene).is_some() && !is_told(&found, &found[at].scene) {
                found[at].standing = Standing::Linked;
            }
        }
        found.extend(linked.iter().flat_map(|name| self.by_name(words, name)));
        found.sort_by_key(|own| (own.range.start, std::cmp::Reverse(own.range.end)));
        found.dedup_by(|later, earlier| later.range.start < earlier.range.end);
        found
    }

    /// Whether the number counts something, as in "turn to 40 angry guards", or is a score, as in
    /// "your Vigour will return to 40".
    fn is_odd(&self, words: &str, lead: usize, end: usize) -> bool {
        let before = &words[words.floor_char_boundary(lead.saturating_sub(FARTHEST))..lead];
        let clause = before.rsplit(|c: char| !c.is_alphabetic() && c != ' ').next();
        let subject: Vec<_> = clause.unwrap_or_default().split_whitespace().rev().take(2).collect();
        let is_joined = subject.first().is_some_and(|word| self.wording.is_joiner(word));
        !self.may_follow_link(&words[end..])
            || !is_joined && subject.iter().any(|word| self.names_quantity(word))
    }

    fn may_follow_link(&self, after: &str) -> bool {
        let next =
            after.trim_start_matches([' ', '\u{A0}']).split(|c: char| !c.is_alphabetic()).next();
        closes_phrase(after)
            || next.is_none_or(|word| word.is_empty() || self.wording.has_words(&[word]))
    }

    /// Whether the number goes on from the link that ends at `from`, as those do in "turn to 2
    /// or 3" and "turn to 4 if you pay; 5 if you run".
    fn carries_on(&self, words: &str, from: usize, number: &Range<usize>) -> bool {
        let (between, after) = (&words[from..number.start], &words[number.end..]);
        if between.len() > FARTHEST || between.contains(['.', '!', '?']) || between.contains("\n\n")
        {
            return false;
        }
        let mut rest = between.trim_end();
        while let Some(word) = rest.rsplit(|c: char| !c.is_alphabetic()).next()
            && self.wording.leads_on(word)
        {
            rest = rest[..rest.len() - word.len()].trim_end();
        }
        let is_parted = rest.len() < between.trim_end().len() || rest.ends_with([',', ';', '/']);
        // In "if you roll 2 or 3", it goes on from another number.
        let follows_number =
            rest.trim_end_matches([',', '/']).ends_with(|c: char| c.is_ascii_digit());
        is_parted && !follows_number && self.may_follow_link(after) && !self.wording.counts(after)
    }

    fn by_name(&self, words: &str, name: &str) -> Vec<Citation> {
        if name.bytes().all(|b| b.is_ascii_digit()) {
            return Vec::new();
        }
        let is_part = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
        let starts =
            words.char_indices().map(|(at, _)| at).filter(|at| !words[..*at].ends_with(is_part));
        let is_cited = |range: &Range<usize>| {
            words.get(range.clone()).is_some_and(|own| same_name(own, name))
                && !words[range.end..].starts_with(is_part)
                && self.wording.is_reference(words, range.start, range.end)
        };
        let citation = |range| Citation { range, scene: name.into(), standing: Standing::Linked };
        starts.map(|at| at..at + name.len()).filter(is_cited).map(citation).collect()
    }
}
