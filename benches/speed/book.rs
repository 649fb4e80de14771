//! Books of any size, shaped like a printed one: shuffled numbers, short hops forward, a few loops
//! back, items found shortly before they are needed, and a fight that all must pass in each chapter.

use std::fs;
use std::path::{Path, PathBuf};

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

const CHAPTER: usize = 24;
const SCENES_PER_ITEM: usize = 15;
const WORDS: &str = "the a cold stair door lamp water stone you hear under narrow passage iron \
    smell of salt and dust beyond torch flickers someone has been here before old bell rope wall";
/// Each with its weight.
const EVENTS: [(&str, u32); 9] = [
    ("", 60),
    ("Vigour - 3\n", 22),
    ("Vigour + 4\n", 4),
    ("restore Vigour\n", 1),
    ("Agility - 1\n", 2),
    ("Psi - 1\n", 2),
    ("gold + 5\n", 5),
    ("find Axe\n", 1),
    ("find Mail\n", 1),
];

/// The folder of the book with this many scenes, which is written once and then kept.
pub fn folder(scenes: usize) -> PathBuf {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("book-{scenes}"));
    let files = Writer::new(scenes).files();
    let is_there = |(name, text): &(String, String)| {
        fs::read(root.join(name)).is_ok_and(|old| old == text.as_bytes())
    };
    if !files.iter().all(is_there) {
        _ = fs::remove_dir_all(&root);
        fs::create_dir_all(&root).unwrap();
        files.iter().for_each(|(name, text)| fs::write(root.join(name), text).unwrap());
    }
    root
}

/// Scenes go by their place in the story, from 0.
struct Writer {
    random: Pcg64Mcg,
    numbers: Vec<usize>,
    is_death: Vec<bool>,
}

fn is_gate(scene: usize) -> bool {
    (scene + 1).is_multiple_of(CHAPTER)
}

impl Writer {
    fn new(scenes: usize) -> Self {
        let mut random = Pcg64Mcg::seed_from_u64(1);
        let mut numbers: Vec<_> = (1..=scenes).collect();
        numbers[1..scenes - 1].shuffle(&mut random);
        let may_kill = |scene| (8..scenes - 2).contains(&scene) && (scene + 1) % CHAPTER > 2;
        let is_death =
            (0..scenes).map(|scene| may_kill(scene) && random.random_bool(0.08)).collect();
        Self { random, numbers, is_death }
    }

    fn files(mut self) -> Vec<(String, String)> {
        let (mut files, mut items) = (Vec::new(), Vec::new());
        let last = self.numbers.len() - 1;
        for (scene, due) in self.ways_in().into_iter().enumerate() {
            let mut parts = vec![("par", self.prose())];
            if scene == last || self.is_death[scene] {
                parts.push(("evt", if scene == last { "win\n" } else { "die\n" }.into()));
            } else {
                let mut events = String::new();
                if self.random.random_range(0..SCENES_PER_ITEM) == 0 {
                    items.push(format!("Key of Hall {scene}"));
                    events = format!("find Key of Hall {scene}\n");
                }
                events += EVENTS.choose_weighted(&mut self.random, |event| event.1).unwrap().0;
                parts.extend((!events.is_empty()).then_some(("evt", events)));
                parts.extend(self.ways_on(scene, due, &items[items.len().saturating_sub(6)..]));
            }
            let number = self.numbers[scene];
            files.extend(
                parts.into_iter().map(|(ending, text)| (format!("{number}.{ending}"), text)),
            );
        }
        let common = [
            ("player.dat", "20 2\n3 1\n3 1\n10\nSword\n"),
            ("items.dat", &(items.join("\n") + "\n")),
            ("weapons.dat", "Sword\nAxe +1\n"),
            ("armour.dat", "Mail 1\n"),
        ];
        files.extend(common.map(|(name, text)| (name.into(), text.into())));
        files
    }

    /// For each scene, those that it must lead to if all are to be reached.
    fn ways_in(&mut self) -> Vec<Vec<usize>> {
        let mut due = vec![Vec::new(); self.numbers.len()];
        for scene in 1..due.len() {
            let first = match scene % CHAPTER {
                0 => scene - 1,
                place => scene - place.min(8),
            };
            let near: Vec<_> = (first..scene).filter(|&from| !self.is_death[from]).collect();
            let tried = (0..3).filter_map(|_| near.choose(&mut self.random));
            let from = *tried.min_by_key(|&&from| due[from].len()).unwrap();
            due[from].push(scene);
        }
        due
    }

    fn prose(&mut self) -> String {
        let words: Vec<_> = WORDS.split(' ').collect();
        let count = self.random.random_range(40..=140);
        let chosen: Vec<_> = (0..count).map(|_| *words.choose(&mut self.random).unwrap()).collect();
        format!("Now {}.\n", chosen.join(" "))
    }

    /// The number of a scene a little further on, and not past the next gate.
    fn onward(&mut self, scene: usize, may_kill: bool) -> usize {
        let gate = ((scene + 1) / CHAPTER + 1) * CHAPTER - 1;
        let farthest = gate.min(self.numbers.len() - 1);
        loop {
            let next = farthest.min(scene + self.random.random_range(1..=6));
            if may_kill || !self.is_death[next] {
                return self.numbers[next];
            }
        }
    }

    fn ways_on(
        &mut self,
        scene: usize,
        mut due: Vec<usize>,
        items: &[String],
    ) -> Vec<(&'static str, String)> {
        let could_fight = due.len() <= 1 && !due.iter().any(|&next| self.is_death[next]);
        let kind = self.random.random_range(0..100);
        let fights = is_gate(scene) || (kind < 14 && could_fight);
        let first = match due.pop() {
            Some(next) => self.numbers[next],
            None => self.onward(scene, !fights && kind < 65),
        };
        let safe = self.onward(scene, false);
        if fights {
            let flight = if is_gate(scene) || kind % 2 == 0 { 0 } else { safe };
            return vec![("lnk", "fight\n".into()), ("fgt", self.fight(first, flight))];
        }
        let mut links = match (kind, items.choose(&mut self.random)) {
            (..27, _) => format!("test Agility 2\n{first} {safe}\nRisk it\n"),
            (27..40, _) => format!("test Psi 2\n{first} {safe}\nRisk it\n"),
            (40..47, _) => {
                let third = self.onward(scene, true);
                format!("roll\n{first} {first} {third} {third} {safe} {safe}\nTrust to luck\n")
            }
            (47..65, Some(item)) => {
                format!("item {item}\n{safe}\nUse it\nelse\n{first}\nDo without\n")
            }
            _ => format!("always\n{safe}\nWalk on\nalways\n{first}\nLook around\n"),
        };
        if scene > 10 && self.random.random_bool(0.05) {
            due.push(scene - self.random.random_range(1..=9));
        }
        for next in due {
            links += &format!("always\n{}\nTake the other way\n", self.numbers[next]);
        }
        vec![("lnk", links)]
    }

    fn fight(&mut self, win: usize, flight: usize) -> String {
        let (life, losses) = (self.random.random_range(4..=14), self.random.random_range(3..=5));
        let table = "3 0\n".repeat(losses) + &"0 2\n".repeat(11 - losses);
        format!("Tunnel Hound\n{life}\n{table}{win}\n{flight}\n0\n2\n")
    }
}
