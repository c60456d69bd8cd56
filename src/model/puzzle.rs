use std::sync::{Arc, OnceLock};

use super::block::Blocks;
use super::figure::Placer;
use super::race::Race;
use super::restriction::Restrictions;
use super::{
    Action, Bans, Board, Condition, Content, Contents, Direction, End, Ending, Expectation, Figure,
    Goal, Illegal, Invalid, Kind, Legend, Letter, Manner, Move, Never, Piece, Position, Rule,
    Schedule, Supply, Term, Test, Tiers, Xy, lay, validate,
};

/// The unchecked parts of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub title: Option<String>,
    /// The author's own words for the rules.
    pub about: Option<String>,
    pub board: Board,
    /// One for each symbol in use. For two players black and white come first.
    pub pieces: Vec<Piece>,
    pub legend: Legend,
    pub letters: Vec<Letter>,
    pub rules: Vec<Rule>,
    /// The names of the rules, as that statement joins them.
    pub each_turn: Option<Tiers<String>>,
    pub nevers: Vec<Never>,
    pub supplies: Vec<Supply>,
    /// Exactly one for one player.
    pub goals: Vec<End>,
    /// Indexed by [`Side::index`](super::Side::index).
    pub bans: [Bans; 2],
    pub start: Position,
    pub played: Vec<Move>,
}

impl Setup {
    /// With one goal and the usual legend, and nothing else.
    #[cfg(test)]
    pub fn new(
        board: Board,
        pieces: Vec<Piece>,
        rules: Vec<Rule>,
        goal: Goal,
        start: Position,
    ) -> Self {
        Self {
            title: None,
            about: None,
            board,
            pieces,
            legend: Legend::default(),
            letters: Vec::new(),
            rules,
            each_turn: None,
            nevers: Vec::new(),
            supplies: Vec::new(),
            goals: vec![goal.into()],
            bans: [Bans::default(); 2],
            start,
            played: Vec::new(),
        }
    }

    pub fn has_two_players(&self) -> bool {
        self.rules.first().is_some_and(|rule| rule.owner.is_some())
    }

    /// The patterns of `never` and `anywhere`.
    pub fn figures(&self) -> impl Iterator<Item = &Figure> {
        let goals = self.goals.iter().filter_map(|end| match &end.goal {
            Goal::Anywhere(figure) => Some(figure),
            _ => None,
        });
        self.nevers.iter().map(|never| &never.figure).chain(goals)
    }

    /// All that a cell can hold.
    pub fn contents(&self) -> Contents {
        Contents::EMPTY | (0..self.pieces.len()).map(Kind::new).collect()
    }
}

/// A setup that has passed every check, and the position after its played moves.
#[derive(Clone, Debug, Eq)]
pub struct Puzzle {
    setup: Setup,
    laid: Arc<Laid>,
    position: Position,
    /// Without it, pairs of numbers are no moves.
    xy: Option<Xy>,
    expectations: Vec<Expectation>,
}

/// What is expected of a puzzle does not make it another.
impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        self.setup == other.setup
    }
}

#[derive(Debug, PartialEq, Eq)]
struct Laid {
    actions: Vec<Action>,
    /// In the order in which they are tested.
    endings: Vec<Ending>,
    blocks: Blocks,
    schedule: Schedule,
    restrictions: Restrictions,
    has_plain_turns: bool,
    race: OnceLock<Option<Race>>,
}

impl Laid {
    fn new(setup: &Setup) -> Result<Self, Invalid> {
        let blocks = Blocks::new(setup)?;
        let mut placer = Placer::new(setup, &blocks);
        let restrictions = Restrictions::new(setup, &mut placer)?;
        let endings = setup.goals.iter().enumerate().map(|(index, end)| {
            Ending::new(end, setup, &blocks, &mut placer).ok_or(Invalid::GoalTooLarge(index))
        });
        let mut endings = endings.collect::<Result<Vec<_>, _>>()?;
        endings.sort_by_key(|ending| matches!(ending.test, Test::NoMove | Test::Majority(_)));
        let mut schedule = Schedule::new(setup);
        let actions = lay::actions(setup, &blocks, &schedule)?;
        schedule.fill(&actions);
        let has_plain_turns = setup.each_turn.is_none()
            && setup.rules.iter().all(|rule| rule.manner == Manner::Usual)
            && setup.nevers.is_empty()
            && setup.supplies.is_empty()
            && setup.goals.iter().all(|end| end.goal != Goal::Majority);
        let race = OnceLock::new();
        Ok(Self { actions, endings, blocks, schedule, restrictions, has_plain_turns, race })
    }
}

