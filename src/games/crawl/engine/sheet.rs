//! The hero as the play pane shows them, and as the player can ask to see them.

use super::{Body, Hero, State};
use crate::games::crawl::rules::{Purpose, Rules, Stat};
use crate::games::crawl::words::{self, coloured};
use crate::kind::tabletop::{gauge, shown};
use crate::play::{Frame, Group, Ink, Screen, Sheet};

fn who(rules: &Rules, hero: &Hero) -> String {
    let (race, profession) = (&rules.races[hero.race].name, &hero.profession(rules).name);
    format!("{}, level {} {race} {profession}", hero.name, hero.level)
}

fn conditions(body: &Body) -> Vec<String> {
    let all = [
        body.is_poisoned.then(|| "poisoned".into()),
        body.blindness.map(|_| "blinded".into()),
        body.haste.map(|_| "hasted".into()),
        (body.barrier > 0).then(|| format!("barrier of {}", body.barrier)),
    ];
    all.into_iter().flatten().collect()
}

fn pack(rules: &Rules, hero: &Hero) -> Vec<String> {
    hero.pack.lines(|item| rules.items[item].name.clone())
}

/// The experience of the next level, or else that which wins.
fn next_goal(rules: &Rules, hero: &Hero) -> Option<i64> {
    let goals = [rules.to_leave(hero.level), rules.settings.victory];
    goals.into_iter().flatten().min()
}

pub(super) fn frame(rules: &Rules, state: &State) -> Frame {
    if !state.has_begun() {
        return Frame::default();
    }
    let (hero, body) = (&state.hero, &state.hero.body);
    let mut statistics = vec![gauge("Health", body.health, body.full_health)];
    statistics.extend((body.full_mana > 0).then(|| gauge("Mana", body.mana, body.full_mana)));
    let goal = next_goal(rules, hero).unwrap_or(hero.experience);
    statistics.push(gauge("Experience", hero.experience, goal));
    let foes = state.foes.iter().map(|foe| {
        let name = [vec![foe.name(rules).title()], conditions(&foe.body)].concat();
        gauge(&name.join(", "), foe.body.health, foe.body.full_health)
    });
    let marks = conditions(body);
    let counter = |stat: Stat| (stat.name().into(), shown(body.stats.get(stat)));
    Frame {
        foes: foes.collect(),
        sheet: Sheet {
            counts: Vec::new(),
            groups: Vec::from_iter((!marks.is_empty()).then(|| Group {
                name: "Condition".into(),
                load: None,
                members: marks.clone(),
            })),
            who: who(rules, hero),
            statistics,
            gold: shown(hero.purse.gold),
            score: shown(hero.experience),
            counters: Stat::ALL.map(counter).into(),
            items: pack(rules, hero),
            marks,
        },
        ..Frame::default()
    }
}

pub(super) fn screen(rules: &Rules, hero: &Hero) -> Screen {
    let body = &hero.body;
    let line = |heading: &str, words: Vec<String>| match words.is_empty() {
        true => String::new(),
        false => format!("\n{heading}: {}", words.join(", ")),
    };
    let spells = hero.spells(rules).map(|spell| rules.spells[spell].name.clone());
    let gear = [Purpose::Weapon(hero.weapon(rules)), Purpose::Armour(hero.armour(rules))];
    let [weapon, armour] = gear.map(words::purpose);
    let goal = next_goal(rules, hero).map_or(String::new(), |goal| format!(" of {goal}"));
    coloured(&[
        (&who(rules, hero), Ink::White),
        (&format!("\n{}", words::statistics(body.stats)), Ink::Grey),
        (&format!("\nHealth {} of {}", body.health, body.full_health), Ink::LightRed),
        (&format!(", mana {} of {}", body.mana, body.full_mana), Ink::LightCyan),
        (&format!("\nGold {}, experience {}{goal}", hero.purse.gold, hero.experience), Ink::Yellow),
        (&format!("\nWeapon: {weapon}. Armour: {armour}."), Ink::Grey),
        (&line("Spells", spells.collect()), Ink::LightMagenta),
        (&line("Pack", pack(rules, hero)), Ink::Grey),
        (&line("Condition", conditions(body)), Ink::LightGreen),
    ])
}
