//! The engine of a playable page. It does no I/O: the page asks in JSON and is answered in JSON,
//! and hands over the module's files, saved games and seeds for the dice.

#[cfg(all(feature = "web", target_family = "wasm"))]
mod exports;
mod saved;
mod view;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::catalogue::KINDS;
use crate::files::Files;
use crate::gamebook;
use crate::kind::Play;
use crate::kind::saved_games::NoteBundle;
use crate::play::{Dice, Input, Playable, Playthrough, Score, Session};
use view::View;

/// This module as gzipped WebAssembly. `.ci/build-player` makes it.
#[cfg(not(target_family = "wasm"))]
pub const ENGINE: &[u8] = include_bytes!("player.wasm.gz");

/// Picked out while compiling, so that nothing else of the kinds is linked.
const PLAYERS: [(&str, Play); KINDS.len()] = {
    let (mut all, mut index) = ([("", KINDS[0].play); KINDS.len()], 0);
    while index < KINDS.len() {
        all[index] = (KINDS[index].name, KINDS[index].play);
        index += 1;
    }
    all
};

/// A module as a page holds it.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Cargo {
    pub kind: String,
    /// Each file's text.
    pub files: BTreeMap<String, String>,
    /// The engine's sentences in the book's language.
    pub words: BTreeMap<String, String>,
    /// In the order of the page's figures.
    pub pictures: Vec<Illustration>,
    pub may_step_back: bool,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Illustration {
    pub file: String,
    pub is_below: bool,
    /// The scenes that show it with no event to say so.
    pub scenes: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    /// `scores` is the hall of fame, as a view last gave it.
    Open {
        cargo: Cargo,
        scores: String,
    },
    /// Goes on with the saved game, or begins one if that is empty.
    Begin {
        saved: String,
        seed: u64,
    },
    Choose {
        choice: usize,
        answer: Option<String>,
    },
    FightOn,
    Tick,
    StepBack,
    Save,
    /// Gives a note's file.
    Note {
        text: String,
        by: String,
    },
    /// Gives one file for these notes' files, which come by their names.
    Bundle(BTreeMap<String, String>),
}

struct Module {
    rules: Arc<dyn Playable>,
    /// Differs between two versions of a book.
    version: u64,
    is_book: bool,
    pictures: Vec<Illustration>,
    may_step_back: bool,
    scores: Vec<Score>,
}

impl Module {
    fn open(cargo: Cargo, scores: &str) -> Option<Self> {
        let (name, play) = PLAYERS.iter().find(|(name, _)| *name == cargo.kind)?;
        Some(Self {
            version: saved::version(&cargo.files),
            rules: play(&Files::from_texts(cargo.files), cargo.words),
            is_book: *name == const { gamebook::KIND.name },
            pictures: cargo.pictures,
            may_step_back: cargo.may_step_back,
            scores: serde_json::from_str(scores).unwrap_or_default(),
        })
    }
}

#[derive(Default)]
pub struct Player {
    module: Option<Module>,
    session: Option<Session>,
}

fn json(value: &impl Serialize) -> Option<String> {
    serde_json::to_string(value).ok()
}

impl Player {
    /// The answer is `null` to a request that makes no sense now.
    pub fn answer(&mut self, request: &[u8]) -> String {
        let request = serde_json::from_slice(request).ok();
        request.and_then(|request| self.obey(request)).unwrap_or_else(|| "null".into())
    }

    fn obey(&mut self, request: Request) -> Option<String> {
        match request {
            Request::Open { cargo, scores } => {
                *self = Self { module: Some(Module::open(cargo, &scores)?), session: None };
                json(&true)
            }
            Request::Begin { saved, seed } => {
                let module = self.module.as_mut()?;
                let (resumed, news) = saved::resume(module, &saved);
                let session = self.session.insert(match resumed {
                    Some(mut session) => {
                        session.reseed(seed);
                        session
                    }
                    None => Session::new(&module.rules, None, Dice::seeded(seed)),
                });
                json(&View::new(module, session, 0).with(news))
            }
            Request::Choose { choice, answer } => {
                self.play(|session| _ = session.choose(Input { choice, answer }))
            }
            Request::FightOn => self.play(Session::fight_to_the_end),
            Request::Tick => self.play(Session::tick),
            Request::StepBack if self.module.as_ref()?.may_step_back => {
                self.play(Session::step_back)
            }
            Request::StepBack => None,
            Request::Save => json(&saved::write(self.module.as_ref()?, self.session.as_ref()?)?),
            Request::Note { text, by } => {
                json(&Playthrough::noted(self.session.as_ref()?, &text, &by).write(""))
            }
            Request::Bundle(notes) => json(&NoteBundle::write(notes)?),
        }
    }

    /// Makes a move, and gives the view of what is new.
    fn play(&mut self, act: impl FnOnce(&mut Session)) -> Option<String> {
        let (module, session) = (self.module.as_mut()?, self.session.as_mut()?);
        let (before, was_silent) = (session.position(), session.now().notes.is_empty());
        act(session);
        // A tick joins a step in which nothing was told.
        let first = (before + usize::from(!was_silent)).min(session.position() + 1);
        json(&View::new(module, session, first))
    }
}
