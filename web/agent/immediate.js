/** `setImmediate` for browsers, where a timer of zero waits 4 ms. */
export function makeSetImmediate() {
  /** @type {(() => void)[]} */
  const callbacks = [];
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => callbacks.shift()?.();
  return (/** @type {() => void} */ callback) => {
    callbacks.push(callback);
    port2.postMessage(null);
  };
}
