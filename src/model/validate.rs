//! What makes a setup a puzzle.

use std::collections::{HashMap, HashSet};

use super::invalid::require;
use super::{
    Action, Contents, Counting, Direction, End, Figure, Flaw, Form, Goal, Grid, Invalid, Kind,
    Letter, Manner, Owner, Pattern, Piece, Puzzle, Rule, Setup, Side, StandsFor, Term, Terminal,
    Write, limits,
};

/// The checks that need no actions.
pub(super) fn parts(setup: &Setup) -> Result<(), Invalid> {
    symbols(setup)?;
    let Setup { board, pieces, start, rules, goals, .. } = setup;
    let fits = start.contents().len() == board.cell_count()
        && start.pieces().all(|(_, kind)| kind.index() < pieces.len());
    require(fits, "the start does not fit the board and its pieces")?;
    require(!rules.is_empty(), "there is no move")?;
    if rules.len() > limits::RULES {
        return Err(Invalid::TooManyRules);
    }
    let is_duel = setup.has_two_players();
    for (index, rule) in rules.iter().enumerate() {
        require(rule.owner.is_some() == is_duel, "either every rule has a side, or none")?;
        require(is_known(setup, rule), "a rule uses an unknown piece or letter")?;
        let is_stone = matches!(rule.form, Form::PlaceStone | Form::DropStone);
        require(
            is_stone || !(rule.directions.is_empty() && rule.leaps.is_empty()),
            "a rule has no direction",
        )?;
        require(!is_stone || rule.owner != Some(Owner::Either), "a stone is one side's")?;
        let goes_on =
            rule.manner == Manner::Usual || rule.counting.is_chain() != rule.manner.repeats();
        require(goes_on, "only a chain is forced, and no chain repeats")?;
        rule.check(board.grid(), pieces, &setup.letters)
            .and_then(|()| check_rows(setup, rule))
            .map_err(|flaw| Invalid::Rule { rule: index, flaw })?;
    }
    turns(setup)?;
    restrictions(setup)?;
    if is_duel {
        let names = pieces.iter().take(2).map(|piece| piece.name.as_str());
        require(names.eq(Side::BOTH.map(Side::name)), "the first pieces must be black and white")?;
    }
    let most = if is_duel { limits::GOALS } else { 1 };
    require((1..=most).contains(&goals.len()), "there are too few goals, or too many")?;
    let has = |goal: Goal| goals.iter().any(|end| end.goal == goal);
    require(!(has(Goal::Majority) && has(Goal::LastMove)), "a side with no move passes or loses")?;
    for (index, end) in goals.iter().enumerate() {
        goal(setup, end)?;
        if let Goal::Anywhere(own) = &end.goal {
            figure(setup, own, |flaw| Invalid::Goal { index, flaw })?;
        }
    }
    Ok(())
}

fn check_rows(setup: &Setup, rule: &Rule) -> Result<(), Flaw> {
    let has_rows = matches!(&rule.form, Form::Own { pattern, .. } if pattern.before.len() > 1);
    if has_rows && !setup.board.walls().is_empty() { Err(Flaw::RowsAndWalls) } else { Ok(()) }
}

fn figure(setup: &Setup, figure: &Figure, flawed: impl Fn(Flaw) -> Invalid) -> Result<(), Invalid> {
    let rule = figure.rule();
    require(is_known(setup, &rule), "a pattern uses an unknown piece or letter")?;
    require(!(rule.directions.is_empty() && rule.leaps.is_empty()), "a pattern has no direction")?;
    let checked = figure.check(setup.board.grid(), &setup.letters);
    checked.and_then(|()| check_rows(setup, &rule)).map_err(flawed)
}

fn turns(Setup { rules, each_turn, .. }: &Setup) -> Result<(), Invalid> {
    for (second, rule) in rules.iter().enumerate() {
        let differs = |other: &Rule| {
            other.name() == rule.name()
                && other.manner != rule.manner
                && (other.manner.repeats() || rule.manner.repeats())
        };
        if let Some(first) = rules[..second].iter().position(differs) {
            return Err(Invalid::MixedRepeat { first, second });
        }
    }
    let Some(tiers) = each_turn else { return Ok(()) };
    let mut sequences = tiers.iter().flatten();
    let named: HashSet<_> = sequences.clone().flatten().map(String::as_str).collect();
    require(
        named == rules.iter().map(Rule::name).collect(),
        "a turn names every rule, and no other",
    )?;
    let is_small = sequences.clone().flatten().count() <= limits::NAMES
        && sequences.all(|parts| (1..=limits::PARTS).contains(&parts.len()));
    require(is_small, "a turn has too few parts, or too many")
}

