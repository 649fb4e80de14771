//! What holds for every file, every edit and every game.

use std::fmt::Debug;
use std::sync::LazyLock;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::strategy::Union;
use turnto::gamebook::format::{
    Entry, Event, Events, Fight, Format, Items, Link, Links, Player, Rules, Settings, Vocabulary,
    Weapons,
};
use turnto::gamebook::model::Book;
use turnto::kind::{CheckOptions, Model};
use turnto::play::{Dice, Input, Kept, Outcome, Session};
use turnto::text::Edit;
use turnto::workspace::Workspace;

use crate::random::{self, damaged, list, text};
use crate::support::{edit, seeded, workspace};

fn open(files: &[(String, String)]) -> Workspace {
    workspace(&files.iter().map(|(name, text)| (&**name, &**text)).collect::<Vec<_>>())
}

fn vocabulary() -> &'static Vocabulary {
    static AWKWARD: LazyLock<Vocabulary> = LazyLock::new(|| Vocabulary::new(["Bell & Book"]));
    &AWKWARD
}

fn value<T: Format>(text: &str) -> T {
    let parsed = T::read(text, vocabulary());
    assert_eq!(parsed.faults, [], "{text}");
    parsed.value
}

fn reads_and_writes_back<T: Format>(text: &str) {
    let parsed = T::read(text, vocabulary());
    let places =
        parsed.faults.iter().map(|fault| fault.span).chain(parsed.mentions.iter().map(|m| m.span));
    for span in places {
        assert!(text.get(span.range()).is_some());
        assert_eq!(span.line, text[..span.start].matches('\n').count() + 1);
    }
    let expected = (!parsed.damaged).then_some(text);
    assert_eq!(parsed.value.write(text, vocabulary()).as_deref(), expected);
}

/// Any sound text can be turned into any other, and then means the same.
fn becomes<T: Format + Debug>(from: &str, to: &str) {
    let wanted = value::<T>(to);
    let written = wanted.write(from, vocabulary());
    assert_eq!(written.as_deref().map(value::<T>), Some(wanted));
}

/// Removes an entry, inserts one, or both, and finds the others' text as it was.
fn spares_other_entries<T: PartialEq + Debug>(
    entries: &[String],
    new: &str,
    (place, action): (Index, u8),
) where
    Vec<Entry<T>>: Format,
{
    let read = value::<Vec<Entry<T>>>;
    // Equal entries cannot be told apart, whatever their spelling.
    let mut entries: Vec<&str> = (entries.iter().enumerate())
        .filter(|(i, e)| {
            read(e) != read(new) && entries[..*i].iter().all(|other| read(other) != read(e))
        })
        .map(|(_, entry)| entry.as_str())
        .collect();
    let text = entries.join(" \n\n");
    let mut wanted = read(&text);
    let at = place.index(entries.len().max(1));
    if action != 0 && !entries.is_empty() {
        wanted.remove(at);
        entries.remove(at);
    }
    if action != 1 {
        wanted.splice(at..at, read(new));
    }
    let written = wanted.write(&text, vocabulary()).unwrap();
    assert_eq!(read(&written), wanted);
    let mut rest = written.as_str();
    for entry in entries {
        rest =
            rest.split_once(entry).unwrap_or_else(|| panic!("{entry:?} is not in {written:?}")).1;
    }
}

fn any_file() -> impl Strategy<Value = String> {
    let files = random::files().into_iter().map(|(_, texts)| damaged(texts));
    Union::new(files.chain([any::<String>().boxed(), damaged(random::settings())]))
}

fn any_edit() -> impl Strategy<Value = Edit> {
    Union::new(random::files().into_iter().map(|(name, texts)| {
        (proptest::option::weighted(0.6, damaged(texts)), any::<bool>()).prop_map(
            move |(text, shout)| {
                let file = if shout { name.to_uppercase() } else { name.clone() };
                match text {
                    Some(text) => Edit::write(file, text),
                    None => Edit::Delete { file },
                }
            },
        )
    }))
}

