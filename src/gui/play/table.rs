//! A game on show: it keeps up with edits, and draws its page for the pane or the reading mode.

use egui::{Align, Context, Key, Panel, ScrollArea, Ui};

use super::audience::Audience;
use super::clock::Clock;
use super::hall::HallView;
use super::{choices, controls, sheet, story};
use crate::gui::background::{discard, job_on};
use crate::gui::editor::Editor;
use crate::gui::theme::space;
use crate::gui::widgets;
use crate::play::{Kept, Playthrough, Session};
use crate::text::Revision;
use crate::workspace::Job;

const LONGEST_LINE: f32 = 700.0;

/// A game as it was, and as it goes on under the rules of a revision.
struct Adapted {
    before: Session,
    after: Session,
    kept: Kept,
    revision: Revision,
}

pub(super) struct GameView {
    pub session: Session,
    /// The revision whose rules the game follows.
    revision: Revision,
    adapting: Option<Job<Adapted>>,
    answer: String,
    clock: Clock,
    hall: HallView,
    /// The game has moved since its page was last drawn.
    pub moved: bool,
}

impl GameView {
    pub(crate) fn new(editor: &Editor, session: Session) -> Self {
        Self {
            session,
            revision: editor.workspace.revision(),
            adapting: None,
            answer: String::new(),
            clock: Clock::default(),
            hall: HallView::default(),
            moved: true,
        }
    }

    /// Plays a written game as far as it still goes, and says so if it now differs.
    pub(crate) fn resume(editor: &Editor, game: &Playthrough) -> Self {
        let (mut session, divergence) = game.rerun(&editor.workspace.model().rules());
        session.reseed(rand::random());
        if let Some(divergence) = divergence {
            editor.warn(format!(
                "The book has changed since this game, which diverges at {divergence}."
            ));
        }
        Self::new(editor, session)
    }

    pub(crate) fn make(&mut self, change: impl FnOnce(&mut Session)) {
        change(&mut self.session);
        self.moved = true;
    }

    /// In a large book this takes some frames, and starts again if the player moves meanwhile.
    pub(crate) fn catch_up(&mut self, ctx: &Context, editor: &Editor) {
        let revision = editor.workspace.revision();
        if self.revision != revision && self.adapting.is_none() {
            let before = self.session.clone();
            self.adapting = job_on(ctx, &editor.workspace, move |module| {
                let mut after = before.clone();
                Adapted { kept: after.adapt(&module.model().rules()), before, after, revision }
            });
        }
        match Job::finish(&mut self.adapting) {
            Some(Ok(adapted)) if adapted.before.stands_with(&self.session) => {
                self.go_on(editor, adapted)
            }
            Some(Ok(outdated)) => discard(outdated),
            Some(Err(failed)) => {
                self.revision = revision;
                editor.warn(format!("The game goes on without your edit. {failed}."));
            }
            None => return,
        }
        ctx.request_repaint();
    }

    fn go_on(&mut self, editor: &Editor, Adapted { before: old, after, kept, revision }: Adapted) {
        let before = old.frame().place.clone();
        self.revision = revision;
        discard((old, std::mem::replace(&mut self.session, after)));
        let place = &self.session.frame().place;
        self.moved |= *place != before;
        let news = match kept {
            Kept::Replayed => return,
            Kept::Carried => format!(
                "An edit changed the way you came, so your sheet was carried over to scene {place}."
            ),
            Kept::Lost => format!(
                "The scene that you were in is gone, so the game has stepped back to {place}."
            ),
        };
        editor.tell(news);
    }

    pub(crate) fn page(&mut self, ui: &mut Ui, editor: &Editor, audience: Audience) {
        if editor.is_played_in_pages() {
            self.book_page(ui, editor, audience)
        } else {
            self.console(ui, editor, audience)
        }
        if self.moved {
            ui.ctx().request_repaint();
        }
    }

