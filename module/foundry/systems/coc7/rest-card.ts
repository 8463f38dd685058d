// The card of the system's rest, which has a block for each actor under its name (coc7/apps/utilities.js).

/** Any other card is given back as it is. */
export function restCardWithout(content: string, isSecret: (block: string) => boolean): string {
  const card = Object.assign(document.createElement("template"), { innerHTML: content });
  const secret = [...card.content.querySelectorAll(".coc7-rest-block")].filter(({ innerHTML }) => isSecret(innerHTML));
  for (const block of secret) block.remove();
  return secret.length > 0 ? card.innerHTML : content;
}
