//! The translator's desk: a ladder's messages beside their originals.

mod original;
mod sheet;

use egui::{Panel, RichText, ScrollArea, Ui};

use crate::games::ladder::format::markup::{Dialect, plain};
use crate::games::ladder::format::{MESSAGES, ORIGINAL};
use crate::games::ladder::translation::{Message, Progress};
use crate::games::ladder::{Ladder, MESSAGE_TABLE};
use crate::gui::editor::{Editor, Landing, Page};
use crate::gui::records::{SpecialPane, TABLE_FRONT, table_bench};
use crate::gui::shell::Front;
use crate::gui::theme::{colours, space};
use crate::gui::widgets::{self, icon};
use crate::text::{Revision, fold, same_name};
use original::Chooser;
use sheet::Sheet;

const NUMBER_WIDTH: f32 = 56.0;

#[derive(Default)]
pub(crate) struct TranslationPane {
    /// The message in hand, from 0.
    current: usize,
    filter: String,
    /// Each message's progress, and the revision that it is of.
    progress: (Option<Revision>, Vec<Progress>),
    must_reveal: bool,
    chooser: Chooser,
    sheet: Sheet,
}

impl SpecialPane for TranslationPane {
    fn caption(&self) -> (&'static str, &'static str) {
        ("Translation", icon::TRANSLATE)
    }

    fn ui(&mut self, ui: &mut Ui, editor: &Editor) {
        let Some(ladder) = editor.workspace.model_as::<Ladder>() else {
            return;
        };
        self.follow(editor, ladder);
        let Some(message) = ladder.message(self.current) else {
            widgets::hint(ui, "This ladder has no messages. Choose a MESSAGES.RES to start from.");
            return self.chooser.path(ui, editor);
        };
        self.toolbar(ui, editor);
        let frame = egui::Frame::new().inner_margin(egui::Margin { top: 6, ..egui::Margin::ZERO });
        let tallest = ui.available_height() - 2.0 * space::ROW;
        let panel = Panel::bottom("message").frame(frame).resizable(false);
        let sheet = panel.show(ui, |ui| {
            let area = ScrollArea::vertical().id_salt("sheet").max_height(tallest);
            area.min_scrolled_height(tallest)
                .show(ui, |ui| self.sheet.ui(ui, editor, message))
                .inner
        });
        if sheet.inner {
            self.go_to_next(editor);
        }
        self.list(ui, editor, ladder);
    }

    /// A translation's faults are best mended beside the original.
    fn land(&mut self, editor: &Editor, landing: &Landing) -> bool {
        let is_ours = same_name(&landing.file, MESSAGES) && has_original(editor);
        let ladder = editor.workspace.model_as::<Ladder>().filter(|_| is_ours);
        let index = landing.span.map(|span| span.line.saturating_sub(1));
        let index = index.filter(|&index| ladder.and_then(|own| own.message(index)).is_some());
        index.inspect(|&index| self.take_up(editor, index)).is_some()
    }
}

fn has_original(editor: &Editor) -> bool {
    editor.workspace.files().get(ORIGINAL).is_some()
}

impl TranslationPane {
    fn follow(&mut self, editor: &Editor, ladder: &Ladder) {
        let revision = Some(editor.workspace.revision());
        if self.progress.0 != revision {
            self.progress = (revision, ladder.messages().map(Message::progress).collect());
        }
        let wanted = match editor.page {
            Page::Record(MESSAGE_TABLE, index) => index,
            _ => self.current,
        };
        let wanted = wanted.min(self.progress.1.len().saturating_sub(1));
        self.must_reveal |= std::mem::replace(&mut self.current, wanted) != wanted;
    }

    fn take_up(&mut self, editor: &Editor, index: usize) {
        self.sheet.focus_on(index);
        editor.show_record(MESSAGE_TABLE, index);
    }

