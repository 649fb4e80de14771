//! The whole window: the welcome screen or an open module, and getting from one to the other.

mod keys;
mod loading;
mod menus;
mod playtesting;
mod prompts;
mod saving;
mod welcome;

pub use keys::keys_page;

use std::path::{Path, PathBuf};

use egui::{Context, Theme, ThemePreference, Ui, ViewportCommand};

use super::manual::Manual;
use super::notices::Notices;
use super::studio::Studio;
use super::system_fonts::SystemFonts;
use super::{Fronts, Preferences};
use crate::disk::SaveOptions;
use crate::files::is_picture;
use crate::gui::commands::{AnyCommand, Command, Needs};
use crate::gui::play::ReadingMode;
use crate::gui::theme;
use crate::gui::widgets::composing::Composing;
use crate::gui::widgets::type_ahead::{self, TypeAhead};
use crate::workspace::{Home, Located, dictionaries, locate, pack};
use loading::Loading;
use prompts::Prompt;
use saving::Saves;
use welcome::Welcome;

const TEXT_SCALES: std::ops::RangeInclusive<f32> = 0.7..=2.0;

/// What the user is on the way to, once any unsaved work is dealt with.
#[derive(Clone, Debug)]
enum Intent {
    Open(PathBuf),
    Close,
    Quit,
}

pub struct App {
    fronts: &'static Fronts,
    /// Those of every kind, for the menus while no module is open.
    all_commands: Vec<AnyCommand>,
    home: Home,
    preferences: Preferences,
    stored: Preferences,
    pub studio: Option<Studio>,
    loading: Option<Loading>,
    /// A module that has just been imported, and so opens on its review queue.
    imported: Option<PathBuf>,
    welcome: Welcome,
    prompt: Option<Prompt>,
    saves: Saves,
    manual: Manual,
    notices: Notices,
    title: String,
}

