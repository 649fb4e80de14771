//! A fight, with the ways in which it can end.

use super::block::{Block, leaves};
use super::trial::DEEPEST;
use super::{Concern, Draft, Drafter, Statements, Way};
use crate::gamebook::format::{
    Action, Amount, Change, Entry, Event, Fight, FightRule, Link, Purpose, Trial, Trigger,
};
use crate::gamebook::wording::Key;
use crate::transcribe::reading::{Guard, Statement};

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Rules,
    Row,
    Won,
    Fled,
    Lost,
    During,
}

/// The statements from the foe on, by what they speak of.
#[derive(Default)]
struct Parts<'r, 'a> {
    rules: Vec<&'r Statement<'a>>,
    rows: Vec<Vec<&'r Statement<'a>>>,
    won: Vec<&'r Statement<'a>>,
    fled: Vec<&'r Statement<'a>>,
    lost: Vec<&'r Statement<'a>>,
    during: Vec<(Trigger, Vec<&'r Statement<'a>>)>,
}

fn has_exit(statements: &Statements) -> bool {
    statements.iter().any(|s| s.has_exit())
}

impl<'r, 'a> Drafter<'r, 'a> {
    /// Some books give the ways out first, and the foe's figures last.
    pub(super) fn fight_start(&self, statements: &Statements) -> Option<usize> {
        let foe =
            statements.iter().position(|s| !s.foes.is_empty()).filter(|_| self.depth < DEEPEST)?;
        let ends_fight = |s: &&Statement| matches!(self.guard(s), Guard::Won | Guard::Lost);
        let is_given_first = !statements[foe..].iter().any(ends_fight);
        Some(
            statements[..foe].iter().position(ends_fight).filter(|_| is_given_first).unwrap_or(foe),
        )
    }

    /// Ends the block with the fight that starts at `at`.
    pub(super) fn fight(
        &mut self,
        mut block: Block,
        statements: &Statements<'r, 'a>,
        at: usize,
        onward: Option<&Way>,
    ) -> Draft {
        let (before, own) = statements.split_at(at);
        let mut parts = self.parts(own);
        let Some(&first) = parts.rules.iter().find(|s| !s.foes.is_empty()) else {
            return block.draft;
        };
        let foes: Vec<_> = parts.rules.iter().flat_map(|s| &s.foes).collect();
        let (mut fight, mut rules) = self.foes(&foes, &parts.rows, first);
        self.special_rules(before, &parts.rules, foes.len(), &mut rules);
        for (trigger, statements) in &parts.during {
            rules.extend(self.during(*trigger, statements));
        }
        if !has_exit(&parts.won) && has_exit(&parts.fled) && parts.won.is_empty() {
            std::mem::swap(&mut parts.won, &mut parts.fled);
        }
        let jump = rules.iter().find_map(|rule| match rule {
            FightRule::On(_, event) => event
                .actions
                .iter()
                .find_map(|a| if let Action::Goto(to) = a { Some(to.clone()) } else { None }),
            _ => None,
        });
        let jump =
            jump.filter(|_| parts.won.is_empty()).map(|target| Way { target, events: Vec::new() });
        let won = self.way(&parts.won, onward.or(jump.as_ref()), "won");
        fight.win = won.target;
        rules.extend(won.events.into_iter().map(|event| FightRule::On(Trigger::Win, event)));
        if has_exit(&parts.lost) {
            fight.lose = Some(self.way(&parts.lost, None, "lost").target);
        }
        if has_exit(&parts.fled) {
            self.flight(&parts.fled, &mut fight, &mut rules);
        }
        let (choices, asides): (Vec<_>, Vec<_>) =
            std::mem::take(&mut block.draft.links).into_iter().partition(leaves);
        let leaving = before.iter().rfind(|s| s.has_exit());
        let as_flight = match (&choices[..], leaving) {
            ([link], Some(leaving))
                if link.trial == Trial::None
                    && link.effects.is_empty()
                    && link.condition.is_always() =>
            {
                let is_free = fight.flee.is_none() || fight.flee.as_ref() == link.targets.first();
                is_free.then_some((link.targets.first().cloned(), *leaving))
            }
            _ => None,
        };
        if let Some((target, leaving)) = as_flight.clone().filter(|_| fight.flee.is_none()) {
            fight.flee = target;
            if self.reading.passage.has(Key::Escapes, leaving.stretch.clone()) {
                fight.flight_damage = self.setting.flight_damage;
            } else {
                self.doubt(Concern::LeavingAsFlight, leaving);
            }
        }
        fight.rules = rules.into_iter().map(Entry::Good).collect();
        let mut draft = Draft {
            events: std::mem::take(&mut block.passing),
            links: vec![Link::fight()],
            fight: Some(fight),
        };
        if choices.is_empty() || as_flight.is_some() {
            if !asides.is_empty() {
                self.doubt(Concern::FightRules, first);
            }
            draft.events.splice(..0, block.draft.events);
            return draft;
        }
        let label = self.reading.passage.language.say(Key::SayFight).into();
        let target = self.helper(own, draft, "fight");
        block.draft.links = [asides, choices, vec![self.link(target, Some(label))]].concat();
        block.draft
    }

