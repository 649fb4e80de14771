//! One web page that holds a game and its engine, and needs no network.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::escape;
use super::markup::{Markup, SCREEN_STYLES};
use crate::play::Ink;
use crate::publish::document::{Page, Publication, Purpose};
use crate::text::template_parts;

/// In the order in which they need each other.
const SCRIPT: &str = concat!(
    include_str!("engine.js"),
    include_str!("store.js"),
    include_str!("story.js"),
    include_str!("controls.js"),
    include_str!("shelves.js"),
    include_str!("game.js"),
);

pub(crate) struct Game<'a> {
    /// The engine and the module, both gzipped.
    pub engine: &'a [u8],
    pub module: &'a [u8],
    /// The page's own words, by key.
    pub words: &'a BTreeMap<String, String>,
    /// How to play it, where it is no book and has no page on that.
    pub manual: Option<&'a str>,
    pub has_notes: bool,
    pub may_step_back: bool,
}

pub(crate) fn write(book: &Publication, game: &Game) -> String {
    let markup = Markup::self_contained(book, None);
    let pages = |wanted: &[Purpose]| {
        let own = book.pages().filter(|page: &&Page| wanted.contains(&page.purpose));
        own.map(|page| markup.page(page)).collect::<String>()
    };
    let word = |key: &str| escape(game.words.get(key).map_or("", String::as_str));
    let hidden_unless = |is_shown: bool| if is_shown { String::new() } else { " hidden".into() };
    let fill = |slot: &str| match slot {
        "language" => escape(&book.language),
        "title" => escape(&book.title),
        "id" => escape(&book.id),
        "manner" => game.manual.map_or("book", |_| "console").into(),
        "styles" => [SCREEN_STYLES, include_str!("page.css"), &inks()].concat(),
        "script" => SCRIPT.into(),
        "engine" => STANDARD.encode(game.engine),
        "module" => STANDARD.encode(game.module),
        "words" => escape(
            &serde_json::json!(
                game.words
                    .iter()
                    .filter(|(key, _)| !key.starts_with("play_"))
                    .collect::<BTreeMap<_, _>>()
            )
            .to_string(),
        ),
        "pictures" => (0..book.pictures.len()).map(|index| markup.figure(index, "")).collect(),
        "cover" => book.cover.map(|index| index.to_string()).unwrap_or_default(),
        "title_page" => markup.title_page(),
        "opening" => pages(&[Purpose::Dedication, Purpose::Introduction]),
        "manual" => match game.manual {
            Some(text) => text.lines().map(|line| format!("<p>{}</p>\n", escape(line))).collect(),
            None => {
                format!("<p>{}</p>\n", word("page_keys"))
                    + &pages(&[Purpose::Rules, Purpose::Appendix, Purpose::Copyright])
            }
        },
        "back" => escape(&book.labels.back),
        "restart" => escape(&book.labels.restart),
        "open_sheet" => escape(&book.labels.sheet),
        "if_notes" => hidden_unless(game.has_notes),
        "if_step_back" => hidden_unless(game.may_step_back),
        key => word(key),
    };
    let parts = template_parts(include_str!("page.html"));
    parts.map(|(text, slot)| text.to_owned() + &slot.map(fill).unwrap_or_default()).collect()
}

/// A class for each colour of DOS as ink, and one as paper.
fn inks() -> String {
    let classes = |ink: Ink| {
        let (number, [red, green, blue]) = (ink as u8, ink.rgb());
        let colour = format!("rgb({red} {green} {blue})");
        format!(".ink{number} {{ color: {colour}; }} .paper{number} {{ background: {colour}; }}\n")
    };
    Ink::ALL.map(classes).concat()
}
