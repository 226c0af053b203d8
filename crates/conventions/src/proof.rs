//! Certificates. A strategy is recorded by walking it as the checker will, asking the engine for each move.

use std::io::{self, Write};

use posgame_model::{Ending, Game, Move, Question, Vertex};
use posgame_proof::{
    Adviser, CertificateWriter, ChaseProof, Citation, Diagram, RecordError, Strategy, Verdict,
    chase_sections, record,
};
use posgame_search::{Budget, Derivation, Limit, Monitor, Technique, automorphisms};

use crate::Value;
use crate::engine::Engine;
use crate::goals::GoalProof;

/// The largest board, and the most symmetries of it, that a recording uses.
const MOST_VERTICES: usize = 1024;
const MOST_SETS: usize = 65_535;
const MOST_SYMMETRIES: usize = 256;

/// A proof of a solution, ready to be written as a certificate.
#[derive(Debug)]
pub struct Proof(pub(crate) Box<Kind>);

#[derive(Debug)]
pub(crate) enum Kind {
    Plain(posgame_search::Proof),
    Chance(Game, Diagram),
    Split(crate::split::Tree),
    Goal {
        game: Game,
        verdict: Verdict,
        proof: GoalProof,
    },
    Chase {
        game: Game,
        verdict: Verdict,
        proofs: Vec<ChaseProof>,
    },
    Strategies {
        game: Game,
        verdict: Verdict,
        sections: Vec<Section>,
        lemmas: Option<[Derivation; 2]>,
    },
}

#[derive(Debug)]
pub(crate) struct Section {
    strategy: Strategy,
    cites_lemmas: bool,
}

impl Proof {
    /// Writes the certificate. `name` is the game's spec, if it has one.
    ///
    /// Fails with [`io::ErrorKind::Other`] soon after the monitor is stopped.
    pub fn write(&self, out: impl Write, name: Option<&str>, monitor: &Monitor) -> io::Result<()> {
        self.write_to(&mut Stoppable { out, monitor }, name, monitor)
    }

    /// What it states, given the value of its solution.
    pub(crate) fn verdict(&self, value: &Value) -> Verdict {
        match (&*self.0, value) {
            (
                Kind::Strategies { verdict, .. }
                | Kind::Chase { verdict, .. }
                | Kind::Goal { verdict, .. },
                _,
            ) => verdict.clone(),
            (Kind::Split(tree), _) => tree.verdict(0),
            (Kind::Chance(_, diagram), _) => Verdict::Chance(diagram.chance().to_owned()),
            (Kind::Plain(_), &Value::Ends(Ending::Win(winner))) => Verdict::Win(winner),
            (Kind::Plain(_), _) => unreachable!("a plain game has a winner"),
        }
    }

    fn write_to(
        &self,
        out: &mut dyn Write,
        name: Option<&str>,
        monitor: &Monitor,
    ) -> io::Result<()> {
        match &*self.0 {
            Kind::Goal { game, verdict, proof } => {
                let mut writer = CertificateWriter::stating(out, game, name, verdict)?;
                match proof {
                    GoalProof::Theorem(theorem) => writer.board_theorem(*theorem),
                    GoalProof::Spans(spans) => writer.spans(spans),
                    GoalProof::Listed(inner) => {
                        writer.listed(false, |out| inner.write_to(out, None, monitor))
                    }
                    GoalProof::Dual(inner) => {
                        writer.listed(true, |out| inner.write_to(out, None, monitor))
                    }
                    GoalProof::Links(steps) => steps
                        .iter()
                        .try_for_each(|step| writer.link_step(step))
                        .and_then(|()| writer.end()),
                }?;
                writer.close().map(drop)
            }
            Kind::Split(tree) => tree.write(0, out, name),
            Kind::Plain(proof) => proof.write(out, name, monitor),
            Kind::Chance(game, diagram) => {
                let verdict = Verdict::Chance(diagram.chance().to_owned());
                let mut writer = CertificateWriter::stating(out, game, name, &verdict)?;
                writer.diagram(diagram)?;
                writer.close().map(drop)
            }
            Kind::Chase { game, verdict, proofs } => {
                let mut writer = CertificateWriter::stating(out, game, name, verdict)?;
                for ((_, question, answer), proof) in
                    chase_sections(game, verdict).into_iter().zip(proofs)
                {
                    writer.section(question, answer)?;
                    writer.chase(proof)?;
                }
                writer.close().map(drop)
            }
            Kind::Strategies { game, verdict, sections, lemmas } => {
                let mut writer = CertificateWriter::stating(out, game, name, verdict)?;
                for ((question, answer), section) in verdict.sections().into_iter().zip(sections) {
                    writer.section(question, answer)?;
                    if let Some(lemmas) = lemmas.as_ref().filter(|_| section.cites_lemmas) {
                        let builder =
                            if answer { question.seeker.opponent() } else { question.seeker };
                        lemmas[builder as usize].write(game, &mut writer, monitor)?;
                    }
                    writer.strategy(&section.strategy)?;
                }
                writer.close().map(drop)
            }
        }
    }
}

struct Stoppable<'a, W> {
    out: W,
    monitor: &'a Monitor,
}

impl<W: Write> Write for Stoppable<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.monitor.is_stopped() {
            Err(io::Error::other("stopped"))
        } else {
            self.out.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Records a strategy for each of a verdict's questions, in as much memory again as the engine has.
pub(crate) fn record_sections(
    engine: &mut dyn Engine,
    game: &Game,
    verdict: &Verdict,
    budget: &Budget,
) -> Result<Vec<Section>, Limit> {
    let symmetries = if budget.settings.techniques.has(Technique::Symmetry) {
        symmetries(game)
    } else {
        Vec::new()
    };
    let mut adviser = Advice { engine, budget, earlier_bytes: 0, cites_lemmas: false };
    let record_one = |(question, answer)| {
        let strategy = recorded(record(game, question, answer, &symmetries, &mut adviser))?;
        adviser.earlier_bytes += strategy.bytes_held();
        Ok(Section { strategy, cites_lemmas: std::mem::take(&mut adviser.cites_lemmas) })
    };
    verdict.sections().into_iter().map(record_one).collect()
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
