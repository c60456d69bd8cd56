//! A block as one piece.

use super::Scene;
use crate::model::{Cell, Direction, Grid, Kind, Position};

impl Scene<'_> {
    /// Small shapes from cell to cell, which a thick outline rounds and joins.
    pub(super) fn block(&self, position: &Position, kind: Kind) -> String {
        use Direction::{Down, DownLeft, DownRight, Right};
        let board = self.puzzle.board();
        let Some(first) = position.cells_of(kind).next() else { return String::new() };
        let (parts, thickness): (&[(&[Direction], &str)], _) = match board.grid() {
            Grid::Square => (
                &[
                    (&[], "m-10-10h20v20h-20z"),
                    (&[Right], "m-10-10h60v20h-60z"),
                    (&[Down], "m-10-10h20v60h-20z"),
                    (&[Right, Down, DownRight], "h40v40h-40z"),
                ],
                13,
            ),
            Grid::Hex => (
                &[
                    (&[], "h0"),
                    (&[Right], "h40"),
                    (&[DownRight], "l20 35"),
                    (&[DownLeft], "l-20 35"),
                ],
                30,
            ),
        };
        let goes_on = |cell: Cell, way| {
            board.neighbour(cell, way).is_some_and(|next| position[next] == Some(kind))
        };
        let part = |&(ways, shape): &(&[Direction], &str)| {
            let fits = |&cell: &Cell| ways.iter().all(|&way| goes_on(cell, way));
            self.path(position.cells_of(kind).filter(fits), shape)
        };
        let (outline, colour) =
            (parts.iter().map(part).collect::<String>(), self.looks.colour(kind));
        format!(
            "<g class=\"block\" stroke-width=\"{thickness}\" stroke-linejoin=\"round\" stroke-linecap=\"round\">\
             <path d=\"{outline}\" fill=\"#4a2c00\" stroke=\"#4a2c00\" opacity=\".3\" transform=\"translate(.8 2)\"/>\
             <path d=\"{outline}\" fill=\"{colour}\" stroke=\"{colour}\"/></g>{}",
            self.writing(first, self.looks.ink(kind), &self.puzzle.piece(kind).symbol.to_string())
        )
    }

    /// The centre of a block's cells.
    pub(super) fn middle(&self, position: &Position, kind: Kind) -> (usize, usize) {
        let centres = position.cells_of(kind).map(|cell| self.centre(cell));
        let (x, y) = centres.fold((0, 0), |sum, (x, y)| (sum.0 + x, sum.1 + y));
        (x / position.count(kind), y / position.count(kind))
    }
}
