//! `turnto play`: a game in the terminal, or a scripted one.

mod script;
mod show;
mod terminal;

use std::path::PathBuf;
use std::process::ExitCode;

use super::failure::Failure;
use super::open;
use super::output::{self, Format, Reader};
use crate::play::{Dice, Input, Outcome, Script, Session};
use crate::text::count;
use crate::workspace::Home;
use crate::workspace::fame::Hall;
use script::{Choices, Faces};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A module, or any file in one
    path: PathBuf,
    /// Roll the same dice each time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The first dice to roll; the seed takes over when they run out
    #[arg(long, value_name = "3,5,…")]
    dice: Option<Faces>,
    /// Begin at this scene, with a new character
    #[arg(long, value_name = "SCENE")]
    start: Option<String>,
    /// Make these choices and stop. They count from 1, and 2=TEXT answers a puzzle
    #[arg(long, value_name = "1,2,…")]
    choices: Option<Choices>,
    /// How to print the game
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let workspace = open::module(&arguments.path)?;
    open::mention_errors(&workspace);
    let mut dice = Dice::seeded(arguments.seed.unwrap_or_else(rand::random));
    let (rules, forced) = (workspace.model().rules(), arguments.dice.iter().flat_map(|own| &own.0));
    let faces = rules.widest_die().faces();
    if let Some(face) = forced.clone().find(|face| !faces.contains(*face)) {
        let (low, high) = faces.into_inner();
        return Err(Failure::Refused(format!(
            "In --dice, a die shows {low} to {high}, never “{face}”."
        )));
    }
    dice.force(forced.copied());
    let mut session = Session::new(&rules, arguments.start.as_deref(), dice);
    let refusal = arguments
        .choices
        .as_ref()
        .and_then(|c| follow(&mut session, &c.0, workspace.book().is_some()).err());
    let hall = Hall::new(&Home::of_user().data, &workspace.title());
    match (arguments.format, &arguments.choices) {
        (Format::Text, Some(_)) => {
            output::print(&(show::game(&session) + &show::hall(&hall, &session, false)))?;
        }
        (Format::Text, None) => terminal::play(&mut session, &hall, output::print)?,
        (Format::Json, choices) => {
            if choices.is_none() {
                terminal::play(&mut session, &hall, |text| {
                    output::print_aside(text);
                    Ok(Reader::Present)
                })?;
            }
            output::print_json(&show::json(&session))?;
        }
    }
    refusal.as_deref().into_iter().for_each(output::complain);
    Ok(ExitCode::from(u8::from(refusal.is_some())))
}

/// Makes the choices until they or the game end, or says which one was not on offer.
fn follow(session: &mut Session, choices: &[Input], is_book: bool) -> Result<(), String> {
    for (position, input) in (1..).zip(choices) {
        if session.frame().outcome != Outcome::Playing {
            break;
        }
        if session.choose(input.clone()).is_err() {
            let frame = session.frame();
            return Err(format!(
                "Entry {position} of --choices is not on offer: {}{} offers {}.",
                if is_book { "scene " } else { "" },
                frame.place,
                count(frame.choices.len(), "choice"),
            ));
        }
    }
    Ok(())
}

/// The arguments with which `turnto play` follows a script, quoted for a shell.
pub(crate) fn arguments_for(script: &Script) -> String {
    let [dice, choices] = script.arguments();
    let dice = if dice.is_empty() { dice } else { format!("--dice {dice} ") };
    format!("{dice}--choices '{}'", choices.replace('\'', r"'\''"))
}
