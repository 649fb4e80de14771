//! Play by typing, one line at a time.

use std::io::{self, BufRead};

use super::{script, show};
use crate::cli::failure::Failure;
use crate::cli::output::Reader;
use crate::play::{ChoiceRole, Frame, Input, Outcome, Session};
use crate::workspace::fame::Hall;

pub(crate) fn play(
    session: &mut Session,
    hall: &Hall,
    print: impl Fn(&str) -> Result<Reader, Failure>,
) -> Result<(), Failure> {
    let mut lines = io::stdin().lock().split(b'\n');
    // Gives nothing once either side has hung up.
    let mut ask = |question: &str| -> Result<Option<String>, Failure> {
        if print(question)? == Reader::Gone {
            return Ok(None);
        }
        let line = lines.next().transpose().map_err(Failure::Read)?;
        if line.is_none() {
            print("\n")?;
        }
        Ok(line.map(|bytes| String::from_utf8_lossy(&bytes).trim().to_owned()))
    };
    let mut news = show::game(session);
    while !is_over(session) {
        let Some(typed) = ask(&format!("{news}{} > ", commands(session)))? else {
            return Ok(());
        };
        let seen = session.steps().count();
        let lower = typed.to_lowercase();
        let keyed = with_key(session.frame(), &lower).map(Input::from);
        let word = if keyed.is_some() { "" } else { &lower };
        let command = session.frame().choice_for(ChoiceRole::Command);
        match (word, keyed.or_else(|| script::choice(&typed))) {
            ("q" | "quit", _) => return Ok(()),
            ("b" | "back", _) if session.can_step_back() => {
                session.step_back();
                news = show::step(session.now()) + &show::frame(session.frame());
                continue;
            }
            ("f" | "fight", _) if session.frame().can_fight_on() => session.fight_to_the_end(),
            (_, Some(mut input)) => {
                let asks = session.frame().choices.get(input.choice).is_some_and(|c| c.asks);
                if asks && input.answer.is_none() {
                    let Some(answer) = ask("Your answer > ")? else {
                        return Ok(());
                    };
                    input.answer = Some(answer);
                }
                // A refusal makes no step, and is told below.
                _ = session.choose(input);
            }
            _ => {
                if let Some(choice) = command {
                    let answer = Some(typed);
                    _ = session.choose(Input { choice, answer });
                }
            }
        }
        let steps: Vec<_> = session.steps().skip(seen).map(show::step).collect();
        news = if steps.is_empty() {
            "That is not on offer.\n".into()
        } else {
            steps.concat() + &show::frame(session.frame()) + &show::hall(hall, session, true)
        };
    }
    print(&news).map(drop)
}

fn with_key(frame: &Frame, typed: &str) -> Option<usize> {
    let key = Some(typed.parse::<char>().ok()?);
    frame.choices.iter().position(|choice| choice.key == key)
}

/// Any ending but a win can be stepped back from.
fn is_over(session: &Session) -> bool {
    match session.frame().outcome {
        Outcome::Playing => false,
        Outcome::Won => true,
        _ if session.frame().parting.is_some() => true,
        _ => !session.can_step_back(),
    }
}

fn commands(session: &Session) -> String {
    let frame = session.frame();
    let choices = match frame.choices.len() {
        0 => None,
        1 => Some("1".into()),
        last => Some(format!("1-{last}")),
    };
    // A game's own keys come first, and the whole word still works.
    let key = |word: &str, does: &str| {
        let is_taken = with_key(frame, &word[..1]).is_some();
        format!("{} to {does}", if is_taken { word } else { &word[..1] })
    };
    let keys = [
        choices,
        (frame.choice_for(ChoiceRole::Command)).map(|_| "a command".into()),
        frame.can_fight_on().then(|| key("fight", "fight it out")),
        session.can_step_back().then(|| key("back", "step back")),
        Some(key("quit", "quit")),
    ];
    let all: Vec<_> = keys.into_iter().flatten().collect();
    format!("[{}]", all.join(", "))
}
