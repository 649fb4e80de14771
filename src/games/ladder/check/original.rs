//! What Turnto plays, but the original game would not.

use super::Checker;
use crate::games::ladder::format::markup::PLACEHOLDER;
use crate::games::ladder::format::{
    LEAST_MESSAGES, MESSAGES, ORIGINAL, Rows, SPARE_LINES, marker_text, missing_messages,
};
use crate::kind::CheckOptions;
use crate::problem::{Code, Problem};
use crate::text::{Edit, count};

const UNFIT: Code = Code::warning("unfit-for-original", "What the original game would misread");

impl Checker<'_> {
    pub(super) fn fit_for_original(&mut self, options: CheckOptions) {
        self.opening_markers();
        match self.ladder.messages.len() {
            0 => {}
            1..LEAST_MESSAGES => self.too_few_messages(),
            _ if options.classic => self.unwritten_messages(),
            _ => {}
        }
    }

    fn opening_markers(&mut self) {
        let (dungeon, file) = (&self.ladder.dungeon, self.ladder.monster_file);
        let Some(first) = dungeon.markers.first().filter(|_| dungeon.opens) else { return };
        let (message, hint) = (
            "This marker stands above its level",
            "The game's manual has each marker close its level. Turnto plays it either way.",
        );
        let mut problem =
            Problem::new(UNFIT, file, Some(first.span), message, hint).about("markers");
        // A file that begins with a marker would be read as it is now.
        if !dungeon.level(0).is_empty() {
            let mut rows = Rows::new(self.files.text(file));
            (0..)
                .zip(&dungeon.markers[1..])
                .for_each(|(level, own)| rows.set(own.span, marker_text(level)));
            rows.remove(first.span, first.span);
            let text =
                format!("{}\n{}\n", rows.text().trim_end(), marker_text(dungeon.markers.len() - 1));
            problem = problem.fix("Put each marker below its level", vec![Edit::write(file, text)]);
        }
        self.report(problem);
    }

    fn too_few_messages(&mut self) {
        let own = &self.ladder.messages;
        let message = format!(
            "There {} {}, and the game reads at least {LEAST_MESSAGES}",
            if own.len() == 1 { "is" } else { "are" },
            count(own.len(), "message")
        );
        let hint = "The game finds each by its line. To run it, start from its own MESSAGES.RES in the Translation pane.";
        let mut problem =
            Problem::new(UNFIT, MESSAGES, own.last().map(|own| own.span), message, hint)
                .about("messages");
        // A translation must have as many lines as its original.
        if self.files.get(ORIGINAL).is_none() {
            let lines = own
                .iter()
                .map(|own| own.text.as_str())
                .chain(missing_messages(own.len()).map(|own| -> &str { own }));
            let text: String = lines.flat_map(|line| [line, "\n"]).collect();
            problem = problem.fix("Add the missing lines", vec![Edit::write(MESSAGES, text)]);
        }
        self.report(problem);
    }

    fn unwritten_messages(&mut self) {
        let mut unwritten =
            self.ladder.messages.iter().filter(|own| {
                own.text.trim() == PLACEHOLDER && !SPARE_LINES.contains(&own.span.line)
            });
        if let Some(first) = unwritten.next() {
            let message = format!(
                "The game would show “{PLACEHOLDER}” for {}",
                count(1 + unwritten.count(), "message")
            );
            let hint = "Its manual does not say what they hold. Start from its own MESSAGES.RES in the Translation pane.";
            self.report(
                Problem::new(UNFIT, MESSAGES, Some(first.span), message, hint)
                    .about("placeholders"),
            );
        }
    }
}
