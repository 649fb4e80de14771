//! The game in words: the module's own where it has them, and otherwise ours.

use super::bank::coins;
use super::{Action, Game, Scene, State};
use crate::games::ladder::format::markup::{Dialect, Filling, PLACEHOLDER, hotkey, plain, render};
use crate::games::ladder::format::{Gear, ansi};
use crate::games::ladder::rules::{Saying, weakest};
use crate::play::{Choice, Log, Tone, Withheld};

const FIGHT_MENU: &str = "^Attack|^Beg for mercy|^Four whacks|^Lethal move (%d left)";

/// Our own line, for a module that has none.
fn own_words(saying: Saying) -> (Tone, &'static str) {
    match saying {
        Saying::Welcome => (Tone::Plain, "The gate shuts behind you, %s."),
        Saying::LockedOut => (Tone::Bad, "%s is locked out of this game."),
        Saying::PowerNameRefused => (Tone::Bad, "Nobody may start out as %s."),
        Saying::FightMenu => (Tone::Plain, FIGHT_MENU),
        Saying::Challenge => (Tone::Plain, "%s turns to face you."),
        Saying::Kill => (Tone::Good, "%s falls. You take %d in coins."),
        Saying::Mercy => (Tone::Plain, "%s lets you crawl away, for %d in coins."),
        Saying::NoMercy => (Tone::Bad, "%s shows no mercy."),
        Saying::Armoury => (Tone::Plain, "The armourer eyes your purse, which holds %d."),
        Saying::Healed => (Tone::Good, "The healer restores %d of your life."),
        Saying::RightAnswer => (Tone::Good, "Right! You win %d in coins."),
        Saying::WrongAnswer => (Tone::Bad, "Wrong. The answer is: %s"),
        Saying::Descent => (Tone::Plain, "You climb down to level %d."),
        Saying::Blessing => (Tone::Good, "A blessing falls on %s."),
        Saying::Death => (Tone::Bad, "%s has killed you."),
        Saying::Victory => (Tone::Good, "%s has beaten the Death Master."),
    }
}

fn choice(label: impl Into<String>, key: Option<char>, detail: String) -> Choice {
    Choice { label: label.into(), key, detail, ..Choice::default() }
}

/// One choice of a menu. A hotkey that is a digit, or that an earlier choice has, is dropped.
fn menu_choice(menu: &str, place: usize, dialect: Dialect, number: i64, detail: String) -> Choice {
    let text = menu.split('|').nth(place).unwrap_or_default();
    let is_free =
        |key: &char| menu.split('|').take(place).all(|own| hotkey(own, dialect) != Some(*key));
    let key = hotkey(text, dialect).filter(|key| key.is_alphabetic() && is_free(key));
    choice(plain(text, dialect, Some(Filling { name: "", number })), key, detail)
}

impl Game {
    fn line(&self, saying: Saying) -> Option<&str> {
        let line = self.messages.get(self.sayings[saying as usize].checked_sub(1)?)?;
        (!["", PLACEHOLDER].contains(&line.text.trim())).then_some(line.text.as_str())
    }

    pub(super) fn say(&self, saying: Saying, name: &str, number: i64, log: &mut Log) {
        let (filling, (tone, own)) = (Some(Filling { name, number }), own_words(saying));
        match self.line(saying) {
            Some(line) => log.show(|| render(line, Dialect::Message, filling)),
            None => log.tell(tone, || plain(own, Dialect::Message, filling)),
        }
    }

    pub(super) fn show(&self, stem: &str, log: &mut Log) {
        if let Some(own) = self.screens.iter().find(|own| own.stem.eq_ignore_ascii_case(stem)) {
            log.show(|| ansi::render(own.document.text()));
        }
    }

    pub(super) fn show_level(&self, state: &State, log: &mut Log) {
        self.show(&format!("LEVEL{}", state.hero.level + 1), log);
    }

    pub(super) fn appearance(&self, foe: usize) -> String {
        let carried = self.dungeon.monsters[foe].carried();
        let real = carried.filter(|&(gear, number)| number <= self.lists[gear as usize].len());
        match real.map(|(gear, number)| self.item_name(gear, number)).collect::<Vec<_>>().join(", ")
        {
            none if none.is_empty() => "Carries nothing.".into(),
            names => format!("Carries: {names}."),
        }
    }

