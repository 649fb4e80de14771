//! A story's passages as a module's scenes.

use super::markup::Reading;
use super::names::Names;
use super::readings::Readings;
use super::{Passage, Story};
use crate::files::{Files, SETTINGS};
use crate::gamebook::format::{
    Action, Condition, Effect, Format, ITEMS, Link, Outcome, PLAYER, Player, Rule, Settings,
    Target, WEAPONS,
};
use crate::gamebook::wording::{self, Key, Language};
use crate::graph::{CARD, Cards, Point};
use crate::kind::Model;
use crate::kind::placements::Placements;
use crate::kind::review::Note;
use crate::manuscript::ImportError;
use crate::publish::edition::{DEATH_TAG, IFID, VICTORY_TAG};
use crate::publish::formats::twee::own_tag;
use crate::text::{Edit, same_name};
use crate::transcribe::draft::{Draft, DraftScene};
use crate::transcribe::{ImportOptions, ImportPlan, Module, language, write};

/// In passages: the language is judged on this many.
const SAMPLE: usize = 60;
/// In tokens: a death is looked for this near a passage's end.
const CLOSING: usize = 40;
const MOST_SORTS_NAMED: usize = 6;
/// Twine's cards are narrower than ours, so a crowded map is spread by this much.
const SPREAD: i32 = 2;

pub(crate) fn plan(
    story: &Story,
    into: Module,
    options: &ImportOptions,
) -> Result<ImportPlan, ImportError> {
    let player = into.map_or_else(Player::golden_dragon, |(book, _)| book.player().clone());
    let is_statistic = |name: &str| player.statistics.iter().any(|own| same_name(&own.name, name));
    let Readings { passages, setup, variables, unused } = Readings::of(story, is_statistic);
    let sample: Vec<_> = passages.iter().take(SAMPLE).map(|(_, own)| &*own.prose).collect();
    let own_wording = options.wording.as_deref().unwrap_or_default();
    let wording = language::read(own_wording)?;
    let chosen = options.language.as_deref().filter(|code| !code.trim().is_empty());
    let known = chosen.and_then(|code| wording.language(code));
    let language = known.unwrap_or_else(|| wording.likeliest(&sample.join("\n")).0);
    let dice = (player.statistics.iter()).map(|own| format!("{} {}", own.name, own.start));
    let title = Some(&story.title).filter(|title| !title.is_empty());
    let title = title.unwrap_or(&options.title);
    let mut plan = ImportPlan {
        title: into.and_then(|(book, _)| book.title()).unwrap_or(title).into(),
        language: chosen.unwrap_or(&language.code).trim().into(),
        character: dice.collect::<Vec<_>>().join(", "),
        ..ImportPlan::default()
    };
    let (mut names, mut notes) = (Names::default(), book_notes(story, &setup, &unused));
    let scenes = name_scenes(passages.iter().map(|own| own.0), &mut names, &mut notes);
    let mut added = Vec::new();
    for ((passage, reading), name) in passages.into_iter().zip(&scenes) {
        if into.is_some_and(|(book, _)| book.scene(name).is_some()) {
            plan.kept.push(name.clone());
            continue;
        }
        let (scene, doubts) = scene(name, passage, &reading, &mut names, language);
        plan.counts.add(std::slice::from_ref(&scene));
        plan.edits.extend(write::scene_files(&scene, &reading.styles, write::markup_for(into)));
        notes.extend(doubts);
        added.push((&**name, passage));
    }
    let no_files = Files::default();
    let files = into.map_or(&no_files, |(_, files)| files);
    if !own_wording.is_empty() {
        let merged = language::merged(files.text(wording::FILE), own_wording);
        plan.edits.push(Edit::write(wording::FILE, merged));
    }
    plan.edits.extend(layout(story, &added, files));
    let counters = variables.counters().map(|name| Rule::Counter { name, start: 0, most: None });
    let mut rules: Vec<_> = counters.chain(setup.events.into_iter().map(Rule::AtStart)).collect();
    rules.retain(|rule| {
        !added.is_empty() && into.is_none_or(|(book, _)| book.good_rules().all(|own| own != rule))
    });
    plan.edits.extend(write::more_rules(&rules));
    if into.is_none() {
        plan.edits.extend([
            Edit::write(SETTINGS, settings(story, &plan, names.of(&story.start))),
            Edit::write(PLAYER, player.to_text()),
            Edit::write(ITEMS, ""),
            Edit::write(WEAPONS, ""),
        ]);
    }
    plan.finish(notes, into, |_| false)
}

fn settings(story: &Story, plan: &ImportPlan, start: String) -> String {
    let settings = Settings {
        author: story.author.clone(),
        language: plan.language.clone(),
        start,
        ..Settings::new(&plan.title)
    };
    match &*story.ifid {
        "" => settings.to_text(),
        id => format!("{}{IFID} = {}\n", settings.to_text(), toml_edit::value(id)),
    }
}

fn book_notes(story: &Story, setup: &Reading, unused: &[&Passage]) -> Vec<Note> {
    let faults = story.faults.iter().map(|fault| (fault.clone(), ""));
    let extras = story.extras.iter().map(|(what, text)| {
        (format!("{what} is no scene, and is kept only in this note"), text.trim())
    });
    let note = |(message, source): (String, &str)| Note {
        message,
        source: source.into(),
        ..Note::default()
    };
    let unused = unused.iter().map(|own| (format!("Only code could show the passage “{}”, and no link leaves it. It is kept only in this note", own.name), own.text.trim()));
    let setup = (!setup.prose.is_empty()).then(|| {
        (
            "Some of the code that runs before play is kept only in this note".into(),
            story.setup.trim(),
        )
    });
    faults.chain(extras).chain(setup).chain(unused).map(note).collect()
}

