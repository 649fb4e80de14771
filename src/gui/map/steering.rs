//! Moving the camera: at once for the user's hand, and in a short glide for a command.

use egui::{Event, MouseWheelUnit, Pos2, Rect, Response, Ui, Vec2};

use super::Board;
use super::camera::Camera;

/// How much one press of a zoom key, or one click of its button, zooms.
pub(crate) const ZOOM_STEP: f32 = 1.3;
/// The zoom for each point that a wheel scrolls, as a power of e.
const WHEEL_ZOOM: f32 = 0.003;
/// A glide over more panes than this would be a blur, so the camera jumps.
const LONGEST_GLIDE: f32 = 3.0;

/// Where the camera is to go, once the pane's size and the cards' places are known.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Aim {
    Start,
    Reveal(String),
    /// Scroll just enough to show this scene.
    Keep(String),
    /// Put this scene's card at this point of the screen, where it was before the cards moved.
    Pin(String, Pos2),
    Everything,
    Selection,
    Zoom(f32),
}

pub(crate) struct Steering {
    pub camera: Camera,
    aims: Vec<Aim>,
    glide: Option<Glide>,
    /// Whether the last scrolling came from a trackpad, which pans, or a wheel, which zooms.
    on_trackpad: bool,
}

struct Glide {
    from: Camera,
    to: Camera,
    began: f64,
}

impl Default for Steering {
    fn default() -> Self {
        Self { camera: Camera::default(), aims: vec![Aim::Start], glide: None, on_trackpad: false }
    }
}

impl Steering {
    pub(crate) fn aim(&mut self, aim: Aim) {
        // A hidden map is asked to reveal each scene that is visited, and only the last matters.
        if matches!(aim, Aim::Reveal(_)) {
            self.aims.retain(|old| !matches!(old, Aim::Reveal(_)));
        }
        self.aims.push(aim);
    }

    /// Scrolls to a scene that has just been added, if one has.
    pub(crate) fn aim_at_new(&mut self, scene: Option<String>) {
        self.aims.extend(scene.map(Aim::Keep));
    }

    pub(crate) fn jump(&mut self, camera: Camera) {
        (self.camera, self.glide) = (camera, None);
    }

    /// Takes the camera one frame further towards what it was aimed at.
    pub(crate) fn advance(&mut self, ui: &Ui, pane: Rect, board: &Board, selected: &[usize]) {
        self.camera.pane = pane;
        let now = ui.input(|input| input.time);
        if let Some(glide) = &mut self.glide {
            glide.to.pane = pane;
        }
        if !self.aims.is_empty() {
            let is_opening = self.aims.iter().any(|aim| matches!(aim, Aim::Start | Aim::Pin(..)));
            let goal = self.glide.take().map_or(self.camera, |glide| glide.to);
            let to = (self.aims.drain(..)).fold(goal, |at, aim| aimed(at, &aim, board, selected));
            let from = self.camera;
            let way = from.view().center().distance(to.view().center()) * from.zoom.min(to.zoom);
            if is_opening || way > LONGEST_GLIDE * pane.size().max_elem() {
                self.camera = to;
            } else if from != to {
                let began = now - f64::from(ui.input(|input| input.predicted_dt));
                self.glide = Some(Glide { from, to, began });
            }
        }
        if let Some(Glide { from, to, began }) = self.glide {
            let share = (now - began) as f32 / ui.style().animation_time;
            if share < 1.0 {
                self.camera = from.towards(to, egui::emath::easing::cubic_out(share));
                ui.ctx().request_repaint();
            } else {
                self.jump(to);
            }
        }
    }

    /// A wheel or a pinch zooms at the pointer. A trackpad's scrolling, or Shift and the wheel, pans.
    pub(crate) fn scroll(&mut self, ui: &Ui, response: &Response, board: &Board) {
        let pointer = ui.input(|input| input.pointer.hover_pos());
        let Some(pointer) = pointer.filter(|_| response.contains_pointer()) else {
            return;
        };
        let (mut slide, mut factor) = ui.input(|input| {
            for event in &input.events {
                if let Event::MouseWheel { unit, .. } = event {
                    self.on_trackpad = *unit == MouseWheelUnit::Point;
                }
            }
            (input.translation_delta(), input.zoom_delta())
        });
        if !self.on_trackpad && ui.input(|input| input.multi_touch().is_none()) {
            factor *= (std::mem::take(&mut slide.y) * WHEEL_ZOOM).exp();
        }
        if slide != Vec2::ZERO || factor != 1.0 {
            let camera = self.camera.panned(slide);
            self.jump(camera.zoomed(factor, pointer, board.bounds));
        }
    }
}

fn aimed(camera: Camera, aim: &Aim, board: &Board, selected: &[usize]) -> Camera {
    let card = |scene: &str| board.rect(board.outline.find(scene)?);
    match aim {
        Aim::Start => {
            let start = board.outline.start.and_then(|start| board.centre(start));
            camera.opening_on(start.unwrap_or(Pos2::ZERO))
        }
        Aim::Reveal(scene) => card(scene).map_or(camera, |card| camera.revealing(card)),
        Aim::Keep(scene) => card(scene).map_or(camera, |card| camera.keeping(card)),
        Aim::Pin(scene, at) => {
            card(scene).map_or(camera, |card| camera.pinning(card.center(), *at))
        }
        Aim::Everything => camera.fitting(board.bounds),
        Aim::Selection => camera.fitting(board.around(selected.iter().copied())),
        Aim::Zoom(factor) => {
            // Zooming about the selected card keeps it in view.
            let card = selected.last().and_then(|&card| board.centre(card));
            let about =
                (card.map(|at| camera.on_screen(at))).filter(|at| camera.pane.contains(*at));
            camera.zoomed(*factor, about.unwrap_or(camera.pane.center()), board.bounds)
        }
    }
}
