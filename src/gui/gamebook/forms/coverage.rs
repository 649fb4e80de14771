//! Showing in a scene's prose which words made a rule, and which look like one and made none.

use egui::text::CCursor;
use egui::widgets::text_edit::TextEditOutput;
use egui::{Color32, Context, Rect, RichText, Ui, vec2};

use crate::gamebook::model::Part;
use crate::gui::background::job_on;
use crate::gui::theme::colours;
use crate::problem::Fix;
use crate::text::{Revision, count};
use crate::transcribe::{self, Mark};
use crate::workspace::{Job, Workspace};

const NO_RULE: &str = "This looks like a rule, and the scene has none that answers to it.";

/// What the importer's reader makes of one scene. In a large book it lags the typing.
#[derive(Default)]
pub(crate) struct RulesInProse {
    pub offers: Vec<Fix>,
    /// Whether the offers were made for the book as it is. If not, their edits are unsafe.
    pub is_current: bool,
    /// They are kept true to `text`.
    pub marks: Vec<Mark>,
    text: String,
    of: Option<(Revision, String)>,
    reading: Option<Job<Self>>,
}

impl RulesInProse {
    pub(super) fn keep_up(&mut self, ctx: &Context, workspace: &Workspace, scene: &str) {
        let now = Some((workspace.revision(), scene.to_owned()));
        if self.of != now && self.reading.is_none() {
            let scene = scene.to_owned();
            self.reading = job_on(ctx, workspace, move |module| Self::read(module, scene));
        }
        if let Some(read) = Job::finish(&mut self.reading) {
            *self = read.unwrap_or_else(|_| Self { of: now.clone(), ..Self::default() });
            if self.of != now {
                ctx.request_repaint();
            }
        }
        if self.of.as_ref().is_some_and(|(_, own)| own != scene) {
            (self.offers, self.marks) = Default::default();
        }
        self.is_current = self.of == now;
        self.follow_text(workspace.files().text(&Part::Text.file(scene)));
    }

    fn read(module: &Workspace, scene: String) -> Self {
        let (book, files) = (module.book(), module.files());
        Self {
            offers: book.map(|book| transcribe::offers(book, files, &scene)).unwrap_or_default(),
            marks: book.map(|book| transcribe::marks_of(book, &scene)).unwrap_or_default(),
            text: files.text(&Part::Text.file(&scene)).into(),
            of: Some((module.revision(), scene)),
            ..Self::default()
        }
    }

    /// Keeps the marks before and after what has been typed since they were made.
    fn follow_text(&mut self, new: &str) {
        let old = std::mem::replace(&mut self.text, new.into());
        self.marks.retain_mut(|Mark { bytes, .. }| {
            if old.get(..bytes.end).is_some_and(|head| new.starts_with(head)) {
                return true;
            }
            let Some(tail) = old.get(bytes.start..).filter(|tail| new.ends_with(tail)) else {
                return false;
            };
            *bytes = new.len() - tail.len()..new.len() - tail.len() + bytes.len();
            true
        });
    }
}

fn tint(ui: &Ui, is_answered: bool) -> Color32 {
    if is_answered {
        colours(ui).accent.gamma_multiply(0.16)
    } else {
        colours(ui).warning.gamma_multiply(0.3)
    }
}

/// The part of each row that these characters fill.
fn rows(output: &TextEditOutput, [start, end]: [usize; 2]) -> impl Iterator<Item = Rect> {
    let from =
        output.galley.pos_from_cursor(CCursor { prefer_next_row: true, ..CCursor::new(start) });
    let to = output.galley.pos_from_cursor(CCursor::new(end));
    let rows = output.galley.rows.iter().map(|row| row.rect());
    rows.filter(move |row| (from.top()..to.bottom()).contains(&row.center().y)).map(
        move |mut row| {
            row.min.x = if row.contains(from.center()) { from.left() } else { row.left() };
            row.max.x = if row.y_range().contains(to.center().y) { to.left() } else { row.right() };
            row.translate(output.galley_pos.to_vec2()).expand2(vec2(1.5, -1.0))
        },
    )
}

pub(super) fn show(ui: &mut Ui, output: &TextEditOutput, prose: &str, marks: &[Mark]) {
    let mut pointed = None;
    for mark in marks {
        let characters = [mark.bytes.start, mark.bytes.end].map(|at| prose[..at].chars().count());
        for row in rows(output, characters) {
            ui.painter().rect_filled(row, 3, tint(ui, mark.rule.is_some()));
            pointed = pointed.or(ui.rect_contains_pointer(row).then_some(mark));
        }
    }
    if let Some(mark) = pointed {
        output
            .response
            .response
            .clone()
            .on_hover_text_at_pointer(mark.rule.as_deref().unwrap_or(NO_RULE));
    }
    let unread = marks.iter().filter(|mark| mark.rule.is_none()).count();
    let keys = [(true, marks.len() - unread, "made a rule"), (false, unread, "made no rule")];
    if !marks.is_empty() {
        ui.horizontal_wrapped(|ui| {
            for (is_answered, number, what) in keys.into_iter().filter(|(_, number, _)| *number > 0)
            {
                let text =
                    RichText::new(format!(" {} {what} ", count(number, "phrase"))).size(12.0);
                ui.label(text.background_color(tint(ui, is_answered)))
                    .on_hover_text("Point at a tinted phrase to see its rule.");
            }
        });
    }
}
