//! `turnto/pages/`: the pictures of a scanned book, and where each of its lines stands on them.

use serde::{Deserialize, Serialize};

use crate::files::Files;
use crate::text::{Document, Edit, squeeze};

pub(crate) const PAGES_FILE: &str = "turnto/pages/lines.json";
/// An area's edges count in this many parts of the page's side.
pub(crate) const WHOLE_SIDE: u16 = 10_000;

/// Left, top, right and bottom.
pub type Area = [u16; 4];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScannedLine {
    pub text: String,
    pub area: Area,
    /// The words that were hard to read.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub doubted: Vec<(String, Area)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScannedPage {
    /// A JPEG file.
    pub picture: Document,
    pub lines: Vec<ScannedLine>,
}

/// The lines of each page that a module keeps.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Scans {
    pub pages: Vec<Vec<ScannedLine>>,
}

impl Scans {
    pub fn read(files: &Files) -> Self {
        serde_json::from_str(files.text(PAGES_FILE)).unwrap_or_default()
    }

    pub(crate) fn picture_file(page: usize) -> String {
        format!("turnto/pages/{:04}.jpg", page + 1)
    }

    /// The edits that add those of the pages that the module lacks.
    pub(crate) fn keep(files: &Files, pages: &[ScannedPage]) -> Vec<Edit> {
        let (mut scans, mut edits) = (Self::read(files), Vec::new());
        let known = scans.pages.len();
        for page in pages {
            if !scans.pages[..known].contains(&page.lines) {
                edits.push(Edit::Put {
                    file: Self::picture_file(scans.pages.len()),
                    document: page.picture.clone(),
                });
                scans.pages.push(page.lines.clone());
            }
        }
        let index = serde_json::to_string(&scans).ok().filter(|_| !edits.is_empty());
        edits.extend(index.map(|text| Edit::write(PAGES_FILE, text)));
        edits
    }

    /// The lines of a passage as it stood, each with its page. A later scan's come first.
    pub fn lines_of(&self, passage: &str) -> Vec<(usize, &ScannedLine)> {
        let wanted: Vec<_> =
            passage.split(['\n', '\u{c}']).map(squeeze).filter(|own| !own.is_empty()).collect();
        let pages = self.pages.iter().enumerate();
        let all: Vec<_> =
            pages.flat_map(|(page, lines)| lines.iter().map(move |line| (page, line))).collect();
        let is_passage =
            |lines: &&[(usize, &ScannedLine)]| lines.iter().map(|(_, own)| &own.text).eq(&wanted);
        all.windows(wanted.len().max(1)).rfind(is_passage).unwrap_or_default().to_vec()
    }
}
