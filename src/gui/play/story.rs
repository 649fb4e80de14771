//! What has happened in a game: prose, dice and narration.

use egui::{Align2, Label, RichText, Sense, Stroke, StrokeKind, Ui, vec2};

use super::audience::Audience;
use crate::gui::editor::Editor;
use crate::gui::theme::{self, colours, space};
use crate::gui::widgets::{self, icon};
use crate::play::{Die, Note, Session, Step, Tone};

/// A long fight shows its opening and this many of its latest steps.
const MOST_STEPS: usize = 30;
const MOST_DICE_SHOWN: usize = 8;

/// The story so far is opened this many pages at a time, so that a long game draws quickly.
const PAGES_AT_A_TIME: usize = 10;

pub(super) fn show(ui: &mut Ui, editor: &Editor, session: &Session, audience: Audience) {
    let steps: Vec<_> = session.steps().collect();
    let pages: Vec<_> = steps.chunk_by(|_, next| next.places().next().is_none()).collect();
    let Some((present, earlier)) = pages.split_last() else { return };
    if audience == Audience::Reader {
        let id = ui.id().with(("pages read back", earlier.len()));
        let shown: usize = ui.data(|data| data.get_temp(id)).unwrap_or(0);
        if shown < earlier.len()
            && widgets::quiet(ui, icon::CARET_UP, "Read what came before").clicked()
        {
            ui.data_mut(|data| data.insert_temp(id, shown + PAGES_AT_A_TIME));
        }
        let above = ui.scope(|ui| {
            for own in &earlier[earlier.len().saturating_sub(shown)..] {
                page(ui, editor, (session, own), audience);
                ui.separator();
            }
        });
        // The reader stays where they were, with the end of what was added just in sight.
        let drawn = id.with("drawn");
        let (count, height) = ui.data(|data| data.get_temp(drawn)).unwrap_or((0, 0.0));
        let added = above.response.rect.height() - height;
        if count != shown {
            let distance = (added - ui.clip_rect().height() * 0.6).max(0.0);
            ui.scroll_with_delta_animation(
                vec2(0.0, -distance),
                egui::style::ScrollAnimation::none(),
            );
        }
        ui.data_mut(|data| data.insert_temp(drawn, (shown, height + added)));
    }
    page(ui, editor, (session, present), audience);
}

/// An arrival in a place, and the steps taken there.
fn page(ui: &mut Ui, editor: &Editor, (session, steps): (&Session, &[&Step]), audience: Audience) {
    let is_told = |step: &&&Step| editor.is_played_in_pages() || !step.notes.is_empty();
    let mut recent: Vec<_> = steps[1..].iter().rev().filter(is_told).take(MOST_STEPS).collect();
    // A key that is pressed in vain must not push the news out of sight.
    recent.dedup_by(|a, b| a.notes == b.notes && is_in_vain(a) && is_in_vain(b));
    for step in [&steps[0]].into_iter().chain(recent.into_iter().rev()) {
        match &step.choice {
            _ if !editor.is_played_in_pages() => ui.add_space(space::TIGHT),
            Some((_, label)) => _ = widgets::hint(ui, format!("›  {label}")),
            None => _ = widgets::hint(ui, step.title()),
        }
        // A picture belongs above its scene's prose, though its event comes after.
        for (index, note) in step.notes.iter().enumerate() {
            match note {
                Note::Entered { prose, .. } if prose.is_empty() && !editor.is_played_in_pages() => {
                }
                Note::Entered { prose, .. } => {
                    ui.add_space(space::TIGHT);
                    let own = step.notes[index + 1..]
                        .iter()
                        .take_while(|note| !matches!(note, Note::Entered { .. }));
                    own.for_each(|note| picture(ui, editor, note, audience));
                    ui.add(
                        Label::new(widgets::prose_job(
                            ui,
                            prose.runs(),
                            audience.scaled(theme::prose().size),
                        ))
                        .wrap()
                        .selectable(true),
                    );
                    ui.add_space(space::TIGHT);
                }
                Note::Told { text, dice, tone } => {
                    told(ui, text, (dice, session.widest_die), *tone, audience)
                }
                Note::Screen(screen) => _ = widgets::screen(ui, screen, f32::INFINITY),
                Note::Picture(_)
                    if step.notes[..index]
                        .iter()
                        .any(|note| matches!(note, Note::Entered { .. })) => {}
                Note::Picture(_) => picture(ui, editor, note, audience),
            }
        }
    }
}

/// Whether a step in real time gave only one plain line, outside a fight.
fn is_in_vain(step: &Step) -> bool {
    let is_plain = matches!(step.notes[..], [Note::Told { tone: Tone::Plain, .. }]);
    is_plain && step.frame.pace.is_some() && step.frame.foes.is_empty()
}

fn picture(ui: &mut Ui, editor: &Editor, note: &Note, audience: Audience) {
    if let Note::Picture(file) = note {
        widgets::picture(ui, editor.workspace.files(), file, audience.scaled(220.0));
        if let Some(caption) = editor.workspace.caption(file).filter(|own| !own.is_empty()) {
            ui.vertical_centered(|ui| {
                ui.label(widgets::prose_job(ui, caption.runs(), audience.scaled(13.0)))
            });
        }
    }
}

fn told(ui: &mut Ui, text: &str, (dice, widest): (&[u8], Die), tone: Tone, audience: Audience) {
    let colours = colours(ui);
    let colour = match tone {
        Tone::Plain => colours.text,
        Tone::Good => colours.good,
        Tone::Bad => colours.error,
    };
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 18.0;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = space::TIGHT;
            dice.iter().take(MOST_DICE_SHOWN).for_each(|face| die(ui, *face, widest));
            ui.label(RichText::new(text).color(colour).size(audience.scaled(13.0).min(15.0)));
        });
    });
}

/// Has pips only in a game whose dice are all six-sided.
pub(super) fn die(ui: &mut Ui, face: u8, widest: Die) {
    let (rect, response) = ui.allocate_exact_size(vec2(19.0, 19.0), Sense::hover());
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::WidgetType::Image, true, format!("A die showing {face}"))
    });
    let colours = colours(ui);
    ui.painter().rect(rect, 4, colours.raised, Stroke::new(1.0, colours.line), StrokeKind::Inside);
    if widest != Die::SIX {
        ui.painter().text(
            rect.center(),
            Align2::CENTER_CENTER,
            face,
            theme::bold(if face > 99 { 9.0 } else { 12.0 }),
            colours.text,
        );
        return;
    }
    let pairs = [(2, vec2(1.0, -1.0)), (4, vec2(1.0, 1.0)), (6, vec2(1.0, 0.0))];
    let outer =
        pairs.into_iter().filter(|(from, _)| face >= *from).flat_map(|(_, pip)| [pip, -pip]);
    for pip in outer.chain((face % 2 == 1).then_some(vec2(0.0, 0.0))) {
        ui.painter().circle_filled(rect.center() + 4.5 * pip, 1.7, colours.text);
    }
}
