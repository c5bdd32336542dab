"use strict";
// The figures arrive drawn. This adds their values on hover, and buttons that save them.

const PNG_WIDTH = 2100; // 3.5 inches at 600 dots an inch

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Returns the nodes for text in which _{...} is a subscript and ^{...} a superscript. */
function typeset(markup) {
  return markup.split(/([_^]\{[^{}]*\})/)
    .map((part, k) => (k % 2 ? make(part[0] === "^" ? "sup" : "sub", {}, part.slice(2, -1)) : part));
}

function readSpots(figure) {
  return [...figure.querySelectorAll(".spots")].flatMap(trace =>
    trace.textContent.split("\n").filter(Boolean).map(line => {
      const [x, y, where, value] = line.split("\t");
      return { x: Number(x), y: Number(y), where, value, trace };
    }));
}

/** Returns the spot nearest to a point, and those of other traces at the same place along the axis. */
function spotsNear(spots, x, y) {
  const distance = spot => Math.hypot(spot.x - x, spot.y - y);
  const nearest = spots.reduce((best, spot) => (distance(spot) < distance(best) ? spot : best));
  const alone = spot => "alone" in spot.trace.dataset;
  return alone(nearest) ? [nearest] : spots.filter(spot => !alone(spot) && spot.x === nearest.x);
}

function showValues(figure, svg) {
  const layer = make("div", { className: "hover" });
  let spots;
  const show = event => {
    spots ??= readSpots(figure);
    if (spots.length === 0) return;
    const box = svg.getBoundingClientRect();
    const scale = box.width / svg.viewBox.baseVal.width;
    const top = box.top - figure.getBoundingClientRect().top;
    const [x, y] = [event.clientX - box.left, event.clientY - box.top];
    const near = spotsNear(spots, x / scale, y / scale);
    const rings = near.map(spot => make("div", {
      className: "ring",
      style: `left: ${spot.x * scale}px; top: ${top + spot.y * scale}px; color: ${spot.trace.dataset.colour}`,
    }));
    const rows = near.map(spot => make("div", {},
      make("i", { style: `background: ${spot.trace.dataset.colour}` }),
      make("span", {}, ...typeset(spot.trace.dataset.label)),
      make("b", {}, ...typeset(spot.value))));
    const tip = make("div", { className: "tip" }, ...typeset(near[0].where), ...rows);
    layer.replaceChildren(...rings, tip);
    const left = x > box.width / 2 ? x - 16 - tip.offsetWidth : x + 16;
    tip.style.left = `${Math.max(0, Math.min(left, box.width - tip.offsetWidth))}px`;
    tip.style.top = `${top + y + 16}px`;
  };
  svg.addEventListener("pointermove", show);
  svg.addEventListener("pointerdown", show);
  // A finger leaves as soon as it lifts, and should not take the values with it.
  svg.addEventListener("pointerleave", event => event.pointerType === "touch" || layer.replaceChildren());
  figure.append(layer);
}

async function toPng(svg, source) {
  const image = make("img", { src: `data:image/svg+xml,${encodeURIComponent(source)}` });
  await image.decode();
  const { width, height } = svg.viewBox.baseVal;
  const canvas = make("canvas", { width: PNG_WIDTH, height: Math.round(PNG_WIDTH * height / width) });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise(resolve => canvas.toBlob(resolve));
}

function offerFiles(figure, svg) {
  const source = () => new XMLSerializer().serializeToString(svg);
  const formats = {
    svg: () => new Blob([source()], { type: "image/svg+xml" }),
    png: () => toPng(svg, source()),
    csv: () => new Blob([figure.querySelector(".csv").textContent], { type: "text/csv" }),
  };
  const buttons = Object.entries(formats).map(([extension, contents]) => {
    const download = `${figure.id}.${extension}`;
    const onclick = async () => make("a", { download, href: URL.createObjectURL(await contents()) }).click();
    return make("button", { title: `Save ${download}`, onclick }, extension.toUpperCase());
  });
  figure.append(make("div", { className: "save" }, ...buttons));
}

for (const figure of document.querySelectorAll("figure")) {
  const svg = figure.querySelector("svg");
  showValues(figure, svg);
  offerFiles(figure, svg);
}
