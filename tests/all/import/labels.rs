//! Each choice of a list keeps its own label, however the list is laid out.

use super::import;

/// The question, three choices, and the words for "turn to".
const LANGUAGES: [(&str, &str, [&str; 3], &str); 6] = [
    (
        "en",
        "The clerk looks up from the desk and asks which of the tickets it is to be:",
        ["a single", "a return", "a season pass"],
        "turn to",
    ),
    (
        "fr",
        "Le commis lève les yeux de son livre et vous demande le billet que vous prenez :",
        ["un aller simple", "un aller-retour", "un abonnement"],
        "rendez-vous au",
    ),
    (
        "es",
        "El empleado levanta la vista de su libro y te pregunta por el billete:",
        ["un sencillo", "un billete doble", "un abono"],
        "pasa al",
    ),
    (
        "it",
        "Il commesso alza gli occhi dal suo libro e ti chiede che biglietto vuoi:",
        ["una corsa", "un ritorno", "un abbonamento"],
        "vai al",
    ),
    (
        "pt",
        "O empregado levanta os olhos do seu livro e pergunta pelo bilhete:",
        ["uma ida", "uma volta", "um passe"],
        "vá para",
    ),
    (
        "de",
        "Der Beamte sieht von dem Buch auf und fragt dich nach der Karte:",
        ["eine Hinfahrt", "eine Rückfahrt", "eine Zeitkarte"],
        "weiter bei",
    ),
];

/// One choice, and what parts it from the next. Capitals in a slot ask for a capital letter.
const LAYOUTS: [(&str, &str); 22] = [
    ("{label}? {Turn} {n}", "\n"),
    ("{Label}? {Turn} {n}", "\n"),
    ("{Label}? {Turn} {n}.", "\n"),
    ("{label}? {turn} {n}", "\n"),
    ("{label}? {Turn} {n}", "\n\n"),
    ("{Label}? {Turn} {n}", " "),
    ("{Label}? {Turn} {n}", " / "),
    ("{label}? {Turn} {n}", "; "),
    ("{label}?\t\t{Turn} {n}", "\n"),
    ("- {label}? {Turn} {n}", "\n"),
    ("• {Label}: {turn} {n}", "\n"),
    ("{label}, {turn} {n}", "\n"),
    ("{label} ({turn} {n})", "\n"),
    ("{label} ({turn} {n})", ", "),
    ("{Label}? ({Turn} {n})", " "),
    ("{Label} ........ {Turn} {n}", "\n"),
    ("{label}. {Turn} {n}", "\n"),
    ("{Label}\n{Turn} {n}", "\n"),
    ("{label}\n{Turn} {n}", "\n"),
    ("{label}?\n{Turn} {n}", "\n"),
    ("{Turn} {n}: {label}", "\n"),
    ("{Turn} {n} – {label}.", " "),
];

fn capital(text: &str) -> String {
    text[..1].to_uppercase() + &text[1..]
}

/// Each link of section 1 as `2 A single`.
fn choices(list: &str, language: &str) -> Vec<String> {
    let text = format!("1\n{list}\n\n2\nA.\n\n3\nB.\n\n4\nC.\n");
    let options = super::ImportOptions { language: Some(language.into()), ..Default::default() };
    let (module, _) = super::import_with(&text, &options);
    let links = module.book().unwrap().scene("1").unwrap().good_links();
    links.map(|link| format!("{} {}", link.targets[0], link.label())).collect()
}

#[test]
fn every_layout_in_every_language() {
    let mut wrong = Vec::new();
    for (language, question, labels, turn) in LANGUAGES {
        for (layout, between) in LAYOUTS {
            let choice = |(n, label): (u32, &str)| {
                let slots = [
                    ("{label}", label),
                    ("{Label}", &capital(label)),
                    ("{turn}", turn),
                    ("{Turn}", &capital(turn)),
                    ("{n}", &n.to_string()),
                ];
                slots
                    .iter()
                    .fold(layout.to_owned(), |text, (slot, words)| text.replace(slot, words))
            };
            let list = (2..).zip(labels).map(choice).collect::<Vec<_>>().join(between);
            let wanted: Vec<_> =
                (2..).zip(labels).map(|(n, label)| format!("{n} {}", capital(label))).collect();
            let found = choices(&format!("{question}\n{list}"), language);
            wrong.extend((found != wanted).then(|| format!("{list:?} gives {found:?}")));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_bare_turn_in_a_list_is_a_link() {
    for between in ["\n", " "] {
        let list = ["the Ash? Turn to 2", "the Wend? Turn 3", "the Lode? Turn to 4"].join(between);
        assert_eq!(
            choices(&format!("Do you say:\n{list}"), "en"),
            ["2 The Ash", "3 The Wend", "4 The Lode"]
        );
    }
}

#[test]
fn a_line_that_was_wrapped_after_a_link_goes_on() {
    let (module, _) = import(
        "1\nTurn to 2\nif you want to fight, or turn to 3\nif you want to run.\n\n2\nA.\n\n3\nB.\n",
    );
    assert_eq!(module.files().text("1.lnk"), "always\n2\nFight\nalways\n3\nRun\n");
}
