//! Which words of a section made which rule, and which look like a rule and made none. It sets
//! what the prose seems to say against the rules that are there, whoever wrote them.

mod signs;
mod traces;

pub(crate) use signs::Sign;

use std::ops::Range;

use super::draft::Draft;
use super::reading::{Lexicon, Reading};
use crate::gamebook::format::Rule;
use crate::gamebook::wording::Stretch;

/// Words that state a rule, or seem to.
#[derive(Clone, Debug)]
pub struct Mark {
    /// In the prose.
    pub bytes: Range<usize>,
    /// The rule that answers to them.
    pub rule: Option<String>,
    pub(crate) sign: Sign,
    pub(crate) words: Stretch,
    pub(crate) statement: usize,
}

/// `scenes` hold the section's rules, and `standing` the whole book's.
pub(crate) fn cover(
    reading: &Reading,
    lexicon: &Lexicon,
    scenes: &[(&str, &Draft)],
    standing: &[Rule],
    unarmed: i32,
) -> Vec<Mark> {
    let traces = traces::traces(scenes, standing, unarmed);
    let mut marks: Vec<_> = signs::signs(reading, lexicon)
        .into_iter()
        .map(|(statement, words, sign)| {
            let bytes = reading.passage.bytes(words.clone());
            Mark { bytes, rule: None, sign, words, statement }
        })
        .collect();
    // Words with a name or a number take their rules first. Vaguer ones share those of their
    // sentence, or take what is left.
    let mut owners = vec![Vec::new(); traces.len()];
    let sentence = |mark: &Mark| reading.statements[mark.statement].sentence;
    for is_vague in [false, true] {
        for mark in marks.iter_mut().filter(|mark| mark.sign.is_vague() == is_vague) {
            let (own, fitting) = (sentence(mark), traces.iter().enumerate());
            let fitting =
                fitting.filter(|(_, trace)| mark.sign.fits(trace, reading.passage.language));
            let rank = |at: usize| (!owners[at].contains(&own), !owners[at].is_empty());
            let best = fitting.min_by_key(|(at, _)| rank(*at));
            // What a thing will do later is not what another sentence does now.
            let mut changes = reading.statements[mark.statement].changes.iter();
            let is_promise =
                changes.any(|own| !own.is_actual && own.stretch.contains(&mark.words.start));
            let needs_its_own = mark.sign.needs_its_own() || is_promise;
            if let Some((at, trace)) =
                best.filter(|(at, _)| rank(*at) != (true, true) || !needs_its_own)
            {
                owners[at].push(own);
                mark.rule = Some(trace.words.clone());
            }
        }
    }
    marks
}

/// The runs of sentences that have unanswered words, each with the first of those.
pub(crate) fn unread<'m>(reading: &Reading, marks: &'m [Mark]) -> Vec<(Stretch, &'m Mark)> {
    let mut runs: Vec<(Stretch, &Mark)> = Vec::new();
    for mark in marks.iter().filter(|mark| mark.rule.is_none()) {
        let sentence = reading.sentence(mark.statement);
        match runs.last_mut() {
            Some((run, first))
                if run.end > sentence.start
                    || run.end == sentence.start && !reading.passage.tokens[run.end].opens_line =>
            {
                run.end = run.end.max(sentence.end);
                if first.sign.is_vague() && !mark.sign.is_vague() {
                    *first = mark;
                }
            }
            _ => runs.push((sentence, mark)),
        }
    }
    runs
}
