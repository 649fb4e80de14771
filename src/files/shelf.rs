//! Documents by file name, found whatever the letter case.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::text::Document;

/// Each folded name holds its spellings, lower case first. More than one is a clash.
#[derive(Clone, Debug, Default)]
pub(super) struct Shelf(FxHashMap<String, SmallVec<[(String, Document); 1]>>);

impl Shelf {
    fn spellings(&self, name: &str) -> &[(String, Document)] {
        let found = self
            .0
            .get(name)
            .or_else(|| self.0.get(&name.to_lowercase()));
        found.map_or(&[], |spellings| spellings)
    }

    pub fn exact(&self, name: &str) -> Option<&Document> {
        self.spellings(name)
            .iter()
            .find(|(own, _)| own == name)
            .map(|(_, document)| document)
    }

    /// The file of exactly this name, or else one that differs in letter case.
    pub fn find(&self, name: &str) -> Option<(&str, &Document)> {
        let spellings = self.spellings(name);
        let found = spellings
            .iter()
            .find(|(own, _)| own == name)
            .or(spellings.first());
        found.map(|(name, document)| (name.as_str(), document))
    }

    pub fn set(&mut self, name: &str, document: Option<Document>) {
        let key = name.to_lowercase();
        let mut spellings = self.0.remove(&key).unwrap_or_default();
        spellings.retain(|(own, _)| own != name);
        spellings.extend(document.map(|document| (name.to_owned(), document)));
        spellings.sort_by(|a, b| b.0.cmp(&a.0));
        if !spellings.is_empty() {
            self.0.insert(key, spellings);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Document)> {
        self.0
            .values()
            .flatten()
            .map(|(name, document)| (name.as_str(), document))
    }

    pub fn clashes(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0
            .values()
            .flat_map(|all| all[1..].iter().map(|twin| (&*all[0].0, &*twin.0)))
    }
}
