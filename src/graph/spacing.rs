//! Spaces things out along a line, for cards in a row and for links along a card's side.

/// The positions nearest (by least squares) to the wished ones that keep their order, with item
/// `i` at least `gap_before(i)` after item `i - 1`.
pub(super) fn space_out(wishes: &[f32], gap_before: impl Fn(usize) -> f32) -> Vec<f32> {
    // With the gaps taken out this is isotonic regression: pool neighbours that are out of order.
    let mut positions = Vec::with_capacity(wishes.len());
    let mut pools: Vec<(f32, usize)> = Vec::new();
    let mut packed = 0.0;
    for (index, wish) in wishes.iter().enumerate() {
        if index > 0 {
            packed += gap_before(index);
        }
        positions.push(packed);
        let (mut mean, mut count) = (wish - packed, 1);
        while let Some((left_mean, left_count)) = pools.pop_if(|left| left.0 > mean) {
            count += left_count;
            mean += (left_mean - mean) * left_count as f32 / count as f32;
        }
        pools.push((mean, count));
    }
    let shifts = pools.into_iter().flat_map(|(mean, count)| std::iter::repeat_n(mean, count));
    for (position, shift) in positions.iter_mut().zip(shifts) {
        *position += shift;
    }
    positions
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_crowded_items_move() {
        assert_eq!(space_out(&[0.0, 50.0, 50.0, 90.0], |_| 10.0), [0.0, 45.0, 55.0, 90.0]);
    }
}
