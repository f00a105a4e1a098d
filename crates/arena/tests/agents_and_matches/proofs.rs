//! The provers against endgame tables, and play by their proofs.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use makool_data::{Unobserved, rng_for};
use makool_engine::endgame::{Endgame, EndgameTable};
use makool_engine::features::Learnable;
use makool_engine::score::PROVED_WIN;
use makool_players::{Book, Limits, Source};
use makool_rules::{Awale, Game, Hawalees, History, Outcome, Side};
use makool_solve::proof::{self, Build, Built, Claim, ProofFile};
use makool_solve::tables;
use rand::prelude::*;

use crate::common::factory;

fn small_board() -> Hawalees {
    Hawalees::default().with_board(4, 2).unwrap()
}

/// A build with no limits, whose guides are in a hurry.
fn build<G: Learnable>(game: G, root: G::Position, out: &Path) -> Build<'_, G> {
    let guides = factory(game, "net").guides(2).unwrap();
    guides.scale_diligence(0.01);
    Build {
        trial: None,
        game,
        root,
        expected: None,
        parts: &[],
        deadline: None,
        memory: 1e9,
        out,
        guides,
        observer: &Unobserved,
    }
}

/// What the checker accepts, which must be what the build said.
fn solve<G: Learnable>(build: &Build<G>) -> Claim {
    let Built { result, positions, .. } = build.run().unwrap();
    let checked = proof::check(&build.game, &ProofFile::open(build.out).unwrap(), &|_| {}).unwrap();
    assert_eq!(checked, (result.unwrap(), positions));
    checked.0
}

#[test]
fn proofs_agree_with_an_endgame_table_that_the_prover_has_not_seen() {
    let folder = tempfile::tempdir().unwrap();
    let game = small_board();
    let table = EndgameTable::new(game, 7, Arc::new(tables::build(&game, 7, &|_| {}).unwrap()));
    let mut rng = rng_for(1, 0);
    for (estimate, claim) in [(1, Claim::First), (0, Claim::Draw), (-1, Claim::Second)] {
        let indices = std::iter::repeat_with(|| rng.random_range(0..tables::positions(&game, 7)));
        for index in indices.filter(|&index| table.entry(index).estimate == estimate).take(12) {
            let out = folder.path().join(index.to_string());
            assert_eq!(solve(&build(game, game.position_at(index), &out)), claim);
        }
    }
}

#[test]
fn a_wrong_expectation_ends_in_the_truth() {
    let folder = tempfile::tempdir().unwrap();
    let game = small_board();
    for expected in [Claim::Second, Claim::Draw] {
        let out = folder.path().join(format!("{expected:?}"));
        assert_eq!(
            solve(&Build { expected: Some(expected), ..build(game, game.start(), &out) }),
            Claim::First
        );
    }
}

#[test]
fn awale_has_wins_and_draws_without_returns() {
    let folder = tempfile::tempdir().unwrap();
    let game = Awale::default();
    // In the first, South takes two seeds at once. In the second, nobody can be fed after two moves.
    for (position, claim) in
        [("0-0-0-0-1-1-1-0-0-0-0-2-23-20-S", Claim::First), ("0-0-0-0-0-1-0-0-0-0-0-0-24-23-S", Claim::Draw)]
    {
        let root = *History::parse(game, Some(position), "").unwrap().position();
        assert_eq!(solve(&build(game, root, &folder.path().join(position))), claim);
    }
}

#[test]
fn work_goes_on_from_any_first_part_of_its_journal() {
    let folder = tempfile::tempdir().unwrap();
    let out = &folder.path().join("proof");
    let game = Hawalees::default().with_board(4, 3).unwrap();
    let open = Build { memory: 100_000.0, ..build(game, game.start(), out) }.run().unwrap();
    assert!(open.result.is_none() && (1000..3000).contains(&open.positions), "{open:?}");

    let journal = std::fs::read(out).unwrap();
    for cut in [0, 1, 5, journal.len() / 2] {
        std::fs::write(out, &journal[..journal.len() - cut]).unwrap();
        let kept = Build { memory: 0.0, ..build(game, game.start(), out) }.run().unwrap().positions;
        assert!(if cut <= 5 { kept + 1 >= open.positions } else { kept > open.positions / 3 });
    }
    assert_eq!(solve(&build(game, game.start(), out)), Claim::First);
}

#[test]
fn merged_parts_are_not_proved_again() {
    let folder = tempfile::tempdir().unwrap();
    let game = small_board();
    let whole = folder.path().join("whole");
    let goal = proof::Goal::win(Side::First);
    let positions = proof::parts(goal, History::start(game), 5, &build(game, game.start(), &whole).guides);
    let parts: Vec<PathBuf> = (0..positions.len()).map(|part| folder.path().join(part.to_string())).collect();
    for (&position, out) in positions.iter().zip(&parts) {
        assert_eq!(solve(&build(game, position, out)), Claim::First);
    }
    assert!(parts.len() >= 5);
    assert_eq!(solve(&Build { parts: &parts, ..build(game, game.start(), &whole) }), Claim::First);
    let [whole, first] = [&whole, &parts[0]].map(|path| ProofFile::open(path).unwrap());
    assert_eq!(whole.find(&game, &positions[0]).unwrap().1, first.find(&game, &positions[0]).unwrap().1);
}

