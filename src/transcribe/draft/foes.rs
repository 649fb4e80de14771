//! A fight's foes.

use super::{Concern, Drafter, Statements};
use crate::gamebook::format::{Adjustment, Fight, FightRule, Purpose, Target};
use crate::gamebook::wording::{Key, PrintedFoe};
use crate::transcribe::reading::Statement;

/// The damage of a foe's blow, unless its line gives another.
pub(super) const USUAL_DAMAGE: i32 = 2;

impl Drafter<'_, '_> {
    pub(super) fn foes(
        &mut self,
        foes: &[&PrintedFoe],
        rows: &[Vec<&Statement>],
        first: &Statement,
    ) -> (Fight, Vec<FightRule>) {
        let unnamed = self.reading.passage.language.say(Key::SayEnemy);
        let name = |foe: &PrintedFoe| foe.name.as_deref().unwrap_or(unnamed).to_owned();
        let can_attack = self.setting.character.player.serving(Purpose::Attack).is_some();
        let skill = |foe: &PrintedFoe| foe.skill.filter(|_| can_attack);
        let (mut fight, mut rules) =
            (Fight::for_player(&self.setting.character.player, Target::Die), Vec::new());
        for (index, foe) in foes.iter().enumerate() {
            if foe.name.is_none() {
                self.doubt(Concern::FoeName, first);
            }
            if foe.has_others {
                self.doubt(Concern::OtherFigures, first);
            }
            if index > 0 {
                let skill = skill(foe).filter(|_| fight.table.is_none());
                rules.push(FightRule::Foe { name: name(foe), skill, life: foe.life });
                continue;
            }
            (fight.enemy, fight.life) = (name(foe), foe.life);
            rules.extend(skill(foe).map(FightRule::Skill));
            let damage = foe.damage.filter(|by| *by != USUAL_DAMAGE);
            rules.extend(damage.map(|by| FightRule::Adjust {
                what: Adjustment::Take,
                by,
                when: Vec::new(),
            }));
            fight.table = match foe.skill {
                Some(_) if can_attack => None,
                Some(_) => {
                    self.doubt(Concern::NoAttack, first);
                    Some(Fight::even_table())
                }
                None => Some(self.table(rows, first, &mut rules)),
            };
        }
        (fight, rules)
    }

    /// Doubts a section that says where winning a fight leads, but has no foe.
    pub(super) fn missed_fight(&mut self, statements: &Statements) {
        let passage = &self.reading.passage;
        let wins = |s: &&&Statement| {
            s.has_exit()
                && passage
                    .find(Key::Victories, s.stretch.clone())
                    .is_some_and(|hit| !passage.has(Key::Wishes, hit.stretch()))
                && !passage.has(Key::Asides, s.stretch.clone())
        };
        if statements.iter().all(|s| s.foes.is_empty())
            && let Some(won) = statements.iter().find(wins)
            && (passage.has(Key::FightTalk, 0..won.stretch.end)
                || (0..won.stretch.start).any(|at| passage.digits(at).is_some()))
        {
            self.doubt(Concern::MissedFight, won);
        }
    }
}
