//! Finds a page's columns, and the order in which to read them.

use std::collections::BTreeSet;

use crate::manuscript::file::rows::{self, Block, Row, Run};

/// In letters. Shorter lines side by side are the cells of a table.
const SHORTEST_LINE: usize = 18;
/// The two pages of a spread stand further apart than two columns do.
const USUAL_REACH: f64 = 0.6;
const SPREAD_REACH: f64 = 0.3;
/// How often a page is split in two, at most.
const DEEPEST: usize = 3;

/// Each page's blocks in reading order.
pub(crate) fn split(pages: Vec<Block>) -> Vec<Vec<Block>> {
    let heads = in_margin(&pages, |page| Some((page.first()?, page.get(1)?)));
    let feet = in_margin(&pages, |page| Some((page.last()?, page.iter().nth_back(1)?)));
    let blocks = |(index, mut page): (usize, Block)| {
        if gutter(&page).is_none() {
            return vec![page];
        }
        let foot = page.pop_if(|_| feet.contains(&index)).filter(|row| !numbers_spread(row));
        let head =
            heads.contains(&index).then(|| page.remove(0)).filter(|row| !numbers_spread(row));
        let alone = |row: Option<Row>| row.map(|row| vec![row]);
        alone(head).into_iter().chain(in_order(page, DEEPEST)).chain(alone(foot)).collect()
    };
    pages.into_iter().enumerate().map(blocks).collect()
}

/// The pages whose outermost row belongs to neither column: it is set apart at the same height
/// on page after page, with the same words. `edge` gives that row and the one next to it.
fn in_margin(pages: &[Block], edge: impl Fn(&Block) -> Option<(&Row, &Row)>) -> BTreeSet<usize> {
    let described = |(index, page)| {
        let (outer, inner) = edge(page)?;
        let is_apart = outer.runs.iter().all(|run| (outer.y - inner.y).abs() > run.size * 1.5);
        let words = outer.runs.iter().flat_map(|run| run.text.chars());
        let words: String = words.filter(|c| c.is_alphabetic()).collect();
        Some((outer.y, is_apart.then_some(words), index))
    };
    let mut edges: Vec<_> = pages.iter().enumerate().filter_map(described).collect();
    edges.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut found = BTreeSet::new();
    for level in edges.chunk_by(|a, b| b.0 - a.0 < 2.0) {
        let recurs = |words: &String| {
            words.is_empty()
                || level.iter().filter(|edge| edge.1.as_ref() == Some(words)).nth(1).is_some()
        };
        let recurring = level.iter().filter(|edge| edge.1.as_ref().is_some_and(recurs)).count();
        if recurring >= pages.len().min(2)
            && recurring * 3 >= pages.len()
            && recurring * 4 >= level.len() * 3
        {
            found.extend(level.iter().filter(|edge| edge.1.is_some()).map(|edge| edge.2));
        }
    }
    found
}

/// Whether the row is the numbers of two facing pages, which would read as one number.
fn numbers_spread(row: &Row) -> bool {
    let numbers: Vec<_> = row.runs.iter().map(|run| run.text.parse::<u32>().ok()).collect();
    matches!(numbers[..], [Some(left), Some(right)] if right.checked_sub(left) == Some(1))
}

fn crosses(row: &Row, x: f64) -> bool {
    row.runs.iter().any(|run| run.left < x && run.right > x - run.size * 0.3)
}

/// Where the right-hand column starts, if lines of prose stand on both sides and few cross.
fn gutter(rows: &[Row]) -> Option<f64> {
    let runs = || rows.iter().flat_map(|row| &row.runs);
    let left = runs().map(|run| run.left).reduce(f64::min)?;
    let width = runs().map(|run| run.right).reduce(f64::max)? - left;
    let mut places: Vec<_> = runs().map(|run| (run.left - 0.5).floor()).collect();
    places.retain(|x| (0.25..1.0).contains(&((x - left) / width)));
    places.sort_by(|a, b| b.total_cmp(a));
    places.dedup();
    // A line on the left reaches this share of the way to `x`.
    let worth = |x: f64, reach: f64| {
        let (mut crossing, mut on_left, mut on_right, mut beside) = (0, 0, 0, 0);
        for row in rows {
            if crosses(row, x) {
                crossing += 1;
                continue;
            }
            let (before, after) = row.runs.split_at(row.runs.partition_point(|run| run.left < x));
            let is_line = |runs: &[Run]| runs.iter().any(|run| run.text.len() >= SHORTEST_LINE);
            let is_wide = before.last().is_some_and(|run| run.right - left > (x - left) * reach);
            on_left += usize::from(is_wide && is_line(before));
            beside += usize::from(!after.is_empty());
            on_right += usize::from(is_line(after));
        }
        let is_clear = crossing <= on_left.min(on_right) / 2 + usize::from(on_left > 9) * 2;
        // On the last page, the right-hand column may hold only a few words.
        let is_last = reach == USUAL_REACH && crossing == 0 && on_left > 9 && beside * 3 < on_left;
        let is_gutter =
            on_left > 2 && on_right > if reach == USUAL_REACH { 0 } else { 9 } && is_clear
                || is_last;
        is_gutter.then(|| (x, (on_left + on_right).saturating_sub(crossing * 2)))
    };
    places
        .into_iter()
        .filter_map(|x| worth(x, USUAL_REACH).or_else(|| worth(x, SPREAD_REACH)))
        .max_by_key(|place| place.1)
        .map(|place| place.0)
}

/// Reads down the left column and then the right, between the rows that span both.
fn in_order(rows: Block, depth: usize) -> Vec<Block> {
    let Some(x) = gutter(&rows).filter(|_| depth > 0) else {
        return vec![rows];
    };
    let mut blocks = Vec::new();
    for band in rows.chunk_by(|a, b| crosses(a, x) == crosses(b, x)) {
        if band.iter().any(|row| crosses(row, x)) {
            blocks.push(band.to_vec());
            continue;
        }
        let (left, right): (Vec<_>, Vec<_>) =
            band.iter().flat_map(|row| row.runs.clone()).partition(|run| run.left < x);
        for column in [left, right] {
            blocks.extend(in_order(rows::gather(column), depth - 1));
        }
    }
    blocks
}
