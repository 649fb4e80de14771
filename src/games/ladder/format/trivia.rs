//! `TRIVIA.RES`: a question line and an answer line, with the right answer placed by rote.

use super::RecordLines;
use crate::text::{Line, Span, lines};

pub(crate) const MOST_ANSWERS: usize = 4;
pub(crate) const MOST_QUESTIONS: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Question {
    pub text: RecordLines,
    pub answer_line: Option<RecordLines>,
    /// An empty one holds a place open.
    pub answers: Vec<RecordLines>,
    /// The right answer's place among them, from 0.
    pub slot: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Trivia {
    pub questions: Vec<Question>,
    pub strays: Vec<RecordLines>,
}

/// The answer line that has `right` in `slot`, with empty places before it if need be.
pub(crate) fn answer_line(right: &str, wrong: &[&str], slot: usize) -> String {
    let mut answers = wrong.to_vec();
    while answers.last() == Some(&"") {
        answers.pop();
    }
    answers.resize(answers.len().max(slot), "");
    answers.insert(slot, right);
    match answers.join("|") {
        // A blank line would be no line.
        line if line.is_empty() => "|".into(),
        line => line,
    }
}

fn looks_like_answers(line: Option<&Line>) -> bool {
    line.is_some_and(|line| line.text.contains('|') || line.text.starts_with('^'))
}

fn answers(line: Line) -> Vec<RecordLines> {
    let mut next = 0;
    let answer = |text: &str| {
        let start = next;
        next += text.len() + 1;
        line.part(start..next - 1).into()
    };
    line.text.split('|').map(answer).collect()
}

impl Question {
    /// Empty if it is missing.
    pub(crate) fn right(&self) -> &str {
        self.answers.get(self.slot).map_or("", |own| &own.text)
    }

    /// The other places, empty ones included.
    pub(crate) fn others(&self) -> impl Iterator<Item = &RecordLines> {
        let places = self.answers.iter().enumerate();
        places.filter_map(|(place, own)| (place != self.slot).then_some(own))
    }

    pub(crate) fn wrong(&self) -> Vec<&str> {
        let texts = self.others().map(|own| own.text.as_str());
        texts.filter(|text| !text.is_empty()).collect()
    }

    pub(crate) fn last_span(&self) -> Span {
        self.answer_line.as_ref().unwrap_or(&self.text).span
    }
}

impl Trivia {
    /// A line that lacks its fellow does not throw the rest out of step.
    pub(crate) fn read(text: &str) -> Self {
        let all: Vec<_> = lines(text).collect();
        let (mut this, mut at) = (Self::default(), 0);
        while let Some(&line) = all.get(at) {
            let [is_answers, then_answers, later_answers] =
                [0, 1, 2].map(|ahead| looks_like_answers(all.get(at + ahead)));
            let is_alone = !then_answers && (is_answers || later_answers);
            let answer_line = all.get(at + 1).copied().filter(|_| !is_alone);
            at += 1 + usize::from(answer_line.is_some());
            if is_alone && (is_answers || !line.text.contains('?')) {
                this.strays.push(line.into());
                continue;
            }
            this.questions.push(Question {
                text: line.into(),
                answers: answer_line.map(answers).unwrap_or_default(),
                answer_line: answer_line.map(RecordLines::from),
                slot: this.questions.len() % MOST_ANSWERS,
            });
        }
        this
    }
}
