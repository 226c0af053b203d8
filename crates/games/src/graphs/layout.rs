//! Places for a graph's nodes whose distances are near those in the graph, by stress majorisation
//! (Gansner, Koren and North, 2004).

use crate::draws::SplitMix64;

/// A larger graph stays on its circle.
const MOST_NODES: usize = 400;
/// The pairs of nodes that are looked at, over all starts.
const WORK: usize = 40_000_000;
const ROUNDS: usize = 150;
const MOST_STARTS: usize = 12;

/// `None` for a graph that is too large, or so dense that a circle shows it best.
pub(crate) fn arrange(count: usize, edges: &[[u32; 2]]) -> Option<Vec<[f64; 2]>> {
    ((3..=MOST_NODES).contains(&count) && 3 * edges.len() <= count * (count - 1)).then_some(())?;
    let far = distances(count, edges);
    let mut random = SplitMix64(1);
    let starts = (0..(WORK / (ROUNDS * count * count)).clamp(1, MOST_STARTS)).map(|_| {
        let mut points = Vec::from_iter(
            (0..count).map(|_| [(); 2].map(|()| random.below(1_000) as f64 / 250.0)),
        );
        (0..ROUNDS).for_each(|_| relax(&mut points, &far));
        (stress(&points, &far), points)
    });
    starts.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, points)| levelled(points))
}

/// Components lie a little further apart than any two nodes of one.
fn distances(count: usize, edges: &[[u32; 2]]) -> Vec<Vec<f64>> {
    let mut far = vec![vec![f64::INFINITY; count]; count];
    for &[one, other] in edges {
        (far[one as usize][other as usize], far[other as usize][one as usize]) = (1.0, 1.0);
    }
    for between in 0..count {
        let onward = far[between].clone();
        for row in &mut far {
            let first = row[between];
            row.iter_mut()
                .zip(&onward)
                .for_each(|(known, second)| *known = known.min(first + second));
        }
    }
    let apart =
        1.0 + far.iter().flatten().copied().filter(|far| far.is_finite()).fold(1.0, f64::max);
    far.iter_mut().flatten().for_each(|far| *far = far.min(apart));
    far
}

fn gap([x, y]: [f64; 2], [far_x, far_y]: [f64; 2]) -> f64 {
    ((x - far_x).powi(2) + (y - far_y).powi(2)).sqrt().max(1e-9)
}

/// Moves each node to the weighted mean of where the others want it.
fn relax(points: &mut [[f64; 2]], far: &[Vec<f64>]) {
    for node in 0..points.len() {
        let (own, mut sum, mut total) = (points[node], [0.0; 2], 0.0);
        for (other, (&point, &wanted)) in points.iter().zip(&far[node]).enumerate() {
            let weight = if other == node { 0.0 } else { wanted.powi(-2) };
            let stretch = wanted / gap(own, point);
            (0..2).for_each(|axis| {
                sum[axis] += weight * (point[axis] + stretch * (own[axis] - point[axis]))
            });
            total += weight;
        }
        points[node] = sum.map(|sum| sum / total);
    }
}

fn stress(points: &[[f64; 2]], far: &[Vec<f64>]) -> f64 {
    let pairs = (0..points.len()).flat_map(|high| (0..high).map(move |low| (low, high)));
    pairs
        .map(|(one, other)| (gap(points[one], points[other]) / far[one][other] - 1.0).powi(2))
        .sum()
}

/// Turned so that the longest axis lies across.
fn levelled(points: Vec<[f64; 2]>) -> Vec<[f64; 2]> {
    let mean = [0, 1]
        .map(|axis| points.iter().map(|point| point[axis]).sum::<f64>() / points.len() as f64);
    let moment = |one: usize, other: usize| {
        points.iter().map(|p| (p[one] - mean[one]) * (p[other] - mean[other])).sum::<f64>()
    };
    let (sine, cosine) = ((2.0 * moment(0, 1)).atan2(moment(0, 0) - moment(1, 1)) / 2.0).sin_cos();
    points.iter().map(|&[x, y]| [x * cosine + y * sine, y * cosine - x * sine]).collect()
}
