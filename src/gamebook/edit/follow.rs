//! Keeping a scene's words in step with its rules. The rules are compared before and after an
//! edit, and each target, amount or foe's figure that changed is looked for in the words.

use std::ops::Range;

use super::{fighters, reworded, store};
use crate::files::Files;
use crate::gamebook::format::{Amount, Change, Clause, Entry, Link, Operand, Purpose};
use crate::gamebook::model::{Book, Part, Scene};
use crate::gamebook::wording::{Language, Standing, Subject};
use crate::text::{Edit, Transaction, fold};

type Changes = Vec<(Range<usize>, String)>;

/// Adds to an edit of a scene's rules the edits that keep its words true.
///
/// `origin` is the scene as it was before a run of such edits, such as the keys of one number.
/// The words are always made from it, so a number passed on the way leaves no trace.
pub fn with_words(book: &Book, files: &Files, origin: &Scene, edit: Edit) -> Vec<Edit> {
    let words = || {
        let now = book.scene(&origin.name)?;
        let own = Part::ALL.map(|part| now.file(part)).into_iter();
        let own = own.filter(|file| files.get(file).is_some());
        let mut edited = Files::default();
        let copies = own.map(|file| Edit::write(&file, files.text(&file)));
        let edits = copies.chain([edit.clone()]).collect();
        edited.apply(Transaction::new("", edited.revision(), edits)).ok()?;
        let new = Scene::read(&now.name, &edited, &book.common)?;
        Some(follow(book, &edited, [origin, now, &new]))
    };
    let words = words().unwrap_or_default();
    [edit].into_iter().chain(words).collect()
}

fn follow(book: &Book, edited: &Files, [origin, now, new]: [&Scene; 3]) -> Vec<Edit> {
    let write =
        |text: String| (text != now.text()).then(|| Edit::write(now.file(Part::Text), text));
    let foes = foe_changes(now, new);
    if !foes.is_empty() {
        return write(reworded(now.text(), &foes)).into_iter().collect();
    }
    let (before, after) = (Statable::of(book, origin), Statable::of(book, new));
    if after == Statable::of(book, now) {
        return Vec::new();
    }
    let language = book.common.recogniser.language(origin.words());
    let restated = |text: &str, before: &Statable, after: &Statable| {
        reworded(text, &before.changes(after, book, language, text))
    };
    let in_prose = before.changes(&after, book, language, origin.words());
    let mut edits: Vec<_> = write(reworded(origin.text(), &in_prose)).into_iter().collect();
    let (Some(old), Some(new)) = (&origin.links, &new.links) else {
        return edits;
    };
    let mut links = new.value.clone();
    let current = now.links.as_ref().map_or(&[][..], |parsed| &parsed.value);
    let is_same_list = old.value.len() == links.len() && current.len() == links.len();
    for ((old, now), new) in old.value.iter().zip(current).zip(&mut links).filter(|_| is_same_list)
    {
        // A label speaks of its own link only. One that came with the edit is left as it is.
        if let (Entry::Good(old), Entry::Good(now), Entry::Good(new)) = (old, now, new)
            && let Some(label) =
                old.description.as_ref().filter(|_| now.description == new.description)
        {
            new.description =
                Some(restated(label, &Statable::of_link(old), &Statable::of_link(new)));
        }
    }
    edits.extend(
        (links != new.value).then(|| store(book, edited, &now.file(Part::Links), &links)).flatten(),
    );
    edits
}

fn foe_changes(now: &Scene, new: &Scene) -> Changes {
    let [before, after] =
        [now, new].map(|scene| scene.good_fight().map(fighters).unwrap_or_default());
    let pairs = before.iter().zip(&after).enumerate().filter(|_| before.len() == after.len());
    let changed = pairs.filter(|(_, (old, new))| old.name == new.name && old != new);
    let changes = changed.filter_map(|(place, (old, new))| {
        // A figure that the edit leaves alone stays as it is printed, right or wrong.
        let printed = old.printed(now, place, before.len())?;
        let differed = old.restate(printed);
        Some(new.restate(printed).into_iter().filter(move |change| !differed.contains(change)))
    });
    changes.flatten().collect()
}