    fn go_to_next(&mut self, editor: &Editor) {
        let all = &self.progress.1;
        let mut round = (1..=all.len()).map(|step| (self.current + step) % all.len());
        let next = round.find(|&index| matches!(all[index], Progress::ToDo | Progress::Broken));
        self.take_up(editor, next.unwrap_or(self.current));
    }

    fn toolbar(&mut self, ui: &mut Ui, editor: &Editor) {
        let tally = |wanted| self.progress.1.iter().filter(|&&own| own == wanted).count();
        let (done, left) = (tally(Progress::Done), tally(Progress::ToDo) + tally(Progress::Broken));
        ui.horizontal_wrapped(|ui| {
            widgets::line_edit(ui, &mut self.filter, "Find a message", "Find a message", 130.0);
            self.chooser.buttons(ui, editor, has_original(editor));
            if has_original(editor) {
                let next = ui.add_enabled_ui(left > 0, |ui| {
                    widgets::button(ui, icon::ARROW_RIGHT, "Next to do")
                });
                if next.inner.on_hover_text("Enter does the same").clicked() {
                    self.go_to_next(editor);
                }
                ui.weak(format!("{done} of {} translated", done + left));
            }
        });
        if self.chooser.is_open {
            self.chooser.path(ui, editor);
        }
    }

    fn list(&mut self, ui: &mut Ui, editor: &Editor, ladder: &Ladder) {
        let wanted = fold(&self.filter).into_owned();
        let is_wanted = |message: &Message| {
            let mut texts = [message.own.text.as_str()].into_iter().chain(message.original);
            let says = |text| fold(&plain(text, Dialect::Message, None)).contains(&wanted);
            wanted.is_empty() || wanted == message.line().to_string() || texts.any(says)
        };
        let shown: Vec<_> = ladder.messages().filter(is_wanted).collect();
        if shown.is_empty() {
            widgets::hint(ui, "No message has those words.");
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical()
            .id_salt("messages")
            .auto_shrink(false)
            .min_scrolled_height(space::ROW);
        area.show_rows(ui, space::ROW, shown.len(), |ui, visible| {
            if std::mem::take(&mut self.must_reveal)
                && let Some(row) = shown.iter().position(|own| own.line() == self.current + 1)
            {
                widgets::reveal_row(ui, row, &visible);
            }
            for &message in &shown[visible] {
                if self.row(ui, message) {
                    self.take_up(editor, message.line() - 1);
                }
            }
        });
    }

    /// Returns whether it was clicked.
    fn row(&self, ui: &mut Ui, message: Message) -> bool {
        let (colours, index) = (colours(ui), message.line() - 1);
        let (sign, colour, meaning) = match self.progress.1[index] {
            Progress::NothingToDo => (icon::LOCK_SIMPLE, colours.muted, "nothing to translate"),
            Progress::ToDo => (icon::CIRCLE_DASHED, colours.muted, "to do"),
            Progress::Done => (icon::CHECK, colours.good, "translated"),
            Progress::Broken => (icon::X_CIRCLE, colours.error, "codes changed"),
        };
        let name = format!("Message {}, {meaning}", message.line());
        let row = widgets::list_row(ui, space::ROW, index == self.current, &name);
        let (rect, words) = (row.rect, |text| RichText::new(plain(text, Dialect::Message, None)));
        let paint = |text, range| widgets::paint_line(ui, text, range, rect.center().y);
        let mut left = rect.left() + NUMBER_WIDTH;
        let label = RichText::new(format!("{sign} {}", message.line())).color(colour);
        paint(label, (rect.left() + space::TIGHT, left));
        if let Some(original) = message.original {
            let middle = (left + rect.right()) / 2.0;
            paint(words(original).color(colours.muted), (left, middle - space::SMALL));
            left = middle;
        }
        paint(words(&message.own.text), (left, rect.right() - space::TIGHT));
        row.clicked()
    }
}

pub(crate) const LADDER_FRONT: Front = Front {
    bench: |editor, map, _| table_bench(editor, map, Some(Box::<TranslationPane>::default())),
    ..TABLE_FRONT
};
