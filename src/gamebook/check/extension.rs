//! Whatever Turnto reads and the original interpreter would not.

use rustc_hash::FxHashMap;

use super::{Checker, at, respell};
use crate::files::is_games_file;
use crate::gamebook::format::{Mention, Role};
use crate::gamebook::model::{Origin, Part};
use crate::problem::{Code, Problem};
use crate::text::{Document, Edit, Encoding, fold};

pub const EXTENSION: Code = Code::error("extension", "Extensions to the classic format")
    .when(
        "With `--classic`, a line uses an [extension](extensions.md), or something that only \
        Turnto forgives: a link with no description, `–` or `−` for a hyphen, a name spelt \
        otherwise than in letter case, UTF-16, or a byte order mark outside the prose.",
    )
    .fixed_by("Respell the name; save as plain UTF-8");

impl Checker<'_> {
    pub(super) fn extensions(&mut self) {
        let hint = "The original interpreter cannot run this. Turnto can.";
        for (source, mention) in self.mentions().filter(|(_, m)| m.role == Role::Extension) {
            let message = format!("{} is an extension to the classic format", mention.name);
            self.report(at(EXTENSION, source, mention, message, hint));
        }
        self.loose_spellings(hint);
        self.wide_encodings(hint);
    }

    /// Turnto takes lookalike names for one. The original forgives only letter case.
    fn loose_spellings(&mut self, hint: &str) {
        let written = |(source, m): (Origin, &Mention)| {
            self.files.text(&source.file())[m.span.range()].to_owned()
        };
        let declared = self.mentions().filter(|(_, m)| m.role == Role::ItemDeclared);
        let declared: FxHashMap<_, _> =
            declared.map(|own| (fold(&own.1.name), written(own))).collect();
        let mut problems = Vec::new();
        for (source, mention) in self.book.mentions() {
            let proper = match mention.role {
                Role::Scene => self.book.scene(&mention.name).map(|scene| &scene.name),
                role if role.is_item() => declared.get(&fold(&mention.name)),
                _ => None,
            };
            let own = proper.map(|_| written((source, mention))).unwrap_or_default();
            if let Some(proper) =
                proper.filter(|proper| proper.to_lowercase() != own.to_lowercase())
            {
                let message =
                    format!("Writing “{proper}” as “{own}” is an extension to the classic format");
                let fix = respell(source, mention, proper);
                problems.push(
                    at(EXTENSION, source, mention, message, hint)
                        .fix(format!("Write “{proper}”"), fix),
                );
            }
        }
        self.problems.extend(problems);
    }

    /// The original reads a file byte by byte. In prose, a byte order mark is only a blemish.
    fn wide_encodings(&mut self, hint: &str) {
        for (name, file) in self.files.iter().filter(|(name, _)| is_games_file(name)) {
            let what = match file.encoding() {
                Encoding::Utf16Le | Encoding::Utf16Be => "UTF-16",
                Encoding::Utf8WithBom if !matches!(Part::of(name), Some((_, Part::Text))) => {
                    "A byte order mark"
                }
                _ => continue,
            };
            let message = format!("{what} is an extension to the classic format");
            let plain = Edit::Put { file: name.into(), document: Document::new(file.text()) };
            self.report(
                Problem::new(EXTENSION, name, None, message, hint)
                    .about(what)
                    .fix("Save it as plain UTF-8", vec![plain]),
            );
        }
    }
}
