// Mistake: the middle must stay one cell from every edge. A turn needs that, but
// a log may lie along an edge. Written for gridjudge.
use std::collections::{HashSet, VecDeque};
use std::io::{self, Read};

/// The middle's row and column, and whether the log is upright.
type Log = (i32, i32, bool);

fn cells(rows: &[&str], wanted: impl Fn(char) -> bool) -> Vec<(i32, i32)> {
    let mut found = Vec::new();
    for (y, row) in (0..).zip(rows) {
        found.extend((0..).zip(row.chars()).filter(|&(_, c)| wanted(c)).map(|(x, _)| (y, x)));
    }
    found
}

fn find(rows: &[&str], letter: char) -> Log {
    let three = cells(rows, |c| c == letter);
    (three[1].0, three[1].1, three[0].1 == three[1].1)
}

fn search(rows: &[&str], from: Log, to: Log) -> Option<u32> {
    let ground: HashSet<(i32, i32)> = cells(rows, |c| c != '1').into_iter().collect();
    let fits = |(y, x, up): Log| (-1..=1).all(|d| ground.contains(&if up { (y + d, x) } else { (y, x + d) }));
    let mut seen = HashSet::from([from]);
    let mut queue = VecDeque::from([(from, 0)]);
    while let Some(((y, x, up), count)) = queue.pop_front() {
        if (y, x, up) == to {
            return Some(count);
        }
        let mut options = vec![(y + 1, x, up), (y, x + 1, up), (y - 1, x, up), (y, x - 1, up)];
        if (-1..=1).all(|d| fits((y + d, x, false))) {
            options.push((y, x, !up));
        }
        for next in options {
            let inner = 1..rows.len() as i32 - 1;
            if inner.contains(&next.0) && inner.contains(&next.1) && fits(next) && seen.insert(next) {
                queue.push_back((next, count + 1));
            }
        }
    }
    None
}

fn main() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let rows: Vec<&str> = text.split_whitespace().skip(1).collect();
    println!("{}", search(&rows, find(&rows, 'B'), find(&rows, 'E')).unwrap_or(0));
}
