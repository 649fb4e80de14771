//! `turnto solve`: the odds under the best play.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use serde_json::{Value, json};

use super::failure::Failure;
use super::open;
use super::output::{self, Format, STRONG, styled};
use crate::gamebook::engine::program::Program;
use crate::gamebook::model::Book;
use crate::gamebook::solve::{Barrier, Estimate, Options, Solution, solve, verdict};
use crate::play::{Script, Session};
use crate::text::{percent, printable, rough_percent};
use crate::workspace::Workspace;

const DEADLIEST_SHOWN: usize = 5;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A module, or any file in one
    path: PathBuf,
    /// Solve for one character: each statistic's starting value, such as 27,7,6
    #[arg(long, value_delimiter = ',', value_name = "VALUES")]
    character: Option<Vec<i32>>,
    /// Give bounds and an estimate instead after this long
    #[arg(long, default_value = "10", value_parser = seconds)]
    seconds: Duration,
    /// Give bounds instead of using more memory than this
    #[arg(long, default_value_t = 1024, value_name = "MIB")]
    memory: usize,
    /// How to print the odds
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("give a number of seconds, such as 30")
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let workspace = open::module(&arguments.path)?;
    let book = workspace
        .book()
        .ok_or_else(|| Failure::Refused("Only a gamebook can be solved.".into()))?;
    if let Some(character) = &arguments.character {
        check_character(book, character).map_err(Failure::Refused)?;
    }
    open::mention_errors(&workspace);
    let program = Program::new(book);
    let options = Options {
        time: arguments.seconds,
        memory: arguments.memory.saturating_mul(1 << 20),
        character: arguments.character.clone(),
        ..Options::default()
    };
    let report = Report { solution: solve(&program, &options), program: &program };
    match arguments.format {
        Format::Text => output::print(&report.text(&workspace)),
        Format::Json => output::print_json(&report.json()),
    }?;
    Ok(ExitCode::SUCCESS)
}

fn check_character(book: &Book, character: &[i32]) -> Result<(), String> {
    let statistics = &book.player().statistics;
    let ranges = statistics
        .iter()
        .map(|own| (&own.name, own.start.least().max(0)..=own.start.most().max(0)));
    let mut given = ranges.clone().zip(character);
    if character.len() == statistics.len() && given.all(|((_, range), value)| range.contains(value))
    {
        return Ok(());
    }
    let wanted =
        ranges.map(|(name, range)| format!("\n  {name}: {} to {}", range.start(), range.end()));
    Err(format!(
        "No player can start as that character. Give these values in order, with commas between:{}",
        wanted.collect::<String>()
    ))
}

struct Report<'a> {
    program: &'a Program,
    solution: Solution,
}

fn exact_percent(chance: f64) -> String {
    match 100.0 * chance {
        tiny if tiny > 0.0 && tiny < 1e-4 => format!("{tiny:.1e}%"),
        _ => percent(chance, 4),
    }
}

