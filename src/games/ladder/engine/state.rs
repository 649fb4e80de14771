//! All that changes in a game, and what a player can do.

use crate::games::ladder::format::Gear;
use crate::play::{Luck, Outcome};

#[derive(Clone, Debug)]
pub(crate) struct State {
    pub luck: Luck,
    pub scene: Scene,
    /// Whoever is at the keyboard. At the gate it is a newcomer with no name.
    pub hero: Hero,
    pub(super) machine: Machine,
    /// Counts on through the askable questions, from a random one.
    pub(super) next_question: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Hero {
    pub name: String,
    pub level: usize,
    /// Deeper than `level` after a demotion.
    pub deepest: usize,
    pub life: i64,
    pub full_life: i64,
    pub coins: i64,
    pub savings: i64,
    pub score: i64,
    pub lethal_moves: i64,
    /// Numbers, by [`Gear`].
    pub gear: [usize; 3],
    /// The level's monsters that are still alive, the next one last.
    pub waiting: Vec<usize>,
    pub questions_left: i64,
    pub fights_today: i64,
    pub last_played: i64,
}

/// What the players of one machine share.
#[derive(Clone, Debug, Default)]
pub(super) struct Machine {
    /// Counts from 0.
    pub day: i64,
    /// Those who are not at the keyboard.
    pub others: Vec<Hero>,
    /// Today's and yesterday's, each line with its day.
    pub news: Vec<(i64, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scene {
    Gate,
    Camp,
    Armoury,
    Registry,
    Question(usize),
    Fight {
        foe: usize,
        life: i64,
    },
    /// Dead until tomorrow, in a game with days.
    Fallen {
        to_master: bool,
    },
    Shared(Room),
    Over(Outcome),
}

/// The places that only a game with days has. A number is a place among the other players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Room {
    Bank,
    Counter(Dealing),
    Pub,
    Slate,
    Table(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dealing {
    PayIn,
    DrawOut,
    Send(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    GiveName,
    Challenge(usize),
    Heal,
    EnterArmoury,
    AskTrivia,
    EnterRegistry,
    ChangeName,
    Buy(Gear, usize),
    AskForItem,
    Leave,
    Answer(usize),
    Attack,
    Beg,
    FourWhacks,
    Lethal,
    Shared(Errand),
}

/// What only a game with days offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Errand {
    Sleep,
    HandOver,
    Resume(usize),
    Ranking,
    Enter(Room),
    Deal(Dealing),
    ReadNews,
    Announce,
    Duel(usize),
    Sabotage(usize),
    Demote(usize),
    Back,
}

impl Hero {
    pub(crate) fn guard(&self) -> usize {
        self.gear[Gear::Shield as usize] + self.gear[Gear::Armour as usize]
    }

    pub(crate) fn weapon(&self) -> usize {
        self.gear[Gear::Weapon as usize]
    }

    pub(super) fn is_alive(&self) -> bool {
        self.life > 0
    }

    pub(super) fn earn(&mut self, coins: i64) {
        self.coins += coins;
        self.score += coins;
    }
}

impl Machine {
    pub(super) fn report(&mut self, line: String) {
        self.news.push((self.day, line));
    }
}
