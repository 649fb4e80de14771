//! A web page, or a piece of HTML in another format.

use std::sync::LazyLock;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use regex::Regex;
use rustc_hash::FxHashMap;

use super::flow::{Flow, HIDDEN};
use super::package::{resolved, unescaped};
use crate::manuscript::{ImportError, Typescript};
use crate::text::{Lettering, squeeze};

const BLOCKS: &str = "address article aside blockquote body caption center dd div dl dt figcaption figure footer \
    h1 h2 h3 h4 h5 h6 header hr li main ol p pre section table td th tr ul";
const EMPTY: &str = "area base br col embed hr image img input link meta source track wbr";
/// Elements that are left open pile up. Deeper ones than this are taken as closed.
const DEEPEST: usize = 200;

static CLASS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(\w*\.[\w-]+)\s*\{([^{}]*)\}").expect("the pattern is sound"));
/// The tokenizer would take all that follows `<title/>` for a title, though XHTML allows it.
static SELF_CLOSED: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"<(?:title|script|style)\b[^<>]*/>").expect("the pattern is sound")
});

fn is_among(names: &str, name: &str) -> bool {
    names.split(' ').any(|own| own == name)
}

fn declared(style: &str) -> Lettering {
    let style = style.to_lowercase().replace(char::is_whitespace, "");
    let known = [
        ("font-style:italic", Lettering::ITALIC),
        ("font-weight:bold", Lettering::BOLD),
        ("font-weight:700", Lettering::BOLD),
        ("font-variant:small-caps", Lettering::SMALL_CAPITALS),
    ];
    known.into_iter().filter(|(words, _)| style.contains(words)).map(|(_, own)| own).collect()
}

#[derive(Default)]
struct Element {
    name: String,
    lettering: Lettering,
    /// Where its link or its row starts.
    start: usize,
    link: Option<String>,
    /// A list's next number, or a row's cells.
    count: usize,
}

#[derive(Default)]
pub(super) struct Html {
    pub flow: Flow,
    classes: FxHashMap<String, Lettering>,
    open: Vec<Element>,
    /// The number or bullet that goes before the next words.
    label: Option<String>,
    /// The number of the last item that was a heading.
    last_heading: usize,
}

pub(super) fn read(
    page: &str,
    beside: impl FnMut(&str) -> Option<Vec<u8>>,
) -> Result<Typescript, ImportError> {
    let mut html = Html::default();
    html.add("", page, beside);
    html.flow.finish()
}

impl Html {
    pub(super) fn add_styles(&mut self, sheet: &str) {
        for (_, [class, style]) in CLASS.captures_iter(sheet).map(|own| own.extract()) {
            *self.classes.entry(class.into()).or_default() |= declared(style);
        }
    }

    /// `path` is the page's own among several, and `beside` reads a picture by its address in the page.
    pub(super) fn add(
        &mut self,
        path: &str,
        page: &str,
        mut beside: impl FnMut(&str) -> Option<Vec<u8>>,
    ) {
        let (page, mut emitter) = (SELF_CLOSED.replace_all(page, ""), DefaultEmitter::default());
        emitter.naively_switch_states(true);
        self.flow.anchor(path);
        for Ok(token) in Tokenizer::new_with_emitter(&*page, emitter) {
            match token {
                Token::StartTag(tag) => self.start(path, &tag, &mut beside),
                Token::EndTag(tag) => self.end(&String::from_utf8_lossy(&tag.name)),
                Token::String(text) => self.text(&String::from_utf8_lossy(&text.value)),
                _ => {}
            }
        }
        self.close_from(0);
        self.flow.part();
    }

    fn lettering(&self) -> Lettering {
        self.open.last().map(|own| own.lettering).unwrap_or_default()
    }

    fn text(&mut self, text: &str) {
        let lettering = self.lettering();
        self.label
            .take_if(|_| !text.trim().is_empty())
            .into_iter()
            .for_each(|label| self.flow.label(&label));
        match self.open.last().map_or("", |own| &own.name) {
            "style" => self.add_styles(text),
            "title" if !text.trim().is_empty() => {
                _ = self.flow.typescript.title.get_or_insert_with(|| squeeze(text))
            }
            _ if self.open.iter().any(|own| own.name == "pre") => self.flow.words(text, lettering),
            _ => self.flow.loose_words(text, lettering),
        }
    }

