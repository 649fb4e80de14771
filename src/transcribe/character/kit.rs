//! What the character starts with: skills, things, and the lists to pick or roll them from.

use super::{Character, rules};
use crate::gamebook::format::{
    Action, Amount, Change, Clause, Comparison, Condition, Event, Held, ROLL, Rule,
};
use crate::gamebook::wording::{GOLD, Key, Passage, Stated, Stretch, TokenKind};
use crate::play::{Die, Throw};
use crate::transcribe::reading::{
    Find, Lexicon, ListEntry, Power, Thing, ThingKind, Ware, list_at, mentioned, powers,
};
use crate::transcribe::standing::power_rules;
use crate::transcribe::stock::Stock;

/// In sentences: how far from the word "gold" the dice for it may stand.
const GOLD_REACH: usize = 3;
/// In tokens.
const LONGEST_SUMMARY: usize = 16;

pub(crate) struct Kit {
    /// How many skills are chosen, and each with the words that say what it does.
    skills: (Option<i32>, Vec<(Thing, Stretch)>),
    menus: Vec<Menu>,
    carried: Vec<Find>,
}

struct Menu {
    count: i32,
    entries: Vec<ListEntry>,
}

impl Kit {
    pub(crate) fn read(front: &Passage) -> Self {
        let sentences = front.sentences();
        let count = front.find(Key::SkillCounts, front.all()).and_then(|hit| hit.number());
        let skills = sentences.iter().filter_map(|sentence| written_skill(front, sentence.clone()));
        let mut kit = Self {
            skills: (count, skills.collect()),
            menus: Vec::new(),
            carried: rules::starting_things(front, &Lexicon::default()).into_iter().collect(),
        };
        for sentence in sentences {
            let Some(picks) = front.find(Key::Picks, sentence.clone()) else { continue };
            let entries = list_at(front, &Lexicon::default(), front.line_end(sentence.end - 1));
            let count = picks.number().unwrap_or(1);
            if entries.len() as i32 <= count
                || kit.menus.last().is_some_and(|own| own.entries[0].line == entries[0].line)
            {
                continue;
            }
            if !front.has(Key::SkillWords, sentence) {
                kit.menus.push(Menu { count, entries });
            } else if kit.skills.1.is_empty() {
                let skill = |entry: ListEntry| match entry.ware {
                    Ware::Thing(thing) => Some((
                        Thing { kind: ThingKind::Skill, ..thing.clone() },
                        thing.stretch.end..entry.line.end,
                    )),
                    _ => None,
                };
                kit.skills = (Some(count), entries.into_iter().filter_map(skill).collect());
            }
        }
        kit
    }

    pub(crate) fn skills(&self) -> impl Iterator<Item = Thing> {
        self.skills.1.iter().map(|(skill, _)| skill.clone())
    }

    pub(crate) fn things(&self) -> impl Iterator<Item = Thing> {
        let listed = self.menus.iter().flat_map(|menu| &menu.entries).filter_map(|entry| {
            match &entry.ware {
                Ware::Thing(thing) => Some(thing.clone()),
                _ => None,
            }
        });
        listed.chain(self.carried.iter().map(|own| own.thing.clone()))
    }
}

/// The skill of "If you choose this skill, write ‘Healing: 1 point for each section’".
fn written_skill(front: &Passage, sentence: Stretch) -> Option<(Thing, Stretch)> {
    let told = front.find(Key::Learns, sentence.clone())?.end..sentence.end;
    let start = told.clone().find(|at| front.tokens[*at].spoken)?;
    let end = (start..told.end).find(|at| !front.tokens[*at].spoken).unwrap_or(told.end);
    let words = (start..end).take_while(|at| front.kind(*at) == Some(TokenKind::Word));
    let last = words.filter(|at| !front.is_small_word(*at)).last()?;
    Some((
        Thing::named(&front.one_line(start..last + 1), ThingKind::Skill, front.language),
        last + 1..end,
    ))
}

impl Character {
    /// Gives the player what the opening pages list, and enters it in the stock.
    pub(crate) fn equip(&mut self, front: &Passage, kit: &Kit, stock: &mut Stock) {
        self.choose_skills(front, kit, &stock.lexicon);
        for find in rules::starting_things(front, &stock.lexicon) {
            stock.register(&find);
            let new =
                stock.items_in(&find).into_iter().filter(|name| !self.player.items.contains(name));
            self.player.items.extend(new.collect::<Vec<_>>());
        }
        self.rules.extend(rolled_gold(front).map(|action| Rule::AtStart(action.into())));
        kit.menus.iter().for_each(|menu| self.offer(front, menu, stock));
        stock.is_armed = stock.items.iter().any(|own| own.find.thing.is_weapon);
        if !stock.is_armed && std::mem::take(&mut self.unarmed) != 0 {
            self.doubts.push("The rules punish fighting with no weapon, but no starting weapon was found, so it costs nothing".into());
        }
    }

    /// Gives the player what the sections ask for and never give, if the opening pages name it.
    pub(crate) fn add_heirlooms(&mut self, front: &Passage, stock: &mut Stock) {
        let named = front
            .sentences()
            .into_iter()
            .flat_map(|own| mentioned(front, own, stock.lexicon.capitalises));
        for thing in named.filter(|own| own.stands_out && own.words.len() > 1).collect::<Vec<_>>() {
            let is_given = stock.items.iter().any(|own| own.find.thing.is_a(&thing));
            let line = (0..=thing.stretch.start)
                .rfind(|at| front.tokens[*at].opens_line)
                .unwrap_or(0)..front.line_end(thing.stretch.start);
            if !is_given
                && stock.lexicon.served_by(&thing).next().is_some()
                && front.has(Key::Keeps, line)
            {
                let find = Find { thing, is_special: true, ..Find::default() };
                stock.register(&find);
                self.player.items.extend(stock.items_in(&find));
            }
        }
    }