/// The results of games from the start, in which `spec` has South.
fn outcomes(game: Hawalees, spec: &str, opponent: &str, games: u64) -> Vec<Option<Outcome>> {
    let factories = [spec, opponent].map(|spec| factory(game, spec));
    let mut agents = factories.each_ref().map(|factory| factory.agent().unwrap());
    let play = |seed| {
        let mut history = History::start(game);
        agents[0].new_game(Side::First, seed);
        agents[1].new_game(Side::Second, seed);
        while history.outcome().is_none() {
            let side = game.to_move(history.position()) as usize;
            let limits: Limits = factories[side].limits();
            history.play(agents[side].choose(&history, limits).unwrap().best);
        }
        history.outcome()
    };
    (0..games).map(play).collect()
}

#[test]
fn a_weak_search_with_the_top_of_a_proof_wins_every_game() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, book] = ["whole", "book"].map(|name| folder.path().join(name));
    let game = small_board();
    solve(&build(game, game.start(), &whole));
    let (positions, line) = proof::write_book(game, &ProofFile::open(&whole).unwrap(), 1024, &book).unwrap();
    assert!(positions > 30 && book.metadata().unwrap().len() <= 1024);
    assert_eq!(line.outcome(), Some(Outcome::Win(Side::First)));

    let wins = |spec: &str| {
        let all = outcomes(game, spec, "net:depth=8,blunder=0.1", 12);
        all.into_iter().filter(|&outcome| outcome == Some(Outcome::Win(Side::First))).count()
    };
    assert!(wins("net:depth=1") < 12);
    assert_eq!(wins(&format!("net:depth=1,proof={}", book.display())), 12);
}

#[test]
fn a_book_is_not_trusted_after_a_move_that_it_did_not_choose() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("proof");
    let game = small_board();
    solve(&build(game, game.start(), &out));
    let book = Book::open(game, &Source::File(out)).unwrap().unwrap();
    let knows = |position| book.move_after(&History::new(game, position));

    // Wander from the proof's lines until a quiet stray move has led back into it.
    let mut rng = rng_for(2, 0);
    let strayed = std::iter::repeat_with(|| {
        let mut history = History::start(game);
        while let Some(&by_chance) = history.legal().choose(&mut rng) {
            let own = knows(*history.position());
            if own.is_some() && book.move_after(&history).is_none() {
                return Some(history);
            }
            history.play(own.filter(|_| rng.random_ratio(9, 10)).unwrap_or(by_chance));
        }
        None
    });
    let history = strayed.take(100_000).flatten().next().unwrap();
    assert!(history.repeatable().len() >= 2);
}

#[test]
fn every_move_of_south_is_proved_with_only_the_shipped_files() {
    let game = Hawalees::default();
    let factory = factory(game, "net:depth=1,proof=shipped");
    let book = factory.book.as_ref().unwrap();
    let mut agent = factory.agent().unwrap();
    let mut rng = rng_for(3, 0);
    for _ in 0..1000 {
        let mut history = History::start(game);
        agent.new_game(Side::First, 0);
        while history.outcome().is_none() {
            let choice = agent.choose(&history, factory.limits()).unwrap();
            assert_eq!(choice.score, Some(PROVED_WIN), "{}", history.moves_text());
            history.play(choice.best);
            // North mostly stays in the book, where its stubborn lines are.
            let weight = |&reply: &_| if book.winner_after(&history, reply).is_some() { 20 } else { 1 };
            if let Ok(&reply) = history.legal().choose_weighted(&mut rng, weight) {
                history.play(reply);
            }
        }
        assert_eq!(history.outcome(), Some(Outcome::Win(Side::First)));
    }
}

#[test]
fn no_damaged_byte_of_a_book_makes_a_losing_move_proved() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, path] = ["whole", "book"].map(|name| folder.path().join(name));
    let game = small_board();
    solve(&build(game, game.start(), &whole));
    proof::write_book(game, &ProofFile::open(&whole).unwrap(), 640, &path).unwrap();
    let saved = std::fs::read(&path).unwrap();
    let open = |bytes: &[u8]| {
        std::fs::write(&path, bytes).unwrap();
        Book::open(game, &Source::File(path.clone())).ok().flatten()
    };
    let records = saved.iter().position(|&byte| byte == b'}').unwrap() + 2;
    for place in (0..saved.len()).filter(|&place| saved[place] != 0) {
        assert!(open(&[&saved[..place], &[0], &saved[place + 1..]].concat()).is_none(), "{place}");
    }

    // The first release wrote no checksum. Any move that is taken from such a book must really win.
    let checksum = saved.windows(11).position(|word| word == b",\"checksum\"").unwrap();
    let released = [&saved[..checksum], &saved[records - 2..]].concat();
    let intact = open(&released).unwrap();
    let mut lines = vec![History::start(game)];
    let mut played = Vec::new();
    while let Some(line) = lines.pop() {
        let Some(mv) = intact.move_after(&line) else { continue };
        let mut after = line.clone();
        after.play(mv);
        lines.extend(proof::turns(&after));
        played.push((line, mv));
    }
    assert!(played.len() >= 16);
    for place in (0..16).map(|record| released.len() - 1 - 8 * record) {
        let mut damaged = released.clone();
        damaged[place] ^= 1;
        let Some(book) = open(&damaged) else { continue };
        for (line, true_move) in &played {
            let Some(mv) = book.move_after(line).filter(|mv| mv != true_move) else { continue };
            let mut after = line.clone();
            after.play(mv);
            let out = tempfile::NamedTempFile::new().unwrap();
            assert_eq!(solve(&build(game, *after.position(), out.path())), Claim::First);
        }
    }
}
