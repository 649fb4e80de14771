//! Colour tokens, the spacing scale and the fonts. Nothing else names a colour.

use std::sync::Arc;

use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, FontTweak,
    Margin, Shadow, Stroke, Style, TextStyle, Theme, Ui, vec2,
};

use crate::problem::Severity;
use crate::publish::formats::pdf::{Typeface, built_in_font};
use crate::text::Lettering;

/// The spacing scale, in points.
pub(crate) mod space {
    pub(crate) const TIGHT: f32 = 4.0;
    pub(crate) const SMALL: f32 = 8.0;
    pub(crate) const MEDIUM: f32 = 12.0;
    pub(crate) const LARGE: f32 = 20.0;
    /// The height of a field, a button or a row of a list.
    pub(crate) const ROW: f32 = 26.0;
}

pub(crate) const RADIUS: u8 = 5;
/// In the order of a typeface's styles.
const SERIFS: [&str; 4] = ["serif", "serif italic", "serif bold", "serif bold italic"];

pub(crate) struct Colours {
    /// Behind the menus, the tabs and the status line.
    pub chrome: Color32,
    pub pane: Color32,
    /// Behind the map.
    pub canvas: Color32,
    /// Cards, fields and menus.
    pub raised: Color32,
    pub button: Color32,
    pub hover: Color32,
    pub border: Color32,
    /// Links on the map, and the outlines of cards.
    pub line: Color32,
    pub text: Color32,
    pub muted: Color32,
    pub accent: Color32,
    pub on_accent: Color32,
    /// Behind whatever is selected.
    pub selection: Color32,
    pub error: Color32,
    pub warning: Color32,
    pub good: Color32,
    /// The player's path on the map.
    pub trail: Color32,
    /// One for each of [`TAG_COLOURS`].
    pub tags: [Color32; 8],
}

/// The names under which tags' colours are stored.
pub(crate) const TAG_COLOURS: [&str; 8] =
    ["blue", "green", "orange", "purple", "pink", "yellow", "red", "grey"];

const fn hex(rgb: u32) -> Color32 {
    Color32::from_rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

const LIGHT: Colours = Colours {
    chrome: hex(0xEDE8DE),
    pane: hex(0xFAF8F3),
    canvas: hex(0xF3F0E8),
    raised: hex(0xFFFFFF),
    button: hex(0xEFEBE2),
    hover: hex(0xE4DED1),
    border: hex(0xDAD3C5),
    line: hex(0x9C9585),
    text: hex(0x2A2723),
    muted: hex(0x6E675B),
    accent: hex(0x1F6F6B),
    on_accent: hex(0xFFFFFF),
    selection: hex(0xD3E8E3),
    error: hex(0xB93425),
    warning: hex(0x96610A),
    good: hex(0x2F7338),
    trail: hex(0x6B4FBB),
    tags: [
        hex(0x3B76C4),
        hex(0x4A9147),
        hex(0xD47A23),
        hex(0x8658BD),
        hex(0xCB5A94),
        hex(0xBB9A12),
        hex(0xC4463A),
        hex(0x7E8288),
    ],
};

const DARK: Colours = Colours {
    chrome: hex(0x16191B),
    pane: hex(0x1F2326),
    canvas: hex(0x1A1D20),
    raised: hex(0x292E32),
    button: hex(0x30363B),
    hover: hex(0x3B4248),
    border: hex(0x394046),
    line: hex(0x6B747B),
    text: hex(0xE6E2D9),
    muted: hex(0x9EA4A6),
    accent: hex(0x62C2B7),
    on_accent: hex(0x0F2523),
    selection: hex(0x254845),
    error: hex(0xF28575),
    warning: hex(0xE4B45C),
    good: hex(0x86CB8B),
    trail: hex(0xB4A0F2),
    tags: [
        hex(0x71A5EA),
        hex(0x7FC47B),
        hex(0xEFA35C),
        hex(0xB393E3),
        hex(0xE990BE),
        hex(0xDFC654),
        hex(0xEA7D72),
        hex(0xA2A8AE),
    ],
};

pub(crate) fn colours(ui: &Ui) -> &'static Colours {
    if ui.visuals().dark_mode { &DARK } else { &LIGHT }
}

impl Colours {
    pub(crate) fn of(&self, severity: Severity) -> Color32 {
        if severity == Severity::Error { self.error } else { self.warning }
    }

    /// A card's fill for a shade from -1, as bad as can be, to 1.
    pub(crate) fn shaded(&self, strength: f32) -> Color32 {
        let colour = if strength < 0.0 { self.error } else { self.good };
        self.raised.lerp_to_gamma(colour, 0.06 + 0.3 * strength.abs())
    }

    /// The colour that goes by `name` among [`TAG_COLOURS`]; grey for any other.
    pub(crate) fn tag(&self, name: &str) -> Color32 {
        self.tags
            [TAG_COLOURS.iter().position(|known| *known == name).unwrap_or(self.tags.len() - 1)]
    }
}

pub(crate) fn serif(size: f32) -> FontId {
    lettered(size, Lettering::empty())
}

