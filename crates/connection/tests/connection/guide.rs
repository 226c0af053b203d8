use posgame_kernel::{Settings, Technique, Techniques};
use posgame_model::Shape;

use crate::support::*;

fn without(technique: Technique) -> Settings {
    Settings { techniques: Techniques::default().without(technique), ..Settings::default() }
}

#[test]
fn the_nodes_are_the_same_with_a_proof_and_without_vector_instructions() {
    for game in
        [opening(6, 6), empty(Shape::Hex { columns: 7, rows: 7 }), empty(Shape::Y { side: 8 })]
    {
        let usual = run(&game, &Settings::default());
        assert_eq!(run(&game, &Settings { prove: true, ..Settings::default() }), usual);
        assert_eq!(run(&game, &without(Technique::Simd)), usual);
    }
}

/// Weights that no longer fit the features still give right answers, so only this would show them.
#[test]
fn the_weights_steer_well() {
    let nodes = [2, 3, 9, 15, 16].map(|cell| run(&opening(7, cell), &Settings::default()).0);
    assert!(nodes.iter().sum::<u64>() < 12_000, "{nodes:?}");
}
