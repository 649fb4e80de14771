//! A fight's foes, and the rules that it has of its own.

use super::{Concern, Drafter, Statements};
use crate::gamebook::format::{Adjustment, Fight, FightRule, Purpose, Target};
use crate::gamebook::wording::{Key, PrintedFoe};
use crate::transcribe::reading::{Guard, Statement};

/// The damage of a foe's blow, unless its line gives another.
const USUAL_DAMAGE: i32 = 2;

impl Drafter<'_, '_> {
    pub(super) fn foes(
        &mut self,
        foes: &[&PrintedFoe],
        rows: &[Vec<&Statement>],
        first: &Statement,
    ) -> (Fight, Vec<FightRule>) {
        let unnamed = self.reading.passage.language.say(Key::SayEnemy);
        let name = |foe: &PrintedFoe| foe.name.as_deref().unwrap_or(unnamed).to_owned();
        let can_attack = self.setting.player.serving(Purpose::Attack).is_some();
        let skill = |foe: &PrintedFoe| foe.skill.filter(|_| can_attack);
        let (mut fight, mut rules) =
            (Fight::for_player(self.setting.player, Target::Die), Vec::new());
        for (index, foe) in foes.iter().enumerate() {
            if foe.name.is_none() {
                self.doubt(Concern::FoeName, first);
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

    /// What the statement adds to the player's rolls in this section's fight.
    pub(super) fn modifier(&self, statement: &Statement) -> Option<i32> {
        let passage = &self.reading.passage;
        self.reading.statements.iter().find(|s| !s.foes.is_empty())?;
        let find = |key, sign| Some(sign * passage.find(key, statement.stretch.clone())?.number()?);
        let is_lasting = statement.deeds.iter().any(|(_, deed)| deed.changes_quantity());
        find(Key::Bonuses, 1).or(find(Key::Penalties, -1)).filter(|_| !is_lasting)
    }

    pub(super) fn special_rules(
        &mut self,
        before: &Statements,
        own: &Statements,
        foes: usize,
        rules: &mut Vec<FightRule>,
    ) {
        let passage = &self.reading.passage;
        let says = |key, s: &Statement| passage.has(key, s.stretch.clone());
        if foes > 1 && before.iter().chain(own).any(|s| says(Key::Together, s)) {
            rules.push(FightRule::Together);
        }
        for &statement in before.iter().chain(own) {
            let modifier = self.modifier(statement);
            let when = match self.guard(statement) {
                Guard::Needs(needs) if modifier.is_some() => {
                    Some(self.needs(needs, statement)).filter(|s| s.is_exact).map(|s| s.clauses)
                }
                guard => (*guard == Guard::None).then(Vec::new),
            };
            let is_own = own.first().is_some_and(|first| first.index <= statement.index)
                && statement.foes.is_empty();
            let is_mechanical = statement.promise.is_some()
                || statement.deeds.iter().any(|(_, deed)| deed.changes_quantity())
                || [Key::Tests, Key::Damage, Key::RoundTalk]
                    .iter()
                    .any(|key| says(*key, statement));
            match (modifier, when) {
                (Some(by), Some(when)) => {
                    rules.push(FightRule::Adjust { what: Adjustment::Modifier, by, when })
                }
                _ if modifier.is_some()
                    || (is_own && is_mechanical)
                    || (!statement.foes.is_empty()
                        && matches!(statement.guard, Guard::Totals(_))) =>
                {
                    self.doubt(Concern::FightRules, statement);
                }
                _ => {}
            }
        }
    }

    /// Doubts a section that says where winning leads, and has figures, but no foe.
    pub(super) fn missed_fight(&mut self, statements: &Statements) {
        let passage = &self.reading.passage;
        let wins = |s: &&&Statement| {
            s.has_exit()
                && passage.has(Key::Victories, s.stretch.clone())
                && !passage.has(Key::Asides, s.stretch.clone())
        };
        if statements.iter().all(|s| s.foes.is_empty())
            && let Some(won) = statements.iter().find(wins)
            && (0..won.stretch.start).any(|at| passage.digits(at).is_some())
        {
            self.doubt(Concern::MissedFight, won);
        }
    }
}
