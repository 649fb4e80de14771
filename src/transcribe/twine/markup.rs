//! A passage's text as prose, links and events. Code that is more than plain stays in the prose as
//! it was written.

use std::ops::Range;
use std::sync::LazyLock;

use html_escape::decode_html_entities;
use regex::{Captures, Regex};

use super::html::attribute;
use super::logic::{self, Variables};
use crate::gamebook::edit::split_link;
use crate::gamebook::format::{Action, Clause, Condition, Event};
use crate::text::{Lettering, Styled, squeeze};

/// Tags that only style the text, and so can go.
const STYLING: &str = "a|b|big|blockquote|br|center|cite|code|del|details|div|em|font|h[1-6]|hr|i|li|mark|ol|p|pre|q|s|small|span|strong|sub|summary|sup|u|ul";
/// What closes one of Harlowe's hooks.
const HOOK: &str = "]";
/// Blocks that are left open pile up. Deeper ones than this are not followed.
const DEEPEST: usize = 64;

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let kinds = [
        r"(?<comment>(?s:/\*.*?\*/|/%.*?%/|<!--.*?-->))",
        r"(?<script>(?s:<<script\b.*?<</script>>|<script\b.*?</script>|<style\b.*?</style>|<%.*?%>))",
        r#"(?<verbatim>(?s:<nowiki>.*?</nowiki>|""".*?""")|`[^`\n]+`)"#,
        r"(?<image>\[[<>]?img\[[^\]\n]*\](?:\[(?<leads>[^\]\n]+)\])?.*?\]+|<(?:img|audio|video|input|table|iframe|svg)\b[^<>]*>)",
        r#"<<(?<macro>[A-Za-z][\w-]*|[=-])(?<arguments>(?s:"[^"\n]*"|'[^'\n]*'|.)*?)>>"#,
        r"<</(?<closer>[\w-]+)>>",
        r"(?<link>\[\[(?:[^\[\]\n]|\][^\]\n])(?:[^\]\n]|\][^\]\n])*\]\])",
        r"\((?<plain>set|if|else-?if|else|unless):(?<code>[^()\n]*)\)",
        r#"\((?<call>[A-Za-z][\w-]*):(?:(?<literals>(?:\s*(?:"[^"\n]*"|'[^'\n]*')\s*,?)+)\))?"#,
        &format!(r"</?(?<tag>(?i:{STYLING}))(?<attributes>\s+[\w-]+\s*=[^<>]*|\s*/?)>"),
        r"(?<variable>\$[A-Za-z_]\w*|\{[A-Za-z][\w .]*(?::[^{}\n]*)?\}|(?m:^\[(?:if|else|unless|after|continue)\b.*\]$))",
        r"(?<continued>(?m:\\[ \t]*$))",
        r"(?<hook>[\[\]])",
        r"(?<stress>//|''|\*\*?)",
    ];
    Regex::new(&kinds.join("|")).expect("the pattern is sound")
});

/// A link in brackets, or a text in quotes.
static LITERAL: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(\[\[.+?\]\]|"[^"]*"|'[^']*')"#).expect("the pattern is sound"));

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Way {
    pub label: String,
    pub passage: String,
    pub needs: Vec<Clause>,
    pub effects: Vec<Event>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Reading {
    pub prose: String,
    pub styles: Styled,
    pub ways: Vec<Way>,
    pub events: Vec<Event>,
    /// Each sort of code that was kept, with its first use.
    pub code: Vec<(String, String)>,
    pub has_comment: bool,
}

/// What stands between a macro and its closer, or in a hook.
#[derive(Default)]
struct Block {
    closer: String,
    start: usize,
    /// What must hold here. `None` if that is beyond plain code.
    needs: Option<Vec<Clause>>,
    /// What must hold in the branch after this one.
    otherwise: Option<Vec<Clause>>,
    /// The link whose taking runs it.
    way: Option<usize>,
    /// Where its own macros stand.
    macros: Vec<Range<usize>>,
}

struct Reader<'a> {
    variables: &'a Variables,
    text: &'a str,
    reading: Reading,
    lettering: Lettering,
    /// Where the links' own words stand in the styled text, and the code that is done with.
    labels: Vec<Range<usize>>,
    spent: Vec<Range<usize>>,
    blocks: Vec<Block>,
    /// Harlowe's condition for the hook that comes next, and what an `else` then needs.
    waiting: Option<Block>,
    otherwise: Option<Vec<Clause>>,
    /// Links are offered after every event, so what has been tested must not change.
    tested: Vec<String>,
    /// The link that an `<a>` opened, and where its words start.
    anchor: Option<(usize, usize)>,
}

