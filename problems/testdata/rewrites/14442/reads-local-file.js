// Mistake: it still reads the input from a file on the computer where it was
// written. Written for gridjudge.
const [header, ...maze] = require("fs").readFileSync("./example.txt", "utf8").trim().split("\n");
const [height, width, breaks] = header.split(" ").map(Number);
const DY = [1, -1, 0, 0];
const DX = [0, 0, -1, 1];

/** @returns {number} the cells on a shortest route, or -1 */
function search() {
  const most = new Int8Array(height * width).fill(-1);
  most[0] = breaks;
  let level = [{ y: 0, x: 0, left: breaks }];
  for (let cells = 1; level.length > 0; cells++) {
    const next = [];
    for (const now of level) {
      if (now.y === height - 1 && now.x === width - 1) return cells;
      for (let d = 0; d < 4; d++) {
        const y = now.y + DY[d];
        const x = now.x + DX[d];
        if (y < 0 || y >= height || x < 0 || x >= width) continue;
        const left = maze[y][x] === "1" ? now.left - 1 : now.left;
        if (left <= most[y * width + x]) continue;
        most[y * width + x] = left;
        next.push({ y, x, left });
      }
    }
    level = next;
  }
  return -1;
}

console.log(String(search()));
