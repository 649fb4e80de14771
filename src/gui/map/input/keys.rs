//! The keys that work while the map has the keyboard.

use egui::{Event, EventFilter, Id, Key, Modifiers, Pos2, Response, Ui, Vec2};

use crate::graph::CARD;
use crate::gui::commands::Command;
use crate::gui::map::placing;
use crate::gui::map::stage::Stage;
use crate::gui::map::steering::{Aim, Steering};

/// How far Ctrl and an arrow move a card.
const NUDGE: f32 = 20.0;

/// `is_dragging` leaves Escape to the drag that it cancels.
pub(crate) fn act(
    ui: &Ui,
    response: &Response,
    stage: &Stage,
    steering: &mut Steering,
    is_dragging: bool,
) {
    if !response.has_focus() || response.context_menu_opened() {
        return;
    }
    let kept =
        EventFilter { horizontal_arrows: true, vertical_arrows: true, escape: true, tab: false };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, kept));
    // Keys that came before the focus did were meant for something else.
    if is_dragging || !ui.memory(|memory| memory.had_focus_last_frame(response.id)) {
        return;
    }

    // Several keys may come in one frame, before the editor has heard of the first.
    let (mut selected, mut nudge) = (stage.selected.to_vec(), Vec2::ZERO);
    for (key, modifiers) in presses(ui) {
        match (key, direction(key)) {
            (_, Some(direction)) if modifiers.command => nudge += direction * NUDGE,
            (_, Some(direction)) => {
                if let Some(next) = next_card(stage, selected.last().copied(), direction) {
                    selected.retain(|&card| modifiers.shift && card != next);
                    selected.push(next);
                    stage.select(selected.clone());
                    steering.aim(Aim::Keep(stage.name(next).into()));
                }
            }
            (Key::Enter, _) if modifiers.is_none() => {
                if let Some(&card) = selected.last() {
                    stage.editor.guide.write(stage.editor, stage.name(card));
                }
            }
            (Key::Escape, _) if stage.focused => stage.editor.run(Command::Neighbourhood),
            (Key::Escape, _) => stage.select([]),
            _ => {}
        }
    }
    if let Some(&last) = (selected.last()).filter(|_| nudge != Vec2::ZERO && !stage.focused) {
        let nudged = |&card: &usize| Some((card, stage.board.centre(card)? + nudge));
        let moves: Vec<_> = selected.iter().filter_map(nudged).collect();
        let burst = Id::new(("nudge", &selected)).value();
        placing::move_cards(stage.editor, &moves, Some(burst));
        steering.aim(Aim::Keep(stage.name(last).into()));
    }
}

fn presses(ui: &Ui) -> Vec<(Key, Modifiers)> {
    let press = |event: &Event| match *event {
        Event::Key { key, pressed: true, modifiers, .. } if !modifiers.alt => {
            Some((key, modifiers))
        }
        _ => None,
    };
    ui.input(|input| input.events.iter().filter_map(press).collect())
}

fn direction(key: Key) -> Option<Vec2> {
    match key {
        Key::ArrowUp => Some(Vec2::UP),
        Key::ArrowDown => Some(Vec2::DOWN),
        Key::ArrowLeft => Some(Vec2::LEFT),
        Key::ArrowRight => Some(Vec2::RIGHT),
        _ => None,
    }
}

/// Up and down go along a link if one leads that way. Otherwise it is the nearest card on that
/// side, or with nothing selected the one nearest the middle of the pane.
fn next_card(stage: &Stage, from: Option<usize>, direction: Vec2) -> Option<usize> {
    let board = stage.board;
    let Some((from, origin)) = from.and_then(|card| Some((card, board.centre(card)?))) else {
        let middle = stage.camera.view().center();
        return cheapest(board.cards(), |centre| Some(centre.distance(middle)));
    };
    let cost = |centre: Pos2| {
        let step = centre - origin;
        let (ahead, aside) = (step.dot(direction), step.dot(direction.rot90()).abs());
        (ahead > NUDGE).then_some((ahead, aside))
    };
    let linked = match direction {
        Vec2 { y: 1.0, .. } => board.graph.successors(from),
        Vec2 { y: -1.0, .. } => board.graph.predecessors(from),
        _ => &[],
    };
    let linked = (linked.iter()).filter_map(|&card| Some((card, board.centre(card)?)));
    // The story goes on at the top of the next column.
    let next_column =
        |centre: Pos2| Some((centre.x - origin.x) * direction.y).filter(|aside| *aside > CARD.x);
    cheapest(linked.clone(), |centre| cost(centre).map(|(ahead, aside)| ahead + aside / 4.0))
        .or_else(|| cheapest(linked, next_column))
        .or_else(|| {
            let nearby = |centre| cost(centre).filter(|(ahead, aside)| *aside <= 3.0 * ahead);
            cheapest(board.cards(), |centre| {
                nearby(centre).map(|(ahead, aside)| ahead + 3.0 * aside)
            })
        })
}

fn cheapest(
    cards: impl Iterator<Item = (usize, Pos2)>,
    cost: impl Fn(Pos2) -> Option<f32>,
) -> Option<usize> {
    (cards.filter_map(|(card, centre)| Some((card, cost(centre)?))))
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(card, _)| card)
}
