//! Writing the module out in another format.

mod fonts;
mod map;
mod playable;
mod report;

pub(crate) use fonts::font_names;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;

use super::{Job, Workspace};
use crate::disk::{self, DiskError};
use crate::gamebook::check::MISMATCHES;
use crate::kind::sync_leftovers::{MERGE_MARKER, STRAY_COPY};
use crate::kind::unknown_encoding::UNKNOWN_ENCODING;
use crate::kind::{Bleed, LastExport, Playing};
use crate::problem::{Code, Problem};
use crate::publish::document::Picture;
use crate::publish::edition::{self, Medium};
use crate::publish::formats::{PageSize, docx, epub, html, pdf, plain, xlgc};
use crate::text::{Edit, Markup, Styled, Transaction, count};

const MOST_LACKING_SHOWN: usize = 12;
/// Warnings that the text itself may not be what its author wrote.
const BLEMISHES: [Code; 3] = [MERGE_MARKER, STRAY_COPY, UNKNOWN_ENCODING];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Pdf,
    Epub,
    Html,
    Docx,
    Text,
    Twee,
    Xlgc,
    Svg,
    Dot,
    Report,
    /// The game itself, with its engine.
    Playable,
}

impl Format {
    pub(crate) const ALL: [Self; 11] = [
        Self::Pdf,
        Self::Epub,
        Self::Html,
        Self::Docx,
        Self::Text,
        Self::Twee,
        Self::Xlgc,
        Self::Svg,
        Self::Dot,
        Self::Report,
        Self::Playable,
    ];

