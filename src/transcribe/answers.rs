//! Which scene answers a hidden reference.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::gamebook::check::hidden_scenes;
use crate::gamebook::model::Book;
use crate::gamebook::wording::plain_word;

/// In bytes. Shorter words say nothing of a scene's subject.
const SHORTEST_WORD: usize = 4;

fn words(text: &str) -> FxHashSet<String> {
    let words = text.split(|c: char| !c.is_alphabetic());
    words.filter(|word| word.len() >= SHORTEST_WORD).map(plain_word).collect()
}

/// The scenes that nothing leads to, each with how many it would open. An answer takes up its
/// puzzle's subject, so those that share the rarest words with the puzzle come first.
pub fn likeliest_answers<'b>(book: &'b Book, puzzle: &str) -> Vec<(&'b str, usize)> {
    let words_of = |scene: &str| words(book.scene(scene).map_or("", |scene| scene.words()));
    let mut uses: FxHashMap<_, _> = words_of(puzzle).into_iter().map(|word| (word, 0.0)).collect();
    for word in book.scenes().iter().flat_map(|scene| words(scene.words())) {
        uses.entry(word).and_modify(|uses| *uses += 1.0);
    }
    let scored = |answer: (&'b str, usize)| {
        let own = words_of(answer.0);
        let shared: f64 = own.iter().filter_map(|word| Some(1.0 / uses.get(word)?)).sum();
        (shared / (own.len().max(1) as f64).sqrt(), answer)
    };
    let others = hidden_scenes(book).into_iter().filter(|(scene, _)| *scene != puzzle);
    let mut answers: Vec<_> = others.map(scored).collect();
    answers.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    answers.into_iter().map(|(_, answer)| answer).collect()
}
