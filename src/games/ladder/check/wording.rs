//! Problems of the trivia and the messages.

use super::{CHANGED_CODES, Checker, HOTKEY_CLASH, LINE_TOO_LONG, MISSING_ANSWER, TOO_MANY};
use crate::games::ladder::format::markup::{
    Dialect, LONGEST_LINE, SCREEN_WIDTH, Token, hotkey, tokens, width,
};
use crate::games::ladder::format::{
    MESSAGES, MOST_ANSWERS, MOST_QUESTIONS, ORIGINAL, Question, RecordLines, TRIVIA, answer_line,
    splice,
};
use crate::problem::{Problem, SYNTAX};
use crate::text::{Edit, Span, count};

/// What a quick fix writes in an empty place, for the author to improve on.
const SPARE_ANSWERS: [&str; 3] = ["None of these", "All of these", "Nobody knows"];

impl Checker<'_> {
    pub(super) fn trivia(&mut self) {
        let trivia = &self.ladder.trivia;
        for question in &trivia.questions {
            self.lengths(TRIVIA, &question.text, Dialect::Trivia);
            if let Some(line) = &question.answer_line {
                self.lengths(TRIVIA, line, Dialect::Trivia);
                self.hotkeys(TRIVIA, line, Dialect::Trivia);
            }
            self.answers(question);
        }
        for stray in &trivia.strays {
            let message = "This line belongs to no question";
            let hint = "Each question is one line, and its answers are the next, parted by |.";
            let problem = Problem::new(SYNTAX, TRIVIA, Some(stray.span), message, hint);
            self.report(problem.fix("Delete the line", self.delete_line(TRIVIA, stray.span)));
        }
        if let Some(extra) = trivia.questions.get(MOST_QUESTIONS) {
            let total = trivia.questions.len();
            let message =
                format!("There are {total} questions, and the game holds {MOST_QUESTIONS}");
            let hint = format!("Delete {} of them.", total - MOST_QUESTIONS);
            self.report(Problem::new(TOO_MANY, TRIVIA, Some(extra.text.span), message, hint));
        }
    }

    fn answers(&mut self, question: &Question) {
        let (span, slot, mut wrong) = (question.last_span(), question.slot, question.wrong());
        let problem =
            |code, message, hint: &str| Problem::new(code, TRIVIA, Some(span), message, hint);
        let given = question.answers.len();
        let place = slot + 1;
        if question.answer_line.is_none() {
            let hint = "The game would take the next line for them. Fill in the answers.";
            self.report(problem(MISSING_ANSWER, "This question has no answers".into(), hint));
        } else if given > MOST_ANSWERS {
            let message =
                format!("This question has {given} answers, and the game holds {MOST_ANSWERS}");
            wrong.truncate(MOST_ANSWERS - 1);
            let edit = splice(TRIVIA, span, answer_line(question.right(), &wrong, slot));
            let problem = problem(TOO_MANY, message, "Keep the right one and three wrong ones.");
            self.report(problem.fix("Drop the extra wrong answers", vec![edit]));
        } else if question.right().is_empty() {
            let message =
                format!("The right answer must be choice {place} here, and there is none");
            self.report(problem(MISSING_ANSWER, message, "Fill in the right answer."));
        } else if wrong.len() + 1 < given {
            let (message, label) = match slot.saturating_sub(wrong.len()) {
                0 => ("One of the answers is empty".into(), "Close the gap"),
                _ => {
                    let needed = count(slot, "wrong answer");
                    let message =
                        format!("The right answer is choice {place} here, so it needs {needed}");
                    (message, "Add wrong answers")
                }
            };
            wrong.extend(SPARE_ANSWERS.iter().take(slot.saturating_sub(wrong.len())));
            let edit = splice(TRIVIA, span, answer_line(question.right(), &wrong, slot));
            let problem = problem(MISSING_ANSWER, message, "The menu would show an empty choice.");
            self.report(problem.fix(label, vec![edit]));
        }
    }

    pub(super) fn messages(&mut self) {
        for message in self.ladder.messages() {
            let RecordLines { span, .. } = *message.own;
            self.lengths(MESSAGES, message.own, Dialect::Message);
            self.hotkeys(MESSAGES, message.own, Dialect::Message);
            if let Some((change, original)) = message.changed_codes().zip(message.original) {
                let text = format!("Message {} {change}", span.line);
                let hint = format!("The original says: {original}");
                let problem = Problem::new(CHANGED_CODES, MESSAGES, Some(span), text, hint);
                let edit = splice(MESSAGES, span, original);
                self.report(problem.fix("Start again from the original", vec![edit]));
            }
        }
        self.message_count();
    }

    fn message_count(&mut self) {
        let (own, original) = (&self.ladder.messages, &self.ladder.original);
        if self.files.get(ORIGINAL).is_none() || own.len() == original.len() {
            return;
        }
        let message = format!(
            "There are {}, and the original has {}",
            count(own.len(), "message"),
            original.len()
        );
        let hint = "The game finds each message by its line, so none may be added or dropped.";
        let span = own.get(original.len()).or(own.last()).map(|own| own.span);
        let mut problem = Problem::new(CHANGED_CODES, MESSAGES, span, message, hint);
        if own.len() < original.len() {
            let whole = own.iter().chain(&original[own.len()..]);
            let text: String = whole.flat_map(|line| [line.text.as_str(), "\n"]).collect();
            problem =
                problem.fix("Add the original's last lines", vec![Edit::write(MESSAGES, text)]);
        }
        self.report(problem);
    }

    fn lengths(&mut self, file: &str, line: &RecordLines, dialect: Dialect) {
        let row = &self.files.text(file)[self.row(file, line.span).range()];
        let (length, widest) = (row.chars().count(), width(&line.text, dialect));
        let problem =
            |message, hint| Problem::new(LINE_TOO_LONG, file, Some(line.span), message, hint);
        if length > LONGEST_LINE {
            let hint =
                format!("The game reads {LONGEST_LINE}, control codes included. Shorten it.");
            self.report(problem(format!("This line has {length} characters"), hint));
        } else if widest > SCREEN_WIDTH {
            let message = format!("This shows {widest} characters on one line of the screen");
            let hint =
                format!("The screen has room for {SCREEN_WIDTH}. Shorten it, or move a \\r.");
            let mut problem = problem(message, hint);
            // A message must keep its count of line breaks.
            if dialect == Dialect::Trivia
                && let Some(text) = wrapped(&line.text)
            {
                problem = problem.fix("Break it with \\r", vec![splice(file, line.span, text)]);
            }
            self.report(problem);
        }
    }

    fn hotkeys(&mut self, file: &str, line: &RecordLines, dialect: Dialect) {
        if !line.text.contains('^') || line.text.chars().count() > LONGEST_LINE {
            return;
        }
        let keys: Vec<_> = line.text.split('|').map(|own| hotkey(own, dialect)).collect();
        let mut start = line.span.start;
        for (index, choice) in line.text.split('|').enumerate() {
            let end = start + choice.len();
            let span = Span { start, end, ..line.span };
            start = end + 1;
            let Some(key) = keys[index].filter(|&key| keys[..index].contains(&Some(key))) else {
                continue;
            };
            let message = format!("Two choices have the hotkey {}", key.to_uppercase());
            let hint = "One key cannot pick both. Put the ^ before another letter.";
            let mut problem = Problem::new(HOTKEY_CLASH, file, Some(span), message, hint);
            if let Some(text) = rekeyed(choice, &keys, dialect) {
                problem = problem.fix(format!("Write {text}"), vec![splice(file, span, text)]);
            }
            self.report(problem.about(choice));
        }
    }
}

/// The choice with its `^` before a letter that is not yet a hotkey.
fn rekeyed(choice: &str, taken: &[Option<char>], dialect: Dialect) -> Option<String> {
    let mut bare = choice.replace('^', "");
    let is_free =
        |c: char| c.is_ascii_alphanumeric() && !taken.contains(&Some(c.to_ascii_lowercase()));
    let (_, free) = tokens(&bare, dialect)
        .find(|(token, _)| matches!(*token, Token::Letter(c) if is_free(c)))?;
    bare.insert(free.start, '^');
    Some(bare)
}

/// The line with `\r` in place of enough spaces, if that makes it fit.
fn wrapped(line: &str) -> Option<String> {
    let fits = |text: &str| width(text, Dialect::Trivia) <= SCREEN_WIDTH;
    let join = |text: String, word: String| match format!("{text} {word}") {
        longer if fits(&longer) => longer,
        _ => format!("{text}\\r{word}"),
    };
    let text = line.split(' ').map(str::to_owned).reduce(join)?;
    (fits(&text) && text.chars().count() <= LONGEST_LINE).then_some(text)
}
