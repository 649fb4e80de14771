//! The pub: the news, and what players can do to each other.

use super::Game;
use super::bank::coins;
use super::state::{Errand, Hero, Room, Scene, State};
use crate::games::ladder::format::Gear;
use crate::games::ladder::format::markup::SCREEN_WIDTH;
use crate::play::{Log, Tone};
use crate::text::{printable, squeeze};

/// The manual's figure: nobody can demote a player who is this many levels behind.
const OUT_OF_REACH: usize = 4;
/// A duel that lasts this many rounds is called off.
const MOST_ROUNDS: usize = 1000;

pub(super) fn errands(state: &State) -> Vec<Errand> {
    let tables = (0..state.machine.others.len()).map(|own| Errand::Enter(Room::Table(own)));
    [Errand::ReadNews, Errand::Enter(Room::Slate)].into_iter().chain(tables).collect()
}

pub(super) fn read_news(state: &State, log: &mut Log) {
    if state.machine.news.is_empty() {
        log.tell(Tone::Plain, || "Nothing has happened since yesterday.".into());
    }
    for (day, line) in &state.machine.news {
        log.tell(Tone::Plain, || format!("Day {}: {line}", day + 1));
    }
}

pub(super) fn announce(state: &mut State, words: &str, log: &mut Log) {
    let words: String = squeeze(&printable(words)).chars().take(SCREEN_WIDTH).collect();
    state.scene = Scene::Shared(Room::Pub);
    if !words.is_empty() {
        state.machine.report(format!("{} announces: {words}", state.hero.name));
        log.tell(Tone::Plain, || "It is on the slate, for all to read.".into());
    }
}

impl Game {
    /// Each deed against a player, with why it cannot be done if it cannot.
    pub(super) fn feuds(
        &self,
        state: &State,
        player: usize,
    ) -> [(Errand, Option<&'static str>); 3] {
        let (hero, rival, rules) = (&state.hero, &state.machine.others[player], &self.rules);
        let first = |obstacles: &[(bool, &'static str)]| {
            let tired = (!self.may_fight(hero), "you have no fights left today");
            [tired].iter().chain(obstacles).find(|own| own.0).map(|own| own.1)
        };
        let unpaid = |price| (hero.coins < price, "you cannot pay");
        let demotion = [
            (rival.level == 0, "they are on level 1"),
            (rival.level + OUT_OF_REACH <= hero.level, "they are too far behind you"),
            unpaid(rules.demotion_price),
        ];
        let sabotage =
            [(rival.savings == 0, "their account is empty"), unpaid(rules.sabotage_price)];
        [
            (
                Errand::Duel(player),
                first(&[(!rival.is_alive(), "nobody is killed twice in a day")]),
            ),
            (Errand::Sabotage(player), first(&sabotage)),
            (Errand::Demote(player), first(&demotion)),
        ]
    }

    pub(super) fn size_up(&self, rival: &Hero) -> String {
        let gear = Gear::ALL.map(|gear| self.item_name(gear, rival.gear[gear as usize]));
        let Hero { name, level, life, full_life, .. } = rival;
        let (gear, purse) = (gear.join(", "), coins(rival.coins));
        format!(
            "{name} is on level {}, with life {life} of {full_life} and {purse}. Carries: {gear}.",
            level + 1
        )
    }

    /// The rival is not at the keyboard, so it is fought to the end with plain attacks.
    pub(super) fn duel(&self, state: &mut State, player: usize, log: &mut Log) {
        state.hero.fights_today += 1;
        let (hero, rival) = (&mut state.hero, &mut state.machine.others[player]);
        for round in 0..2 * MOST_ROUNDS {
            let (striker, struck) =
                if round % 2 == 0 { (&*hero, &mut *rival) } else { (&*rival, &mut *hero) };
            let damage =
                self.blow(&mut state.luck, self.rules.force(striker.weapon()), struck.guard());
            struck.life = (struck.life - damage.unwrap_or(0)).max(0);
            if !struck.is_alive() {
                break;
            }
        }
        let name = rival.name.clone();
        if !hero.is_alive() {
            rival.earn(hero.coins);
            log.tell(Tone::Bad, || format!("{name} kills you."));
            self.fall(state, &name, false, log);
        } else if rival.is_alive() {
            log.tell(Tone::Plain, || "Neither of you falls, and the landlord parts you.".into());
        } else {
            let purse = std::mem::take(&mut rival.coins);
            hero.earn(purse);
            log.tell(Tone::Good, || format!("You kill {name}, and take {}.", coins(purse)));
            state.machine.report(format!("{name} was killed by {}.", state.hero.name));
        }
    }

    /// Pays for a plot, and returns whether it works. A failed one is in the news.
    fn plot(
        &self,
        state: &mut State,
        player: usize,
        (price, chance): (i64, i64),
        log: &mut Log,
    ) -> bool {
        state.hero.fights_today += 1;
        state.hero.coins -= price;
        let works = state.luck.percent(chance);
        if !works {
            let rival = &state.machine.others[player].name;
            state
                .machine
                .report(format!("{} was caught plotting against {rival}.", state.hero.name));
            log.tell(Tone::Bad, || "It fails, and everybody hears of it.".into());
        }
        works
    }

    pub(super) fn sabotage(&self, state: &mut State, player: usize, log: &mut Log) {
        if self.plot(state, player, (self.rules.sabotage_price, self.rules.sabotage_percent), log) {
            let rival = &mut state.machine.others[player];
            let lost = (rival.savings + 1) / 2;
            rival.savings -= lost;
            let news = format!("{} vanished from the account of {}.", coins(lost), rival.name);
            log.tell(Tone::Good, || news.clone());
            state.machine.report(news);
        }
    }

    pub(super) fn have_demoted(&self, state: &mut State, player: usize, log: &mut Log) {
        if self.plot(state, player, (self.rules.demotion_price, self.rules.demotion_percent), log) {
            let rival = &mut state.machine.others[player];
            self.demote(rival);
            let news = format!("{} was demoted to level {}.", rival.name, rival.level + 1);
            log.tell(Tone::Good, || news.clone());
            state.machine.report(news);
        }
    }
}