fn name_scenes<'a>(
    passages: impl Iterator<Item = &'a Passage>,
    names: &mut Names,
    notes: &mut Vec<Note>,
) -> Vec<String> {
    let name = |Passage { name, place, .. }: &Passage| {
        let (is_repeat, scene) = (names.has(name), names.add(name));
        notes.extend(is_repeat.then(|| Note {
            scene: scene.clone(),
            message: format!(
                "{place}: an earlier passage is also called “{name}”, and links lead to that one"
            ),
            ..Note::default()
        }));
        scene
    };
    passages.map(name).collect()
}

fn scene(
    name: &str,
    passage: &Passage,
    reading: &Reading,
    names: &mut Names,
    language: &Language,
) -> (DraftScene, Vec<Note>) {
    let (mut draft, mut notes) =
        (Draft { events: reading.events.clone(), ..Draft::default() }, Vec::new());
    let mut note = |message: String, quote: &str, source: &str| {
        notes.push(Note {
            scene: name.into(),
            message,
            quote: quote.lines().next().unwrap_or_default().into(),
            source: source.trim().into(),
            ..Note::default()
        });
    };
    for way in &reading.ways {
        let is_number = way.label == way.passage && way.label.parse::<u32>().is_ok();
        let label = match &*way.label {
            "" => language.say(Key::SayContinue).into(),
            number if is_number => wording::capitalised(lead_up(&reading.prose, number)),
            label => label.into(),
        };
        let link = Link {
            description: Some(label),
            condition: Condition { clauses: way.needs.clone(), once: false },
            effects: way
                .effects
                .iter()
                .cloned()
                .map(|event| Effect { on: Outcome::Any, event })
                .collect(),
            ..Link::always(Target::Scene(names.of(&way.passage)))
        };
        if !draft.links.contains(&link) {
            draft.links.push(link);
        }
    }
    if let Some((_, first)) = reading.code.first() {
        let sorts = reading.code.iter().take(MOST_SORTS_NAMED).map(|(sort, _)| &**sort);
        let more = if reading.code.len() > MOST_SORTS_NAMED { " and more" } else { "" };
        let sorts = sorts.collect::<Vec<_>>().join(", ");
        let message =
            format!("This passage's code was kept in the text, and is not run: {sorts}{more}");
        note(message, first, &passage.text);
    }
    if reading.has_comment && reading.code.is_empty() {
        note(
            "This passage has a comment, which is kept only in this note".into(),
            "",
            &passage.text,
        );
    }
    let tags = [(DEATH_TAG, Action::Die), (VICTORY_TAG, Action::Win)];
    let tagged = tags.into_iter().find(|(tag, _)| passage.tags.iter().any(|own| own == tag));
    // Code may lead on in ways that cannot be seen, so only plain prose is taken for an ending.
    let is_ending = draft.links.is_empty() && reading.code.is_empty();
    let ending = tagged.map(|(_, ending)| ending).or_else(|| {
        let (ending, words) = is_ending.then(|| guess_ending(&reading.prose, language))?;
        note(format!("No link leaves this passage, so it was taken as {words}"), "", "");
        Some(ending)
    });
    draft.events.extend(ending.map(Into::into));
    let scene =
        DraftScene { name: name.into(), prose: reading.prose.clone(), draft, concerns: Vec::new() };
    (scene, notes)
}

/// A bare number makes a poor description, so this gives its sentence as far as the number.
fn lead_up<'a>(prose: &'a str, number: &'a str) -> &'a str {
    let mut references = wording::references(prose).into_iter();
    let Some(found) = references.find(|reference| reference.scene == number) else {
        return number;
    };
    let start = prose[..found.lead].rfind(['.', '!', '?', '\n']).map_or(0, |at| at + 1);
    prose[start..found.span.end].trim().lines().last().unwrap_or(number)
}

fn guess_ending(prose: &str, language: &Language) -> (Action, &'static str) {
    let passage = wording::Passage::new(prose, language, &[]);
    let closing = passage.tokens.len().saturating_sub(CLOSING)..passage.tokens.len();
    if passage.has(Key::Deaths, closing.clone()) && !passage.has(Key::Wins, closing) {
        (Action::Die, "a death")
    } else {
        (Action::Win, "a winning ending")
    }
}

/// The edit that puts the scenes where their passages were, with their tags.
fn layout(story: &Story, added: &[(&str, &Passage)], files: &Files) -> Option<Edit> {
    let positions = added.iter().filter_map(|(_, passage)| passage.position);
    let centres: Vec<_> = positions.map(|(x, y)| Point { x: x as f32, y: y as f32 }).collect();
    let cards = Cards::new(&centres);
    let is_crowded = |at: &Point| cards.within(*at - CARD * 0.5, *at + CARD * 0.5).len() > 1;
    let spread = if centres.iter().any(is_crowded) { SPREAD } else { 1 };
    let mut placements = Placements::read(files);
    for (scene, passage) in added {
        let tags = passage.tags.iter().filter(|tag| *tag != DEATH_TAG && *tag != VICTORY_TAG);
        let placement = placements.entry(scene);
        placement.at = passage.position.map(|(x, y)| (x * spread, y));
        placement.tags = tags.map(|tag| own_tag(tag).replace(',', "-")).collect();
    }
    for (tag, colour) in &story.colours {
        let tag = own_tag(tag);
        let is_word = |text: &str| !text.is_empty() && !text.contains(char::is_whitespace);
        if is_word(tag) && is_word(colour) {
            let colour = colour.replace("gray", "grey");
            placements.colours.entry(tag.replace(',', "-")).or_insert(colour);
        }
    }
    Some(placements.store(files)).filter(|edit| !matches!(edit, Edit::Delete { .. }))
}
