// An Emscripten library: the JavaScript that to_js.cpp calls.

addToLibrary({
  // A plain variable would allocate for values over 31 bits, a cost that is not the call's.
  $twintickTotal: 'new Int32Array(1)',
  // What a callee was given stays reachable here, or an engine need not create it at all.
  $twintickReceived: '[null]',

  twintick_js_accumulate__deps: ['$twintickTotal'],
  twintick_js_accumulate: (a, b, c) => (twintickTotal[0] = (twintickTotal[0] + a + b + c) | 0),

  twintick_js_accumulate_handle__deps: ['$Emval', 'twintick_js_accumulate'],
  twintick_js_accumulate_handle: () => Emval.toHandle(_twintick_js_accumulate),

  twintick_js_sum_f64: (a, b, c) => a + b + c,

  twintick_js_sum_i64: (a, b, c) => BigInt.asIntN(64, a + b + c),

  twintick_js_take_string__deps: ['$twintickReceived', '$UTF8ToString'],
  twintick_js_take_string: (address, size, probed) => {
    const text = (twintickReceived[0] = UTF8ToString(address, size));
    return text.length + text.charCodeAt(probed);
  },

  twintick_js_take_copy__deps: ['$twintickReceived'],
  twintick_js_take_copy: (address, size, probed) => {
    const bytes = (twintickReceived[0] = HEAPU8.slice(address, address + size));
    return bytes.length + bytes[probed];
  },

  twintick_js_take_view__deps: ['$twintickReceived'],
  twintick_js_take_view: (address, size, probed) => {
    const bytes = (twintickReceived[0] = HEAPU8.subarray(address, address + size));
    return bytes.length + bytes[probed];
  },
});
