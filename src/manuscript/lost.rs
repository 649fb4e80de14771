//! Looks for the sections whose headings were lost, inside the section before them.

use std::collections::BTreeSet;
use std::ops::Range;

use super::line::Line;
use super::reflow::Reflow;
use super::section_lines::SectionLines;
use super::{Doubt, heading};

/// A wider gap in the numbers is a missing page, or a book that skips them.
const MOST_LOST_IN_A_ROW: usize = 3;
/// In words. "Now turn to 84." leaves no room for a condition.
const LONGEST_PLAIN_LINK: usize = 4;
/// In lines, from a condition to the link that depends on it.
const LONGEST_BRANCH: usize = 8;

/// In letters, around a heading's digits.
const MOST_SPECKS: usize = 4;

/// How likely a section is to start at a line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    NewParagraph,
    /// The story goes on after a link.
    AfterChoice,
    /// The story goes on where no reader could get to, or after a smudge where the heading was.
    Strong,
}

pub(crate) fn restore<'a>(
    passages: Vec<SectionLines<'a>>,
    cited: &BTreeSet<u32>,
    reflow: &Reflow,
) -> Vec<SectionLines<'a>> {
    let taken: BTreeSet<_> = passages.iter().map(|passage| passage.number).collect();
    // In a handful of pasted sections, most numbers are missing and none is lost.
    let span = taken.first().zip(taken.last()).map_or(0, |(first, last)| last - first);
    let is_dense = taken.len() * 2 > span as usize;
    let mut restored = Vec::new();
    for mut passage in passages {
        let first = passage.number + 1;
        let next = taken.range(first..).next().copied();
        let mut missing = first..next.unwrap_or(first + u32::from(cited.contains(&first)));
        if is_dense && missing.len() <= MOST_LOST_IN_A_ROW {
            while let Some(found) = missing.clone().find_map(|number| {
                split_at_number(&mut passage, number)
                    .or_else(|| split_at_smudge(&mut passage, number))
            }) {
                missing.start = found.number + 1;
                restored.push(std::mem::replace(&mut passage, found));
            }
            let found = split_unmarked(&mut passage, missing, cited, reflow);
            restored.push(passage);
            restored.extend(found);
        } else {
            let wanted = cited.range(missing.clone()).count();
            if is_dense && wanted * 2 > missing.len() {
                let message = format!(
                    "Sections {first} to {} are missing after this one, though links lead there. The file may lack a page.",
                    missing.end - 1
                );
                passage.doubts.extend(
                    passage
                        .lines
                        .iter()
                        .rfind(|line| line.is_prose())
                        .map(|line| Doubt::new(message, &line.text)),
                );
            }
            restored.push(passage);
        }
    }
    restored.into_iter().flat_map(split_at_letters).collect()
}

/// Splits 2b and 2c from 2.
fn split_at_letters(mut passage: SectionLines) -> Vec<SectionLines> {
    let (mut found, number) = (Vec::<SectionLines>::new(), passage.number);
    for index in (1..passage.lines.len()).rev() {
        let (line, later) = (&passage.lines[index], found.last().and_then(|own| own.letter));
        let fits = |&(own, letter): &(u32, char)| {
            own == number && later.is_none_or(|later| letter < later)
        };
        if let Some((_, letter)) = heading::lettered(&line.text).filter(fits)
            && !line.ends_sentence()
            && !passage.lines[index - 1].dangles()
        {
            let mut lines = passage.lines.split_off(index);
            lines[0].text.clear();
            found.push(SectionLines { number, letter: Some(letter), lines, doubts: Vec::new() });
        }
    }
    found.push(passage);
    found.reverse();
    found
}

/// Splits where the heading stands alone among specks, as in "» 3e".
fn split_at_smudge<'a>(passage: &mut SectionLines<'a>, number: u32) -> Option<SectionLines<'a>> {
    let is_smudged = |pair: &[Line]| {
        let line = &pair[1];
        let digits = line.text.trim_matches(|c: char| !c.is_ascii_digit());
        line.is_prose()
            && digits == number.to_string()
            && line.text.chars().count() <= digits.len() + MOST_SPECKS
            && line.blanks_before > 0
            && !pair[0].links_into(line)
            && !line.ends_in_link()
            && !line.ends_sentence()
    };
    let index = 1 + passage.lines.windows(2).position(is_smudged)?;
    let mut lines = passage.lines.split_off(index);
    let message = format!(
        "The line “{}” was taken as the heading of section {number}.",
        std::mem::take(&mut lines[0].text)
    );
    let doubts = vec![Doubt::new(message, lines.get(1).map_or("", |line| &line.text))];
    Some(SectionLines { number, letter: None, lines, doubts })
}

