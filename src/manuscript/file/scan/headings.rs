//! Which short rows of a scan are headings, and what their numbers are. Those that were read and
//! agree with one another number the rest.

use super::page::{Lone, Page};

/// How many rows back a heading's forerunner is looked for.
const REACH: usize = 30;
/// A book has no more sections than this.
const HIGHEST: u32 = 9999;

pub(super) struct Heading {
    pub page: usize,
    /// Its place among the page's lone rows.
    pub lone: usize,
    pub number: u32,
    /// Whether it was read so, or stands in an unbroken run between two that were.
    pub is_sure: bool,
}

type Candidate<'a> = (usize, usize, &'a Lone);

pub(super) fn find(pages: &[Page]) -> Vec<Heading> {
    let all = pages.iter().enumerate().flat_map(|(page, own)| {
        own.lone.iter().enumerate().map(move |(index, lone)| (page, index, lone))
    });
    // A page's last row is its number, or the end of a sentence.
    let all = all.filter(|own| !own.2.is_last);
    let looks: [fn(&Lone) -> bool; 2] =
        [|own| own.is_apart && !own.is_centred, |own| own.is_centred];
    let tried = looks.map(|look| {
        let candidates: Vec<_> = all.clone().filter(|own| look(own.2)).collect();
        let (score, anchors) = anchors(&candidates);
        (score, candidates, anchors)
    });
    let best = tried.into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
    best.filter(|own| own.2.len() > 1)
        .map(|(_, candidates, anchors)| numbered(&candidates, &anchors))
        .unwrap_or_default()
}

fn has_digits_of(lone: &Lone, number: u32) -> bool {
    lone.blots == number.to_string().len()
}

/// The best rising run of readings, as each one's place and number. Best is where the numbers
/// rise just as the places do.
fn anchors(candidates: &[Candidate]) -> (f32, Vec<(usize, u32)>) {
    let mut steps: Vec<(usize, u32, f32, Option<usize>)> = Vec::new();
    for (place, (_, _, lone)) in candidates.iter().enumerate() {
        let is_twice = lone.readings[0] == lone.readings[1];
        for number in lone
            .readings
            .into_iter()
            .flatten()
            .skip(usize::from(is_twice))
            .filter(|own| *own <= HIGHEST)
        {
            let worth =
                0.6 + 0.5 * f32::from(is_twice) + 0.5 * f32::from(has_digits_of(lone, number));
            let earlier = steps
                .iter()
                .enumerate()
                .rev()
                .take(REACH * 2)
                .filter(|(_, step)| step.0 < place && step.1 < number);
            let joined = earlier.map(|(index, &(from, before, score, _))| {
                let slip = (number - before).abs_diff((place - from) as u32);
                (score + if slip == 0 { 1.0 } else { -0.4 * (slip as f32).ln_1p() }, Some(index))
            });
            let (score, last) =
                joined.fold((0.0, None), |best, own| if own.0 > best.0 { own } else { best });
            steps.push((place, number, score + worth, last));
        }
    }
    let best = steps.iter().max_by(|a, b| a.2.total_cmp(&b.2));
    let mut run: Vec<_> = std::iter::successors(best, |step| steps.get(step.3?))
        .map(|step| (step.0, step.1))
        .collect();
    run.reverse();
    (best.map_or(0.0, |step| step.2), run)
}

fn numbered(candidates: &[Candidate], anchors: &[(usize, u32)]) -> Vec<Heading> {
    let mut all = Vec::new();
    let mut add = |place: usize, number, is_sure| {
        all.push(Heading { page: candidates[place].0, lone: candidates[place].1, number, is_sure })
    };
    let fits = |place: usize, number| {
        candidates[place].2.is_apart && has_digits_of(candidates[place].2, number)
    };
    let (first, last) = (anchors[0], anchors[anchors.len() - 1]);
    let before = (0..first.0).rev().zip((1..first.1).rev()).take_while(|own| fits(own.0, own.1));
    before
        .chain(
            (last.0 + 1..candidates.len()).zip(last.1 + 1..).take_while(|own| fits(own.0, own.1)),
        )
        .for_each(|(place, number)| add(place, number, false));
    let is_in_step =
        |pair: &[(usize, u32)]| pair[1].0 - pair[0].0 == (pair[1].1 - pair[0].1) as usize;
    for (index, &(place, number)) in anchors.iter().enumerate() {
        let around = &anchors[index.saturating_sub(1)..anchors.len().min(index + 2)];
        let [first, second] = candidates[place].2.readings;
        add(place, number, first == second || around.windows(2).any(is_in_step));
    }
    for pair in anchors.windows(2) {
        let (mut places, missing): (Vec<_>, _) =
            ((pair[0].0 + 1..pair[1].0).collect(), pair[0].1 + 1..pair[1].1);
        let is_sure = is_in_step(pair);
        if !is_sure {
            places.retain(|place| candidates[*place].2.is_apart);
            places.sort_by_key(|place| !missing.clone().any(|number| fits(*place, number)));
            places.truncate(missing.len());
            places.sort_unstable();
        }
        // Where pages are missing, a heading goes with the neighbour that is nearer.
        let distance = |place: usize, anchor: (usize, u32)| {
            candidates[place].0.abs_diff(candidates[anchor.0].0)
        };
        for (index, &place) in places.iter().enumerate() {
            let is_late = distance(place, pair[1]) < distance(place, pair[0]);
            add(
                place,
                if is_late {
                    missing.end - (places.len() - index) as u32
                } else {
                    missing.start + index as u32
                },
                is_sure,
            );
        }
    }
    all.sort_by_key(|own| (own.page, own.lone));
    all
}
