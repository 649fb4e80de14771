//! A fight as tables and sentences.

use super::Teller;
use super::deeds::{Deed, Step};
use super::said::Said;
use super::sentences::say;
use crate::gamebook::format::{
    self, Adjustment, Amount, Change, Clause, Event, Fight, FightRule, Purpose, Target, Trigger,
};
use crate::gamebook::wording::Key;
use crate::publish::document::{Block, Table, Text, Voice};

const LOWEST_ROLL: i32 = 2;
/// What a foe's Skill is called when the player has no such statistic.
const SKILL: &str = "Skill";

/// Each foe's name, Skill and life.
fn foes(fight: &Fight) -> Vec<(&str, Option<i32>, i32)> {
    let further = fight.good_rules().filter_map(|rule| match rule {
        FightRule::Foe { name, skill, life } => {
            Some((&**name, fight.skill().map(|own| skill.unwrap_or(own)), *life))
        }
        _ => None,
    });
    let first = (&*fight.enemy, fight.skill(), fight.life);
    [first].into_iter().chain(further).collect()
}

fn events_on(fight: &Fight, wanted: Trigger) -> impl Iterator<Item = &Event> {
    fight.good_rules().filter_map(move |rule| match rule {
        FightRule::On(trigger, event) if *trigger == wanted => Some(event),
        _ => None,
    })
}

/// Whether prose that sets out the fight itself gives this rule too.
fn is_said(rule: &FightRule, said: &Said) -> bool {
    match rule {
        FightRule::Foe { .. } | FightRule::Together => true,
        FightRule::Adjust { what: Adjustment::Modifier, .. } => {
            said.has(Key::Bonuses) || said.has(Key::Penalties)
        }
        FightRule::On(_, event) => said.event(event),
        _ => false,
    }
}

