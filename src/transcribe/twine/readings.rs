//! A whole story as it is read: with its includes filled in, and with as many of its variables as can be trusted.

use rustc_hash::FxHashSet;

use super::includes::Includes;
use super::logic::Variables;
use super::markup::{self, Reading, Way};
use super::{Passage, Story};
use crate::publish::formats::twee::ADDED_ENDING;

/// How often the story is read again, with fewer variables, before all of them are given up.
const MOST_READINGS: usize = 6;

pub(super) struct Readings<'a> {
    /// Those that become scenes.
    pub passages: Vec<(&'a Passage, Reading)>,
    pub setup: Reading,
    pub variables: Variables,
    /// Pieces that only code names.
    pub unused: Vec<&'a Passage>,
}

fn without_added_ending(text: &str) -> String {
    let parts = text
        .split_once(ADDED_ENDING)
        .and_then(|(before, rest)| Some([before, rest.split_once("</span>")?.1]));
    parts.map_or_else(|| text.into(), |own| own.concat())
}

fn quoted(code: &str) -> impl Iterator<Item = &str> {
    code.split(['"', '\'', '`'])
}

impl<'a> Readings<'a> {
    /// A variable whose name is `taken` stays code.
    pub(super) fn of(story: &'a Story, taken: impl Fn(&str) -> bool) -> Self {
        let mut includes = Includes::of(story);
        let passages = story.passages.iter().map(|own| (&*own.name, &own.text));
        let texts: Vec<_> = passages
            .chain([("", &story.setup)])
            .map(|(name, text)| includes.filled(&without_added_ending(text), &[name]))
            .collect();
        let mut variables = Variables::of(texts.iter().map(String::as_str), taken);
        story.extras.iter().for_each(|(_, code)| _ = variables.give_up(code));
        let mut readings = Vec::new();
        for round in 1.. {
            if round == MOST_READINGS {
                variables = Variables::default();
            }
            readings = texts.iter().map(|text| markup::read(text, &variables)).collect();
            if readings.iter().filter(|own| variables.give_up(&own.prose)).count() == 0 {
                break;
            }
        }
        let setup = readings.pop().unwrap_or_default();
        let names: FxHashSet<_> = story.passages.iter().map(|own| &*own.name).collect();
        // Where only code leads on, the passages that it names are the best guess.
        for reading in readings.iter_mut().filter(|own| own.ways.is_empty() && !own.code.is_empty())
        {
            let named = quoted(&reading.prose)
                .filter(|own| names.contains(own) && !includes.used.contains(own));
            reading.ways = named.map(|name| Way::new(name, name)).collect();
        }
        let ways = readings.iter().flat_map(|own| &own.ways).map(|way| way.passage.clone());
        let linked: FxHashSet<_> = ways.chain([story.start.clone()]).collect();
        let code = readings
            .iter()
            .filter(|own| !own.code.is_empty())
            .map(|own| &own.prose)
            .chain(story.extras.iter().map(|own| &own.1));
        let code: Vec<_> = code.chain([&setup.prose]).collect();
        let shows_any =
            code.iter().any(|own| own.contains("<<include") || own.contains("(display:"));
        let quoted: FxHashSet<_> =
            code.iter().flat_map(|own| quoted(own)).map(String::from).collect();
        let (mut passages, mut unused) = (Vec::new(), Vec::new());
        for (passage, reading) in story.passages.iter().zip(readings) {
            match &*passage.name {
                name if linked.contains(name) => passages.push((passage, reading)),
                name if includes.used.contains(name) => {}
                name if reading.ways.is_empty() && (shows_any || quoted.contains(name)) => {
                    unused.push(passage)
                }
                _ => passages.push((passage, reading)),
            }
        }
        Self { passages, setup, variables, unused }
    }
}
