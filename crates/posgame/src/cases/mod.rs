//! A win as a case analysis that a person can read.

mod latex;
mod sgf;
mod words;

use std::io::Read;

use posgame_cases::{MOST_LINES, Row};
use posgame_conventions::Ask;
use posgame_games::Notation;
use posgame_kernel::{Budget, Instant};
use posgame_model::{self as model, Conclusion, Move, Play, Player as Side, Question};

use crate::file_kind::CASES_MARK;
use crate::words::{capitalised, words};
use crate::{Checker, Error, ErrorKind, Game, Limit, Limited, Outcome, Result, Solver, picture};

/// With no time limit, the shortening gets the work of about so many seconds.
const USUAL_WORK: f64 = 4.0;
const MOST_CERTIFICATE_BYTES: usize = 256 << 20;

/// The answer of [`Solver::case_analysis`].
#[derive(Clone, Debug)]
pub struct CaseAnalysis {
    game: Game,
    outcome: Outcome,
    /// Whether the rows are about the dual game, in which the players have changed places.
    is_dual: bool,
    /// A draw has one for each player.
    parts: Vec<Part>,
}

#[derive(Clone, Debug)]
struct Part {
    /// As in the rows.
    prover: Side,
    question: Question,
    rows: Vec<Row>,
}

impl Solver {
    /// Solves a game, verifies the certificate, and makes of it a short case analysis in the game's own names.
    ///
    /// Without a time limit a fixed amount of work goes into shortening it, and otherwise half of the time.
    /// An error if none is found that is short enough to read.
    ///
    /// ```
    /// let game = posgame::Game::from_spec("mnk:3,3,3")?;
    /// let analysis = posgame::Solver::new().case_analysis(&game)?.unwrap();
    /// assert!(analysis.to_text().contains("Maker plays b2"));
    /// # Ok::<(), posgame::Error>(())
    /// ```
    pub fn case_analysis(&self, game: &Game) -> Result<Limited<CaseAnalysis>> {
        require_winner(game)?;
        let start = Instant::now();
        let solution = self.clone().certify(true).solve(game)?;
        let Some(certificate) = solution.certificate() else {
            return Ok(Err(solution.outcome().limit().unwrap_or(Limit::Stopped)));
        };
        let mut text = vec![0; MOST_CERTIFICATE_BYTES];
        let mut room = &mut text[..];
        certificate.write(&mut room).map_err(|_| self.control.stopped_or(too_long()))?;
        let length = MOST_CERTIFICATE_BYTES - room.len();
        self.shorten(&text[..length], Some(game), start)
    }

    /// The same from a certificate, about its own game.
    pub fn case_analysis_of(&self, certificate: impl Read) -> Result<Limited<CaseAnalysis>> {
        let (start, mut text) = (Instant::now(), Vec::new());
        let read = self
            .control
            .guard(certificate)
            .take(MOST_CERTIFICATE_BYTES as u64)
            .read_to_end(&mut text);
        if read.map_err(|cause| Error::new(ErrorKind::Io, cause))? == MOST_CERTIFICATE_BYTES {
            return Err(too_long());
        }
        self.shorten(&text, None, start)
    }

    fn shorten(
        &self,
        certificate: &[u8],
        given: Option<&Game>,
        start: Instant,
    ) -> Result<Limited<CaseAnalysis>> {
        let verified = given.into_iter().fold(self.checker(), Checker::about).check(certificate)?;
        let (mut game, outcome) = (given.unwrap_or(verified.game()).clone(), verified.outcome());
        require_winner(&game)?;
        let side = |player: crate::Player| game.side_named(player.name());
        let within =
            if let Ask::Within(_, turns) = game.ask { Some(turns) } else { verified.length() };
        let claims = match (&outcome, game.ask) {
            (&Outcome::Win(winner), _) => vec![(side(winner)?, within, true)],
            (&Outcome::CannotWin(seeker), _) => vec![(side(seeker)?, None, false)],
            (Outcome::NoWinWithinBound, Ask::Within(seeker, _)) => vec![(seeker, within, false)],
            (Outcome::Draw, _) => Side::BOTH.map(|seeker| (seeker, None, false)).into(),
            _ => return Err(Error::input("the certificate names no winner, and no draw")),
        };
        game.ask = claims[0].1.map_or(Ask::Value, |turns| Ask::Within(claims[0].0, turns));
        let dual = game.position.dual(Conclusion::Play);
        let position =
            dual.clone().map_or_else(|| game.listed().map(|listed| listed.position), Ok)?;

        // The certificate's own moves are tried first. A theorem has none.
        let hints = self.read_hints(certificate, "the certificate", &game).ok();
        let mut settings = self.settings(start)?;
        settings.hints =
            hints.map(|hints| if dual.is_some() { hints.0.swapped().into() } else { hints.0 });
        settings.threads = 1;
        let work = self.time_limit.map_or(USUAL_WORK, |limit| limit.as_secs_f64() / 2.0)
            / claims.len() as f64;
        let mut parts = Vec::new();
        for (seeker, within, answer) in claims {
            let question = Question {
                seeker: if dual.is_some() { seeker.opponent() } else { seeker },
                within,
            };
            let budget = Budget::unspent(&settings, self.control.monitor());
            let plan = match posgame_cases::analyse(&position, (question, answer), work, &budget)
                .map_err(Error::input)?
            {
                Ok(plan) => plan.ok_or_else(too_long)?,
                Err(limit) => return Ok(Err(Limit::new(limit))),
            };
            let prover = if answer { question.seeker } else { question.seeker.opponent() };
            parts.push(Part { prover, question, rows: posgame_cases::rows(&plan, &position) });
        }
        Ok(Ok(CaseAnalysis { game, outcome, is_dual: dual.is_some(), parts }))
    }
}

