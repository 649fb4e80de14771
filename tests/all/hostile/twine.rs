//! Whatever is done to a Twine story, it is imported soundly or refused.

use proptest::prelude::*;
use turnto::transcribe::{ImportOptions, Importable};

use super::{damage, damaged};
use crate::support::{edit, problems, seeded, workspace};

const TWEE: &str = ":: StoryData\n{\"ifid\": \"0A\", \"start\": \"The gate\", \"tag-colors\": {\"dark\": \"red\"}}\n\n\
    :: The gate [dark wet] {\"position\":\"100,200\"}\nGo [[in->Hall]] or [[Yard<-out]]. <<set $a to 1>>\n\n\
    :: Hall\n(if: $a)[Here] [[back|The gate]] [[7]]\n\n:: Yard\nThe end.\n";
const PAGE: &str = "<html><tw-storydata name=\"A\" startnode=\"1\">\n<tw-tag name=\"dark\" color=\"red\"></tw-tag>\n\
    <tw-passagedata pid=\"1\" name=\"The gate\" tags=\"dark\" position=\"100,200\">Go [[in-&gt;Hall]] &amp; on</tw-passagedata>\n\
    <tw-passagedata pid=\"2\" name=\"Hall\" position=\"3,4\">[[The gate]]</tw-passagedata>\n</tw-storydata></html>";

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_damaged_story_imports_without_a_broken_line(is_twee in any::<bool>(), damage in damage()) {
        let (name, text) = if is_twee { ("a.twee", TWEE) } else { ("a.html", PAGE) };
        let source = Importable::of_file(name, damaged(text.as_bytes(), &damage), &mut Default::default());
        if let Some(plan) = source.ok().and_then(|source| source.plan(None, &ImportOptions::default()).ok()) {
            let mut module = workspace(&[]);
            edit(&mut module, plan.edits);
            let found = problems(&module);
            prop_assert!(!found.iter().any(|problem| problem.starts_with("syntax")), "{found:?}");
        }
    }
}
