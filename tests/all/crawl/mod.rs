//! The Crawl. Most tests play its sample, which holds the figures of Nordgar Dungeon.

mod checks;
mod fights;
mod figures;
mod heroes;
mod rooms;
mod spells;
mod tables;
mod whole;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use turnto::games::crawl::KIND;
use turnto::games::crawl::engine::{Body, Stage, State};
use turnto::games::crawl::rules::Rules;
use turnto::kind::records::toml::Module;
use turnto::play::{Choice, Engine, Log, Luck, Note};
use turnto::text::Edit;
use turnto::workspace::{SAMPLES, Workspace};

use crate::support::edit;

/// In a file, the first of some text and what takes its place.
type Swap<'a> = (&'a str, &'a str, &'a str);

/// Every total is then its statistic plus 1, so that ties can be arranged.
const NO_DICE: Swap = ("crawl.toml", "die = 12", "die = 1");

fn sample(swaps: &[Swap]) -> Workspace {
    let sample = SAMPLES.iter().find(|s| s.folder == "the-tin-deeps").unwrap();
    swapped(Workspace::from_files(Path::new("crawl"), &KIND, sample.files()), swaps)
}

fn preset(swaps: &[Swap]) -> Workspace {
    let mut made = Workspace::from_files(Path::new("crawl"), &KIND, Default::default());
    edit(&mut made, (KIND.presets[0].files)("Cellars"));
    swapped(made, swaps)
}

fn swapped(mut workspace: Workspace, swaps: &[Swap]) -> Workspace {
    for (file, old, new) in swaps {
        let text = workspace.files().text(file);
        assert!(text.contains(old), "{file} lacks {old}");
        let text = text.replacen(old, new, 1);
        edit(&mut workspace, vec![Edit::write(*file, text)]);
    }
    workspace
}

fn rules(workspace: &Workspace) -> Arc<Rules> {
    workspace.model_as::<Module<Rules>>().unwrap().rules.clone()
}

/// A game whose state a test can set, played by the labels of its choices.
#[derive(Clone)]
struct Run {
    rules: Arc<Rules>,
    state: State,
    /// What the last choice told.
    story: String,
}

impl Run {
    /// In the opening shop, by the manual's rules alone.
    fn shopping(rules: &Arc<Rules>, start: &str, race: &str, profession: &str) -> Self {
        let state = rules.begin(Some(start), Luck::seeded(0), &mut Log::silent());
        let mut run = Self { rules: rules.clone(), state, story: String::new() };
        run.pick("Keep it").pick(race).pick(profession);
        if run.state.stage == Stage::Difficulty {
            run.pick("The old rules");
        }
        run
    }

    /// A human who has bought nothing. `start` is a level, or what the first room holds.
    fn new(swaps: &[Swap], start: &str, profession: &str) -> Self {
        let mut run = Self::shopping(&rules(&sample(swaps)), start, "Human", profession);
        run.pick("Leave");
        run
    }

    fn choices(&self) -> Vec<Choice> {
        let actions = self.rules.actions(&self.state);
        actions.iter().map(|action| self.rules.describe(&self.state, action)).collect()
    }

    fn labels(&self) -> String {
        let labels: Vec<_> = self.choices().into_iter().map(|choice| choice.label).collect();
        labels.join(", ")
    }

    #[track_caller]
    fn pick(&mut self, label: &str) -> &mut Self {
        let Some(index) = self.choices().iter().position(|c| c.label.starts_with(label)) else {
            panic!("{label} is not among {}", self.labels());
        };
        let (action, mut log) = (self.rules.actions(&self.state)[index], Log::listening());
        self.rules.take(&mut self.state, &action, None, &mut log);
        let line = |note| match note {
            Note::Entered { prose, .. } => format!("{prose}\n"),
            Note::Picture(text) | Note::Told { text, .. } => text + "\n",
            Note::Screen(screen) => screen.text() + "\n",
        };
        self.story = log.into_notes().into_iter().map(line).collect();
        self
    }

    fn item(&self, name: &str) -> usize {
        self.rules.items.iter().position(|item| item.name == name).unwrap()
    }

    fn give(&mut self, name: &str) -> &mut Self {
        let item = self.item(name);
        self.state.hero.pack.add(item, 1);
        self
    }

    fn count(&self, name: &str) -> i64 {
        self.state.hero.pack.count(self.item(name))
    }

    fn hero(&mut self) -> &mut Body {
        &mut self.state.hero.body
    }

    fn foe(&mut self) -> &mut Body {
        &mut self.state.foes[0].body
    }

    /// Enters the first room with a hero who outlasts any test, unhurt by its opening.
    fn meet(&mut self) -> &mut Self {
        (self.hero().health, self.hero().full_health) = (1000, 1000);
        self.pick("Venture");
        (self.hero().health, self.hero().is_poisoned) = (1000, false);
        self
    }

    fn is_fighting(&self) -> bool {
        self.state.stage == Stage::Fight
    }

    /// The number that follows these words in the story.
    fn told(&self, words: &str) -> Option<i64> {
        let rest = self.story.split_once(words)?.1;
        rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
    }

    /// What comes of one choice, with each of many seeds.
    fn trials(&self, label: &str) -> Vec<Self> {
        let trial = |seed| {
            let mut run = self.clone();
            run.state.luck = Luck::seeded(seed);
            run.pick(label);
            run
        };
        (0..1000).map(trial).collect()
    }

    /// Checks that a choice has this result about this often.
    #[track_caller]
    fn expect_share(&self, label: &str, percent: f64, is_it: impl Fn(&Self) -> bool) {
        let found = self.trials(label).iter().filter(|run| is_it(run)).count() as f64 / 10.0;
        assert!((found - percent).abs() < 4.0, "{found}% rather than {percent}%");
    }

    /// The least and the most that a choice gives, which must include all between.
    #[track_caller]
    fn range(&self, label: &str, read: impl Fn(&Self) -> Option<i64>) -> (i64, i64) {
        let seen: BTreeSet<_> = self.trials(label).iter().filter_map(read).collect();
        let (least, most) = (*seen.first().unwrap(), *seen.last().unwrap());
        assert_eq!(seen.len() as i64, most - least + 1, "{seen:?}");
        (least, most)
    }
}
