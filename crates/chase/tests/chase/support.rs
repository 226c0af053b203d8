use fastrand::Rng;
use posgame_chase::Solver;
use posgame_kernel::{Budget, Monitor, Settings, Techniques};
use posgame_model::{Field, Game, Player, Question, Tile};
use posgame_proof::{
    CertificateWriter, CheckError, CheckLimits, Verdict, chase_sections, check, with_head_start,
};

pub fn centred(tile: Tile, side: u32, power: u32) -> Game {
    let mut game = Game::chase(Field::new(tile, side, side, tile.jumps(power)).unwrap());
    game.place(Player::RUNNER, side * side / 2).unwrap();
    game
}

/// Any tile, jumps, mover and head start. The free cells lie along walks of the runner's.
pub fn random_game(rng: &mut Rng, most_free: usize) -> Game {
    let tile = if rng.u8(..3) == 0 { Tile::Square } else { Tile::Hexagon };
    let mut jumps = tile.jumps([1, 1, 1, 2, 2, 3][rng.usize(..6)]);
    if rng.bool() {
        rng.shuffle(&mut jumps);
        jumps.truncate(rng.usize(2..=7));
    }
    let reach = jumps.iter().map(|&jump| tile.length(jump)).max().unwrap();
    let [columns, rows] = [(); 2].map(|()| (2 * reach + rng.u32(1..=6)).min(11));
    let field = Field::new(tile, columns, rows, jumps).unwrap();
    let start = (rows / 2) * columns + columns / 2 + rng.u32(..2);
    let mut free = vec![start];
    for _ in 0..rng.usize(..200) {
        let from = free[rng.usize(..free.len())];
        let landings: Vec<_> = field.landings(from).filter(|to| !free.contains(to)).collect();
        free.extend(
            rng.choice(landings).filter(|_| free.len() <= most_free && !field.is_border(from)),
        );
    }
    let mut game = Game::chase(field);
    game.place(Player::RUNNER, start).unwrap();
    for cell in game.board().vertices().filter(|cell| !free.contains(cell)) {
        game.place(Player::KEEPER, cell).unwrap();
    }
    match rng.u8(..5) {
        0 | 1 => game.set_to_move(Player::RUNNER),
        2 => return with_head_start(&game, rng.u32(1..=3)),
        _ => {}
    }
    game
}

pub fn random_question(rng: &mut Rng) -> Question {
    Question { seeker: Player::BOTH[rng.usize(..2)], within: rng.bool().then(|| rng.u32(..7)) }
}

pub fn verdict_of(question: Question, answer: bool) -> Verdict {
    match (question.within, answer) {
        (None, true) => Verdict::Win(question.seeker),
        (None, false) => Verdict::Win(question.seeker.opponent()),
        (Some(turns), true) => Verdict::WinWithin(question.seeker, turns),
        (Some(turns), false) => Verdict::NoWinWithin(question.seeker, turns),
    }
}

pub fn with_solver<T>(
    game: &Game,
    techniques: Techniques,
    task: impl FnOnce(&mut Solver) -> T,
) -> T {
    let (settings, monitor) =
        (Settings { techniques, prove: true, ..Settings::default() }, Monitor::default());
    let budget = Budget::unspent(&settings, &monitor);
    task(&mut Solver::new(game.field().unwrap(), &budget))
}

pub fn certificate(solver: &mut Solver, game: &Game, verdict: &Verdict) -> String {
    let mut writer = CertificateWriter::stating(Vec::new(), game, None, verdict).unwrap();
    for (game, question, answer) in chase_sections(game, verdict) {
        writer.section(question, answer).unwrap();
        writer.chase(&solver.prove(&game, question).unwrap()).unwrap();
    }
    String::from_utf8(writer.close().unwrap()).unwrap()
}

pub fn checked(certificate: &str) -> Result<(Game, Verdict), CheckError> {
    check(certificate.as_bytes(), &CheckLimits::default()).map(|claim| (claim.game, claim.verdict))
}
