//! The menu bar and the shortcuts, both read from the table of commands.

use egui::{
    Align, Button, Context, Event, Frame, Key, KeyboardShortcut, Layout, Margin, MenuBar,
    Modifiers, Panel, RichText, Theme, Ui,
};

use super::App;
use crate::gui::commands::{COMMANDS, Command, CommandSpec, Menu};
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

impl App {
    /// The commands of another kind of module are left out of the menus.
    fn is_known(&self, command: Command) -> bool {
        self.studio.as_ref().is_none_or(|studio| studio.editor.knows(command))
    }

    /// Takes the keys of commands before any field sees them, since a field has its own undo.
    pub(super) fn take_shortcuts(&mut self, ctx: &Context) -> Vec<Command> {
        let has_dialog =
            self.prompt.is_some() || self.studio.as_ref().is_some_and(|studio| studio.has_dialog());
        if has_dialog || ctx.memory(|memory| memory.top_modal_layer().is_some()) {
            return Vec::new();
        }
        let is_typing = widgets::is_typing(ctx);
        let has_marked_text =
            ctx.with_plugin(|labels: &mut egui::text_selection::LabelSelectionState| {
                labels.has_selection()
            });
        let is_usable = |command: &Command| {
            self.is_enabled(*command) && !(is_typing && command.yields_to_typing())
        };
        let (mut commands, mut pasted) = (Vec::new(), None);
        ctx.input_mut(|input| {
            input.events.retain(|event| {
                let command = match event {
                    Event::Key { key, pressed: true, modifiers, .. } => COMMANDS
                        .iter()
                        .filter(|entry| self.is_known(entry.command))
                        .find(|entry| {
                            entry.keys.iter().any(|keys| is_pressed(keys, *key, *modifiers))
                        })
                        .map(|entry| entry.command),
                    Event::PointerButton {
                        button: egui::PointerButton::Extra1,
                        pressed: true,
                        ..
                    } => Some(Command::Back),
                    Event::PointerButton {
                        button: egui::PointerButton::Extra2,
                        pressed: true,
                        ..
                    } => Some(Command::Forward),
                    Event::Copy if has_marked_text != Some(true) => Some(Command::Copy),
                    Event::Paste(text) if is_usable(&Command::Paste) => {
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
            studio.panes.map.paste(&text, &studio.editor);
        }
        commands
    }

    pub(super) fn menu_bar(&self, ui: &mut Ui) -> Vec<Command> {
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
                    for menu in Menu::ALL {
                        let entries = || {
                            COMMANDS.iter().filter(move |entry| {
                                entry.menu == menu && self.is_known(entry.command)
                            })
                        };
                        if entries()
                            .any(|entry| self.studio.is_some() || self.is_enabled(entry.command))
                        {
                            let button = ui.menu_button(menu.title(), |ui| {
                                ui.spacing_mut().item_spacing.y = 0.0;
                                for (index, entry) in entries().enumerate() {
                                    if entry.separated && index > 0 {
                                        ui.separator();
                                    }
                                    commands
                                        .extend(self.menu_item(ui, entry).then_some(entry.command));
                                }
                            });
                            widgets::named(button.response, &format!("{} menu", menu.title()));
                        }
                    }
                    if self.studio.is_some() {
                        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                            self.toolbar(ui, &mut commands)
                        });
                    }
                });
            });
        commands
    }

    fn menu_item(&self, ui: &mut Ui, entry: &CommandSpec) -> bool {
        let files = self.studio.as_ref().map(|studio| studio.editor.workspace.files());
        let step = match entry.command {
            Command::Undo => Some(files.and_then(|files| files.undo_label())),
            Command::Redo => Some(files.and_then(|files| files.redo_label())),
            _ => None,
        };
        let is_on = match entry.command {
            Command::Autosave => self.preferences.autosave,
            Command::Spelling => self.preferences.spelling,
            Command::DarkTheme => ui.ctx().theme() == Theme::Dark,
            command => {
                self.studio.as_ref().and_then(|studio| studio.is_on(command)).unwrap_or(false)
            }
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
            .shortcut_text(format!("    {}", entry.command.keys(ui.ctx())))
            .wrap_mode(egui::TextWrapMode::Extend);
        widgets::named(
            ui.add_enabled(self.is_enabled(entry.command) && step != Some(None), button),
            &label,
        )
        .clicked()
    }

    /// From right to left.
    fn toolbar(&self, ui: &mut Ui, commands: &mut Vec<Command>) {
        ui.spacing_mut().item_spacing.x = 2.0;
        let colours = colours(ui);
        let text = RichText::new(format!("{}  Search or run a command", icon::MAGNIFYING_GLASS))
            .color(colours.muted)
            .size(12.5);
        let keys = RichText::new(format!("  {}", Command::Palette.keys(ui.ctx()))).size(11.5);
        let search = Button::new(text)
            .shortcut_text(keys)
            .fill(colours.raised)
            .stroke((1.0, colours.border));
        if ui.available_width() > 520.0
            && widgets::named(ui.add(search), "Command palette").clicked()
        {
            commands.push(Command::Palette);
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
                widgets::named(button, &format!("{} button", command.entry().label))
                    .clicked()
                    .then_some(command),
            );
        }
    }
}
