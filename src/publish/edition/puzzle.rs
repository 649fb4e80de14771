//! A puzzle in print, where neither its answer nor its section may be shown. The reader
//! makes the section's number out of the answer.

use super::Teller;
use super::deeds::{Deed, Step};
use super::sentences::say;
use crate::gamebook::format::{Link, Target};
use crate::gamebook::wording::plain_word;

/// The number that an answer stands for, and the template that says how to find it.
fn worth(answer: &str) -> (i64, Option<&'static str>) {
    if let Ok(number) = answer.trim().parse::<u32>() {
        return (number.into(), None);
    }
    // The padding makes even a short word lose its accents.
    let plain = plain_word(&format!("{answer}    "));
    let signs = || plain.chars().filter(|c| !c.is_whitespace());
    let worth = |c: char| match c {
        'a'..='z' => c as i64 - 'a' as i64 + 1,
        _ => c.to_digit(10).map_or(0, i64::from),
    };
    match signs().map(worth).sum() {
        sum if sum > 0 && signs().all(|c| c.is_ascii() || !c.is_alphabetic()) => {
            (sum, Some("puzzle_letters"))
        }
        _ => (signs().count() as i64, Some("puzzle_length")),
    }
}

impl Teller<'_> {
    /// Whether the answer is the very number of the section that it leads to.
    pub(super) fn is_own_number(&self, answer: &str, link: &Link) -> bool {
        let scene = link.targets.first().and_then(Target::scene);
        scene.is_some_and(|scene| self.headings.of(scene) == answer.trim())
    }

    /// `None` when the link leads to no section, so that there is no number to hide.
    pub(super) fn puzzle(&self, answer: &str, link: &Link) -> Option<Deed> {
        let heading = self.headings.of(link.targets.first()?.scene()?);
        let (worth, method) = worth(answer);
        let gap = heading.parse::<i64>().ok()? - worth;
        let mut sequel: Vec<_> = method.map(|key| say!(self, key)).into_iter().collect();
        if gap != 0 {
            let key = if gap > 0 { "puzzle_add" } else { "puzzle_subtract" };
            sequel.push(say!(self, key, n = gap.abs()));
        }
        let effects = link.effects.iter().map(|effect| self.step(&effect.event));
        let leaving = self.deed(effects.chain([Step::exit(say!(self, "puzzle_turn"))]));
        sequel.push(self.tell(leaving, |deed| say!(self, "next", deed = deed)));
        sequel.push(say!(self, "puzzle_wrong"));
        Some(Deed { clause: say!(self, "puzzle"), sequel })
    }
}
