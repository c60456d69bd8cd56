//! The bare board: its size, where its cells are, and the wood under them.

use std::fmt::Write;

use crate::model::{Cell, Direction, Goal, Grid, Puzzle};
use crate::render::layout::{Layout, Place};

/// The distance between neighbouring cells.
pub const PITCH: usize = 40;
/// The distance between the rows of a hex grid: `PITCH` times the sine of 60 degrees.
const HEX_RISE: usize = 35;
/// From the outermost cells to the edge of the picture.
const MARGIN: usize = 32;
/// From the leftmost cells to the row numbers.
const GUTTER: usize = 42;

pub struct Scene<'a> {
    pub puzzle: &'a Puzzle,
    layout: Layout,
    rise: usize,
}

impl<'a> Scene<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let rise = if puzzle.board().grid() == Grid::Hex { HEX_RISE } else { PITCH };
        Self { puzzle, layout: Layout::new(puzzle.board()), rise }
    }

    pub fn size(&self) -> (usize, usize) {
        let (x, y) = self.point(Place { x: self.layout.right, row: self.layout.bottom });
        (x + MARGIN, y + MARGIN)
    }

    pub fn centre(&self, cell: Cell) -> (usize, usize) {
        self.point(self.layout.place(cell))
    }

    /// The board with its coordinates, which are in the colour of the surrounding text.
    pub fn backdrop(&self) -> String {
        let board = self.puzzle.board();
        // Square tiles, or so thick a line between neighbours that it covers all between them.
        let (slab, thickness) = match board.grid() {
            Grid::Square => (self.path(board.cells(), "m-20-20h40v40h-40z"), 12),
            Grid::Hex => (self.joins() + &self.path(board.cells(), "h0"), 52),
        };
        let surface = match self.puzzle.line_race() {
            None => self.holes() + &self.targets(self.puzzle.goal()),
            Some(_) => self.grid_lines(),
        };
        format!(
            "<g stroke-width=\"{thickness}\" stroke-linejoin=\"round\" stroke-linecap=\"round\">\
             <path d=\"{slab}\" fill=\"#b98a4e\" stroke=\"#b98a4e\" transform=\"translate(0 4)\"/>\
             <path d=\"{slab}\" fill=\"#e9c78f\" stroke=\"#e9c78f\"/></g>{surface}{}",
            self.coordinates()
        )
    }

    fn point(&self, place: Place) -> (usize, usize) {
        (14 + GUTTER + place.x * PITCH / 2, MARGIN + place.row * self.rise)
    }

    /// The same relative path at each of these cells.
    fn path(&self, cells: impl Iterator<Item = Cell>, shape: &str) -> String {
        cells.fold(String::new(), |mut path, cell| {
            let (x, y) = self.centre(cell);
            let _ = write!(path, "M{x} {y}{shape}");
            path
        })
    }

    fn holes(&self) -> String {
        // A line of no length with round ends is a disc.
        let dots = self.path(self.puzzle.board().cells(), "h0");
        format!(
            "<g stroke-linecap=\"round\" stroke-width=\"13\">\
             <path d=\"{dots}\" stroke=\"#f8e4bd\" transform=\"translate(0 1.5)\"/>\
             <path d=\"{dots}\" stroke=\"#96692f\"/></g>"
        )
    }

    /// A dashed ring on each cell that the goal names.
    fn targets(&self, goal: &Goal) -> String {
        let cells = goal.cells();
        if cells.is_empty() {
            return String::new();
        }
        let rings = self.path(cells.iter().copied(), "m-18 0a18 18 0 0 0 36 0a18 18 0 0 0-36 0");
        format!(
            "<path d=\"{rings}\" fill=\"none\" stroke=\"#7a5220\" stroke-width=\"1.6\" \
             stroke-dasharray=\"3.5 3.57\"/>"
        )
    }

    /// A line from each cell to each of its neighbours.
    fn joins(&self) -> String {
        let board = self.puzzle.board();
        let ways: &[_] = match board.grid() {
            Grid::Square => &[(Direction::Right, "h40"), (Direction::Down, "v40")],
            Grid::Hex => &[
                (Direction::Right, "h40"),
                (Direction::DownRight, "l20 35"),
                (Direction::DownLeft, "l-20 35"),
            ],
        };
        let joins = ways.iter().map(|&(way, stroke)| {
            self.path(board.cells().filter(|&cell| board.neighbour(cell, way).is_some()), stroke)
        });
        joins.collect()
    }

    fn grid_lines(&self) -> String {
        format!(
            "<g stroke=\"#8a6230\" stroke-linecap=\"round\">\
             <path d=\"{}\"/><path d=\"{}\" stroke-width=\"3\"/></g>",
            self.joins(),
            self.path(self.puzzle.board().cells(), "h0"),
        )
    }

    fn coordinates(&self) -> String {
        let is_hex = self.puzzle.board().grid() == Grid::Hex;
        let mut labels = String::new();
        for (place, letters) in &self.layout.letters {
            let (mut x, mut y) = self.point(*place);
            if is_hex {
                // Further along its slanted column, clear of the wood, with a tick that points up it.
                (x, y) = (x - 10, y + 17);
                let _ = write!(labels, "<path d=\"M{x} {y}m4-7l4-7\" stroke=\"currentColor\"/>");
            }
            let _ = write!(labels, "<text x=\"{x}\" y=\"{}\">{letters}</text>", y + 6);
        }
        for (row, number) in &self.layout.numbers {
            let (x, y) = self.point(Place { x: 0, row: *row });
            let _ = write!(labels, "<text x=\"{}\" y=\"{}\">{number}</text>", x - GUTTER, y + 5);
        }
        format!(
            "<g fill=\"currentColor\" opacity=\".62\" font-size=\"15\" text-anchor=\"middle\">{labels}</g>"
        )
    }
}
