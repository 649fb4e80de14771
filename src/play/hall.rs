//! The hall of fame, as a game shows it.

use super::{Fame, Ink, Score, Screen, Session};
use crate::text::printable;

impl Session {
    /// A game that a tester moved or amended earns no place.
    fn is_fair(&self) -> bool {
        self.start().is_none() && self.steps().all(|step| step.facts.is_empty())
    }

    /// The hall, if the game now calls for it. `keep` enters any score and gives the hall's. Only a
    /// game that `is_live` is entered: one that a person has just played to its end.
    pub(crate) fn hall_of_fame(
        &self,
        is_live: bool,
        keep: impl FnOnce(Option<&Score>) -> Result<Vec<Score>, String>,
    ) -> Option<Screen> {
        let earned = match self.frame().fame.as_ref()? {
            Fame::Earned(score) => Some(score),
            Fame::Visited => None,
        };
        let entered = earned.filter(|_| is_live && self.is_fair());
        let mut screen = Screen::default();
        screen.write("HALL OF FAME", Ink::Yellow, Ink::Black);
        let mut line =
            |text: &str, ink| screen.write(&format!("\n{}", printable(text)), ink, Ink::Black);
        let scores = match keep(entered) {
            Ok(scores) => scores,
            Err(error) => {
                line(&error, Ink::LightRed);
                return Some(screen);
            }
        };
        for (place, own) in (1..).zip(&scores) {
            let Score { name, title, level, points, fate, .. } = own;
            let (mark, ink) =
                if earned == Some(own) { ('>', Ink::White) } else { (' ', Ink::Grey) };
            line(
                &format!(
                    "{mark}{place:>2}. {points:>6}  {name} the {title}, level {level}, {fate}"
                ),
                ink,
            );
        }
        match earned {
            Some(score) if scores.iter().any(|own| own.game == score.game) => {}
            Some(_) if entered.is_some() => {
                line("Your score is too low for a place.", Ink::LightCyan)
            }
            Some(_) => line("Test games and replays are not entered.", Ink::LightCyan),
            None if scores.is_empty() => line("Nobody has died or retired here yet.", Ink::Grey),
            None => {}
        }
        Some(screen)
    }
}
