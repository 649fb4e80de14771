//! The map of any kind of module, as a picture and as a graph for Graphviz.

use crate::graph::{CARD, Point, routes};
use crate::kind::{Badge, Card};
use crate::publish::formats::escape;
use crate::text::printable;
use crate::workspace::Workspace;

const MARGIN: f32 = 60.0;
/// In characters.
const CARD_WIDTH: usize = 25;
const NAME_WIDTH: usize = 18;
const LABEL_WIDTH: usize = 40;
const SUMMARY_LINES: usize = 2;
const MISSING: &str = "missing";

const SVG_HEAD: &str = r##"<style>
text { font: 11px "Noto Sans", "Segoe UI", Helvetica, sans-serif; fill: #4a4438; }
.name { font-size: 13px; font-weight: bold; fill: #1f1b14; }
.badges { font-size: 10px; font-weight: bold; }
.label { font-size: 10px; text-anchor: middle; }
.halo { fill: #ffffff; stroke: #ffffff; stroke-width: 4px; stroke-linejoin: round; }
.link { fill: none; stroke: #8a8272; stroke-width: 1.3px; marker-end: url(#arrow); }
</style>
<defs><marker id="arrow" viewBox="0 0 10 10" refX="10" refY="5" markerWidth="7" markerHeight="7" orient="auto"><path d="M0 1 10 5 0 9z" fill="#8a8272"/></marker></defs>
"##;

/// What both formats show of a node.
struct Node {
    summary: Vec<String>,
    badges: String,
    fill: &'static str,
    border: &'static str,
    is_missing: bool,
}

impl Node {
    fn of(workspace: &Workspace, node: usize) -> Self {
        let model = workspace.model();
        let (Card { summary, badges, .. }, is_missing) =
            (model.card(node), model.outline().is_missing(node));
        let (fill, border) = match &badges {
            _ if is_missing => ("#ffffff", "#c0392b"),
            all if all.contains(&Badge::Start) => ("#e6effa", "#3a6ea5"),
            all if all.contains(&Badge::Win) => ("#e5f3e2", "#3f7d36"),
            all if all.contains(&Badge::Death) => ("#ebe8e4", "#55504a"),
            all if all.contains(&Badge::Fight) => ("#fcefe0", "#b5702a"),
            _ => ("#fffdf8", "#8a8272"),
        };
        let words = badges.iter().map(|badge| badge.word());
        let words: Vec<_> = words.chain(is_missing.then_some(MISSING)).collect();
        Self { summary: wrapped(&summary), badges: words.join(" · "), fill, border, is_missing }
    }
}

fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most - 1) {
        Some((end, _)) if text.chars().count() > most => format!("{}…", text[..end].trim_end()),
        _ => text.into(),
    }
}

/// As much of the text as fits on a card.
fn wrapped(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        let is_last = lines.len() == SUMMARY_LINES;
        match lines.last_mut() {
            Some(line) if is_last || line.chars().chain(word.chars()).count() < CARD_WIDTH => {
                line.extend([" ", word]);
            }
            _ => lines.push(word.into()),
        }
    }
    let lines = lines.iter().map(|line| shortened(line, CARD_WIDTH));
    lines.collect()
}

pub(crate) fn svg(workspace: &Workspace) -> String {
    let (model, outline) = (workspace.model(), workspace.model().outline());
    let layout = workspace.placements().lay_out(outline, &workspace.model().chapters());
    let paths = routes(&outline.graph, &layout.centres, &layout.bends);
    let (mut links, mut labels, mut taken) = (String::new(), String::new(), Vec::new());
    for ((from, to), path) in outline.graph.edges().zip(&paths) {
        let points = path.iter().map(|at| format!("{:.1},{:.1}", at.x, at.y));
        let points = points.collect::<Vec<_>>().join(" ");
        links += &format!("<polyline class=\"link\" points=\"{points}\"/>\n");
        let label = shortened(&model.link_label(from, to), LABEL_WIDTH);
        if let Some(Point { x, y }) = place_label(&label, path, &mut taken) {
            let label = escape(&label);
            for class in ["label halo", "label"] {
                labels +=
                    &format!("<text class=\"{class}\" x=\"{x:.0}\" y=\"{y:.0}\">{label}</text>\n");
            }
        }
    }
    let cards = layout.centres.iter().enumerate();
    let cards = cards.map(|(node, at)| {
        card(outline.caption(outline.name(node)), &Node::of(workspace, node), *at)
    });
    let extent = |side: fn(&Point) -> f32| {
        let all = layout.centres.iter().chain(paths.iter().flatten()).map(side);
        let room = side(&CARD) / 2.0 + MARGIN;
        let low = all.clone().reduce(f32::min).unwrap_or(0.0) - room;
        (low.floor(), (all.reduce(f32::max).unwrap_or(0.0) + room - low).ceil())
    };
    let ((left, width), (top, height)) = (extent(|at| at.x), extent(|at| at.y));
    format!(
        r##"<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="{left} {top} {width} {height}">
<title>{title}</title>
{SVG_HEAD}<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="#ffffff"/>
{links}{cards}{labels}</svg>
"##,
        title = escape(&workspace.title()),
        cards = cards.collect::<String>(),
    )
}

/// The spot nearest to the path's middle that is clear of the latest labels, which are those
/// of the same card and its neighbours. `taken` holds each one's centre and half of its width.
fn place_label(label: &str, path: &[Point], taken: &mut Vec<(Point, f32)>) -> Option<Point> {
    const LETTER: Point = Point { x: 5.4, y: 12.0 };
    const LATEST: usize = 200;
    let reach = Some(label.chars().count() as f32 * LETTER.x / 2.0).filter(|r| *r > 0.0)?;
    let is_clear = |at: &Point| {
        let mut latest = taken.iter().rev().take(LATEST);
        latest.all(|(other, own)| {
            (at.x - other.x).abs() > reach + own || (at.y - other.y).abs() > LETTER.y
        })
    };
    let spots = [0.5, 0.7, 0.3, 0.85, 0.15].map(|share| along(path, share));
    let at = spots.into_iter().flatten().find(is_clear).or(spots[0])?;
    taken.push((at, reach));
    Some(at)
}

fn along(path: &[Point], share: f32) -> Option<Point> {
    let length = |step: &[Point]| (step[1].x - step[0].x).hypot(step[1].y - step[0].y);
    let mut left = path.windows(2).map(length).sum::<f32>() * share;
    let step = path.windows(2).find(|step| {
        left -= length(step);
        left < 0.0
    })?;
    Some(step[1] + (step[1] - step[0]) * (left / length(step)))
}

fn card(name: &str, node: &Node, centre: Point) -> String {
    let (Point { x, y }, Node { fill, border, .. }) = (centre - CARD * 0.5, node);
    let dashes = if node.is_missing { "5 4" } else { "none" };
    let summary = (33..).step_by(14).zip(&node.summary);
    let summary =
        summary.map(|(y, line)| format!("<text x=\"10\" y=\"{y}\">{}</text>", escape(line)));
    format!(
        r#"<g transform="translate({x:.1} {y:.1})"><title>{}</title><rect width="{}" height="{}" rx="7" fill="{fill}" stroke="{border}" stroke-width="1.3" stroke-dasharray="{dashes}"/><text class="name" x="10" y="18">{}</text>{}<text class="badges" x="10" y="63" style="fill: {border}">{}</text></g>
"#,
        escape(name),
        CARD.x,
        CARD.y,
        escape(&shortened(name, NAME_WIDTH)),
        summary.collect::<String>(),
        node.badges,
    )
}

/// A name in quotes. In a label, Graphviz would also read `&lt;` as `<`.
fn quoted(text: &str) -> String {
    let text = printable(text).replace('\\', "\\\\").replace('"', "\\\"");
    format!("\"{}\"", text.replace('\n', "\\n"))
}

fn label(text: &str) -> String {
    quoted(&text.replace('&', "&amp;"))
}

pub(crate) fn dot(workspace: &Workspace) -> String {
    let (model, outline) = (workspace.model(), workspace.model().outline());
    let mut dot = format!("digraph {} {{\n", quoted(&workspace.title()));
    dot += "  node [shape=box, fontname=\"Helvetica\", fontsize=10];\n";
    dot += "  edge [color=\"#8a8272\", fontname=\"Helvetica\", fontsize=9];\n";
    for (index, name) in outline.names().iter().enumerate() {
        let node = Node::of(workspace, index);
        let lines = [name].into_iter().chain(&node.summary).chain([&node.badges]);
        let lines: Vec<&str> = lines.map(|l| &**l).filter(|l| !l.is_empty()).collect();
        let style = if node.is_missing { "dashed" } else { "filled" };
        dot += &format!(
            "  {} [label={}, style=\"rounded,{style}\", fillcolor=\"{}\", color=\"{}\"];\n",
            quoted(name),
            label(&lines.join("\n")),
            node.fill,
            node.border
        );
    }
    for (from, to) in outline.graph.edges() {
        let words = match model.link_label(from, to) {
            words if words.is_empty() => words,
            words => format!(" [label={}]", label(&words)),
        };
        let [from, to] = [from, to].map(|node| quoted(outline.name(node)));
        dot += &format!("  {from} -> {to}{words};\n");
    }
    dot + "}\n"
}
