//! What one step does, asked of the engine once for each mixture of the values that it touches.

use std::ops::ControlFlow;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::statistics::{Axes, Mask, Pair, Sheet, Span, Splitter, mix};
use crate::gamebook::engine::program::{Flag, SceneId};
use crate::gamebook::engine::{Fall, Offer, State, each_outcome};
use crate::gamebook::solve::budget::{Budget, Spent};
use crate::gamebook::solve::liveness::Stage;
use crate::gamebook::solve::tools::each_mixture;
use crate::gamebook::solve::variables::Variables;
use crate::play::Outcome;

/// A step whose dice can fall in more ways than this is left unknown.
const MOST_FALLS: usize = 1 << 20;

/// How a step ends.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum End<P> {
    Place(P),
    /// The game ended in this scene.
    Over(Outcome, SceneId),
    /// The step is not on offer.
    Withheld,
    /// Past the limits of the search.
    Unknown,
}

impl End<usize> {
    pub(crate) fn place(&self) -> Option<usize> {
        if let Self::Place(place) = self { Some(*place) } else { None }
    }
}

/// All that a step can bring about, apart from the statistics.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Exit {
    pub end: End<State>,
    pub entered: SmallVec<[SceneId; 2]>,
    pub gained: SmallVec<[Flag; 2]>,
}

impl Exit {
    pub(crate) fn new(splitter: &Splitter, mut state: State, fall: &Fall) -> (Self, Sheet) {
        let (sheet, end) = match state.outcome {
            Outcome::Playing => (splitter.split(&mut state), End::Place(state)),
            outcome => (Sheet::new(), End::Over(outcome, state.scene)),
        };
        let (entered, gained) = (fall.entered.clone(), fall.gained.clone());
        (Self { end, entered, gained }, sheet)
    }

    fn bare(end: End<State>) -> Self {
        Self { end, entered: SmallVec::new(), gained: SmallVec::new() }
    }
}

pub(crate) struct Effect {
    pub exit: usize,
    /// Only what the step touches is meant. It is empty unless the exit is to a place.
    pub sheet: Sheet,
    pub chance: f64,
}

pub(crate) struct Table {
    pub offer: Offer,
    /// A place, cut down to what the step touches.
    from: State,
    pub facts: Variables,
    pub touched: Mask,
    /// Each with what still matters of the statistics afterwards.
    pub exits: Vec<(Exit, Mask)>,
    exit_ids: FxHashMap<Exit, usize>,
    rows: FxHashMap<Sheet, Vec<Effect>>,
    /// How many more rows may raise a base, which a loop could do for ever.
    raises_left: usize,
}

/// For each exit that some sheet of a span takes, an axis for each statistic that is touched.
pub(crate) type Image = Rc<[(usize, Span)]>;

impl Table {
    pub(crate) fn new(
        splitter: &Splitter,
        from: State,
        offer: Offer,
        facts: Variables,
        raises: usize,
    ) -> Self {
        let (exits, exit_ids, rows) = Default::default();
        Self {
            offer,
            from,
            touched: splitter.mask(&facts),
            facts,
            exits,
            exit_ids,
            rows,
            raises_left: raises,
        }
    }

    pub(crate) fn touches(&self, axis: usize) -> bool {
        self.touched[axis] != [false; 2]
    }

    fn key(&self, sheet: &Sheet) -> Sheet {
        sheet.iter().zip(&self.touched).map(|(&pair, &mask)| mix(mask, pair, [0; 2])).collect()
    }

    /// It is empty for a sheet that no search has brought here.
    pub(crate) fn row(&self, sheet: &Sheet) -> &[Effect] {
        self.rows.get(&self.key(sheet)).map_or(&[], |row| row)
    }

    /// What a statistic's pair becomes.
    pub(crate) fn after(&self, effect: &Effect, axis: usize, before: Pair) -> Pair {
        let pair = mix(self.touched[axis], effect.sheet[axis], before);
        mix(self.exits[effect.exit].1[axis], pair, [0; 2])
    }

