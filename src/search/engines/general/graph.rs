//! The positions that can be reached, with the turns between them, found breadth first by all threads.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex};

use super::cursor::Cursor;
use super::images::Images;
use super::machine::Machine;
use super::turns::Turns;
use crate::answer::Stop;
use crate::model::Side;
use crate::search::base::nodes::{Full, NO_PARENT, Nodes, View};
use crate::search::base::{Budget, Store, threads};

/// In a mark: play ends at this node, so it is not expanded. The other bits are the judge's own.
pub const END: u16 = 1 << 15;

/// A layer gets further threads if it has so many nodes.
const ALONE: u64 = 2048;
/// The parents that a thread takes at a time, and the words of children that it enters at a time.
const PARENTS: usize = 128;
const WORDS: usize = 1024;

/// What a graph is made of.
pub trait Explorer: Sync {
    /// Gives a new node, on which the cursor stands, its mark.
    fn judge(&self, cursor: &mut Cursor, turn: Side) -> Result<u16, Stop>;

    /// Leaves out the turns that are to be no edges.
    fn sift(&self, _turns: &mut Turns) {}

    fn has_two_players(&self) -> bool {
        false
    }

    fn keeps_edges(&self) -> bool {
        true
    }

    fn keeps_trails(&self) -> bool {
        false
    }
}

pub struct Graph {
    machine: Arc<Machine>,
    pub images: Images,
    pub nodes: Nodes,
    pub found: Found,
    /// Where each layer begins in `found.order`, and where the last ends. That one is not expanded.
    pub layers: Vec<usize>,
    /// The nodes of the last layer that are yet to be expanded, if that has begun.
    rest: Option<Vec<Range<usize>>>,
    /// A limit has left it in no state to go on.
    pub is_broken: bool,
}

pub struct Found {
    /// The nodes, layer by layer. The start is the first.
    pub order: Store<u32>,
    /// By node.
    pub marks: Store<u16>,
    spans: Store<[u32; 2]>,
    edges: Store<u32>,
    /// By edge, if the explorer keeps them: the first and the last operator of its turn.
    pub trails: Store<[u32; 2]>,
}

/// What one thread has made of some parents.
#[derive(Default)]
struct Batch {
    keys: Vec<u64>,
    /// For each key, its parent and then its node.
    parents: Vec<u32>,
    children: Vec<u32>,
    trails: Vec<[u32; 2]>,
    fresh: Vec<[u32; 2]>,
    marks: Vec<u16>,
}

impl Graph {
    pub fn new(
        machine: &Arc<Machine>,
        mut images: Images,
        start: &[u64],
        explorer: &dyn Explorer,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (mut nodes, start) = (Nodes::new(start.len(), budget)?, images.least(start));
        let mut cursor = Cursor::new(machine, Some(budget));
        nodes.insert(&start, NO_PARENT, budget)?;
        cursor.load(&start);
        let marks = Store::copy_of(&[explorer.judge(&mut cursor, turn(machine, &start))?], budget)?;
        let (order, spans) = (Store::zeroed(1, budget)?, Store::zeroed(1, budget)?);
        let found =
            Found { order, marks, spans, edges: Store::new(budget), trails: Store::new(budget) };
        let (machine, layers) = (Arc::clone(machine), vec![0, 1]);
        Ok(Self { machine, images, nodes, found, layers, rest: None, is_broken: false })
    }

    /// Adds a node to the first layer, before that is expanded.
    pub fn add_root(&mut self, key: &[u64], mark: u16, budget: &Budget) -> Result<(), Stop> {
        if let (node, true) = self.nodes.insert(key, NO_PARENT, budget)? {
            self.found.order.push(node)?;
            self.found.marks.push(mark)?;
            self.found.spans.push([0, 0])?;
            self.layers[1] += 1;
        }
        Ok(())
    }

    pub fn last_layer(&self) -> &[u32] {
        &self.found.order[self.layers[self.layers.len() - 2]..self.layers[self.layers.len() - 1]]
    }

    pub fn find(&mut self, key: &[u64]) -> Option<usize> {
        let node = self.nodes.view(false).find(&self.images.least(key))? as usize;
        (node < self.found.marks.len()).then_some(node)
    }

