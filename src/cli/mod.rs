//! The command line. Each subcommand has a file, with its arguments and what it does.

mod check;
mod completions;
mod desktop_entry;
mod editor;
mod export;
mod failure;
mod import;
mod links;
mod new;
mod open;
mod output;
mod pack;
mod play;
mod playtest;
mod refactoring;
mod rename;
mod renumber;
mod replay;
mod solve;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use failure::Failure;

/// Map, check, edit and play gamebooks. With no command, opens the editor.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// A module, a library of modules, any file in a module, or a packed book (.zip)
    path: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Make a small working module
    New(new::Arguments),
    /// List a module's problems
    Check(check::Arguments),
    /// List each scene with the scenes that it leads to
    Links(links::Arguments),
    /// Play in the terminal, or make the given choices and stop
    Play(play::Arguments),
    /// Play the saved playthroughs again, and say where any differs
    Replay(replay::Arguments),
    /// Pack a module into one zip file for playtesters
    Pack(pack::Arguments),
    /// Work out the exact odds of winning under the best play
    Solve(solve::Arguments),
    /// Make a module of a printed book's text, or of a Twine story
    Import(import::Arguments),
    /// Write a book, a map, a report or a Twine story
    Export(export::Arguments),
    /// Let random players play many games
    Playtest(playtest::Arguments),
    /// Rename a scene or an item, and every reference to it
    Rename(rename::Arguments),
    /// Number the scenes from 1, in order or shuffled
    Renumber(renumber::Arguments),
    /// Print a script that completes these commands in a shell
    Completions(completions::Arguments),
    /// Add the editor to the desktop's menu of applications (Linux and BSD)
    DesktopEntry(desktop_entry::Arguments),
}

pub(crate) fn run() -> ExitCode {
    let Arguments { path, command } = Arguments::parse();
    let result = match command {
        None => editor::run(path),
        Some(Command::New(arguments)) => new::run(&arguments),
        Some(Command::Check(arguments)) => check::run(&arguments),
        Some(Command::Links(arguments)) => links::run(&arguments),
        Some(Command::Play(arguments)) => play::run(&arguments),
        Some(Command::Replay(arguments)) => replay::run(&arguments),
        Some(Command::Pack(arguments)) => pack::run(&arguments),
        Some(Command::Solve(arguments)) => solve::run(&arguments),
        Some(Command::Playtest(arguments)) => playtest::run(&arguments),
        Some(Command::Import(arguments)) => import::run(&arguments),
        Some(Command::Export(arguments)) => export::run(&arguments),
        Some(Command::Rename(arguments)) => rename::run(&arguments),
        Some(Command::Renumber(arguments)) => renumber::run(&arguments),
        Some(Command::Completions(arguments)) => completions::run(&arguments, Arguments::command()),
        Some(Command::DesktopEntry(arguments)) => desktop_entry::run(&arguments),
    };
    result.unwrap_or_else(report)
}

fn report(failure: Failure) -> ExitCode {
    const COULD_NOT_RUN: u8 = 2;
    output::complain(&failure.to_string());
    ExitCode::from(COULD_NOT_RUN)
}
