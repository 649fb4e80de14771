//! Chapters on the map: a tinted region under a title, or one card while it is folded.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Color32, CursorIcon, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};

use super::Stage;
use super::places::{REGION_TITLE, Region};
use crate::gui::theme::{self, RADIUS, colours};
use crate::gui::widgets::{self, icon};
use crate::text::{count, printable};

/// From afar, a folded chapter's card grows up to this, so that its title can still be read.
const LEGIBLE: Vec2 = vec2(150.0, 46.0);
/// It may outgrow its region by this share, since there is a gap around that.
const SWELL: f32 = 1.2;

fn tint(ui: &Ui, index: usize) -> Color32 {
    // Red and grey have meanings of their own on the map.
    let tags = colours(ui).tags;
    tags[index % (tags.len() - 2)]
}

fn in_view<'a>(stage: &'a Stage) -> impl Iterator<Item = (usize, &'a Region, Rect)> {
    let all = stage
        .board
        .regions
        .iter()
        .enumerate()
        .map(|(index, own)| (index, own, stage.camera.rect_on_screen(own.rect)));
    all.filter(|(.., rect)| rect.intersects(stage.camera.pane))
}

/// Before the cards.
pub(super) fn paint_grounds(ui: &Ui, stage: &Stage) {
    for (index, _, rect) in in_view(stage).filter(|(_, region, _)| !region.is_folded) {
        let mix = |share| colours(ui).canvas.lerp_to_gamma(tint(ui, index), share);
        ui.painter().rect(
            rect,
            RADIUS + 3,
            mix(0.08),
            Stroke::new(1.0, mix(0.4)),
            StrokeKind::Inside,
        );
    }
}

/// After the cards. Gives the opening of the chapter whose title was clicked.
pub(super) fn show_titles(ui: &Ui, stage: &Stage) -> Option<usize> {
    let (colours, zoom, mut clicked) = (colours(ui), stage.camera.zoom, None);
    let lay_out = |words: String, font, (max_width, max_rows)| {
        let mut job = LayoutJob::simple_singleline(printable(&words), font, colours.text);
        job.wrap = TextWrapping {
            max_width,
            max_rows,
            break_anywhere: max_rows == 1,
            ..TextWrapping::default()
        };
        ui.painter().layout_job(job)
    };
    for (index, region, rect) in in_view(stage) {
        let (title, scenes) = (&region.title, count(region.scenes, "scene"));
        let area = match stage.rect(region.opening).filter(|_| region.is_folded) {
            Some(card) => {
                let card = Rect::from_center_size(
                    card.center(),
                    card.size().max(LEGIBLE.min(rect.size() * SWELL)),
                )
                .expand(1.0);
                let (fill, outline) = (
                    colours.raised.lerp_to_gamma(tint(ui, index), 0.2),
                    Stroke::new(1.5, tint(ui, index)),
                );
                for sheet in [3.0, 0.0] {
                    ui.painter().rect(
                        card.translate(Vec2::splat(sheet)),
                        RADIUS,
                        fill,
                        outline,
                        StrokeKind::Inside,
                    );
                }
                let (size, room) =
                    (if card.width() < LEGIBLE.x { 10.5 } else { 14.0 }, card.width() - 8.0);
                let lines = [
                    lay_out(title.clone(), theme::bold(size), (room, 2)),
                    lay_out(scenes.clone(), egui::FontId::proportional(11.5), (room, 1)),
                ];
                let shown = &lines
                    [..if lines[0].size().y + lines[1].size().y < card.height() { 2 } else { 1 }];
                let mut y =
                    card.center().y - shown.iter().map(|own| own.size().y).sum::<f32>() / 2.0;
                for line in shown {
                    ui.painter().galley(
                        pos2(card.center().x - line.size().x / 2.0, y),
                        line.clone(),
                        colours.text,
                    );
                    y += line.size().y;
                }
                card
            }
            None => {
                let size = if zoom < 0.3 { 12.0 } else { 17.0 };
                let text = lay_out(
                    format!("{} {title}", icon::CARET_DOWN),
                    theme::bold(size),
                    (rect.width() * SWELL - 6.0, 1),
                );
                // It stands just above the cards, and slides over its region to stay in view.
                let home =
                    pos2(rect.left(), rect.top() + REGION_TITLE * zoom + 1.0 - text.size().y);
                let corner =
                    stage.camera.pane.min.min(rect.max - text.size() - vec2(8.0, 0.0)).max(home)
                        + vec2(4.0, 0.0);
                let area = Rect::from_min_size(corner, text.size());
                ui.painter().rect_filled(
                    area.expand2(vec2(3.0, 0.0)),
                    RADIUS,
                    colours.canvas.lerp_to_gamma(tint(ui, index), 0.2),
                );
                ui.painter().galley(area.min, text, colours.text);
                area
            }
        };
        let verb = if region.is_folded { "Unfold" } else { "Fold" };
        let response = widgets::named(
            ui.interact(area, ui.id().with(("chapter", index)), Sense::click()),
            &format!("{verb} {title}"),
        );
        if response
            .on_hover_cursor(CursorIcon::PointingHand)
            .on_hover_text(format!("{title} · {scenes}\nClick to {}", verb.to_lowercase()))
            .clicked()
        {
            clicked = Some(region.opening);
        }
    }
    clicked
}
