//! What the text round a placement states, by one table of phrases. A number that no phrase
//! explains is still recorded.

use std::sync::LazyLock;

use queens_board::{Decimal, Goal, Moves};

use crate::words::is_among;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Says {
    Side,
    /// The second number of `3x5`.
    Columns,
    Dim,
    /// The length of an array, or of a line that numbers the columns.
    Extent,
    Score,
    /// The score on a board that has scores, and otherwise `Listed`.
    Total,
    /// The score on a board that has scores, and otherwise `Serial`.
    Answer,
    Bound,
    Pieces,
    Queens,
    Rooks,
    Attacks,
    /// How many solutions the problem has: exactly, and at least.
    Solutions,
    AtLeast,
    /// How many placements the text has, or else the problem.
    Listed,
    /// The number of a case, of a placement, and of a row or a queen.
    Case,
    Serial,
    Item,
    /// One coordinate of the slice of a cube that follows.
    Layer,
    /// A number on a line of its own.
    Bare,
    Unread,

    // These have no number.
    /// A score such as `NaN`.
    NoScore,
    Denial,
    Unique,
    Several,
    /// The text looks like a placement, or a part of one.
    Stray,
    /// In prose: that the answer comes next.
    Announcement,
    Goal(Goal),
    Optimal,
    Moves(Moves),
    Torus,
    /// The columns that follow are those of the first rows alone.
    Prefix,
    /// The cells that follow are blocked, or rooks.
    NoQueens,
}

/// Each `#` is a number, which has the next meaning; `|` parts the words that may stand in one
/// place. The first phrase that fits is taken.
const PHRASES: &[(&str, &[Says])] = {
    use Says::*;
    const MOST: &[Says] = &[Score, Goal(self::Goal::Maximize), Optimal];
    const LEAST: &[Says] = &[Score, Goal(self::Goal::Minimize), Optimal];
    &[
        ("# of # rows proved", &[Pieces, Side, Prefix]),
        ("# x # torus", &[Side, Columns, Torus]),
        ("# x # x #", &[Side, Side, Side]),
        ("# x #", &[Side, Columns]),
        ("size|board # x #", &[Side, Columns]),
        ("torus side #", &[Side, Torus]),
        ("# - queen|queens", &[Side]),
        ("n|side|size #", &[Side]),
        ("# d", &[Dim]),
        ("length #", &[Extent]),
        ("# piece|pieces at fault", &[Attacks]),
        ("# attacking|attack|attacks|conflict|conflicts", &[Attacks]),
        ("attacks|conflicts #", &[Attacks]),
        ("# piece|pieces", &[Pieces]),
        ("pieces #", &[Pieces]),
        ("# queen|queens|star|stars", &[Queens]),
        ("queens #", &[Queens]),
        ("maximum|max|total|answer # queens", &[Queens]),
        ("# amazon|amazons", &[Queens, Moves(self::Moves::Amazon)]),
        ("# dragon|dragons", &[Queens, Moves(self::Moves::Dragon)]),
        ("# semi queen|queens", &[Queens, Moves(self::Moves::Semiqueen)]),
        ("# rook|rooks", &[Rooks]),
        ("rooks #", &[Rooks]),
        ("maximum|max #", MOST),
        ("maximum|max score|sum|cost #", MOST),
        ("minimum|min #", LEAST),
        ("minimum|min score|sum|cost #", LEAST),
        ("score|scores|scoring|optimum|objective|cost|sum #", &[Score]),
        ("total value|weight #", &[Score]),
        ("# point|points", &[Score]),
        ("bound #", &[Bound]),
        ("total|answer # solutions|placements", &[Solutions]),
        ("only|exactly # solution", &[Solutions]),
        ("# solutions|placements", &[Solutions]),
        ("solutions|placements #", &[Solutions]),
        ("partial count #", &[AtLeast]),
        ("# solution|placement", &[Listed]),
        ("# different|distinct|possible|valid solutions", &[Listed]),
        ("count #", &[Listed]),
        ("total #", &[Total]),
        ("answer #", &[Answer]),
        ("case #", &[Case]),
        ("solution|placement|board # of #", &[Serial, Listed]),
        ("solution|placement|board #", &[Serial]),
        ("row|queen #", &[Item]),
        ("layer #", &[Layer]),
        ("no solution|solutions", &[Denial]),
        ("solution does not exist", &[Denial]),
        ("no valid|possible|legal solution|solutions|placement|placements|arrangement", &[Denial]),
        ("no placement|arrangement exists", &[Denial]),
        ("not unsatisfiable|unsat|infeasible|unsolvable", &[]),
        ("unsatisfiable|unsat|infeasible|unsolvable false", &[]),
        ("unsatisfiable|unsat|infeasible|unsolvable", &[Denial]),
        ("not|no|non unique|only", &[Several]),
        ("unique false|no", &[Several]),
        ("unique solution|true|yes", &[Unique]),
        ("only solution", &[Unique]),
        ("solution unique", &[Unique]),
        ("not optimal", &[]),
        ("optimal", &[Optimal]),
    ]
};

