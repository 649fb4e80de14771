//! Words as glyphs.

use std::collections::BTreeSet;
use std::io;
use std::rc::Rc;

use harfrust::{
    Direction, Feature, ShapeOptions, ShapePlan, ShaperData, Tag, UnicodeBuffer, script,
};
use krilla::text::{GlyphId, KrillaGlyph};
use rustc_hash::FxHashMap;
use skrifa::MetadataProvider;
use skrifa::charmap::Charmap;
use skrifa::raw::TableProvider;

use super::{Typeface, built_in_font};
use crate::text::Lettering;

/// Has the arrows and signs that book faces lack.
const SIGNS: &str = "DejaVuSansMono";
const SMALL_CAPITALS: Tag = Tag::new(b"smcp");
/// The size of the capitals that stand in, where a font has no small ones.
const SMALL_SCALE: f32 = 0.78;

/// Text in one font. Lengths are in ems of that font, which is `scale` times the size of the line.
#[derive(Clone, Debug)]
pub(crate) struct Shaped {
    pub font: usize,
    pub scale: f32,
    pub text: String,
    pub glyphs: Vec<KrillaGlyph>,
}

impl Shaped {
    /// In ems of the line.
    pub(crate) fn width(&self) -> f32 {
        self.scale * self.glyphs.iter().map(|glyph| glyph.x_advance).sum::<f32>()
    }

    pub(crate) fn append(&mut self, other: &Self) {
        let moved = |glyph: &KrillaGlyph| KrillaGlyph {
            text_range: self.text.len() + glyph.text_range.start
                ..self.text.len() + glyph.text_range.end,
            ..glyph.clone()
        };
        self.glyphs.extend(other.glyphs.iter().map(moved));
        self.text += &other.text;
    }
}

pub(crate) struct Font<'a> {
    pub embedded: krilla::text::Font,
    characters: Charmap<'a>,
    has_small_capitals: bool,
    shaping: (harfrust::FontRef<'a>, ShaperData),
    /// Planning costs more than shaping a word, so the usual plan is kept.
    latin: ShapePlan,
}

pub(crate) struct Fonts<'a> {
    /// The four chosen styles, the four usual ones, and the signs.
    pub all: Vec<Font<'a>>,
    pub lacking: BTreeSet<char>,
    pub hyphenation: Option<hypher::Lang>,
    words: FxHashMap<Lettering, FxHashMap<String, Rc<[Shaped]>>>,
}

impl<'a> Font<'a> {
    fn new(bytes: &'a [u8], index: u32) -> Option<Self> {
        let (tables, font) = (
            skrifa::FontRef::from_index(bytes, index).ok()?,
            harfrust::FontRef::from_index(bytes, index).ok()?,
        );
        let features = tables
            .gsub()
            .and_then(|table| table.feature_list())
            .map(|list| list.feature_records())
            .unwrap_or_default();
        let data = ShaperData::new(&font);
        Some(Self {
            embedded: krilla::text::Font::new(bytes.to_vec().into(), index)?,
            characters: tables.charmap(),
            has_small_capitals: features
                .iter()
                .any(|own| own.feature_tag().to_be_bytes() == SMALL_CAPITALS.to_be_bytes()),
            latin: ShapePlan::new(
                &data.shaper(&font).build(),
                Direction::LeftToRight,
                Some(script::LATIN),
                None,
                &[],
            ),
            shaping: (font, data),
        })
    }

