//! The controls of a game that is played by keys, arrows and typed commands.

use egui::{Atom, AtomExt, Button, Event, Key, Response, RichText, ScrollArea, Ui, vec2};

use super::audience::Audience;
use super::choices;
use super::clock::Clock;
use crate::gui::theme::{self, colours, space};
use crate::gui::widgets::{self, icon};
use crate::play::{Choice, ChoiceRole, Direction, Input, Session};

const ARROWS: [(Direction, Key, &str); 4] = [
    (Direction::West, Key::ArrowLeft, icon::ARROW_LEFT),
    (Direction::North, Key::ArrowUp, icon::ARROW_UP),
    (Direction::South, Key::ArrowDown, icon::ARROW_DOWN),
    (Direction::East, Key::ArrowRight, icon::ARROW_RIGHT),
];
const BUTTON_HEIGHT: f32 = 22.0;
/// Many choices of up to this many letters share lines, unless another is over twice as long.
const LONGEST_CHIP: usize = 26;

/// The list of choices is no higher than `tallest`, and `is_new` just after a move. Returns whether the game moved.
pub(super) fn offered(
    ui: &mut Ui,
    session: &mut Session,
    (typed, clock): (&mut String, &mut Clock),
    (audience, tallest, is_new): (Audience, f32, bool),
) -> bool {
    let mut has_moved = press_keys(ui, session, typed);
    let mut input = None;
    ui.spacing_mut().item_spacing = vec2(space::TIGHT, space::TIGHT);
    let is_listed = |choice: &Choice| choice.role == ChoiceRole::Plain;
    let area =
        ScrollArea::vertical().id_salt("choices").max_height(tallest).min_scrolled_height(tallest);
    area.show(ui, |ui| {
        input = list(ui, &session.frame().choices, typed, (audience, is_new));
        if session.frame().can_fight_on()
            && widgets::quiet(ui, icon::FAST_FORWARD, "Fight it out").clicked()
        {
            session.fight_to_the_end();
            has_moved = true;
        }
        if audience == Audience::Author {
            choices::withheld_briefly(ui, session);
        }
    });
    if !session.frame().choices.iter().all(is_listed) {
        ui.horizontal(|ui| {
            input = arrows(ui, session).or(input.take());
            if session.frame().pace.is_some() {
                has_moved |= clock.buttons(ui, session);
            }
            input = command_line(ui, session, typed).or(input.take());
        });
    }
    has_moved | input.is_some_and(|input| session.choose(input).is_ok())
}

fn command_id(ui: &Ui) -> egui::Id {
    egui::Id::new(("command line", ui.layer_id()))
}

/// Takes each key in turn, since one changes what the next means. Keys are the game's while no
/// control has the keyboard, and arrows are too in an empty command line. A letter starts a
/// command where one can be typed, so that the e of "help" does not walk east.
fn press_keys(ui: &Ui, session: &mut Session, typed: &mut String) -> bool {
    let (focused, is_covered) =
        ui.memory(|memory| (memory.focused(), memory.top_modal_layer().is_some()));
    let is_on_line = focused == Some(command_id(ui)) && typed.is_empty();
    if is_covered || (focused.is_some() && !is_on_line) {
        return false;
    }
    let (mut has_moved, mut is_typing) = (false, false);
    ui.input_mut(|input| {
        input.events.retain(|event| {
            let frame = session.frame();
            if let Event::Text(text) = event
                && frame.choice_for(ChoiceRole::Command).is_some()
                && !is_on_line
                && (is_typing || text.starts_with(char::is_alphabetic))
            {
                typed.push_str(text);
                is_typing = true;
                return false;
            }
            let choice = match event {
                Event::Key { key, pressed: true, modifiers, .. } if modifiers.is_none() => {
                    let arrow = ARROWS.iter().find(|(_, own, _)| own == key);
                    arrow.and_then(|(way, ..)| frame.choice_for(ChoiceRole::Walk(*way)))
                }
                Event::Text(text) if !is_on_line => {
                    (frame.choices.iter().enumerate()).position(|(index, choice)| {
                        !choice.asks
                            && choice
                                .key_at(index)
                                .is_some_and(|key| text.to_lowercase().chars().eq([key]))
                    })
                }
                _ => None,
            };
            let is_taken = choice.is_some_and(|choice| session.choose(choice.into()).is_ok());
            has_moved |= is_taken;
            !is_taken
        });
    });
    if is_typing {
        let (line, end) = (command_id(ui), typed.chars().count());
        ui.memory_mut(|memory| memory.request_focus(line));
        widgets::select(ui, line, end..end);
    }
    has_moved
}

