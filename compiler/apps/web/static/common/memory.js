// What this browser remembers between visits. Private browsing may refuse to, which is harmless.

export function recall(name, usual) {
  try {
    return { ...usual, ...JSON.parse(localStorage.getItem(`sgc.${name}`)) };
  } catch {
    return { ...usual };
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(`sgc.${name}`, JSON.stringify(value));
  } catch {
    // It then lasts as long as the page.
  }
}
