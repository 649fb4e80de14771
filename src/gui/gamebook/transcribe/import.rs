//! The import dialog: a file or pasted text, and a preview before anything is written.

use std::path::{Path, PathBuf};

use egui::{Context, Label, RichText, ScrollArea, TextEdit, Ui};

use crate::gui::background::job;
use crate::gui::shell::{Imported, Importer, Preferences};
use crate::gui::theme::{self, space};
use crate::gui::widgets::{
    self, PathField, Verdict, Wanted, button_row, confirm_or_cancel, error, focus_first, icon,
    modal,
};
use crate::kind::SOURCE_FILE;
use crate::kind::unknown_encoding::telling_excerpt;
use crate::manuscript::{Decoder, ImportError, Scanner};
use crate::text::{Document, Encoding, count};
use crate::transcribe::{ImportOptions, ImportPlan, Importable, SourceError};
use crate::workspace::import::{ReadError, read_source};
use crate::workspace::{Job, Workspace, folder_for_title};

const TITLE: &str = "Import a book";
const MOST_NAMED: usize = 40;
const LANGUAGES: [(&str, &str); 6] = [
    ("en", "English"),
    ("fr", "French"),
    ("es", "Spanish"),
    ("it", "Italian"),
    ("pt", "Portuguese"),
    ("de", "German"),
];

/// A source, with the encoding that it was read in if it is not Unicode.
type Read = (Importable, Option<Encoding>);

pub(crate) struct ImportDialog {
    file: PathField,
    pasted: String,
    reading: Option<Job<Result<Read, ReadError>>>,
    /// Tells how far a scan has been read.
    scanner: Scanner,
    /// Where Tesseract is. It is asked for once Tesseract has been missed.
    tesseract: PathField,
    misses_tesseract: bool,
    preview: Option<Preview>,
    documents: PathBuf,
    failure: Option<String>,
}

struct Preview {
    source: Importable,
    encoding: Option<Encoding>,
    options: ImportOptions,
    adds: bool,
    plan: Option<Result<ImportPlan, String>>,
    folder: PathField,
    /// The field for a wording file, once it has been asked for.
    wording: Option<PathField>,
}

impl ImportDialog {
    /// Starts reading `file` at once, if one is given.
    pub(crate) fn new(
        ctx: &Context,
        documents: &Path,
        file: Option<&Path>,
        preferences: &Preferences,
    ) -> Self {
        let (pasted, reading, scanner, preview, failure) = Default::default();
        let mut import = Self {
            file: file.map(PathField::with).unwrap_or_default(),
            pasted,
            reading,
            scanner,
            tesseract: preferences.tesseract.as_deref().map(PathField::with).unwrap_or_default(),
            misses_tesseract: false,
            preview,
            documents: documents.into(),
            failure,
        };
        if file.is_some() {
            import.read(ctx, None);
        }
        import
    }

    fn read(&mut self, ctx: &Context, encoding: Option<Encoding>) {
        let (path, pasted) =
            (self.file.path().filter(|_| self.pasted.trim().is_empty()), self.pasted.clone());
        self.failure = None;
        self.scanner = Scanner::default();
        self.scanner.program = self.tesseract.path();
        self.scanner.language = self.preview.as_ref().and_then(|own| own.options.language.clone());
        let mut decoder = Decoder::new(encoding);
        decoder.scanner = self.scanner.clone();
        self.reading = job(ctx, move |cancel| {
            decoder.scanner.cancel = cancel;
            let source = match path {
                Some(path) => read_source(&path, &mut decoder),
                None => Importable::of_text(&pasted).map_err(Into::into),
            };
            Ok((source?, decoder.used()))
        });
    }

