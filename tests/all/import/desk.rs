//! For those who type: offers under the prose, and prose that the events contradict.

use turnto::problem::Fix;
use turnto::transcribe::offers;
use turnto::workspace::Workspace;

use crate::support::{OWN_PLAYER, Texts, edit, module};

fn typed(prose: &str, others: Texts) -> Workspace {
    module(&[&[("player.dat", OWN_PLAYER), ("1.par", prose)], others].concat())
}

fn offered(module: &Workspace) -> Vec<Fix> {
    offers(module.book().unwrap(), module.files(), "1")
}

fn mismatch(module: &Workspace) -> Option<&turnto::problem::Problem> {
    let mut problems = module.open_problems();
    problems.find(|problem| problem.code.name == "text-event-mismatch")
}

#[test]
fn each_offer_adds_its_rule_and_is_then_gone() {
    for (prose, label, file, start) in [
        ("To wait, turn to 2.", "Link to 2", "1.lnk", "always\n2\nTo wait"),
        ("Lose 2 STAMINA points.", "Stamina - 2", "1.evt", "Stamina - 2\n"),
        ("You are dead.", "End in death", "1.evt", "die\n"),
        (
            "Test your Luck. If you are Lucky, turn to 2. If you are Unlucky, turn to 3.",
            "Test Luck: 2 or 3",
            "1.lnk",
            "try Luck 2 costs 1\n2 3\n",
        ),
        ("BOAR SKILL 7 STAMINA 6\nIf you win, turn to 2.", "Fight Boar: 2", "1.fgt", "Boar\n6\n2"),
    ] {
        let mut module = typed(prose, &[]);
        let first = offered(&module).remove(0);
        assert_eq!(first.label, label);
        edit(&mut module, first.edits);
        let text = module.files().text(file);
        assert!(text.starts_with(start), "{text}");
        assert!(offered(&module).is_empty(), "{prose}");
    }
}

#[test]
fn unfinished_prose_offers_nothing() {
    assert!(offered(&typed("The road goes on, and you turn to", &[])).is_empty());
}

#[test]
fn a_loss_with_no_event_is_a_warning_that_mends_itself() {
    for events in ["", "Stamina - 3\n"] {
        let mut module = typed("You trip.\nLose 2 STAMINA.", &[("1.evt", events)]);
        let problem = mismatch(&module).unwrap();
        assert_eq!(problem.place(), "1.par:2");
        let edits = problem.fixes[0].edits.clone();
        edit(&mut module, edits);
        assert_eq!(module.files().text("1.evt"), "Stamina - 2\n");
        assert!(mismatch(&module).is_none());
    }
}

#[test]
fn a_loss_that_is_only_spoken_of_or_happens_on_a_link_is_no_warning() {
    let link = [("1.lnk", "always\n2\nJump\nthen Stamina - 2\n")];
    for (prose, files) in [
        ("Each time it stings you, lose 2 STAMINA.", &[][..]),
        ("“Lose 2 STAMINA!” he jeers.", &[]),
        ("If you jump, lose 2 STAMINA and turn to 2.", &link),
    ] {
        assert!(mismatch(&typed(prose, files)).is_none(), "{prose}");
    }
}
