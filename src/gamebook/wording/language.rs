//! One language's phrases, ready for matching.

use rustc_hash::{FxHashMap, FxHashSet};

use super::pattern::{Names, Node, parse};
use super::source::{WordingError, WordingFile};
use super::{Key, plain_word};

pub(super) const GAP: char = '…';
/// How deep lists may name lists.
const DEEPEST: usize = 6;
/// A phrase with many optional parts is cut off after this many readings.
const MOST_READINGS: usize = 2000;

#[derive(Debug, Default)]
pub(super) struct List {
    pub patterns: Vec<Vec<Node>>,
    /// The words with which a phrase can start. `None` when any can.
    pub first_words: Option<FxHashSet<usize>>,
}

#[derive(Debug, Default)]
pub struct Language {
    /// Such as "en". Empty when the language is not known.
    pub code: String,
    pub(super) words: Names,
    /// The keys' lists come first, in their order.
    pub(super) lists: Vec<List>,
    pub(super) numbers: FxHashMap<usize, i32>,
    labels: FxHashMap<usize, String>,
}

impl Language {
    /// `is_list` says whether a name in angle brackets is that of any language's list.
    pub(super) fn new(
        code: &str,
        sources: &[&WordingFile],
        is_list: impl Fn(&str) -> bool,
    ) -> Result<Self, WordingError> {
        let mut language = Self { code: code.into(), ..Self::default() };
        let mut names = Names::default();
        Key::NAMES.iter().for_each(|name| _ = names.add(name));
        for phrase in sources.iter().flat_map(|source| &source.phrases) {
            let list = names.add(&phrase.list);
            if Key::is_label(&phrase.list) {
                language.labels.insert(list, phrase.text.clone());
                continue;
            }
            let fault = |message| WordingError::new(phrase.at, message);
            let known = names.spellings.len();
            let nodes = parse(&phrase.text, &mut language.words, &mut names).map_err(fault)?;
            if let Some(name) = names.spellings[known..].iter().find(|name| !is_list(name)) {
                return Err(fault(format!("there is no list called <{name}>")));
            }
            language.lists.resize_with(names.spellings.len(), List::default);
            if language.refers_to(&nodes, list, DEEPEST) {
                let list = &phrase.list;
                return Err(fault(format!("the list “{list}” is defined by itself")));
            }
            if [Key::Numbers as usize, Key::Tens as usize].contains(&list) {
                let mut words = FxHashSet::default();
                language.first_words(&nodes, &mut words);
                let place = phrase.place as i32 + 1;
                let value = if list == Key::Tens as usize { 10 + 10 * place } else { place };
                language.numbers.extend(words.into_iter().map(|w| (w, value)));
            }
            language.lists[list].patterns.push(nodes);
        }
        language.lists.resize_with(names.spellings.len(), List::default);
        for list in 0..language.lists.len() {
            let mut words = FxHashSet::default();
            let is_closed = language.first_words(&[Node::List(list)], &mut words) == Opening::Word;
            language.lists[list].first_words = is_closed.then_some(words);
        }
        Ok(language)
    }

    /// A label for a choice that the prose does not word.
    pub(crate) fn say(&self, key: Key) -> &str {
        let english = match key {
            Key::SayYes => "Yes",
            Key::SayFight => "Fight",
            Key::SayEat => "Eat a meal",
            Key::SayEnemy => "Enemy",
            Key::SayAppendix => "Read the appendix",
            Key::SayAnswer => "Turn to the number that you have worked out",
            Key::SayTake => "Take",
            Key::SayUse => "Use",
            Key::SayFlee => "Flee",
            Key::SayMeal => "Meal",
            Key::SayWeapons => "Weapons",
            Key::SayPack => "Backpack",
            Key::SaySpecial => "Special Items",
            Key::SaySkills => "skills",
            Key::SayThings => "things",
            Key::SayPicks => "Picks",
            Key::SayEffect => "Effect of",
            Key::SaySecret => "Secret",
            _ => "Continue",
        };
        self.labels.get(&(key as usize)).map_or(english, |text| text)
    }