    fn finish_reading(&mut self, open: Option<&Workspace>) {
        let Some(result) = Job::finish(&mut self.reading) else {
            return;
        };
        self.misses_tesseract = matches!(
            result,
            Ok(Err(ReadError::Importable(SourceError::Book(ImportError::NoTesseract))))
        );
        let result = result
            .map_err(|failed| failed.to_string())
            .and_then(|own| own.map_err(|error| error.to_string()));
        let stem = self
            .file
            .path()
            .and_then(|path| Some(path.file_stem()?.to_string_lossy().into_owned()));
        let options = ImportOptions {
            title: stem.unwrap_or_else(|| "Imported Book".into()),
            ..ImportOptions::default()
        };
        // Pasted text is most often the next few pages of the book in hand.
        let adds = open.is_some() && !self.pasted.trim().is_empty();
        match (result, &mut self.preview) {
            (Ok(read), Some(preview)) => {
                ((preview.source, preview.encoding), preview.plan) = (read, None);
            }
            (Ok((source, encoding)), None) => {
                self.preview = Some(Preview {
                    source,
                    encoding,
                    options,
                    adds,
                    plan: None,
                    folder: PathField::default(),
                    wording: None,
                })
            }
            (Err(reason), _) => self.failure = Some(format!("Nothing was imported: {reason}.")),
        }
    }

    fn source(&mut self, ui: &mut Ui) -> Verdict {
        if self.reading.is_some() {
            progress(ui, &self.scanner);
            return if button_row(ui, |ui| ui.button("Cancel").clicked()) {
                Verdict::Cancelled
            } else {
                Verdict::Undecided
            };
        }
        ui.label("From a file");
        let field = self.file.ui(ui, "The book's file", Wanted::File("Books", Importable::ENDINGS));
        focus_first(ui, &field);
        widgets::hint(
            ui,
            "Text, Markdown, Word, OpenDocument, RTF, PDF (scanned too), EPUB, HTML, Libro Game Creator, Project Aon or Twine.",
        );
        if widgets::quiet(ui, icon::CAMERA, "Browse for a folder of scans or photographs…")
            .clicked()
        {
            self.file.browse(ui.ctx(), Wanted::Folder);
        }
        ui.label("Or from pasted text");
        ScrollArea::vertical().max_height(200.0).min_scrolled_height(200.0).show(ui, |ui| {
            let edit = TextEdit::multiline(&mut self.pasted)
                .desired_width(f32::INFINITY)
                .desired_rows(9)
                .font(theme::serif(14.0));
            let field = widgets::named(
                ui.add(edit.hint_text("1\nYou stand at a gate. To go in, turn to 84.")),
                "Pasted text",
            );
            // Here, Enter only starts a new line.
            _ = field.has_focus() && widgets::take_key(ui, egui::Key::Enter);
        });
        self.failure.iter().for_each(|failure| error(ui, failure));
        if self.misses_tesseract {
            ui.label("Tesseract's folder");
            self.tesseract.ui(ui, "Tesseract's folder", Wanted::Folder);
        }
        let verdict = confirm_or_cancel(
            ui,
            "Preview",
            self.file.path().is_some() || !self.pasted.trim().is_empty(),
        );
        if verdict == Verdict::Confirmed || self.file.just_picked {
            self.read(ui.ctx(), None);
            return Verdict::Undecided;
        }
        verdict
    }
}

fn progress(ui: &mut Ui, scanner: &Scanner) {
    ui.horizontal(|ui| (ui.spinner(), ui.label("Reading the book…")));
    if let [read, all @ (1..)] = scanner.progress() {
        ui.add(egui::ProgressBar::new(read as f32 / all as f32).desired_height(space::SMALL));
        widgets::hint(ui, format!("{read} of {} read", count(all, "page")));
    }
}

impl Preview {
    /// Shows how a text that is not Unicode was read, and gives any encoding picked in its place.
    fn other_encoding(&self, ui: &mut Ui) -> Option<Encoding> {
        let (used, mut picked) = (self.encoding?, None);
        widgets::card(ui).show(ui, |ui| {
            ui.set_min_width(ui.available_width());
            ui.horizontal(|ui| {
                ui.label("The text is not Unicode. It is read as");
                let button = widgets::named(
                    ui.add(widgets::list_button(&used.title())),
                    "The text's encoding",
                );
                let options =
                    || Encoding::familiar().map(|own| (own, own.title().to_string())).collect();
                picked = widgets::drop_down(&button, Some(&used), options);
            });
            let line = RichText::new(telling_excerpt(self.source.prose())).font(theme::serif(14.0));
            ui.add(Label::new(line).truncate());
        });
        picked
    }