/// `Text->Passage`, `Passage<-Text`, `Text|Passage` or `Passage`, and any setter after it.
fn link(markup: &str) -> (Way, Option<&str>) {
    let inner = markup.strip_prefix("[[").unwrap_or(markup);
    let inner = inner.strip_suffix("]]").unwrap_or(inner);
    let (inner, setter) =
        inner.split_once("][").map_or((inner, None), |(own, setter)| (own, Some(setter)));
    let (label, passage) = split_link(inner);
    (Way::new(&plain(label), passage), setter)
}

impl Way {
    pub(super) fn new(label: &str, passage: &str) -> Self {
        Self { label: squeeze(label), passage: passage.trim().into(), ..Self::default() }
    }

    fn is_computed(&self) -> bool {
        self.passage.starts_with(['$', '`'])
            || self.passage.ends_with("()")
            || self.passage.is_empty()
    }

    fn is_address(&self) -> bool {
        self.passage.contains("://") || self.passage.starts_with("mailto:")
    }
}

/// The words alone.
pub(super) fn plain(text: &str) -> String {
    read(text, &Variables::default()).prose
}

pub(super) fn read(text: &str, variables: &Variables) -> Reading {
    let (reading, lettering, labels, spent, blocks, waiting, otherwise, tested, anchor) =
        Default::default();
    let mut reader = Reader {
        variables,
        text,
        reading,
        lettering,
        labels,
        spent,
        blocks,
        waiting,
        otherwise,
        tested,
        anchor,
    };
    let mut copied = 0;
    for token in TOKEN.captures_iter(text) {
        let range = token.get_match().range();
        let between = &text[copied..range.start];
        if !between.trim().is_empty() || token.name("hook").or(token.name("link")).is_none() {
            reader.waiting.take().into_iter().for_each(|block| reader.keep_block(&block));
        }
        reader.write(&decode_html_entities(between));
        reader.take(&token);
        copied = range.end;
    }
    reader.write(&decode_html_entities(&text[copied..]));
    std::mem::take(&mut reader.blocks)
        .iter()
        .chain(&reader.waiting.take())
        .for_each(|block| reader.keep_block(block));
    reader.reading.prose = reader.tidied();
    reader.reading
}

