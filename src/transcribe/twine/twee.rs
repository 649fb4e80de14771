//! Reading Twee 3.

use serde_json::Value;

use super::{Passage, Story, TwineError, position};
use crate::text::squeeze;

/// Where play starts when the story does not say.
pub(super) const START: &str = "Start";

pub(crate) fn is_twee_name(file: &str) -> bool {
    let ending = file.rsplit_once('.').map_or("", |(_, ending)| ending);
    ["twee", "tw", "twee2", "tw2"].contains(&&*ending.to_lowercase())
}

pub(crate) fn looks_like_twee(text: &str) -> bool {
    text.trim_start().starts_with("::") && (text.contains("[[") || text.contains("StoryTitle"))
}

/// Takes the name and text of each of the story's files.
pub(crate) fn read_twee(files: &[(String, String)]) -> Result<Story, TwineError> {
    let mut story = Story::default();
    for (file, text) in files {
        for passage in passages(file, text, &mut story) {
            match &*passage.name {
                "StoryTitle" => story.title = squeeze(&passage.text),
                "StoryAuthor" => story.author = squeeze(&super::markup::plain(&passage.text)),
                "StoryData" => read_data(&passage, &mut story),
                _ => story.add(passage),
            }
        }
    }
    let is_named = !story.start.is_empty();
    if !is_named {
        story.start = START.into();
    }
    let is_lost = story.passages.iter().all(|own| own.name != story.start);
    let lost_start = is_lost.then(|| match is_named {
        true => format!("the story starts at “{}”, which is not among its passages", story.start),
        false => "the story does not say where it starts".into(),
    });
    let file = match files {
        [(only, _)] => only,
        _ => "the folder",
    };
    story.finish(file, lost_start)
}

fn passages(file: &str, text: &str, story: &mut Story) -> Vec<Passage> {
    let (mut passages, mut preamble) = (Vec::<Passage>::new(), String::new());
    for (number, line) in (1..).zip(text.lines()) {
        if let Some(line) = line.strip_prefix("::") {
            let place = format!("{file}:{number}");
            passages.push(header(line, place, &mut story.faults));
            continue;
        }
        let line = line.strip_prefix('\\').filter(|rest| rest.starts_with("::")).unwrap_or(line);
        let text = passages.last_mut().map(|passage| &mut passage.text);
        text.unwrap_or(&mut preamble).extend([line, "\n"]);
    }
    if !preamble.trim().is_empty() {
        let what = format!("The text before the first passage of {file}");
        story.extras.push((what, preamble));
    }
    passages
}

/// The text up to the first of the signs that has no backslash before it, and the rest.
fn until<'a>(text: &'a str, signs: &[char]) -> (String, &'a str) {
    let (mut read, mut letters) = (String::new(), text.char_indices());
    while let Some((at, letter)) = letters.next() {
        if signs.contains(&letter) {
            return (read, &text[at..]);
        }
        read.push(match letter {
            '\\' => letters.next().map_or(letter, |(_, escaped)| escaped),
            _ => letter,
        });
    }
    (read, "")
}

/// Reads `Name [tag tag] {"position": "10,20"}`.
fn header(line: &str, place: String, faults: &mut Vec<String>) -> Passage {
    let mut fault = |message: &str| faults.push(format!("{place}: {message}"));
    let (name, mut rest) = until(line, &['[', '{']);
    let (name, mut tags) = (name.trim().to_owned(), String::new());
    if name.is_empty() {
        fault("this passage has no name after its “::”, so it was given one");
    }
    if let Some(list) = rest.strip_prefix('[') {
        (tags, rest) = until(list, &[']', '{']);
        rest = rest.strip_prefix(']').unwrap_or_else(|| {
            fault(&format!(
                "the tags of “{name}” have no closing “]”, and were read as if they had"
            ));
            rest
        });
    }
    let metadata = Some(rest.trim()).filter(|rest| !rest.is_empty());
    let metadata = metadata.and_then(|text| {
        let read = serde_json::from_str::<Value>(text).ok().filter(Value::is_object);
        if read.is_none() {
            fault(&format!(
                "the metadata of “{name}” is not valid JSON, and was left out. It reads {text}, and should look like {{\"position\":\"100,200\"}}"
            ));
        }
        read
    });
    Passage {
        name,
        tags: tags.split_whitespace().map(String::from).collect(),
        position: metadata.and_then(|read| position(read["position"].as_str()?)),
        text: String::new(),
        place,
    }
}

fn read_data(passage: &Passage, story: &mut Story) {
    let mut values = serde_json::Deserializer::from_str(&passage.text).into_iter::<Value>();
    let Some(Ok(data @ Value::Object(_))) = values.next() else {
        let fault = "StoryData is not valid JSON, so its start and IFID were left out";
        story.faults.push(format!("{}: {fault}", passage.place));
        (story.extras).push(("The passage “StoryData”".into(), passage.text.clone()));
        return;
    };
    let text = |key: &str| data[key].as_str().unwrap_or_default().trim().to_owned();
    (story.ifid, story.start) = (text("ifid"), text("start"));
    let colours = data["tag-colors"].as_object().into_iter().flatten();
    let colours = colours.filter_map(|(tag, colour)| Some((tag.clone(), colour.as_str()?.into())));
    story.colours = colours.collect();
    let rest = passage.text.get(values.byte_offset()..).unwrap_or_default();
    if !rest.trim().is_empty() {
        (story.extras).push(("The text after StoryData's JSON".into(), rest.into()));
    }
}
