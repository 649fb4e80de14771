//! Whom a game is shown to.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Audience {
    Author,
    /// Gets large type, and nothing that gives the book away.
    Reader,
}

impl Audience {
    pub(crate) fn scaled(self, size: f32) -> f32 {
        if self == Self::Reader { (size * 1.3).round() } else { size }
    }
}
