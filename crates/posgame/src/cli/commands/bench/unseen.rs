//! Families of hypergraphs that the evaluation was not fitted on. `bench` hands them over as files, as users do.

use std::collections::BTreeSet;

type Sets = Vec<Vec<i32>>;

/// The winning sets of a game such as `cyclic:6,19`, one a line. `None` if it is of no family here.
pub fn text(game: &str) -> Option<String> {
    let (family, parameters) = game.split_once(':')?;
    let parameters: Vec<i32> =
        parameters.split(',').map(|n| n.parse().ok()).collect::<Option<_>>()?;
    let sets = match (family, &parameters[..]) {
        ("cyclic", &[terms, prime]) => cyclic(terms, prime),
        ("torus", &[length, columns, rows]) => torus(length, columns, rows),
        ("biclique", &[a, b, rows, columns]) => biclique([a, b], rows, columns),
        ("design", &[groups, prime]) => design(groups, prime),
        ("sums", &[size, most]) => sums(size, most),
        ("magic", &[size, most, sum]) => magic(size, most, sum),
        ("moments", &[size, modulus]) => moments(size, modulus),
        ("quincunx", &[columns, rows]) => quincunx(columns, rows),
        ("rooks", &[side, barred]) => rooks(side, barred),
        ("stairs", &[length, columns, rows]) => stairs(length, columns, rows),
        _ => return None,
    };
    let line = |set: BTreeSet<i32>| Vec::from_iter(set.iter().map(|at| format!("v{at}"))).join(" ");
    let distinct = BTreeSet::from_iter(sets.into_iter().map(BTreeSet::from_iter));
    Some(distinct.into_iter().map(|set| line(set) + "\n").collect())
}

/// The lists of so many numbers below `bound`, in which each number is allowed after those before it.
fn lists(length: i32, bound: i32, allows: impl Fn(&[i32], i32) -> bool) -> Sets {
    let longer = |list: &Vec<i32>| {
        let allowed = (0..bound).filter(|&next| allows(list, next));
        Vec::from_iter(allowed.map(|next| [list, &[next][..]].concat()))
    };
    (0..length).fold(vec![Vec::new()], |lists, _| lists.iter().flat_map(longer).collect())
}

fn subsets(size: i32, bound: i32) -> Sets {
    lists(size, bound, |list, next| list.last() < Some(&next))
}

fn pairs(one: i32, other: i32) -> impl Iterator<Item = (i32, i32)> {
    (0..one).flat_map(move |a| (0..other).map(move |b| (a, b)))
}

/// The cells at these places, if all are on the rectangle.
fn cells(
    places: impl IntoIterator<Item = (i32, i32)>,
    columns: i32,
    rows: i32,
) -> Option<Vec<i32>> {
    let cell =
        |(x, y)| ((0..columns).contains(&x) && (0..rows).contains(&y)).then_some(y * columns + x);
    places.into_iter().map(cell).collect()
}

/// Arithmetic progressions modulo a prime.
fn cyclic(terms: i32, prime: i32) -> Sets {
    let progression =
        |(start, step)| (0..terms).map(|at| (start + at * (step + 1)) % prime).collect();
    pairs(prime, prime - 1).map(progression).collect()
}

/// So many in a row, on a torus.
fn torus(length: i32, columns: i32, rows: i32) -> Sets {
    let rows_from = |(x, y): (i32, i32)| {
        [(1, 0), (0, 1), (1, 1), (1, rows - 1)].map(|(across, down)| {
            let cell = |at| (y + at * down) % rows * columns + (x + at * across) % columns;
            (0..length).map(cell).collect()
        })
    };
    pairs(columns, rows).flat_map(rows_from).collect()
}

/// The crossings of `a` rows and `b` columns.
fn biclique([a, b]: [i32; 2], rows: i32, columns: i32) -> Sets {
    let crossings = |ys: &[i32], xs: &[i32]| {
        ys.iter().flat_map(|y| xs.iter().map(move |x| y * columns + x)).collect()
    };
    let (ys, xs) = (subsets(a, rows), subsets(b, columns));
    ys.iter().flat_map(|ys| xs.iter().map(|xs| crossings(ys, xs))).collect()
}

