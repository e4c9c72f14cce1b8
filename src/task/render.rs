//! Draws a placement from a file.

use std::io::Read;
use std::num::NonZeroU64;
use std::path::Path;

use queens_board::{Board, Error, Fault, Message, Placement, Result, Setting, bail};
use queens_format::{self as format, Base, Claim, Form, Options, Wanted, scores, unreadable};
use queens_job::Draft;
use queens_render::Figure;
use serde::{Deserialize, Serialize};

use super::problem::{ProblemKind, Stated};
use super::takes::refusal;
use super::verify::is_bare_denial;
use super::{Context, Input, Note, Outcome, Question, Report, request};
use crate::render::{self, Marks};

/// The kinds of file that a placement is drawn as.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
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
    /// The format that an output's name picks. The output must not replace the input.
    pub fn of(output: &Path, input: Option<&Input>) -> Result<Self> {
        let refusal = |cause| Err(Error::input(cause).at(output.display()));
        let format = match &*output.extension().unwrap_or_default().to_string_lossy().to_lowercase()
        {
            "svg" => Self::Svg,
            #[cfg(feature = "png")]
            "png" => Self::Png,
            "obj" => Self::Obj,
            "html" | "htm" => Self::Html,
            _ => {
                return refusal(
                    "the name must end in .svg, .png, .obj or .html, which picks the format",
                );
            }
        };
        let is_input = input.map_or(Ok(false), |input| input.is_file(output))?;
        if is_input { refusal("the output is the input file") } else { Ok(format) }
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

impl Outcome {
    /// Writes a picture to a file, which must not be the input. For `cube.png`, eleven pictures go
    /// to `cube-01.png` to `cube-11.png`. False if this is no picture.
    pub fn save(&self, output: &Path, input: Option<&Input>) -> Result<bool> {
        let numbered = |number: usize, len: usize| {
            let mut name = output.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{number:00$}.", len.to_string().len()));
            name.push(output.extension().unwrap_or_default());
            output.with_file_name(name)
        };
        let files = match self {
            Self::Picture(picture) => vec![(output.into(), picture)],
            Self::Pictures(all) => {
                (1..).map(|number| numbered(number, all.len())).zip(all).collect()
            }
            _ => return Ok(false),
        };
        files.iter().try_for_each(|(path, _)| PictureFormat::of(path, input).map(drop))?;
        for (path, picture) in files {
            // Both files are written in full before either replaces an old one.
            let draft = Draft::write(&path, &picture.bytes)?;
            if let Some((name, text)) = &picture.materials {
                Draft::write(&output.with_file_name(name), text.as_bytes())?.publish()?;
            }
            draft.publish()?;
        }
        Ok(true)
    }
}

impl Picture {
    /// A model's materials are named after `name`.
    pub(super) fn of(figure: &Figure, format: PictureFormat, name: Option<&str>) -> Result<Self> {
        let mtl_name = queens_render::mtl_name(name.unwrap_or("queens"));
        let bytes = match format {
            PictureFormat::Svg => figure.svg().into_bytes(),
            #[cfg(feature = "png")]
            PictureFormat::Png => figure.png()?,
            PictureFormat::Obj => figure.obj(&mtl_name)?.into_bytes(),
            PictureFormat::Html => render::page(figure)?.into_bytes(),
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

impl Question for Render {
    fn answer(&self, context: &mut Context) -> Result<Report> {
        let Self { input, form, base, problem, input_as, last, pick, .. } = self.clone();
        if self.all && pick.is_some() {
            return Err(refusal("to draw all placements takes no `pick`"));
        }
        let choice = Show { input, form, base, problem, input_as, last, pick };
        let draw = |figure: Option<Figure>| {
            let denial = "it says that no solution exists; to draw the problem, add ";
            let figure =
                figure.ok_or(Error::input(denial).and(Setting::new("input", "PROBLEM")))?;
            let figure = figure.with_marks(self.marks.clone())?;
            Picture::of(&figure, self.format, self.name.as_deref()).map(Outcome::Picture)
        };
        Drawing { choice: &choice, marked: "in red", all: self.all, draw: &draw }.answer(context)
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
        let draw = |figure: Option<Figure>| {
            figure.map_or(Ok("No solution exists\n".into()), |it| it.text()).map(Outcome::Text)
        };
        Drawing { choice: self, marked: "with !", all: false, draw: &draw }.answer(context)
    }
}

/// The way from a file to its drawings, whatever their kind.
struct Drawing<'a> {
    choice: &'a Show,
    /// How the drawing shows a fault.
    marked: &'static str,
    /// Whether each placement gets a picture.
    all: bool,
    /// There is no figure of a text that only says that no solution exists.
    draw: &'a dyn Fn(Option<Figure>) -> Result<Outcome>,
}

/// The boards of a problem's cases, and what is given on the first.
type Boards = (Vec<Board>, Placement);

/// A file that is no placement is tried as a problem if it is no longer than this.
const LONGEST_PROBLEM: u64 = 4 << 20;

fn boards(file: &mut dyn Read, kind: Option<ProblemKind>) -> Result<Boards> {
    let given = match Stated::read(file, kind)? {
        Stated::Contest(boards) => {
            return Ok((boards.clone(), Placement::empty(boards[0].clone())));
        }
        Stated::Scores(bytes) => {
            Placement::empty(scores::read(&bytes[..], &Default::default())?.board)
        }
        Stated::Given(given) => *given,
    };
    Ok((vec![given.board.clone()], given))
}

impl Drawing<'_> {
    fn answer(&self, context: &Context) -> Result<Report> {
        let Show { input, form, problem, input_as, last, pick, .. } = self.choice;
        let read = |problem: &Input| problem.read(context.settings, |file| boards(file, *input_as));
        let problem = problem.as_ref().map(read).transpose()?;
        let unsolved = |given| (self.draw)(Some(Figure::new(&given)?)).map(Report::complete);
        input.read(context.settings, |file| {
            if problem.is_none() && input_as.is_some() {
                return unsolved(boards(file, *input_as)?.1);
            }
            let mut start = Vec::new();
            let read = file.take(LONGEST_PROBLEM).read_to_end(&mut start);
            let is_short = read.map_err(unreadable)? < LONGEST_PROBLEM as usize;
            let is_open = form.is_none() && pick.is_none() && !last && !self.all;
            let drawn = self.placements(&mut start.as_slice().chain(file), problem.as_ref());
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

    fn placements(&self, file: &mut dyn Read, problem: Option<&Boards>) -> Result<Report> {
        const MOST: usize = 1000;
        let wanted = match problem.map(|problem| &problem.0[..]) {
            Some([board]) => Wanted::Answers(board),
            Some(boards) => Wanted::Contest(boards),
            None => Wanted::Drawing,
        };
        let Show { form, base, last, pick, .. } = *self.choice;
        let mut claims = format::read(file, Options { form, base, last, full: false }, wanted);
        let first = nth(&mut claims, pick.map_or(1, NonZeroU64::get))?;
        if !self.all {
            let (outcome, flaw) = self.one(first, problem)?;
            let has_more = pick.is_none() && claims.next().transpose()?.is_some();
            let advice = Message::from("drew the first of several placements; ");
            let advice = advice.and(Setting::new("pick", "K")).and(" draws another");
            let warnings = has_more.then_some(advice).into_iter().chain(flaw).map(Note::warning);
            return Ok(warnings.fold(Report::complete(outcome), Report::with_note));
        }
        let others: Vec<Claim> = claims.take(MOST).collect::<Result<_>>()?;
        if others.len() == MOST {
            bail!(Limit, "it is past the limit of {MOST} placements to draw");
        }
        let (mut pictures, mut notes) = (Vec::new(), Vec::new());
        for (number, claim) in (1..).zip([first].into_iter().chain(others)) {
            let place = format!("placement {number}");
            let (outcome, flaw) = self.one(claim, problem).map_err(|error| error.at(&place))?;
            notes.extend(flaw.map(|flaw| Note::warning(Message::from(place + ": ").and(flaw))));
            if let Outcome::Picture(picture) = outcome {
                pictures.push(picture);
            }
        }
        Ok(Report { notes, ..Report::complete(Outcome::Pictures(pictures)) })
    }

    /// The drawing of a placement, and what is wrong with that placement.
    fn one(
        &self,
        mut claim: Claim,
        problem: Option<&Boards>,
    ) -> Result<(Outcome, Option<Message>)> {
        if let Some((_, given)) = problem.filter(|_| claim.has_no_solution) {
            claim.placement = given.clone();
        }
        // Only the claim still knows a coordinate such as -1, which no placement can hold.
        let has_stray = claim.placement.cells().any(|cell| cell.contains(&0));
        let outcome = match claim.check() {
            Err(fault) if has_stray => Err(Error::illegal(fault).and(", so it cannot be drawn")),
            _ if problem.is_none() && is_bare_denial(&claim) => (self.draw)(None),
            _ => Figure::new(&claim.placement)
                .and_then(|it| (self.draw)(Some(it.without_solution(claim.has_no_solution)))),
        };
        let outcome = outcome.map_err(|error| error.and(doubt(&claim)))?;
        let flaw = claim.check().err().map(|fault| match fault {
            Fault::FalseClaim(claim) => format!("drawn with a false claim: {claim}"),
            fault => format!("drawn {}: {fault}", self.marked),
        });
        Ok((outcome, flaw.map(|flaw| Message::from(flaw).and(doubt(&claim)))))
    }
}

/// The placement of this number, from 1.
fn nth(claims: &mut dyn Iterator<Item = Result<Claim>>, wanted: u64) -> Result<Claim> {
    let (mut seen, mut reading) = (0, Message::default());
    for claim in claims {
        let claim = claim?;
        (seen, reading) = (seen + 1, doubt(&claim));
        if seen == wanted {
            return Ok(claim);
        }
    }
    Err(Error::input(format!("there is no placement {wanted}: it has {seen}")).and(reading))
}

/// How a text was read that may have meant something else, as the end of a message.
fn doubt(claim: &Claim) -> Message {
    let reading = Message::from(format!(" (read as {}", claim.reading()));
    claim.doubt.clone().map_or_else(Message::default, |doubt| reading.and(doubt).and(")"))
}
