//! What a record comes to in play, shown under its form.

use super::engine::{habits, object_facts, spell_facts};
use super::level::symbol;
use super::realm::{Class, Monster, Object, Power, Realm, Sort};
use super::schema::{ALIGNMENTS, BREWS, CLASSES, MONSTERS, OBJECTS, SPELLS};
use crate::play::{Ink, Screen};

const LEVELS_SHOWN: i64 = 10;
const DEPTHS_SHOWN: usize = 4;

pub(crate) fn preview(realm: &Realm, table: &str, record: usize) -> Option<Screen> {
    let (heading, ink, text) = if table == CLASSES.name {
        let own = realm.classes.get(record)?;
        (own.name.clone(), Ink::White, career(own))
    } else if table == MONSTERS.name {
        let own = realm.monsters.get(record)?;
        let nature = realm.alignments.get(own.alignment?)?;
        (format!("{} ({})", own.name, nature.name), nature.ink, growth(realm, own))
    } else if table == ALIGNMENTS.name {
        let own = realm.alignments.get(record)?;
        (own.name.clone(), own.ink, habits(own))
    } else if table == OBJECTS.name {
        let own = realm.objects.get(record)?;
        let glyph = symbol(Some(own.sort));
        let text = format!("{}\n{}", object_facts(own), secret(own));
        (format!("{} {}", glyph.symbol, own.name), glyph.ink, text)
    } else {
        let own = realm.spells.get(record).filter(|_| table == SPELLS.name)?;
        (own.name.clone(), Ink::LightMagenta, spell_facts(own))
    };
    let mut screen = Screen::default();
    screen.write(&heading, ink, Ink::Black);
    screen.write(&format!("\n{}", text.trim_end()), Ink::Grey, Ink::Black);
    Some(screen)
}

fn career(class: &Class) -> String {
    let line = |level| {
        let experience = if level == 1 { 0 } else { class.experience_to_leave(level - 1) };
        format!("{level:>2} {experience:>7}  {}\n", class.title(level))
    };
    (1..=LEVELS_SHOWN).map(line).collect()
}

fn growth(realm: &Realm, own: &Monster) -> String {
    let depths = (own.range.shallowest..).take(DEPTHS_SHOWN);
    let line = |depth: i64| {
        let grown = |amount| realm.rules.grown(amount, depth - own.range.shallowest);
        let (life, blow) = (grown(own.hit_points.most()), grown(own.damage.most()));
        let (place, points) = (realm.rules.depth_name(depth), grown(own.experience));
        format!("{place}: up to {life} hit points and {blow} damage, {points} experience\n")
    };
    depths.filter(|&depth| own.range.weight(depth) > 0).map(line).collect()
}

/// What the player learns only by trying.
fn secret(own: &Object) -> String {
    let (damage, attacks) = (own.damage.describe(), own.attack.max(1));
    match (own.sort, own.power) {
        (Sort::Potion, _) => {
            let what = BREWS.iter().find(|brew| brew.1 == own.brew);
            format!("When drunk: {} {:+}", what.map_or("", |brew| brew.0), own.attack)
        }
        (Sort::Staff, Power::Fire | Power::Storm) => {
            format!("When used: {attacks} × {damage} damage")
        }
        (Sort::Staff, Power::Healing) => format!("When used: heals {damage}"),
        (Sort::Chest, _) => {
            let (gold, trapped) = (own.gold.describe(), own.trapped);
            format!("When opened: {gold} gold; {trapped}% are trapped for {damage}")
        }
        _ => String::new(),
    }
}
