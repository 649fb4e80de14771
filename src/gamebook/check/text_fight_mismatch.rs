//! A foe whose figures in the prose are not those of the fight.

use super::Checker;
use crate::gamebook::edit::{fighters, reworded, store};
use crate::gamebook::format::{Entry, Fight, FightRule, Purpose};
use crate::gamebook::model::Part;
use crate::gamebook::wording::PrintedFoe;
use crate::problem::{Code, Problem};
use crate::text::{Edit, Span};

pub(crate) const TEXT_FIGHT_MISMATCH: Code =
    Code::warning("text-fight-mismatch", "Text and fights differ")
        .when("The prose gives a foe other figures than the fight does.")
        .fixed_by("Change the text; change the fight");

impl Checker<'_> {
    pub(super) fn text_fights(&mut self) {
        let (book, player) = (self.book, self.book.player());
        let figures = |skill: Option<i32>, life: i32| {
            let named = |purpose, figure| Some(format!("{} {figure}", player.name_of(purpose)?));
            let both =
                [skill.and_then(|skill| named(Purpose::Attack, skill)), named(Purpose::Life, life)];
            both.into_iter().flatten().collect::<Vec<_>>().join(" and ")
        };
        for (node, scene) in book.scenes().iter().enumerate() {
            let Some(fight) = scene.good_fight().filter(|_| !self.unwritten[node]) else {
                continue;
            };
            let all = fighters(fight);
            for (place, own) in all.iter().enumerate() {
                let Some(printed) = own.printed(scene, place, all.len()) else {
                    continue;
                };
                let changes = own.restate(printed);
                let Some((first, _)) = changes.first() else {
                    continue;
                };
                let said = figures(own.skill.and(printed.skill), printed.life);
                let played = figures(printed.skill.and(own.skill), own.life);
                let message =
                    format!("The text gives {} {said}, but the fight has {played}", own.name);
                let line = 1 + scene.text()[..first.start].matches('\n').count();
                let span = Span { line, start: first.start, end: first.end };
                let (file, hint) =
                    (scene.file(Part::Text), "Change the text, or change the fight.");
                let text = Edit::write(&file, reworded(scene.text(), &changes));
                let mut problem =
                    Problem::new(TEXT_FIGHT_MISMATCH, file, Some(span), message, hint)
                        .about(own.name)
                        .fix(format!("Change the text to {played}"), vec![text]);
                if let Some(edit) = store(
                    book,
                    self.files,
                    &scene.file(Part::Fight),
                    &as_printed(fight, place, printed),
                ) {
                    problem = problem.fix(format!("Change the fight to {said}"), vec![edit]);
                }
                self.report(problem);
            }
        }
    }
}

/// The fight, with the printed figures for the foe at `place`.
fn as_printed(fight: &Fight, place: usize, printed: &PrintedFoe) -> Fight {
    let (mut fight, mut further) = (fight.clone(), 0);
    if place == 0 {
        fight.life = printed.life;
    }
    for rule in &mut fight.rules {
        match rule {
            Entry::Good(FightRule::Skill(skill)) if place == 0 => {
                *skill = printed.skill.unwrap_or(*skill)
            }
            Entry::Good(FightRule::Foe { skill, life, .. }) => {
                further += 1;
                if further == place {
                    (*skill, *life) = (skill.map(|own| printed.skill.unwrap_or(own)), printed.life);
                }
            }
            _ => {}
        }
    }
    fight
}
