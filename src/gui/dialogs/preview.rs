//! The pages of the PDF that an export would write, drawn from that very file, two at a time.

use std::sync::Arc;

use egui::{
    Align, Color32, ColorImage, Layout, Rect, Sense, Slider, Stroke, StrokeKind, TextureHandle,
    TextureOptions, Ui, Vec2, pos2, vec2,
};
use hayro::hayro_syntax::Pdf;
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache};

use crate::gui::background::job;
use crate::gui::theme::{RADIUS, colours, space};
use crate::gui::widgets::{self, icon};
use crate::text::Revision;
use crate::workspace::export::{Export, Rendered};
use crate::workspace::{Job, Workspace};

type Spread<T> = [Option<T>; 2];

#[derive(Default)]
pub(super) struct Preview {
    asked: Option<(Revision, Export)>,
    setting: Option<Job<Rendered>>,
    /// The file, with its number of pages.
    book: Option<(Arc<Vec<u8>>, usize)>,
    pub notices: Vec<String>,
    pub failure: Option<String>,
    /// The first spread is the first page alone.
    spread: usize,
    drawn: Option<usize>,
    drawing: Option<Job<Spread<ColorImage>>>,
    textures: Spread<TextureHandle>,
}

impl Preview {
    pub(super) fn show(&mut self, ui: &mut Ui, workspace: &Workspace, export: &Export, size: Vec2) {
        self.keep_up(ui, workspace, export, size);
        let (area, response) = ui.allocate_exact_size(size, Sense::hover());
        ui.painter().rect_filled(area, RADIUS, colours(ui).chrome);
        for (side, texture) in
            self.textures.iter().enumerate().filter_map(|(side, own)| Some((side, own.as_ref()?)))
        {
            let page = texture.size_vec2() / ui.pixels_per_point();
            let corner =
                (area.center() - vec2(if side == 0 { page.x } else { 0.0 }, page.y / 2.0)).round();
            let place = Rect::from_min_size(corner, page);
            ui.painter().image(
                texture.id(),
                place,
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                Color32::WHITE,
            );
            ui.painter().rect_stroke(
                place,
                0,
                Stroke::new(1.0, colours(ui).border),
                StrokeKind::Outside,
            );
        }
        let Some(&(_, pages)) = self.book.as_ref().filter(|_| self.setting.is_none()) else {
            ui.horizontal(|ui| {
                self.setting
                    .is_some()
                    .then(|| (ui.spinner(), widgets::hint(ui, "Setting the pages…")))
            });
            return;
        };
        let shown = match [(2 * self.spread).max(1), (2 * self.spread + 1).min(pages)] {
            [first, last] if first == last => format!("Page {first} of {pages}"),
            [first, last] => format!("Pages {first}–{last} of {pages}"),
        };
        if self.drawing.is_none() {
            widgets::named(response, &format!("Preview: {shown}"));
        }
        ui.horizontal(|ui| {
            self.spread -= usize::from(
                widgets::icon_button(ui, icon::CARET_LEFT, "Earlier pages").clicked()
                    && self.spread > 0,
            );
            ui.spacing_mut().slider_width = size.x - 220.0;
            widgets::named(
                ui.add(Slider::new(&mut self.spread, 0..=pages / 2).show_value(false)),
                "Leaf through the pages",
            );
            self.spread += usize::from(
                widgets::icon_button(ui, icon::CARET_RIGHT, "Later pages").clicked()
                    && self.spread < pages / 2,
            );
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| widgets::hint(ui, shown));
        });
    }

    /// One piece of work runs at a time, so that typing a size does not start one for each key.
    fn keep_up(&mut self, ui: &Ui, workspace: &Workspace, export: &Export, size: Vec2) {
        match Job::finish(&mut self.setting).map(|result| {
            result.map_err(|failed| format!("{failed}."))?.map_err(|error| error.to_string())
        }) {
            Some(Ok((bytes, exported))) => {
                self.spread = self.spread.min(exported.pages / 2);
                (self.book, self.notices, self.failure, self.drawn) =
                    (Some((bytes.into(), exported.pages)), exported.notices, None, None);
            }
            Some(Err(failure)) => {
                *self = Self { asked: self.asked.take(), failure: Some(failure), ..Self::default() }
            }
            None => {}
        }
        let wanted =
            Some((workspace.revision(), Export { to: Default::default(), ..export.clone() }));
        if self.setting.is_none() && self.asked != wanted {
            let ctx = ui.ctx().clone();
            (self.asked, self.setting) = (
                wanted,
                Some(workspace.start_preview(export.clone(), move || ctx.request_repaint())),
            );
        }
        if let Some(pages) = Job::finish(&mut self.drawing) {
            self.textures = pages
                .unwrap_or_default()
                .map(|page| Some(ui.ctx().load_texture("page", page?, TextureOptions::LINEAR)));
        }
        if let Some((bytes, _)) =
            self.book.clone().filter(|_| self.drawing.is_none() && self.drawn != Some(self.spread))
        {
            let (spread, room) = (
                self.spread,
                (size - Vec2::splat(space::MEDIUM)) * vec2(0.5, 1.0) * ui.pixels_per_point(),
            );
            (self.drawn, self.drawing) =
                (Some(spread), job(ui.ctx(), move |_| draw(bytes, spread, room)));
        }
    }
}

/// `room` is for one page, in pixels.
fn draw(bytes: Arc<Vec<u8>>, spread: usize, room: Vec2) -> Spread<ColorImage> {
    let Ok(pdf) = Pdf::new(bytes) else { return Spread::default() };
    let cache = RenderCache::new();
    [(2 * spread).checked_sub(1), Some(2 * spread)].map(|index| {
        let page = pdf.pages().get(index?)?;
        let scale = (room / Vec2::from(page.render_dimensions())).min_elem();
        let settings = PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE };
        let pixels =
            hayro::render(page, &cache, &Default::default(), &Default::default(), &settings);
        Some(ColorImage::from_rgba_premultiplied(
            [pixels.width().into(), pixels.height().into()],
            pixels.data_as_u8_slice(),
        ))
    })
}
