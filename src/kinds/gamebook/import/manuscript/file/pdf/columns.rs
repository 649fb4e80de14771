//! Finds a page's columns, and the order in which to read them.

use super::rows::{self, Block, Row};
use super::runs::Run;

/// In letters. Shorter lines side by side are the cells of a table.
const SHORTEST_LINE: usize = 18;
/// How often a page is split in two, at most.
const DEEPEST: usize = 2;

/// Each page's blocks in reading order.
pub fn split(pages: Vec<Block>) -> Vec<Vec<Block>> {
    let pitch = rows::pitch(pages.iter());
    let heads = Margin::find(&pages, pitch, |page| Some((page.first()?, page.get(1)?)));
    let feet = Margin::find(&pages, pitch, |page| {
        Some((page.last()?, page.iter().nth_back(1)?))
    });
    let blocks = |mut page: Block| {
        if gutter(&page).is_none() {
            return vec![page];
        }
        let foot = page.pop_if(|row| feet.holds(row) || is_number(row));
        let head = page
            .first()
            .is_some_and(|row| heads.holds(row))
            .then(|| page.remove(0));
        let alone = |row: Option<Row>| row.map(|row| vec![row]);
        alone(head)
            .into_iter()
            .chain(in_order(page, DEEPEST))
            .chain(alone(foot))
            .collect()
    };
    pages.into_iter().map(blocks).collect()
}

fn is_number(row: &Row) -> bool {
    row.runs
        .iter()
        .all(|run| run.text.bytes().all(|byte| byte.is_ascii_digit()))
}

/// The heights at which page after page has a row set apart. It belongs to neither column.
struct Margin(Vec<f64>);

impl Margin {
    /// `edge` gives a page's outermost row and the one next to it.
    fn find(pages: &[Block], pitch: f64, edge: impl Fn(&Block) -> Option<(&Row, &Row)>) -> Self {
        let edges = pages.iter().filter_map(edge);
        let mut edges: Vec<_> = edges
            .map(|(outer, inner)| (outer.y, (outer.y - inner.y).abs() > pitch * 1.4))
            .collect();
        edges.sort_by(|a, b| a.0.total_cmp(&b.0));
        let is_margin = |level: &&[(f64, bool)]| {
            let apart = level.iter().filter(|edge| edge.1).count();
            apart > 1 && apart * 3 >= pages.len() && apart * 10 >= level.len() * 9
        };
        let levels = edges.chunk_by(|a, b| b.0 - a.0 < 2.0).filter(is_margin);
        Self(levels.flatten().map(|edge| edge.0).collect())
    }

    fn holds(&self, row: &Row) -> bool {
        self.0.iter().any(|y| (y - row.y).abs() < 1.0)
    }
}

fn crosses(row: &Row, x: f64) -> bool {
    row.runs
        .iter()
        .any(|run| run.left < x && run.right > x - run.size * 0.3)
}

/// Where the right-hand column starts, if lines of prose stand on both sides and few cross.
fn gutter(rows: &[Row]) -> Option<f64> {
    let runs = || rows.iter().flat_map(|row| &row.runs);
    let left = runs().map(|run| run.left).reduce(f64::min)?;
    let width = runs().map(|run| run.right).reduce(f64::max)? - left;
    let mut places: Vec<_> = runs().map(|run| (run.left - 0.5).floor()).collect();
    places.retain(|x| (0.25..0.75).contains(&((x - left) / width)));
    places.sort_by(|a, b| b.total_cmp(a));
    places.dedup();
    let worth = |x: f64| {
        let (mut crossing, mut on_left, mut on_right) = (0, 0, 0);
        for row in rows {
            if crosses(row, x) {
                crossing += 1;
                continue;
            }
            let (before, after) = row
                .runs
                .split_at(row.runs.partition_point(|run| run.left < x));
            let is_line = |runs: &[Run]| runs.iter().any(|run| run.text.len() >= SHORTEST_LINE);
            let is_wide = before
                .last()
                .is_some_and(|run| run.right - left > (x - left) * 0.6);
            on_left += usize::from(is_wide && is_line(before));
            on_right += usize::from(is_line(after));
        }
        let is_gutter = on_left > 2
            && on_right > 0
            && crossing <= on_left.min(on_right) / 2 + usize::from(on_left > 9) * 2;
        is_gutter.then(|| (x, (on_left + on_right).saturating_sub(crossing * 2)))
    };
    places
        .into_iter()
        .filter_map(worth)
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
        let (left, right): (Vec<_>, Vec<_>) = band
            .iter()
            .flat_map(|row| row.runs.clone())
            .partition(|run| run.left < x);
        for column in [left, right] {
            blocks.extend(in_order(rows::gather(column), depth - 1));
        }
    }
    blocks
}
