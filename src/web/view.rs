//! What a page is given to show. It holds nothing that a reader may not see.

use serde::Serialize;

use super::Module;
use super::saved::News;
use crate::play::{
    Choice, ChoiceRole, Die, Gauge, Note, Screen, ScreenLayout, Session, Sheet, Step, Tone,
};
use crate::text::{Lettering, Styled, same_name};

/// A resumed game shows this many of its latest steps.
const MOST_STEPS: usize = 1000;

#[derive(Serialize)]
pub(super) struct View<'a> {
    /// The number of the first of `steps`. They replace all that the page shows from there on.
    first: usize,
    steps: Vec<Turn<'a>>,
    place: &'a str,
    outcome: &'static str,
    parting: Option<&'a str>,
    prompt: Option<&'a str>,
    choices: Vec<Offer<'a>>,
    foes: &'a [Gauge],
    sheet: SheetView<'a>,
    grid: Option<ScreenView>,
    hall: Option<ScreenView>,
    /// The hall's scores, for the page to keep.
    scores: Option<String>,
    /// In milliseconds.
    pace: Option<u128>,
    can_step_back: bool,
    can_fight_on: bool,
    has_pips: bool,
    news: Option<News>,
}

#[derive(Serialize)]
struct Turn<'a> {
    chosen: Option<&'a str>,
    lines: Vec<Line<'a>>,
}

#[derive(Serialize)]
#[serde(tag = "is", rename_all = "lowercase")]
enum Line<'a> {
    /// A name that is no number may give the scene away, so it is left empty.
    Place {
        name: &'a str,
    },
    Prose {
        manner: &'static str,
        runs: Vec<Run>,
    },
    Picture {
        index: usize,
    },
    Screen(ScreenView),
    Told {
        text: &'a str,
        dice: &'a [u8],
        tone: Tone,
    },
}

/// Words, and the names of their styles.
type Run = (String, Vec<&'static str>);

#[derive(Serialize)]
struct Offer<'a> {
    label: &'a str,
    detail: &'a str,
    asks: bool,
    key: Option<char>,
    /// "plain", "command", "tick" or a direction.
    role: &'static str,
    list: Option<&'a str>,
}

#[derive(Serialize)]
struct SheetView<'a> {
    is_blank: bool,
    who: &'a str,
    statistics: &'a [Gauge],
    gold: i32,
    score: i32,
    counters: &'a [(String, i32)],
    /// A heading and what is under it.
    groups: Vec<(String, String)>,
    items: String,
    marks: String,
}

#[derive(Serialize)]
struct ScreenView {
    layout: ScreenLayout,
    /// Text, with the numbers of its ink and its paper.
    rows: Vec<Vec<(String, u8, u8)>>,
}

impl<'a> View<'a> {
    pub(super) fn new(module: &mut Module, session: &'a Session, first: usize) -> Self {
        let frame = session.frame();
        let hall = session.hall_of_fame(true, |entered| {
            entered.into_iter().for_each(|score| _ = score.enter(&mut module.scores));
            Ok(module.scores.clone())
        });
        let count = (session.position() + 1 - first).min(MOST_STEPS);
        let mut steps: Vec<_> =
            session.steps().rev().take(count).map(|step| Turn::new(module, step)).collect();
        steps.reverse();
        Self {
            first: session.position() + 1 - count,
            steps,
            place: &frame.place,
            outcome: frame.outcome.name(),
            parting: frame.parting.as_deref(),
            prompt: frame.prompt.as_deref(),
            choices: frame.choices.iter().enumerate().map(|own| Offer::new(module, own)).collect(),
            foes: &frame.foes,
            sheet: SheetView::new(&frame.sheet),
            grid: frame.grid.as_ref().map(ScreenView::new),
            scores: hall.as_ref().and_then(|_| super::json(&module.scores)),
            hall: hall.as_ref().map(ScreenView::new),
            pace: frame.pace.map(|pace| pace.as_millis()),
            can_step_back: module.may_step_back && session.can_step_back(),
            can_fight_on: frame.can_fight_on(),
            has_pips: session.widest_die == Die::SIX,
            news: None,
        }
    }

    pub(super) fn with(self, news: Option<News>) -> Self {
        Self { news, ..self }
    }
}

