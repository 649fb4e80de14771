//! The play pane. It plays the module as it is in memory, unsaved edits included.

mod sheet;
mod story;

use egui::{Align, Key, Layout, Panel, RichText, ScrollArea, Ui};

use super::commands::Command;
use super::editor::{Editor, Request};
use super::theme::{self, colours, space};
use super::widgets::{self, icon};
use crate::kinds::gamebook::{check_scene_name, edits};
use crate::play::{Choice, Dice, Input, Outcome, Script, Session};
use crate::text::Revision;

const NUMBER_KEYS: [Key; 9] = [
    Key::Num1,
    Key::Num2,
    Key::Num3,
    Key::Num4,
    Key::Num5,
    Key::Num6,
    Key::Num7,
    Key::Num8,
    Key::Num9,
];

#[derive(Default)]
pub struct PlayPane {
    session: Option<Session>,
    /// The revision whose rules the game follows.
    revision: Revision,
    answer: String,
    /// The game has moved since the pane was last drawn.
    moved: bool,
}

impl PlayPane {
    pub fn session(&self) -> Option<&Session> {
        self.session.as_ref()
    }

    pub fn start(&mut self, editor: &Editor, scene: Option<&str>, dice: Dice) {
        self.session = Some(Session::new(&editor.workspace.model().rules(), scene, dice));
        (self.revision, self.moved) = (editor.workspace.revision(), true);
    }

    pub fn follow(&mut self, editor: &Editor, script: &Script) {
        self.session = Some(Session::follow(&editor.workspace.model().rules(), script));
        (self.revision, self.moved) = (editor.workspace.revision(), true);
    }

    pub fn step_back(&mut self) {
        self.session.iter_mut().for_each(Session::step_back);
        self.moved = true;
    }

    pub fn ui(&mut self, ui: &mut Ui, editor: &Editor) {
        let Some(session) = &mut self.session else {
            return invitation(ui, editor);
        };
        if std::mem::replace(&mut self.revision, editor.workspace.revision()) != self.revision {
            let place = session.frame().place.clone();
            if !session.replay(&editor.workspace.model().rules()) {
                editor.ask(Request::Tell(
                    "An edit changed the way you came, so the game has stepped back.".into(),
                ));
            }
            self.moved |= session.frame().place != place;
        }
        let moved = std::mem::take(&mut self.moved);
        if moved {
            editor.show_scene(&session.frame().place);
        }
        let restart = toolbar(ui, editor, session);
        let frame = egui::Frame::new().inner_margin(egui::Margin {
            top: 8,
            ..egui::Margin::ZERO
        });
        Panel::bottom("sheet")
            .frame(frame)
            .resizable(false)
            .show(ui, |ui| sheet::show(ui, &session.frame().sheet));
        let page = ScrollArea::vertical()
            .id_salt(session.path().len())
            .auto_shrink(false)
            .show(ui, |ui| {
                ui.set_max_width((ui.available_width() - space::MEDIUM).min(680.0));
                story::show(ui, editor, session);
                session
                    .frame()
                    .foes
                    .iter()
                    .for_each(|foe| sheet::gauge(ui, foe, ui.available_width(), colours(ui).error));
                ui.add_space(space::TIGHT);
                let acted = choices(ui, session, &mut self.answer) | ending(ui, editor, session);
                // Within a scene, as in a fight, the newest lines are at the bottom.
                if moved && session.now().places().next().is_none() {
                    ui.scroll_to_cursor(Some(Align::BOTTOM));
                }
                acted
            });
        self.moved |= page.inner;
        if restart {
            let start = session.start().map(str::to_owned);
            self.start(editor, start.as_deref(), Dice::unseeded());
        }
        if self.moved {
            ui.ctx().request_repaint();
        }
    }
}

fn invitation(ui: &mut Ui, editor: &Editor) {
    widgets::empty(
        ui,
        icon::DICE_FIVE,
        "Play the book as it is now, unsaved edits included.",
        |ui| {
            if widgets::primary(ui, "Play from the start").clicked() {
                editor.run(Command::Play);
            }
            if let Some(scene) = editor.page.scene()
                && widgets::quiet(ui, icon::PLAY, &format!("Play from scene {scene}")).clicked()
            {
                editor.run(Command::PlayFromHere);
            }
        },
    );
}

