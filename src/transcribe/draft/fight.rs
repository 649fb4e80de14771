//! A fight, with the ways in which it can end.

use super::block::{Block, DEEPEST};
use super::terms::jump;
use super::{Concern, Draft, Drafter, Statements, Way};
use crate::gamebook::format::{
    Action, Change, Clause, Comparison, Entry, Fight, FightRule, Link, ROUND, Trial, Trigger,
};
use crate::gamebook::wording::Key;
use crate::transcribe::reading::{Guard, Statement, recurrence};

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
    during: Vec<(Trigger, Option<Clause>, Vec<&'r Statement<'a>>)>,
}

fn has_exit(statements: &Statements) -> bool {
    statements.iter().any(|s| s.has_exit())
}

impl<'r, 'a> Drafter<'r, 'a> {
    /// Some books give the ways out first, and the foe's figures last.
    pub(super) fn fight_start(&self, statements: &Statements) -> Option<usize> {
        let foe =
            statements.iter().position(|s| !s.foes.is_empty()).filter(|_| self.depth < DEEPEST)?;
        let ends_fight =
            |s: &&Statement| matches!(self.guard(s), Guard::Won | Guard::WonIf(_) | Guard::Lost);
        let is_given_first = !statements[foe..].iter().any(ends_fight);
        let is_of_fight = |s: &&Statement| {
            matches!(self.guard(s), Guard::During(..)) || is_given_first && ends_fight(s)
        };
        Some(statements[..foe].iter().position(is_of_fight).unwrap_or(foe))
    }

