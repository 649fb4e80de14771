//! What a character owns.

/// Things, each known by its place in the module's table, in the order in which they were gained.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Inventory(Vec<(usize, i64)>);

impl Inventory {
    pub fn count(&self, thing: usize) -> i64 {
        self.iter().find(|own| own.0 == thing).map_or(0, |own| own.1)
    }

    pub(crate) fn has(&self, thing: usize) -> bool {
        self.count(thing) > 0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, thing: usize, count: i64) {
        match self.0.iter_mut().find(|own| own.0 == thing) {
            Some(own) => own.1 = own.1.saturating_add(count),
            None => self.0.push((thing, count)),
        }
        self.0.retain(|own| own.1 > 0);
    }

    /// Takes one away, and says whether there was one.
    pub fn remove(&mut self, thing: usize) -> bool {
        let had = self.has(thing);
        self.add(thing, -1);
        had
    }

    /// Each thing, with how many of it there are.
    pub fn iter(&self) -> impl Iterator<Item = (usize, i64)> + Clone + '_ {
        self.0.iter().copied()
    }

    pub(crate) fn things(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        self.iter().map(|(thing, _)| thing)
    }

    /// Such as the whole weight, given that of one of each thing.
    pub fn total(&self, of_one: impl Fn(usize) -> i64) -> i64 {
        self.iter()
            .map(|(thing, count)| of_one(thing).saturating_mul(count))
            .fold(0, i64::saturating_add)
    }

    /// A line for each thing, such as `Antidote ×2`.
    pub fn lines(&self, name: impl Fn(usize) -> String) -> Vec<String> {
        let line = |(thing, count)| match count {
            1 => name(thing),
            _ => format!("{} ×{count}", name(thing)),
        };
        self.iter().map(line).collect()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Purse {
    /// Never below 0.
    pub gold: i64,
}

impl Purse {
    pub(crate) fn earn(&mut self, gold: i64) {
        self.gold = self.gold.saturating_add(gold).max(0);
    }

    pub(crate) fn affords(self, price: i64) -> bool {
        price <= self.gold
    }

    /// Pays if there is enough, and says whether there was.
    pub fn pay(&mut self, price: i64) -> bool {
        let affords = self.affords(price);
        if affords {
            self.gold -= price.max(0);
        }
        affords
    }
}
