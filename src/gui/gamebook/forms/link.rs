//! The form for a scene's links.

use egui::{RichText, Ui};

use super::condition::ClauseKind;
use super::form::{BookForm, COUNT};
use super::names::Names;
use super::ranges::ranges;
use crate::gamebook::describe::{describe_trial, success_chance};
use crate::gamebook::format::{
    Clause, Effect, Entry, HIGHEST_TOTAL, Link, Links, Modifier, Outcome, Purpose, Target, Trial,
};
use crate::gui::form::list::{Rearrange, rows};
use crate::gui::form::{Look, keep_together, remaining};
use crate::gui::widgets::{self, icon};
use crate::play::{Die, Throw};
use crate::text::{percent, same_name};

#[derive(Clone, Copy, PartialEq, Eq)]
enum LinkKind {
    Always,
    Otherwise,
    If(ClauseKind),
    Test { printed: bool },
    Either,
    Roll(u32),
    RollOther,
    Puzzle,
    Trade { sells: bool },
}

impl LinkKind {
    fn of(link: &Link) -> Self {
        match (&link.trial, link.condition.clauses.first()) {
            (Trial::Test { printed, .. }, _) => Self::Test { printed: *printed },
            (Trial::Roll { dice: dice @ Throw { count: 1..=2, die: Die::SIX }, bands }, _)
                if bands.is_empty() =>
            {
                Self::Roll(dice.count)
            }
            (Trial::Roll { .. }, _) => Self::RollOther,
            (Trial::Trade { sells, .. }, _) => Self::Trade { sells: *sells },
            (Trial::Answer(_), _) => Self::Puzzle,
            _ if link.otherwise => Self::Otherwise,
            (_, Some(Clause::Any(_))) => Self::Either,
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
            Self::RollOther => "Roll other dice",
            Self::Either => "If one thing or another",
            Self::Trade { sells: false } => "Buy",
            Self::Trade { sells: true } => "Sell",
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
            kinds.extend(
                [
                    Self::Test { printed: true },
                    Self::Roll(2),
                    Self::RollOther,
                    Self::Puzzle,
                    Self::Trade { sells: false },
                    Self::Trade { sells: true },
                    Self::Either,
                ]
                .map(labelled),
            );
            kinds.extend(ClauseKind::ALL[1..].iter().map(|clause| labelled(Self::If(*clause))));
        }
        kinds
    }

    fn impose(self, form: &BookForm, link: &mut Link) {
        let old_kind = Self::of(link);
        let old_clause = matches!(old_kind, Self::If(_)).then(|| link.condition.clauses.remove(0));
        link.otherwise &= old_kind != Self::Otherwise
            && matches!(self, Self::Test { .. } | Self::Roll(_) | Self::RollOther | Self::Puzzle);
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
                    dice: Throw::six(2),
                    cost,
                }
            }
            (Self::Roll(count), _) => Trial::roll(Throw::six(count)),
            (Self::RollOther, _) => halves(Die::DIGIT.times(1)),
            (Self::Trade { sells }, Trial::Trade { item, price, .. }) => {
                Trial::Trade { item: item.clone(), price: *price, sells }
            }
            (Self::Trade { sells }, _) => Trial::Trade { item: form.some_item(), price: 1, sells },
            (Self::Either, _) => {
                let other = || ClauseKind::Item(true).make(form, None);
                link.condition
                    .clauses
                    .insert(0, Clause::Any(vec![old_clause.unwrap_or_else(other), other()]));
                Trial::None
            }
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
        if link.targets.is_empty() {
            (link.description, link.effects) = (None, Vec::new());
        }
    }
}

/// A roll with two ranges, as even as can be.
fn halves(dice: Throw) -> Trial {
    let middle = dice.least().midpoint(dice.most());
    Trial::Roll { dice, bands: vec![(dice.least(), middle), (middle + 1, dice.most())] }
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
    let last = links
        .iter()
        .rposition(|own| own.good().is_some_and(|own| matches!(own.trial, Trial::Trade { .. })));
    if form.extended()
        && widgets::quiet(ui, icon::STOREFRONT, "Add a price")
            .on_hover_text("Something that the player can buy or sell here")
            .clicked()
    {
        let place = last.map_or(0, |last| last + 1);
        links.insert(place, Entry::Good(Link::trade(form.some_item(), 1, false)));
        form.await_field(&format!("Link {}", place + 1));
    }
}

