//! The advice that ends a line of an avoidance game: `pairs`, `mirror` and `fatal`.

use fastrand::Rng;
use posgame_model::{Player, Rules, Vertex};
use posgame_proof::{CertificateWriter, Verdict};

use crate::games::random_game;
use crate::minimax::Minimax;
use crate::outcomes::{assert_rejected, checked};
use crate::rejections::{assert_accepted, header};

fn avoider(vertices: u32, sets: &str, turns: &str, winner: &str) -> String {
    let rest =
        format!("{turns}to-move avoider; winner {winner}; section {winner} wins; strategy; ");
    header("avoider-enforcer", vertices, sets, &rest)
}

#[test]
fn one_vertex_can_be_shunned_unless_it_may_be_the_last() {
    assert_accepted(&avoider(4, "0 1,2", "", "avoider"), "pairs 0 1 2 2; end");
    assert_rejected(&avoider(3, "0 1,2", "", "avoider"), &[("pairs 0 1 2 2", "paired twice")]);
    assert_rejected(&avoider(4, "0,1", "", "avoider"), &[("pairs 0 0 1 1", "paired twice")]);
    assert_rejected(&avoider(4, "0 1", "bias 2 1; ", "avoider"), &[("pairs 0 1", "prove nothing")]);
}

#[test]
fn fatal_vertices_must_outlast_the_provers_last_move() {
    assert_accepted(&avoider(3, "0", "", "enforcer"), "fatal; end");
    assert_accepted(&avoider(4, "0,1", "", "enforcer"), "fatal; end");
    for (vertices, sets, turns) in
        [(4, "0", ""), (4, "0,0", ""), (3, "0 1", ""), (4, "0,1", "bias 2 2; ")]
    {
        assert_rejected(&avoider(vertices, sets, turns, "enforcer"), &[("fatal", "do not decide")]);
    }
}

#[test]
fn none_proves_a_falsehood() {
    let mut accepted = [0; 3];
    for (rules, seed) in [Rules::Misere, Rules::AvoiderEnforcer]
        .into_iter()
        .flat_map(|r| (0..3_000).map(move |s| (r, s)))
    {
        let mut rng = Rng::with_seed(seed);
        let (game, mut minimax) = (random_game(&mut rng, rules).0, Minimax::default());
        let mut free: Vec<Vertex> = game.owned_by(None).collect();
        rng.shuffle(&mut free);
        let listed = |vertices: &[Vertex]| {
            String::from_iter(vertices.iter().map(|vertex| format!(" {vertex}")))
        };
        let swaps = listed(&free[..free.len() / 2 * 2]);
        // Now and then the first vertex is its own partner.
        free.splice(..0, free.first().copied().filter(|_| rng.bool()));
        let lines = [
            format!("pairs{}", listed(&free[..free.len() / 2 * 2])),
            format!("mirror{swaps}"),
            "fatal".into(),
        ];
        let turns = rng.u32(..4);
        let verdicts = Player::BOTH.map(|player| {
            let no_win =
                if rules.has_draws() { Verdict::NoWin(player) } else { Verdict::Win(player) };
            [
                Verdict::Win(player),
                no_win,
                Verdict::WinWithin(player, turns),
                Verdict::NoWinWithin(player, turns),
            ]
        });
        for verdict in verdicts.as_flattened() {
            let mut writer = CertificateWriter::stating(Vec::new(), &game, None, verdict).unwrap();
            let (question, answer) = verdict.sections()[0];
            writer.section(question, answer).unwrap();
            let start = String::from_utf8(writer.close().unwrap()).unwrap();
            for (count, line) in accepted.iter_mut().zip(&lines) {
                if checked(format!("{start}strategy\n{line}\nend\n")).is_ok() {
                    *count += 1;
                    assert!(minimax.is_true(&game, verdict), "{start}{line}");
                }
            }
        }
    }
    assert!(accepted.iter().all(|&count| count >= 50), "{accepted:?}");
}