    pub(super) fn choice(&self, state: &State, action: Action) -> Choice {
        let (rules, asking) = (&self.rules, |choice| Choice { asks: true, ..choice });
        match (action, state.scene) {
            (Action::Shared(errand), _) => self.errand_choice(state, errand),
            (Action::GiveName, _) => asking(choice("Give your name", None, String::new())),
            (Action::EnterRegistry, _) => {
                choice("Buy a new name", Some('n'), coins(rules.name_price))
            }
            (Action::ChangeName, _) => {
                asking(choice("Take this name", None, coins(rules.name_price)))
            }
            (Action::Leave, Scene::Registry) => choice("Keep your name", None, String::new()),
            (Action::AskForItem, _) => {
                asking(choice("Ask for another item", None, "its name, or “weapon 3”".into()))
            }
            (Action::Challenge(foe), _) => {
                let (life, worst) = (self.foes[foe].life, self.worst_round(state, foe));
                let detail = format!("life {life}, hits you for up to {worst}");
                choice(format!("Fight {}", self.foe_name(foe)), None, detail)
            }
            (Action::Heal, _) => {
                let life = self.healing(state);
                let detail = format!("{life} life for {}", coins(life * rules.healing_price));
                choice("See the healer", Some('h'), detail)
            }
            (Action::EnterArmoury, _) => choice("Visit the armoury", Some('v'), String::new()),
            (Action::AskTrivia, _) => {
                choice("Try a question", Some('q'), format!("{} if right", coins(rules.prize)))
            }
            (Action::Buy(gear, number), _) => self.purchase(state, gear, number),
            (Action::Answer(place), Scene::Question(question)) => {
                let line = self.trivia.questions[question].answer_line.as_ref();
                menu_choice(
                    line.map_or("", |line| &line.text),
                    place,
                    Dialect::Trivia,
                    0,
                    String::new(),
                )
            }
            (_, Scene::Fight { foe, .. }) => self.fight_choice(state, action, foe),
            _ => choice("Leave the armoury", Some('x'), String::new()),
        }
    }

    fn purchase(&self, state: &State, gear: Gear, number: usize) -> Choice {
        let cost = coins(self.rules.cost(state.hero.gear[gear as usize], number));
        let detail = format!("{} {number}, for {cost}", gear.list().noun);
        choice(format!("Buy {}", self.item_name(gear, number)), None, detail)
    }

    fn fight_choice(&self, state: &State, action: Action, foe: usize) -> Choice {
        let (least, most) = self.damage_to(state, foe);
        let (place, detail) = match action {
            Action::Attack => {
                (0, format!("{}% to hit, for {least} to {most}", self.rules.hit_percent))
            }
            Action::Beg if self.foes[foe].is_boss => (1, "he has none".into()),
            Action::Beg => (
                1,
                format!(
                    "{}%, and costs {}",
                    self.rules.mercy_percent,
                    coins(weakest(state.hero.coins))
                ),
            ),
            Action::FourWhacks => (2, "four rounds without a pause".into()),
            _ => (3, format!("sure to hit, for {}", self.lethal_damage(state, foe))),
        };
        let own = self.line(Saying::FightMenu).filter(|line| line.split('|').count() == 4);
        menu_choice(
            own.unwrap_or(FIGHT_MENU),
            place,
            Dialect::Message,
            state.hero.lethal_moves,
            detail,
        )
    }

    pub(super) fn not_on_offer(&self, state: &State) -> Vec<Withheld> {
        let (is_camp, is_fight) =
            (state.scene == Scene::Camp, matches!(state.scene, Scene::Fight { .. }));
        let is_hurt = state.hero.life < state.hero.full_life;
        let has_boss = state.hero.waiting.first().is_some_and(|&foe| self.foes[foe].is_boss);
        let all = [
            (is_fight && state.hero.lethal_moves == 0, "Lethal move", "none are left"),
            (
                is_camp && has_boss && state.hero.waiting.len() > 1,
                "Fight the Death Master",
                "he comes last",
            ),
            (is_camp && !self.may_fight(&state.hero), "Fight", "you have no fights left today"),
            (is_camp && !is_hurt, "See the healer", "you are unhurt"),
            (is_camp && is_hurt && self.healing(state) == 0, "See the healer", "you cannot pay"),
            (
                is_camp && state.hero.questions_left == 0,
                "Try a question",
                "none are left on this level",
            ),
        ];
        let withheld = |(applies, label, reason): (bool, &str, &str)| {
            let (label, reason) = (label.into(), reason.into());
            applies.then_some(Withheld { label, reason })
        };
        all.into_iter().filter_map(withheld).collect()
    }
}
