//! `turnto/scenes.toml`: what an author keeps about each scene beside its text and its rules.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize};

use crate::kind::sidecar::{Stored, is_usual};
use crate::text::fold;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Jotting {
    #[serde(skip_serializing_if = "is_usual")]
    pub title: String,
    /// The title of the chapter that the scene opens.
    #[serde(skip_serializing_if = "is_usual")]
    pub chapter: Option<String>,
    /// A picture that only exports show, so that a classic book can have one.
    #[serde(skip_serializing_if = "is_usual")]
    pub picture: String,
    /// Private: no export and no pack holds them.
    #[serde(skip_serializing_if = "is_usual")]
    pub notes: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Jottings {
    /// By the scene's name as the file spells it.
    #[serde(skip_serializing_if = "is_usual")]
    scene: Scenes,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(transparent)]
struct Scenes {
    all: BTreeMap<String, Jotting>,
    /// The spelling of each folded name.
    #[serde(skip)]
    spellings: BTreeMap<String, String>,
}

impl<'de> Deserialize<'de> for Scenes {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let all = BTreeMap::<String, Jotting>::deserialize(source)?;
        Ok(Self {
            spellings: all.keys().map(|name| (fold(name).into(), name.clone())).collect(),
            all,
        })
    }
}

impl Stored for Jottings {
    const FILE: &'static str = "turnto/scenes.toml";
}

impl Jottings {
    pub fn get(&self, scene: &str) -> Option<&Jotting> {
        self.scene.all.get(self.scene.spellings.get(&*fold(scene))?)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &Jotting)> {
        self.scene.all.iter().map(|(scene, jotting)| (&**scene, jotting))
    }

    pub(crate) fn take(&mut self, scene: &str) -> Jotting {
        let spelling = self.scene.spellings.remove(&*fold(scene));
        spelling.and_then(|name| self.scene.all.remove(&name)).unwrap_or_default()
    }

    pub fn change(&mut self, scene: &str, change: impl FnOnce(&mut Jotting)) {
        let mut jotting = self.take(scene);
        change(&mut jotting);
        if !is_usual(&jotting) {
            self.scene.spellings.insert(fold(scene).into(), scene.into());
            self.scene.all.insert(scene.into(), jotting);
        }
    }

    /// Follows scenes to their new names. One that joins another adds what that one lacks.
    pub(crate) fn rename(&mut self, names: &[(String, String)]) {
        let moving: Vec<_> = names.iter().map(|(old, new)| (self.take(old), new)).collect();
        for (moved, name) in moving {
            self.change(name, |own| {
                own.chapter = own.chapter.take().or(moved.chapter);
                for (own, moved) in
                    [(&mut own.title, moved.title), (&mut own.picture, moved.picture)]
                {
                    if own.is_empty() {
                        *own = moved;
                    }
                }
                let gap = if own.notes.is_empty() || moved.notes.is_empty() { "" } else { "\n\n" };
                own.notes.extend([gap, &moved.notes]);
            });
        }
    }
}
