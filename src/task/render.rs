//! Draws a placement from a file.

use std::io::Read;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use queens_board::{Board, Cells, Error, Fault, Message, Placement, Result, Setting};
use queens_format::{self as format, Base, Claim, Form, Options, Wanted, scores, unreadable};
use queens_render::Figure;
use serde::{Deserialize, Serialize};

use super::problem::{ProblemKind, Stated};
use super::takes::refusal;
use super::verify::is_bare_denial;
use super::{Context, Input, Note, Outcome, Question, Report, request};
use crate::render::{self, Marks};

/// The kinds of file that a placement is drawn as.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PictureFormat {
    /// A picture of shapes.
    Svg,
    /// A picture of pixels, with the feature of that name.
    #[cfg(feature = "png")]
    Png,
    /// A 3D model. Its materials are a second file.
    Obj,
    /// A page with a 3D viewer.
    Html,
}

impl PictureFormat {
    /// The format that a file's name picks.
    pub fn of(path: &Path) -> Result<Self> {
        match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            "svg" => Ok(Self::Svg),
            #[cfg(feature = "png")]
            "png" => Ok(Self::Png),
            "obj" => Ok(Self::Obj),
            "html" | "htm" => Ok(Self::Html),
            _ => {
                let message =
                    "the name must end in .svg, .png, .obj or .html, which picks the format";
                Err(Error::input(message).at(path.display()))
            }
        }
    }
}

/// A drawn placement.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// The kind of file.
    pub format: PictureFormat,
    /// The file.
    pub bytes: Vec<u8>,
    /// The name and the text of a model's materials, which belong beside it.
    pub materials: Option<(String, String)>,
}

impl Picture {
    /// The files of so many pictures: for `cube.png`, `cube-01.png` to `cube-11.png`.
    pub fn numbered(path: &Path, len: usize) -> impl Iterator<Item = PathBuf> {
        let width = len.to_string().len();
        (1..=len).map(move |number| {
            let mut name = path.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{number:0width$}."));
            name.push(path.extension().unwrap_or_default());
            path.with_file_name(name)
        })
    }

    /// A model's materials are named after `name`.
    pub(super) fn of(figure: &Figure, format: PictureFormat, name: Option<&str>) -> Result<Self> {
        let mtl_name = queens_render::mtl_name(name.unwrap_or("queens"));
        let bytes = match format {
            PictureFormat::Svg => figure.svg().into_bytes(),
            #[cfg(feature = "png")]
            PictureFormat::Png => figure.png()?,
            PictureFormat::Obj => figure.obj(&mtl_name)?.into_bytes(),
            PictureFormat::Html => render::html::page(figure)?.into_bytes(),
        };
        let materials = (format == PictureFormat::Obj).then(|| (mtl_name, render::mtl()));
        Ok(Self { format, bytes, materials })
    }
}

request! {
    /// A placement as a picture, a 3D model or a page. It need not be legal.
    Render::new {
        /// Anything that `verify` reads.
        input: Input => arg(value_name = "FILE"),
        /// The kind of file.
        format: PictureFormat => arg(skip = PictureFormat::Svg);
        /// Read the text this way, whatever it looks like.
        #[serde(rename = "as")]
        form: Option<Form> => arg(long = "as"),
        /// Where the coordinates of the input start. The default is told from the text.
        base: Option<Base> => arg(long, value_name = "0|1"),
        /// The problem that the placement answers. It gives the board and the rules.
        problem: Option<Input> => arg(long = "input"),
        /// What kind of problem that is; with none, what kind the file itself is.
        input_as: Option<ProblemKind> => arg(long, value_name = "KIND"),
        /// The text is prose or a log, whose last answer is drawn.
        last: bool => arg(long),
        /// Which placement of a list, from 1. The default is the first.
        pick: Option<NonZeroU64> => arg(skip),
        /// Draw each placement of a list instead, as [`Outcome::Pictures`].
        all: bool => arg(skip),
        /// The file's name less its ending, after which a model's materials are named.
        name: Option<String> => arg(skip),
        /// What to show besides the placement.
        marks: Marks => arg(skip),
    }
}

impl Render {
    fn draw(&self, figure: Figure) -> Result<Picture> {
        Picture::of(&figure.with_marks(self.marks.clone())?, self.format, self.name.as_deref())
    }
}

