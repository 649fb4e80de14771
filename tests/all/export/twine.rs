//! Twee and Twine's HTML, in and out.

use proptest::prelude::*;
use turnto::text::{Markup, squeeze};

use super::*;
use crate::samples::sample;
use crate::support::{module, problems, seeded};

const HEAD: &str = ":: StoryTitle\nA Tale\n\n:: StoryData\n\
    {\"ifid\": \"0A1B2C3D-0000-4000-8000-00000000000F\", \"start\": \"The gate\", \"tag-colors\": {\"dark\": \"red\"}}\n\n";

fn story(passages: &str) -> Workspace {
    imported("story.twee", &format!("{HEAD}:: The gate\n{passages}"))
}

fn faults(name: &str, text: &str) -> String {
    match Importable::of_file(name, text.into(), &mut Default::default()) {
        Ok(source) => source.faults().join("\n"),
        Err(error) => error.to_string(),
    }
}

#[test]
fn all_four_link_forms_are_read() {
    let workspace = story(
        "Go [[north|The hall]] or [[a->b->A/B: \"C\"?]].\n\n[[the hall<-West]]\n* [[The hall]]\n[[Lost]]\n\
        :: The hall [dark big] {\"position\":\"300,40.5\"}\nYou die.\n:: the hall\nSunlight.\n:: A/B: \"C\"?\n[[The gate]]",
    );
    let files = workspace.files();
    assert_eq!(files.text("The-gate.par"), "Go north or a->b.\n");
    assert_eq!(
        squeeze(files.text("The-gate.lnk")),
        "always The-hall north always A-B-C a->b always the-hall-2 West always The-hall The hall always Lost Lost"
    );
    assert_eq!([files.text("The-hall.evt"), files.text("the-hall-2.evt")], ["die\n", "win\n"]);
    assert_eq!(
        files.text("turnto.layout"),
        "format 1\ntag dark is red\nscene The-hall at 300 41 tagged dark, big\n"
    );
    assert_eq!(workspace.title(), "A Tale");
    let mut errors = workspace.open_problems().filter(|p| p.is_error());
    assert_eq!(errors.next().map(|p| p.code.name), Some("dead-link"));
    assert!(errors.next().is_none());
    let again = text(&workspace, Format::Twee);
    assert!(again.contains("0A1B2C3D-0000-4000-8000-00000000000F"));
    assert!(again.contains(":: The-hall [dark big ending-death] {"));
}

#[test]
fn macros_stay_in_the_text_with_a_note() {
    let code = "<<if $key>><<button [[Open|A]]>><</button>><</if>> (set: $x to $y) (go-to: \"B\") \
        <<link \"Wait\" \"C\">><</link>> [[Pay|D][$gold to $y]] [[Back|$last]]/* [[E]] */ <<set $grid to [[1]]>>";
    let workspace =
        story(&format!("<em>Hush.</em> &lt;3\\\n{code}\n:: Code [script]\nlet a = [[2]];"));
    assert_eq!(
        workspace.files().text("The-gate.par"),
        "*Hush.* <3\n<<if $key>>Open<</if>> (set: $x to $y)  Wait [[Pay|D][$gold to $y]] [[Back|$last]] <<set $grid to [[1]]>>\n"
    );
    assert_eq!(links(&workspace)["The-gate"], ["A", "B", "C", "D"]);
    let notes = &workspace.book().unwrap().review.notes;
    assert_eq!(notes[0].source, "let a = [[2]];");
    assert!(notes[1].message.contains("is not run: <<if>>, (set:)"));
    assert!(problems(&workspace).iter().any(|p| p.starts_with("review-note The-gate.par")));
}

#[test]
fn includes_are_filled_in_and_special_passages_are_no_scenes() {
    let workspace = story(
        "//Gulls// circle. <<include \"Sign\">> (display: \"Rain\") <<Bell>>\n[img[a.png][Inn]]\n<a data-passage=\"Road\">Walk</a>\n\
        :: Sign\n[[Inn]]\n:: Rain\nIt rains.\n:: Parts [widget]\n<<widget \"Bell\">>It rings.<</widget>>\n:: StoryCaption\nHi\n:: Inn\nYou win.\n:: Road\nYou die.",
    );
    assert_eq!(links(&workspace).into_keys().collect::<Vec<_>>(), ["Inn", "Road", "The-gate"]);
    assert!(
        workspace
            .files()
            .text("The-gate.par")
            .starts_with("*Gulls* circle. Inn It rains. It rings.\n")
    );
    assert_eq!(
        squeeze(workspace.files().text("The-gate.lnk")),
        "always Inn Inn always Inn Continue always Road Walk"
    );
}