    fn glyphs(&self, text: &str, features: &[Feature]) -> Vec<KrillaGlyph> {
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_direction(Direction::LeftToRight);
        if text.is_ascii() {
            buffer.set_script(script::LATIN);
        }
        buffer.guess_segment_properties();
        let plan = (buffer.script() == script::LATIN && features.is_empty()).then_some(&self.latin);
        let shaper = self.shaping.1.shaper(&self.shaping.0).build();
        let (shaped, em) = (
            shaper.shape(buffer, ShapeOptions::new().plan(plan).features(features)),
            shaper.units_per_em() as f32,
        );
        let all = shaped.glyph_infos();
        let glyph =
            |(index, (own, at)): (usize, (&harfrust::GlyphInfo, &harfrust::GlyphPosition))| {
                let next = all[index..].iter().find(|next| next.cluster > own.cluster);
                let [advance, right, up] =
                    [at.x_advance, at.x_offset, at.y_offset].map(|units| units as f32 / em);
                let range =
                    own.cluster as usize..next.map_or(text.len(), |next| next.cluster as usize);
                KrillaGlyph::new(GlyphId::new(own.glyph_id), advance, right, up, 0.0, range, None)
            };
        all.iter().zip(shaped.glyph_positions()).enumerate().map(glyph).collect()
    }
}

impl<'a> Fonts<'a> {
    pub(crate) fn new(typeface: &'a Typeface, language: &str) -> io::Result<Self> {
        let usual = Typeface::STYLES.map(|style| {
            built_in_font(&format!("{}-{style}", Typeface::BUILT_IN[0].1)).map(|bytes| (bytes, 0))
        });
        let chosen = typeface
            .0
            .iter()
            .zip(usual)
            .map(|(own, usual)| own.as_ref().map(|own| (&*own.bytes, own.index)).or(usual));
        let files = chosen.chain(usual).chain([built_in_font(SIGNS).map(|bytes| (bytes, 0))]);
        let all = files
            .map(|file| file.and_then(|(bytes, index)| Font::new(bytes, index)))
            .collect::<Option<_>>();
        let code = language.split('-').next().and_then(|code| code.as_bytes().try_into().ok());
        Ok(Self {
            all: all.ok_or_else(|| {
                io::Error::other("the font is damaged, or of a kind that a PDF cannot hold")
            })?,
            lacking: BTreeSet::new(),
            hyphenation: code.and_then(hypher::Lang::from_iso),
            words: FxHashMap::default(),
        })
    }

    pub(crate) fn shape(&mut self, word: &str, lettering: Lettering) -> Rc<[Shaped]> {
        if let Some(known) = self.words.get(&lettering).and_then(|own| own.get(word)) {
            return known.clone();
        }
        let is_small = lettering.contains(Lettering::SMALL_CAPITALS);
        let letters: Vec<_> = word.chars().map(|c| (self.font_for(c, lettering), c)).collect();
        let is_faked = |&(font, c): &(usize, char)| {
            is_small && c.is_lowercase() && !self.all[font].has_small_capitals
        };
        let shape = |run: &[(usize, char)]| {
            let (font, text) = (run[0].0, run.iter().map(|(_, c)| c).collect::<String>());
            let (text, scale) =
                if is_faked(&run[0]) { (text.to_uppercase(), SMALL_SCALE) } else { (text, 1.0) };
            let features = Vec::from_iter(is_small.then(|| Feature::new(SMALL_CAPITALS, 1, ..)));
            Shaped { font, scale, glyphs: self.all[font].glyphs(&text, &features), text }
        };
        let shaped: Rc<[_]> =
            letters.chunk_by(|a, b| a.0 == b.0 && is_faked(a) == is_faked(b)).map(shape).collect();
        self.words.entry(lettering).or_default().insert(word.into(), shaped.clone());
        shaped
    }

    fn font_for(&mut self, c: char, lettering: Lettering) -> usize {
        let style = usize::from(lettering.contains(Lettering::ITALIC))
            + 2 * usize::from(lettering.contains(Lettering::BOLD));
        let count = Typeface::STYLES.len();
        let found = [style, 0, count + style, count, 2 * count]
            .into_iter()
            .find(|&font| self.all[font].characters.map(c).is_some());
        self.lacking.extend(found.is_none().then_some(c));
        found.unwrap_or(style)
    }
}
