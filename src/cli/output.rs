//! Results on standard output and notices on standard error, in colour only on a terminal.

use std::borrow::Cow;
use std::io::{ErrorKind, Write};
use std::sync::LazyLock;

use clap::ValueEnum;
use clap::builder::styling::{AnsiColor, Style};
use regex::{Captures, Regex};
use serde::Serialize;

use super::failure::Failure;
use crate::text::printable;

pub(crate) const STRONG: Style = Style::new().bold();
pub(crate) const FAINT: Style = Style::new().dimmed();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default();
pub(crate) const BAD: Style = AnsiColor::Red.on_default();

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    #[default]
    Text,
    Json,
}

/// Whether anyone still reads the results. A closed pipe is no failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reader {
    Present,
    Gone,
}

/// Text from a module, made safe and given a style.
pub(crate) fn styled(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", printable(text))
}

/// The last guard on all that is printed: colour is the only control that gets through.
fn harmless(text: &str) -> Cow<'_, str> {
    static CONTROL: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(r"(?:\x1B\[[0-9;]*m)|[\p{Cc}&&[^\n\t]]").ok());
    let replace = |found: &Captures| {
        if found[0].ends_with('m') { found[0].to_owned() } else { "\u{FFFD}".into() }
    };
    CONTROL
        .as_ref()
        .map_or_else(|| printable(text).into(), |control| control.replace_all(text, replace))
}

pub(crate) fn print(text: &str) -> Result<Reader, Failure> {
    let plain;
    let mut stream = anstream::stdout().lock();
    // The stream would take the colour out too, but with one write for each styled piece.
    let text = if stream.current_choice() == anstream::ColorChoice::Never {
        plain = anstream::adapter::strip_str(text).to_string();
        &plain
    } else {
        text
    };
    let text = harmless(text);
    match stream.write_all(text.as_bytes()).and_then(|()| stream.flush()) {
        Ok(()) => Ok(Reader::Present),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(Reader::Gone),
        Err(error) => Err(Failure::Write(error)),
    }
}

/// Prints one value on one line.
pub(crate) fn print_json(value: &impl Serialize) -> Result<Reader, Failure> {
    let json = serde_json::to_string(value).map_err(|error| Failure::Write(error.into()))?;
    let mut line = String::with_capacity(json.len() + 1);
    for c in json.chars() {
        // JSON leaves some control characters bare, and a terminal may obey them.
        if c.is_control() {
            line += &format!("\\u{:04x}", u32::from(c));
        } else {
            line.push(c);
        }
    }
    print(&(line + "\n"))
}

/// Writes to standard error. If that fails, there is nowhere left to say so.
pub(crate) fn print_aside(text: &str) {
    let _ = anstream::stderr().write_all(harmless(text).as_bytes());
}

pub(crate) fn notice(message: &str) {
    print_aside(&(printable(message) + "\n"));
}

pub(crate) fn complain(message: &str) {
    print_aside(&format!("{}: ", styled(BAD.bold(), "error")));
    notice(message);
}
