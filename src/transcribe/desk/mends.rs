//! A note's likely readings, and the edits that make one of them so.

use std::mem::discriminant;

use super::doubted::{Doubted, Remedy};
use crate::files::Files;
use crate::gamebook::format::{Change, Clause};
use crate::gamebook::model::Book;
use crate::gamebook::wording;
use crate::kind::review::Note;
use crate::text::{Edit, same_name};
use crate::transcribe::coverage::{Mark, Sign};
use crate::transcribe::language::with_phrases;
use crate::transcribe::live::section_of;
use crate::transcribe::offers::offers;
use crate::transcribe::reading::Thing;

const MOST_MENDS: usize = 6;

/// One reading of a note's words.
#[derive(Clone, Debug)]
pub struct Mend {
    pub label: String,
    /// The phrase that it adds to the module's wording.
    pub lesson: Option<String>,
    remedy: Remedy,
    /// The words that it reads.
    mark: Option<Mark>,
}

/// The likely readings of a note, best first.
pub fn mends(book: &Book, files: &Files, note: &Note) -> Vec<Mend> {
    let Some(doubted) = Doubted::of(book, files, note).filter(|_| !note.asks_for_scene) else {
        return Vec::new();
    };
    let mut all = Vec::<Mend>::new();
    for mark in &doubted.marks {
        for (label, remedy) in doubted.remedies(mark) {
            let changes = |edits: Vec<Edit>| {
                edits.iter().any(
                    |edit| !matches!(edit, Edit::Write { file, text } if files.text(file) == text),
                )
            };
            if all.iter().all(|own| own.label != label)
                && doubted.edits(mark, &remedy).is_some_and(changes)
            {
                let lead = Some(doubted.lead(mark)).filter(|lead| !lead.is_empty());
                let lesson = lead.and_then(|lead| match (&remedy, &mark.sign) {
                    (Remedy::Change(_), _) => Some(format!("{lead} <sums>")),
                    (Remedy::Give(_), Sign::Gain(Some(_))) => Some(format!("{lead} {{things}}")),
                    _ => None,
                });
                all.push(Mend { label, lesson, remedy, mark: Some(mark.clone()) });
            }
        }
    }
    let offered = offers(book, files, &note.scene)
        .into_iter()
        .filter(|_| doubted.marks.iter().any(|own| own.rule.is_none()));
    all.extend(offered.map(|fix| Mend {
        label: fix.label,
        lesson: None,
        remedy: Remedy::Edits(fix.edits),
        mark: None,
    }));
    all.truncate(MOST_MENDS);
    all
}

/// Whether the scene's rules have come to answer all that the note found unanswered.
pub fn is_answered(book: &Book, files: &Files, note: &Note) -> bool {
    Doubted::of(book, files, note).is_some_and(|own| {
        own.marks.iter().all(|mark| mark.rule.is_some())
            && own.marks.iter().any(|mark| mark.sign.doubt() == note.message)
    })
}

/// The mark among a note's that is worded as the mend's own is.
fn like_mark<'d>(own: &Doubted, other: &'d Doubted, mend: &Mend) -> Option<&'d Mark> {
    let mark = mend.mark.as_ref()?;
    let is_like = |like: &&Mark| match mend.remedy {
        _ if discriminant(&like.sign) != discriminant(&mark.sign) => false,
        Remedy::Guard(_) | Remedy::Unguard => {
            let [own, other] = [own.subject(mark), other.subject(like)]
                .map(|words| Thing { words, ..Thing::default() });
            own.is_a(&other) || other.is_a(&own)
        }
        Remedy::Toll(_) | Remedy::Edits(_) => false,
        _ if like.rule.is_some() => false,
        Remedy::Change(_) | Remedy::Fight(..) => other.lead(like) == own.lead(mark),
        Remedy::Give(_) if mend.lesson.is_some() => other.lead(like) == own.lead(mark),
        _ => {
            other.live.scene.words()
                [other.live.reading.passage.bytes(other.live.reading.sentence(like.statement))]
                == own.live.scene.words()
                    [own.live.reading.passage.bytes(own.live.reading.sentence(mark.statement))]
        }
    };
    other.marks.iter().find(is_like)
}

