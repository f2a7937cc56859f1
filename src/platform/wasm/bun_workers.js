// Emscripten passes a Node worker's messages on to `onmessage`. Bun before 1.4 delivers them there
// as well, and a thread that is told everything twice hangs. A plain property gets no deliveries.
if (globalThis.Bun && !Bun.isMainThread) {
  Object.defineProperty(globalThis, 'onmessage', { value: null, writable: true });
}
