//! The menu bar and the shortcuts, both read from the table of commands.

use egui::os::OperatingSystem;
use egui::{
    Align, Button, Context, Event, Frame, Key, KeyboardShortcut, Layout, Margin, MenuBar,
    Modifiers, Panel, Popup, Response, RichText, Theme, Ui,
};

use super::App;
use crate::gui::commands::{AnyCommand, Command, Menu};
use crate::gui::theme::{colours, space};
use crate::gui::widgets::{self, icon};

fn is_pressed(keys: &KeyboardShortcut, key: Key, held: Modifiers) -> bool {
    // Many keyboards need Shift for signs and digits.
    let may_need_shift = matches!(
        key,
        Key::Plus
            | Key::Equals
            | Key::Period
            | Key::Num0
            | Key::Num1
            | Key::Num2
            | Key::Num3
            | Key::Num4
            | Key::Num5
            | Key::Num6
            | Key::Num7
            | Key::Num8
    );
    keys.logical_key == key
        && if may_need_shift {
            held.matches_logically(keys.modifiers) && held.alt == keys.modifiers.alt
        } else {
            held.matches_exact(keys.modifiers)
        }
}

/// While one menu of the bar is open, pointing at another's title opens that instead.
fn switch_on_hover(ctx: &Context, titles: &[Response]) {
    let is_open = |title: &Response| Popup::is_id_open(ctx, Popup::default_response_id(title));
    let pointed = titles.iter().find(|title| title.hovered() && !is_open(title));
    let has_moved = ctx.input(|input| input.pointer.delta() != egui::Vec2::ZERO);
    if let Some(title) = pointed.filter(|_| has_moved && titles.iter().any(is_open)) {
        Popup::open_id(ctx, Popup::default_response_id(title));
        ctx.request_repaint();
    }
}

impl App {
    /// The commands of another kind of module are left out of the menus.
    fn known(&self) -> impl Iterator<Item = AnyCommand> {
        self.studio
            .as_ref()
            .map_or(&self.all_commands, |studio| &studio.editor.commands)
            .iter()
            .copied()
    }

    fn bound_to(&self, system: OperatingSystem, key: Key, held: Modifiers) -> Option<AnyCommand> {
        self.known().find(|command| {
            command.shortcuts_on(system).iter().any(|keys| is_pressed(keys, key, held))
        })
    }

    /// Takes the keys of commands before any field sees them, since a field has its own undo.
    pub(super) fn take_shortcuts(&mut self, ctx: &Context) -> Vec<AnyCommand> {
        let has_dialog =
            self.prompt.is_some() || self.studio.as_ref().is_some_and(|studio| studio.has_dialog());
        if has_dialog || ctx.memory(|memory| memory.top_modal_layer().is_some()) {
            return Vec::new();
        }
        let (is_typing, system) = (widgets::is_typing(ctx), ctx.os());
        let has_marked_text =
            ctx.with_plugin(|labels: &mut egui::text_selection::LabelSelectionState| {
                labels.has_selection()
            });
        let is_usable = |command: &AnyCommand| {
            self.is_enabled(command) && !(is_typing && command.yields_to_typing())
        };
        let (mut commands, mut pasted) = (Vec::new(), None);
        ctx.input_mut(|input| {
            input.events.retain(|event| {
                let command = match event {
                    Event::Key { key, pressed: true, modifiers, .. } => {
                        self.bound_to(system, *key, *modifiers)
                    }
                    Event::PointerButton {
                        button: egui::PointerButton::Extra1,
                        pressed: true,
                        ..
                    } => Some(Command::Back.spec()),
                    Event::PointerButton {
                        button: egui::PointerButton::Extra2,
                        pressed: true,
                        ..
                    } => Some(Command::Forward.spec()),
                    Event::Copy if has_marked_text != Some(true) => {
                        self.bound_to(system, Key::C, Modifiers::COMMAND)
                    }
                    Event::Paste(text)
                        if self
                            .bound_to(system, Key::V, Modifiers::COMMAND)
                            .is_some_and(|paste| is_usable(&paste)) =>
                    {
                        pasted = Some(text.clone());
                        return false;
                    }
                    _ => None,
                };
                let command = command.filter(is_usable);
                commands.extend(command);
                command.is_none()
            });
        });
        if !commands.is_empty() {
            // egui has already read Alt+arrows as a move of the focus.
            ctx.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        }
        if let Some((text, studio)) = pasted.zip(self.studio.as_mut()) {
            studio.panes.bench.paste(&text, &studio.editor, &mut studio.panes.map);
        }
        commands
    }

