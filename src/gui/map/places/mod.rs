//! Where the cards and links lie, kept up with the book. Draws nothing and takes no input.

mod arrangement;
mod board;
mod matching;

use std::sync::{Arc, mpsc};

use egui::Context;

pub use arrangement::lay_out_part;
pub use board::{Board, Edge, Link, card_rect, point, pos};

use crate::graph::{Layout, Point, layered};
use crate::kinds::{Outline, placements};
use crate::text::Document;
use crate::workspace::Workspace;
use arrangement::Arrangement;

/// A book with more scenes than this is laid out on a thread.
const LAID_OUT_AT_ONCE: usize = 1000;
const FOCUS_STEPS: usize = 2;
/// The focus view leaves out its outer ring rather than grow past this.
const FOCUS_CARDS: usize = 40;
/// And it shows no more than this of the inner one.
const MOST_FOCUS_CARDS: usize = 300;

#[derive(Default)]
pub struct Places {
    arrangement: Option<Arrangement>,
    /// The layout that a thread is working on, and the outline that it is for.
    coming: Option<(Arc<Outline>, mpsc::Receiver<Layout>)>,
    whole: Option<Board>,
    /// The version of the placements' file that `whole` shows.
    stored: Option<Document>,
    /// The neighbourhood of one card, shown in place of the whole.
    focus: Option<(usize, Board)>,
}

impl Places {
    /// Catches up with the book. What is new and has no link to go by lands `near` this point.
    pub fn update(&mut self, workspace: &Workspace, near: Point, ctx: &Context) {
        let (outline, placements) = (workspace.model().outline(), workspace.placements());
        if let Some((laid_out, layout)) = &self.coming
            && let Ok(layout) = layout.try_recv()
        {
            self.arrangement = Some(Arrangement::new(laid_out.clone(), layout));
            self.coming = None;
        }
        self.arrangement = (self.arrangement.take())
            .and_then(|arrangement| arrangement.follow(outline, placements, near));
        if self.arrangement.is_none() {
            self.whole = None;
            self.lay_out(outline, ctx);
        }
        let stored = workspace.files().get(placements::FILE);
        let is_fresh = |board: &Board| Arc::ptr_eq(&board.outline, outline);
        if !self.whole.as_ref().is_some_and(is_fresh) || stored != self.stored.as_ref() {
            self.whole = self.arrangement.as_ref().map(|own| own.board(placements));
            self.stored = stored.cloned();
        }
        self.focus.take_if(|(_, board)| !is_fresh(board));
    }

    fn lay_out(&mut self, outline: &Arc<Outline>, ctx: &Context) {
        if self.coming.is_some() {
            return;
        }
        if outline.graph.len() > LAID_OUT_AT_ONCE {
            let (send, receive) = mpsc::channel();
            let (own, ctx) = (outline.clone(), ctx.clone());
            let job = move || {
                // Nobody listens when the book has been closed meanwhile.
                if send.send(layered(&own.graph, own.start)).is_ok() {
                    ctx.request_repaint();
                }
            };
            if std::thread::Builder::new().spawn(job).is_ok() {
                self.coming = Some((outline.clone(), receive));
                return;
            }
        }
        let layout = layered(&outline.graph, outline.start);
        self.arrangement = Some(Arrangement::new(outline.clone(), layout));
    }

    /// Has the next update lay the book out afresh.
    pub fn forget(&mut self) {
        *self = Self::default();
    }

    /// Has the next update put every card where the book says, whatever a drag did to it.
    pub fn settle(&mut self) {
        self.whole = None;
    }

    /// Shows only this card's neighbourhood, or with `None` everything.
    pub fn focus_on(&mut self, card: Option<usize>) {
        if card != self.focus() {
            let both = card.zip(self.whole.as_ref());
            self.focus = both.map(|(card, whole)| (card, neighbourhood(whole, card)));
        }
    }

    pub fn focus(&self) -> Option<usize> {
        self.focus.as_ref().map(|(card, _)| *card)
    }

    /// `None` while a large book is being laid out.
    pub fn shown(&self) -> Option<&Board> {
        (self.focus.as_ref().map(|(_, board)| board)).or(self.whole())
    }

    pub fn whole(&self) -> Option<&Board> {
        self.whole.as_ref()
    }

    pub fn whole_mut(&mut self) -> Option<&mut Board> {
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
    Board::new(
        whole.outline.clone(),
        graph,
        layout.centres,
        Arc::new(layout.bends),
    )
}
