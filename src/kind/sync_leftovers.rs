//! What version control and file syncing leave behind when two people change one file: markers
//! in it, or a copy beside it. Either may hold someone's newest words.

use std::sync::LazyLock;

use regex::Regex;

use crate::files::Files;
use crate::problem::{Code, Problem};
use crate::text::{Edit, Line, lines};

pub const MERGE_MARKER: Code = Code::warning("merge-marker", "Unfinished merges")
    .when("A file holds the `<<<<<<<` of an unfinished merge.")
    .fixed_by("Keep both versions, or either");
pub const STRAY_COPY: Code = Code::warning("stray-copy", "Stray copies of files")
    .when(
        "A syncing program or a file manager has left a copy, such as `12 (conflicted copy).par`.",
    )
    .fixed_by("Use the copy; delete it");

const OURS: &str = "<<<<<<<";
const ANCESTOR: &str = "|||||||";
const DIVIDER: &str = "=======";
const THEIRS: &str = ">>>>>>>";

/// What is added to a stem by Dropbox and Nextcloud in any language, Syncthing, ownCloud and
/// OneDrive; or to a whole name by git and by an interrupted save of our own.
const CONFLICT: &str = r"(?ix) ^(?<stem>.+?) (?:
      (?: \ \([^()]*(?:confli|konfli|конфликт|競合|冲突).*\) | \.sync-conflict-[\w-]+ | _conflict-[\d-]+
        | -(?:desktop|laptop)-[a-z\d]{7,8}(?:-\d+)? | _(?:base|local|remote|backup)_\d+ ) (?<ending>\.\w+)
    | (?<whole>\.\w+) (?:\.orig|\.recovered)+ )$";
/// What is added by iCloud, Google Drive and file managers. An author might choose such a name.
const COPY: &str = r"(?ix) ^(?<stem>.+?)
    \ (?: \d+ | \([^()]+\) | (?:-\ )?(?:copy|copie|copia|cópia|kopie)(?:\ \(?\d+\)?)? ) (?<ending>\.\w+)$";

/// The file of which this is a stray copy, going by its name. `claims` says which names a
/// module's files may have.
pub(crate) fn original_of(name: &str, claims: impl Fn(&str) -> bool) -> Option<String> {
    static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        [CONFLICT, COPY].map(|own| Regex::new(own).expect("the pattern is valid"))
    });
    if !name.contains([' ', '-', '_']) && name.matches('.').count() < 2 {
        return None;
    }
    let [conflict, copy] = &*PATTERNS;
    let found =
        (conflict.captures(name)).or_else(|| copy.captures(name).filter(|_| !claims(name)))?;
    let ending = found.name("ending").or(found.name("whole"))?;
    Some([&found["stem"], ending.as_str()].concat()).filter(|original| claims(original))
}

pub(crate) fn problems(files: &Files, claims: impl Fn(&str) -> bool) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (name, file) in files.iter() {
        match original_of(name, &claims) {
            Some(original) => problems.extend(stray_copy(files, name, files.spelling(&original))),
            None if file.text().contains(OURS) => problems.extend(merges(name, file.text())),
            None => {}
        }
    }
    problems
}

fn stray_copy(files: &Files, name: &str, original: &str) -> Option<Problem> {
    let (copy, is_same) = (files.get(name)?, files.get(original)? == files.get(name)?);
    let delete = Edit::Delete { file: name.into() };
    let problem = |message: String, hint| Problem::new(STRAY_COPY, name, None, message, hint);
    if is_same {
        let message = format!("{name} is a stray copy of {original}, with nothing new in it");
        return Some(problem(message, "It can safely go.").fix("Delete the copy", vec![delete]));
    }
    let message = format!("{name} is a stray copy of {original}, and differs from it");
    let hint = "It may hold someone's newer words. Compare the two, and keep one.";
    let put = Edit::Put { file: original.into(), document: copy.clone() };
    Some(
        problem(message, hint)
            .fix("Use the copy", vec![put, delete.clone()])
            .fix("Delete the copy", vec![delete]),
    )
}

/// A problem for each run of markers in the text.
fn merges(file: &str, text: &str) -> Vec<Problem> {
    let is = |line: &Line, marker: &str| {
        let rest = line.text.strip_prefix(marker);
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
    };
    let all = [OURS, ANCESTOR, DIVIDER, THEIRS];
    let markers: Vec<_> = lines(text).filter(|line| all.iter().any(|own| is(line, own))).collect();
    let runs = markers.chunk_by(|_, next| !is(next, OURS));
    let problem = |run: &[Line]| {
        let message = "Two versions of this passage were merged, and both are still here";
        let hint = "Keep one version, or write one from both, and delete the lines of signs.";
        let problem = Problem::new(MERGE_MARKER, file, Some(run[0].span), message, hint);
        let Some(last) = run.iter().position(|line| is(line, THEIRS)) else {
            return problem;
        };
        let Some(divider) = run[..last].iter().position(|line| is(line, DIVIDER)) else {
            return problem;
        };
        let past = |line: &Line| text.len().min(line.span.end + 1);
        let below = |at: usize| text.get(past(&run[at])..run[at + 1].span.start).unwrap_or("");
        let (first, second) = (below(0), &text[past(&run[divider])..run[last].span.start]);
        let keep = |kept: String| {
            let range = run[0].span.start..past(&run[last]);
            vec![Edit::Splice { file: file.into(), range, text: kept }]
        };
        problem
            .fix("Keep both", keep([first, second].concat()))
            .fix("Keep the first", keep(first.into()))
            .fix("Keep the second", keep(second.into()))
    };
    runs.filter(|run| is(&run[0], OURS)).map(problem).collect()
}
