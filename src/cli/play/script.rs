//! Dice and choices as people type them.

use std::str::FromStr;

use crate::play::Input;

#[derive(Clone)]
pub(crate) struct Faces(pub Vec<u8>);

#[derive(Clone)]
pub(crate) struct Choices(pub Vec<Input>);

fn entries(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').filter(|_| !list.trim().is_empty())
}

impl FromStr for Faces {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        let face = |entry: &str| {
            let face = entry.trim().parse();
            face.map_err(|_| {
                format!("a die shows a number such as 1 to 6, never “{}”", entry.trim())
            })
        };
        entries(list).map(face).collect::<Result<_, _>>().map(Self)
    }
}

/// Reads `2` or `2=TEXT`.
pub(crate) fn choice(entry: &str) -> Option<Input> {
    let (number, answer) = entry.split_once('=').map_or((entry, None), |(n, a)| (n, Some(a)));
    Some(Input {
        // Choice 0 becomes one that is never on offer.
        choice: number.trim().parse::<usize>().ok()?.wrapping_sub(1),
        answer: answer.map(str::to_owned),
    })
}

impl FromStr for Choices {
    type Err = String;

    fn from_str(list: &str) -> Result<Self, String> {
        let mut inputs: Vec<Input> = Vec::new();
        for entry in entries(list) {
            match (choice(entry), inputs.last_mut().and_then(|last| last.answer.as_mut())) {
                (Some(input), _) => inputs.push(input),
                // An answer may have commas of its own.
                (None, Some(answer)) => *answer += &format!(",{entry}"),
                (None, None) => {
                    return Err(format!("“{}” is not the number of a choice", entry.trim()));
                }
            }
        }
        Ok(Self(inputs))
    }
}
