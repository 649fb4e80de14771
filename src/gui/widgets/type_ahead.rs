//! Keeping what is typed while the keyboard is on its way to a new field.
//!
//! A dialog or a field takes the focus a few frames after the key that calls for it. On a slow
//! frame, a quick typist's next letters would go to the old field, or to none.

use std::collections::VecDeque;

use egui::{Context, Event, Key, Plugin, RawInput, Ui};

/// Enough for a dialog to be sized, shown and focused.
const FRAMES_TO_FOCUS: u8 = 3;

#[derive(Default)]
pub(crate) struct TypeAhead {
    waiting: VecDeque<Event>,
    frames_left: u8,
}

/// Holds back the keyboard for the next few frames.
pub(crate) fn hold(ctx: &Context) {
    ctx.with_plugin(|plugin: &mut TypeAhead| plugin.frames_left = FRAMES_TO_FOCUS);
}

fn may_move_focus(event: &Event) -> bool {
    let Event::Key { key, pressed: true, modifiers, .. } = event else {
        return false;
    };
    modifiers.command
        || modifiers.alt
        || matches!(key, Key::Enter | Key::Tab | Key::Escape)
        || (Key::F1..=Key::F12).contains(key)
}

impl Plugin for TypeAhead {
    fn debug_name(&self) -> &'static str {
        "TypeAhead"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        let is_typed = |event: &mut Event| {
            matches!(
                event,
                Event::Key { .. } | Event::Text(_) | Event::Paste(_) | Event::Copy | Event::Cut
            )
        };
        if self.frames_left == 0
            && self.waiting.is_empty()
            && !input.events.iter().any(may_move_focus)
        {
            return;
        }
        self.waiting.extend(input.events.extract_if(.., is_typed));
        if let Some(left) = self.frames_left.checked_sub(1) {
            self.frames_left = left;
            return;
        }
        // What follows such a key waits a frame, in case the key calls for a hold.
        let due =
            self.waiting.iter().position(may_move_focus).map_or(self.waiting.len(), |at| at + 1);
        input.events.extend(self.waiting.drain(..due));
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        if self.frames_left > 0 || !self.waiting.is_empty() {
            ui.ctx().request_repaint();
        }
    }
}
