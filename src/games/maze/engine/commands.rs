//! Carrying out a choice or a typed line, and letting its time pass.

use super::labels;
use super::state::{Action, Deed, Ending, Menu, Turn};
use super::verb::Verb;
use crate::games::maze::realm::{DEXTERITY, INTELLIGENCE, STRENGTH};
use crate::play::Tone;
use crate::text::{fold, printable, squeeze};

const LONGEST_NAME: usize = 24;
const LONGEST_REST: usize = 60;

impl Turn<'_> {
    pub(crate) fn take(&mut self, action: Action, answer: &str) {
        // A tester may have edited the experience.
        self.advance();
        if action != Action::Wait {
            self.state.shows_hall = false;
        }
        match action {
            Action::Create(step) => self.create(step),
            Action::Wait => self.idle(),
            Action::CloseMenu => self.state.menu = None,
            Action::Type => self.typed(&squeeze(&printable(answer))),
            _ => self.command(action, answer),
        }
        self.advance();
        if self.state.is_in_maze() {
            self.state.level.look(self.realm);
        }
    }

    pub(crate) fn refuse(&mut self, why: &str) {
        self.log.tell(Tone::Plain, || why.into());
    }

    fn command(&mut self, action: Action, words: &str) {
        let open = self.state.menu.take().map(|menu| menu.verb);
        match action {
            Action::Say(verb) => self.say(verb, words),
            Action::Do(deed) => self.carry_out(deed, words),
            _ => {}
        }
        if let (Action::Do(_), Some(verb)) = (action, open)
            && self.stays_open(verb)
        {
            let entries = self.entries(verb).ok();
            self.state.menu = entries.map(|entries| Menu { verb, entries });
        }
        self.pass_time();
    }

    /// Shopping goes on, and so does a fight among several monsters.
    fn stays_open(&self, verb: Verb) -> bool {
        let mut company = self.state.level.company();
        match verb {
            Verb::Fight => {
                company.clone().count() > 1 && company.any(|own| Some(own.id) == self.state.target)
            }
            _ => matches!(verb, Verb::Buy | Verb::Sell),
        }
    }

    fn typed(&mut self, line: &str) {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let menu = self.state.menu.as_ref();
        if menu.is_some_and(|menu| menu.verb == Verb::Name) && !line.is_empty() {
            return self.command(Action::Do(Deed::Rename), line);
        }
        let entry = menu.and_then(|menu| self.entry(&menu.entries, line));
        match (Verb::of(word), entry) {
            _ if line.is_empty() || line == "." => self.idle(),
            _ if menu.is_some() && fold(line) == "x" => self.state.menu = None,
            (Some(verb), _) => self.command(Action::Say(verb), rest),
            (_, Some(entry)) => self.command(entry, ""),
            _ if menu.is_some() => self.refuse("That is not on the menu."),
            _ => self.log.tell(Tone::Plain, || {
                let word: String = word.chars().take(LONGEST_NAME).collect();
                format!("“{word}” is no command. HELP lists them.")
            }),
        }
    }

    /// The entry of this number, or the first with these words in its label.
    fn entry(&self, entries: &[Action], words: &str) -> Option<Action> {
        if let Ok(number) = words.parse::<usize>() {
            return entries.get(number.checked_sub(1)?).copied();
        }
        let words = fold(words);
        let label = |entry| labels::describe(self.realm, self.state, entry).label;
        let labels: Vec<_> = entries.iter().map(|&own| label(own).to_lowercase()).collect();
        let exact = labels.iter().position(|label| *label == words);
        let found = exact.or_else(|| labels.iter().position(|label| label.contains(&*words)));
        entries.get(found?).copied()
    }

    fn say(&mut self, verb: Verb, words: &str) {
        match (verb, words.parse::<i64>()) {
            (Verb::Walk(way), _) => self.walk(way),
            (Verb::Up, _) => self.rise(),
            (Verb::Down, _) => self.sink(),
            (Verb::Rest, _) => self.rest(),
            (Verb::Hall, _) => self.state.shows_hall = true,
            (Verb::Help, _) => self.help(words),
            (Verb::Chart, _) => self.chart(),
            (Verb::Inventory, _) => self.inventory(),
            (Verb::Stats, _) => self.stats(),
            (Verb::Attributes, _) => self.attributes(),
            (Verb::Name, _) if !words.is_empty() => self.rename(words),
            (Verb::Trade, Ok(points)) if self.state.is_in_town() => self.trade(points),
            _ => self.choose_among(verb, words),
        }
    }

    fn choose_among(&mut self, verb: Verb, words: &str) {
        let entries = match self.entries(verb) {
            Ok(entries) => entries,
            Err(why) => return self.refuse(why),
        };
        let needs_no_menu = matches!(verb, Verb::Fight | Verb::Wield | Verb::Shield | Verb::Wear);
        let picked = match entries[..] {
            [_, ..] if !words.is_empty() => self.entry(&entries, words),
            [only] if needs_no_menu => Some(only),
            _ => None,
        };
        match picked {
            Some(Action::Do(deed)) => self.carry_out(deed, ""),
            _ => {
                self.refuse(super::menus::question(verb));
                self.state.menu = Some(Menu { verb, entries });
            }
        }
    }

    fn carry_out(&mut self, deed: Deed, answer: &str) {
        match deed {
            Deed::Take(id) => self.pick_up(id),
            Deed::TakeAll => self.pick_up_all(),
            Deed::Fight(id) => self.fight(Some(id)),
            Deed::FightOn => self.fight(self.state.first_foe(self.realm).map(|foe| foe.id)),
            Deed::Cast(spell) => self.cast(spell),
            Deed::Buy(object) => self.buy(object),
            Deed::Trade(points) => self.trade(points),
            Deed::Rename => self.rename(answer),
            Deed::Retire => self.end(Ending::Retired, "retired"),
            Deed::Quit => self.end(Ending::Quit, "gave up"),
            Deed::Drink(object)
            | Deed::Use(object)
            | Deed::Open(object)
            | Deed::Equip(object)
            | Deed::Drop(object)
            | Deed::Sell(object)
                if !self.state.hero.pack.has(object) =>
            {
                self.refuse("You no longer have it.");
            }
            Deed::Drink(object) => self.drink(object),
            Deed::Use(object) => self.use_staff(object),
            Deed::Open(object) => self.open(object),
            Deed::Equip(object) => self.equip(object),
            Deed::Drop(object) => self.drop(object),
            Deed::Sell(object) => self.sell(object),
        }
    }

    fn rename(&mut self, name: &str) {
        let name: String = squeeze(&printable(name)).chars().take(LONGEST_NAME).collect();
        if !name.is_empty() {
            self.state.hero.name = name;
        }
        let name = &self.state.hero.name;
        self.log.tell(Tone::Plain, || format!("You are called {name}."));
    }

    /// One tick, which passes only in the maze.
    fn pass_time(&mut self) {
        if self.state.is_in_maze() && !self.state.is_over() {
            let hero = &mut self.state.hero;
            (hero.mana).regain(hero.attributes[INTELLIGENCE], self.realm.rules.mana_slowness);
            self.let_monsters_act();
        }
    }

    fn idle(&mut self) {
        let is_at_ease = self.state.menu.is_none() && !self.state.is_threatened(self.realm);
        if is_at_ease && self.state.is_in_maze() {
            self.mend(STRENGTH);
        }
        self.pass_time();
    }

    /// Hit points that come back by dexterity with a step, or by strength with a rest.
    pub(crate) fn mend(&mut self, attribute: usize) {
        let (hero, rules) = (&mut self.state.hero, &self.realm.rules);
        let share = match attribute {
            DEXTERITY => rules.walking_heal,
            _ => rules.resting_heal,
        };
        if hero.heals_by(attribute, rules) {
            hero.life.regain(hero.life.full * share, 100);
        }
    }

    fn is_rested(&self) -> bool {
        let hero = &self.state.hero;
        hero.mana.is_full() && (hero.life.is_full() || !hero.heals_by(STRENGTH, &self.realm.rules))
    }

    fn rest(&mut self) {
        if self.state.is_in_town() {
            return self.refuse("Time stands still in the town, so rest does nothing here.");
        } else if self.state.is_threatened(self.realm) {
            return self.refuse("You cannot rest with an enemy in the room.");
        } else if self.is_rested() {
            return self.refuse("Rest would bring nothing back.");
        }
        self.refuse("You sit down against the wall.");
        for _ in 0..LONGEST_REST {
            if self.is_rested() || self.state.is_threatened(self.realm) || self.state.is_over() {
                break;
            }
            self.idle();
        }
    }
}
