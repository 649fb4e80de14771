//! Sentences with named gaps, as in "You gain: {name}."

/// The template's words up to each gap, with that gap's name. The last words have no gap.
pub(crate) fn template_parts(template: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    let mut rest = Some(template);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let gap =
            text.split_once('{').and_then(|(words, after)| Some((words, after.split_once('}')?)));
        let Some((words, (name, after))) = gap else { return Some((text, None)) };
        rest = Some(after);
        Some((words, Some(name)))
    })
}