/// The notes in other scenes whose sentences are like this one's, so that the mend serves them too.
pub fn like_notes(book: &Book, files: &Files, note: &Note, mend: &Mend) -> Vec<Note> {
    let Some(own) = Doubted::of(book, files, note) else { return Vec::new() };
    let mut scenes = vec![section_of(&note.scene)];
    let is_like = |other: &&Note| {
        let doubted =
            Doubted::of(book, files, other).filter(|_| !scenes.contains(&section_of(&other.scene)));
        doubted.is_some_and(|other| {
            like_mark(&own, &other, mend).and_then(|mark| other.edits(mark, &mend.remedy)).is_some()
        })
    };
    let all: Vec<_> = book.review.notes.iter().filter(is_like).collect();
    let first_of_scene = all.into_iter().filter(|own| {
        !scenes.contains(&section_of(&own.scene)) && {
            scenes.push(section_of(&own.scene));
            true
        }
    });
    first_of_scene.cloned().collect()
}

/// The edits that mend a note and `others` like it, accept them, and teach the wording.
pub fn mend_all(
    book: &Book,
    files: &Files,
    note: &Note,
    others: &[Note],
    mend: &Mend,
) -> Vec<Edit> {
    let Some(own) = Doubted::of(book, files, note) else { return Vec::new() };
    let first = match (&mend.mark, &mend.remedy) {
        (_, Remedy::Edits(edits)) => Some(edits.clone()),
        (mark, remedy) => mark.as_ref().and_then(|mark| own.edits(mark, remedy)),
    };
    let of_others = others.iter().filter_map(|other| {
        let other = Doubted::of(book, files, other)?;
        other.edits(like_mark(&own, &other, mend)?, &mend.remedy)
    });
    let mut edits = Vec::new();
    for edit in first.into_iter().chain(of_others).flatten() {
        edits.extend((!edits.contains(&edit)).then_some(edit));
    }
    let list = match mend.remedy {
        Remedy::Change(Change::Add) => "gains",
        Remedy::Change(_) => "losses",
        _ => "takes",
    };
    edits.extend(mend.lesson.iter().map(|phrase| {
        Edit::write(wording::FILE, with_phrases(files.text(wording::FILE), list, [phrase]))
    }));
    edits.extend(book.review.accept(&[std::slice::from_ref(note), others].concat()));
    edits
}

/// The edits that make each open way that asks for a thing depend on the clause, with the
/// notes that they settle.
pub(super) fn guard_every_use(
    book: &Book,
    files: &Files,
    name: &str,
    clause: &Clause,
) -> (Vec<Edit>, Vec<Note>) {
    let (mut edits, mut settled) = (Vec::new(), Vec::<Note>::new());
    for (note, doubted, mark) in open_asks(book, files)
        .filter(|(.., mark)| asked_name(mark).is_some_and(|own| same_name(own, name)))
    {
        if settled.iter().all(|own| own.scene != note.scene) {
            edits.extend(doubted.guard(&mark, Some(clause)).into_iter().flatten());
        }
        settled.push(note.clone());
    }
    (edits, settled)
}

pub(super) fn asked_name(mark: &Mark) -> Option<&str> {
    if let Sign::Condition(Some(_), Some(thing)) = &mark.sign { Some(&thing.name) } else { None }
}

/// Each noted choice that asks for a thing, and is open to all.
pub(super) fn open_asks<'a>(
    book: &'a Book,
    files: &'a Files,
) -> impl Iterator<Item = (&'a Note, Doubted<'a>, Mark)> {
    book.review.notes.iter().filter_map(move |note| {
        let doubted = Doubted::of(book, files, note)?;
        let mark = doubted
            .marks
            .iter()
            .find(|mark| mark.rule.is_none() && asked_name(mark).is_some())?
            .clone();
        Some((note, doubted, mark))
    })
}
