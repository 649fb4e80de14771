//! Styles in prose: reading and writing Markdown, the editor's switches, and typography.

use proptest::prelude::*;
use turnto::text::{Lettering, Markup, Styled, restyle};

use turnto::gamebook::edit::convert_to_markdown;
use turnto::gamebook::refactor::{Numbering, renumber};

use crate::support::{OWN_PLAYER, edit, module, narration, play, seeded, workspace};

/// Each styled run as `<flags>words</>`.
fn tagged(styled: &Styled) -> String {
    let tag = |(words, lettering): (&str, Lettering)| {
        let names =
            (lettering - Lettering::ESCAPED).iter_names().map(|(name, _)| name[..2].to_lowercase());
        match names.collect::<Vec<_>>().join(" ") {
            names if names.is_empty() => words.to_owned(),
            names => format!("<{names}>{words}</>"),
        }
    };
    styled.runs().map(tag).collect()
}

#[test]
fn markdown_gives_six_styles_and_leaves_other_signs_as_text() {
    let cases = [
        ("*a* _b_ **c** ***d***", "<it>a</> <it>b</> <bo>c</> <it bo>d</>"),
        ("[Old *Tom*]{.smallcaps}", "<sm>Old </><it sm>Tom</>"),
        ("## The end\nNo.", "<he>The end</>\nNo."),
        ("> One\n>   *two*", "<ve>One</>\n<ve>  </><it ve>two</>"),
        ("a\n\n* * *\n\nb", "a\n\n<br>* * *</>\n\nb"),
        ("*over\ntwo lines*", "<it>over\ntwo lines</>"),
        ("    *indented*", "    <it>indented</>"),
        (r"\*x\* a\\b c\d", r"*x* a\b c\d"),
    ];
    for (source, read) in cases {
        assert_eq!(tagged(&Markup::Markdown.read(source)), read);
    }
    for text in [
        "- Yes?\n- No.",
        "12. Go",
        "* one\n* two",
        "<b>x</b> &amp; `*` [a](b)",
        "2 * 3 * 4",
        "a_b_c",
        "#1 is *",
        "Title\n==",
    ] {
        assert_eq!(tagged(&Markup::Markdown.read(text)), text);
    }
    assert_eq!(tagged(&Markup::Plain.read("# *x*")), "# *x*");
}

