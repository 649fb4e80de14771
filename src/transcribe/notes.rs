//! The import's doubts as review notes, each on its own scene.

use super::Mark;
use super::coverage::unread;
use super::draft::{Concern, DraftScene};
use super::links::Linked;
use super::reading::{Reading, Statement};
use crate::kind::review::Note;
use crate::manuscript::Section;

pub(crate) fn about_book(message: &str, quote: &str, source: &str) -> Note {
    Note { message: message.into(), quote: quote.into(), source: source.into(), ..Note::default() }
}

/// `scenes` are the section's own and its helpers, and `marks` its coverage.
pub(crate) fn about_section(
    section: &Section,
    scenes: &[DraftScene],
    linked: &Linked,
    (reading, marks): (&Reading, &[Mark]),
) -> Vec<Note> {
    let note = |scene: &str, message: String, quote: &str| Note {
        scene: scene.into(),
        ..about_book(&message, quote, &section.source)
    };
    let placed = |message: String, quote: &str| {
        let scene = scenes.iter().find(|scene| scene.prose.contains(quote)).or(scenes.first());
        scene.map(|scene| note(&scene.name, message, quote))
    };
    let mut notes: Vec<_> = section
        .doubts
        .iter()
        .chain(&linked.doubts)
        .filter_map(|own| placed(own.message.clone(), &own.quote))
        .collect();
    let concerns =
        scenes.iter().flat_map(|scene| scene.concerns.iter().map(move |own| (scene, own)));
    // A section that just stops is a death, unless its last words look cut off or hold a number.
    let is_sure = |(concern, quote): &(Concern, String)| {
        *concern == Concern::GuessedDeath
            && !reading.statements.iter().any(Statement::has_exit)
            && quote.ends_with(['.', '!', '…'])
            && !quote.contains(char::is_numeric)
    };
    let is_second = |(concern, quote): &(Concern, String)| {
        *concern == Concern::Untracked
            && concerns.clone().any(|(_, (other, own))| own == quote && other != concern)
    };
    notes.extend(concerns.clone().filter(|(_, own)| !is_sure(own) && !is_second(own)).map(
        |(scene, (concern, quote))| Note {
            asks_for_scene: *concern == Concern::HiddenReference,
            ..note(&scene.name, concern.message(), quote)
        },
    ));
    let passage = &reading.passage;
    // A sentence that has a note already needs no second.
    let is_noted = |mark: &Mark| {
        let words = passage.quote(reading.statements[mark.statement].stretch.clone());
        concerns.clone().any(|(_, (concern, quote))| quote == words && !concern.is_only_a_guess())
    };
    let (all_marks, marks): (_, Vec<_>) =
        (marks, marks.iter().filter(|mark| !is_noted(mark)).cloned().collect());
    for (run, mark) in unread(reading, &marks) {
        // The run may straddle two of the section's scenes.
        let quotes = [run, reading.sentence(mark.statement), mark.words.clone()]
            .map(|own| passage.quote(own));
        let quote =
            quotes.into_iter().find(|quote| scenes.iter().any(|own| own.prose.contains(quote)));
        notes.extend(placed(mark.sign.doubt(), quote.unwrap_or(quotes[0])));
    }
    for digits in &linked.passed_over {
        let holds = |bytes: &std::ops::Range<usize>| bytes.contains(&digits.start);
        let statement =
            reading.statements.iter().find(|own| holds(&passage.bytes(own.stretch.clone())));
        let Some(statement) = statement.filter(|own| own.foes.is_empty()) else { continue };
        let (number, words) =
            (&linked.prose[digits.clone()], passage.quote(statement.stretch.clone()));
        let is_noted = notes.iter().any(|note| {
            note.quote.contains(words) || note.quote.contains(number) && words.contains(&note.quote)
        });
        if !is_noted && !all_marks.iter().any(|mark| holds(&mark.bytes) && mark.rule.is_some()) {
            notes.extend(placed(
                format!("{number} could be a section's number, and was not taken as a link"),
                words,
            ));
        }
    }
    notes
}

/// The note for a thing that the section asks for or takes away, and that nothing gives.
pub(crate) fn never_given(section: &Section, scene: &DraftScene, name: &str) -> Note {
    let (text, wanted) = (scene.prose.to_lowercase(), name.to_lowercase());
    let at = text.find(&wanted).filter(|_| text.len() == scene.prose.len());
    let quote = at.and_then(|at| scene.prose.get(at..at + wanted.len())).unwrap_or_default();
    let message = format!("The book speaks of “{name}” as held, but nothing was seen to give it");
    Note { scene: scene.name.clone(), ..about_book(&message, quote, &section.source) }
}