    pub(crate) fn ending(self) -> &'static str {
        ["pdf", "epub", "html", "docx", "txt", "twee", "xlgc", "svg", "dot", "html", "html"]
            [self as usize]
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Report => "report",
            Self::Playable => "playable",
            _ => self.ending(),
        }
    }

    /// The format that a file's ending stands for. That of a web page is the book's.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        let ending = path.extension()?.to_str()?.to_lowercase();
        let ending = match &*ending {
            "htm" => "html",
            "tw" => "twee",
            "gv" => "dot",
            other => other,
        };
        Self::ALL.into_iter().find(|own| own.ending() == ending)
    }

    /// Whether it has numbered sections, which can be shuffled.
    pub(crate) fn is_book(self) -> bool {
        matches!(self, Self::Pdf | Self::Epub | Self::Html | Self::Docx | Self::Text)
    }

    pub(crate) fn has_pages(self) -> bool {
        matches!(self, Self::Pdf | Self::Docx)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Export {
    pub format: Format,
    pub to: PathBuf,
    /// The seed by which to deal out the sections' numbers.
    pub shuffle: Option<u64>,
    pub page: PageSize,
    /// For a PDF: a font's name, or empty for the usual one.
    pub font: String,
    pub bleed: Bleed,
    pub playing: Playing,
    /// Export even a module that has errors.
    pub force: bool,
}

impl Export {
    /// With the usual settings.
    pub fn new(format: Format, to: PathBuf) -> Self {
        Self {
            format,
            to,
            shuffle: None,
            page: PageSize::default(),
            font: String::new(),
            bleed: Bleed::None,
            playing: Playing::default(),
            force: false,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Exported {
    /// As in "43 sections on 21 pages".
    pub summary: String,
    /// Only a PDF has any.
    pub pages: usize,
    pub notices: Vec<String>,
}

/// A file's contents, with what there is to say of them.
pub type Rendered = Result<(Vec<u8>, Exported), ExportError>;

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("The module has {}, so nothing was exported.", count(*.0, "error"))]
    HasErrors(usize),
    #[error("Only a gamebook can be exported as .{0}. Any kind can be a playable web page.")]
    NoBook(&'static str),
    #[error("This module has no places with links between them, so there is no map to export.")]
    NoMap,
    #[error("The export was cancelled.")]
    Cancelled,
    #[error(transparent)]
    Book(#[from] edition::ExportError),
    #[error(transparent)]
    Font(#[from] fonts::FontError),
    #[error("The file could not be put together: {0}.")]
    Encoding(#[from] io::Error),
    #[error(transparent)]
    Disk(#[from] DiskError),
}

impl Workspace {
    /// Why the module cannot be exported in this format, if it cannot.
    pub fn refuses(&self, format: Format) -> Option<ExportError> {
        match format {
            Format::Report | Format::Playable => None,
            Format::Svg | Format::Dot => {
                (self.model.outline().existing() == 0).then_some(ExportError::NoMap)
            }
            _ => (self.book().is_none()).then(|| ExportError::NoBook(format.ending())),
        }
    }

    /// The errors to warn of before exporting. The report is itself a list of them.
    pub(crate) fn obstacles(&self, format: Format) -> impl Iterator<Item = &Problem> {
        (self.open_problems()).filter(move |problem| problem.is_error() && format != Format::Report)
    }

    /// What the author should know before the file is written, errors aside: where it would
    /// contradict itself or be garbled, and what symbolic links would bring into it.
    pub fn cautions(&self, format: Format, shuffle: Option<u64>) -> Vec<String> {
        let has_prose =
            format.is_book() || matches!(format, Format::Twee | Format::Xlgc | Format::Playable);
        let shows = |problem: &&Problem| {
            has_prose && (MISMATCHES.contains(&problem.code) || BLEMISHES.contains(&problem.code))
        };
        let problems = self.open_problems().filter(shows);
        let mut all: Vec<_> = problems.map(|p| format!("{}: {}.", p.place(), p.message)).collect();
        if let (Some(source), Some(seed), true) = (self.book(), shuffle, format.is_book()) {
            all.extend(edition::old_numbers(source, &self.files, seed));
        }
        all.extend(self.symlinks().notices(|_| true));
        all
    }

    /// `None` if there are none.
    fn without_unused_links(&self) -> Option<Self> {
        let links = self.symlinks();
        let edits: Vec<_> = links.unused().map(|file| Edit::Delete { file: file.into() }).collect();
        let mut copy = (!edits.is_empty()).then(|| self.snapshot())?;
        copy.change(|files| files.apply(Transaction::new("", files.revision(), edits))).ok()?;
        Some(copy)
    }

    /// Writes the file whole, or leaves an earlier one as it was.
    pub(crate) fn export(
        &self,
        export: &Export,
        cancel: &Arc<AtomicBool>,
    ) -> Result<Exported, ExportError> {
        if let Some(refusal) = self.refuses(export.format) {
            return Err(refusal);
        }
        let errors = self.obstacles(export.format).count();
        if errors > 0 && !export.force {
            return Err(ExportError::HasErrors(errors));
        }
        let (bytes, exported) = match self.without_unused_links() {
            Some(copy) => copy.render(export, cancel),
            None => self.render(export, cancel),
        }?;
        if cancel.load(Ordering::Relaxed) {
            return Err(ExportError::Cancelled);
        }
        disk::write_atomically(&export.to, &bytes)?;
        Ok(exported)
    }

    /// The file's contents. Neither checks the module nor touches the disk.
    pub fn render(&self, export: &Export, cancel: &Arc<AtomicBool>) -> Rendered {
        let places = count(self.model.outline().existing(), self.kind.place);
        let (text, summary) = match export.format {
            Format::Svg => (map::svg(self), format!("a map of {places}")),
            Format::Dot => (map::dot(self), format!("a map of {places}")),
            Format::Report => (report::write(self, cancel), "the report".into()),
            Format::Playable => return self.render_playable(export),
            _ => return self.render_book(export),
        };
        let notices = Vec::new();
        Ok((text.into(), Exported { summary, notices, pages: 0 }))
    }

    fn render_book(&self, export: &Export) -> Rendered {
        let Export { format, page, .. } = *export;
        let source = self.book().ok_or(ExportError::NoBook(format.ending()))?;
        let (shuffle, is_twee) = (export.shuffle, format == Format::Twee);
        let (medium, part) = if is_twee {
            (Medium::Twine, "passage")
        } else {
            (Medium::Book { shuffle }, "section")
        };
        let edition = edition::edition(source, &self.files, &self.title(), medium)?;
        let (book, mut notices) = (&edition.publication, edition.notices);
        let (mut summary, mut pages) = (count(book.sections.len(), part), 0);
        let bytes = match format {
            Format::Pdf => {
                let typeface = fonts::typeface(&export.font)?;
                let printed = pdf::write(book, page, export.bleed, &typeface)?;
                pages = printed.pages;
                summary += &format!(" on {}", count(pages, "page"));
                notices.extend(typeface.0.iter().any(Option::is_none).then(|| {
                    format!(
                        "{} has no italic or no bold of its own, so {} stands in.",
                        export.font,
                        pdf::Typeface::BUILT_IN[0].0
                    )
                }));
                notices.extend(lacking(&printed.lacking));
                notices.extend(
                    printed
                        .blurred
                        .iter()
                        .map(|&(index, density)| blurred(&book.pictures[index], density)),
                );
                printed.bytes
            }
            Format::Epub => epub::write(book, SystemTime::now())?,
            Format::Html => html::write(book).into(),
            Format::Docx => docx::write(book, page)?,
            Format::Twee => edition::twee(source, &self.placements, book).into(),
            Format::Xlgc => xlgc::write(book).into(),
            _ => plain::write(book).into(),
        };
        notices.extend(((is_twee || format == Format::Xlgc) && !book.pictures.is_empty()).then(|| {
            format!("A .{} file holds no pictures. Copy the module's to its folder, under the same names.", format.ending())
        }));
        Ok((bytes, Exported { summary, notices, pages }))
    }

    /// Only a gamebook remembers it.
    pub(crate) fn last_export(&self) -> LastExport {
        self.book().map(|book| book.publishing.value.export.clone()).unwrap_or_default()
    }

    pub(crate) fn remember_export(&self, last: LastExport) -> Option<Edit> {
        self.book()?.publishing.edit(&self.files, |all| all.export = last).ok()?
    }

    /// A picture's caption as a reader sees it.
    pub(crate) fn caption(&self, picture: &str) -> Option<Styled> {
        let book = self.book()?;
        let caption = book.publishing.value.captioning(picture).caption;
        Some(
            Markup::Markdown
                .show(&caption, &mut Markup::Markdown.typography(&book.settings().language)),
        )
    }

    /// Makes the file's contents on another thread, and writes nothing.
    pub(crate) fn start_preview(
        &self,
        export: Export,
        wake: impl FnOnce() + Send + 'static,
    ) -> Job<Rendered> {
        let copy = self.snapshot();
        Job::start(wake, move |cancel| copy.render(&export, &cancel))
    }

    /// Exports the module as it is now, on another thread.
    pub(crate) fn start_export(
        &self,
        export: Export,
        wake: impl FnOnce() + Send + 'static,
    ) -> Job<Result<Exported, ExportError>> {
        let copy = self.snapshot();
        Job::start(wake, move |cancel| copy.export(&export, &cancel))
    }
}

fn blurred(picture: &Picture, density: f32) -> String {
    let [width, height] =
        [picture.width, picture.height].map(|side| (side as f32 * pdf::SHARP / density).ceil());
    format!(
        "The picture {} prints at {density:.0} dpi, and print shops ask for {}. At this size it needs {width} × {height} pixels.",
        picture.file,
        pdf::SHARP
    )
}

fn lacking(characters: &[char]) -> Option<String> {
    let shown = characters.iter().take(MOST_LACKING_SHOWN);
    let shown: Vec<_> = shown.map(char::to_string).collect();
    (!shown.is_empty()).then(|| {
        format!(
            "The PDF's fonts lack {} ({}), for which it shows boxes. Choose a font that has them. EPUB, HTML and Word use the reader's own.",
            count(characters.len(), "character"),
            shown.join(" ")
        )
    })
}
