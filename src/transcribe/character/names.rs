//! Which statistics and counters a book uses.

use std::collections::BTreeMap;

use crate::gamebook::format::{Amount, Purpose, is_quantity_name};
use crate::gamebook::wording::{
    Key, Language, Passage, Quantity, TokenKind, capitalised, plain_word, role_of,
};

/// A name that no list has must be used this often to count.
const FEWEST_USES: usize = 2;

/// A possible statistic.
pub(crate) struct Candidate {
    pub quantity: Quantity,
    pub purpose: Option<Purpose>,
}

impl Candidate {
    fn new(name: &str, purpose: Option<Purpose>) -> Self {
        // With no role, so that each name is counted for itself and not as another's alias.
        let word = |word: &str| if word.len() > 2 { capitalised(word) } else { word.into() };
        let name =
            capitalised(&name.to_lowercase().split(' ').map(word).collect::<Vec<_>>().join(" "));
        Self { quantity: Quantity::new(&name, None, true), purpose }
    }
}

/// Every statistic that the wording knows, and those that the book makes up for itself.
pub(crate) fn candidates(
    language: &Language,
    front: &Passage,
    sections: &[Passage],
) -> Vec<Candidate> {
    let lists = Purpose::ALL.map(|purpose| (role_of(purpose), Some(purpose)));
    let lists = lists.into_iter().chain([(Key::Statistics, None)]);
    let known = lists.flat_map(|(key, purpose)| {
        language.phrases(key).into_iter().map(move |name| Candidate::new(&name, purpose))
    });
    let mut all: Vec<_> = known.collect();
    let columns = columns(sections);
    let purpose_of = |all: &[Candidate], name: &str| {
        let known = all.iter().find(|known| plain_word(&known.quantity.name) == plain_word(name));
        known.map(|known| known.purpose)
    };
    // In a foe's line, skill comes first and life second.
    let mut free = vec![Purpose::Life, Purpose::Attack];
    free.retain(|purpose| {
        !columns.iter().any(|name| purpose_of(&all, name) == Some(Some(*purpose)))
    });
    for name in &columns {
        if purpose_of(&all, name).flatten().is_none() {
            all.retain(|known| plain_word(&known.quantity.name) != plain_word(name));
            all.push(Candidate::new(name, free.pop()));
        }
    }
    let uses = |name: &str| {
        let uses = sections.iter().map(|own| own.text.matches(name).count());
        uses.scan(0, |sum, more| Some(std::mem::replace(sum, *sum + more) + more))
            .any(|sum| sum >= FEWEST_USES)
    };
    // A name at the head of a line, in capitals or before a colon, with its value or its dice.
    for at in front.all().filter(|at| front.tokens[*at].opens_line) {
        let limit = front.tokens.len();
        let shouted_end = (at..at + 2).take_while(|at| shouted(front, *at).is_some()).last();
        let is_label = front.is_capitalised(at) && front.is_sign(at + 1, ":");
        let Some(end) = shouted_end.or(is_label.then_some(at)).map(|last| last + 1) else {
            continue;
        };
        let (name, figure) = (front.quote(at..end), end + usize::from(front.is_sign(end, ":=-")));
        let is_given = front.digits(figure).is_some() && shouted_end.is_some()
            || front.at(Key::Rolls, figure, limit).is_some();
        if is_given && purpose_of(&all, name).is_none() && !front.is(Key::Damage, at) && uses(name)
        {
            all.push(Candidate::new(name, None));
        }
    }
    all.retain(|candidate| is_quantity_name(&candidate.quantity.name));
    all
}

/// The word here, if it is in capitals and could name a statistic.
fn shouted<'a>(passage: &Passage<'a>, at: usize) -> Option<&'a str> {
    let is_word = passage.kind(at) == Some(TokenKind::Word) && passage.is_upper_case(at);
    let is_other = || {
        [Key::Damage, Key::Gold, Key::Provisions, Key::Common]
            .iter()
            .any(|key| passage.is(*key, at))
    };
    let word = passage.quote(at..at + 1);
    (is_word && word.len() > 2 && !is_other()).then_some(word)
}

