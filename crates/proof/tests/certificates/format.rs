//! What is written can be read, in every form that a file is likely to take.

use std::io::{self, Read};

use posgame_model::{Game, Hypergraph, Player, Rules};
use posgame_proof::CheckErrorKind::Unreadable;
use posgame_proof::{CertificateWriter, CheckLimits, Header, Step, Verdict, check};

use crate::{BREAKER, MAKER, assert_fails, checked, gzip, naive};

#[test]
fn the_stored_certificates_prove_what_they_always_did() {
    let (maker, breaker) = (checked(MAKER).unwrap(), checked(BREAKER).unwrap());
    assert_eq!(
        maker.statement,
        "Maker wins the maker-breaker game on the certificate's board of 8 vertices and 5 winning \
         sets (Maker owns m; Breaker owns x; Breaker moves next)."
    );
    assert_eq!(
        breaker.statement,
        "Breaker wins the maker-breaker game on the certificate's board of 11 vertices and 6 \
         winning sets (every vertex is free; Maker moves next)."
    );
    assert_eq!(maker.name.as_deref(), Some("two forks"));
    assert_eq!(breaker.name, None);
    assert_eq!(Verdict::Win(naive::winner(&maker.game)), maker.verdict);
    assert_eq!(Verdict::Win(naive::winner(&breaker.game)), breaker.verdict);
}

#[test]
fn the_examples_in_the_manual_are_the_stored_certificates() {
    let manual = include_str!("../../../../docs/certificates.md").replace("\r\n", "\n");
    assert!(manual.contains(MAKER) && manual.contains(BREAKER));
}

#[test]
fn the_writer_reproduces_a_stored_certificate() {
    let game = checked(BREAKER).unwrap().game;
    let symmetries = [vec![4, 5, 6, 7, 0, 1, 2, 3, 8, 9, 10]];
    let header =
        Header { game: &game, name: None, winner: Player::BREAKER, symmetries: &symmetries };
    let mut writer = CertificateWriter::new(Vec::new(), &header).unwrap();
    writer.step(0, Step::Pairs(&[])).unwrap();
    writer.step(0, Step::Take { vertex: 0, then: 0 }).unwrap();
    writer.step(0, Step::Cases { lemmas: &[0], dominated: &[[0, 1]] }).unwrap();
    writer.step(1, Step::Image { symmetry: 0, of: 0 }).unwrap();
    writer.step(2, Step::Potential { zone: &[8, 9], sets: &[5] }).unwrap();
    writer.step(3, Step::Union(&[0, 1, 2])).unwrap();
    let written = String::from_utf8(writer.finish(3).unwrap()).unwrap();
    assert!(written.lines().eq(BREAKER.lines().filter(|line| !line.starts_with('#'))));
}

#[test]
fn any_name_survives_and_none_reaches_the_terminal_raw() {
    let odd =
        ["", " ", "#", "\"", "\\", "\\u{41}", "a\r\nend 0", "\0\u{1b}[2J", "é雪🂡", "\u{feff}"];
    let names = odd.map(str::to_owned).into_iter().chain((0..35).map(|n| n.to_string()));
    let mut game = Game::new(Hypergraph::new(names.collect()).unwrap(), Rules::MakerBreaker);
    (0..45).for_each(|vertex| game.place(Player::MAKER, vertex).unwrap());
    let name = odd.concat();
    let header =
        Header { game: &game, name: Some(&name), winner: Player::BREAKER, symmetries: &[] };
    let mut writer = CertificateWriter::new(Vec::new(), &header).unwrap();
    writer.step(1_234_567, Step::Pairs(&[])).unwrap();
    let claim = checked(writer.finish(1_234_567).unwrap()).unwrap();
    assert!(!claim.statement.contains(char::is_control));
    assert!(claim.statement.contains("28, 29 and 5 more"));
    assert_eq!((claim.game, claim.name), (game, Some(name)));
}

#[test]
fn the_writer_reports_a_full_disk() {
    let game = checked(MAKER).unwrap().game;
    let header = Header { game: &game, name: None, winner: Player::MAKER, symmetries: &[] };
    let mut disk = [0; 10];
    let outcome =
        CertificateWriter::new(&mut disk[..], &header).and_then(|writer| writer.finish(0));
    assert_eq!(outcome.unwrap_err().kind(), io::ErrorKind::WriteZero);
}

#[test]
fn editors_and_compressors_change_nothing() {
    let (head, tail) = BREAKER.split_at(100);
    for form in [
        BREAKER.replace('\n', "\r\n").into_bytes(),
        BREAKER.replace('\n', "\r").into_bytes(),
        format!("# café\r{}", BREAKER.replace('\n', "\r")).into_bytes(),
        format!("\u{feff}{BREAKER}").into_bytes(),
        format!("\u{feff}# from a colleague\r\n\r\n{BREAKER}\n\n# done").into_bytes(),
        BREAKER.trim_end().into(),
        BREAKER.replace(' ', " \t ").replace('\n', " \n\n  ").into_bytes(),
        gzip(BREAKER),
        [gzip(head), gzip(tail)].concat(),
    ] {
        assert_eq!(checked(&form).unwrap(), checked(BREAKER).unwrap());
        let trickle = Trickle { bytes: &form, interrupted: false };
        assert_eq!(check(trickle, &CheckLimits::default()), checked(BREAKER));
    }
}

/// A slow pipe: one byte at a time, with a signal between any two.
struct Trickle<'a> {
    bytes: &'a [u8],
    interrupted: bool,
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.interrupted = !self.interrupted;
        if self.interrupted {
            return Err(io::ErrorKind::Interrupted.into());
        }
        Read::take(&mut self.bytes, 1).read(buffer)
    }
}

#[test]
fn other_files_are_unreadable_with_a_reason() {
    let utf16 = format!("\u{feff}{MAKER}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let packed = gzip(MAKER);
    let mut bad_checksum = packed.clone();
    bad_checksum[packed.len() - 8] ^= 1;
    for (bytes, cause) in [
        (Vec::new(), "not a certificate"),
        (b"p cnf 3 2\n".to_vec(), "not a certificate"),
        (MAKER.replacen("certificate 1", "certificate 2", 1).into_bytes(), "version 1"),
        (MAKER.replacen("maker-breaker", "chess", 1).into_bytes(), "found `chess`"),
        (utf16, "UTF-16"),
        (packed[..packed.len() / 2].to_vec(), "gzip"),
        (bad_checksum, "gzip"),
    ] {
        assert_fails(checked(bytes), Unreadable, cause);
    }
}

#[test]
fn a_failing_read_is_not_taken_for_the_end() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("bad sector"))
        }
    }
    let outcome = check(MAKER.as_bytes().chain(Broken), &CheckLimits::default());
    assert_fails(outcome, Unreadable, "bad sector");
}
