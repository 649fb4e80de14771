//! Gathers the paragraphs, links and pictures of any document that marks them.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::manuscript::error::{ImportError, LARGEST_TEXT, Limit, MOST_UNPACKED};
use crate::manuscript::typescript::{Inset, Typescript};
use crate::manuscript::{heading, styles};
use crate::text::{Lettering, squeeze};

/// Stands where a link ends, until every anchor is known.
const LINK_END: char = '\u{FFFC}';
/// Among a reader's styles, for text that does not print.
pub(super) const HIDDEN: Lettering = Lettering::SIGN;

#[derive(Default)]
struct Block {
    text: String,
    has_words: bool,
    /// An item of a list or a row of a table.
    is_row: bool,
    anchors: Vec<String>,
    /// The section that the file says that it heads.
    section: Option<String>,
}

#[derive(Default)]
pub(super) struct Flow {
    pub typescript: Typescript,
    blocks: Vec<Block>,
    open: Block,
    /// Each link's anchor and words, in order.
    links: Vec<(String, String)>,
    /// The sign of each picture, by its address.
    pictures: FxHashMap<String, Option<char>>,
    sections: FxHashSet<String>,
    text_size: usize,
    picture_size: usize,
}

impl Flow {
    pub(super) fn words(&mut self, words: &str, lettering: Lettering) {
        self.text_size += words.len();
        if self.text_size <= LARGEST_TEXT && !lettering.contains(HIDDEN) {
            let words = styles::without_signs(words).replace(LINK_END, "");
            self.open.has_words |= !words.trim().is_empty();
            styles::push(&mut self.open.text, &words, lettering);
        }
    }

    /// Text whose line breaks and runs of blanks mean no more than a space.
    pub(super) fn loose_words(&mut self, words: &str, lettering: Lettering) {
        let is_blank = |c: char| c.is_ascii_whitespace();
        for piece in words.split_inclusive(is_blank) {
            let word = piece.trim_end_matches(is_blank);
            self.words(word, lettering);
            if word.len() < piece.len()
                && self.open.has_words
                && !self.open.text.ends_with(is_blank)
            {
                self.plain(" ");
            }
        }
    }

    pub(super) fn plain(&mut self, words: &str) {
        self.words(words, Lettering::empty());
    }

    /// Puts a list's number or bullet before the paragraph's words.
    pub(super) fn label(&mut self, label: &str) {
        self.plain(label);
        self.plain(" ");
        self.open.is_row = true;
    }

    /// Ends a paragraph, even an empty one.
    pub(super) fn end_paragraph(&mut self) {
        if self.open.has_words || !self.blocks.is_empty() {
            let mut block = std::mem::take(&mut self.open);
            // A number with nothing after it is a heading, and stands apart.
            block.is_row &= styles::without_signs(&block.text).trim().contains(' ');
            self.blocks.push(block);
        }
    }

    /// Ends a paragraph if one is under way.
    pub(super) fn part(&mut self) {
        if self.open.has_words {
            self.end_paragraph();
        }
    }

    /// Where the next table row starts.
    pub(super) fn start_row(&mut self) -> usize {
        self.part();
        self.blocks.len()
    }

    /// A row is one line, unless its cells hold whole passages, as in a table used for layout.
    pub(super) fn end_row(&mut self, start: usize, cells: usize) {
        self.part();
        let own = self.blocks.get(start..).unwrap_or_default();
        let filled: Vec<_> =
            own.iter().filter(|block| block.has_words).map(|block| block.text.trim()).collect();
        if filled.len() <= cells {
            let (text, has_words) = (filled.join("\t"), !filled.is_empty());
            let anchors = own.iter().flat_map(|block| block.anchors.clone()).collect();
            self.blocks.truncate(start);
            self.blocks.push(Block { text, has_words, is_row: true, anchors, section: None });
        }
    }

    pub(super) fn anchor(&mut self, name: &str) {
        self.open.anchors.push(name.into());
    }

    /// Where the next link's words start.
    pub(super) fn start_link(&self) -> usize {
        self.open.text.len()
    }

    pub(super) fn end_link(&mut self, start: usize, anchor: &str) {
        let words =
            squeeze(&styles::without_signs(self.open.text.get(start..).unwrap_or_default()));
        if !words.is_empty() && !words.contains(LINK_END) {
            self.links.push((anchor.into(), words));
            self.open.text.insert(self.open.text.trim_end().len(), LINK_END);
        }
    }

