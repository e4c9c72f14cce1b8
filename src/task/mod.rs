//! The one way in for every front end: a [`Request`] goes to [`run`], and a [`Report`] comes back.
//!
//! The defaults, the rules and the writers all live here, so the command, the page and any other
//! client give the same answers. A request says what is asked, and [`Settings`] how to work on it.
//!
//! ```
//! use queens::task::{self, CountSquare, Request, Settings};
//!
//! let mut question = CountSquare::new(8);
//! question.unique = true;
//! let request = Request::from(question);
//! assert_eq!(request, serde_json::from_str(r#"{"task":"count-square","side":8,"unique":true}"#)?);
//!
//! let report = task::run(&request, &Settings::default(), &mut ())?;
//! assert_eq!(report.total(), Some(12));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod audit;
mod checkpoints;
mod context;
mod cube;
mod estimate;
#[cfg(feature = "cli")]
mod flags;
mod general;
mod gpu;
mod grade;
mod input;
mod json;
mod largest;
mod one_cube;
mod problem;
mod puzzle;
mod render;
mod report;
mod request;
mod sample;
mod score;
mod settings;
mod square;
mod status;
mod survey;
mod takes;
mod text;
mod triangle;
mod verdict;
mod verify;

use std::sync::Arc;

pub use context::Listener;
pub use cube::AllCubes;
pub use input::{FileName, Input};
pub use json::write_batch_json;
pub use problem::ProblemKind;
use queens_board::{Result, Status, bail};
use queens_job::{Batch, List, Notation, Sampling, Visit};
pub use queens_problem::Ask;
pub use queens_sample::CountEstimate;
pub use render::{Picture, PictureFormat};
pub use report::{Note, Outcome, Report, Solved, Summary};
use serde::{Deserialize, Serialize};
pub use settings::Settings;
pub use square::AllSquares;
pub use takes::Takes;
pub use text::write_batch_text;
#[cfg(feature = "page")]
pub(crate) use text::written;
pub use triangle::AllTriangles;
pub use verdict::{Unchecked, Verdict};

use self::context::Context;
use self::request::request;
pub use crate::density::Density;

/// The way to a question's [`Ask`], if it has one.
type AskField<Question> = Option<fn(&mut Question) -> &mut Ask>;

/// One kind of request. With the feature `cli`, its fields are also the flags of its command.
pub trait Question {
    /// The settings that some request of this kind honours.
    const TAKES: Takes = Takes::empty();
    /// The field that the command's `--count` and `--list` set.
    const ASK: AskField<Self> = None;
    /// What their help says that those count and list.
    const ASKS_FOR: &str = "solutions";

    /// The settings that this request honours.
    fn takes(&self) -> Takes {
        Self::TAKES
    }

    #[doc(hidden)]
    fn answer(&self, context: &mut Context) -> Result<Report>;
}

macro_rules! requests {
    ($($module:ident: $($question:ident),+;)+) => {
        $(pub use $module::{$($question),+};)+
        requests!($($($question),+),+);
    };
    ($($question:ident),+) => {
        /// Any question. In JSON it is the question's fields, with its name in kebab case as `task`.
        #[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(tag = "task", rename_all = "kebab-case")]
        #[non_exhaustive]
        pub enum Request {
            $(
                #[doc = concat!("See [`", stringify!($question), "`].")]
                $question($question),
            )*
        }

        impl Request {
            /// The settings that it honours. [`run`] refuses the others.
            pub fn takes(&self) -> Takes {
                match self {
                    $(Self::$question(question) => question.takes(),)*
                }
            }

            fn answer(&self, context: &mut Context) -> Result<Report> {
                match self {
                    $(Self::$question(question) => question.answer(context),)*
                }
            }
        }

        $(
            impl From<$question> for Request {
                fn from(question: $question) -> Self {
                    Self::$question(question)
                }
            }
        )*
    };
}

requests! {
    triangle: Contest, PlaceTriangle, CountTriangle, ListTriangle;
    score: Score, ReadScores;
    square: CountSquare, ListSquare, FirstSquare, PlaceSquare, Complete;
    sample: SampleSquare, EstimateSquare, SquareDensity;
    cube: CountCube, ListCube, StackCube, CountLinear;
    largest: PlaceCube, MaxCube;
    verify: Verify;
    render: Render, Show;
    status: ReadStatus, Merge;
    survey: SurveyShards;
    audit: AuditCount;
    gpu: ListAdapters;
    puzzle: MakePuzzle, ExplainPuzzle, HintPuzzle;
    general: CompleteTriangle, Regions;
    one_cube: CompleteCube, DescribeCubes;
}

/// Answers a request, on this thread and those of the settings' control.
///
/// The placements of a list go to the listener as they are found; `&mut ()` hears nothing.
pub fn run(request: &Request, settings: &Settings, listener: &mut dyn Listener) -> Result<Report> {
    respond(request.takes(), &|context| request.answer(context), settings, listener)
}

/// The same for one kind of request. Unlike [`run`], it links no other kind's solver.
pub fn run_one(
    question: &impl Question,
    settings: &Settings,
    listener: &mut dyn Listener,
) -> Result<Report> {
    respond(question.takes(), &|context| question.answer(context), settings, listener)
}

fn respond(
    takes: Takes,
    answer: &dyn Fn(&mut Context) -> Result<Report>,
    settings: &Settings,
    listener: &mut dyn Listener,
) -> Result<Report> {
    takes.check(settings)?;
    let (mut settings, unsaved) = (settings.clone(), Arc::default());
    settings.job.sampling = settings.estimate.map(Sampling::begin);
    settings.job.unsaved = Some(Arc::clone(&unsaved));
    let context = &mut Context::new(&settings, takes, listener)?;
    let report = match settings.estimate {
        Some(_) => estimate::answer(answer, context)?,
        None => answer(context)?,
    };
    match unsaved.get().cloned() {
        None => Ok(report),
        // All that a stopped search has to show is its checkpoint.
        Some(error) if report.status == Status::Stopped => Err(error),
        Some(error) => Ok(Report { is_unsaved: true, ..report }.with_note(Note::of(&error))),
    }
}

/// The placements that a request lists, lazily. A request for one placement gives that one, and
/// any other is an error.
pub fn list(request: Request, settings: Settings) -> List {
    struct Forward<'a>(Visit<'a>);

    impl Listener for Forward<'_> {
        fn batch(&mut self, batch: Batch) -> bool {
            self.0(batch)
        }
    }

    List::new(&settings.control.clone(), move |control, visit| {
        let settings = Settings { control: control.clone(), ..settings };
        let report = run(&request, &settings, &mut Forward(visit))?;
        match (&report.outcome, report.answer()) {
            (Outcome::Listed { .. }, _) => {}
            // The best placement of a stopped search is no member of the list that was asked for.
            (_, Some(answer)) if answer.status == Status::Stopped => {}
            (_, Some(answer)) => {
                visit(Batch::new(Notation::Lines, answer.placement.iter().cloned().collect()));
            }
            (_, None) => bail!("this request gives no placements to list"),
        }
        Ok(report.status)
    })
}
