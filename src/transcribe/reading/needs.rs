//! What a condition asks of the player, as in "if you have a rope or the skill of Climbing".

use super::things::{Naming, parts, thing};
use super::{Article, Lexicon, Thing, ThingKind};
use crate::gamebook::format::{Clause, Comparison};
use crate::gamebook::wording::{Key, Passage, Quantity, Stretch};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Needs {
    /// One of each group is needed.
    pub all: Vec<Vec<Need>>,
    /// As in "if you do not have".
    pub is_denied: bool,
    /// The player may also decline.
    pub is_optional: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Need {
    Thing(Thing),
    Without(Thing),
    Compare(Clause),
    /// Any weapon.
    Weapon,
    /// Enough gold for the price that the section names.
    Price,
    /// The section's own tick box.
    Tick,
}

impl Needs {
    pub(crate) fn things(&self) -> impl Iterator<Item = &Thing> {
        self.all.iter().flatten().filter_map(|need| match need {
            Need::Thing(thing) => Some(thing),
            _ => None,
        })
    }
}

/// What the clause asks for, and where that ends. A list may run past it, as far as `limit`.
pub(super) fn needs(
    passage: &Passage,
    lexicon: &Lexicon,
    clause: Stretch,
    limit: usize,
) -> Option<(Needs, usize)> {
    let at = |key| passage.at(key, clause.start, limit);
    let lacks = at(Key::Lacks);
    let is_denied = lacks.is_some() || at(Key::Otherwise).is_some() || at(Key::Denials).is_some();
    let is_wish = passage.has(Key::Wishes, clause.clone());
    let one = |need, is_optional| {
        Some((Needs { all: vec![vec![need]], is_denied, is_optional }, clause.end))
    };
    if let Some(hit) = at(Key::Ticked) {
        return Some((Needs { all: vec![vec![Need::Tick]], ..Needs::default() }, hit.end));
    }
    // One who will not is as free to go on as one who cannot.
    if is_denied && is_wish {
        return None;
    }
    let is_condition = passage.is(Key::Ifs, clause.start) || at(Key::Holds).is_some();
    if let Some(compare) = compared(passage, clause.clone()).filter(|_| is_condition) {
        let is_fact = opens_with_fact(passage, &clause) || is_denied;
        let pays = passage.has(Key::Losses, clause.clone());
        return one(Need::Compare(compare), !is_fact || is_wish).filter(|_| is_fact || pays);
    }
    if passage.has(Key::Affords, clause.clone()) {
        let is_denied = is_denied || passage.has(Key::Refusals, clause.clone());
        return one(Need::Price, is_wish)
            .filter(|_| !(is_denied && is_wish))
            .map(|(needs, end)| (Needs { is_denied, ..needs }, end));
    }
    let holds = lacks.or_else(|| at(Key::Holds)).map(|hit| hit.named());
    let skill = || lexicon.skills_in(passage, clause.clone()).first().map(|own| own.stretch.start);
    let (mut all, mut end) = match holds.and_then(|list| asked(passage, lexicon, list)) {
        Some(found) => found,
        None => match skill() {
            Some(start) => asked(passage, lexicon, start..limit)?,
            None => {
                let thing = used(passage, lexicon, clause.clone()).filter(|_| !is_denied)?;
                let end = thing.stretch.end;
                (vec![vec![Need::Thing(thing)]], end)
            }
        },
    };
    let link = (end..limit).find(|at| passage.is_link(*at));
    // As in "…, but have not yet reached the rank of Captain".
    let rest = passage
        .find(Key::Buts, end..link.unwrap_or(limit))
        .filter(|hit| !is_denied && hit.start < end + 2)
        .map(|hit| hit.end..link.unwrap_or(limit));
    let lacked = rest.and_then(|rest| {
        rest.clone().take(5).find_map(|at| {
            let found = lexicon
                .skill_at(passage, at, rest.end)
                .or_else(|| thing(passage, at..rest.end, lexicon.naming()));
            found.filter(|own| own.kind != ThingKind::Item || lexicon.knows(own))
        })
    });
    if let Some(thing) = lacked.filter(|own| !passage.has(Key::Wishes, end..own.stretch.start)) {
        end = thing.stretch.end;
        all.push(vec![Need::Without(thing)]);
    }
    let is_optional = is_wish || passage.has(Key::Wishes, end..link.unwrap_or(limit));
    Some((Needs { all, is_denied, is_optional }, end))
}

pub(super) fn opens_with_fact(passage: &Passage, clause: &Stretch) -> bool {
    passage.has(Key::Facts, clause.start..clause.end.min(clause.start + 3))
}

/// The skill or thing that these words use.
pub(super) fn tool(passage: &Passage, lexicon: &Lexicon, within: Stretch) -> Option<Thing> {
    let named = passage.find(Key::Uses, within.clone())?.named();
    let skill = lexicon.skills_in(passage, named).into_iter().next();
    skill.or_else(|| used(passage, lexicon, within))
}

/// The thing of a line such as "A mirror? Turn to 12", under "Will you use:". `link` is its link.
pub(super) fn listed_tool(passage: &Passage, lexicon: &Lexicon, link: usize) -> Option<Thing> {
    let start = (0..link)
        .rfind(|at| passage.tokens[*at].opens_line)
        .filter(|_| !passage.tokens[link].opens_line)?;
    let lead = passage.find(Key::ToolLists, 0..start)?;
    let is_list = passage.all().filter(|at| *at > lead.end && passage.is_link(*at)).count() > 1;
    let [name] = &parts(passage, start..link)[..] else { return None };
    let own = thing(passage, name.stretch.clone(), lexicon.naming())?;
    let is_whole = own.stretch.end == name.stretch.end
        && !passage.has(Key::Articles, start + 1..own.stretch.end);
    (is_list && is_whole && !own.name.is_empty()).then_some(own)
}

/// The rope of "if you wish to use your rope".
fn used(passage: &Passage, lexicon: &Lexicon, clause: Stretch) -> Option<Thing> {
    let named = passage.find(Key::Uses, clause)?.named();
    let thing = thing(passage, parts(passage, named).first()?.stretch.clone(), lexicon.naming())?;
    let is_held = thing.article == Article::Your || thing.stands_out;
    (is_held
        && (lexicon.name_of(&thing).is_some()
            || lexicon.is_marked(&thing) && !thing.name.is_empty()))
    .then_some(thing)
}

/// The things that are listed at the start of `within`. After "if you have", only an article, a
/// number or a capital tells a thing from a deed such as "drunk the potion".
fn asked(passage: &Passage, lexicon: &Lexicon, within: Stretch) -> Option<(Vec<Vec<Need>>, usize)> {
    // French drops the article after a denial: "pas de corde".
    let follows_of = passage.is(Key::Of, within.start.wrapping_sub(1));
    let (mut all, mut unjoined, mut end) = (Vec::<Vec<Need>>::new(), Vec::new(), 0);
    for (index, part) in parts(passage, within).into_iter().enumerate() {
        let naming = Naming { is_bare: true, is_whole: true, ..lexicon.naming() };
        let is_known = thing(passage, part.stretch.clone(), naming).is_some_and(|own| {
            lexicon.fullest(&own).is_some_and(|known| known.noun == own.noun)
                && lexicon.name_of(&own).is_some()
        });
        let naming = Naming { is_bare: index == 0 && follows_of || is_known, ..naming };
        let Some((need, own_end)) = need(passage, lexicon, part.stretch.clone(), naming) else {
            break;
        };
        unjoined.push(need);
        // What follows a comma belongs to the list only if an "and" or "or" closes it.
        match (all.last_mut(), part.joiner) {
            (Some(_), None) => {}
            (Some(last), Some(Key::Or)) => last.append(&mut unjoined),
            _ => all.extend(unjoined.drain(..).map(|need| vec![need])),
        }
        end = if unjoined.is_empty() { own_end } else { end };
        if own_end < part.stretch.end {
            break;
        }
    }
    // "A Firesphere or a Torch and a Tinderbox": the first does for both of the others.
    if let [first, rest @ ..] = &mut all[..]
        && let [others @ .., _] = &first[..]
    {
        rest.iter_mut().for_each(|group| group.extend_from_slice(others));
    }
    (!all.is_empty()).then_some((all, end))
}

fn need(
    passage: &Passage,
    lexicon: &Lexicon,
    part: Stretch,
    naming: Naming,
) -> Option<(Need, usize)> {
    let start = passage.words_at(Key::Articles, part.start, part.end).unwrap_or(part.start);
    // A later entry may have a verb of its own, as in "and have reached the rank of Captain".
    let is_verb = [Key::Common, Key::Facts].iter().any(|key| passage.is(*key, start));
    let titled = (start + 1..part.end).take(4).filter(|_| start == part.start).find(|at| {
        passage.at(Key::Codewords, *at, part.end).is_some()
            || is_verb && lexicon.skill_at(passage, *at, part.end).is_some()
    });
    let (start, part) = titled.map_or((start, part.clone()), |at| (at, at..part.end));
    if let Some(skill) = lexicon.skill_at(passage, start, part.end) {
        let end = skill.stretch.end;
        return Some((Need::Thing(skill), end));
    }
    if let Some(end) = passage.words_at(Key::Arms, start, part.end) {
        return Some((Need::Weapon, end));
    }
    let money =
        || Some((passage.serving(Key::Gold)?, passage.words_at(Key::Money, start, part.end)?));
    let supply = passage.quantity(start).or_else(money).filter(|(own, end)| {
        !own.is_statistic && (*end == part.end || passage.is(Key::ThingEnds, *end))
    });
    if let Some((supply, end)) = supply {
        return Some((Need::Compare(Clause::compare(&supply.name, Comparison::AtLeast, 1)), end));
    }
    let thing = thing(passage, part, naming)?;
    let (end, is_named) = (
        thing.stretch.end,
        (!thing.name.is_empty() || thing.kind != ThingKind::Item)
            && !passage.has(
                Key::Wishes,
                thing.stretch.start..thing.stretch.end.min(thing.stretch.start + 2),
            ),
    );
    is_named.then_some((Need::Thing(thing), end))
}

/// "if your SKILL is 9 or more", "if you have 5 Gold Pieces".
fn compared(passage: &Passage, clause: Stretch) -> Option<Clause> {
    compared_with(passage, passage.quantities(clause.clone()).next()?.1, clause)
}

pub(super) fn compared_with(
    passage: &Passage,
    quantity: &Quantity,
    clause: Stretch,
) -> Option<Clause> {
    let number = |at| passage.figure(at).or(passage.is(Key::Zero, at).then_some(0));
    let number = clause.clone().find_map(number)?;
    let said = clause.clone().find_map(|at| passage.comparison(at, clause.end));
    let is_exact = quantity.is_statistic || number == 0;
    let implied = if is_exact { Comparison::Exactly } else { Comparison::AtLeast };
    Some(Clause::compare(&quantity.name, said.map_or(implied, |(own, _)| own), number))
}
