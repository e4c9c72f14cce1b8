//! The bit-sliced join, against a double loop.

use queens_general::join::{Join, pack};
use queens_job::Control;
use queens_job::simd::{Backend, vectorized};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

#[test]
fn the_join_counts_what_a_double_loop_does() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let sizes = [0, 1, 15, 16, 100, 511, 512, 513, 1024, 1500, 2600];
    for case in 0..250 {
        let features = random.random::<u64>() | u64::MAX >> random.random_range(0..64);
        let features = features >> random.random_range(1..50);
        // Some features are common, some rare, and some in every word of a list.
        let mut list = |len: usize| {
            let (common, constant) = (random.random::<u64>(), 1 << random.random_range(0..64));
            let mut draw = || random.random::<u64>();
            let word =
                |_| (draw() & (draw() & draw() | common & (common >> 1)) | constant) & features;
            (0..len).map(word).collect::<Vec<u64>>()
        };
        let (first, second) = (
            list(sizes[case % 11]),
            list(if case % 7 == 0 { 20_000 } else { sizes[case / 11 % 11] }),
        );
        let expected: usize =
            first.iter().map(|a| second.iter().filter(|&b| a & b == 0).count()).sum();
        for backend in Backend::available() {
            let control = Control::new().with_backend(backend).unwrap();
            let (mut first, mut second) = (first.clone(), second.clone());
            let width = vectorized!(control.engine, simd => pack(simd, &mut first, &mut second));
            let count = Join::new(control.engine).count(width, &first, &second, &control);
            assert_eq!(count, expected as u64, "case {case}, width {width}, {backend}");
        }
    }
}
