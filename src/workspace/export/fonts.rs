//! Finding the font for a PDF by its name, among the program's own and the system's.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use fontdb::{Database, Family, Query, Style, Weight};
use skrifa::raw::TableProvider;

use crate::publish::formats::pdf::{FontFile, Typeface};
use crate::text::{nearest, same_name};

/// The bits of a font's licence that concern embedding, and their value when it is forbidden.
const EMBEDDING: (u16, u16) = (0xF, 2);

static SYSTEM: LazyLock<Database> = LazyLock::new(|| {
    let mut system = Database::new();
    system.load_system_fonts();
    system
});

#[derive(Debug, thiserror::Error)]
pub enum FontError {
    #[error("No font called “{0}” is installed. The nearest name is “{1}”.")]
    Unknown(String, String),
    #[error("The licence of the font “{0}” does not let a PDF hold it. Choose another.")]
    Restricted(String),
}

/// The program's own first. It reads the system's fonts, which may take a moment.
pub(crate) fn font_names() -> Vec<String> {
    let own = Typeface::BUILT_IN.map(|(name, _)| name);
    let system: BTreeSet<_> =
        SYSTEM.faces().filter_map(|face| Some(&*face.families.first()?.0)).collect();
    own.into_iter()
        .chain(system.into_iter().filter(|name| !own.contains(name)))
        .map(String::from)
        .collect()
}

/// An empty name gives the usual typeface.
pub(super) fn typeface(name: &str) -> Result<Typeface, FontError> {
    if let Some((_, stem)) =
        Typeface::BUILT_IN.iter().find(|(own, _)| name.trim().is_empty() || same_name(own, name))
    {
        return Ok(Typeface::built_in(stem));
    }
    let names = font_names();
    let family = names.iter().find(|own| same_name(own, name)).ok_or_else(|| {
        FontError::Unknown(
            name.into(),
            nearest(name, names.iter().map(String::as_str)).unwrap_or_default().0.into(),
        )
    })?;
    let file = |(is_bold, is_italic): (bool, bool)| {
        let (weight, style) = (
            if is_bold { Weight::BOLD } else { Weight::NORMAL },
            if is_italic { Style::Italic } else { Style::Normal },
        );
        let face = SYSTEM.face(SYSTEM.query(&Query {
            families: &[Family::Name(family)],
            weight,
            style,
            ..Query::default()
        })?)?;
        // The search gives the nearest style, however far that is.
        let suits = (!is_bold || face.weight >= Weight::SEMIBOLD)
            && (!is_italic || face.style != Style::Normal);
        SYSTEM
            .with_face_data(face.id, |bytes, index| FontFile {
                bytes: bytes.to_vec().into(),
                index,
            })
            .filter(|_| suits)
    };
    let files = [(false, false), (false, true), (true, false), (true, true)].map(file);
    let licence = |file: &FontFile| {
        Some(skrifa::FontRef::from_index(&file.bytes, file.index).ok()?.os2().ok()?.fs_type())
    };
    if files.iter().flatten().filter_map(licence).any(|bits| bits & EMBEDDING.0 == EMBEDDING.1) {
        return Err(FontError::Restricted(family.clone()));
    }
    Ok(Typeface(files))
}
