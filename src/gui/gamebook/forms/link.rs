//! The form for a scene's links.

use egui::{RichText, Ui};

use super::condition::ClauseKind;
use super::form::{BookForm, COUNT};
use super::ranges::ranges;
use crate::gamebook::describe::{describe_trial, success_chance};
use crate::gamebook::format::{
    Effect, Entry, Link, Links, MOST_DICE, Outcome, Purpose, Target, Trial,
};
use crate::gui::form::list::{Rearrange, rows};
use crate::gui::form::{Look, keep_together, remaining};
use crate::gui::widgets::{self, icon};
use crate::text::percent;

#[derive(Clone, Copy, PartialEq, Eq)]
enum LinkKind {
    Always,
    Otherwise,
    If(ClauseKind),
    Test { printed: bool },
    Roll(u32),
    Puzzle,
}

impl LinkKind {
    fn of(link: &Link) -> Self {
        match (&link.trial, link.condition.clauses.first()) {
            (Trial::Test { printed, .. }, _) => Self::Test { printed: *printed },
            (Trial::Roll { dice }, _) => Self::Roll(*dice),
            (Trial::Answer(_), _) => Self::Puzzle,
            _ if link.otherwise => Self::Otherwise,
            (_, Some(clause)) => Self::If(ClauseKind::of(clause)),
            (_, None) => Self::Always,
        }
    }

    fn label(self) -> &'static str {
        match self {
            Self::Always => "Always",
            Self::Otherwise => "Otherwise",
            Self::If(clause) => clause.label(),
            Self::Test { printed: false } => "Test (a tie fails)",
            Self::Test { printed: true } => "Test (a tie passes)",
            Self::Roll(1) => "Roll one die",
            Self::Roll(_) => "Roll two dice",
            Self::Puzzle => "Puzzle",
        }
    }

    fn offered(form: &BookForm) -> Vec<(Self, String)> {
        let labelled = |kind: Self| (kind, kind.label().to_owned());
        let classic = [
            Self::Always,
            Self::If(ClauseKind::ALL[0]),
            Self::Otherwise,
            Self::Test { printed: false },
            Self::Roll(1),
        ];
        let mut kinds: Vec<_> = classic.map(labelled).into();
        if form.extended() {
            kinds.push((Self::Always, String::new()));
            kinds.extend([Self::Test { printed: true }, Self::Roll(2), Self::Puzzle].map(labelled));
            kinds.extend(ClauseKind::ALL[1..].iter().map(|clause| labelled(Self::If(*clause))));
        }
        kinds
    }

    fn impose(self, form: &BookForm, link: &mut Link) {
        let old_kind = Self::of(link);
        let old_clause = matches!(old_kind, Self::If(_)).then(|| link.condition.clauses.remove(0));
        link.otherwise &= old_kind != Self::Otherwise
            && matches!(self, Self::Test { .. } | Self::Roll(_) | Self::Puzzle);
        let trial = match (self, &link.trial) {
            (Self::Test { printed }, Trial::Test { quantity, dice, cost, .. }) => {
                Trial::Test { printed, quantity: quantity.clone(), dice: *dice, cost: *cost }
            }
            (Self::Test { printed }, _) => {
                let player = form.module.player();
                let luck = player.name_of(Purpose::Luck);
                let other =
                    player.name_of(Purpose::Flight).or(player.statistics.first().map(|s| &*s.name));
                let cost = i32::from(luck.is_some());
                Trial::Test {
                    printed,
                    quantity: luck.or(other).unwrap_or("Agility").into(),
                    dice: 2,
                    cost,
                }
            }
            (Self::Roll(dice), _) => Trial::Roll { dice },
            (Self::Puzzle, _) => Trial::Answer("the answer".into()),
            (Self::If(kind), _) => {
                link.condition.clauses.insert(0, kind.make(form, old_clause.as_ref()));
                Trial::None
            }
            (Self::Always | Self::Otherwise, _) => {
                link.condition.clauses.clear();
                link.condition.once &= self == Self::Always;
                link.otherwise = self == Self::Otherwise;
                Trial::None
            }
        };
        link.set_trial(trial);
    }
}

pub(super) fn links(form: &mut BookForm, ui: &mut Ui, links: &mut Links) {
    let mut piece = 0;
    rows(form, ui, "Link", links, |form, ui, _, entry| {
        let pieces = piece..piece + entry.piece_count();
        piece = pieces.end;
        // The fight has a form of its own.
        if entry.good().is_some_and(|link| link.trial == Trial::Fight) {
            return None;
        }
        let card = widgets::card(ui).show(ui, |ui| {
            ui.set_min_width(ui.available_width());
            let asked = match entry {
                Entry::Broken(text) => form.broken(ui, text, pieces.start),
                Entry::Good(link) => form.link(ui, link, pieces.start),
            };
            form.problems_at(ui, pieces);
            asked
        });
        card.inner
    });
}

