//! The pages before and after the story.

use super::{ExportError, Medium, Teller};
use crate::files::Files;
use crate::gamebook::model::{APPENDIX, Book, INTRODUCTION, Matter};
use crate::publish::document::{Block, Chapter, Page, Purpose, Style, Voice};
use crate::text::{Lettering, Markup, Styled, same_name};

/// The generated How to Play as Markdown, for an author to edit. Its tables stay generated.
pub(crate) fn how_to_play(book: &Book, files: &Files) -> Result<String, ExportError> {
    let rules = Teller::new(book, files, Medium::Book { shuffle: None })?.rules();
    let write = |block: &Block| {
        let (opening, text) = match block {
            Block::Heading(text) => ("## ", text),
            Block::Paragraph(_, text) => ("", text),
            _ => return None,
        };
        let mut styled = Styled::default();
        for run in text.runs() {
            styled.push(
                &run.words,
                if run.style == Style::Strong { Lettering::BOLD } else { run.lettering },
            );
        }
        Some(format!("\n{opening}{}\n", Markup::Markdown.write(&styled)))
    };
    Ok(format!("# {}\n", rules.heading)
        + &rules.blocks.iter().filter_map(write).collect::<String>())
}

impl Teller<'_> {
    /// The front matter and the back matter.
    pub(super) fn matter(&self, files: &Files) -> [Vec<Page>; 2] {
        let (publishing, has_rules) = (&self.book.publishing.value, self.has_rules());
        let written =
            |matter: Matter, purpose: Purpose| self.written(files.text(matter.file()), purpose);
        let mut rules = written(Matter::Rules, Purpose::Rules);
        match rules.last_mut() {
            _ if publishing.without_rules => rules.clear(),
            Some(last) => last.blocks.extend(
                self.rules().blocks.into_iter().filter(|own| matches!(own, Block::Table(_))),
            ),
            None => rules.extend(has_rules.then(|| self.rules())),
        }
        let sheet = (has_rules && !publishing.without_sheet).then(|| Chapter {
            heading: self.word("sheet"),
            blocks: Vec::new(),
            fate: None,
        });
        let with_scene = |matter, purpose, scene| {
            [written(matter, purpose), self.scene_as_page(scene, purpose)].concat()
        };
        let introduction = with_scene(Matter::Introduction, Purpose::Introduction, INTRODUCTION);
        // The reader is sent on from the last page before the story.
        for chapter in rules.iter_mut().filter(|_| !introduction.is_empty()) {
            chapter.blocks.pop_if(|last| matches!(last, Block::Paragraph(Voice::Ending, _)));
        }
        let front = [
            (Purpose::Copyright, written(Matter::Copyright, Purpose::Copyright)),
            (Purpose::Dedication, written(Matter::Dedication, Purpose::Dedication)),
            (Purpose::Rules, rules),
            (Purpose::Sheet, sheet.into_iter().collect()),
            (Purpose::Introduction, introduction),
        ];
        let back = (Purpose::Appendix, with_scene(Matter::Appendices, Purpose::Appendix, APPENDIX));
        [front.into_iter().flat_map(pages).collect(), pages(back).collect()]
    }

    /// Whether the reader has anything to do but choose.
    fn has_rules(&self) -> bool {
        let player = self.book.player();
        let is_tracked = self.book.mentions().any(|(_, own)| own.role.needs_sheet());
        !player.statistics.is_empty() || player.gold > 0 || is_tracked
    }

    /// A heading with one `#` starts a new page.
    fn written(&self, source: &str, purpose: Purpose) -> Vec<Chapter> {
        let lines: Vec<_> = source.lines().collect();
        let is_title = |line: &str| purpose.shows_heading() && line.starts_with("# ");
        let chapter = |lines: &[&str]| {
            let (title, body) = lines.split_at(usize::from(is_title(lines[0])));
            let heading = title.first().map_or_else(
                || self.word(purpose.name()),
                |title| self.line(title, Markup::Markdown).plain(),
            );
            let blocks = self.paragraphs(&body.join("\n"), Markup::Markdown, &[], &[]);
            (!blocks.is_empty() || !title.is_empty()).then_some(Chapter {
                heading,
                blocks,
                fate: None,
            })
        };
        lines.chunk_by(|_, line| !is_title(line)).filter_map(chapter).collect()
    }

    fn scene_as_page(&self, name: &str, purpose: Purpose) -> Vec<Chapter> {
        let is_played =
            self.medium == Medium::Played && same_name(name, &self.book.settings().start);
        let page = self.book.scene(name).filter(|scene| self.is_page(scene) && !is_played).map(|scene| {
            let [mut blocks, below] = self.pictures_of(scene, &scene.all_events().collect::<Vec<_>>(), &[]);
            blocks.extend(self.prose(scene));
            let is_story = |to: &&str| self.book.scene(to).is_none_or(|own| !self.is_page(own));
            let is_told = |to: &&str| blocks.iter().any(|own| matches!(own, Block::Paragraph(_, text) if text.links().any(|own| own == self.headings.of(to))));
            let untold: Vec<_> = self.successors(name).filter(is_story).filter(|to| !is_told(to)).collect();
            blocks.extend(untold.into_iter().map(|to| Block::Paragraph(Voice::Ending, self.invitation(to))).chain(below));
            let title = Some(self.book.title_of(name)).filter(|own| !own.is_empty());
            Chapter { heading: title.map_or_else(|| self.word(purpose.name()), String::from), blocks, fate: None }
        });
        page.into_iter().collect()
    }
}

fn pages((purpose, chapters): (Purpose, Vec<Chapter>)) -> impl Iterator<Item = Page> {
    chapters.into_iter().enumerate().map(move |(index, chapter)| {
        let number = if index == 0 { String::new() } else { format!("-{}", index + 1) };
        Page { purpose, id: format!("{}{number}", purpose.name()), chapter }
    })
}