/// Returns whether to start again.
fn toolbar(ui: &mut Ui, editor: &Editor, session: &Session) -> bool {
    let row = ui.horizontal(|ui| {
        let place = &session.frame().place;
        ui.label(RichText::new(format!("Playing {place}")).font(theme::bold(17.0)));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            let restart = widgets::quiet(ui, icon::ARROW_COUNTER_CLOCKWISE, "Restart")
                .on_hover_text("Roll a new character and begin again");
            if ui
                .add_enabled_ui(session.can_step_back(), |ui| {
                    widgets::quiet(ui, icon::ARROW_U_UP_LEFT, "Step back")
                })
                .inner
                .clicked()
            {
                editor.run(Command::StepBack);
            }
            if widgets::named(
                widgets::quiet(ui, icon::PENCIL_SIMPLE, "Edit"),
                "Edit this scene",
            )
            .clicked()
            {
                editor.write_in(place);
            }
            restart.clicked()
        })
    });
    row.inner.inner
}

/// Returns whether the player made one.
fn choices(ui: &mut Ui, session: &mut Session, answer: &mut String) -> bool {
    let has_keys =
        !widgets::is_typing(ui.ctx()) && ui.memory(|memory| memory.top_modal_layer().is_none());
    let mut input = None;
    for (index, choice) in session.frame().choices.iter().enumerate() {
        let by_key = has_keys
            && NUMBER_KEYS
                .get(index)
                .is_some_and(|key| widgets::take_key(ui, *key));
        let picked = choice_button(ui, index, choice).clicked() || by_key;
        if !choice.asks {
            input = input.or(picked.then(|| Input::from(index)));
            continue;
        }
        let name = format!("Answer for choice {}", index + 1);
        let field = widgets::line_edit(
            ui,
            answer,
            &name,
            "Type your answer, then Enter",
            ui.available_width(),
        );
        let entered = field.lost_focus() && widgets::take_key(ui, Key::Enter);
        if (picked || entered) && !answer.trim().is_empty() {
            input = Some(Input {
                choice: index,
                answer: Some(std::mem::take(answer)),
            });
        } else if picked {
            field.request_focus();
        }
    }
    if !session.frame().foes.is_empty()
        && widgets::quiet(ui, icon::FAST_FORWARD, "Fight it out").clicked()
    {
        session.fight_to_the_end();
        return true;
    }
    input.is_some_and(|input| session.choose(input).is_ok())
}

fn choice_button(ui: &mut Ui, index: usize, choice: &Choice) -> egui::Response {
    let colours = colours(ui);
    let mut text = egui::text::LayoutJob::default();
    text.append(
        &choice.label,
        0.0,
        egui::TextFormat::simple(theme::serif(14.5), colours.text),
    );
    if !choice.detail.is_empty() {
        text.append(
            &format!("\n{}", choice.detail),
            0.0,
            egui::TextFormat::simple(egui::FontId::proportional(11.5), colours.muted),
        );
    }
    let number = RichText::new(format!("{} ", index + 1))
        .font(theme::bold(13.0))
        .color(colours.accent);
    let button = egui::Button::new((number, text, egui::Atom::grow()))
        .wrap()
        .min_size(egui::vec2(ui.available_width(), 32.0));
    widgets::named(ui.add(button), &format!("Choose: {}", choice.label))
}

/// Says how the game ended and what to do about it. Returns whether the game moved.
fn ending(ui: &mut Ui, editor: &Editor, session: &mut Session) -> bool {
    let (colours, place) = (colours(ui), session.frame().place.clone());
    let (icon, text, colour) = match session.frame().outcome {
        Outcome::Playing => return false,
        Outcome::Won => (icon::TROPHY, "You have won.", colours.good),
        Outcome::Dead => (icon::SKULL, "Your adventure ends here.", colours.error),
        Outcome::Stuck => (
            icon::PROHIBIT,
            "You are stuck: nothing is on offer, and there is no ending.",
            colours.warning,
        ),
        Outcome::Missing => (
            icon::FILE_DASHED,
            "This scene does not exist yet.",
            colours.error,
        ),
    };
    let banner = widgets::card(ui).show(ui, |ui| {
        ui.set_min_width(ui.available_width());
        widgets::named(
            ui.label(
                RichText::new(format!("{icon}  {text}"))
                    .font(theme::bold(14.0))
                    .color(colour),
            ),
            text,
        );
        ui.horizontal(|ui| {
            if session.frame().outcome == Outcome::Missing
                && check_scene_name(&place).is_ok()
                && widgets::primary(ui, "Write it now").clicked()
            {
                editor.edit(
                    format!("Create scene {place}"),
                    vec![edits::create_scene(&place)],
                );
                editor.write_in(&place);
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
