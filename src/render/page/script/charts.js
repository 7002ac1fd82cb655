// The sizes at which a solver was right and wrong, and time against size.

import { add, draw } from "./dom.js";

/** Colours repeat after so many solvers, with another dash. */
const COLOURS = 6;
const DASHES = ["none", "7 4", "2 4", "10 4 2 4"];
const grouped = (number) => number.toLocaleString("en");

export function addScale(parent, { measure, rightUpTo, wrongFrom, tried }) {
  const scale = add(parent, "figure", "", "scale");
  add(scale, "figcaption", `By ${measure}`);
  const bands = add(scale, "div", "", "bands");
  if (rightUpTo !== null) add(bands, "div", `✓ right up to ${grouped(rightUpTo)}`, "good");
  if (rightUpTo !== null && wrongFrom > rightUpTo + 1) add(bands, "div", "not tried", "gap");
  add(bands, "div", `✗ wrong from ${grouped(wrongFrom)}`, "bad");
  const values = add(scale, "p", "", "tried");
  for (const [value, isRight] of tried) {
    add(values, "span", `${isRight ? "✓" : "✗"} ${grouped(value)}`, isRight ? "good" : "bad");
  }
}

/** A logarithmic axis over whole powers of ten, drawn from `start` to `end`. */
function axis(values, start, end) {
  const least = Math.floor(Math.log10(Math.min(...values)));
  const most = Math.max(least + 1, Math.ceil(Math.log10(Math.max(...values))));
  return {
    ticks: Array.from({ length: most - least + 1 }, (_, index) => Number(`1e${least + index}`)),
    place: (value) => start + ((end - start) * (Math.log10(value) - least)) / (most - least),
  };
}

export function addPlot(parent, { series, allowed }) {
  const figure = add(parent, "figure", "", "plot");
  const [width, height] = [Math.min(720, figure.clientWidth), 320];
  const svg = draw(figure, "svg", { viewBox: `0 0 ${width} ${height}`, role: "img" });
  svg.ariaLabel = "CPU time against the size of the search";
  const all = series.flatMap(({ points }) => points);
  const x = axis(
    all.map(([size]) => size),
    58,
    width - 22,
  );
  const y = axis([allowed, ...all.map(([, time]) => time)], height - 44, 22);
  const [left, right] = [x.ticks[0], x.ticks.at(-1)].map(x.place);
  for (const size of x.ticks) {
    draw(svg, "path", { class: "grid", d: `M${x.place(size)} 22V${height - 44}` });
    const text = size.toLocaleString("en", { notation: "compact" });
    draw(svg, "text", { x: x.place(size), y: height - 28 }, text);
  }
  for (const time of y.ticks) {
    draw(svg, "path", { class: "grid", d: `M${left} ${y.place(time)}H${right}` });
    draw(
      svg,
      "text",
      { class: "end", x: left - 6, y: y.place(time) + 4 },
      time < 1 ? `${time * 1000} ms` : `${time} s`,
    );
  }
  draw(svg, "text", { x: (left + right) / 2, y: height - 6 }, "positions in a plain search");
  draw(svg, "path", { class: "allowed", d: `M${left} ${y.place(allowed)}H${right}` });
  draw(svg, "text", { class: "start", x: left + 6, y: y.place(allowed) - 6 }, "the statement's limit");
  const key = add(figure, "figcaption");
  series.forEach(({ name, points }, index) => {
    const dash = DASHES[Math.floor(index / COLOURS) % DASHES.length];
    const style = { class: `series colour-${index % COLOURS}`, "stroke-dasharray": dash };
    const line = draw(svg, "g", style);
    const corners = points.map(([size, time]) => [x.place(size), y.place(time)]);
    draw(line, "title", {}, name);
    draw(line, "polyline", { points: corners.join(" ") });
    for (const [cx, cy] of corners) draw(line, "circle", { cx, cy, r: 3 });
    const entry = Object.assign(add(key, "span"), { tabIndex: 0 });
    draw(draw(entry, "svg", { viewBox: "0 0 28 8", ...style }), "polyline", { points: "0,4 28,4" });
    entry.append(name);
    entry.onpointerenter = entry.onfocus = () => line.classList.add("picked");
    entry.onpointerleave = entry.onblur = () => line.classList.remove("picked");
  });
}
