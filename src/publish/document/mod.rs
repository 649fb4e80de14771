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
    /// An index into the pictures.
    pub cover: Option<usize>,
    /// The pages between the title and the story, and those after it.
    pub front: Vec<Page>,
    pub back: Vec<Page>,
    pub sheet: Sheet,
    pub sections: Vec<Chapter>,
    /// The heading of the section at which play starts.
    pub start: String,
    pub pictures: Vec<Picture>,
    pub labels: Labels,
}

impl Publication {
    pub(crate) fn pages(&self) -> impl Iterator<Item = &Page> {
        self.front.iter().chain(&self.back)
    }

    /// For the names of things and foes, which come from the rules as they were typed.
    pub(crate) fn curl_apostrophes(&mut self) {
        let pages = self
            .front
            .iter_mut()
            .chain(&mut self.back)
            .map(|page| (page.purpose == Purpose::Rules, &mut page.chapter));
        let mut names = vec![&mut self.title, &mut self.author];
        names.extend(self.sheet.lists.iter_mut().map(|field| &mut field.start));
        let chapters = pages.chain(self.sections.iter_mut().map(|own| (false, own)));
        for (is_generated, block) in chapters
            .flat_map(|(is_rules, own)| own.blocks.iter_mut().map(move |block| (is_rules, block)))
        {
            match block {
                Block::Paragraph(voice, text)
                    if is_generated || !matches!(voice, Voice::Prose | Voice::Verse) =>
                {
                    names.extend(text.words_mut())
                }
                Block::Table(table) => names.extend(table.rows.iter_mut().flatten()),
                _ => {}
            }
        }
        names.into_iter().for_each(|name| *name = name.replace('\'', "’"));
    }

    pub(crate) fn rules_pages(&self) -> impl Iterator<Item = &Chapter> {
        self.pages().filter(|page| page.purpose == Purpose::Rules).map(|page| &page.chapter)
    }

    pub(crate) fn rules(&self) -> Option<&Page> {
        self.pages().find(|page| page.purpose == Purpose::Rules)
    }
}

/// A section, whose heading is its number, or a page's heading and text.
#[derive(Clone, Debug, Default)]
pub(crate) struct Chapter {
    pub heading: String,
    pub blocks: Vec<Block>,
    /// How a section ends the game, if it always does.
    pub fate: Option<Fate>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Death,
    Victory,
}

/// A piece of front or back matter, which starts a new page and has no number.
#[derive(Clone, Debug)]
pub(crate) struct Page {
    pub purpose: Purpose,
    /// Unique, and safe in a file's name or an address.
    pub id: String,
    pub chapter: Chapter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Copyright,
    Dedication,
    Rules,
    Sheet,
    Introduction,
    Appendix,
}

impl Purpose {
    pub(crate) fn name(self) -> &'static str {
        ["copyright", "dedication", "rules", "sheet", "introduction", "appendix"][self as usize]
    }

    /// The others have a heading only for a list of contents.
    pub(crate) fn shows_heading(self) -> bool {
        !matches!(self, Self::Copyright | Self::Dedication)
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Block {
    Heading(Text),
    /// Parts two passages.
    Break,
    Paragraph(Voice, Text),
    Table(Table),
    /// An index into the publication's pictures.
    Picture(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Voice {
    Prose,
    Verse,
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
    pub cover: String,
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
