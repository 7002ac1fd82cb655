//! Exhaustive tests of how the fast Get the Nut search stores positions. They check the numbering of a board's
//! cells, the packing of a position into a key, and each key's index in the visited set against plain loops.

use crate::base::{Direction, ones};
use crate::properties::engines::levels;
use crate::puzzles::nut::board::SIZE;
use crate::puzzles::nut::fast::bitboard::{Animals, Terrain};
use crate::puzzles::nut::fast::lanes::{LANES, Positions, pack};
use crate::puzzles::nut::fast::numbering::Numbering;
use crate::puzzles::nut::fast::seen::{Keys, WORDS, word_of};
use fearless_simd::dispatch;

/// Checks the numbers of all resting cells. For those on `line`, it also checks the length of each roll by
/// walking it cell by cell.
fn check_numbering(terrain: Terrain, line: u64) {
    let (numbering, mut count) = (Numbering::new(terrain), 0);
    let has = |cells: u64, cell| cells >> SIZE.index(cell) & 1 == 1;
    for (index, cell) in SIZE.cells().enumerate() {
        if !has(terrain.open, cell) || has(terrain.by_nut, cell) {
            assert_eq!(numbering.number[index], 0, "{cell} has a number in {terrain:x?}");
            continue;
        }
        count += 1;
        let found = (usize::from(numbering.number[index]), usize::from(numbering.cell[count]));
        assert_eq!(found, (count, index), "{cell} is misnumbered in {terrain:x?}");
        for direction in Direction::ALL.into_iter().filter(|_| has(line, cell)) {
            let next = |&at: &_| {
                SIZE.step(at, direction).filter(|&next| !has(terrain.by_nut, at) && has(terrain.open, next))
            };
            let run = std::iter::successors(Some(cell), next).count() - 1;
            let found = usize::from(numbering.run[direction as usize][count]);
            assert_eq!(found, run, "the run {direction:?} from {cell} differs in {terrain:x?}");
        }
    }
}

/// Tries every way to fill a row or a column with trees, resting cells and cells beside the nut. For each, it opens the
/// other cells one at a time for as long as the board fits, which shifts the numbers of the line's cells.
#[test]
#[ignore = "slow"]
fn every_line_is_numbered_after_every_count_of_cells() {
    let (rows, cols) = ((0..6).map(|row| 0xff << (8 * row)), (0..8).map(|col| 0x0101_0101_0101 << col));
    let mut count = 0;
    for line in rows.chain(cols) {
        for filling in 0..3u64.pow(u64::count_ones(line)) {
            let mut terrain = Terrain { open: 0, by_nut: 0 };
            for (index, digit) in ones(line).zip(0..) {
                let tile = filling / 3u64.pow(digit) % 3;
                terrain.open |= u64::from(tile > 0) << index;
                terrain.by_nut |= u64::from(tile > 1) << index;
            }
            let mut others = ones(!line);
            while Numbering::fits(terrain, Animals::default()) {
                check_numbering(terrain, line);
                terrain.open |= 1 << others.next().expect("a forest has more than 32 other cells");
                count += 1;
            }
        }
    }
    assert_eq!(count, 1_329_696);
}

/// The key with its mice sorted and its pigs sorted.
fn sorted(key: u32, pigs: usize) -> u32 {
    let mut numbers = [0, 1, 2, 3, 4].map(|slot| key >> (5 * slot) & 31);
    numbers[1..5 - pigs].sort_unstable();
    numbers[5 - pigs..].sort_unstable();
    numbers.iter().rev().fold(0, |key, number| key << 5 | number)
}

/// The squirrel's number is neither sorted nor ranked, so it is not enumerated, and only varies with the others.
#[test]
#[ignore = "slow"]
fn every_four_numbers_sort_into_a_key_with_a_word_of_its_own() {
    let numbering = Numbering::new(Terrain { open: (1 << 31) - 1, by_nut: 0 });
    for pigs in 0..=4 {
        let mut owners = vec![None; WORDS];
        for first in (0..1u32 << 20).step_by(LANES) {
            let keys: [u32; LANES] =
                std::array::from_fn(|lane| first + lane as u32).map(|others| others << 5 | (others % 31 + 1));
            let expected = keys.map(|key| sorted(key, pigs));
            for level in levels() {
                let mut found = [0; LANES];
                dispatch!(level, simd => {
                    let positions = Positions::unpack(simd, &keys, pigs);
                    let mut numbers = positions.numbers;
                    positions.sort(&mut numbers);
                    pack(&numbers, &mut found);
                });
                assert_eq!(found, expected, "keys with {pigs} pigs sort otherwise with {level:?}");
            }
            for key in expected {
                let owner = *owners[word_of(key, pigs)].get_or_insert(key >> 5);
                assert_eq!(owner, key >> 5, "two placements with {pigs} pigs share a word");
                // The number 0 stands for an animal that is not there, and the last shift drops its bit.
                let cells = |slots: std::ops::Range<usize>| {
                    slots.fold(0u64, |cells, slot| cells | 1 << (key >> (5 * slot) & 31) >> 1)
                };
                let animals =
                    Animals { squirrel: cells(0..1), mice: cells(1..5 - pigs), pigs: cells(5 - pigs..5) };
                let present = (1..5).filter(|slot| key >> (5 * slot) & 31 != 0).count();
                if animals.pigs.count_ones() as usize == pigs
                    && animals.all().count_ones() as usize == 1 + present
                {
                    assert_eq!(numbering.key(animals), key, "the key of {animals:x?} differs");
                }
            }
        }
    }
}

/// No hardware vector holds more than 16 keys, so it is enough to try every subset of each half of the 32 keys.
/// The upper half's subset is a scrambled copy of the lower half's.
#[test]
fn every_choice_of_keys_is_appended() {
    let keys: [u32; LANES] = std::array::from_fn(|lane| lane as u32);
    for level in levels() {
        let mut list = Keys::default();
        list.reserve(LANES);
        for low in 0..=u16::MAX {
            let wanted = u32::from(low) | u32::from(low.wrapping_mul(40_503)) << 16;
            list.count = 0;
            dispatch!(level, simd => list.append(simd, &keys, wanted));
            let kept = list.as_slice().iter().map(|&key| key as usize);
            assert!(kept.eq(ones(wanted.into())), "{wanted:#b} appends {:?} with {level:?}", list.as_slice());
        }
    }
}
