//! The commands that only tell: HELP, CHART, INVENTORY, STATS and ATTRIBUTES.

use super::object_facts;
use super::state::{State, Turn};
use super::verb::{Verb, WORDINGS, Wording};
use crate::games::maze::level::KEY;
use crate::games::maze::realm::{ATTRIBUTES, Alignment, DEXTERITY, Realm, STRENGTH, Sort};
use crate::play::{Ink, Screen};

/// Lines of a heading and its text.
fn listing<H: AsRef<str>>(lines: impl IntoIterator<Item = (H, String)>) -> Screen {
    coloured(lines.into_iter().map(|(head, text)| (head, Ink::LightCyan, text)))
}

fn coloured<H: AsRef<str>>(lines: impl IntoIterator<Item = (H, Ink, String)>) -> Screen {
    let mut screen = Screen::default();
    for (heading, ink, text) in lines {
        screen.rows.push(Vec::new());
        screen.write(heading.as_ref(), ink, Ink::Black);
        screen.write(&format!(" {text}"), Ink::Grey, Ink::Black);
    }
    screen
}

fn explained(own: &Wording) -> (String, String) {
    let key = own.key.filter(|_| own.abbreviation().len() > 1);
    let key = key.map(|key| format!(" {key}")).unwrap_or_default();
    (format!("{:<11}", own.word.to_owned() + &key), own.help.into())
}

pub(crate) fn habits(own: &Alignment) -> String {
    let habits = [
        (own.attacks == 0, "leaves you in peace"),
        (own.attacks > 0, "attacks"),
        (own.hunts > 0, "follows you"),
        (own.takes > 0, "takes what lies about"),
        (own.robs > 0, "picks pockets"),
    ];
    let own = habits.into_iter().filter(|habit| habit.0);
    own.map(|habit| habit.1).collect::<Vec<_>>().join(", ")
}

fn stats(realm: &Realm, state: &State) -> Screen {
    let (hero, rules) = (&state.hero, &realm.rules);
    let gear = |sort| match hero.using(sort, realm) {
        Some(own) => format!("{} ({})", own.name, object_facts(own)),
        None => "none".into(),
    };
    let weapon = hero.using(Sort::Weapon, realm);
    let (attack, defence) = weapon.map_or((0, 0), |own| (own.attack, own.defence));
    let below = state.level.depth + 1;
    let (depth, needed) = (rules.depth_name(below), rules.experience_to_enter(below));
    let next = format!("next level at {}, {depth} at {needed}", hero.next_level(realm));
    listing([
        ("Hit points", format!("{} of {}", hero.life.left, hero.life.full)),
        ("Mana", format!("{} of {}", hero.mana.left, hero.mana.full)),
        ("Experience", format!("{} ({next})", hero.experience)),
        ("Weapon", gear(Sort::Weapon)),
        ("Shield", gear(Sort::Shield)),
        ("Armour", gear(Sort::Armour)),
        ("Armour class", hero.armour_class(realm).to_string()),
        ("Attack advantage", format!("{attack:+}")),
        ("Defence advantage", format!("{defence:+}")),
        ("Strikes", format!("{:.1} an attack", hero.strike_rate(rules) as f64 / 100.0)),
        ("Spells work", format!("{}%", hero.spell_chance(rules))),
        ("Traps defused", format!("{}%", hero.defusing_chance(realm))),
    ])
}

impl Turn<'_> {
    pub(crate) fn help(&mut self, about: &str) {
        self.log.show(|| match Verb::of(about) {
            Some(verb) => listing([explained(verb.wording())]),
            None => {
                let tip = "The capitals are enough. Skip a menu with “take all” or “m 1”.";
                listing(WORDINGS.iter().map(explained).chain([("Tip".into(), tip.into())]))
            }
        });
    }

    pub(crate) fn chart(&mut self) {
        self.log.show(|| {
            let line = |own: &Alignment| {
                let colour = Ink::NAMES[own.ink as usize];
                (own.name.clone(), own.ink, format!("({colour}) {}", habits(own)))
            };
            let mut chart = coloured(self.realm.alignments.iter().map(line));
            chart.write("\nCapitals on the map are hostile.\n", Ink::Grey, Ink::Black);
            for (glyph, meaning) in KEY {
                chart.write(&glyph.symbol.to_string(), glyph.ink, glyph.paper);
                chart.write(&format!("\u{a0}{meaning}  "), Ink::Grey, Ink::Black);
            }
            chart
        });
    }

    pub(crate) fn inventory(&mut self) {
        let (realm, hero) = (self.realm, &self.state.hero);
        self.log.show(|| {
            let names = super::view::carried(realm, hero);
            let facts = hero.pack.things().map(|own| object_facts(&realm.objects[own]));
            let load = format!("{} of {}", hero.load(realm), hero.most_load(&realm.rules));
            listing(names.into_iter().zip(facts).chain([("Weight".into(), load)]))
        });
    }

    pub(crate) fn stats(&mut self) {
        self.log.show(|| stats(self.realm, self.state));
    }

    pub(crate) fn attributes(&mut self) {
        let (rules, hero) = (&self.realm.rules, &self.state.hero);
        let line = |(own, name)| {
            let healing = match own {
                DEXTERITY if hero.heals_by(own, rules) => " (you heal as you walk)",
                STRENGTH if hero.heals_by(own, rules) => " (you heal as you rest)",
                _ => "",
            };
            (name, format!("{}{healing}", hero.attributes[own]))
        };
        (self.log).show(|| listing(ATTRIBUTES.into_iter().enumerate().map(line)));
    }
}
