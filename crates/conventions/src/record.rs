//! A strategy is recorded by walking it as the checker will, asking the engine for each move.

use posgame_kernel::{Budget, Limit, Technique, automorphisms};
use posgame_model::{Game, Move, Question, Rules, Vertex};
use posgame_proof::{
    Adviser, Aim, Citation, Pointer, RecordError, Sight, Strategy, Verdict, record, record_replay,
};
use posgame_search::Derivation;
use posgame_search::attack::retrace;

use crate::engine::Engine;
use crate::proof::Proof;

/// The largest board, and the most symmetries of it, that a recording uses.
const MOST_VERTICES: usize = 1024;
const MOST_SETS: usize = 65_535;
const MOST_SYMMETRIES: usize = 256;

pub(crate) struct Section {
    strategy: Strategy,
    cites_lemmas: bool,
}

/// The certificate of a verdict's sections, with the lemmas for each builder that they may cite.
pub(crate) fn proof(
    game: &Game,
    verdict: &Verdict,
    sections: Vec<Section>,
    lemmas: Option<[Derivation; 2]>,
) -> Proof {
    let (board, questions) = (game.clone(), verdict.sections());
    Proof::watched(game, verdict, move |writer, monitor| {
        for (&(question, answer), section) in questions.iter().zip(&sections) {
            writer.section(question, answer)?;
            if let Some(lemmas) = lemmas.as_ref().filter(|_| section.cites_lemmas) {
                let builder = if answer { question.seeker.opponent() } else { question.seeker };
                lemmas[builder as usize].write(&board, writer, monitor)?;
            }
            writer.strategy(&section.strategy)?;
        }
        Ok(())
    })
}

/// The proof of a win in a strong game by the rules of an attack, where those apply.
pub(crate) fn as_attack(
    engine: &mut dyn Engine,
    game: &Game,
    verdict: &Verdict,
    budget: &Budget,
) -> Result<Option<Proof>, Limit> {
    let &Verdict::Win(seeker) = verdict else { return Ok(None) };
    let is_fit =
        game.rules() == Rules::MakerMaker && game.turns().are_single() && game.ending().is_none();
    if !is_fit || !budget.uses(Technique::Attack) {
        return Ok(None);
    }
    let mut oracle =
        |position: &Game| match engine.good_move(position, Question { seeker, within: None })? {
            Move::Take(vertex) => Ok(vertex),
            step => unreachable!("{step:?} is no move of a strong game"),
        };
    Ok(retrace(game, seeker, budget, &mut oracle)?.map(Proof::from))
}

/// Records a strategy for each of a verdict's questions, in as much memory again as the engine has.
pub(crate) fn record_sections(
    engine: &mut dyn Engine,
    game: &Game,
    verdict: &Verdict,
    budget: &Budget,
) -> Result<Vec<Section>, Limit> {
    let symmetries = if budget.uses(Technique::Symmetry) { symmetries(game) } else { Vec::new() };
    let mut adviser = Advice { engine, budget, earlier_bytes: 0, cites_lemmas: false };
    let record_one = |(question, answer)| {
        let strategy = recorded(record(game, question, answer, &symmetries, &mut adviser))?;
        adviser.earlier_bytes += strategy.bytes_held();
        Ok(Section { strategy, cites_lemmas: std::mem::take(&mut adviser.cites_lemmas) })
    };
    verdict.sections().into_iter().map(record_one).collect()
}

/// A proof by replays or on residues, whose lines `advise` gives.
pub(crate) fn replayed(
    game: &Game,
    verdict: &Verdict,
    budget: &Budget,
    mut advise: impl FnMut(&Sight) -> Result<Pointer, Limit>,
) -> Result<Proof, Limit> {
    let record_one =
        |aim| recorded(record_replay(game, aim, &mut advise, |bytes| may_record(budget, bytes)));
    let replays =
        Aim::all_of(verdict).into_iter().map(record_one).collect::<Result<Vec<_>, _>>()?;
    Ok(Proof::stating(game, verdict, move |writer| {
        replays.iter().try_for_each(|replay| writer.replay(replay))
    }))
}

/// A strategy that fails is a bug in an engine, and must never pass for an answer.
pub(crate) fn recorded<T>(result: Result<T, RecordError<Limit>>) -> Result<T, Limit> {
    result.map_err(|error| match error {
        RecordError::Adviser(limit) => limit,
        RecordError::Refuted(cause) => panic!("the solver's strategy is wrong: {cause}"),
    })
}

/// Whether a recording that holds this many bytes may go on.
pub(crate) fn may_record(budget: &Budget, bytes_held: usize) -> Result<(), Limit> {
    // Even a tiny allowance has room for the record of a tiny game.
    const LEAST_BYTES: usize = 1 << 20;
    let is_full = bytes_held > budget.settings.memory.max(LEAST_BYTES);
    budget.exhausted().or(is_full.then_some(Limit::Memory)).map_or(Ok(()), Err)
}

fn symmetries(game: &Game) -> Vec<Vec<Vertex>> {
    let board = game.board();
    if board.vertex_count() > MOST_VERTICES || board.set_count() > MOST_SETS {
        return Vec::new();
    }
    let mut sets: Vec<Vec<Vertex>> = board.sets().map(<[Vertex]>::to_vec).collect();
    sets.sort_unstable();
    sets.dedup();
    automorphisms(board.vertex_count(), &sets, MOST_SYMMETRIES)
}

struct Advice<'a> {
    engine: &'a mut dyn Engine,
    budget: &'a Budget<'a>,
    earlier_bytes: usize,
    cites_lemmas: bool,
}

impl Adviser for Advice<'_> {
    type Error = Limit;

    fn good_move(&mut self, game: &Game, question: Question) -> Result<Move, Limit> {
        self.engine.good_move(game, question)
    }

    fn pairing(&mut self, game: &Game, question: Question) -> Option<Vec<[Vertex; 2]>> {
        self.engine.pairing(game, question)
    }

    fn lemmas(&mut self, game: &Game, question: Question) -> Result<Vec<Citation>, Limit> {
        let citations = self.engine.lemmas(game, question)?;
        self.cites_lemmas |= !citations.is_empty();
        Ok(citations)
    }

    fn go_on(&mut self, bytes_held: usize) -> Result<(), Limit> {
        may_record(self.budget, self.earlier_bytes + bytes_held)
    }
}
