//! `MONSTERS.RES`: monsters, what they carry, and the markers that part them into levels.

use std::ops::Range;

use super::{Gear, RecordLines};
use crate::text::{Line, Span, lines, same_name, words};

pub(crate) const BOSS: &str = "DEATH MASTER KHALAL";
pub(crate) const MOST_LEVELS: usize = 25;
const MARKER: &str = "@LEVEL";

/// What each of a monster's five numbers stands for.
pub(crate) const HANDS: [Gear; 5] =
    [Gear::Weapon, Gear::Weapon, Gear::Weapon, Gear::Shield, Gear::Armour];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Monster {
    pub name: RecordLines,
    /// One too large to hold is `usize::MAX`.
    pub numbers: [usize; 5],
    pub spans: [Span; 5],
    pub span: Span,
    /// Counts from 0.
    pub level: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Marker {
    pub number: Option<usize>,
    pub span: Span,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Dungeon {
    pub monsters: Vec<Monster>,
    pub markers: Vec<Marker>,
    /// A marker stands above its level rather than below it.
    pub opens: bool,
    /// At least 1.
    pub levels: usize,
    /// The lines that are neither monsters nor markers.
    pub strays: Vec<RecordLines>,
}

pub(crate) fn marker_text(level: usize) -> String {
    format!("{MARKER}{}", level + 1)
}

pub(crate) fn monster_line(name: &str, numbers: [usize; 5]) -> String {
    format!("{name};{}", numbers.map(|n| n.to_string()).join(" "))
}

fn number(word: &str) -> Option<usize> {
    let is_number = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| word.parse().unwrap_or(usize::MAX))
}

impl Marker {
    fn read(Line { text, span }: Line) -> Option<Self> {
        let (head, rest) = text.split_at_checked(MARKER.len())?;
        let number = number(rest);
        (head.eq_ignore_ascii_case(MARKER) && !rest.contains(';')).then_some(Self { number, span })
    }
}

impl Monster {
    fn read(line: Line, level: usize) -> Option<Self> {
        let end = line.text.find(';').filter(|&end| end > 0)?;
        let read = |word: Line| Some((number(word.text)?, word.span));
        let found: Option<Vec<_>> = words(line.part(end + 1..line.text.len())).map(read).collect();
        let five: [_; 5] = found?.try_into().ok()?;
        Some(Self {
            name: line.part(0..end).into(),
            numbers: five.map(|(number, _)| number),
            spans: five.map(|(_, span)| span),
            span: line.span,
            level,
        })
    }

    pub(crate) fn has_boss_name(&self) -> bool {
        same_name(&self.name.text, BOSS)
    }

    /// Each item's sort and number, leaving out empty hands.
    pub(crate) fn carried(&self) -> impl Iterator<Item = (Gear, usize)> + use<> {
        let hands = HANDS.into_iter().zip(self.numbers);
        hands.filter(|&(_, number)| number > 0)
    }
}

impl Dungeon {
    pub(crate) fn read(text: &str) -> Self {
        let first =
            lines(text).find(|line| line.text.contains(';') || Marker::read(*line).is_some());
        let mut this = Self { opens: first.and_then(Marker::read).is_some(), ..Self::default() };
        for line in lines(text) {
            let level = this.markers.len().saturating_sub(this.opens.into());
            if let Some(marker) = Marker::read(line) {
                this.markers.push(marker);
            } else if let Some(monster) = Monster::read(line, level) {
                this.monsters.push(monster);
            } else {
                this.strays.push(line.into());
            }
        }
        // The Death Master alone after the last marker is no level of his own.
        let closed = this.markers.len();
        if let Some(boss) = this.boss().filter(|&boss| this.level(closed) == (boss..boss + 1)) {
            this.monsters[boss].level = closed.saturating_sub(1);
        }
        let peopled = this.monsters.last().map_or(1, |last| last.level + 1);
        this.levels = peopled.max(closed);
        this
    }

    /// The places of a level's monsters among them all.
    pub(crate) fn level(&self, level: usize) -> Range<usize> {
        let start = self.monsters.partition_point(|own| own.level < level);
        start..self.monsters.partition_point(|own| own.level <= level)
    }

    /// The Death Master's place, if he is last as he should be.
    pub(crate) fn boss(&self) -> Option<usize> {
        let is_boss = self.monsters.last()?.has_boss_name();
        is_boss.then(|| self.monsters.len() - 1)
    }

    pub(crate) fn carriers(&self, gear: Gear, number: usize) -> impl Iterator<Item = &Monster> {
        let carries = move |own: &&Monster| own.carried().any(|item| item == (gear, number));
        self.monsters.iter().filter(carries)
    }
}
