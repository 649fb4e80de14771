//! The module's saved playthroughs and its playtesters' notes.

use rustc_hash::FxHashSet;

use super::{Workspace, folder_for_title};
use crate::files::Files;
use crate::gamebook::model::Part;
use crate::kind::saved_games::GameFolder;
use crate::play::{Misread, Playthrough, Session};
use crate::problem::{Code, Problem};
use crate::text::{Edit, fold, natural_order, squeeze};

pub const PLAYTEST_NOTE: Code = Code::warning("playtest-note", "Playtesters' notes")
    .when(
        "A [playtester's note](playtesting.md#notes) is open on the scene, or its file cannot be \
        read.",
    )
    .fixed_by("Load the playthrough; close the note");
const LONGEST_SIGNATURE: usize = 24;

/// A file on one of the shelves.
pub struct Saved {
    pub shelf: GameFolder,
    pub name: String,
    pub file: String,
    pub game: Result<Playthrough, Misread>,
}

pub(super) struct Playtests(Vec<Saved>);

impl Playtests {
    fn read(files: &Files) -> Self {
        let mut all = Vec::new();
        for (file, document) in files.iter() {
            all.extend(GameFolder::of(file).map(|(shelf, name)| Saved {
                shelf,
                name: name.into(),
                file: file.into(),
                game: Playthrough::read(document.text()),
            }));
        }
        all.sort_by(|a, b| natural_order(&a.name, &b.name));
        Self(all)
    }
}

/// The edit that pins a note to the scene that a game stands in. Its file's name is partly
/// random, so that no two testers' notes clash.
pub fn leave_note(session: &Session, note: &str, by: &str) -> Edit {
    let game = Playthrough::noted(session, note, by);
    let signature: String = format!("note {by}").chars().take(LONGEST_SIGNATURE).collect();
    let name = format!("{}-{:016x}", folder_for_title(&signature), rand::random::<u64>());
    Edit::write(GameFolder::Notes.file(&name), game.write(""))
}

impl Workspace {
    /// What a shelf holds, in order of name.
    pub fn saved(&self, shelf: GameFolder) -> impl Iterator<Item = &Saved> {
        let all = self.playtests.get_or_init(|| Playtests::read(&self.files).into());
        all.0.iter().filter(move |saved| saved.shelf == shelf)
    }

    /// The folded names of the scenes in the saved playthroughs and the notes.
    pub fn played(&self) -> FxHashSet<String> {
        let saved = self.saved(GameFolder::Playthroughs).chain(self.saved(GameFolder::Notes));
        let scenes = saved.flat_map(|saved| &saved.game).flat_map(Playthrough::scenes);
        scenes.map(|scene| fold(scene).into_owned()).collect()
    }

    /// The edit that saves a game under a name, in place of any that has it.
    pub fn keep_playthrough(&self, name: &str, game: &Playthrough) -> Edit {
        let file = GameFolder::Playthroughs.file(name);
        let text = game.write(self.files.text(&file));
        Edit::write(file, text)
    }

    /// The note that a problem stands for.
    pub(crate) fn note_of(&self, problem: &Problem) -> Option<&Playthrough> {
        let mut notes = self.saved(GameFolder::Notes).filter(|_| problem.code == PLAYTEST_NOTE);
        notes.find(|saved| saved.name == problem.subject)?.game.as_ref().ok()
    }

    /// The edit that closes a problem's note. The file stays, so that the same note is not taken
    /// in twice, and its scenes still count as played.
    pub fn close_note(&self, problem: &Problem) -> Option<Edit> {
        let closed = Playthrough { closed: true, ..self.note_of(problem)?.clone() };
        let file = GameFolder::Notes.file(&problem.subject);
        let text = closed.write(self.files.text(&file));
        Some(Edit::write(file, text))
    }

    pub(super) fn note_problems(&self) -> Vec<Problem> {
        let problem = |Saved { name, file, game, .. }: &Saved| match game {
            Ok(game) if game.closed => None,
            Ok(game) => {
                let by = if game.by.is_empty() { "A playtester" } else { &game.by };
                let message = format!("{by} says: {}", squeeze(&game.note));
                let hint = format!(
                    "In the editor, load the playthrough to see what they saw, and then close the note. It is in {file}."
                );
                let place = Part::Text.file(game.scene());
                let problem =
                    Problem::new(PLAYTEST_NOTE, self.files.spelling(&place), None, message, hint);
                Some(problem.about(name))
            }
            Err(Misread { span, reason }) => {
                let message = format!("This playtester's note cannot be read: {reason}");
                Some(Problem::new(
                    PLAYTEST_NOTE,
                    file,
                    *span,
                    message,
                    "Mend the file, or ask for it again.",
                ))
            }
        };
        let mut problems: Vec<_> = self.saved(GameFolder::Notes).filter_map(problem).collect();
        self.review().apply(&mut problems);
        problems
    }
}
