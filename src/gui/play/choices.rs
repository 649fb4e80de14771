//! What the player can do next: the choices, those withheld, and the end of the game.

use egui::{AtomExt, Key, Label, RichText, Ui};

use super::audience::Audience;
use crate::gui::commands::Command;
use crate::gui::editor::Editor;
use crate::gui::theme::{self, colours, space};
use crate::gui::widgets::{self, NUMBER_KEYS, icon};
use crate::play::{Choice, Input, Outcome, Session, Withheld};

/// Returns whether the player made one.
pub(super) fn offered(
    ui: &mut Ui,
    session: &mut Session,
    answer: &mut String,
    audience: Audience,
) -> bool {
    let has_keys =
        !widgets::is_typing(ui.ctx()) && ui.memory(|memory| memory.top_modal_layer().is_none());
    let mut input = None;
    if let Some(prompt) = &session.frame().prompt {
        ui.label(RichText::new(prompt).font(theme::bold(audience.scaled(14.0))));
    }
    let numbered: Vec<_> = session.frame().choices.iter().enumerate().collect();
    for list in numbered.chunk_by(|a, b| a.1.list.is_some() && a.1.list == b.1.list) {
        if let Some(heading) = list[0].1.list.as_ref().filter(|heading| !heading.is_empty()) {
            widgets::hint(ui, heading);
        }
        // The entries of a list are short, so two share a line.
        let across =
            if list.len() > 2 && ui.available_width() > audience.scaled(400.0) { 2 } else { 1 };
        for row in list.chunks(across) {
            let mut one = |ui: &mut Ui, &(index, choice): &(usize, &Choice)| {
                let by_key = has_keys
                    && NUMBER_KEYS.get(index).is_some_and(|key| widgets::take_key(ui, *key));
                let picked = choice_button(ui, index, choice, audience).clicked() || by_key;
                input = input.take().or(answered(ui, (index, choice), picked, answer));
            };
            match across {
                1 => one(ui, &row[0]),
                _ => ui.columns(across, |columns| {
                    columns.iter_mut().zip(row).for_each(|(ui, own)| one(ui, own))
                }),
            }
        }
        if list[0].1.list.is_some() {
            ui.add_space(space::TIGHT);
        }
    }
    if session.frame().can_fight_on()
        && widgets::quiet(ui, icon::FAST_FORWARD, "Fight it out").clicked()
    {
        session.fight_to_the_end();
        return true;
    }
    input.is_some_and(|input| session.choose(input).is_ok())
}

/// The input that a choice gives, with a field for its answer if it asks for one.
pub(super) fn answered(
    ui: &mut Ui,
    (index, choice): (usize, &Choice),
    picked: bool,
    answer: &mut String,
) -> Option<Input> {
    if !choice.asks {
        return picked.then(|| index.into());
    }
    let name = format!("Answer for choice {}", index + 1);
    let field =
        widgets::line_edit(ui, answer, &name, "Type your answer, then Enter", ui.available_width());
    let entered = field.lost_focus() && widgets::take_key(ui, Key::Enter);
    if (picked || entered) && !answer.trim().is_empty() {
        return Some(Input { choice: index, answer: Some(std::mem::take(answer)) });
    }
    if picked {
        field.request_focus();
    }
    None
}

fn choice_button(ui: &mut Ui, index: usize, choice: &Choice, audience: Audience) -> egui::Response {
    let colours = colours(ui);
    let mut text = egui::text::LayoutJob::default();
    text.append(
        &choice.label,
        0.0,
        egui::TextFormat::simple(theme::serif(audience.scaled(14.5)), colours.text),
    );
    if !choice.detail.is_empty() && audience == Audience::Author {
        text.append(
            &format!("\n{}", choice.detail),
            0.0,
            egui::TextFormat::simple(egui::FontId::proportional(11.5), colours.muted),
        );
    }
    let number = RichText::new(format!("{} ", index + 1))
        .font(theme::bold(audience.scaled(13.0)))
        .color(colours.accent);
    let button = egui::Button::new((number, text.atom_shrink(true), egui::Atom::grow()))
        .wrap()
        .min_size(egui::vec2(ui.available_width(), audience.scaled(32.0)));
    widgets::named(ui.add(button), &format!("Choose: {}", choice.label))
}

/// Says how the game ended and what to do about it. Returns whether the game moved.
pub(super) fn ending(
    ui: &mut Ui,
    editor: &Editor,
    session: &mut Session,
    audience: Audience,
) -> bool {
    let (colours, place) = (colours(ui), session.frame().place.clone());
    let parting = session.frame().parting.clone();
    let (icon, text, colour) = match session.frame().outcome {
        Outcome::Playing => return false,
        _ if parting.is_some() => {
            (icon::DOOR_OPEN, parting.as_deref().unwrap_or_default(), colours.text)
        }
        Outcome::Won => (icon::TROPHY, "You have won.", colours.good),
        Outcome::Dead => (icon::SKULL, "Your adventure ends here.", colours.error),
        Outcome::Stuck => (
            icon::PROHIBIT,
            "You are stuck: nothing is on offer, and there is no ending.",
            colours.warning,
        ),
        Outcome::Missing => (icon::FILE_DASHED, "This scene does not exist yet.", colours.error),
    };
    let banner = widgets::card(ui).show(ui, |ui| {
        ui.set_min_width(ui.available_width());
        widgets::named(
            ui.label(
                RichText::new(format!("{icon}  {text}"))
                    .font(theme::bold(audience.scaled(14.0)))
                    .color(colour),
            ),
            text,
        );
        ui.horizontal(|ui| {
            if session.frame().outcome == Outcome::Missing
                && audience == Audience::Author
                && editor.guide.can_create(&place)
                && widgets::primary(ui, "Write it now").clicked()
            {
                editor.guide.write(editor, &place);
            }
            if ui.button("Play again").clicked() {
                editor.run(Command::Play);
            }
            session.can_step_back() && ui.button("Take back the last choice").clicked()
        })
    });
    if banner.inner.inner {
        session.step_back();
    }
    banner.inner.inner
}

/// Folded away, where there is little room.
pub(super) fn withheld_briefly(ui: &mut Ui, session: &Session) {
    let count = session.withheld().len();
    if count > 0 {
        let title = RichText::new(format!("{count} not on offer")).size(12.0).weak();
        egui::CollapsingHeader::new(title)
            .id_salt("withheld")
            .show_unindented(ui, |ui| withheld(ui, session));
    }
}

pub(super) fn withheld(ui: &mut Ui, session: &Session) {
    let (withheld, muted) = (session.withheld(), colours(ui).muted);
    if !withheld.is_empty() {
        ui.add_space(space::TIGHT);
        ui.label(RichText::new("Not on offer").font(theme::bold(12.0)).color(muted));
    }
    for Withheld { label, reason } in withheld {
        ui.horizontal_top(|ui| {
            ui.label(RichText::new(icon::LOCK_SIMPLE).color(muted));
            let mut text = egui::text::LayoutJob::default();
            let style = |font| egui::TextFormat::simple(font, muted);
            text.append(&label, 0.0, style(theme::serif(13.5)));
            text.append(&format!("\n{reason}"), 0.0, style(egui::FontId::proportional(11.5)));
            let line = ui.add(Label::new(text).wrap());
            widgets::named(line, &format!("Not on offer: {label} ({reason})"));
        });
    }
    ui.add_space(space::TIGHT);
}
