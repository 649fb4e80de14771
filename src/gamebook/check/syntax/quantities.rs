//! Statistics and counters that do not exist, or cannot do what a line asks of them.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use crate::gamebook::check::broken_lines::BrokenLines;
use crate::gamebook::check::{Checker, MOST_SUGGESTIONS, at, listed, respell};
use crate::gamebook::format::{
    FOE, FOES, FightRule, ITEM_COUNT, Mention, PLAYER, Purpose, ROLL, ROUND, RULES, Role, WOUNDS,
};
use crate::gamebook::model::{Origin, Part};
use crate::problem::{Problem, SYNTAX};
use crate::text::{Edit, fold, nearest};

const PURSES: [&str; 2] = ["gold", "score"];

/// The quantities that can be named in some place.
#[derive(Clone, Default)]
struct Allowed<'a> {
    names: Vec<&'a str>,
    folded: FxHashSet<Cow<'a, str>>,
}

impl<'a> Allowed<'a> {
    fn and(&self, more: impl IntoIterator<Item = &'a str>) -> Self {
        let mut all = self.clone();
        all.names.extend(more.into_iter().filter(|name| all.folded.insert(fold(name))));
        all
    }

    fn has(&self, name: &str) -> bool {
        self.folded.contains(&*fold(name))
    }

    fn hint(&self) -> String {
        format!("Here you can name {}.", listed(self.names.iter().copied()))
    }
}

impl Checker<'_> {
    pub(super) fn quantities(&mut self) {
        let (book, player) = (self.book, &self.book.common.player);
        // With no readable character, it is not known what the statistics are.
        if self.files.get(PLAYER).is_none() || (player.damaged && player.value.named) {
            return;
        }
        let statistics = Allowed::default().and(player.value.statistics.iter().map(|s| &*s.name));
        let counters = Allowed::default().and(book.counters());
        let rollable = statistics.and(book.counters());
        let sorts = || book.sorts().map(|(name, ..)| name);
        let limited =
            statistics.and(book.sorts().filter_map(|(name, most, _)| most.and(Some(name))));
        let changeable = rollable.and(PURSES).and(sorts()).and([ITEM_COUNT, ROLL, FOE]);
        let readable = changeable.and([ROUND, WOUNDS, FOES]);

        let classic = statistics.names.iter().filter(|_| !player.value.named);
        let built_in = classic.chain(&PURSES).chain([&ITEM_COUNT]);
        let mut taken: FxHashSet<_> = built_in.map(|name| fold(name)).collect();
        let broken_rules = BrokenLines::new(&book.common.rules.mentions);
        let mut unknown = Vec::new();
        for (source, mention) in self.mentions() {
            let name = &mention.name;
            let (allowed, inability) = match mention.role {
                Role::QuantityCompared => (&readable, ""),
                Role::QuantityChanged => (&changeable, "is counted for you, and cannot be changed"),
                Role::QuantityRolledAgainst => (&rollable, "cannot be tested with dice"),
                Role::QuantityWithBase => (&limited, "has no base to change or restore"),
                Role::QuantityFollowed => {
                    (&counters, "is no counter, so it cannot stand for a scene")
                }
                Role::QuantityDeclared
                    if !taken.insert(fold(name)) || book.common.vocabulary.counts(name) =>
                {
                    let message = format!("The name {name} is already taken");
                    let hint = "Give each statistic and counter its own name.";
                    self.report(at(SYNTAX, source, mention, message, hint));
                    continue;
                }
                _ => continue,
            };
            if allowed.has(name) {
                continue;
            }
            if readable.has(name) {
                let message = format!("“{name}” {inability}");
                self.report(at(SYNTAX, source, mention, message, allowed.hint()));
            } else if !broken_rules.covers(name) {
                unknown.push((source, mention, allowed));
            }
        }
        for (index, (source, mention, allowed)) in unknown.into_iter().enumerate() {
            self.unknown_quantity(source, mention, allowed, index < MOST_SUGGESTIONS);
        }
        self.opposed_fights();
    }

    fn unknown_quantity(
        &mut self,
        source: Origin,
        mention: &Mention,
        allowed: &Allowed,
        suggest: bool,
    ) {
        let name = &mention.name;
        let message = format!("There is no statistic or counter “{name}”");
        let mut problem = at(SYNTAX, source, mention, message, allowed.hint());
        if suggest && let Some((near, _)) = nearest(name, allowed.names.iter().copied()) {
            problem = problem.fix(format!("Use {near}"), respell(source, mention, near));
        }
        if mention.role != Role::QuantityWithBase && !self.book.settings().classic {
            let declare = Edit::Append { file: RULES.into(), line: format!("counter {name} 0") };
            problem = problem.fix(format!("Make {name} a counter"), vec![declare]);
        }
        self.report(problem);
    }

    fn opposed_fights(&mut self) {
        if self.book.player().serving(Purpose::Attack).is_some() {
            return;
        }
        for scene in self.book.scenes() {
            let skill = scene.fight_rules().find(|(rule, _)| matches!(rule, FightRule::Skill(_)));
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