    fn parts(&mut self, statements: &Statements<'r, 'a>) -> Parts<'r, 'a> {
        let passage = &self.reading.passage;
        let on_table = statements.iter().flat_map(|s| &s.foes).all(|foe| foe.skill.is_none());
        let (mut parts, mut part) = (Parts::default(), Part::Rules);
        for &statement in statements {
            let guard = self.guard(statement);
            let has_foe = parts.rules.iter().any(|s| !s.foes.is_empty());
            let is_sequel = !parts.won.is_empty()
                && has_foe
                && parts.won.iter().chain([&statement]).any(|s| !s.foes.is_empty());
            let is_winning = part == Part::Won && !has_exit(&parts.won);
            let escapes = passage.has(Key::Escapes, statement.stretch.clone());
            let goes_on = |own: &Statements| {
                !has_exit(own) && matches!(guard, Guard::None | Guard::Wish | Guard::Yes)
            };
            part = match (guard, part) {
                _ if is_sequel => Part::Won,
                _ if !statement.foes.is_empty() => Part::Rules,
                (Guard::Won, _) => Part::Won,
                (Guard::Lost, _) => Part::Lost,
                (Guard::During(trigger), _) => {
                    parts.during.push((*trigger, Vec::new()));
                    Part::During
                }
                (Guard::Totals(_), _) if on_table && parts.won.is_empty() => {
                    parts.rows.push(Vec::new());
                    Part::Row
                }
                _ if escapes && !is_winning && !has_exit(&parts.fled) => Part::Fled,
                (_, Part::Fled) if goes_on(&parts.fled) => Part::Fled,
                (Guard::None, Part::Lost) if goes_on(&parts.lost) && !self.leaves(&parts.lost) => {
                    Part::Lost
                }
                (Guard::None, Part::Row) if !statement.has_exit() => Part::Row,
                _ if !parts.won.is_empty() || statement.has_exit() => Part::Won,
                _ => Part::Rules,
            };
            match (part, guard) {
                (Part::Won, Guard::Fact | Guard::Wish) if parts.won.is_empty() => {
                    self.doubt(Concern::ChoiceAfterFight, statement)
                }
                (Part::Won, Guard::Won) if !is_sequel => self.spent[statement.index] = true,
                (Part::Fled | Part::Lost | Part::During, _) => self.spent[statement.index] = true,
                _ => {}
            }
            let list = match part {
                Part::Rules => Some(&mut parts.rules),
                Part::Row => parts.rows.last_mut(),
                Part::Won => Some(&mut parts.won),
                Part::Fled => Some(&mut parts.fled),
                Part::Lost => Some(&mut parts.lost),
                Part::During => parts.during.last_mut().map(|(_, list)| list),
            };
            list.into_iter().for_each(|list| list.push(statement));
        }
        parts
    }

    fn during(&mut self, trigger: Trigger, statements: &Statements) -> Option<FightRule> {
        let first = statements.first()?;
        let link = first.exits.iter().find_map(|exit| exit.target.clone());
        // A loss here may restate the blow's damage or add to it, which only the author can tell.
        if link.is_none() || first.exits.len() > 1 {
            self.doubt(Concern::FightRules, first);
        }
        Some(FightRule::On(trigger, Action::Goto(link?).into()))
    }

    fn flight(
        &mut self,
        statements: &Statements<'r, 'a>,
        fight: &mut Fight,
        rules: &mut Vec<FightRule>,
    ) {
        let passage = &self.reading.passage;
        let rounds =
            statements.iter().find_map(|s| passage.find(Key::Rounds, s.stretch.clone())?.number());
        rules.extend(rounds.map(FightRule::FleeAfter));
        let way = self.way(statements, None, "fled");
        (fight.flee, fight.flight_damage) = (Some(way.target), self.setting.flight_damage);
        let life = self.setting.player.name_of(Purpose::Life);
        let wound = |event: &Event| match &event.actions[..] {
            [
                Action::Change {
                    quantity,
                    change: Change::Subtract,
                    amount: Amount { dice: 0, plus, .. },
                    base: false,
                },
            ] if Some(&**quantity) == life => Some(*plus),
            _ => None,
        };
        for event in way.events {
            match wound(&event) {
                Some(damage) => fight.flight_damage = damage,
                None => rules.push(FightRule::On(Trigger::Flee, event)),
            }
        }
    }
}
