//! While a link is being typed in a large book, its outline is redrawn on another thread.

use std::any::Any;

use super::Workspace;
use crate::gamebook::model::Book;
use crate::text::Revision;

/// A book with all its links drawn.
pub(crate) struct Redrawn(Revision, Book);

impl Workspace {
    fn book_mut(&mut self) -> Option<&mut Book> {
        (&mut *self.model as &mut dyn Any).downcast_mut()
    }

    pub(crate) fn has_undrawn_links(&self) -> bool {
        self.book().is_some_and(Book::has_undrawn_links)
    }

    /// Brings the outline up to date at once.
    pub(crate) fn draw_links(&mut self) {
        if self.has_undrawn_links() {
            self.book_mut().into_iter().for_each(Book::draw_links);
            self.rules_version.0 += 1;
        }
    }

    /// For a job to call, since the copy that a job gets has its links drawn.
    pub(crate) fn redrawn(&self) -> Option<Redrawn> {
        Some(Redrawn(self.revision(), self.book()?.clone()))
    }

    /// Returns whether it was still wanted.
    pub(crate) fn take_outline(&mut self, Redrawn(revision, drawn): &mut Redrawn) -> bool {
        let is_wanted = *revision == self.revision() && self.has_undrawn_links();
        if let Some(book) = self.book_mut().filter(|_| is_wanted) {
            book.swap_drawing(drawn);
            self.rules_version.0 += 1;
        }
        is_wanted
    }
}