impl Teller<'_> {
    pub(super) fn skill(&self) -> &str {
        self.book.player().name_of(Purpose::Attack).unwrap_or(SKILL)
    }

    /// The foes with the rules for fighting them, and the ways out.
    pub(super) fn fight(&self, fight: &Fight, said: &Said) -> [Vec<Block>; 2] {
        let (foes, mut blocks) = (foes(fight), Vec::new());
        let is_set_out = foes.iter().all(|(name, _, life)| said.foe(name, *life));
        if !is_set_out {
            blocks.push(Block::Table(self.foe_table(&foes)));
        }
        let results = fight.table.filter(|_| fight.skill().is_none());
        let results = results.filter(|_| !(is_set_out && said.has(Key::Rows)));
        if let Some(mut table) = results.map(|results| self.results(&results)) {
            // Among the prose's own ways out, sentences about rolls would read as more of them.
            if said.sends_away() {
                table.sentences.clear();
            }
            blocks.push(Block::Table(table));
        }
        let mut rules = self.manner(fight, foes.len(), is_set_out, said);
        let unsaid = (fight.good_rules()).filter(|rule| !(is_set_out && is_said(rule, said)));
        // These are told with the ways out.
        let unsaid =
            unsaid.filter(|rule| !matches!(rule, FightRule::On(Trigger::Win | Trigger::Flee, _)));
        rules.extend(unsaid.filter_map(|rule| self.fight_rule(rule)));
        if !rules.is_empty() {
            let rules = Text::joined(&rules, " ");
            blocks.push(Block::Paragraph(Voice::Instruction, rules));
        }
        [blocks, self.ways_out(fight, is_set_out, said)]
    }

    fn foe_table(&self, foes: &[(&str, Option<i32>, i32)]) -> Table {
        let figure = |name: &str, n: i32| say!(self, "foe_figure", name = name, n = n).plain();
        let row = |(name, skill, life): &(&str, Option<i32>, i32)| {
            let skill = skill.map(|skill| figure(self.skill(), skill));
            let cells = [Some((*name).into()), skill, Some(figure(self.life(), *life))];
            cells.into_iter().flatten().collect()
        };
        Table { rows: foes.iter().map(row).collect(), ..Table::default() }
    }

    fn results(&self, results: &format::Table) -> Table {
        let damage = |n: i32| if n == 0 { "–".into() } else { n.to_string() };
        let (mut rows, mut sentences, mut low) = (Vec::new(), Vec::new(), LOWEST_ROLL);
        for run in results.chunk_by(|a, b| a == b) {
            let high = low + run.len() as i32 - 1;
            let totals = self.totals(low, high).plain();
            let losses = [("player_loses", run[0].to_player), ("foe_loses", run[0].to_enemy)];
            let losses = losses.into_iter().filter(|(_, n)| *n != 0);
            let losses =
                losses.map(|(key, n)| say!(self, key, amount = self.points(self.life(), n)));
            let result = match &losses.collect::<Vec<_>>()[..] {
                [] => say!(self, "nobody_loses"),
                losses => self.list("and", losses),
            };
            sentences.push(say!(self, "result", totals = &totals, result = result).plain());
            rows.push(vec![totals, damage(run[0].to_player), damage(run[0].to_enemy)]);
            low = high + 1;
        }
        let head = ["column_roll", "column_player", "column_foe"];
        let head = head.map(|key| say!(self, key).plain()).into();
        Table { head, rows, sentences }
    }

    /// In what order the foes are fought, and with what.
    fn manner(&self, fight: &Fight, foes: usize, is_set_out: bool, said: &Said) -> Vec<Text> {
        let is_together = fight.good_rules().any(|rule| *rule == FightRule::Together);
        let order = match is_together {
            _ if foes == 1 => None,
            true => (!said.has(Key::Together)).then_some("together"),
            false => (!is_set_out).then_some("in_turn"),
        };
        let weapons = fight.good_rules().filter_map(|rule| match rule {
            FightRule::Needs(weapon) => Some(self.item(weapon)),
            _ => None,
        });
        let weapons = self.list("or", &weapons.collect::<Vec<_>>());
        let needs = (!weapons.is_empty()).then(|| say!(self, "needs", weapons = weapons));
        (order.map(|key| say!(self, key)).into_iter().chain(needs)).collect()
    }

    pub(super) fn fight_rule(&self, rule: &FightRule) -> Option<Text> {
        match rule {
            FightRule::NoLuck => {
                let luck = self.book.player().name_of(Purpose::Luck)?;
                Some(say!(self, "no_luck", name = luck))
            }
            FightRule::With(name) => Some(say!(
                self,
                "fight_with",
                yours = self.yours(name),
                usual = self.yours(self.skill())
            )),
            FightRule::KeepsWounds => Some(say!(self, "keeps_wounds")),
            FightRule::Adjust { what, by, when } => self.adjustment(*what, *by, when),
            FightRule::On(trigger, event) => self.trigger(*trigger, event),
            FightRule::Immune(clause) => {
                Some(say!(self, "immune", condition = self.clause(clause, true)))
            }
            FightRule::FleeTakesRound => Some(say!(self, "flight_round")),
            FightRule::Choice { label, event } => {
                Some(say!(self, "between_rounds", words = self.at_will(label, event)))
            }
            // These are told with the foes, or with the ways out.
            FightRule::Skill(_)
            | FightRule::Foe { .. }
            | FightRule::Together
            | FightRule::Needs(_)
            | FightRule::FleeAfter(_)
            | FightRule::FleeWithoutRoll => None,
        }
    }

    fn adjustment(&self, what: Adjustment, by: i32, when: &[Clause]) -> Option<Text> {
        let key = match what {
            Adjustment::Modifier if by == 0 => return None,
            Adjustment::Modifier if self.book.results().is_some() => {
                if by > 0 {
                    "skill_bonus"
                } else {
                    "skill_penalty"
                }
            }
            Adjustment::Modifier if by > 0 => "bonus",
            Adjustment::Modifier => "penalty",
            Adjustment::Deal => "deal",
            Adjustment::Take => "take",
            Adjustment::DealExtra => {
                if by < 0 {
                    "deal_less"
                } else {
                    "deal_more"
                }
            }
            Adjustment::TakeExtra => {
                if by < 0 {
                    "take_less"
                } else {
                    "take_more"
                }
            }
            Adjustment::DealTimes => "deal_times",
            Adjustment::TakeTimes => "take_times",
        };
        let (amount, yours) = (self.points(self.life(), by.abs()), self.yours(self.skill()));
        Some(self.provided(when, say!(self, key, n = by.abs(), amount = amount, yours = yours)))
    }

    fn trigger(&self, trigger: Trigger, event: &Event) -> Option<Text> {
        let (key, n, totals) = match trigger {
            Trigger::Wound => ("on_wound", 0, None),
            Trigger::Hit => ("on_hit", 0, None),
            Trigger::Roll(low, high) if self.book.results().is_some() => {
                ("on_total", 0, Some(self.totals(low, high)))
            }
            Trigger::Roll(low, high) => ("on_roll", 0, Some(self.totals(low, high))),
            Trigger::EnemyLife(life) => ("on_weakened", life, None),
            Trigger::Round(round) => ("on_round", round, None),
            Trigger::EveryRound => ("on_every_round", 0, None),
            Trigger::Win => ("fight_won", 0, None),
            Trigger::Flee => ("flee", 0, None),
        };
        let deed = Some(self.deed([self.step(event)])).filter(|deed| *deed != Deed::default())?;
        let (name, totals) = (self.life(), totals.unwrap_or_default());
        Some(
            self.tell(deed, |deed| {
                say!(self, key, n = n, name = name, totals = totals, deed = deed)
            }),
        )
    }

    fn ways_out(&self, fight: &Fight, is_set_out: bool, said: &Said) -> Vec<Block> {
        let rounds = fight.good_rules().filter_map(|rule| match rule {
            FightRule::FleeAfter(rounds) => Some(*rounds),
            _ => None,
        });
        let (rounds, cost) = (rounds.last().unwrap_or(0), Vec::from_iter(self.flight_cost(fight)));
        let revival = self.change(self.life(), false, Change::Set, Amount::fixed(1));
        let flee = if rounds > 0 { "flee_after" } else { "flee" };
        let lose = fight.lose.as_ref().filter(|to| **to != Target::Die);
        let ways = [
            ("fight_won", Some(&fight.win), Vec::new(), Some(Trigger::Win)),
            (flee, fight.flee.as_ref(), cost, Some(Trigger::Flee)),
            ("fight_lost", lose, revival, None),
        ];
        let way = |(key, target, first, trigger): (&str, Option<&Target>, Vec<Text>, _)| {
            let events = Option::into_iter(trigger).flat_map(|on| events_on(fight, on));
            let (target, events): (_, Vec<_>) = (target?, events.collect());
            if !said.target(target) {
                let deed = self.journey(first, events, target);
                let text = self.tell(deed, |deed| say!(self, key, n = rounds, deed = deed));
                return Some(Block::Paragraph(Voice::Choice, text));
            }
            // A book that sets out its own fights has its own words for what fleeing costs.
            let first = (!is_set_out).then(|| Step::acts(first));
            let unsaid = events.iter().map(|event| self.step(&said.without(event)));
            let deed = self.deed(first.into_iter().chain(unsaid));
            let deed = Some(deed).filter(|deed| *deed != Deed::default())?;
            let text = self.tell(deed, |deed| say!(self, key, n = rounds, deed = deed));
            Some(Block::Paragraph(Voice::Instruction, text))
        };
        ways.into_iter().filter_map(way).collect()
    }

    fn flight_cost(&self, fight: &Fight) -> Option<Text> {
        let is_certain = (fight.good_rules()).any(|rule| *rule == FightRule::FleeWithoutRoll);
        let amount = self.points(self.life(), fight.flight_damage);
        match self.book.player().name_of(Purpose::Flight) {
            _ if fight.flight_damage == 0 => None,
            Some(name) if !is_certain => {
                let yours = self.yours(name);
                Some(say!(self, "flight_roll", amount = amount, yours = yours))
            }
            _ => Some(say!(self, "lose", amount = amount)),
        }
    }
}
