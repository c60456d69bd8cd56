//! One player: breadth-first by counted moves, or depth-first.

use super::graph::Graph;
use super::solutions::Solutions;
use crate::answer::{Answer, Count, Proof, Stop, Verdict};
use crate::model::{Goal, Position, Puzzle, Status};
use crate::search::solutions::Dag;
use crate::search::store::Store;
use crate::search::{Budget, Listing, Question, Sink, Unanswered};

pub fn solve(puzzle: &Puzzle, question: Question, budget: &Budget) -> Answer {
    let search = || Search::new(puzzle, budget)?.answer(question);
    search().unwrap_or_else(Answer::stopped)
}

pub fn solve_all(puzzle: &Puzzle, budget: &Budget, sink: Sink) -> Result<Listing, Unanswered> {
    let mut answer = Answer::new(Verdict::Unknown);
    let mut list = || -> Result<bool, Unanswered> {
        let mut search = Search::new(puzzle, budget)?;
        answer = search.answer(Question::default())?;
        answer.stop.map_or(Ok(()), Err)?;
        Ok(Solutions::new(search)?.list(sink)?)
    };
    let listed = list();
    match listed {
        Err(Unanswered::Stopped(stop)) => answer.stop = Some(stop),
        Err(other) => return Err(other),
        Ok(_) => {}
    }
    Ok(Listing { answer, complete: listed == Ok(true) })
}

pub fn count(puzzle: &Puzzle, chance: bool, budget: &Budget) -> Result<Count, Unanswered> {
    Ok(Solutions::new(Search::settled(puzzle, budget)?)?.count(chance)?)
}

/// For a puzzle that has a solution.
pub fn dag<'a>(puzzle: &'a Puzzle, budget: &Budget) -> Result<Dag<'a>, Unanswered> {
    Solutions::new(Search::settled(puzzle, budget)?)?.dag()
}

pub(super) struct Search<'a> {
    pub graph: Graph<'a>,
    /// Where the goal is the fewest or the most: the best that can be done, and a node that does it.
    best: Option<(usize, usize)>,
    /// The limit that left it open whether that is the best.
    unsettled: Option<Stop>,
}

impl<'a> Search<'a> {
    fn new(puzzle: &'a Puzzle, budget: &Budget) -> Result<Self, Stop> {
        let graph = Graph::new(puzzle, puzzle.position(), budget)?;
        let mut search = Self { graph, best: None, unsettled: None };
        if puzzle.goal().optimised().is_some() {
            search.unsettled = search.optimise().err();
        }
        Ok(search)
    }

    /// A search that knows for certain which positions meet the goal.
    pub fn settled(puzzle: &'a Puzzle, budget: &Budget) -> Result<Self, Stop> {
        let search = Self::new(puzzle, budget)?;
        search.unsettled.map_or(Ok(search), Err)
    }

    /// What a position leaves, if play may end in it.
    fn score(&self, position: &Position) -> Option<usize> {
        let puzzle = self.graph.puzzle;
        let must_go_on = matches!(puzzle.goal(), Goal::Most { .. })
            && puzzle.status(position) == Status::Ongoing;
        (!must_go_on).then(|| puzzle.pieces_left(position))
    }

    pub fn is_goal(&self, node: usize) -> bool {
        let position = self.graph.position(node);
        match self.best {
            Some((best, _)) => self.score(&position) == Some(best),
            None => self.graph.puzzle.meets_goal(&position),
        }
    }

    fn optimise(&mut self) -> Result<(), Stop> {
        let puzzle = self.graph.puzzle;
        let wants_most = matches!(puzzle.goal(), Goal::Most { .. });
        let only_removes =
            puzzle.actions().iter().all(|action| !action.may_add(puzzle.goal().kinds()));
        let mut node = 0;
        while node < self.graph.len() {
            let position = self.graph.position(node);
            let is_better = |left| {
                self.best.is_none_or(|(best, _)| if wants_most { left > best } else { left < best })
            };
            let is_hopeless =
                wants_most && only_removes && !is_better(puzzle.pieces_left(&position));
            if let Some(left) = self.score(&position).filter(|&left| is_better(left)) {
                self.best = Some((left, node));
                if left == 0 && !wants_most {
                    break;
                }
            }
            if !is_hopeless {
                self.graph.expand(node)?;
            }
            self.graph.tick(node)?;
            node += 1;
        }
        Ok(())
    }

