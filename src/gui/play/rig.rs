//! Rigging a game to try something out: forcing the dice and editing the sheet.

use egui::{Context, DragValue, ScrollArea, Ui};

use crate::gui::editor::{Act, Dialog, Editor, Request};
use crate::gui::theme::space;
use crate::gui::widgets::{self, Verdict, confirm_or_cancel, error, focus_first, modal};
use crate::play::{Die, Fact, Outcome, Session};

/// With more things than this, the sheet's editor offers a filter.
const MOST_UNFILTERED: usize = 16;

pub(super) struct ForceDice(String, Die);

impl ForceDice {
    pub(crate) fn new(session: &Session) -> Self {
        Self(session.forced().iter().map(|face| format!("{face} ")).collect(), session.widest_die)
    }

    /// The faces, or the first word that is none. Faces of one digit need nothing between them.
    fn faces(&self) -> Result<Vec<u8>, String> {
        let (faces, words) =
            (self.1.faces(), self.0.split([' ', ',']).filter(|word| !word.is_empty()));
        let is_short = *faces.end() < 10;
        let parts = words.flat_map(|word| word.split_inclusive(move |_| is_short));
        parts
            .map(|word| word.parse().ok().filter(|face| faces.contains(face)).ok_or(word.into()))
            .collect()
    }
}

impl Dialog for ForceDice {
    fn show(&mut self, ctx: &Context, editor: &Editor) -> Verdict {
        modal(ctx, "Force the next dice", 380.0, |ui| {
            let field = widgets::line_edit(
                ui,
                &mut self.0,
                "The next dice",
                "Such as 6 6 1",
                ui.available_width(),
            );
            focus_first(ui, &field);
            let faces = self.faces();
            match &faces {
                Ok(_) => {
                    _ = widgets::hint(
                        ui,
                        "One number for each die, in the order in which they are rolled. After them, chance takes over.",
                    )
                }
                Err(word) => {
                    let (low, high) = self.1.faces().into_inner();
                    error(ui, &format!("A die shows {low} to {high}, never “{word}”."))
                }
            }
            let verdict = confirm_or_cancel(ui, "Force", faces.is_ok());
            if let (Verdict::Confirmed, Ok(faces)) = (verdict, faces) {
                editor.ask(Request::Game(Act::Force(faces)));
            }
            verdict
        })
    }
}

pub(super) struct EditSheet {
    before: Vec<Fact>,
    facts: Vec<Fact>,
    filter: String,
    is_over: bool,
}

impl EditSheet {
    pub(crate) fn new(session: &Session) -> Self {
        let is_over = matches!(session.frame().outcome, Outcome::Dead | Outcome::Won);
        Self { before: session.facts(), facts: session.facts(), filter: String::new(), is_over }
    }

    fn numbers(&mut self, ui: &mut Ui) {
        let (mut numbers, mut bases) = (Vec::new(), Vec::new());
        for fact in &mut self.facts {
            match fact {
                Fact::Number { number, is } => numbers.push((number, is)),
                Fact::Base { base, is } => bases.push((base, is)),
                _ => {}
            }
        }
        egui::Grid::new("numbers").spacing([space::SMALL, space::TIGHT]).min_col_width(0.0).show(
            ui,
            |ui| {
                for (name, value) in numbers {
                    let mut letters = name.chars();
                    ui.label(
                        letters
                            .next()
                            .into_iter()
                            .flat_map(char::to_uppercase)
                            .chain(letters)
                            .collect::<String>(),
                    );
                    widgets::named(
                        ui.add(DragValue::new(value).speed(0.1)),
                        &format!("{name} now"),
                    );
                    if let Some((_, base)) = bases.iter_mut().find(|(own, _)| *own == name) {
                        ui.weak("of");
                        widgets::named(
                            ui.add(DragValue::new(*base).speed(0.1)),
                            &format!("{name} at most"),
                        );
                    }
                    ui.end_row();
                }
            },
        );
    }

    fn things(&mut self, ui: &mut Ui) {
        let (mut items, mut codewords, mut scenes) = (Vec::new(), Vec::new(), Vec::new());
        for fact in &mut self.facts {
            match fact {
                Fact::Item { item, held } => items.push((&*item, held)),
                Fact::Visited { visited, held } => scenes.push((&*visited, held)),
                Fact::Codeword { codeword, held } => codewords.push((&*codeword, held)),
                _ => {}
            }
        }
        if items.len() + codewords.len() > MOST_UNFILTERED {
            widgets::line_edit(
                ui,
                &mut self.filter,
                "Filter the things",
                "Filter",
                ui.available_width() - space::MEDIUM,
            );
        }
        let filter = self.filter.clone();
        ui.spacing_mut().item_spacing.y = 0.0;
        for (heading, mut things) in
            [("Items", items), ("Codewords", codewords), ("Has been to", scenes)]
        {
            things.retain(|(name, _)| crate::text::holds_words(name, &filter));
            things.sort_by_key(|(name, _)| name.to_lowercase());
            if !things.is_empty() {
                widgets::heading(ui, heading);
            }
            for (name, held) in things {
                widgets::named(ui.checkbox(held, name), &format!("Has {name}"));
            }
            ui.add_space(space::SMALL);
        }
    }
}

impl Dialog for EditSheet {
    fn show(&mut self, ctx: &Context, editor: &Editor) -> Verdict {
        modal(ctx, "Edit the sheet", 500.0, |ui| {
            let height = (ctx.content_rect().height() - 240.0).min(340.0);
            let area = |name| {
                ScrollArea::vertical()
                    .id_salt(name)
                    .max_height(height)
                    .min_scrolled_height(height)
                    .auto_shrink([false, true])
            };
            ui.columns_const(|[left, right]| {
                area("numbers").show(left, |ui| self.numbers(ui));
                area("things").show(right, |ui| ui.vertical(|ui| self.things(ui)));
            });
            let hint = if self.is_over {
                "This game is over, and an edit will not undo that. Step back first."
            } else {
                "The edit is a step of the game: it can be taken back, saved and replayed."
            };
            widgets::hint(ui, hint);
            let verdict = confirm_or_cancel(ui, "Apply", self.facts != self.before);
            if verdict == Verdict::Confirmed {
                let changed = self.facts.iter().filter(|fact| !self.before.contains(fact));
                editor.ask(Request::Game(Act::Amend(changed.cloned().collect())));
            }
            verdict
        })
    }
}
