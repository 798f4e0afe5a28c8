// A picture of a board, fitted to its frame so that it can be read and touched on any screen.
// Small words are enlarged. Where targets are too small for a finger, one tap zooms and the next
// one plays.

import { add, addButton, nearest } from "./elements.js";

const LEAST_TEXT = 11.2; // pixels
const LEAST_TARGET = 32;
const ZOOMED_TARGET = 42;
const ZOOMED_HEIGHT = 340;
const MOST_ENLARGED = 1.8; // times, for a name; coordinates and numbers have no such limit
const NARROW = 500; // a frame in which even a mouse needs the zoom
const TRIM = 10; // of the picture's own margin
const LEAST_DRAG = 8;
const SAME_PLACE = 10; // pixels between two taps that mean the same target
const WORDS_SIZE = 13; // in a picture that has a compact form without them

function overlap(a, b) {
  const slack = Math.min(a.height, b.height) / 4; // a line's box is taller than its letters
  return a.left < b.right - 1 && b.left < a.right - 1 && a.top + slack < b.bottom && b.top + slack < a.bottom;
}

// Words that then collide are left out, until a zoom gives them room.
function enlargeWords(svg) {
  const texts = [...svg.querySelectorAll("text")];
  for (const text of texts) text.removeAttribute("style");
  const small = texts.flatMap((text) => {
    const matrix = text.getScreenCTM();
    const size = matrix && LEAST_TEXT / Math.hypot(matrix.a, matrix.b);
    const times = size / parseFloat(getComputedStyle(text).fontSize);
    return times > 1 ? [[text, size, times]] : [];
  });
  for (const [text, size, times] of small) {
    text.style.fontSize = `${size}px`;
    if (times > MOST_ENLARGED && /\p{L}{3}/u.test(text.textContent)) text.style.display = "none";
  }
  const kept = [];
  for (const [text, box] of small.map(([text]) => [text, text.getBoundingClientRect()])) {
    if (kept.some((other) => overlap(box, other))) text.style.display = "none";
    else kept.push(box);
  }
}

// The shorter side of a target, or its width if it is a line.
function thickness(target) {
  const line = target.querySelector('.cgt-hit > [fill="none"][stroke-width]');
  if (line) return line.getAttribute("stroke-width") * line.getScreenCTM().a;
  const box = target.querySelector(".cgt-hit").getBoundingClientRect();
  return Math.max(Math.min(box.width, box.height), 2);
}

export class Board {
  // `report` gets "tap" with a target or null, and "drag" with two cells' names.
  constructor(parent, className, report = null) {
    this.element = add(parent, "div", `cgt-stand ${className}`);
    this.frame = add(this.element, "div", "cgt-frame");
    this.markup = this.svg = null;
    this.zoom = 0; // the scale while zoomed in
    this.tall = 0; // the frame does not shrink during a game, so the buttons below it stay put
    let size = "";
    this.refit = () => {
      const now = `${this.element.clientWidth} ${getComputedStyle(this.frame).maxHeight}`;
      if (now === size) return;
      [size, this.tall, this.zoom] = [now, 0, 0];
      if (this.compact) this.choosePicture();
      else this.fit();
    };
    this.observer = new ResizeObserver(() => requestAnimationFrame(this.refit));
    this.observer.observe(this.element);
    addEventListener("resize", this.refit);
    if (report) this.listen(report);
  }

  close() {
    this.observer.disconnect();
    removeEventListener("resize", this.refit);
  }

  // `compact` is the same board without its words, for a frame in which they would be too small.
  draw(markup, { fresh = false, dragging = false, compact = "" } = {}) {
    this.dragging = dragging;
    this.element.classList.toggle("cgt-dragging", dragging);
    this.element.hidden = !markup;
    if (markup === this.markup) return;
    if (fresh) this.tall = 0;
    [this.markup, this.compact] = [markup, compact];
    this.choosePicture();
  }

  choosePicture() {
    this.insert(this.markup);
    const isCramped = Boolean(this.compact) && this.largest * WORDS_SIZE < LEAST_TEXT;
    this.element.classList.toggle("cgt-worded", Boolean(this.compact) && !isCramped);
    if (!isCramped) return;
    this.tall = 0;
    this.insert(this.compact);
  }

  insert(markup) {
    this.frame.innerHTML = markup;
    this.svg = this.frame.querySelector("svg");
    this.zoom = 0;
    if (!this.svg) return;
    const { width, height } = this.svg.viewBox.baseVal;
    this.size = [width - 2 * TRIM, height - 2 * TRIM];
    this.svg.setAttribute("viewBox", `${TRIM} ${TRIM} ${this.size.join(" ")}`);
    this.fit();
  }

  targets() {
    return [...this.frame.querySelectorAll(".cgt-move")];
  }