impl Puzzle {
    pub fn new(mut setup: Setup) -> Result<Self, Invalid> {
        normalise(&mut setup);
        validate::parts(&setup)?;
        let laid = Laid::new(&setup)?;
        let played = std::mem::take(&mut setup.played);
        let mut puzzle = Self {
            position: setup.start.clone(),
            laid: Arc::new(laid),
            setup,
            xy: None,
            expectations: Vec::new(),
        };
        validate::whole(&puzzle)?;
        let turns: Vec<_> = puzzle.turns(&played).collect();
        for turn in turns {
            let index = puzzle.setup.played.len();
            puzzle.advance(turn).map_err(|why| Invalid::Played { index, why })?;
        }
        Ok(puzzle)
    }

    /// The same game from another of its positions, with nothing played.
    pub fn at(&self, position: &Position) -> Self {
        let setup = Setup { start: position.clone(), played: Vec::new(), ..self.setup.clone() };
        Self {
            setup,
            laid: Arc::clone(&self.laid),
            position: position.clone(),
            xy: self.xy,
            expectations: Vec::new(),
        }
    }

    /// Adds one of [`Self::turns`] to those played.
    pub fn advance(&mut self, turn: &[Move]) -> Result<(), Illegal> {
        let mut position = self.position.clone();
        self.play_turn(&mut position, turn)?;
        self.record(turn, position);
        Ok(())
    }

    /// Adds moves that have been played on a copy of [`Self::position`], and led to `end`.
    pub(crate) fn record(&mut self, moves: &[Move], end: Position) {
        self.setup.played.extend(moves);
        self.position = end;
        self.expectations.clear();
    }

    /// What its author claims of [`Self::position`]. A further move drops the claims.
    pub fn expectations(&self) -> &[Expectation] {
        &self.expectations
    }

    #[must_use]
    pub fn expecting(self, expectations: Vec<Expectation>) -> Self {
        Self { expectations, ..self }
    }

    pub fn xy(&self) -> Option<Xy> {
        self.xy
    }

    pub fn set_xy(&mut self, xy: Option<Xy>) {
        self.xy = xy;
    }

