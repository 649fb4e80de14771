//! A passage's text as prose and links. Macros stay in the prose as they were written.

use std::ops::Range;
use std::sync::LazyLock;

use html_escape::decode_html_entities;
use regex::{Captures, Regex};

use super::html::attribute;
use crate::gamebook::edit::split_link;
use crate::text::squeeze;

/// Tags that only style the text, and so can go.
const STYLING: &str = "a|b|big|blockquote|br|center|cite|code|del|details|div|em|font|h[1-6]|hr|i|li|mark|ol|p|pre|q|s|small|span|strong|sub|summary|sup|u|ul";

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let kinds = [
        r"(?<comment>(?s:/\*.*?\*/|/%.*?%/|<!--.*?-->))",
        r"(?<script>(?s:<<script\b.*?<</script>>|<script\b.*?</script>|<style\b.*?</style>|<%.*?%>))",
        r#"(?<verbatim>(?s:<nowiki>.*?</nowiki>|""".*?""")|`[^`\n]+`)"#,
        r"(?<image>\[img\[.*?\]\]+|<(?:img|audio|video|input|table|iframe|svg)\b[^<>]*>)",
        r#"<<(?<macro>[A-Za-z][\w-]*|[=-])(?<arguments>(?s:"[^"\n]*"|'[^'\n]*'|.)*?)>>"#,
        r"(?<link>\[\[(?:[^\[\]\n]|\][^\]\n])(?:[^\]\n]|\][^\]\n])*\]\])",
        r#"\((?<call>[A-Za-z][\w-]*):(?:(?<literals>(?:\s*(?:"[^"\n]*"|'[^'\n]*')\s*,?)+)\))?"#,
        &format!(r"</?(?<tag>(?i:{STYLING}))(?<attributes>\s+[\w-]+\s*=[^<>]*|\s*/?)>"),
        r"(?<variable>\$[A-Za-z_]\w*|\{[A-Za-z][\w .]*(?::[^{}\n]*)?\}|(?m:^\[(?:if|else|unless|after|continue)\b.*\]$))",
        r"(?<continued>(?m:\\[ \t]*$))",
    ];
    Regex::new(&kinds.join("|")).expect("the pattern is sound")
});

