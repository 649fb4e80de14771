//! One scene, as its four files give it.

use std::borrow::Cow;
use std::sync::Arc;

use super::common::Common;
use crate::files::Files;
use crate::gamebook::format::{
    Action, Entry, Event, Events, Fault, Fight, FightRule, Findings, Format, Link, Links, Mention,
    Parsed, Role, Trial,
};
use crate::gamebook::wording::{Claim, Owned, Passage, PrintedFoe, Reference, STUDIES_PROSE, foes};
use crate::text::{Document, Span, count_words};

pub(crate) const INTRODUCTION: &str = "introduction";
pub(crate) const APPENDIX: &str = "appendix";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    Text,
    Events,
    Links,
    Fight,
}

impl Part {
    pub(crate) const ALL: [Self; 4] = [Self::Text, Self::Events, Self::Links, Self::Fight];

    pub(crate) fn ending(self) -> &'static str {
        ["par", "evt", "lnk", "fgt"][self as usize]
    }

    pub(crate) fn file(self, scene: &str) -> String {
        [scene, ".", self.ending()].concat()
    }

    /// The scene that a file belongs to, and which of its parts it holds.
    pub(crate) fn of(file: &str) -> Option<(&str, Self)> {
        let (stem, ending) = file.rsplit_once('.')?;
        let part = Self::ALL.into_iter().find(|part| ending.eq_ignore_ascii_case(part.ending()))?;
        // Hidden files are other programs' litter, such as macOS's `._1.par`.
        let is_scene = !stem.is_empty()
            && !stem.starts_with('.')
            && !stem.contains(|c: char| c.is_whitespace() || c == '/');
        is_scene.then_some((stem, part))
    }
}

#[derive(Clone, Debug)]
pub struct Prose {
    pub document: Document,
    /// The text with its markup blanked out, if it has any.
    blanked: Option<String>,
    word_count: usize,
    /// Each "turn to 84".
    pub references: Vec<Reference>,
    /// Each "lose 2 STAMINA".
    pub claims: Vec<Claim>,
    /// Each "your lamp".
    pub owned: Vec<Owned>,
    /// Each "ORC SKILL 6 STAMINA 5", if the scene has a fight.
    pub foes: Vec<PrintedFoe>,
}

#[derive(Clone, Debug)]
pub struct Scene {
    pub name: String,
    pub prose: Option<Prose>,
    pub events: Option<Parsed<Events>>,
    pub links: Option<Parsed<Links>>,
    pub fight: Option<Box<Parsed<Fight>>>,
}

impl Scene {
    /// `None` when none of its files exists.
    pub(crate) fn read(name: &str, files: &Files, common: &Common) -> Option<Arc<Self>> {
        let (vocabulary, recogniser) = (&common.vocabulary, &common.recogniser);
        let paths = Part::ALL.map(|part| part.file(name));
        let [prose, events, links, fight] = paths.each_ref().map(|path| files.get(path));
        let own_file = paths.iter().find(|path| files.get(path).is_some())?;
        Some(Arc::new(Self {
            name: Part::of(files.spelling(own_file))?.0.to_owned(),
            prose: prose.map(|document| {
                if !STUDIES_PROSE {
                    let (blanked, word_count, references, claims, owned, foes) = Default::default();
                    return Prose {
                        document: document.clone(),
                        blanked,
                        word_count,
                        references,
                        claims,
                        owned,
                        foes,
                    };
                }
                let blanked = common.settings.value.markup.blanked(document.text());
                let text = &*blanked;
                let references = recogniser.wording.references(text);
                let passage = || Passage::new(text, recogniser.language(text), &references);
                Prose {
                    claims: recogniser.claims(text, &references),
                    owned: recogniser.owned(text),
                    foes: fight
                        .map_or_else(Vec::new, |_| foes(&passage().naming(&recogniser.sheet))),
                    references,
                    document: document.clone(),
                    word_count: count_words(text),
                    blanked: matches!(blanked, Cow::Owned(_)).then(|| text.into()),
                }
            }),
            events: events.map(|document| Events::read(document.text(), vocabulary)),
            links: links.map(|document| Links::read(document.text(), vocabulary)),
            fight: fight.map(|document| Box::new(Fight::read(document.text(), vocabulary))),
        }))
    }

    pub fn file(&self, part: Part) -> String {
        part.file(&self.name)
    }

    /// The prose for the recogniser: each word stands where it does in the file, and the markup is blank.
    pub fn words(&self) -> &str {
        self.prose.as_ref().and_then(|prose| prose.blanked.as_deref()).unwrap_or(self.text())
    }

    pub(crate) fn word_count(&self) -> usize {
        self.prose.as_ref().map_or(0, |prose| prose.word_count)
    }

    /// The prose as its file has it.
    pub fn text(&self) -> &str {
        self.prose.as_ref().map_or("", |prose| prose.document.text())
    }

