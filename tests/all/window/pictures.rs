//! The main views, drawn with no display and compared with the pictures in `tests/pictures`.
//! `UPDATE_PICTURES=1` stores them anew.

use std::path::Path;

use egui::epaint::{Primitive, Vertex};
use egui::{Color32, ColorImage, Key, Pos2, Rect, TextureId, pos2};
use image::{Rgb, RgbImage};

use super::support::Window;

/// The status line is left out, since it names a temporary folder.
const SIZE: (u32, u32) = (1280, 690);
/// Systems round curves a little differently.
const SAME_SHADE: u8 = 24;
const MOST_CHANGED_PIXELS: usize = 300;

fn draw(window: &Window) -> RgbImage {
    let ctx = &window.harness.ctx;
    let meshes = ctx.tessellate(window.harness.output().shapes.clone(), 1.0);
    let letters = ctx.fonts(|fonts| fonts.image());
    let mut picture = RgbImage::new(SIZE.0, SIZE.1);
    let whole = Rect::from_min_max(Pos2::ZERO, pos2(SIZE.0 as f32, SIZE.1 as f32));
    for clipped in meshes {
        let Primitive::Mesh(mesh) = clipped.primitive else { continue };
        for corners in mesh.indices.chunks(3).filter(|_| mesh.texture_id == TextureId::default()) {
            let corners = [0, 1, 2].map(|at| mesh.vertices[corners[at] as usize]);
            fill(&mut picture, corners, clipped.clip_rect.intersect(whole), &letters);
        }
    }
    picture
}

/// Blends one triangle in, with its colour and its texture interpolated between the corners.
fn fill(picture: &mut RgbImage, corners: [Vertex; 3], clip: Rect, letters: &ColorImage) {
    let [a, b, c] = corners.map(|corner| corner.pos);
    let area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    let bounds = Rect::from_points(&[a, b, c]).expand(0.5).intersect(clip);
    let [red, green, blue, alpha] =
        [0, 1, 2, 3].map(|part| corners.map(|own| f32::from(own.color[part])));
    let (across, down) = (corners.map(|own| own.uv.x), corners.map(|own| own.uv.y));
    for y in bounds.top().round() as u32..bounds.bottom().round() as u32 {
        for x in bounds.left().round() as u32..bounds.right().round() as u32 {
            // A little off centre, so that no pixel lies on an edge that two triangles share.
            let (px, py) = (x as f32 + 0.5013, y as f32 + 0.5007);
            let first = ((b.x - px) * (c.y - py) - (b.y - py) * (c.x - px)) / area;
            let second = ((c.x - px) * (a.y - py) - (c.y - py) * (a.x - px)) / area;
            let third = 1.0 - first - second;
            if !(first >= 0.0 && second >= 0.0 && third >= 0.0) {
                continue;
            }
            let mix = |own: &[f32; 3]| first * own[0] + second * own[1] + third * own[2];
            let at = |share: f32, size: usize| (share * size as f32) as usize;
            let texel: Color32 =
                letters[(at(mix(&across), letters.width()), at(mix(&down), letters.height()))];
            let ink = f32::from(texel.a()) / 255.0;
            let kept = 1.0 - mix(&alpha) * ink / 255.0;
            let Rgb([r, g, b]) = *picture.get_pixel(x, y);
            let blend = |old: u8, new| (f32::from(old) * kept + mix(new) * ink + 0.5) as u8;
            picture.put_pixel(x, y, Rgb([blend(r, &red), blend(g, &green), blend(b, &blue)]));
        }
    }
}

fn looks_as_stored(mut window: Window, view: &str) {
    for theme in [egui::Theme::Light, egui::Theme::Dark] {
        window.harness.ctx.set_theme(theme);
        window.harness.remove_cursor();
        window.harness.run_steps(40);
        let name = format!("{view}-{theme:?}.png").to_lowercase();
        let (picture, path) = (
            draw(&window),
            Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/pictures").join(&name),
        );
        if std::env::var_os("UPDATE_PICTURES").is_some() {
            picture.save(&path).unwrap();
        }
        let stored = image::open(path).unwrap().into_rgb8();
        let differs = |(a, b): &(&[u8], &[u8])| {
            a != b && (0..3).any(|part| a[part].abs_diff(b[part]) > SAME_SHADE)
        };
        let changed = picture.chunks(3).zip(stored.chunks(3)).filter(differs).count();
        if changed > MOST_CHANGED_PIXELS {
            let shown = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
            picture.save(&shown).unwrap();
            panic!("{changed} pixels have changed: look at {}", shown.display());
        }
    }
}

#[test]
fn a_book_with_a_fault() {
    let mut window = Window::on_sample("the-lantern-draft");
    // The dictionaries differ between systems.
    window.command("Check spelling");
    window.key(Key::F8);
    window.key(Key::Escape);
    looks_as_stored(window, "book");
}

#[test]
fn a_game_of_tables() {
    looks_as_stored(Window::on_sample("the-tin-deeps"), "tables");
}

#[test]
fn the_welcome_screen() {
    looks_as_stored(Window::welcome(), "welcome");
}
