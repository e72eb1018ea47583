// libWrapper: wrappers of one method form a chain, and assigning over a wrapped method is a conflict.

import { getProperty } from "../core.js";

const ORDER = ["WRAPPER", "MIXED", "OVERRIDE"];
const chains = new Map();

function chainAt(path) {
  if (chains.has(path)) return chains.get(path);
  const keys = path.split(".");
  const [name, owner, chain] = [keys.pop(), getProperty(globalThis, keys.join(".")), []];
  const original = owner[name];
  function method(...args) {
    const inward = (wrapped, { wrapper }) => wrapper.bind(this, wrapped);
    return chain.reduceRight(inward, original.bind(this))(...args);
  }
  Object.defineProperty(owner, name, {
    get: () => method,
    set: () => console.error(`libWrapper: conflict on ${path}`),
  });
  chains.set(path, chain);
  return chain;
}

export function init() {
  globalThis.libWrapper = {
    register(module, path, wrapper, type = "MIXED") {
      if (!game.modules.has(module)) throw new Error(`libWrapper: there is no package ${module}`);
      const chain = chainAt(path);
      chain.unshift({ wrapper, type });
      chain.sort((a, b) => ORDER.indexOf(a.type) - ORDER.indexOf(b.type));
    },
  };
}
