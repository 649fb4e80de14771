//! The same module, as other programs and other people would save it.

use turnto::kind::records::Value;
use turnto::play::{Dice, Input, Session};
use turnto::text::squeeze;
use turnto::workspace::Workspace;

use super::{Contents, modules, open};

fn words(value: &Value) -> String {
    match value {
        Value::Text(text) => squeeze(text),
        Value::List(values) => values.iter().map(words).collect::<Vec<_>>().join("|"),
        _ => format!("{value:?}"),
    }
}

/// Its problems, links, records and a game.
fn meaning(module: &Workspace) -> Vec<String> {
    let (model, outline) = (module.model(), module.model().outline());
    let mut all: Vec<_> =
        module.problems().iter().map(|problem| problem.code.name.to_owned()).collect();
    all.extend((0..outline.names().len()).map(|node| {
        format!("{} {:?}", squeeze(outline.name(node)), outline.graph.successors(node))
    }));
    let records = model.tables().iter().flat_map(|table| &table.records);
    all.extend(records.flat_map(|record| record.values.iter().map(words)));
    let mut session = Session::new(&model.rules(), None, Dice::seeded(3));
    for step in 0..30 {
        let choice = step % session.frame().choices.len().max(1);
        _ = session.choose(Input { choice, answer: None });
        all.push(format!(
            "{} {:?}",
            squeeze(&session.frame().place),
            session.frame().sheet.statistics
        ));
    }
    all
}

fn saved(
    module: &Workspace,
    name: fn(&str) -> String,
    bytes: impl Fn(&str) -> Vec<u8>,
) -> Contents {
    let file = |(own, document): (&str, &turnto::text::Document)| {
        let is_picture = turnto::files::is_picture(own);
        (name(own), if is_picture { document.bytes().into() } else { bytes(document.text()) })
    };
    module.files().iter().map(file).collect()
}

/// With `may_object`, new problems that say what is wrong will do instead of the same meaning.
#[track_caller]
fn assert_harmless(may_object: bool, name: fn(&str) -> String, bytes: impl Fn(&str) -> Vec<u8>) {
    for contents in modules() {
        let clean = open(contents);
        let other = open(saved(&clean, name, &bytes));
        if (may_object || clean.kind().conventions.is_dos)
            && other.problems().len() > clean.problems().len()
        {
            continue;
        }
        let (clean_meaning, other_meaning) = (meaning(&clean), meaning(&other));
        let difference = clean_meaning.iter().zip(&other_meaning).find(|(a, b)| a != b);
        assert_eq!(difference, None, "{}: {:?}", clean.kind().name, other.problems().first());
        assert_eq!(clean_meaning.len(), other_meaning.len());
    }
}

#[test]
fn line_ends_do_not_matter() {
    for end in ["\n", "\r\n", "\r"] {
        assert_harmless(false, str::to_owned, |text| text.replace('\n', end).into());
    }
    assert_harmless(false, str::to_owned, |text| text.trim_end_matches('\n').into());
    assert_harmless(false, str::to_owned, |text| format!("{text}\u{1A}").into());
}

#[test]
fn encodings_do_not_matter() {
    assert_harmless(false, str::to_owned, |text| format!("\u{FEFF}{text}").into());
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_harmless(false, str::to_owned, |text| {
            format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect()
        });
    }
}

#[test]
fn the_case_of_file_names_does_not_matter() {
    assert_harmless(false, str::to_uppercase, |text| text.into());
    assert_harmless(false, str::to_lowercase, |text| text.into());
}

#[test]
fn blanks_do_not_matter_or_are_pointed_out() {
    for (old, new) in
        [("\n", "\n\n"), ("\n", " \t\n"), ("\n", "\n "), (" ", "\u{A0}"), ("\n", "\u{A0}\n")]
    {
        assert_harmless(true, str::to_owned, |text| text.replace(old, new).into());
    }
}
