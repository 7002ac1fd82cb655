// Draws the charts of a report's web page: the sizes at which a solver was right and wrong, bar charts of counts, and a
// plot of each solver's CPU time against the size of the search.

import { add, draw } from "./dom.js";

/** The number of colours for solvers. After that they repeat, with another pattern of dashes. */
const COLOURS = 6;
const DASHES = ["none", "7 4", "2 4", "10 4 2 4"];

const MEASURES = {
  answer: "the number of moves in the answer",
  positions: "the number of positions in a plain search",
  frontier: "the widest level of a plain search",
  "open-cells": "the number of open cells",
  cases: "the number of cases in the file",
};
/** The most sizes that are listed on each side of the threshold. Those nearest to it are chosen. */
const MOST_TRIED = 12;

export function addScale(parent, { measure, rightUpTo, wrongFrom, rightAt, wrongAt }) {
  const scale = add(parent, "figure", "", "scale");
  add(scale, "figcaption", `By ${MEASURES[measure] ?? `the number of ${measure}`}`);
  const bands = add(scale, "div", "", "bands");
  const addBand = (title, tone, values, [before, after]) => {
    const band = add(bands, "div", "", tone);
    add(band, "strong", title);
    add(band, "p", `tried at ${before}${values.join("; ")}${after}`);
    return band;
  };
  const below = rightAt.filter((value) => value < wrongFrom);
  const more = (values, dots) => (values.length > MOST_TRIED ? dots : "");
  addBand(`✓ right up to ${rightUpTo}`, "good", below.slice(-MOST_TRIED), [more(below, "… "), ""]);
  if (wrongFrom > rightUpTo + 1) add(bands, "div", "not tried", "gap");
  const title = `✗ fails from ${wrongFrom}`;
  const above = addBand(title, "bad", wrongAt.slice(0, MOST_TRIED), ["", more(wrongAt, " …")]);
  if (below.length < rightAt.length) add(above, "p", "Some boards of these sizes it gets right.");
}

function addTrack(parent, count, total, tone) {
  const bar = add(add(parent, "span", "", "track"), "span", "", tone);
  bar.style.width = count > 0 ? `max(3px, ${(100 * count) / total}%)` : 0;
}

export function addShares(parent, { title, total, parts }) {
  const figure = add(parent, "figure", "", "shares");
  add(figure, "figcaption", title);
  for (const [name, count, tone] of parts) {
    add(figure, "span", `${count} ${name}`);
    addTrack(figure, count, total, tone);
  }
}

export function addSpread(parent, { measure, bands }) {
  const figure = add(parent, "figure", "", "spread");
  add(figure, "figcaption", `Cases by ${measure}`);
  const most = Math.max(...bands.map(([, cases]) => cases));
  for (const [name, cases] of bands) {
    add(figure, "span", name);
    addTrack(figure, cases, most, "");
    add(figure, "span", cases);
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

/** The least time that is plotted. A clock may read 0, which a logarithmic axis cannot show. */
const LEAST_SECONDS = 0.0001;

export function addPlot(parent, { series, allowed }) {
  for (const point of series.flatMap(({ points }) => points)) point[1] = Math.max(point[1], LEAST_SECONDS);
  const figure = add(parent, "figure", "", "plot");
  // Scaling the drawing would scale its text too, so it is drawn again for each width.
  let drawnAt;
  const fit = () => {
    const width = Math.min(720, figure.clientWidth);
    if (width !== drawnAt) drawPlot(figure, series, allowed, width);
    drawnAt = width;
  };
  addEventListener("resize", fit);
  fit();
}

function drawPlot(figure, series, allowed, width) {
  const height = 320;
  figure.replaceChildren();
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
  series.forEach(({ name, note, points }, index) => {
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
    if (note) add(entry, "small", ` (${note})`);
    entry.onpointerenter = entry.onfocus = () => line.classList.add("picked");
    entry.onpointerleave = entry.onblur = () => line.classList.remove("picked");
  });
}