    fn choose_skills(&mut self, front: &Passage, kit: &Kit, lexicon: &Lexicon) {
        // Where the rules list none, the sections' conditions show what there is to choose.
        let asked = lexicon.skills.iter().map(|skill| (skill.clone(), 0..0));
        let skills: Vec<_> =
            if kit.skills.1.is_empty() { asked.collect() } else { kit.skills.1.clone() };
        if skills.is_empty() {
            return;
        }
        let count = kit.skills.0.unwrap_or_else(|| {
            let half = skills.len().div_ceil(2) as i32;
            self.doubts
                .push(format!("How many skills a player chooses was not found, so it is {half}"));
            half
        });
        let title = front.language.say(Key::SaySkills).into();
        self.rules.push(Rule::Choose { count: count.min(skills.len() as i32), title });
        let option = |(skill, _): &(Thing, _)| Rule::Option {
            label: skill.name.clone(),
            event: Action::Mark(skill.name.clone()).into(),
        };
        self.rules.extend(skills.iter().map(option));
        let mut from = 0;
        for (Thing { name, .. }, about) in skills {
            // The lines before a skill's summary describe it.
            let lines = (from..about.start).rev().filter(|at| front.tokens[*at].opens_line);
            let described = lines.take(2).last().unwrap_or(about.start)..about.start;
            from = about.end;
            let feeds =
                front.has(Key::Fed, described.clone()) && !front.has(Key::Barren, described);
            let changes = front.changes(about.clone(), None);
            let mut all =
                powers(front, lexicon, about.clone(), &changes.iter().collect::<Vec<_>>());
            // A long description hedges what it grants.
            all.retain(|own| !own.is_used_up() && about.len() <= LONGEST_SUMMARY);
            if all.is_empty()
                && (about.len() > LONGEST_SUMMARY
                    || about.clone().any(|at| front.digits(at).is_some()))
            {
                self.doubts.push(format!(
                    "What {name} does was not made a rule: “{}”",
                    front.one_line(about).trim_start_matches([':', ' '])
                ));
            }
            self.feeding.extend((feeds || all.contains(&Power::Feeds)).then(|| name.clone()));
            let held = Held::Codeword(name);
            self.rules.extend(all.iter().flat_map(|own| power_rules(&held, own, front.language)));
        }
    }

    fn offer(&mut self, front: &Passage, menu: &Menu, stock: &mut Stock) {
        let after = menu.entries.last().map_or(0, |own| own.line.end);
        let doses =
            front.find(Key::Doses, after..front.line_end(after)).and_then(|hit| hit.number());
        let mut gifts = Vec::new();
        for entry in &menu.entries {
            let gift = match (&entry.ware, entry.find(front, &stock.lexicon)) {
                (Ware::Supply(name, count), _) => {
                    (format!("{count} {name}"), vec![Action::change(name, Change::Add, *count)])
                }
                (_, Some(mut find)) => {
                    let doses = doses
                        .filter(|doses| *doses > 1 && find.powers.iter().any(Power::is_used_up));
                    find.thing.count = find.thing.count.or(doses);
                    if find.powers.is_empty() && front.has(Key::Sums, entry.line.clone()) {
                        self.doubts.push(format!(
                            "What this does was not made a rule: “{}”",
                            front.one_line(entry.line.clone())
                        ));
                    }
                    stock.register(&find);
                    (find.thing.name.clone(), stock.gain(&find))
                }
                _ => continue,
            };
            gifts.push((entry.total, gift));
        }
        let Some(totals) = gifts.iter().map(|(total, _)| *total).collect::<Option<Vec<_>>>() else {
            self.rules.push(Rule::Choose {
                count: menu.count,
                title: front.language.say(Key::SayThings).into(),
            });
            let option = |(_, (label, actions))| Rule::Option {
                label,
                event: Event { condition: Condition::default(), actions },
            };
            return self.rules.extend(gifts.into_iter().map(option));
        };
        let dice = match (totals.iter().min(), totals.iter().max()) {
            (Some(0), _) => Die::DIGIT.times(1),
            (_, Some(..=6)) => Throw::six(1),
            _ => Throw::six(2),
        };
        self.rules.push(Rule::AtStart(Action::roll(Amount::rolled(dice, 0)).into()));
        for (total, (_, (_, actions))) in totals.into_iter().zip(gifts) {
            let condition = Clause::compare(ROLL, Comparison::Exactly, total).into();
            self.rules.push(Rule::AtStart(Event { condition, actions }));
        }
    }
}

/// The gold of "To find out how much is in the pouch, roll one die and add 10".
fn rolled_gold(front: &Passage) -> Option<Action> {
    let sentences = front.sentences();
    sentences.iter().enumerate().find_map(|(index, sentence)| {
        let roll = front.find(Key::Rolls, sentence.clone())?;
        let near = sentence.start..sentences[index..].iter().take(GOLD_REACH).next_back()?.end;
        let plus = front.find(Key::Additions, roll.end..near.end).and_then(|hit| hit.number());
        let rolled = Amount { plus: plus.unwrap_or(0), ..roll.amount? };
        let is_gold = |own: &Stated| {
            own.uses_roll
                && matches!(&own.action, Action::Change { quantity, .. } if quantity == GOLD)
        };
        front.changes(near, Some(rolled)).into_iter().find(is_gold).map(|own| own.action)
    })
}