#[test]
fn quotes_and_dashes_follow_the_language() {
    let set = |language, source| {
        Markup::Markdown.show(source, &mut Markup::Markdown.typography(language)).to_string()
    };
    assert_eq!(
        set("en", r#""It's *'him'*," she said--the '90s... A - B, a-b, \"x\""#),
        "“It’s ‘him’,” she said–the ’90s… A – B, a-b, \"x\""
    );
    assert_eq!(
        set("en", "'Don't touch the dogs,' he said---\"'Go.'\""),
        "‘Don’t touch the dogs,’ he said—“‘Go.’”"
    );
    assert_eq!(
        set("fr", r#"" L'eau ?" dit-il, "non"."#),
        "«\u{A0}L’eau\u{A0}?\u{A0}» dit-il, «\u{A0}non\u{A0}»."
    );
    assert_eq!(set("de", r#""Geht's 'gut'?""#), "„Geht’s ‚gut‘?“");
    assert_eq!(set("it", r#""Un po' d'oro""#), "«Un po’ d’oro»");
    assert_eq!(set("pt_BR", r#""Sim""#), "“Sim”");
    assert_eq!(&*Markup::Plain.show("\"a\"--", &mut Markup::Plain.typography("en")), "\"a\"--");
}

/// `‹` and `›` mark the selection.
fn switched(marked: &str, style: Lettering) -> String {
    let (start, end) = (marked.find('‹').unwrap(), marked.find('›').unwrap() - '‹'.len_utf8());
    let (mut text, selected) = restyle(&marked.replace(['‹', '›'], ""), start..end, style);
    text.insert(selected.end, '›');
    text.insert(selected.start, '‹');
    text
}

#[test]
fn a_style_switches_on_and_off_and_the_selection_stays_on_its_words() {
    use Lettering as L;
    let cases = [
        ("a ‹big ›dog", L::ITALIC, "a *‹big* ›dog"),
        ("a *‹big›* dog", L::ITALIC, "a ‹big› dog"),
        ("a *‹big›* dog", L::BOLD, "a ***‹big›*** dog"),
        ("*a ‹big› dog*", L::ITALIC, "*a* ‹big› *dog*"),
        ("a bi‹›g dog", L::SMALL_CAPITALS, "a [bi‹›g]{.smallcaps} dog"),
        ("a ‹›", L::BOLD, "a **‹›**"),
        ("a *big ‹›*", L::ITALIC, "a *big* ‹›"),
        ("a *‹›*", L::ITALIC, "a ‹›"),
        ("_x_\n\nO‹ne\ntw›o", L::VERSE, "_x_\n\n> O‹ne\n> tw›o"),
        ("# Ti‹›tle", L::HEADING, "Ti‹›tle"),
        ("On‹›e\n\nTwo", L::BREAK, "One\n\n* * *\n\n‹›Two"),
    ];
    for (before, style, after) in cases {
        assert_eq!(switched(before, style), after);
    }
}

#[test]
fn styles_pass_to_mended_words() {
    let source = Markup::Markdown.read("The *Grey\nHeron* sails. Turn to **l2**.");
    assert_eq!(
        Markup::Markdown.write(&source.lend_to("The Grey Heron sails. Turn to 12.")),
        "The *Grey Heron* sails. Turn to **12**."
    );
}

const MARKDOWN: (&str, &str) = ("turnto.toml", "markup = \"markdown\"\n");

#[test]
fn checks_play_and_renumbering_see_through_the_markup() {
    let prose = "\"Ow!\" Lose **2** [Stamina]{.smallcaps}, and *turn* to [7]{.smallcaps}.\n";
    let files = [
        MARKDOWN,
        ("player.dat", OWN_PLAYER),
        ("items.dat", ""),
        ("weapons.dat", ""),
        ("1.par", prose),
        ("1.lnk", "always\n7\nOn\n"),
        ("7.par", "End."),
        ("7.evt", "win\n"),
    ];
    let codes = |events| {
        workspace(&[&files[..], &[("1.evt", events)]].concat())
            .problems()
            .iter()
            .map(|own| own.code.name)
            .collect::<Vec<_>>()
    };
    assert_eq!(codes("Stamina - 2\n"), [""; 0]);
    assert_eq!(codes("Stamina - 3\n"), ["text-event-mismatch"]);

    let page = ("turnto/introduction.md", "Cheats may turn to **7**.\n");
    let notes = ("turnto/scenes.toml", "[scene.7]\ntitle = \"Home\"\n");
    let mut workspace = workspace(&[&files[..], &[page, notes]].concat());
    assert!(narration(&play(&workspace, "", "")).contains("“Ow!” Lose 2 Stamina, and turn to 7."));
    let edits = renumber(workspace.book().unwrap(), workspace.files(), &Numbering::default())
        .unwrap()
        .edits(workspace.files(), |_| false);
    edit(&mut workspace, edits);
    assert_eq!(workspace.files().text("1.par"), prose.replace('7', "2"));
    assert_eq!(workspace.files().text(page.0), page.1.replace('7', "2"));
    assert_eq!(workspace.book().unwrap().jottings.value.get("2").unwrap().title, "Home");
}

#[test]
fn an_older_book_stays_plain_until_it_is_converted_and_then_reads_the_same() {
    let prose = "# 1 *is* a_sign_ here\n> and \\* here\n\n* * *\n";
    let mut workspace = module(&[("1.par", prose), ("1.evt", "win\n")]);
    assert!(narration(&play(&workspace, "", "")).contains(prose));
    let edits = convert_to_markdown(workspace.book().unwrap(), workspace.files()).unwrap();
    edit(&mut workspace, edits);
    assert!(
        workspace.files().text("1.par").starts_with("\\# 1 \\*is\\*")
            && workspace.files().text("turnto.toml").contains(MARKDOWN.1)
    );
    assert!(narration(&play(&workspace, "", "")).contains(prose));
}

const PIECES: &str = r#"(\*|\*\*|_|# |> |\\|\[|\]|\]\{\.smallcaps\}|\n|\n\n| |\t|-|---|"|'|é|a|word|1\.|<b>|`|\r){0,16}"#;

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn any_text_can_be_escaped(text in PIECES) {
        let written = Markup::Markdown.write(&text.as_str().into());
        prop_assert_eq!(tagged(&Markup::Markdown.read(&written)), text);
    }

    #[test]
    fn blanking_keeps_every_place_and_switching_loses_no_word(text in PIECES, ends in [0..60_usize, 0..60], style in 0..6_u8) {
        prop_assert_eq!(Markup::Markdown.blanked(&text).len(), text.len());
        Markup::Markdown.show(&text, &mut Markup::Markdown.typography("fr"));
        let [a, b] = ends.map(|at| text.floor_char_boundary(at));
        let (new, selected) = restyle(&text, a.min(b)..a.max(b), Lettering::from_bits_retain(1 << style));
        prop_assert!(new.get(selected).is_some());
        let letters = |text: &str| Markup::Markdown.read(text).replace(|c: char| !c.is_alphanumeric(), "");
        prop_assert!(a == b || style == 5 || letters(&new) == letters(&text), "{new:?}");
    }
}
