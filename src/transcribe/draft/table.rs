//! A fight's table of results, from rows such as "2 to 5: you lose 3 VIGOUR".

use super::{Concern, Drafter, Statements};
use crate::gamebook::format::{Action, Blows, Event, Fight, FightRule, Table, Target, Trigger};
use crate::gamebook::wording::{Key, runs};
use crate::transcribe::reading::{Guard, Statement};

const ROLLS: std::ops::RangeInclusive<i32> = 2..=12;

impl Drafter<'_, '_> {
    /// Each row starts with the statement that gives its totals. A row that kills, or names
    /// a section, becomes a rule.
    pub(super) fn table(
        &mut self,
        rows: &[Vec<&Statement>],
        foe: &Statement,
        rules: &mut Vec<FightRule>,
    ) -> Table {
        let mut results: [Option<Blows>; 11] = [None; 11];
        let mut is_sure = true;
        for row in rows {
            let Some(Guard::Totals(totals)) = row.first().map(|first| &first.guard) else {
                continue;
            };
            let (blows, jump) = self.row(row);
            let mut own = Vec::new();
            for (total, result) in
                ROLLS.zip(&mut results).filter(|(total, _)| totals.contains(*total))
            {
                // A second table, such as one for when a foe has fallen, cannot be kept.
                is_sure &= result.is_none();
                own.extend(result.is_none().then_some(total));
                result.get_or_insert(blows);
            }
            let jumps = jump
                .iter()
                .flat_map(|to| runs(own.clone()).into_iter().map(move |run| (run, to.clone())));
            rules.extend(jumps.map(|((low, high), to)| {
                FightRule::On(Trigger::Roll(low, high), Event::from(Action::Goto(to)))
            }));
        }
        let can_win = results.iter().flatten().any(|blows| blows.to_enemy > 0);
        let can_lose = results.iter().flatten().any(|blows| blows.to_player > 0);
        if !is_sure || !can_win || (!can_lose && rules.is_empty()) || results.contains(&None) {
            self.doubt(Concern::FightTable, foe);
        }
        if can_win { results.map(Option::unwrap_or_default) } else { Fight::even_table() }
    }

    fn row(&self, row: &Statements) -> (Blows, Option<Target>) {
        let passage = &self.reading.passage;
        let find = |key| row.iter().find_map(|s| passage.find(key, s.stretch.clone()));
        let to_enemy = find(Key::FoeWounds);
        let is_own = |at| to_enemy.is_none_or(|hit| !hit.stretch().contains(&at));
        let mut to_player =
            row.iter().flat_map(|s| passage.find_all(Key::PlayerWounds, s.stretch.clone()));
        let to_player = to_player.find(|hit| is_own(hit.start));
        let blows = Blows {
            to_player: to_player.and_then(|hit| hit.number()).unwrap_or(0),
            to_enemy: to_enemy.and_then(|hit| hit.number()).unwrap_or(0),
        };
        let link = row.iter().flat_map(|s| &s.exits).find_map(|exit| exit.target.clone());
        (blows, link.or(find(Key::Deaths).map(|_| Target::Die)))
    }
}
