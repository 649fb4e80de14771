//! Where references lead that are worked out from numbers: a learned offset, or a counter.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::Scene;
use crate::gamebook::format::{Action, Change, Mention, Role};
use crate::text::{fold, same_name};

/// No more of a counter's possible values than this are drawn as links.
const MOST_VALUES: usize = 64;

/// By folded name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Sums {
    offsets: FxHashMap<String, BTreeSet<i32>>,
    counters: FxHashMap<String, BTreeSet<i32>>,
}

impl Sums {
    pub(super) fn of<'a>(
        actions: impl Iterator<Item = &'a Action> + Clone,
        followed: impl Iterator<Item = (&'a str, i32)>,
    ) -> Self {
        let mut sums = Self::default();
        for action in actions.clone() {
            if let Action::LearnOffset { reference, by, .. } = action {
                sums.offsets.entry(fold(reference).into_owned()).or_default().insert(*by);
            }
        }
        sums.counters.extend(
            followed.map(|(name, start)| {
                (fold(name).into_owned(), values(name, start, actions.clone()))
            }),
        );
        sums
    }

    pub(super) fn follows_counters(&self) -> bool {
        !self.counters.is_empty()
    }

    /// The numbers of the scenes to which this mention in a scene may lead.
    pub(super) fn numbers(
        &self,
        scene: &Scene,
        mention: &Mention,
    ) -> impl Iterator<Item = i32> + use<'_> {
        let (all, from) = match mention.role {
            Role::ReferenceFollowed => (Some(&self.offsets), scene.name.parse().ok()),
            Role::QuantityFollowed => (Some(&self.counters), Some(0_i32)),
            _ => (None, None),
        };
        let own = all.and_then(|all| all.get(&*fold(&mention.name)));
        own.into_iter().flatten().filter_map(move |by| from?.checked_add(*by))
    }
}

/// What a counter can hold if each change to it is made at most once.
fn values<'a>(
    counter: &str,
    start: i32,
    actions: impl Iterator<Item = &'a Action>,
) -> BTreeSet<i32> {
    let own = actions.filter_map(|action| match action {
        Action::Change { quantity, change, amount, .. } if same_name(quantity, counter) => {
            Some((*change, *amount))
        }
        _ => None,
    });
    let (mut changes, mut values): (Vec<_>, _) = (own.collect(), BTreeSet::from([start]));
    changes.sort_by_key(|(change, _)| *change != Change::Set);
    for (change, amount) in changes {
        let amounts = (amount.throw().least()..=amount.throw().most())
            .map(|rolled| rolled.saturating_add(amount.plus));
        let after = |value: i32| amounts.clone().map(move |amount| change.apply(value, amount));
        let more: Vec<_> = values.iter().copied().flat_map(after).collect();
        for value in more {
            if values.len() < MOST_VALUES {
                values.insert(value.max(0));
            }
        }
    }
    values
}
