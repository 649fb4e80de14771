//! The welcome screen.

use std::path::PathBuf;

use egui::{CentralPanel, Frame, Key, RichText, ScrollArea, Ui};

use super::prompts::Prompt;
use super::{App, Intent};
use crate::gui::commands::Command;
use crate::gui::theme::{self, colours, space};
use crate::gui::widgets::{self, PathField, Wanted, icon, titled_row};
use crate::text::count;
use crate::workspace::{Home, SAMPLES, folder_name};
use crate::{catalogue, disk, files};

const WIDTH: f32 = 820.0;

pub(super) struct Welcome {
    path: PathField,
    /// Modules with unsaved work from an earlier run, and how many files that is.
    abandoned: Vec<(PathBuf, usize)>,
    logo: Option<egui::TextureHandle>,
}

impl Welcome {
    pub(crate) fn new(home: &Home) -> Self {
        let abandoned = disk::abandoned(&home.stashes())
            .into_iter()
            .map(|work| (work.whereabouts().unwrap_or(work.root), work.edits.len()));
        Self { path: PathField::default(), abandoned: abandoned.collect(), logo: None }
    }
}

impl App {
    pub(super) fn welcome_screen(&mut self, ui: &mut Ui) {
        CentralPanel::default().frame(Frame::new().fill(colours(ui).pane)).show(ui, |ui| {
            if self.loading.is_some() {
                self.loading.take_if(|loading| loading.ui(ui));
                return;
            }
            let margin = ((ui.available_width() - WIDTH) / 2.0).max(space::LARGE);
            let top = ((ui.available_height() - 620.0) / 2.5).max(space::LARGE);
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                let area = ui.available_rect_before_wrap().shrink2(egui::vec2(margin, 0.0));
                ui.scope_builder(egui::UiBuilder::new().max_rect(area), |ui| {
                    ui.add_space(top);
                    self.masthead(ui);
                    ui.spacing_mut().item_spacing.x = 2.0 * space::LARGE;
                    ui.columns(2, |columns| {
                        columns.iter_mut().for_each(|ui| {
                            ui.spacing_mut().item_spacing = egui::vec2(6.0, space::TIGHT)
                        });
                        columns[0].vertical(|ui| self.beginnings(ui));
                        columns[1].vertical(|ui| self.samples(ui));
                    });
                });
            });
        });
    }

    fn masthead(&mut self, ui: &mut Ui) {
        let load = || {
            widgets::decode_picture(crate::gui::ICON).ok().map(|logo| {
                ui.ctx().load_texture(
                    "logo",
                    logo,
                    egui::TextureOptions::LINEAR
                        .with_mipmap_mode(Some(egui::TextureFilter::Linear)),
                )
            })
        };
        self.welcome.logo = self.welcome.logo.take().or_else(load);
        ui.horizontal(|ui| {
            self.welcome.logo.iter().for_each(|logo| {
                _ = ui.add(egui::Image::new(logo).fit_to_exact_size(egui::Vec2::splat(72.0)))
            });
            ui.add_space(space::SMALL);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.label(RichText::new("Turnto").font(theme::serif(34.0)));
                ui.label(RichText::new("Write, map, check and play gamebooks.").size(15.0).weak());
            });
        });
        ui.add_space(1.5 * space::LARGE);
    }

    fn beginnings(&mut self, ui: &mut Ui) {
        widgets::heading(ui, "Begin");
        if titled_row(ui, icon::FILE_PLUS, "New book", "A gamebook, or a game of another kind.") {
            self.run(Command::NewModule, ui.ctx());
        }
        if titled_row(
            ui,
            icon::FILE_ARROW_DOWN,
            "Import a printed book",
            "From a scan, a PDF, a document or Twine.",
        ) {
            self.run(Command::Import, ui.ctx());
        }
        if titled_row(
            ui,
            icon::GRADUATION_CAP,
            "Learn Turnto",
            "Two short tutorials, and the manual.",
        ) {
            self.run(Command::Manual, ui.ctx());
        }
        ui.add_space(space::MEDIUM);
        widgets::heading(ui, "Open");
        let field = self.welcome.path.ui(ui, "Folder to open", Wanted::Folder);
        let is_given = self.welcome.path.just_picked
            || (field.lost_focus() && widgets::take_key(ui, Key::Enter));
        if let Some(path) = self.welcome.path.path().filter(|_| is_given) {
            self.intend(ui.ctx(), Intent::Open(path));
        }
        widgets::hint(
            ui,
            "A book's folder or zip file, or a folder of books. Press Enter, or drop it on this window.",
        );
        ui.add_space(space::MEDIUM);
        self.recent(ui);
    }

    fn samples(&mut self, ui: &mut Ui) {
        widgets::heading(ui, "Samples");
        for sample in SAMPLES {
            if titled_row(ui, icon::BOOK_OPEN_TEXT, sample.title, sample.description) {
                match sample.copy_in(&self.home.samples()) {
                    Ok(root) => self.intend(ui.ctx(), Intent::Open(root)),
                    Err(error) => self.prompt = Some(Prompt::CannotOpen(error.to_string())),
                }
            }
        }
    }

    fn recent(&mut self, ui: &mut Ui) {
        let mut chosen = None;
        if !self.welcome.abandoned.is_empty() {
            widgets::heading(ui, "Unsaved work");
            for (root, files) in &self.welcome.abandoned {
                let files = count(*files, "file");
                let detail = if root.exists() {
                    format!("Turnto stopped with {files} unsaved.")
                } else {
                    format!("{files} unsaved. If you moved its folder, open that instead.")
                };
                if titled_row(
                    ui,
                    icon::LIFEBUOY,
                    &format!("Recover {}", folder_name(root)),
                    &detail,
                ) {
                    chosen = Some(root.clone());
                }
            }
            ui.add_space(space::MEDIUM);
        }
        widgets::heading(ui, "Recent");
        if self.preferences.recent.is_empty() {
            widgets::hint(ui, "The books that you open will be listed here.");
        }
        for root in &self.preferences.recent {
            if titled_row(ui, icon::BOOK, &folder_name(root), &root.display().to_string()) {
                chosen = Some(root.clone());
            }
        }
        if let Some(root) = chosen {
            // Unsaved work outlives its folder, so it needs a folder to come back to.
            let is_orphaned =
                !root.exists() && self.welcome.abandoned.iter().any(|(own, _)| *own == root);
            let is_one_file =
                catalogue::detect(&[folder_name(&root)]).is_some_and(|kind| kind.is_one_file);
            let file = if is_one_file { root.clone() } else { root.join(files::SETTINGS) };
            if is_orphaned
                && file.parent().is_some_and(|folder| std::fs::create_dir_all(folder).is_ok())
            {
                _ = disk::write_atomically(&file, b"");
            }
            self.intend(ui.ctx(), Intent::Open(root));
        }
    }
}
