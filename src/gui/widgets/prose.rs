//! Prose in its styles.

use egui::text::{LayoutJob, TextFormat};
use egui::{Align, Ui};

use crate::gui::theme::{self, colours};
use crate::text::Lettering;

const LEADING: f32 = 1.42;
const SMALL_CAPITALS: f32 = 0.78;

/// It has one character for each of the runs', so that a text field can be drawn with it.
pub(crate) fn prose_job<'a>(
    ui: &Ui,
    runs: impl IntoIterator<Item = (&'a str, Lettering)>,
    size: f32,
) -> LayoutJob {
    let (mut job, colours) = (LayoutJob::default(), colours(ui));
    for (words, mut lettering) in runs {
        let has = |style| lettering.contains(style);
        let (is_sign, is_small) =
            (has(Lettering::SIGN), has(Lettering::SMALL_CAPITALS) && !has(Lettering::SIGN));
        let colour = if is_sign || has(Lettering::BREAK) { colours.line } else { colours.text };
        let size = size * if has(Lettering::HEADING) { 1.15 } else { 1.0 };
        let indent = if has(Lettering::VERSE) && (job.text.is_empty() || job.text.ends_with('\n')) {
            1.5 * size
        } else {
            0.0
        };

        lettering.set(Lettering::BOLD, lettering.intersects(Lettering::BOLD | Lettering::HEADING));
        // Smaller letters sit in a lower line, so that they come down to the same baseline.
        let format = |scale: f32| TextFormat {
            font_id: theme::lettered(
                size * scale,
                if is_sign { Lettering::empty() } else { lettering },
            ),
            line_height: Some((size * (LEADING - 0.9 * (1.0 - scale))).round()),
            color: colour,
            valign: Align::BOTTOM,
            ..TextFormat::default()
        };
        if !is_small {
            job.append(words, indent, format(1.0));
            continue;
        }
        for (at, letter) in words.char_indices() {
            let capital = letter
                .to_uppercase()
                .next()
                .filter(|own| *own != letter && own.len_utf8() == letter.len_utf8());
            let scale = if capital.is_some() { SMALL_CAPITALS } else { 1.0 };
            job.append(
                capital.unwrap_or(letter).encode_utf8(&mut [0; 4]),
                if at == 0 { indent } else { 0.0 },
                format(scale),
            );
        }
    }
    job
}
