//! The problem behind counting and listing.

use queens_board::{Board, Result, bail, check_side};
use queens_problem::{Method, Problem};

/// The longest side of [`Placements`].
pub const MAX_COUNT_SIDE: usize = 32;

/// All the ways to place N pieces on the N×N board.
///
/// ```
/// use queens_job::Control;
/// use queens_job as job;
/// use queens_square::Placements;
///
/// let (options, control) = (job::Options::default(), Control::new());
/// assert_eq!(Placements::new(8)?.count(&options, &control)?.total(), Some(92));
/// assert_eq!(Placements::new(8)?.unique().count(&options, &control)?.total(), Some(12));
/// assert_eq!(Placements::new(4)?.with_rooks(2)?.count(&options, &control)?.total(), Some(20));
/// # Ok::<(), queens_board::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Placements {
    pub(super) side: usize,
    pub(super) unique: bool,
    pub(super) torus: bool,
    pub(super) rooks: usize,
    pub(super) method: Option<Method>,
}

impl Placements {
    /// The placements of N queens, for a side up to [`MAX_COUNT_SIDE`].
    pub fn new(side: usize) -> Result<Self> {
        check_side(side, MAX_COUNT_SIDE)?;
        Ok(Self { side, unique: false, torus: false, rooks: 0, method: None })
    }

    /// Only the first placement of each class under the square's 8 symmetries.
    #[must_use]
    pub fn unique(self) -> Self {
        Self { unique: true, ..self }
    }

    /// The diagonals wrap round.
    #[must_use]
    pub fn on_torus(self) -> Self {
        Self { torus: true, ..self }
    }

    /// This many of the pieces are rooks. Placements that differ only in which pieces are the
    /// queens are different.
    pub fn with_rooks(self, rooks: usize) -> Result<Self> {
        if rooks > self.side {
            bail!("{rooks} rooks are more than the {} pieces", self.side);
        }
        Ok(Self { rooks, ..self })
    }

    /// Counts by [`Method::Colours`] or [`Method::Join`], which take the ordinary square with at
    /// most one rook. The default is the checkpoint's method, or else the colours, which are faster.
    #[must_use]
    pub fn with_method(self, method: Method) -> Self {
        Self { method: Some(method), ..self }
    }

    /// The board.
    pub fn board(&self) -> Result<Board> {
        self.problem().board()
    }

    pub(super) fn problem(&self) -> Problem {
        let Self { side, unique, torus, rooks, .. } = *self;
        Problem::SquareCount { side, unique, torus, rooks }
    }
}
