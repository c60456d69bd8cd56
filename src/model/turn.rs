//! How single moves add up to the moves that players count.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::{Counting, Move, Position, Puzzle, Side, Status, limits};

impl Puzzle {
    /// Whether `next` is a further link in the chain of `previous`: together, one move.
    pub fn continues(&self, previous: Move, next: Move) -> bool {
        let (one, other) = (self.action(previous), self.action(next));
        let must_be_straight = [one.counting, other.counting].contains(&Counting::StraightChain);
        one.counting.is_chain()
            && other.counting.is_chain()
            && one.side == other.side
            && (one.stride == other.stride || !must_be_straight)
            && self.ends(previous)[1] == self.ends(next)[0]
    }

    /// Groups `moves` as players write them: a chain is one.
    pub fn turns<'a>(&self, moves: &'a [Move]) -> impl Iterator<Item = &'a [Move]> {
        moves.chunk_by(|&previous, &next| self.continues(previous, next))
    }

    /// What `next` adds to the number of moves: 0 or 1.
    pub fn cost(&self, previous: Option<Move>, next: Move) -> usize {
        let is_free = self.action(next).counting == Counting::Free;
        usize::from(!is_free && !previous.is_some_and(|previous| self.continues(previous, next)))
    }

    /// How many moves these count as.
    pub fn move_count(&self, moves: &[Move]) -> usize {
        self.turns(moves).map(|turn| self.cost(None, turn[0])).sum()
    }

    /// What the side to move can do before the turn passes, if the game goes on: single moves for
    /// one player, and for two also a chain to each further position, the shortest first.
    pub fn legal_turns(&self, position: &Position) -> impl Iterator<Item = Vec<Move>> {
        let mut singles = self.possible_moves(position);
        let mut chains =
            Chains { puzzle: self, open: VecDeque::new(), links: FxHashSet::default() };
        let mut reached = FxHashSet::default();
        let has_chains = self.has_two_players()
            && self.actions().iter().any(|action| action.counting.is_chain());
        reached.extend(has_chains.then(|| position.clone()));
        std::iter::from_fn(move || {
            if let Some(single) = singles.next() {
                reached.extend(has_chains.then(|| chains.add(&[], position, single)));
                return Some(vec![single]);
            }
            chains.find_map(|(turn, end)| reached.insert(end).then_some(turn))
        })
    }

    /// [`Self::legal_turns`] for a person to choose from: none once the game is over, and not more
    /// chains than can be listed at once.
    pub fn playable(&self, position: &Position) -> Vec<Vec<Move>> {
        if self.is_over(position) {
            return Vec::new();
        }
        let turns = self.legal_turns(position).enumerate();
        turns
            .take_while(|(index, turn)| turn.len() == 1 || *index < limits::TURNS)
            .map(|(_, turn)| turn)
            .collect()
    }

    /// The turns by which `side` would win at once if it were to move, in a game that goes on.
    pub fn winning_turns(&self, position: &Position, side: Side) -> Vec<Vec<Move>> {
        if let Some(line) = self.line_race() {
            let cells = line.winning_moves(self.board(), position, side).into_iter();
            return cells.map(|cell| vec![self.stone(side, cell)]).collect();
        }
        let mut position = position.clone();
        position.turn = side;
        let wins =
            |turn: &Vec<Move>| self.play_on(&mut position.clone(), turn) == Ok(Status::Won(side));
        self.legal_turns(&position).take(limits::TURNS).filter(wins).collect()
    }
}

/// Chains of two moves or more, breadth first.
struct Chains<'a> {
    puzzle: &'a Puzzle,
    open: VecDeque<(Vec<Move>, Position)>,
    /// A chain that comes to a position by the same last move has nothing new ahead of it.
    links: FxHashSet<(Move, Position)>,
}

impl Chains<'_> {
    fn add(&mut self, chain: &[Move], position: &Position, next: Move) -> Position {
        let mut end = position.clone();
        self.puzzle.apply(&mut end, next);
        if self.puzzle.action(next).counting.is_chain() && self.links.insert((next, end.clone())) {
            self.open.push_back(([chain, &[next]].concat(), end.clone()));
        }
        end
    }
}

impl Iterator for Chains<'_> {
    type Item = (Vec<Move>, Position);

    fn next(&mut self) -> Option<Self::Item> {
        let (chain, position) = self.open.pop_front()?;
        let (puzzle, last) = (self.puzzle, *chain.last()?);
        for next in puzzle.possible_moves(&position).filter(|&next| puzzle.continues(last, next)) {
            self.add(&chain, &position, next);
        }
        Some((chain, position))
    }
}