    fn show(&mut self, ui: &mut Ui, open: Option<&Workspace>, documents: &Path) {
        let into = open
            .filter(|_| self.adds)
            .and_then(|workspace| Some((workspace.book()?, workspace.files())));
        let made = self.plan.get_or_insert_with(|| {
            self.source.plan(into, &self.options).map_err(|error| error.to_string())
        });
        let before = (self.adds, self.options.clone());
        match made {
            Err(reason) => error(ui, &format!("Nothing can be imported: {reason}.")),
            Ok(plan) => {
                if self.folder.text.is_empty() && !self.adds {
                    self.folder = PathField::with(&documents.join(folder_for_title(&plan.title)));
                }
                summary(ui, plan);
                ui.horizontal_wrapped(|ui| {
                    ui.label("Read as");
                    for (code, name) in LANGUAGES {
                        if ui.selectable_label(plan.language == code, name).clicked() {
                            self.options.language = Some(code.into());
                        }
                    }
                    if self.wording.is_none() && ui.button("Other wording…").clicked() {
                        self.wording = Some(PathField::default());
                    }
                });
            }
        }
        self.own_wording(ui);
        if let Some(workspace) = open {
            let mut errand = (self.adds, self.options.updates);
            ui.horizontal_wrapped(|ui| {
                ui.radio_value(&mut errand, (false, false), "Make a new book");
                ui.radio_value(&mut errand, (true, false), format!("Add to {}", workspace.title()));
                if matches!(self.source, Importable::Book(_)) && workspace.files().get(SOURCE_FILE).is_some() {
                    let update = ui.radio_value(&mut errand, (true, true), "Update it from this version");
                    update.on_hover_text("Sections whose text has changed are read afresh. The rest keep your mends.");
                }
            });
            (self.adds, self.options.updates) = errand;
        }
        if !self.adds {
            ui.label("The new book's folder");
            let field = self.folder.ui(ui, "The new book's folder", Wanted::Folder);
            focus_first(ui, &field);
        }
        if before != (self.adds, self.options.clone()) {
            self.plan = None;
            ui.ctx().request_repaint();
        }
    }

    fn own_wording(&mut self, ui: &mut Ui) {
        let Some(field) = &mut self.wording else {
            return;
        };
        ui.label("A wording file, with phrases or a language that Turnto lacks");
        let typed = field.ui(ui, "The wording file", Wanted::File("Wording", &["toml"]));
        if typed.changed() || field.just_picked {
            let file = field.path().filter(|path| path.is_file());
            let bytes = file.and_then(|path| crate::disk::read_chosen(path.as_ref()).ok());
            self.options.wording = bytes.map(|bytes| Document::read(bytes).text().into());
        }
        if field.path().is_some() && self.options.wording.is_none() {
            widgets::hint(ui, "No file can be read there, so none is used.");
        }
    }

    fn carry_out(&self) -> Result<Imported, String> {
        let edits = self.plan.clone().unwrap_or(Err(String::new()))?.edits;
        match self.folder.path().filter(|_| !self.adds) {
            Some(root) => Workspace::create_from(&root, edits)
                .map(|()| Imported::New(root))
                .map_err(|error| error.to_string()),
            None => Ok(Imported::Added(edits)),
        }
    }
}

