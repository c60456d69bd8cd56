//! The turns and reflections of the board under which something stays the same.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Fact, Goal, Pattern, Task, Test};
use crate::answer::Stop;
use crate::model::{Cell, Content, Effect, Symmetry, Write};
use crate::search::base::{Budget, Meter};

/// Of these maps, the identity being the first, those that take so many items onto themselves. Each
/// comes with the number of every item's image. `image` describes an item as a map would leave it.
pub fn find<M, T: Eq + Hash>(
    maps: Vec<M>,
    count: usize,
    image: impl Fn(&M, usize) -> T,
    budget: &Budget,
) -> Result<Vec<(M, Vec<usize>)>, Stop> {
    let (mut numbers, mut meter) = (FxHashMap::default(), Meter::new(budget));
    for index in 0..if maps.len() > 1 { count } else { 0 } {
        meter.work(64)?;
        numbers.insert(image(&maps[0], index), index);
    }
    // Two items that are the same would have no distinct images.
    let mut maps = maps.into_iter().take(if numbers.len() == count { usize::MAX } else { 1 });
    let mut found = Vec::from_iter(maps.next().map(|identity| (identity, (0..count).collect())));
    for map in maps {
        let images = (0..count).map_while(|index| numbers.get(&image(&map, index)).copied());
        let images: Vec<_> = images.collect();
        meter.work(64 * images.len())?;
        if images.len() == count {
            found.push((map, images));
        }
    }
    Ok(found)
}

/// When one operator is the image of another.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Likeness {
    Exact,
    /// It makes no difference which cell of a block is its anchor.
    WholeBlocks,
    /// The same, and the cells of their rules tell apart moves that do the same.
    AsDrawn,
}

impl Task<'_> {
    /// Those that keep the operators, the bans and the goals. The identity is the first.
    pub fn symmetries(&self, budget: &Budget) -> Result<Vec<Symmetry>, Stop> {
        let found = self.keeping_operators(self.likely_symmetries(), Likeness::Exact, budget)?;
        Ok(found.into_iter().map(|(map, _)| map).collect())
    }

    /// For each of those that keep the start too, the image of every operator.
    pub fn operator_images(&self, budget: &Budget) -> Result<Vec<Vec<usize>>, Stop> {
        let maps: Vec<_> = if self.blocks.is_empty() {
            let maps = self.likely_symmetries().into_iter();
            maps.filter(|map| keeps_each(map, self.start.contents())).collect()
        } else {
            self.puzzle.symmetries_of(self.puzzle.position())
        };
        let mut found = self.keeping_operators(maps.clone(), Likeness::WholeBlocks, budget)?;
        if found.len() == 1 && maps.len() > 1 {
            found = self.keeping_operators(maps, Likeness::AsDrawn, budget)?;
        }
        Ok(found.into_iter().map(|(_, images)| images).collect())
    }

    /// Those that keep all but the operators.
    fn likely_symmetries(&self) -> Vec<Symmetry> {
        let mut maps = self.board.symmetries();
        // The order of a repetition is not symmetric.
        let repeats = self.operators.iter().any(|own| own.manner.repeats());
        maps.retain(|map| map.is_identity() || (!repeats && self.keeps_the_rest(map)));
        maps
    }

    fn keeping_operators(
        &self,
        maps: Vec<Symmetry>,
        likeness: Likeness,
        budget: &Budget,
    ) -> Result<Vec<(Symmetry, Vec<usize>)>, Stop> {
        let image = |map: &Symmetry, index: usize| {
            let own = &self.operators[index];
            let block = own
                .slide
                .filter(|_| likeness != Likeness::Exact)
                .map(|(block, _)| self.blocks[block].head);
            let whole = |content: Content| content.and(block.or(content));
            let effects = own.effects.iter().map(|Effect { at, needs, write }| Effect {
                at: map.cell(*at),
                needs: if block.is_some() { needs.iter().map(whole).collect() } else { *needs },
                write: match *write {
                    Write::Put(content) => Write::Put(whole(content)),
                    _ => write.map(|source| map.cell(source)),
                },
            });
            let mut effects: Vec<_> = effects.collect();
            effects.sort_unstable_by_key(|effect| effect.at);
            let has_ends = own.counting.is_chain() && block.is_none();
            let ends = has_ends.then(|| own.ends.map(|end| map.cell(end)));
            let mut drawn = Vec::new();
            if likeness == Likeness::AsDrawn {
                drawn.extend(self.puzzle.effects(own.moves[0]).map(|effect| map.cell(effect.at)));
                drawn.sort_unstable();
            }
            (own.side, own.part, own.manner, own.counting, ends, effects, drawn)
        };
        find(maps, self.operators.len(), image, budget)
    }

    fn keeps_the_rest(&self, map: &Symmetry) -> bool {
        let of_goal = self.goal.iter().filter_map(|goal| match goal {
            Goal::Fact(fact) => Some(fact),
            Goal::Fewest(_) | Goal::Most(_) => None,
        });
        let of_endings = self.endings.iter().flat_map(|ending| match &ending.test {
            Test::Facts(facts) => &facts[..],
            _ => &[],
        });
        keeps_each(map, &self.held)
            && self.nevers.iter().all(|patterns| keeps_lists(map, patterns))
            && of_goal.chain(of_endings.flatten()).all(|fact| match fact {
                Fact::Cells(own) => keeps_each(map, &own.allowed) && keeps_lists(map, &own.clauses),
                Fact::Anywhere(patterns) => keeps_lists(map, patterns),
                Fact::Connects { kinds, terminals } => {
                    let tests = |cells: &Vec<Cell>| cells.iter().map(|&at| (at, *kinds)).collect();
                    keeps_lists(map, &terminals.iter().map(tests).collect::<Vec<_>>())
                }
            })
    }
}

/// Whether each cell has the same as its image.
pub fn keeps_each<T: PartialEq>(map: &Symmetry, of_cells: &[T]) -> bool {
    of_cells
        .iter()
        .enumerate()
        .all(|(index, own)| *own == of_cells[map.cell(Cell::new(index)).index()])
}

fn keeps_lists(map: &Symmetry, lists: &[Pattern]) -> bool {
    let (known, mut image): (FxHashSet<_>, _) = (lists.iter().collect(), Pattern::new());
    lists.iter().all(|list| {
        image.clear();
        image.extend(list.iter().map(|&(at, set)| (map.cell(at), set)));
        image.sort_unstable();
        let is_same =
            |own: &Pattern| own.len() == image.len() && own.iter().all(|test| image.contains(test));
        // Only the few lists of a goal may be out of order.
        known.contains(&image) || lists.iter().any(|own| !own.is_sorted() && is_same(own))
    })
}
