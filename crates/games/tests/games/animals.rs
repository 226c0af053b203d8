//! An animal's copies are the sets of cells whose centres have its distances.

use std::collections::BTreeSet;

use posgame_games::from_spec;

/// The squares of the distances, in some order of the points, which fix them up to congruence.
fn form(points: &[[f64; 3]]) -> Vec<i64> {
    let distance = |one: &[f64; 3], other: &[f64; 3]| {
        (12.0 * (0..3).map(|axis| (one[axis] - other[axis]).powi(2)).sum::<f64>()).round() as i64
    };
    let count = points.len();
    let order =
        |code: usize| Vec::from_iter((0..count as u32).map(|at| code / count.pow(at) % count));
    let orders = (0..count.pow(count as u32)).map(order);
    let table = |order: Vec<usize>| {
        Vec::from_iter(
            (0..count * count)
                .map(|at| distance(&points[order[at / count]], &points[order[at % count]])),
        )
    };
    orders.filter(|order| BTreeSet::from_iter(order).len() == count).map(table).min().unwrap()
}

/// `shapes` are drawn, and `centre` takes a column, a row and a layer.
fn check(family: &str, shapes: &[&str], sides: &[usize], centre: fn([usize; 3]) -> [f64; 3]) {
    let cell = |vertex: usize| {
        [vertex % sides[0], vertex / sides[0] % sides[1], vertex / sides[0] / sides[1]]
    };
    let count = sides.iter().product::<usize>();
    let fours = (0..1_u32 << count).filter(|mask| mask.count_ones() == 4);
    let fours =
        fours.map(|mask| Vec::from_iter((0..count as u32).filter(|bit| mask >> bit & 1 == 1)));
    let fours = Vec::from_iter(fours.map(|set| {
        (form(&Vec::from_iter(set.iter().map(|&vertex| centre(cell(vertex as usize))))), set)
    }));
    for shape in shapes {
        let mut points = Vec::new();
        for (z, layer) in shape.split("//").enumerate() {
            for (y, row) in layer.split('/').enumerate() {
                points.extend(row.match_indices('x').map(|(x, _)| centre([x, y, z])));
            }
        }
        let (wanted, board) =
            (form(&points), Vec::from_iter(sides.iter().map(usize::to_string)).join("x"));
        let mut expected =
            Vec::from_iter(fours.iter().filter(|(own, _)| *own == wanted).map(|(_, set)| &set[..]));
        let found = from_spec(&format!("{family}:{shape}@{board}")).unwrap().hypergraph;
        let mut sets = Vec::from_iter(found.sets());
        sets.sort();
        expected.sort();
        assert!(!sets.is_empty() && sets == expected, "{family}:{shape}");
    }
}

#[test]
fn hexagons() {
    let shapes = ["xxxx", "xxx/..x", "xxx/x", ".x/.xx/x", ".xx/x.x", "xx/xx", "xx/.xx"];
    check("polyhex", &shapes, &[4, 4], |[x, y, _]| {
        [x as f64 + y as f64 / 2.0, y as f64 * 0.75_f64.sqrt(), 0.0]
    });
}

#[test]
fn triangles() {
    check("polyiamond", &["xxxx", ".xxxx", "..x/.xxx", "xxx/x"], &[6, 3], |[x, y, _]| {
        let thirds = 3 * y + if (x + y) % 2 == 0 { 2 } else { 1 };
        [x as f64 / 2.0, thirds as f64 / 12.0_f64.sqrt(), 0.0]
    });
}

#[test]
fn cubes() {
    let shapes = ["xx/x//x", "xx/x//.x", "xxx/x", "xx/xx", "xx/.xx"];
    check("polycube", &shapes, &[3, 3, 2], |cell| cell.map(|coordinate| coordinate as f64));
}