/// A transversal design: the graphs of the linear functions modulo a prime, on so many arguments.
fn design(groups: i32, prime: i32) -> Sets {
    let graph =
        |(slope, offset)| (0..groups).map(|x| x * prime + (slope * x + offset) % prime).collect();
    pairs(prime, prime).map(graph).collect()
}

/// The subsets of 1 to `most` whose sum is at most `limit`, each with its sum.
fn summands(size: i32, most: i32, limit: i32) -> impl Iterator<Item = (Vec<i32>, i32)> {
    let allows = |list: &[i32], next| {
        next > list.last().copied().unwrap_or(0) && list.iter().sum::<i32>() + next <= limit
    };
    lists(size, most + 1, allows).into_iter().map(|list| (list.clone(), list.iter().sum()))
}

/// Distinct numbers and their sum, within 1 to `most`.
fn sums(size: i32, most: i32) -> Sets {
    summands(size - 1, most, most).map(|(list, sum)| [list, vec![sum]].concat()).collect()
}

/// Distinct numbers from 1 to `most` with a given sum.
fn magic(size: i32, most: i32, sum: i32) -> Sets {
    summands(size, most, sum).filter(|(_, own)| *own == sum).map(|(list, _)| list).collect()
}

/// Distinct residues whose sum is 0, and whose squares sum to 1.
fn moments(size: i32, modulus: i32) -> Sets {
    let moment = |set: &[i32], power| set.iter().map(|x| x.pow(power)).sum::<i32>() % modulus;
    subsets(size, modulus)
        .into_iter()
        .filter(|set| moment(set, 1) == 0 && moment(set, 2) == 1)
        .collect()
}

/// The corners and the centre of a square, which may be tilted.
fn quincunx(columns: i32, rows: i32) -> Sets {
    let around = |(x, y): (i32, i32)| {
        pairs(columns, rows).filter(|&(a, _)| a > 0).filter_map(move |(a, b)| {
            let places = [(0, 0), (a, b), (-b, a), (-a, -b), (b, -a)];
            cells(places.map(|(across, down)| (x + across, y + down)), columns, rows)
        })
    };
    pairs(columns, rows).flat_map(around).collect()
}

/// A rook in each row and column of a square, with so many broken diagonals barred.
fn rooks(side: i32, barred: i32) -> Sets {
    let allows =
        |list: &[i32], x| !list.contains(&x) && (x - list.len() as i32).rem_euclid(side) >= barred;
    let placed = |list: Vec<i32>| (0..).zip(list).map(|(y, x)| y * side + x).collect();
    lists(side, side, allows).into_iter().map(placed).collect()
}

/// Paths of so many cells, each right of the last or below it.
fn stairs(length: i32, columns: i32, rows: i32) -> Sets {
    let from = |(x, y): (i32, i32)| {
        (0..1_u32 << (length - 1)).filter_map(move |turns| {
            let across = |steps: i32| (turns & ((1 << steps) - 1)).count_ones() as i32;
            cells((0..length).map(|at| (x + across(at), y + at - across(at))), columns, rows)
        })
    };
    pairs(columns, rows).flat_map(from).collect()
}

#[cfg(test)]
mod tests {
    use super::text;

    #[test]
    fn each_family_has_as_many_sets_as_another_enumeration_finds() {
        let counts = [
            ("cyclic:6,19", 171),
            ("torus:5,5,6", 96),
            ("biclique:2,3,4,7", 210),
            ("design:5,7", 49),
            ("sums:6,28", 254),
            ("magic:6,18,45", 382),
            ("moments:5,29", 143),
            ("quincunx:7,8", 120),
            ("rooks:7,3", 144),
            ("stairs:6,6,6", 352),
        ];
        for (game, count) in counts {
            assert_eq!(text(game).unwrap().lines().count(), count, "{game}");
        }
    }
}