    fn start(
        &mut self,
        path: &str,
        tag: &StartTag<()>,
        beside: &mut dyn FnMut(&str) -> Option<Vec<u8>>,
    ) {
        let name = String::from_utf8_lossy(&tag.name).into_owned();
        let get = |key: &str| {
            tag.attributes
                .get(key.as_bytes())
                .map(|own| String::from_utf8_lossy(&own.value).into_owned())
        };
        // These end where the next one starts, if nothing ends them sooner.
        let fence =
            self.open.iter().rposition(|own| is_among("table ol ul dl", &own.name)).unwrap_or(0);
        if is_among("p li td th tr dd dt", &name)
            && self.open[fence..].iter().any(|own| own.name == name)
        {
            self.end(&name);
        }
        if is_among(BLOCKS, &name) {
            self.flow.part();
        }
        let (style, classes) = (get("style").unwrap_or_default(), get("class").unwrap_or_default());
        let mut element =
            Element { lettering: self.lettering() | declared(&style), ..Element::default() };
        let selectors =
            classes.split_whitespace().flat_map(|own| [format!(".{own}"), format!("{name}.{own}")]);
        element.lettering.extend(selectors.filter_map(|own| self.classes.get(&own).copied()));
        element.lettering |= match &*name {
            _ if get("hidden").is_some() || style.replace(' ', "").contains("display:none") => {
                HIDDEN
            }
            "script" | "style" | "title" | "nav" | "template" | "noscript" | "del" | "rt" => HIDDEN,
            "i" | "em" | "cite" => Lettering::ITALIC,
            "b" | "strong" => Lettering::BOLD,
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => Lettering::HEADING,
            _ => Lettering::empty(),
        };
        if element.lettering.contains(Lettering::HEADING) {
            element.lettering -= Lettering::BOLD;
        }
        for anchor in [get("id"), get("name")].into_iter().flatten() {
            self.flow.anchor(&format!("{path}#{anchor}"));
        }
        match &*name {
            _ if element.lettering.contains(HIDDEN) => {}
            "br" => self.flow.plain("\n"),
            "a" => {
                (element.start, element.link) =
                    (self.flow.start_link(), get("href").map(|own| anchor(path, &own)))
            }
            "tr" => element.start = self.flow.start_row(),
            "td" | "th" => self
                .open
                .iter_mut()
                .rfind(|own| own.name == "tr")
                .into_iter()
                .for_each(|row| row.count += 1),
            "ol" => element.count = get("start").and_then(|own| own.parse().ok()).unwrap_or(1),
            "li" => self.item(get("value").and_then(|own| own.parse().ok())),
            "img" | "image" => {
                let address = get("src").or(get("xlink:href")).unwrap_or_default();
                self.flow.picture(&resolved(path, &address), || {
                    match address.split_once(";base64,") {
                        Some((_, data)) => {
                            STANDARD.decode(data.replace(char::is_whitespace, "")).ok()
                        }
                        None => beside(&address),
                    }
                });
            }
            _ => {}
        }
        if !tag.self_closing && !is_among(EMPTY, &name) && self.open.len() < DEEPEST {
            self.open.push(Element { name, ..element });
        }
    }

    fn item(&mut self, own_number: Option<usize>) {
        let list = self.open.iter_mut().rfind(|own| is_among("ol ul", &own.name));
        self.label = Some(match list.filter(|own| own.name == "ol") {
            Some(list) => {
                let number = own_number.unwrap_or(list.count);
                list.count = number.saturating_add(1);
                format!("{number}.")
            }
            None => "•".into(),
        });
    }

    fn end(&mut self, name: &str) {
        self.open
            .iter()
            .rposition(|own| own.name == name)
            .into_iter()
            .for_each(|at| self.close_from(at));
    }

    fn close_from(&mut self, depth: usize) {
        for element in self.open.split_off(depth).into_iter().rev() {
            match (&*element.name, element.link) {
                (_, Some(anchor)) => self.flow.end_link(element.start, &anchor),
                ("tr", _) if !element.lettering.contains(HIDDEN) => {
                    self.flow.end_row(element.start, element.count)
                }
                (name, _) if is_among(BLOCKS, name) => {
                    // An empty item of a numbered list is a heading. Converters start a new list for each.
                    let label = self.label.take_if(|_| name == "li");
                    if let Some(number) =
                        label.and_then(|own| own.strip_suffix('.')?.parse::<usize>().ok())
                    {
                        self.last_heading = number.max(self.last_heading.saturating_add(1));
                        self.flow.label(&format!("{}.", self.last_heading));
                    }
                    self.flow.part();
                }
                _ => {}
            }
        }
    }
}

/// The anchor that an address in the page at `path` leads to.
fn anchor(path: &str, address: &str) -> String {
    let (file, place) = address.split_once('#').unwrap_or((address, ""));
    // A lone page does not know its own name, by which it may link to itself.
    let is_own = file.is_empty() || path.is_empty() && !file.contains(':');
    match (if is_own { path.into() } else { resolved(path, file) }, place) {
        (file, "") if !path.is_empty() => file,
        (file, place) => format!("{file}#{}", unescaped(place)),
    }
}