    fn answer(&mut self, question: Question) -> Result<Answer, Stop> {
        let path = match (self.unsettled, self.best) {
            (Some(_), Some((_, node))) => Some(self.first_path_to(node)),
            (Some(stop), None) => return Err(stop),
            (None, _) if question.dfs_only && !question.shortest => self.depth_first()?,
            (None, _) => self.breadth_first()?,
        };
        let Some(path) = path else {
            return Ok(Answer {
                proof: Some(Proof::Exhaustion),
                ..Answer::new(Verdict::Unsolvable)
            });
        };
        Ok(Answer {
            moves: self.graph.moves(self.graph.puzzle.position(), &path),
            optimal: self.unsettled.is_none() && (question.shortest || self.best.is_some()),
            stop: self.unsettled,
            ..Answer::new(Verdict::Solved)
        })
    }

    /// By the edges that found each node, so with no further memory.
    fn first_path_to(&self, mut node: usize) -> Vec<usize> {
        let mut path = Vec::new();
        while node != 0 {
            let Some(edge) = self.graph.edges.iter().position(|edge| edge.to() == node) else {
                break;
            };
            path.push(edge);
            node = self.graph.edges[edge].from();
        }
        path.reverse();
        path
    }

    /// A move's cost depends on the move before it, so the search settles edges and not nodes.
    fn breadth_first(&mut self) -> Result<Option<Vec<usize>>, Stop> {
        const START: u32 = u32::MAX;
        if self.is_goal(0) {
            return Ok(Some(Vec::new()));
        }
        let (puzzle, budget) = (self.graph.puzzle, &self.graph.budget.clone());
        // For each edge that is settled, one more than the edge before it.
        let mut before = Store::<u32>::new(budget);
        let mut is_reached = Store::<u8>::copy_of(&[1], budget)?;
        // The edges, each with the one before it, that cost as much as the last, and one more.
        let mut fronts = [Store::<[u32; 2]>::new(budget), Store::new(budget)];
        for edge in self.graph.expand(0)? {
            fronts[puzzle.cost(None, self.graph.edges[edge].first_move())]
                .push([edge as u32, START])?;
        }
        while fronts.iter().any(|front| !front.is_empty()) {
            let mut index = 0;
            while let Some(&[edge, previous]) = fronts[0].get(index) {
                index += 1;
                self.graph.tick(index)?;
                before.pad(self.graph.edges.len())?;
                is_reached.pad(self.graph.len())?;
                if before[edge as usize] != 0 {
                    continue;
                }
                before[edge as usize] = previous;
                let arrival = self.graph.edges[edge as usize];
                let is_new = std::mem::replace(&mut is_reached[arrival.to()], 1) == 0;
                if is_new && self.is_goal(arrival.to()) {
                    let earlier = |&edge: &usize| {
                        Some(before[edge]).filter(|&e| e != START).map(|e| e as usize - 1)
                    };
                    let mut path: Vec<_> =
                        std::iter::successors(Some(edge as usize), earlier).collect();
                    path.reverse();
                    return Ok(Some(path));
                }
                let last = arrival.first_move();
                if is_new || puzzle.action(last).counting.is_chain() {
                    for next in self.graph.expand(arrival.to())? {
                        let played = self.graph.edges[next].first_move();
                        if is_new || puzzle.continues(last, played) {
                            fronts[puzzle.cost(Some(last), played)]
                                .push([next as u32, edge + 1])?;
                        }
                    }
                }
            }
            fronts[0].truncate(0);
            fronts.swap(0, 1);
        }
        Ok(None)
    }

    fn depth_first(&mut self) -> Result<Option<Vec<usize>>, Stop> {
        if self.is_goal(0) {
            return Ok(Some(Vec::new()));
        }
        let mut is_reached = Store::<u8>::copy_of(&[1], &self.graph.budget)?;
        // The edge that is being tried at each depth.
        let mut path = Store::<usize>::new(&self.graph.budget);
        let mut untried = self.graph.expand(0)?;
        loop {
            let Some(edge) = untried.next() else {
                let Some(&last) = path.last() else { return Ok(None) };
                path.truncate(path.len() - 1);
                untried = last + 1..self.graph.edges_of(self.graph.edges[last].from()).end;
                continue;
            };
            let node = self.graph.edges[edge].to();
            is_reached.pad(self.graph.len())?;
            if std::mem::replace(&mut is_reached[node], 1) == 0 {
                path.push(edge)?;
                if self.is_goal(node) {
                    return Ok(Some(path.to_vec()));
                }
                untried = self.graph.expand(node)?;
            }
        }
    }
}
