//! The pages before and after the numbered sections.

use super::draft::{Draft, DraftScene};
use super::language::BookLanguage;
use crate::gamebook::format::{Link, Target};
use crate::gamebook::model::{APPENDIX, INTRODUCTION};
use crate::gamebook::wording::{Key, Passage, Reference};
use crate::manuscript::Manuscript;

/// In bytes. A link this near the introduction's end says where the story starts.
const CLOSING_WORDS: usize = 200;

/// The scenes that hold those pages. The first, if there is one, starts the game.
pub(crate) fn scenes(
    manuscript: &Manuscript,
    tongue: &BookLanguage,
    title: &str,
) -> Vec<DraftScene> {
    let (front, back) = (manuscript.front.prose.trim(), manuscript.back.prose.trim());
    let Some(first) = manuscript.sections.first().filter(|_| !front.is_empty() || !back.is_empty())
    else {
        return Vec::new();
    };
    let link = |to: &str, key| Link {
        description: Some(tongue.language().say(key).into()),
        ..Link::always(Target::Scene(to.into()))
    };
    let scene = |name: &str, prose: &str, links| DraftScene {
        name: name.into(),
        prose: prose.into(),
        draft: Draft { links, ..Draft::default() },
        concerns: Vec::new(),
    };
    let told = tongue
        .wording
        .references(front)
        .pop()
        .filter(|last| front.len() - last.span.end < CLOSING_WORDS);
    let is_conditional = |last: &Reference| {
        let sentence = front[..last.lead].rsplit(['.', '!', '?', '\n']).next().unwrap_or_default();
        let sentence = Passage::new(sentence, tongue.language(), &[]);
        sentence.has(Key::Ifs, sentence.all())
    };
    let told = told.filter(|last| !is_conditional(last)).map(|last| last.scene);
    let start = told.filter(|name| manuscript.sections.iter().any(|section| section.name == *name));
    let mut links = vec![link(start.as_ref().unwrap_or(&first.name), Key::SayContinue)];
    links.extend((!back.is_empty()).then(|| link(APPENDIX, Key::SayAppendix)));
    let introduction = scene(INTRODUCTION, if front.is_empty() { title } else { front }, links);
    let appendix = (!back.is_empty())
        .then(|| scene(APPENDIX, back, vec![link(INTRODUCTION, Key::SayContinue)]));
    [introduction].into_iter().chain(appendix).collect()
}
