//! A foe with a name of their own, whom a player can fight again after killing them.

use rustc_hash::FxHashMap;

use super::Checker;
use crate::gamebook::format::{Clause, Fight, FightRule, Trigger};
use crate::gamebook::model::{Book, Part, Scene};
use crate::gamebook::wording::{Key, Passage};
use crate::problem::{Code, Problem};
use crate::text::fold;

pub(crate) const FOE_RETURNS: Code = Code::warning("foe-returns", "Foes back from the dead").when(
    "Winning one fight can lead to another against a foe with the same name and figures, and no \
     condition keeps the winner out. A foe who is one of many, as \"an Orc\" is, does not count.",
);

/// A foe who is met more often than this is one of many.
const MOST_MEETINGS: usize = 4;
/// Each is followed by a walk through the book.
const MOST_FOES: usize = 50;

impl Checker<'_> {
    pub(super) fn returning_foes(&mut self) {
        let (book, outline) = (self.book, self.outline);
        let mut meetings = FxHashMap::<_, Vec<_>>::default();
        for &node in &self.fighting {
            let fight = book.scenes()[node].good_fight();
            fight.into_iter().for_each(|fight| {
                meetings.entry(fold(&fight.enemy)).or_default().push((node, fight))
            });
        }
        let mut meetings: Vec<_> =
            meetings.into_values().filter(|all| (2..=MOST_MEETINGS).contains(&all.len())).collect();
        meetings.sort_by_key(|all| all[0].0);
        for all in meetings.into_iter().take(MOST_FOES).filter(|all| {
            all.iter().all(|(node, fight)| is_individual(book, &book.scenes()[*node], fight))
        }) {
            let returns = all.iter().find_map(|(first, own)| {
                let after =
                    outline.graph.reachable_from(own.win.scene().and_then(|to| outline.find(to)));
                let is_again = |(node, fight): &&(usize, &Fight)| {
                    node != first
                        && after[*node]
                        && (fight.life, fight.skill()) == (own.life, own.skill())
                        && !is_shunned(book, *node)
                };
                Some((*first, all.iter().find(is_again)?))
            });
            if let Some((first, (node, fight))) = returns {
                let message = format!(
                    "A player who has killed {} in scene {} can meet them again here",
                    fight.enemy,
                    outline.name(first)
                );
                let hint = format!(
                    "Let the way here need “has not been to {}”, or dismiss this if the foe survives.",
                    outline.name(first)
                );
                self.problems.push(
                    Problem::new(
                        FOE_RETURNS,
                        book.scenes()[*node].file(Part::Fight),
                        None,
                        message,
                        hint,
                    )
                    .about(&fight.enemy),
                );
            }
        }
    }
}

/// Whether the scene's story names the foe, and never as one of many.
fn is_individual(book: &Book, scene: &Scene, fight: &Fight) -> bool {
    let (recogniser, text) = (&book.common.recogniser, scene.words());
    let passage = Passage::new(text, recogniser.language(text), &[]);
    let name = Passage::new(&fight.enemy, passage.language, &[]);
    let noun = name.word(name.tokens.len().saturating_sub(1));
    let named: Vec<_> = passage.all().filter(|at| passage.word(*at) == noun).collect();
    let is_any =
        |at: &usize| passage.has(Key::Indefinites, at.saturating_sub(name.tokens.len() + 2)..*at);
    let is_alone = !fight
        .good_rules()
        .any(|rule| matches!(rule, FightRule::Foe { .. } | FightRule::KeepsWounds));
    let is_killed = !fight
        .good_rules()
        .any(|rule| matches!(rule, FightRule::On(Trigger::EnemyLife(_) | Trigger::Hit, _)));
    is_alone && is_killed && named.len() > 1 && !named.iter().any(is_any) && !noun.ends_with('s')
}

/// Whether some link to the scene turns players away for what they have done.
fn is_shunned(book: &Book, node: usize) -> bool {
    let outline = book.outline();
    let links = outline
        .graph
        .predecessors(node)
        .iter()
        .filter_map(|from| book.scenes().get(*from))
        .flat_map(|own| own.good_links());
    let mut links = links.filter(|link| {
        link.targets.iter().any(|to| to.scene().and_then(|to| outline.find(to)) == Some(node))
    });
    links.any(|link| {
        link.otherwise
            || link.condition.clauses.iter().any(|own| {
                matches!(
                    own,
                    Clause::Mark { .. }
                        | Clause::Visited { .. }
                        | Clause::Item { carried: false, .. }
                )
            })
    })
}
