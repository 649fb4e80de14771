//! What every reader gathers on its way: places, faults, and the names that a file uses.

use super::{Entry, Parsed, Vocabulary};
use crate::text::{Line, Span, squeeze};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub span: Span,
    pub message: String,
    pub hint: String,
    /// A target seems to be left out, so the entry may have led anywhere.
    pub lacks_target: bool,
}

impl Fault {
    pub(super) fn new(at: Line, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self::at(Some(at), message, hint)
    }

    /// With no line to blame, the fault is at the top of the file.
    pub(super) fn at(
        line: Option<Line>,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> Self {
        let top = Span { line: 1, ..Span::default() };
        Self {
            span: line.map_or(top, |line| line.span),
            message: message.into(),
            hint: hint.into(),
            lacks_target: false,
        }
    }

    pub(super) fn lacking_target(self, lacks_target: bool) -> Self {
        Self { lacks_target, ..self }
    }
}

/// What a file does with a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Scene,
    /// The scene that a reference is learned to lead to.
    LearnedScene,
    /// Named by `visited`.
    SceneRecalled,
    ItemDeclared,
    /// Said to be of a sort, to come in numbers, or to give a bonus.
    ItemDescribed,
    ItemGained,
    ItemLost,
    ItemTested,
    MarkSet,
    MarkCleared,
    MarkTested,
    QuantityDeclared,
    QuantityCompared,
    QuantityChanged,
    /// Named by `test` or `try`.
    QuantityRolledAgainst,
    /// Named by `base` or `restore`.
    QuantityWithBase,
    /// A counter that stands as a target.
    QuantityFollowed,
    RoutineDefined,
    RoutineDone,
    ReferenceLearned,
    ReferenceFollowed,
    /// The target `<back>`.
    Return,
    /// The event `note here`.
    Noted,
    Picture,
    Death,
    Victory,
    /// Not a name: a construct that the original interpreter lacks.
    Extension,
    /// A line that does not parse. It may have meant any name that it holds.
    Unparsed,
}

impl Role {
    /// Whether a reader of the printed book must write something down for it.
    pub(crate) fn needs_sheet(self) -> bool {
        matches!(
            self,
            Self::ItemGained
                | Self::MarkSet
                | Self::QuantityChanged
                | Self::ReferenceLearned
                | Self::Noted
        )
    }

    pub(crate) fn is_scene(self) -> bool {
        matches!(self, Self::Scene | Self::LearnedScene | Self::SceneRecalled)
    }

    pub(crate) fn is_item(self) -> bool {
        matches!(
            self,
            Self::ItemDeclared
                | Self::ItemDescribed
                | Self::ItemGained
                | Self::ItemLost
                | Self::ItemTested
        )
    }

    pub(crate) fn is_mark(self) -> bool {
        matches!(self, Self::MarkSet | Self::MarkCleared | Self::MarkTested)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    pub role: Role,
    pub name: String,
    pub span: Span,
}

pub(super) struct Reader<'a> {
    pub vocabulary: &'a Vocabulary,
    pub spans: Vec<Span>,
    pub faults: Vec<Fault>,
    mentions: Vec<Mention>,
    damaged: bool,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(vocabulary: &'a Vocabulary) -> Self {
        let (spans, faults, mentions) = Default::default();
        Self { vocabulary, spans, faults, mentions, damaged: false }
    }

    /// Records a use of the name at `at`, and returns that name.
    pub(crate) fn mention(&mut self, role: Role, at: Line) -> String {
        let name = squeeze(at.text);
        self.mentions.push(Mention { role, name: name.clone(), span: at.span });
        name
    }

    /// Like `mention`, for the name that must follow the keyword on `line`.
    pub(crate) fn name(&mut self, role: Role, line: Line, name: Line) -> Result<String, Fault> {
        if !name.text.is_empty() {
            return Ok(self.mention(role, name));
        }
        let example = match role {
            _ if role.is_item() => "Brass Key",
            Role::Picture => "gate.png",
            Role::QuantityWithBase => "Vigour",
            _ => "Ember",
        };
        let hint = format!("Add the name, as in “{} {example}”.", line.text);
        Err(Fault::new(line, format!("“{}” needs a name after it", line.text), hint))
    }

    /// Records an extension. A line counts once, however many it uses.
    pub(crate) fn extension(&mut self, what: &str, at: Line) {
        let on_this_line = self.mentions.iter().rev().take_while(|m| m.span.line == at.span.line);
        if !on_this_line.into_iter().any(|mention| mention.role == Role::Extension) {
            self.mentions.push(Mention { role: Role::Extension, name: what.into(), span: at.span });
        }
    }

    /// Runs `parse`, and forgets what it recorded if it fails.
    pub(crate) fn attempt<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let (spans, mentions) = (self.spans.len(), self.mentions.len());
        parse(self).inspect_err(|_| {
            self.spans.truncate(spans);
            self.mentions.truncate(mentions);
        })
    }

    /// Reads one line as one entry.
    pub(crate) fn entry<T>(
        &mut self,
        line: Line,
        parse: impl FnOnce(&mut Self, Line) -> Result<T, Fault>,
    ) -> Entry<T> {
        match self.attempt(|reader| parse(reader, line)) {
            Ok(value) => {
                self.spans.push(line.span);
                Entry::Good(value)
            }
            Err(fault) => self.broken(line, fault),
        }
    }

    /// Keeps `source`, which may span lines, as a broken entry.
    pub(crate) fn broken<T>(&mut self, source: Line, fault: Fault) -> Entry<T> {
        self.faults.push(fault);
        self.spans.push(source.span);
        self.mention(Role::Unparsed, source);
        Entry::Broken(source.text.to_owned())
    }

    /// Records a fault after which the value is only a guess.
    pub(crate) fn damage(&mut self, fault: Fault) {
        self.faults.push(fault);
        self.damaged = true;
    }

    pub(crate) fn finish<T>(self, value: T) -> Parsed<T> {
        let Self { spans, faults, mentions, damaged, .. } = self;
        Parsed { value, spans, faults, mentions, damaged }
    }
}
