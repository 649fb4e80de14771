//! The export dialog: a format, its options, a warning of any errors, and the file to write.

use std::path::{Path, PathBuf};

use egui::{Context, Label, RichText, Ui, vec2};

use super::preview::Preview;
use crate::gui::background::{job, job_on};
use crate::gui::editor::{Dialog, Editor};
use crate::gui::theme::{colours, space};
use crate::gui::widgets::{
    self, PathField, Verdict, Wanted, button_row, cautions, confirm_or_cancel, error, focus_first,
    icon, modal,
};
use crate::kind::{Bleed, LastExport, Playing};
use crate::publish::formats::PageSize;
use crate::publish::formats::pdf::Typeface;
use crate::text::{Revision, count};
use crate::workspace::export::{Export, ExportError, Exported, Format, font_names};
use crate::workspace::{Job, Workspace, folder_for_title, folder_name};

const LABEL_WIDTH: f32 = 66.0;

const FORM_WIDTH: f32 = 604.0;

/// The web pages are named apart, so that none replaces another.
fn suffix(format: Format) -> &'static str {
    match format {
        Format::Report => "-report",
        Format::Playable => "-game",
        _ => "",
    }
}

/// The row of the form in which a format is offered.
fn group(format: Format) -> &'static str {
    match format {
        Format::Playable => "A game",
        _ if format.is_book() => "A book",
        _ => "Other",
    }
}

/// A format's name, and what it is for.
fn describe(format: Format) -> (&'static str, &'static str) {
    match format {
        Format::Pdf => ("PDF", "A book to print, with its rules and an adventure sheet."),
        Format::Epub => ("EPUB", "A book for e-readers and e-book shops."),
        Format::Html => (
            "Web page",
            "The printed book as one file: the reader rolls the dice and keeps the sheet.",
        ),
        Format::Playable => (
            "Playable in a browser",
            "One file that anyone can play, offline or on a phone. It applies every rule itself.",
        ),
        Format::Docx => ("Word", "A manuscript for a publisher, with heading styles and links."),
        Format::Text => ("Plain text", "The whole book, with no formatting."),
        Format::Twee => ("Twine", "A Twee 3 story, with a passage for each scene."),
        Format::Xlgc => {
            ("Libro Game Creator", "An .xlgc file, with its sections, links and endings.")
        }
        Format::Svg => {
            ("Map picture", "The map as an SVG picture, with the cards where you put them.")
        }
        Format::Dot => ("Graphviz", "The map as a DOT graph, for Graphviz to lay out."),
        Format::Report => {
            ("Editor’s report", "One web page of problems, word counts, odds and playtest notes.")
        }
    }
}

/// What to know before writing. Finding it may take a while in a large book.
#[derive(Default)]
struct Cautions {
    asked: Option<(Revision, Format, Option<u64>)>,
    job: Option<Job<Vec<String>>>,
    found: Vec<String>,
}

impl Cautions {
    /// Lists them with the preview's `notices`, and says whether there are any, once that is known.
    fn show(
        &mut self,
        ui: &mut Ui,
        workspace: &Workspace,
        (format, shuffle): (Format, Option<u64>),
        notices: &[String],
    ) -> Option<bool> {
        let wanted = Some((workspace.revision(), format, shuffle));
        if std::mem::replace(&mut self.asked, wanted) != wanted {
            self.job = job_on(ui.ctx(), workspace, move |module| module.cautions(format, shuffle));
        }
        if let Some(result) = Job::finish(&mut self.job) {
            self.found = result.unwrap_or_else(|failed| vec![format!("{failed}.")]);
        }
        let all = [&self.found, notices].concat();
        if !all.is_empty() {
            cautions(
                ui,
                &format!("{} to know first.", count(all.len(), "thing")),
                colours(ui).warning,
                &all,
            );
        }
        self.job.is_none().then_some(!self.found.is_empty())
    }
}

pub(crate) struct ExportDialog {
    format: Format,
    path: PathField,
    /// The file's name without its ending, for when the path names only a folder.
    stem: String,
    page: String,
    shuffle: bool,
    seed: u32,
    font: String,
    /// The fonts that there are, once their list has been opened.
    fonts: (Option<Job<Vec<String>>>, Vec<String>),
    bleed: Bleed,
    playing: Playing,
    preview: Preview,
    job: Option<Job<Result<Exported, ExportError>>>,
    cautions: Cautions,
    failure: Option<String>,
    /// What there is to say of a file that has been written.
    done: Option<(String, Vec<String>)>,
}

