//! The scanned page that a passage came from, with the line in question in view.

use std::io::Cursor;

use egui::{Button, Color32, Image, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, pos2, vec2};

use crate::files::pixels;
use crate::gui::editor::Editor;
use crate::gui::gamebook::picture;
use crate::gui::theme::space;
use crate::gui::widgets::{self, icon};
use crate::kind::{Area, ScannedLine, Scans, WHOLE_SIDE};
use crate::text::{Document, squeeze};

/// The page is white in either theme, so its marks are too.
const HIGHLIGHT: Color32 = Color32::from_rgba_premultiplied(60, 48, 0, 60);
const DOUBT: Color32 = Color32::from_rgb(200, 60, 30);
const FRAME: Color32 = Color32::from_rgb(30, 100, 220);
const HEIGHT: f32 = 300.0;
/// As a part of the page's side. A smaller frame is a slip of the hand.
const SMALLEST_CUT: f32 = 0.03;

#[derive(Default)]
pub(super) struct PageView {
    /// The scene and the words that it was last turned to.
    subject: (String, String),
    page: usize,
    /// The part to cut out, on a page whose sides are 1.
    cut: Option<Rect>,
}

fn rect(area: Area) -> Rect {
    let [left, top, right, bottom] = area.map(|edge| f32::from(edge) / f32::from(WHOLE_SIDE));
    Rect::from_min_max(pos2(left, top), pos2(right, bottom))
}

/// The lines that the quoted words stand on, or else the first.
fn quoted<'a, 'b>(
    lines: &'a [(usize, &'b ScannedLine)],
    quote: &str,
) -> &'a [(usize, &'b ScannedLine)] {
    let letters = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).collect::<String>();
    let (wanted, texts): (_, Vec<_>) =
        (letters(quote), lines.iter().map(|own| letters(&own.1.text)).collect());
    let doubted =
        lines.iter().position(|own| own.1.doubted.iter().any(|(word, _)| *word == squeeze(quote)));
    let line_at = |at: usize| {
        texts
            .iter()
            .scan(0, |end, text| {
                *end += text.len();
                Some(*end)
            })
            .take_while(|end| *end <= at)
            .count()
    };
    let found = texts
        .concat()
        .find(&wanted)
        .filter(|_| !wanted.is_empty())
        .map(|at| line_at(at)..=line_at(at + wanted.len() - 1));
    lines.get(doubted.map(|own| own..=own).or(found).unwrap_or(0..=0)).unwrap_or_default()
}

impl PageView {
    /// `lines` are those of the scene's passage.
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        editor: &Editor,
        (scans, lines): (&Scans, &[(usize, &ScannedLine)]),
        (scene, quote): (&str, &str),
    ) {
        let (quoted, subject) = (quoted(lines, quote), (scene.to_owned(), quote.to_owned()));
        let Some(&(first_page, first)) = quoted.first() else { return };
        let is_new = self.subject != subject;
        if is_new {
            *self = Self { subject, page: first_page, cut: None };
        }
        self.toolbar(ui, editor, scans.pages.len(), scene);
        let Some(Ok(texture)) =
            widgets::texture(ui, editor.workspace.files(), &Scans::picture_file(self.page))
        else {
            widgets::hint(ui, "This page's picture is not in the book's folder.");
            return;
        };
        let size =
            texture.size_vec2() * ((ui.available_width() - space::MEDIUM) / texture.size_vec2().x);
        let mut area = ScrollArea::vertical()
            .id_salt("page")
            .max_height(HEIGHT)
            .min_scrolled_height(HEIGHT)
            .auto_shrink([false, true]);
        if is_new {
            area = area
                .vertical_scroll_offset((rect(first.area).top() * size.y - HEIGHT / 3.0).max(0.0));
        }
        area.show(ui, |ui| {
            let image = ui.add(Image::new((texture.id(), size)).sense(Sense::click_and_drag()));
            let image = widgets::named(image, &format!("Scanned page {}", self.page + 1))
                .on_hover_cursor(egui::CursorIcon::Crosshair);
            let shown = egui::emath::RectTransform::from_to(
                rect([0, 0, WHOLE_SIDE, WHOLE_SIDE]),
                image.rect,
            );
            for (_, line) in quoted.iter().filter(|own| own.0 == self.page) {
                ui.painter().rect_filled(
                    shown.transform_rect(rect(line.area)).expand(2.0),
                    2,
                    HIGHLIGHT,
                );
            }
            for (_, area) in
                scans.pages.get(self.page).into_iter().flatten().flat_map(|line| &line.doubted)
            {
                let word = shown.transform_rect(rect(*area));
                ui.painter().hline(word.x_range(), word.bottom() + 1.0, Stroke::new(1.5, DOUBT));
            }
            if let Some(ends) =
                ui.input(|input| input.pointer.press_origin()).zip(image.interact_pointer_pos())
            {
                let [from, to] =
                    [ends.0, ends.1].map(|own| shown.inverse().transform_pos_clamped(own));
                self.cut = Some(Rect::from_two_pos(from, to))
                    .filter(|own| own.size().min_elem() > SMALLEST_CUT);
            }
            if let Some(cut) = self.cut {
                ui.painter().rect_stroke(
                    shown.transform_rect(cut),
                    0,
                    Stroke::new(2.0, FRAME),
                    StrokeKind::Inside,
                );
            }
        });
    }

    fn toolbar(&mut self, ui: &mut Ui, editor: &Editor, pages: usize, scene: &str) {
        ui.horizontal(|ui| {
            let turn = |ui: &mut Ui, sign, name: &str, to: Option<usize>| {
                let button = ui.add_enabled(
                    to.is_some(),
                    Button::new(sign)
                        .frame_when_inactive(false)
                        .min_size(vec2(space::ROW, space::ROW)),
                );
                to.filter(|_| widgets::named(button, name).on_hover_text(name).clicked())
            };
            let back = turn(ui, icon::CARET_LEFT, "Previous page", self.page.checked_sub(1));
            ui.weak(format!("Page {} of {pages}", self.page + 1));
            if let Some(page) = back.or(turn(
                ui,
                icon::CARET_RIGHT,
                "Next page",
                Some(self.page + 1).filter(|own| *own < pages),
            )) {
                (self.page, self.cut) = (page, None);
            }
            let Some(cut) = self.cut else {
                ui.add(
                    egui::Label::new(
                        egui::RichText::new("Drag over a picture to cut it out").weak(),
                    )
                    .truncate(),
                );
                return;
            };
            if widgets::button(ui, icon::SCISSORS, &format!("Cut into scene {scene}")).clicked() {
                self.cut = None;
                let piece = editor
                    .workspace
                    .files()
                    .get(&Scans::picture_file(self.page))
                    .and_then(|page| cut_out(page, cut));
                let placed = piece
                    .map(|own| picture::place(editor, &format!("{scene}.png"), own, Some(scene)));
                placed
                    .unwrap_or(Err("This page's picture cannot be read.".into()))
                    .err()
                    .into_iter()
                    .for_each(|reason| editor.warn(reason));
            }
        });
    }
}

fn cut_out(page: &Document, part: Rect) -> Option<Document> {
    let (page, mut bytes) = (pixels(page.bytes()).ok()?, Cursor::new(Vec::new()));
    let sides = vec2(page.width() as f32, page.height() as f32);
    let (corner, size) = (part.min.to_vec2() * sides, part.size() * sides);
    page.crop_imm(corner.x as u32, corner.y as u32, size.x as u32, size.y as u32)
        .write_to(&mut bytes, image::ImageFormat::Png)
        .ok()?;
    Some(Document::binary(bytes.into_inner()))
}
