//! One frame of a form: which file and line it is at, and how its changes reach that file.

use std::ops::Range;

use egui::{Align, Id, Rect, Response, Ui};

use super::memory::{Draft, Memory};
use crate::gui::editor::{Editor, Landing, Request};
use crate::gui::problems::inline_problem;
use crate::problem::{Problem, Severity};
use crate::text::{Edit, Span, same_name};

/// A pause this long, in seconds, starts a new undo step.
const BURST_PAUSE: f64 = 1.5;

/// `M` is the kind's view of the module, and `K` what its forms keep between frames.
pub(crate) struct Form<'a, M, K> {
    pub editor: &'a Editor,
    pub module: &'a M,
    pub kept: &'a mut K,
    pub memory: &'a mut Memory,
    pub file: String,
    /// Starts the name of each field, as "Link 2" does.
    pub prefix: String,
    /// The field that was typed in this frame.
    pub typed: Option<Id>,
    /// The fields that have been drawn in this frame.
    pub drawn: Vec<Id>,
    spans: Vec<Span>,
    was_awaiting: bool,
    piece: Option<Span>,
    /// The file's problems that are not shown yet, with their places in the workspace's list.
    problems: Vec<(usize, &'a Problem)>,
    /// The best field so far for the landing, with how well it fits.
    runway: Option<(u8, Id, Rect)>,
}

impl<'a, M, K> Form<'a, M, K> {
    pub(crate) fn new(
        editor: &'a Editor,
        module: &'a M,
        kept: &'a mut K,
        memory: &'a mut Memory,
    ) -> Self {
        let (file, prefix, spans, problems) = Default::default();
        Self {
            was_awaiting: memory.awaited.is_some(),
            editor,
            module,
            kept,
            memory,
            file,
            prefix,
            spans,
            problems,
            typed: None,
            drawn: Vec::new(),
            piece: None,
            runway: None,
        }
    }

    pub(crate) fn open(&mut self, file: &str, spans: &[Span]) {
        let all = self.editor.workspace.problems().iter().enumerate();
        self.problems =
            all.filter(|(_, p)| p.dismissed.is_none() && same_name(&p.file, file)).collect();
        (self.file, self.spans, self.piece, self.typed) = (file.into(), spans.into(), None, None);
    }

    /// Queues an edit. Typing on in one field makes one undo step.
    pub(crate) fn apply(&mut self, ui: &Ui, label: &str, edits: Vec<Edit>) {
        let now = ui.input(|input| input.time);
        let goes_on = self
            .memory
            .typing
            .is_some_and(|(id, then)| Some(id) == self.typed && now - then < BURST_PAUSE);
        self.memory.bursts += u64::from(!goes_on);
        self.memory.typing = self.typed.map(|id| (id, now));
        let mut transaction = self.editor.workspace.transaction(label, edits);
        transaction.burst = Some(self.memory.bursts);
        self.editor.ask(Request::Apply(transaction));
    }

    /// Says which of the file's pieces the next fields edit.
    pub(crate) fn at(&mut self, pieces: Range<usize>) {
        let last = self.spans.get(pieces.end.saturating_sub(1));
        self.piece =
            self.spans.get(pieces.start).zip(last).map(|(first, last)| first.through(*last));
    }

    pub(crate) fn at_span(&mut self, span: Option<Span>) {
        self.piece = span;
    }

    pub(crate) fn keep_problems(&mut self, is_own: impl Fn(&Problem) -> bool) {
        self.problems.retain(|(_, problem)| is_own(problem));
    }

    pub(crate) fn span_of(&self, piece: usize) -> Option<Span> {
        self.spans.get(piece).copied()
    }

    pub(crate) fn at_piece(&mut self, piece: usize) {
        self.at(piece..piece + 1);
    }

    /// Names the fields that `fields` adds after `part`.
    pub(crate) fn within<R>(&mut self, part: &str, fields: impl FnOnce(&mut Self) -> R) -> R {
        let inner = self.name(part);
        let outer = std::mem::replace(&mut self.prefix, inner);
        let result = fields(self);
        self.prefix = outer;
        result
    }