impl ExportDialog {
    /// Suggests a file in `folder`.
    pub(crate) fn new(workspace: &Workspace, folder: &Path) -> Self {
        let last = workspace.last_export();
        let named = Format::ALL.into_iter().find(|format| format.name() == last.format);
        let usual = if can_be_printed(workspace) { Format::Pdf } else { Format::Playable };
        let mut dialog = Self {
            format: named.unwrap_or(usual),
            path: PathField::default(),
            stem: folder_for_title(&workspace.title()),
            page: if last.page.is_empty() { PageSize::NAMED[0].0.into() } else { last.page },
            shuffle: last.shuffle.is_some(),
            seed: last.shuffle.unwrap_or_else(|| rand::random_range(1..100_000)),
            font: last.font,
            fonts: Default::default(),
            bleed: last.bleed,
            playing: last.playing,
            preview: Preview::default(),
            job: None,
            cautions: Cautions::default(),
            failure: None,
            done: None,
        };
        dialog.path = PathField::with(&dialog.file_in(folder, &dialog.stem));
        dialog
    }

    fn file_in(&self, folder: &Path, stem: &str) -> PathBuf {
        folder.join(format!("{stem}{}.{}", suffix(self.format), self.format.ending()))
    }

    /// The path, completed if it lacks a name or the format's ending.
    fn file(&self) -> Option<PathBuf> {
        let path = self.path.path()?;
        Some(match Format::of(&path) {
            _ if path.is_dir() => self.file_in(&path, &self.stem),
            Some(named) if named.ending() == self.format.ending() => path,
            _ => path.with_added_extension(self.format.ending()),
        })
    }

    fn choose(&mut self, format: Format) {
        let (old, file) = (self.format, self.file());
        (self.format, self.failure) = (format, None);
        if let Some((folder, stem)) = file.as_ref().and_then(|f| f.parent().zip(f.file_stem())) {
            let stem = stem.to_string_lossy();
            let plain = stem.strip_suffix(suffix(old));
            self.path = PathField::with(&self.file_in(folder, plain.unwrap_or(&stem)));
        }
    }

    fn formats(&mut self, ui: &mut Ui, workspace: &Workspace) {
        for heading in ["A game", "A book", "Other"] {
            let offered = (Format::ALL.into_iter())
                .filter(|own| group(*own) == heading && workspace.refuses(*own).is_none());
            let offered: Vec<_> = offered.collect();
            if offered.is_empty() {
                continue;
            }
            row(ui, heading, |ui| {
                for format in offered {
                    if ui.radio(self.format == format, describe(format).0).clicked() {
                        self.choose(format);
                    }
                    ui.add_space(space::TIGHT);
                }
                if heading == group(Format::Playable) {
                    ui.add_enabled_ui(self.format == Format::Playable, |ui| self.play_options(ui));
                }
            });
        }
        row(ui, "", |ui| _ = widgets::hint(ui, describe(self.format).1));
    }

    /// Stores the settings with the book, but for those that are as usual.
    fn remember(&self, editor: &Editor) {
        let unless = |own: &str, usual: &str| {
            if own.trim().eq_ignore_ascii_case(usual) { String::new() } else { own.trim().into() }
        };
        let last = LastExport {
            format: unless(self.format.name(), Format::Pdf.name()),
            page: unless(&self.page, PageSize::NAMED[0].0),
            font: self.font.clone(),
            bleed: self.bleed,
            playing: self.playing,
            shuffle: self.shuffle.then_some(self.seed),
        };
        editor
            .workspace
            .remember_export(last)
            .into_iter()
            .for_each(|edit| editor.edit("Remember the export's settings", vec![edit]));
    }

    fn fonts(&mut self, ui: &mut Ui) {
        let (usual, (finding, names)) = (Typeface::BUILT_IN[0].0, &mut self.fonts);
        Job::finish(finding).into_iter().for_each(|found| *names = found.unwrap_or_default());
        if names.is_empty() && finding.is_none() {
            *finding = job(ui.ctx(), |_| font_names());
        }
        let current = if self.font.is_empty() { usual } else { &self.font }.to_owned();
        let button = widgets::named(ui.add(widgets::list_button(&current)), "The book's font");
        let options = || names.iter().map(|name| (name.clone(), name.clone())).collect();
        if let Some(font) = widgets::drop_down(&button, Some(&current), options) {
            self.font = if font == usual { String::new() } else { font };
        }
    }

