function solution(heights, gap) {
  const sizes = new Map();
  let stretch = STUDENT;
  heights.forEach((height, place) => {
    if (place > 0 && !(Math.abs(height - heights[place - 1]) <= gap)) stretch++;
    sizes.set(stretch, (sizes.get(stretch) || 0) + 1);
  });
  return [...sizes.values()].reduce((a, b) => Math.max(a, b));
}
// As a program

const [, gap, ...heights] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
console.log(solution(heights, gap));
