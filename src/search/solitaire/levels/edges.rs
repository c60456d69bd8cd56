//! Finds the moves from a batch of positions into the next level.
//!
//! A look-up misses the cache and then branches on what it finds. Taking a whole batch through
//! each stage lets those misses overlap.

use crate::search::solitaire::bitboard::{Bits, Interner, Task, Way};

/// How many parents go through the stages together.
pub const BATCH: usize = 32;

#[derive(Clone, Copy)]
pub struct Edge<const N: usize> {
    /// Its place in the batch.
    pub parent: u32,
    pub played: u32,
    pub image: Bits<N>,
    /// The child's number in the next level.
    pub child: usize,
}

#[derive(Default)]
pub struct Edges<const N: usize> {
    room: Vec<Edge<N>>,
    /// How many moves were tried in all.
    pub searched: u64,
}

impl<const N: usize> Edges<N> {
    /// The moves that lead into `next`, in the order of their parents. A goal has none.
    /// `expect` is told early of each child that will probably be among them.
    #[inline(always)]
    pub fn find(
        &mut self,
        task: &Task<N>,
        parents: &[Bits<N>],
        next: &Interner<N>,
        expect: impl Fn(usize),
    ) -> &[Edge<N>] {
        let (edges, next) = (&mut self.room, next.view());
        edges.clear();
        for (parent, state) in (0..).zip(parents).filter(|(_, state)| !task.is_goal(state)) {
            task.for_each_child(
                Way::Forward,
                state,
                #[inline(always)]
                |played, image| {
                    edges.push(Edge {
                        parent,
                        played: played as u32,
                        image,
                        child: next.prefetch_slot(&image),
                    });
                },
            );
        }
        self.searched += edges.len() as u64;
        let mut len = 0;
        for index in 0..edges.len() {
            let edge = edges[index];
            let (is_taken, guess) = next.prefetch_guess(edge.child);
            expect(guess);
            edges[len] = Edge { child: guess, ..edge };
            len += usize::from(is_taken);
        }
        let mut found = 0;
        for index in 0..len {
            let edge = edges[index];
            let is_guessed = next.is_at(edge.child, &edge.image);
            if let Some(child) = if is_guessed { Some(edge.child) } else { next.find(&edge.image) }
            {
                edges[found] = Edge { child, ..edge };
                found += 1;
            }
        }
        &edges[..found]
    }
}
