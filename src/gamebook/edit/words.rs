//! Finding the words of a scene that state its rules, and changing them.

use std::ops::Range;

use crate::files::{Files, splice};
use crate::gamebook::format::{Fight, FightRule};
use crate::gamebook::model::{Book, Part, Scene};
use crate::gamebook::wording::{Passage, PrintedFoe, Standing};
use crate::text::{Edit, Span, same_name};

/// The text, with other words in some places.
pub(crate) fn reworded(text: &str, changes: &[(Range<usize>, String)]) -> String {
    let at = |range: &Range<usize>| Span { line: 0, start: range.start, end: range.end };
    splice(text, changes.iter().map(|(range, words)| (at(range), words.as_str())).collect())
}

/// Each sure "turn to 84" that the reader sees in one of a scene's files, with its scene.
pub(super) fn cited(book: &Book, files: &Files, scene: &Scene, part: Part) -> Vec<(Span, String)> {
    let text = if part == Part::Text { scene.words() } else { files.text(&scene.file(part)) };
    let passages = match part {
        Part::Text => vec![Span { line: 1, start: 0, end: text.len() }],
        Part::Links => scene.labels().map(|(_, span)| span).collect(),
        Part::Events | Part::Fight => return Vec::new(),
    };
    let linked = book.linked(scene);
    let within = |span: Span| {
        let all = book.common.recogniser.citations(&text[span.range()], &linked).into_iter();
        all.filter(|own| own.standing == Standing::Linked).map(move |own| {
            let (start, end) = (span.start + own.range.start, span.start + own.range.end);
            (Span { start, end, ..span }, own.scene)
        })
    };
    passages.into_iter().flat_map(within).collect()
}

/// Takes the sentence that holds `span` out of the prose, unless it also sends the reader
/// where a link goes.
pub(crate) fn without_sentence(
    book: &Book,
    files: &Files,
    scene: &Scene,
    span: Span,
) -> Option<Edit> {
    let text = scene.words();
    let passage = Passage::new(text, book.common.recogniser.language(text), &[]);
    let mut sentences = passage.sentences().into_iter().map(|own| passage.bytes(own));
    let Range { start, end } = sentences.find(|bytes| bytes.contains(&span.start))?;
    if cited(book, files, scene, Part::Text)
        .iter()
        .any(|(own, _)| (start..end).contains(&own.start))
    {
        return None;
    }
    let (before, after) =
        (text[..start].trim_end_matches(' '), text[end..].trim_start_matches(' '));
    let opens_line = before.is_empty() || before.ends_with('\n');
    let range = match opens_line {
        true => start..text.len() - after.trim_start_matches('\n').len(),
        false => before.len()..end,
    };
    let text = book.settings().markup.without(scene.text(), range);
    Some(Edit::write(scene.file(Part::Text), text))
}

/// One of the foes of a fight, as its rules have it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fighter<'a> {
    pub name: &'a str,
    pub skill: Option<i32>,
    pub life: i32,
}

pub(crate) fn fighters(fight: &Fight) -> Vec<Fighter<'_>> {
    let first = Fighter { name: &fight.enemy, skill: fight.skill(), life: fight.life };
    let others = fight.good_rules().filter_map(|rule| match rule {
        FightRule::Foe { name, skill, life } => Some(Fighter { name, skill: *skill, life: *life }),
        _ => None,
    });
    [first].into_iter().chain(others).collect()
}

impl Fighter<'_> {
    /// The changes to the prose that give `printed` this foe's figures.
    pub(crate) fn restate(&self, printed: &PrintedFoe) -> Vec<(Range<usize>, String)> {
        let figures = [
            (self.skill.zip(printed.skill), &printed.skill_bytes),
            (Some((self.life, printed.life)), &printed.life_bytes),
        ];
        let change = |(pair, bytes): (Option<(i32, i32)>, &Range<usize>)| {
            pair.filter(|(own, said)| own != said).map(|(own, _)| (bytes.clone(), own.to_string()))
        };
        figures.into_iter().filter_map(change).collect()
    }

    /// Its figures in the prose. It is the foe at `place` among `all` of them.
    pub(crate) fn printed<'s>(
        &self,
        scene: &'s Scene,
        place: usize,
        all: usize,
    ) -> Option<&'s PrintedFoe> {
        let foes = &scene.prose.as_ref()?.foes;
        let is_named =
            |foe: &&PrintedFoe| foe.name.as_ref().is_some_and(|name| same_name(name, self.name));
        let agrees = |foe: &&PrintedFoe| self.restate(foe).is_empty();
        let namesakes: Vec<_> = foes.iter().filter(is_named).collect();
        let in_place = foes.get(place).filter(|_| foes.len() == all);
        match namesakes[..] {
            _ if in_place.as_ref().is_some_and(is_named) => in_place,
            [only] => Some(only),
            _ => (in_place.filter(agrees).or_else(|| foes.iter().find(agrees))).or(in_place),
        }
    }
}
