//! Finds the JSON fields that would count, had they their right name and place.

use queens_board::{Decimal, Result, bail, quoted};

use crate::words::is_among;

/// What a field holds. One that holds something else is another field, whatever its name.
#[derive(Clone, Copy, PartialEq)]
enum Holds {
    Number,
    List,
    /// A string or a truth value.
    Word,
    Anything,
}

/// Each field, its value, and other names that people give it. The first ten belong inside `board`.
const FIELDS: [(&str, Holds, &str); 22] = [
    ("shape", Holds::Word, ""),
    ("side", Holds::Number, ""),
    ("dim", Holds::Number, "dims dimension dimensions"),
    ("torus", Holds::Anything, "toroidal wrap wraps wrapped modular istorus"),
    ("columns", Holds::Number, "column cols width"),
    ("moves", Holds::Word, "move piece"),
    ("regions", Holds::List, ""),
    ("stars", Holds::Number, "star numstars nstars starcount starsperrow starsperregion"),
    ("scores", Holds::List, "weights"),
    (
        "blocked",
        Holds::List,
        "block blocks blockedcells blockedsquares holes forbidden obstacles excluded",
    ),
    ("queens", Holds::List, "given givens givenqueens fixed init"),
    ("rooks", Holds::List, "givenrooks"),
    ("fixed_queens", Holds::List, ""),
    ("fixed_rooks", Holds::List, ""),
    ("queen_count", Holds::Number, "numqueens nqueens"),
    ("rook_count", Holds::Number, "numrooks nrooks"),
    ("goal", Holds::Word, "goals minimize minimise maximize maximise sense objective"),
    ("score", Holds::Number, "totalscore maxscore maximumscore bestscore objective"),
    ("bound", Holds::Number, ""),
    ("count", Holds::Number, ""),
    ("status", Holds::Word, ""),
    ("unique", Holds::Word, ""),
];
const IN_BOARD: usize = 10;

fn plain(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_ascii_lowercase()
}

/// The field that a name with this value stands for, and whether that belongs inside `board`.
pub(crate) fn meant(name: &str, value: &str) -> Option<(&'static str, bool)> {
    let name = plain(name);
    let start =
        String::from_iter(value.chars().filter(|c| !c.is_whitespace()).take(5)).to_lowercase();
    let usual = if name.starts_with("maximi") { "true" } else { "false" };
    let is_idle = [usual, "null", "none", "[]"].iter().any(|idle| start.starts_with(idle));
    let holds = match start.starts_with(['[', '{', '(']) {
        true => Holds::List,
        false if value.trim_matches('"').parse::<Decimal>().is_ok() => Holds::Number,
        false => Holds::Word,
    };
    let found = FIELDS.iter().position(|&(field, wanted, others)| {
        // A short word is one slip of the keys from many others, so its value must be unmistakable.
        let is_typical = field.len() > 8
            || wanted == Holds::List && (start.starts_with("[[") || start.starts_with("[\""))
            || wanted == Holds::Anything && start == "true";
        let is_slip =
            || name.get(..1) == field.get(..1) && strsim::osa_distance(&name, &plain(field)) == 1;
        (wanted == holds || wanted == Holds::Anything)
            && (name == plain(field) || is_among(&name, others) || is_typical && is_slip())
    });
    found.filter(|_| !is_idle && !name.is_empty()).map(|at| (FIELDS[at].0, at < IN_BOARD))
}

/// Refuses a field that is a known one in the wrong place or in another spelling, unless it only
/// `repeats` that one's value.
pub(crate) fn check(
    name: &str,
    value: &str,
    is_in_board: bool,
    is_puzzle: bool,
    repeats: impl Fn(&str) -> bool,
) -> Result<()> {
    let place = FIELDS.iter().position(|field| field.0 == name).map(|at| at < IN_BOARD);
    // The others are in every answer, or in those of a shard.
    let is_known =
        place == Some(is_in_board) || is_among(name, "board version column") && !is_in_board;
    let found = (!is_known)
        .then(|| meant(if is_puzzle && name == "k" { "stars" } else { name }, value))
        .flatten();
    let Some((field, belongs_in_board)) = found.filter(|found| !repeats(found.0)) else {
        return Ok(());
    };
    let place = match (belongs_in_board, is_in_board) {
        (true, false) => " inside `board`",
        (false, true) => " outside `board`",
        _ => "",
    };
    if name == field {
        bail!("the field `{field}` belongs{place}");
    }
    bail!("the field {} is unknown; if it is meant, write `{field}`{place}", quoted(name))
}