    /// Fills in the rows for a span, and tells where they lead.
    pub(crate) fn image(
        &mut self,
        span: &Span,
        axes: &mut Axes,
        splitter: &Splitter,
        budget: &Budget,
    ) -> Result<Image, Spent> {
        let lengths: Vec<_> = span.iter().map(|&id| axes.get(id).len()).collect();
        let touched: Vec<_> = (0..span.len()).filter(|&axis| self.touches(axis)).collect();
        let mut found: Vec<Option<Vec<FxHashSet<Pair>>>> = Vec::new();
        let mut count = 0_usize;
        each_mixture(&lengths, |at| {
            count += 1;
            if count.is_multiple_of(256) {
                budget.check()?;
            }
            let sheet: Sheet = span.iter().zip(at).map(|(&id, &at)| axes.get(id)[at]).collect();
            let mut row = self.row(&sheet);
            if row.is_empty() {
                self.tabulate(self.key(&sheet), splitter, budget)?;
                row = self.row(&sheet);
            }
            found.resize(self.exits.len(), None);
            for effect in row {
                let sets = found[effect.exit]
                    .get_or_insert_with(|| vec![FxHashSet::default(); span.len()]);
                for &axis in touched.iter().filter(|_| !effect.sheet.is_empty()) {
                    sets[axis].insert(self.after(effect, axis, sheet[axis]));
                }
            }
            Ok(())
        })?;
        let spans = found.into_iter().enumerate().filter_map(|(exit, sets)| {
            Some((exit, sets?.into_iter().map(|set| axes.add(set)).collect()))
        });
        Ok(spans.collect())
    }

    fn tabulate(&mut self, key: Sheet, splitter: &Splitter, budget: &Budget) -> Result<(), Spent> {
        let (program, state) = (splitter.program, splitter.join(&self.from, &key));
        let mut row = Vec::new();
        let mut instead = Some(End::Withheld);
        if program.offers(&state).contains(&self.offer) {
            let (offer, mut falls) = (self.offer, 0);
            let step = |fall: &mut Fall| {
                let mut next = state.clone();
                program.take(&mut next, offer, fall);
                next
            };
            let flow = each_outcome(step, |next, fall| {
                let (exit, sheet) = Exit::new(splitter, next, fall);
                falls += 1;
                match self.add(&mut row, exit, sheet, fall.chance(), splitter, budget) {
                    Ok(()) if falls < MOST_FALLS && (falls % 64 != 0 || budget.check().is_ok()) => {
                        ControlFlow::Continue(())
                    }
                    result => ControlFlow::Break(result.and(budget.check())),
                }
            });
            let is_cut = flow.break_value().transpose()?.is_some();
            let raises = row
                .iter()
                .any(|effect| effect.sheet.iter().zip(&key).any(|(to, from)| to[1] > from[1]));
            instead = (is_cut || (raises && self.raises_left == 0)).then_some(End::Unknown);
            self.raises_left = self.raises_left.saturating_sub(raises.into());
        }
        if let Some(end) = instead {
            row.clear();
            self.add(&mut row, Exit::bare(end), Sheet::new(), 1.0, splitter, budget)?;
        }
        row.shrink_to_fit();
        budget.claim(size_of_val(&*row) + 2 * size_of::<(Sheet, Vec<Effect>)>())?;
        self.rows.insert(key, row);
        Ok(())
    }

    fn add(
        &mut self,
        row: &mut Vec<Effect>,
        exit: Exit,
        sheet: Sheet,
        chance: f64,
        splitter: &Splitter,
        budget: &Budget,
    ) -> Result<(), Spent> {
        let exit = if let Some(&id) = self.exit_ids.get(&exit) {
            id
        } else {
            budget.claim(4 * (size_of::<Exit>() + size_of_val(&*exit.entered)))?;
            let kept = match &exit.end {
                End::Place(place) => splitter.mask(splitter.matters.waiting(Stage::of(place))),
                _ => Mask::new(),
            };
            self.exit_ids.insert(exit.clone(), self.exits.len());
            self.exits.push((exit, kept));
            self.exits.len() - 1
        };
        match row.iter_mut().rfind(|effect| effect.exit == exit && effect.sheet == sheet) {
            Some(effect) => effect.chance += chance,
            None => row.push(Effect { exit, sheet, chance }),
        }
        Ok(())
    }
}