impl BookForm<'_> {
    /// `head` is the piece that holds the link's condition.
    fn link(&mut self, ui: &mut Ui, link: &mut Link, head: usize) -> Option<Rearrange> {
        if link.targets.is_empty() {
            self.at_piece(head);
            return self.trade(ui, link);
        }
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
        let (trial, first_modifier) = (link.trial.clone(), first_effect);
        let first_effect = first_effect + link.modifiers.len();
        rows(self, ui, "modifier", &mut link.modifiers, |form, ui, index, modifier| {
            form.at_piece(first_modifier + index);
            ui.separator();
            form.modifier(ui, modifier)
        });
        rows(self, ui, "effect", &mut link.effects, |form, ui, index, effect| {
            form.at_piece(first_effect + index);
            ui.separator();
            form.effect_outcome(ui, &trial, &mut effect.on);
            form.event(ui, &mut effect.event)
        });
        row.inner
    }

    /// A line of a price list.
    fn trade(&mut self, ui: &mut Ui, link: &mut Link) -> Option<Rearrange> {
        self.once_mark(ui, &mut link.condition);
        self.clauses(ui, &mut link.condition.clauses);
        let kind = LinkKind::of(link);
        let row = ui.horizontal_wrapped(|ui| {
            let picked = self.pick(ui, "kind", (&kind, kind.label()), LinkKind::offered);
            if let Trial::Trade { item, price, .. } = &mut link.trial {
                self.named(
                    ui,
                    Look::new("item", (remaining(ui, 1) - 112.0).max(70.0)),
                    Names::Items,
                    item,
                );
                keep_together(ui, 135.0);
                ui.label("for");
                self.number(ui, "price", price, COUNT);
                ui.label("gold");
            }
            picked.into_iter().for_each(|kind| kind.impose(self, link));
            self.row_menu(ui, |form, ui| form.condition_items(ui, &mut link.condition))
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
        if link.trial.dice().is_some()
            && widgets::button(ui, icon::PLUS_MINUS, "Add to the roll").clicked()
        {
            link.modifiers.push(Modifier { by: 1, when: Vec::new() });
            changed = true;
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
            LinkKind::RollOther => "Roll",
            LinkKind::Either => "Then",
            _ => kind.label(),
        };
        let row = ui.horizontal_wrapped(|ui| {
            let picked = self.pick(ui, "kind", (&kind, label), LinkKind::offered);
            link.condition.clauses.iter_mut().for_each(|clause| self.clause_fields(ui, clause, 0));
            let mut trial = link.trial.clone();
            self.trial(ui, &mut trial);
            if trial != link.trial {
                link.set_trial(trial);
            }
            if let (LinkKind::Always | LinkKind::Otherwise | LinkKind::Either, [target]) =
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
                LinkKind::If(ClauseKind::Visited(_)) => self.await_field("scene"),
                LinkKind::If(ClauseKind::Compare) => self.await_field("value"),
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
                let luck = self.module.player().name_of(Purpose::Luck);
                let usual_cost =
                    |quantity: &str| i32::from(luck.is_some_and(|own| same_name(own, quantity)));
                let (before, is_usual) = (quantity.clone(), *cost == usual_cost(quantity));
                self.pick_name(ui, "statistic", quantity, |form| form.quantities(&[]));
                if is_usual && *quantity != before {
                    *cost = usual_cost(quantity);
                }
                self.dice(ui, dice);
                if *cost != 0 || ui.memory(|memory| memory.has_focus(self.id("cost"))) {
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
            Trial::Roll { dice, bands }
                if !bands.is_empty() || ![1, 2].map(Throw::six).contains(dice) =>
            {
                let mut new = *dice;
                self.dice(ui, &mut new);
                if new != *dice && new.count > 0 {
                    *trial = halves(new);
                }
            }
            Trial::None | Trial::Roll { .. } | Trial::Fight | Trial::Trade { .. } => {}
        }
    }

    /// `first` is the piece that holds the first target.
    fn outcomes(&mut self, ui: &mut Ui, link: &mut Link, first: usize) {
        let certain = link
            .modifiers
            .iter()
            .filter(|own| own.when.is_empty())
            .map(|own| own.by)
            .fold(0, i32::saturating_add);
        match (LinkKind::of(link), &link.trial) {
            (LinkKind::Always | LinkKind::Otherwise | LinkKind::Either, _) => {}
            (_, &Trial::Roll { dice, .. }) => self.roll_outcomes(ui, link, dice, first),
            (_, Trial::Test { printed, quantity, dice, .. }) => {
                let odds = self
                    .module
                    .player()
                    .statistic(quantity)
                    .map(|s| success_chance(s, *printed, *dice, certain));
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

    /// The form has a target for each total that the modifiers allow. The file has ranges.
    fn roll_outcomes(&mut self, ui: &mut Ui, link: &mut Link, dice: Throw, first: usize) {
        let (lowest, last) = link.trial.totals().into_inner();
        let raised = link
            .modifiers
            .iter()
            .map(|own| own.by.clamp(0, 100))
            .fold(dice.most(), |sum, by| sum + by);
        let mut targets: Vec<_> = link.ways().map(|(_, target)| target.clone()).collect();
        targets.extend(
            targets
                .last()
                .cloned()
                .into_iter()
                .flat_map(|top| (last..raised.min(HIGHEST_TOTAL)).map(move |_| top.clone())),
        );
        let (before, trial) = (targets.clone(), link.trial.clone());
        let piece = |at: usize| {
            let total =
                Outcome::Totals((lowest + at as i32).min(last), (lowest + at as i32).min(last));
            first
                + (0..trial.outcomes())
                    .position(|index| trial.outcome(index).covers(total))
                    .unwrap_or(0)
        };
        let written: Vec<_> = match &trial {
            Trial::Roll { bands, .. } => {
                bands.iter().map(|band| (band.0 - lowest).max(0) as usize).collect()
            }
            _ => Vec::new(),
        };
        ranges(self, ui, (dice, lowest, &written), &mut targets, |form, ui, range, target| {
            form.at(piece(range.start)..piece(range.end - 1) + 1);
            form.arrow_to(ui, target);
        });
        if targets == before {
            return;
        }
        if trial == Trial::roll(dice) && targets.len() == link.targets.len() {
            link.targets = targets;
            return;
        }
        let (mut bands, mut low) = (Vec::new(), lowest);
        for run in targets.chunk_by(|a, b| a == b) {
            bands.push((low, low + run.len() as i32 - 1));
            low += run.len() as i32;
        }
        targets.dedup();
        (link.trial, link.targets) = (Trial::Roll { dice, bands }, targets);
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
            Trial::Roll { .. } => {
                let own = if matches!(on, Outcome::Totals(..)) { *on } else { trial.outcome(0) };
                (vec![Outcome::Any, own], trial.totals())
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
