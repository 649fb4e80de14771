//! The real window with no display. A frame is all the interface's work and the tessellation.

use std::path::Path;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use egui::{
    Context, Event, FullOutput, Modifiers, PointerButton, Pos2, RawInput, Rect, pos2, vec2,
};
use tempfile::TempDir;
use turnto::gui::FRONTS;
use turnto::gui::editor::{Editor, Request};
use turnto::gui::shell::app::App;
use turnto::text::Edit;
use turnto::workspace::Home;

use crate::timing::Times;

const MAP: &str = "Map of the scenes";
const FRAME: f64 = 1.0 / 60.0;

pub struct Driver {
    ctx: Context,
    app: App,
    clock: f64,
    /// Hears each request for an immediate repaint.
    wakes: Receiver<()>,
    /// The frames since this was last taken.
    pub frames: Times,
    _home: TempDir,
}

impl Driver {
    /// Runs frames until the module is open.
    pub fn start(root: &Path) -> Self {
        let (ctx, home, (wake, wakes)) =
            (Context::default(), tempfile::tempdir().unwrap(), channel());
        ctx.set_request_repaint_callback(move |request| {
            if request.delay.is_zero() {
                _ = wake.send(());
            }
        });
        let mut frames = Times::default();
        let app = frames.measure(|| App::new(&ctx, &FRONTS, Home::within(home.path()), Some(root)));
        let mut driver = Self { ctx, app, clock: 0.0, wakes, frames, _home: home };
        while driver.app.is_loading() {
            std::thread::sleep(Duration::from_secs_f64(FRAME));
            driver.frame([]);
        }
        driver
    }

    /// Runs frames until the map shows.
    pub fn wait_for_map(&mut self) {
        while self.find(MAP).is_none() {
            self.wait();
        }
        self.frame([]);
    }

    pub fn editor(&self) -> &Editor {
        &self.app.studio.as_ref().unwrap().editor
    }

    pub fn edit(&self, edits: Vec<Edit>) {
        let editor = self.editor();
        editor.ask(Request::Apply(editor.workspace.transaction("Edit", edits)));
    }

    /// Runs frames, as often as the window asks for them, until this is so.
    pub fn run_until(&mut self, is_done: impl Fn(&mut Self) -> bool) {
        while !is_done(self) {
            std::thread::sleep(Duration::from_secs_f64(FRAME));
            self.wait();
            self.frame([]);
        }
    }

    pub fn frame(&mut self, events: impl IntoIterator<Item = Event>) -> FullOutput {
        self.wakes.try_iter().for_each(drop);
        self.clock += FRAME;
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0))),
            time: Some(self.clock),
            events: events.into_iter().collect(),
            ..RawInput::default()
        };
        self.frames.measure(|| {
            let mut output = self.ctx.run_ui(input, |ui| self.app.show(ui));
            let shapes = std::mem::take(&mut output.shapes);
            std::hint::black_box(self.ctx.tessellate(shapes, output.pixels_per_point));
            output.textures_delta.clear();
            output
        })
    }

    /// Sleeps until the window asks for a frame, or for a moment. Returns whether it asked.
    pub fn wait(&self) -> bool {
        self.wakes.recv_timeout(Duration::from_millis(250)).is_ok()
    }

    /// Runs frames for as long as the window asks for them.
    pub fn settle(&mut self) {
        self.frame([]);
        while self.wait() {
            self.frame([]);
        }
    }

    /// How many frames the window asks for, over this many moments of rest.
    pub fn repaints(&mut self, moments: usize) -> usize {
        let output = self.frame([]);
        let is_due = (output.viewport_output.values()).any(|own| own.repaint_delay < Duration::MAX);
        usize::from(is_due) + (0..moments).filter(|_| self.wait()).count()
    }

    /// Where a screen reader would find this. It takes one frame.
    pub fn find(&mut self, label: &str) -> Option<Rect> {
        self.ctx.enable_accesskit();
        let tree = self.frame([]).platform_output.accesskit_update?;
        self.ctx.disable_accesskit();
        let (_, node) =
            tree.nodes.iter().find(|(_, node)| node.label().or(node.value()) == Some(label))?;
        let at = node.bounds()?;
        Some(Rect::from_min_max(pos2(at.x0 as f32, at.y0 as f32), pos2(at.x1 as f32, at.y1 as f32)))
    }

    pub fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        let modifiers = Modifiers::NONE;
        self.frame([Event::PointerButton { pos, button, pressed, modifiers }]);
    }
}
