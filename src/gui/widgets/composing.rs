//! An input method's unfinished text, such as a dead key's accent.
//!
//! A field would hold it as if it were typed, and so put it in a file. It is shown at the caret
//! instead, and only the finished text reaches the field, as ordinary typing.

use egui::{Context, Event, Id, ImeEvent, LayerId, Order, Plugin, RawInput, Stroke, Ui};

use crate::gui::theme::{self, colours};

#[derive(Default)]
pub(crate) struct Composing(String);

impl Plugin for Composing {
    fn debug_name(&self) -> &'static str {
        "Composing"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        let take = |event| match event {
            Event::Ime(ImeEvent::Preedit { text, .. }) => {
                self.0 = text;
                None
            }
            Event::Ime(ImeEvent::Commit(text)) => {
                self.0.clear();
                (!text.is_empty()).then_some(Event::Text(text))
            }
            other => Some(other),
        };
        input.events = std::mem::take(&mut input.events).into_iter().filter_map(take).collect();
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        let Some(caret) = ui.output(|output| Some(output.ime.as_ref()?.cursor_rect)) else {
            return self.0.clear();
        };
        if self.0.is_empty() {
            return;
        }
        let (painter, colours) =
            (ui.layer_painter(LayerId::new(Order::Tooltip, Id::new("composing"))), colours(ui));
        let words = painter.layout_no_wrap(self.0.clone(), theme::prose(), colours.text);
        let room = egui::Align2::LEFT_CENTER.anchor_size(caret.right_center(), words.size());
        painter.rect_filled(room, 0, colours.raised);
        painter.hline(room.x_range(), room.bottom(), Stroke::new(1.5, colours.accent));
        painter.galley(room.min, words, colours.text);
    }
}