    pub(super) fn menu_bar(&self, ui: &mut Ui) -> Vec<AnyCommand> {
        let mut commands = Vec::new();
        let frame = Frame::new().fill(colours(ui).chrome).inner_margin(Margin::symmetric(6, 4));
        Panel::top("menus")
            .frame(frame)
            .resizable(false)
            .show_separator_line(self.studio.is_none())
            .show(ui, |ui| {
                MenuBar::new().ui(ui, |ui| {
                    ui.spacing_mut().button_padding.x = space::SMALL;
                    ui.spacing_mut().item_spacing.x = 0.0;
                    let mut titles = Vec::new();
                    for menu in Menu::ALL {
                        let own: Vec<_> = self.known().filter(|own| own.menu == menu).collect();
                        if own
                            .iter()
                            .any(|command| self.studio.is_some() || self.is_enabled(command))
                        {
                            let button = ui.menu_button(menu.title(), |ui| {
                                commands.extend(self.menu(ui, &own))
                            });
                            titles.push(widgets::named(
                                button.response,
                                &format!("{} menu", menu.title()),
                            ));
                        }
                    }
                    switch_on_hover(ui.ctx(), &titles);
                    if self.studio.is_some() {
                        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                            self.toolbar(ui, &mut commands)
                        });
                    }
                });
            });
        commands
    }

    /// Returns the command that was clicked.
    fn menu(&self, ui: &mut Ui, commands: &[AnyCommand]) -> Option<AnyCommand> {
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut clicked = None;
        for (index, group) in commands.chunk_by(|a, b| a.place / 10 == b.place / 10).enumerate() {
            if index > 0 {
                ui.separator();
            }
            clicked = group
                .iter()
                .copied()
                .filter(|command| self.menu_item(ui, command))
                .fold(clicked, |_, own| Some(own));
        }
        clicked
    }

    fn menu_item(&self, ui: &mut Ui, entry: AnyCommand) -> bool {
        let files = self.studio.as_ref().map(|studio| studio.editor.workspace.files());
        let step = match Command::of(entry) {
            Some(Command::Undo) => Some(files.and_then(|files| files.undo_label())),
            Some(Command::Redo) => Some(files.and_then(|files| files.redo_label())),
            _ => None,
        };
        let is_on = match Command::of(entry) {
            Some(Command::Autosave) => self.preferences.autosave,
            Some(Command::Spelling) => self.preferences.spelling,
            Some(Command::DarkTheme) => ui.ctx().theme() == Theme::Dark,
            _ => self.studio.as_ref().is_some_and(|studio| studio.is_on(entry)),
        };
        let tick = RichText::new(icon::CHECK).color(if is_on {
            colours(ui).accent
        } else {
            egui::Color32::TRANSPARENT
        });
        let label = step
            .flatten()
            .map_or_else(|| entry.label.to_owned(), |step| format!("{}: {step}", entry.label));
        let button = Button::new((tick, label.as_str()))
            .shortcut_text(format!("    {}", entry.keys(ui.ctx())))
            .wrap_mode(egui::TextWrapMode::Extend);
        widgets::named(ui.add_enabled(self.is_enabled(entry) && step != Some(None), button), &label)
            .clicked()
    }

    /// From right to left.
    fn toolbar(&self, ui: &mut Ui, commands: &mut Vec<AnyCommand>) {
        ui.spacing_mut().item_spacing.x = 2.0;
        let colours = colours(ui);
        let text = RichText::new(format!("{}  Search or run a command", icon::MAGNIFYING_GLASS))
            .color(colours.muted)
            .size(12.5);
        let keys =
            RichText::new(format!("  {}", Command::Palette.spec().keys(ui.ctx()))).size(11.5);
        let search = Button::new(text)
            .shortcut_text(keys)
            .fill(colours.raised)
            .stroke((1.0, colours.border));
        if ui.available_width() > 520.0
            && widgets::named(ui.add(search), "Command palette").clicked()
        {
            commands.push(Command::Palette.spec());
        }
        ui.add_space(space::SMALL);
        let buttons = [
            (icon::PLAY, Command::Play),
            (icon::FLOPPY_DISK, Command::Save),
            (icon::ARROW_CLOCKWISE, Command::Redo),
            (icon::ARROW_COUNTER_CLOCKWISE, Command::Undo),
            (icon::ARROW_RIGHT, Command::Forward),
            (icon::ARROW_LEFT, Command::Back),
        ];
        for (icon, command) in buttons {
            let button = widgets::command_button(ui, icon, command);
            commands.extend(
                widgets::named(button, &format!("{} button", command.spec().label))
                    .clicked()
                    .then_some(command.spec()),
            );
        }
    }
}