/// The names in the commonest run of the form "MIGHT 4 GRIT 6".
fn columns(sections: &[Passage]) -> Vec<String> {
    let mut runs = BTreeMap::<Vec<&str>, usize>::new();
    for passage in sections {
        let pair = |at: usize| {
            let name = shouted(passage, at)?;
            let figure = at + 1 + usize::from(passage.is_sign(at + 1, ":="));
            passage.digits(figure)?;
            Some((name, figure + 1 + usize::from(passage.is_sign(figure + 1, ",;/"))))
        };
        let mut at = 0;
        while at < passage.tokens.len() {
            let (names, ends): (Vec<_>, Vec<_>) =
                std::iter::successors(pair(at), |(_, end)| pair(*end)).unzip();
            at = ends.last().copied().unwrap_or(at + 1);
            if names.len() > 1 {
                *runs.entry(names).or_default() += 1;
            }
        }
    }
    let commonest =
        runs.into_iter().filter(|(_, uses)| *uses >= FEWEST_USES).max_by_key(|(_, uses)| *uses);
    commonest.into_iter().flat_map(|(names, _)| names).map(str::to_owned).collect()
}

/// The candidates that are this book's statistics, in the order of its sheet. `starts` are
/// those whose dice the rules give.
pub(crate) fn in_use<'c>(
    candidates: &'c [Candidate],
    starts: &[(String, Amount)],
    sections: &[Passage],
) -> Vec<&'c Candidate> {
    let place = |c: &Candidate| starts.iter().position(|(name, _)| *name == c.quantity.name);
    let counted = candidates.iter().map(|c| (c, uses(&c.quantity, sections)));
    // A word such as "magic" is a statistic only if the rules, or many sections, make it one.
    let counted =
        counted.filter(|(c, uses)| place(c).is_some() || *uses > usize::from(c.purpose.is_none()));
    let mut counted: Vec<_> = counted.collect();
    counted.sort_by_key(|(c, uses)| {
        let is_attack = c.purpose == Some(Purpose::Attack);
        (place(c).unwrap_or(usize::MAX), !is_attack, std::cmp::Reverse(*uses))
    });
    let mut used: Vec<_> = counted.into_iter().map(|(c, _)| c).collect();
    let is_life = |c: &&Candidate| c.purpose == Some(Purpose::Life);
    if !used.is_empty() && !used.iter().any(is_life) {
        used.extend(candidates.iter().find(is_life));
    }
    used
}

/// How often the sections use the quantity in a rule, and not as a plain word.
fn uses(quantity: &Quantity, sections: &[Passage]) -> usize {
    let in_section = |passage: &Passage| {
        let is_rule = |at: usize| {
            let (_, end) = passage.quantity(at)?;
            let figure = end + usize::from(passage.is_sign(end, ":="));
            let near = at.saturating_sub(8)..passage.tokens.len().min(end + 6);
            let lists = [Key::Tests, Key::Gains, Key::Losses].into_iter();
            let mut hits = lists.flat_map(|key| passage.find_all(key, near.clone()));
            Some(
                passage.is_upper_case(at)
                    || passage.digits(figure).is_some()
                        && passage.quantity(figure + 1).is_none_or(|(next, _)| next.is_statistic)
                    || hits.any(|hit| hit.stretch().contains(&at)),
            )
        };
        let named = passage.quantities(passage.all()).filter(|(_, named)| *named == quantity);
        named.filter(|(at, _)| is_rule(*at) == Some(true)).count()
    };
    sections.iter().map(in_section).sum()
}

/// The tallies, such as Glory in "add 2 Glory points", that are no statistic.
pub(crate) fn counters(sections: &[Passage]) -> Vec<String> {
    let mut uses = BTreeMap::<String, usize>::new();
    for passage in sections {
        for hit in passage.find_all(Key::Counters, passage.all()) {
            let at = hit.named().start;
            if passage.is_capitalised(at) && passage.quantities(hit.stretch()).next().is_none() {
                *uses
                    .entry(capitalised(&passage.one_line(hit.named()).to_lowercase()))
                    .or_default() += 1;
            }
        }
    }
    let is_free =
        |name: &str| is_quantity_name(name) && !["Gold", "Score", "Items"].contains(&name);
    uses.retain(|name, uses| *uses >= FEWEST_USES && is_free(name));
    uses.into_keys().collect()
}
