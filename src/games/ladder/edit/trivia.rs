//! Changes to the trivia. Each right answer moves to the place that its question's number demands.

use super::{GONE, changed, landing, name, one_line};
use crate::files::Files;
use crate::games::ladder::format::{
    MOST_ANSWERS, MOST_QUESTIONS, Question, Rows, TRIVIA, Trivia, answer_line, splice,
};
use crate::games::ladder::model::{FIRST_WRONG, QUESTION_FIELD};
use crate::kind::records::{Change, Changed, Value};
use crate::text::Edit;

const NEW_QUESTION: &str = "What is the question?";
const NEW_RIGHT: &str = "^Right";
const NEW_WRONG: [&str; 3] = ["^Wrong", "^Also wrong", "^Far out"];
const OUT_OF_STEP: &str = "Questions and answers could no longer be told apart. Mend the broken lines of TRIVIA.RES first, or start an answer with ^.";

pub(super) fn change(trivia: &Trivia, files: &Files, change: &Change) -> Result<Changed, String> {
    let (questions, text) = (&trivia.questions, files.text(TRIVIA));
    let get = |record: usize| questions.get(record).ok_or(GONE);
    let place = |before: usize| questions[..before].last().map_or(0, |own| own.last_span().line);
    // Each question in its new place, or `None` for a new one.
    let mut order: Vec<_> = questions.iter().map(Some).collect();
    let mut rows = Rows::new(text);
    let record = match *change {
        Change::Set { record, field, ref value } => {
            return Ok(changed(set(trivia, text, get(record)?, field, value)?, record));
        }
        Change::Add { .. } | Change::Duplicate(_) if questions.len() >= MOST_QUESTIONS => {
            return Err(format!("The game holds only {MOST_QUESTIONS} questions."));
        }
        Change::Add { after } => {
            let at = after.map_or(questions.len(), |after| questions.len().min(after + 1));
            let answers = answer_line(NEW_RIGHT, &NEW_WRONG, at % MOST_ANSWERS);
            rows.insert(place(at), [NEW_QUESTION.into(), answers]);
            order.insert(at, None);
            at
        }
        Change::Duplicate(record) => {
            let own = get(record)?;
            let lines = [&own.text].into_iter().chain(&own.answer_line);
            rows.insert(place(record + 1), lines.map(|line| line.text.clone()));
            order.insert(record + 1, Some(own));
            record + 1
        }
        Change::Delete(record) => {
            rows.remove(get(record)?.text.span, get(record)?.last_span());
            order.remove(record);
            record.min(order.len().saturating_sub(1))
        }
        Change::Move { record, before, .. } => {
            let (own, before) = (get(record)?, before.min(questions.len()));
            rows.shift(own.text.span, own.last_span(), place(before));
            order.remove(record);
            order.insert(landing(record, before), Some(own));
            landing(record, before)
        }
        Change::Act { .. } => return Err(GONE.into()),
    };
    let text = place_answers(&rows.text(), &order)?;
    Ok(changed(Edit::write(TRIVIA, text), record))
}

/// Rewrites the answer lines of the questions whose right answer now belongs elsewhere.
fn place_answers(text: &str, order: &[Option<&Question>]) -> Result<String, String> {
    let mut rows = Rows::new(text);
    for (new, old) in Trivia::read(text).questions.iter().zip(order) {
        if let (Some(line), Some(old)) = (&new.answer_line, old)
            && new.slot != old.slot
        {
            rows.set(line.span, answer_line(old.right(), &old.wrong(), new.slot));
        }
    }
    let text = rows.text();
    let found = Trivia::read(&text).questions;
    let is_kept = |(new, old): (&Question, &Option<&Question>)| match old {
        Some(old) => gist(new) == gist(old),
        None => gist(new) == (NEW_QUESTION, NEW_RIGHT, NEW_WRONG.into()),
    };
    match found.len() == order.len() && found.iter().zip(order).all(is_kept) {
        true => Ok(text),
        false => Err(OUT_OF_STEP.into()),
    }
}

fn gist(question: &Question) -> (&str, &str, Vec<&str>) {
    (&question.text.text, question.right(), question.wrong())
}

fn set(
    trivia: &Trivia,
    text: &str,
    question: &Question,
    field: usize,
    value: &Value,
) -> Result<Edit, String> {
    if value.text().contains('|') {
        return Err(
            "The | sign parts the answers, so it cannot stand in a question or an answer.".into()
        );
    }
    let span = match field {
        QUESTION_FIELD => question.text.span,
        _ => question.last_span(),
    };
    let line = match (field, &question.answer_line) {
        (QUESTION_FIELD, _) => name(value)?.to_owned(),
        (_, Some(_)) => with_answer(question, field, one_line(value)?),
        (_, None) => {
            format!("{}\n{}", question.text.text, with_answer(question, field, one_line(value)?))
        }
    };
    let new = Trivia::read(&[&text[..span.start], &line, &text[span.end..]].concat());
    let is_in_step = |(new, old): (&Question, &Question)| old == question || gist(new) == gist(old);
    let has_same_parts =
        (new.questions.len(), new.strays.len()) == (trivia.questions.len(), trivia.strays.len());
    match has_same_parts && new.questions.iter().zip(&trivia.questions).all(is_in_step) {
        true => Ok(splice(TRIVIA, span, line)),
        false => Err(OUT_OF_STEP.into()),
    }
}

/// An emptied answer keeps its place, so that the others do not jump about under the typist.
fn with_answer(question: &Question, field: usize, answer: &str) -> String {
    let mut wrong: Vec<_> = question.others().map(|own| own.text.as_str()).collect();
    let Some(index) = field.checked_sub(FIRST_WRONG) else {
        return answer_line(answer, &wrong, question.slot);
    };
    wrong.resize(wrong.len().max(index + 1), "");
    wrong[index] = answer;
    answer_line(question.right(), &wrong, question.slot)
}