    /// The controls and the surroundings keep their places while the story runs on between them.
    fn console(&mut self, ui: &mut Ui, editor: &Editor, audience: Audience) {
        let was_moved = std::mem::take(&mut self.moved) | self.clock.run(ui, &mut self.session);
        let (room, session) = (ui.available_size(), &mut self.session);
        let frame =
            egui::Frame::new().inner_margin(egui::Margin { top: 6, bottom: 6, right: 8, left: 0 });
        // In a narrow pane, a fight that holds the player still needs the room more than the map does.
        let has_grid = |session: &Session| {
            session.frame().grid.is_some()
                && (room.x > LONGEST_LINE || !session.frame().can_fight_on())
        };
        Panel::bottom("controls").frame(frame).resizable(false).show(ui, |ui| {
            sheet::foes(ui, &session.frame().foes);
            let tallest = room.y * if has_grid(session) { 0.33 } else { 0.55 };
            self.moved |= controls::offered(
                ui,
                session,
                (&mut self.answer, &mut self.clock),
                (audience, tallest, was_moved),
            );
            self.moved |= choices::ending(ui, editor, session, audience);
        });
        if let Some(grid) = session.frame().grid.as_ref().filter(|_| has_grid(session)) {
            if room.x > LONGEST_LINE {
                let side = Panel::left("surroundings")
                    .frame(frame)
                    .resizable(false)
                    .exact_size(room.x * 0.55);
                side.show(ui, |ui| widgets::screen(ui, grid, ui.available_height()));
            } else {
                ui.scope(|ui| {
                    ui.set_max_width(room.x - space::SMALL);
                    widgets::screen(ui, grid, room.y * 0.42)
                });
            }
        }
        let area = ScrollArea::vertical()
            .id_salt(session.path().len())
            .stick_to_bottom(session.frame().pace.is_some())
            .min_scrolled_height(0.0);
        let margin = if audience == Audience::Reader { space::MEDIUM as i8 } else { 0 };
        let left = if has_grid(session) && room.x > LONGEST_LINE { space::MEDIUM as i8 } else { 0 };
        let margin = egui::Margin { left, top: margin, bottom: margin, right: 0 };
        area.content_margin(margin).auto_shrink(false).show(ui, |ui| {
            ui.set_max_width((ui.available_width() - space::MEDIUM).min(LONGEST_LINE));
            ui.spacing_mut().item_spacing.y = 2.0;
            story::show(ui, editor, session, audience);
            self.hall.show(ui, editor, session);
            if was_moved && session.now().places().next().is_none() {
                ui.scroll_to_cursor_animation(
                    Some(Align::BOTTOM),
                    egui::style::ScrollAnimation::none(),
                );
            }
        });
    }

    fn book_page(&mut self, ui: &mut Ui, editor: &Editor, audience: Audience) {
        let area = ScrollArea::vertical().id_salt(self.session.path().len());
        area.auto_shrink(false).show(ui, |ui| {
            let width = (ui.available_width() - space::MEDIUM).min(LONGEST_LINE);
            let margin = match audience {
                Audience::Author => 0.0,
                Audience::Reader => (ui.available_width() - width) / 2.0,
            };
            ui.horizontal_top(|ui| {
                ui.add_space(margin);
                ui.vertical(|ui| {
                    ui.set_width(width);
                    self.contents(ui, editor, audience);
                });
            });
        });
    }

    fn contents(&mut self, ui: &mut Ui, editor: &Editor, audience: Audience) {
        let (was_moved, session) = (std::mem::take(&mut self.moved), &mut self.session);
        if audience == Audience::Reader {
            scroll_by_keys(ui);
            ui.add_space(space::LARGE);
        }
        story::show(ui, editor, session, audience);
        sheet::foes(ui, &session.frame().foes);
        ui.add_space(space::TIGHT);
        self.moved |= choices::offered(ui, session, &mut self.answer, audience);
        self.moved |= choices::ending(ui, editor, session, audience);
        if audience == Audience::Reader {
            ui.add_space(space::LARGE);
        }
        // Within a scene, as in a fight, the newest lines are at the bottom.
        if was_moved && session.now().places().next().is_none() {
            ui.scroll_to_cursor(Some(Align::BOTTOM));
        }
        if audience == Audience::Author {
            choices::withheld(ui, session);
        }
    }
}

fn scroll_by_keys(ui: &Ui) {
    if widgets::is_typing(ui.ctx()) || ui.memory(|memory| memory.top_modal_layer().is_some()) {
        return;
    }
    let page = ui.clip_rect().height() * 0.8;
    for (key, distance) in [
        (Key::PageDown, -page),
        (Key::PageUp, page),
        (Key::ArrowDown, -page / 8.0),
        (Key::ArrowUp, page / 8.0),
    ] {
        if widgets::take_key(ui, key) {
            ui.scroll_with_delta(egui::vec2(0.0, distance));
        }
    }
}
