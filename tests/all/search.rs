//! Find and replace: text in, text out.

use turnto::files::{Excerpt, Query, Search, SearchError, replacement_edits};

use crate::refactor::expect_changed;
use crate::support::{edit, module};

/// `flags` holds `c` for letter case, `w` for whole words and `r` for a pattern.
fn search(find: &str, flags: &str) -> Result<Search, SearchError> {
    Search::new(&Query {
        text: find.into(),
        match_case: flags.contains('c'),
        whole_word: flags.contains('w'),
        regex: flags.contains('r'),
    })
}

fn replace(text: &str, find: &str, flags: &str, with: &str) -> Result<String, SearchError> {
    let mut book = module(&[("1.par", text)]);
    let found = search(find, flags)?.replacements(book.files(), |file| file == "1.par", with)?;
    let edits = replacement_edits(book.files(), &found);
    edit(&mut book, edits);
    Ok(book.files().text("1.par").into())
}

#[test]
fn each_option_narrows_or_widens_the_search() {
    for (text, find, flags, with, expected) in [
        ("Orc orc force", "orc", "", "X", "X X fXe"),
        ("Orc orc force", "orc", "c", "X", "Orc X fXe"),
        ("Orc orc force orcé", "orc", "w", "X", "X X force orcé"),
        ("a (b) c(b)", "(b)", "w", "$1", "a $1 c(b)"),
        ("old\nman, old man", "old man", "", "crone", "crone, crone"),
        ("a  b c", "  ", "", " ", "a b c"),
        ("ÉLAN", "élan", "", "dash", "dash"),
        ("21 gold", r"(\d+) (?<what>\w+)", "r", r"$1st\n${what}s $$", "21st\ngolds $"),
        ("a\nba", "^a|b$", "r", "X", "X\nba"),
        ("cat cats dog", "cat|dog", "rw", "X", "X cats X"),
        ("bab", "a*", "r", "X", "bXb"),
    ] {
        assert_eq!(replace(text, find, flags, with).unwrap(), expected, "{find}");
    }
}

#[test]
fn a_bad_pattern_gets_a_plain_message() {
    for (find, flags, with, words) in [
        ("(a", "r", "", "a ( is never closed"),
        ("a)(b", "rw", "", "a ) closes nothing"),
        ("*", "r", "", "nothing before it"),
        ("(a)", "r", "$2", "no group $2"),
        (r"\w{900}{900}", "r", "", "10 MiB, the limit"),
    ] {
        let message = replace("a", find, flags, with).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn matches_come_in_order_and_only_their_lines_change() {
    let long = format!("{} orc {}", "x".repeat(99), "y".repeat(99));
    let mut book = module(&[("10.par", &long), ("2.par", "Cave\r\nAn orc\nEnd\r")]);
    let found = search("orc", "").unwrap().replacements(book.files(), |_| true, "elf").unwrap();
    let shown = found.chunks(1).map(|one| {
        let excerpt = Excerpt::of(book.files(), one).after();
        format!("{}:{} {excerpt}", one[0].file, one[0].span.line)
    });
    let cut = format!("10.par:1 …{} elf {}…", "x".repeat(35), "y".repeat(35));
    assert_eq!(shown.collect::<Vec<_>>(), ["2.par:2 An elf", &cut]);
    let edits = replacement_edits(book.files(), &found[..1]);
    edit(&mut book, edits);
    expect_changed(&book, &[("2.par", "Cave\r\nAn elf\nEnd\r")]);
}
