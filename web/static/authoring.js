// Keeps the sections of the programs page that are marked data-busy up to date.
"use strict";

const busyPollMilliseconds = 1500;

/**
 * Replaces a section, and keeps the focus on the link that had it.
 * @param {Element} shown
 * @param {Element} fresh
 */
function replaceSection(shown, fresh) {
  const focused = shown.contains(document.activeElement) ? document.activeElement.getAttribute("href") : null;
  shown.replaceWith(fresh);
  if (focused) fresh.querySelector(`[href="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
}

/** @returns {Promise<void>} */
async function followBusySections() {
  while (document.querySelector("[data-busy]")) {
    await new Promise((resolve) => setTimeout(resolve, busyPollMilliseconds));
    // Relative, because after a refused form the address is that form's.
    const html = await fetch("programs").then((response) => (response.ok ? response.text() : ""), () => "");
    const page = new DOMParser().parseFromString(html, "text/html");
    for (const shown of document.querySelectorAll("[data-busy]")) {
      const fresh = page.getElementById(shown.id);
      if (fresh && !fresh.isEqualNode(shown)) replaceSection(shown, fresh);
    }
  }
}

followBusySections();
