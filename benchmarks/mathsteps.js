// Reads a JSON list of formulas, and writes the time that mathsteps takes and the last step of each, as TeX.
const mathsteps = require("mathsteps");

function lastStep(text) {
  try {
    if (!text.includes("=")) return mathsteps.simplifyExpression(text).at(-1).newNode.toTex();
    const { leftNode, rightNode } = mathsteps.solveEquation(text).at(-1).newEquation;
    if (!leftNode.isSymbolNode) return "";
    return (rightNode.items ?? [rightNode]).map((node) => node.toTex()).join(", ");
  } catch {
    return "";
  }
}

const texts = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log = console.error = () => {};
const start = performance.now();
const answers = texts.map(lastStep);
process.stdout.write(JSON.stringify({ answers, seconds: (performance.now() - start) / 1000 }));
