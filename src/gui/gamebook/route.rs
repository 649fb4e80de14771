//! Looking for a real game that arrives somewhere, and loading it into the play pane.

use egui::Context;

use crate::gamebook::engine::program::Program;
use crate::gamebook::solve::{EFFORT, Goal, Route, route};
use crate::gui::background::job;
use crate::gui::editor::{Dialog, Editor, Request};
use crate::gui::widgets::{Verdict, button_row, modal};
use crate::workspace::Job;

struct Seeking {
    goal: Goal,
    scene: String,
    search: Option<Job<Route>>,
}

pub(crate) fn seek(editor: &Editor, goal: Goal) {
    let (Goal::Enter(node) | Goal::Stuck(node)) = goal;
    editor.ask(Request::Open(Box::new(Seeking {
        goal,
        scene: editor.outline().name(node).into(),
        search: None,
    })));
}

impl Dialog for Seeking {
    fn show(&mut self, ctx: &Context, editor: &Editor) -> Verdict {
        let scene = &self.scene;
        if let Some(result) = Job::finish(&mut self.search) {
            editor.ask(match result {
                Ok(Route::Found(script)) => Request::Play(script),
                Ok(Route::Impossible) => Request::Warn(format!("No game can get to scene {scene}. “Play from here” starts there with a new character.")),
                Ok(Route::GaveUp) | Err(_) => Request::Warn(format!("No route to scene {scene} was found, though there may be one. “Play from here” starts there with a new character.")),
            });
            return Verdict::Confirmed;
        }
        if let (None, Some(book), goal) = (&self.search, editor.workspace.book(), self.goal) {
            let book = book.clone();
            self.search = job(ctx, move |_| route(&Program::new(&book), goal, EFFORT));
        }
        modal(ctx, "Finding a route", 360.0, |ui| {
            ui.horizontal(|ui| {
                (ui.spinner(), ui.label(format!("Looking for a real game that gets to {scene}…")))
            });
            if button_row(ui, |ui| ui.button("Cancel").clicked()) {
                Verdict::Cancelled
            } else {
                Verdict::Undecided
            }
        })
    }
}
