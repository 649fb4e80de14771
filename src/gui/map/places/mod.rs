//! Where the cards and links lie, kept up with the book. Draws nothing and takes no input.

mod arrangement;
mod board;
mod folds;
mod matching;

pub(crate) use arrangement::lay_out_part;
pub(crate) use board::{Board, Edge, Link, REGION_TITLE, Region, card_rect, point, pos};

use std::collections::BTreeSet;
use std::sync::Arc;

use egui::Context;

use crate::graph::{Cards, Point};
use crate::gui::background::{discard, job_on};
use crate::kind::placements;
use crate::text::Document;
use crate::workspace::{Job, Workspace};
use arrangement::Arrangement;
use board::Legacy;
use folds::Folds;

const FOCUS_STEPS: usize = 2;
/// The focus view leaves out its outer ring rather than grow past this.
const FOCUS_CARDS: usize = 40;
/// And it shows no more than this of the inner one.
const MOST_FOCUS_CARDS: usize = 300;

/// Places that another thread has worked out for an outline that is on its way.
pub(crate) struct Ready {
    arrangement: Arrangement,
    board: Board,
    stored: Option<Document>,
    folded: BTreeSet<String>,
}

#[derive(Default)]
pub(crate) struct Places {
    pub ready: Option<Ready>,
    pub folds: Folds,
    /// The chapters that the arrangement was made for.
    shape: Vec<(String, usize)>,
    /// A scene whose chapter the next update unfolds. It may be newer than the chapters known here.
    wanted: Option<String>,
    arrangement: Option<Arrangement>,
    coming: Option<Job<Arrangement>>,
    whole: Option<Board>,
    /// The version of the placements' file that `whole` shows.
    stored: Option<Document>,
    /// A drag has moved cards on `whole`.
    is_disturbed: bool,
    /// The neighbourhood of one card, shown in place of the whole.
    focus: Option<(usize, Board)>,
}

impl Places {
    /// Catches up with the book. What is new and has no link to go by lands `near` this point.
    pub(crate) fn update(&mut self, workspace: &Workspace, near: Point, ctx: &Context) {
        let (outline, placements) = (workspace.model().outline(), workspace.placements());
        let stored = workspace.files().get(placements::FILE);
        let is_fresh = |board: &Board| Arc::ptr_eq(&board.outline, outline);
        self.focus.take_if(|(_, board)| !is_fresh(board));
        let (chapters, shape) = (workspace.model().chapters(), std::mem::take(&mut self.shape));
        let has_new_chapters = !Arc::ptr_eq(
            &std::mem::replace(&mut self.folds.chapters, chapters),
            &self.folds.chapters,
        );
        if let Some(node) = self.wanted.take().and_then(|scene| outline.find(&scene)) {
            let card = self.folds.card_of(outline, node);
            self.folds.folded.remove(outline.name(card));
        }
        self.shape = self.folds.shape(outline);
        if self.shape != shape {
            self.forget();
        }
        let is_disturbed = std::mem::take(&mut self.is_disturbed) || has_new_chapters;
        if let Some(ready) = self.ready.take()
            && is_fresh(&ready.board)
            && (ready.stored.as_ref(), &ready.folded) == (stored, &self.folds.folded)
        {
            self.stored = ready.stored;
            return discard((
                self.arrangement.replace(ready.arrangement),
                self.whole.replace(ready.board),
            ));
        }
        if self.whole.as_ref().is_some_and(is_fresh)
            && stored == self.stored.as_ref()
            && !is_disturbed
        {
            return;
        }
        let legacy = self.whole.take().map(Board::into_legacy).unwrap_or_default();
        let follow = |own: Arrangement| own.follow(outline, placements, near);
        self.arrangement = self.arrangement.take().and_then(follow);
        if self.arrangement.is_none() {
            self.arrangement = self.lay_out(workspace, ctx).and_then(follow);
        }
        self.whole =
            (self.arrangement.as_mut()).map(|own| own.board(placements, &self.folds, &legacy));
        self.stored = stored.cloned();
    }

