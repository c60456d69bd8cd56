//! A designer's questions, answered from every position that can be reached.

use std::sync::Arc;

use super::review::prospect;
use super::{Duel, hints, solve};
use crate::answer::{Analysis, Answer, Census, Stop, Verdict};
use crate::model::{Cell, Move, Position, Puzzle, Setup};
use crate::search::base::{Budget, Oracle, Question, Unanswered};
use crate::search::engines::Solver;
use crate::search::engines::general::{General, Retrograde, Tablebase};
use crate::search::task::Task;

/// The positions that the solvers get at first, so that a space too large still tells something.
const GLANCE: u64 = 1_000_000;

pub fn analyse(puzzle: &Puzzle, budget: &Budget) -> Result<Analysis, Unanswered> {
    if puzzle.setup().bans.iter().any(|bans| bans.any()) {
        let why = "`analyse` cannot count the positions of a game with forbidden stones";
        return Err(Unanswered::Unsuitable(why.to_owned()));
    }
    let mut all = Analysis::undecided();
    let job = if puzzle.has_two_players() { two_players } else { one_player };
    all.stop = job(puzzle, &mut all, budget).err();
    budget.set_hindrance(None);
    Ok(all)
}

fn two_players(puzzle: &Puzzle, all: &mut Analysis, budget: &Budget) -> Result<(), Stop> {
    let (start, mut duel) = (puzzle.position(), Duel::new(puzzle));
    all.openings = duel.hints(start, &budget.for_positions(GLANCE)).0;
    all.verdict = duel.solve(start, Question::verdict(), &budget.for_positions(GLANCE)).verdict;
    drop(duel);
    budget.set_engine(Some(General.name()));
    let mut oracle = Retrograde::new(&Arc::new(Task::unmerged(puzzle, budget)?), budget)?;
    all.census = Some(oracle.census(start, &mut all.found, budget)?);
    all.verdict = oracle.value(start, false, budget)?.verdict();
    for hint in &mut all.openings {
        let mut after = start.clone();
        puzzle.play_turn(&mut after, &hint.turn).ok();
        hint.verdict = oracle.value(&after, false, budget)?.verdict().reversed();
    }
    if puzzle.playable(start).is_cut { Err(Stop::TooManyMoves) } else { Ok(()) }
}

fn one_player(puzzle: &Puzzle, all: &mut Analysis, budget: &Budget) -> Result<(), Stop> {
    let glance = || budget.without_stages().for_positions(GLANCE);
    let (openings, stop) = hints(puzzle, &glance());
    let mut best = shortest(puzzle, &glance());
    (all.openings, all.verdict) = (openings, best.verdict);
    all.solution = best.optimal.then(|| best.moves.clone());
    if best.stop.is_some() && puzzle.goal().optimised().is_some() {
        all.verdict = Verdict::Unknown;
    }
    budget.set_engine(Some(General.name()));
    budget.set_stage("finding every position");
    let task = &Task::unmerged(puzzle, budget)?;
    let mut table = Tablebase::new(task, None, budget)?;
    let grown = table.grow(budget);
    all.found = table.len();
    grown?;
    budget.set_stage("finding the fewest moves from each position");
    let is_free: Vec<_> = task.operators.iter().map(|own| own.cost() == 0).collect();
    let distances = table.distances(&is_free, budget)?;
    let mut census = Census { others: table.len() - distances.alive.len(), ..Census::default() };
    for moves in distances.alive.iter().filter_map(|&node| distances.of(node)) {
        Census::count(&mut census.won, moves);
    }
    let furthest = distances.alive.iter().rev().take(census.won.last().map_or(0, |&own| own));
    let hardest = furthest.min_by_key(|&&node| (node != 0, table.key(node)));
    all.hardest = hardest.map(|&node| task.restore(&table.position(node)));
    all.census = Some(census);

    let mut is_used = vec![false; puzzle.rules().len()];
    table.shortest_turns(&distances, budget, &mut |before, turn| {
        task.mark_rules(before, turn, &mut is_used);
    })?;
    let mut verdict = |from: &Position, moves: &[Move]| {
        let node = table.find(&task.project(&puzzle.after(from, moves)));
        node.and_then(|node| distances.of(node)).map_or(Verdict::Unsolvable, |_| Verdict::Solved)
    };
    all.verdict = verdict(puzzle.position(), &[]);
    all.openings.iter_mut().for_each(|own| own.verdict = verdict(puzzle.position(), &own.turn));
    if all.verdict == Verdict::Solved {
        let quiet = &budget.without_stages();
        if best.stop.is_some() {
            best = shortest(puzzle, quiet);
            best.stop.map_or(Ok(()), Err)?;
        }
        // Of two rules that make one move, the table may have kept the other.
        for &played in &best.moves {
            is_used[puzzle.action(played).rule] = true;
        }
        all.unused_rules = Some(unused_rules(puzzle, &is_used));
        all.solution = Some(best.moves.clone());
        let (mut position, mut is_new) = (puzzle.position().clone(), true);
        for turn in puzzle.turns(&best.moves) {
            if is_new {
                let moves = puzzle.counted_moves(&position, &mut || budget.spend(0).is_ok()).found;
                let ruins = moves.iter().filter(|own| verdict(&position, own) != Verdict::Solved);
                all.way.push([moves.len(), ruins.count()]);
                budget.spend(0)?;
            }
            (position, is_new) = (puzzle.after(&position, turn), puzzle.move_count(turn) > 0);
        }
        drop((table, distances));
        budget.set_stage("trying it without each piece");
        all.idle_pieces = Some(idle_pieces(puzzle, &best, quiet)?);
        budget.set_engine(Some(General.name()));
    }
    stop.filter(|&stop| stop == Stop::TooManyMoves).map_or(Ok(()), Err)
}

pub(super) fn shortest(puzzle: &Puzzle, budget: &Budget) -> Answer {
    solve(puzzle, Question { shortest: true, ..Question::verdict() }, budget)
}

fn unused_rules(puzzle: &Puzzle, is_used: &[bool]) -> Vec<String> {
    let (rules, mut names) = (puzzle.rules().iter().zip(is_used), Vec::new());
    for name in puzzle.rules().iter().map(|rule| rule.name().to_owned()) {
        if !names.contains(&name) && !rules.clone().any(|(own, &used)| used && own.name() == name) {
            names.push(name);
        }
    }
    names
}

fn idle_pieces(puzzle: &Puzzle, best: &Answer, budget: &Budget) -> Result<Vec<Cell>, Stop> {
    let result =
        |puzzle: &Puzzle, own: &Answer| (prospect(puzzle, own), puzzle.move_count(&own.moves));
    let mut idle = Vec::new();
    for cell in puzzle.board().cells() {
        let Some(less) = without_piece(puzzle, cell) else { continue };
        let answer = shortest(&less, budget);
        answer.stop.map_or(budget.spend(0), Err)?;
        idle.extend((result(&less, &answer) == result(puzzle, best)).then_some(cell));
    }
    Ok(idle)
}

/// The puzzle without the piece whose first cell this is.
pub(super) fn without_piece(puzzle: &Puzzle, cell: Cell) -> Option<Puzzle> {
    let (position, mut start) = (puzzle.position(), puzzle.position().clone());
    let kind = start[cell].take()?;
    if puzzle.piece(kind).is_block {
        position.cells_of(kind).next().filter(|&first| first == cell)?;
        position.cells_of(kind).for_each(|own| start[own] = None);
    }
    Puzzle::new(Setup { start, played: Vec::new(), ..puzzle.setup().clone() }).ok()
}
