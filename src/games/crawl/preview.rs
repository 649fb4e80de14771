//! What a record comes to in play, shown beside its form.

use super::engine::{Body, Hero};
use super::rules::{Difficulty, Meeting, Rules};
use super::schema::{ENCOUNTERS, EQUIPMENT, MERCHANTS, MONSTERS, PROFESSIONS, SPELLS, TRAPS};
use super::words::{self, banner, coloured};
use crate::play::{Ink, Screen};
use crate::text::percent;

pub(crate) fn of(rules: &Rules, table: &str, record: usize) -> Option<Screen> {
    let (mut screen, lines) = match table {
        PROFESSIONS => (heading(&rules.professions.get(record)?.name), growth(rules, record)),
        EQUIPMENT => {
            let item = rules.items.get(record)?;
            let users = (rules.professions.iter()).filter(|p| rules.may_use(p, record));
            let sellers = rules.merchants.iter().filter(|m| m.stock.contains(&record));
            let lines = vec![
                listed("Used by", users.map(|profession| &profession.name)),
                listed("Sold by", sellers.map(|merchant| &merchant.name)),
            ];
            (heading(&format!("{}: {}", item.name, words::purpose(item.purpose))), lines)
        }
        SPELLS => {
            let spell = rules.spells.get(record)?;
            let heroes = rules.professions.iter().filter(|p| p.spells.contains(&record));
            let monsters =
                (rules.monsters.iter()).filter(|m| m.spells.iter().any(|s| s.0 == record));
            let casters = heroes.map(|p| &p.name).chain(monsters.map(|m| &m.name));
            let lines = vec![words::effect(spell.effect), listed("Cast by", casters)];
            (coloured(&[(&spell.name, spell.ink)]), lines)
        }
        MONSTERS => {
            (banner(rules.monsters.get(record)?, 1, &Difficulty::plain()), duels(rules, record))
        }
        ENCOUNTERS => {
            let encounter = rules.encounters.get(record)?;
            let lines = encounter.meetings.iter().map(|m| meeting(rules, m)).collect();
            (heading(&format!("From level {}", encounter.level)), lines)
        }
        TRAPS => {
            let trap = rules.traps.get(record)?;
            let lines = for_each_hero(rules, 1, |hero| {
                format!("{} to dodge", percent(rules.dodge(hero).chance_above(trap.difficulty), 0))
            });
            (heading(&format!("{}, at level 1", trap.name)), lines)
        }
        MERCHANTS => {
            let merchant = rules.merchants.get(record)?;
            let lines = (merchant.stock.iter().map(|&item| &rules.items[item]))
                .map(|item| format!("{:>5} gold  {}", item.price, item.name));
            (heading(&merchant.name), lines.collect())
        }
        _ => return None,
    };
    for line in lines {
        screen.write(&format!("\n{line}"), Ink::Grey, Ink::Black);
    }
    Some(screen)
}

fn heading(text: &str) -> Screen {
    coloured(&[(text, Ink::Yellow)])
}

fn listed<'a>(label: &str, names: impl Iterator<Item = &'a String>) -> String {
    match names.map(String::as_str).collect::<Vec<_>>().join(", ") {
        none if none.is_empty() => format!("{label} nobody"),
        names => format!("{label} {names}"),
    }
}

/// A line for each profession, as a hero of the first race.
fn for_each_hero(rules: &Rules, level: i64, line: impl Fn(&Body) -> String) -> Vec<String> {
    let professions = rules.professions.iter().enumerate();
    professions
        .map(|(index, own)| {
            format!("{}: {}", own.name, line(&Hero::new(rules, 0, index, level).body))
        })
        .collect()
}

fn growth(rules: &Rules, profession: usize) -> Vec<String> {
    let mut hero = Hero::new(rules, 0, profession, 1);
    let mut lines = vec!["Level Str Agi Mind Cha Health Mana".into()];
    for level in 1..=rules.last_level() {
        let Body { stats, health, mana, .. } = hero.body;
        lines.push(format!(
            "{level:>5} {:>3} {:>3} {:>4} {:>3} {health:>6} {mana:>4}",
            stats.strength, stats.agility, stats.mind, stats.charisma
        ));
        hero.rise(rules);
    }
    lines
}

fn duels(rules: &Rules, monster: usize) -> Vec<String> {
    let (body, level) = (Body::of(&rules.monsters[monster]), rules.first_level_of(monster));
    let mut lines = for_each_hero(rules, level.unwrap_or(1), |hero| {
        let (hits, is_hit) = (rules.chance_to_hit(hero, &body), rules.chance_to_hit(&body, hero));
        format!("hits {}, is hit {}", percent(hits, 0), percent(is_hit, 0))
    });
    let met = level
        .map_or("Never met. At level 1:".into(), |level| format!("First met at level {level}:"));
    lines.insert(0, met);
    lines
}

fn meeting(rules: &Rules, meeting: &Meeting) -> String {
    let name = |monster: usize| &rules.monsters[monster].name;
    let company = (meeting.company)
        .map(|(monster, number)| format!(", with {} ({})", name(monster), number.describe()));
    format!("{:>3}%  {}{}", meeting.chance, name(meeting.monster), company.unwrap_or_default())
}