    /// Whether a thing's noun comes before the words that describe it, as in “llave de plata”.
    pub(crate) fn leads_with_noun(&self) -> bool {
        ["fr", "es", "it", "pt"].contains(&&*self.code)
    }

    /// Whether it has any phrase in this list.
    pub(crate) fn has(&self, key: Key) -> bool {
        self.lists.get(key as usize).is_some_and(|list| !list.patterns.is_empty())
    }

    /// Every way of reading the list's phrases that have no slot. A gap is written “…”.
    pub(crate) fn phrases(&self, key: Key) -> Vec<String> {
        let patterns = self.lists.get(key as usize).map_or(&[][..], |l| &l.patterns);
        let readings = patterns.iter().flat_map(|nodes| self.readings(nodes));
        let phrases = readings.map(|phrase| phrase.trim().replace("' ", "'"));
        phrases.filter(|phrase| !phrase.is_empty()).collect()
    }

    /// "two" for 2.
    pub(super) fn number_word(&self, number: i32) -> Option<String> {
        let is_it =
            |word: &String| self.id(word).and_then(|id| self.numbers.get(&id)) == Some(&number);
        self.phrases(Key::Numbers).into_iter().find(is_it)
    }

    /// How many of these plain words the language's phrases use.
    pub(super) fn knows(&self, words: &[String]) -> usize {
        let is_known = |word: &&String| self.words.id(word).is_some();
        words.iter().filter(is_known).count()
    }

    pub(super) fn id(&self, word: &str) -> Option<usize> {
        self.words.id(&plain_word(word))
    }

    fn alternatives<'a>(&'a self, node: &'a Node) -> &'a [Vec<Node>] {
        match node {
            Node::Choice(alternatives) => alternatives,
            Node::List(list) => self.lists.get(*list).map_or(&[], |list| &list.patterns),
            _ => &[],
        }
    }

    /// Lists that nest too deeply count as referring to themselves.
    fn refers_to(&self, nodes: &[Node], list: usize, depth: usize) -> bool {
        nodes.iter().any(|node| {
            let depth = match node {
                Node::List(named) if *named == list || depth == 0 => return true,
                Node::List(_) => depth - 1,
                _ => depth,
            };
            let mut alternatives = self.alternatives(node).iter();
            alternatives.any(|nodes| self.refers_to(nodes, list, depth))
        })
    }

    fn readings(&self, nodes: &[Node]) -> Vec<String> {
        nodes.iter().fold(vec![String::new()], |heads, node| {
            let tails = match node {
                Node::Word(word) => vec![format!(" {}", self.words.spellings[*word])],
                Node::Gap => vec![format!(" {GAP}")],
                Node::Start | Node::End => return heads,
                _ => {
                    let alternatives = self.alternatives(node).iter();
                    alternatives.flat_map(|nodes| self.readings(nodes)).collect()
                }
            };
            let joined =
                heads.iter().flat_map(|head| tails.iter().map(move |tail| format!("{head}{tail}")));
            joined.take(MOST_READINGS).collect()
        })
    }

    fn first_words(&self, nodes: &[Node], words: &mut FxHashSet<usize>) -> Opening {
        for node in nodes {
            let opening = match node {
                Node::Word(word) => {
                    words.insert(*word);
                    Opening::Word
                }
                Node::Start | Node::End => Opening::Nothing,
                Node::Slot(_) | Node::Gap => Opening::Anything,
                Node::Choice(_) | Node::List(_) => {
                    let alternatives = self.alternatives(node).iter();
                    let openings = alternatives.map(|nodes| self.first_words(nodes, words));
                    openings.max().unwrap_or(Opening::Word)
                }
            };
            if opening != Opening::Nothing {
                return opening;
            }
        }
        Opening::Nothing
    }
}

/// What a part of a phrase can start with.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Opening {
    Word,
    /// It may be left out, so what follows it can come first.
    Nothing,
    Anything,
}
