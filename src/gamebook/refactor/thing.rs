//! The things in a book that have names.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use crate::gamebook::format::{FOE, FOES, ITEM_COUNT, Mention, ROLL, ROUND, Role, WOUNDS};
use crate::gamebook::model::Book;
use crate::text::{fold, natural_order, same_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Sort {
    Scene,
    Item,
    Codeword,
    /// A counter or a statistic.
    Quantity,
    /// A name that `learn` gives to a scene.
    Reference,
    Routine,
}

impl Sort {
    pub(crate) fn noun(self) -> &'static str {
        ["scene", "item", "codeword", "counter or statistic", "reference", "routine"][self as usize]
    }

    pub(super) fn of(role: Role) -> Option<Self> {
        match role {
            _ if role.is_scene() => Some(Self::Scene),
            _ if role.is_item() => Some(Self::Item),
            _ if role.is_mark() => Some(Self::Codeword),
            Role::QuantityDeclared
            | Role::QuantityCompared
            | Role::QuantityChanged
            | Role::QuantityRolledAgainst
            | Role::QuantityFollowed
            | Role::QuantityWithBase => Some(Self::Quantity),
            Role::ReferenceLearned | Role::ReferenceFollowed => Some(Self::Reference),
            Role::RoutineDefined | Role::RoutineDone => Some(Self::Routine),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thing {
    pub sort: Sort,
    pub name: String,
}

impl Thing {
    pub fn new(sort: Sort, name: impl Into<String>) -> Self {
        let name = name.into();
        Self { sort, name }
    }

    pub(super) fn is_in(&self, mention: &Mention) -> bool {
        Sort::of(mention.role) == Some(self.sort) && same_name(&mention.name, &self.name)
    }

    /// Whether the engine gives it its name, as it does gold and the classic statistics.
    pub(crate) fn is_built_in(&self, book: &Book) -> bool {
        let (player, is) = (book.player(), |name: &str| same_name(name, &self.name));
        self.sort == Sort::Quantity
            && (["gold", "score", ITEM_COUNT].into_iter().any(is)
                || [ROLL, ROUND, WOUNDS, FOES, FOE].iter().any(|kept| book.means(&self.name, kept))
                || (!player.named && player.statistic(&self.name).is_some()))
    }
}

/// The names of one sort that the book does more with than declare.
pub(crate) struct NamesInUse<'a> {
    pub sort: Sort,
    names: FxHashSet<Cow<'a, str>>,
}

impl<'a> NamesInUse<'a> {
    pub(crate) fn of(book: &'a Book, sort: Sort) -> Self {
        let is_use = |role| {
            Sort::of(role) == Some(sort)
                && !matches!(
                    role,
                    Role::ItemDeclared | Role::QuantityDeclared | Role::RoutineDefined
                )
        };
        let used = book.mentions().filter(|(_, mention)| is_use(mention.role));
        let names = used.map(|(_, mention)| fold(&mention.name)).collect();
        Self { sort, names }
    }

    pub(crate) fn contains(&self, name: &str) -> bool {
        self.names.contains(&*fold(name))
    }
}

/// Everything but the scenes, by sort and name, spelt as it is declared.
pub fn things(book: &Book) -> Vec<Thing> {
    let named = book.mentions().filter_map(|(_, mention)| {
        let sort = Sort::of(mention.role).filter(|sort| *sort != Sort::Scene)?;
        Some((sort, mention.name.as_str()))
    });
    let mut seen = FxHashSet::default();
    let mut things: Vec<_> = (book.declared_items().map(|name| (Sort::Item, name)))
        .chain(named)
        .filter(|&(sort, name)| seen.insert((sort, fold(name))))
        .map(|(sort, name)| Thing::new(sort, name))
        .collect();
    things.sort_by(|a, b| a.sort.cmp(&b.sort).then(natural_order(&a.name, &b.name)));
    things
}
