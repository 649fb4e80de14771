//! Documents by file name, found whatever the letter case, accents' form or quotes.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::text::{Document, file_key};

const BAYS: usize = 256;

/// Each folded name holds its spellings, lower case first. More than one is a clash.
type Bay = FxHashMap<String, SmallVec<[(String, Document); 1]>>;

/// A clone shares its bays, and a change copies only one, so both are quick at any size.
#[derive(Clone, Debug)]
pub(super) struct DocumentsByName(Vec<Arc<Bay>>);

impl Default for DocumentsByName {
    fn default() -> Self {
        Self(std::iter::repeat_n(Arc::default(), BAYS).collect())
    }
}

/// Goes by the middle of the hash, as a bay's own table uses both ends.
fn bay_of(key: &str) -> usize {
    (FxBuildHasher.hash_one(key) >> 20) as usize % BAYS
}

impl DocumentsByName {
    fn spellings(&self, name: &str) -> &[(String, Document)] {
        let key = file_key(name);
        let found = self.0[bay_of(&key)].get(&*key);
        found.map_or(&[], |spellings| spellings)
    }

    pub(crate) fn exact(&self, name: &str) -> Option<&Document> {
        self.spellings(name).iter().find(|(own, _)| own == name).map(|(_, document)| document)
    }

    /// The file of exactly this name, or else one that differs in letter case.
    pub(crate) fn find(&self, name: &str) -> Option<(&str, &Document)> {
        let spellings = self.spellings(name);
        let found = spellings.iter().find(|(own, _)| own == name).or(spellings.first());
        found.map(|(name, document)| (name.as_str(), document))
    }

    pub(crate) fn set(&mut self, name: &str, document: Option<Document>) {
        let key = file_key(name).into_owned();
        let bay = Arc::make_mut(&mut self.0[bay_of(&key)]);
        let mut spellings = bay.remove(&key).unwrap_or_default();
        spellings.retain(|(own, _)| own != name);
        spellings.extend(document.map(|document| (name.to_owned(), document)));
        spellings.sort_by(|a, b| b.0.cmp(&a.0));
        if !spellings.is_empty() {
            bay.insert(key, spellings);
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &Document)> {
        self.0
            .iter()
            .flat_map(|bay| bay.values())
            .flatten()
            .map(|(name, document)| (name.as_str(), document))
    }

    pub(crate) fn clashes(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0
            .iter()
            .flat_map(|bay| bay.values())
            .flat_map(|all| all[1..].iter().map(|twin| (&*all[0].0, &*twin.0)))
    }
}