/// What the rules say that words may say too, in the order of the files.
#[derive(PartialEq)]
struct Statable {
    targets: Vec<String>,
    amounts: Vec<(Subject, Amount)>,
}

impl Statable {
    fn of(book: &Book, scene: &Scene) -> Self {
        let targets = scene.played_mentions().filter(|m| m.role.is_scene());
        let conditions = scene.good_links().map(|link| &link.condition);
        let conditions = conditions.chain(scene.all_events().map(|event| &event.condition));
        let mut amounts: Vec<_> = scene.actions().filter_map(Subject::of).collect();
        amounts.extend(conditions.flat_map(|own| &own.clauses).filter_map(threshold));
        if let (Some(fight), Some(life)) =
            (scene.good_fight(), book.player().name_of(Purpose::Life))
        {
            let wound =
                |by| (Subject::Change(fold(life).into(), Change::Subtract), Amount::fixed(by));
            for blows in fight.table.iter().flatten() {
                amounts.extend([
                    wound(blows.to_player),
                    (Subject::Blow, Amount::fixed(blows.to_enemy)),
                ]);
            }
            amounts.push(wound(fight.flight_damage));
        }
        Self { targets: targets.map(|m| m.name.clone()).collect(), amounts }
    }

    fn of_link(link: &Link) -> Self {
        let actions = link.effects.iter().flat_map(|effect| &effect.event.actions);
        let thresholds = link.condition.clauses.iter().filter_map(threshold);
        Self {
            targets: link.targets.iter().filter_map(|to| Some(to.scene()?.to_owned())).collect(),
            amounts: actions.filter_map(Subject::of).chain(thresholds).collect(),
        }
    }

    /// What makes a text that states these rules state the `new` ones.
    fn changes(&self, new: &Self, book: &Book, language: &Language, text: &str) -> Changes {
        let recogniser = &book.common.recogniser;
        let linked: Vec<_> = self.targets.iter().map(String::as_str).collect();
        let mut cited = recogniser.citations(text, &linked);
        cited.retain(|own| own.standing == Standing::Linked);
        let targets = moved(&self.targets, &new.targets, &cited, |own, to| own.scene == *to);
        let mut changes: Changes =
            targets.map(|(own, to)| (own.range.clone(), to.clone())).collect();
        let figures = recogniser.figures(text, language);
        let amounts = moved(&self.amounts, &new.amounts, &figures, |own, (subject, amount)| {
            (&own.subject, &own.amount) == (subject, amount)
        });
        for (figure, (_, amount)) in amounts.filter(|(own, (subject, _))| own.subject == *subject) {
            changes.extend(figure.restated(text, language, *amount));
        }
        changes
    }
}

fn threshold(clause: &Clause) -> Option<(Subject, Amount)> {
    match clause {
        Clause::Compare { quantity, with: Operand::Number(number), .. } => {
            Some((Subject::Threshold(fold(quantity).into()), Amount::fixed(*number)))
        }
        _ => None,
    }
}

/// The places that state a value which has changed, each with the new value. Adding, removing or
/// reordering rules changes no value. Where several rules had one value and only some have
/// changed, the places are matched to them in order, provided that they are as many.
fn moved<'a, V: PartialEq, P>(
    old: &'a [V],
    new: &'a [V],
    places: &'a [P],
    states: impl Fn(&P, &V) -> bool,
) -> impl Iterator<Item = (&'a P, &'a V)> {
    let count = |all: &[V], value: &V| all.iter().filter(|own| *own == value).count();
    let mut found = Vec::new();
    for (at, value) in old.iter().enumerate().filter(|_| old.len() == new.len()) {
        if old[..at].contains(value) || count(new, value) >= count(old, value) {
            continue;
        }
        let mut fates: Vec<_> =
            (old.iter().zip(new)).filter(|(own, _)| *own == value).map(|(_, fate)| fate).collect();
        let own: Vec<_> = places.iter().filter(|place| states(place, value)).collect();
        if fates.len() != own.len() {
            fates.dedup();
        }
        if fates.len() == 1 || fates.len() == own.len() {
            found.extend(
                own.into_iter().zip(fates.into_iter().cycle()).filter(|(_, fate)| *fate != value),
            );
        }
    }
    found.into_iter()
}
