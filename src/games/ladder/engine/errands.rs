//! The choices of a game with days: which are on offer, their words, and who carries each out.

use super::bank::{self, FEE_PERCENT, coins};
use super::state::{Action, Dealing, Errand, Room, Scene, State};
use super::{Game, tavern};
use crate::play::{Choice, Log, Tone, Withheld};

impl Game {
    pub(super) fn errands(&self, state: &State) -> impl Iterator<Item = Action> + use<> {
        let mut errands = match state.scene {
            _ if !self.has_days() => Vec::new(),
            Scene::Gate => self.gate_errands(state),
            Scene::Camp => {
                let sleep = (!self.may_fight(&state.hero)).then_some(Errand::Sleep);
                let always = [
                    Errand::Enter(Room::Bank),
                    Errand::Enter(Room::Pub),
                    Errand::Ranking,
                    Errand::HandOver,
                ];
                sleep.into_iter().chain(always).collect()
            }
            Scene::Fallen { .. } => vec![Errand::Sleep, Errand::HandOver],
            Scene::Shared(Room::Bank) => bank::errands(state),
            Scene::Shared(Room::Counter(dealing)) => vec![Errand::Deal(dealing)],
            Scene::Shared(Room::Pub) => tavern::errands(state),
            Scene::Shared(Room::Slate) => vec![Errand::Announce],
            Scene::Shared(Room::Table(player)) => {
                let possible = self.feuds(state, player).into_iter().filter(|own| own.1.is_none());
                possible.map(|(errand, _)| errand).collect()
            }
            _ => Vec::new(),
        };
        errands.extend(matches!(state.scene, Scene::Shared(_)).then_some(Errand::Back));
        errands.into_iter().map(Action::Shared)
    }

    pub(super) fn withheld_errands(&self, state: &State) -> Vec<Withheld> {
        let Scene::Shared(Room::Table(player)) = state.scene else { return Vec::new() };
        let withheld = |(errand, reason): (Errand, Option<&str>)| {
            Some(Withheld {
                reason: reason?.into(),
                label: self.errand_choice(state, errand).label,
            })
        };
        self.feuds(state, player).into_iter().filter_map(withheld).collect()
    }

    pub(super) fn run_errand(
        &self,
        state: &mut State,
        errand: Errand,
        answer: &str,
        log: &mut Log,
    ) {
        match errand {
            Errand::Sleep => self.sleep(state, log),
            Errand::HandOver => self.hand_over(state, log),
            Errand::Resume(player) => self.resume(state, player, log),
            Errand::Ranking => log.show(|| self.ranking(state)),
            Errand::Enter(room) => {
                state.scene = Scene::Shared(room);
                log.tell(Tone::Plain, || self.sight(state, room));
            }
            Errand::Deal(dealing) => self.deal(state, dealing, answer, log),
            Errand::ReadNews => tavern::read_news(state, log),
            Errand::Announce => tavern::announce(state, answer, log),
            Errand::Duel(player) => self.duel(state, player, log),
            Errand::Sabotage(player) => self.sabotage(state, player, log),
            Errand::Demote(player) => self.have_demoted(state, player, log),
            Errand::Back => {
                state.scene = match state.scene {
                    Scene::Shared(Room::Counter(_)) => Scene::Shared(Room::Bank),
                    Scene::Shared(Room::Slate | Room::Table(_)) => Scene::Shared(Room::Pub),
                    _ => Scene::Camp,
                }
            }
        }
    }

    fn sight(&self, state: &State, room: Room) -> String {
        match room {
            Room::Bank => format!("Your account holds {}.", coins(state.hero.savings)),
            Room::Counter(_) => "The clerk dips his pen.".into(),
            Room::Pub if state.machine.others.is_empty() => {
                "The pub is empty. Other players would sit here.".into()
            }
            Room::Pub => "The talk stops as you come in.".into(),
            Room::Slate => "You take the chalk.".into(),
            Room::Table(player) => self.size_up(&state.machine.others[player]),
        }
    }

    pub(super) fn errand_choice(&self, state: &State, errand: Errand) -> Choice {
        let (rules, name) = (&self.rules, |player: usize| &state.machine.others[player].name);
        let plot = |chance, price| format!("{chance}%, for {} and a fight", coins(price));
        let plain = |label: &str, key| (label.to_owned(), Some(key), String::new());
        let (label, key, detail) = match errand {
            Errand::Sleep => ("End the day".into(), Some('e'), "for every player".into()),
            Errand::HandOver => plain("Hand over to another player", 'o'),
            Errand::Resume(player) => {
                let level = state.machine.others[player].level + 1;
                (format!("Play as {}", name(player)), None, format!("level {level}"))
            }
            Errand::Ranking => plain("See the ranking", 'r'),
            Errand::Enter(Room::Bank) => {
                ("Go to the bank".into(), Some('k'), format!("{}% a day", rules.interest_percent))
            }
            Errand::Enter(Room::Counter(Dealing::PayIn)) => plain("Pay in", 'p'),
            Errand::Enter(Room::Counter(Dealing::DrawOut)) => plain("Draw out", 'd'),
            Errand::Enter(Room::Counter(Dealing::Send(player))) => (
                format!("Send coins to {}", name(player)),
                None,
                format!("the bank keeps {FEE_PERCENT}%"),
            ),
            Errand::Enter(Room::Pub) => plain("Go to the pub", 'p'),
            Errand::Enter(Room::Slate) => plain("Make an announcement", 'a'),
            Errand::Enter(Room::Table(player)) => {
                (format!("Size up {}", name(player)), None, String::new())
            }
            Errand::Deal(dealing) => (
                "This many coins".into(),
                None,
                format!("up to {}, or “all”", bank::most(state, dealing)),
            ),
            Errand::ReadNews => plain("Read the news", 'n'),
            Errand::Announce => ("Write this".into(), None, String::new()),
            Errand::Duel(_) => {
                ("Challenge them".into(), Some('c'), "to the death, for the loser's purse".into())
            }
            Errand::Sabotage(_) => (
                "Sabotage their account".into(),
                Some('s'),
                plot(rules.sabotage_percent, rules.sabotage_price),
            ),
            Errand::Demote(_) => (
                "Have them demoted".into(),
                Some('d'),
                plot(rules.demotion_percent, rules.demotion_price),
            ),
            Errand::Back => plain("Go back", 'x'),
        };
        let asks = matches!(errand, Errand::Deal(_) | Errand::Announce);
        Choice { label, key, detail, asks, ..Choice::default() }
    }
}