pub(super) fn add_button(form: &mut BookForm, ui: &mut Ui, links: &mut Links) {
    let button = widgets::quiet(ui, icon::PLUS, "Add a link");
    form.register(&button, "");
    if button.clicked() {
        let target = form.editor.outline().free_numbers().next().unwrap_or_default();
        links.push(Entry::Good(Link::always(Target::Scene(target))));
        form.await_field(&format!("Link {}", links.len()));
    }
}

impl BookForm<'_> {
    /// `head` is the piece that holds the link's condition.
    fn link(&mut self, ui: &mut Ui, link: &mut Link, head: usize) -> Option<Rearrange> {
        let after_targets = head + 1 + link.targets.len();
        let first_effect = after_targets + usize::from(link.description.is_some());
        let row = ui.horizontal(|ui| {
            self.at(after_targets..first_effect.max(after_targets + 1));
            let look =
                Look::new("description", remaining(ui, 1)).empty_means("What the player chooses");
            let read =
                |text: &str| Some(Some(text.trim().to_owned())).filter(|_| !text.trim().is_empty());
            self.field(
                ui,
                look,
                &mut link.description,
                |text| text.clone().unwrap_or_default(),
                read,
            );
            self.row_menu(ui, |form, ui| form.extended() && form.link_items(ui, link))
        });
        self.at_piece(head);
        self.link_head(ui, link, head);
        self.outcomes(ui, link, head + 1);
        let trial = link.trial.clone();
        rows(self, ui, "effect", &mut link.effects, |form, ui, index, effect| {
            form.at_piece(first_effect + index);
            ui.separator();
            form.effect_outcome(ui, &trial, &mut effect.on);
            form.event(ui, &mut effect.event)
        });
        row.inner
    }

    fn link_items(&mut self, ui: &mut Ui, link: &mut Link) -> bool {
        let mut changed = !link.otherwise && self.condition_items(ui, &mut link.condition);
        if link.trial != Trial::None && link.condition.is_always() {
            changed |= ui
                .checkbox(&mut link.otherwise, "Only when the link above is not offered")
                .changed();
        }
        if let Trial::Test { cost: cost @ 0, .. } = &mut link.trial
            && widgets::button(ui, icon::MINUS_CIRCLE, "The test costs a point").clicked()
        {
            (*cost, changed) = (1, true);
        }
        if widgets::button(ui, icon::LIGHTNING, "Add an effect").clicked() {
            link.effects.push(Effect { on: Outcome::Any, event: self.some_event() });
            changed = true;
        }
        ui.separator();
        changed
    }

    fn link_head(&mut self, ui: &mut Ui, link: &mut Link, head: usize) {
        let kind = LinkKind::of(link);
        self.once_mark(ui, &mut link.condition);
        if link.otherwise && kind != LinkKind::Otherwise {
            ui.checkbox(&mut link.otherwise, "Only when the link above is not offered");
        }
        let own = usize::from(matches!(kind, LinkKind::If(_)));
        let mut further = link.condition.clauses.split_off(own.min(link.condition.clauses.len()));
        if own == 0 {
            self.clauses(ui, &mut further);
        }
        let label = match kind {
            LinkKind::If(ClauseKind::Compare) => "If",
            LinkKind::Test { .. } => "Test",
            _ => kind.label(),
        };
        let row = ui.horizontal_wrapped(|ui| {
            let picked = self.pick(ui, "kind", (&kind, label), LinkKind::offered);
            link.condition.clauses.iter_mut().for_each(|clause| self.clause_fields(ui, clause, 0));
            self.trial(ui, &mut link.trial);
            if let (LinkKind::Always | LinkKind::Otherwise, [target]) =
                (kind, &mut link.targets[..])
            {
                self.at_piece(head + 1);
                self.arrow_to(ui, target);
            }
            picked
        });
        if own == 1 {
            self.clauses(ui, &mut further);
        }
        link.condition.clauses.append(&mut further);
        if let Some(kind) = row.inner {
            kind.impose(self, link);
            match kind {
                LinkKind::If(ClauseKind::Item(_)) => self.await_field("item"),
                LinkKind::If(ClauseKind::Mark(_)) => self.await_field("codeword"),
                LinkKind::If(ClauseKind::Wielding(_)) => self.await_field("weapon"),
                LinkKind::Puzzle => self.await_field("answer"),
                _ => {}
            }
        }
    }

    fn arrow_to(&mut self, ui: &mut Ui, target: &mut Target) {
        keep_together(ui, 128.0);
        ui.label(RichText::new(icon::ARROW_RIGHT).weak());
        self.target(ui, "target", target);
    }

    fn trial(&mut self, ui: &mut Ui, trial: &mut Trial) {
        match trial {
            Trial::Test { quantity, dice, cost, .. } => {
                self.pick_name(ui, "statistic", quantity, |form| form.quantities(&[]));
                self.count(ui, "dice", dice, MOST_DICE);
                ui.label(if *dice == 1 { "die" } else { "dice" });
                if *cost != 0 {
                    ui.label("· costs");
                    self.number(ui, "cost", cost, COUNT);
                }
            }
            Trial::Answer(text) => {
                _ = self.words(
                    ui,
                    Look::new("answer", remaining(ui, 0)).empty_means("The answer"),
                    text,
                )
            }
            Trial::None | Trial::Roll { .. } | Trial::Fight => {}
        }
    }

    /// `first` is the piece that holds the first target.
    fn outcomes(&mut self, ui: &mut Ui, link: &mut Link, first: usize) {
        match (LinkKind::of(link), &link.trial) {
            (LinkKind::Always | LinkKind::Otherwise, _) => {}
            (_, Trial::Roll { dice }) => {
                ranges(self, ui, *dice, &mut link.targets, |form, ui, range, target| {
                    form.at(first + range.start..first + range.end);
                    form.arrow_to(ui, target);
                })
            }
            (_, Trial::Test { printed, quantity, dice, .. }) => {
                let odds = self
                    .module
                    .player()
                    .statistic(quantity)
                    .map(|s| success_chance(s, *printed, *dice));
                for (success, name) in [(true, "Success"), (false, "Failure")] {
                    let index = usize::from(success != *printed);
                    let odds = odds.map(|odds| {
                        format!(" · {}", percent(if success { odds } else { 1.0 - odds }, 0))
                    });
                    let words = format!(
                        "{name}: {}{}",
                        describe_trial(*printed, quantity, success),
                        odds.unwrap_or_default()
                    );
                    ui.horizontal_wrapped(|ui| {
                        widgets::column(ui, 196.0, words)
                            .on_hover_text("The chance is that of a new character.");
                        self.at_piece(first + index);
                        self.within(&name.to_lowercase(), |form| {
                            form.arrow_to(ui, &mut link.targets[index])
                        });
                    });
                }
            }
            _ => {
                self.at_piece(first);
                ui.horizontal(|ui| {
                    link.targets.iter_mut().for_each(|target| self.arrow_to(ui, target))
                });
            }
        }
    }

    fn effect_outcome(&mut self, ui: &mut Ui, trial: &Trial, on: &mut Outcome) {
        let label = |outcome: Outcome| match outcome {
            Outcome::Any if trial.outcomes() == 1 => "On the way",
            Outcome::Any => "Whatever the dice",
            Outcome::Success => "On success",
            Outcome::Failure => "On failure",
            Outcome::Totals(..) => "On a roll of",
        };
        let (outcomes, totals) = match *trial {
            Trial::Test { .. } => (vec![Outcome::Any, Outcome::Success, Outcome::Failure], 0..=0),
            Trial::Roll { dice } => {
                let own = if matches!(on, Outcome::Totals(..)) { *on } else { trial.outcome(0) };
                (vec![Outcome::Any, own], dice as i32..=6 * dice as i32)
            }
            _ => {
                widgets::hint(ui, label(Outcome::Any));
                return;
            }
        };
        ui.horizontal_wrapped(|ui| {
            let options = |_: &Self| {
                outcomes.iter().map(|outcome| (*outcome, label(*outcome).to_owned())).collect()
            };
            *on = self.pick(ui, "outcome", (on, label(*on)), options).unwrap_or(*on);
            if let Outcome::Totals(low, high) = on {
                self.totals(ui, (low, high), totals);
            }
        });
    }

    /// The two ends of a range of totals. Moving one past the other takes it along.
    pub(crate) fn totals(
        &mut self,
        ui: &mut Ui,
        (low, high): (&mut i32, &mut i32),
        all: std::ops::RangeInclusive<i32>,
    ) {
        let options = |_: &Self| all.clone().map(|total| (total, total.to_string())).collect();
        if let Some(picked) = self.pick(ui, "from", (low, &low.to_string()), options) {
            (*low, *high) = (picked, picked.max(*high));
        }
        ui.label("to");
        if let Some(picked) = self.pick(ui, "to", (high, &high.to_string()), options) {
            (*low, *high) = (picked.min(*low), picked);
        }
    }
}
