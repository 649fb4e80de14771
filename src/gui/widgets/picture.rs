//! Showing a module's pictures.

use egui::{ColorImage, Id, Image, TextureHandle, TextureOptions, Ui};

use crate::files::{Files, is_picture, pixels};
use crate::gui::theme;
use crate::text::Document;

/// Larger pictures are scaled down, since every graphics card takes this size.
const LONGEST_SIDE: u32 = 1600;
const MOST_KEPT: usize = 8;

type Cache = Vec<(Document, Result<TextureHandle, String>)>;

pub(crate) fn decode_picture(bytes: &[u8]) -> Result<ColorImage, String> {
    let mut picture = pixels(bytes).map_err(|error| error.to_string())?;
    if picture.width().max(picture.height()) > LONGEST_SIDE {
        picture = picture.thumbnail(LONGEST_SIDE, LONGEST_SIDE);
    }
    let size = [picture.width() as usize, picture.height() as usize];
    Ok(ColorImage::from_rgba_unmultiplied(size, picture.to_rgba8().as_raw()))
}

/// `None` for a missing picture, and an error for one that cannot be shown.
pub(crate) fn texture(ui: &Ui, files: &Files, name: &str) -> Option<Result<TextureHandle, String>> {
    let (document, id) = (files.get(name).filter(|_| is_picture(name))?, Id::new("pictures"));
    let mut cache: Cache = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    if cache.iter().all(|(known, _)| known != document) {
        let texture = decode_picture(document.bytes())
            .map(|image| ui.ctx().load_texture(name, image, TextureOptions::LINEAR));
        cache.truncate(MOST_KEPT);
        cache.insert(0, (document.clone(), texture));
        ui.data_mut(|data| data.insert_temp(id, cache.clone()));
    }
    cache.into_iter().find(|(known, _)| known == document).map(|(_, texture)| texture)
}

/// Shows nothing for a missing picture, which the problems list reports.
pub(crate) fn picture(ui: &mut Ui, files: &Files, name: &str, height: f32) {
    let Some(texture) = texture(ui, files, name) else { return };
    ui.vertical_centered(|ui| match &texture {
        Ok(texture) => {
            let image = Image::new(texture).max_size(egui::vec2(ui.available_width(), height));
            super::named(ui.add(image.corner_radius(theme::RADIUS)), &format!("Picture {name}"));
        }
        Err(reason) => {
            super::hint(ui, format!("{name} cannot be shown ({reason}). Save it again as a PNG or JPEG of a usual size."));
        }
    });
}