/// These are left out after another word.
const FILLERS: &str = "is was of found number the a";
const SPELT: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen \
                     fourteen fifteen sixteen seventeen eighteen nineteen twenty";
/// These stand for a number, but give none that can be checked.
const NO_VALUES: &str = "nan inf infinity undefined thirty forty fifty sixty seventy eighty ninety";
/// The digits in the name of a type state nothing.
const TYPES: &str =
    "int8 int16 int32 int64 uint8 uint16 uint32 uint64 float32 float64 array1 array2";
/// The names of cells that are no queens.
const NO_QUEENS: &str =
    "block blocks blocked forbidden excluded hole holes obstacles rook rooks diags";

#[derive(Debug, Clone, Copy)]
pub(super) struct Remark {
    pub(super) says: Says,
    pub(super) number: Decimal,
    pub(super) line: usize,
    pub(super) is_comment: bool,
}

impl Remark {
    pub(super) fn new(says: Says, number: impl Into<Decimal>, line: usize) -> Self {
        Self { says, number: number.into(), line, is_comment: false }
    }

    /// Its number, or −1 if that can count nothing.
    pub(super) fn whole(&self) -> i64 {
        self.number.units(0).and_then(|units| units.try_into().ok()).unwrap_or(-1)
    }
}

/// A word of a label; `#` for a number, which has a value unless it is too long or is `NaN`.
struct Atom<'a> {
    word: &'a str,
    value: Option<Decimal>,
    is_spelt: bool,
}

/// The length of the number with which a text starts.
fn number_length(text: &str) -> usize {
    let mut end = 0;
    for leads in [&[""][..], &["."], &["e", "e+", "e-"]] {
        let digits = |lead: &&str| {
            let rest = text[end..].strip_prefix(lead)?;
            let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
            (after.len() < rest.len()).then_some(text.len() - after.len())
        };
        end = leads.iter().find_map(digits).unwrap_or(end);
    }
    end
}