    fn findings(&self, part: Part) -> Findings<'_> {
        match part {
            Part::Text => None,
            Part::Events => self.events.as_ref().map(Parsed::findings),
            Part::Links => self.links.as_ref().map(Parsed::findings),
            Part::Fight => self.fight.as_deref().map(Parsed::findings),
        }
        .unwrap_or_default()
    }

    pub fn mentions(&self) -> impl Iterator<Item = (Part, &Mention)> {
        Part::ALL.into_iter().flat_map(|part| self.findings(part).0.iter().map(move |m| (part, m)))
    }

    pub(crate) fn faults(&self) -> impl Iterator<Item = (Part, &Fault)> {
        Part::ALL.into_iter().flat_map(|part| self.findings(part).1.iter().map(move |f| (part, f)))
    }

    pub(crate) fn mentions_any(&self, role: Role) -> bool {
        self.mentions().any(|(_, mention)| mention.role == role)
    }

    /// A fight replaces the links, and a fight file counts only when it is called for.
    pub(crate) fn unplayed_part(&self) -> Part {
        if self.is_fight() { Part::Links } else { Part::Fight }
    }

    /// The mentions in the files that play uses.
    pub(crate) fn played_mentions(&self) -> impl Iterator<Item = &Mention> {
        let unused = self.unplayed_part();
        self.mentions().filter(move |(part, _)| *part != unused).map(|(_, mention)| mention)
    }

    /// The events that parse, each with its line.
    pub fn good_events(&self) -> impl Iterator<Item = (&Event, Span)> {
        let entries = self.events.iter().flat_map(|parsed| parsed.value.iter().zip(&parsed.spans));
        entries.filter_map(|(entry, span)| Some((entry.good()?, *span)))
    }

    /// Its own events, and those of its links and its fight.
    pub(crate) fn all_events(&self) -> impl Iterator<Item = &Event> {
        let own = self.good_events().map(|(event, _)| event);
        let effects = self.good_links().flat_map(|link| &link.effects);
        let in_fight = self.fight_rules().filter_map(|(rule, _)| rule.event());
        own.chain(effects.map(|effect| &effect.event)).chain(in_fight)
    }

    pub(crate) fn actions(&self) -> impl Iterator<Item = &Action> {
        self.all_events().flat_map(|event| &event.actions)
    }

    /// Every entry of the link file, each with its first line.
    pub(crate) fn link_entries(&self) -> impl Iterator<Item = (&Entry<Link>, Span)> {
        self.links.iter().flat_map(|parsed| {
            parsed.value.iter().scan(0, |piece, entry| {
                let span = *parsed.spans.get(*piece)?;
                *piece += entry.piece_count();
                Some((entry, span))
            })
        })
    }

    /// Each link that has a description, with the place of that in the file.
    pub(crate) fn labels(&self) -> impl Iterator<Item = (&Link, Span)> {
        self.links.iter().flat_map(|parsed| {
            let starts = parsed.value.iter().scan(0, |piece, entry| {
                Some((entry, std::mem::replace(piece, *piece + entry.piece_count())))
            });
            starts.filter_map(|(entry, first)| {
                let link = entry.good().filter(|link| link.description.is_some())?;
                Some((link, *parsed.spans.get(first + 1 + link.targets.len())?))
            })
        })
    }

    pub fn good_links(&self) -> impl Iterator<Item = &Link> {
        self.links.iter().flat_map(|parsed| &parsed.value).filter_map(Entry::good)
    }

    /// Whether it holds the pages around the story, whose rules are examples.
    pub(crate) fn explains_rules(&self) -> bool {
        [INTRODUCTION, APPENDIX].iter().any(|name| self.name.eq_ignore_ascii_case(name))
    }

    pub(crate) fn is_fight(&self) -> bool {
        self.good_links().any(|link| link.trial == Trial::Fight)
    }

    /// The fight, if it is called for and its file can be read.
    pub fn good_fight(&self) -> Option<&Fight> {
        self.fight.as_ref().filter(|parsed| !parsed.damaged && self.is_fight()).map(|p| &p.value)
    }

    /// The fight's further rules that parse, each with its line.
    pub(crate) fn fight_rules(&self) -> impl Iterator<Item = (&FightRule, Span)> {
        let entries = self.fight.iter().flat_map(|parsed| {
            let first = parsed.spans.len().saturating_sub(parsed.value.rules.len());
            parsed.value.rules.iter().zip(&parsed.spans[first..])
        });
        entries.filter_map(|(entry, span)| Some((entry.good()?, *span)))
    }

    pub fn picture(&self) -> Option<&str> {
        let mut actions = self.good_events().flat_map(|(event, _)| &event.actions);
        actions.find_map(
            |action| {
                if let Action::Picture(file) = action { Some(&**file) } else { None }
            },
        )
    }
}
