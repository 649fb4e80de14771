//! Shortens links along one axis while keeping things apart. Rows and columns both come from this.
//!
//! Network simplex would find the exact optimum, but in quadratic time on a long book. Here each
//! item moves to where its links are shortest and pushes a bounded group ahead of it, which comes
//! close in linear time.

const MOST_SWEEPS: usize = 16;
/// A group stops growing when its members have this many links and neighbours in all.
const MOST_GROUP_TIES: usize = 120;

/// Another item, with the weight of the link to it or the gap to keep from it.
type Tie = (usize, i64);

#[derive(Clone, Default)]
struct Item {
    links: Vec<Tie>,
    before: Vec<Tie>,
    after: Vec<Tie>,
}

impl Item {
    fn ties(&self) -> usize {
        self.links.len() + self.before.len() + self.after.len()
    }
}

pub(super) struct Springs {
    items: Vec<Item>,
}

/// The items that are moving together, and buffers kept between moves.
#[derive(Default)]
struct Group {
    members: Vec<usize>,
    holds: Vec<bool>,
    pulls: Vec<(i64, i64)>,
}

impl Springs {
    pub(crate) fn new(items: usize) -> Self {
        Self { items: vec![Item::default(); items] }
    }

    /// `second` must lie at least `gap` after `first`.
    pub(crate) fn keep_apart(&mut self, first: usize, second: usize, gap: i64) {
        // Two lanes ask for the same gap in every row that they share.
        if self.items[first].after.last() != Some(&(second, gap)) {
            self.items[first].after.push((second, gap));
            self.items[second].before.push((first, gap));
        }
    }

    /// Each unit of distance between `a` and `b` costs `weight`.
    pub(crate) fn pull_together(&mut self, a: usize, b: usize, weight: i64) {
        self.items[a].links.push((b, weight));
        self.items[b].links.push((a, weight));
    }

    /// Moves items until every gap is kept. In `order`, each item comes before those kept after it.
    pub(crate) fn separate(&self, positions: &mut [i64], order: &[usize]) {
        // Pushing only forwards keeps the gaps, and so does only backwards, and so their mean.
        let mut forwards = positions.to_vec();
        for &item in order {
            for &(other, gap) in &self.items[item].before {
                forwards[item] = forwards[item].max(forwards[other] + gap);
            }
        }
        for &item in order.iter().rev() {
            for &(other, gap) in &self.items[item].after {
                positions[item] = positions[item].min(positions[other] - gap);
            }
        }
        for (backwards, forwards) in positions.iter_mut().zip(forwards) {
            *backwards = (*backwards + forwards).div_euclid(2);
        }
    }

    /// Lowers the cost of `positions`, which must already keep every gap.
    pub(crate) fn settle(&self, positions: &mut [i64], order: &[usize]) {
        let mut group = Group { holds: vec![false; self.items.len()], ..Group::default() };
        let mut restless = vec![true; self.items.len()];
        let mut order = order.to_vec();
        for _ in 0..MOST_SWEEPS {
            order.reverse();
            for &item in &order {
                if std::mem::take(&mut restless[item]) && self.push(item, positions, &mut group) {
                    for &member in &group.members {
                        let Item { links, before, after } = &self.items[member];
                        for &(other, _) in links.iter().chain(before).chain(after) {
                            restless[other] = true;
                        }
                    }
                }
            }
        }
    }

    /// Moves `item`, and whatever it runs into, for as long as that pays. Says whether it moved.
    fn push(&self, item: usize, positions: &mut [i64], group: &mut Group) -> bool {
        for member in group.members.drain(..) {
            group.holds[member] = false;
        }
        let origin = positions[item];
        let (mut joiner, mut ties, mut direction) = (item, self.items[item].ties(), 0);
        loop {
            group.members.push(joiner);
            group.holds[joiner] = true;
            let wish = self.best_shift(positions, group);
            if wish == 0 || wish.signum() == -direction {
                break;
            }
            direction = wish.signum();
            let obstacle = self
                .nearest_obstacle(positions, group, direction)
                .filter(|&(room, _)| room < wish.abs());
            let shift = obstacle.map_or(wish, |(room, _)| room * direction);
            for &member in &group.members {
                positions[member] += shift;
            }
            let Some((_, obstacle)) = obstacle else { break };
            joiner = obstacle;
            ties += self.items[joiner].ties();
            if ties > MOST_GROUP_TIES {
                break;
            }
        }
        positions[item] != origin
    }

    /// The least shift that makes the group's outside links shortest: their weighted median.
    fn best_shift(&self, positions: &[i64], group: &mut Group) -> i64 {
        group.pulls.clear();
        for &member in &group.members {
            let outside = self.items[member].links.iter().filter(|link| !group.holds[link.0]);
            group.pulls.extend(
                outside.map(|&(other, weight)| (positions[other] - positions[member], weight)),
            );
        }
        let total: i64 = group.pulls.iter().map(|pull| pull.1).sum();
        for direction in [1, -1] {
            let ahead = |pull: &(i64, i64)| pull.0 * direction > 0;
            let mut pulling: i64 =
                group.pulls.iter().filter(|pull| ahead(pull)).map(|pull| pull.1).sum();
            if 2 * pulling > total {
                group.pulls.retain(ahead);
                group.pulls.sort_unstable_by_key(|pull| pull.0.abs());
                let median = group.pulls.iter().find(|pull| {
                    pulling -= pull.1;
                    2 * pulling <= total
                });
                return median.map_or(0, |pull| pull.0);
            }
        }
        0
    }

    /// How far the group can go in `direction`, and the item that stops it there.
    fn nearest_obstacle(
        &self,
        positions: &[i64],
        group: &Group,
        direction: i64,
    ) -> Option<(i64, usize)> {
        (group.members.iter())
            .flat_map(|&member| {
                let item = &self.items[member];
                let ahead = if direction > 0 { &item.after } else { &item.before };
                (ahead.iter().filter(|tie| !group.holds[tie.0])).map(move |&(other, gap)| {
                    ((positions[other] - positions[member]) * direction - gap, other)
                })
            })
            .min()
    }
}
