// An Emscripten library: the loops in which JavaScript calls the exports of from_js.cpp.
//
// The loops are written out one by one because an engine optimises a call site for the functions
// it has seen there: a shared loop would make each row depend on the rows that ran before it.

addToLibrary({
  twintick_js_loop_export: (calls) => {
    let counter = 0;
    for (let i = 0; i < calls; i++) {
      counter = (counter + _twintick_accumulate(i, i + 1, i + 2)) | 0;
    }
    return counter;
  },

  twintick_js_loop_cwrap__deps: ['$cwrap'],
  twintick_js_loop_cwrap: (calls) => {
    const accumulate = cwrap('twintick_accumulate', 'number', ['number', 'number', 'number']);
    let counter = 0;
    for (let i = 0; i < calls; i++) {
      counter = (counter + accumulate(i, i + 1, i + 2)) | 0;
    }
    return counter;
  },

  twintick_js_loop_ccall__deps: ['$ccall'],
  twintick_js_loop_ccall: (calls) => {
    const types = ['number', 'number', 'number'];
    let counter = 0;
    for (let i = 0; i < calls; i++) {
      counter = (counter + ccall('twintick_accumulate', 'number', types, [i, i + 1, i + 2])) | 0;
    }
    return counter;
  },

  twintick_js_loop_embind: (calls) => {
    const accumulate = Module['twintickAccumulate'];
    let counter = 0;
    for (let i = 0; i < calls; i++) {
      counter = (counter + accumulate(i, i + 1, i + 2)) | 0;
    }
    return counter;
  },

  twintick_js_loop_f64: (calls) => {
    let total = 0;
    for (let i = 0; i < calls; i++) {
      const x = (i & 1023) + 0.25;
      total += _twintick_sum_f64(x, x + 1, x + 2);
    }
    return total;
  },

  twintick_js_loop_i64: (calls, step) => {
    let total = 0n;
    let x = 0n;
    for (let i = 0; i < calls; i++) {
      const sum = _twintick_sum_i64(x, BigInt.asIntN(64, x + 1n), BigInt.asIntN(64, x + 2n));
      total = BigInt.asIntN(64, total + sum);
      x = BigInt.asIntN(64, x + step);
    }
    return total;
  },

  // JavaScript's own copies of the payload, made before the clock starts.
  $twintickPayload: '{ text: "", bytes: new Uint8Array(0) }',
  twintick_js_hold_payload__deps: ['$twintickPayload', '$UTF8ToString'],
  twintick_js_hold_payload: (address, size) => {
    twintickPayload.text = UTF8ToString(address, size);
    twintickPayload.bytes = HEAPU8.slice(address, address + size);
  },

  twintick_js_loop_string__deps: ['$twintickPayload', '$stringToUTF8'],
  twintick_js_loop_string: (calls, buffer, size) => {
    const { text } = twintickPayload;
    let total = 0;
    for (let i = 0; i < calls; i++) {
      const written = stringToUTF8(text, buffer, size + 1);
      total = (total + _twintick_take_bytes(buffer, written, i)) | 0;
    }
    return total;
  },

  twintick_js_loop_copy__deps: ['$twintickPayload'],
  twintick_js_loop_copy: (calls, buffer, size) => {
    const { bytes } = twintickPayload;
    let total = 0;
    for (let i = 0; i < calls; i++) {
      HEAPU8.set(bytes, buffer);
      total = (total + _twintick_take_bytes(buffer, size, i)) | 0;
    }
    return total;
  },

  // The bytes live in wasm's memory to begin with, so JavaScript only says where its view is.
  twintick_js_loop_view: (calls, buffer, size) => {
    const view = HEAPU8.subarray(buffer, buffer + size);
    let total = 0;
    for (let i = 0; i < calls; i++) {
      total = (total + _twintick_take_bytes(view.byteOffset, view.length, i)) | 0;
    }
    return total;
  },
});
