//! Where the cards and links lie, kept up with the book. Draws nothing and takes no input.

mod arrangement;
mod board;
mod matching;

pub(crate) use arrangement::lay_out_part;
pub(crate) use board::{Board, Edge, Link, card_rect, point, pos};

use std::sync::Arc;

use egui::Context;

use crate::graph::{Cards, Point, layered};
use crate::gui::background::job_on;
use crate::kind::placements;
use crate::text::Document;
use crate::workspace::{Job, Workspace};
use arrangement::Arrangement;
use board::Legacy;

const FOCUS_STEPS: usize = 2;
/// The focus view leaves out its outer ring rather than grow past this.
const FOCUS_CARDS: usize = 40;
/// And it shows no more than this of the inner one.
const MOST_FOCUS_CARDS: usize = 300;

#[derive(Default)]
pub(crate) struct Places {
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
        let is_disturbed = std::mem::take(&mut self.is_disturbed);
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
        self.whole = (self.arrangement.as_mut()).map(|own| own.board(placements, &legacy));
        self.stored = stored.cloned();
    }

    /// `None` until the layout is ready. It may be that of an earlier outline.
    fn lay_out(&mut self, workspace: &Workspace, ctx: &Context) -> Option<Arrangement> {
        let arrange = |workspace: &Workspace| {
            let outline = workspace.model().outline();
            Arrangement::new(outline.clone(), layered(&outline.graph, outline.start))
        };
        if self.coming.is_none() {
            self.coming = job_on(ctx, workspace, arrange);
        }
        let result = Job::finish(&mut self.coming)?;
        // If the book has changed past recognition meanwhile, the next frame starts again.
        ctx.request_repaint();
        Some(result.unwrap_or_else(|_| arrange(workspace)))
    }

    /// Has the next update lay the book out afresh.
    pub(crate) fn forget(&mut self) {
        *self = Self::default();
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