fn require_winner(game: &Game) -> Result<()> {
    let rules = game.position.rules();
    let cause = match rules.play() {
        Play::Coin => "it has a chance, and no winner",
        Play::Tokens => "its play need not end",
        _ if rules.is_scored() => "it has a score, and no winner",
        _ if game.ask == Ask::LeastHeadStart => {
            "give the head start, in place of asking for the least"
        }
        Play::Turns | Play::Offers(_) | Play::Painting | Play::Chase(_) => return Ok(()),
    };
    Err(Error::input(format!("this {} game has no case analysis: {cause}", rules.name())))
}

fn too_long() -> Error {
    Error::input(format!(
        "no case analysis of at most {MOST_LINES} lines was found; a time limit gives the search longer, and `solve --proof` writes a certificate"
    ))
}

impl CaseAnalysis {
    /// The game that it is about, with the question that it answers.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What it proves.
    pub fn outcome(&self) -> Outcome {
        self.outcome.clone()
    }

    /// How many lines its cases take.
    pub fn lines(&self) -> usize {
        self.parts.iter().map(|part| self.sentences(part).count()).sum()
    }

    /// The statement, a numbered line for each case, and what its words mean.
    pub fn to_text(&self) -> String {
        let mut text = format!("{}\n{CASES_MARK}.\n", self.statement());
        for part in &self.parts {
            text += "\n";
            text.extend(self.heading(part).map(|heading| heading + "\n"));
            for (row, sentence) in self.sentences(part) {
                let number =
                    if row.label.is_empty() { String::new() } else { label(&row.label) + "  " };
                text += &format!(
                    "{}{number}{sentence}\n",
                    "  ".repeat(row.label.len().saturating_sub(1))
                );
            }
        }
        self.legend()
            .iter()
            .enumerate()
            .for_each(|(at, note)| text += &format!("{}{note}\n", if at == 0 { "\n" } else { "" }));
        text
    }

    fn statement(&self) -> String {
        let result = match &self.outcome {
            Outcome::CannotWin(player) => format!("{player} cannot force a win"),
            outcome => words(&self.game, outcome, None),
        };
        let stones = self.game.players().map(|player| {
            let owned = self
                .game
                .stones()
                .filter(|(_, owner)| *owner == player)
                .map(|(name, _)| crate::quoted(name));
            Some(Vec::from_iter(owned).join(" "))
                .filter(|list| !list.is_empty())
                .map(|list| format!(" {player} has {list}."))
        });
        let stones = crate::printable(&String::from_iter(stones.into_iter().flatten()));
        format!(
            "{}.{stones} {} {}.",
            picture::title(&self.game),
            picture::state(&self.game),
            capitalised(&result)
        )
    }

    /// The side in the game of one in the rows.
    fn side(&self, side: Side) -> Side {
        if self.is_dual { side.opponent() } else { side }
    }

    fn name(&self, step: Move) -> String {
        crate::words::moves(&self.game, [Notation::new(&self.game.position).name(step)])
    }

    /// The game with the stones of a position in the rows.
    fn at(&self, position: &model::Game) -> Game {
        let mut game = self.game.clone();
        for vertex in position.board().vertices() {
            game.position.set_owner(vertex, position.owner(vertex).map(|owner| self.side(owner)));
        }
        game
    }
}

fn label(numbers: &[usize]) -> String {
    Vec::from_iter(numbers.iter().map(usize::to_string)).join(".")
}