impl Question for Render {
    fn answer(&self, context: &mut Context) -> Result<Report> {
        let Self { input, form, base, problem, input_as, last, pick, .. } = self.clone();
        if self.all && pick.is_some() {
            return Err(refusal("to draw all placements takes no `pick`"));
        }
        let choice = Show { input, form, base, problem, input_as, last, pick };
        choice.draw(context, "in red", self.all, &|figure| match figure {
            Some(figure) => self.draw(figure).map(Outcome::Picture),
            None => Err(Error::input("it says that no solution exists; to draw the problem, add ")
                .and(Setting::new("input", "PROBLEM"))),
        })
    }
}

request! {
    /// A placement as text for a terminal, with its attacks marked. It need not be legal.
    Show::new {
        /// Anything that `verify` reads.
        input: Input => arg(value_name = "FILE");
        /// Read the text this way, whatever it looks like.
        #[serde(rename = "as")]
        form: Option<Form> => arg(long = "as"),
        /// Where the coordinates of the input start. The default is told from the text.
        base: Option<Base> => arg(long, value_name = "0|1"),
        /// The problem that the placement answers. It gives the board and the rules.
        problem: Option<Input> => arg(long = "input"),
        /// What kind of problem that is; with none, what kind the file itself is.
        input_as: Option<ProblemKind> => arg(long, value_name = "KIND"),
        /// The text is prose or a log, whose last answer is drawn.
        last: bool => arg(long),
        /// Which placement of a list, from 1. The default is the first.
        pick: Option<NonZeroU64> => arg(long, value_name = "K", value_parser = super::flags::pick),
    }
}

impl Question for Show {
    fn answer(&self, context: &mut Context) -> Result<Report> {
        self.draw(context, "with !", false, &|figure| match figure {
            Some(figure) => figure.text().map(Outcome::Text),
            None => Ok(Outcome::Text("No solution exists\n".into())),
        })
    }
}

/// There is no figure of a text that only says that no solution exists.
type Draw<'a> = &'a dyn Fn(Option<Figure>) -> Result<Outcome>;
/// The boards of a problem's cases, and what is given on the first.
type Boards = (Vec<Board>, Placement);

/// A file that is no placement is tried as a problem if it is no longer than this.
const LONGEST_PROBLEM: u64 = 4 << 20;

fn boards(file: &mut dyn Read, kind: Option<ProblemKind>) -> Result<Boards> {
    let bare = |board: &Board| Placement::new(board.clone(), Cells::new(2));
    let given = match Stated::read(file, kind)? {
        Stated::Contest(boards) => return Ok((boards.clone(), bare(&boards[0]))),
        Stated::Scores(bytes) => bare(&scores::read(&bytes[..], &Default::default())?.board),
        Stated::Given(given) => *given,
    };
    Ok((vec![given.board.clone()], given))
}

impl Show {
    /// `marked` says how the drawing shows a fault. With `all`, each placement gets a picture.
    fn draw(&self, context: &Context, marked: &str, all: bool, draw: Draw) -> Result<Report> {
        let read =
            |problem: &Input| problem.read(context.settings, |file| boards(file, self.input_as));
        let problem = self.problem.as_ref().map(read).transpose()?;
        let unsolved = |given| Ok(Report::complete(draw(Some(Figure::new(&given)?))?));
        self.input.read(context.settings, |file| {
            if problem.is_none() && self.input_as.is_some() {
                return unsolved(boards(file, self.input_as)?.1);
            }
            let mut start = Vec::new();
            let read = file.take(LONGEST_PROBLEM).read_to_end(&mut start);
            let is_short = read.map_err(unreadable)? < LONGEST_PROBLEM as usize;
            let is_open = self.form.is_none() && self.pick.is_none() && !self.last && !all;
            let drawn = self.placement(
                &mut start.as_slice().chain(file),
                problem.as_ref(),
                marked,
                all,
                draw,
            );
            if drawn.is_err()
                && (problem.is_none() && is_open && is_short)
                && let Ok((_, given)) = boards(&mut &start[..], None)
                && (given.board.has_regions() || given.board.scores().is_some())
                && given.board.side() > 1
            {
                let note = Note::new("drew a problem, since this is no placement");
                return Ok(unsolved(given)?.with_note(note));
            }
            drawn
        })
    }