pub(crate) fn lettered(size: f32, lettering: Lettering) -> FontId {
    let style = usize::from(lettering.contains(Lettering::ITALIC))
        + 2 * usize::from(lettering.contains(Lettering::BOLD));
    FontId::new(size, FontFamily::Name(SERIFS[style].into()))
}

pub(crate) fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub(crate) fn prose() -> FontId {
    serif(15.5)
}

pub(crate) fn install(ctx: &Context) {
    ctx.set_fonts(fonts());
    ctx.style_mut_of(Theme::Light, |style| dress(style, &LIGHT));
    ctx.style_mut_of(Theme::Dark, |style| dress(style, &DARK));
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let faces = [
        ("sans", oxifont_bundled::NOTO_SANS_REGULAR),
        ("bold", oxifont_bundled::NOTO_SANS_BOLD),
        ("icons", egui_phosphor::Variant::Regular.font_bytes()),
    ];
    fonts
        .font_data
        .extend(faces.map(|(name, data)| (name.to_owned(), Arc::new(FontData::from_static(data)))));
    // egui's own faces supply the arrows and signs that Noto lacks.
    let spare = fonts.families.get(&FontFamily::Monospace).cloned().unwrap_or_default();
    let family = |own: &str| -> Vec<String> {
        [own.to_owned(), "icons".into()].into_iter().chain(spare.clone()).collect()
    };
    fonts.families.insert(FontFamily::Proportional, family("sans"));
    fonts.families.insert(FontFamily::Name("bold".into()), family("bold"));
    // The book's own typeface, which is drawn small for its size.
    for (name, style) in SERIFS.into_iter().zip(Typeface::STYLES) {
        let bytes = built_in_font(&format!("{}-{style}", Typeface::BUILT_IN[0].1));
        let data = bytes.map(|own| {
            FontData::from_static(own).tweak(FontTweak { scale: 1.12, ..FontTweak::default() })
        });
        fonts.families.insert(
            FontFamily::Name(name.into()),
            data.iter().map(|_| name.into()).chain(family("sans")).collect(),
        );
        fonts.font_data.extend(data.map(|own| (name.into(), Arc::new(own))));
    }
    fonts.families.entry(FontFamily::Monospace).or_default().push("sans".into());
    fonts
}

fn dress(style: &mut Style, colours: &Colours) {
    style.text_styles = [
        (TextStyle::Small, FontId::proportional(11.5)),
        (TextStyle::Body, FontId::proportional(13.5)),
        (TextStyle::Button, FontId::proportional(13.5)),
        (TextStyle::Heading, bold(18.0)),
        (TextStyle::Monospace, FontId::monospace(13.0)),
    ]
    .into();
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(6.0, 6.0);
    spacing.button_padding = vec2(space::SMALL, space::TIGHT);
    spacing.interact_size = vec2(space::ROW, space::ROW);
    spacing.menu_margin = Margin::same(6);
    spacing.window_margin = Margin::same(space::LARGE as i8);
    spacing.combo_height = 420.0;
    spacing.combo_width = 40.0;
    spacing.icon_width = 15.0;
    style.interaction.selectable_labels = false;

    let visuals = &mut style.visuals;
    let border = Stroke::new(1.0, colours.border);
    (visuals.panel_fill, visuals.window_fill) = (colours.pane, colours.pane);
    (visuals.extreme_bg_color, visuals.faint_bg_color) = (colours.raised, colours.canvas);
    (visuals.error_fg_color, visuals.warn_fg_color) = (colours.error, colours.warning);
    (visuals.hyperlink_color, visuals.weak_text_color) = (colours.accent, Some(colours.muted));
    (visuals.selection.bg_fill, visuals.selection.stroke) =
        (colours.selection, Stroke::new(1.5, colours.accent));
    visuals.text_cursor.stroke = Stroke::new(1.5, colours.accent);
    visuals.window_stroke = border;
    (visuals.window_corner_radius, visuals.menu_corner_radius) =
        (CornerRadius::same(10), CornerRadius::same(7));
    let shade = Color32::from_black_alpha(if visuals.dark_mode { 90 } else { 30 });
    visuals.popup_shadow = Shadow { offset: [0, 4], blur: 14, spread: 0, color: shade };
    visuals.window_shadow = visuals.popup_shadow;
    let widgets = &mut visuals.widgets;
    let states = [
        (&mut widgets.noninteractive, colours.pane, border),
        (&mut widgets.inactive, colours.button, border),
        (&mut widgets.hovered, colours.hover, Stroke::new(1.0, colours.line)),
        (&mut widgets.active, colours.selection, Stroke::new(1.0, colours.accent)),
        (&mut widgets.open, colours.hover, border),
    ];
    for (state, fill, outline) in states {
        (state.bg_fill, state.weak_bg_fill, state.bg_stroke) = (fill, fill, outline);
        state.fg_stroke = Stroke::new(1.2, colours.text);
        (state.corner_radius, state.expansion) = (CornerRadius::same(RADIUS), 0.0);
    }
}
