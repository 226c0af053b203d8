//! The order in which pieces are handed out. A piece's *regret* is the sum of those of the moves that lead to it.

/// Any but the best move of a player who seems to win is probably wasted.
const SPECULATION: f32 = 1.0;
/// A player who seems to lose has to try every move, so their order matters this little.
const WHEN_LOSING: f32 = 0.02;

/// The regret of each move, which is 0 only for the best, from the mover's and the opponent's cost of a win after it.
pub fn regrets(costs: &[[f32; 2]]) -> Vec<f32> {
    let best = (0..costs.len()).min_by(|&one, &other| costs[one][0].total_cmp(&costs[other][0]));
    let least = best.map_or(1.0, |best| costs[best][0]);
    let is_losing = costs.iter().map(|both| both[1]).sum::<f32>() < least;
    let regret = |(at, [own, _]): (usize, &[f32; 2])| match () {
        () if Some(at) == best => 0.0,
        () if is_losing => WHEN_LOSING * (1.0 + (own / least).ln()),
        () => SPECULATION + (own / least).ln(),
    };
    costs.iter().enumerate().map(regret).collect()
}