impl Report<'_> {
    fn names(&self, nodes: Vec<usize>) -> Vec<&str> {
        nodes.into_iter().map(|node| self.program.outline.name(node)).collect()
    }

    /// Scenes with the chance that the best play dies there, the greatest first.
    fn deadliest(&self) -> Vec<(&str, f64)> {
        let deaths = self.solution.deadliest().into_iter().take(DEADLIEST_SHOWN);
        deaths.map(|(node, chance)| (self.program.outline.name(node), chance)).collect()
    }

    fn json(&self) -> Value {
        let solution = &self.solution;
        let deadly = |(scene, deaths)| json!({"scene": scene, "deaths": deaths});
        let plot = |(name, points): &(String, Vec<(i32, f64)>)| {
            let points = points.iter().map(|(value, chance)| (value.to_string(), *chance));
            (name.to_lowercase(), points.collect::<Value>())
        };
        let walkthrough = solution.walkthrough.as_ref().map(Script::arguments);
        let estimate = |own: Estimate| json!({"chance": own.chance, "low": own.low, "high": own.high, "games": own.games});
        let barrier = |own: &Barrier| json!({"scene": self.program.outline.name(own.scene), "needs": own.needs, "shuts_off": own.shuts_off});
        json!({
            "winnable": solution.winnable,
            "blocked_by": solution.blocked_by.iter().map(barrier).collect::<Value>(),
            "estimate": solution.estimate.map(estimate),
            "first_time": solution.first_time.map(estimate),
            "win_probability": solution.lower,
            "exact": solution.exact,
            "lower": solution.lower,
            "upper": solution.upper,
            "complete": solution.complete,
            "unreachable": self.names(solution.unreachable(self.program)),
            "doomed": self.names(solution.doomed(self.program)),
            "needed_items": solution.needed_items,
            "deadliest": self.deadliest().into_iter().map(deadly).collect::<Value>(),
            "by_statistic": solution.by_statistic.iter().map(plot).collect::<Value>(),
            "walkthrough": walkthrough.map(|[dice, choices]| json!({"dice": dice, "choices": choices})),
            "states": solution.states,
        })
    }

    fn odds(&self) -> Vec<(&'static str, String)> {
        let solution = &self.solution;
        let estimate = |own: Estimate| {
            format!(
                "about {}, estimated from {} games ({} to {}, with 99% confidence)",
                rough_percent(own.chance),
                own.games,
                rough_percent(own.low),
                rough_percent(own.high)
            )
        };
        let (lower, upper) = (exact_percent(solution.lower), exact_percent(solution.upper));
        let mut lines = if solution.exact {
            vec![("Chance to win", format!("{lower} under the best play"))]
        } else {
            let found = solution.estimate.map_or("not known".into(), |own| {
                format!("{}, for the best player found", estimate(own))
            });
            let bounds = format!(
                "between {lower} and {upper}. More --seconds or --memory, or one --character, may narrow this"
            );
            vec![("Chance to win", found), ("Proved of the best play", bounds)]
        };
        if solution.winnable == Some(true) {
            let about = if solution.exact { "" } else { "about " };
            lines.extend(solution.extremes.map(|both| {
                (
                    "Weakest and strongest character",
                    both.map(|own| format!("{about}{}", rough_percent(own))).join(" and "),
                )
            }));
            lines.extend(solution.first_time.map(|own| ("A first-time reader", estimate(own))));
        }
        lines
    }

    fn text(&self, workspace: &Workspace) -> String {
        let solution = &self.solution;
        let line =
            |title: &str, text: &str| format!("{}: {}\n", styled(STRONG, title), printable(text));
        let list = |title, entries: String| {
            line(title, if entries.is_empty() { "none" } else { &entries })
        };
        let proved = |title, nodes: Vec<usize>| match solution.complete {
            true => list(title, self.names(nodes).join(", ")),
            false if nodes.is_empty() => line(title, "none proved, as not every state was seen"),
            false => line(title, &format!("{}, and perhaps more", self.names(nodes).join(", "))),
        };
        let deadly = |(scene, chance)| format!("{scene} ({})", exact_percent(chance));
        let deadliest: Vec<_> = self.deadliest().into_iter().map(deadly).collect();
        let needed = match &solution.needed_items[..] {
            [] => "none proved".into(),
            items => items.join(", "),
        };
        let mut text = line("Can it be won", &verdict(self.program, solution));
        text.extend(self.odds().iter().map(|(title, odds)| line(title, odds)));
        text = text
            + &proved("Scenes that no play reaches", solution.unreachable(self.program))
            + &proved("Scenes from which no play wins", solution.doomed(self.program))
            + &line("Items that every win needs", &needed)
            + &list("Deadliest scenes", deadliest.join(", "));
        if let Some(script) = &solution.walkthrough {
            let session = Session::follow(&workspace.model().rules(), script);
            let [dice, choices] = script.arguments();
            text += &line("Walkthrough", &session.path().join(" → "));
            text += &line(
                "To watch it, give `turnto play`",
                &format!("--dice {dice:?} --choices {choices:?}"),
            );
        }
        text
    }
}
