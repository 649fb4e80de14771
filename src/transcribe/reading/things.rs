//! Lists of things, as in "a rope, some candles and the word EMBER".

use crate::gamebook::wording::{Key, Passage, Stretch, TokenKind, plain_word};

/// In words. A longer phrase is seldom only a name.
const LONGEST_NAME: usize = 5;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Thing {
    /// Empty when the words make no name.
    pub name: String,
    /// Those that carry meaning, in the singular.
    pub words: Vec<String>,
    pub is_codeword: bool,
    pub stretch: Stretch,
}

impl Thing {
    pub(crate) fn named(name: &str, passage: &Passage) -> Self {
        Self {
            name: name.into(),
            words: meaningful(passage, passage.all()),
            is_codeword: false,
            stretch: 0..0,
        }
    }

    /// Whether this is such a thing: "a small gold key" is "a golden key".
    pub(crate) fn is_a(&self, other: &Self) -> bool {
        let alike = |a: &str, b: &str| {
            let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
            a == b || (short.len() > 3 && long.len() - short.len() < 3 && long.starts_with(short))
        };
        let has = |word: &String| self.words.iter().any(|own| alike(own, word));
        !other.words.is_empty() && other.words.iter().all(has)
    }
}

/// What a condition asks for.
pub(crate) struct Asked {
    pub things: Vec<Thing>,
    /// Any one of them will do.
    pub any: bool,
}

/// The things that a condition lists at the start of `within`. After "if you have", only
/// an article, a number or a capital tells a thing from a deed such as "drunk the potion".
pub(crate) fn asked(passage: &Passage, within: Stretch, needs_article: bool) -> Asked {
    let mut asked = Asked { things: Vec::new(), any: false };
    let mut unjoined = Vec::new();
    for (index, part) in parts(passage, within).into_iter().enumerate() {
        let Some(thing) = thing(passage, part.stretch.clone(), index > 0 || needs_article, true)
        else {
            break;
        };
        let goes_on = thing.stretch.end == part.stretch.end;
        unjoined.push(thing);
        // What follows a comma belongs to the list only if an "and" or "or" closes it.
        if index == 0 || part.joiner.is_some() {
            asked.things.append(&mut unjoined);
            asked.any |= part.joiner == Some(Key::Or);
        }
        if !goes_on {
            break;
        }
    }
    asked
}

/// The things that are listed after words such as "you find".
pub(crate) fn listed(passage: &Passage, within: Stretch) -> Vec<Thing> {
    // What stands in brackets describes a thing, and is none.
    let parts = parts(passage, within.clone()).into_iter();
    let parts = parts.filter(|part| {
        part.stretch.start == within.start || !passage.is_sign(part.stretch.start - 1, "(")
    });
    // Gold and the like are counted elsewhere, but a list may start with them.
    let parts = parts
        .skip_while(|part| passage.quantities(part.stretch.clone()).any(|(_, q)| !q.is_statistic));
    let mut things = parts.map(|part| thing(passage, part.stretch, true, false));
    let first = things.next().flatten();
    first.map_or_else(Vec::new, |first| [first].into_iter().chain(things.flatten()).collect())
}

/// Each phrase of the stretch, as something that might be a thing.
pub(crate) fn mentioned(passage: &Passage, within: Stretch) -> Vec<Thing> {
    let mention = |part: Part| Thing {
        name: String::new(),
        words: meaningful(passage, part.stretch.clone()),
        is_codeword: false,
        stretch: part.stretch,
    };
    parts(passage, within).into_iter().map(mention).collect()
}

struct Part {
    stretch: Stretch,
    /// The "and" or "or" before it.
    joiner: Option<Key>,
}

/// Whether this is the comma in "a small, silver bell".
fn parts_adjectives(passage: &Passage, at: usize) -> bool {
    passage.is_sign(at, ",") && passage.is(Key::Adjectives, at.wrapping_sub(1))
}

fn parts(passage: &Passage, within: Stretch) -> Vec<Part> {
    let (mut parts, mut start, mut joiner) = (Vec::new(), within.start, None);
    let mut at = start;
    while at <= within.end {
        let joins = [Key::And, Key::Or]
            .into_iter()
            .find_map(|key| Some((key, passage.words_at(key, at, within.end)?)));
        let is_break = at == within.end
            || matches!(passage.kind(at), Some(TokenKind::Link(_)))
            || (passage.is_sign(at, ".,;:!?()…-") && !passage.is_upper_case(at + 1))
            || passage.is_sign(at, ".,;!?()");
        if joins.is_none() && (!is_break || (at < within.end && parts_adjectives(passage, at))) {
            at += 1;
            continue;
        }
        if start < at {
            parts.push(Part { stretch: start..at, joiner: joiner.take() });
        }
        joiner = joins.map(|(key, _)| key).or(joiner);
        at = joins.map_or(at + 1, |(_, end)| end);
        start = at;
    }
    parts
}

/// `whole` keeps words such as "on witchcraft" in the name.
fn thing(passage: &Passage, part: Stretch, needs_article: bool, whole: bool) -> Option<Thing> {
    let article = passage.words_at(Key::Articles, part.start, part.end);
    let mut start = article.unwrap_or(part.start);
    start += usize::from(passage.number(start).is_some());
    if let Some(hit) = passage.at(Key::Codewords, start, part.end) {
        return Some(Thing {
            name: passage.one_line(hit.named()),
            words: Vec::new(),
            is_codeword: true,
            stretch: part.start..hit.end,
        });
    }
    let is_marked = start > part.start || passage.is_capitalised(start) || !needs_article;
    if !is_marked || passage.quantity(start).is_some() {
        return None;
    }
    let until = |key, end| (start..end).find(|at| passage.is(key, *at)).unwrap_or(end);
    let end = until(Key::ThingEnds, part.end);
    let mut name = start..if whole { end } else { until(Key::Prepositions, end) };
    while !name.is_empty() && passage.is_small_word(name.end - 1) {
        name.end -= 1;
    }
    let is_word = |at| {
        passage.kind(at) == Some(TokenKind::Word) && (whole || !passage.is(Key::NonThings, at))
    };
    let is_name = (whole || name.len() <= LONGEST_NAME)
        && name.clone().all(|at| is_word(at) || parts_adjectives(passage, at));
    let words = meaningful(passage, start..end);
    (!words.is_empty()).then(|| Thing {
        name: if is_name { passage.title(name) } else { String::new() },
        words,
        is_codeword: false,
        stretch: part.start..end,
    })
}

fn meaningful(passage: &Passage, stretch: Stretch) -> Vec<String> {
    let is_word =
        |at: &usize| passage.kind(*at) == Some(TokenKind::Word) && !passage.is_small_word(*at);
    let singular = |at: usize| plain_word(passage.word(at).trim_end_matches(['s', 'x', '\'']));
    stretch.filter(is_word).map(singular).filter(|word| !word.is_empty()).collect()
}
