//! `.fgt` files: an enemy, the classic values, and then any further rules.

use super::reader::Reader;
use super::value::{COUNTING, POSITIVE, integer, number};
use super::{Entry, Fault, FightRule, Format, Parsed, Player, Purpose, Role, Target, Vocabulary};
use crate::text::{Line, Piece, Span, lines, words};

/// Life, eleven pairs, three scenes and the flight damage.
const CLASSIC_VALUES: usize = 27;
/// Opposed rolls need no table.
const OPPOSED_VALUES: usize = 5;

/// The damage that one combat roll does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Blows {
    pub to_player: i32,
    pub to_enemy: i32,
}

/// The results for the rolls 2 to 12.
pub(crate) type Table = [Blows; 11];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fight {
    pub enemy: String,
    pub life: i32,
    pub table: Option<Table>,
    pub win: Target,
    pub flee: Option<Target>,
    /// `None` is death.
    pub lose: Option<Target>,
    pub flight_damage: i32,
    pub rules: Vec<Entry<FightRule>>,
}

impl Fight {
    /// An even fight against a plain enemy.
    fn new(win: Target) -> Self {
        Self {
            enemy: "Enemy".into(),
            life: 9,
            table: Some(Self::even_table()),
            win,
            flee: None,
            lose: None,
            flight_damage: 0,
            rules: Vec::new(),
        }
    }

    /// A new fight of the sort that this character fights.
    pub(crate) fn for_player(player: &Player, win: Target) -> Self {
        match player.serving(Purpose::Attack) {
            Some(_) => Self {
                table: None,
                rules: vec![Entry::Good(FightRule::Skill(7))],
                ..Self::new(win)
            },
            None => Self::new(win),
        }
    }

    pub(crate) fn even_table() -> Table {
        std::array::from_fn(|i| Blows {
            to_player: 3 * i32::from(i < 4),
            to_enemy: 3 * i32::from(i >= 4),
        })
    }

    pub fn good_rules(&self) -> impl Iterator<Item = &FightRule> {
        self.rules.iter().filter_map(Entry::good)
    }

    /// The enemy's Skill, which makes the fight one of opposed rolls.
    pub(crate) fn skill(&self) -> Option<i32> {
        self.good_rules().find_map(
            |rule| {
                if let FightRule::Skill(n) = rule { Some(*n) } else { None }
            },
        )
    }

    /// The index among the file's spans of the scene for winning. Fleeing, losing, the
    /// flight damage and the rules follow it.
    pub(crate) fn win_piece(&self) -> usize {
        if self.table.is_some() { 24 } else { 2 }
    }
}

impl Format for Fight {
    fn read(text: &str, vocabulary: &Vocabulary) -> Parsed<Self> {
        let mut reader = Reader::new(vocabulary);
        let whole = Line { text, span: Span { line: 1, start: 0, end: text.len() } };
        let fight = reader.attempt(|reader| read(reader, whole)).unwrap_or_else(|fault| {
            reader.faults.clear();
            reader.damage(fault);
            reader.mention(Role::Unparsed, whole);
            Self::new(Target::Die)
        });
        reader.finish(fight)
    }

    fn pieces(&self) -> Vec<Piece> {
        let scene = |target: &Option<Target>| {
            Piece::further_line(target.as_ref().map_or("0".into(), Target::beside_zero))
        };
        let pair = |b: &Blows| [Piece::further_line(b.to_player), Piece::word(b.to_enemy)];
        let mut pieces = vec![Piece::line(&self.enemy), Piece::further_line(self.life)];
        pieces.extend(self.table.iter().flatten().flat_map(pair));
        pieces.extend([Piece::line(&self.win), scene(&self.flee), scene(&self.lose)]);
        pieces.push(Piece::further_line(self.flight_damage));
        pieces.extend(self.rules.iter().map(Entry::piece));
        pieces
    }
}