    /// Work for another thread: these places, for a copy of the book whose links are newer.
    pub(crate) fn follower(
        &self,
        near: Point,
    ) -> impl FnOnce(&Workspace) -> Option<Ready> + Send + use<> {
        let (arrangement, folded) = (self.arrangement.clone(), self.folds.folded.clone());
        move |workspace| {
            let (model, placements) = (workspace.model(), workspace.placements());
            let mut arrangement = arrangement?.follow(model.outline(), placements, near)?;
            let folds = Folds { chapters: model.chapters(), folded };
            let board = arrangement.board(placements, &folds, &Legacy::default());
            let stored = workspace.files().get(placements::FILE).cloned();
            Some(Ready { arrangement, board, stored, folded: folds.folded })
        }
    }

    /// `None` until the layout is ready. It may be that of an earlier outline.
    fn lay_out(&mut self, workspace: &Workspace, ctx: &Context) -> Option<Arrangement> {
        let folds = self.folds.clone();
        let arrange = move |workspace: &Workspace| {
            let outline = workspace.model().outline();
            // Closing up a folded chapter's room would move the others away from the cards that the user placed.
            let closes_up = workspace.placements().iter().all(|own| own.at.is_none());
            let chapters = folds.chapters.folded(|own| closes_up && folds.is_folded(outline, own));
            Arrangement::new(outline.clone(), chapters.lay_out(outline))
        };
        if self.coming.is_none() {
            self.coming = job_on(ctx, workspace, arrange.clone());
        }
        let result = Job::finish(&mut self.coming)?;
        // If the book has changed past recognition meanwhile, the next frame starts again.
        ctx.request_repaint();
        Some(result.unwrap_or_else(|_| arrange(workspace)))
    }

    pub(crate) fn unfold_for(&mut self, scene: &str) {
        self.wanted = Some(scene.into());
    }

    /// Has the next update lay the book out afresh.
    pub(crate) fn forget(&mut self) {
        *self = Self {
            folds: std::mem::take(&mut self.folds),
            shape: std::mem::take(&mut self.shape),
            ..Self::default()
        };
    }

    /// Has the next update put every card where the book says, whatever a drag did to it.
    pub(crate) fn settle(&mut self) {
        self.is_disturbed = true;
    }

    /// Shows only this card's neighbourhood, or with `None` everything.
    pub(crate) fn focus_on(&mut self, card: Option<usize>) {
        if card != self.focus() {
            let both = card.zip(self.whole.as_ref());
            self.focus = both.map(|(card, whole)| (card, neighbourhood(whole, card)));
        }
    }

    pub(crate) fn focus(&self) -> Option<usize> {
        self.focus.as_ref().map(|(card, _)| *card)
    }

    /// `None` while a large book is being laid out.
    pub(crate) fn shown(&self) -> Option<&Board> {
        (self.focus.as_ref().map(|(_, board)| board)).or(self.whole())
    }

    pub(crate) fn whole(&self) -> Option<&Board> {
        self.whole.as_ref()
    }

    pub(crate) fn whole_mut(&mut self) -> Option<&mut Board> {
        self.whole.as_mut()
    }
}

fn neighbourhood(whole: &Board, card: usize) -> Board {
    let mut cards = whole.graph.neighbourhood(card, FOCUS_STEPS);
    if cards.len() > FOCUS_CARDS {
        cards = whole.graph.neighbourhood(card, 1);
        cards.truncate(MOST_FOCUS_CARDS);
    }
    let (graph, layout) = lay_out_part(whole, &cards);
    let (outline, index) = (whole.outline.clone(), Cards::new(&layout.centres));
    Board::new(outline, graph, (layout.centres, index), Arc::new(layout.bends), &Legacy::default())
}