/// Splits where the heading has run into a line, as in "Turn to 9. 38 You wake."
fn split_at_number<'a>(passage: &mut SectionLines<'a>, number: u32) -> Option<SectionLines<'a>> {
    let heading = format!(" {number}");
    let (index, at) = passage.lines.iter().enumerate().find_map(|(index, line)| {
        let stands_alone = |&at: &usize| {
            let (before, after) = (&line.text[..at], &line.text[at + heading.len()..]);
            let opening = match after.trim_start_matches(['.', ':']) {
                "" if after.is_empty() => {
                    passage.lines.get(index + 1).map(|line| line.text.as_str())
                }
                rest => rest.strip_prefix(' '),
            };
            let word = opening.and_then(|opening| opening.split(' ').next()).unwrap_or_default();
            let is_abbreviation = before
                .rsplit(' ')
                .next()
                .is_some_and(|word| word.len() <= 3 && word.starts_with(char::is_alphabetic));
            before.ends_with(['.', '!', '?'])
                && !is_abbreviation
                && word.starts_with(char::is_uppercase)
                && (word.len() == 1 || word.contains(char::is_lowercase))
        };
        let mut places = line.text.match_indices(&heading).map(|(at, _)| at);
        Some((index, places.find(stands_alone).filter(|_| line.is_prose())?))
    })?;
    let mut lines = passage.lines.split_off(index);
    let line = lines.first_mut()?;
    passage.lines.push(Line { text: line.text[..at].to_owned(), ..line.clone() });
    let message =
        format!("The {number} inside this line was taken as the heading of section {number}.");
    let doubts = vec![Doubt::new(message, &line.text[at..])];
    line.text = line.text[at + heading.len()..].trim_start_matches(['.', ':', ' ']).to_owned();
    Some(SectionLines { number, letter: None, lines, doubts })
}

/// Splits only if links lead to each missing number, and each has one strong sign.
fn split_unmarked<'a>(
    passage: &mut SectionLines<'a>,
    missing: Range<u32>,
    cited: &BTreeSet<u32>,
    reflow: &Reflow,
) -> Vec<SectionLines<'a>> {
    if missing.is_empty() {
        return Vec::new();
    }
    let signs = signs(&passage.lines, reflow);
    let strong: Vec<_> = signs.iter().filter(|(sign, _)| *sign == Sign::Strong).collect();
    if strong.len() == missing.len() && missing.clone().all(|number| cited.contains(&number)) {
        let split = |(number, &(_, index)): (u32, &(Sign, usize))| {
            let message =
                format!("Section {number} has no heading in the text. It seems to start here.");
            let doubts = vec![Doubt::new(message, &passage.lines[index].text)];
            SectionLines { number, letter: None, lines: passage.lines.split_off(index), doubts }
        };
        let mut found: Vec<_> = missing.zip(strong).rev().map(split).collect();
        found.reverse();
        return found;
    }
    let wanted = missing.clone().find(|number| cited.contains(number));
    let likeliest = signs.iter().rev().max_by_key(|(sign, _)| *sign).copied();
    if let Some((sign, index)) =
        likeliest.filter(|(sign, _)| *sign >= Sign::AfterChoice || wanted.is_some())
    {
        let number = wanted.unwrap_or(missing.start);
        let place = if sign == Sign::NewParagraph { "be part of this one" } else { "start here" };
        let message =
            format!("No section {number} was found. If its heading was lost, it may {place}.");
        passage.doubts.push(Doubt::new(message, &passage.lines[index].text));
    }
    Vec::new()
}

fn signs(lines: &[Line], reflow: &Reflow) -> Vec<(Sign, usize)> {
    let rows: Vec<_> = (0..lines.len()).filter(|&index| lines[index].is_prose()).collect();
    let text = |rows: &[usize]| {
        rows.iter().map(|&index| lines[index].text.as_str()).collect::<Vec<_>>().join(" ")
    };
    let sign = |row: usize| {
        let (above, line) = (&lines[rows[row - 1]], &lines[rows[row]]);
        let is_smudge = line.text.chars().count() <= 3
            && line.blanks_before > 0
            && row + 1 < rows.len()
            && line.text.contains(char::is_alphanumeric)
            && !line.ends_sentence();
        let is_apart = line.blanks_before > 0 || !reflow.is_full(above, line);
        if !is_apart
            || line.starts_small() && !is_smudge
            || !above.ends_sentence() && !above.ends_with_number()
        {
            return None;
        }
        let (before, after) =
            (text(&rows[row.saturating_sub(3)..row]), text(&rows[row..rows.len().min(row + 3)]));
        let opening = after.split_inclusive(['.', '!', '?']).next().unwrap_or_default();
        // Another choice, or a foe, carries the section on.
        let is_story = !opening.contains(|c: char| c.is_ascii_digit()) && !opening.ends_with('?');
        let mut sentences = before.split_inclusive(['.', '!', '?']).rev();
        let is_plain = sentences
            .next()
            .is_some_and(|link| link.split_whitespace().count() <= LONGEST_PLAIN_LINK)
            && !sentences.next().is_some_and(|question| question.ends_with('?'));
        let has_link = above.ends_with_number()
            && (above.cited().next().is_some() || !above.text.contains(' '));
        // "If you have it, … Turn to 9." is often answered by "If you do not, …".
        let lead = |sentence: &str| {
            Some(sentence.split_once(',')?.0.split_whitespace().next()?.to_owned())
        };
        let earlier = text(&rows[row.saturating_sub(LONGEST_BRANCH)..row]);
        let is_branch = lead(opening).is_some_and(|word| {
            earlier.split(['.', '!', '?']).filter_map(lead).any(|other| other == word)
        });
        let is_wide = line.blanks_before > reflow.paragraph_gap()
            && above.page == line.page
            && rows[row - 1] + 1 == rows[row];
        match () {
            () if is_smudge || is_story && has_link && (is_plain && !is_branch || is_wide) => {
                Some(Sign::Strong)
            }
            () if is_story && (has_link || is_wide) => Some(Sign::AfterChoice),
            () => is_story.then_some(Sign::NewParagraph),
        }
    };
    (1..rows.len()).filter_map(|row| Some((sign(row)?, rows[row]))).collect()
}