    /// Expands the last layer. It can go on after a stop, unless it [is broken](Self::is_broken).
    pub fn expand(&mut self, explorer: &dyn Explorer, budget: &Budget) -> Result<(), Stop> {
        let layer = Store::copy_of(self.last_layer(), budget)?;
        let whole = || {
            (0..layer.len()).step_by(PARENTS).map(|first| first..layer.len().min(first + PARENTS))
        };
        let mut rest = self.rest.take().unwrap_or_else(|| whole().collect());
        while !rest.is_empty() {
            let is_small = (layer.len() as u64) < budget.alone(ALONE);
            let workers = if is_small { &budget.on_one_thread() } else { budget };
            let mut outcome = self.expand_parts(&layer, &mut rest, explorer, workers);
            if outcome.is_ok() && !rest.is_empty() {
                outcome = self.nodes.grow(&budget.for_all_positions());
                self.is_broken |= outcome.is_err();
            }
            if outcome.is_err() {
                self.rest = Some(rest);
                return outcome;
            }
        }
        self.layers.push(self.found.order.len());
        Ok(())
    }

    /// Some parts are left over if the table fills up, or at a stop.
    fn expand_parts(
        &mut self,
        layer: &[u32],
        parts: &mut Vec<Range<usize>>,
        explorer: &dyn Explorer,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let (count, machine, images) =
            (budget.threads().min(parts.len()), &self.machine, &self.images);
        let is_open: Vec<_> =
            layer.iter().map(|&node| self.found.marks[node as usize] & END == 0).collect();
        let (view, found) = (self.nodes.view(count > 1), Mutex::new(&mut self.found));
        let (next, is_over, is_broken) =
            (AtomicUsize::new(0), AtomicBool::new(false), AtomicBool::new(false));
        let undone = Mutex::new(Vec::new());
        let outcome = threads::for_each(budget, 0..count, |_| {
            let cursor = Cursor::new(machine, Some(budget));
            let (batch, turns) = Default::default();
            let mut worker = Worker {
                cursor,
                images: images.clone(),
                view: view.clone(),
                batch,
                turns,
                explorer,
            };
            while let Some(part) =
                (!is_over.load(Relaxed)).then(|| parts.get(next.fetch_add(1, Relaxed))).flatten()
            {
                let mut part = part.clone();
                let mut work = || {
                    while !part.is_empty() {
                        let end = worker.make_children(layer, &is_open, part.clone())?;
                        let Ok(entered) = worker.enter(&found) else { return Ok(()) };
                        entered.inspect_err(|_| is_broken.store(true, Relaxed))?;
                        part.start = end;
                        budget.spend(worker.batch.parents.len() as u64)?;
                    }
                    Ok(())
                };
                let outcome = work();
                if outcome.is_err() || !part.is_empty() {
                    is_over.store(true, Relaxed);
                    threads::lock(&undone).extend(Some(part).filter(|part| !part.is_empty()));
                    return outcome;
                }
            }
            Ok(())
        });
        parts.splice(..next.into_inner().min(parts.len()), threads::unlock(undone));
        self.is_broken |= is_broken.into_inner();
        outcome
    }

    /// None until it is expanded.
    pub fn edges(&self, node: usize) -> Range<usize> {
        let [first, end] = self.found.spans[node];
        first as usize..end as usize
    }

    pub fn children(&self, node: usize) -> &[u32] {
        &self.found.edges[self.edges(node)]
    }

    pub fn parents(&self, budget: &Budget) -> Result<Parents, Stop> {
        let Found { order, spans, edges, .. } = &self.found;
        let mut starts = Store::<u32>::zeroed(spans.len() + 1, budget)?;
        let mut parents = Store::zeroed(edges.len(), budget)?;
        let (ends, nodes) = (&mut *starts, &mut *parents);
        for part in edges.chunks(1 << 20) {
            for &child in part {
                ends[child as usize] += 1;
            }
            budget.spend(0)?;
        }
        (1..ends.len()).for_each(|node| ends[node] += ends[node - 1]);
        for part in order.chunks(1 << 16) {
            for &parent in part {
                for &child in self.children(parent as usize) {
                    ends[child as usize] -= 1;
                    nodes[ends[child as usize] as usize] = parent;
                }
            }
            budget.spend(0)?;
        }
        Ok(Parents { starts, nodes: parents })
    }
}