fn restrictions(setup: &Setup) -> Result<(), Invalid> {
    let Setup { nevers, supplies, .. } = setup;
    require(nevers.len().max(supplies.len()) <= limits::RESTRICTIONS, "too much is restricted")?;
    for (index, never) in nevers.iter().enumerate() {
        require(never.owner.is_none() || setup.has_two_players(), "one player has no side")?;
        figure(setup, &never.figure, |flaw| Invalid::Never { index, flaw })?;
    }
    let is_known = supplies.iter().all(|own| own.kinds - setup.contents() == Contents::NONE);
    require(is_known, "a supply is of an unknown piece")
}

/// The checks of the actions and endings.
pub(super) fn whole(puzzle: &Puzzle) -> Result<(), Invalid> {
    let Setup { board, start, bans, .. } = puzzle.setup();
    let is_five = || {
        puzzle.line_race().is_some_and(|line| line.length == 5 && !line.unblocked)
            && puzzle.has_plain_turns()
            && puzzle.endings().len() == 1
            && matches!(puzzle.goal(), Goal::Line { .. })
            && puzzle.rules().iter().all(|rule| rule.form == Form::PlaceStone)
    };
    if bans.iter().any(|bans| bans.any()) && !(is_five() && board.grid() == Grid::Square) {
        return Err(Invalid::BansNeedFive);
    }
    if puzzle.both_have_lines(start) {
        return Err(Invalid::BothHaveLines);
    }
    if !puzzle.has_two_players() && start.piece_count() == 0 && puzzle.is_stuck(start) {
        return Err(Invalid::NoPieces);
    }
    names(puzzle)
}

fn symbols(setup: &Setup) -> Result<(), Invalid> {
    let Setup { pieces, legend, letters, .. } = setup;
    let blocks: HashSet<_> =
        pieces.iter().filter(|piece| piece.is_block).map(|piece| &piece.name).collect();
    let loose = pieces.iter().filter(|piece| !piece.is_block);
    if blocks.len() + loose.clone().count() > limits::KINDS {
        return Err(Invalid::TooManyKinds);
    }
    if pieces.len() + letters.len() > limits::SYMBOLS {
        return Err(Invalid::TooManySymbols);
    }
    require(
        loose.clone().all(|piece| !blocks.contains(&piece.name)),
        "a piece and a block share a name",
    )?;
    let symbols = pieces.iter().map(|piece| piece.symbol).chain([legend.empty, legend.none]);
    let symbols: HashSet<_> = symbols.chain(letters.iter().map(|letter| letter.symbol)).collect();
    require(symbols.len() == pieces.len() + letters.len() + 2, "one symbol has two meanings")?;
    let is_paired = pieces.chunk_by(|one, next| one.name == next.name).all(|family| {
        let count = |side| family.iter().filter(|piece| piece.owner == Some(side)).count();
        let [black, white] = Side::BOTH.map(count);
        black == white && (black == 0 || (black + white == family.len() && setup.has_two_players()))
    });
    require(is_paired, "a piece with owners has as many symbols for each of two players")?;
    let known = setup.contents() | Contents::MISSING;
    let is_sound = |letter: &Letter| match &letter.stands_for {
        StandsFor::Any(contents) | StandsFor::Run(contents) => {
            *contents != Contents::NONE && *contents - known == Contents::NONE
        }
        StandsFor::Cycle(order) => {
            let distinct: Contents = order.iter().copied().collect();
            distinct.iter().count() == order.len() && distinct - known == Contents::NONE
        }
    };
    require(letters.iter().all(is_sound), "a letter stands for something unknown")
}

fn is_known(setup: &Setup, rule: &Rule) -> bool {
    match &rule.form {
        Form::JumpCapture(peg) => peg.index() < setup.pieces.len(),
        Form::Own { pattern: Pattern { before, after }, .. } => {
            before.iter().chain(after).flatten().all(|&term| is_known_term(setup, term))
        }
        Form::PlaceStone | Form::DropStone | Form::SlideBlock { .. } => true,
    }
}

fn is_known_term(setup: &Setup, term: Term) -> bool {
    match term {
        Term::Is(content) => content.is_none_or(|kind| kind.index() < setup.pieces.len()),
        Term::Letter(index) => index < setup.letters.len(),
        Term::Missing | Term::Anything => true,
    }
}

fn ensure(holds: bool, flaw: Flaw) -> Result<(), Flaw> {
    if holds { Ok(()) } else { Err(flaw) }
}

impl Rule {
    /// Whether it can be turned in each of its ways on this grid.
    pub(super) fn check_directions(&self, grid: Grid) -> Result<(), Flaw> {
        let is_square = grid == Grid::Square;
        let on_grid = self.directions.iter().all(|way| way.offset(grid).is_some());
        ensure(on_grid && (is_square || self.form != Form::DropStone), Flaw::NotOnHex)?;
        let is_leap =
            |&(a, b): &(usize, usize)| is_square && (1..=limits::SIDE).contains(&a.max(b));
        ensure(self.leaps.iter().all(is_leap), Flaw::BadLeap)?;
        if !matches!(&self.form, Form::Own { pattern, .. } if pattern.before.len() > 1) {
            return ensure(!self.mirrored, Flaw::CannotMirror);
        }
        let is_orthogonal = |way: &Direction| grid.default_directions().contains(way);
        let turns = is_square && self.leaps.is_empty() && self.directions.iter().all(is_orthogonal);
        ensure(turns, Flaw::CannotTurn)
    }

