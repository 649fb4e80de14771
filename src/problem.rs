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
}

impl Code {
    pub const fn error(name: &'static str, title: &'static str) -> Self {
        Self { severity: Severity::Error, name, title }
    }

    pub const fn warning(name: &'static str, title: &'static str) -> Self {
        Self { severity: Severity::Warning, name, title }
    }
}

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
    pub fn new(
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
    pub fn about(mut self, subject: impl Into<String>) -> Self {
        self.subject = subject.into();
        self
    }

    #[must_use]
    pub fn fix(mut self, label: impl Into<String>, edits: Vec<Edit>) -> Self {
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
