//! Which scenes a player could come to if nothing were ever lost. What lies beyond that is out of
//! reach in every game.

use rustc_hash::{FxHashMap, FxHashSet};

use super::format::{Action, Clause, Condition, Event, Fight, FightRule, Link, Mention, Role};
use crate::graph::Digraph;
use crate::text::fold;

/// An item or a codeword, by its folded name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Possession {
    Item(String),
    Codeword(String),
}

impl Possession {
    pub(crate) fn item(name: &str) -> Self {
        Self::Item(fold(name).into())
    }

    pub(crate) fn codeword(word: &str) -> Self {
        Self::Codeword(fold(word).into())
    }

    pub(crate) fn name(&self) -> &str {
        let (Self::Item(name) | Self::Codeword(name)) = self;
        name
    }

    /// What a name in some rule gives.
    pub(crate) fn given_by(mention: &Mention) -> Option<Self> {
        match mention.role {
            Role::ItemGained | Role::QuantityChanged => Some(Self::item(&mention.name)),
            Role::MarkSet => Some(Self::codeword(&mention.name)),
            _ => None,
        }
    }

    fn asked_by(clause: &Clause) -> Option<Self> {
        match clause {
            Clause::Item { name, carried: true } => Some(Self::item(name)),
            Clause::Mark { word, set: true } => Some(Self::codeword(word)),
            _ => None,
        }
    }
}

/// What a way needs: one of each group.
pub(crate) type Lock = Vec<Vec<Possession>>;

/// Each way from a scene with these rules to another, with its lock.
pub(crate) fn ways<'a>(
    events: impl Iterator<Item = &'a Event>,
    links: impl Iterator<Item = &'a Link>,
    fight: Option<&'a Fight>,
) -> Vec<(&'a str, Lock)> {
    let lock = |condition: &Condition| -> Lock {
        let group =
            |clause: &Clause| clause.alternatives().iter().map(Possession::asked_by).collect();
        condition.clauses.iter().filter_map(group).collect()
    };
    let jumps = |event: &'a Event| {
        event.actions.iter().filter_map(Action::target).map(move |to| (to, lock(&event.condition)))
    };
    let mut all: Vec<_> = events.flat_map(jumps).collect();
    for link in links {
        let later = link.effects.iter().flat_map(|own| jumps(&own.event)).map(|(to, _)| to);
        all.extend(link.targets.iter().chain(later).map(|to| (to, lock(&link.condition))));
    }
    if let Some(fight) = fight {
        let ends = [Some(&fight.win), fight.flee.as_ref(), fight.lose.as_ref()];
        all.extend(ends.into_iter().flatten().map(|to| (to, Lock::new())));
        all.extend(fight.good_rules().filter_map(FightRule::event).flat_map(jumps));
    }
    all.into_iter().filter_map(|(to, lock)| Some((to.scene()?, lock))).collect()
}

pub(crate) struct Routes<'a> {
    pub graph: &'a Digraph,
    pub start: usize,
    /// For an edge that has any, a lock for each of the ways along it. One must open.
    pub locks: FxHashMap<(usize, usize), Vec<Lock>>,
    pub gifts: FxHashMap<usize, Vec<Possession>>,
    /// What can be had from the start.
    pub kit: FxHashSet<Possession>,
}

#[derive(Clone)]
pub(crate) struct Reached {
    pub scenes: Vec<bool>,
    pub had: FxHashSet<Possession>,
    /// The edges that stayed locked.
    barred: Vec<(usize, usize)>,
}

/// Something that no player has, and that a way to new scenes needs.
pub(crate) struct Want {
    pub possession: Possession,
    /// The first scene that asks for it.
    pub asked_in: usize,
    /// What could be reached with it.
    pub opened: Reached,
}

impl Reached {
    pub(crate) fn count(&self) -> usize {
        self.scenes.iter().filter(|reached| **reached).count()
    }
}

impl Routes<'_> {
    pub(crate) fn reached(&self) -> Reached {
        let scenes = vec![false; self.graph.len()];
        self.spread(Reached { scenes, had: self.kit.clone(), barred: Vec::new() }, vec![self.start])
    }

    /// What is wanted at the edge of what was reached, for at most `most` possessions.
    pub(crate) fn wants(&self, reached: &Reached, most: usize) -> Vec<Want> {
        let mut wants: Vec<Want> = Vec::new();
        for edge in reached.barred.iter().filter(|(_, to)| !reached.scenes[*to]) {
            let groups = self.locks[edge].iter().flatten();
            let unmet = groups.filter(|group| group.iter().all(|own| !reached.had.contains(own)));
            for possession in unmet.filter_map(|group| group.first()) {
                if wants.len() < most && wants.iter().all(|own| own.possession != *possession) {
                    let mut with = reached.clone();
                    // Whatever else the same way lacks is wanted too, and hides nothing.
                    with.had.extend(self.locks[edge][0].iter().flatten().cloned());
                    with.had.insert(possession.clone());
                    let opened = self.spread(with, Vec::new());
                    wants.push(Want { possession: possession.clone(), asked_in: edge.0, opened });
                }
            }
        }
        wants
    }

    fn spread(&self, mut reached: Reached, mut waiting: Vec<usize>) -> Reached {
        loop {
            while let Some(scene) = waiting.pop() {
                if std::mem::replace(&mut reached.scenes[scene], true) {
                    continue;
                }
                reached.had.extend(self.gifts.get(&scene).into_iter().flatten().cloned());
                for &to in self.graph.successors(scene) {
                    if self.locks.contains_key(&(scene, to)) {
                        reached.barred.push((scene, to));
                    } else {
                        waiting.push(to);
                    }
                }
            }
            let opens = |lock: &Lock| {
                lock.iter().all(|any| any.iter().any(|own| reached.had.contains(own)))
            };
            let opened = reached.barred.extract_if(.., |edge| self.locks[edge].iter().any(opens));
            waiting.extend(opened.map(|(_, to)| to));
            if waiting.is_empty() {
                reached.barred.sort_unstable();
                return reached;
            }
        }
    }

    /// Notes the locks on the ways from one scene.
    pub(crate) fn lock(&mut self, from: usize, ways: impl Iterator<Item = (usize, Lock)>) {
        let mut own = FxHashMap::<_, Vec<Lock>>::default();
        ways.for_each(|(to, lock)| own.entry((from, to)).or_default().push(lock));
        self.locks.extend(own.into_iter().filter(|(_, locks)| !locks.contains(&Lock::new())));
    }
}
