//! The manual's pages, read from their Markdown into blocks of styled words.

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

macro_rules! sources {
    ($($name:literal)*) => {
        &[$((concat!($name, ".md"), include_str!(concat!("../../../../docs/", $name, ".md"))),)*]
    };
}

const SOURCES: &[(&str, &str)] = sources! {
    "tutorial" "from-paper" "editor" "writing" "playtesting" "keys" "refactoring" "import" "publishing"
    "browser" "odds" "format" "extensions" "problems" "tables" "quest" "ladder" "crawl" "maze"
    "command-line" "install" "limits" "speed"
};

#[derive(Clone, Default)]
pub(super) struct Run {
    pub text: String,
    pub is_strong: bool,
    pub is_emphasised: bool,
    pub is_code: bool,
    pub link: Option<String>,
}

pub(super) type Words = Vec<Run>;

pub(super) enum Block {
    Heading {
        level: HeadingLevel,
        text: String,
    },
    /// An item of a list has a bullet or a number.
    Paragraph {
        marker: Option<String>,
        words: Words,
    },
    Code(String),
    /// The first row is the head.
    Table(Vec<Vec<Words>>),
}

pub(super) struct Page {
    pub file: &'static str,
    pub source: &'static str,
    pub blocks: Vec<Block>,
}

pub(super) fn plain(words: &[Run]) -> String {
    words.iter().map(|run| run.text.as_str()).collect()
}

/// A heading as a link names it.
fn anchor(heading: &str) -> String {
    let kept = heading.chars().filter(|&own| own.is_alphanumeric() || " -_".contains(own));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

/// The page and the block that a link on page `from` leads to, if they are in the manual.
pub(super) fn follow(pages: &[Page], from: usize, link: &str) -> Option<(usize, usize)> {
    let (file, part) = link.split_once('#').unwrap_or((link, ""));
    let page =
        if file.is_empty() { from } else { pages.iter().position(|own| own.file == file)? };
    let is_wanted = |block: &Block| {
        part.is_empty() || matches!(block, Block::Heading { text, .. } if anchor(text) == part)
    };
    Some((page, pages[page].blocks.iter().position(is_wanted)?))
}

impl Page {
    pub(super) fn all() -> Vec<Self> {
        SOURCES
            .iter()
            .map(|&(file, source)| Self { file, source, blocks: blocks(source) })
            .collect()
    }

    pub(super) fn title(&self) -> &str {
        match self.blocks.first() {
            Some(Block::Heading { text, .. }) => text,
            _ => self.file,
        }
    }
}

fn blocks(source: &str) -> Vec<Block> {
    use std::mem::take;
    let (mut blocks, mut words, mut style) = (Vec::new(), Words::new(), Run::default());
    let (mut rows, mut row, mut numbers, mut marker) = (Vec::new(), Vec::new(), Vec::new(), None);
    for event in Parser::new_ext(source, Options::ENABLE_TABLES) {
        let ends_paragraph = matches!(
            event,
            Event::End(TagEnd::Paragraph | TagEnd::Item)
                | Event::Start(Tag::List(_) | Tag::CodeBlock(_))
        );
        if ends_paragraph && !words.is_empty() {
            blocks.push(Block::Paragraph { marker: marker.take(), words: take(&mut words) });
        }
        match event {
            Event::Text(text) => words.push(Run { text: text.to_string(), ..style.clone() }),
            Event::Code(text) => {
                words.push(Run { text: text.to_string(), is_code: true, ..style.clone() })
            }
            Event::SoftBreak | Event::HardBreak => {
                words.push(Run { text: " ".into(), ..style.clone() })
            }
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => style.is_strong ^= true,
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => {
                style.is_emphasised ^= true
            }
            // What lies outside the manual is only named.
            Event::Start(Tag::Link { dest_url, .. }) if !dest_url.contains('/') => {
                style.link = Some(dest_url.to_string())
            }
            Event::End(TagEnd::Link) => style.link = None,
            Event::Start(Tag::List(first)) => numbers.push(first),
            Event::End(TagEnd::List(_)) => _ = numbers.pop(),
            Event::Start(Tag::Item) => {
                marker = Some(match numbers.last_mut() {
                    Some(Some(number)) => format!("{}.", std::mem::replace(number, *number + 1)),
                    _ => "•".into(),
                })
            }
            Event::End(TagEnd::Heading(level)) => {
                blocks.push(Block::Heading { level, text: plain(&take(&mut words)) })
            }
            Event::End(TagEnd::CodeBlock) => {
                blocks.push(Block::Code(plain(&take(&mut words)).trim_end().into()))
            }
            Event::End(TagEnd::TableCell) => row.push(take(&mut words)),
            Event::End(TagEnd::TableHead | TagEnd::TableRow) => rows.push(take(&mut row)),
            Event::End(TagEnd::Table) => blocks.push(Block::Table(take(&mut rows))),
            _ => {}
        }
    }
    blocks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_page_for_users_is_there_and_each_link_leads_somewhere() {
        let pages = Page::all();
        let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap();
        for file in folder.map(|entry| entry.unwrap().file_name().into_string().unwrap()) {
            let is_for_users = file.ends_with(".md") && file != "architecture.md";
            assert_eq!(pages.iter().any(|page| page.file == file), is_for_users, "{file}");
        }
        for (index, page) in pages.iter().enumerate() {
            let runs = page.blocks.iter().flat_map(|block| match block {
                Block::Paragraph { words, .. } => words.clone(),
                Block::Table(rows) => rows.concat().concat(),
                _ => Vec::new(),
            });
            for link in runs.filter_map(|run| run.link) {
                assert!(follow(&pages, index, &link).is_some(), "{link} in {}", page.file);
            }
        }
    }
}
