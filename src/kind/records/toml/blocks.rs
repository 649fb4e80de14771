//! Whole records as runs of lines, to be added, copied, moved and deleted with their comments.

use std::ops::Range;

use super::source::Source;
use crate::kind::records::Table;

pub(super) struct Blocks<'a> {
    text: &'a str,
    ranges: Vec<Range<usize>>,
}

impl<'a> Blocks<'a> {
    /// `None` when the records do not each stand under a header.
    pub(crate) fn of(text: &'a str, source: &Source, table: &Table) -> Option<Self> {
        let mut ranges: Vec<Range<usize>> = Vec::new();
        for record in &table.records {
            text.get(record.span.start..)?.strip_prefix("[[")?;
            let header = source.line_at(record.span.start).start;
            let floor = ranges.last().map_or(0, |range| range.end);
            let above = text.get(floor..header)?.split_inclusive('\n').rev();
            let comments = above.take_while(|line| line.trim_start().starts_with('#'));
            // Comments that open the file are about the file.
            let start = Some(header - comments.map(str::len).sum::<usize>()).filter(|&at| at > 0);
            let end = source.line_at(record.span.end).end + 1;
            ranges.push(start.unwrap_or(header)..end.min(text.len()));
        }
        Some(Self { text, ranges })
    }

    pub(crate) fn get(&self, record: usize) -> Option<&'a str> {
        self.text.get(self.ranges.get(record)?.clone())
    }

    /// The text with a record put before the one at `before`, which may be the count.
    pub(crate) fn insert(&self, before: usize, block: &str) -> String {
        let block = block.trim_end_matches('\n');
        let previous = before.checked_sub(1).and_then(|at| self.ranges.get(at));
        if let (None, Some(next)) = (previous, self.ranges.first()) {
            let (head, tail) = self.text.split_at(next.start);
            return format!("{head}{block}\n\n{tail}");
        }
        let (head, tail) = (self.text).split_at(previous.map_or(self.text.len(), |r| r.end));
        let gap = match head {
            _ if head.is_empty() || head.ends_with("\n\n") => "",
            _ if head.ends_with('\n') => "\n",
            _ => "\n\n",
        };
        format!("{head}{gap}{block}\n{tail}")
    }

    /// The text without a record and one blank line beside it.
    pub(crate) fn remove(&self, record: usize) -> Option<String> {
        let range = self.ranges.get(record)?;
        let (head, tail) = (self.text.get(..range.start)?, self.text.get(range.end..)?);
        Some(match head.strip_suffix("\n\n") {
            Some(head) => format!("{head}\n{tail}"),
            None => format!("{head}{}", tail.strip_prefix('\n').unwrap_or(tail)),
        })
    }
}
