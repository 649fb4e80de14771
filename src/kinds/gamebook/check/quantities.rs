//! Statistics and counters that do not exist, or cannot do what a line asks of them.

use rustc_hash::FxHashSet;

use super::super::format::{FightRule, Mention, PLAYER, Purpose, RULES, Role};
use super::super::{Part, Source};
use super::codes::SYNTAX;
use super::{Checker, at, respell};
use crate::problem::Problem;
use crate::text::{Edit, fold, nearest};

const PURSES: [&str; 2] = ["gold", "score"];
const ITEM_COUNT: &str = "items";

impl Checker<'_> {
    pub(super) fn quantities(&mut self) {
        let (book, player) = (self.book, &self.book.common.player);
        // With no readable character, it is not known what the statistics are.
        if self.files.get(PLAYER).is_none() || (player.damaged && player.value.named) {
            return;
        }
        let statistics: Vec<&str> = player
            .value
            .statistics
            .iter()
            .map(|s| s.name.as_str())
            .collect();
        let rollable = [statistics.clone(), book.counters().collect()].concat();
        let changeable = [&rollable[..], &PURSES].concat();
        let readable = [&changeable[..], &[ITEM_COUNT]].concat();
        let classic = statistics.iter().filter(|_| !player.value.named);
        let mut taken: FxHashSet<_> = classic
            .chain(&PURSES)
            .chain([&ITEM_COUNT])
            .map(|name| fold(name))
            .collect();
        let among = |names: &[&str], name: &str| {
            names
                .iter()
                .any(|known| known.eq_ignore_ascii_case(name) || fold(known) == fold(name))
        };
        for (source, mention) in book.mentions() {
            let name = &mention.name;
            let (allowed, inability) = match mention.role {
                Role::QuantityCompared => (&readable, ""),
                Role::QuantityChanged => (&changeable, "is counted for you, and cannot be changed"),
                Role::QuantityRolledAgainst => (&rollable, "cannot be tested with dice"),
                Role::QuantityWithBase => (&statistics, "has no base to change or restore"),
                Role::QuantityDeclared if !taken.insert(fold(name)) => {
                    let message = format!("The name {name} is already taken");
                    self.report(at(
                        SYNTAX,
                        source,
                        mention,
                        message,
                        "Give each statistic and counter its own name.",
                    ));
                    continue;
                }
                _ => continue,
            };
            if among(allowed, name) {
                continue;
            }
            let hint = format!("Here you can name {}.", allowed.join(", "));
            if among(&readable, name) {
                self.report(at(
                    SYNTAX,
                    source,
                    mention,
                    format!("“{name}” {inability}"),
                    hint,
                ));
            } else if !book
                .common
                .rules
                .mentions
                .iter()
                .any(|m| m.role == Role::Unparsed && fold(&m.name).contains(&*fold(name)))
            {
                self.unknown_quantity(source, mention, allowed, hint);
            }
        }
        self.opposed_fights();
    }

    fn unknown_quantity(
        &mut self,
        source: Source,
        mention: &Mention,
        allowed: &[&str],
        hint: String,
    ) {
        let name = &mention.name;
        let mut problem = at(
            SYNTAX,
            source,
            mention,
            format!("There is no statistic or counter “{name}”"),
            hint,
        );
        if let Some((near, _)) = nearest(name, allowed.iter().copied()) {
            problem = problem.fix(format!("Use {near}"), respell(source, mention, near));
        }
        if mention.role != Role::QuantityWithBase && !self.book.settings().classic {
            let declare = Edit::Append {
                file: RULES.into(),
                line: format!("counter {name} 0"),
            };
            problem = problem.fix(format!("Make {name} a counter"), vec![declare]);
        }
        self.report(problem);
    }

    fn opposed_fights(&mut self) {
        if self.book.player().serving(Purpose::Attack).is_some() {
            return;
        }
        for scene in self.book.scenes() {
            let skill = scene
                .fight_rules()
                .find(|(rule, _)| matches!(rule, FightRule::Skill(_)));
            if let Some((_, span)) = skill {
                let message = "Opposed rolls need a statistic for the player to attack with";
                let hint = "Give the character their own statistics, and mark one as the attack.";
                self.report(Problem::new(
                    SYNTAX,
                    scene.file(Part::Fight),
                    Some(span),
                    message,
                    hint,
                ));
            }
        }
    }
}
