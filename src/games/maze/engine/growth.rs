//! Experience and levels, wounds, and the end of the game.

use super::state::{Ending, Turn};
use crate::games::maze::realm::{ATTRIBUTES, HIGHEST_LEVEL};
use crate::play::Tone;

impl Turn<'_> {
    pub(crate) fn learn(&mut self, points: i64) {
        let (hero, rules) = (&mut self.state.hero, &self.realm.rules);
        let below = self.state.level.depth + 1;
        let (needed, before) = (rules.experience_to_enter(below), hero.experience);
        hero.experience = before.saturating_add(points).max(0);
        if before < needed && needed <= hero.experience {
            let place = || format!("The way down to {} is now open.", rules.depth_name(below));
            self.log.tell(Tone::Good, place);
        }
        self.advance();
    }

    /// Gains every level that the experience has earned.
    pub(crate) fn advance(&mut self) {
        while !self.state.is_over()
            && self.state.hero.level < HIGHEST_LEVEL
            && self.state.hero.experience >= self.state.hero.next_level(self.realm)
            && self.gain_level().is_some()
        {}
    }

    fn gain_level(&mut self) -> Option<()> {
        let (hero, luck) = (&mut self.state.hero, &mut self.state.luck);
        let class = hero.class(self.realm)?;
        let (life, mana) = (hero.life.full, hero.mana.full);
        hero.level += 1;
        hero.life.grow(class.hit_point_gain.roll(luck), 1);
        hero.mana.grow(class.mana_gain.roll(luck), 0);
        let mut gains =
            vec![("Hit points", hero.life.full - life), ("Mana", hero.mana.full - mana)];
        for (own, name) in ATTRIBUTES.into_iter().enumerate() {
            gains.push((name, hero.change_attribute(own, class.gains[own].roll(luck))));
        }
        self.log.tell(Tone::Good, || {
            let changes = gains.iter().filter(|gain| gain.1 != 0);
            let changes: String = changes.map(|(name, by)| format!(" {name} {by:+}.")).collect();
            let (level, title) = (hero.level, class.title(hero.level));
            format!("Level {level}! Your title is now {title}.{changes}")
        });
        Some(())
    }

    /// `killer` is named in the hall of fame.
    pub(crate) fn wound(&mut self, damage: i64, killer: &str) {
        self.state.hero.life.change(-damage);
        if self.state.hero.life.left == 0 {
            self.end(Ending::Died, &format!("slain by the {killer}"));
        }
    }

    pub(crate) fn end(&mut self, ending: Ending, how: &str) {
        let fate = format!("{how} {}", self.state.whereabouts(self.realm));
        let hero = &self.state.hero;
        let tone = match ending {
            Ending::Died => Tone::Bad,
            Ending::Retired => Tone::Good,
            Ending::Quit => Tone::Plain,
        };
        self.log.tell(tone, || {
            let who = format!("{} the {}, {fate}", hero.name, hero.title(self.realm));
            let (gold, experience, score) = (hero.purse.gold, hero.experience, hero.score());
            match ending {
                Ending::Quit => format!("{who}."),
                _ => format!("{who}: {gold} gold and {experience} experience score {score}."),
            }
        });
        self.state.ending = Some((ending, fate));
    }
}
