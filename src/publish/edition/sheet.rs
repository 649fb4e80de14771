//! The adventure sheet, and the words that the formats put around the book.

use super::Teller;
use super::conditions::SCORE;
use super::sentences::say;
use crate::gamebook::format::{Role, Rule, Statistic};
use crate::publish::document::{Field, Labels, Sheet, Text};
use crate::text::same_name;

impl Teller<'_> {
    pub(super) fn word(&self, key: &str) -> String {
        say!(self, key).plain()
    }

    pub(super) fn keeps_score(&self) -> bool {
        let mut mentions = self.book.mentions();
        mentions.any(|(_, m)| m.role == Role::QuantityChanged && same_name(&m.name, SCORE))
    }

    pub(super) fn sheet(&self) -> Sheet {
        let player = self.book.player();
        let field = |label: String, start: String| Field { label, start, dice: String::new() };
        let statistic = |Statistic { name, start, .. }: &Statistic| match start.dice {
            0 => field(name.clone(), start.to_string()),
            _ => Field { dice: start.to_string(), ..field(name.clone(), String::new()) },
        };
        let mut numbers: Vec<_> = player.statistics.iter().map(statistic).collect();
        numbers.push(field(self.word("sheet_gold"), player.gold.to_string()));
        numbers.extend(self.book.good_rules().filter_map(|rule| match rule {
            Rule::Counter { name, start, .. } => Some(field(name.clone(), start.to_string())),
            _ => None,
        }));
        numbers.extend((self.keeps_score()).then(|| field(self.word("sheet_score"), "0".into())));
        let lists = [
            ("sheet_codewords", self.uses(Role::MarkSet)),
            ("sheet_notes", true),
            ("sheet_foes", self.book.scenes().iter().any(|s| s.is_fight())),
        ];
        let lists = lists.into_iter().filter(|(_, is_used)| *is_used);
        let sorts = self.book.sorts().map(|(name, most, members)| {
            let held: Vec<_> = player
                .items
                .iter()
                .filter(|own| members.iter().any(|member| same_name(member, own)))
                .cloned()
                .collect();
            field(most.map_or(name.into(), |most| format!("{name} ({most})")), held.join("\n"))
        });
        let chosen = self.book.good_rules().filter_map(|rule| match rule {
            Rule::Choose { title, .. }
                if self.book.mentions().any(|(_, own)| {
                    own.role == Role::MarkSet && self.book.chosen_as(&own.name) == Some(title)
                }) =>
            {
                Some(field(Text::from(title).with_first(str::to_uppercase).plain(), String::new()))
            }
            _ => None,
        });
        let is_sorted = |item: &&String| {
            self.book.sorts().any(|(.., members)| members.iter().any(|own| same_name(own, item)))
        };
        let loose: Vec<_> = player.items.iter().filter(|own| !is_sorted(own)).cloned().collect();
        let items = field(self.word("sheet_items"), loose.join("\n"));
        Sheet {
            heading: self.word("sheet"),
            numbers,
            lists: (chosen.chain(sorts).chain([items]))
                .chain(lists.map(|(key, _)| field(self.word(key), String::new())))
                .collect(),
        }
    }

    pub(super) fn labels(&self) -> Labels {
        Labels {
            genre: self.word("genre"),
            contents: self.word("contents"),
            story: self.word("story"),
            cover: self.word("cover"),
            begin: self.word("button_begin"),
            resume: self.word("button_resume"),
            restart: self.word("button_restart"),
            restart_question: self.word("restart_question"),
            back: self.word("button_back"),
            dice: self.word("button_dice"),
            sheet: self.word("button_sheet"),
            go_to: self.word("go_to"),
            no_such_section: self.word("no_such_section"),
            initial: self.word("sheet_initial"),
        }
    }
}
