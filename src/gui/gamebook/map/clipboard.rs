//! Copying, pasting and duplicating scenes.

use egui::{Context, Pos2, Rect, pos2, vec2};

use crate::gamebook::edit::Clip;
use crate::graph::PITCH;
use crate::gui::editor::{Editor, Request};
use crate::gui::map::Board;
use crate::gui::map::placing::{put, some_scenes};
use crate::kind::placements::Placements;

/// The selected scenes that exist, and their text with their places and tags.
fn selection(editor: &Editor, board: Option<&Board>) -> Option<(Vec<String>, String)> {
    let (workspace, outline) = (&editor.workspace, editor.outline());
    let (mut scenes, mut places) = (Vec::new(), Placements::default());
    for card in (editor.selection.iter()).filter_map(|scene| outline.find_existing(scene)) {
        let scene = outline.name(card);
        if let Some(at) = board.and_then(|board| board.centre(card)) {
            put(&mut places, scene, at);
        }
        copy_tags((workspace.placements(), scene), (&mut places, scene));
        scenes.push(scene.to_owned());
    }
    let text = Clip::copy(workspace.book()?, workspace.files(), &scenes, &places);
    if text.is_none() {
        let notice = "There is nothing to copy. Select a scene that exists.";
        editor.warn(notice);
    }
    Some((scenes, text?))
}

/// A tag that `to` already has keeps its colour there.
fn copy_tags((from, old): (&Placements, &str), (to, new): (&mut Placements, &str)) {
    let tags = from.get(old).map(|own| own.tags.clone()).unwrap_or_default();
    for (tag, colour) in tags.iter().filter_map(|tag| from.colours.get_key_value(tag)) {
        to.colours.entry(tag.clone()).or_insert(colour.clone());
    }
    to.entry(new).tags = tags;
}

pub(crate) fn copy(editor: &Editor, board: Option<&Board>, ctx: &Context) {
    if let Some((scenes, text)) = selection(editor, board) {
        ctx.copy_text(text);
        editor.tell(format!("Copied {}.", some_scenes(&scenes)));
    }
}

/// Returns the last of the copies.
pub(crate) fn duplicate(editor: &Editor, board: Option<&Board>) -> Option<String> {
    let (scenes, text) = selection(editor, board)?;
    let label = format!("Duplicate {}", some_scenes(&scenes));
    add(editor, board, &Clip::read(&text)?, None, label)
}

/// Pastes around `at`, or as near to it as there is room. Returns the last of the copies.
pub(crate) fn paste(
    editor: &Editor,
    board: Option<&Board>,
    text: &str,
    at: Pos2,
) -> Option<String> {
    let Some(clip) = Clip::read(text) else {
        let notice = "The clipboard holds no scenes. Copy some on the map first.";
        editor.warn(notice);
        return None;
    };
    let names = clip.names_in(editor.workspace.book()?);
    let names: Vec<_> = names.into_iter().map(|(_, new)| new).collect();
    let label = format!("Paste {}", some_scenes(&names));
    add(editor, board, &clip, Some(at), label)
}

/// With no place given, the copies go beside where they were copied from.
fn add(
    editor: &Editor,
    board: Option<&Board>,
    clip: &Clip,
    at: Option<Pos2>,
    label: String,
) -> Option<String> {
    let (book, files) = (editor.workspace.book()?, editor.workspace.files());
    let (names, copied) = (clip.names_in(book), clip.placements());
    let centre = |scene: &str| (copied.get(scene)?.at).map(|(x, y)| pos2(x as f32, y as f32));
    let centres: Vec<_> = names.iter().filter_map(|(old, _)| centre(old)).collect();
    let area = Rect::from_points(&centres);
    let wished = at.map_or(vec2(area.width() + PITCH.x, 0.0), |at| at - area.center());
    let shift = board.map(|board| board.room_for(&centres, wished));

    let mut placements = editor.workspace.placements().clone();
    for (old, new) in &names {
        if let Some((centre, shift)) = centre(old).zip(shift) {
            put(&mut placements, new, centre + shift);
        }
        copy_tags((&copied, old), (&mut placements, new));
    }
    let mut edits = clip.paste(book, files);
    edits.push(placements.store(files));
    editor.edit(label, edits);
    let names: Vec<_> = names.into_iter().map(|(_, new)| new).collect();
    let last = names.last().cloned();
    editor.ask(Request::Select(names));
    last
}