fn read(reader: &mut Reader, whole: Line) -> Result<Fight, Fault> {
    const LAYOUT: &str = "After the enemy's name come its Vigour, eleven pairs of damage for the \
        rolls 2 to 12, the scenes for winning, fleeing and losing, and the flight damage.";
    let mut lines = lines(whole.text).peekable();
    let name = lines
        .next()
        .ok_or_else(|| Fault::at(None, "This fight is empty", LAYOUT).lacking_target(true))?;
    let mut values: Vec<Line> = Vec::new();
    while let Some(line) =
        lines.next_if(|line| !starts_rules(*line, values.len(), reader.vocabulary))
    {
        values.extend(words(line));
    }
    let [life, pairs @ .., win, flee, lose, flight] = values.as_slice() else {
        return Err(wrong_count(name, &values, LAYOUT));
    };
    let life = number(*life, "The enemy's Vigour", POSITIVE)?;
    let damage = |word: &Line| number(*word, "Damage", COUNTING);
    let table = match values.len() {
        OPPOSED_VALUES if lines.peek().is_some() => None,
        CLASSIC_VALUES => {
            let all = pairs.iter().map(damage).collect::<Result<Vec<_>, _>>()?;
            Some(std::array::from_fn(|i| Blows { to_player: all[2 * i], to_enemy: all[2 * i + 1] }))
        }
        _ => return Err(wrong_count(name, &values, LAYOUT)),
    };
    reader.spans.extend([name].iter().chain(&values).map(|value| value.span));
    let win = way_out(reader, *win)?;
    let mut optional = |word: &Line| (word.text != "0").then(|| way_out(reader, *word)).transpose();
    let (flee, lose) = (optional(flee)?, optional(lose)?);
    let flight_damage = number(*flight, "The flight damage", COUNTING)?;
    let rules = lines.map(|line| reader.entry(line, FightRule::parse)).collect();
    let fight =
        Fight { enemy: name.text.into(), life, table, win, flee, lose, flight_damage, rules };
    if fight.table.is_none() && fight.skill().is_none() {
        let hint = "Add the eleven pairs of damage, or a line such as “skill 7” for opposed rolls.";
        let fault = Fault::new(name, "This fight has neither a table of results nor a skill", hint);
        return Err(reader.faults.first().cloned().unwrap_or(fault));
    }
    Ok(fight)
}

/// Whether the classic values end before this line, when `count` of them have been read.
fn starts_rules(line: Line, count: usize, vocabulary: &Vocabulary) -> bool {
    let is_complete = [OPPOSED_VALUES, CLASSIC_VALUES].contains(&count);
    if is_complete {
        // A table's third row may start with a slip, such as the letter O for zero.
        let is_row =
            count == OPPOSED_VALUES && words(line).next().is_some_and(|w| w.text.len() == 1);
        line.text.starts_with(char::is_alphabetic) && !is_row
    } else {
        words(line).nth(1).is_some() && FightRule::parse(&mut Reader::new(vocabulary), line).is_ok()
    }
}

fn way_out(reader: &mut Reader, word: Line) -> Result<Target, Fault> {
    match Target::parse(reader, word) {
        Target::Stay => {
            Err(Fault::new(word, "A fight cannot end by staying in it", "Name a scene."))
        }
        target => Ok(target),
    }
}

fn wrong_count(name: Line, values: &[Line], layout: &str) -> Fault {
    let found = values.len();
    let has_whole_pairs = found > OPPOSED_VALUES && (found - OPPOSED_VALUES).is_multiple_of(2);
    let message = if has_whole_pairs {
        format!("This fight has {} results, but needs 11", (found - OPPOSED_VALUES) / 2)
    } else {
        format!("This fight has {found} values after its name, but needs {CLASSIC_VALUES}")
    };
    // A word among the numbers is the likelier cause, and shows where the count went wrong.
    let stray =
        values.iter().take(found.saturating_sub(4)).find(|word| integer(word.text).is_none());
    Fault::new(*stray.or(values.last()).unwrap_or(&name), message, layout)
        .lacking_target(found < CLASSIC_VALUES)
}
