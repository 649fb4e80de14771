//! The words that name a thing, as in "a rope", "two tram tokens" and "the word EMBER".

use crate::gamebook::wording::{Key, Language, Passage, Stretch, TokenKind, plain_word};
use crate::text::same_name;

/// In words. A longer phrase is seldom only a name.
const LONGEST_NAME: usize = 5;
/// In words: how many may stand between an article and a name in capitals.
const MOST_ADJECTIVES: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ThingKind {
    #[default]
    Item,
    Codeword,
    /// It is kept as a codeword.
    Skill,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Article {
    #[default]
    None,
    /// It brings in something new, as "a" and a number do.
    Indefinite,
    Definite,
    Your,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Thing {
    /// Empty when the words make no name, as "this item" does not.
    pub name: String,
    /// Those that carry meaning, in the singular.
    pub words: Vec<String>,
    pub kind: ThingKind,
    /// How many there are, if the prose counts more than one.
    pub count: Option<i32>,
    pub article: Article,
    /// It is written with capitals.
    pub stands_out: bool,
    /// It has the name of a weapon.
    pub is_weapon: bool,
    /// The one of its words that says what it is.
    pub noun: String,
    pub stretch: Stretch,
}

/// Whether two words differ only in their endings.
pub(crate) fn are_alike(a: &str, b: &str) -> bool {
    let shared = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
    let (a_rest, b_rest) = (a.chars().count() - shared, b.chars().count() - shared);
    a == b
        || (shared > 3 && (a.strip_suffix("ing") == Some(b) || b.strip_suffix("ing") == Some(a)))
        || (shared > 3 && a_rest.min(b_rest) == 0 && a_rest + b_rest < 3)
        || (shared > 4 && a_rest.max(b_rest) < 2)
        || (shared > 7 && a_rest.max(b_rest) < 3)
}

impl Thing {
    pub(crate) fn named(name: &str, kind: ThingKind, language: &Language) -> Self {
        let passage = Passage::new(name, language, &[]);
        let (words, is_weapon) =
            (meaningful(&passage, passage.all()), is_weapon(&passage, passage.all()));
        Self { name: name.into(), words, kind, is_weapon, ..Self::default() }
    }

    /// Whether this is such a thing: "a small gold key" is "a golden key".
    pub(crate) fn is_a(&self, other: &Self) -> bool {
        let has = |word: &String| self.words.iter().any(|own| are_alike(own, word));
        !other.words.is_empty() && other.words.iter().all(has)
    }

    pub(crate) fn is_same(&self, other: &Self) -> bool {
        (!self.name.is_empty() && same_name(&self.name, &other.name))
            || (self.is_a(other) && other.is_a(self))
    }
}

/// One entry of a list such as "a rope, some candles and a lamp".
pub(super) struct Part {
    pub stretch: Stretch,
    /// The "and" or "or" before it.
    pub joiner: Option<Key>,
}

/// Whether this is the comma in "a small, silver bell".
fn parts_adjectives(passage: &Passage, at: usize) -> bool {
    passage.is_sign(at, ",") && passage.is(Key::Adjectives, at.wrapping_sub(1))
}

pub(super) fn parts(passage: &Passage, within: Stretch) -> Vec<Part> {
    let (mut parts, mut start, mut joiner) = (Vec::new(), within.start, None);
    let mut at = start;
    while at <= within.end {
        let joins = [Key::And, Key::Or]
            .into_iter()
            .find_map(|key| Some((key, passage.words_at(key, at, within.end)?)));
        let is_break = at == within.end
            || passage.is_link(at)
            || passage.is_sign(at, ".,;:!?()…=")
            || (passage.is_sign(at, "-") && !passage.is_upper_case(at + 1));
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

/// How a name is to be looked for.
#[derive(Clone, Copy, Default)]
pub(super) struct Naming {
    /// Words with no article, number or capital may be a name too.
    pub is_bare: bool,
    /// Words such as "on witchcraft" stay in the name.
    pub is_whole: bool,
    /// Capitals show where a name starts and ends.
    pub by_capitals: bool,
}

fn article(passage: &Passage, part: &Stretch) -> (Article, Option<i32>, usize) {
    let start = passage.words_at(Key::Articles, part.start, part.end).unwrap_or(part.start);
    let count = passage.figure(start).filter(|_| start + 1 < part.end);
    let article = match () {
        () if passage.is(Key::Your, part.start) => Article::Your,
        () if start > part.start && !passage.is(Key::Indefinites, part.start) => Article::Definite,
        () if start > part.start || count.is_some() => Article::Indefinite,
        () => Article::None,
    };
    // In "30 feet of rope" and "a +2 sword" the number counts no things.
    if count.is_some() && passage.is(Key::Units, start + 1) && passage.is(Key::Of, start + 2) {
        return (article, None, (start + 3).min(part.end));
    }
    let bonus = if passage.is_sign(start, "+") { 2 } else { usize::from(count.is_some()) };
    (article, count.filter(|count| *count > 1), (start + bonus).min(part.end))
}

/// The thing that is named at the start of `part`.
pub(super) fn thing(passage: &Passage, part: Stretch, naming: Naming) -> Option<Thing> {
    let (article, count, start) = article(passage, &part);
    if let Some(hit) = passage.at(Key::Codewords, start, part.end) {
        let (name, stretch) = (passage.one_line(hit.named()), part.start..hit.end);
        return Some(Thing { name, kind: ThingKind::Codeword, stretch, ..Thing::default() });
    }
    if article == Article::None && !passage.is_capitalised(start) && !naming.is_bare {
        return None;
    }
    let until = |key, end| (start..end).find(|at| passage.is(key, *at)).unwrap_or(end);
    let mut end = until(Key::ThingEnds, part.end);
    let mut name = start..if naming.is_whole { end } else { until(Key::Prepositions, end) };
    let is_next = |at: &usize| passage.is(Key::Indefinites, *at) && !passage.is(Key::Of, at - 1);
    name.end = (start + 1..name.end).find(is_next).filter(|_| !naming.is_whole).unwrap_or(name.end);
    // As in "an armband stuffed into a boot".
    let is_participle = name.len() > 1
        && name.end < end
        && passage.word(name.end - 1).ends_with("ed")
        && !passage.is_capitalised(name.end - 1);
    name.end -= usize::from(is_participle);
    let capital = name.clone().take(1 + MOST_ADJECTIVES).find(|at| passage.is_capitalised(*at));
    let capital = capital.filter(|first| !(start..*first).any(|at| passage.is_small_word(at)));
    if let Some(first) = capital.filter(|first| naming.by_capitals || passage.is_upper_case(*first))
    {
        end = capitals_end(passage, first..name.end);
        name = first..end;
    }
    while !name.is_empty() && passage.is_small_word(name.end - 1) {
        name.end -= 1;
    }
    let names_supply = passage.quantities(name.clone()).any(|(_, own)| !own.is_statistic);
    let is_statistic = passage.quantity(name.start).is_some_and(|(_, end)| {
        end >= name.end || passage.is(Key::NonThings, end) || passage.is(Key::Units, end)
    });
    let is_possessive = passage.quote(name.clone()).ends_with(['\'', '’'])
        || (name.end > 0 && passage.word(name.end - 1) == "s");
    if names_supply
        || passage.words_at(Key::Money, name.start, name.end) == Some(name.end)
        || is_statistic
        || is_possessive
    {
        return None;
    }
    let is_vague =
        |at| [Key::NonThings, Key::Arms, Key::Pack].iter().any(|key| passage.is(*key, at));
    let is_word = |at| passage.kind(at) == Some(TokenKind::Word) && !is_vague(at);
    let is_name = !passage.is(Key::Of, name.start)
        && (naming.is_whole || name.len() <= LONGEST_NAME)
        && name.clone().all(|at| is_word(at) || parts_adjectives(passage, at));
    let words = meaningful(passage, name.start..end);
    (!words.is_empty()).then(|| Thing {
        name: if is_name {
            singular(passage.title(name.clone()), count, passage.language)
        } else {
            String::new()
        },
        words,
        kind: ThingKind::Item,
        count,
        article,
        stands_out: capital.is_some(),
        is_weapon: is_weapon(passage, name.clone()),
        noun: {
            let at = noun(passage, name.clone());
            meaningful(passage, at..at + 1).concat()
        },
        stretch: part.start..name.end.max(start + 1),
    })
}

/// Where a name ends that starts with a capital.
pub(super) fn capitals_end(passage: &Passage, words: Stretch) -> usize {
    let is_capital = |at: usize| at < words.end && passage.is_capitalised(at);
    let mut end = words.start + 1;
    while end < words.end && passage.kind(end) == Some(TokenKind::Word) {
        let joint = (end..words.end).take_while(|at| passage.is_small_word(*at)).count();
        let describes = passage.language.leads_with_noun() && !passage.is(Key::Common, end + joint);
        end += match joint {
            _ if is_capital(end) => 1,
            _ if passage.quote(end - 1..end + 1).contains('-')
                && !passage.quote(end - 1..end + 1).contains(' ') =>
            {
                1
            }
            // The "s" of "Rendalim's Elixir".
            0 if passage.word(end) == "s" => 1,
            0 if describes && end == words.start + 1 && end + 1 == words.end => 1,
            1 | 2 if passage.is(Key::Of, end) && end + joint < words.end => {
                if is_capital(end + joint) || describes { joint + 1 } else { break }
            }
            _ => break,
        };
    }
    end
}

fn is_weapon(passage: &Passage, name: Stretch) -> bool {
    !name.is_empty() && passage.is(Key::Weapons, noun(passage, name))
}

/// The word of a name that says what the thing is.
fn noun(passage: &Passage, name: Stretch) -> usize {
    let head = (name.start + 1..name.end).find(|at| passage.is(Key::Of, *at)).unwrap_or(name.end);
    if passage.language.leads_with_noun() { name.start } else { head.saturating_sub(1) }
}

/// The name of one of several.
pub(super) fn singular(name: String, count: Option<i32>, language: &Language) -> String {
    let one = |word: &str| match word.strip_suffix('s') {
        Some(one) if count.is_some() && one.len() > 2 && !one.ends_with(['s', '\'', '’']) => {
            without_plural(word, language)
        }
        _ => word.to_owned(),
    };
    name.split(' ').map(one).collect::<Vec<_>>().join(" ")
}

fn without_plural(word: &str, language: &Language) -> String {
    match word.strip_suffix("ies").filter(|stem| language.code == "en" && stem.len() > 2) {
        Some(stem) => format!("{stem}y"),
        None => word.strip_suffix('s').unwrap_or(word).into(),
    }
}

/// Every thing that the stretch names, in order.
pub(crate) fn mentioned(passage: &Passage, within: Stretch, by_capitals: bool) -> Vec<Thing> {
    let (mut things, naming) = (Vec::<Thing>::new(), Naming { by_capitals, ..Naming::default() });
    for part in parts(passage, within.clone()) {
        let mut at = part.stretch.start;
        // In "a Torch and Tinderbox", the second shares the article of the first.
        let listed = things.last().filter(|last| last.stretch.end + 2 >= at).map(|own| own.article);
        while at < part.stretch.end {
            let is_led = passage.is(Key::Articles, at) || passage.figure(at).is_some();
            let shares = listed.filter(|_| by_capitals && at == part.stretch.start && !is_led);
            let found = (is_led
                || shares.is_some()
                || passage.is_upper_case(at)
                || by_capitals && at > within.start && passage.is_capitalised(at))
            .then(|| thing(passage, at..part.stretch.end, naming))
            .flatten();
            at = found
                .as_ref()
                .filter(|own| !own.name.is_empty())
                .map_or(0, |own| own.stretch.end)
                .max(at + 1);
            things.extend(found.map(|own| Thing { article: shares.unwrap_or(own.article), ..own }));
        }
    }
    things
}

pub(crate) fn meaningful(passage: &Passage, stretch: Stretch) -> Vec<String> {
    let is_word =
        |at: &usize| passage.kind(*at) == Some(TokenKind::Word) && !passage.is_small_word(*at);
    let singular = |at: usize| {
        plain_word(
            without_plural(&passage.word(at), passage.language).trim_end_matches(['s', 'x', '\'']),
        )
    };
    stretch.filter(is_word).map(singular).filter(|word| !word.is_empty()).collect()
}
