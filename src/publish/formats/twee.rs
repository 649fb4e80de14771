//! Twee 3, for the story format Harlowe. An author's signs become character references,
//! which every story format shows as text.

use serde_json::json;
use unicode_normalization::UnicodeNormalization;

use super::markup;
use crate::publish::document::{Block, Chapter, Page, Publication, Purpose, Style, Text, Voice};

/// Marks the passage that holds the rules, which is no scene.
pub(crate) const RULES_TAG: &str = "turnto-rules";
/// Opens the sentence that an export adds to an ending, which an import leaves out again.
pub(crate) const ADDED_ENDING: &str = "<span class=\"turnto-ending\">";
const RULES_PASSAGE: &str = "Turnto rules";
/// Twine hides what lies beyond its map's top and left edges.
const MARGIN: i32 = 25;

/// Where a section stands on Twine's map, and its tags.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pin {
    pub at: (i32, i32),
    pub tags: Vec<String>,
}

/// Tags by which Twine, Harlowe or SugarCube would run a passage, hide it or show it everywhere.
const SPECIAL_TAGS: &str = "script stylesheet header footer startup debug-header debug-footer \
    debug-startup widget init nobr annotation bookmark";
/// Put before such a tag, so that it is only a tag.
const GUARD: &str = "turnto-";
/// Passages that Twine or SugarCube would take for parts of the page.
pub(crate) const SPECIAL_NAMES: &str = "StoryTitle StoryData StoryAuthor StoryInit StoryBanner StoryCaption \
    StoryDisplayTitle StoryIncludes StoryInterface StoryMenu StorySettings StoryShare StorySubtitle \
    PassageDone PassageFooter PassageHeader PassageReady";

/// The nearest name that a link can hold in any story format. Harlowe reads a link's passage as
/// markup, in which most signs mean something.
pub(crate) fn passage_name(scene: &str) -> String {
    let is_joint = |c: char| !c.is_alphanumeric();
    let mut name = String::new();
    for piece in scene.nfc().collect::<String>().split_inclusive(is_joint) {
        let word = piece.trim_end_matches(is_joint);
        let joint = piece[word.len()..].chars().find(|c| "_.".contains(*c));
        if !word.is_empty() {
            name.extend(word.chars().chain([joint.unwrap_or('-')]));
        }
    }
    name.pop();
    if name.is_empty() || SPECIAL_NAMES.split(' ').any(|special| special == name) {
        name += "scene";
    }
    name
}

fn is_special(tag: &str) -> bool {
    SPECIAL_TAGS.split(' ').any(|special| special == tag)
        || tag.starts_with("Twine.")
        || tag == RULES_TAG
}

fn tag(name: &str) -> String {
    let name =
        name.replace(|c: char| "[]{}|<>\\".contains(c) || c.is_whitespace() || c.is_control(), "-");
    if is_special(&name) { GUARD.to_owned() + &name } else { name }
}

/// The scene's tag that a passage's tag stands for.
pub(crate) fn own_tag(tag: &str) -> &str {
    tag.strip_prefix(GUARD).filter(|own| is_special(own)).unwrap_or(tag)
}

/// `pins` are in the order of the sections. `colours` pairs tags with the names of colours.
pub(crate) fn write(book: &Publication, pins: &[Pin], colours: &[(&str, &str)]) -> String {
    let colours = colours.iter().map(|(name, colour)| (tag(name), *colour));
    let data = json!({
        "ifid": book.id,
        "format": "Harlowe",
        "format-version": "3.3.9",
        "start": book.start,
        "tag-colors": colours.collect::<serde_json::Value>(),
        "zoom": 1,
    });
    // A title is no markup, so it needs guarding only against being taken for a header.
    let guard = if book.title.starts_with("::") { "\\" } else { "" };
    let mut twee = format!(":: StoryTitle\n{guard}{}\n\n", book.title);
    twee += &format!(":: StoryData\n{data:#}\n\n");
    if !book.author.is_empty() {
        twee += &format!(":: StoryAuthor\n{}\n\n", escape(&book.author));
    }
    let shift = |side: fn(&Pin) -> i32| {
        let least = pins.iter().map(side).min().unwrap_or(0);
        if least < 0 { MARGIN - least } else { 0 }
    };
    let (right, down) = (shift(|pin| pin.at.0), shift(|pin| pin.at.1));
    for (section, Pin { at: (x, y), tags }) in book.sections.iter().zip(pins) {
        let tags: Vec<_> = tags.iter().map(|name| tag(name)).collect();
        let header = header(&section.heading, &tags, (x + right, y + down));
        twee += &format!("{header}\n{}\n\n", body(book, section));
    }
    // Harlowe shows a footer under every passage, so the rules need no link of their own.
    let beyond = pins.iter().map(|pin| pin.at.0 + right).max().unwrap_or(0) + 200;
    let tags = ["footer".into(), RULES_TAG.into()];
    let header = header(RULES_PASSAGE, &tags, (beyond, MARGIN));
    let page = |page: &Page| {
        format!(
            "<details><summary>{}</summary>\n{}\n</details>\n",
            escape(&page.chapter.heading),
            body(book, &page.chapter)
        )
    };
    match book.pages().filter(|own| own.purpose != Purpose::Sheet).map(page).collect::<String>() {
        pages if pages.is_empty() => twee,
        pages => format!("{twee}{header}\n{pages}"),
    }
}

