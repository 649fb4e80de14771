//! Links as sentences.

use super::deeds::{Deed, Step};
use super::said::Said;
use super::sentences::say;
use super::{Medium, Teller};
use crate::gamebook::format::{
    Amount, Change, Clause, Event, Link, Outcome, Purpose, Target, Trial,
};
use crate::gamebook::wording::{Key, Passage};
use crate::play::Throw;
use crate::publish::document::{Block, Style, Table, Text, Voice};
use crate::text::same_name;

/// What a link asks for, before it is put into words.
#[derive(Clone, Copy)]
enum Need<'a> {
    Clause(&'a Clause),
    Once,
    Noted,
    Learned(&'a str),
}

/// A link is offered when all of the needs are met, or with `holds` false, when any is not.
#[derive(Clone)]
struct Gate<'a> {
    needs: Vec<Need<'a>>,
    holds: bool,
}

impl<'a> Gate<'a> {
    fn of(link: &'a Link, before: Option<Self>) -> Self {
        if link.otherwise {
            let (needs, held) = before.map_or((Vec::new(), true), |gate| (gate.needs, gate.holds));
            return Self { needs, holds: !held };
        }
        let mut needs: Vec<_> = link.condition.clauses.iter().map(Need::Clause).collect();
        needs.extend(match link.targets.first() {
            Some(Target::Back) => Some(Need::Noted),
            Some(Target::Reference(word)) => Some(Need::Learned(word)),
            _ => None,
        });
        needs.extend(link.condition.once.then_some(Need::Once));
        Self { needs, holds: true }
    }
}

fn effects(link: &Link, outcome: Outcome) -> impl Iterator<Item = &Event> {
    let own = link.effects.iter().filter(move |e| e.on.covers(outcome));
    own.map(|effect| &effect.event)
}

/// The item, the price and whether the player sells, if the link is no more than that.
fn listed_trade(link: &Link) -> Option<(&str, i32, bool)> {
    match &link.trial {
        Trial::Trade { item, price, sells } if link.condition.is_always() && !link.otherwise => {
            Some((item, *price, *sells))
        }
        _ => None,
    }
}

