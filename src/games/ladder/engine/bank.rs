//! The bank, where coins outlast their owner's death.

use super::Game;
use super::state::{Dealing, Errand, Room, Scene, State};
use crate::play::{Log, Tone};
use crate::text::{count, same_name};

/// The manual's figure.
pub(super) const FEE_PERCENT: i64 = 20;

pub(super) fn coins(number: i64) -> String {
    count(number.max(0) as usize, "coin")
}

pub(super) fn errands(state: &State) -> Vec<Errand> {
    let sending = (0..state.machine.others.len()).map(Dealing::Send);
    let dealings = [Dealing::PayIn, Dealing::DrawOut].into_iter().chain(sending);
    let possible = dealings.filter(|&dealing| most(state, dealing) > 0);
    possible.map(|dealing| Errand::Enter(Room::Counter(dealing))).collect()
}

pub(super) fn most(state: &State, dealing: Dealing) -> i64 {
    if dealing == Dealing::PayIn { state.hero.coins } else { state.hero.savings }
}

impl Game {
    /// `amount` is "all" or a number, which may have commas.
    pub(super) fn deal(&self, state: &mut State, dealing: Dealing, amount: &str, log: &mut Log) {
        let most = most(state, dealing);
        let number = amount.trim().replace(',', "").parse().ok();
        let wanted = number.or(same_name(amount, "all").then_some(most));
        let Some(amount) = wanted.filter(|wanted| (0..=most).contains(wanted)) else {
            return log.tell(Tone::Bad, || format!("Give a number up to {most}, or “all”."));
        };
        state.scene = Scene::Shared(Room::Bank);
        let hero = &mut state.hero;
        match dealing {
            Dealing::PayIn => {
                (hero.coins, hero.savings) = (hero.coins - amount, hero.savings + amount)
            }
            Dealing::DrawOut => {
                (hero.coins, hero.savings) = (hero.coins + amount, hero.savings - amount)
            }
            Dealing::Send(player) => {
                let (other, sent) =
                    (&mut state.machine.others[player], amount - amount * FEE_PERCENT / 100);
                (hero.savings, other.savings) = (hero.savings - amount, other.savings + sent);
                let news = format!("{} sent {} {}.", hero.name, other.name, coins(sent));
                log.tell(Tone::Plain, || news.clone());
                state.machine.report(news);
            }
        }
        log.tell(Tone::Plain, || format!("Your account holds {}.", coins(state.hero.savings)));
    }
}
