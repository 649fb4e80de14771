//! Problems of the monsters and their levels.

use super::{Checker, LINE_TOO_LONG, MISSING_BOSS, TOO_MANY, UNKNOWN_EQUIPMENT, UNNAMED_EQUIPMENT};
use crate::games::ladder::edit::dungeon::{place_last, renumbered};
use crate::games::ladder::format::{
    BOSS, Gear, HANDS, MOST_LEVELS, Monster, RecordLines, marker_text, monster_line, row_count,
    splice,
};
use crate::problem::{Problem, SYNTAX};
use crate::text::{Edit, count, fold};

const LONGEST_NAME: usize = 24;
const LONGEST_LINE: usize = 79;

impl Checker<'_> {
    pub(super) fn dungeon(&mut self) {
        let (dungeon, file) = (&self.ladder.dungeon, self.ladder.monster_file);
        // A blank line or a missing list is reported already, and may be the whole cause.
        let lines = Gear::ALL.map(|gear| row_count(self.files.text(gear.list().file)));
        for monster in &dungeon.monsters {
            self.name_length(file, &monster.name, LONGEST_NAME);
            self.line_length(monster);
            for (hand, gear) in HANDS.into_iter().enumerate() {
                if (1..=monster.numbers[hand]).contains(&lines[gear as usize]) {
                    self.unknown_equipment(monster, hand);
                }
            }
        }
        dungeon.strays.iter().for_each(|stray| self.stray(stray));
        self.markers();
        if self.files.get(file).is_some() && dungeon.boss().is_none() {
            self.missing_boss();
        }
    }

    fn line_length(&mut self, monster: &Monster) {
        let file = self.ladder.monster_file;
        let row = self.row(file, monster.span);
        let length = self.files.text(file)[row.range()].chars().count();
        if length > LONGEST_LINE {
            let message = format!("This line has {length} characters");
            let hint = format!("The game reads {LONGEST_LINE} of a monster's line.");
            let mut problem = Problem::new(LINE_TOO_LONG, file, Some(row), message, hint);
            let tight = monster_line(&monster.name.text, monster.numbers);
            if tight.chars().count() <= LONGEST_LINE {
                problem = problem.fix("Remove the spare blanks", vec![splice(file, row, tight)]);
            }
            self.report(problem);
        }
    }

    fn unknown_equipment(&mut self, monster: &Monster, hand: usize) {
        let (file, span, list) =
            (self.ladder.monster_file, monster.spans[hand], HANDS[hand].list());
        let (names, number) = (self.ladder.gear(HANDS[hand]), &self.files.text(file)[span.range()]);
        let (noun, last) = (list.noun, names.len().saturating_sub(1));
        let (code, fault, advice) = match monster.numbers[hand] == names.len() {
            true => (
                UNNAMED_EQUIPMENT,
                "has no line of its own",
                "The manual allows one more, which takes the last name.",
            ),
            false => (UNKNOWN_EQUIPMENT, "does not exist", "The game may crash here."),
        };
        let message = format!("{} carries {noun} {number}, which {fault}", monster.name.text);
        let hint = format!("{} runs from 0 to {last}. {advice}", list.file);
        let mut problem = Problem::new(code, file, Some(span), message, hint);
        if let Some(best) = names.last().filter(|_| last > 0) {
            let edit = splice(file, span, last.to_string());
            problem = problem.fix(format!("Give it {}", best.text), vec![edit]);
        }
        let problem = problem.fix("Give it nothing", vec![splice(file, span, "0")]);
        self.report(problem.about(format!("{noun} {number}")));
    }

    fn stray(&mut self, stray: &RecordLines) {
        let file = self.ladder.monster_file;
        let hint = "Write a name, a semicolon and five numbers, as in “Ghoul;2 0 0 1 1”.";
        let problem = |message: &str| Problem::new(SYNTAX, file, Some(stray.span), message, hint);
        let problem = match stray.text.split_once(';') {
            None => problem("This line is neither a monster nor a level's marker"),
            Some(("", _)) => problem("This monster has no name"),
            Some((name, rest)) => {
                let words: Vec<_> = rest.split_whitespace().collect();
                let odd = words.iter().find(|word| !word.bytes().all(|b| b.is_ascii_digit()));
                let short = format!("{name} has {}, and needs 5", count(words.len(), "number"));
                match (odd, HANDS.len().checked_sub(words.len())) {
                    (Some(odd), _) => problem(&format!("“{odd}” is not the number of an item")),
                    (None, None) => problem(&short),
                    (None, Some(lacking)) => {
                        let filled = stray.text.clone() + &" 0".repeat(lacking);
                        problem(&short)
                            .fix("Fill it up with 0", vec![splice(file, stray.span, filled)])
                    }
                }
            }
        };
        self.report(problem.fix("Delete the line", self.delete_line(file, stray.span)));
    }

    fn markers(&mut self) {
        let (dungeon, file) = (&self.ladder.dungeon, self.ladder.monster_file);
        let renumber = || {
            let wrong = renumbered(dungeon).rev();
            wrong.map(|(span, text)| splice(file, span, text)).collect()
        };
        let mut previous = 0;
        for (level, marker) in dungeon.markers.iter().enumerate().take(MOST_LEVELS) {
            let number = marker.number.unwrap_or(0);
            let is_in_step = number == level + 1 || number == previous + 1;
            previous = number.min(MOST_LEVELS);
            let (code, message) = match number {
                _ if number > MOST_LEVELS => {
                    (TOO_MANY, format!("The levels stop at {MOST_LEVELS}"))
                }
                _ if is_in_step => continue,
                _ => (SYNTAX, format!("This marker should be {}", marker_text(level))),
            };
            let hint = "The markers count up from @LEVEL1, one at a time.";
            let problem = Problem::new(code, file, Some(marker.span), message, hint);
            self.report(problem.fix("Number the levels in order", renumber()));
        }
        if dungeon.levels > MOST_LEVELS {
            let marker = dungeon.markers.get(MOST_LEVELS).map(|marker| marker.span);
            let first = dungeon.monsters.get(dungeon.level(MOST_LEVELS).start);
            let span = marker.or(first.map(|monster| monster.span));
            let message =
                format!("There are {} levels, and the game holds {MOST_LEVELS}", dungeon.levels);
            let hint = "Remove a level. Its monsters join the level before it.";
            self.report(Problem::new(TOO_MANY, file, span, message, hint));
        }
    }

    fn missing_boss(&mut self) {
        let (dungeon, file) = (&self.ladder.dungeon, self.ladder.monster_file);
        let last = dungeon.monsters.last();
        let is_broken_boss = |stray: &RecordLines| {
            fold(&stray.text).starts_with(&*fold(BOSS))
                && last.is_none_or(|last| last.span.line < stray.span.line)
        };
        if dungeon.strays.iter().any(is_broken_boss) {
            return;
        }
        let message = match last {
            Some(last) => format!("The last monster is {}", last.name.text),
            None => "There are no monsters".into(),
        };
        let hint = format!("The game must end with a monster called {BOSS}.");
        let mut problem =
            Problem::new(MISSING_BOSS, file, last.map(|m| m.name.span), message, hint);
        let misplaced = dungeon.monsters.iter().rfind(|own| own.has_boss_name());
        let edit = Edit::write(file, place_last(dungeon, self.files.text(file), misplaced));
        problem = match misplaced {
            Some(_) => problem.fix("Move the Death Master to the end", vec![edit]),
            None => problem.fix("Add the Death Master", vec![edit]),
        };
        if let (Some(last), None) = (last, misplaced) {
            let edit = splice(file, last.name.span, BOSS);
            problem = problem.fix(format!("Make {} the Death Master", last.name.text), vec![edit]);
        }
        self.report(problem);
    }
}
