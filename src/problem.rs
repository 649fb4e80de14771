//! Something wrong with a module: what, where, and the way forward.

use crate::text::{Edit, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    Error,
    Warning,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}

/// A kind of problem. Scripts rely on its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code {
    pub severity: Severity,
    pub name: &'static str,
    /// A heading for a group of such problems.
    pub title: &'static str,
    /// For the manual: what brings it about, and its quick fixes.
    pub cause: &'static str,
    pub fixes: &'static str,
    /// It tells of something that the author knows, so the lists set it aside.
    pub is_reminder: bool,
}

impl Code {
    pub(crate) const fn error(name: &'static str, title: &'static str) -> Self {
        Self { severity: Severity::Error, name, title, cause: "", fixes: "", is_reminder: false }
    }

    pub(crate) const fn warning(name: &'static str, title: &'static str) -> Self {
        Self { severity: Severity::Warning, ..Self::error(name, title) }
    }

    pub(crate) const fn reminder(name: &'static str, title: &'static str) -> Self {
        Self { is_reminder: true, ..Self::warning(name, title) }
    }

    pub(crate) const fn when(self, cause: &'static str) -> Self {
        Self { cause, ..self }
    }

    pub(crate) const fn fixed_by(self, fixes: &'static str) -> Self {
        Self { fixes, ..self }
    }
}

/// Every kind of module has this one.
pub(crate) const SYNTAX: Code = Code::error("syntax", "Lines that cannot be read")
    .when(
        "A line cannot be read, has the wrong number of targets, or names a statistic or counter \
        that does not exist or cannot do that (`restore gold`); or `turnto/wording.toml` cannot \
        be read.",
    )
    .fixed_by("Use the nearest statistic; make it a counter");

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub label: String,
    pub edits: Vec<Edit>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub code: Code,
    pub file: String,
    /// `None` for a problem of the whole file.
    pub span: Option<Span>,
    pub message: String,
    pub hint: String,
    /// The name at fault, which tells this problem from others of its code in its file.
    pub subject: String,
    pub fixes: Vec<Fix>,
    /// The author's reason for accepting this warning.
    pub dismissed: Option<String>,
}

impl Problem {
    pub(crate) fn new(
        code: Code,
        file: impl Into<String>,
        span: Option<Span>,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> Self {
        let (file, message, hint) = (file.into(), message.into(), hint.into());
        let (subject, fixes) = (String::new(), Vec::new());
        Self { code, file, span, message, hint, subject, fixes, dismissed: None }
    }

    #[must_use]
    pub(crate) fn about(mut self, subject: impl Into<String>) -> Self {
        self.subject = subject.into();
        self
    }

    #[must_use]
    pub(crate) fn fix(mut self, label: impl Into<String>, edits: Vec<Edit>) -> Self {
        self.fixes.push(Fix { label: label.into(), edits });
        self
    }

    pub fn line(&self) -> Option<usize> {
        self.span.map(|span| span.line)
    }

    pub fn is_error(&self) -> bool {
        self.code.severity == Severity::Error
    }

    /// `57.lnk:5`, or the file alone.
    pub fn place(&self) -> String {
        self.line().map_or_else(|| self.file.clone(), |line| format!("{}:{line}", self.file))
    }
}
