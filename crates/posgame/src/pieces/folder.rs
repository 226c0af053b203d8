//! The files of a search in pieces. Each is written once, whole or not at all.

use std::path::{Path, PathBuf};
use std::{fs, io, iter};

use crate::loader::open;
use crate::{Control, Destination, Error, Game, Result, envelope};

const RESULT: &str = ".result.gz";
const PIECE: &str = ".piece";

/// A folder with a game, its results, and perhaps the pieces of a job array.
#[derive(Clone)]
pub struct Folder {
    path: PathBuf,
    statement: Vec<u8>,
}

/// For a name that is free.
fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    Destination::forced(path)?.write(Control::of_saves(), |out| out.write_all(bytes))
}

fn note_on(result: &Path) -> PathBuf {
    result.with_extension("gz.false")
}

impl Folder {
    /// The folder of this game, which is made if need be.
    pub fn of(path: &Path, game: &Game) -> Result<Self> {
        if !path.join("game").exists() {
            fs::create_dir_all(path).map_err(|cause| Error::writing(path, &cause))?;
            save(&path.join("game"), &envelope::sealed("split", &game.statement(), &[]))?;
        }
        let folder = Self::open(path)?;
        game.require_statement(&folder.statement).map_err(|cause| cause.within(path.display()))?;
        Ok(folder)
    }

    /// One that exists.
    pub fn open(path: &Path) -> Result<Self> {
        let file = path.join("game");
        let (statement, _) =
            envelope::read(open(&file)?, "split").map_err(|cause| cause.within(file.display()))?;
        Ok(Self { path: path.into(), statement })
    }

    /// What a [`Worker`](super::Worker) needs.
    pub fn statement(&self) -> &[u8] {
        &self.statement
    }

    /// Its game.
    pub fn game(&self) -> Result<Game> {
        Game::from_statement(&self.statement)
    }

    fn files(&self, ending: &str) -> Result<Vec<PathBuf>> {
        let listed = fs::read_dir(&self.path).and_then(|entries| {
            entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()
        });
        let mut paths = listed.map_err(|cause| Error::reading(&self.path, cause))?;
        paths.retain(|path| path.to_string_lossy().ends_with(ending));
        paths.sort();
        Ok(paths)
    }

    /// The results, each after those that it builds on.
    pub(super) fn results(&self) -> Result<Vec<PathBuf>> {
        self.files(RESULT)
    }

    /// Notes beside a result why it is false.
    pub(super) fn mark_false(&self, result: &Path, cause: &str) -> Result<()> {
        save(&note_on(result), format!("{cause}\n").as_bytes())
    }

    pub(super) fn is_false(&self, result: &Path) -> bool {
        note_on(result).exists()
    }

    /// One more than the round of any result, so that what comes next is sorted after them.
    pub(super) fn next_round(&self) -> Result<u64> {
        let round =
            |path: PathBuf| path.file_name()?.to_str()?.split('-').next()?.parse::<u64>().ok();
        Ok(self.results()?.into_iter().filter_map(round).max().unwrap_or(0) + 1)
    }

    /// Keeps the result of a round's piece, beside any earlier result of it.
    pub fn keep(&self, round: u64, number: u32, result: &[u8]) -> Result<()> {
        let repeats = iter::once(String::new()).chain((2_u64..).map(|repeat| format!("_{repeat}")));
        let mut paths =
            repeats.map(|repeat| self.path.join(format!("{round:010}-{number}{repeat}{RESULT}")));
        let is_unused = |path: &PathBuf| path.symlink_metadata().is_err() && !self.is_false(path);
        save(&paths.find(is_unused).expect("they never end"), result)
    }

    /// The round, the number and the path of each piece. Other files are not ours, whatever they end in.
    fn pieces(&self) -> Result<Vec<(u64, u32, PathBuf)>> {
        let piece = |path: PathBuf| {
            let (round, number) = path.file_stem()?.to_str()?.split_once('-')?;
            let (round, number) = (round.parse().ok()?, number.parse().ok()?);
            (path == self.path_of_piece(round, number)).then_some((round, number, path))
        };
        Ok(self.files(PIECE)?.into_iter().filter_map(piece).collect())
    }

    fn path_of_piece(&self, round: u64, number: u32) -> PathBuf {
        self.path.join(format!("{round:010}-{number}{PIECE}"))
    }

    /// Replaces the pieces. They are numbered from 1.
    pub fn deal(&self, pieces: &[Vec<u8>]) -> Result<()> {
        for (_, _, path) in self.pieces()? {
            fs::remove_file(&path).map_err(|cause| Error::writing(&path, &cause))?;
        }
        let round = self.next_round()?;
        (1..)
            .zip(pieces)
            .try_for_each(|(number, piece)| save(&self.path_of_piece(round, number), piece))
    }

    /// The round and the contents of the piece with this number, if there are that many.
    pub fn piece(&self, number: u32) -> Result<Option<(u64, Vec<u8>)>> {
        let found = self.pieces()?.into_iter().rfind(|piece| piece.1 == number);
        found.map(|(round, _, path)| Ok((round, read(&path)?))).transpose()
    }
}

pub(super) fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).map_err(|cause| Error::reading(path, cause))
}
