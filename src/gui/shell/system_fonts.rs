//! Borrowing the system's fonts for the scripts that the program's own lack, such as Chinese.
//!
//! Those fonts are large, so none is looked for until such a letter is on the screen.

use std::cmp::Reverse;

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{Context, FontData, FontId, FullOutput, Plugin, Shape, Ui};
use fontdb::{Database, FaceInfo, Style};
use rustc_hash::FxHashSet;
use skrifa::MetadataProvider;

use crate::gui::background::job;
use crate::workspace::Job;

/// Latin, Greek and Cyrillic come before this, and are built in.
const FIRST_FOREIGN: char = '\u{530}';

#[derive(Default)]
pub(crate) struct SystemFonts {
    seen: FxHashSet<char>,
    unchecked: Vec<char>,
    searching: Option<Job<Vec<(String, FontData)>>>,
}

fn may_be_foreign(c: char) -> bool {
    c >= FIRST_FOREIGN
        && (c.is_alphabetic() || matches!(c, '\u{3001}'..='\u{303F}' | '\u{FF01}'..='\u{FF65}'))
}

impl SystemFonts {
    fn look_at(&mut self, shape: &Shape) {
        match shape {
            Shape::Vec(shapes) => shapes.iter().for_each(|shape| self.look_at(shape)),
            Shape::Text(text) if !text.galley.text().is_ascii() => {
                let letters = text.galley.text().chars().filter(|&c| may_be_foreign(c));
                self.unchecked.extend(letters.filter(|&c| self.seen.insert(c)));
            }
            _ => {}
        }
    }
}

impl Plugin for SystemFonts {
    fn debug_name(&self) -> &'static str {
        "SystemFonts"
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut FullOutput) {
        output.shapes.iter().for_each(|clipped| self.look_at(&clipped.shape));
        if !self.unchecked.is_empty() && self.searching.is_none() {
            ctx.request_repaint();
        }
    }

    fn on_begin_pass(&mut self, ui: &mut Ui) {
        if let Some(found) = Job::finish(&mut self.searching) {
            let family = |family| InsertFontFamily { family, priority: FontPriority::Lowest };
            for (name, data) in found.unwrap_or_default() {
                let families = ui.fonts(|fonts| fonts.families()).into_iter().map(family);
                ui.add_font(FontInsert::new(&name, data, families.collect()));
            }
            ui.request_repaint();
        } else if self.searching.is_none() && !self.unchecked.is_empty() {
            let mut missing = std::mem::take(&mut self.unchecked);
            ui.fonts_mut(|fonts| missing.retain(|&c| !fonts.has_glyph(&FontId::default(), c)));
            if !missing.is_empty() {
                self.searching = job(ui.ctx(), move |_| fonts_for(missing));
            }
        }
    }
}

/// As few of the system's fonts as will show these letters.
fn fonts_for(mut missing: Vec<char>) -> Vec<(String, FontData)> {
    let (mut system, mut found) = (Database::new(), Vec::new());
    system.load_system_fonts();
    let covered = |face: &FaceInfo, letters: &[char]| {
        let covered = system.with_face_data(face.id, |bytes, index| {
            let map = skrifa::FontRef::from_index(bytes, index).ok()?.charmap();
            Some(letters.iter().copied().filter(|&c| map.map(c).is_some()).collect::<Vec<_>>())
        });
        covered.flatten().unwrap_or_default()
    };
    // Chinese and Japanese draw many of the letters that they share differently.
    let has_kana = missing.iter().any(|c| ('\u{3041}'..='\u{30FF}').contains(c));
    let region = if has_kana { "jp" } else { "sc" };
    let oddness = |face: &FaceInfo| {
        let name = face.post_script_name.to_lowercase();
        (
            face.style != Style::Normal,
            face.weight.0.abs_diff(400),
            name.contains("mono"),
            !name.contains("sans"),
            !name.contains(region),
        )
    };
    while let Some((face, letters)) = (system.faces().map(|face| (face, covered(face, &missing))))
        .filter(|(_, letters)| !letters.is_empty())
        .min_by_key(|(face, letters)| (Reverse(letters.len()), oddness(face)))
    {
        missing.retain(|c| !letters.contains(c));
        let data = system.with_face_data(face.id, |bytes, index| FontData {
            index,
            ..FontData::from_owned(bytes.to_vec())
        });
        found.extend(data.map(|data| (face.post_script_name.clone(), data)));
    }
    found
}
