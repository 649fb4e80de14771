//! The problem of files that are not Unicode, in a module that does not say what they are.

use toml_edit::{DocumentMut, value};

use crate::files::{ENCODING, Files, setting};
use crate::problem::{Code, Problem};
use crate::text::{Document, Edit, Encoding, Line, count, lines, natural_order, plain_toml};

pub const UNKNOWN_ENCODING: Code = Code::warning("unknown-encoding", "Text in an unknown encoding")
    .when(
        "A file is not Unicode, and the settings name no [encoding](format.md#encodings) that \
        fits it. Any kind of module can have this and the next two.",
    )
    .fixed_by("Choose one, by how a line reads in it");

/// In bytes: enough text to judge by.
const SAMPLE: usize = 16 << 10;
/// In characters.
const SHOWN: usize = 48;
const LEAD: usize = 16;
/// How many encodings the hint has room for.
const MOST_HINTED: usize = 3;

/// One problem for the module, since one choice mends all of its files. `is_read` says which
/// files its kind reads.
pub(crate) fn problem(files: &Files, is_read: impl Fn(&str) -> bool) -> Option<Problem> {
    let is_garbled = |name: &str, file: &Document| {
        files.is_assumed(name) || file.text().contains(char::REPLACEMENT_CHARACTER)
    };
    let mut open: Vec<_> = (files.iter())
        .filter(|(name, file)| !file.is_evident() && is_read(name) && is_garbled(name, file))
        .collect();
    open.sort_by(|a, b| natural_order(a.0, b.0));
    let settings = files.settings_file();
    let misnamed =
        setting(files.text(settings), ENCODING).filter(|_| files.chosen_encoding().is_none());
    let Some(&(name, file)) = open.first() else {
        let message = format!("Turnto knows no encoding called {}", misnamed?.to_string().trim());
        let hint = "Use a name such as \"windows-1252\" or \"cp437\", or delete the line.";
        let line = lines(files.text(settings)).find(|line| line.text.starts_with(ENCODING));
        return Some(Problem::new(UNKNOWN_ENCODING, settings, line.map(|l| l.span), message, hint));
    };
    let subject = match open.len() {
        1 => "This file is".into(),
        all => format!("This file and {} are", count(all - 1, "other file")),
    };
    let message = match (files.chosen_encoding(), misnamed) {
        (Some(chosen), _) => {
            format!("{subject} not wholly in the module's encoding, {}", chosen.name())
        }
        (_, Some(name)) => format!(
            "{subject} not Unicode, and Turnto knows no encoding called {}",
            name.to_string().trim()
        ),
        _ => format!("{subject} not Unicode, so some letters may be shown wrongly"),
    };
    let line = telling_line(file.text());
    let readings = readings(&open, line.map_or(1, |line| line.span.line));
    let hinted = readings.iter().take(MOST_HINTED);
    let hinted: Vec<_> =
        hinted.map(|(own, words)| format!("{} gives “{words}”", own.name())).collect();
    let hint = format!(
        "Choose the encoding that reads rightly: {}. It is kept as `{ENCODING}` in {settings}.",
        hinted.join("; ")
    );
    let problem = Problem::new(UNKNOWN_ENCODING, name, line.map(|line| line.span), message, hint);
    Some(readings.into_iter().fold(problem, |problem, (encoding, words)| {
        match choose(files, Some(encoding)) {
            Some(edit) => problem.fix(format!("{}: “{words}”", encoding.title()), vec![edit]),
            None => problem,
        }
    }))
}

/// The edit that stores the choice, or takes it away. `None` if the settings cannot be read.
pub(crate) fn choose(files: &Files, encoding: Option<Encoding>) -> Option<Edit> {
    let file = files.settings_file();
    let mut settings: DocumentMut = plain_toml(files.text(file)).parse().ok()?;
    match encoding {
        Some(encoding) => settings[ENCODING] = value(encoding.name()),
        None => _ = settings.remove(ENCODING),
    }
    Some(Edit::write(file, settings.to_string()))
}

fn is_telling(c: char) -> bool {
    !c.is_ascii() || c == '\0'
}

/// The first of the lines that hold the most letters on which encodings differ.
fn telling_line(text: &str) -> Option<Line<'_>> {
    let weight = |line: &Line| line.text.matches(is_telling).take(SHOWN).count();
    lines(text).min_by_key(|line| std::cmp::Reverse(weight(line)))
}

/// The encodings that make sense of the files, likeliest first, each with a line of the first
/// file as it would read. Of those that read alike, only one is given.
fn readings(open: &[(&str, &Document)], line: usize) -> Vec<(Encoding, String)> {
    let all = open.iter().flat_map(|(_, file)| file.bytes().iter().copied());
    let (sample, first): (Vec<u8>, _) = (all.take(SAMPLE).collect(), open[0].1);
    let has_zeros = sample.contains(&0);
    // A few stray bytes may have spoilt text that is otherwise UTF-8.
    let is_mostly_utf8 = sample.utf8_chunks().any(|chunk| !chunk.valid().is_ascii());
    let is_likely = |encoding: &Encoding| match encoding {
        Encoding::Utf8 => has_zeros || is_mostly_utf8,
        Encoding::Utf16Le | Encoding::Utf16Be => has_zeros,
        _ => true,
    };
    let unicode = Encoding::familiar().filter(|encoding| encoding.is_unicode());
    let candidates = [first.encoding(), Encoding::likeliest(&sample)].into_iter();
    let candidates = candidates.chain(unicode).chain(Encoding::familiar());
    let (mut seen, mut readings) = (Vec::new(), Vec::new());
    for encoding in candidates.filter(is_likely) {
        let text = encoding.decode(&sample);
        let body = text.trim_end_matches(char::REPLACEMENT_CHARACTER);
        let is_sound = encoding.is_unicode() || !body.contains(char::REPLACEMENT_CHARACTER);
        if is_sound && !seen.contains(&text) {
            seen.push(text);
            let read = Document::read_as(first.bytes().to_vec(), |_| encoding);
            let own = lines(read.text()).take_while(|own| own.span.line <= line).last();
            readings.push((encoding, excerpt(own.map_or("", |line| line.text))));
        }
    }
    readings
}

/// A few words of the text on which encodings differ.
pub(crate) fn telling_excerpt(text: &str) -> String {
    excerpt(telling_line(text).map_or("", |line| line.text))
}

fn excerpt(line: &str) -> String {
    let first = line.chars().position(is_telling).unwrap_or(0);
    let skipped = first.saturating_sub(LEAD);
    let mut rest = line.chars().skip(skipped).map(|c| if c.is_control() { '·' } else { c });
    let shown: String = rest.by_ref().take(SHOWN).collect();
    let cut = |is_cut| if is_cut { "…" } else { "" };
    [cut(skipped > 0), &shown, cut(rest.next().is_some())].concat()
}
