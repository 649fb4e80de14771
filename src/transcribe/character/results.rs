//! A book's printed table of combat results.

use std::sync::LazyLock;

use regex::Regex;

use crate::gamebook::format::{Blows, KILL, Results};
use crate::play::{Die, Throw};

/// Fewer results on a line make no row of such a table.
const FEWEST_COLUMNS: usize = 3;

static ROW: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)^\W*(\d+)((?:[\s|]+(?:\d+|[km])\s*/\s*(?:\d+|[km]))+)[\s|]*$")
        .expect("the pattern is sound")
});
static CELL: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)(\d+|[km])\s*/\s*(\d+|[km])").expect("the pattern is sound"));
/// A ratio, or two as in "-4/-3", of which the second is caught.
static RATIOS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?:[-+]?\d+\s*/\s*)?([-+]?\d+)").expect("the pattern is sound"));

/// The table in this text: a line of ratios, and then a row for each total. A result is the
/// foe's loss and then the player's, with a letter for a kill.
pub(super) fn read(text: &str) -> Option<Results> {
    let text = text.replace(['−', '–'], "-");
    let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    let row = |line: &&str| {
        let found = ROW.captures(line)?;
        let blows = |cell: regex::Captures| {
            let [to_enemy, to_player] =
                cell.extract().1.map(|loss: &str| loss.parse().unwrap_or(KILL));
            Blows { to_player, to_enemy }
        };
        let cells: Vec<_> = CELL.captures_iter(&found[2]).map(blows).collect();
        (cells.len() >= FEWEST_COLUMNS).then_some((found[1].parse::<i32>().ok()?, cells))
    };
    let first = lines.iter().position(|line| row(line).is_some())?;
    let mut rows: Vec<_> = lines[first..].iter().map_while(row).collect();
    rows.sort_by_key(|(total, _)| *total);
    let heading = RATIOS.captures_iter(lines.get(first.checked_sub(1)?)?);
    let columns: Vec<i32> = heading.filter_map(|ratio| ratio[1].parse().ok()).collect();
    let sides = Die::with_sides(rows.len().try_into().ok()?).map(|die| die.times(1));
    let is_thrown =
        |dice: &Throw| rows.iter().map(|(total, _)| *total).eq(dice.least()..=dice.most());
    let dice = [Die::DIGIT.times(1), Throw::six(2)].into_iter().chain(sides).find(is_thrown)?;
    let is_whole = columns.is_sorted_by(|a, b| a < b)
        && rows.iter().all(|(_, own)| own.len() == columns.len());
    is_whole.then_some(Results { dice, columns, rows })
}
