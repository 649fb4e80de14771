//! The engine's own sentences, in English or in the words that a playable page gives.

use std::collections::BTreeMap;
use std::fmt::{Display, Write};
use std::sync::LazyLock;

use crate::text::template_parts;

static ENGLISH: LazyLock<BTreeMap<String, String>> = LazyLock::new(|| {
    toml_edit::de::from_str(include_str!("narration.toml"))
        .expect("the built-in sentences are sound")
});

/// Templates by key. Where one is lacking, English stands in.
#[derive(Clone, Debug, Default)]
pub(crate) struct Narration(pub BTreeMap<String, String>);

/// Fills in a template, as in `tell!(narration, "gain", name = item)`.
macro_rules! tell {
    ($narration:expr, $key:literal $(, $slot:ident = $value:expr)*) => {
        $narration.fill(concat!("play_", $key), &[$((stringify!($slot), &$value)),*])
    };
}
pub(super) use tell;

impl Narration {
    pub(super) fn fill(&self, key: &str, values: &[(&str, &dyn Display)]) -> String {
        let template = self.0.get(key).or_else(|| ENGLISH.get(key));
        debug_assert!(template.is_some(), "no sentence {key}");
        let mut text = String::new();
        for (words, slot) in template_parts(template.map_or("", String::as_str)) {
            text += words;
            if let Some((_, value)) = values.iter().find(|(name, _)| Some(*name) == slot) {
                _ = write!(text, "{value}");
            }
        }
        text
    }
}