#[test]
fn plain_code_becomes_rules() {
    let sugarcube = "Hi.<<set $seen to true, $coins += 2>>\n<<if $key and $coins gte 3>>[[A]]<<else>>[[Pay|B][$coins--]]<</if>>\n\
        :: StoryInit\n<<set $coins = 1>><<set $key to false>>";
    let harlowe = "Hi.(set: $seen to true, $coins to it + 2)\n(if: $key and $coins >= 3)[[[A]]](else:)[ [[Pay|B][$coins -= 1]] ]\n\
        :: First [startup]\n(set: $coins to 1)(set: $key to false)";
    for code in [sugarcube, harlowe] {
        let workspace = story(&format!("{code}\n:: A\nYou win.\n:: B\nYou die."));
        let file = |name| squeeze(workspace.files().text(name));
        assert_eq!(
            [
                file("The-gate.par"),
                file("The-gate.evt"),
                file("The-gate.lnk"),
                file("turnto.rules")
            ]
            .join("|"),
            "Hi.|mark Seen; Coins + 2|marked Key & Coins >= 3 A A not marked Key | Coins < 3 B Pay then Coins - 1|\
            counter Coins 0 at start: Coins = 1 at start: unmark Key"
        );
        assert!(!problems(&workspace).iter().any(|own| own.starts_with("syntax")));
    }
}

#[test]
fn a_variable_that_other_code_changes_guards_nothing() {
    let workspace =
        story("<<set $n to 0>><<set $n to random(6)>><<if $n gt 3>>[[A]]<</if>>\n:: A\nYou win.");
    assert_eq!(squeeze(workspace.files().text("The-gate.lnk")), "always A A");
    assert!(workspace.files().text("The-gate.par").starts_with("<<set $n to 0>>"));
}

#[test]
fn two_trips_through_twee_change_no_prose() {
    let first = story(
        "''Gulls'' circle. /% later: [[Cave|sea_cave]] %/\n[[Ferry]]\n:: Ferry\nYou cross the bay.",
    );
    let trip = |workspace: &Workspace| imported("book.twee", &text(workspace, Format::Twee));
    let prose = |workspace: &Workspace| {
        ["The-gate.par", "Ferry.par"].map(|own| workspace.files().text(own).to_owned())
    };
    assert_eq!(prose(&trip(&trip(&first))), ["**Gulls** circle.\n", "You cross the bay.\n"]);
}

#[test]
fn a_published_story_is_read_past_its_script() {
    let page = "<html><script>find('<tw-storydata name=\"Code\">')</script>\n\
        <tw-storydata\n name='Tom &amp; Jo' startnode=\"2\" ifid=X hidden><tw-tag name=\"a\" color=\"blue\"></tw-tag>\
        <tw-passagedata pid=\"1\" name=\"a > b\" tags=\"a\" position=\"100,0\">&amp;lt; End</tw-passagedata>\
        <tw-passagedata pid=\"2\" name=\"First\" position=\"225,0\">Hi. [[On-&gt;a &gt; b]]</tw-passagedata></tw-storydata>";
    let workspace = imported("story.html", page);
    assert_eq!(faults("story.html", page), "");
    assert_eq!(workspace.title(), "Tom & Jo");
    assert_eq!(workspace.book().unwrap().settings().start, "First");
    assert_eq!(links(&workspace)["First"], ["a-b"]);
    assert_eq!(workspace.files().text("a-b.par"), "< End\n");
    // Our cards would overlap at Twine's distance.
    assert_eq!(workspace.placements().get("First").unwrap().at, Some((450, 0)));
    let lost = faults("story.html", &page.replace("startnode=\"2\"", "startnode=\"9\""));
    assert!(
        lost.contains(
            "start node is 9, which is not among its passages, so play starts at “a > b”"
        )
    );
    assert!(faults("a.html", &page.repeat(2)).contains("only the first story was imported"));
    let cut = page.split("]]").next().unwrap();
    assert!(faults("a.html", cut).starts_with("a.html:3: the passage “First” is not closed"));
}

#[test]
fn a_wording_file_goes_into_the_module() {
    let source = Importable::of_text(":: Start\n[[Start]]").unwrap();
    let with = |wording: &str| {
        let wording = Some(wording.into());
        source.plan(None, &ImportOptions { wording, ..ImportOptions::default() })
    };
    let edits = with("links = [\"hop to\"]").unwrap().edits;
    assert!(format!("{edits:?}").contains("hop to") && with("links = 3").is_err());
}

