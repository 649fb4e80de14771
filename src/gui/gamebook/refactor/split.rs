//! Choosing where to cut a scene in two.

use egui::{Context, Key, RichText, ScrollArea, Stroke, Ui};

use super::preview::{Preview, WIDTH};
use crate::gamebook::model::Scene;
use crate::gamebook::refactor::{SplitPoint, split, split_points};
use crate::gui::editor::{Dialog, Editor};
use crate::gui::find::lines;
use crate::gui::theme::{self, colours, space};
use crate::gui::widgets::{self, Verdict, focus_first, icon, modal};
use crate::text::squeeze;

const SHOWN_SENTENCES: usize = 7;

struct Split {
    scene: String,
    name: String,
    /// Which of the sentences starts the second half. Never the first.
    cut: usize,
    must_scroll: bool,
    preview: Preview<(usize, String)>,
}

/// Starts at the paragraph nearest the middle, or failing that the sentence.
pub(crate) fn open(scene: &Scene) -> Box<dyn Dialog> {
    let points = split_points(scene.text()).into_iter().enumerate();
    let middle = scene.text().len() / 2;
    let best = points.min_by_key(|(_, p)| (!p.starts_paragraph, p.at.abs_diff(middle)));
    Box::new(Split {
        scene: scene.name.clone(),
        name: String::new(),
        cut: best.map_or(1, |(index, _)| index + 1),
        must_scroll: true,
        preview: Preview::new(),
    })
}

impl Split {
    fn sentences(&mut self, ui: &mut Ui, text: &str, starts: &[SplitPoint], name: &str) {
        let height = (starts.len() as f32).min(SHOWN_SENTENCES as f32 + 0.5) * space::ROW;
        let area = ScrollArea::vertical()
            .id_salt("sentences")
            .max_height(height)
            .min_scrolled_height(height);
        ui.spacing_mut().item_spacing.y = 0.0;
        area.show_rows(ui, space::ROW, starts.len(), |ui, visible| {
            if !ui.is_sizing_pass() && std::mem::take(&mut self.must_scroll) {
                lines::scroll_to(ui, self.cut, visible.start);
            }
            for index in visible {
                let end = starts.get(index + 1).map_or(text.len(), |next| next.at);
                let sentence = squeeze(&text[starts[index].at..end]);
                let row = widgets::list_row(ui, space::ROW, false, &sentence);
                let (rect, colours) = (row.rect, colours(ui));
                let (mut right, middle) = (rect.right() - space::MEDIUM, rect.center().y);
                if index >= self.cut {
                    ui.painter().rect_filled(rect, 0, colours.accent.gamma_multiply(0.12));
                }
                if index == self.cut {
                    ui.painter().hline(
                        rect.x_range(),
                        rect.top() + 1.0,
                        Stroke::new(2.0, colours.accent),
                    );
                    let (at, font) = (egui::pos2(right, middle), theme::bold(12.5));
                    let words = format!("{} {name} starts here", icon::SCISSORS);
                    right = (ui.painter())
                        .text(at, egui::Align2::RIGHT_CENTER, words, font, colours.accent)
                        .left()
                        - space::SMALL;
                }
                if starts[index].starts_paragraph {
                    widgets::paint_line(
                        ui,
                        RichText::new("¶").weak(),
                        (rect.left() + space::SMALL, right),
                        middle,
                    );
                }
                let words = RichText::new(sentence).font(theme::serif(14.0));
                widgets::paint_line(ui, words, (rect.left() + space::ROW, right), middle);
                if row.clicked() {
                    self.cut = index.max(1);
                    row.surrender_focus();
                }
            }
        });
    }
}

impl Dialog for Split {
    fn show(&mut self, ctx: &Context, editor: &Editor) -> Verdict {
        let scene = (editor.workspace.book()).and_then(|book| book.scene(&self.scene));
        let text = scene.map_or("", |scene| scene.text());
        let mut starts = vec![SplitPoint { at: 0, starts_paragraph: true }];
        starts.extend(split_points(text));
        let free = editor.outline().free_numbers().next().unwrap_or_default();
        modal(ctx, &format!("Split scene {}", self.scene), WIDTH, |ui| {
            let [down, up] = [Key::ArrowDown, Key::ArrowUp].map(|key| widgets::take_key(ui, key));
            self.cut =
                (self.cut + usize::from(down) - usize::from(up)).min(starts.len() - 1).max(1);
            self.must_scroll |= down || up;
            ui.horizontal(|ui| {
                ui.label("The second half becomes scene");
                let field =
                    widgets::line_edit(ui, &mut self.name, "The second half's name", &free, 140.0);
                focus_first(ui, &field);
                widgets::hint(ui, "Click its first sentence, or use Up and Down.");
            });
            let name =
                if self.name.trim().is_empty() { &free } else { self.name.trim() }.to_owned();
            ui.scope(|ui| self.sentences(ui, text, &starts, &name));
            let at = starts.get(self.cut).map_or(0, |point| point.at);
            let scene = self.scene.clone();
            self.preview.update(ctx, editor, (at, name.clone()), move |book, files, (at, name)| {
                split(book, files, &scene, *at, name)
            });
            let verdict = self.preview.show(ui, editor, 200.0, "", "Split");
            if verdict == Verdict::Confirmed {
                editor.show_scene(&name);
            }
            verdict
        })
    }
}
