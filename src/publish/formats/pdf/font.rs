//! Words as glyphs.

use std::collections::BTreeSet;
use std::io;
use std::rc::Rc;

use harfrust::{Direction, ShapeOptions, ShapePlan, ShaperData, UnicodeBuffer, script};
use rustc_hash::FxHashMap;
use skrifa::MetadataProvider;
use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Face {
    Serif,
    Bold,
    /// Has the arrows and signs that the others lack.
    Signs,
}

const FILES: [(&str, &[u8]); 3] = [
    ("NotoSerif-Regular", oxifont_bundled::NOTO_SERIF_REGULAR),
    ("NotoSans-Bold", oxifont_bundled::NOTO_SANS_BOLD),
    ("NotoSansMono-Regular", oxifont_bundled::NOTO_SANS_MONO_REGULAR),
];

/// Lengths are in ems.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Glyph {
    pub face: Face,
    /// An index into its font's `codes`.
    pub code: u16,
    pub advance: f32,
    pub shift: f32,
}

/// A glyph as standing for some text. Even the box for an unknown character keeps its text.
#[derive(Clone, Debug)]
pub(crate) struct Code {
    pub glyph: u16,
    pub text: String,
    /// In ems, before kerning.
    pub width: f32,
}

pub(crate) struct Font {
    pub name: &'static str,
    pub bytes: &'static [u8],
    pub tables: skrifa::FontRef<'static>,
    pub codes: Vec<Code>,
    known: FxHashMap<(u16, String), u16>,
    characters: Charmap<'static>,
    shaping: (harfrust::FontRef<'static>, ShaperData),
    /// Planning costs more than shaping a word, so the usual plan is kept.
    latin: ShapePlan,
}

pub(crate) struct Fonts {
    /// In the order of `Face`.
    pub all: Vec<Font>,
    pub lacking: BTreeSet<char>,
    words: FxHashMap<(Face, String), Rc<[Glyph]>>,
}

impl Font {
    fn new((name, bytes): (&'static str, &'static [u8])) -> io::Result<Self> {
        let damaged = || io::Error::other(format!("the font {name} is damaged"));
        let tables = skrifa::FontRef::new(bytes).map_err(|_| damaged())?;
        let font = harfrust::FontRef::new(bytes).map_err(|_| damaged())?;
        let data = ShaperData::new(&font);
        let (direction, script) = (Direction::LeftToRight, Some(script::LATIN));
        let latin = ShapePlan::new(&data.shaper(&font).build(), direction, script, None, &[]);
        let unused = Code { glyph: 0, text: String::new(), width: 0.0 };
        Ok(Self {
            name,
            bytes,
            characters: tables.charmap(),
            tables,
            codes: vec![unused],
            known: FxHashMap::default(),
            shaping: (font, data),
            latin,
        })
    }

    fn shape(&mut self, face: Face, text: &str) -> Vec<Glyph> {
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_direction(Direction::LeftToRight);
        if text.is_ascii() {
            buffer.set_script(script::LATIN);
        }
        buffer.guess_segment_properties();
        let plan = (buffer.script() == script::LATIN).then_some(&self.latin);
        let shaper = self.shaping.1.shaper(&self.shaping.0).build();
        let em = shaper.units_per_em() as f32;
        let shaped = shaper.shape(buffer, ShapeOptions::new().plan(plan));
        let (mut glyphs, mut positions) = (Vec::new(), shaped.glyph_positions().iter());
        let mut clusters =
            (shaped.glyph_infos()).chunk_by(|a, b| a.cluster == b.cluster).peekable();
        while let Some(cluster) = clusters.next() {
            let end = clusters.peek().map_or(text.len(), |next| next[0].cluster as usize);
            let mut rest = text.get(cluster[0].cluster as usize..end).unwrap_or("");
            for ((index, info), position) in cluster.iter().enumerate().zip(&mut positions) {
                // Each glyph stands for one of the cluster's characters, and the last for the rest.
                let length = if index + 1 == cluster.len() {
                    rest.len()
                } else {
                    rest.chars().next().map_or(0, char::len_utf8)
                };
                let own;
                (own, rest) = rest.split_at(length);
                glyphs.push(Glyph {
                    face,
                    code: self.code(info.glyph_id as u16, own, em),
                    advance: position.x_advance as f32 / em,
                    shift: position.x_offset as f32 / em,
                });
            }
        }
        glyphs
    }

    fn code(&mut self, glyph: u16, text: &str, em: f32) -> u16 {
        let Ok(next) = u16::try_from(self.codes.len()) else {
            return 0;
        };
        *self.known.entry((glyph, text.into())).or_insert_with(|| {
            let metrics = (self.tables).glyph_metrics(Size::unscaled(), LocationRef::default());
            let width = metrics.advance_width(glyph.into()).unwrap_or(0.0) / em;
            let text = text.into();
            self.codes.push(Code { glyph, text, width });
            next
        })
    }
}

impl Fonts {
    pub(crate) fn new() -> io::Result<Self> {
        Ok(Self {
            all: FILES.into_iter().map(Font::new).collect::<io::Result<_>>()?,
            lacking: BTreeSet::new(),
            words: FxHashMap::default(),
        })
    }

    pub(crate) fn shape(&mut self, face: Face, word: &str) -> Rc<[Glyph]> {
        let key = (face, word.to_owned());
        if let Some(known) = self.words.get(&key) {
            return known.clone();
        }
        let letters: Vec<_> = word.chars().map(|c| (self.face_for(c, face), c)).collect();
        let mut glyphs = Vec::new();
        for run in letters.chunk_by(|a, b| a.0 == b.0) {
            let (face, text) = (run[0].0, run.iter().map(|(_, c)| c).collect::<String>());
            glyphs.extend(self.all[face as usize].shape(face, &text));
        }
        self.words.entry(key).or_insert(glyphs.into()).clone()
    }

    fn face_for(&mut self, c: char, wanted: Face) -> Face {
        let has = |face: &Face| self.all[*face as usize].characters.map(c).is_some();
        let found = [wanted, Face::Serif, Face::Signs].into_iter().find(has);
        self.lacking.extend(found.is_none().then_some(c));
        found.unwrap_or(wanted)
    }
}