    fn play_options(&mut self, ui: &mut Ui) {
        ui.checkbox(&mut self.playing.may_step_back, "Readers may step back");
        ui.checkbox(&mut self.playing.has_notes, "Testers can leave notes")
            .on_hover_text("They save their notes as one file, which you drop on this window.");
    }

    fn bleeds(&mut self, ui: &mut Ui) {
        let options = [
            (Bleed::None, "Reading", "With the cover, and numbers that can be clicked."),
            (
                Bleed::Outer,
                "A print shop",
                "The inside pages, with ⅛ in of bleed on the three outer edges, as most shops ask.",
            ),
            (
                Bleed::All,
                "A shop, with bleed all round",
                "The inside pages, with ⅛ in of bleed on all four edges.",
            ),
        ];
        for (bleed, name, tip) in options {
            ui.radio_value(&mut self.bleed, bleed, name).on_hover_text(tip);
        }
    }

    fn page_sizes(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (name, width, height) in PageSize::NAMED {
            let is_chosen = self.page.trim().eq_ignore_ascii_case(name);
            let button = ui.selectable_label(is_chosen, name);
            if button.on_hover_text(format!("{width} × {height} mm")).clicked() {
                self.page = name.into();
            }
        }
        widgets::line_edit(ui, &mut self.page, "The page's size", "129x198", 90.0)
            .on_hover_text("Or type a size: 129x198 in millimetres, or 6x9in");
    }

    fn shuffling(&mut self, ui: &mut Ui) {
        ui.checkbox(&mut self.shuffle, "Shuffle their numbers")
            .on_hover_text("Only in the exported book. The module is not changed.");
        if self.shuffle {
            ui.label("with the seed");
            let seed = ui.add(egui::DragValue::new(&mut self.seed));
            widgets::named(seed, "The shuffle's seed")
                .on_hover_text("The same seed gives the same numbers");
        }
    }

    fn destination(&mut self, ui: &mut Ui, workspace: &Workspace) {
        row(ui, "File", |ui| {
            let field = ui.vertical(|ui| self.path.ui(ui, "The file's path", Wanted::Folder));
            focus_first(ui, &field.inner);
        });
        // As on the command line, a typed ending picks the format.
        let named = self.path.path().and_then(|path| Format::of(&path));
        let named = named.filter(|own| own.ending() != self.format.ending());
        if let Some(format) = named.filter(|own| workspace.refuses(*own).is_none()) {
            self.format = format;
        }
        if let Some(file) = self.file().filter(|file| file.is_file()) {
            let words = format!("{} is there already, and will be replaced.", folder_name(&file));
            row(ui, "", |ui| _ = widgets::hint(ui, words));
        }
    }

    fn export(&self, to: PathBuf, page: PageSize) -> Export {
        Export {
            shuffle: self.shuffle.then_some(self.seed.into()),
            page,
            font: self.font.clone(),
            bleed: self.bleed,
            playing: self.playing,
            ..Export::new(self.format, to)
        }
    }

    /// The form, and beside it the pages if there is room.
    fn columns(&mut self, ui: &mut Ui, editor: &Editor) -> Verdict {
        let room = vec2(
            ui.available_width() - FORM_WIDTH - space::LARGE,
            (ui.ctx().content_rect().height() - 230.0).clamp(160.0, 520.0),
        );
        ui.horizontal_top(|ui| {
            let verdict = ui
                .vertical(|ui| {
                    ui.set_max_width(FORM_WIDTH.min(ui.available_width()));
                    self.form(ui, editor)
                })
                .inner;
            if can_be_printed(&editor.workspace) && room.x > 220.0 {
                ui.add_space(space::MEDIUM);
                ui.vertical(|ui| match self.page.parse() {
                    Ok(page) if self.format == Format::Pdf => {
                        let export = self.export(PathBuf::new(), page);
                        self.preview.show(ui, &editor.workspace, &export, room);
                    }
                    _ => {
                        ui.set_min_size(room + vec2(0.0, space::ROW + space::SMALL));
                        ui.set_max_height(room.y);
                        widgets::empty(
                            ui,
                            icon::BOOK_OPEN,
                            "A PDF's pages are shown here.",
                            |_| {},
                        );
                    }
                });
            }
            verdict
        })
        .inner
    }

