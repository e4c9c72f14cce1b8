//! What the readers of scores take and give.

use queens_board::{Board, Cells, Goal};

/// The largest file that is read.
pub const MAX_BYTES: u64 = 16 << 20;
/// The most boards of one file.
pub const MAX_CASES: usize = 100_000;

/// What stands between two cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Separator {
    /// One tab.
    Tab,
    /// One semicolon.
    Semicolon,
    /// One comma.
    Comma,
    /// Any run of white space.
    Space,
    /// One `|`, as in a Markdown table.
    Bar,
}

/// What stands before a number's fraction. The other mark may group thousands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum DecimalMark {
    /// As in `1,234.5`.
    Point,
    /// As in `1.234,5`.
    Comma,
}

/// Which of the first row and the first column are not scores.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Headings {
    /// Neither.
    None,
    /// Each row starts with its heading.
    Rows,
    /// The first row holds the columns' headings.
    Columns,
    /// Both.
    Both,
}

/// How to read a file. What is left as `None` is told from the file.
#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", command(next_help_heading = "When the file of scores is ambiguous"))]
#[non_exhaustive]
pub struct Options {
    /// What stands between two cells.
    #[cfg_attr(feature = "cli", arg(long))]
    pub separator: Option<Separator>,
    /// What stands before a fraction.
    #[cfg_attr(feature = "cli", arg(long, value_name = "MARK"))]
    pub decimal: Option<DecimalMark>,
    /// Whether the rows, the columns or both have headings.
    #[cfg_attr(feature = "cli", arg(long))]
    pub headings: Option<Headings>,
    /// The sheet of a workbook.
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub sheet: Option<String>,
}

/// A board, and how its file was read.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// A square with scores. Cells marked `x` are blocked, and score 0.
    pub board: Board,
    /// What was left out or read in a special way, in words; empty for a clean grid.
    pub notes: Vec<&'static str>,
    /// The number of queens, if the file states it.
    pub queens: Option<usize>,
    /// The number of rooks, if the file states it.
    pub rooks: Option<usize>,
    /// The goal, if the file states it.
    pub goal: Option<Goal>,
    /// Whether the file is an answer, so that it states the problem of an earlier run.
    pub is_answer: bool,
    /// The queens and the rooks that must stay.
    pub fixed: [Cells; 2],
}

impl Reading {
    pub(super) fn of(board: Board) -> Self {
        Self {
            board,
            notes: Vec::new(),
            queens: None,
            rooks: None,
            goal: None,
            is_answer: false,
            fixed: [Cells::new(2), Cells::new(2)],
        }
    }
}
