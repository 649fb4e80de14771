//! Finding text in a module's files, whatever its kind.

use std::sync::LazyLock;

use regex::{Captures, Regex, RegexBuilder};

use super::{Files, Replacement};
use crate::parallel;
use crate::text::{Span, lookalikes, natural_order};

/// For a search once it is compiled.
const LARGEST_MIB: usize = 10;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Query {
    pub text: String,
    pub match_case: bool,
    pub whole_word: bool,
    pub regex: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SearchError {
    #[error("This pattern cannot be read: {0}. To find a sign such as ( or *, put \\ before it.")]
    Pattern(String),
    #[error(
        "This needs more than {LARGEST_MIB} MiB, the limit for one search. Try something shorter."
    )]
    TooLarge,
    #[error("The pattern has no group ${0}. Put a part of it in (brackets), or write $$ for a $.")]
    NoGroup(String),
}

#[derive(Clone, Debug)]
pub struct Search {
    regex: Regex,
    /// Replacements may name the pattern's groups.
    expands: bool,
}

/// `$$`, `$1`, `${1}`, `$name`, `${name}`, `\n`, `\t` and `\\`.
static SPECIAL: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"\$\$|\$([0-9]+|[A-Za-z_]\w*)|\$\{(\w+)\}|\\[nt\\]").ok());

impl Search {
    pub fn new(query: &Query) -> Result<Self, SearchError> {
        let build = |pattern: &str| {
            let mut builder = RegexBuilder::new(pattern);
            let builder = builder.case_insensitive(!query.match_case).multi_line(true);
            builder.size_limit(LARGEST_MIB << 20).build().map_err(explain)
        };
        let pattern = if query.regex {
            query.text.clone()
        } else {
            // Prose may be wrapped between any two words.
            let spell = if query.match_case { regex::escape } else { lookalikes };
            let words: Vec<_> = query.text.split(' ').map(spell).collect();
            let is_phrase = words.iter().all(|word| !word.is_empty());
            words.join(if is_phrase { r"\s+" } else { " " })
        };
        let mut regex = build(&pattern)?;
        if query.whole_word {
            regex = build(&format!(r"\b{{start-half}}(?:{pattern})\b{{end-half}}"))?;
        }
        let expands = query.regex;
        Ok(Self { regex, expands })
    }

    /// Where the text matches. A match of nothing does not count.
    pub(crate) fn spans<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Span> + 'a {
        let found = self.regex.find_iter(text).filter(|m| !m.is_empty());
        found.scan((1, 0), |(line, counted), found| {
            let (start, end) = (found.start(), found.end());
            *line += text[*counted..start].matches('\n').count();
            *counted = start;
            let line = *line;
            Some(Span { line, start, end })
        })
    }

    /// Each match in the wanted files, in order, with what `with` would make of it.
    pub fn replacements(
        &self,
        files: &Files,
        wanted: impl Fn(&str) -> bool,
        with: &str,
    ) -> Result<Vec<Replacement>, SearchError> {
        let template = self.expands.then(|| self.template(with)).transpose()?;
        let mut texts: Vec<_> = files.iter().filter(|(name, _)| wanted(name)).collect();
        texts.retain(|(_, document)| self.regex.is_match(document.text()));
        texts.sort_unstable_by(|a, b| natural_order(a.0, b.0));
        let replace = |text: &str, span: Span| {
            let Some(template) = &template else {
                return with.to_owned();
            };
            let mut expanded = String::new();
            if let Some(groups) = self.regex.captures_at(text, span.start) {
                groups.expand(template, &mut expanded);
            }
            expanded
        };
        let found = parallel::filter_map(texts, |(file, document)| {
            let (text, replace) = (document.text(), &replace);
            Some(
                (self.spans(text))
                    .map(move |span| Replacement::new(file, span, replace(text, span)))
                    .collect::<Vec<_>>(),
            )
        });
        Ok(found.into_iter().flatten().collect())
    }

    /// `with` as the regex crate should see it. Left alone, it would take `$1st` for a group
    /// called "1st", and put nothing for a group that does not exist.
    fn template(&self, with: &str) -> Result<String, SearchError> {
        let exists = |group: &str| match group.parse::<usize>() {
            Ok(number) => number < self.regex.captures_len(),
            Err(_) => self.regex.capture_names().any(|name| name == Some(group)),
        };
        let mut unknown = None;
        let respell = |found: &Captures| match (found.get(1).or(found.get(2)), &found[0]) {
            (Some(group), _) => {
                if !exists(group.as_str()) {
                    unknown.get_or_insert(group.as_str().to_owned());
                }
                format!("${{{}}}", group.as_str())
            }
            (_, r"\n") => "\n".into(),
            (_, r"\t") => "\t".into(),
            (_, r"\\") => r"\".into(),
            (_, other) => other.into(),
        };
        let template = (SPECIAL.as_ref()).map_or(with.into(), |all| all.replace_all(with, respell));
        unknown.map_or(Ok(template.into()), |group| Err(SearchError::NoGroup(group)))
    }
}

fn explain(error: regex::Error) -> SearchError {
    let regex::Error::Syntax(report) = error else {
        return SearchError::TooLarge;
    };
    let reason = report.rsplit("error: ").next().unwrap_or_default().trim();
    let plain = match reason {
        "unclosed group" => "a ( is never closed",
        "unopened group" => "a ) closes nothing",
        "unclosed character class" => "a [ is never closed",
        "repetition operator missing expression" => "a *, + or ? has nothing before it to repeat",
        other => other,
    };
    SearchError::Pattern(plain.into())
}
