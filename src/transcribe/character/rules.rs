//! What a book's opening pages say about the character.

use crate::gamebook::format::{Action, Amount, Change};
use crate::gamebook::wording::{Key, Passage, Stretch};
use crate::transcribe::reading::{Article, Find, Lexicon, Thing, ThingKind, mentioned};

/// In tokens: how far from its dice a statistic's name or its addition may stand.
const NEAR: usize = 40;

/// The starting value of each statistic that is given one, in the order of the text.
pub(crate) fn starts(front: &Passage) -> Vec<(String, Amount)> {
    let limit = front.tokens.len();
    let sentences = front.sentences();
    let mut rolls: Vec<(Stretch, Amount)> = Vec::new();
    for at in front.all() {
        let is_new = rolls.last().is_none_or(|(words, _)| words.end <= at);
        let roll = front.at(Key::Rolls, at, limit).and_then(|hit| Some((hit.amount?, hit.end)));
        if let Some((amount, end)) = roll.or_else(|| front.dice(at, limit)).filter(|_| is_new) {
            rolls.push((at..end, amount));
        }
    }
    let mut starts: Vec<(String, Amount)> = Vec::new();
    for (index, (words, dice)) in rolls.iter().enumerate() {
        let own = sentences.partition_point(|sentence| sentence.end <= words.start);
        let start = sentences.get(own).map_or(0, |sentence| sentence.start);
        let next = rolls.get(index + 1).map_or(limit, |(next, _)| next.start);
        let end = sentences.get(own + 2).map_or(limit, |sentence| sentence.end);
        let after = words.end..end.min(next).min(words.end + NEAR);
        let before = words.start.saturating_sub(2)..words.start;
        let addition = front
            .find(Key::Additions, before)
            .or_else(|| front.find(Key::Additions, after.clone()));
        let plus = Some(dice.plus).filter(|plus| *plus > 0).or_else(|| addition?.number());
        let unset = |stretch| {
            let named = front.quantities(stretch).filter(|(_, quantity)| quantity.is_statistic);
            named
                .filter(|(_, quantity)| starts.iter().all(|(name, _)| *name != quantity.name))
                .collect::<Vec<_>>()
        };
        let (earlier, later) = (unset(start..words.start), unset(after));
        let heading = unset(
            sentences
                .get(own.wrapping_sub(1))
                .filter(|line| line.len() < 4)
                .cloned()
                .unwrap_or(0..0),
        );
        let is_labelled =
            earlier.last().is_some_and(|(at, _)| *at == start && words.start - at < 4);
        let named = earlier.last().or(heading.last()).or(later.first());
        if let Some((_, quantity)) = named.filter(|_| plus.is_some() || is_labelled) {
            starts.push((quantity.name.clone(), Amount { plus: plus.unwrap_or(0), ..*dice }));
        }
    }
    starts
}

/// The values of a ready-made character, as in "MIGHT: 5". The first such is taken.
pub(crate) fn fixed_value(front: &Passage, name: &str) -> Option<Amount> {
    let named = front.quantities(front.all()).filter(|(_, quantity)| quantity.name == name);
    named.into_iter().find_map(|(at, _)| {
        let (_, end) = front.quantity(at)?;
        let figure = front.words_at(Key::Figures, end, front.tokens.len()).unwrap_or(end);
        let value =
            front.digits(figure).filter(|value| *value > 0 && !front.tokens[figure].opens_line)?;
        front.dice(figure, front.tokens.len()).is_none().then_some(Amount::fixed(value))
    })
}

/// The lists of what the character starts with.
fn equipment(front: &Passage, key: Key) -> Vec<Stretch> {
    let in_sentence = |sentence: Stretch| {
        let hit = front.find(key, sentence.clone())?;
        let is_real =
            !front.has(Key::Ifs, sentence.start..hit.start) && !front.tokens[hit.start].spoken;
        is_real.then(|| hit.named())
    };
    front.sentences().into_iter().filter_map(in_sentence).collect()
}

/// The things that the character surely has: those listed as equipment, those to be noted on the
/// sheet, and such belongings as are weapons or are asked for.
pub(super) fn starting_things(front: &Passage, lexicon: &Lexicon) -> Vec<Find> {
    let is_in = |key| {
        let lists = equipment(front, key);
        move |thing: &Thing| lists.iter().any(|list| list.contains(&thing.stretch.start))
    };
    let [is_equipment, is_belonging, is_found] =
        [Key::Equipment, Key::Belongings, Key::Finds].map(is_in);
    let firsts: Vec<_> = equipment(front, Key::Equipment).iter().map(|list| list.start).collect();
    let things =
        front.sentences().into_iter().flat_map(|own| mentioned(front, own, lexicon.capitalises));
    let find = |thing: Thing| {
        let (start, end) = (thing.stretch.start, thing.stretch.end);
        let bracket = (end..front.line_end(end)).take_while(|at| !front.is_sign(*at, ")")).last();
        let bracket =
            bracket.filter(|_| front.is_sign(end, "(")).map_or(0..0, |last| end..last + 1);
        let is_listed =
            ![Key::Prepositions, Key::Of].iter().any(|key| front.is(*key, start.wrapping_sub(1)))
                && thing.article != Article::None
                || firsts.contains(&start);
        let is_wanted =
            lexicon.served_by(&thing).next().is_some() && thing.article != Article::Definite;
        let is_sure = front.has(Key::Instructions, bracket.clone())
            && thing.article == Article::Indefinite
            || is_equipment(&thing) && is_listed && thing.article != Article::Your
            || is_belonging(&thing)
                && is_listed
                && (thing.is_weapon || is_wanted)
                && !front.tokens[start].spoken
            || is_found(&thing) && is_listed && is_wanted;
        (is_sure && thing.kind == ThingKind::Item).then(|| Find {
            thing,
            is_special: front.has(Key::Special, bracket),
            ..Find::default()
        })
    };
    things.filter_map(find).collect()
}

/// How much the character starts with of the quantity that has this role.
pub(crate) fn starting_amount(front: &Passage, role: Key) -> Option<i32> {
    let lists = [Key::Equipment, Key::Belongings].into_iter().flat_map(|key| equipment(front, key));
    let mut named = lists.flat_map(|list| front.quantities(list));
    named.find_map(|(at, quantity)| front.number(at - 1).filter(|_| quantity.role == Some(role)))
}

/// The change to life that the rules give near words of this list: a meal's, or fleeing's.
pub(crate) fn change_near(front: &Passage, key: Key, life: &str, wanted: Change) -> Option<i32> {
    let sentences = front.sentences();
    let pairs =
        sentences.iter().enumerate().filter(|(_, sentence)| front.has(key, (*sentence).clone()));
    let near = pairs.flat_map(|(index, _)| sentences[index..].iter().take(2));
    let mut changes = near.flat_map(|sentence| front.changes(sentence.clone(), None));
    changes.find_map(|stated| match stated.action {
        Action::Change { quantity, change, amount: Amount { dice: 0, plus, .. }, .. }
            if quantity == life && change == wanted =>
        {
            Some(plus)
        }
        _ => None,
    })
}