fn pair(pattern: BoxedStrategy<String>) -> impl Strategy<Value = (String, String)> {
    (pattern.clone(), pattern)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_text_reads_as_any_file_and_writes_back_unchanged(text in any_file()) {
        reads_and_writes_back::<Events>(&text);
        reads_and_writes_back::<Links>(&text);
        reads_and_writes_back::<Fight>(&text);
        reads_and_writes_back::<Player>(&text);
        reads_and_writes_back::<Items>(&text);
        reads_and_writes_back::<Weapons>(&text);
        reads_and_writes_back::<Rules>(&text);
        reads_and_writes_back::<Settings>(&text);
    }

    #[test]
    fn any_links_can_become_any_others((from, to) in pair(list(&random::link()))) {
        becomes::<Links>(&from, &to);
    }

    #[test]
    fn any_fight_can_become_any_other((from, to) in pair(text(&random::fight()))) {
        becomes::<Fight>(&from, &to);
    }

    #[test]
    fn any_common_file_can_become_any_other(
        player in pair(text(&random::player())),
        gear in pair(list(&random::gear())),
        rules in pair(list(&random::rule())),
        settings in pair(random::settings()),
    ) {
        becomes::<Player>(&player.0, &player.1);
        becomes::<Weapons>(&gear.0, &gear.1);
        becomes::<Rules>(&rules.0, &rules.1);
        becomes::<Settings>(&settings.0, &settings.1);
    }

    #[test]
    fn editing_a_link_spares_the_others(links in vec(text(&random::link()), 1..6), change in (any::<Index>(), 0..3_u8)) {
        spares_other_entries::<Link>(&links[1..], &links[0], change);
    }

    #[test]
    fn editing_an_event_spares_the_others(events in vec(text(&random::event()), 1..6), change in (any::<Index>(), 0..3_u8)) {
        spares_other_entries::<Event>(&events[1..], &events[0], change);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn an_updated_book_is_the_book_read_afresh(files in random::module(), steps in vec(vec(any_edit(), 1..5), 1..4)) {
        let mut workspace = open(&files);
        let before = workspace.problems().to_vec();
        for edits in steps {
            edit(&mut workspace, edits);
            let (updated, fresh) = (workspace.book().unwrap(), Book::read(workspace.files()));
            prop_assert_eq!(updated.outline(), fresh.outline());
            prop_assert_eq!(format!("{:?}", updated.scenes()), format!("{:?}", fresh.scenes()));
            let check = |book: &Book| book.check(workspace.files(), CheckOptions { classic: true });
            prop_assert_eq!(check(updated), check(&fresh));
        }
        while workspace.undo() {}
        prop_assert_eq!(workspace.problems(), before);
    }

    #[test]
    fn any_quick_fix_applies_and_changes_the_problems(files in random::module(), pick in any::<Index>()) {
        let mut workspace = open(&files);
        let fixes: Vec<_> = workspace.problems().iter().flat_map(|p| p.fixes.iter().map(move |fix| (p.clone(), fix.clone()))).collect();
        prop_assume!(!fixes.is_empty());
        let (problem, fix) = pick.get(&fixes);
        let like_it = |w: &Workspace| {
            w.problems().iter().filter(|p| (p.code, &p.file, &p.message) == (problem.code, &problem.file, &problem.message)).count()
        };
        let before = like_it(&workspace);
        edit(&mut workspace, fix.edits.clone());
        prop_assert!(like_it(&workspace) < before, "{:?}", problem);
    }

    #[test]
    fn any_game_keeps_its_invariants_and_replays(files in random::module(), seed in any::<u64>(), picks in vec(any::<Index>(), 40)) {
        let workspace = open(&files);
        let rules = workspace.model().rules();
        for start in [None, Some("2"), Some("3"), Some("cave")] {
            let mut session = Session::new(&rules, start, Dice::seeded(seed));
            for pick in &picks {
                let frame = session.frame();
                prop_assert_eq!(frame.choices.is_empty(), frame.outcome != Outcome::Playing);
                prop_assert!(frame.outcome == Outcome::Playing || frame.foes.is_empty());
                prop_assert!(frame.foes.iter().all(|foe| (0..=foe.base).contains(&foe.current)));
                prop_assert!(frame.sheet.statistics.iter().all(|s| s.current >= 0 && s.base >= 0));
                prop_assert!(frame.sheet.gold >= 0 && frame.sheet.counters.iter().all(|c| c.1 >= 0));
                prop_assert!(session.path().last().is_none_or(|last| *last == frame.place));
                let exists = workspace.book().unwrap().scene(&frame.place).is_some();
                prop_assert_eq!(frame.outcome == Outcome::Missing, !exists);
                if frame.choices.is_empty() {
                    break;
                }
                let input = Input { choice: pick.index(frame.choices.len()), answer: Some("yes".into()) };
                prop_assert!(session.choose(input).is_ok());
            }
            let end = session.frame().clone();
            prop_assert_eq!(session.adapt(&rules), Kept::Replayed);
            prop_assert_eq!(session.frame(), &end);
        }
    }
}