impl Reader<'_> {
    fn write(&mut self, words: &str) -> Range<usize> {
        let start = self.reading.styles.len();
        self.reading.styles.push(words, self.lettering);
        start..self.reading.styles.len()
    }

    fn note(&mut self, sort: &str, code: &str) {
        if self.reading.code.iter().all(|(known, _)| known != sort) {
            self.reading.code.push((sort.into(), code.into()));
        }
    }

    fn keep(&mut self, sort: &str, code: &str) {
        self.note(sort, code);
        self.write(code);
    }

    fn keep_block(&mut self, block: &Block) {
        if let Some(code) =
            block.macros.first().map(|own| self.reading.styles[own.clone()].to_owned())
        {
            self.note(if block.closer == HOOK { "(if:)" } else { "<<if>>" }, &code);
        }
    }

    fn take(&mut self, token: &Captures) {
        let (all, group) = (&token[0], |name| token.name(name).map(|own| own.as_str()));
        let sorts = [
            ("script", "a script"),
            ("image", "a picture or other HTML"),
            ("variable", "a variable"),
        ];
        if let Some((_, sort)) = sorts.iter().find(|(name, _)| group(name).is_some()) {
            let way = group("leads")
                .map(|passage| Way::new("", passage))
                .filter(|own| !own.is_computed() && !own.is_address());
            way.into_iter().for_each(|way| _ = self.offer(way));
            self.keep(sort, all);
        } else if group("comment").is_some() {
            self.reading.has_comment = true;
        } else if group("verbatim").is_some() {
            let inner = all.trim_start_matches("<nowiki>").trim_end_matches("</nowiki>");
            self.write(
                inner.trim_matches('`').trim_start_matches("\"\"\"").trim_end_matches("\"\"\""),
            );
        } else if let Some(name) = group("macro") {
            self.sugarcube(name, group("arguments").unwrap_or_default(), all);
        } else if let Some(name) = group("plain") {
            self.harlowe(name, group("code").unwrap_or_default(), all);
        } else if let Some(name) = group("call") {
            if self.call(name, group("literals").unwrap_or_default()).is_none() {
                self.keep(&format!("({name}:)"), all);
            }
        } else if group("link").is_some() {
            let is_governed = self.waiting.take().map(|block| self.open(block)).is_some();
            self.link(all);
            is_governed.then(|| self.close(HOOK, ""));
        } else if let Some(tag) = group("tag") {
            self.tag(&tag.to_lowercase(), group("attributes").unwrap_or_default(), all);
        } else if all == "[" {
            let (own, mut block) = (self.write(all), self.waiting.take().unwrap_or_default());
            block.macros.extend((!block.macros.is_empty()).then_some(own));
            self.open(Block { closer: HOOK.into(), ..block });
        } else if let Some(closer) = group("closer").or(group("hook")) {
            self.close(closer, all);
        } else if group("stress").is_some() {
            self.stress(token.get_match().range());
        }
    }

    fn stress(&mut self, at: Range<usize>) {
        let (before, sign, after) =
            (&self.text[..at.start], &self.text[at.clone()], &self.text[at.end..]);
        let style = if ["//", "*"].contains(&sign) { Lettering::ITALIC } else { Lettering::BOLD };
        let line = after[..after.floor_char_boundary(2000)].lines().next().unwrap_or_default();
        let opens = !before.ends_with(|c: char| c == ':' || c.is_alphanumeric())
            && line.starts_with(|c: char| !c.is_whitespace())
            && line.contains(sign);
        if self.lettering.contains(style) || opens {
            self.lettering.toggle(style)
        } else {
            _ = self.write(sign)
        }
    }

    fn open(&mut self, block: Block) {
        if self.blocks.len() < DEEPEST {
            self.blocks.push(Block { start: self.reading.styles.len(), ..block });
        } else {
            self.keep_block(&block);
            self.blocks.iter_mut().for_each(|own| own.needs = None);
        }
    }

    /// A condition's macros leave the prose only if no words depend on them.
    fn close(&mut self, closer: &str, code: &str) {
        let own = self.write(code);
        let Some(mut block) = self.blocks.pop_if(|block| block.closer == closer) else { return };
        block.macros.push(own);
        let is_beside = |at: usize| {
            [&self.labels, &self.spent, &block.macros]
                .into_iter()
                .flatten()
                .all(|own| !own.contains(&at))
        };
        let has_words = self.reading.styles[block.start..]
            .char_indices()
            .any(|(at, c)| c.is_alphanumeric() && is_beside(block.start + at));
        if block.needs.is_some() && (!has_words || block.macros.len() == 1) {
            self.spent.append(&mut block.macros);
        } else if block.macros.len() > 1 {
            self.keep_block(&block);
        }
        self.otherwise = block.otherwise;
    }

    /// What a branch needs and what the one after it does, given that `earlier` holds. `else` has no `test`.
    fn branch(
        &mut self,
        test: Option<&str>,
        earlier: Option<Vec<Clause>>,
        is_denied: bool,
    ) -> [Option<Vec<Clause>>; 2] {
        let Some(test) = test else { return [earlier, None] };
        self.tested.extend(logic::named(test).map(String::from));
        let both = self.variables.clauses(test).map(|own| {
            if is_denied { [logic::denied(&own), own] } else { [own.clone(), logic::denied(&own)] }
        });
        both.zip(earlier).map_or([None, None], |(both, earlier)| {
            both.map(|own| Some([&earlier[..], &own].concat()))
        })
    }

    fn sugarcube(&mut self, name: &str, arguments: &str, all: &str) {
        let sort = format!("<<{name}>>");
        match name {
            "set" if self.set(arguments) => {}
            "nobr" | "silently" => self.open(Block {
                closer: name.into(),
                needs: Some(Vec::new()),
                ..Block::default()
            }),
            "if" => {
                let ([needs, otherwise], macros) =
                    (self.branch(Some(arguments), Some(Vec::new()), false), vec![self.write(all)]);
                needs.is_none().then(|| self.note(&sort, all));
                self.open(Block {
                    closer: name.into(),
                    needs,
                    otherwise,
                    macros,
                    ..Block::default()
                });
            }
            "elseif" | "else" if self.blocks.last().is_some_and(|own| own.closer == "if") => {
                let mut block = self.blocks.pop().unwrap_or_default();
                [block.needs, block.otherwise] = self.branch(
                    (name != "else").then_some(arguments),
                    block.otherwise.take(),
                    false,
                );
                block.macros.push(self.write(all));
                self.blocks.push(block);
            }
            _ => {
                let way = self.call(name, arguments);
                way.is_none().then(|| self.keep(&sort, all));
                if self.text.contains(&format!("<</{name}>>")) {
                    self.open(Block {
                        closer: name.into(),
                        needs: way.map(|_| Vec::new()),
                        way,
                        ..Block::default()
                    });
                }
            }
        }
    }

    fn harlowe(&mut self, name: &str, code: &str, all: &str) {
        if name == "set" {
            (!self.set(code)).then(|| self.keep("(set:)", all));
            return;
        }
        let earlier =
            if name.starts_with("else") { self.otherwise.take() } else { Some(Vec::new()) };
        let [needs, otherwise] =
            self.branch((name != "else").then_some(code), earlier, name == "unless");
        self.waiting = Some(Block {
            closer: HOOK.into(),
            needs,
            otherwise,
            macros: vec![self.write(all)],
            ..Block::default()
        });
    }

    /// Makes an event of plain code, and says whether it was that.
    fn set(&mut self, code: &str) -> bool {
        let way = self.blocks.iter().find_map(|block| block.way);
        let is_late = way.is_none()
            && logic::named(code).any(|name| self.tested.iter().any(|own| own == name));
        let needs: Option<Vec<_>> = self.blocks.iter().map(|block| block.needs.clone()).collect();
        let Some((actions, needs)) =
            self.variables.actions(code).zip(needs).filter(|(own, _)| !is_late && !own.is_empty())
        else {
            return false;
        };
        let mut clauses = needs.concat();
        let events = match way {
            Some(way) => {
                clauses.drain(..self.reading.ways[way].needs.len().min(clauses.len()));
                &mut self.reading.ways[way].effects
            }
            None => &mut self.reading.events,
        };
        events.push(Event { condition: Condition { clauses, once: false }, actions });
        true
    }

    /// Gives its place among the ways.
    fn offer(&mut self, way: Way) -> usize {
        let needs = self.blocks.iter().filter_map(|block| block.needs.clone()).flatten().collect();
        self.reading.ways.push(Way { needs, ..way });
        self.reading.ways.len() - 1
    }

    fn offer_with_words(&mut self, way: Way) -> usize {
        let words = self.write(&way.label);
        self.labels.push(words);
        self.offer(way)
    }

    fn link(&mut self, markup: &str) {
        let (way, setter) = link(markup);
        if way.is_address() {
            self.write(&if way.label == way.passage {
                way.label
            } else {
                format!("{} ({})", way.label, way.passage)
            });
        } else if way.is_computed() {
            self.keep("a link to a computed passage", markup);
        } else if let Some(actions) =
            setter.map_or(Some(Vec::<Action>::new()), |code| self.variables.actions(code))
        {
            self.offer_with_words(Way {
                effects: actions.into_iter().map(Event::from).collect(),
                ..way
            });
        } else {
            self.keep("a link that sets a variable", markup);
            self.offer(way);
        }
    }

    /// Takes the links of a macro that names a passage outright. If it is no more than a link, gives that.
    fn call(&mut self, name: &str, arguments: &str) -> Option<usize> {
        let literals = LITERAL.find_iter(arguments).map(|found| found.as_str());
        let (links, texts): (Vec<_>, Vec<_>) = literals.partition(|text| text.starts_with('['));
        let texts: Vec<_> = texts.iter().map(|text| &text[1..text.len() - 1]).collect();
        let is_literal =
            LITERAL.replace_all(arguments, "").chars().all(|c| c.is_whitespace() || c == ',');
        let name = name.to_lowercase().replace(['-', '_'], "");
        let is_link = [
            "linkgoto",
            "choice",
            "return",
            "back",
            "link",
            "button",
            "click",
            "linkrevealgoto",
            "clickgoto",
        ]
        .contains(&&*name);
        let is_jump = ["goto", "redirect"].contains(&&*name);
        let named = match (&*name, &texts[..]) {
            // In these, brackets make arrays.
            ("set" | "run", _) => return None,
            _ if !is_literal => None,
            (_, [passage]) if is_jump => Some(Way::new("", passage)),
            (_, [label, passage]) if is_link => Some(Way::new(label, passage)),
            ("linkgoto", [passage]) => Some(Way::new(passage, passage)),
            _ => None,
        };
        let ways = links.into_iter().map(|markup| link(markup).0).chain(named);
        let mut ways: Vec<_> = ways.filter(|way| !way.is_computed() && !way.is_address()).collect();
        let is_plain =
            ways.len() == 1 && is_literal && (is_link || is_jump) && !arguments.contains("][");
        let only = ways.pop_if(|_| is_plain).map(|way| self.offer_with_words(way));
        ways.into_iter().for_each(|way| _ = self.offer(way));
        only
    }

    fn tag(&mut self, tag: &str, attributes: &str, all: &str) {
        let (passage, is_opening) = (attribute(attributes, "data-passage"), !all.starts_with("</"));
        if attributes.contains("data-setter") || attributes.contains("href") {
            self.keep("a picture or other HTML", all);
        }
        match tag {
            _ if !passage.is_empty() => {
                self.anchor = Some((self.offer(Way::new("", &passage)), self.reading.styles.len()))
            }
            "a" => {
                let Some((way, start)) = self.anchor.take() else { return };
                self.reading.ways[way].label = squeeze(&self.reading.styles[start..]);
                self.labels.push(start..self.reading.styles.len());
            }
            "br" | "hr" | "p" | "li" => _ = self.write("\n"),
            "i" | "em" | "cite" => self.lettering.set(Lettering::ITALIC, is_opening),
            "b" | "strong" => self.lettering.set(Lettering::BOLD, is_opening),
            "span" => {
                self.lettering.set(Lettering::SMALL_CAPITALS, attributes.contains("small-caps"))
            }
            _ => {}
        }
    }

    /// The prose without spent code, or the lines that hold only links, which the scene's choices now show.
    fn tidied(&self) -> String {
        #[derive(Clone, Copy, PartialEq)]
        enum Part {
            Prose,
            Label,
            Spent,
        }
        let (mut tidy, mut start, mut parts) =
            (String::new(), 0, vec![Part::Prose; self.reading.styles.len()]);
        self.labels.iter().for_each(|own| parts[own.clone()].fill(Part::Label));
        self.spent.iter().for_each(|own| parts[own.clone()].fill(Part::Spent));
        for line in self.reading.styles.split_inclusive('\n') {
            let own = &parts[start..start + line.len()];
            let words: String = line
                .char_indices()
                .filter(|(at, _)| own[*at] != Part::Spent)
                .map(|(_, c)| c)
                .collect();
            let is_kept = own.iter().all(|part| *part == Part::Prose)
                || line.char_indices().any(|(at, c)| c.is_alphanumeric() && own[at] == Part::Prose);
            if is_kept && !(words.trim().is_empty() && (tidy.is_empty() || tidy.ends_with("\n\n")))
            {
                tidy.extend([words.trim_end(), "\n"]);
            }
            start += line.len();
        }
        tidy.trim().to_owned()
    }
}
