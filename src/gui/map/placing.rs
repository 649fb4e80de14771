//! Storing where the user puts cards, and forgetting it.

use egui::Pos2;

use super::Board;
use super::places::{lay_out_part, pos};
use crate::gui::editor::{Editor, Request};
use crate::kind::placements::Placements;
use crate::text::{Edit, Transaction, count};

pub(crate) fn put(placements: &mut Placements, scene: &str, at: Pos2) {
    placements.entry(scene).at = Some((at.x.round() as i32, at.y.round() as i32));
}

/// The edit that stores these centres.
pub(crate) fn place<'a>(editor: &Editor, cards: impl IntoIterator<Item = (&'a str, Pos2)>) -> Edit {
    let mut placements = editor.workspace.placements().clone();
    for (scene, at) in cards {
        put(&mut placements, scene, at);
    }
    placements.store(editor.workspace.files())
}

fn moving(editor: &Editor, verb: &str, moves: &[(usize, Pos2)]) -> Transaction {
    let names: Vec<_> = (moves.iter().map(|(card, _)| editor.outline().name(*card))).collect();
    let edit = place(editor, (names.iter().copied()).zip(moves.iter().map(|(_, at)| *at)));
    (editor.workspace).transaction(format!("{verb} {}", some_scenes(&names)), vec![edit])
}

/// Moves of one `burst` that follow each other are undone together.
pub(crate) fn move_cards(editor: &Editor, moves: &[(usize, Pos2)], burst: Option<u64>) {
    editor.ask(Request::Apply(Transaction { burst, ..moving(editor, "Move", moves) }));
}

/// Takes these scenes' stored places away, and leaves their tags.
fn unplace<'a>(editor: &Editor, label: &str, scenes: impl IntoIterator<Item = &'a str>) {
    let (before, files) = (editor.workspace.placements(), editor.workspace.files());
    let mut placements = before.clone();
    for scene in scenes.into_iter().filter(|scene| before.get(scene).is_some()) {
        placements.entry(scene).at = None;
    }
    if placements != *before {
        editor.edit(label, vec![placements.store(files)]);
    }
}

pub(crate) fn unplace_all(editor: &Editor) {
    let scenes = editor.workspace.placements().iter().map(|own| &*own.scene);
    unplace(editor, "Lay out everything again", scenes);
}

/// Lays cards out among themselves, below the highest. One card alone goes back to where the
/// layout had it.
pub(crate) fn arrange(editor: &Editor, board: &Board, cards: &[usize]) {
    if let [card] = cards {
        let scene = board.outline.name(*card);
        return unplace(editor, &format!("Lay out scene {scene}"), [scene]);
    }
    let (_, layout) = lay_out_part(board, cards);
    let moves: Vec<_> = (cards.iter().map(|&card| (card, pos(layout.centres[card])))).collect();
    if !moves.is_empty() {
        editor.ask(Request::Apply(moving(editor, "Lay out", &moves)));
    }
}

/// "scene 57" or "3 scenes".
pub(crate) fn some_scenes(names: &[impl AsRef<str>]) -> String {
    match names {
        [only] => format!("scene {}", only.as_ref()),
        _ => count(names.len(), "scene"),
    }
}