    fn form(&mut self, ui: &mut Ui, editor: &Editor) -> Verdict {
        let workspace = &editor.workspace;
        self.formats(ui, workspace);
        // Options that do not apply stay in view, so that nothing moves under the pointer.
        if can_be_printed(workspace) {
            let (has_pages, is_book) = (self.format.has_pages(), self.format.is_book());
            ui.add_enabled_ui(has_pages, |ui| row(ui, "Page", |ui| self.page_sizes(ui)));
            ui.add_enabled_ui(self.format == Format::Pdf, |ui| {
                row(ui, "Font", |ui| self.fonts(ui));
                row(ui, "Made for", |ui| self.bleeds(ui));
            });
            ui.add_enabled_ui(is_book, |ui| row(ui, "Sections", |ui| self.shuffling(ui)));
        }
        self.destination(ui, workspace);
        let page = match self.page.parse::<PageSize>() {
            Err(reason) if self.format.has_pages() => {
                error(ui, &format!("For the page, {reason}."));
                None
            }
            parsed => Some(parsed.unwrap_or_default()),
        };
        let force = warning(ui, workspace, self.format);
        let shuffle = self.shuffle.then_some(self.seed.into());
        let has_cautions = self.cautions.show(
            ui,
            workspace,
            (self.format, shuffle),
            if self.format == Format::Pdf { &self.preview.notices } else { &[] },
        );
        let in_preview = self.preview.failure.as_ref().filter(|_| self.format == Format::Pdf);
        self.failure.as_ref().or(in_preview).iter().for_each(|failure| error(ui, failure));
        let export = has_cautions
            .and(self.file())
            .zip(page)
            .map(|(to, page)| Export { force, ..self.export(to, page) });
        let verb = if force || has_cautions == Some(true) { "Export anyway" } else { "Export" };
        match (confirm_or_cancel(ui, verb, export.is_some()), export) {
            (Verdict::Confirmed, Some(export)) => {
                let ctx = ui.ctx().clone();
                self.remember(editor);
                self.job = Some(workspace.start_export(export, move || ctx.request_repaint()));
                Verdict::Undecided
            }
            (verdict, _) => verdict,
        }
    }

    fn take_result(&mut self) {
        let Some(result) = Job::finish(&mut self.job) else {
            return;
        };
        let result = result.map_err(|failed| format!("{failed}."));
        match result.and_then(|result| result.map_err(|error| error.to_string())) {
            Ok(Exported { summary, notices, .. }) => {
                let file = self.file().unwrap_or_default();
                self.done = Some((format!("Exported {summary} to {}.", file.display()), notices));
            }
            Err(failure) => self.failure = Some(failure),
        }
    }
}

fn row(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        widgets::column(ui, LABEL_WIDTH, RichText::new(label).color(colours(ui).muted));
        contents(ui);
    });
}

/// Lists the module's errors, and says whether there are any.
fn warning(ui: &mut Ui, workspace: &Workspace, format: Format) -> bool {
    let errors = workspace.obstacles(format);
    let errors: Vec<_> = errors.map(|p| format!("{}: {}", p.place(), p.message)).collect();
    if !errors.is_empty() {
        let heading = format!(
            "This module has {}, which a reader may run into.",
            count(errors.len(), "error")
        );
        cautions(ui, &heading, colours(ui).error, &errors);
    }
    !errors.is_empty()
}

impl Dialog for ExportDialog {
    fn show(&mut self, ctx: &Context, editor: &Editor) -> Verdict {
        self.take_result();
        if let Some((news, _)) = self.done.take_if(|(_, notices)| notices.is_empty()) {
            editor.tell(news);
            return Verdict::Confirmed;
        }
        let has_pages =
            can_be_printed(&editor.workspace) && self.done.is_none() && self.job.is_none();
        modal(ctx, "Export", if has_pages { 1180.0 } else { FORM_WIDTH }, |ui| {
            let button = match (&self.done, &self.job) {
                (None, None) => return self.columns(ui, editor),
                (Some((news, notices)), _) => {
                    ui.add(Label::new(news).wrap());
                    for notice in notices {
                        ui.add(Label::new(RichText::new(notice).color(colours(ui).warning)).wrap());
                    }
                    "Close"
                }
                (None, Some(_)) => {
                    ui.horizontal(|ui| (ui.spinner(), ui.label("Exporting…")));
                    "Cancel"
                }
            };
            let button = button_row(ui, |ui| ui.button(button));
            if self.done.is_some() {
                focus_first(ui, &button);
            }
            match button.clicked() {
                true => Verdict::Cancelled,
                false => Verdict::Undecided,
            }
        })
    }
}

fn can_be_printed(workspace: &Workspace) -> bool {
    workspace.refuses(Format::Pdf).is_none()
}
