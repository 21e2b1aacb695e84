// Mistake: the visited array only tells whether any wall was broken, not how
// many, so a route with more breaks shuts out one with fewer.
// Written for gridjudge.
use std::collections::VecDeque;
use std::io::{self, Read};

fn search(maze: &[&[u8]], limit: u8) -> Option<u32> {
    let (height, width) = (maze.len(), maze[0].len());
    let mut seen = vec![vec![0u16; width]; height];
    seen[0][0] = 1;
    let mut queue = VecDeque::from([(0usize, 0usize, 0u8, 1u32)]);
    while let Some((y, x, used, cells)) = queue.pop_front() {
        if (y, x) == (height - 1, width - 1) {
            return Some(cells);
        }
        for (y, x) in [(y, x + 1), (y + 1, x), (y, x.wrapping_sub(1)), (y.wrapping_sub(1), x)] {
            if y >= height || x >= width {
                continue;
            }
            let used = used + (maze[y][x] - b'0');
            if used <= limit && seen[y][x] & (1 << used.min(1)) == 0 {
                seen[y][x] |= 1 << used.min(1);
                queue.push_back((y, x, used, cells + 1));
            }
        }
    }
    None
}

fn main() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let words: Vec<&str> = text.split_whitespace().collect();
    let maze: Vec<&[u8]> = words[3..].iter().map(|row| row.as_bytes()).collect();
    match search(&maze, words[2].parse().unwrap()) {
        Some(cells) => println!("{}", cells),
        None => println!("-1"),
    }
}
