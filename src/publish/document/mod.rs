//! A book as a reader meets it: sections, paragraphs, links and pictures. Knows nothing of rules
//! or of file formats.

mod picture;
mod text;

pub(crate) use picture::Picture;
pub(crate) use text::{Style, Text, showable};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// The one document model, from which every book format is written.
#[derive(Clone, Debug, Default)]
pub(crate) struct Publication {
    pub title: String,
    /// May be empty.
    pub author: String,
    /// A well-formed tag, such as "fr-CA".
    pub language: String,
    /// A UUID, which stays the same from one export to the next.
    pub id: String,
    pub rules: Chapter,
    pub sheet: Sheet,
    pub sections: Vec<Chapter>,
    /// The heading of the section at which play starts.
    pub start: String,
    pub pictures: Vec<Picture>,
    pub labels: Labels,
}

/// A section, whose heading is its number, or the rules.
#[derive(Clone, Debug, Default)]
pub(crate) struct Chapter {
    pub heading: String,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
pub(crate) enum Block {
    Heading(String),
    Paragraph(Voice, Text),
    Table(Table),
    /// An index into the publication's pictures.
    Picture(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Voice {
    Prose,
    /// What the reader must do.
    Instruction,
    /// What the reader may do.
    Choice,
    Ending,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    /// Empty for a list of foes, whose first column holds their names.
    pub head: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// If there are any, they stand for the table in the formats that have none.
    pub sentences: Vec<String>,
}

impl Table {
    pub(crate) fn all_rows(&self) -> impl Iterator<Item = &Vec<String>> {
        let head = Some(&self.head).filter(|head| !head.is_empty());
        head.into_iter().chain(&self.rows)
    }

    pub(crate) fn columns(&self) -> usize {
        self.all_rows().map(Vec::len).max().unwrap_or(0)
    }

    /// Whether this cell of `all_rows` says what the others of its row or column are about.
    pub(crate) fn is_label(&self, row: usize, column: usize) -> bool {
        if self.head.is_empty() { column == 0 } else { row == 0 }
    }
}

/// The adventure sheet.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sheet {
    pub heading: String,
    /// Small boxes, for a number each.
    pub numbers: Vec<Field>,
    /// Large boxes, for several lines each.
    pub lists: Vec<Field>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Field {
    pub label: String,
    /// How a player finds the first value, if dice decide it.
    pub dice: String,
    /// What a new player writes in the box, one entry a line.
    pub start: String,
}

impl Field {
    /// What a printed sheet says under the label. An empty box stands for zero.
    pub(crate) fn hint(&self) -> String {
        match (&*self.dice, &*self.start) {
            ("", "0") => String::new(),
            ("", start) => start.replace('\n', ", "),
            (dice, _) => dice.into(),
        }
    }
}

/// The words that the formats add, in the book's language.
#[derive(Clone, Debug, Default)]
pub(crate) struct Labels {
    pub genre: String,
    pub contents: String,
    pub story: String,
    pub illustration: String,
    pub begin: String,
    pub resume: String,
    pub restart: String,
    pub restart_question: String,
    pub back: String,
    pub dice: String,
    pub sheet: String,
    pub go_to: String,
    pub no_such_section: String,
    pub initial: String,
}

/// A version 4 UUID in capitals, which depends only on the name.
pub(crate) fn id_for(name: &str) -> String {
    let mut checksum = flate2::Crc::new();
    checksum.update(name.as_bytes());
    let seed = u64::from(checksum.sum()) << 32 | u64::from(checksum.amount());
    let random: u128 = Pcg64Mcg::seed_from_u64(seed).random();
    let marked = random & !(0xF << 76 | 0x3 << 62) | 0x4 << 76 | 0x2 << 62;
    let mut id = format!("{marked:032X}");
    for at in [20, 16, 12, 8] {
        id.insert(at, '-');
    }
    id
}
