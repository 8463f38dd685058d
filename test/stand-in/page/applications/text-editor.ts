// https://foundryvtt.com/api/v14/classes/foundry.applications.ux.TextEditor.html. Only packages' enrichers are run.
import { element } from "../state.ts";
import { strict } from "../strict.ts";

function textsIn(root) {
  const [walker, texts] = [document.createTreeWalker(root, NodeFilter.SHOW_TEXT), []];
  while (walker.nextNode()) texts.push(walker.currentNode);
  return texts;
}

/** What an enricher with `onRender` made is in this element, which calls that once it is in the page. */
customElements.define(
  "enriched-content",
  class extends HTMLElement {
    connectedCallback() {
      CONFIG.TextEditor.enrichers.find(({ id }) => id === this.getAttribute("enricher"))?.onRender(this);
    }
  },
);

function holderOf(made, id) {
  const holder = element("enriched-content", {}, made);
  holder.setAttribute("enricher", id);
  return holder;
}

async function enrichHTML(content, options = {}) {
  const { content: root } = element("template", { innerHTML: content ?? "" });
  for (const { id, pattern, enricher, onRender } of CONFIG.TextEditor.enrichers) {
    for (const text of textsIn(root)) {
      // From the end, so that the earlier matches keep their places.
      for (const match of [...text.data.matchAll(pattern)].reverse()) {
        const made = await enricher(match, options);
        if (!made) continue;
        const matched = text.splitText(match.index);
        matched.splitText(match[0].length);
        matched.replaceWith(onRender ? holderOf(made, id) : made);
      }
    }
  }
  return element("div", {}, root).innerHTML;
}

export const TextEditor = strict("TextEditor", {
  get implementation() {
    return TextEditor;
  },
  enrichHTML,
  createAnchor: ({ classes = [], dataset = {}, name }) => element("a", { className: classes.join(" "), dataset }, name),
});