fn header(name: &str, tags: &[String], (x, y): (i32, i32)) -> String {
    let tags = match tags {
        [] => String::new(),
        _ => format!(" [{}]", tags.join(" ")),
    };
    format!(":: {name}{tags} {{\"position\":\"{x},{y}\",\"size\":\"100,100\"}}")
}

fn body(book: &Publication, chapter: &Chapter) -> String {
    let blocks = chapter.blocks.iter().filter_map(|block| match block {
        Block::Heading(heading) => Some(format!("<b>{}</b>", text(heading))),
        Block::Break => Some("<hr>".into()),
        Block::Paragraph(Voice::Verse, words) => {
            Some(format!("<blockquote>{}</blockquote>", text(words)))
        }
        Block::Paragraph(Voice::Ending, words) if words.links().next().is_none() => {
            Some(format!("{ADDED_ENDING}{}</span>", text(words)))
        }
        Block::Paragraph(_, words) => Some(text(words)),
        Block::Table(table) if !table.sentences.is_empty() => {
            Some(escape(&table.sentences.join("\n")))
        }
        Block::Table(table) => {
            let rows = table.all_rows().map(|row| escape(&row.join(" · ")));
            Some(rows.collect::<Vec<_>>().join("\n"))
        }
        Block::Picture(index) => {
            let picture = book.pictures.get(*index)?;
            let [file, description] = [&picture.file, &picture.description]
                .map(|own| markup::escape(own).replace('[', "&#91;"));
            Some(
                format!("<img src=\"{file}\" alt=\"{description}\">\n{}", text(&picture.caption))
                    .trim_end()
                    .into(),
            )
        }
    });
    blocks.collect::<Vec<_>>().join("\n\n")
}

fn text(text: &Text) -> String {
    let runs = text.runs().iter().map(|run| match &run.style {
        Style::Link(to) if *to == run.words => format!("[[{to}]]"),
        Style::Link(to) => format!("[[{}->{to}]]", escape(&run.words)),
        Style::Plain | Style::Strong => markup::lettered(escape(&run.words), run.lettering),
    });
    runs.collect()
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        match c {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            _ if is_markup(before, c, after) => escaped += &format!("&#{};", u32::from(c)),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// Whether Twee, Harlowe or SugarCube would give the sign a meaning here.
fn is_markup(before: &str, sign: char, after: &str) -> bool {
    let opens_line = || {
        let before = before.trim_end_matches(' ');
        before.is_empty() || before.ends_with('\n')
    };
    let names_macro = || {
        let rest = after.trim_start_matches(|c: char| c.is_alphanumeric() || c == '-');
        rest.starts_with(':')
    };
    match sign {
        '[' | ']' | '{' | '}' | '\\' | '|' | '$' | '_' | '*' | '`' => true,
        // SugarCube would make a link of a web address.
        ':' if after.starts_with('/') => true,
        '=' if after.starts_with('=') => true,
        ':' | '/' | '\'' | '"' | '~' | '^' | '@' | '-' => after.starts_with(sign),
        '#' | '=' | '!' => opens_line(),
        '0' => after.starts_with('.') && opens_line(),
        '(' => names_macro(),
        _ => false,
    }
}