  fit() {
    if (!this.svg || !this.element.clientWidth) return;
    const style = getComputedStyle(this.frame);
    const [width, height] = this.size;
    const room = [this.element.clientWidth, parseFloat(style.maxHeight) || Infinity];
    const most = parseFloat(style.getPropertyValue("--most-scale")) || 1;
    this.largest = Math.min(room[0] / width, room[1] / height, most);
    const scale = this.zoom || this.largest;
    this.tall = Math.max(this.tall, Math.ceil(height * this.largest));
    this.frame.style.height = `${this.zoom ? Math.max(this.tall, ZOOMED_HEIGHT) : this.tall}px`;
    this.svg.style.margin = "";
    this.svg.style.width = `${Math.floor(width * scale)}px`;
    this.svg.style.height = `${Math.floor(height * scale)}px`;
    this.element.classList.toggle("cgt-zoomed", Boolean(this.zoom));
    this.smallest = Math.min(...this.targets().map(thickness));
    enlargeWords(this.svg);
    this.element.classList.toggle("cgt-small-targets", this.smallest < LEAST_TARGET);
  }

  // Zoom about a point of the screen, so that what was tapped stays under the finger.
  zoomIn(x, y, target) {
    const before = this.svg.getBoundingClientRect();
    const times = Math.min(ZOOMED_TARGET / this.smallest, 12);
    this.zoom = this.largest * times;
    this.fit();
    // Scrolling alone cannot hold the point where the picture hardly overflows, so it gets margins.
    const [frame, { width, height }] = [this.frame.getBoundingClientRect(), this.svg.getBoundingClientRect()];
    const [left, top] = [x - (x - before.x) * times - frame.x, y - (y - before.y) * times - frame.y];
    const margins = [top, frame.width - left - width, frame.height - top - height, left];
    this.svg.style.margin = margins.map((margin) => `${Math.max(margin, 0)}px`).join(" ");
    this.frame.scrollTo(Math.max(-left, 0), Math.max(-top, 0));
    target?.classList.add("cgt-picked");
    this.picked = { x, y, target, scroll: [this.frame.scrollLeft, this.frame.scrollTop].join() };
  }

  // The target of the tap that zoomed, if this tap is in the same place, whatever has moved since.
  pickedAgain(event) {
    const { x, y, target, scroll } = this.zoom ? this.picked : {};
    const isScrolled = scroll !== [this.frame.scrollLeft, this.frame.scrollTop].join();
    return !isScrolled && Math.hypot(event.clientX - x, event.clientY - y) < SAME_PLACE ? target : null;
  }

  zoomOut() {
    this.frame.querySelector(".cgt-picked")?.classList.remove("cgt-picked");
    this.zoom = 0;
    this.fit();
  }

  listen(report) {
    const tip = add(this.element, "div", "cgt-zoom-bar");
    add(tip, "span", "cgt-zoom-first", "Tap the board to zoom in.");
    add(tip, "span", "cgt-zoom-then", "Now tap your move.");
    addButton(tip, "zoom-out", "Zoom out").addEventListener("click", () => this.zoomOut());
    let finger = false;
    let drag = null;
    let dropped = false;

    this.frame.addEventListener("click", (event) => {
      if (dropped || !this.svg?.contains(event.target) || !this.targets().length) return;
      const target = this.pickedAgain(event) ?? event.target.closest(".cgt-move, .cgt-barred");
      const pointed = event.detail > 0; // not by a screen reader
      const cramped = this.smallest < LEAST_TARGET && (finger || this.element.clientWidth < NARROW);
      if (pointed && cramped && !this.zoom) {
        this.zoomIn(event.clientX, event.clientY, target);
      } else if (event.detail < 2 || this.zoom || this.dragging) {
        if (this.zoom && target) this.zoomOut();
        report("tap", target);
      }
    });

    this.frame.addEventListener("pointerdown", (event) => {
      finger = event.pointerType !== "mouse";
      dropped = false;
      const cell = event.target.closest(".cgt-move")?.dataset.move;
      const pieces = this.dragging && !this.zoom ? this.frame.querySelectorAll(".cgt-piece") : [];
      const piece = [...pieces].find((piece) => piece.dataset.cells.split(" ").includes(cell));
      drag = piece && { piece, cell, x: event.clientX, y: event.clientY, moved: false };
    });
    this.frame.addEventListener("pointermove", (event) => {
      if (!drag || !event.buttons) return;
      const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
      if (!drag.moved && Math.hypot(dx, dy) < LEAST_DRAG) return;
      drag.moved = true;
      this.frame.setPointerCapture(event.pointerId);
      drag.piece.setAttribute("transform", `translate(${dx / this.largest} ${dy / this.largest})`);
    });
    for (const type of ["pointerup", "pointercancel"]) {
      this.frame.addEventListener(type, (event) => {
        drag?.piece.removeAttribute("transform");
        if (drag?.moved && type === "pointerup") {
          dropped = true;
          const to = nearest(this.targets(), [event.clientX, event.clientY]);
          report("drag", drag.cell, to.dataset.move);
        }
        drag = null;
      });
    }
  }
}
