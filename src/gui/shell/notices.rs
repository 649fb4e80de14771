//! Passing messages, at the foot of the window.

use std::time::Duration;

use egui::{Align2, Area, Context, Frame, Id, Label, Order, RichText, vec2};

use crate::gui::theme::colours;
use crate::gui::widgets::{self, icon};

const MOST_SHOWN: usize = 3;

struct Notice {
    text: String,
    is_warning: bool,
    /// Set when it is first shown.
    until: Option<f64>,
}

#[derive(Default)]
pub(crate) struct Notices(Vec<Notice>);

impl Notices {
    pub(crate) fn tell(&mut self, text: impl Into<String>) {
        self.add(text.into(), false);
    }

    pub(crate) fn warn(&mut self, text: impl Into<String>) {
        self.add(text.into(), true);
    }

    fn add(&mut self, text: String, is_warning: bool) {
        self.0.retain(|notice| notice.text != text && notice.is_warning);
        self.0.push(Notice { text, is_warning, until: None });
        self.0.drain(..self.0.len().saturating_sub(MOST_SHOWN));
    }

    pub(crate) fn show(&mut self, ctx: &Context) {
        let now = ctx.input(|input| input.time);
        self.0.retain_mut(|notice| {
            *notice.until.get_or_insert(now + if notice.is_warning { 10.0 } else { 3.0 }) > now
        });
        let Some(next) = self.0.iter().filter_map(|notice| notice.until).reduce(f64::min) else {
            return;
        };
        ctx.request_repaint_after(Duration::from_secs_f64(next - now));
        let area = Area::new(Id::new("notices"))
            .order(Order::Tooltip)
            .anchor(Align2::CENTER_BOTTOM, vec2(0.0, -36.0));
        area.interactable(false).show(ctx, |ui| {
            ui.set_max_width(520.0);
            for notice in &self.0 {
                let colours = colours(ui);
                let (icon, colour) = if notice.is_warning {
                    (icon::WARNING, colours.warning)
                } else {
                    (icon::INFO, colours.accent)
                };
                Frame::popup(ui.style())
                    .fill(colours.raised)
                    .stroke((1.0, colour))
                    .inner_margin(10)
                    .show(ui, |ui| {
                        widgets::named(
                            ui.add(
                                Label::new(RichText::new(format!("{icon}  {}", notice.text)))
                                    .wrap(),
                            ),
                            &notice.text,
                        );
                    });
            }
        });
    }
}