    /// Whether a rule that uses only these pieces and letters means something on this grid.
    pub fn check(&self, grid: Grid, pieces: &[Piece], letters: &[Letter]) -> Result<(), Flaw> {
        ensure(self.counting != Counting::Free || self.owner.is_none(), Flaw::FreeTurn)?;
        let Form::Own { pattern, .. } = &self.form else { return self.check_directions(grid) };
        let has_run = pattern.has_run(letters)?;
        self.check_directions(grid)?;
        let blocks =
            (0..pieces.len()).filter(|&index| pieces[index].is_block).map(Kind::new).collect();
        let mut is_idle = true;
        // From this length on, a longer run brings no new symbols opposite one another.
        for run in 0..=if has_run { pattern.width() } else { 0 } {
            let slots = pattern.slots(letters, run, blocks)?;
            let mut changed = (0..slots.len()).filter(|&index| slots[index].write != Write::Keep);
            let Some(first) = changed.next() else { continue };
            let travels = changed.next_back().is_some_and(|last| match slots[last].write {
                Write::Put(content) => {
                    content.is_some() && slots[first].needs.only() == Some(content)
                }
                Write::Carry(source) => source == first,
                Write::Keep | Write::Cycle(_) => false,
            });
            ensure(travels || !self.counting.is_chain(), Flaw::NothingTravels)?;
            is_idle = false;
        }
        ensure(!is_idle, Flaw::Idle)
    }
}

fn goal(setup: &Setup, End { goal, owner, loses }: &End) -> Result<(), Invalid> {
    let cell_count = setup.board.cell_count();
    let (is_for_two, is_for_one) = match *goal {
        Goal::Line { length, .. } => {
            require((1..=limits::SIDE).contains(&length), "a line has from 1 to 64 stones")?;
            (owner.is_none(), false)
        }
        Goal::LastMove | Goal::Majority => (owner.is_none(), false),
        Goal::At { kinds, .. } | Goal::Connects { kinds, .. } => {
            (owner.is_some() || Side::BOTH.iter().any(|side| kinds == side.stone().into()), true)
        }
        Goal::Fewest { .. } | Goal::Most { .. } => (false, true),
        _ => (owner.is_some(), true),
    };
    let suits =
        if setup.has_two_players() { is_for_two } else { is_for_one && !loses && owner.is_none() };
    require(suits, "the goal is for another number of players")?;
    let fits = match goal {
        Goal::Picture(terms) => {
            let is_cell = |&term: &Term| {
                is_known_term(setup, term) && term.matches(&setup.letters).meets(setup.contents())
            };
            terms.len() == cell_count && terms.iter().all(is_cell)
        }
        Goal::LastAt { cells, .. } | Goal::Reach { cells } | Goal::At { cells, .. } => {
            cells.last().is_some_and(|last| last.index() < cell_count)
        }
        Goal::Connects { terminals, .. } => {
            let is_off =
                |own: &Terminal| matches!(own, Terminal::Cell(cell) if cell.index() >= cell_count);
            terminals.len() > 1 && !terminals.iter().any(is_off)
        }
        _ => true,
    };
    require(
        fits && goal.kinds() - setup.contents() == Contents::NONE,
        "the goal does not fit the board and its pieces",
    )
}

/// Rules may share a name, unless two different moves that are legal at once would be written alike.
fn names(puzzle: &Puzzle) -> Result<(), Invalid> {
    let board = puzzle.board();
    let mut alike = HashMap::<_, Vec<&Action>>::new();
    // The steps of a repetition are never written.
    for action in puzzle.actions().iter().filter(|own| !own.manner.repeats() && !own.is_pass()) {
        let rule = &puzzle.rules()[action.rule];
        let Form::Own { name, pattern } = &rule.form else { continue };
        let way = (pattern.width() > 1 || pattern.before.len() > 1).then_some(action.stride);
        let last = (pattern.before.len() == 1).then_some(action.ends[1]);
        let earlier = alike.entry((name, way, last)).or_default();
        let clashes = |other: &&&Action| {
            other.rule != action.rule
                && other.conflicts_with(action)
                && board.cells().any(|cell| action.fits(board, cell) && other.fits(board, cell))
        };
        if let Some(other) = earlier.iter().find(clashes) {
            let (first, second) = (other.rule.min(action.rule), other.rule.max(action.rule));
            return Err(Invalid::AmbiguousRules { first, second });
        }
        earlier.push(action);
    }
    Ok(())
}