impl<'a> Turn<'a> {
    fn new(module: &Module, step: &'a Step) -> Self {
        let mut lines = Vec::new();
        for notes in step.notes.chunk_by(|_, next| !matches!(next, Note::Entered { .. })) {
            // A scene's pictures stand by its prose, though their events come after.
            let is_shown = |index: &usize| {
                let own = &module.pictures[*index];
                notes.iter().any(|note| match note {
                    Note::Entered { place, .. } => {
                        own.scenes.iter().any(|scene| same_name(scene, place))
                    }
                    Note::Picture(file) => same_name(file, &own.file),
                    _ => false,
                })
            };
            let pictures = |below: bool| {
                let own = (0..module.pictures.len())
                    .filter(is_shown)
                    .filter(move |&index| module.pictures[index].is_below == below);
                own.map(|index| Line::Picture { index })
            };
            let mut prose = Vec::new();
            if let Note::Entered { place, prose: text } = &notes[0] {
                let is_number = place.bytes().all(|byte| byte.is_ascii_digit());
                lines.extend(
                    module
                        .is_book
                        .then_some(Line::Place { name: if is_number { place } else { "" } }),
                );
                prose = text.paragraphs();
            }
            lines
                .extend(pictures(false).chain(prose.iter().map(Line::prose)).chain(pictures(true)));
            lines.extend(notes.iter().filter_map(|note| match note {
                Note::Told { text, dice, tone } => Some(Line::Told { text, dice, tone: *tone }),
                Note::Screen(screen) => Some(Line::Screen(ScreenView::new(screen))),
                Note::Entered { .. } | Note::Picture(_) => None,
            }));
        }
        let chosen = step.choice.as_ref().filter(|_| module.is_book).map(|(_, label)| &**label);
        Self { chosen, lines }
    }
}

impl Line<'_> {
    fn prose(paragraph: &Styled) -> Self {
        let manner = match paragraph.lettering_at(0) & Lettering::OF_LINES {
            Lettering::HEADING => "heading",
            Lettering::VERSE => "verse",
            Lettering::BREAK => "break",
            _ => "plain",
        };
        let styles = [
            (Lettering::ITALIC, "italic"),
            (Lettering::BOLD, "bold"),
            (Lettering::SMALL_CAPITALS, "capitals"),
        ];
        let run = |(words, lettering): (&str, Lettering)| {
            let own = styles.iter().filter(|(style, _)| lettering.contains(*style));
            (words.into(), own.map(|(_, name)| *name).collect())
        };
        Self::Prose { manner, runs: paragraph.runs().map(run).collect() }
    }
}

impl<'a> Offer<'a> {
    fn new(module: &Module, (index, choice): (usize, &'a Choice)) -> Self {
        Self {
            label: &choice.label,
            // A book's odds are for its author.
            detail: if module.is_book { "" } else { &choice.detail },
            asks: choice.asks,
            key: choice.key_at(index),
            role: match choice.role {
                ChoiceRole::Plain => "plain",
                ChoiceRole::Walk(way) => way.name(),
                ChoiceRole::Command => "command",
                ChoiceRole::Tick => "tick",
            },
            list: choice.list.as_deref(),
        }
    }
}

impl<'a> SheetView<'a> {
    fn new(sheet: &'a Sheet) -> Self {
        let groups = sheet.grouped().zip(&sheet.groups);
        // The page has its own word for nothing.
        let groups = groups.map(|((heading, list), own)| {
            (heading, if own.members.is_empty() { String::new() } else { list })
        });
        Self {
            is_blank: sheet.is_blank(),
            who: &sheet.who,
            statistics: &sheet.statistics,
            gold: sheet.gold,
            score: sheet.score,
            counters: &sheet.counters,
            groups: groups.collect(),
            items: sheet.ungrouped(&sheet.items),
            marks: sheet.ungrouped(&sheet.marks),
        }
    }
}

impl ScreenView {
    fn new(screen: &Screen) -> Self {
        let rows = screen.rows.iter().map(|row| {
            let runs = row.chunk_by(|a, b| (a.ink, a.paper) == (b.ink, b.paper));
            runs.map(|run| {
                (run.iter().map(|own| own.symbol).collect(), run[0].ink as u8, run[0].paper as u8)
            })
            .collect()
        });
        Self { layout: screen.layout, rows: rows.collect() }
    }
}
