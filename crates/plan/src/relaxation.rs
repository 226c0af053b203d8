//! A draw in a strong game, by Breaker's win against each player's sets. A player who would lose as
//! Maker, with nothing to fear, cannot win the race either. Nor if the sets have flanks, which
//! only take wins away.

use posgame_conventions::{Ask, Proof, Report, Solution, Value, loses_to_stealing};
use posgame_kernel::{Settings, Technique};
use posgame_model::{Ending, Game, Player, Rules};
use posgame_proof::Verdict;

use crate::task::{Attempt, Role, Task, less};
use crate::{attacks, part, parts};

/// The methods that find only Breaker's wins, and soon give up on a game of Maker's.
type Blocking = (Technique, fn(&Task, &Settings) -> Attempt);
const BLOCKINGS: [Blocking; 2] =
    [(Technique::Periods, parts::by_tiles), (Technique::Grids, attacks::by_grids)];

pub(crate) fn draw(task: &Task, settings: &Settings) -> Attempt {
    draw_by(&BLOCKINGS, task, settings)
}

/// The search among flanks knows nothing of Breaker's techniques, so here those get all the work that they need.
pub(crate) fn draw_without_flanks(task: &Task, settings: &Settings) -> Attempt {
    let whole_plan = |relaxed: &Task, settings: &Settings| {
        let settings = Settings { checkpoint: None, ..settings.clone() };
        match relaxed.about(relaxed.game, Role::Part).solve(&settings) {
            Ok(Report { outcome: Ok(found), nodes, .. })
                if part::winner(&found) == Player::MAKER =>
            {
                Attempt::Passed(nodes)
            }
            report => report.into(),
        }
    };
    draw_by(&[(Technique::Relaxation, whole_plan)], task, settings)
}

fn draw_by(blockings: &[Blocking], task: &Task, settings: &Settings) -> Attempt {
    let (game, mover) = (task.game, task.game.to_move());
    if Player::BOTH.into_iter().any(|builder| game.open_sets_of(builder).next().is_none()) {
        return Attempt::Passed(0);
    }
    let (mut blocks, mut spent) = (Vec::<Solution>::new(), 0);
    for builder in [mover, mover.opponent()] {
        // With the same sets and no stones, a win of Breaker's that does not need the move serves both players.
        if builder != mover && loses_to_stealing(game, builder) {
            break;
        }
        let relaxed = relaxed(game, builder);
        let relaxed = Task::planned(&relaxed, Ask::Value, task.monitor, task.planner);
        let mut block = None;
        for (_, method) in blockings.iter().filter(|(switch, _)| settings.techniques.has(*switch)) {
            match method(&relaxed, &less(settings, spent)) {
                Attempt::Ended(Report { outcome: Err(limit), nodes, .. }) => {
                    return Attempt::of(Err(limit), spent + nodes);
                }
                Attempt::Ended(Report { outcome: Ok(solution), nodes, .. }) => {
                    (block, spent) = (Some(solution), spent + nodes);
                    break;
                }
                Attempt::Passed(nodes) => spent += nodes,
                Attempt::Refused(_) => {}
            }
        }
        let Some(block) = block else { return Attempt::Passed(spent) };
        blocks.push(block);
    }

    let any_move = || game.legal_moves().pop().map(|step| vec![step]);
    let best_turn = blocks.get(1).map_or_else(any_move, |own| own.best_turn.clone());
    let against =
        |builder| blocks[usize::from(builder != mover).min(blocks.len() - 1)].proof.clone();
    let proof =
        against(Player::Lead).zip(against(Player::Other)).map(|blocks| proof(game, blocks.into()));
    let solution =
        Solution { best_turn, proof, ..Solution::of(Value::Ends(Ending::Draw), blocks[0].method) };
    Attempt::of(Ok(Some(solution)), spent)
}

/// Maker-Breaker on one player's sets, with that player as Maker.
fn relaxed(game: &Game, builder: Player) -> Game {
    let role = |player| if player == builder { Player::MAKER } else { Player::BREAKER };
    let mut relaxed = Game::new(game.board_of(builder).clone(), Rules::MakerBreaker);
    game.board()
        .vertices()
        .for_each(|vertex| relaxed.set_owner(vertex, game.owner(vertex).map(role)));
    relaxed.set_to_move(role(game.to_move()));
    relaxed
}

/// For each builder, a section whose whole strategy is Breaker's lemma.
fn proof(game: &Game, blocks: [Proof; 2]) -> Proof {
    Proof::watched(game, &Verdict::Draw, move |writer, monitor| {
        for ((question, answer), block) in Verdict::Draw.sections().into_iter().zip(&blocks) {
            writer.section(question, answer)?;
            block.lemmas().expect("Breaker's win is a lemma").derive(writer, monitor)?;
            writer.strategy_of_lemma(0)?;
        }
        Ok(())
    })
}
