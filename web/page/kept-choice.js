// The reader's choice of what to run outlives a reload.

import { state, update } from './state.js';
import { load, store } from './tab-storage.js';

/** It holds for the address that it was made under, since another one chooses anew. */
export function keepChoice() {
  const kept = load('choice');
  if (kept?.query === location.search) update({ ...kept.choice, chosen: new Set(kept.chosen) });
  addEventListener('pagehide', () => {
    const { chosen, chosenByHand, mainThread, rounds } = state;
    store('choice', {
      query: location.search,
      chosen: chosenByHand ? [...chosen] : [],
      choice: { chosenByHand, mainThread, rounds },
    });
  });
}
