// An Emscripten library. The link wants a definition of every import, and looks before the Asyncify
// pass has replaced these. They are never called.

addToLibrary({
  start_unwind: () => {},
  stop_unwind: () => {},
  start_rewind: () => {},
  stop_rewind: () => {},
});
