//! `turnto playtest`: random players.

use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::{Value, json};

use super::failure::Failure;
use super::open;
use super::output::{self, Format, STRONG, styled};
use crate::play::Outcome;
use crate::play::playtest::{Control, ENDINGS, Ending, Playtest, RandomPlay};
use crate::text::{count, printable};

/// Text lists this many deaths, and this many scenes that nobody entered.
const LONGEST_EXAMPLE: usize = 500;
const MOST_LISTED: usize = 10;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A module, or any file in one
    path: PathBuf,
    /// How many games to play
    #[arg(long, default_value_t = 100_000, value_parser = clap::value_parser!(u64).range(1..))]
    runs: u64,
    /// The same seed gives the same games, on any number of cores
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let workspace = open::module(&arguments.path)?;
    open::mention_errors(&workspace);
    let rules = workspace.model().random_play();
    let test = Playtest::run(&*rules, arguments.runs, arguments.seed, &Control::default());
    match arguments.format {
        Format::Text => output::print(&as_text(&*rules, &test, workspace.kind().place)),
        Format::Json => output::print_json(&as_json(&*rules, &test)),
    }?;
    Ok(ExitCode::SUCCESS)
}

fn as_json(rules: &dyn RandomPlay, test: &Playtest) -> Value {
    let failure = |ending: &Ending| {
        let [dice, choices] = test.example(rules, ending).arguments();
        json!({"outcome": ending.name(), "place": rules.places()[ending.place], "runs": ending.runs, "dice": dice, "choices": choices})
    };
    json!({
        "runs": test.runs,
        "seed": test.seed,
        "outcomes": ENDINGS.iter().map(|(outcome, name)| (*name, test.count(*outcome))).collect::<Value>(),
        "visits": rules.places().iter().zip(&test.visits).map(|(place, runs)| (place.as_str(), *runs)).collect::<Value>(),
        "failures": test.failures().map(failure).collect::<Value>(),
    })
}

fn as_text(rules: &dyn RandomPlay, test: &Playtest, place: &str) -> String {
    let share = |runs: u64| format!("{runs:>10}  {:>6.2}%", 100.0 * runs as f64 / test.runs as f64);
    let mut text =
        styled(STRONG, &format!("{} with seed {}\n", count(test.runs as usize, "game"), test.seed));
    text.extend(
        ENDINGS.map(|(outcome, name)| format!("  {name:<11}{}\n", share(test.count(outcome)))),
    );
    let unseen: Vec<&str> = rules
        .places()
        .iter()
        .zip(&test.visits)
        .filter(|(_, runs)| **runs == 0)
        .map(|(place, _)| &**place)
        .collect();
    text += &format!(
        "\nEntered {} of {}.\n",
        test.visits.len() - unseen.len(),
        count(test.visits.len(), place)
    );
    if !unseen.is_empty() {
        let more = if unseen.len() > MOST_LISTED { ", …" } else { "" };
        text += &printable(&format!(
            "Never entered: {}{more}\n",
            unseen[..unseen.len().min(MOST_LISTED)].join(", ")
        ));
    }
    // Wanderers die or run out of choices all over a map, so only the commonest places are listed.
    let (deaths, faults): (Vec<_>, Vec<_>) = test
        .failures()
        .partition(|ending| matches!(ending.outcome, Outcome::Dead | Outcome::Playing));
    text += if deaths.len() + faults.len() > 0 {
        "\nFailures, each with the arguments by which `turnto play` shows one:\n"
    } else {
        ""
    };
    for ending in faults.into_iter().chain(deaths.into_iter().take(MOST_LISTED)) {
        let place = format!("{} at {}", ending.name(), rules.places()[ending.place]);
        let script = test.example(rules, ending);
        let example = match script.choices.len() {
            ..=LONGEST_EXAMPLE => super::play::arguments_for(&script),
            choices => format!("(It takes {choices} choices, which `--format json` lists.)"),
        };
        text += &printable(&format!("  {place:<20}{}\n    {example}\n", share(ending.runs)));
    }
    text
}