fn list(
    ui: &mut Ui,
    choices: &[Choice],
    typed: &mut String,
    (audience, is_new): (Audience, bool),
) -> Option<Input> {
    let listed =
        || choices.iter().enumerate().filter(|(_, choice)| choice.role == ChoiceRole::Plain);
    let within = |most: usize| {
        let fits =
            |choice: &Choice| !choice.asks && choice.label.len() + choice.detail.len() <= most;
        listed().filter(|(_, choice)| fits(choice)).count()
    };
    let (mut input, are_chips) =
        (None, within(LONGEST_CHIP) > 4 && within(2 * LONGEST_CHIP) == listed().count());
    let mut buttons = |ui: &mut Ui| {
        ui.spacing_mut().interact_size.y = audience.scaled(BUTTON_HEIGHT);
        ui.spacing_mut().button_padding = vec2(6.0, 2.0);
        for (index, choice) in listed() {
            // A question that opens the list takes the keyboard, so that its answer is no hotkey.
            let is_asked = is_new && choice.asks && index == 0;
            let is_picked = button(ui, index, choice, (are_chips, audience)).clicked()
                || (is_asked && typed.is_empty());
            input = choices::answered(ui, (index, choice), is_picked, typed).or(input.take());
        }
    };
    if are_chips {
        ui.horizontal_wrapped(&mut buttons);
    } else {
        ui.vertical(buttons);
    }
    input
}

fn button(
    ui: &mut Ui,
    index: usize,
    choice: &Choice,
    (is_chip, audience): (bool, Audience),
) -> Response {
    let colours = colours(ui);
    let key =
        choice.key_at(index).filter(|_| !choice.asks).map(|key| key.to_uppercase().to_string());
    let key = RichText::new(key.unwrap_or_default())
        .font(theme::bold(audience.scaled(12.0)))
        .color(colours.accent);
    let mut text = egui::text::LayoutJob::default();
    let style = |size, colour| egui::TextFormat {
        valign: egui::Align::Center,
        ..egui::TextFormat::simple(egui::FontId::proportional(audience.scaled(size)), colour)
    };
    text.append(&choice.label, 0.0, style(13.0, colours.text));
    if !choice.detail.is_empty() {
        text.append(&choice.detail, space::SMALL, style(11.5, colours.muted));
    }
    let button = if is_chip {
        Button::new((key, text)).wrap_mode(egui::TextWrapMode::Extend)
    } else {
        Button::new((key, text.atom_shrink(true), Atom::grow()))
            .wrap()
            .min_size(vec2(ui.available_width(), 0.0))
    };
    widgets::named(ui.add(button), &format!("Choose: {}", choice.label))
}

fn arrows(ui: &mut Ui, session: &Session) -> Option<Input> {
    let frame = session.frame();
    let choices = ARROWS.map(|(way, ..)| frame.choice_for(ChoiceRole::Walk(way)));
    choices.iter().flatten().next()?;
    let mut picked = None;
    for ((way, _, sign), choice) in ARROWS.into_iter().zip(choices) {
        let name = choice.map_or(way.name(), |choice| &frame.choices[choice].label);
        let button = ui.add_enabled(choice.is_some(), Button::new(sign));
        if widgets::named(button, &format!("Choose: {name}"))
            .on_hover_text(format!("{name}  (arrow key)"))
            .clicked()
        {
            picked = choice;
        }
    }
    picked.map(Input::from)
}

/// Enter goes to it, and sends what is typed.
fn command_line(ui: &mut Ui, session: &Session, typed: &mut String) -> Option<Input> {
    let choice = session.frame().choice_for(ChoiceRole::Command)?;
    let edit = egui::TextEdit::singleline(typed)
        .id(command_id(ui))
        .hint_text("Type a command, or help")
        .vertical_align(egui::Align::Center);
    let field = widgets::named(ui.add_sized([ui.available_width(), space::ROW], edit), "Command");
    let is_free =
        ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none());
    if !is_free || !widgets::take_key(ui, Key::Enter) {
        return None;
    }
    let answer = Some(std::mem::take(typed)).filter(|text| !text.trim().is_empty());
    // Enter on an empty line hands the keys back to the game.
    if answer.is_some() || !field.lost_focus() {
        field.request_focus();
    }
    Some(Input { choice, answer: Some(answer?) })
}