/// The side to move in a key.
pub fn turn(machine: &Machine, key: &[u64]) -> Side {
    let (word, bit) = machine.layout.turn();
    if key[word] & bit == 0 { Side::Black } else { Side::White }
}

struct Worker<'a> {
    cursor: Cursor,
    images: Images,
    view: View<'a>,
    batch: Batch,
    turns: Turns,
    explorer: &'a dyn Explorer,
}

impl Worker<'_> {
    /// Fills the batch from the first of these parents, and says how far it got.
    fn make_children(
        &mut self,
        layer: &[u32],
        is_open: &[bool],
        part: Range<usize>,
    ) -> Result<usize, Stop> {
        let Self { cursor, images, view, batch, turns, explorer } = self;
        let (words, (word, bit)) = (cursor.machine.layout.words, cursor.machine.layout.turn());
        let (mut key, bit) = (vec![0; words], if explorer.has_two_players() { bit } else { 0 });
        batch.keys.clear();
        batch.parents.clear();
        batch.trails.clear();
        for index in part.clone().filter(|&index| is_open[index]) {
            view.read(layer[index], &mut key);
            let side = turn(&cursor.machine, &key);
            cursor.turns(&key, side, turns)?;
            explorer.sift(turns);
            images.reduce(&key, &mut turns.keys);
            for child in turns.keys.chunks_exact_mut(words) {
                child[word] ^= bit;
                view.prefetch_slot(child);
            }
            batch.keys.extend_from_slice(&turns.keys);
            batch.parents.resize(batch.parents.len() + turns.len(), layer[index]);
            if explorer.keeps_trails() {
                batch.trails.extend(turns.trails.iter().map(|own| [own.first, own.last]));
            }
            if batch.keys.len() >= WORDS {
                return Ok(index + 1);
            }
        }
        Ok(part.end)
    }

    /// Nothing is entered if the table is full.
    fn enter(&mut self, found: &Mutex<&mut Found>) -> Result<Result<(), Stop>, Full> {
        let Batch { keys, parents, children, fresh, .. } = &mut self.batch;
        self.view.intern(keys, parents.iter().map(|&parent| [parent, 0]), children, fresh)?;
        Ok(self
            .judge()
            .and_then(|()| threads::lock(found).add(&self.batch, self.explorer.keeps_edges())))
    }

    fn judge(&mut self) -> Result<(), Stop> {
        let Self { cursor, batch: Batch { keys, fresh, marks, .. }, explorer, .. } = self;
        let words = cursor.machine.layout.words;
        marks.clear();
        for &[index, _] in &*fresh {
            let key = &keys[index as usize * words..][..words];
            let side = turn(&cursor.machine, key);
            cursor.load(key);
            marks.push(explorer.judge(cursor, side)?);
        }
        Ok(())
    }
}

impl Found {
    fn add(&mut self, batch: &Batch, with_edges: bool) -> Result<(), Stop> {
        let len = batch.children.iter().max().map_or(0, |&node| node as usize + 1);
        self.marks.pad(len)?;
        let first = self.order.len();
        self.order.pad(first + batch.fresh.len())?;
        let (order, marks) = (&mut self.order[first..], &mut *self.marks);
        for ((&[_, node], &mark), place) in batch.fresh.iter().zip(&batch.marks).zip(order) {
            (*place, marks[node as usize]) = (node, mark);
        }
        if with_edges {
            self.spans.pad(len)?;
            let mut end = self.edges.len() as u32;
            self.edges.extend(&batch.children)?;
            self.trails.extend(&batch.trails)?;
            u32::try_from(self.edges.len()).map_err(|_| Stop::Memory)?;
            let spans = &mut *self.spans;
            for own in batch.parents.chunk_by(|one, next| one == next) {
                spans[own[0] as usize] = [end, end + own.len() as u32];
                end += own.len() as u32;
            }
        }
        Ok(())
    }
}

/// The edges of a [`Graph`], backwards.
pub struct Parents {
    starts: Store<u32>,
    nodes: Store<u32>,
}

impl Parents {
    /// A parent stands once for each of its edges to `node`.
    #[inline]
    pub fn of(&self, node: usize) -> &[u32] {
        &self.nodes[self.starts[node] as usize..self.starts[node + 1] as usize]
    }
}
