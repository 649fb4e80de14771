//! A game as text and as JSON.

use clap::builder::styling::Style;
use serde_json::{Value, json};

use crate::cli::output::{BAD, FAINT, GOOD, STRONG, styled};
use crate::play::{Frame, Gauge, Note, Outcome, Session, Sheet, Step, Tone};
use crate::text::printable;

pub fn json(session: &Session) -> Value {
    let Frame {
        outcome,
        sheet,
        choices,
        ..
    } = session.frame();
    let statistic = |s: &Gauge| {
        (
            s.name.to_lowercase(),
            json!({"current": s.current, "base": s.base}),
        )
    };
    let counter = |(name, value): &(String, i32)| (name.to_lowercase(), *value);
    json!({
        "outcome": outcome.name(),
        "path": session.path(),
        "stats": sheet.statistics.iter().map(statistic).collect::<Value>(),
        "gold": sheet.gold,
        "score": sheet.score,
        "items": sheet.items,
        "counters": sheet.counters.iter().map(counter).collect::<Value>(),
        "marks": sheet.marks,
        "choices": choices.iter().map(|choice| choice.label.as_str()).collect::<Value>(),
        "dice": session.steps().flat_map(|step| step.dice.iter().copied()).collect::<Value>(),
    })
}

/// Every step, and how things stand after the last.
pub fn game(session: &Session) -> String {
    let with_choice = |taken: &Step| match &taken.choice {
        Some((_, label)) => format!(
            "\n{}\n{}",
            styled(STRONG, &format!("> {label}")),
            step(taken)
        ),
        None => step(taken),
    };
    session.steps().map(with_choice).collect::<String>() + &frame(session.frame())
}

pub fn step(step: &Step) -> String {
    step.notes.iter().map(note).collect()
}

fn note(note: &Note) -> String {
    match note {
        Note::Entered { place, prose } => {
            format!(
                "\n{}\n{}\n",
                styled(STRONG, &format!("— {place} —")),
                printable(prose)
            )
        }
        Note::Picture(file) => styled(FAINT, &format!("  (Picture: {file})")) + "\n",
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

fn gauge(gauge: &Gauge) -> String {
    format!("{} {}/{}", gauge.name, gauge.current, gauge.base)
}

fn sheet(sheet: &Sheet) -> String {
    let counters = sheet
        .counters
        .iter()
        .map(|(name, value)| format!("{name} {value}"));
    let purse = [
        format!("Gold {}", sheet.gold),
        format!("Score {}", sheet.score),
    ];
    let numbers: Vec<_> = sheet
        .statistics
        .iter()
        .map(gauge)
        .chain(purse)
        .chain(counters)
        .collect();
    let mut text = numbers.join(" · ");
    for (heading, names) in [("Carrying", &sheet.items), ("Codewords", &sheet.marks)] {
        if !names.is_empty() {
            text += &format!("\n{heading}: {}", names.join(", "));
        }
    }
    styled(FAINT, &text)
}

/// The sheet, the foes, and the choices or the ending.
pub fn frame(frame: &Frame) -> String {
    let mut lines = vec![sheet(&frame.sheet)];
    if !frame.foes.is_empty() {
        let foes: Vec<_> = frame.foes.iter().map(gauge).collect();
        lines.push(styled(BAD, &format!("Fighting: {}", foes.join(", "))));
    }
    lines.extend((1..).zip(&frame.choices).map(|(number, choice)| {
        let detail = match choice.detail.as_str() {
            "" => String::new(),
            detail => styled(FAINT, &format!(" ({detail})")),
        };
        format!("{number:>3}. {}{detail}", printable(&choice.label))
    }));
    lines.extend(match frame.outcome {
        Outcome::Playing => None,
        Outcome::Won => Some(styled(GOOD.bold(), "You have won.")),
        Outcome::Dead => Some(styled(BAD.bold(), "You are dead.")),
        Outcome::Stuck => Some(styled(BAD.bold(), "You are stuck: there is no way on.")),
        Outcome::Missing => Some(styled(BAD.bold(), "This scene has not been written.")),
    });
    format!("\n{}\n", lines.join("\n"))
}
