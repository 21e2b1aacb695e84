// Keeps a page about background work up to date by fetching it again.
//
// The element marked [data-poll] is replaced each time, and the whole page when
// that attribute's value changes or the element is gone.
"use strict";

(() => {
  const pause = 1000;

  /** @param {Element} old @param {Element} fresh */
  function replace(old, fresh) {
    enhance(fresh);
    if (old.isEqualNode(fresh)) return;
    const focused = old.contains(document.activeElement) ? document.activeElement.id : "";
    old.replaceWith(fresh);
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }

  /** @param {HTMLElement} shown */
  async function refresh(shown) {
    const response = await fetch(location.href);
    if (!response.ok || response.redirected) return;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const fresh = page.querySelector("[data-poll]");
    if (fresh?.dataset.poll === shown.dataset.poll) replace(shown, fresh);
    else replace(document.querySelector("main"), page.querySelector("main"));
  }

  async function poll() {
    const shown = document.querySelector("[data-poll]");
    if (!shown) return;
    // A failed fetch is tried again like any other.
    if (!document.hidden) await refresh(shown).catch(() => {});
    setTimeout(poll, pause);
  }

  setTimeout(poll, pause);
})();
