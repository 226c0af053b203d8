use posgame_dominoes::{Classes, Pair, Request, Rows};
use posgame_kernel::{Budget, Monitor, Settings};
use posgame_model::lattice::{Cell, LatticeBoard, LatticeGame, Sublattice};
use posgame_proof::{CheckLimits, LatticeVerdict, LatticeWriter, check_any};

pub const PLANE: [[i64; 2]; 4] = [[1, 0], [0, 1], [1, 1], [-1, 1]];

pub fn board<const D: usize>(length: usize, directions: &[[i64; D]]) -> LatticeBoard {
    let directions: Vec<Cell> = directions.iter().map(|step| step.to_vec()).collect();
    LatticeBoard::rows(D, length, &directions).unwrap()
}

pub fn request(board: &LatticeBoard, sides: &[usize], group: &str) -> Request {
    let all = Request::new(Rows::new(board).unwrap(), Sublattice::torus(sides).unwrap());
    Request { group: group.parse().unwrap(), ..all }
}

pub fn within<T>(settings: Settings, work: impl FnOnce(&Budget) -> T) -> T {
    work(&Budget::unspent(&settings, &Monitor::default()))
}

pub fn freely<T>(work: impl FnOnce(&Budget) -> T) -> T {
    within(Settings { threads: 2, memory: 1 << 30, ..Settings::default() }, work)
}

pub fn count(request: Request) -> Classes {
    freely(|budget| Classes::count(request, budget)).unwrap()
}

/// Has the checker verify that the pairs win the infinite game.
#[track_caller]
pub fn assert_wins(board: &LatticeBoard, torus: &Sublattice, pairs: &[Pair]) {
    let game = LatticeGame::new(board.clone());
    let verdict = LatticeVerdict::blocked(game.rules);
    let mut writer = LatticeWriter::stating(Vec::new(), &game, None, &verdict).unwrap();
    writer.line("pairing", &[]).unwrap();
    writer.line("period", torus.basis()).unwrap();
    pairs.iter().for_each(|pair| writer.line("pair", pair).unwrap());
    check_any(&writer.finish().unwrap()[..], &CheckLimits::default()).unwrap();
}
