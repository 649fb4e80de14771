//! A game as text and as JSON.

use clap::builder::styling::{Ansi256Color, Style};
use serde_json::{Value, json};

use crate::cli::output::{BAD, FAINT, GOOD, STRONG, styled};
use crate::play::{
    Choice, ChoiceRole, Frame, Gauge, Glyph, Ink, Note, Outcome, Screen, Session, Sheet, Step, Tone,
};
use crate::text::{Lettering, printable};
use crate::workspace::fame::Hall;

pub(crate) fn json(session: &Session) -> Value {
    let Frame { outcome, sheet, choices, .. } = session.frame();
    let statistic =
        |s: &Gauge| (s.name.to_lowercase(), json!({"current": s.current, "base": s.base}));
    let counter = |(name, value): &(String, i32)| (name.to_lowercase(), *value);
    json!({
        "outcome": outcome.name(),
        "path": session.path(),
        "stats": sheet.statistics.iter().map(statistic).collect::<Value>(),
        "gold": sheet.gold,
        "score": sheet.score,
        "items": sheet.items,
        "counts": sheet.counts.iter().cloned().collect::<Value>(),
        "counters": sheet.counters.iter().map(counter).collect::<Value>(),
        "marks": sheet.marks,
        "choices": choices.iter().map(|choice| choice.label.as_str()).collect::<Value>(),
        "dice": session.steps().flat_map(|step| step.dice.iter().copied()).collect::<Value>(),
    })
}

/// Every step, and how things stand after the last.
pub(crate) fn game(session: &Session) -> String {
    let with_choice = |taken: &Step| match &taken.choice {
        Some((_, label)) => format!("\n{}\n{}", styled(STRONG, &format!("> {label}")), step(taken)),
        None => step(taken),
    };
    session.steps().map(with_choice).collect::<String>() + &frame(session.frame())
}

/// The hall of fame, if the game now calls for it.
pub(crate) fn hall(hall: &Hall, session: &Session, is_live: bool) -> String {
    let shown = hall.visit(session, is_live);
    shown.map_or_else(String::new, |own| format!("\n{}\n", screen(&own)))
}

pub(crate) fn step(step: &Step) -> String {
    step.notes.iter().map(note).collect()
}

fn note(note: &Note) -> String {
    match note {
        Note::Entered { place, prose } => {
            format!(
                "\n{}\n{}\n",
                styled(STRONG, &format!("— {place} —")),
                prose.runs().map(lettered).collect::<String>()
            )
        }
        Note::Picture(file) => styled(FAINT, &format!("  (Picture: {file})")) + "\n",
        Note::Screen(own) => screen(own) + "\n",
        Note::Told { text, dice, tone } => {
            let style = match tone {
                Tone::Plain => Style::new(),
                Tone::Good => GOOD,
                Tone::Bad => BAD,
            };
            let faces: String = dice.iter().map(|face| format!("[{face}] ")).collect();
            format!("  {faces}{}\n", styled(style, text))
        }
    }
}

fn lettered((words, lettering): (&str, Lettering)) -> String {
    let mut style = Style::new();
    if lettering.intersects(Lettering::BOLD | Lettering::HEADING) {
        style = style.bold();
    }
    if lettering.contains(Lettering::ITALIC) {
        style = style.italic();
    }
    let words = if lettering.contains(Lettering::SMALL_CAPITALS) {
        words.to_uppercase()
    } else {
        words.into()
    };
    if style.is_plain() { printable(&words) } else { styled(style, &words) }
}

fn screen(screen: &Screen) -> String {
    let colour = |ink: Ink, usual| (ink != usual).then(|| Ansi256Color(ink.ansi()).into());
    let run = |run: &[Glyph]| {
        let style = Style::new()
            .fg_color(colour(run[0].ink, Ink::Grey))
            .bg_color(colour(run[0].paper, Ink::Black));
        styled(style, &run.iter().map(|glyph| glyph.symbol).collect::<String>())
    };
    let row = |row: &Vec<Glyph>| {
        let runs = row.chunk_by(|a, b| (a.ink, a.paper) == (b.ink, b.paper));
        runs.map(run).collect::<String>()
    };
    screen.rows.iter().map(row).collect::<Vec<_>>().join("\n")
}

fn gauge(gauge: &Gauge) -> String {
    format!("{} {}/{}", gauge.name, gauge.current, gauge.base)
}

fn sheet(sheet: &Sheet) -> String {
    let counters = sheet.counters.iter().map(|(name, value)| format!("{name} {value}"));
    let purse = [format!("Gold {}", sheet.gold), format!("Score {}", sheet.score)];
    let numbers: Vec<_> = sheet.statistics.iter().map(gauge).chain(purse).chain(counters).collect();
    let mut text = format!("{}\n{}", sheet.who, numbers.join(" · ")).trim_start().to_owned();
    let loose = [("Carrying", &sheet.items), ("Codewords", &sheet.marks)];
    let loose = loose.map(|(heading, names)| (heading.to_owned(), sheet.ungrouped(names)));
    for (heading, names) in sheet.grouped().chain(loose).filter(|(_, names)| !names.is_empty()) {
        text += &format!("\n{heading}: {names}");
    }
    styled(FAINT, &text)
}

/// One a line, or in columns when they only repeat commands that can be typed.
fn choices(frame: &Frame) -> Vec<String> {
    const COLUMNS: usize = 4;
    const COLUMN_WIDTH: usize = 18;
    let line = |(number, choice): (usize, &Choice)| {
        let key = choice.key.map(|key| format!("[{key}] ")).unwrap_or_default();
        let detail = match choice.detail.as_str() {
            "" => String::new(),
            detail => styled(FAINT, &format!(" ({detail})")),
        };
        format!("{number:>3}. {}{detail}", printable(&(key + &choice.label)))
    };
    let listed = (1..).zip(&frame.choices);
    let lines: Vec<_> =
        listed.filter(|(_, choice)| choice.role != ChoiceRole::Command).map(line).collect();
    let is_short = |line: &String| line.len() <= COLUMN_WIDTH;
    if frame.choice_for(ChoiceRole::Command).is_none() || !lines.iter().all(is_short) {
        return lines;
    }
    let row = |row: &[String]| {
        let cells: String = row.iter().map(|cell| format!("{cell:COLUMN_WIDTH$}")).collect();
        cells.trim_end().to_owned()
    };
    lines.chunks(COLUMNS).map(row).collect()
}

/// The sheet, the foes, and the choices or the ending.
pub(crate) fn frame(frame: &Frame) -> String {
    let mut lines: Vec<_> = frame.grid.iter().map(screen).collect();
    lines.extend((!frame.sheet.is_blank()).then(|| sheet(&frame.sheet)));
    if !frame.foes.is_empty() {
        let foes: Vec<_> = frame.foes.iter().map(gauge).collect();
        lines.push(styled(BAD, &format!("Fighting: {}", foes.join(", "))));
    }
    lines.extend(frame.prompt.iter().map(|prompt| styled(STRONG, prompt)));
    lines.extend(choices(frame));
    lines.extend(match frame.outcome {
        Outcome::Playing => None,
        _ if frame.parting.is_some() => frame.parting.as_ref().map(|words| styled(STRONG, words)),
        Outcome::Won => Some(styled(GOOD.bold(), "You have won.")),
        Outcome::Dead => Some(styled(BAD.bold(), "You are dead.")),
        Outcome::Stuck => Some(styled(BAD.bold(), "You are stuck: there is no way on.")),
        Outcome::Missing => Some(styled(BAD.bold(), "This scene has not been written.")),
    });
    format!("\n{}\n", lines.join("\n"))
}