    /// Ends the block with the fight that starts at `at`.
    pub(super) fn fight(
        &mut self,
        mut block: Block,
        statements: &Statements<'r, 'a>,
        at: usize,
        onward: Option<&Way>,
    ) -> Draft {
        let (passage, (before, own)) = (&self.reading.passage, statements.split_at(at));
        let mut parts = self.parts(own);
        let Some(&first) = parts.rules.iter().find(|s| !s.foes.is_empty()) else {
            return block.draft;
        };
        let foes: Vec<_> = parts.rules.iter().flat_map(|s| &s.foes).collect();
        let (mut fight, mut rules) = self.foes(&foes, &parts.rows, first);
        let pairs = self.terms(&[before, &parts.rules[..]].concat(), foes.len());
        rules.extend(pairs);
        // What is lost among the foes' lines is lost at once, and what is gained waits for the win.
        for statement in parts
            .rules
            .iter()
            .take_while(|own| {
                !own.throws_dice() && recurrence(passage, own.stretch.clone()).is_none()
            })
            .filter(|own| {
                own.guard == Guard::None
                    && own.terms.is_empty()
                    && !passage.has(Key::RoundTalk, own.stretch.clone())
            })
        {
            for action in self.actions(statement, statement.stretch.clone()) {
                match action {
                    Action::Change { change: Change::Add, .. } => {
                        rules.push(FightRule::On(Trigger::Win, action.into()))
                    }
                    _ => block.happen([action.into()]),
                }
            }
            self.add_asides(&mut block, statement, &[]);
        }
        for (trigger, clause, statements) in &parts.during {
            let way = has_exit(statements).then(|| self.way(statements, None, "then"));
            rules.extend(way.map(|way| FightRule::On(*trigger, jump(clause.as_slice(), way))));
        }
        if parts.won.is_empty()
            && has_exit(&parts.fled)
            && parts.during.iter().all(|(trigger, ..)| *trigger != Trigger::Win)
        {
            std::mem::swap(&mut parts.won, &mut parts.fled);
        }
        // Where every way of winning has a condition, the last needs none.
        let last = rules.iter().rposition(|rule| matches!(rule, FightRule::On(_, event) if event.actions.iter().any(|own| own.target().is_some())));
        let last_win = rules.iter().rposition(|rule| matches!(rule, FightRule::On(Trigger::Win, event) if event.actions.iter().any(|own| own.target().is_some())));
        let target =
            |at: usize| rules[at].event()?.actions.iter().find_map(Action::target).cloned();
        let jump = last_win
            .or(last)
            .and_then(target)
            .filter(|_| parts.won.is_empty())
            .map(|target| Way { target, events: Vec::new() });
        let won = self.way(&parts.won, onward.or(jump.as_ref()), "won");
        fight.win = won.target;
        rules.extend(won.events.into_iter().map(|event| FightRule::On(Trigger::Win, event)));
        if has_exit(&parts.lost) {
            fight.lose = Some(self.way(&parts.lost, None, "lost").target);
        }
        if has_exit(&parts.fled) {
            self.flight(&parts.fled, parts.rules.last().copied(), &mut fight, &mut rules);
        }
        let (choices, asides) = (std::mem::take(&mut block.draft.links), block.asides);
        let leaving = before.iter().rfind(|s| s.has_exit());
        let as_flight = match (&choices[..], leaving) {
            ([link], Some(leaving))
                if link.trial == Trial::None
                    && asides.is_empty()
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
                fight.flight_damage = self.setting.character.flight_damage;
            } else {
                self.doubt(Concern::LeavingAsFlight, leaving);
            }
        }
        fight.rules = rules.into_iter().map(Entry::Good).collect();
        let mut draft = Draft {
            events: std::mem::take(&mut block.passing),
            links: vec![Link::fight()],
            fight: Some(fight),
            ..Draft::default()
        };
        if choices.is_empty() && asides.is_empty() || as_flight.is_some() {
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
            let says = |key| passage.has(key, statement.stretch.clone());
            let escapes = says(Key::Escapes) && !says(Key::NoEscape);
            let is_rolled_again =
                |own: &&Statement| recurrence(passage, own.stretch.clone()).is_some();
            let goes_on = |own: &Statements| {
                !has_exit(own) && matches!(guard, Guard::None | Guard::Wish | Guard::Yes)
            };
            part = match (guard, part) {
                _ if is_sequel => Part::Won,
                _ if !statement.foes.is_empty() => Part::Rules,
                (Guard::Won, _) => Part::Won,
                (Guard::Lost, _) => Part::Lost,
                (Guard::During(trigger, clause), _) => {
                    parts.during.push((*trigger, clause.clone(), Vec::new()));
                    Part::During
                }
                (Guard::WonIf(clause), _) => {
                    parts.during.push((Trigger::Win, Some(clause.clone()), Vec::new()));
                    Part::During
                }
                (Guard::None, Part::During)
                    if parts.during.last().is_some_and(|own| !has_exit(&own.2)) && !escapes =>
                {
                    Part::During
                }
                (Guard::Totals(_), Part::Rules) if parts.rules.iter().any(is_rolled_again) => {
                    Part::Rules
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
                // After "if you win in four rounds", what follows is the other way to win.
                (Part::Won, Guard::Fact | Guard::Wish)
                    if parts.during.iter().any(|own| own.0 == Trigger::Win) => {}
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
                Part::During => parts.during.last_mut().map(|(.., list)| list),
            };
            list.into_iter().for_each(|list| list.push(statement));
        }
        parts
    }

    fn flight(
        &mut self,
        statements: &Statements<'r, 'a>,
        before: Option<&Statement>,
        fight: &mut Fight,
        rules: &mut Vec<FightRule>,
    ) {
        let passage = &self.reading.passage;
        let find = |key| statements.iter().find_map(|s| passage.find(key, s.stretch.clone()));
        let (rounds, first) = (find(Key::Rounds), find(Key::FirstRounds));
        let rounds =
            rounds.or_else(|| passage.at(Key::Rounds, before?.stretch.start, before?.stretch.end));
        rules.extend(rounds.map(|hit| FightRule::FleeAfter(hit.number().unwrap_or(1))));
        let way = self.way(statements, None, "fled");
        if let Some(first) = first.filter(|_| rounds.is_none()) {
            let early = Clause::compare(ROUND, Comparison::AtMost, first.number().unwrap_or(1));
            let label = passage.language.say(Key::SayFlee).into();
            return rules.push(FightRule::Choice { label, event: jump(&[early], way) });
        }
        (fight.flee, fight.flight_damage) =
            (Some(way.target), self.setting.character.flight_damage);
        for event in way.events {
            match self.wound(&event.actions) {
                Some(damage) => fight.flight_damage = damage,
                None => rules.push(FightRule::On(Trigger::Flee, event)),
            }
        }
    }
}