fn atoms(text: &str) -> Vec<Atom<'_>> {
    let (mut atoms, mut end, mut last) = (Vec::<Atom>::new(), 0, "");
    let word = |word| Atom { word, value: None, is_spelt: false };
    while let Some(start) = text[end..].find(char::is_alphanumeric).map(|at| end + at) {
        let (gap, rest) = (&text[end..start], &text[start..]);
        let follows_number = atoms.last().is_some_and(|atom| atom.word == "#");
        if rest.starts_with(char::is_numeric) {
            end = start + number_length(rest).max(rest.chars().next().map_or(1, char::len_utf8));
            let has_sign =
                gap.ends_with(['-', '.']) && (gap.len() > 1 || start == 1) && !gap.ends_with("..");
            let digits = &text[start - usize::from(has_sign)..end];
            let is_type = gap.is_empty()
                && TYPES.split(' ').any(|name| name.strip_prefix(last) == Some(digits));
            atoms.extend(
                (!is_type && digits != "²")
                    .then(|| Atom { value: digits.parse().ok(), ..word("#") }),
            );
            last = digits;
            continue;
        }
        end = start + rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len());
        let (letters, next) = (&text[start..end], text[end..].trim_start());
        // A word is a number only where nothing else could be meant.
        let is_value = (gap.contains([':', '=']) || last == "is")
            && !next.starts_with(char::is_alphabetic)
            || next.split(|c: char| !c.is_alphabetic()).take(2).any(|word| word == "solutions")
            || next.starts_with("solution") && is_among(last, "only exactly");
        let value = is_value.then(|| SPELT.split(' ').position(|name| name == letters)).flatten();
        if value.is_some() || is_value && is_among(letters, NO_VALUES) {
            atoms.push(Atom {
                word: "#",
                value: value.map(|value| (value as i64).into()),
                is_spelt: true,
            });
        } else if follows_number || !is_among(letters, FILLERS) && !rest.starts_with("no.") {
            let sign = if follows_number && gap == "-" { "-" } else { "." };
            atoms.extend(
                (sign == "-" || gap.contains(['.', ',', ';', '!', '?'])).then(|| word(sign)),
            );
            atoms.push(word(letters));
        }
        last = letters;
    }
    atoms
}

/// The length and the meanings of the phrase with which these atoms start.
fn phrase(atoms: &[Atom]) -> Option<(usize, &'static [Says])> {
    static PLACES: LazyLock<Vec<Vec<Vec<&str>>>> = LazyLock::new(|| {
        let places = |phrase: &'static str| phrase.split(' ').map(|it| it.split('|').collect());
        PHRASES.iter().map(|(phrase, _)| places(phrase).collect()).collect()
    });
    let fits = |places: &Vec<Vec<&str>>| {
        places.len() <= atoms.len()
            && places.iter().zip(atoms).all(|(words, atom)| words.contains(&atom.word))
    };
    PLACES.iter().position(fits).map(|at| (PLACES[at].len(), PHRASES[at].1))
}

/// All that a label or a comment states.
pub(super) fn read(text: &str, line: usize) -> Vec<Remark> {
    let text = text.to_lowercase().replace('×', "x").replace(['−', '–'], "-");
    // A currency may stand between a sign and its number.
    let text = text.replace(['$', '€', '£'], "");
    let (all, mut remarks, mut awaits_score) = (atoms(&text), Vec::<Remark>::new(), false);
    let mut rest = &all[..];
    while let [first, ..] = rest {
        // `The best score that I found is 16`, and `Layer 1-2`
        let follows_layer = remarks.last().is_some_and(|last| last.says == Says::Layer);
        let (length, meanings) = phrase(rest).unwrap_or(match first.word {
            "#" if awaits_score => (1, &[Says::Score]),
            "#" if follows_layer => (1, &[Says::Layer]),
            "#" if !first.is_spelt => (1, &[Says::Unread]),
            _ => (1, &[]),
        });
        let mut numbers = rest[..length].iter().filter(|atom| atom.word == "#");
        for &says in meanings {
            let atom = numbers.next();
            let value = atom.map_or(Some(0.into()), |atom| atom.value);
            let says = match says {
                Says::Score | Says::Total if value.is_none() => Says::NoScore,
                _ if value.is_none() => Says::Unread,
                Says::Solutions if value == Some(0.into()) => Says::Denial,
                // `Here are two solutions` need not be all of them.
                Says::Solutions if first.is_spelt => Says::Listed,
                says => says,
            };
            remarks.push(Remark::new(says, value.unwrap_or_default(), line));
        }
        awaits_score = (awaits_score || first.word == "score") && !meanings.contains(&Says::Score);
        rest = &rest[length..];
    }
    if remarks.is_empty() && all.len() <= 2 && all.iter().any(|atom| is_among(atom.word, NO_QUEENS))
    {
        remarks.push(Remark::new(Says::NoQueens, 0, line));
    }
    remarks
}