    #[must_use]
    pub fn titled(mut self, title: String) -> Self {
        self.setup.title = Some(title);
        self
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn title(&self) -> Option<&str> {
        self.setup.title.as_deref()
    }

    pub fn about(&self) -> Option<&str> {
        self.setup.about.as_deref()
    }

    pub fn board(&self) -> &Board {
        &self.setup.board
    }

    /// The position after the played moves, from which solving goes on.
    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn has_two_players(&self) -> bool {
        self.setup.has_two_players()
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.setup.pieces
    }

    pub fn piece(&self, kind: Kind) -> &Piece {
        &self.setup.pieces[kind.index()]
    }

    pub fn symbol(&self, content: Content) -> char {
        content.map_or(self.setup.legend.empty, |kind| self.piece(kind).symbol)
    }

    pub fn term_symbol(&self, term: Term) -> char {
        match term {
            Term::Is(content) => self.symbol(content),
            Term::Missing => self.setup.legend.none,
            Term::Anything => '?',
            Term::Letter(index) => self.setup.letters[index].symbol,
        }
    }

    pub fn kinds(&self) -> impl Iterator<Item = Kind> + Clone + use<> {
        (0..self.pieces().len()).map(Kind::new)
    }

    /// The name that tells a kind from all others: in a family, with its symbol.
    pub fn kind_name(&self, kind: Kind) -> String {
        let Piece { name, symbol, .. } = self.piece(kind);
        let has_family = self.pieces().iter().filter(|other| other.name == *name).count() > 1;
        if has_family { format!("{name} {symbol}") } else { name.clone() }
    }

    /// The kinds that share this one's name.
    pub fn family(&self, kind: Kind) -> Contents {
        self.kinds().filter(|&other| self.piece(other).name == self.piece(kind).name).collect()
    }

    /// Whether a move could leave fewer of these kinds on the board.
    pub fn may_remove(&self, kinds: Contents) -> bool {
        self.actions().iter().any(|action| action.may_add(self.setup.contents() - kinds))
    }

    /// The inverse of [`Self::kind_name`].
    pub fn kind_named(&self, name: &str) -> Option<Kind> {
        let mut likely = self.kinds().filter(|&kind| name.starts_with(&self.piece(kind).name));
        likely.find(|&kind| self.kind_name(kind) == name)
    }

    pub fn blocks(&self) -> &Blocks {
        &self.laid.blocks
    }

    /// The pieces left, a block being one: all of them, or those that the goal makes few or many.
    pub fn pieces_left(&self, position: &Position) -> usize {
        let kinds = self.goal().optimised().unwrap_or(Contents::PIECES);
        let loose = kinds - self.blocks().kinds();
        position.pieces().filter(|&(_, kind)| loose.contains(Some(kind))).count()
            + self.blocks().shapes().filter(|&(kind, _)| kinds.contains(Some(kind))).count()
    }

    pub fn rules(&self) -> &[Rule] {
        &self.setup.rules
    }

    pub fn rule(&self, played: Move) -> &Rule {
        &self.rules()[self.action(played).rule]
    }

    pub fn actions(&self) -> &[Action] {
        &self.laid.actions
    }

    pub fn action(&self, played: Move) -> &Action {
        &self.actions()[played.action]
    }

    pub fn schedule(&self) -> &Schedule {
        &self.laid.schedule
    }

    pub(super) fn restrictions(&self) -> &Restrictions {
        &self.laid.restrictions
    }

    /// Whether a turn is any one move or chain that fits, and nobody passes for lack of one.
    pub fn has_plain_turns(&self) -> bool {
        self.laid.has_plain_turns
    }

    /// Whether a turn may have several parts, or go on by itself.
    pub fn has_parts(&self) -> bool {
        self.setup.each_turn.is_some() || self.rules().iter().any(|own| own.manner != Manner::Usual)
    }

    /// Whether a game ends only when neither side has a move, and the most stones win.
    pub fn counts_stones(&self) -> bool {
        matches!(self.endings(), [.., Ending { test: Test::Majority(_), .. }])
    }

    /// The goal of one player, or the first of two.
    pub fn goal(&self) -> &Goal {
        &self.setup.goals[0].goal
    }

    pub fn endings(&self) -> &[Ending] {
        &self.laid.endings
    }

    /// What solves a one-player puzzle, if it says what each cell may hold.
    pub fn condition(&self) -> Option<&Condition> {
        match &self.endings()[0].test {
            Test::Holds(_, condition) if !self.has_two_players() => Some(condition),
            _ => None,
        }
    }

    pub(super) fn race(&self) -> Option<&Race> {
        self.laid.race.get_or_init(|| self.find_race()).as_ref()
    }
}

/// So that two ways to write one puzzle compare equal.
fn normalise(setup: &mut Setup) {
    let sort = |directions: &mut Vec<Direction>, leaps: &mut Vec<(usize, usize)>| {
        directions.sort_unstable();
        directions.dedup();
        *leaps = leaps.iter().map(|&(a, b)| (a.min(b), a.max(b))).collect();
        leaps.sort_unstable();
        leaps.dedup();
    };
    for rule in &mut setup.rules {
        sort(&mut rule.directions, &mut rule.leaps);
    }
    for Never { figure, .. } in &mut setup.nevers {
        sort(&mut figure.directions, &mut figure.leaps);
    }
    for end in &mut setup.goals {
        if let Goal::Anywhere(figure) = &mut end.goal {
            sort(&mut figure.directions, &mut figure.leaps);
        }
        if let Goal::LastAt { cells, .. } | Goal::Reach { cells } | Goal::At { cells, .. } =
            &mut end.goal
        {
            cells.sort_unstable();
            cells.dedup();
        }
        if let Goal::At { cells, every, .. } = &mut end.goal {
            *every |= cells.len() == 1;
        }
    }
}