/// A link in brackets, or a text in quotes.
static LITERAL: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(\[\[.+?\]\]|"[^"]*"|'[^']*')"#).expect("the pattern is sound"));

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Way {
    pub label: String,
    pub passage: String,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Reading {
    pub prose: String,
    pub ways: Vec<Way>,
    /// Each sort of code that was kept, with its first use.
    pub code: Vec<(String, String)>,
    /// Where the links' own words stand in the prose.
    labels: Vec<Range<usize>>,
}

/// `Text->Passage`, `Passage<-Text`, `Text|Passage` or `Passage`, and any setter after it.
fn link(markup: &str) -> (Way, bool) {
    let inner = markup.strip_prefix("[[").unwrap_or(markup);
    let inner = inner.strip_suffix("]]").unwrap_or(inner);
    let (inner, setter) = inner.split_once("][").map_or((inner, false), |(i, _)| (i, true));
    let (label, passage) = split_link(inner);
    let way = Way { label: squeeze(&read(label).prose), passage: passage.trim().into() };
    (way, setter)
}

impl Way {
    fn is_computed(&self) -> bool {
        self.passage.starts_with(['$', '`']) || self.passage.ends_with("()")
    }

    fn is_address(&self) -> bool {
        self.passage.contains("://") || self.passage.starts_with("mailto:")
    }
}

pub(crate) fn read(text: &str) -> Reading {
    let (mut reading, mut copied) = (Reading::default(), 0);
    for token in TOKEN.captures_iter(text) {
        let range = token.get_match().range();
        reading.prose += &decode_html_entities(&text[copied..range.start]);
        reading.take(&token);
        copied = range.end;
    }
    reading.prose += &decode_html_entities(&text[copied..]);
    reading.prose = reading.tidied();
    reading
}

impl Reading {
    fn keep(&mut self, sort: &str, code: &str) {
        if self.code.iter().all(|(known, _)| known != sort) {
            self.code.push((sort.into(), code.into()));
        }
        self.prose += code;
    }

    fn take(&mut self, token: &Captures) {
        let (all, group) = (&token[0], |name| token.name(name).map(|g| g.as_str()));
        let sorts = [
            ("comment", "a comment"),
            ("script", "a script"),
            ("image", "a picture or other HTML"),
            ("variable", "a variable"),
        ];
        if let Some((_, sort)) = sorts.iter().find(|(name, _)| group(name).is_some()) {
            self.keep(sort, all);
        } else if group("verbatim").is_some() {
            let inner = all.trim_start_matches("<nowiki>").trim_end_matches("</nowiki>");
            self.prose +=
                inner.trim_matches('`').trim_start_matches("\"\"\"").trim_end_matches("\"\"\"");
        } else if let Some(name) = group("macro") {
            self.call(name, group("arguments").unwrap_or_default());
            self.keep(&format!("<<{name}>>"), all);
        } else if let Some(name) = group("call") {
            self.call(name, group("literals").unwrap_or_default());
            self.keep(&format!("({name}:)"), all);
        } else if group("link").is_some() {
            self.link(all);
        } else if let Some(tag) = group("tag") {
            self.tag(tag, group("attributes").unwrap_or_default(), all);
        }
    }

    fn link(&mut self, markup: &str) {
        let (way, has_setter) = link(markup);
        if way.is_address() {
            self.prose += &match way.label == way.passage {
                true => way.label,
                false => format!("{} ({})", way.label, way.passage),
            };
            return;
        }
        if way.is_computed() || way.passage.is_empty() {
            return self.keep("a link to a computed passage", markup);
        }
        if has_setter {
            self.keep("a link that sets a variable", markup);
        } else {
            let start = self.prose.len();
            self.prose += &way.label;
            self.labels.push(start..self.prose.len());
        }
        self.ways.push(way);
    }

    /// Takes the links of a macro that names a passage outright.
    fn call(&mut self, name: &str, arguments: &str) {
        let literals = LITERAL.find_iter(arguments).map(|found| found.as_str());
        let (links, texts): (Vec<_>, Vec<_>) = literals.partition(|text| text.starts_with('['));
        let texts: Vec<_> = texts.iter().map(|text| &text[1..text.len() - 1]).collect();
        let rest = LITERAL.replace_all(arguments, "");
        let is_literal = rest.chars().all(|c| c.is_whitespace() || c == ',');
        let way = |label: &str, passage: &str| Way {
            label: squeeze(label),
            passage: passage.trim().into(),
        };
        let name = name.to_lowercase().replace(['-', '_'], "");
        let named = match (&*name, &texts[..]) {
            // In these, brackets make arrays.
            ("set" | "run", _) => return,
            _ if !is_literal => None,
            ("goto" | "redirect", [passage]) => Some(way("", passage)),
            ("linkgoto" | "choice" | "return" | "back", [label, passage])
            | ("link" | "button" | "click" | "linkrevealgoto" | "clickgoto", [label, passage]) => {
                Some(way(label, passage))
            }
            ("linkgoto", [passage]) => Some(way(passage, passage)),
            _ => None,
        };
        let ways = links.into_iter().map(|markup| link(markup).0).chain(named);
        let is_passage =
            |way: &Way| !way.is_computed() && !way.is_address() && !way.passage.is_empty();
        self.ways.extend(ways.filter(is_passage));
    }

    fn tag(&mut self, tag: &str, attributes: &str, all: &str) {
        let passage = attribute(attributes, "data-passage");
        if !passage.is_empty() {
            let label = String::new();
            self.ways.push(Way { label, passage });
        }
        if attributes.contains("data-setter") || attributes.contains("href") {
            self.keep("a picture or other HTML", all);
        } else if ["br", "hr", "p", "li"].contains(&&*tag.to_lowercase()) {
            self.prose.push('\n');
        }
    }

    /// The prose without the lines that hold only links, which the scene's choices now show.
    fn tidied(&self) -> String {
        let (mut tidy, mut start, mut labels) = (String::new(), 0, &self.labels[..]);
        for line in self.prose.split_inclusive('\n') {
            let end = start + line.len();
            let own;
            (own, labels) = labels.split_at(labels.partition_point(|label| label.start < end));
            let is_beside_links = |(at, c): (usize, char)| {
                c.is_alphanumeric() && !own.iter().any(|label| label.contains(&(start + at)))
            };
            let is_blank = line.trim().is_empty();
            let is_kept = own.is_empty() || line.char_indices().any(is_beside_links);
            if is_kept && !(is_blank && (tidy.is_empty() || tidy.ends_with("\n\n"))) {
                tidy.extend([line.trim_end(), "\n"]);
            }
            start = end;
        }
        tidy.trim_end().to_owned()
    }
}
