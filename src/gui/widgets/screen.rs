//! Text in DOS colours, on black in either theme.

use egui::text::LayoutJob;
use egui::{
    Align2, Color32, FontId, Frame, Label, Painter, Rect, Response, Sense, TextFormat, Ui,
    WidgetInfo, WidgetType, pos2, vec2,
};

use crate::gui::theme;
use crate::play::{Glyph, Ink, Screen, ScreenLayout};

const MARGIN: i8 = 6;
/// The width of a cell at most.
const WIDEST_LETTER: f32 = 8.0;
const WIDEST_TILE: f32 = 20.0;

fn ink(ink: Ink) -> Color32 {
    let [red, green, blue] = ink.rgb();
    Color32::from_rgb(red, green, blue)
}

/// Fills the width. A picture or a map shrinks to fit it, and to be no taller than `tallest`.
pub(crate) fn screen(ui: &mut Ui, screen: &Screen, tallest: f32) -> Response {
    let frame = Frame::new().fill(Color32::BLACK).corner_radius(theme::RADIUS);
    let shown = frame.inner_margin(MARGIN).show(ui, |ui| {
        ui.set_min_width(ui.available_width());
        let tallest = tallest - 2.0 * f32::from(MARGIN);
        match screen.layout {
            ScreenLayout::Prose => ui.add(Label::new(prose(screen)).wrap()),
            ScreenLayout::Picture => cells(ui, screen, WIDEST_LETTER, 2.0, tallest),
            ScreenLayout::Map => cells(ui, screen, WIDEST_TILE, 1.0, tallest),
        }
    });
    shown.inner
}

fn prose(screen: &Screen) -> LayoutJob {
    let (mut job, font) = (LayoutJob::default(), FontId::monospace(12.5));
    for (index, row) in screen.rows.iter().enumerate() {
        if index > 0 {
            job.append("\n", 0.0, TextFormat::simple(font.clone(), Color32::WHITE));
        }
        for run in row.chunk_by(|a, b| (a.ink, a.paper) == (b.ink, b.paper)) {
            let format = TextFormat {
                // Black is there already, and painting it again would cut off the row above.
                background: match run[0].paper {
                    Ink::Black => Color32::TRANSPARENT,
                    paper => ink(paper),
                },
                ..TextFormat::simple(font.clone(), ink(run[0].ink))
            };
            let text: String = run.iter().map(|glyph| glyph.symbol).collect();
            job.append(&text, 0.0, format);
        }
    }
    job
}

fn cells(ui: &mut Ui, screen: &Screen, widest: f32, tallness: f32, tallest: f32) -> Response {
    let counts = vec2(screen.width().max(1) as f32, screen.rows.len().max(1) as f32);
    let fitting = (ui.available_width() / counts.x).min(tallest / counts.y / tallness);
    // Whole pixels leave no seams between the cells.
    let pixel = ui.ctx().pixels_per_point().recip();
    let width = (fitting.min(widest) / pixel).floor().max(1.0) * pixel;
    let cell = vec2(width, width * tallness);
    let size = vec2(ui.available_width(), counts.y * cell.y);
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, screen.text()));
    let corner = pos2((rect.center().x - counts.x * cell.x / 2.0).round(), rect.top().round());
    for (y, row) in screen.rows.iter().enumerate() {
        for (x, glyph) in row.iter().enumerate() {
            let place = Rect::from_min_size(corner + vec2(x as f32, y as f32) * cell, cell);
            if ui.is_rect_visible(place) {
                paint_glyph(ui.painter(), place, *glyph);
            }
        }
    }
    response
}

/// Blocks are painted rather than written, so that they fill their cells.
fn paint_glyph(painter: &Painter, cell: Rect, glyph: Glyph) {
    let (colour, paper, middle) = (ink(glyph.ink), ink(glyph.paper), cell.center());
    if glyph.paper != Ink::Black {
        painter.rect_filled(cell, 0, paper);
    }
    let (part, density) = match glyph.symbol {
        ' ' => return,
        '█' => (cell, 1.0),
        '▓' => (cell, 0.75),
        '▒' => (cell, 0.5),
        '░' => (cell, 0.25),
        '▀' => (cell.with_max_y(middle.y), 1.0),
        '▄' => (cell.with_min_y(middle.y), 1.0),
        '▌' => (cell.with_max_x(middle.x), 1.0),
        '▐' => (cell.with_min_x(middle.x), 1.0),
        symbol => {
            let font = FontId::monospace((cell.width() / 0.6).min(cell.height() * 0.95));
            painter.text(middle, Align2::CENTER_CENTER, symbol, font, colour);
            return;
        }
    };
    painter.rect_filled(part, 0, paper.lerp_to_gamma(colour, density));
}
