//! A scene as a section: its pictures, its prose, and then whatever the prose leaves unsaid.

use super::conditions::SCORE;
use super::deeds::{Deed, Step};
use super::said::Said;
use super::sentences::say;
use super::{Medium, Teller};
use crate::gamebook::format::{Action, Amount, Change, Event, Role, Target};
use crate::gamebook::model::Scene;
use crate::publish::document::{Block, Chapter, Fate, Text, Voice};
use crate::text::{Markup, fold, same_name};

fn has_link(block: &Block) -> bool {
    matches!(block, Block::Paragraph(_, text) if text.links().next().is_some())
}

impl Teller<'_> {
    pub(super) fn section(&self, scene: &Scene) -> Chapter {
        let said = Said::new(self, scene);
        let events: Vec<_> = scene.good_events().map(|(event, _)| event).collect();
        let leaving = events.iter().position(|event| event.always_leaves());
        let events = &events[..leaving.map_or(events.len(), |last| last + 1)];
        let later: Vec<_> =
            scene.all_events().skip(events.len()).filter(|_| leaving.is_none()).collect();
        let [above, below] = self.pictures_of(scene, events, &later);
        let title = Some(self.book.title_of(&scene.name))
            .filter(|own| !own.is_empty() && self.book.publishing.value.titles);
        let mut blocks: Vec<_> = title
            .map(|own| Block::Heading(self.line(own, Markup::Plain)))
            .into_iter()
            .chain(above)
            .collect();
        let (mut prose, mut rules) = (self.prose(scene), self.events(scene, events, &said));
        match scene.good_fight() {
            _ if leaving.is_some() => {}
            Some(fight) => {
                let [foes, ways] = self.fight(fight, &said);
                rules.extend(foes);
                // The fight comes before any paragraph that says where to turn after it.
                if let Some(at) = prose.iter().position(has_link).filter(|at| *at > 0) {
                    rules.extend(prose.split_off(at));
                }
                rules.extend(ways);
            }
            None if scene.is_fight() => {}
            None => rules.extend(self.choices(&scene.good_links().collect::<Vec<_>>(), &said)),
        }
        blocks.extend(prose.into_iter().chain(rules).chain(below));
        if self.medium == Medium::Twine {
            blocks.extend(self.other_ways(scene, &blocks));
        }
        let heading = self.headings.of(&scene.name).into();
        let fate = leaving.and_then(|last| {
            events[last].actions.iter().find_map(|action| match action.target()? {
                Target::Die => Some(Fate::Death),
                Target::Win => Some(Fate::Victory),
                _ => None,
            })
        });
        Chapter { heading, blocks, fate }
    }

    fn events(&self, scene: &Scene, events: &[&Event], said: &Said) -> Vec<Block> {
        let (mut told, mut ending) = (Vec::<Event>::new(), None);
        for event in events {
            let mut unsaid = said.without(event);
            unsaid.actions.retain(|own| !self.is_foregone(scene, own));
            let last = event.actions.iter().find_map(|action| match action.target()? {
                Target::Die => Some((action, "death")),
                Target::Win => Some((action, "victory")),
                _ => None,
            });
            if let Some((action, key)) = last.filter(|_| event.condition.is_always()) {
                ending = (!said.action(action)).then(|| say!(self, key));
                let before = unsaid.actions.iter().take_while(|own| *own != action);
                unsaid.actions.truncate(before.count());
            }
            match told.last_mut().filter(|last| last.condition.is_always()) {
                Some(last) if unsaid.condition.is_always() => last.actions.extend(unsaid.actions),
                _ => told.push(unsaid),
            }
        }
        let steps = told.iter().map(|event| self.on_arrival(self.step(event)));
        let instructions = match self.deed(steps) {
            deed if deed == Deed::default() => None,
            deed if said.sends_away() && !deed.clause.is_empty() => {
                Some(deed.told(|deed| say!(self, "before_leaving", deed = deed)))
            }
            deed => Some(self.tell_alone(deed)),
        };
        let paragraphs = [(Voice::Instruction, instructions), (Voice::Ending, ending)];
        (paragraphs.into_iter())
            .filter_map(|(voice, text)| Some(Block::Paragraph(voice, text?)))
            .collect()
    }

    /// Whether the action only says what the rules have said: that the score starts at 0.
    fn is_foregone(&self, scene: &Scene, action: &Action) -> bool {
        let outline = self.book.outline();
        let start = outline.start.filter(|&node| outline.graph.predecessors(node).is_empty());
        matches!(action, Action::Change { quantity, change: Change::Set, amount, .. }
            if same_name(quantity, SCORE) && *amount == Amount::default())
            && start.is_some_and(|node| outline.name(node) == scene.name)
    }

    /// In a scene, what happens once and with no other condition happens on the first visit.
    fn on_arrival(&self, step: Step) -> Step {
        if !step.is_once || step.condition.is_some() {
            return step;
        }
        Step { condition: Some(say!(self, "first_visit")), is_once: false, ..step }
    }

    /// A link for each way on that has none yet, since nobody can turn to a passage by hand.
    fn other_ways(&self, scene: &Scene, blocks: &[Block]) -> Vec<Block> {
        let is_linked = |to: &str| {
            let heading = self.headings.of(to);
            blocks.iter().any(|block| {
                matches!(block, Block::Paragraph(_, text) if text.links().any(|own| own == heading))
            })
        };
        let followed = (scene.played_mentions()).filter(|m| m.role == Role::ReferenceFollowed);
        let followed: Vec<_> = followed.map(|mention| &mention.name).collect();
        let way = |to: &str| {
            let learned = self.book.learned();
            let word = followed.iter().find(|word| {
                let mut scenes = learned.get(&*fold(word)).into_iter().flatten();
                scenes.any(|scene| same_name(scene, to))
            });
            let Some(word) = word else {
                return self.number(to);
            };
            let condition = say!(self, "learned_as", word = *word, number = self.bare_number(to));
            let way: Text = self.way(&Target::Scene(to.into()));
            self.tell_if(condition, way.into())
        };
        (self.successors(&scene.name).filter(|to| !is_linked(to)))
            .map(|to| Block::Paragraph(Voice::Choice, way(to)))
            .collect()
    }
}