impl App {
    pub fn new(ctx: &Context, fronts: &'static Fronts, home: Home, path: Option<&Path>) -> Self {
        theme::install(ctx);
        // First, so that finished text is held back like any other.
        ctx.add_plugin(Composing::default());
        ctx.add_plugin(TypeAhead::default());
        ctx.add_plugin(SystemFonts::default());
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        let preferences = Preferences::load(&home);
        let mut app = Self {
            fronts,
            all_commands: fronts.commands(),
            welcome: Welcome::new(&home),
            stored: preferences.clone(),
            home,
            preferences,
            studio: None,
            loading: None,
            imported: None,
            prompt: None,
            saves: Saves::default(),
            manual: Manual::default(),
            notices: Notices::default(),
            title: String::new(),
        };
        app.apply_look(ctx);
        path.into_iter().for_each(|path| app.intend(ctx, Intent::Open(path.into())));
        app
    }

    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = &ui.ctx().clone();
        self.finish_loading(ctx);
        if let Some(studio) = &mut self.studio {
            let (workspace, window) = (&mut studio.editor.workspace, ctx.clone());
            studio.sync.take_in_changes(ctx, workspace, &mut self.notices);
            workspace.keep_checked(move || window.request_repaint());
        }
        let mut commands = self.take_shortcuts(ctx);
        if !self.is_reading() {
            commands.extend(self.menu_bar(ui));
        }
        match &mut self.studio {
            Some(studio) => studio.ui(ui, &self.preferences),
            None => self.welcome_screen(ui),
        }
        self.show_prompt(ctx);
        // Commands come after what the panes ask for, so that Save includes this frame's typing.
        let commands = match &mut self.studio {
            Some(studio) => {
                commands.into_iter().for_each(|command| studio.editor.run(command));
                studio.serve(ctx, &mut self.notices)
            }
            None => commands.into_iter().filter_map(Command::of).collect(),
        };
        commands.into_iter().for_each(|command| self.run(command, ctx));
        let dropped: Vec<PathBuf> = ctx
            .input(|input| input.raw.dropped_files.iter().map(|file| file.path().into()).collect());
        self.take_files(ctx, &dropped);
        #[cfg(target_os = "macos")]
        self.take_files(ctx, &super::finder::exchange(ctx, self.has_unsaved() || self.is_saving()));
        if ctx.input(|input| input.viewport().close_requested())
            && (self.has_unsaved() || self.is_saving())
        {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.intend(ctx, Intent::Quit);
        }
        self.keep_saving(ctx);
        self.manual.show(ctx);
        self.notices.show(ctx);
        self.keep_preferences(ctx);
        self.set_title(ctx);
    }

    fn has_unsaved(&self) -> bool {
        self.studio.as_ref().is_some_and(|studio| studio.editor.workspace.files().has_unsaved())
    }

    fn is_enabled(&self, command: AnyCommand) -> bool {
        match &self.studio {
            _ if self.is_reading() => Command::of(command).is_some_and(ReadingMode::allows),
            Some(studio) => studio.editor.allows(command),
            None => command.needs == Needs::Nothing,
        }
    }

    fn run(&mut self, command: Command, ctx: &Context) {
        let scale = self.preferences.text_scale;
        match command {
            Command::NewModule => self.prompt = Some(Prompt::new_module(&self.home)),
            Command::Import => self.ask_to_import(ctx, None),
            Command::Spelling => self.preferences.spelling ^= true,
            Command::Open => self.prompt = Some(Prompt::open()),
            Command::Save => self.save(SaveOptions::default(), None),
            Command::SaveCopy => {
                self.prompt = self
                    .studio
                    .as_ref()
                    .map(|studio| Prompt::save_copy(&self.home, &studio.editor.workspace, None))
            }
            Command::Autosave => self.preferences.autosave ^= true,
            Command::Close => self.intend(ctx, Intent::Close),
            Command::Quit => self.intend(ctx, Intent::Quit),
            Command::DarkTheme => self.preferences.dark = Some(ctx.theme() == Theme::Light),
            Command::LargerText => self.preferences.text_scale = scale + 0.1,
            Command::SmallerText => self.preferences.text_scale = scale - 0.1,
            Command::NormalText => self.preferences.text_scale = 1.0,
            Command::Manual => self.manual.is_open = true,
            Command::Keys => self.prompt = Some(Prompt::Keys),
            _ => {}
        }
        type_ahead::hold(ctx);
        self.apply_look(ctx);
        ctx.request_repaint();
    }

    fn ask_to_import(&mut self, ctx: &Context, file: Option<&Path>) {
        self.prompt = Some(Prompt::Import((self.fronts.importer)(
            ctx,
            &self.home.documents,
            file,
            &self.preferences,
        )));
    }

    fn apply_look(&mut self, ctx: &Context) {
        let scale = &mut self.preferences.text_scale;
        *scale =
            (*scale * 10.0).round().clamp(TEXT_SCALES.start() * 10.0, TEXT_SCALES.end() * 10.0)
                / 10.0;
        ctx.set_zoom_factor(*scale);
        ctx.options_mut(|options| options.fallback_theme = Theme::Light);
        ctx.set_theme(
            self.preferences
                .dark
                .map_or(ThemePreference::System, |dark| Theme::from_dark_mode(dark).into()),
        );
    }

    fn intend(&mut self, ctx: &Context, intent: Intent) {
        ctx.request_repaint();
        if let Intent::Open(path) = &intent
            && pack::is_zip(path)
        {
            return self.open_pack(ctx, path);
        }
        // A path that is no module is refused before the open one is put away.
        if let Intent::Open(path) = &intent
            && !matches!(locate(path), Ok(Located::Module { .. }))
        {
            self.open(ctx, path);
        } else if self.is_saving() || (self.has_unsaved() && self.preferences.autosave) {
            self.save(SaveOptions::default(), Some(intent));
        } else if self.has_unsaved() {
            self.prompt = Some(Prompt::Unsaved(intent));
        } else {
            self.proceed(ctx, intent);
        }
    }

    /// Drops whatever is unsaved.
    fn proceed(&mut self, ctx: &Context, intent: Intent) {
        self.studio.take().into_iter().for_each(|studio| studio.sync.forget());
        (self.welcome, self.saves) = (Welcome::new(&self.home), Saves::default());
        match intent {
            Intent::Open(path) => self.open(ctx, &path),
            Intent::Close => {}
            Intent::Quit => ctx.send_viewport_cmd(ViewportCommand::Close),
        }
    }

    /// Takes files that were dropped on the window, or that the system asks to have opened.
    fn take_files(&mut self, ctx: &Context, paths: &[PathBuf]) {
        let Some(path) = paths.first().cloned().filter(|_| !self.take_notes(ctx, paths)) else {
            return;
        };
        if dictionaries::is_dictionary(&path) {
            return match dictionaries::install(&path, &self.home.data) {
                Ok(names) => {
                    self.studio.iter_mut().for_each(|studio| studio.editor.dictionaries_added += 1);
                    self.notices.tell(format!("Added for spelling: {}.", names.join(", ")));
                }
                Err(error) => self.notices.warn(error.to_string()),
            };
        }
        let is_manuscript = path.is_file()
            && path.extension().is_some_and(|own| {
                self.fronts.importable.iter().any(|ending| own.eq_ignore_ascii_case(ending))
            });
        match self
            .studio
            .as_ref()
            .filter(|_| is_picture(&path.to_string_lossy()) && !self.is_reading())
        {
            Some(studio) => studio
                .panes
                .bench
                .add_picture(&studio.editor, &path)
                .unwrap_or_else(|reason| self.notices.warn(reason)),
            None if is_manuscript => self.ask_to_import(ctx, Some(&path)),
            None => self.intend(ctx, Intent::Open(path)),
        }
        ctx.request_repaint();
    }

    fn keep_preferences(&mut self, ctx: &Context) {
        if let Some(studio) = &self.studio {
            let kind = studio.editor.workspace.kind();
            self.preferences.arrange(kind, studio.dock.rearranged());
            studio.panes.bench.remember(&mut self.preferences);
            self.preferences.minimap = !studio.panes.map.minimap_hidden;
        }
        if self.preferences != self.stored && !ctx.input(|input| input.pointer.any_down()) {
            self.stored = self.preferences.clone();
            if let Err(error) = self.preferences.store(&self.home) {
                self.notices.warn(format!("Your settings could not be kept. {error}"));
            }
        }
    }

    fn set_title(&mut self, ctx: &Context) {
        let mark = if self.has_unsaved() { "• " } else { "" };
        let title = self.studio.as_ref().map_or("Turnto".into(), |studio| {
            format!("{mark}{} – Turnto", studio.editor.workspace.title())
        });
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(crate::text::printable(&title)));
            self.title = title;
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