impl Teller<'_> {
    fn price_list(&self, links: &[&Link], said: &Said) -> Option<Block> {
        let trades: Vec<_> = links.iter().filter_map(|link| listed_trade(link)).collect();
        if trades.iter().all(|(item, price, _)| said.price(item, *price)) {
            return None;
        }
        let ways: Vec<_> = [false, true]
            .into_iter()
            .filter(|way| trades.iter().any(|own| own.2 == *way))
            .collect();
        let mut table = Table::default();
        table.head.push(say!(self, "column_item").plain());
        table
            .head
            .extend(ways.iter().map(|sells| {
                say!(self, if *sells { "column_sell" } else { "column_buy" }).plain()
            }));
        for &(item, price, sells) in &trades {
            let gold = |price: i32| say!(self, "gold", n = price);
            table.sentences.push(
                say!(
                    self,
                    if sells { "sell" } else { "buy" },
                    item = self.item(item),
                    amount = gold(price)
                )
                .plain(),
            );
            if table.rows.iter().all(|row| !same_name(&row[0], item)) {
                let price = |way: &bool| {
                    trades
                        .iter()
                        .find(|own| own.2 == *way && same_name(own.0, item))
                        .map_or("–".into(), |own| gold(own.1).plain())
                };
                table
                    .rows
                    .push([item.to_owned()].into_iter().chain(ways.iter().map(price)).collect());
            }
        }
        Some(Block::Table(table))
    }

    pub(super) fn choices(&self, links: &[&Link], said: &Said) -> Vec<Block> {
        let (mut blocks, mut before) = (Vec::from_iter(self.price_list(links, said)), None);
        let played: Vec<_> =
            links.iter().map(|link| link.spelled_out(&self.book.common.vocabulary)).collect();
        for (written, link) in links.iter().zip(&played) {
            let gate = Gate::of(link, before.take());
            if listed_trade(written).is_some() {
                before = Some(gate);
                continue;
            }
            let is_own_number = matches!(&link.trial, Trial::Answer(answer)
                if self.medium != Medium::Twine && self.is_own_number(answer, link));
            let is_offered = said.link(link) || is_own_number && said.has(Key::Hidden);
            // A proviso names its link by the section, so no other link may lead there.
            let is_alone = || links.iter().filter(|own| own.targets == link.targets).count() == 1;
            blocks.extend(match is_offered.then(|| self.provisos(link, &gate, said)) {
                Some(None) => None,
                Some(Some(text)) if is_alone() => Some(Block::Paragraph(Voice::Instruction, text)),
                _ => Some(Block::Paragraph(Voice::Choice, self.choice(link, &gate))),
            });
            before = Some(gate);
        }
        blocks
    }

    fn gate(&self, Gate { needs, holds }: &Gate) -> Option<Text> {
        let either = |yes, no| if *holds { yes } else { no };
        let words = |need: &Need| match need {
            Need::Clause(clause) => self.clause(clause, *holds),
            Need::Once => say!(self, either("not_chosen", "chosen")),
            Need::Noted => say!(self, either("noted", "not_noted")),
            Need::Learned(word) => say!(self, either("learned", "not_learned"), word = *word),
        };
        match needs.iter().map(words).collect::<Vec<_>>() {
            all if all.is_empty() => (!holds).then(|| say!(self, "no_other")),
            all => Some(self.list(either("and", "or"), &all)),
        }
    }

    /// What the prose leaves out of a link that it offers.
    fn provisos(&self, link: &Link, gate: &Gate, said: &Said) -> Option<Text> {
        let scene = link.targets.iter().find_map(Target::scene)?;
        if matches!(link.trial, Trial::Answer(_)) && !said.sends_to(scene) {
            return None;
        }
        let is_said = |need: &Need| match need {
            Need::Clause(clause) => said.condition(clause, scene),
            _ => false,
        };
        let is_said = gate.needs.iter().all(is_said) || link.otherwise && said.hedges(scene);
        let section = self.bare_number(scene);
        let condition = self.gate(gate).filter(|_| !is_said);
        let proviso = condition.map(|c| say!(self, "proviso", section = &section, condition = c));
        let unsaid = effects(link, Outcome::Any).map(|event| self.step(&said.without(event)));
        let deed = Some(self.deed(unsaid)).filter(|deed| *deed != Deed::default());
        let way = |deed| say!(self, "on_the_way", section = &section, deed = deed);
        let all: Vec<_> =
            (proviso.into_iter()).chain(deed.map(|deed| self.tell(deed, way))).collect();
        Some(Text::joined(&all, " ")).filter(|text| !text.is_empty())
    }

    fn choice(&self, link: &Link, gate: &Gate) -> Text {
        let (label, gate) = (link.label(), self.gate(gate));
        let (deed, gate) = match &link.trial {
            Trial::Answer(answer) => match self.puzzle(answer, link) {
                Some(deed) if self.medium != Medium::Twine => (deed, gate),
                _ => {
                    let all: Vec<_> =
                        gate.into_iter().chain([say!(self, "puzzle_known")]).collect();
                    (self.outcomes(link), Some(self.list("and", &all)))
                }
            },
            _ => (self.outcomes(link), gate),
        };
        // A description may be all that a Twine story needs, or may say where to turn itself.
        let as_link = match (&link.targets[..], self.medium) {
            ([Target::Scene(to)], Medium::Twine) => {
                Some(Text::styled(label, Style::Link(self.headings.of(to).into())))
            }
            ([Target::Scene(to)], _) => Some(self.linked(label, &[to]))
                .filter(|text| text.links().any(|own| own == self.headings.of(to))),
            _ => None,
        };
        let Some(label) = as_link else {
            return self.offer(label, gate, deed);
        };
        let label = self.only_if(label, gate);
        match self.deed(effects(link, Outcome::Any).map(|event| self.step(event))) {
            deed if deed == Deed::default() => label,
            deed => self.labelled(label, deed),
        }
    }

    fn only_if(&self, label: Text, gate: Option<Text>) -> Text {
        match gate {
            Some(condition) => say!(self, "only_if", label = label, condition = condition),
            None => label,
        }
    }

    fn labelled(&self, label: Text, deed: Deed) -> Text {
        if label.plain().ends_with(['.', '?', '!', '…', ':']) {
            return Text::joined(&[label, self.tell_alone(deed)], " ");
        }
        self.tell(deed, |deed| say!(self, "labelled", label = label, deed = deed))
    }

    /// A description and what comes of it, as naturally as the description allows.
    pub(super) fn offer(&self, label: &str, gate: Option<Text>, deed: Deed) -> Text {
        let words = match label.strip_suffix('.') {
            Some(words) if !words.ends_with('.') => words,
            _ => label,
        };
        let (usual, clause) = (self.language.say(Key::SayContinue), deed.clause.plain());
        let passage = Passage::new(words, self.language, &[]);
        let only_rolls = !deed.sequel.is_empty()
            && (passage.find(Key::Rolls, passage.all()))
                .is_some_and(|hit| hit.stretch() == passage.all());
        let empty = [Link::CONTINUE, usual, &clause];
        if only_rolls || empty.iter().any(|empty| same_name(empty, words)) {
            return match gate {
                Some(condition) => self.tell_if(condition, deed),
                None => self.tell_alone(deed),
            };
        }
        let text = self.linked(words, &[]);
        if !self.sentences.opens_with("verbs", words)
            || words.contains(['.', '?', '!', '…', ':', ';'])
        {
            return self.labelled(self.only_if(text, gate), deed);
        }
        let is_shouted = !words.contains(char::is_lowercase);
        let label = text.with_first(if is_shouted { str::to_uppercase } else { str::to_lowercase });
        self.tell(deed, |deed| match gate {
            Some(gate) => say!(self, "choice_if", condition = gate, label = label, deed = deed),
            None => say!(self, "choice", label = label, deed = deed),
        })
    }

    /// The dice, if there are any, and what each result leads to.
    fn outcomes(&self, link: &Link) -> Deed {
        let branch =
            |outcome, target, cost: Vec<Text>| self.journey(cost, effects(link, outcome), target);
        let mut deed = match &link.trial {
            Trial::Test { printed, quantity, dice, cost } => {
                let (clause, [success, failure], cost) =
                    self.test(*printed, quantity, *dice, *cost);
                let sentence = |(outcome, target)| {
                    let condition = if outcome == Outcome::Success { &success } else { &failure };
                    self.tell_if(condition.clone(), branch(outcome, target, cost.clone()))
                };
                Deed { clause, sequel: link.ways().map(sentence).collect() }
            }
            Trial::Roll { dice, .. } => {
                let branches =
                    link.ways().map(|(outcome, target)| branch(outcome, target, Vec::new()));
                self.roll(link, *dice, &branches.collect::<Vec<_>>())
            }
            _ => (link.ways().map(|(outcome, target)| branch(outcome, target, Vec::new())))
                .next()
                .unwrap_or_else(|| self.deed([Step::exit(self.way(&Target::Stay))])),
        };
        deed.sequel.splice(
            0..0,
            link.modifiers
                .iter()
                .filter_map(|own| Some(self.provided(&own.when, self.modifier(own.by)?))),
        );
        deed
    }

    /// A sentence that asks for something to be done if the clauses hold.
    pub(super) fn provided(&self, when: &[Clause], deed: Text) -> Text {
        match when {
            [] => self.tell_alone(deed.into()),
            _ => self.tell_if(self.clauses(when), deed.into()),
        }
    }

    /// What to roll, the conditions of success and failure, and any cost that is left to pay.
    fn test(
        &self,
        printed: bool,
        quantity: &str,
        dice: Throw,
        cost: i32,
    ) -> (Text, [Text; 2], Vec<Text>) {
        let yours = self.yours(quantity);
        let luck = self.book.player().name_of(Purpose::Luck);
        if let Some(luck) = luck.filter(|luck| same_name(luck, quantity))
            && (printed, dice, cost) == (true, Throw::six(2), 1)
        {
            let results = ["lucky", "unlucky"].map(|key| say!(self, key));
            return (say!(self, "test_luck", name = luck), results, Vec::new());
        }
        let clause = match dice.count {
            0 => say!(self, "compare", yours = &yours),
            _ => say!(self, "roll", dice = self.dice(dice)),
        };
        let keys = if printed {
            ["total_at_most", "total_above"]
        } else {
            ["total_below", "total_at_least"]
        };
        let cost = self.change(quantity, false, Change::Subtract, Amount::fixed(cost));
        (clause, keys.map(|key| say!(self, key, yours = &yours)), cost)
    }

    /// One sentence for each different result, with all the totals that give it.
    fn roll(&self, link: &Link, dice: Throw, branches: &[Deed]) -> Deed {
        let (first, last) = link.trial.totals().into_inner();
        let lowered =
            link.modifiers.iter().map(|own| own.by.min(0)).fold(dice.least(), i32::saturating_add);
        let raised =
            link.modifiers.iter().map(|own| own.by.max(0)).fold(dice.most(), i32::saturating_add);
        let (mut results, mut low): (Vec<(&Deed, Vec<Text>)>, _) = (Vec::new(), first);
        for run in branches.chunk_by(|a, b| a == b) {
            let high = low + run.len() as i32 - 1;
            let totals = match run.len() {
                _ if low == first && lowered < first => vec![say!(self, "or_less", n = high)],
                _ if high == last && raised > last => vec![say!(self, "or_more", n = low)],
                2 => vec![low.into(), high.into()],
                _ => vec![self.totals(low, high)],
            };
            match results.iter_mut().find(|(deed, _)| **deed == run[0]) {
                Some((_, known)) => known.extend(totals),
                None => results.push((&run[0], totals)),
            }
            low = high + 1;
        }
        let sentence = |(deed, totals): (&Deed, Vec<Text>)| {
            let condition = say!(self, "total", totals = self.list("or", &totals));
            self.tell_if(condition, deed.clone())
        };
        Deed {
            clause: say!(self, "roll", dice = self.dice(dice)),
            sequel: results.into_iter().map(sentence).collect(),
        }
    }

    pub(super) fn totals(&self, low: i32, high: i32) -> Text {
        if low == high { low.into() } else { say!(self, "range", low = low, high = high) }
    }
}
