//! What can be wrong with a Crawl beyond what its schema says.

use super::engine::Hero;
use super::rules::{MOST_COMPANY, Meeting, Rules};
use super::schema::{ENCOUNTERS, EQUIPMENT, MERCHANTS, MONSTERS, SETTINGS, SPELLS, TRAPS};
use crate::files::Files;
use crate::kind::records::toml::codes::{BAD_CHANCES, BAD_VALUE, EMPTY_TABLE, NEVER_APPEARS};
use crate::kind::records::toml::{Database, RecordReader};
use crate::kind::tabletop::Roll;
use crate::problem::Problem;

struct Checker<'a> {
    rules: &'a Rules,
    database: &'a Database,
    files: &'a Files,
    problems: Vec<Problem>,
}

pub(crate) fn problems(rules: &Rules, database: &Database, files: &Files) -> Vec<Problem> {
    let problems = Vec::new();
    let mut checker = Checker { rules, database, files, problems };
    checker.rolls();
    checker.levels();
    checker.rooms();
    checker.encounters();
    checker.traps_and_merchants();
    // One cause gives one problem: a misspelt name is why its record is never met.
    if !database.has_errors() && checker.problems.iter().all(|p| p.code != EMPTY_TABLE) {
        let met = checker.monsters();
        checker.spells(&met);
        checker.equipment();
    }
    checker.problems
}

fn shares<'a>(entries: &[RecordReader<'a>]) -> Vec<(RecordReader<'a>, &'static str)> {
    entries.iter().map(|&entry| (entry, "chance")).collect()
}

fn total(entries: &[RecordReader]) -> i64 {
    entries.iter().map(|entry| entry.number("chance")).sum()
}

