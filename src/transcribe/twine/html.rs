//! Reading Twine 2's HTML, whether a published story or an archive.

use std::sync::LazyLock;

use html_escape::decode_html_entities;
use regex::{Captures, Regex};

use super::{Passage, Story, TwineError, position};
use crate::text::{count, squeeze};

/// Scripts, styles and comments are matched whole, since a story format's code names these tags.
static ELEMENT: LazyLock<Regex> = LazyLock::new(|| {
    let attributes = r#"(?:[^>"']|"[^"]*"|'[^']*')*"#;
    let pattern = format!(
        r"(?is)<!--.*?-->|<(?<code>script|style)(?<role>\s{attributes})?>(?<body>.*?)</(?:script|style)\s*>|<tw-(?<tag>storydata|passagedata|tag)(?<attributes>\s{attributes})?>(?<text>[^<]*)"
    );
    Regex::new(&pattern).expect("the pattern is sound")
});

static ATTRIBUTE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))"#)
        .expect("the pattern is sound")
});

pub(super) fn attribute(attributes: &str, wanted: &str) -> String {
    let mut all = ATTRIBUTE.captures_iter(attributes).map(|found| found.extract());
    let found = all.find(|(_, [name, _])| name.eq_ignore_ascii_case(wanted));
    decode_html_entities(found.map_or("", |(_, [_, value])| value)).into_owned()
}

fn group<'a>(element: &Captures<'a>, name: &str) -> &'a str {
    element.name(name).map_or("", |found| found.as_str())
}

fn is_story(element: &Captures) -> bool {
    group(element, "tag").eq_ignore_ascii_case("storydata")
}

pub(crate) fn read_html(file: &str, text: &str) -> Result<Story, TwineError> {
    let mut elements = ELEMENT.captures_iter(text).skip_while(|e| !is_story(e));
    let head = elements.next().ok_or(match text.contains(" tiddler=") {
        true => TwineError::Twine1,
        false => TwineError::NoStory,
    })?;
    let about = |name| attribute(group(&head, "attributes"), name);
    let mut story =
        Story { title: squeeze(&about("name")), ifid: about("ifid"), ..Story::default() };
    let (start, mut start_name, mut others) = (about("startnode"), None, 0);
    let (mut line, mut counted) = (1, 0);
    for element in elements {
        others += usize::from(is_story(&element));
        let own = |name| attribute(group(&element, "attributes"), name);
        match &*group(&element, "tag").to_lowercase() {
            _ if others > 0 => {}
            "passagedata" => {
                let at = element.get_match().start();
                (line, counted) = (line + text[counted..at].matches('\n').count(), at);
                let passage = passage(text, &element, format!("{file}:{line}"), &mut story.faults);
                if !start.is_empty() && own("pid") == start {
                    start_name.get_or_insert_with(|| passage.name.clone());
                }
                story.add(passage);
            }
            "tag" => story.colours.push((own("name"), own("color"))),
            _ => story.extras.extend(code(&element)),
        }
    }
    if others > 0 {
        let (others, title) = (count(others, "other"), &story.title);
        story.faults.push(format!(
            "{file}: this archive holds “{title}” and {others}, and only the first story was imported. In Twine, publish each to a file of its own"
        ));
    }
    let start_name = start_name.filter(|name| story.passages.iter().any(|own| own.name == *name));
    let lost_start = start_name.is_none().then(|| match &*start {
        "" => "the story does not say where it starts".into(),
        _ => format!("the story's start node is {start}, which is not among its passages"),
    });
    story.start = start_name.unwrap_or_default();
    story.finish(file, lost_start)
}

fn passage(page: &str, element: &Captures, place: String, faults: &mut Vec<String>) -> Passage {
    const END: &str = "</tw-passagedata";
    let own = |name| attribute(group(element, "attributes"), name);
    let (name, start) = (own("name").trim().to_owned(), element.name("text"));
    if name.is_empty() {
        faults.push(format!("{place}: this passage has no name, so it was given one"));
    }
    // Twine escapes a passage's own tags, but a file that was made by hand may not.
    let rest = start.map_or("", |text| &page[text.start()..]);
    let next = rest.find("<tw-passagedata").unwrap_or(rest.len());
    let end = rest[..next].find(END).unwrap_or_else(|| {
        faults.push(format!(
            "{place}: the passage “{name}” is not closed, so the file may have been cut short"
        ));
        next
    });
    Passage {
        name,
        tags: own("tags").split_whitespace().map(String::from).collect(),
        position: position(&own("position")),
        text: decode_html_entities(&rest[..end]).into_owned(),
        place,
    }
}

/// The story's own script or stylesheet, as against its story format's.
fn code(element: &Captures) -> Option<(String, String)> {
    let (kind, body) = (attribute(group(element, "role"), "type"), group(element, "body"));
    let what = match &*kind {
        "text/twine-css" => "The story's stylesheet",
        "text/twine-javascript" => "The story's script",
        _ => return None,
    };
    (!body.trim().is_empty()).then(|| (what.into(), body.into()))
}
