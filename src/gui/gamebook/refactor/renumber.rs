//! Renumbering or shuffling the scenes.

use egui::Context;

use super::preview::{Preview, WIDTH};
use crate::gamebook::model::Book;
use crate::gamebook::refactor::{Numbering, renumber};
use crate::gui::editor::{Dialog, Editor};
use crate::gui::theme::space;
use crate::gui::widgets::{self, Verdict, focus_first, icon, modal};

struct Renumber {
    keep: String,
    shuffle: bool,
    /// Only digits.
    seed: String,
    preview: Preview<Numbering>,
}

const SEED_DIGITS: usize = 19;

pub(crate) fn open(book: &Book) -> Box<dyn Dialog> {
    Box::new(Renumber {
        keep: Numbering::of_story(book, None).keep.join(", "),
        shuffle: false,
        seed: new_seed(),
        preview: Preview::new(),
    })
}

fn new_seed() -> String {
    rand::random_range(1..100_000).to_string()
}

impl Renumber {
    fn fields(&mut self, ui: &mut egui::Ui) {
        ui.label("Keep");
        let example = "numbers to stay, as in 1, 290";
        let field = widgets::line_edit(ui, &mut self.keep, "The numbers to keep", example, 250.0);
        focus_first(ui, &field);
        ui.add_space(space::MEDIUM);
        self.preview.tick_box(ui, &mut self.shuffle, "Shuffle");
        if self.shuffle {
            ui.add_space(space::MEDIUM);
            ui.label("Seed");
            widgets::line_edit(ui, &mut self.seed, "The shuffle's seed", "0", 90.0);
            self.seed.retain(|c| c.is_ascii_digit());
            self.seed.truncate(SEED_DIGITS);
            if widgets::icon_button(ui, icon::SHUFFLE, "Shuffle again").clicked() {
                self.seed = new_seed();
            }
        }
    }
}

impl Dialog for Renumber {
    fn show(&mut self, ctx: &Context, editor: &Editor) -> Verdict {
        modal(ctx, "Renumber or shuffle", WIDTH, |ui| {
            ui.horizontal(|ui| self.fields(ui));
            widgets::hint(
                ui,
                "The scenes are numbered from 1, with the start first. A shuffle keeps linked scenes apart.",
            );
            let keep = self.keep.split([',', ' ']).filter(|name| !name.is_empty());
            let numbering = Numbering {
                shuffle: self.shuffle.then(|| self.seed.parse().unwrap_or(0)),
                keep: keep.map(String::from).collect(),
            };
            self.preview.update(ctx, editor, numbering, renumber);
            let verb = if self.shuffle { "Shuffle the scenes" } else { "Renumber" };
            self.preview.show(ui, editor, 330.0, "No scene would change its number.", verb)
        })
    }
}
