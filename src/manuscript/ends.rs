//! The title before the sections, and the appendices after them.

use super::Doubt;
use super::line::Line;
use super::section_lines::SectionLines;
use crate::gamebook::wording;

const LONGEST_TITLE: usize = 80;

pub(crate) fn title(front: &[Line]) -> Option<String> {
    let stated = front.iter().take(5).find_map(|line| line.text.strip_prefix("title: "));
    if let Some(title) = stated {
        return Some(title.trim_matches(['"', '\'']).to_owned());
    }
    let line =
        front.iter().find(|line| line.is_prose() && line.text.contains(char::is_alphabetic))?;
    let title = line.first_cell.and_then(|end| line.text.get(..end)).unwrap_or(&line.text);
    let is_title = title.chars().count() <= LONGEST_TITLE
        && !title.ends_with(['.', ',', ':'])
        && !line.starts_small();
    is_title.then(|| title.to_owned())
}

/// Takes from the last section what stands under a title of its own.
pub(crate) fn take_back<'a>(last: &mut SectionLines<'a>) -> Vec<Line<'a>> {
    let lines = &last.lines;
    let rows: Vec<_> = (0..lines.len()).filter(|&index| lines[index].is_prose()).collect();
    let is_title = |line: &Line| {
        line.text.len() <= LONGEST_TITLE / 2
            && line.text.starts_with(char::is_uppercase)
            && !line.text.contains(|c: char| c.is_ascii_digit())
            && !line.ends_sentence()
            && !line.text.ends_with([':', ','])
    };
    let last_link = rows.iter().rposition(|&index| lines[index].cited().next().is_some());
    let last_known_link =
        rows.iter().rposition(|&index| !wording::references(&lines[index].text).is_empty());
    let start = (1..rows.len()).find_map(|row| {
        let (above, line) = (&lines[rows[row - 1]], &lines[rows[row]]);
        if row + 1 == rows.len()
            && !line.text.contains(char::is_alphabetic)
            && above.ends_sentence()
            && line.blanks_before > 1
        {
            return Some((rows[row], true));
        }
        let below = &lines[*rows.get(row + 1)?];
        let is_new_page = line.page != above.page && !above.dangles();
        let is_clear = line.has_heading_style || is_new_page;
        // "THE END" belongs to the story, and the title comes after it.
        let is_ending =
            is_title(below) && !is_new_page && below.blanks_before > 0 || below.page != line.page;
        let is_set_off =
            is_clear || line.blanks_before > 1 || is_title(above) && line.blanks_before > 0;
        let has_links = last_link.is_some_and(|link| link > row);
        let is_back = is_title(line)
            && is_set_off
            && !is_ending
            && !below.starts_small()
            && (is_clear || !has_links);
        is_back.then_some((rows[row], is_clear && last_known_link.is_none_or(|link| link < row)))
    });
    let Some((index, is_sure)) = start else {
        return Vec::new();
    };
    if !is_sure {
        let message =
            "What follows from here was taken as an appendix, and not as part of this section.";
        last.doubts.push(Doubt::new(message.to_owned(), &lines[index].text));
    }
    last.lines.split_off(index)
}