impl Checker<'_> {
    fn rolls(&mut self) {
        let rolls = [
            (EQUIPMENT, "damage"),
            (EQUIPMENT, "restores"),
            (SPELLS, "amount"),
            (MONSTERS, "damage"),
            (TRAPS, "damage"),
        ];
        for (table, key) in rolls {
            let entries = self.database.entries(table);
            (self.problems).extend(entries.filter_map(|entry| entry.check_least(key, 0)));
        }
    }

    fn levels(&mut self) {
        let totals = [&[0], &self.rules.settings.levels[..]].concat();
        if let Some(step) = totals.windows(2).position(|pair| pair[1] <= pair[0]) {
            let message =
                format!("Level {} needs no more experience than level {}", step + 2, step + 1);
            let hint = "These are totals, so each must be larger than the one before.";
            let settings = self.database.single(SETTINGS);
            self.problems.push(settings.problem(BAD_VALUE, "levels", message, hint));
        }
    }

    fn rooms(&mut self) {
        let settings = self.database.single(SETTINGS);
        let rooms = [
            ("monster_chance", ENCOUNTERS),
            ("trap_chance", TRAPS),
            ("merchant_chance", MERCHANTS),
        ];
        let shares = rooms.map(|(key, _)| (settings, key));
        let what = "a monster, a trap and a merchant";
        (self.problems).extend(settings.check_chances(self.files, "monster_chance", what, &shares));
        for (key, name) in rooms {
            let (chance, table) = (settings.number(key), self.database.table(name));
            if let Some(table) = table.filter(|table| table.records.is_empty() && chance > 0) {
                let message = format!("{name} is empty, but {chance}% of rooms draw from it");
                let hint =
                    format!("Add to the table, or set “{}” to 0 in Settings.", settings.label(key));
                (self.problems).push(Problem::new(EMPTY_TABLE, &table.file, None, message, hint));
            }
        }
    }

    fn encounters(&mut self) {
        let levels = || self.database.entries(ENCOUNTERS);
        let lowest = levels().min_by_key(|level| level.number("level"));
        if let Some(lowest) = lowest.filter(|lowest| lowest.number("level") > 1) {
            let (message, hint) =
                ("A hero of level 1 has no encounters", "Start the table at level 1.");
            self.problems.push(lowest.problem(EMPTY_TABLE, "level", message, hint));
        }
        for level in levels() {
            let (meetings, title) = (level.groups("monsters"), level.title());
            self.problems.extend(if meetings.is_empty() {
                let hint = "Add some, with chances that come to 100.";
                Some(level.problem(
                    EMPTY_TABLE,
                    "monsters",
                    format!("{title} has no monsters"),
                    hint,
                ))
            } else {
                level.check_chances(
                    self.files,
                    "monsters",
                    &title.to_lowercase(),
                    &shares(&meetings),
                )
            });
            self.problems.extend(meetings.into_iter().filter_map(check_company));
            if level.number("level") > self.rules.last_level() {
                let reason = format!("no hero gets beyond level {}", self.rules.last_level());
                (self.problems).push(level.never_appears(&reason, "Add a level in Settings."));
            }
        }
        for monster in self.database.entries(MONSTERS) {
            let sum = total(&monster.groups("spells"));
            if sum > 100 {
                let message = format!("The chances of its spells come to {sum}%");
                let hint = "Keep them within 100. It attacks on the turns that are left.";
                self.problems.push(monster.problem(BAD_CHANCES, "spells", message, hint));
            }
        }
    }

    fn traps_and_merchants(&mut self) {
        let settings = &self.rules.settings;
        let tables = [
            (TRAPS, settings.trap_chance, None),
            (MERCHANTS, settings.merchant_chance, settings.shop),
        ];
        for (table, share, opening) in tables {
            let entries: Vec<_> = self.database.entries(table).collect();
            let what = format!("the {}", table.to_lowercase());
            if let Some(last) = entries.last().filter(|_| share > 0) {
                (self.problems).extend(last.check_chances(
                    self.files,
                    "chance",
                    &what,
                    &shares(&entries),
                ));
            }
            for (index, entry) in entries.iter().enumerate() {
                if opening != Some(index)
                    && share * entry.number("chance") == 0
                    && !self.database.has_errors()
                {
                    self.problems.push(match share {
                        0 => entry.never_appears(
                            &format!("no room draws from {what}"),
                            "Raise their chance in Settings.",
                        ),
                        _ => entry.never_appears("its chance is 0", "Give it a share of the 100%."),
                    });
                }
            }
        }
        for merchant in self.database.entries(MERCHANTS) {
            if merchant.list("stock").is_empty() {
                let (message, hint) = (
                    format!("{} sells nothing", merchant.title()),
                    "Add some equipment to the stock.",
                );
                self.problems.push(merchant.problem(EMPTY_TABLE, "stock", message, hint));
            }
        }
    }

    /// Returns whether each monster can be met.
    fn monsters(&mut self) -> Vec<bool> {
        let (rules, mut met) = (self.rules, vec![false; self.rules.monsters.len()]);
        let levels = (1..=rules.last_level()).filter(|_| rules.settings.monster_chance > 0);
        for monster in levels.flat_map(|level| rules.meetings(level)).flat_map(Meeting::monsters) {
            met[monster] = true;
        }
        for (entry, _) in (self.database.entries(MONSTERS).zip(&met)).filter(|(_, met)| !**met) {
            let hint = "Give it a chance in Encounters, at a level that heroes reach.";
            (self.problems).push(entry.never_appears("no encounter brings it", hint));
        }
        met
    }

    fn spells(&mut self, met: &[bool]) {
        let (rules, last) = (self.rules, self.rules.last_level());
        // The most mana of anyone who knows each spell.
        let mut mana = vec![None; rules.spells.len()];
        let races = rules.races.iter().enumerate();
        let race = races.max_by_key(|(_, race)| race.shift.mind).map_or(0, |(index, _)| index);
        for profession in 0..rules.professions.len() {
            let hero = Hero::new(rules, race, profession, last);
            for spell in hero.spells(rules) {
                mana[spell] = mana[spell].max(Some(hero.body.full_mana));
            }
        }
        let monsters = self.database.entries(MONSTERS).zip(&rules.monsters).zip(met);
        for ((entry, monster), _) in monsters.filter(|(_, met)| **met) {
            for &(index, _) in monster.spells.iter().filter(|(_, chance)| *chance > 0) {
                let spell = &rules.spells[index];
                mana[index] = Some(i64::MAX);
                if spell.mana > monster.mana {
                    let message = format!(
                        "{} can never cast {}, which needs {} mana",
                        monster.name, spell.name, spell.mana
                    );
                    self.problems.push(entry.problem(
                        NEVER_APPEARS,
                        "mana",
                        message,
                        "Give it more mana.",
                    ));
                }
            }
        }
        for (entry, mana) in self.database.entries(SPELLS).zip(mana) {
            let (reason, hint) = match mana {
                None if entry.number("level") > last => {
                    ("no hero reaches its level", "Lower its level.")
                }
                None => ("nobody knows it", "Add it to a profession or a monster."),
                Some(mana) if mana < entry.number("mana") => {
                    ("nobody has the mana for it", "Lower its cost, or give its casters more.")
                }
                Some(_) => continue,
            };
            self.problems.push(entry.never_appears(reason, hint));
        }
    }

    fn equipment(&mut self) {
        let (rules, settings) = (self.rules, &self.rules.settings);
        let mut sold = vec![false; rules.items.len()];
        for (index, merchant) in rules.merchants.iter().enumerate() {
            if settings.shop == Some(index) || merchant.chance * settings.merchant_chance > 0 {
                merchant.stock.iter().for_each(|&item| sold[item] = true);
            }
        }
        for (item, entry) in self.database.entries(EQUIPMENT).enumerate() {
            let (reason, hint) = if !rules.professions.iter().any(|p| rules.may_use(p, item)) {
                ("no profession may use it", "Add it to a profession, or let anyone use it.")
            } else if !sold[item] && rules.items[item].refill == 0 {
                ("no merchant who is met sells it", "Add it to a merchant's stock.")
            } else {
                continue;
            };
            self.problems.push(entry.never_appears(reason, hint));
        }
    }
}

fn check_company(meeting: RecordReader) -> Option<Problem> {
    if meeting.text("number").trim().is_empty() {
        return None;
    }
    let misread = meeting.check_parsed::<Roll>("number");
    misread.or(meeting.check_least("number", 0)).or_else(|| {
        let (message, hint) = if meeting.text("with").is_empty() {
            (
                "“How many” counts the monsters that come with this one, and none is named".into(),
                "Name one under “With”. It may be of the same sort.",
            )
        } else if meeting.parsed::<Roll>("number")?.most() > MOST_COMPANY {
            (format!("At most {MOST_COMPANY} monsters can come with another"), "Lower “How many”.")
        } else {
            return None;
        };
        Some(meeting.problem(BAD_VALUE, "number", message, hint))
    })
}
