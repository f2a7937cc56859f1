// An Emscripten library: the JavaScript side of execution_context.h.

addToLibrary({
  // By a suspended context's address, the function that settles its promise.
  $twintickResumers: 'new Map()',

  twintick_context_wake__deps: ['$twintickResumers'],
  twintick_context_wake: (context) => {
    const resume = twintickResumers.get(context);
    if (resume) resume();
    else queueMicrotask(() => _twintick_context_start(context));
  },

  twintick_context_forget__deps: ['$twintickResumers'],
  twintick_context_forget: (context) => void twintickResumers.delete(context),

  // EM_ASYNC_JS would put two more promises around this one.
  twintick_context_switch__async: true,
  twintick_context_switch__deps: ['$twintickResumers', 'twintick_context_wake'],
  twintick_context_switch: (from, to) => {
    _twintick_context_wake(to);
    return new Promise((resume) => twintickResumers.set(from, resume));
  },
});