    /// A line with no words would be dropped, so the sign goes with the last words before it.
    fn attach(&mut self, sign: Option<char>) {
        let earlier =
            self.blocks.iter_mut().rfind(|block| block.has_words).filter(|_| !self.open.has_words);
        let text = &mut earlier.unwrap_or(&mut self.open).text;
        text.insert_str(text.trim_end().len(), &String::from_iter(sign));
    }

    pub(super) fn inset(&mut self, inset: Inset) {
        let sign = self.typescript.sign(inset);
        self.attach(sign);
    }

    /// `read` is called once for each address.
    pub(super) fn picture(&mut self, address: &str, read: impl FnOnce() -> Option<Vec<u8>>) {
        if !self.pictures.contains_key(address) && self.picture_size <= MOST_UNPACKED {
            let bytes = read();
            self.picture_size += bytes.as_ref().map_or(0, Vec::len);
            self.pictures.insert(address.into(), self.typescript.picture(bytes));
        }
        self.attach(self.pictures.get(address).copied().flatten());
    }

    /// Starts a section that the file marks as one.
    pub(super) fn heading(&mut self, name: &str) {
        self.part();
        self.plain(name);
        if self.sections.insert(name.to_lowercase()) {
            self.inset(Inset::Heading(name.into()));
            self.open.section = Some(name.into());
        } else {
            let message =
                format!("The book has a second section {name}. It was kept here, as prose");
            let sign = self.typescript.doubt(message, name);
            self.attach(sign);
        }
        self.end_paragraph();
    }

    /// The section that each anchor stands at. An anchor elsewhere is no place to turn to.
    /// One that the file lacks goes by the number in its name, as "#sect12" does.
    fn targets(&self) -> FxHashMap<&str, String> {
        let (mut targets, mut waiting, mut names) =
            (FxHashMap::default(), Vec::new(), FxHashSet::default());
        for block in &self.blocks {
            waiting.extend(block.anchors.iter().map(String::as_str));
            if block.has_words && !self.links.is_empty() {
                let words = styles::without_signs(&block.text).replace(LINK_END, "");
                let line = words.trim().lines().next().unwrap_or_default();
                let found =
                    || heading::name_in(&squeeze(line)).filter(|_| self.sections.is_empty());
                let name = block.section.clone().or_else(found);
                targets
                    .extend(waiting.drain(..).filter_map(|anchor| Some((anchor, name.clone()?))));
                names.extend(name);
            }
        }
        let known: FxHashSet<_> = self.blocks.iter().flat_map(|block| &block.anchors).collect();
        for (anchor, _) in
            self.links.iter().filter(|(own, _)| !known.contains(own) && !own.contains([':', '?']))
        {
            let number = &anchor[anchor.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
            targets.extend(names.get(number).map(|name| (&**anchor, name.clone())));
        }
        targets
    }

    /// Puts a blank line between paragraphs, unless the author is in the habit of typing them.
    pub(super) fn finish(mut self) -> Result<Typescript, ImportError> {
        self.part();
        if self.text_size > LARGEST_TEXT {
            return Err(ImportError::TooLarge(Limit::Text));
        } else if self.picture_size > MOST_UNPACKED {
            return Err(ImportError::TooLarge(Limit::Unpacked));
        }
        let mut typescript = std::mem::take(&mut self.typescript);
        let (targets, mut links) = (self.targets(), self.links.iter());
        let has_blank_lines =
            self.blocks.iter().filter(|block| !block.has_words).count() * 5 > self.blocks.len();
        let (mut text, mut follows_row) = (String::new(), false);
        for block in &self.blocks {
            if !(text.is_empty() || has_blank_lines || follows_row && block.is_row) {
                text.push('\n');
            }
            for (index, piece) in block.text.split(LINK_END).enumerate() {
                if index > 0
                    && let Some((anchor, words)) = links.next()
                    && let Some(section) = targets.get(&**anchor)
                {
                    text += &typescript.link(words, section);
                }
                text += piece;
            }
            text.push('\n');
            follows_row = block.is_row;
        }
        typescript.text = text;
        Ok(typescript)
    }
}

/// The anchor that a field of Word's leads to, as `HYPERLINK \l "s2"` and `REF s2 \h` do.
pub(super) fn field_anchor(instruction: &str) -> Option<&str> {
    let mut words = instruction.split_whitespace().map(|word| word.trim_matches('"'));
    match (words.next()?, words.next()?) {
        ("REF", anchor) => Some(anchor),
        ("HYPERLINK", "\\l") => words.next(),
        ("HYPERLINK", address) => address.strip_prefix('#'),
        _ => None,
    }
}
