//! Spells, which heroes and monsters cast by the same rules.

use super::{Body, State, Turn};
use crate::games::crawl::rules::{Effect, Save, Spell};
use crate::games::crawl::words::coloured;
use crate::play::{Ink, Tone};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Who {
    Hero,
    Foe(usize),
}

impl State {
    fn body(&mut self, who: Who) -> &mut Body {
        match who {
            Who::Hero => &mut self.hero.body,
            Who::Foe(index) => &mut self.foes[index].body,
        }
    }
}

/// Whether a spell would do a monster any good.
fn is_worth_casting(effect: Effect, caster: &Body, hero: &Body) -> bool {
    match effect {
        Effect::Damage(_) | Effect::Slay(_) => true,
        Effect::Heal(_) | Effect::Vanish => caster.health < caster.full_health,
        Effect::Cure => caster.is_poisoned,
        Effect::Haste { .. } => caster.haste.is_none(),
        Effect::Blind { .. } => hero.blindness.is_none(),
        Effect::Barrier(_) => caster.barrier == 0,
    }
}

impl Turn<'_> {
    pub(super) fn cast(&mut self, spell: usize, foe: usize) {
        let spell = &self.rules.spells[spell];
        self.announce(spell, Who::Hero);
        let target = if spell.effect.is_hostile() { Who::Foe(foe) } else { Who::Hero };
        self.affect(spell.effect, target);
    }

    /// Returns whether the monster spent its turn on a spell.
    pub(super) fn monster_casts(&mut self, index: usize) -> bool {
        let Some(spell) = self.monsters_spell(index).map(|spell| &self.rules.spells[spell]) else {
            return false;
        };
        self.announce(spell, Who::Foe(index));
        if !spell.effect.is_hostile() {
            self.affect(spell.effect, Who::Foe(index));
        } else if !self.hero_resists(index) {
            self.affect(spell.effect, Who::Hero);
        }
        true
    }

    fn monsters_spell(&mut self, index: usize) -> Option<usize> {
        let (rules, state) = (self.rules, &mut *self.state);
        let foe = &state.foes[index];
        let known = Some(&rules.monsters[foe.monster].spells).filter(|all| !all.is_empty())?;
        let mut left = state.luck.die(100);
        let &(picked, _) = known.iter().find(|(_, chance)| {
            left -= chance;
            left <= 0
        })?;
        let spell = &rules.spells[picked];
        let is_useful = is_worth_casting(spell.effect, &foe.body, &state.hero.body);
        (is_useful && spell.mana <= foe.body.mana).then_some(picked)
    }

    fn hero_resists(&mut self, index: usize) -> bool {
        let (rules, state) = (self.rules, &mut *self.state);
        let own = rules.will(&state.hero.body).roll(&mut state.luck);
        let other = rules.will(&state.foes[index].body).roll(&mut state.luck);
        let (tone, verb) = match own >= other {
            true => (Tone::Good, "throws it off"),
            false => (Tone::Plain, "cannot keep it out"),
        };
        (self.log).tell(tone, || format!("Your Mind {verb} ({own} against {other})."));
        own >= other
    }

    /// Takes the mana, and tells of the casting in the spell's colour.
    fn announce(&mut self, spell: &Spell, caster: Who) {
        self.state.body(caster).mana -= spell.mana;
        self.log.show(|| {
            let (casts, text) = match caster {
                Who::Hero => ("You cast ".into(), spell.text.as_str()),
                Who::Foe(index) => {
                    let name = self.state.foes[index].name(self.rules);
                    (format!("{} casts ", name.subject()), "")
                }
            };
            let text = format!(". {text}");
            coloured(&[(&casts, Ink::Grey), (&spell.name, spell.ink), (text.trim_end(), Ink::Grey)])
        });
    }

    /// Tells what befalls someone. `verb` is in the forms for "you" and for "it".
    fn befall(&mut self, who: Who, is_boon: bool, verb: [&str; 2], rest: impl FnOnce() -> String) {
        let tone = if is_boon == (who == Who::Hero) { Tone::Good } else { Tone::Bad };
        self.log.tell(tone, || match who {
            Who::Hero => format!("You {} {}.", verb[0], rest()),
            Who::Foe(index) => {
                let name = self.state.foes[index].name(self.rules);
                format!("{} {} {}.", name.subject(), verb[1], rest())
            }
        });
    }

    fn saves(&mut self, who: Who, save: Save) -> bool {
        let throw = self.rules.save(self.state.body(who), save);
        let total = throw.roll(&mut self.state.luck);
        let is_saved = total >= save.below;
        if is_saved {
            let rolls = || format!("it ({total} against {})", save.below);
            self.befall(who, true, ["withstand", "withstands"], rolls);
        }
        is_saved
    }

    fn affect(&mut self, effect: Effect, who: Who) {
        const IS: [&str; 2] = ["are", "is"];
        if let Effect::Blind { save, .. } | Effect::Slay(save) = effect
            && self.saves(who, save)
        {
            return;
        }
        let amount = match effect {
            Effect::Damage(roll) | Effect::Heal(roll) | Effect::Barrier(roll) => {
                roll.roll(&mut self.state.luck)
            }
            _ => 0,
        };
        let body = self.state.body(who);
        match effect {
            Effect::Damage(_) => {
                self.befall(who, false, ["take", "takes"], || format!("{amount} damage"));
                match who {
                    Who::Hero => self.hurt_hero(amount),
                    Who::Foe(index) => self.hurt_foe(index, amount),
                }
            }
            Effect::Heal(_) => {
                let gained = body.heal(amount);
                self.befall(who, true, ["regain", "regains"], || format!("{gained} health"));
            }
            Effect::Cure => {
                body.is_poisoned = false;
                self.befall(who, true, IS, || "free of poison".into());
            }
            Effect::Haste { die } => {
                body.haste = Some(die);
                self.befall(who, true, IS, || "harder to catch".into());
            }
            Effect::Barrier(_) => {
                body.barrier = amount;
                self.befall(who, true, IS, || format!("shielded from the next {amount} damage"));
            }
            Effect::Blind { die, .. } => {
                body.blindness = Some(die);
                self.befall(who, false, IS, || "blinded".into());
            }
            Effect::Slay(_) => {
                body.health = 0;
                match who {
                    Who::Hero => self.befall(who, false, IS, || "struck dead".into()),
                    Who::Foe(index) => self.defeat(index),
                }
            }
            Effect::Vanish => {
                self.befall(who, true, IS, || "gone from the fight".into());
                match who {
                    Who::Hero => self.state.foes.clear(),
                    Who::Foe(index) => self.state.foes[index].body.health = 0,
                }
            }
        }
    }
}