fn summary(ui: &mut Ui, plan: &ImportPlan) {
    ui.add(Label::new(RichText::new(&plan.title).font(theme::serif(19.0))).truncate());
    let counts = plan.counts;
    let figures = [
        (counts.sections, "section"),
        (counts.links, "link"),
        (counts.tests, "dice test"),
        (counts.fights, "fight"),
        (counts.events, "event"),
        (counts.endings, "ending"),
    ];
    ui.label(figures.map(|(number, noun)| count(number, noun)).join("  ·  "));
    widgets::hint(ui, format!("The character: {}", plan.character));
    if !plan.updated.is_empty() {
        let more = if plan.updated.len() > MOST_NAMED { " and more" } else { "" };
        let names = plan.updated[..plan.updated.len().min(MOST_NAMED)].join(", ");
        ui.label(format!(
            "Changed, and to be read afresh: {names}{more}. Their old text and rules go into notes."
        ));
    }
    if !plan.kept.is_empty() {
        widgets::hint(
            ui,
            format!(
                "Left as they are, since the book has them already: {}.",
                count(plan.kept.len(), "section")
            ),
        );
    }
    widgets::heading(ui, &format!("{} to review afterwards", count(plan.notes.len(), "doubt")));
    if !plan.notes.is_empty() {
        widgets::card(ui).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            // A Twine story's scenes have names, which need more room than numbers.
            let has_names = plan.notes.iter().any(|note| note.scene.len() > 5);
            let column = if has_names { 170.0 } else { 44.0 };
            let (row, height) = (space::LARGE, (plan.notes.len() as f32).min(8.5) * space::LARGE);
            ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height)
                .auto_shrink(false)
                .show_rows(ui, row, plan.notes.len(), |ui, visible| {
                    for note in &plan.notes[visible] {
                        let rect = widgets::list_row(ui, row, false, &note.message)
                            .on_hover_text(&note.message)
                            .rect;
                        let scene = if note.scene.is_empty() { "Book" } else { &note.scene };
                        widgets::paint_line(
                            ui,
                            RichText::new(scene).font(theme::bold(12.5)),
                            (rect.left(), rect.left() + column),
                            rect.center().y,
                        );
                        widgets::paint_line(
                            ui,
                            RichText::new(&note.message).size(12.5),
                            (rect.left() + column + 4.0, rect.right()),
                            rect.center().y,
                        );
                    }
                });
        });
    }
}

impl Importer for ImportDialog {
    fn show(
        &mut self,
        ctx: &Context,
        open: Option<&Workspace>,
        preferences: &mut Preferences,
    ) -> Option<Imported> {
        self.finish_reading(open);
        let (mut imported, mut other_encoding) = (None, None);
        let scan_language = |preview: &Option<Preview>| {
            preview
                .as_ref()
                .filter(|own| own.source.is_scan())
                .map(|own| own.options.language.clone())
        };
        let language = scan_language(&self.preview);
        if language.is_some() {
            preferences.tesseract = self.tesseract.path();
        }
        let verdict = modal(ctx, TITLE, 640.0, |ui| match &mut self.preview {
            None => self.source(ui),
            Some(preview) => {
                other_encoding = preview.other_encoding(ui);
                preview.show(ui, open, &self.documents);
                self.reading.iter().for_each(|_| progress(ui, &self.scanner));
                self.failure.iter().for_each(|failure| error(ui, failure));
                let is_ready = preview
                    .plan
                    .as_ref()
                    .is_some_and(|plan| plan.as_ref().is_ok_and(|plan| plan.counts.sections > 0));
                let verdict = confirm_or_cancel(
                    ui,
                    "Import",
                    is_ready
                        && self.reading.is_none()
                        && (preview.adds || preview.folder.path().is_some()),
                );
                if verdict == Verdict::Confirmed {
                    (imported, self.failure) = preview
                        .carry_out()
                        .map_or_else(|reason| (None, Some(reason)), |done| (Some(done), None));
                }
                verdict
            }
        });
        if other_encoding.is_some() || language != scan_language(&self.preview) {
            self.read(ctx, other_encoding);
        }
        imported.or((verdict == Verdict::Cancelled).then_some(Imported::Cancelled))
    }
}