    /// A field's whole name, which is unique in its file.
    pub(crate) fn name(&self, own: &str) -> String {
        format!("{} {own}", self.prefix).trim().to_owned()
    }

    pub(crate) fn id(&self, own: &str) -> Id {
        Id::new((self.file.to_lowercase(), self.name(own)))
    }

    /// Puts the cursor in the first field to appear whose name starts with this one.
    pub(crate) fn await_field(&mut self, own: &str) {
        self.memory.awaited = Some((self.file.clone(), self.name(own)));
        self.memory.passed.clear();
    }

    /// Puts the cursor in the first field to appear after this point of the row.
    pub(crate) fn await_next_field(&mut self) {
        self.await_field("");
        self.memory.passed.clone_from(&self.drawn);
    }

    fn is_here(&self, span: Option<Span>) -> bool {
        self.piece
            .zip(span)
            .is_some_and(|(piece, span)| (piece.start..=piece.end).contains(&span.start))
    }

    /// How bad the worst problem with the value of the current field is.
    pub(crate) fn fault(&self, value: &str) -> Option<Severity> {
        let own = self
            .problems
            .iter()
            .filter(|(_, p)| self.is_here(p.span) && same_name(&p.subject, value));
        own.map(|(_, problem)| problem.code.severity).min()
    }

    pub(crate) fn landing(&self) -> Option<&Landing> {
        self.memory.landing.as_ref().filter(|landing| same_name(&landing.file, &self.file))
    }

    /// Offers a field as the place to land.
    pub(crate) fn register(&mut self, response: &Response, value: &str) {
        let Some(span) = self.landing().map(|landing| landing.span) else {
            return;
        };
        let text = self.editor.workspace.files().text(&self.file);
        let is_named =
            span.and_then(|span| text.get(span.range())).is_some_and(|name| same_name(name, value));
        let fit = if self.is_here(span) { 1 + u8::from(is_named) } else { 0 };
        if self.runway.is_none_or(|(best, ..)| fit > best) {
            self.runway = Some((fit, response.id, response.rect));
        }
    }

    /// Shows the problems that lie in these pieces.
    pub(crate) fn problems_at(&mut self, ui: &mut Ui, pieces: Range<usize>) {
        self.at(pieces);
        self.problems_here(ui);
    }

    pub(crate) fn problems_here(&mut self, ui: &mut Ui) {
        let (here, rest) =
            self.problems.iter().partition(|(_, problem)| self.is_here(problem.span));
        self.problems = rest;
        self.show_problems(ui, here);
    }

    pub(crate) fn other_problems(&mut self, ui: &mut Ui) {
        let rest = std::mem::take(&mut self.problems);
        self.show_problems(ui, rest);
    }

    fn show_problems(&self, ui: &mut Ui, mut problems: Vec<(usize, &Problem)>) {
        const MOST_SHOWN: usize = 20;
        problems.dedup_by(|a, b| a.1.message == b.1.message);
        for (index, problem) in problems.into_iter().take(MOST_SHOWN) {
            inline_problem(ui, self.editor, index, problem);
        }
    }

    pub(crate) fn finish(self, ui: &mut Ui) {
        // A field that has not appeared by the next frame never will.
        self.memory.awaited.take_if(|_| self.was_awaiting);
        self.memory.passed.retain(|_| self.memory.awaited.is_some());
        let landing = self.memory.landing.take();
        if let Some((_, id, rect)) = self.runway {
            ui.memory_mut(|memory| memory.request_focus(id));
            self.memory.landed = Some(id);
            ui.scroll_to_rect(rect, (rect.height() < 100.0).then_some(Align::Center));
            ui.ctx().request_repaint();
        } else if landing.is_some() {
            ui.scroll_to_cursor(None);
        }
        let is_left = |draft: &mut Draft| !ui.memory(|memory| memory.has_focus(draft.id));
        if let Some(text) = self.memory.refused_draft().map(str::to_owned)
            && self.memory.draft.take_if(is_left).is_some()
        {
            self.editor.warn(format!(
                "“{text}” cannot stand in that field, so it keeps its last good value."
            ));
        }
        self.memory.draft.take_if(is_left);
    }
}
