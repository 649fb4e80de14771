//! `items.dat`, `weapons.dat` and `armour.dat`: the names of things.

use super::phrases::split_last;
use super::reader::Reader;
use super::value::{ANY, integer, number};
use super::{Entry, Fault, Format, Parsed, Role, Vocabulary, read_lines};
use crate::text::{Line, Piece, lines};

/// The name that stands for carrying no weapon, or no armour.
pub(crate) const NOTHING: &str = "!";

pub type Items = Vec<Entry<String>>;
pub type Weapons = GearList<-2>;
pub(crate) type Armour = GearList<0>;

impl Format for Items {
    fn read(text: &str, vocabulary: &Vocabulary) -> Parsed<Self> {
        read_lines(text, vocabulary, |reader, line| Ok(declare(reader, line)))
    }

    fn pieces(&self) -> Vec<Piece> {
        self.iter().map(Entry::piece).collect()
    }
}

fn declare(reader: &mut Reader, name: Line) -> String {
    if name.text == NOTHING { NOTHING.into() } else { reader.mention(Role::ItemDeclared, name) }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gear {
    pub name: String,
    pub modifier: i32,
    /// The modifier stands alone on the next line.
    pub own_line: bool,
}

/// Weapons or armour. `BARE` is the modifier for carrying none, unless the file gives one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GearList<const BARE: i32>(pub Vec<Entry<Gear>>);

impl<const BARE: i32> GearList<BARE> {
    pub fn good(&self) -> impl Iterator<Item = &Gear> {
        self.0.iter().filter_map(Entry::good)
    }

    pub(crate) fn bare_modifier(&self) -> i32 {
        self.good().find(|gear| gear.name == NOTHING).map_or(BARE, |gear| gear.modifier)
    }

    fn default_for(name: &str) -> i32 {
        if name == NOTHING { BARE } else { 0 }
    }

    fn parse(reader: &mut Reader, line: Line, next: Option<Line>) -> Result<Gear, Fault> {
        if integer(line.text).is_some() && next.is_none() {
            let hint =
                "A modifier follows its name, as in “Axe +1”, or stands on the line below it.";
            return Err(Fault::new(line, "This number belongs to no name", hint));
        }
        let (name, modifier) = match next {
            Some(modifier) => (line, Some(modifier)),
            None => split_modifier(line).map_or((line, None), |(name, n)| (name, Some(n))),
        };
        let modifier = modifier.map(|at| number(at, "The modifier", ANY)).transpose()?;
        let name = declare(reader, name);
        let modifier = modifier.unwrap_or(Self::default_for(&name));
        Ok(Gear { name, modifier, own_line: next.is_some() })
    }
}

/// The name and the number that ends the line, whose sign may stand apart.
fn split_modifier(line: Line<'_>) -> Option<(Line<'_>, Line<'_>)> {
    let (name, _) = split_last(line).filter(|(_, last)| integer(last.text).is_some())?;
    let rest = |name: Line| line.part(name.text.len()..line.text.len());
    let signed =
        split_last(name).map(|(name, _)| name).filter(|name| integer(rest(*name).text).is_some());
    Some(signed.unwrap_or(name)).filter(|name| !name.text.is_empty()).map(|name| (name, rest(name)))
}

impl<const BARE: i32> Format for GearList<BARE> {
    fn read(text: &str, vocabulary: &Vocabulary) -> Parsed<Self> {
        let (mut reader, mut entries) = (Reader::new(vocabulary), Vec::new());
        let mut lines = lines(text).peekable();
        while let Some(line) = lines.next() {
            let next = lines.next_if(|next| integer(next.text).is_some());
            entries.push(match reader.attempt(|reader| Self::parse(reader, line, next)) {
                Ok(gear) => {
                    reader.spans.extend([line].iter().chain(&next).map(|line| line.span));
                    Entry::Good(gear)
                }
                Err(fault) => {
                    let span = line.span.through(next.unwrap_or(line).span);
                    reader.broken(Line { text: &text[span.range()], span }, fault)
                }
            });
        }
        reader.finish(Self(entries))
    }

    fn pieces(&self) -> Vec<Piece> {
        let pieces = |entry: &Entry<Gear>| match entry {
            Entry::Broken(text) => vec![Piece::line(text)],
            Entry::Good(Gear { name, modifier, own_line }) => match modifier {
                _ if *own_line => vec![Piece::heading(name), Piece::further_line(modifier)],
                _ if *modifier == Self::default_for(name) => vec![Piece::line(name)],
                _ => vec![Piece::line(format!("{name} {modifier:+}"))],
            },
        };
        self.0.iter().flat_map(pieces).collect()
    }

    fn make_explicit(&mut self) {
        for entry in &mut self.0 {
            if let Entry::Good(gear) = entry {
                gear.own_line |= gear.name.split(' ').next_back().and_then(integer).is_some();
            }
        }
    }
}