#[test]
fn a_malformed_story_gets_a_clear_message() {
    let with_head = |text: &str| faults("a.twee", &format!("{HEAD}{text}"));
    let cases = [
        (
            with_head(":: The gate {\"position}\nHi"),
            "a.twee:7: the metadata of “The gate” is not valid JSON",
        ),
        (with_head(":: The gate [dark\nHi"), "a.twee:7: the tags of “The gate” have no closing"),
        (
            with_head(":: Start\nHi"),
            "starts at “The gate”, which is not among its passages, so play starts at “Start”",
        ),
        (with_head(""), "the story has no passages"),
        (
            faults("a.twee", ":: StoryData\n{oops\n:: Start\nHi"),
            "a.twee:1: StoryData is not valid JSON",
        ),
        (faults("a.twee", ":: Start\nHi"), "the story has no title"),
        (faults("a.html", "<p>Hello</p>"), "no numbered sections"),
    ];
    for (found, wanted) in cases {
        assert!(found.contains(wanted), "{found}");
    }
}

#[test]
fn twee_imports_with_the_same_links() {
    let sorted = |workspace: &Workspace| {
        let mut all = links(workspace);
        all.values_mut().for_each(|targets| targets.sort());
        all
    };
    for name in ["the-lantern-draft", "the-drowned-bell", "the-salt-road"] {
        let workspace = sample(name);
        let again = imported("book.twee", &text(&workspace, Format::Twee));
        assert_eq!(sorted(&again), sorted(&workspace), "{name}");
    }
}

#[test]
fn an_authors_signs_come_back_as_text() {
    let workspace = awkward();
    let again = imported("book.twee", &text(&workspace, Format::Twee));
    let (book, copy) = (workspace.book().unwrap(), again.book().unwrap());
    assert_eq!(again.title(), workspace.title());
    assert_eq!(copy.settings().author, book.settings().author);
    let (scene, prose) = (copy.scene("the-gate").unwrap(), book.scene("the{gate}").unwrap().text());
    assert!(Markup::Markdown.read(scene.text()).starts_with(prose), "{}", scene.text());
    let labels: Vec<_> = scene.good_links().map(|link| link.label()).collect();
    assert_eq!(
        labels,
        ["Climb -> the <wall> | [[over]] it", "Knock \\ wait & \"listen\"", "Say the word"]
    );
    assert!(copy.review.notes.iter().all(|note| note.scene.is_empty()));
}

const PIECES: &str =
    r#"(\[\[|\]\]|::|<<|>>|->|<-|/\*|\*/|\(a:|"""|&lt;|<b>|\n|[a é|\\$`{}\[\]<>&"'%/]){0,24}"#;

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_prose_survives_twee(signs in PIECES) {
        let prose = format!("a{signs}a");
        let twee = text(&module(&[("1.par", &prose), ("1.lnk", "always\n2\n")]), Format::Twee);
        let again = imported("book.twee", &twee);
        prop_assert_eq!(squeeze(&Markup::Markdown.read(again.files().text("1.par"))), squeeze(&prose));
        prop_assert_eq!(&links(&again)["1"], &["2"]);
    }

    #[test]
    fn any_twee_makes_files_that_parse(header in PIECES, body in PIECES) {
        let workspace = story(&format!("{body}\n::{header}\n{body}"));
        prop_assert!(!problems(&workspace).iter().any(|problem| problem.starts_with("syntax")));
    }
}

#[test]
fn a_passages_name_never_reads_as_a_rule() {
    for (passage, scene) in
        [("a\u{200B}b", "a-b"), ("E=mc2", "E-mc2"), ("Always", "passage-Always")]
    {
        let story = story(&format!("[[On->{passage}]]\n\n:: {passage}\nHere.\n"));
        assert_eq!(links(&story)["The-gate"], [scene]);
    }
}

#[test]
fn names_and_tags_that_twine_would_act_on_are_made_harmless() {
    let names = ["a$b", "a-b", "b-", "(a)", "StoryInit", "forêt_1"];
    let links: String = names.iter().map(|to| format!("always\n{to}\nGo\n")).collect();
    let layout = "format 1\nscene 1 at 0 0 tagged script\nscene 2 at 300 0 tagged header\n";
    let book = crate::support::module(&[("1.lnk", &links), ("turnto.layout", layout)]);
    let twee = super::text(&book, Format::Twee);
    for passage in ["a-b-2", "a-b", "b", "a", "StoryInitscene", "forêt_1"] {
        assert!(twee.contains(&format!("[[Go->{passage}]]")), "{passage}");
    }
    assert!(twee.contains(":: 1 [turnto-script]") && twee.contains(":: 2 [turnto-header]"));
    assert_eq!(super::imported("book.twee", &twee).placements().get("1").unwrap().tags, ["script"]);
}
