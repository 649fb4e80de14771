//! The one harness for window tests: the real app on a real folder, with no display.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use tempfile::TempDir;
use turnto::gui::FRONTS;
use turnto::gui::editor::Editor;
use turnto::gui::shell::app::App;
use turnto::workspace::{Home, SAMPLES};

pub const CTRL: Modifiers = Modifiers::COMMAND;
/// Only a broken build waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Window {
    pub harness: Harness<'static, Option<App>>,
    /// Holds the user's folders, and the module in `book`.
    pub folder: TempDir,
}

impl Window {
    /// The editor on a module of these files. The required ones are added if they are absent.
    pub fn on(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        let root = folder.path().join("book");
        let required =
            [("player.dat", "20 2\n3 1\n3 1\n10\n"), ("items.dat", ""), ("weapons.dat", "")];
        for (name, text) in required.iter().chain(files) {
            std::fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
            std::fs::write(root.join(name), text).unwrap();
        }
        Self::launch(folder, Some(&root))
    }

    pub fn on_sample(name: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let root = folder.path().join("book");
        let sample = SAMPLES.iter().find(|sample| sample.folder == name).unwrap();
        turnto::disk::create(&root, &sample.files()).unwrap();
        Self::launch(folder, Some(&root))
    }

    pub fn welcome() -> Self {
        Self::launch(TempDir::new().unwrap(), None)
    }

    pub fn launch(folder: TempDir, path: Option<&Path>) -> Self {
        let home = Home::within(folder.path());
        let builder = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(1.0 / 60.0);
        let path = path.map(Path::to_owned);
        // The app's fonts are ready only on the frame after it is made.
        let frame = move |ui: &mut egui::Ui, app: &mut Option<App>| match app {
            Some(app) => app.show(ui),
            None => *app = Some(App::new(ui.ctx(), &FRONTS, home.clone(), path.as_deref())),
        };
        let harness = builder.build_ui_state(frame, None);
        harness
            .ctx
            .all_styles_mut(|style| style.scroll_animation = egui::style::ScrollAnimation::none());
        let mut window = Self { harness, folder };
        window.settle();
        window
    }

    /// Stops the app as a crash would, and starts it again on the same module.
    pub fn restart(self) -> Self {
        let (root, Self { harness, folder }) = (self.root(), self);
        drop(harness);
        Self::launch(folder, Some(&root))
    }

    pub fn root(&self) -> PathBuf {
        self.folder.path().join("book")
    }

    pub fn app(&self) -> &App {
        self.harness.state().as_ref().unwrap()
    }

    pub fn editor(&self) -> &Editor {
        &self.app().studio.as_ref().expect("a module is open").editor
    }

    /// A file's text in memory; empty when there is no such file.
    pub fn text(&self, file: &str) -> &str {
        self.editor().workspace.files().text(file)
    }

    pub fn on_disk(&self, file: &str) -> Option<String> {
        std::fs::read_to_string(self.root().join(file)).ok()
    }

    /// The codes of the problems that are not dismissed.
    pub fn codes(&self) -> Vec<&'static str> {
        self.editor().workspace.open_problems().map(|problem| problem.code.name).collect()
    }

    /// Runs frames until what was asked for has happened.
    pub fn settle(&mut self) {
        let is_busy = |window: &Self| window.app().is_loading() || window.app().is_saving();
        // Frame by frame, since work that ends in the last one would not be drawn yet.
        for _ in 0..4 {
            self.harness.step();
            while is_busy(self) {
                self.wait_for(|window| !is_busy(window));
            }
        }
    }

    /// Runs frames until another thread or the disk has done its part.
    pub fn wait_for(&mut self, is_done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            assert!(
                start.elapsed() < PATIENCE,
                "it never happened; on screen: {:#?}",
                self.labels()
            );
            std::thread::sleep(Duration::from_millis(5));
            self.harness.step();
        }
        self.harness.run_steps(4);
    }

    pub fn labels(&self) -> Vec<String> {
        let nodes = self.harness.root().children_recursive();
        nodes.filter_map(|node| node.accesskit_node().label().or_else(|| node.value())).collect()
    }

    /// Whether any text or control on screen holds these words.
    pub fn shows(&self, words: &str) -> bool {
        self.labels().iter().any(|label| label.contains(words))
    }

    /// The topmost control of exactly this name.
    pub fn node<'a>(&'a self, label: &'a str) -> Node<'a> {
        let found = self.harness.query_all_by_label(label).last();
        found.unwrap_or_else(|| {
            panic!("nothing is called {label:?}; on screen: {:#?}", self.labels())
        })
    }

    /// The name of the control that has the keyboard.
    pub fn focused(&self) -> String {
        let mut nodes = self.harness.root().children_recursive();
        nodes
            .find(Node::is_focused)
            .and_then(|node| node.accesskit_node().label())
            .unwrap_or_default()
    }

    /// Scrolls to a control and clicks it with the mouse.
    pub fn click(&mut self, label: &str) {
        self.node(label).scroll_to_me();
        self.harness.run_steps(4);
        self.node(label).click();
        self.settle();
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn key(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }

    /// Types into whatever has the keyboard, a character a frame.
    pub fn write(&mut self, text: &str) {
        text.chars().for_each(|c| self.harness.event(Event::Text(c.into())));
        self.settle();
    }

    /// Replaces what a field says.
    pub fn fill(&mut self, label: &str, text: &str) {
        self.node(label).focus();
        self.harness.run_steps(2);
        self.harness.key_press_modifiers(CTRL, Key::A);
        self.harness.key_press(Key::Backspace);
        self.write(text);
    }

    pub fn drop_file(&mut self, path: &Path) {
        #[derive(Debug)]
        struct Dropped(std::path::PathBuf);
        impl egui::DroppedFile for Dropped {
            fn path(&self) -> &std::path::Path {
                &self.0
            }

            fn bytes(&self) -> Result<Vec<u8>, String> {
                std::fs::read(&self.0).map_err(|error| error.to_string())
            }
        }
        let file = std::sync::Arc::new(Dropped(path.into()));
        self.harness.input_mut().dropped_files.push(file);
        self.settle();
    }

    /// Picks from a drop-down list or a menu.
    pub fn pick(&mut self, label: &str, option: &str) {
        self.click(label);
        self.click(option);
    }

    /// Runs a command, or goes to a scene, through the palette.
    pub fn command(&mut self, words: &str) {
        self.press(CTRL, Key::K);
        self.harness.event(Event::Text(words.into()));
        self.settle();
        self.key(Key::Enter);
    }
}