    fn placement(
        &self,
        file: &mut dyn Read,
        problem: Option<&Boards>,
        marked: &str,
        all: bool,
        draw: Draw,
    ) -> Result<Report> {
        let wanted = match problem.map(|problem| &problem.0[..]) {
            Some([board]) => Wanted::Answers(board),
            Some(boards) => Wanted::Contest(boards),
            None => Wanted::Drawing,
        };
        let Self { form, base, last, .. } = *self;
        let mut claims = format::read(file, Options { form, base, last, full: false }, wanted);
        let first = self.pick(&mut claims)?;
        if all {
            let each = std::iter::once(Ok(first)).chain(claims);
            return gallery(each, |claim| drawn(claim, problem, marked, draw));
        }
        let mut report = drawn(first, problem, marked, draw)?;
        if self.pick.is_none() && claims.next().transpose()?.is_some() {
            let message = Message::from("drew the first of several placements; ");
            let message = message.and(Setting::new("pick", "K")).and(" draws another");
            report.notes.insert(0, Note::warning(message));
        }
        Ok(report)
    }

    fn pick(&self, claims: &mut dyn Iterator<Item = Result<Claim>>) -> Result<Claim> {
        let (wanted, mut seen) = (self.pick.map_or(1, NonZeroU64::get), 0);
        let mut reading = Message::default();
        for claim in claims {
            let claim = claim?;
            (seen, reading) = (seen + 1, doubt(&claim));
            if seen == wanted {
                return Ok(claim);
            }
        }
        Err(Error::input(format!("there is no placement {wanted}: it has {seen}")).and(reading))
    }
}

fn drawn(mut claim: Claim, problem: Option<&Boards>, marked: &str, draw: Draw) -> Result<Report> {
    if let Some((_, given)) = problem.filter(|_| claim.has_no_solution) {
        claim.placement = given.clone();
    }
    let Placement { queens, rooks, .. } = &claim.placement;
    // Only the claim still knows a coordinate such as -1, which no placement can hold.
    let has_stray = queens.as_flat().contains(&0) || rooks.as_flat().contains(&0);
    let outcome = match claim.check() {
        Err(fault) if has_stray => Err(Error::illegal(fault).and(", so it cannot be drawn")),
        _ if problem.is_none() && is_bare_denial(&claim) => draw(None),
        _ => Figure::new(&claim.placement)
            .and_then(|figure| draw(Some(figure.without_solution(claim.has_no_solution)))),
    };
    let outcome = outcome.map_err(|error| error.and(doubt(&claim)))?;
    let mut report = Report::complete(outcome);
    let flaw = claim.check().err().map(|fault| match fault {
        Fault::FalseClaim(claim) => format!("drawn with a false claim: {claim}"),
        fault => format!("drawn {marked}: {fault}"),
    });
    report.notes.extend(flaw.map(|flaw| Note::warning(Message::from(flaw).and(doubt(&claim)))));
    Ok(report)
}

/// The pictures of all claims, with the notes on each.
fn gallery(
    claims: impl Iterator<Item = Result<Claim>>,
    draw: impl Fn(Claim) -> Result<Report>,
) -> Result<Report> {
    const MOST: usize = 1000;
    let claims: Vec<Claim> = claims.take(MOST + 1).collect::<Result<_>>()?;
    if claims.len() > MOST {
        return Err(Error::limit(format!("it is past the limit of {MOST} placements to draw")));
    }
    let (mut pictures, mut notes) = (Vec::new(), Vec::new());
    for (number, claim) in (1..).zip(claims) {
        let place = format!("placement {number}");
        let Report { outcome, notes: own, .. } = draw(claim).map_err(|error| error.at(&place))?;
        let placed =
            |note: Note| Note::warning(Message::from(format!("{place}: ")).and(note.message));
        notes.extend(own.into_iter().map(placed));
        if let Outcome::Picture(picture) = outcome {
            pictures.push(picture);
        }
    }
    Ok(Report { notes, ..Report::complete(Outcome::Pictures(pictures)) })
}

/// How a text was read that may have meant something else, as the end of a message.
fn doubt(claim: &Claim) -> Message {
    let reading = Message::from(format!(" (read as {}", claim.reading()));
    claim.doubt.clone().map_or_else(Message::default, |doubt| reading.and(doubt).and(")"))
}
