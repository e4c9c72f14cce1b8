//! Moves queens within a patch.
//!
//! A move puts queens on one vertex and lifts those that attack it. Moves that gain are made at
//! once. Most others lose nothing; a few, ever fewer as the trial goes on, may lose.

use queens_job::Control;
use rand::RngExt;

use super::Random;
use super::patch::Patch;

/// Added to the loss of a held vertex, so that no scan finds it.
const HELD: i16 = 1 << 14;
const LANES: usize = 32;

/// How boldly a trial moves.
#[derive(Debug, Clone, Copy)]
pub(super) struct Temper {
    /// The chance, at the start, that a move may lose one more orbit.
    pub(super) daring: f32,
    /// A lifted vertex stays empty for up to this many moves.
    pub(super) rest: u32,
}

struct Annealing<'a> {
    patch: &'a Patch,
    /// The queens that a move to each vertex lifts, less those that it places. Padded with
    /// `HELD` to whole chunks of `LANES`.
    losses: Vec<i16>,
    /// The move from which each vertex may be held again.
    rests_until: Vec<u32>,
    /// Vertices whose loss has turned negative.
    gains: Vec<u32>,
    queens: usize,
}

/// The largest placement met in so many moves.
pub(super) fn anneal(
    patch: &Patch,
    moves: u32,
    temper: Temper,
    random: &mut Random,
    control: &Control,
) -> Vec<u32> {
    let mut walk = Annealing::new(patch);
    let orbit_size = (0..patch.orbits.len()).map(|vertex| walk.weight(vertex)).max().unwrap_or(1);
    let (mut best, mut best_losses) = (walk.queens, walk.losses.clone());
    let mut lifted = Vec::new();
    for now in 1..=moves {
        if now % 1024 == 0 && control.is_stopped() {
            break;
        }
        let daring = temper.daring * (1.0 - now as f32 / moves as f32);
        let mut allowed = 0;
        while random.random::<f32>() < daring {
            allowed += orbit_size;
        }
        if orbit_size > 1 && random.random_ratio(1, 16) {
            // Without this, a short orbit could never take the place of a whole one.
            allowed += orbit_size - 1;
        }
        let mut allowances = (allowed..HELD / 2).step_by(orbit_size as usize).take(8);
        let chosen = walk.gain(now, best, random);
        let Some(vertex) = chosen.or_else(|| allowances.find_map(|a| walk.find(a, now, random)))
        else {
            continue;
        };
        lifted.clear();
        walk.hold(vertex, &mut lifted);
        for &other in &lifted {
            walk.lift(other as usize);
            walk.rests_until[other as usize] = now + 2 + random.random_range(0..temper.rest);
        }
        // A later placement of the same size is kept too, so that a series of trials drifts.
        if walk.queens > best || walk.queens == best && now % 64 == 0 {
            best = walk.queens;
            best_losses.copy_from_slice(&walk.losses);
        }
    }
    let held = (0..patch.orbits.len()).filter(|&vertex| is_held(best_losses[vertex]));
    held.flat_map(|vertex| patch.orbits.get(vertex)).copied().collect()
}

fn is_held(loss: i16) -> bool {
    loss > HELD / 2
}

impl<'a> Annealing<'a> {
    fn new(patch: &'a Patch) -> Self {
        let vertices = patch.orbits.len();
        let mut losses: Vec<i16> =
            (0..vertices).map(|vertex| -(patch.orbits.get(vertex).len() as i16)).collect();
        losses.resize(vertices.next_multiple_of(LANES).max(LANES), HELD);
        let rests_until = vec![0; vertices];
        let mut walk = Self { patch, losses, rests_until, gains: Vec::new(), queens: 0 };
        patch.held.iter().for_each(|&vertex| walk.hold(vertex as usize, &mut Vec::new()));
        walk.gains = (0..vertices as u32).filter(|&v| walk.losses[v as usize] < 0).collect();
        walk
    }

    fn weight(&self, vertex: usize) -> i16 {
        self.patch.orbits.get(vertex).len() as i16
    }

    /// Holds a vertex, and lists the held ones that it attacks.
    fn hold(&mut self, vertex: usize, attacked: &mut Vec<u32>) {
        let (weight, losses) = (self.weight(vertex), &mut self.losses[..]);
        for &other in self.patch.neighbours.get(vertex) {
            let loss = &mut losses[other as usize];
            *loss += weight;
            if is_held(*loss) {
                attacked.push(other);
            }
        }
        self.losses[vertex] += HELD;
        self.queens += weight as usize;
    }

    fn lift(&mut self, vertex: usize) {
        let (weight, losses) = (self.weight(vertex), &mut self.losses[..]);
        for &other in self.patch.neighbours.get(vertex) {
            let loss = &mut losses[other as usize];
            *loss -= weight;
            if *loss < 0 {
                self.gains.push(other);
            }
        }
        self.losses[vertex] -= HELD;
        self.queens -= weight as usize;
    }

    /// A random vertex that gains. One that rests must set a record.
    fn gain(&mut self, now: u32, record: usize, random: &mut Random) -> Option<usize> {
        while !self.gains.is_empty() {
            let vertex = self.gains.swap_remove(random.random_range(0..self.gains.len())) as usize;
            let gain = usize::try_from(-self.losses[vertex]).unwrap_or(0);
            if gain > 0 && (self.rests_until[vertex] <= now || self.queens + gain > record) {
                return Some(vertex);
            }
        }
        None
    }

    /// The first vertex, from a random one on, that does not rest and loses at most `allowed`.
    fn find(&self, allowed: i16, now: u32, random: &mut Random) -> Option<usize> {
        let chunks = self.losses.as_chunks::<LANES>().0;
        let start = random.random_range(0..self.losses.len() as u32) as usize;
        (start / LANES..chunks.len()).chain(0..start / LANES).find_map(|index| {
            let chunk = &chunks[index];
            if chunk.iter().fold(HELD, |least, &loss| least.min(loss)) > allowed {
                return None;
            }
            let fitting = (0..LANES).fold(0, |mask, i| mask | u32::from(chunk[i] <= allowed) << i);
            let lanes = queens_job::simd::bits(fitting.rotate_right((start % LANES) as u32));
            let mut vertices = lanes.map(|lane| index * LANES + (lane + start) % LANES);
            vertices.find(|&vertex| self.rests_until[vertex] <= now)
        })
    }
}
