//! The import's doubts as review notes. Each costs the author a decision, so a doubt that
//! many sections share is told once.

use super::draft::{Concern, DraftScene};
use crate::kind::review::Note;
use crate::manuscript::{Doubt, Section};

/// How many further sections a shared note names.
const MOST_LISTED: usize = 30;

#[derive(Default)]
pub(crate) struct Notes {
    notes: Vec<Note>,
    /// Each with the index of its note, and the further sections that raise it.
    shared: Vec<(Concern, usize, Vec<String>)>,
}

impl Notes {
    pub(crate) fn about_book(&mut self, message: &str, quote: &str, source: &str) {
        self.notes.push(Note {
            message: message.into(),
            quote: quote.into(),
            source: source.into(),
            ..Note::default()
        });
    }

    /// `scenes` are the section's own and its helpers.
    pub(crate) fn about_section<'a>(
        &mut self,
        section: &Section,
        scenes: &[DraftScene],
        doubts: impl Iterator<Item = &'a Doubt>,
    ) {
        let note = |scene: &str, message: String, quote: &str| Note {
            scene: scene.into(),
            message,
            quote: quote.into(),
            source: section.source.clone(),
            asks_for_scene: false,
        };
        for Doubt { message, quote } in doubts {
            let scene = scenes.iter().find(|scene| scene.prose.contains(quote)).or(scenes.first());
            self.notes.extend(scene.map(|scene| note(&scene.name, message.clone(), quote)));
        }
        for scene in scenes {
            for (concern, quote) in &scene.concerns {
                if let Some((.., others)) =
                    self.shared.iter_mut().find(|(known, ..)| known == concern)
                {
                    others.push(scene.name.clone());
                    continue;
                }
                if concern.is_told_once() {
                    self.shared.push((concern.clone(), self.notes.len(), Vec::new()));
                }
                self.notes.push(Note {
                    asks_for_scene: *concern == Concern::HiddenReference,
                    ..note(&scene.name, concern.message(), quote)
                });
            }
        }
    }

    pub(crate) fn finish(mut self) -> Vec<Note> {
        for (_, index, mut others) in
            self.shared.into_iter().filter(|(.., others)| !others.is_empty())
        {
            if others.len() > MOST_LISTED {
                others.splice(MOST_LISTED.., ["…".into()]);
            }
            self.notes[index].message += &format!(". The same goes for {}", others.join(", "));
        }
        self.notes
    }
}
