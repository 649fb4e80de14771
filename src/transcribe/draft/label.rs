//! A link's description, in the words of the choice itself.

use super::scope::{Scope, shortened};
use super::{Drafter, Statements};
use crate::gamebook::wording::{Key, Stretch};
use crate::transcribe::reading::{Guard, Statement};

/// In tokens. A sentence as short as this, just before a bare link, is that link's choice.
const SHORT_SENTENCE: usize = 8;

impl Drafter<'_, '_> {
    /// For the exit at `index` of one of the statements that the scope governs.
    pub(super) fn description(
        &self,
        own: &Statements,
        statement: &Statement,
        index: usize,
        scope: &Scope,
    ) -> Option<String> {
        let first = own.first()?;
        let answers = matches!(self.guard(first), Guard::Yes | Guard::Otherwise)
            && first.cue.start == first.stretch.start;
        let until = first.exits.first().map_or(first.stretch.end, |exit| exit.stretch.start);
        // After a free choice, "If not, you leave" needs no more than "You leave".
        let comma = (first.stretch.start..until).find(|at| self.reading.passage.is_sign(*at, ","));
        let rest = comma.filter(|_| answers && scope.is_wish).and_then(|at| self.tidy(at..until));
        let opening =
            scope.label.clone().or(rest).or_else(|| self.tidy(first.stretch.start..until));
        if first.index == statement.index && index == 0 && answers {
            return opening;
        }
        let own = self.label(statement, index).or_else(|| self.label_before(statement));
        own.or(opening.filter(|_| !scope.is_open))
    }
    /// For the statement's exit at `index`. `None` when its own sentence says nothing.
    fn label(&self, statement: &Statement, index: usize) -> Option<String> {
        let (exits, whole) = (&statement.exits, &statement.stretch);
        let link = &exits.get(index)?.stretch;
        let from = exits[..index].last().map_or(whole.start, |exit| exit.stretch.end);
        let next = exits.get(index + 1);
        let after = link.end..next.map_or(whole.end, |exit| exit.stretch.start);
        // In "Turn to 5 to wait, or turn to 9 to run", each choice follows its link.
        let links_lead = self.tidy(whole.start..exits[0].stretch.start).is_none();
        let is_spent = self.guard(statement) == &Guard::None && statement.cue.start == whole.start;
        let from = if is_spent { from.max(statement.cue.end) } else { from };
        let before = (!links_lead).then(|| self.tidy(from..link.start)).flatten();
        before.or_else(|| (links_lead || next.is_none()).then(|| self.tidy(after)).flatten())
    }

    /// As in "Go upstairs? Turn to 12."
    fn label_before(&self, statement: &Statement) -> Option<String> {
        let (passage, statements) = (&self.reading.passage, &self.reading.statements);
        let before = statements.get(statement.index.checked_sub(1)?)?;
        let asks = passage.is_sign(before.stretch.end - 1, "?…:");
        let start = before.stretch.start;
        let is_listed = (passage.tokens[start].opens_line
            || passage.is_link(start.wrapping_sub(1)))
            && before.stretch.len() <= SHORT_SENTENCE
            && statements.iter().filter(|s| s.has_exit()).count() > 1;
        (!before.has_exit() && (asks || is_listed)).then(|| self.tidy(before.stretch.clone()))?
    }

    /// The words without those that only frame a choice, such as "if you wish to".
    pub(super) fn tidy(&self, mut words: Stretch) -> Option<String> {
        let passage = &self.reading.passage;
        while !words.is_empty() {
            let sign = passage.is_sign(words.start, ",;:)-.?!…/").then_some(words.start + 1);
            let framing = [Key::Asides, Key::Openers, Key::Joiners].into_iter();
            let mut framing =
                framing.filter_map(|key| passage.words_at(key, words.start, words.end));
            let Some(start) = sign.or_else(|| framing.next()) else {
                break;
            };
            words.start = start;
        }
        while !words.is_empty() {
            let sign = passage.is_sign(words.end - 1, ",;:(-.?!…/").then_some(words.end - 1);
            let is_trailer =
                |at: &usize| passage.words_at(Key::Trailers, *at, words.end) == Some(words.end);
            let Some(end) = sign.or_else(|| words.clone().find(is_trailer)) else {
                break;
            };
            words.end = end;
        }
        (!words.is_empty()).then(|| shortened(&self.balanced(words)))
    }

    /// Drops a bracket whose partner stands beyond the words, and keeps a closing quote.
    fn balanced(&self, words: Stretch) -> String {
        let passage = &self.reading.passage;
        let mut text = passage.one_line(words.clone());
        if text.matches('(').count() != text.matches(')').count() {
            text = text.replace(['(', ')'], "");
        }
        let next = passage.text[passage.bytes(words).end..].chars().next();
        text.extend(next.filter(|next| "'’”\"»".contains(*next)));
        text
    }
}
