// Lets the reader step through the route in each figure from internal/drawing,
// whether it came with the page or is put into it later.
(() => {
  "use strict";

  const CELL = 40;
  const MOVES_PER_GROUP = 5;
  const SLOWEST_MS = 450;
  const FASTEST_MS = 30;
  /** A long route is played faster, so as to take about this long. */
  const WHOLE_ROUTE_MS = 15000;

  /** @type {Record<string, [number, number, number]>} across, down, degrees */
  const MOVES = { U: [0, -1, 0], D: [0, 1, 0], L: [-1, 0, 0], R: [1, 0, 0], T: [0, 0, 90] };

  /** @typedef {{x: number, y: number, angle: number, travelled: number}} Frame */

  /**
   * @param {DOMStringMap} start
   * @param {string} moves
   * @returns {Frame[]} the start, and where each move leads
   */
  function framesOf(start, moves) {
    const frames = [{ x: Number(start.x), y: Number(start.y), angle: Number(start.angle), travelled: 0 }];
    for (const move of moves) {
      const [across, down, degrees] = MOVES[move];
      const { x, y, angle, travelled } = frames[frames.length - 1];
      frames.push({
        x: x + across * CELL,
        y: y + down * CELL,
        angle: angle + degrees,
        travelled: travelled + (degrees ? 0 : CELL),
      });
    }
    return frames;
  }

  class Player {
    /** @param {HTMLElement} figure */
    constructor(figure) {
      /** @type {(selector: string) => any} */
      const part = (selector) => figure.querySelector(selector);
      this.figure = figure;
      /** @type {SVGElement} */ this.mover = part(".drawing-mover");
      /** @type {SVGElement} */ this.trail = part(".drawing-trail");
      /** @type {HTMLElement} */ this.list = part(".drawing-moves code");
      /** @type {HTMLButtonElement} */ this.back = part(".drawing-back");
      /** @type {HTMLButtonElement} */ this.play = part(".drawing-play");
      /** @type {HTMLButtonElement} */ this.forward = part(".drawing-forward");
      /** @type {HTMLInputElement} */ this.slider = part(".drawing-player input");
      /** @type {HTMLOutputElement} */ this.status = part(".drawing-player output");
      /** @type {NodeListOf<SVGElement>} */ this.marks = figure.querySelectorAll("[data-step]");

      this.listed = this.list.textContent ?? "";
      this.frames = framesOf(this.mover.dataset, this.listed.replaceAll(" ", ""));
      this.last = this.frames.length - 1;
      this.pace = Math.min(Math.max(WHOLE_ROUTE_MS / this.last, FASTEST_MS), SLOWEST_MS);
      this.step = 0;
      this.timer = 0;
    }

    /** Shows the controls. The whole route stays in view until they are used. */
    start() {
      this.back.addEventListener("click", () => this.seek(this.step - 1));
      this.forward.addEventListener("click", () => this.seek(this.step + 1));
      this.slider.addEventListener("input", () => this.seek(this.slider.valueAsNumber));
      this.play.addEventListener("click", () => this.setPlaying(!this.timer));
      this.updateControls(0);
      this.slider.parentElement?.removeAttribute("hidden");
    }

    /** @param {number} step */
    seek(step) {
      this.setPlaying(false);
      this.show(step);
    }

    /** @param {boolean} playing */
    setPlaying(playing) {
      clearInterval(this.timer);
      this.timer = playing ? setInterval(() => this.advance(), this.pace) : 0;
      this.figure.classList.toggle("drawing-playing", playing);
      this.play.title = (playing ? this.play.dataset.pause : this.play.dataset.play) ?? "";
      this.play.setAttribute("aria-label", this.play.title);
      // A screen reader cannot keep up with a route that plays.
      this.status.setAttribute("aria-live", playing ? "off" : "polite");
      if (playing) this.show(this.step === this.last ? 0 : this.step);
    }

    advance() {
      this.show(this.step + 1);
      if (this.step === this.last || !this.figure.isConnected) this.setPlaying(false);
    }

    /** @param {number} step */
    show(step) {
      if (!this.figure.classList.contains("drawing-stepping")) {
        this.figure.classList.add("drawing-stepping");
        this.show(0);
        this.figure.getBoundingClientRect(); // lays out the start, for the first move to glide from
      }
      const before = this.step;
      this.step = Math.min(Math.max(step, 0), this.last);
      // A longer jump would glide through walls, so it is made at once.
      const glide = Math.abs(this.step - before) === 1 ? this.pace * 0.7 : 0;
      this.figure.style.setProperty("--pace", `${glide}ms`);

      const { x, y, angle, travelled } = this.frames[this.step];
      this.mover.style.transform = `translate(${x}px, ${y}px) rotate(${angle}deg)`;
      const whole = this.frames[this.last].travelled;
      this.trail.style.strokeDasharray = `${whole} ${whole + CELL}`;
      this.trail.style.strokeDashoffset = String(whole - travelled);
      for (const mark of this.marks) {
        mark.classList.toggle("drawing-pending", Number(mark.dataset.step) > this.step);
      }
      this.markMove();
      this.updateControls(this.figure.querySelectorAll(".drawing-broken:not(.drawing-pending)").length);
    }

    /** Highlights the move just made in the list of moves. */
    markMove() {
      if (this.step === 0) {
        this.list.replaceChildren(this.listed);
        return;
      }
      const at = this.step - 1 + Math.floor((this.step - 1) / MOVES_PER_GROUP);
      const mark = document.createElement("mark");
      mark.textContent = this.listed[at];
      this.list.replaceChildren(this.listed.slice(0, at), mark, this.listed.slice(at + 1));
      this.list.scrollTop = mark.offsetTop - this.list.clientHeight / 2;
    }

    /** @param {number} broken how many walls are broken so far */
    updateControls(broken) {
      const { position = "", breaksLeft, budget } = this.status.dataset;
      const parts = [position.replace("{1}", String(this.step))];
      if (breaksLeft) parts.push(breaksLeft.replace("{1}", String(Number(budget) - broken)));
      this.status.textContent = parts.join(" · ");
      this.slider.valueAsNumber = this.step;
      this.slider.setAttribute("aria-valuetext", this.status.textContent);
      // Not `disabled`, which would drop the keyboard's focus at either end.
      this.back.setAttribute("aria-disabled", String(this.step === 0));
      this.forward.setAttribute("aria-disabled", String(this.step === this.last));
    }
  }

  function upgrade() {
    for (const controls of document.querySelectorAll(".drawing-player[hidden]")) {
      new Player(/** @type {HTMLElement} */ (controls.parentElement)).start();
    }
  }

  function watch() {
    upgrade();
    new MutationObserver(upgrade).observe(document.documentElement, { childList: true, subtree: true });
  }

  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", watch);
  else watch();
})();
